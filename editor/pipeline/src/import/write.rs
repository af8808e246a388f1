//! An imported land's atlas and layers.

use super::{
    bake::{Baked, CANOPY},
    pieces::{BLANK, Piece},
    plan::{Plan, upright},
};
use crate::scaffold::LayerPlan;
use driftlands::{
    rules::Cell,
    tooling::{GROUND, TILE_PIXELS},
};
use fyrox::core::uuid::Uuid;
use image::{Rgba, RgbaImage, imageops};
use std::collections::{BTreeSet, HashMap, HashSet};

/// Tiles along a side of the largest atlas.
pub const SIDE: usize = 64;

pub struct Art {
    pub atlas: RgbaImage,
    pub solid: Vec<u16>,
    pub layers: Vec<LayerPlan>,
}

fn planks() -> RgbaImage {
    RgbaImage::from_fn(TILE_PIXELS, TILE_PIXELS, |x, y| {
        match (x % 8, (y + 11 * (x / 8)) % 32) {
            (0, _) | (_, 0) => Rgba([112, 72, 42, 255]),
            (3 | 5, 2 | 30) => Rgba([84, 60, 48, 255]),
            (1, _) => Rgba([206, 156, 100, 255]),
            _ => Rgba([
                186 - 6 * (x / 8 % 2) as u8,
                134 - 6 * (x / 8 % 2) as u8,
                82,
                255,
            ]),
        }
    })
}

pub fn art(mut baked: Baked, plan: &Plan, tile_set: Uuid) -> Result<Art, String> {
    let (mut layers, mut names) = (
        Vec::<(String, Vec<(Cell, Piece)>)>::new(),
        HashSet::from([GROUND.to_owned()]),
    );
    let mut unique = |name: &str| {
        (1..)
            .map(|number| {
                if number == 1 {
                    name.to_owned()
                } else {
                    format!("{name} {number}")
                }
            })
            .find(|name| names.insert(name.clone()))
    };
    for (index, layer) in baked.layers.iter().enumerate() {
        let mut tiles: Vec<_> = layer
            .pieces
            .iter()
            .map(|(&cell, &piece)| (upright(cell), piece))
            .collect();
        tiles.sort_by_key(|(cell, _)| (cell.y, cell.x));
        if index == plan.base {
            // Walkable means having a `Ground` tile, so this layer is split in two, which looks the same.
            tiles.retain(|&(cell, _)| !plan.ground.contains(cell));
            let piece = |cell| layer.pieces.get(&upright(cell)).copied().unwrap_or(BLANK);
            layers.push((
                GROUND.into(),
                plan.ground
                    .cells()
                    .map(|cell| (cell, piece(cell)))
                    .collect(),
            ));
        }
        layers.extend(
            unique(if index == plan.base {
                "Scenery"
            } else {
                &layer.name
            })
            .map(|name| (name, tiles)),
        );
    }
    let planks = baked.pieces.add(planks())?;
    layers.extend(
        unique("Pier").map(|name| (name, plan.pier.iter().map(|&cell| (cell, planks)).collect())),
    );
    layers.retain(|(_, tiles)| !tiles.is_empty());

    let tiles = || layers.iter().flat_map(|(_, tiles)| tiles);
    let used: BTreeSet<_> = tiles().map(|&(_, piece)| piece).collect();
    if used.len() > SIDE * SIDE {
        return Err(super::too_many_tiles(used.len()));
    }
    let columns = used.len().isqrt().next_power_of_two().clamp(8, SIDE);
    let columns = if used.len().div_ceil(columns) > SIDE {
        SIDE
    } else {
        columns
    };
    let mut atlas = RgbaImage::new(
        columns as u32 * TILE_PIXELS,
        used.len().div_ceil(columns) as u32 * TILE_PIXELS,
    );
    for (index, &piece) in used.iter().enumerate() {
        let [left, top] =
            [index % columns, index / columns].map(|at| at as i64 * i64::from(TILE_PIXELS));
        imageops::replace(&mut atlas, baked.pieces.picture(piece), left, top);
    }
    let indices: HashMap<_, _> = used.into_iter().zip(0_u16..).collect();
    // A wall stays one when the designer paints it elsewhere, unless the same picture is also walked on.
    for (_, piece) in tiles().filter(|(cell, _)| plan.ground.contains(*cell)) {
        baked.solid.remove(piece);
    }
    // Actors are drawn at −0.5, under the canopy alone.
    let step = (0.4 / layers.len() as f32).min(0.01);
    let plans = (0_u16..)
        .zip(&layers)
        .map(|(depth, (name, tiles))| LayerPlan {
            name: name.clone(),
            z: -step * f32::from(depth) - if name.starts_with(CANOPY) { 0.6 } else { 0.0 },
            tiles: tiles
                .iter()
                .map(|(cell, piece)| (*cell, indices[piece]))
                .collect(),
            columns: columns as u32,
            tile_set,
        });
    Ok(Art {
        atlas,
        solid: baked
            .solid
            .iter()
            .filter_map(|piece| indices.get(piece).copied())
            .collect(),
        layers: plans.collect(),
    })
}
