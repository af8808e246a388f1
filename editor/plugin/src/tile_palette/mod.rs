//! Keeps Fyrox's tile palette on the tiles of the selected layer.
//!
//! Left alone, the palette shows the tile set that it opened with, and draws those tiles on any
//! layer. `window` works its widgets.

mod window;

use driftlands::rules::defs::Band;
use driftlands_pipeline::scaffold::{self, DOCK_TILE, MARKER_IDS, SPAWN_TILE};
use driftlands_project::layers::{CANDIDATES, DOCKS, SPAWNS};
use fyrox::{
    core::{
        algebra::Vector2,
        pool::Handle,
        uuid::{Uuid, uuid},
    },
    graph::SceneGraph,
    gui::widget::WidgetMessage,
    scene::{
        node::Node,
        tilemap::{TileBook, TileMap},
    },
};
use fyroxed_base::Editor;
use window::PaletteWindow;

/// The id of the editor's Edit Tile Map tool, whose type is private.
pub const EDIT_TILE_MAP: Uuid = uuid!("33fa8ef9-a29c-45d4-a493-79571edd870a");

#[derive(Default)]
pub struct TilePalette {
    /// `None` while the palette is closed.
    window: Option<PaletteWindow>,
    /// The layer whose tiles it was last told to show.
    layer: Option<SelectedLayer>,
    /// The tile to choose as soon as it shows them.
    pending_tile: Option<Vector2<i32>>,
    was_editing: bool,
}

#[derive(PartialEq)]
struct SelectedLayer {
    scene: Uuid,
    node: Handle<Node>,
    tiles: TileBook,
    /// The place in the palette of the marker that belongs on this layer, if one does.
    marker: Option<Vector2<i32>>,
}

impl TilePalette {
    /// Call it when the user picks the viewport's tool `mode`, which may have opened the palette.
    pub fn on_tool_picked(&mut self, mode: Uuid, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        if mode != EDIT_TILE_MAP {
            return;
        }
        match &self.window {
            Some(window) if window.is_open(ui) => window.bring_to_front(ui),
            _ => {
                *self = Self::default();
                self.window = PaletteWindow::find_and_dock(ui);
            }
        }
    }

    /// Call it on each tick.
    pub fn update(&mut self, editor: &mut Editor, bands: &[Band]) {
        let ui = editor.engine.user_interfaces.first();
        let Some(window) = self.window.as_mut().filter(|window| window.is_open(ui)) else {
            *self = Self::default();
            return;
        };
        let selected = selected_layer(editor, bands);

        let tool = editor
            .scenes
            .current_scene_entry_ref()
            .current_interaction_mode;
        let is_editing = selected.is_some() && tool == Some(EDIT_TILE_MAP);
        if is_editing && !self.was_editing {
            window.bring_to_front(ui);
        } else if self.was_editing && !is_editing {
            window.bring_inspector_to_front(ui);
            // The editor's hot keys stop working while a hidden widget has the focus.
            ui.send(editor.scene_viewer.frame(), WidgetMessage::Focus);
        }
        self.was_editing = is_editing;

        if let Some(layer) = selected
            && self.layer.as_ref() != Some(&layer)
        {
            if self
                .layer
                .as_ref()
                .is_none_or(|last| last.tiles != layer.tiles)
            {
                window.show(&layer.tiles, editor);
            }
            self.pending_tile = layer.marker;
            self.layer = Some(layer);
        } else if let Some(tile) = self.pending_tile.take() {
            window.choose(tile, ui);
        }
        window.fit_sheet(editor.engine.user_interfaces.first_mut());
    }
}

/// The layer that Edit Tile Map draws on, which is the first that is selected.
fn selected_layer(editor: &Editor, bands: &[Band]) -> Option<SelectedLayer> {
    let entry = editor.scenes.current_scene_entry_ref();
    let graph = &editor.engine.scenes[crate::scene::current(editor)?.scene].graph;
    for &node in entry.selection.as_graph()?.nodes() {
        if let Ok(tile_map) = graph.try_get_of_type::<TileMap>(node) {
            return Some(SelectedLayer {
                scene: entry.id,
                node,
                tiles: tiles_of(tile_map),
                marker: marker_of(tile_map, bands),
            });
        }
    }
    None
}

fn tiles_of(layer: &TileMap) -> TileBook {
    match (layer.active_brush(), layer.tile_set()) {
        (Some(brush), _) if brush.is_ok() => TileBook::Brush(brush.clone()),
        (_, Some(tile_set)) if tile_set.is_ok() => TileBook::TileSet(tile_set.clone()),
        _ => TileBook::Empty,
    }
}

fn marker_of(layer: &TileMap, bands: &[Band]) -> Option<Vector2<i32>> {
    let has_marker_set = layer.tile_set()?.resource_uuid() == MARKER_IDS.of("tile set");
    if !has_marker_set || layer.active_brush().is_some() {
        return None;
    }
    let tile = match layer.name() {
        DOCKS => DOCK_TILE,
        SPAWNS => SPAWN_TILE,
        name => {
            let id = name.strip_prefix(CANDIDATES)?;
            let index = bands.iter().position(|band| band.id == id)?;
            index as u16 % SPAWN_TILE
        }
    };
    Some(scaffold::tile_handle(tile, u32::from(DOCK_TILE) + 1).tile())
}
