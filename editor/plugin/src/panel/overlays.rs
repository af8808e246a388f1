//! The two pages that say what is drawn over the viewport.

use super::{Action, Model, Tone, form::Section, model::PreviewField};
use crate::overlay::{ENEMY, Part};
use fyrox::gui::UserInterface;

pub fn toggles(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    section.show(ui, ("toggles", &model.bands), |form| {
        let toggles = Part::all(model.bands.len()).map(|part| {
            let legend = form.legend(part.colour(), &part.label(&model.bands));
            form.check_box(!model.hidden.contains(&part), legend, Action::Toggle(part))
        });
        toggles.collect()
    });
}

pub fn preview(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    let preview = &model.preview;
    section.show(ui, preview, |form| {
        let Some(instance) = &preview.instance else {
            return vec![form.text(
                "There is nothing to preview until the findings are mended.",
                Tone::Plain,
            )];
        };
        let seed = form.field(
            &preview.seed.to_string(),
            "",
            Action::Preview(PreviewField::Seed),
        );
        let socket = form.number(
            preview.docking.socket.into(),
            preview.sockets.saturating_sub(1) as u32,
            Action::Preview(PreviewField::Socket),
        );
        let cycle = [
            form.number(
                preview.docking.cycle as u32,
                1_000_000,
                Action::Preview(PreviewField::Cycle),
            ),
            form.button("Next cycle", Action::Preview(PreviewField::NextCycle)),
        ];
        let mut widgets = vec![
            form.line("World seed", [seed]),
            form.line("Socket", [socket]),
            form.line("Cycle", cycle),
        ];
        for (index, band) in model.bands.iter().enumerate() {
            let [nodes, scatter] = [&instance.nodes, &instance.scatter].map(|picks| {
                picks
                    .iter()
                    .filter(|pick| pick.band as usize == index)
                    .count()
            });
            widgets.push(form.legend(
                Part::Band(index).colour(),
                &format!("{}: {nodes} {}, {scatter} scatter", band.id, band.node),
            ));
        }
        widgets.push(form.legend(ENEMY, &format!("enemies: {}", instance.enemies.len())));
        widgets.push(form.text(
            "A large square is a node, a small one is scatter, and a diamond is an enemy.",
            Tone::Faint,
        ));
        widgets
    });
}
