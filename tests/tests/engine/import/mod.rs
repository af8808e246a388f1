//! `lands import`, on maps of our own. This file has the small map that most of the tests vary.

mod again;
mod conventions;
mod formats;
mod home;
mod kinds;
mod land;
mod limits;
mod tiled;

use driftlands::loader;
use driftlands::prefab::Layer;
use driftlands::rules::{Cell, Mask, defs::Cells};
use driftlands_tests::{Fixture, Rig, atlas, run};
use fyrox::scene::tilemap::tileset::TileSet;
use image::{Rgba, RgbaImage, imageops};
use std::path::Path;

const MAP: &str = "cartes à moi/map.tmx";
const SEA: Rgba<u8> = Rgba([31, 95, 174, 255]);
const KEY: Rgba<u8> = Rgba([255, 0, 255, 255]);

/// Tile `id` of the tile set, as the land should have it: twice as large, and with the colour key cut out.
fn tile(id: u32) -> RgbaImage {
    let mut tile = atlas(&id.to_string(), 16, 16);
    tile.put_pixel(0, 0, if id == 3 { Rgba([0; 4]) } else { tile[(0, 0)] });
    imageops::resize(&tile, 32, 32, imageops::Nearest)
}

/// A project with an 8×6 map of `layers`. Of its four 16 px tiles, 1 has a collision shape and 2 is of the class `water`.
fn project(attributes: &str, layers: &str) -> Fixture {
    let fixture = Fixture::meadow().without_spare_lands();
    let mut sheet = RgbaImage::from_pixel(2 + 4 * 17, 20, KEY);
    for id in 0..4 {
        imageops::overlay(
            &mut sheet,
            &imageops::resize(&tile(id), 16, 16, imageops::Nearest),
            i64::from(2 + 17 * id),
            2,
        );
    }
    fixture.write(
        "cartes à moi/sheet.png",
        driftlands_pipeline::scaffold::png(&sheet),
    );
    let set = r#"<tileset name="own" tilewidth="16" tileheight="16" margin="2" spacing="1" tilecount="4" columns="4">
        <image source="sheet.png" trans="ff00ff" width="70" height="20"/>
        <tile id="1"><objectgroup><object id="1" x="2" y="2" width="12" height="12"/></objectgroup></tile>
        <tile id="2" type="water"><animation><frame tileid="2" duration="99"/></animation></tile></tileset>"#;
    fixture.write("cartes à moi/own.tsx", set);
    let map = format!(
        r#"<map version="1.10" {attributes} width="8" height="6" tilewidth="16" tileheight="16"><tileset firstgid="1" source="own.tsx"/>{layers}</map>"#
    );
    fixture.write(
        MAP,
        format!("\u{feff}<?xml version=\"1.0\" encoding=\"UTF-8\"?>\r\n{map}"),
    );
    fixture
}

fn plain(layers: &str) -> Fixture {
    project(r#"orientation="orthogonal""#, layers)
}

/// `rows` has a digit for each tile's id, and a dot for none.
fn layer(attributes: &str, rows: &str) -> String {
    let gids: Vec<_> = rows
        .chars()
        .filter(|c| *c != ' ')
        .map(|c| c.to_digit(10).map_or(0, |id| id + 1).to_string())
        .collect();
    format!(
        "<layer {attributes} width=\"8\" height=\"6\"><data encoding=\"csv\">\r\n{}</data></layer>",
        gids.join(",")
    )
}

fn grass() -> String {
    layer(r#"name="Grass""#, &"0".repeat(48))
}

fn import(fixture: &Fixture, flags: &[&str]) -> Result<String, String> {
    import_with(fixture, &[&[MAP, "--id", "isle"], flags].concat())
}

/// What `lands import` prints, or its error. After an import the project must have no findings.
fn import_with(fixture: &Fixture, arguments: &[&str]) -> Result<String, String> {
    let ran = driftlands_tests::command("lands", fixture.root())
        .arg("import")
        .args(arguments)
        .output()
        .unwrap();
    let [stdout, stderr] = [ran.stdout, ran.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(
        !stderr.contains("panicked") && ran.status.code() < Some(2),
        "{stderr}"
    );
    if !ran.status.success() {
        return Err(stderr);
    }
    assert_eq!(fixture.pipeline().check().unwrap(), []);
    Ok(stdout)
}

fn cells(fixture: &Fixture) -> Cells {
    serde_json::from_value(fixture.json("data/lands/isle/cells.json")).unwrap()
}

fn rows(mask: &Mask) -> String {
    let row = |y| {
        (mask.low().x..=mask.high().x)
            .map(|x| {
                if mask.contains(Cell::new(x, y)) {
                    '.'
                } else {
                    '#'
                }
            })
            .collect::<String>()
    };
    (mask.low().y..=mask.high().y)
        .rev()
        .map(row)
        .collect::<Vec<_>>()
        .join(" ")
}

/// The land as it is drawn, with nothing on it.
fn picture(fixture: &Fixture) -> RgbaImage {
    fixture.edit_template("isle", |template| {
        template.node_counts.clear();
        template.scatter_counts.clear();
    });
    run(
        fixture.root(),
        "lands layout isle --seed 1 --socket 0 --cycle 0 --png isle.png",
    )
    .ends_with(0);
    imageops::crop_imm(
        &image::open(fixture.path("isle.png")).unwrap().into_rgba8(),
        32,
        32,
        8 * 32,
        6 * 32,
    )
    .to_image()
}

/// Calls `read` with the layers and the tile set of the land, as the game loads them.
fn with_layers(fixture: &Fixture, read: impl FnOnce(&[Layer], &TileSet)) {
    let rig = Rig::solo(fixture);
    let loaded = loader::load(
        &rig.stage.engine.resource_manager,
        Path::new("data/lands/isle/land.rgs"),
    );
    let layers = loaded.layers();
    let tile_set = layer_named(&layers, "Ground")
        .unwrap()
        .tile_set
        .clone()
        .unwrap();
    let tile_set = tile_set.data_ref().clone();
    read(&layers, &tile_set);
}

fn layer_named<'a>(layers: &'a [Layer], name: &str) -> Option<&'a Layer> {
    layers.iter().find(|layer| layer.name == name)
}

/// One `tile` at `column` and `row`, for [`layer`].
fn only(tile: char, column: usize, row: usize) -> String {
    let before = 8 * row + column;
    format!("{}{tile}{}", ".".repeat(before), ".".repeat(47 - before))
}
