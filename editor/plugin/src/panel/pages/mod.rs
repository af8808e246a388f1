//! The row of tabs, and the page that each one opens.

mod budget;
mod coop;
mod findings;
mod overlay;
mod paint;
mod preview;
mod settings;
mod world;

pub use world::show_results;

use super::section::Section;
use crate::model::{Action, CoopStage, Model, Tab, Tone};
use driftlands_pipeline::Island;
use fyrox::gui::{HorizontalAlignment, UserInterface};

const TABS: [(Tab, &str); 8] = [
    (Tab::Findings, "Findings"),
    (Tab::Paint, "Paint"),
    (Tab::Overlay, "Overlay"),
    (Tab::Preview, "Preview"),
    (Tab::Settings, "Settings"),
    (Tab::World, "World"),
    (Tab::Budget, "Budget"),
    (Tab::Coop, "Co-op"),
];
const TABS_IN_A_ROW: usize = 4;

pub fn show_tabs(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    section.show(ui, model.tab, |form| {
        let mut tabs = Vec::new();
        for (tab, title) in TABS {
            let label = form.label(title, Tone::Plain);
            form.ctx[label].set_horizontal_alignment(HorizontalAlignment::Center);
            tabs.push(form.list_item(label, tab == model.tab, Action::ShowTab(tab)));
        }
        tabs.chunks(TABS_IN_A_ROW)
            .map(|row| form.even_row(row))
            .collect()
    });
}

pub fn show_page(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    if let Some(text) = placeholder(model) {
        section.show(ui, text, |form| vec![form.text(text, Tone::Plain)]);
        return;
    }
    match model.tab {
        Tab::Findings => findings::show(section, ui, model),
        Tab::Paint => paint::show(section, ui, model),
        Tab::World => world::show(section, ui, model),
        Tab::Overlay => overlay::show(section, ui, model),
        Tab::Preview => preview::show(section, ui, model),
        Tab::Settings => settings::show(section, ui, model),
        Tab::Budget => budget::show(section, ui, model),
        Tab::Coop => coop::show(section, ui, model),
    }
}

/// The text that stands in for the open tab's page, if the page has nothing to show.
fn placeholder(model: &Model) -> Option<&'static str> {
    // Stop must stay within reach.
    let is_playing = model.tab == Tab::Coop && model.coop.stage != CoopStage::Idle;
    if model.config_problem.is_some() && !is_playing {
        return Some("Mend the config. It is read again when you save it.");
    }
    if matches!(model.tab, Tab::Budget | Tab::World | Tab::Coop) {
        return None;
    }
    match model.island {
        None if model.has_scene => Some("This scene is not a land. Click a land above to open it."),
        None => Some("No scene is open. Click a land above to open it, or make a new one."),
        Some(Island::Home) if matches!(model.tab, Tab::Preview | Tab::Settings) => {
            Some("Home has no nodes, enemies or settings.")
        }
        Some(_) => None,
    }
}
