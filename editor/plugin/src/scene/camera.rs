//! Moves the editor's camera over the current scene.

use driftlands::{
    rules::{Cell, Point},
    to_world,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::{
        UiNode, UserInterface,
        dropdown_list::{DropdownList, DropdownListMessage},
        text::Text,
    },
    scene::camera::{OrthographicProjection, Projection},
};
use fyroxed_base::{Editor, scene::GameScene};

/// In front of every layer and of the overlay.
const CAMERA_DEPTH: f32 = -8.0;
/// The most cells from the middle of the viewport to its top, after zooming to one cell.
const CLOSE_UP_HALF_HEIGHT: f32 = 8.0;

/// Switches the viewport to 2D. A tick later the editor resets the camera to match.
///
/// The toolbar's dropdown is private, so this looks for the one that has an item "2D".
pub fn switch_to_2d(editor: &Editor) {
    let ui = editor.engine.user_interfaces.first();
    for (handle, node) in ui.traverse_iter(editor.scene_viewer.window()) {
        if let Some(list) = node.cast::<DropdownList>()
            && let Some(index) = list.items.iter().position(|&item| has_text(ui, item, "2D"))
        {
            ui.send(handle, DropdownListMessage::Selection(Some(index)));
        }
    }
}

/// Whether `widget`, or a widget inside it, shows `wanted`.
fn has_text(ui: &UserInterface, widget: Handle<UiNode>, wanted: &str) -> bool {
    let mut is_wanted = |node: &UiNode| {
        node.cast::<Text>()
            .is_some_and(|text| text.text() == wanted)
    };
    ui.find(widget, &mut is_wanted).is_some()
}

/// Fills the viewport with the rectangle of cells from `low` to `high`.
pub fn fit_cells(editor: &mut Editor, low: Cell, high: Cell) {
    let ui = editor.engine.user_interfaces.first();
    let viewport = editor.scene_viewer.frame_bounds(ui).size;
    let aspect = (viewport.x / viewport.y.max(1.0)).max(0.2);
    let size_with_margin = Point::from(high - low) + Point::new(2.0, 2.0);
    let height = size_with_margin.y.max(size_with_margin.x / aspect);
    let centre = (low.centre() + high.centre()) * 0.5;
    look_at(editor, centre, 0.5 * height);
}

/// Centres the viewport on `cell`, and zooms in if the camera is far out.
pub fn zoom_to_cell(editor: &mut Editor, cell: Cell) {
    let Some(scene) = super::current(editor) else {
        return;
    };
    let graph = &editor.engine.scenes[scene.scene].graph;
    let half_height = match graph[scene.camera_controller.camera].projection() {
        Projection::Orthographic(current) => current.vertical_size.min(CLOSE_UP_HALF_HEIGHT),
        Projection::Perspective(_) => CLOSE_UP_HALF_HEIGHT,
    };
    look_at(editor, cell.centre(), half_height);
}

/// Looks straight at `centre`, with `half_height` cells from there to the viewport's top.
fn look_at(editor: &mut Editor, centre: Point, half_height: f32) {
    let controller = editor.scenes.current_scene_controller_mut();
    let Some(scene) = controller.downcast_mut::<GameScene>() else {
        return;
    };
    let graph = &mut editor.engine.scenes[scene.scene].graph;
    let camera = &mut scene.camera_controller;
    let projection = OrthographicProjection {
        z_near: 0.0,
        z_far: 64.0,
        vertical_size: half_height,
    };
    camera.set_yaw(0.0);
    camera.set_pitch(0.0);
    camera.set_projection(graph, Projection::Orthographic(projection));
    graph[camera.pivot]
        .local_transform_mut()
        .set_position(to_world(centre, CAMERA_DEPTH));
}
