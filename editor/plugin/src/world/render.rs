//! Renders a [`Picture`] in the viewport.

use super::{Picture, art::TileBatch};
use crate::quads::{self, Shapes};
use driftlands::{rules::Cell, to_world};
use fyrox::{
    core::{algebra::Vector2, parking_lot::Mutex},
    graph::SceneGraph,
    material::MaterialResource,
    scene::tilemap::{TileMap, TileMapEffect, TileMapRenderContext, TileVertex},
};
use fyroxed_base::{Editor, scene::GameScene};
use std::sync::Arc;

const NODE_NAME: &str = "DriftlandsWorldView";
/// In front of the overlay.
const MARKS_DEPTH: f32 = -2.5;
/// Added to the depth of a neighbour's layers. It puts them in front of the editor's grid, and at
/// depths that no layer of that neighbour's own scene has.
const NEIGHBOUR_DEPTH: f32 = -0.213;
const BACKDROP_DEPTH: f32 = -0.1;

pub struct WorldRenderer {
    /// For the flat shapes.
    material: MaterialResource,
}

impl Default for WorldRenderer {
    fn default() -> Self {
        Self {
            material: quads::flat_material(),
        }
    }
}

impl WorldRenderer {
    /// Shows `picture` in the current scene, and nothing in any other: Fyrox keeps one vertex buffer
    /// for a material at a depth, whichever scene draws with it.
    pub fn show(&self, editor: &mut Editor, mut picture: Option<Picture>) {
        let current = editor.scenes.current_scene_entry_ref().id;
        for entry in editor.scenes.iter() {
            let Some(scene) = entry.controller.downcast_ref::<GameScene>() else {
                continue;
            };
            let graph = &mut editor.engine.scenes[scene.scene].graph;
            let editor_root = scene.editor_objects_root.to_base();
            let picture = picture.take_if(|_| entry.id == current);
            let node = match graph.find_by_name(editor_root, NODE_NAME) {
                Some((node, _)) => node,
                None if picture.is_some() => quads::add_node(graph, editor_root, NODE_NAME),
                None => continue,
            };
            let Ok(tile_map) = graph.try_get_mut_of_type::<TileMap>(node) else {
                continue;
            };
            tile_map.after_effects.clear();
            if let Some(picture) = picture {
                let material = self.material.clone();
                let effect = PictureEffect { picture, material };
                tile_map.after_effects.push(Arc::new(Mutex::new(effect)));
            }
        }
    }
}

#[derive(Debug)]
struct PictureEffect {
    picture: Picture,
    material: MaterialResource,
}

impl TileMapEffect for PictureEffect {
    fn render_special_tiles(&self, context: &mut TileMapRenderContext) {
        self.draw_shapes(context, &self.picture.backdrop, BACKDROP_DEPTH);
        for (art, offset) in &self.picture.islands {
            for batch in &art.batches {
                draw_tiles(context, batch, *offset);
            }
        }
        self.draw_shapes(context, &self.picture.marks, MARKS_DEPTH);
    }
}

impl PictureEffect {
    fn draw_shapes(&self, context: &mut TileMapRenderContext, shapes: &Shapes, depth: f32) {
        let vertices = shapes
            .quads
            .iter()
            .map(|&(corners, colour)| quads::flat_vertices(corners, depth, colour));
        quads::draw(context, &self.material, depth, vertices);
    }
}

fn draw_tiles(context: &mut TileMapRenderContext, batch: &TileBatch, offset: Cell) {
    let depth = batch.depth + NEIGHBOUR_DEPTH;
    let in_view = context.visible_bounds();
    let tiles = batch.tiles.iter().filter(|(cell, ..)| {
        let cell = *cell + offset;
        in_view.is_none() || in_view.contains(Vector2::new(cell.x, cell.y))
    });
    let vertices = tiles.map(|(cell, bounds, color)| {
        let corners = [
            (Cell::new(1, 1), bounds.right_top_corner),
            (Cell::new(0, 1), bounds.left_top_corner),
            (Cell::new(0, 0), bounds.left_bottom_corner),
            (Cell::new(1, 0), bounds.right_bottom_corner),
        ];
        corners.map(|(corner, pixel)| TileVertex {
            position: to_world((*cell + offset + corner).into(), depth),
            tex_coord: pixel.cast(),
            color: *color,
        })
    });
    quads::draw(context, &batch.material, depth, vertices);
}
