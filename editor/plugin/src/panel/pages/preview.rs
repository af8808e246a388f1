//! The Preview page: it picks a docking of the open land, and counts what falls on it then.

use crate::{
    model::{Action, Model, Preview, PreviewField, Tone},
    overlay::{ENEMY_COLOUR, Part},
    panel::{
        form::{Form, Widget},
        section::Section,
    },
};
use driftlands::rules::{LandInstance, Pick, defs::Band};
use fyrox::gui::UserInterface;

const MAX_CYCLE: u32 = 1_000_000;

pub fn show(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    let preview = &model.preview;
    section.show(ui, preview, |form| {
        let Some(instance) = &preview.instance else {
            let text = "There is nothing to preview until the findings are mended.";
            return vec![form.text(text, Tone::Plain)];
        };
        let mut widgets = build_controls(form, preview);
        widgets.extend(build_legend(form, instance, model.bands()));
        widgets
    });
}

fn build_controls(form: &mut Form, preview: &Preview) -> Vec<Widget> {
    let seed = form.text_field(
        &preview.world_seed.to_string(),
        "",
        Action::EditPreview(PreviewField::Seed),
    );
    let last_socket = preview.socket_count.saturating_sub(1) as u32;
    let socket = form.number_field(
        preview.docking.socket.into(),
        last_socket,
        Action::EditPreview(PreviewField::Socket),
    );
    let cycle = form.number_field(
        preview.docking.cycle as u32,
        MAX_CYCLE,
        Action::EditPreview(PreviewField::Cycle),
    );
    let next_cycle = form.button("Next cycle", Action::EditPreview(PreviewField::NextCycle));
    vec![
        form.labelled_row("World seed", &[seed]),
        form.labelled_row("Socket", &[socket]),
        form.labelled_row("Cycle", &[cycle, next_cycle]),
    ]
}

fn build_legend(form: &mut Form, instance: &LandInstance, bands: &[Band]) -> Vec<Widget> {
    let mut widgets = Vec::new();
    for (index, band) in bands.iter().enumerate() {
        let mut nodes = Vec::new();
        for (variety, node) in (0..).zip(band.nodes()) {
            let of_kind = instance.nodes.iter().filter(|pick| pick.variety == variety);
            nodes.push(format!("{} {}", count_in_band(of_kind, index), node.node));
        }
        let scatter = count_in_band(instance.scatter.iter(), index);
        let counts = format!("{}: {}, {scatter} scatter", band.id, nodes.join(", "));
        widgets.push(form.legend(Part::Band(index).colour(), &counts));
    }
    let enemies = format!("enemies: {}", instance.enemies.len());
    widgets.push(form.legend(ENEMY_COLOUR, &enemies));
    let shapes = "A large square is a node, a small one is scatter, a diamond is an enemy, and a white frame is an object.";
    widgets.push(form.text(shapes, Tone::Faint));
    widgets
}

fn count_in_band<'a>(picks: impl Iterator<Item = &'a Pick>, band_index: usize) -> usize {
    let in_band = picks.filter(|pick| pick.band as usize == band_index);
    in_band.count()
}
