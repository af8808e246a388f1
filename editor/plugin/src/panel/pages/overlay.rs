//! The Overlay page: a check box for each part of the viewport's overlay.

use crate::{
    model::{Action, Model},
    overlay::Part,
    panel::section::Section,
};
use fyrox::gui::UserInterface;

pub fn show(section: &mut Section, ui: &mut UserInterface, model: &Model) {
    // A check box shows its own state, so the hidden parts are not in the key.
    section.show(ui, ("overlay", model.bands()), |form| {
        let mut widgets = Vec::new();
        for part in Part::all(model.bands().len()) {
            let legend = form.legend(part.colour(), &part.label(model.bands()));
            let is_shown = !model.hidden_parts.contains(&part);
            widgets.push(form.check_box(is_shown, legend, Action::ToggleOverlay(part)));
        }
        widgets
    });
}
