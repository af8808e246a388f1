//! Writing prefabs, tile sets and textures from code, with the ids that the caller chooses.
//!
//! The same input always gives the same bytes. It is public only for this workspace's sample world
//! and tests.

mod art;
pub mod kinds;
mod objects;
mod tile_set;
pub mod yard;

pub(crate) use art::layer_depth;
pub use art::{image, objects_of, write_art, write_terrains};
pub(crate) use objects::add_objects_with_ids;
pub use objects::{add_objects, object_node};
pub use tile_set::{TileSheet, tile_handle, write_tile_set};

use crate::{Error, files};
use driftlands::{LandObject, rules::Cell};
use driftlands_project::layers::{CANDIDATES, DOCKS, SPAWNS};
use fyrox::{
    asset::{Resource, untyped::ResourceKind},
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
        uuid::{Uuid, fmt::Hyphenated, uuid},
        visitor::Visitor,
    },
    graph::SceneGraph,
    scene::{
        Scene,
        base::BaseBuilder,
        node::Node,
        tilemap::{TileMap, TileMapBuilder, TileMapData},
        transform::TransformBuilder,
    },
};
use image::{
    RgbaImage,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};
use std::{collections::HashMap, path::Path};

/// The folder of the tile set that all lands paint their markers with. A marker is a tile that only
/// the editor shows: a candidate cell, a spawn point or a dock.
pub const MARKERS: &str = "data/markers";
/// The marker tile of spawn points. The tiles before it mark the candidate cells of bands.
pub const SPAWN_TILE: u16 = 6;
/// The marker tile of docks, which is the last in the set.
pub const DOCK_TILE: u16 = 7;
/// The tiles in the one row of the marker tile set.
pub const MARKER_COLUMNS: u32 = DOCK_TILE as u32 + 1;
/// The seed of the marker tile set's ids, which are the same in every project.
pub const MARKER_IDS: Ids = Ids(uuid!("6f1c2a94-70d5-4c1b-b2f3-8e4a5d9c0b37"));

/// The ids of one folder's resources, all derived from one seed.
#[derive(Clone, Copy, Debug)]
pub struct Ids(pub Uuid);

impl Ids {
    /// The id of the resource called `name`. The same seed and name always give the same id.
    pub fn of(self, name: &str) -> Uuid {
        let hash = blake3::Hasher::new()
            .update(self.0.as_bytes())
            .update(name.as_bytes())
            .finalize();
        let bytes = *hash
            .as_bytes()
            .first_chunk()
            .expect("a digest has 32 bytes");
        fyrox::core::uuid::Builder::from_random_bytes(bytes).into_uuid()
    }
}

/// One layer of a prefab to be written.
#[derive(Clone, Debug)]
pub struct LayerPlan {
    /// The node's name.
    pub name: String,
    /// Its depth. Smaller is nearer the camera.
    pub z: f32,
    /// Each cell's tile, counted along the atlas's rows from the top.
    pub tiles: Vec<(Cell, u16)>,
    /// Tiles in a row of its atlas.
    pub columns: u32,
    /// Its tile set's id.
    pub tile_set: Uuid,
}

/// Writes `bytes` to `path`, and beside it the `.meta` that gives it the id `id`.
pub fn write_resource(path: &Path, id: Uuid, bytes: &[u8]) -> Result<(), Error> {
    let meta = format!("(\n    resource_id: \"{id}\",\n)");
    files::write(&path.with_added_extension("meta"), meta.as_bytes())?;
    files::write(path, bytes)
}

/// Writes pixel art as a PNG, with import options for nearest filtering and no mips. If
/// `compressed` is set, the options ask for BC3.
pub fn write_texture(
    path: &Path,
    id: Uuid,
    image: &RgbaImage,
    compressed: bool,
) -> Result<(), Error> {
    let compression = if compressed {
        "Quality"
    } else {
        "NoCompression"
    };
    let options = format!(
        "(\n    minification_filter: Nearest,\n    magnification_filter: Nearest,\n    s_wrap_mode: ClampToEdge,\n    t_wrap_mode: ClampToEdge,\n    anisotropy: 1.0,\n    compression: {compression},\n)\n"
    );
    files::write(&path.with_added_extension("options"), options.as_bytes())?;
    write_resource(path, id, &png(image))
}

/// The bytes of `image` as a PNG file.
pub fn png(image: &RgbaImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::NoFilter);
    image
        .write_with_encoder(encoder)
        .expect("an image in memory can be written to memory");
    bytes
}

/// Writes a prefab of tile map layers, whose root has the tag `tag`.
pub fn write_prefab(path: &Path, ids: Ids, tag: &str, layers: &[LayerPlan]) -> Result<(), Error> {
    write_scene(path, ids, island_scene(ids, tag, layers))
}

/// A scene of tile map layers, whose root has the tag `tag`.
pub fn island_scene(ids: Ids, tag: &str, layers: &[LayerPlan]) -> Scene {
    let mut scene = empty_scene();
    for layer in layers {
        scene.graph.add_node(tile_map_node(ids, layer));
    }
    let root = scene.graph.get_root();
    scene.graph.node_mut(root).set_tag(tag.to_owned());
    scene
}

fn empty_scene() -> Scene {
    let mut scene = Scene::new();
    // The default skybox would cost 4 MB at each load, and the default light would dim the art in
    // the editor.
    scene.set_skybox(None);
    scene.rendering_options.ambient_lighting_color = Color::WHITE;
    scene.rendering_options.clear_color = Some(Color::opaque(6, 44, 110));
    scene
}

/// Writes `scene` as a prefab. Its nodes must all have different names.
pub fn write_scene(path: &Path, ids: Ids, scene: Scene) -> Result<(), Error> {
    write_resource(path, ids.of("prefab"), scene_text(ids, scene).as_bytes())
}

/// What [`write_scene`] writes.
pub(crate) fn scene_text(ids: Ids, mut scene: Scene) -> String {
    const ID_FIELD: &str = "InstanceId<uuid:";
    let mut visitor = Visitor::new();
    scene
        .save("Scene", &mut visitor)
        .expect("a scene can be written to memory");
    let text = crate::exact_text(&visitor);
    drop(visitor);
    // Fyrox gives each node a random id, whatever its builder is told, so those are replaced in the
    // text.
    let mut stable_ids = HashMap::new();
    for node in scene.graph.linear_iter() {
        let name = match node.try_get_script::<LandObject>() {
            Some(object) if !object.id.is_empty() => object.id.as_str(),
            _ => node.name(),
        };
        let stable_id = ids.of(&format!("node {name}"));
        stable_ids.insert(node.instance_id().0.to_string(), stable_id.to_string());
    }
    let mut stable_text = String::with_capacity(text.len());
    for part in text.split_inclusive(ID_FIELD) {
        if let Some((random_id, rest)) = part.split_at_checked(Hyphenated::LENGTH)
            && let Some(stable_id) = stable_ids.get(random_id)
        {
            stable_text += stable_id;
            stable_text += rest;
        } else {
            stable_text += part;
        }
    }
    stable_text
}

/// The id of the tiles of the layer that was written with the name `layer`.
pub(crate) fn tile_data_id(ids: Ids, layer: &str) -> Uuid {
    ids.of(&format!("tiles {layer}"))
}

/// A tile map for `layer`, which is in no graph yet.
pub fn tile_map_node(ids: Ids, layer: &LayerPlan) -> Node {
    let mut tiles = TileMapData::default();
    for &(cell, tile) in &layer.tiles {
        tiles.set(
            Vector2::new(cell.x, cell.y),
            tile_handle(tile, layer.columns),
        );
    }
    let transform = TransformBuilder::new()
        .with_local_position(Vector3::new(0.0, 0.0, layer.z))
        .build();
    let base = BaseBuilder::new()
        .with_name(&layer.name)
        .with_local_transform(transform);
    let mut node = TileMapBuilder::new(base)
        .with_tile_set(layer.tile_set.into())
        .build_node();
    if let Some(tile_map) = node.cast_mut::<TileMap>() {
        let data_id = tile_data_id(ids, &layer.name);
        tile_map.set_tiles(Resource::new_ok(data_id, ResourceKind::Embedded, tiles));
    }
    node
}

/// The marker layers of a land: one for each band and its cells in `candidates`, then `Spawns` and
/// `Docks`.
pub fn marker_layers(
    candidates: &[(&str, Vec<Cell>)],
    spawns: &[Cell],
    docks: &[Cell],
) -> Vec<LayerPlan> {
    let mut layers = Vec::new();
    let mut add_layer = |name: String, tile: u16, cells: &[Cell]| {
        // Markers are in front of all the art, and each layer is in front of the last.
        let z = -1.1 - 0.01 * layers.len() as f32;
        layers.push(LayerPlan {
            name,
            z,
            tiles: cells.iter().map(|&cell| (cell, tile)).collect(),
            columns: MARKER_COLUMNS,
            tile_set: MARKER_IDS.of("tile set"),
        });
    };
    for (index, (band, cells)) in (0..).zip(candidates) {
        add_layer(format!("{CANDIDATES}{band}"), index % SPAWN_TILE, cells);
    }
    add_layer(SPAWNS.to_owned(), SPAWN_TILE, spawns);
    add_layer(DOCKS.to_owned(), DOCK_TILE, docks);
    layers
}

/// Writes the marker tile set into the project in `root`.
pub fn write_markers(root: &Path) -> Result<(), Error> {
    let atlas = image(&driftlands_art::markers());
    write_tile_set(&root.join(MARKERS), MARKER_IDS, &atlas, &[], false)?;
    Ok(())
}
