//! The World page, which has five of its own: the piers, the tide, the pool, the pacing and the bands.

mod bands;
mod controls;
mod pacing;
mod piers;
mod pool;
mod shares;
mod tide;
mod timeline;

use crate::{
    model::{Model, Tab, Tone},
    panel::{
        form::{Form, Widget},
        section::Section,
    },
    world::{WorldAction, WorldPage},
};
use controls::choice;
use fyrox::gui::{Thickness, UserInterface};

const PAGES: [(WorldPage, &str); 5] = [
    (WorldPage::Piers, "Piers"),
    (WorldPage::Tide, "Tide"),
    (WorldPage::Pool, "Pool"),
    (WorldPage::Pacing, "Pacing"),
    (WorldPage::Bands, "Bands"),
];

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
        WorldPage::Tide | WorldPage::Pacing => String::new(),
        WorldPage::Bands => format!("{:?} {}", world.band_to_remove, world.way_back.is_some()),
    };
    section.show(ui, (world.page, world.reloads, page_key), |form| {
        let mut widgets = vec![build_tabs(form, world.page)];
        widgets.extend(match world.page {
            WorldPage::Piers => piers::build(form, model, config),
            WorldPage::Tide => tide::build(form, model),
            WorldPage::Pool => pool::build(form, model, config),
            WorldPage::Pacing => pacing::build(form, world, config),
            WorldPage::Bands => bands::build(form, world, config),
        });
        widgets
    });
}

/// Shows what follows the fields as they are typed in: the timeline, the shares, and which are not saved.
pub fn show_results(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    let world = &model.world;
    let is_open = model.tab == Tab::World && model.config_problem.is_none();
    let Some(config) = world.config().filter(|_| is_open) else {
        section.show(ui, (), |_| Vec::new());
        return;
    };
    let mut timeline = None;
    if matches!(world.page, WorldPage::Tide | WorldPage::Pacing) {
        timeline = Some(timeline::Timeline::new(world, config));
    }
    let mut shares = None;
    if matches!(world.page, WorldPage::Pool | WorldPage::Pacing) {
        shares = Some(shares::Shares::new(world));
    }
    let unsaved = Vec::from_iter(world.unsaved_texts.values().map(|text| format!("'{text}'")));
    section.show(ui, (&unsaved, &shares, &timeline), |form| {
        let mut widgets = Vec::new();
        if !unsaved.is_empty() {
            let text = format!("Typed, but not saved: {}.", unsaved.join(", "));
            widgets.push(form.text(&text, Tone::Warning));
        }
        if let Some(shares) = &shares {
            widgets.extend(shares.build(form));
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
