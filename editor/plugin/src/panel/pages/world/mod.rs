//! The World page, which has four of its own: the piers, the tide, the pool and the bands.

mod bands;
mod piers;
mod pool;
mod tide;
mod timeline;

use crate::{
    panel::{
        Action, Model, Tab, Tone,
        form::{Form, Widget},
        section::Section,
    },
    world::{WorldAction, WorldField, WorldModel, WorldPage, socket_colour},
};
use driftlands::rules::defs::Config;
use fyrox::gui::{HorizontalAlignment, Thickness, UserInterface};

const PAGES: [(WorldPage, &str); 4] = [
    (WorldPage::Piers, "Piers"),
    (WorldPage::Tide, "Tide"),
    (WorldPage::Pool, "Pool"),
    (WorldPage::Bands, "Bands"),
];
/// How many of the buttons that stand for sockets go in a row.
const SOCKETS_IN_A_ROW: usize = 4;

/// Shows the fields.
pub fn show(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    let world = &model.world;
    let Some(config) = world.config() else {
        return;
    };
    // The values are not in the key. One that was just typed is on the screen already, and
    // building its field again would take the focus from it.
    let page_key = match world.page {
        WorldPage::Piers => piers::key(model),
        WorldPage::Pool => pool::key(model),
        WorldPage::Tide => String::new(),
        WorldPage::Bands => format!("{:?} {}", world.band_to_remove, world.way_back.is_some()),
    };
    section.show(ui, (world.page, world.reloads, page_key), |form| {
        let mut widgets = vec![build_tabs(form, world.page)];
        widgets.extend(match world.page {
            WorldPage::Piers => piers::build(form, model, config),
            WorldPage::Tide => tide::build(form, model),
            WorldPage::Pool => pool::build(form, model, config),
            WorldPage::Bands => bands::build(form, world, config),
        });
        widgets
    });
}

/// Shows what follows the fields as they are typed in: the timeline, and which are not saved.
pub fn show_results(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    let world = &model.world;
    let is_open = model.tab == Tab::World && model.config_problem.is_none();
    let Some(config) = world.config().filter(|_| is_open) else {
        section.show(ui, (), |_| Vec::new());
        return;
    };
    let mut timeline = None;
    if world.page == WorldPage::Tide {
        let seed = model.preview.world_seed;
        timeline = Some(timeline::Timeline::new(&world.sources, config, seed));
    }
    let unsaved = Vec::from_iter(world.unsaved_texts.values().map(|text| format!("'{text}'")));
    section.show(ui, (&unsaved, &timeline), |form| {
        let mut widgets = Vec::new();
        if !unsaved.is_empty() {
            let text = format!("Typed, but not saved: {}.", unsaved.join(", "));
            widgets.push(form.text(&text, Tone::Warning));
        }
        if let Some(timeline) = &timeline {
            widgets.extend(timeline.build(form));
        }
        widgets
    });
}

fn build_tabs(form: &mut Form, open: WorldPage) -> Widget {
    let tabs = PAGES.map(|(page, title)| {
        let action = WorldAction::ShowPage(page);
        choice(form, title, page == open, action)
    });
    let row = form.even_row(&tabs);
    form.ctx[row].set_margin(Thickness {
        left: 24.0,
        top: 4.0,
        right: 24.0,
        bottom: 6.0,
    });
    row
}

/// A flat button that is lit while it `is_chosen`.
fn choice(form: &mut Form, title: &str, is_chosen: bool, action: WorldAction) -> Widget {
    let label = form.label(title, Tone::Plain);
    form.ctx[label].set_horizontal_alignment(HorizontalAlignment::Center);
    form.list_item(label, is_chosen, Action::World(action))
}

/// The text field for `field`, with what was last typed in it.
fn field(form: &mut Form, world: &WorldModel, field: WorldField, hint: &str) -> Widget {
    let saved = world.config().map(|config| field.text(config));
    let text = world.unsaved_texts.get(&field).cloned().or(saved);
    let action = Action::World(WorldAction::Type(field));
    form.text_field(&text.unwrap_or_default(), hint, action)
}

/// The socket's name, after a square of its colour.
fn socket_legend(form: &mut Form, config: &Config, socket: u8) -> Widget {
    form.legend(socket_colour(socket), &config.socket_name(socket))
}

/// Such as `east`, or `east 2` where that side has several.
fn short_socket_name(config: &Config, socket: u8) -> String {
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
fn socket_rows(form: &mut Form, mut widgets: Vec<Widget>) -> Widget {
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
