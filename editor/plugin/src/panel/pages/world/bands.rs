//! The Bands page: each band's id, and its kinds of node with their swings and weights.

use super::controls::field;
use crate::{
    model::{Action, Tone},
    panel::form::{Form, Widget},
    world::{WorldAction, WorldField, WorldModel},
};
use driftlands::rules::defs::{Band, Config};
use driftlands_pipeline::world::WorldEdit;

const LAST_COLUMNS_WIDTH: f32 = 180.0;

pub fn build(form: &mut Form, world: &WorldModel, config: &Config) -> Vec<Widget> {
    let to_remove = world.band_to_remove;
    if let Some(band) = to_remove.and_then(|index| config.bands.get(index)) {
        return build_question(form, &band.id);
    }
    let headings = ["Kind of node", "Swings", "Weight", ""];
    let headings = headings.map(|text| form.label(text, Tone::Faint));
    let mut rows = vec![build_row(form, headings)];
    for (index, band) in config.bands.iter().enumerate() {
        rows.extend(build_band(form, world, index, band));
    }
    let new_band = field(form, world, WorldField::NewBand, "an id, such as forest");
    rows.push(form.labelled_row("Add a band", &[new_band]));
    let help = "A band is a kind of ground, and its nodes are what can be harvested there, each kind as often as its weight says. A new id renames it in every land, and closes their scenes.";
    rows.push(form.text(help, Tone::Faint));
    if world.way_back.is_some() {
        rows.push(form.button("Take it back", Action::World(WorldAction::TakeBack)));
    }
    rows
}

fn build_band(form: &mut Form, world: &WorldModel, index: usize, band: &Band) -> Vec<Widget> {
    let edit = |edit| Action::World(WorldAction::Edit(edit));
    let ask = Action::World(WorldAction::AskToRemoveBand(Some(index)));
    let controls = [
        field(form, world, WorldField::BandId(index), ""),
        form.button("Add a node", edit(WorldEdit::AddBandNode(index))),
        form.button("Remove band", ask),
    ];
    let mut rows = vec![form.even_row(&controls)];
    for node in 0..=band.others.len() {
        let remove = edit(WorldEdit::RemoveBandNode(index, node));
        let controls = [
            field(form, world, WorldField::BandNode(index, node), ""),
            field(form, world, WorldField::BandSwings(index, node), ""),
            field(form, world, WorldField::BandWeight(index, node), ""),
            if band.others.is_empty() {
                form.label("", Tone::Plain)
            } else {
                form.button("Drop", remove)
            },
        ];
        rows.push(build_row(form, controls));
    }
    rows
}

fn build_row(form: &mut Form, [node, swings, weight, remove]: [Widget; 4]) -> Widget {
    let last = form.even_row(&[swings, weight, remove]);
    form.split_row(node, last, LAST_COLUMNS_WIDTH)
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
