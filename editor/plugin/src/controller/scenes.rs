//! Follows the editor's scenes: frames an island when it opens, and exports its cells when it is
//! saved.

use super::{PanelController, UI_DELAY_TICKS};
use crate::{
    overlay::OverlayMaterial,
    scene::{self, camera, visibility},
};
use driftlands::tooling;
use fyrox::core::uuid::Uuid;
use fyroxed_base::Editor;

/// What the controller remembers about one open scene.
#[derive(Default)]
pub struct SceneState {
    /// It had unsaved edits when it was last looked at, or is about to be saved.
    awaits_save: bool,
    /// The camera has been fitted to the island, which is done only once.
    framed: bool,
    pub overlay_material: OverlayMaterial,
}

impl PanelController {
    /// Call it after each command, undo and save.
    ///
    /// Fyrox has no hook for a save, so a scene that has lost its unsaved mark counts as saved. Its
    /// cells are exported at once, not in a job, because Play starts the game right after this call.
    pub fn on_scene_changed(&mut self, editor: &Editor) {
        for entry in editor.scenes.iter() {
            let state = self.open_scenes.entry(entry.id).or_default();
            let just_saved = state.awaits_save && !entry.has_unsaved_changes;
            state.awaits_save = entry.has_unsaved_changes;
            if just_saved && let Some(draft) = scene::draft_of(editor, entry) {
                self.export_cells(draft);
            }
        }
        self.open_scenes
            .retain(|id, _| editor.scenes.iter().any(|entry| entry.id == *id));
        self.model.unsaved = scene::unsaved_islands(editor);
        self.needs_live_check = true;
        self.needs_redraw = true;
    }

    /// Call it before a scene is saved, so that its cells are exported even if it has no edits.
    pub fn expect_save(&mut self, scene: Uuid) {
        self.open_scenes.entry(scene).or_default().awaits_save = true;
    }

    /// Call it when the user picks one of the viewport's tools.
    pub fn on_tool_picked(&mut self, mode: Uuid, editor: &mut Editor) {
        self.tile_palette.on_tool_picked(mode, editor);
    }

    /// Points the model, the viewport and the tile palette at the editor's current scene.
    pub(super) fn follow_current_scene(&mut self, editor: &mut Editor) {
        self.camera_delay_ticks = self.camera_delay_ticks.saturating_sub(1);
        let entry = editor.scenes.current_scene_entry_ref();
        let island = scene::island_of(entry);
        if entry.id != self.current_scene || island != self.model.island {
            self.current_scene = entry.id;
            self.model.island = island;
            self.on_scene_switched(editor);
        }
        self.frame_island_once(editor);
        visibility::render_only_current_scene(editor);
        visibility::hide_unselected_markers(editor);
        visibility::hide_outline_of_layers(editor);
        self.tile_palette.update(editor, &self.model.bands);
    }

    fn on_scene_switched(&mut self, editor: &Editor) {
        self.model.has_scene = editor.scenes.has_active_scene();
        self.model.verdict = None;
        self.checked_draft = None;
        self.needs_live_check = true;
        self.needs_redraw = true;
        self.read_project_files();

        let state = self.open_scenes.entry(self.current_scene).or_default();
        if self.model.island.is_some() && !state.framed {
            camera::switch_to_2d(editor);
            self.camera_delay_ticks = UI_DELAY_TICKS;
        }
    }

    /// Fits the camera to the island and selects its ground, as soon as its size is known.
    fn frame_island_once(&mut self, editor: &mut Editor) {
        let state = self.open_scenes.entry(self.current_scene).or_default();
        if state.framed || self.camera_delay_ticks > 0 {
            return;
        }
        let Some(cells) = self.model.cells() else {
            return;
        };
        state.framed = true;
        camera::fit_cells(editor, cells.drawn().low(), cells.drawn().high());
        if let Some(ground) = scene::find_node(editor, tooling::GROUND) {
            scene::select(editor, ground);
        }
    }
}
