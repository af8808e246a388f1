//! The generated lands that every way loads.

use driftlands::{
    Project,
    rules::{Cell, defs::Seconds, tide::mix},
    tooling::{GROUND, TILE_PIXELS},
};
use driftlands_pipeline::{
    Pipeline, Worker,
    scaffold::{self, LayerPlan},
};
use driftlands_tests::{Fixture, rectangle};
use image::{RgbaImage, imageops};

pub const NODES: u32 = 60;
/// The layer of water and rocks, which the stock way collides with.
pub const SOLID_LAYER: &str = "Solid";
pub const PRELOAD_MS: u64 = 1_000;
pub const DOCK_MS: u64 = 31_000;
pub const EVICT_MS: u64 = 34_000;
const ATLAS_SIDE: u32 = 2048;
const COLUMNS: u32 = ATLAS_SIDE / TILE_PIXELS;
pub const ALL_TILES: u32 = COLUMNS * COLUMNS;

/// The tiles of all the sample's lands, as many as fit.
fn atlas() -> RgbaImage {
    let sources: Vec<_> = driftlands_art::lands()
        .iter()
        .map(|land| scaffold::image(&land.atlas))
        .collect();
    let tiles = sources.iter().flat_map(|source| {
        let corners = (0..source.height())
            .step_by(32)
            .flat_map(|y| (0..source.width()).step_by(32).map(move |x| (x, y)));
        corners.map(|(x, y)| imageops::crop_imm(source, x, y, TILE_PIXELS, TILE_PIXELS).to_image())
    });
    let drawn: Vec<_> = tiles
        .filter(|tile| tile.pixels().any(|pixel| pixel[3] > 0))
        .collect();
    let mut atlas = RgbaImage::new(ATLAS_SIDE, ATLAS_SIDE);
    for (index, tile) in (0..COLUMNS * COLUMNS).zip(drawn.iter().cycle()) {
        imageops::replace(
            &mut atlas,
            tile,
            (index % COLUMNS * TILE_PIXELS).into(),
            (index / COLUMNS * TILE_PIXELS).into(),
        );
    }
    atlas
}

/// A project whose one land is `side` cells square: an island with a ragged coast and 5% rocks, in water.
/// Its tile set has the first `tiles` of the atlas.
pub fn project(side: i32, compressed: bool, tiles: u32) -> Fixture {
    let fixture = Fixture::meadow().without_spare_lands();
    fixture.edit_config(|config| {
        config.bands.truncate(1);
        config.sockets[0].offset_seconds = Seconds(DOCK_MS as f64 / 1000.0);
        (config.tide.period_seconds, config.tide.preload_lead_seconds) = (
            Seconds(900.0),
            Seconds((DOCK_MS - PRELOAD_MS) as f64 / 1000.0),
        );
        (
            config.tide.window_seconds,
            config.tide.eviction_grace_seconds,
        ) = (Seconds(2.0), Seconds(1.0));
    });
    fixture.edit_template("meadow", |template| {
        (template.node_counts, template.enemies.count) = ([("shore".into(), NODES)].into(), 0);
        template.scatter_counts.clear();
    });
    let half = side / 2;
    let noise = |cell: Cell, salt| mix(&[salt, cell.x as u64, cell.y as u64]);
    let is_road = |cell: Cell| cell.x <= 0 && cell.y.abs() <= 1;
    let is_ground = |cell: Cell| {
        let angle = (cell.y as f32).atan2(cell.x as f32);
        let coast = half as f32 * (0.88 + 0.05 * (7.0 * angle).sin() + 0.03 * (23.0 * angle).sin())
            - (noise(cell, 1) % 3) as f32 * 0.6;
        is_road(cell) || cell.centre().length() < coast
    };
    let is_rock = |cell: Cell| !is_road(cell) && noise(cell, 2).is_multiple_of(20);
    let all = rectangle([-half, -half], [half - 1, half - 1]);
    let (atlas, mut atlas_id) = (atlas(), Default::default());
    fixture.paint("meadow", |land| {
        land.atlas =
            imageops::crop_imm(&atlas, 0, 0, ATLAS_SIDE, tiles / COLUMNS * TILE_PIXELS).to_image();
        atlas_id = land.ids.of("atlas");
        let varied = |cell| (cell, 2 + (noise(cell, 3) % u64::from(tiles - 2)) as u16);
        let ground = LayerPlan {
            name: GROUND.into(),
            tiles: all
                .clone()
                .filter(|&cell| is_ground(cell))
                .map(varied)
                .collect(),
            columns: COLUMNS,
            ..land.layers[0].clone()
        };
        let solid = all
            .filter(|&cell| !is_ground(cell) || is_rock(cell))
            .map(|cell| (cell, 1));
        let solid = LayerPlan {
            name: SOLID_LAYER.into(),
            z: -0.01,
            tiles: solid.collect(),
            ..ground.clone()
        };
        let (candidates, docks) = (
            rectangle([1 - half, -1], [0, 1]).collect(),
            Vec::from_iter(rectangle([-half, -1], [-half, 1])),
        );
        land.layers = [
            vec![ground, solid],
            scaffold::marker_layers(&[("shore", candidates)], &[], &docks),
        ]
        .concat();
    });
    scaffold::write_texture(
        &fixture.path("data/lands/meadow/atlas.png"),
        atlas_id,
        &atlas,
        compressed,
    )
    .unwrap();
    fixture.export();
    fixture
}

/// Packs the project, and opens it so that it plays from the packs. Its loose files stay, for the stock way.
pub fn packed(fixture: &Fixture) -> Project {
    let packing = Pipeline::new(fixture.root(), Worker::in_process())
        .pack(&fixture.path("packs"))
        .unwrap();
    assert_eq!(packing.findings, []);
    Project::open_packed(fixture.root(), fixture.path("packs")).unwrap()
}
