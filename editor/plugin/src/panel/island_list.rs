//! The islands, each with its picture and its count of errors or warnings: the open one at the top
//! of the panel, and all of them in the Lands drawer.

use super::{
    form::{Form, Widget},
    section::Section,
};
use crate::{
    model::{Action, CheckState, Drawer, Model, Prompt, Tone},
    thumbnail::Thumbnail,
};
use driftlands::rules::Finding;
use driftlands_pipeline::Island;
use fyrox::gui::{UserInterface, VerticalAlignment};

const CARDS_IN_A_ROW: usize = 2;
const PICTURE_SIDE: f32 = 44.0;
const PLAY_WIDTH: f32 = 104.0;
const ALL_LANDS_WIDTH: f32 = 64.0;

#[derive(Debug)]
struct Card<'a> {
    island: &'a Island,
    picture: Option<&'a Thumbnail>,
    is_draft: bool,
    status: Status,
}

#[derive(Debug)]
struct Status {
    text: String,
    tone: Tone,
}

/// The open island, which opens the drawer, and Play.
pub fn show_header(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    let card = model.island.as_ref().map(|island| Card::of(island, model));
    let is_open = model.drawer == Some(Drawer::Lands);
    let can_play = model.config_problem.is_none() && model.land().is_some();
    section.show(ui, (&card, is_open, can_play), |form| {
        let current = match &card {
            Some(card) => card.build(form),
            None => form.thumbnail(None, PICTURE_SIDE),
        };
        let all = form.label("All lands", Tone::Faint);
        let content = form.split_row(current, all, ALL_LANDS_WIDTH);
        let opener = form.list_item(content, is_open, Action::ToggleDrawer(Drawer::Lands));
        form.ctx[opener].set_name("LandsDrawerButton");
        let play = form.button_if(can_play, "Play this land", Action::Play);
        form.ctx[play].set_vertical_alignment(VerticalAlignment::Center);
        vec![form.split_row(opener, play, PLAY_WIDTH)]
    });
}

pub fn show_drawer(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    let cards = model.islands.iter().map(|island| Card::of(island, model));
    let cards: Vec<Card> = cards.collect();
    let has_config = model.config_problem.is_none();
    let can_recover = has_config && !model.removed.is_empty();
    let key = (&cards, &model.island, has_config, can_recover);
    section.show(ui, key, |form| {
        let buttons = [
            form.button_if(has_config, "New land", Action::OpenPrompt(Prompt::New)),
            form.button_if(has_config, "Import", Action::OpenPrompt(Prompt::Import)),
            form.button_if(can_recover, "Recover", Action::OpenPrompt(Prompt::Recover)),
        ];
        let mut items = Vec::new();
        for card in &cards {
            let content = card.build(form);
            let is_current = model.island.as_ref() == Some(card.island);
            let action = Action::OpenIsland(card.island.clone());
            items.push(form.list_item(content, is_current, action));
        }
        vec![form.even_row(&buttons), form.grid(&items, CARDS_IN_A_ROW)]
    });
}

impl<'a> Card<'a> {
    fn of(island: &'a Island, model: &'a Model) -> Self {
        Self {
            island,
            picture: model.pictures.lands.get(island),
            is_draft: model.drafts.contains(island),
            status: status_of(model, island),
        }
    }

    fn build(&self, form: &mut Form) -> Widget {
        let mut name = form.label(&self.island.to_string(), Tone::Plain);
        if self.is_draft {
            let mark = form.label("draft", Tone::Faint);
            name = form.row([name, mark]);
        }
        let status = form.label(&self.status.text, self.status.tone);
        let words = form.column([name, status]);
        let picture = form.thumbnail(self.picture, PICTURE_SIDE);
        form.row([picture, words])
    }
}

fn status_of(model: &Model, island: &Island) -> Status {
    let Some(findings) = freshest_findings(model, island) else {
        let is_due = model.check_state != CheckState::Failed && model.config_problem.is_none();
        return Status {
            text: if is_due { "checking" } else { "not checked" }.into(),
            tone: Tone::Faint,
        };
    };
    let mut errors = 0;
    let mut warnings = 0;
    for finding in findings {
        if Island::answering_for(finding, &model.islands) != *island {
            continue;
        }
        if finding.is_error() {
            errors += 1;
        } else {
            warnings += 1;
        }
    }
    let mut status = if errors > 0 {
        Status {
            text: count_of(errors, "error"),
            tone: Tone::Error,
        }
    } else if warnings > 0 {
        Status {
            text: count_of(warnings, "warning"),
            tone: Tone::Warning,
        }
    } else {
        Status {
            text: "ok".into(),
            tone: Tone::Success,
        }
    };
    if model.unsaved.contains(island) {
        status.text.push_str(", unsaved");
    }
    status
}

/// The live check's findings for an island that is being edited, and the saved files' for the rest.
fn freshest_findings<'a>(model: &'a Model, island: &Island) -> Option<&'a [Finding]> {
    let is_current_and_checked = model.island.as_ref() == Some(island) && model.verdict.is_some();
    if (is_current_and_checked || model.unsaved.contains(island))
        && let Some(findings) = model.live_findings.get(island)
    {
        return Some(findings);
    }
    // With no config, a check stops before it reaches any land.
    let was_reached = model.config_problem.is_none() || *island == Island::Home;
    if model.check_state != CheckState::Current || !was_reached {
        return None;
    }
    model.saved_findings.as_deref()
}

/// Such as "1 error" or "2 errors".
fn count_of(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}
