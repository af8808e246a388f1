//! Renders a [`Picture`] in the viewport, as an effect of an empty tile map. That node is among the
//! editor's own, so it is never saved with the scene, and no click can pick it.

use super::{Picture, art::TileBatch, shapes::Shapes};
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
use fyroxed_base::{Editor, scene::GameScene};
use std::sync::Arc;

const NODE_NAME: &str = "DriftlandsWorldView";
/// In front of the overlay.
const MARKS_DEPTH: f32 = -2.5;
/// Added to the depth of a neighbour's layers. It puts them in front of the editor's grid, and at
/// depths that no layer of that neighbour's own scene has.
const NEIGHBOUR_DEPTH: f32 = -0.213;
const BACKDROP_DEPTH: f32 = -0.1;
const QUAD_TRIANGLES: [TriangleDefinition; 2] =
    [TriangleDefinition([0, 1, 2]), TriangleDefinition([2, 3, 0])];

pub struct WorldRenderer {
    /// For the flat shapes.
    material: MaterialResource,
}

impl Default for WorldRenderer {
    fn default() -> Self {
        let material = Material::from_shader(tooling::land_shader());
        Self {
            material: Resource::new_embedded(material),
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
                None if picture.is_some() => add_node(graph, editor_root),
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

fn add_node(graph: &mut Graph, editor_root: Handle<Node>) -> Handle<Node> {
    let base = BaseBuilder::new()
        .with_name(NODE_NAME)
        .with_frustum_culling(false);
    let tile_map = TileMapBuilder::new(base)
        .with_tile_set(Resource::new_embedded(TileSet::default()))
        .build(graph);
    graph.link_nodes(tile_map, editor_root);
    tile_map.to_base()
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
        let quads = shapes.quads.iter().map(|&(corners, color)| {
            corners.map(|corner| TileVertex {
                position: to_world(corner, depth),
                tex_coord: Vector2::zeros(),
                color: color.srgb_to_linear(),
            })
        });
        draw_quads(context, &self.material, depth, quads);
    }
}

fn draw_tiles(context: &mut TileMapRenderContext, batch: &TileBatch, offset: Cell) {
    let depth = batch.depth + NEIGHBOUR_DEPTH;
    let in_view = context.visible_bounds();
    let tiles = batch.tiles.iter().filter(|(cell, ..)| {
        let cell = *cell + offset;
        in_view.is_none() || in_view.contains(Vector2::new(cell.x, cell.y))
    });
    let quads = tiles.map(|(cell, bounds, color)| {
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
    draw_quads(context, &batch.material, depth, quads);
}

fn draw_quads(
    tiles: &mut TileMapRenderContext,
    material: &MaterialResource,
    depth: f32,
    quads: impl Iterator<Item = [TileVertex; 4]>,
) {
    let mut quads = quads.peekable();
    if quads.peek().is_none() {
        return;
    }
    let node = tiles.tile_map_handle();
    let context = &mut *tiles.context;
    let sort_index = context.calculate_sorting_index(to_world(Point::default(), depth));
    context.storage.push_triangles(
        context.dynamic_surface_cache,
        TileVertex::layout(),
        material,
        RenderPath::Forward,
        sort_index,
        node,
        &mut |mut vertices, mut triangles| {
            for quad in &mut quads {
                let first_vertex = vertices.vertex_count();
                triangles.push_triangles_iter_with_offset(first_vertex, QUAD_TRIANGLES.into_iter());
                vertices
                    .push_vertices(&quad)
                    .expect("the buffer has the layout of these vertices");
            }
        },
    );
}
