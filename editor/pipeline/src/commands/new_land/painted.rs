//! Paints a small island with any sheet's terrains, for a designer to go on from.

use super::{sheet::Sheet, template_for};
use crate::{
    Error,
    markers::Markers,
    scaffold::{self, Ids, LayerPlan},
    terrains,
};
use driftlands::rules::{
    Cell, Mask, Point, Side,
    defs::{Cells, Config, Dock, Template},
};
use driftlands_project::layers::{GROUND, LAND_TAG};
use driftlands_terrain::{Meaning, MemoryTiles, Painter, Terrains, grid::Area};
use fyrox::core::uuid::Uuid;
use std::{collections::HashSet, path::Path};

/// The island is an ellipse with these radii, in cells.
const RADII: Point = Point::new(7.4, 6.4);

/// Writes the prefab of the land `id` into `folder`, and gives its template.
pub fn write(folder: &Path, id: &str, sheet: &Sheet, config: &Config) -> Result<Template, Error> {
    let terrains = &sheet.terrains;
    let (tiles, docks) = paint(terrains, terrains::seed_of(id));

    let mut layers = Vec::new();
    let mut drawn = Vec::new();
    for (index, name) in terrains.layers.iter().enumerate() {
        let tiles = tiles.layer(name);
        drawn.extend(tiles.iter().map(|&(cell, _)| cell));
        layers.push(LayerPlan {
            name: name.clone(),
            z: scaffold::layer_depth(index, name),
            tiles,
            columns: terrains.columns.into(),
            tile_set: sheet.tile_set,
        });
    }

    let solid = terrains.solid_tiles();
    let mut walkable: HashSet<Cell> = HashSet::new();
    let mut decks = HashSet::new();
    for (cell, tile) in tiles.layer(GROUND) {
        walkable.insert(cell);
        if terrains.meaning(tile) == Meaning::Deck {
            decks.insert(cell);
        }
    }
    for (cell, tile) in layers.iter().flat_map(|layer| &layer.tiles) {
        if solid.contains(tile) {
            walkable.remove(cell);
        }
    }
    let mut cells = Cells::new(Mask::from_cells(walkable.iter().copied()).map_err(Error::Refused)?);
    cells.drawn = Some(Mask::from_cells(drawn.into_iter()).map_err(Error::Refused)?);
    cells.docks = docks;
    let markers = Markers::proposed_for(&cells, &decks, config.bands.len());

    let ids = Ids(Uuid::new_v4());
    layers.extend(markers.layers(&config.bands));
    let scene = scaffold::island_scene(ids, LAND_TAG, &layers);
    scaffold::write_scene(&folder.join("land.rgs"), ids, scene)?;
    Ok(template_for(id, config, &markers.candidates))
}

/// An island with a jetty on each side that the sheet has tiles for, and the docks of those.
fn paint(terrains: &Terrains, seed: u32) -> (MemoryTiles, Vec<Dock>) {
    let mut tiles = MemoryTiles::default();
    let mut painter = Painter {
        terrains,
        tiles: &mut tiles,
        seed,
    };
    let is_inside =
        |cell: &Cell| Point::new(cell.x as f32 / RADII.x, cell.y as f32 / RADII.y).length() <= 1.0;
    let reach = RADII.x as i32;
    let square = Area::of(Cell::default()).grown(reach);
    painter.add_land(square.cells().filter(is_inside).collect());

    let mut docks = Vec::new();
    for side in Side::ALL {
        let step = side.step();
        let offshore = Cell::new(step.x * (reach + 1), step.y * (reach + 1));
        if let Some(jetty) = painter
            .plan_jetty(offshore)
            .filter(|jetty| jetty.side == side)
        {
            painter.place_jetty(jetty);
            let cell = jetty.dock()[1];
            docks.push(Dock { side, cell });
        }
    }
    (tiles, docks)
}
