//! The Bands page: each band's id, its kind of node and that node's swings.

use super::controls::field;
use crate::{
    model::{Action, Tone},
    panel::form::{Form, Widget},
    world::{WorldAction, WorldField, WorldModel},
};
use driftlands::rules::defs::Config;
use driftlands_pipeline::world::WorldEdit;

const LAST_COLUMNS_WIDTH: f32 = 160.0;
const BUTTON_WIDTH: f32 = 104.0;

pub fn build(form: &mut Form, world: &WorldModel, config: &Config) -> Vec<Widget> {
    let to_remove = world.band_to_remove;
    if let Some(band) = to_remove.and_then(|index| config.bands.get(index)) {
        return build_question(form, &band.id);
    }
    let headings = ["Band", "Kind of node", "Swings", ""];
    let headings = headings.map(|text| form.label(text, Tone::Faint));
    let mut rows = vec![build_row(form, headings)];
    for index in 0..config.bands.len() {
        let ask = Action::World(WorldAction::AskToRemoveBand(Some(index)));
        let controls = [
            field(form, world, WorldField::BandId(index), ""),
            field(form, world, WorldField::BandNode(index), ""),
            field(form, world, WorldField::BandSwings(index), ""),
            form.button("Remove band", ask),
        ];
        rows.push(build_row(form, controls));
    }
    let new_band = field(form, world, WorldField::NewBand, "an id, such as forest");
    rows.push(form.labelled_row("Add a band", &[new_band]));
    let help = "A band is a kind of ground, and its node is what can be harvested there. A new id renames it in every land, and closes their scenes.";
    rows.push(form.text(help, Tone::Faint));
    if world.way_back.is_some() {
        rows.push(form.button("Take it back", Action::World(WorldAction::TakeBack)));
    }
    rows
}

fn build_row(form: &mut Form, [id, node, swings, remove]: [Widget; 4]) -> Widget {
    let names = form.even_row(&[id, node]);
    let last = form.split_row(swings, remove, BUTTON_WIDTH);
    form.split_row(names, last, LAST_COLUMNS_WIDTH)
}

fn build_question(form: &mut Form, id: &str) -> Vec<Widget> {
    let question = format!(
        "Remove the band {id}? Every land loses its layer Candidates_{id} and its counts, and their scenes are closed. A button here then takes all of it back."
    );
    let remove = WorldAction::Edit(WorldEdit::RemoveBand(id.to_owned()));
    let buttons = [
        form.button("Remove it", Action::World(remove)),
        form.button("Keep it", Action::World(WorldAction::AskToRemoveBand(None))),
    ];
    vec![form.text(&question, Tone::Warning), form.even_row(&buttons)]
}
