//! Real Fyrox 2D colliders for walls, gates and solid objects.

use super::{
    CollisionGroups,
    walls::{self, Mesh, Opening},
};
use crate::{scene::remove_node, to_world};
use driftlands_project::layers::SOLID;
use driftlands_rules::{Cell, Mask, Point, defs::Cells};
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

/// The tag of each collider of a land, by which the ledger finds it in the scene.
pub const LAND_COLLIDER_TAG: &str = "driftlands-land-collider";

const NO_GROUPS: InteractionGroups = InteractionGroups {
    memberships: BitMask(0),
    filter: BitMask(0),
};
const GATE_HALF_THICKNESS: f32 = 0.15;
/// A gate is a little longer than its opening, to meet the walls.
const GATE_HALF_LENGTH: f32 = 1.6;
/// The heap that a collider with its nodes takes, and that each of its triangles does, as measured.
const COLLIDER_BYTES: u64 = 14_000;
const TRIANGLE_BYTES: u64 = 138;
/// The same for a box, by estimate: its node, and its entry in the physics world.
const BOX_BYTES: u64 = 2_000;

/// What a wall goes round.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    /// The ground, floors included.
    Shore,
    /// The solid things that have been built.
    Solids,
}

/// The walls of one layer that start in one chunk.
struct WallNodes {
    layer: Layer,
    chunk: Cell,
    /// Of their mesh.
    fingerprint: u64,
    bytes: u64,
    /// `Handle::NONE` until the piece of work after the one that made the shape.
    collider: Handle<Collider>,
    /// The hidden tile map that gives the collider its shape.
    shape: Handle<Node>,
}

impl WallNodes {
    fn remove(self, graph: &mut Graph) {
        remove_node(graph, self.collider.to_base());
        remove_node(graph, self.shape);
    }
}

/// The walls of home or of one land. They stand where the land docks from the start, and collide
/// with nothing until they are switched on: switching groups costs nothing, and enabling a node
/// would build its shape again.
pub struct Coast {
    body: Handle<Node>,
    openings: Vec<Opening>,
    /// The tag that its walls' colliders get.
    tag: &'static str,
    built: Vec<WallNodes>,
    /// Walls that have their shape, and no collider yet.
    shaped: Option<WallNodes>,
    next_piece: usize,
    /// About what its colliders take in memory.
    pub bytes: u64,
}

impl Coast {
    /// Home's coast, with an opening at each socket.
    pub fn of_home(graph: &mut Graph, openings: Vec<Opening>) -> Self {
        Self::new(graph, "Home", "", Cell::default(), openings)
    }

    /// The coast of the land called `name`, which docks at `offset`.
    pub fn of_land(graph: &mut Graph, name: &str, offset: Cell, dock: Opening) -> Self {
        Self::new(graph, name, LAND_COLLIDER_TAG, offset, vec![dock])
    }

    /// A body with no colliders yet. One that is added in the same tick may reach the physics a tick late.
    fn new(
        graph: &mut Graph,
        name: &str,
        tag: &'static str,
        offset: Cell,
        openings: Vec<Opening>,
    ) -> Self {
        let body = RigidBodyBuilder::new(base_at(&format!("{name} coast"), offset.into()))
            .with_body_type(RigidBodyType::Static)
            .build(graph)
            .to_base();
        place_now(graph, body);
        Self {
            body,
            openings,
            tag,
            built: Vec::new(),
            shaped: None,
            next_piece: 0,
            bytes: 0,
        }
    }

    /// The pieces of work that are still to do. Each chunk of `walkable` is two of about one cost:
    /// its shape, and its collider.
    pub fn pieces_left(&self, walkable: &Mask) -> usize {
        2 * walls::chunks_of(walkable).len() - self.next_piece
    }

    /// Does up to `count` more pieces.
    pub fn build(&mut self, graph: &mut Graph, walkable: &Mask, count: usize) {
        let chunks = walls::chunks_of(walkable).flat_map(|chunk| [Some(chunk), None]);
        for chunk_to_shape in chunks.skip(self.next_piece).take(count) {
            self.next_piece += 1;
            match chunk_to_shape {
                Some(chunk) => {
                    let mesh = walls::around(walkable, &self.openings).chunk(chunk);
                    self.shape_walls(graph, Layer::Shore, chunk, mesh);
                }
                None => self.finish_walls(graph, NO_GROUPS),
            }
        }
    }

    /// Makes `mesh` the walls of `layer` in `chunk`, solid in `groups`, unless it is already.
    pub fn replace(
        &mut self,
        graph: &mut Graph,
        layer: Layer,
        chunk: Cell,
        mesh: Mesh,
        groups: InteractionGroups,
    ) {
        let is_there = |walls: &WallNodes| walls.layer == layer && walls.chunk == chunk;
        if let Some(index) = self.built.iter().position(is_there) {
            if self.built[index].fingerprint == mesh.fingerprint() {
                return;
            }
            let old = self.built.swap_remove(index);
            self.bytes -= old.bytes;
            old.remove(graph);
        }
        self.shape_walls(graph, layer, chunk, mesh);
        self.finish_walls(graph, groups);
    }

    pub fn openings(&self) -> &[Opening] {
        &self.openings
    }

    pub fn collider_count(&self) -> usize {
        self.built.len()
    }

    fn shape_walls(&mut self, graph: &mut Graph, layer: Layer, chunk: Cell, mesh: Mesh) {
        if mesh.triangles.is_empty() {
            return;
        }
        let walls = WallNodes {
            layer,
            chunk,
            fingerprint: mesh.fingerprint(),
            bytes: mesh_bytes(&mesh),
            collider: Handle::NONE,
            shape: add_shape(graph, mesh),
        };
        graph.link_nodes(walls.shape, self.body);
        place_now(graph, walls.shape);
        self.shaped = Some(walls);
    }

    /// Gives the walls that were last shaped their collider, if there were any.
    fn finish_walls(&mut self, graph: &mut Graph, groups: InteractionGroups) {
        let Some(walls) = self.shaped.take() else {
            return;
        };
        let base = BaseBuilder::new()
            .with_name("Wall")
            .with_tag(self.tag.into());
        let collider = ColliderBuilder::new(base)
            .with_shape(ColliderShape::TileMap(TileMapShape {
                tile_map: GeometrySource(walls.shape),
                layer_name: SOLID.into(),
            }))
            // With any density, each collider that comes or goes has the body weigh all its triangles again.
            .with_density(Some(0.0))
            .with_friction(0.0)
            .with_collision_groups(groups)
            .build(graph);
        graph.link_nodes(collider, self.body);
        place_now(graph, collider.to_base());
        self.bytes += walls.bytes;
        self.built.push(WallNodes { collider, ..walls });
    }

    /// Adds a box over the cells from `low` to `high`, switched off. The caller switches it, and
    /// removes it before the coast is dismantled.
    pub fn add_box(
        &mut self,
        graph: &mut Graph,
        name: &str,
        low: Cell,
        high: Cell,
    ) -> Handle<Collider> {
        let centre = (low.centre() + high.centre()) * 0.5;
        let half = centre - Point::from(low);
        let collider = ColliderBuilder::new(base_at(name, centre).with_tag(self.tag.into()))
            .with_shape(ColliderShape::cuboid(half.x, half.y))
            .with_density(Some(0.0))
            .with_friction(0.0)
            .with_collision_groups(NO_GROUPS)
            .build(graph);
        graph.link_nodes(collider, self.body);
        place_now(graph, collider.to_base());
        self.bytes += BOX_BYTES;
        collider
    }

    /// Makes the walls solid in `groups`, or switches them off for `None`.
    pub fn set_groups(&self, graph: &mut Graph, groups: Option<CollisionGroups>) {
        for walls in &self.built {
            let groups = groups.map(|groups| match walls.layer {
                Layer::Shore => groups.coast,
                Layer::Solids => groups.objects,
            });
            set_groups(graph, walls.collider, groups);
        }
    }

    /// Removes up to `count` colliders, and the body with the last. Says whether all is gone.
    pub fn dismantle(&mut self, graph: &mut Graph, count: usize) -> bool {
        let kept = self.built.len().saturating_sub(count);
        for walls in self.built.drain(kept..) {
            walls.remove(graph);
        }
        if self.built.is_empty() {
            remove_node(graph, self.body);
        }
        self.built.is_empty()
    }

    /// Adds a shore gate in each opening, in order: a collider that is solid while the gate is shut.
    pub fn add_gates(&self, graph: &mut Graph) -> Vec<Handle<Collider>> {
        let mut gates = Vec::new();
        for opening in &self.openings {
            let step = Point::from(opening.side.step());
            let shape = if step.x == 0.0 {
                ColliderShape::cuboid(GATE_HALF_LENGTH, GATE_HALF_THICKNESS)
            } else {
                ColliderShape::cuboid(GATE_HALF_THICKNESS, GATE_HALF_LENGTH)
            };
            let at = opening.middle.centre() + step * 0.5;
            let gate = ColliderBuilder::new(base_at("Shore gate", at))
                .with_shape(shape)
                .with_friction(0.0)
                .build(graph);
            graph.link_nodes(gate, self.body);
            gates.push(gate);
        }
        gates
    }
}

/// About what the colliders of an island with `cells` take in memory.
pub fn collider_bytes(cells: &Cells) -> u64 {
    let walls = walls::around(&cells.walkable, &[]);
    let chunks = walls::chunks_of(&cells.walkable).map(|chunk| mesh_bytes(&walls.chunk(chunk)));
    let boxes = cells.objects.iter().filter(|object| object.solid).count();
    chunks.sum::<u64>() + boxes as u64 * BOX_BYTES
}

fn mesh_bytes(mesh: &Mesh) -> u64 {
    if mesh.triangles.is_empty() {
        0
    } else {
        COLLIDER_BYTES + TRIANGLE_BYTES * mesh.triangles.len() as u64
    }
}

/// Makes `collider` solid in `groups`, or switches it off for `None`.
pub fn set_groups(
    graph: &mut Graph,
    collider: Handle<Collider>,
    groups: Option<InteractionGroups>,
) {
    let groups = groups.unwrap_or(NO_GROUPS);
    if let Ok(collider) = graph.try_get_mut(collider)
        && collider.collision_groups() != groups
    {
        collider.set_collision_groups(groups);
    }
}

/// Computes a new node's global transform at once. Fyrox's own update skips a node that reuses the
/// pool index of one which was moved and removed in this tick.
fn place_now(graph: &mut Graph, node: Handle<Node>) {
    graph.update_hierarchical_data_for_descendants(node);
}

fn base_at(name: &str, at: Point) -> BaseBuilder {
    BaseBuilder::new().with_name(name).with_local_transform(
        TransformBuilder::new()
            .with_local_position(to_world(at, 0.0))
            .build(),
    )
}

/// Fyrox's only 2D mesh shape is a tile map's, so the mesh becomes the custom collider of the one
/// tile of a hidden map.
fn add_shape(graph: &mut Graph, mesh: Mesh) -> Handle<Node> {
    let shape = CustomTileCollider {
        vertices: mesh
            .vertices
            .iter()
            .map(|vertex| Vector2::new(vertex.x, vertex.y))
            .collect(),
        triangles: mesh.triangles.into_iter().map(TriangleDefinition).collect(),
    };
    let layer = Uuid::from_u128(1);
    let tile = TileDefinitionHandle::new(0, 0, 0, -1);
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

    let base = BaseBuilder::new()
        .with_name("Wall shape")
        .with_visibility(false);
    TileMapBuilder::new(base)
        .with_tile_set(Resource::new_embedded(set))
        .with_tiles(&tiles)
        .build(graph)
        .to_base()
}
