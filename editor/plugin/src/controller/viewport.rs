//! How the current scene is seen: its camera, what is hidden in it, and the overlay.

use crate::{
    change::Seen,
    model::{Model, Tab},
    overlay::{self, Drawing, OverlayMaterial},
    panel::UI_DELAY_TICKS,
    scene::{self, camera, visibility},
};
use driftlands::rules::Cell;
use driftlands_pipeline::Island;
use driftlands_project::layers::GROUND;
use fyrox::core::uuid::Uuid;
use fyroxed_base::Editor;
use std::collections::HashMap;

/// How far from its origin one of the sample's lands reaches, in cells.
const ROOM_TO_PAINT: i32 = 15;

#[derive(Default)]
pub struct Viewport {
    views: HashMap<Uuid, View>,
    scene: Seen<(Uuid, Option<Island>)>,
    /// Ticks until the editor has switched its camera to 2D, after which it may be moved.
    camera_delay_ticks: u8,
}

/// The viewport's state for one open scene.
#[derive(Default)]
struct View {
    /// The camera has been fitted to the island, which is done only once.
    is_framed: bool,
    /// The camera has been moved out, to make room to paint in.
    is_zoomed_out: bool,
    overlay_material: OverlayMaterial,
}

impl Viewport {
    pub fn is_busy(&self) -> bool {
        self.camera_delay_ticks > 0
    }

    /// Call it on each tick.
    pub fn update(&mut self, model: &Model, editor: &mut Editor) {
        self.camera_delay_ticks = self.camera_delay_ticks.saturating_sub(1);
        self.views
            .retain(|id, _| editor.scenes.iter().any(|entry| entry.id == *id));
        let view = self.views.entry(model.scene).or_default();
        let is_switched = self.scene.is_new((model.scene, model.island.clone()));
        if is_switched && model.island.is_some() && !view.is_framed {
            camera::switch_to_2d(editor);
            self.camera_delay_ticks = UI_DELAY_TICKS;
        }
        if self.camera_delay_ticks == 0 {
            view.frame(model, editor);
        }
        visibility::render_only_current_scene(editor);
        visibility::hide_unselected_markers(editor);
        visibility::hide_outline_of_layers(editor);
    }

    pub fn draw_overlay(&mut self, model: &Model, editor: &mut Editor) {
        let Some(verdict) = &model.verdict else {
            return;
        };
        let drawing = match &model.preview.instance {
            Some(instance) if model.tab == Tab::Preview => Drawing::of_preview(verdict, instance),
            // Until the painting is done, most markers are wrong, and their findings would hide it.
            _ if model.paint.tool.is_some() => Drawing::of_objects(verdict),
            _ => Drawing::of_parts(verdict, model.bands(), &model.hidden_parts),
        };
        let view = self.views.entry(model.scene).or_default();
        overlay::show(editor, drawing, &view.overlay_material);
    }
}

impl View {
    /// Fits the camera to the island and selects its ground, as soon as its size is known.
    fn frame(&mut self, model: &Model, editor: &mut Editor) {
        let Some(drawn) = model.cells().map(|cells| cells.drawn()) else {
            return;
        };
        if !self.is_framed {
            self.is_framed = true;
            camera::fit_cells(editor, drawn.low(), drawn.high());
            if let Some(ground) = scene::find_node(editor, GROUND) {
                scene::select(editor, ground);
            }
        }
        // A new land is small, and fills the viewport when it opens.
        if model.tab == Tab::Paint && !self.is_zoomed_out {
            self.is_zoomed_out = true;
            let size = drawn.high() - drawn.low();
            let margin = (ROOM_TO_PAINT - size.x.max(size.y) / 2).max(0);
            let margin = Cell::new(margin, margin);
            camera::fit_cells(editor, drawn.low() - margin, drawn.high() + margin);
        }
    }
}
