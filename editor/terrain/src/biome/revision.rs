//! Brings what is painted in step with a later version of the same sheet.

use super::placed_stamps;
use crate::{
    Cell, Meaning, MemoryTiles, Painter, Terrains, Tile, Tiles, definition::Stamp, noise::hash,
};

/// A tile's column and row, which hold when the sheet is made wider.
type Place = (u16, u16);

/// The layer and the cell of each of `tiles`, painted with `old`, that must change to suit `new`, and
/// its tile in `new`. Apply them in order.
///
/// A stamp or a terrain that has kept its name and has other tiles is laid again. All else stays.
pub fn revise(
    tiles: &MemoryTiles,
    old: &Terrains,
    new: &Terrains,
    seed: u32,
) -> Vec<(String, Cell, Option<Tile>)> {
    let mut changes = Vec::new();
    for (layer, cell, tile) in tiles.all() {
        let Some(wanted) = same_meaning(old.meaning(tile), layer, old, new) else {
            continue;
        };
        let (column, row) = place(old, tile);
        let there = (row.checked_mul(new.columns)).and_then(|first| first.checked_add(column));
        let there = there.filter(|_| column < new.columns);
        if there.map(|tile| new.meaning(tile)) != Some(wanted) {
            let roll = hash(cell.x, cell.y, seed);
            changes.push((layer.to_owned(), cell, new.tile(wanted, roll)));
        }
    }

    let source = Painter {
        terrains: old,
        tiles: &mut tiles.clone(),
        seed,
    };
    let mut remaining = tiles.clone();
    let mut to_lay = Vec::new();
    for (stamp, foot) in placed_stamps(&source, tiles) {
        let mut mended = new.stamps.iter().filter(|it| it.name == stamp.name);
        let Some(mended) = mended.find(|it| shape(it, new) != shape(stamp, old)) else {
            continue;
        };
        for part in &stamp.parts {
            for (offset, tile) in part.tiles() {
                if remaining.get(&part.layer, foot + offset) == Some(tile) {
                    remaining.set(&part.layer, foot + offset, None);
                    changes.push((part.layer.clone(), foot + offset, None));
                }
            }
        }
        to_lay.push((mended, foot));
    }
    for (stamp, foot) in to_lay {
        for part in &stamp.parts {
            for (offset, tile) in part.tiles() {
                // A stamp that has grown does not take the place of its neighbour.
                let found = remaining.get(&part.layer, foot + offset);
                if found.is_none_or(|found| old.meaning(found) == Meaning::Decal) {
                    remaining.set(&part.layer, foot + offset, Some(crate::FOREIGN_TILE));
                    changes.push((part.layer.clone(), foot + offset, Some(tile)));
                }
            }
        }
    }
    changes
}

/// What a tile of `layer` that means `meaning` in `old` must mean in `new`, if it is of the ground.
fn same_meaning(meaning: Meaning, layer: &str, old: &Terrains, new: &Terrains) -> Option<Meaning> {
    match meaning {
        Meaning::Bare => Some(meaning),
        Meaning::Coast { ring, .. } if ring < new.coast.rings.len() => Some(meaning),
        Meaning::Terrain { index, mask } => {
            let name = &old.terrains[index].name;
            let index = new.terrains.iter().position(|it| it.name == *name)?;
            (new.terrains[index].layer == layer).then_some(Meaning::Terrain { index, mask })
        }
        _ => None,
    }
}

fn place(terrains: &Terrains, tile: Tile) -> Place {
    (tile % terrains.columns, tile / terrains.columns)
}

fn shape<'a>(stamp: &'a Stamp, terrains: &Terrains) -> Vec<(&'a str, Cell, Place)> {
    let mut shape = Vec::new();
    for part in &stamp.parts {
        for (offset, tile) in part.tiles() {
            shape.push((part.layer.as_str(), offset, place(terrains, tile)));
        }
    }
    shape
}
