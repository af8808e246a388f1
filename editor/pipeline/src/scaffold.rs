//! Writing prefabs, tile sets and textures from code, with the ids that the caller chooses.

use crate::{Error, files};
use driftlands::{
    rules::Cell,
    tooling::{SOLID, TILE_PIXELS},
};
use fyrox::{
    asset::{Resource, untyped::ResourceKind},
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
        uuid::{Uuid, uuid},
        visitor::{Visit, Visitor},
    },
    graph::SceneGraph,
    material::Material,
    resource::texture::TextureResource,
    scene::{
        Scene,
        base::BaseBuilder,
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
use image::RgbaImage;
use std::{io::Cursor, path::Path};

/// The folder of the marker tile set that all lands share.
pub const MARKERS: &str = "data/markers";
/// The marker tiles of the first six bands come first, and then these.
pub const SPAWN_TILE: u16 = 6;
/// The marker tile of docks.
pub const DOCK_TILE: u16 = 7;
/// The seed of the marker tile set's ids, which are the same in every project.
pub const MARKER_IDS: Ids = Ids(uuid!("6f1c2a94-70d5-4c1b-b2f3-8e4a5d9c0b37"));

/// The ids of one folder's resources, all derived from one seed.
#[derive(Clone, Copy, Debug)]
pub struct Ids(pub Uuid);

impl Ids {
    /// The id of the part called `name`.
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
    let (column, row) = (u32::from(index) % columns, u32::from(index) / columns);
    // An atlas page counts its rows downward from −1.
    TileDefinitionHandle::new(0, 0, column as i16, -1 - row as i16)
}

/// Writes `bytes` to `path`, and beside it the `.meta` that gives it the id `id`.
pub fn write_resource(path: &Path, id: Uuid, bytes: &[u8]) -> Result<(), Error> {
    files::write(
        &path.with_added_extension("meta"),
        format!("(\n    resource_id: \"{id}\",\n)").as_bytes(),
    )?;
    files::write(path, bytes)
}

/// Writes pixel art as a PNG that Fyrox loads with nearest filtering and no mips, and as BC3 if `compressed`.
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
    use image::codecs::png::{CompressionType, FilterType, PngEncoder};
    let mut bytes = Cursor::new(Vec::new());
    let encoder =
        PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::NoFilter);
    image
        .write_with_encoder(encoder)
        .expect("an image in memory can be written to memory");
    bytes.into_inner()
}

/// Writes `atlas.png` and a `tiles.tileset` with its first tile and each that is not blank, and gives the tile set's id.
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
    let mut material = Material::standard_tile();
    material.bind("diffuseTexture", TextureResource::from(ids.of("atlas")));
    let material = Resource::new_ok(ids.of("material"), ResourceKind::Embedded, material);
    let mut page = TileMaterial {
        material,
        tile_size: Vector2::repeat(TILE_PIXELS),
        tiles: Default::default(),
    };

    let (columns, rows) = (atlas.width() / TILE_PIXELS, atlas.height() / TILE_PIXELS);
    for index in 0..(columns * rows) as u16 {
        let (left, top) = (
            u32::from(index) % columns * TILE_PIXELS,
            u32::from(index) / columns * TILE_PIXELS,
        );
        let mut pixels = (0..TILE_PIXELS * TILE_PIXELS)
            .map(|i| atlas.get_pixel(left + i % TILE_PIXELS, top + i / TILE_PIXELS));
        if index == 0 || solid.contains(&index) || pixels.any(|pixel| pixel[3] > 0) {
            let mut tile = TileData::default();
            tile.colliders.extend(
                solid
                    .contains(&index)
                    .then(|| (ids.of(SOLID), TileCollider::Rectangle)),
            );
            page.tiles.insert(tile_handle(index, columns).tile(), tile);
        }
    }
    let mut set = TileSet::default();
    set.colliders.push(TileSetColliderLayer {
        uuid: ids.of(SOLID),
        name: SOLID.into(),
        color: Color::opaque(255, 80, 60),
    });
    set.insert_page(
        Vector2::zeros(),
        TileSetPage {
            icon: tile_handle(0, columns),
            source: TileSetPageSource::Atlas(page),
        },
    );

    let mut visitor = Visitor::new();
    set.visit("TileSet", &mut visitor)
        .expect("a tile set can be written to memory");
    write_resource(
        &folder.join("tiles.tileset"),
        ids.of("tile set"),
        visitor.save_ascii_to_string().as_bytes(),
    )?;
    Ok(ids.of("tile set"))
}

/// Writes a prefab of tile map layers, whose root has the tag `tag`.
pub fn write_prefab(path: &Path, ids: Ids, tag: &str, layers: &[LayerPlan]) -> Result<(), Error> {
    let mut scene = Scene::new();
    // The default skybox would cost 4 MB at each load, and the default light would dim the art in the editor.
    scene.set_skybox(None);
    scene.rendering_options.ambient_lighting_color = Color::WHITE;
    scene.rendering_options.clear_color = Some(Color::opaque(6, 44, 110));
    for layer in layers {
        let mut tiles = TileMapData::default();
        layer.tiles.iter().for_each(|&(cell, tile)| {
            tiles.set(
                Vector2::new(cell.x, cell.y),
                tile_handle(tile, layer.columns),
            )
        });
        let base = BaseBuilder::new()
            .with_name(&layer.name)
            .with_local_transform(
                TransformBuilder::new()
                    .with_local_position(Vector3::new(0.0, 0.0, layer.z))
                    .build(),
            );
        let map = TileMapBuilder::new(base)
            .with_tile_set(layer.tile_set.into())
            .build(&mut scene.graph);
        scene.graph[map].set_tiles(Resource::new_ok(
            ids.of(&format!("tiles {}", layer.name)),
            ResourceKind::Embedded,
            tiles,
        ));
    }
    let root = scene.graph.get_root();
    scene.graph.node_mut(root).set_tag(tag.to_owned());

    let mut visitor = Visitor::new();
    scene
        .save("Scene", &mut visitor)
        .expect("a scene of tile maps can be written to memory");
    // Fyrox gives each node a random id, whatever its builder is told, so those are replaced in the text.
    let text = scene
        .graph
        .linear_iter()
        .fold(visitor.save_ascii_to_string(), |text, node| {
            text.replace(
                &node.instance_id().0.to_string(),
                &ids.of(&format!("node {}", node.name())).to_string(),
            )
        });
    write_resource(path, ids.of("prefab"), text.as_bytes())
}

/// The marker layers of a land: one for each of `candidates`, then `Spawns` and `Docks`.
pub fn marker_layers(
    candidates: &[(&str, Vec<Cell>)],
    spawns: &[Cell],
    docks: &[Cell],
) -> Vec<LayerPlan> {
    use driftlands::tooling::{CANDIDATES, DOCKS, SPAWNS};
    let bands = (0..).zip(candidates).map(|(index, (band, cells))| {
        (
            format!("{CANDIDATES}{band}"),
            index % SPAWN_TILE,
            &cells[..],
        )
    });
    let layers = bands.chain([
        (SPAWNS.to_owned(), SPAWN_TILE, spawns),
        (DOCKS.to_owned(), DOCK_TILE, docks),
    ]);
    let plan = |(depth, (name, tile, cells)): (u16, (String, u16, &[Cell]))| LayerPlan {
        name,
        z: -1.1 - 0.01 * f32::from(depth),
        tiles: cells.iter().map(|&cell| (cell, tile)).collect(),
        columns: u32::from(DOCK_TILE) + 1,
        tile_set: MARKER_IDS.of("tile set"),
    };
    (0..).zip(layers).map(plan).collect()
}

/// Writes the marker tile set into the project in `root`.
pub fn write_markers(root: &Path) -> Result<(), Error> {
    write_tile_set(
        &root.join(MARKERS),
        MARKER_IDS,
        &image(&driftlands_art::markers()),
        &[],
        false,
    )
    .map(drop)
}

/// A picture of the art generator's.
pub fn image(art: &driftlands_art::Image) -> RgbaImage {
    RgbaImage::from_raw(art.width, art.height, art.rgba.clone())
        .expect("the generator fills its pictures")
}

/// Writes the atlas and tile set of `island` into `folder`, and gives the layers that are drawn.
pub fn write_art(
    folder: &Path,
    ids: Ids,
    island: &driftlands_art::Island,
    compressed: bool,
) -> Result<Vec<LayerPlan>, Error> {
    let tile_set = write_tile_set(
        folder,
        ids,
        &image(&island.atlas),
        &island.solid,
        compressed,
    )?;
    let plan = |(depth, layer): (u8, &driftlands_art::Layer)| LayerPlan {
        name: layer.name.to_owned(),
        // Actors are drawn at −0.5, between the canopy and the rest.
        z: if layer.name == "Canopy" {
            -1.0
        } else {
            -0.01 * f32::from(depth)
        },
        tiles: layer
            .tiles
            .iter()
            .map(|&((x, y), tile)| (Cell::new(x, y), tile))
            .collect(),
        columns: island.atlas.width / TILE_PIXELS,
        tile_set,
    };
    Ok((0..).zip(&island.layers).map(plan).collect())
}
