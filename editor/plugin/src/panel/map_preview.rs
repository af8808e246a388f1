//! The preview in the Import form: a picture that picks the ground, and the layers with their roles.

use super::{
    form::{Form, Widget},
    section::Section,
};
use crate::model::{Action, MapAction, MapPreview, Tone};
use driftlands_pipeline::{LayerRole, ROLES};
use fyrox::{core::algebra::Vector2, graph::SceneGraph, gui::UserInterface};

const PICTURE_NAME: &str = "DriftlandsMapPicture";
const PICTURE_HEIGHT: f32 = 200.0;
const ROLE_WIDTH: f32 = 96.0;
const ROLES_IN_A_ROW: usize = 4;

pub fn build(form: &mut Form, preview: &MapPreview) -> Widget {
    let image = form.picture(&preview.picture.0, PICTURE_HEIGHT);
    form.ctx[image].set_name(PICTURE_NAME);
    let hint = "Click dark ground to walk on it, or a layer to change it.";
    let mut widgets = vec![
        form.bind(image, Action::Map(MapAction::PickGround)),
        form.text(hint, Tone::Faint),
    ];
    // The front one comes first, as in the map's editor.
    for layer in preview.found.layers.iter().rev() {
        let is_open = preview.open_layer.as_ref() == Some(&layer.name);
        let name = form.label(&layer.name, Tone::Plain);
        let role = form.label(layer.role, Tone::Faint);
        let row = form.split_row(name, role, ROLE_WIDTH);
        let toggle = Action::Map(MapAction::ToggleLayer(layer.name.clone()));
        widgets.push(form.list_item(row, is_open, toggle));
        if is_open {
            widgets.push(build_roles(form, layer));
        }
    }
    form.column(widgets)
}

fn build_roles(form: &mut Form, layer: &LayerRole) -> Widget {
    let mut choices = Vec::new();
    for role in ROLES {
        let set = Action::Map(MapAction::SetRole(layer.name.clone(), role));
        choices.push(form.choice(role, role == layer.role, set));
    }
    let grid = form.grid(&choices, ROLES_IN_A_ROW);
    let meanings = "Scenery is drawn, and is no floor. Marks block, and are not drawn.";
    let meanings = form.text(meanings, Tone::Faint);
    form.column([grid, meanings])
}

/// Where the mouse is on the picture in `section`, in shares of its size.
pub fn pointer(section: &Section, ui: &UserInterface) -> Vector2<f32> {
    let Some((_, picture)) = ui.find_by_name(section.widget, PICTURE_NAME) else {
        return Vector2::zeros();
    };
    let bounds = picture.screen_bounds();
    (ui.cursor_position() - bounds.position).component_div(&bounds.size)
}
