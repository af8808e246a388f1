//! Draws quads in the viewport, for the overlay and for the World tab.
//!
//! They are drawn by an effect of an empty tile map. That node is among the editor's own, so it is
//! never saved with the scene.

mod shapes;

pub use shapes::Shapes;

use driftlands::loader;
use driftlands::{rules::Point, to_world};
use fyrox::{
    asset::Resource,
    core::{algebra::Vector2, color::Color, math::TriangleDefinition, pool::Handle},
    graph::SceneGraph,
    material::{Material, MaterialResource},
    scene::{
        base::BaseBuilder,
        graph::Graph,
        mesh::{RenderPath, buffer::VertexTrait},
        node::Node,
        tilemap::{TileMapBuilder, TileMapRenderContext, TileVertex, tileset::TileSet},
    },
};

const QUAD_TRIANGLES: [TriangleDefinition; 2] =
    [TriangleDefinition([0, 1, 2]), TriangleDefinition([2, 3, 0])];

/// Adds an empty tile map called `name`, to carry an effect. It has no bounds, so no click can
/// pick it.
pub fn add_node(graph: &mut Graph, editor_root: Handle<Node>, name: &str) -> Handle<Node> {
    let base = BaseBuilder::new()
        .with_name(name)
        .with_frustum_culling(false);
    let tile_map = TileMapBuilder::new(base)
        .with_tile_set(Resource::new_embedded(TileSet::default()))
        .build(graph);
    graph.link_nodes(tile_map, editor_root);
    tile_map.to_base()
}

/// A new material for quads of one colour.
///
/// It uses the land shader because Fyrox's own 2D material blends the viewport's alpha, so the dark
/// window shows through each tint.
pub fn flat_material() -> MaterialResource {
    Resource::new_embedded(Material::from_shader(loader::land_shader()))
}

/// The vertices of a quad of one colour, whose `corners` are in the island's grid.
pub fn flat_vertices(corners: [Point; 4], depth: f32, color: Color) -> [TileVertex; 4] {
    // The shader takes a vertex's colour as linear, and the panel's legend shows it as sRGB.
    let color = color.srgb_to_linear();
    corners.map(|corner| TileVertex {
        position: to_world(corner, depth),
        tex_coord: Vector2::zeros(),
        color,
    })
}

/// Draws `quads` from back to front, in one batch.
pub fn draw(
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
