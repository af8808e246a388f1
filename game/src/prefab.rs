//! Reading a prefab's tile map layers.

use driftlands_rules::{Cell, Mask};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2},
        pool::Handle,
        uuid::Uuid,
    },
    fxhash::FxHashSet,
    graph::SceneGraph,
    scene::{
        graph::Graph,
        node::Node,
        tilemap::{TileDefinitionHandle, TileMap, TileMapData, tileset::TileSetResource},
    },
};

/// The tag of a land prefab's root.
pub const LAND_TAG: &str = "land";
/// The layer whose tiles can be walked on.
pub const GROUND: &str = "Ground";
/// What the name of a band's marker layer starts with.
pub const CANDIDATES: &str = "Candidates_";
/// The marker layer of enemy spawn points.
pub const SPAWNS: &str = "Spawns";
/// The marker layer of docks.
pub const DOCKS: &str = "Docks";
/// The collider layer of a tile set that makes a tile a wall.
pub const SOLID: &str = "solid";
/// A tile's side, in pixels.
pub const TILE_PIXELS: u32 = 32;

/// Whether a layer of this name holds markers, which the game never draws.
pub fn is_marker(name: &str) -> bool {
    name.starts_with(CANDIDATES) || name == SPAWNS || name == DOCKS
}

/// A copy of one tile map layer, which can be read with no lock held.
#[derive(Clone, Debug)]
pub struct Layer {
    /// The node's name.
    pub name: String,
    /// The node.
    pub node: Handle<Node>,
    /// Its tile set.
    pub tile_set: Option<TileSetResource>,
    /// The id of its tile data, which no other layer may share.
    pub data_id: Option<Uuid>,
    /// Its z. Smaller is nearer the camera.
    pub depth: f32,
    /// Whether its cells lie on the prefab's own grid: not moved, turned or scaled, by itself or a parent.
    pub aligned: bool,
    tiles: TileMapData,
}

impl Layer {
    /// Copies every layer at or under `root`.
    pub fn read_all(graph: &Graph, root: Handle<Node>) -> Vec<Self> {
        let layers = graph.traverse_iter(root).filter_map(|(handle, node)| {
            let map = node.cast::<TileMap>()?;
            let mut tiles = map
                .tiles()
                .and_then(|tiles| tiles.state().data_ref().cloned())
                .unwrap_or_default();
            // Fyrox's iterator stops at a chunk whose tiles were all erased.
            tiles.shrink_to_fit();
            let line = std::iter::successors(Some(handle), |&node| {
                (node != root).then(|| graph[node].parent())
            });
            let mut place = line.fold(Matrix4::identity(), |place, node| {
                graph[node].local_transform().matrix() * place
            });
            let depth = std::mem::take(&mut place[(2, 3)]);
            let aligned = (place - Matrix4::identity()).amax() < 1e-4
                && map.tile_scale() == Vector2::repeat(1.0);
            let data_id = map.tiles().map(|tiles| tiles.resource_uuid());
            Some(Self {
                name: node.name_owned(),
                node: handle,
                tile_set: map.tile_set().cloned(),
                data_id,
                depth,
                aligned,
                tiles,
            })
        });
        layers.collect()
    }

    /// The painted cells with their tiles, in no particular order.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, TileDefinitionHandle)> {
        self.tiles
            .iter()
            .map(|(position, tile)| (Cell::new(position.x, position.y), tile))
    }

    /// The painted cells, in no particular order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.tiles().map(|(cell, _)| cell)
    }

    fn solid_tiles(&self) -> FxHashSet<TileDefinitionHandle> {
        let Some(state) = self.tile_set.as_ref().map(TileSetResource::state) else {
            return FxHashSet::default();
        };
        let Some(set) = state.data_ref() else {
            return FxHashSet::default();
        };
        let solid = set.collider_name_to_uuid(&SOLID.into());
        let is_solid = |tile: &TileDefinitionHandle| {
            let collider =
                solid.and_then(|solid| set.get_tile_data((*tile).into())?.colliders.get(&solid));
            collider.is_some_and(|collider| !collider.is_none())
        };
        set.all_tiles().filter(is_solid).collect()
    }
}

/// The cells with a `Ground` tile and no solid tile on any layer.
///
/// # Errors
/// Says which limit is passed, if they span more than a land may.
pub fn walkable(layers: &[Layer]) -> Result<Mask, String> {
    let mut walls = FxHashSet::default();
    for layer in layers.iter().filter(|layer| !is_marker(&layer.name)) {
        let solid = layer.solid_tiles();
        walls.extend(
            layer
                .tiles()
                .filter(|(_, tile)| solid.contains(tile))
                .map(|(cell, _)| cell),
        );
    }
    let ground = layers
        .iter()
        .filter(|layer| layer.name == GROUND)
        .flat_map(Layer::cells);
    Mask::from_cells(
        ground
            .filter(|cell| !walls.contains(cell))
            .collect::<Vec<_>>()
            .into_iter(),
    )
}
