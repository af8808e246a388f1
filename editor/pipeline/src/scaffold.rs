//! Writing prefabs, tile sets and textures from code, with the ids that the caller chooses.
//!
//! The same input always gives the same bytes. It is public only for this workspace's sample world
//! and tests.

use crate::{Error, files};
use driftlands::{
    LandObject, ObjectProperty, PropertyValue,
    rules::{
        Cell,
        defs::{Object, Property},
    },
    to_world,
    tooling::{CANDIDATES, DOCKS, SOLID, SPAWNS, TILE_PIXELS},
};
use fyrox::{
    asset::{Resource, untyped::ResourceKind},
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
        pool::Handle,
        uuid::{Uuid, uuid},
        visitor::{Visit, Visitor},
    },
    graph::SceneGraph,
    material::Material,
    resource::texture::TextureResource,
    scene::{
        Scene,
        base::BaseBuilder,
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
        tilemap::{
            TileCollider, TileDefinitionHandle, TileMapBuilder, TileMapData,
            tileset::{
                TileData, TileMaterial, TileSet, TileSetColliderLayer, TileSetPage,
                TileSetPageSource,
            },
        },
        transform::TransformBuilder,
    },
};
use image::{
    RgbaImage,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};
use std::path::Path;

/// The folder of the tile set that all lands paint their markers with. A marker is a tile that only
/// the editor shows: a candidate cell, a spawn point or a dock.
pub const MARKERS: &str = "data/markers";
/// The marker tile of spawn points. The tiles before it mark the candidate cells of bands.
pub const SPAWN_TILE: u16 = 6;
/// The marker tile of docks, which is the last in the set.
pub const DOCK_TILE: u16 = 7;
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

/// The handle of tile `index` of an atlas with `columns` tiles in a row.
pub fn tile_handle(index: u16, columns: u32) -> TileDefinitionHandle {
    let column = u32::from(index) % columns;
    let row = u32::from(index) / columns;
    // An atlas page counts its rows downward from −1.
    TileDefinitionHandle::new(0, 0, column as i16, -1 - row as i16)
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

/// Writes `atlas.png` and `tiles.tileset` into `folder`, and returns the tile set's id.
///
/// The set has the atlas's first tile and each one that is not blank. The tiles listed in `solid`
/// get a collider.
pub fn write_tile_set(
    folder: &Path,
    ids: Ids,
    atlas: &RgbaImage,
    solid: &[u16],
    compressed: bool,
) -> Result<Uuid, Error> {
    write_texture(
        &folder.join("atlas.png"),
        ids.of("atlas"),
        atlas,
        compressed,
    )?;

    let mut tile_set = TileSet::default();
    tile_set.colliders.push(TileSetColliderLayer {
        uuid: ids.of(SOLID),
        name: SOLID.into(),
        color: Color::opaque(255, 80, 60),
    });
    let page = TileSetPage {
        icon: tile_handle(0, atlas.width() / TILE_PIXELS),
        source: TileSetPageSource::Atlas(atlas_page(ids, atlas, solid)),
    };
    tile_set.insert_page(Vector2::zeros(), page);

    let mut visitor = Visitor::new();
    tile_set
        .visit("TileSet", &mut visitor)
        .expect("a tile set can be written to memory");
    let text = visitor.save_ascii_to_string();
    let id = ids.of("tile set");
    write_resource(&folder.join("tiles.tileset"), id, text.as_bytes())?;
    Ok(id)
}

fn atlas_page(ids: Ids, atlas: &RgbaImage, solid: &[u16]) -> TileMaterial {
    let mut material = Material::standard_tile();
    material.bind("diffuseTexture", TextureResource::from(ids.of("atlas")));
    let mut page = TileMaterial {
        material: Resource::new_ok(ids.of("material"), ResourceKind::Embedded, material),
        tile_size: Vector2::repeat(TILE_PIXELS),
        tiles: Default::default(),
    };

    let columns = atlas.width() / TILE_PIXELS;
    let rows = atlas.height() / TILE_PIXELS;
    for index in 0..(columns * rows) as u16 {
        let is_solid = solid.contains(&index);
        if index != 0 && !is_solid && is_blank(atlas, index, columns) {
            continue;
        }
        let mut tile = TileData::default();
        if is_solid {
            tile.colliders
                .insert(ids.of(SOLID), TileCollider::Rectangle);
        }
        page.tiles.insert(tile_handle(index, columns).tile(), tile);
    }
    page
}

/// Whether every pixel of tile `index` is transparent.
fn is_blank(atlas: &RgbaImage, index: u16, columns: u32) -> bool {
    let left = u32::from(index) % columns * TILE_PIXELS;
    let top = u32::from(index) / columns * TILE_PIXELS;
    for y in top..top + TILE_PIXELS {
        for x in left..left + TILE_PIXELS {
            let alpha = atlas.get_pixel(x, y)[3];
            if alpha > 0 {
                return false;
            }
        }
    }
    true
}

/// Writes a prefab of tile map layers, whose root has the tag `tag`.
pub fn write_prefab(path: &Path, ids: Ids, tag: &str, layers: &[LayerPlan]) -> Result<(), Error> {
    write_scene(path, ids, island_scene(ids, tag, layers))
}

/// A scene of tile map layers, whose root has the tag `tag`.
pub fn island_scene(ids: Ids, tag: &str, layers: &[LayerPlan]) -> Scene {
    let mut scene = Scene::new();
    // The default skybox would cost 4 MB at each load, and the default light would dim the art in
    // the editor.
    scene.set_skybox(None);
    scene.rendering_options.ambient_lighting_color = Color::WHITE;
    scene.rendering_options.clear_color = Some(Color::opaque(6, 44, 110));
    for layer in layers {
        add_tile_map(&mut scene, ids, layer);
    }
    let root = scene.graph.get_root();
    scene.graph.node_mut(root).set_tag(tag.to_owned());
    scene
}

/// Adds a node for each of `objects` to `graph`, as a designer would, and gives the nodes.
pub fn add_objects(graph: &mut Graph, objects: &[Object]) -> Vec<Handle<Node>> {
    let mut nodes: Vec<Handle<Node>> = Vec::new();
    for object in objects {
        let middle = (object.cell.centre() + object.high().centre()) * 0.5;
        let transform = TransformBuilder::new()
            .with_local_position(to_world(middle, 0.0))
            .build();
        let base = BaseBuilder::new()
            .with_name(&object.id)
            .with_local_transform(transform);
        nodes.push(PivotBuilder::new(base).build(graph).to_base());
    }
    for (object, &node) in objects.iter().zip(&nodes) {
        let mut script = LandObject::default();
        *script.kind = object.kind.clone();
        *script.size = object.size.into();
        *script.solid = object.solid;
        for (name, property) in &object.properties {
            script.properties.push(ObjectProperty {
                name: name.clone(),
                value: property_value(graph, property),
            });
        }
        graph[node].add_script(script);
    }
    nodes
}

fn property_value(graph: &Graph, property: &Property) -> PropertyValue {
    match property {
        Property::Number(number) => PropertyValue::Number(*number),
        Property::Boolean(boolean) => PropertyValue::Boolean(*boolean),
        Property::Object { object } => {
            let found = graph.find_by_name_from_root(object);
            PropertyValue::Object(found.map_or(Handle::NONE, |(node, _)| node))
        }
        _ => PropertyValue::Text(property.as_text().unwrap_or_default().to_owned()),
    }
}

/// Writes `scene` as a prefab. Its nodes must all have different names.
pub fn write_scene(path: &Path, ids: Ids, mut scene: Scene) -> Result<(), Error> {
    let mut visitor = Visitor::new();
    scene
        .save("Scene", &mut visitor)
        .expect("a scene can be written to memory");
    let mut text = visitor.save_ascii_to_string();
    // Fyrox gives each node a random id, whatever its builder is told, so those are replaced in the
    // text.
    for node in scene.graph.linear_iter() {
        let random_id = node.instance_id().0;
        let stable_id = ids.of(&format!("node {}", node.name()));
        text = text.replace(&random_id.to_string(), &stable_id.to_string());
    }
    write_resource(path, ids.of("prefab"), text.as_bytes())
}

fn add_tile_map(scene: &mut Scene, ids: Ids, layer: &LayerPlan) {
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
    let tile_map = TileMapBuilder::new(base)
        .with_tile_set(layer.tile_set.into())
        .build(&mut scene.graph);
    let data_id = ids.of(&format!("tiles {}", layer.name));
    scene.graph[tile_map].set_tiles(Resource::new_ok(data_id, ResourceKind::Embedded, tiles));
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
            columns: u32::from(DOCK_TILE) + 1,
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

/// Converts a picture of the art generator to one of the `image` crate.
pub fn image(art: &driftlands_art::Image) -> RgbaImage {
    RgbaImage::from_raw(art.width, art.height, art.rgba.clone())
        .expect("the generator fills its pictures")
}

/// Writes the atlas and tile set of a generated `island` into `folder`, and returns its visible
/// layers, for [`write_prefab`].
pub fn write_art(
    folder: &Path,
    ids: Ids,
    island: &driftlands_art::Island,
    compressed: bool,
) -> Result<Vec<LayerPlan>, Error> {
    let atlas = image(&island.atlas);
    let tile_set = write_tile_set(folder, ids, &atlas, &island.solid, compressed)?;
    let mut layers = Vec::new();
    for (index, layer) in island.layers.iter().enumerate() {
        // Actors are drawn at −0.5, between the canopy and the rest.
        let z = if layer.name == "Canopy" {
            -1.0
        } else {
            -0.01 * index as f32
        };
        let mut tiles = Vec::new();
        for &((x, y), tile) in &layer.tiles {
            tiles.push((Cell::new(x, y), tile));
        }
        layers.push(LayerPlan {
            name: layer.name.to_owned(),
            z,
            tiles,
            columns: atlas.width() / TILE_PIXELS,
            tile_set,
        });
    }
    Ok(layers)
}
