//! Renders a [`Drawing`] in the viewport.

use super::Drawing;
use crate::{
    quads::{self, Shapes},
    scene,
};
use driftlands::rules::Cell;
use fyrox::{
    core::parking_lot::Mutex,
    graph::SceneGraph,
    material::MaterialResource,
    scene::tilemap::{TileMap, TileMapEffect, TileMapRenderContext},
};
use fyroxed_base::Editor;
use std::sync::Arc;

const NODE_NAME: &str = "DriftlandsOverlay";
const CURSOR_NODE_NAME: &str = "DriftlandsCursor";
/// In front of the marker layers.
const DEPTH: f32 = -2.0;

/// The material of one scene's overlay.
pub struct OverlayMaterial(MaterialResource);

impl Default for OverlayMaterial {
    fn default() -> Self {
        Self(quads::flat_material())
    }
}

/// Shows `drawing` over the current scene, in place of the one before.
pub fn show(editor: &mut Editor, drawing: Drawing, material: &OverlayMaterial) {
    show_in_node(editor, NODE_NAME, drawing, material);
}

/// Shows what a click would paint. It changes as the mouse moves, so it has a node of its own.
pub fn show_cursor(editor: &mut Editor, drawing: Drawing, material: &OverlayMaterial) {
    show_in_node(editor, CURSOR_NODE_NAME, drawing, material);
}

fn show_in_node(editor: &mut Editor, name: &str, drawing: Drawing, material: &OverlayMaterial) {
    let Some(game_scene) = scene::current(editor) else {
        return;
    };
    let scene = game_scene.scene;
    let editor_root = game_scene.editor_objects_root.to_base();
    let graph = &mut editor.engine.scenes[scene].graph;
    let node = match graph.find_by_name(editor_root, name) {
        Some((node, _)) => node,
        None => quads::add_node(graph, editor_root, name),
    };
    if let Ok(tile_map) = graph.try_get_mut_of_type::<TileMap>(node) {
        let effect = OverlayEffect {
            drawing,
            material: material.0.clone(),
        };
        tile_map.after_effects = vec![Arc::new(Mutex::new(effect))];
    }
}

#[derive(Debug)]
struct OverlayEffect {
    drawing: Drawing,
    material: MaterialResource,
}

impl TileMapEffect for OverlayEffect {
    fn render_special_tiles(&self, tiles: &mut TileMapRenderContext) {
        let mut candidates = Shapes::default();
        if let Some(view) = *tiles.visible_bounds() {
            let low = Cell::new(view.position.x, view.position.y);
            let high = Cell::new(
                low.x.saturating_add(view.size.x),
                low.y.saturating_add(view.size.y),
            );
            candidates = self.drawing.candidate_shapes(low, high);
        }
        let back_to_front = candidates.quads.iter().chain(&self.drawing.shapes.quads);
        let vertices =
            back_to_front.map(|&(corners, colour)| quads::flat_vertices(corners, DEPTH, colour));
        quads::draw(tiles, &self.material, DEPTH, vertices);
    }
}
