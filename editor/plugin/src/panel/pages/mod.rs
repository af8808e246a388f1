//! The row of tabs, and the page that each one opens.

mod art;
mod budget;
mod coop;
mod findings;
mod overlay;
mod paint;
mod preview;
mod select;
mod settings;
mod world;

pub use world::show_results;

use super::{
    form::{Form, Widget},
    section::Section,
};
use crate::model::{Action, CoopStage, Drawer, Model, Tab, Tone};
use driftlands_pipeline::Island;
use fyrox::gui::UserInterface;

const TABS: [(Tab, &str); 9] = [
    (Tab::Paint, "Paint"),
    (Tab::Findings, "Findings"),
    (Tab::World, "World"),
    (Tab::Settings, "Settings"),
    (Tab::Overlay, "Overlay"),
    (Tab::Preview, "Preview"),
    (Tab::Art, "Art"),
    (Tab::Budget, "Budget"),
    (Tab::Coop, "Co-op"),
];
/// The rest are in the More drawer.
const TABS_IN_THE_ROW: usize = 4;

pub fn show_tabs(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    let has_page = model.drawer.is_none() && model.prompt.is_none();
    let open = Some(model.tab).filter(|_| has_page);
    let (in_row, others) = TABS.split_at(TABS_IN_THE_ROW);
    let other = others.iter().find(|(tab, _)| Some(*tab) == open);
    let is_more = other.is_some() || model.drawer == Some(Drawer::More);
    section.show(ui, (open, is_more), |form| {
        let mut tabs = build_tabs(form, in_row, open);
        let more = form.choice("More", is_more, Action::ToggleDrawer(Drawer::More));
        form.ctx[more].set_name("MoreDrawerButton");
        tabs.push(more);
        let mut rows = vec![form.even_row(&tabs)];
        if let Some((_, title)) = other {
            rows.push(form.text(title, Tone::Faint));
        }
        rows
    });
}

/// The tabs that are not in the row.
pub fn build_other_tabs(form: &mut Form, model: &Model) -> Vec<Widget> {
    build_tabs(form, &TABS[TABS_IN_THE_ROW..], Some(model.tab))
}

fn build_tabs(form: &mut Form, tabs: &[(Tab, &str)], open: Option<Tab>) -> Vec<Widget> {
    let mut widgets = Vec::new();
    for &(tab, title) in tabs {
        widgets.push(form.choice(title, Some(tab) == open, Action::ShowTab(tab)));
    }
    widgets
}

/// Whether the open tab has nothing to show until an island is opened.
pub fn wants_island(model: &Model) -> bool {
    model.island.is_none() && !is_about_project(model.tab)
}

fn is_about_project(tab: Tab) -> bool {
    matches!(tab, Tab::Budget | Tab::World | Tab::Coop)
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
        Tab::Art => art::show(section, ui, model),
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
    if is_about_project(model.tab) {
        return None;
    }
    match model.island {
        None if model.has_scene => Some("This scene is not a land. Click a land below to open it."),
        None => Some("No scene is open. Click a land below to open it, or make a new one."),
        Some(Island::Home) if matches!(model.tab, Tab::Preview | Tab::Settings) => {
            Some("Home has no nodes, enemies or settings.")
        }
        Some(_) => None,
    }
}
