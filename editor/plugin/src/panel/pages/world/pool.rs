//! The Pool page: the memory budget, and each land's weight and sockets.

use super::controls::{choice, field, short_socket_name, socket_rows};
use crate::{
    model::{Model, Tone},
    panel::form::{Form, Widget},
    world::{WorldAction, WorldField, WorldModel, sockets},
};
use driftlands::rules::defs::{Config, PoolEntry};
use driftlands_pipeline::{Island, world::WorldEdit};
use fyrox::gui::{HorizontalAlignment, VerticalAlignment};

const WEIGHT_WIDTH: f32 = 54.0;
const SOCKETS_WIDTH: f32 = 216.0;

/// All but the config that the page's widgets depend on.
pub fn key(model: &Model) -> String {
    let world = &model.world;
    let lands = world.sources.lands.keys();
    let facing = Vec::from_iter(lands.map(|id| (id, world.sockets_facing(id))));
    format!("{:?}", (facing, &model.drafts))
}

pub fn build(form: &mut Form, model: &Model, config: &Config) -> Vec<Widget> {
    let world = &model.world;
    let budget = field(form, world, WorldField::Budget, "");
    let unit = form.label("MB for each land", Tone::Faint);
    let budget = form.split_row(budget, unit, 160.0);
    let mut rows = vec![form.labelled_row("Memory budget", &[budget])];

    let headings = ["Land", "Weight", "Docks at the lit piers"];
    let headings = headings.map(|text| form.label(text, Tone::Faint));
    rows.push(build_row(form, headings));
    for id in world.sources.lands.keys() {
        let name = form.label(id, Tone::Plain);
        let weight = field(form, world, WorldField::Weight(id.clone()), "");
        form.ctx[weight].set_vertical_alignment(VerticalAlignment::Center);
        let sockets = match config.pool.iter().find(|entry| entry.template == *id) {
            Some(entry) => build_sockets(form, world, config, entry),
            None if model.drafts.contains(&Island::Land(id.clone())) => {
                form.label("A draft", Tone::Faint)
            }
            None => form.label("Not in the pool", Tone::Faint),
        };
        rows.push(build_row(form, [name, weight, sockets]));
    }
    let help = "Of the lands that may come to a pier, one of weight 2 is twice as likely as one of weight 1. Weight 0 takes it out of the pool.";
    rows.push(form.text(help, Tone::Faint));
    rows
}

fn build_row(form: &mut Form, [name, weight, sockets]: [Widget; 3]) -> Widget {
    let left = form.split_row(name, weight, WEIGHT_WIDTH);
    form.split_row(left, sockets, SOCKETS_WIDTH)
}

fn build_sockets(
    form: &mut Form,
    world: &WorldModel,
    config: &Config,
    entry: &PoolEntry,
) -> Widget {
    let facing = world.sockets_facing(&entry.template);
    let mut widgets = Vec::new();
    for (index, _) in sockets(config) {
        if facing.contains(&index) {
            let toggle = WorldAction::Edit(WorldEdit::ToggleSocket(entry.template.clone(), index));
            let name = short_socket_name(config, index);
            widgets.push(choice(form, &name, entry.allows(index), toggle));
        } else {
            let label = form.label("no dock", Tone::Faint);
            form.ctx[label].set_horizontal_alignment(HorizontalAlignment::Center);
            widgets.push(label);
        }
    }
    let rows = socket_rows(form, widgets);
    form.ctx[rows].set_vertical_alignment(VerticalAlignment::Center);
    rows
}
