//! Reading a prefab's tile map layers.

use driftlands_project::layers::{GROUND, SOLID, is_marker};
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

/// A copy of one tile map layer, which can be read with no lock held.
#[derive(Clone, Debug)]
pub struct Layer {
    /// The node's name.
    pub name: String,
    /// Its node, in the graph that it was read from.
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
        let mut layers = Vec::new();
        for (handle, node) in graph.traverse_iter(root) {
            let Some(map) = node.cast::<TileMap>() else {
                continue;
            };
            let mut transform = transform_in_prefab(graph, handle, root);
            // A layer may lie at any z, so that is left out of the comparison.
            let depth = transform[(2, 3)];
            transform[(2, 3)] = 0.0;
            let is_unmoved = (transform - Matrix4::identity()).amax() < 1e-4;
            layers.push(Self {
                name: node.name_owned(),
                node: handle,
                tile_set: map.tile_set().cloned(),
                data_id: map.tiles().map(|tiles| tiles.resource_uuid()),
                depth,
                aligned: is_unmoved && map.tile_scale() == Vector2::repeat(1.0),
                tiles: copy_tiles(map),
            });
        }
        layers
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

    /// The tiles of its tile set that have a collider on the [`SOLID`] layer.
    fn solid_tiles(&self) -> FxHashSet<TileDefinitionHandle> {
        let mut tiles = FxHashSet::default();
        if let Some(resource) = &self.tile_set
            && let Some(set) = resource.state().data_ref()
            && let Some(solid) = set.collider_name_to_uuid(&SOLID.into())
        {
            for tile in set.all_tiles() {
                if let Some(data) = set.get_tile_data(tile.into())
                    && let Some(collider) = data.colliders.get(&solid)
                    && !collider.is_none()
                {
                    tiles.insert(tile);
                }
            }
        }
        tiles
    }
}

/// The product of the local transforms from `root` down to `node`, both included.
pub(crate) fn transform_in_prefab(
    graph: &Graph,
    mut node: Handle<Node>,
    root: Handle<Node>,
) -> Matrix4<f32> {
    let mut transform = graph[node].local_transform().matrix();
    while node != root {
        node = graph[node].parent();
        transform = graph[node].local_transform().matrix() * transform;
    }
    transform
}

fn copy_tiles(map: &TileMap) -> TileMapData {
    let Some(resource) = map.tiles() else {
        return TileMapData::default();
    };
    let mut tiles = resource.state().data_ref().cloned().unwrap_or_default();
    // Fyrox's iterator stops at a chunk whose tiles were all erased.
    tiles.shrink_to_fit();
    tiles
}

/// The cells with a `Ground` tile and no solid tile on any layer.
///
/// # Errors
/// Says which limit is passed, if they span more than a land may.
pub fn walkable(layers: &[Layer]) -> Result<Mask, String> {
    let mut walls = FxHashSet::default();
    for layer in layers.iter().filter(|layer| !is_marker(&layer.name)) {
        let solid = layer.solid_tiles();
        for (cell, tile) in layer.tiles() {
            if solid.contains(&tile) {
                walls.insert(cell);
            }
        }
    }
    let mut cells = Vec::new();
    for layer in layers.iter().filter(|layer| layer.name == GROUND) {
        cells.extend(layer.cells().filter(|cell| !walls.contains(cell)));
    }
    Mask::from_cells(cells.into_iter())
}
