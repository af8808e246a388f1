//! Renders a [`Drawing`] in the viewport, as an effect of an empty tile map. That node is among the
//! editor's own, so it is never saved with the scene.

use super::Drawing;
use crate::scene;
use driftlands::{
    rules::{Cell, Point},
    to_world, tooling,
};
use fyrox::{
    asset::Resource,
    core::{algebra::Vector2, math::TriangleDefinition, parking_lot::Mutex, pool::Handle},
    graph::SceneGraph,
    material::{Material, MaterialResource},
    scene::{
        base::BaseBuilder,
        graph::Graph,
        mesh::{RenderPath, buffer::VertexTrait},
        node::Node,
        tilemap::{
            TileMap, TileMapBuilder, TileMapEffect, TileMapRenderContext, TileVertex,
            tileset::TileSet,
        },
    },
};
use fyroxed_base::Editor;
use std::sync::Arc;

const NODE_NAME: &str = "DriftlandsOverlay";
const CURSOR_NODE_NAME: &str = "DriftlandsCursor";
/// In front of the marker layers.
const DEPTH: f32 = -2.0;
const QUAD_TRIANGLES: [TriangleDefinition; 2] =
    [TriangleDefinition([0, 1, 2]), TriangleDefinition([2, 3, 0])];

/// The material of one scene's overlay.
///
/// It uses the land shader because Fyrox's own 2D material blends the viewport's alpha, so the dark
/// window shows through each tint.
pub struct OverlayMaterial(MaterialResource);

impl Default for OverlayMaterial {
    fn default() -> Self {
        let material = Material::from_shader(tooling::land_shader());
        Self(Resource::new_embedded(material))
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
    let node = find_or_add_node(graph, editor_root, name);
    if let Ok(tile_map) = graph.try_get_mut_of_type::<TileMap>(node) {
        let effect = OverlayEffect {
            drawing,
            material: material.0.clone(),
        };
        tile_map.after_effects = vec![Arc::new(Mutex::new(effect))];
    }
}

fn find_or_add_node(graph: &mut Graph, editor_root: Handle<Node>, name: &str) -> Handle<Node> {
    if let Some((node, _)) = graph.find_by_name(editor_root, name) {
        return node;
    }
    // An empty tile map has no bounds, so no click can pick it.
    let base = BaseBuilder::new()
        .with_name(name)
        .with_frustum_culling(false);
    let tile_map = TileMapBuilder::new(base)
        .with_tile_set(Resource::new_embedded(TileSet::default()))
        .build(graph);
    graph.link_nodes(tile_map, editor_root);
    tile_map.to_base()
}

#[derive(Debug)]
struct OverlayEffect {
    drawing: Drawing,
    material: MaterialResource,
}

impl TileMapEffect for OverlayEffect {
    fn render_special_tiles(&self, tiles: &mut TileMapRenderContext) {
        let node = tiles.tile_map_handle();
        let mut candidates = Vec::new();
        if let Some(view) = *tiles.visible_bounds() {
            let low = Cell::new(view.position.x, view.position.y);
            let high = Cell::new(
                low.x.saturating_add(view.size.x),
                low.y.saturating_add(view.size.y),
            );
            candidates = self.drawing.candidate_quads(low, high);
        }
        let context = &mut *tiles.context;
        let sort_index = context.calculate_sorting_index(to_world(Point::default(), DEPTH));
        context.storage.push_triangles(
            context.dynamic_surface_cache,
            TileVertex::layout(),
            &self.material,
            RenderPath::Forward,
            sort_index,
            node,
            &mut |mut vertices, mut triangles| {
                for quad in candidates.iter().chain(&self.drawing.quads) {
                    let first_vertex = vertices.vertex_count();
                    triangles
                        .push_triangles_iter_with_offset(first_vertex, QUAD_TRIANGLES.into_iter());
                    let corners = quad.corners.map(|corner| TileVertex {
                        position: to_world(corner, DEPTH),
                        tex_coord: Vector2::zeros(),
                        color: quad.colour,
                    });
                    vertices
                        .push_vertices(&corners)
                        .expect("the buffer has the layout of these vertices");
                }
            },
        );
    }
}
