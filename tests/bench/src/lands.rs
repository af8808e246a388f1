//! Generates the lands that are measured, each in a project of its own.

use driftlands::{
    Project,
    rules::{
        Cell, Side,
        defs::{Seconds, paths},
        tide::mix,
    },
};
use driftlands_pipeline::{
    Pipeline, Worker,
    scaffold::{self, LayerPlan},
};
use driftlands_project::layers::{GROUND, TILE_PIXELS, is_marker};
use driftlands_project::pack;
use driftlands_tests::{Fixture, rectangle};
use fyrox::core::visitor::Visitor;
use image::{RgbaImage, imageops};
use std::collections::HashSet;

/// The template that a generated land replaces.
pub const LAND_ID: &str = "meadow";
pub const PACK: &str = "packs/Land_meadow.pack";
const ATLAS: &str = "data/lands/meadow/atlas.png";
pub const NODES: u32 = 60;
pub const NODE_KIND: &str = "driftwood";
/// The layer of water and rocks, which the stock way collides with.
pub const SOLID_LAYER: &str = "Solid";
/// Those of its tiles that a player can touch, which expert stock collides with.
pub const COAST_LAYER: &str = "Coast";

// The instants of the first docking, in world time.
pub const PRELOAD_MS: u64 = 1_000;
pub const DOCK_MS: u64 = 31_000;
pub const EVICT_MS: u64 = 34_000;

const ATLAS_PIXELS: u32 = 2048;
const ATLAS_COLUMNS: u32 = ATLAS_PIXELS / TILE_PIXELS;
const ALL_TILES: u32 = ATLAS_COLUMNS * ATLAS_COLUMNS;
const FEW_TILES: u32 = 256;
/// The one tile that a fixture's tile set makes solid. Ground uses the tiles after it.
const SOLID_TILE: u16 = 1;
const FIRST_GROUND_TILE: u16 = 2;

/// One land to measure.
pub struct LandSpec {
    /// Its key in the results.
    pub name: &'static str,
    /// Its width and height, in cells.
    pub side: i32,
    /// Whether its atlas is BC3 rather than RGBA8.
    compressed: bool,
    /// How many of the atlas's tiles are in its tile set.
    tile_count: u32,
}

/// The land that the headline figures come from.
pub const LAND_256: LandSpec = LandSpec {
    name: "256",
    side: 256,
    compressed: false,
    tile_count: ALL_TILES,
};

pub const LAND_256_BC3: LandSpec = LandSpec {
    name: "256Bc3",
    compressed: true,
    ..LAND_256
};

pub const LANDS: [LandSpec; 6] = [
    LandSpec {
        name: "64",
        side: 64,
        ..LAND_256
    },
    LAND_256,
    LAND_256_BC3,
    LandSpec {
        name: "810",
        side: 810,
        ..LAND_256
    },
    LandSpec {
        name: "256FewTiles",
        tile_count: FEW_TILES,
        ..LAND_256
    },
    LandSpec {
        name: "256Bc3FewTiles",
        compressed: true,
        tile_count: FEW_TILES,
        ..LAND_256
    },
];

pub fn seconds(ms: u64) -> Seconds {
    Seconds(ms as f64 / 1000.0)
}

/// A project whose one land is an island with a ragged coast and 5% rocks, in a square of water.
pub fn project(spec: &LandSpec) -> Fixture {
    let fixture = Fixture::meadow().without_spare_lands();
    fixture.edit_config(|config| {
        config.bands.truncate(1);
        config.sockets[0].offset_seconds = seconds(DOCK_MS);
        config.tide.period_seconds = Seconds(900.0);
        config.tide.preload_lead_seconds = seconds(DOCK_MS - PRELOAD_MS);
        config.tide.window_seconds = Seconds(2.0);
        config.tide.eviction_grace_seconds = Seconds(1.0);
    });
    fixture.edit_template(LAND_ID, |template| {
        template.node_counts = [("shore".into(), NODES)].into();
        template.enemies.count = 0;
        template.scatter_counts.clear();
    });

    fixture.write_sprite_kind(NODE_KIND);
    paint(&fixture, spec, |layers| layers);
    fixture.export();
    fixture
}

/// Writes the land's prefab, tile set and atlas. `edit` can change its layers.
fn paint(fixture: &Fixture, spec: &LandSpec, edit: fn(Vec<LayerPlan>) -> Vec<LayerPlan>) {
    // The tile set is made from a cropped atlas, which limits its tiles. The whole atlas is then
    // written over the cropped one, so that every land has as many pixels to load.
    let atlas = atlas();
    let mut atlas_id = Default::default();
    fixture.paint(LAND_ID, |land| {
        let height = spec.tile_count / ATLAS_COLUMNS * TILE_PIXELS;
        land.atlas = imageops::crop_imm(&atlas, 0, 0, ATLAS_PIXELS, height).to_image();
        land.layers = edit(layers(spec, &land.layers[0]));
        atlas_id = land.ids.of("atlas");
    });
    scaffold::write_texture(&fixture.path(ATLAS), atlas_id, &atlas, spec.compressed).unwrap();
}

/// The same land as a Fyrox expert would ship it: with a layer of only the coast to collide with,
/// no markers, binary files, and the atlas as a DDS. `packed` must have the land's pack.
pub fn for_expert(spec: &LandSpec, packed: &Fixture) -> Fixture {
    let fixture = Fixture::meadow().without_spare_lands();
    fixture.write_sprite_kind(NODE_KIND);
    paint(&fixture, spec, with_coast_layer);

    let folder = paths::folder(LAND_ID);
    for (file, bytes) in fixture.files(&folder) {
        if Visitor::is_supported(&mut bytes.as_slice()) {
            let visitor = Visitor::load_from_memory(&bytes).unwrap();
            let path = format!("{folder}/{}", file.display());
            fixture.write(&path, visitor.save_binary_to_vec().unwrap());
        }
    }
    fixture.write(ATLAS, packed_atlas(packed));
    fixture
}

/// The atlas in the land's pack, which is a DDS file.
pub fn packed_atlas(fixture: &Fixture) -> Vec<u8> {
    let bytes = fixture.read(PACK);
    let files = pack::files(&bytes, LAND_ID).unwrap();
    let atlas = files.iter().find(|file| file.path == ATLAS);
    atlas.unwrap().unpack().unwrap().bytes
}

fn with_coast_layer(mut layers: Vec<LayerPlan>) -> Vec<LayerPlan> {
    layers.retain(|layer| !is_marker(&layer.name));
    let cells_of = |layer: &LayerPlan| layer.tiles.iter().map(|(cell, _)| *cell).collect();
    let ground: HashSet<Cell> = cells_of(&layers[0]);
    let solid: HashSet<Cell> = cells_of(&layers[1]);
    let is_walkable = |cell| ground.contains(&cell) && !solid.contains(&cell);

    let mut coast = layers[1].clone();
    coast.name = COAST_LAYER.into();
    coast
        .tiles
        .retain(|(cell, _)| Side::ALL.iter().any(|side| is_walkable(cell.toward(*side))));
    layers.push(coast);
    layers
}

/// The project of `fixture`, which is packed, with its land docked from the first tick.
pub fn docked_at_once(fixture: &Fixture) -> Project {
    let set_offset =
        |ms| fixture.edit_config(|config| config.sockets[0].offset_seconds = seconds(ms));
    set_offset(0);
    let project = Project::open_packed(fixture.root(), fixture.path("packs")).unwrap();
    set_offset(DOCK_MS);
    project
}

/// Packs the project, and opens it so that it plays from the packs. Its loose files stay, for the
/// stock way.
pub fn packed(fixture: &Fixture) -> Project {
    let mut pipeline = Pipeline::new(fixture.root(), Worker::in_process());
    let packing = pipeline.pack(&fixture.path("packs")).unwrap();
    assert_eq!(packing.findings, []);
    Project::open_packed(fixture.root(), fixture.path("packs")).unwrap()
}

/// The land's ground, solid and marker layers. They use the tile set of `base`.
fn layers(spec: &LandSpec, base: &LayerPlan) -> Vec<LayerPlan> {
    let half = spec.side / 2;
    let ground_tile_count = u64::from(spec.tile_count) - u64::from(FIRST_GROUND_TILE);
    let mut ground_tiles = Vec::new();
    let mut solid_tiles = Vec::new();
    for cell in rectangle([-half, -half], [half - 1, half - 1]) {
        let is_ground = is_road(cell) || is_inside_coast(cell, half);
        if is_ground {
            let variant = (noise(cell, 3) % ground_tile_count) as u16;
            ground_tiles.push((cell, FIRST_GROUND_TILE + variant));
        }
        if !is_ground || is_rock(cell) {
            solid_tiles.push((cell, SOLID_TILE));
        }
    }

    let ground = LayerPlan {
        name: GROUND.into(),
        tiles: ground_tiles,
        columns: ATLAS_COLUMNS,
        ..base.clone()
    };
    let solid = LayerPlan {
        name: SOLID_LAYER.into(),
        z: -0.01,
        tiles: solid_tiles,
        ..ground.clone()
    };
    // The dock is the west end of the road, and the candidates are the rest of it.
    let docks: Vec<Cell> = rectangle([-half, -1], [-half, 1]).collect();
    let candidates = rectangle([1 - half, -1], [0, 1]).collect();
    let markers = scaffold::marker_layers(&[("shore", candidates)], &[], &docks);

    let mut layers = vec![ground, solid];
    layers.extend(markers);
    layers
}

/// The road is three cells wide, and runs clear from the west edge to the middle.
fn is_road(cell: Cell) -> bool {
    cell.x <= 0 && cell.y.abs() <= 1
}

/// The coast is a circle a little smaller than `radius`, roughened by two waves and by noise.
fn is_inside_coast(cell: Cell, radius: i32) -> bool {
    let angle = (cell.y as f32).atan2(cell.x as f32);
    let scale = 0.88 + 0.05 * (7.0 * angle).sin() + 0.03 * (23.0 * angle).sin();
    let roughness = (noise(cell, 1) % 3) as f32 * 0.6;
    cell.centre().length() < radius as f32 * scale - roughness
}

fn is_rock(cell: Cell) -> bool {
    !is_road(cell) && noise(cell, 2).is_multiple_of(20)
}

/// A repeatable random number for a cell. Each use has its own `salt`.
fn noise(cell: Cell, salt: u64) -> u64 {
    mix(&[salt, cell.x as u64, cell.y as u64])
}

/// An atlas that is filled with the sample's tiles, so that it compresses as real art does.
fn atlas() -> RgbaImage {
    let tiles = sample_tiles();
    let mut atlas = RgbaImage::new(ATLAS_PIXELS, ATLAS_PIXELS);
    for index in 0..ALL_TILES {
        let tile = &tiles[index as usize % tiles.len()];
        let x = index % ATLAS_COLUMNS * TILE_PIXELS;
        let y = index / ATLAS_COLUMNS * TILE_PIXELS;
        imageops::replace(&mut atlas, tile, x.into(), y.into());
    }
    atlas
}

/// Every tile of the sample's lands that is not blank.
fn sample_tiles() -> Vec<RgbaImage> {
    let mut tiles = Vec::new();
    for land in driftlands_art::lands() {
        let atlas = scaffold::image(&land.atlas);
        for y in (0..atlas.height()).step_by(TILE_PIXELS as usize) {
            for x in (0..atlas.width()).step_by(TILE_PIXELS as usize) {
                let tile = imageops::crop_imm(&atlas, x, y, TILE_PIXELS, TILE_PIXELS).to_image();
                if tile.pixels().any(|pixel| pixel[3] > 0) {
                    tiles.push(tile);
                }
            }
        }
    }
    tiles
}
