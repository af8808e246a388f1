//! The editor's open scenes, as islands.

use driftlands::{
    rules::{Cell, Point},
    to_world,
};
use driftlands_pipeline::{Draft, Island};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::{
        dropdown_list::{DropdownList, DropdownListMessage},
        text::Text,
    },
    scene::{
        camera::{OrthographicProjection, Projection},
        node::Node,
        tilemap::TileMap,
    },
};
use fyroxed_base::{
    Editor,
    scene::{GameScene, Selection, commands::ChangeSelectionCommand, container::EditorSceneEntry},
    world::selection::GraphSelection,
};

/// In front of every layer and of the overlay.
const CAMERA_DEPTH: f32 = -8.0;
/// Cells from the middle of the viewport to its top, at most, when it shows one cell.
const CLOSE_UP: f32 = 8.0;

pub fn island_of(entry: &EditorSceneEntry) -> Option<Island> {
    Island::of_prefab(entry.path.as_ref()?)
}

pub fn current(editor: &Editor) -> Option<&GameScene> {
    editor.scenes.current_scene_controller_ref().downcast_ref()
}

pub fn draft(editor: &Editor, entry: &EditorSceneEntry) -> Option<Draft> {
    let scene = entry.controller.downcast_ref::<GameScene>()?;
    Some(Draft::new(
        island_of(entry)?,
        &editor.engine.scenes[scene.scene].graph,
        scene.scene_content_root,
    ))
}

/// The open islands whose scene or tile set has edits that are not on the disk.
pub fn unsaved(editor: &Editor) -> Vec<Island> {
    let tile_set_edited = |entry: &EditorSceneEntry| {
        let nodes = entry
            .controller
            .downcast_ref::<GameScene>()
            .into_iter()
            .flat_map(|scene| editor.engine.scenes[scene.scene].graph.linear_iter());
        let mut sets = nodes.filter_map(|node| node.cast::<TileMap>()?.tile_set());
        sets.any(|set| {
            set.state()
                .data_ref()
                .is_some_and(|set| set.change_flag.needs_save())
        })
    };
    editor
        .scenes
        .iter()
        .filter(|entry| entry.has_unsaved_changes || tile_set_edited(entry))
        .filter_map(island_of)
        .collect()
}

/// Fyrox keeps a closed scene's tile data for a minute, and would give it back with its discarded edits.
pub fn forget_closed_scenes(editor: &Editor) {
    // Tile data and tile sets, then their materials, then the atlases.
    (0..3).for_each(|_| {
        editor
            .engine
            .resource_manager
            .state()
            .destroy_unused_resources()
    });
}

pub fn select(editor: &Editor, node: Handle<Node>) {
    let selection = Selection::new(GraphSelection::single_or_empty(node));
    // Each change of selection is a step that the designer must undo before a stroke.
    if editor.scenes.current_scene_entry_ref().selection != selection {
        editor
            .message_sender
            .do_command(ChangeSelectionCommand::new(selection));
    }
}

/// Sets the toolbar's dropdown, which is private, to 2D. A tick later the editor resets the camera to match.
pub fn switch_to_2d(editor: &Editor) {
    let ui = editor.engine.user_interfaces.first();
    let says_2d = |&item| {
        ui.find(item, &mut |node| {
            node.cast::<Text>().is_some_and(|text| text.text() == "2D")
        })
        .is_some()
    };
    for (handle, node) in ui.traverse_iter(editor.scene_viewer.window()) {
        if let Some(index) = node
            .cast::<DropdownList>()
            .and_then(|list| list.items.iter().position(says_2d))
        {
            ui.send(handle, DropdownListMessage::Selection(Some(index)));
        }
    }
}

/// Fills the viewport with the cells from `low` to `high`.
pub fn frame(editor: &mut Editor, low: Cell, high: Cell) {
    let viewport = editor
        .scene_viewer
        .frame_bounds(editor.engine.user_interfaces.first())
        .size;
    let size = Point::from(high - low) + Point::new(2.0, 2.0);
    let aspect = (viewport.x / viewport.y.max(1.0)).max(0.2);
    look(editor, (low.centre() + high.centre()) * 0.5, |_| {
        0.5 * size.y.max(size.x / aspect)
    });
}

pub fn centre(editor: &mut Editor, cell: Cell) {
    look(editor, cell.centre(), |half_height| {
        half_height.min(CLOSE_UP)
    });
}

fn look(editor: &mut Editor, at: Point, half_height: impl FnOnce(f32) -> f32) {
    let Some(scene) = editor
        .scenes
        .current_scene_controller_mut()
        .downcast_mut::<GameScene>()
    else {
        return;
    };
    let (graph, camera) = (
        &mut editor.engine.scenes[scene.scene].graph,
        &mut scene.camera_controller,
    );
    let vertical_size = half_height(match graph[camera.camera].projection() {
        Projection::Orthographic(projection) => projection.vertical_size,
        Projection::Perspective(_) => CLOSE_UP,
    });
    camera.set_yaw(0.0);
    camera.set_pitch(0.0);
    camera.set_projection(
        graph,
        Projection::Orthographic(OrthographicProjection {
            z_near: 0.0,
            z_far: 64.0,
            vertical_size,
        }),
    );
    graph[camera.pivot]
        .local_transform_mut()
        .set_position(to_world(at, CAMERA_DEPTH));
}
