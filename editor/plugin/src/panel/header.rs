//! The parts of the panel above its pages.

use super::{Action, Model, Prompt, Tab, Tone, form::Section};
use driftlands::rules::Finding;
use driftlands_pipeline::Island;
use fyrox::gui::UserInterface;

fn status(model: &Model, island: &Island) -> (String, Tone) {
    let live = model.live.get(island).filter(|_| {
        model.unsaved.contains(island)
            || model.island.as_ref() == Some(island) && model.verdict.is_some()
    });
    let Some(findings) = live.or(model.checked.as_ref()) else {
        return ("checking".into(), Tone::Faint);
    };
    let own = findings.iter().filter(|finding| island.owns(finding));
    let (errors, warnings): (Vec<_>, Vec<_>) = own.partition(|finding| Finding::is_error(finding));
    let counted =
        |count: usize, what| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
    let (text, tone) = match (errors.len(), warnings.len()) {
        (0, 0) => ("ok".into(), Tone::Good),
        (0, count) => (counted(count, "warning"), Tone::Wary),
        (count, _) => (counted(count, "error"), Tone::Bad),
    };
    (
        text + if model.unsaved.contains(island) {
            ", unsaved"
        } else {
            ""
        },
        tone,
    )
}

pub fn list(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    let rows: Vec<_> = model
        .islands
        .iter()
        .map(|island| {
            (
                island,
                model.island.as_ref() == Some(island),
                status(model, island),
            )
        })
        .collect();
    section.show(ui, &rows, |form| {
        let entries = rows.iter().map(|(island, open, (status, tone))| {
            let (name, status) = (
                form.label(&island.to_string(), Tone::Plain),
                form.label(status, *tone),
            );
            let content = form.split(name, status, 135.0);
            form.entry(content, *open, Action::Open((*island).clone()))
        });
        entries.collect()
    });
}

pub fn commands(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    let usable = model.config_problem.is_none();
    let (land, island) = (
        model.land().filter(|_| usable),
        model.island.as_ref().filter(|_| usable),
    );
    section.show(ui, (&model.prompt, usable, land, island), |form| {
        let Some(prompt) = &model.prompt else {
            let making = [
                form.button_if("New land", usable.then_some(Action::Ask(Some(Prompt::New)))),
                form.button_if(
                    "Duplicate",
                    land.map(|id| Action::Ask(Some(Prompt::Duplicate(id.clone())))),
                ),
                form.button_if(
                    "Import",
                    usable.then_some(Action::Ask(Some(Prompt::Import))),
                ),
            ];
            let using = [
                form.button_if("Export cells", island.map(|_| Action::Export)),
                form.button_if("Play this land", land.map(|_| Action::Play)),
                form.button_if("Check budget", usable.then_some(Action::CheckBudget)),
            ];
            return vec![form.even(making), form.even(using)];
        };
        let question = match prompt {
            Prompt::New => "An id for the new land, such as salt_flats:".to_owned(),
            Prompt::Import => {
                "An id for the land, or that of an earlier import to update:".to_owned()
            }
            Prompt::Duplicate(from) => {
                format!("An id for the copy of {from}, as it was last saved:")
            }
        };
        let field = form.field("", "id", Action::Answer);
        form.focus = Some(field);
        let buttons = [
            form.button("Make it", Action::Answer),
            form.button("Back", Action::Ask(None)),
        ];
        let buttons = form.even(buttons);
        let mut widgets = vec![form.text(&question, Tone::Plain), field];
        if *prompt == Prompt::Import {
            let fields = [
                ("Tiled map", "the path of a .tmx file"),
                ("Wall tiles", "such as water, or 4-9"),
                ("Wall layer", "if it has one"),
            ];
            for (label, hint) in fields {
                let field = form.field("", hint, Action::Answer);
                widgets.push(form.line(label, [field]));
            }
        }
        widgets.push(buttons);
        widgets
    });
}

pub fn notice(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    let notice = model
        .config_problem
        .clone()
        .map(|problem| (Tone::Bad, problem))
        .or(model.notice.clone());
    // What belongs to no land in the list would otherwise be seen nowhere.
    let unowned = model.checked.iter().flatten().filter(|finding| {
        finding.is_error() && !model.islands.iter().any(|island| island.owns(finding))
    });
    let unowned = unowned
        .filter(|_| model.config_problem.is_none())
        .take(2)
        .map(|finding| (Tone::Bad, finding.to_string()));
    let notice: Vec<_> = notice.into_iter().chain(unowned).collect();
    section.show(ui, &notice, |form| {
        notice
            .iter()
            .map(|(tone, text)| form.text(text, *tone))
            .collect()
    });
}

pub fn tabs(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    section.show(ui, model.tab, |form| {
        let tabs = [
            Tab::Findings,
            Tab::Overlay,
            Tab::Preview,
            Tab::Settings,
            Tab::Budget,
        ]
        .map(|tab| {
            let label = form.label(&format!("{tab:?}"), Tone::Plain);
            form.ctx[label].set_horizontal_alignment(fyrox::gui::HorizontalAlignment::Center);
            form.entry(label, tab == model.tab, Action::Show(tab))
        });
        vec![form.even(tabs)]
    });
}
