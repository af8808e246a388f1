//! Lays the pieces of a baked map out as the island's atlas and tile map layers. Y is up here.

use crate::{
    atlas::{Atlas, AtlasTile},
    bake::{BakedMap, Depth, Drawn, Sheet},
    geometry::flip_y,
    pieces::{BLANK, PieceId, Pieces},
    plan::Plan,
    request::Request,
};
use driftlands_project::layers::{GROUND, TILE_PIXELS, is_marker};
use driftlands_rules::{Cell, Mask};
use image::{Rgba, RgbaImage};
use std::collections::{BTreeSet, HashSet};

/// The depth that the layers share. Sprites that lie on the ground are drawn at −0.25.
const LAYERS_DEPTH: f32 = 0.24;
/// Fyrox tells depths apart to a thousandth.
const MAX_LAYERS: usize = 200;
/// How much nearer the camera an overhead layer is, which puts it in front of all that stands.
const OVERHEAD_LIFT: f32 = 0.7;

/// All that an imported island draws.
pub struct Art {
    pub atlas: Atlas,
    /// In the map's order.
    pub layers: Vec<Layer>,
}

/// One tile map layer of an island.
pub struct Layer {
    pub name: String,
    /// Its depth. Smaller is nearer the camera.
    pub z: f32,
    /// Each cell's tile in the [`Atlas`].
    pub tiles: Vec<(Cell, u16)>,
}

/// A layer of the island, before its tiles have places in the atlas.
struct IslandLayer {
    name: String,
    is_overhead: bool,
    tiles: Vec<(Cell, AtlasTile)>,
}

/// Makes the atlas and the drawn layers. If there are too many tiles, `pieces` is then full.
pub fn build(
    baked: &BakedMap,
    plan: &Plan,
    pieces: &mut Pieces,
    request: &Request,
) -> Result<Art, String> {
    let planks = pieces.add(pier_planks(pieces.side))?;
    let mut layers = island_layers(baked, plan, planks);
    if layers.len() > MAX_LAYERS {
        return Err(format!(
            "it needs {} layers, past the limit of {MAX_LAYERS}. Merge some",
            layers.len()
        ));
    }
    make_names_unique(&mut layers, plan, request);

    let mut used = BTreeSet::new();
    let mut solid = baked.solid.clone();
    for &(cell, tile) in layers.iter().flat_map(|layer| &layer.tiles) {
        used.insert(tile);
        // A wall stays one when it is painted elsewhere, unless the same picture is also walked on.
        if plan.walkable.contains(cell) {
            solid.remove(&tile.piece);
        }
    }
    let kept = request
        .previous
        .as_ref()
        .map(|previous| previous.kept_tiles);
    let atlas = Atlas::lay_out(
        &used,
        &solid,
        pieces,
        kept.unwrap_or_default(),
        request.max_atlas_pixels,
    );
    pieces.is_full = atlas.is_err();
    let atlas = atlas?;

    let depth_step = (LAYERS_DEPTH / layers.len() as f32).min(0.01);
    let mut plans = Vec::new();
    for (index, layer) in layers.into_iter().enumerate() {
        let mut z = -depth_step * index as f32;
        if layer.is_overhead {
            z -= OVERHEAD_LIFT;
        }
        let tiles = layer.tiles.iter();
        plans.push(Layer {
            name: layer.name,
            z,
            tiles: tiles
                .map(|&(cell, tile)| (cell, atlas.index_of(tile)))
                .collect(),
        });
    }
    Ok(Art {
        atlas,
        layers: plans,
    })
}

/// The island's layers in the map's order, each with at least one tile. The first of them that is
/// called `Ground` is the walkable one.
fn island_layers(baked: &BakedMap, plan: &Plan, planks: PieceId) -> Vec<IslandLayer> {
    let mut layers = Vec::new();
    let mut add = |name: &str, is_overhead, tiles: Vec<(Cell, AtlasTile)>| {
        if !tiles.is_empty() {
            let name = name.to_owned();
            layers.push(IslandLayer {
                name,
                is_overhead,
                tiles,
            });
        }
    };
    for (index, drawing) in baked.drawings.iter().enumerate() {
        let is_base = index == plan.ground.base_layer;
        let name = match drawing.name.as_str() {
            name if is_base || name == GROUND => "Scenery",
            "" => "Layer",
            name => name,
        };
        let name = &if is_marker(name) {
            format!("Art of {name}")
        } else {
            name.to_owned()
        };
        if is_base {
            // Walkable means having a `Ground` tile, so this layer is split in two. It looks the same.
            add(
                GROUND,
                false,
                ground_tiles(drawing.low.first(), &plan.walkable),
            );
        }
        for (level, sheet) in drawing.low.iter().enumerate() {
            let mut tiles = tiles_by_row(sheet);
            if is_base && level == 0 {
                tiles.retain(|&(cell, _)| !plan.walkable.contains(cell));
            }
            add(name, false, tiles);
        }
        for sheet in &drawing.overhead {
            add(name, true, tiles_by_row(sheet));
        }
    }
    add(
        "Pier",
        false,
        plan.pier.iter().map(|&cell| (cell, flat(planks))).collect(),
    );
    layers
}

/// The tiles of `sheet` in the land's grid, in an order that is the same at each import.
fn tiles_by_row(sheet: &Sheet) -> Vec<(Cell, AtlasTile)> {
    let mut tiles = Vec::new();
    for (&cell, &drawn) in sheet {
        tiles.push((flip_y(cell), atlas_tile(cell, drawn)));
    }
    tiles.sort_unstable_by_key(|(cell, _)| (cell.y, cell.x));
    tiles
}

/// A tile for each walkable cell: that of `base`, or a blank where only another layer draws.
fn ground_tiles(base: Option<&Sheet>, walkable: &Mask) -> Vec<(Cell, AtlasTile)> {
    let mut tiles = Vec::new();
    for cell in walkable.cells() {
        let in_map = flip_y(cell);
        let tile = match base.and_then(|sheet| sheet.get(&in_map)) {
            Some(&drawn) => atlas_tile(in_map, drawn),
            None => flat(BLANK),
        };
        tiles.push((cell, tile));
    }
    tiles
}

/// `cell` is in the map's grid.
fn atlas_tile(cell: Cell, drawn: Drawn) -> AtlasTile {
    let mut tile = flat(drawn.piece);
    if let Depth::Standing { foot } = drawn.depth {
        tile.standing_row = (foot - cell.y + 1).clamp(1, u8::MAX.into()) as u8;
    }
    tile
}

fn flat(piece: PieceId) -> AtlasTile {
    AtlasTile {
        piece,
        standing_row: 0,
    }
}

/// Numbers a layer whose name another layer or an object has. The ids of nodes come from their names.
fn make_names_unique(layers: &mut [IslandLayer], plan: &Plan, request: &Request) {
    let previous = request.previous.as_ref();
    let is_designers = |name: &str| previous.is_some_and(|previous| (previous.has_own_layer)(name));
    let mut taken: HashSet<String> = plan
        .objects
        .list
        .iter()
        .map(|object| object.id.clone())
        .collect();
    for layer in layers.iter_mut().filter(|layer| layer.name != GROUND) {
        let name = layer.name.clone();
        let mut number = 1;
        while is_designers(&layer.name) || !taken.insert(layer.name.clone()) {
            number += 1;
            layer.name = format!("{name} {number}");
        }
    }
}

/// The tile of a pier that the import adds: four planks with staggered joints.
fn pier_planks(side: u32) -> RgbaImage {
    const GAP: Rgba<u8> = Rgba([112, 72, 42, 255]);
    const NAIL: Rgba<u8> = Rgba([84, 60, 48, 255]);
    const HIGHLIGHT: Rgba<u8> = Rgba([206, 156, 100, 255]);
    const LIGHT_WOOD: Rgba<u8> = Rgba([186, 134, 82, 255]);
    const DARK_WOOD: Rgba<u8> = Rgba([180, 128, 82, 255]);
    RgbaImage::from_fn(side, side, |x, y| {
        let [x, y] = [x, y].map(|pixel| pixel * TILE_PIXELS / side);
        let plank = x / 8;
        let across = x % 8;
        let along = (y + 11 * plank) % 32;
        match (across, along) {
            (0, _) | (_, 0) => GAP,
            (3 | 5, 2 | 30) => NAIL,
            (1, _) => HIGHLIGHT,
            _ if plank % 2 == 0 => LIGHT_WOOD,
            _ => DARK_WOOD,
        }
    })
}
