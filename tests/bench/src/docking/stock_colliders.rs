//! Tile map colliders, as a game makes them with stock Fyrox.

use driftlands::rules::Cell;
use driftlands_project::layers::SOLID;
use driftlands_tests::rectangle;
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::InteractionGroups,
        dim2::{
            collider::{Collider, ColliderBuilder, ColliderShape, GeometrySource, TileMapShape},
            rigidbody::RigidBodyBuilder,
        },
        graph::Graph,
        node::Node,
        rigidbody::RigidBodyType,
        tilemap::{TileMap, TileMapBuilder, Tiles},
    },
};

/// Cells along a side of a chunk, as in Driftlands.
const CHUNK_SIDE: i32 = 32;

pub fn add_body(graph: &mut Graph) -> Handle<Node> {
    RigidBodyBuilder::new(BaseBuilder::new())
        .with_body_type(RigidBodyType::Static)
        .build(graph)
        .to_base()
}

/// Gives `body` a collider over the tiles of `layer`.
pub fn add(
    graph: &mut Graph,
    body: Handle<Node>,
    layer: Handle<Node>,
    is_enabled: bool,
    groups: InteractionGroups,
) -> Handle<Collider> {
    let shape = ColliderShape::TileMap(TileMapShape {
        tile_map: GeometrySource(layer),
        layer_name: SOLID.into(),
    });
    let collider = ColliderBuilder::new(BaseBuilder::new().with_enabled(is_enabled))
        .with_collision_groups(groups)
        .with_shape(shape)
        .with_density(Some(0.0))
        .build(graph);
    graph.link_nodes(collider, body);
    collider
}

/// The south-west cell of each chunk of a land that is `side` cells wide, around the origin.
pub fn chunks(side: i32) -> Vec<Cell> {
    let low = -side / 2;
    let last = (side - 1) / CHUNK_SIDE;
    rectangle([0, 0], [last, last])
        .map(|chunk| Cell::new(low + chunk.x * CHUNK_SIDE, low + chunk.y * CHUNK_SIDE))
        .collect()
}

/// Adds a hidden tile map with the tiles that `layer` has in the chunk at `low`, if it has any.
pub fn copy_chunk(graph: &mut Graph, layer: Handle<Node>, low: Cell) -> Option<Handle<Node>> {
    let map = graph[layer].cast::<TileMap>()?;
    let mut tiles = Tiles::default();
    let data = map.tiles()?.data_ref();
    for cell in rectangle([0, 0], [CHUNK_SIDE - 1, CHUNK_SIDE - 1]) {
        let position = Vector2::new(low.x + cell.x, low.y + cell.y);
        if let Some(tile) = data.get(position) {
            tiles.insert(position, tile);
        }
    }
    drop(data);
    if tiles.is_empty() {
        return None;
    }
    let chunk = TileMapBuilder::new(BaseBuilder::new().with_visibility(false))
        .with_tile_set(map.tile_set()?.clone())
        .with_tiles(&tiles)
        .build(graph)
        .to_base();
    graph.link_nodes(chunk, layer);
    graph.update_hierarchical_data_for_descendants(chunk);
    Some(chunk)
}
