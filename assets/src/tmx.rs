//! Writes an island as a Tiled map, with collision shapes on its solid tiles and hidden marker layers.

use driftlands_art::{Cell, Island, TILE};
use std::collections::HashMap;

/// The map, whose tile set is the picture `image` beside it.
pub fn map(island: &Island, image: &str) -> String {
    let cells = island.layers.iter().flat_map(|layer| &layer.tiles);
    let radius = cells
        .map(|&((x, y), _)| x.abs().max(y.abs()))
        .max()
        .unwrap_or(0);
    let (side, (width, height)) = (2 * radius + 1, (island.atlas.width, island.atlas.height));
    let mut lines = vec![
        r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned(),
        format!(
            r#"<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{side}" height="{side}" tilewidth="{TILE}" tileheight="{TILE}" infinite="0">"#
        ),
        format!(
            r#" <tileset firstgid="1" name="{}" tilewidth="{TILE}" tileheight="{TILE}" tilecount="{}" columns="{}">"#,
            island.id,
            width * height / TILE / TILE,
            width / TILE
        ),
        format!(r#"  <image source="{image}" width="{width}" height="{height}"/>"#),
    ];
    let shape = format!(
        r#"<objectgroup><object id="1" x="0" y="0" width="{TILE}" height="{TILE}"/></objectgroup>"#
    );
    let solid: std::collections::BTreeSet<_> = island.solid.iter().collect();
    lines.extend(
        solid
            .iter()
            .map(|id| format!(r#"  <tile id="{id}">{shape}</tile>"#))
            .chain([" </tileset>".into()]),
    );
    let marker = |name: String, cells: &[Cell]| {
        (
            name,
            0,
            cells
                .iter()
                .map(|&cell| (cell, 0))
                .collect::<HashMap<_, _>>(),
        )
    };
    let drawn = island.layers.iter().map(|layer| {
        (
            layer.name.to_owned(),
            1,
            layer.tiles.iter().copied().collect(),
        )
    });
    let bands = island
        .candidates
        .iter()
        .map(|(band, cells)| marker(format!("Candidates_{band}"), cells));
    let layers = drawn.chain(bands).chain([
        marker("Spawns".into(), &island.spawns),
        marker("Docks".into(), &island.docks),
    ]);
    for (id, (name, visible, tiles)) in (1..).zip(layers) {
        let row = |y| {
            (-radius..=radius)
                .map(|x| tiles.get(&(x, y)).map_or(0, |tile| tile + 1).to_string())
                .collect::<Vec<_>>()
                .join(",")
        };
        let rows = (-radius..=radius)
            .rev()
            .map(row)
            .collect::<Vec<_>>()
            .join(",\n");
        lines.push(format!(" <layer id=\"{id}\" name=\"{name}\" width=\"{side}\" height=\"{side}\" visible=\"{visible}\">\n  <data encoding=\"csv\">\n{rows}\n</data>\n </layer>"));
    }
    lines.join("\n") + "\n</map>\n"
}
