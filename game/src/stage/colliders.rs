//! Real Fyrox 2D colliders for walls and gates.

use super::walls::{Mesh, Opening, Walls};
use crate::{prefab::SOLID, to_world};
use driftlands_rules::{Cell, Mask, Point};
use fyrox::{
    asset::Resource,
    core::{algebra::Vector2, math::TriangleDefinition, pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    material::STANDARD_2D,
    scene::{
        base::BaseBuilder,
        collider::{BitMask, InteractionGroups},
        dim2::{
            collider::{Collider, ColliderBuilder, ColliderShape, GeometrySource, TileMapShape},
            rigidbody::RigidBodyBuilder,
        },
        graph::Graph,
        node::Node,
        rigidbody::RigidBodyType,
        tilemap::{
            CustomTileCollider, TileCollider, TileDefinitionHandle, TileMapBuilder, Tiles,
            tileset::{
                TileData, TileMaterial, TileSet, TileSetColliderLayer, TileSetPage,
                TileSetPageSource,
            },
        },
        transform::TransformBuilder,
    },
};

/// Half a gate's thickness and half its length. It is a little longer than its opening, to meet the walls.
const GATE_HALF_EXTENTS: (f32, f32) = (0.15, 1.6);
/// What scanning an empty chunk costs, in triangles built.
const CHUNK_COST: usize = 32;
/// The heap that a collider with its nodes takes, and that each of its triangles does, as measured.
const COLLIDER_BYTES: u64 = 14_000;
const TRIANGLE_BYTES: u64 = 138;

/// The walls of home or of one land. They stand where the land docks from the start, and collide
/// with nothing until they are switched on: switching groups costs nothing, and enabling a node
/// would build its shape again.
pub struct Coast {
    body: Handle<Node>,
    openings: Vec<Opening>,
    /// Each collider, and the hidden tile map that gives it its shape.
    parts: Vec<(Handle<Collider>, Handle<Node>)>,
    next_chunk: usize,
    /// About what its colliders take in memory.
    pub bytes: u64,
}

impl Coast {
    /// A body with no colliders yet. Fyrox needs a tick to make its native body before it takes any.
    pub fn new(graph: &mut Graph, name: &str, offset: Cell, openings: Vec<Opening>) -> Self {
        let body = RigidBodyBuilder::new(placed(name, offset.into()))
            .with_body_type(RigidBodyType::Static);
        let body = body.build(graph).to_base();
        place_now(graph, body);
        Self {
            body,
            openings,
            parts: Vec::new(),
            next_chunk: 0,
            bytes: 0,
        }
    }

    /// Adds about `budget` triangles of wall, and says whether there was nothing left to add. The
    /// physics world has then taken in all that earlier ticks added.
    pub fn build(&mut self, graph: &mut Graph, walkable: &Mask, budget: usize) -> bool {
        let walls = Walls {
            walkable,
            openings: &self.openings,
        };
        let done = self.next_chunk == walls.chunks();
        let mut spent = 0;
        while spent < budget && self.next_chunk < walls.chunks() {
            let mesh = walls.chunk(self.next_chunk);
            self.next_chunk += 1;
            spent += CHUNK_COST + mesh.triangles.len();
            self.bytes += mesh_bytes(&mesh);
            if !mesh.triangles.is_empty() {
                self.parts.push(add_mesh(graph, self.body, mesh));
            }
        }
        done
    }

    pub fn set_solid(&self, graph: &mut Graph, solid: bool) {
        self.parts
            .iter()
            .for_each(|&(collider, _)| set_solid(graph, collider, solid));
    }

    /// Removes up to `count` colliders, and the body with the last. Says whether all is gone.
    pub fn dismantle(&mut self, graph: &mut Graph, count: usize) -> bool {
        for (collider, shape) in self.parts.drain(self.parts.len().saturating_sub(count)..) {
            remove(graph, collider.to_base());
            remove(graph, shape);
        }
        if self.parts.is_empty() {
            remove(graph, self.body);
        }
        self.parts.is_empty()
    }

    /// Adds the collider that stands in `opening` while its gate is shut.
    pub fn add_gate(&self, graph: &mut Graph, opening: Opening) -> Handle<Collider> {
        let (thin, long) = GATE_HALF_EXTENTS;
        let step = Point::from(opening.side.step());
        let shape = if step.x == 0.0 {
            ColliderShape::cuboid(long, thin)
        } else {
            ColliderShape::cuboid(thin, long)
        };
        let gate = ColliderBuilder::new(placed("Shore gate", opening.middle.centre() + step * 0.5));
        let gate = gate.with_shape(shape).with_friction(0.0).build(graph);
        graph.link_nodes(gate, self.body);
        gate
    }

    /// The colliders that are in `graph` now.
    pub fn count(&self, graph: &Graph) -> usize {
        self.parts
            .iter()
            .filter(|(collider, _)| graph.is_valid_handle(*collider))
            .count()
    }
}

/// About what the colliders around `walkable` take in memory.
pub fn collider_bytes(walkable: &Mask) -> u64 {
    let walls = Walls {
        walkable,
        openings: &[],
    };
    (0..walls.chunks())
        .map(|index| mesh_bytes(&walls.chunk(index)))
        .sum()
}

fn mesh_bytes(mesh: &Mesh) -> u64 {
    if mesh.triangles.is_empty() {
        0
    } else {
        COLLIDER_BYTES + TRIANGLE_BYTES * mesh.triangles.len() as u64
    }
}

pub fn set_solid(graph: &mut Graph, collider: Handle<Collider>, solid: bool) {
    if let Ok(collider) = graph.try_get_mut(collider)
        && collider.collision_groups() != groups(solid)
    {
        collider.set_collision_groups(groups(solid));
    }
}

/// Removes `node`, unless the game already has.
pub fn remove(graph: &mut Graph, node: Handle<Node>) {
    if graph.is_valid_handle(node) {
        graph.remove_node(node);
    }
}

/// Fyrox skips a new node whose pool index was last that of one which the game moved and removed in this tick.
fn place_now(graph: &mut Graph, node: Handle<Node>) {
    graph.update_hierarchical_data_for_descendants(node);
}

fn groups(solid: bool) -> InteractionGroups {
    if solid {
        InteractionGroups::default()
    } else {
        InteractionGroups::new(BitMask(0), BitMask(0))
    }
}

fn placed(name: &str, at: Point) -> BaseBuilder {
    BaseBuilder::new().with_name(name).with_local_transform(
        TransformBuilder::new()
            .with_local_position(to_world(at, 0.0))
            .build(),
    )
}

/// Fyrox's only 2D mesh shape is a tile map's, so the mesh becomes the custom collider of the one
/// tile of a hidden map.
fn add_mesh(graph: &mut Graph, body: Handle<Node>, mesh: Mesh) -> (Handle<Collider>, Handle<Node>) {
    let shape = CustomTileCollider {
        vertices: mesh
            .vertices
            .iter()
            .map(|vertex| Vector2::new(vertex.x, vertex.y))
            .collect(),
        triangles: mesh.triangles.into_iter().map(TriangleDefinition).collect(),
    };
    let (layer, tile) = (Uuid::from_u128(1), TileDefinitionHandle::new(0, 0, 0, -1));
    let mut data = TileData::default();
    data.colliders
        .insert(layer, TileCollider::Custom(Resource::new_embedded(shape)));
    let mut atlas = TileMaterial {
        material: STANDARD_2D.resource(),
        tile_size: Vector2::repeat(1),
        tiles: Default::default(),
    };
    atlas.tiles.insert(tile.tile(), data);
    let mut set = TileSet::default();
    set.colliders.push(TileSetColliderLayer {
        uuid: layer,
        name: SOLID.into(),
        color: Default::default(),
    });
    set.insert_page(
        tile.page(),
        TileSetPage {
            icon: tile,
            source: TileSetPageSource::Atlas(atlas),
        },
    );
    let mut tiles = Tiles::default();
    tiles.insert(Vector2::zeros(), tile);

    let map = TileMapBuilder::new(
        BaseBuilder::new()
            .with_name("Wall shape")
            .with_visibility(false),
    );
    let map = map
        .with_tile_set(Resource::new_embedded(set))
        .with_tiles(&tiles)
        .build(graph)
        .to_base();
    let shape = ColliderShape::TileMap(TileMapShape {
        tile_map: GeometrySource(map),
        layer_name: SOLID.into(),
    });
    let collider = ColliderBuilder::new(BaseBuilder::new().with_name("Wall")).with_shape(shape);
    // With any density, each collider that comes or goes has the body weigh all its triangles again.
    let collider = collider
        .with_density(Some(0.0))
        .with_friction(0.0)
        .with_collision_groups(groups(false))
        .build(graph);
    graph.link_nodes(map, body);
    graph.link_nodes(collider, body);
    place_now(graph, map);
    place_now(graph, collider.to_base());
    (collider, map)
}
