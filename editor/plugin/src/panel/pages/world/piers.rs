//! The Piers page: the list of sockets, and how to use the viewport on home or on a land.

use super::controls::{choice, field, short_socket_name, socket_legend, socket_rows};
use crate::{
    model::{Action, Model, Tone},
    panel::form::{Form, Widget},
    world::{WorldAction, WorldField, WorldModel, sockets},
};
use driftlands::rules::defs::Config;
use driftlands_pipeline::{
    Island,
    world::{DockedView, WorldEdit},
};
use fyrox::gui::Thickness;

/// How many overlaps are named.
const LISTED_OVERLAPS: usize = 4;

/// All but the config that the page's widgets depend on.
pub fn key(model: &Model) -> String {
    let world = &model.world;
    let facing = model.land().map(|id| world.sockets_facing(id));
    let docked = world.docked.as_ref();
    let key = (
        &model.island,
        world.shows_handles,
        world.handles.free_piers.is_empty(),
        world.shows_docked,
        docked.map(|view| (view.socket, &view.overlaps)),
        facing,
    );
    format!("{key:?}")
}

pub fn build(form: &mut Form, model: &Model, config: &Config) -> Vec<Widget> {
    let world = &model.world;
    let mut widgets = match &model.island {
        Some(Island::Home) => build_home_help(form, world),
        Some(Island::Land(id)) => build_docked_controls(form, world, config, id),
        None => Vec::new(),
    };
    let heading = form.label("First docks at, in seconds", Tone::Faint);
    let heading = form.labelled_row("", &[heading]);
    form.ctx[heading].set_margin(Thickness::top(8.0));
    widgets.push(heading);
    for (index, _) in sockets(config) {
        let name = socket_legend(form, config, index);
        let offset = field(form, world, WorldField::Offset(index), "");
        let remove = WorldAction::Edit(WorldEdit::RemoveSocket(index));
        let remove = form.button("Remove socket", Action::World(remove));
        let controls = form.split_row(offset, remove, 120.0);
        widgets.push(form.split_row(name, controls, 225.0));
    }
    if model.island != Some(Island::Home) {
        let open_home = Action::OpenIsland(Island::Home);
        widgets.push(form.button("Open home, to add or move sockets", open_home));
    }
    widgets
}

fn build_home_help(form: &mut Form, world: &WorldModel) -> Vec<Widget> {
    if !world.shows_handles {
        let show = Action::World(WorldAction::ShowHandles);
        return vec![form.button("Edit sockets in the viewport", show)];
    }
    let add = if world.handles.free_piers.is_empty() {
        "Every pier has a socket. To add one, paint a pier three cells wide, out past the tinted water."
    } else {
        "Click a green + to add a socket on that pier. At a grey one, no land has room."
    };
    let change = "Drag a socket's bar to another pier, or its ring to where players are set down. The red cross removes it. Ctrl+Z undoes.";
    vec![form.text(add, Tone::Plain), form.text(change, Tone::Faint)]
}

fn build_docked_controls(
    form: &mut Form,
    world: &WorldModel,
    config: &Config,
    id: &str,
) -> Vec<Widget> {
    let title = if world.shows_docked {
        "Show it alone"
    } else {
        "Show it docked"
    };
    let mut widgets = vec![form.button(title, Action::World(WorldAction::ToggleDocked))];
    if !world.shows_docked {
        return widgets;
    }
    let Some(view) = &world.docked else {
        let text = format!("No dock of {id} faces a pier, so it cannot dock.");
        widgets.push(form.text(&text, Tone::Warning));
        return widgets;
    };
    let mut choices = Vec::new();
    for socket in world.sockets_facing(id) {
        let name = format!("at {}", short_socket_name(config, socket));
        let action = WorldAction::DockAt(socket);
        choices.push(choice(form, &name, socket == view.socket, action));
    }
    widgets.push(socket_rows(form, choices));
    widgets.extend(build_overlaps(form, view, config));

    let entry = config.pool.iter().find(|entry| *entry.template == *id);
    if !entry.is_some_and(|entry| entry.allows(view.socket)) {
        widgets.push(form.text("The pool does not bring it to this pier.", Tone::Faint));
    }
    widgets
}

fn build_overlaps(form: &mut Form, view: &DockedView, config: &Config) -> Vec<Widget> {
    if view.overlaps.is_empty() {
        let pier = config.socket_name(view.socket);
        let text = format!("At the {pier} it overlaps nothing.");
        return vec![form.text(&text, Tone::Success)];
    }
    let mut lines = Vec::new();
    for overlap in view.overlaps.iter().take(LISTED_OVERLAPS) {
        let mut other = overlap.island.to_string();
        if let Some(socket) = overlap.socket {
            other += &format!(" at the {}", config.socket_name(socket));
        }
        lines.push(match overlap.cell_count {
            1 => format!("Overlaps {other}, on 1 cell."),
            count => format!("Overlaps {other}, on {count} cells."),
        });
    }
    if view.overlaps.len() > LISTED_OVERLAPS {
        let more = view.overlaps.len() - LISTED_OVERLAPS;
        lines.push(format!("And {more} more."));
    }
    vec![form.text(&lines.join("\n"), Tone::Error)]
}
