//! Chooses the walkable ground, the docks and the markers of a baked map.
//!
//! A [`Plan`] is in the land's grid, with y up.

use super::{
    bake::{BakedLayer, BakedMap},
    geometry::{flip_y, mask_of},
    markers::{self, Markers},
};
use crate::markers::propose_docks;
use driftlands::{
    rules::{
        Cell, Mask, Side,
        defs::{Cells, Config, Socket},
    },
    tooling::{DOCKS, GROUND},
};
use std::collections::HashSet;

/// Where the land can be walked, and where its markers go.
pub struct Plan {
    /// The index of the baked layer whose walkable part becomes `Ground`.
    pub base_layer: usize,
    /// The walkable cells, with those of the pier.
    pub ground: Mask,
    /// The cells of the pier that the import adds if the ground reaches no edge.
    pub pier: Vec<Cell>,
    /// The cells of the `Docks` layer.
    pub docks: Vec<Cell>,
    pub markers: Markers,
}

/// The cells of the `Docks` layer, and of the pier that leads there if one is needed.
struct DockCells {
    docks: Vec<Cell>,
    pier: Vec<Cell>,
}

/// `previous` is what the land had before this import. `notes` gets a line for all that was chosen
/// or left out.
pub fn plan(
    baked: &BakedMap,
    config: &Config,
    previous: Option<&Cells>,
    notes: &mut Vec<String>,
) -> Result<Plan, String> {
    let base_layer = base_layer(baked).ok_or("it has no visible tile layer with tiles")?;
    let open = open_cells(baked, &baked.layers[base_layer])?;
    let marked_docks = markers::from_map(baked, DOCKS);
    let mainland = mask_of(&mainland(&open, marked_docks.first().copied()))?;

    let mainland_count = mainland.cells().count();
    if mainland_count == 0 {
        return Err(format!(
            "all of it is wall. Only a layer called `{GROUND}` covers collision shapes under it"
        ));
    }
    let cut_off = open.cells().count() - mainland_count;
    if cut_off > 0 {
        notes.push(format!(
            "{cut_off} cells of ground are cut off from the rest, and stay as scenery."
        ));
    }
    if baked.walls.is_empty() {
        notes.push("It has no walls, so all its ground is walkable. Name the tiles or the layer that should block.".into());
    }

    let DockCells { docks, pier } = if marked_docks.is_empty() {
        propose_docks(baked, &mainland, config, previous, notes)?
    } else {
        DockCells {
            docks: marked_docks,
            pier: Vec::new(),
        }
    };
    let mut ground_cells = Vec::from_iter(mainland.cells());
    ground_cells.extend(&pier);
    let ground = mask_of(&ground_cells)?;

    let mut free: HashSet<Cell> = mainland.cells().collect();
    for cell in docks.iter().chain(&pier) {
        free.remove(cell);
    }
    prefer_bare_cells(&mut free, &baked.layers[base_layer + 1..]);
    let markers = markers::choose(baked, &config.bands, previous, &ground, &free, notes);
    markers::note_unused_layers(baked, &config.bands, notes);
    Ok(Plan {
        base_layer,
        ground,
        pier,
        docks,
        markers,
    })
}

/// The first tile layer called `Ground`, or else the first tile layer.
fn base_layer(baked: &BakedMap) -> Option<usize> {
    let layers = &baked.layers;
    let has_tiles = |layer: &BakedLayer| !layer.tile_cells.is_empty();
    let ground = layers
        .iter()
        .position(|layer| layer.is_ground() && has_tiles(layer));
    ground.or_else(|| layers.iter().position(has_tiles))
}

/// The cells that have a tile and no wall. If the map has a `Ground` layer, only its tiles count.
fn open_cells(baked: &BakedMap, base_layer: &BakedLayer) -> Result<Mask, String> {
    let mut cells = Vec::new();
    for layer in &baked.layers {
        if base_layer.is_ground() && !layer.is_ground() {
            continue;
        }
        for &cell in &layer.tile_cells {
            if !baked.walls.contains_key(&cell) {
                cells.push(flip_y(cell));
            }
        }
    }
    mask_of(&cells)
}

/// The connected region of `open` that holds `start`, or else the largest.
fn mainland(open: &Mask, start: Option<Cell>) -> Vec<Cell> {
    let mut unvisited: HashSet<Cell> = open.cells().collect();
    if let Some(start) = start
        && open.contains(start)
    {
        return flood_fill(start, &mut unvisited);
    }
    let mut largest = Vec::new();
    for cell in open.cells() {
        let region = flood_fill(cell, &mut unvisited);
        if region.len() > largest.len() {
            largest = region;
        }
    }
    largest
}

/// Takes the cells that are connected to `start` out of `unvisited`, and returns them.
fn flood_fill(start: Cell, unvisited: &mut HashSet<Cell>) -> Vec<Cell> {
    let mut region = Vec::new();
    let mut stack = vec![start];
    while let Some(cell) = stack.pop() {
        if unvisited.remove(&cell) {
            region.push(cell);
            stack.extend(Side::ALL.map(|side| cell.toward(side)));
        }
    }
    region
}

/// Docks for a map that marks none, on the sides that face home's piers.
fn propose_docks(
    baked: &BakedMap,
    mainland: &Mask,
    config: &Config,
    previous: Option<&Cells>,
    notes: &mut Vec<String>,
) -> Result<DockCells, String> {
    let mut drawn = Vec::from_iter(mainland.cells());
    for layer in &baked.layers {
        drawn.extend(layer.pieces.keys().map(|&cell| flip_y(cell)));
    }
    let mut sides: Vec<Side> = config.sockets.iter().map(Socket::dock_side).collect();
    sides.sort_by_key(|&side| side as u8);
    sides.dedup();
    let previous_docks = match previous {
        Some(cells) => cells.docks.as_slice(),
        None => &[],
    };
    let proposal = propose_docks::propose(mainland, &mask_of(&drawn)?, &sides, previous_docks);

    let mut side_names = Vec::new();
    let mut docks = Vec::new();
    for dock in &proposal.docks {
        side_names.push(dock.side.to_string());
        docks.extend(dock.cell.abreast(dock.side));
    }
    let mut note = format!("Proposed `{DOCKS}`: {}", side_names.join(", "));
    if !proposal.pier.is_empty() {
        note += ", at the end of a new pier";
    }
    notes.push(note + ".");
    Ok(DockCells {
        docks,
        pier: proposal.pier,
    })
}

/// Keeps only the cells on which no upper layer draws, if more than a quarter of them are such.
/// Nodes look best where nothing stands already.
fn prefer_bare_cells(cells: &mut HashSet<Cell>, upper_layers: &[BakedLayer]) {
    let is_bare = |cell: Cell| {
        let in_map = flip_y(cell);
        !upper_layers
            .iter()
            .any(|layer| layer.pieces.contains_key(&in_map))
    };
    let bare_count = cells.iter().filter(|&&cell| is_bare(cell)).count();
    if bare_count > cells.len() / 4 {
        cells.retain(|&cell| is_bare(cell));
    }
}
