//! The controls that several of the World pages have.

use crate::{
    model::{Action, Tone},
    panel::form::{Form, Widget},
    world::{WorldAction, WorldField, WorldModel, socket_colour},
};
use driftlands::rules::defs::Config;

/// How many of the buttons that stand for sockets go in a row.
const SOCKETS_IN_A_ROW: usize = 4;

/// A flat button that is lit while it `is_chosen`.
pub fn choice(form: &mut Form, title: &str, is_chosen: bool, action: WorldAction) -> Widget {
    form.choice(title, is_chosen, Action::World(action))
}

/// The text field for `field`, with what was last typed in it.
pub fn field(form: &mut Form, world: &WorldModel, field: WorldField, hint: &str) -> Widget {
    let saved = world.config().map(|config| field.text(config));
    let text = world.unsaved_texts.get(&field).cloned().or(saved);
    let action = Action::World(WorldAction::Type(field));
    form.text_field(&text.unwrap_or_default(), hint, action)
}

/// The socket's name, after a square of its colour.
pub fn socket_legend(form: &mut Form, config: &Config, socket: u8) -> Widget {
    form.legend(socket_colour(socket), &config.socket_name(socket))
}

/// Such as `east`, or `east 2` where that side has several.
pub fn short_socket_name(config: &Config, socket: u8) -> String {
    let index = usize::from(socket);
    let side = config.sockets[index].side;
    let on_side = |count| {
        let sockets = config.sockets.iter().take(count);
        sockets.filter(|other| other.side == side).count()
    };
    match on_side(usize::MAX) {
        1 => side.to_string(),
        _ => format!("{side} {}", on_side(index + 1)),
    }
}

/// Lays out one widget for each socket, in rows.
pub fn socket_rows(form: &mut Form, mut widgets: Vec<Widget>) -> Widget {
    // Fill the last of several rows, so that its columns are under those of the others.
    while widgets.len() > SOCKETS_IN_A_ROW && !widgets.len().is_multiple_of(SOCKETS_IN_A_ROW) {
        widgets.push(form.label("", Tone::Plain));
    }
    let mut rows = Vec::new();
    for row in widgets.chunks(SOCKETS_IN_A_ROW) {
        rows.push(form.even_row(row));
    }
    form.column(rows)
}
