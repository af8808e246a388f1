//! Writes an island as a Tiled map, with collision shapes on its solid tiles and hidden marker layers.

use driftlands::rules::Cell;
use driftlands_art::{Island, TILE};
use std::collections::{BTreeSet, HashMap};

struct MapLayer {
    name: String,
    visible: bool,
    tiles: HashMap<Cell, u16>,
}

/// The text of the `.tmx` file. Its tile set is the picture `image_name`, in the same folder.
pub fn map(island: &Island, image_name: &str) -> String {
    let radius = radius(island);
    let side = 2 * radius + 1;
    let mut lines = vec![
        r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned(),
        format!(
            r#"<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{side}" height="{side}" tilewidth="{TILE}" tileheight="{TILE}" infinite="0">"#
        ),
    ];
    lines.extend(tile_set_lines(island, image_name));
    for (id, layer) in (1..).zip(layers(island)) {
        let name = &layer.name;
        let visible = u8::from(layer.visible);
        lines.push(format!(
            r#" <layer id="{id}" name="{name}" width="{side}" height="{side}" visible="{visible}">"#
        ));
        lines.push(r#"  <data encoding="csv">"#.to_owned());
        lines.push(csv(&layer, radius));
        lines.push("</data>".to_owned());
        lines.push(" </layer>".to_owned());
    }
    lines.push("</map>\n".to_owned());
    lines.join("\n")
}

/// How many cells the island reaches from its middle, along either axis.
fn radius(island: &Island) -> i32 {
    let mut radius = 0;
    for layer in &island.layers {
        for &(Cell { x, y }, _) in &layer.tiles {
            radius = radius.max(x.abs()).max(y.abs());
        }
    }
    radius
}

fn tile_set_lines(island: &Island, image_name: &str) -> Vec<String> {
    let name = island.id;
    let width = island.atlas.width;
    let height = island.atlas.height;
    let columns = width / TILE;
    let tile_count = columns * (height / TILE);
    let mut lines = vec![
        format!(
            r#" <tileset firstgid="1" name="{name}" tilewidth="{TILE}" tileheight="{TILE}" tilecount="{tile_count}" columns="{columns}">"#
        ),
        format!(r#"  <image source="{image_name}" width="{width}" height="{height}"/>"#),
    ];
    let collision_shape = format!(
        r#"<objectgroup><object id="1" x="0" y="0" width="{TILE}" height="{TILE}"/></objectgroup>"#
    );
    let solid_tiles: BTreeSet<_> = island.solid.iter().collect();
    for id in solid_tiles {
        lines.push(format!(r#"  <tile id="{id}">{collision_shape}</tile>"#));
    }
    lines.push(" </tileset>".to_owned());
    lines
}

/// The drawn layers, and then the marker layers.
fn layers(island: &Island) -> Vec<MapLayer> {
    let mut layers = Vec::new();
    for layer in &island.layers {
        layers.push(MapLayer {
            name: layer.name.to_owned(),
            visible: true,
            tiles: layer.tiles.iter().copied().collect(),
        });
    }
    for (band, cells) in &island.candidates {
        layers.push(marker_layer(&format!("Candidates_{band}"), cells));
    }
    layers.push(marker_layer("Spawns", &island.spawns));
    layers.push(marker_layer("Docks", &island.docks));
    layers
}

fn marker_layer(name: &str, cells: &[Cell]) -> MapLayer {
    MapLayer {
        name: name.to_owned(),
        visible: false,
        tiles: cells.iter().map(|&cell| (cell, 0)).collect(),
    }
}

/// The layer's rows, from north to south. Tiled counts tiles from 1, and 0 is an empty cell.
fn csv(layer: &MapLayer, radius: i32) -> String {
    let mut rows = Vec::new();
    for y in (-radius..=radius).rev() {
        let mut row = Vec::new();
        for x in -radius..=radius {
            let number = layer.tiles.get(&Cell::new(x, y)).map_or(0, |tile| tile + 1);
            row.push(number.to_string());
        }
        rows.push(row.join(","));
    }
    rows.join(",\n")
}
