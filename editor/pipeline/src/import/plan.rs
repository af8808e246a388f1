//! From a baked map to a land's ground and markers.

use super::{bake::Baked, propose};
use driftlands::{
    rules::{
        Cell, Mask,
        defs::{Cells, Config},
    },
    tooling::{CANDIDATES, DOCKS, GROUND, SPAWNS},
};
use std::collections::HashSet;

/// From Tiled's grid to ours, or back.
pub fn upright(cell: Cell) -> Cell {
    Cell::new(cell.x, !cell.y)
}

pub struct Plan {
    /// The layer whose walkable part becomes `Ground`.
    pub base: usize,
    pub ground: Mask,
    pub pier: Vec<Cell>,
    pub docks: Vec<Cell>,
    /// By band.
    pub candidates: Vec<Vec<Cell>>,
    pub spawns: Vec<Cell>,
}

fn mask(cells: impl Iterator<Item = Cell>) -> Result<Mask, String> {
    Mask::from_cells(cells.collect::<Vec<_>>().into_iter())
}

/// `earlier` is what the land had before this import. `notes` gets a line for all that was chosen or left out.
pub fn plan(baked: &Baked, config: &Config, earlier: Option<&Cells>, notes: &mut Vec<String>) -> Result<Plan, String> {
    let named =
        baked.layers.iter().position(|layer| layer.name.eq_ignore_ascii_case(GROUND) && !layer.floor.is_empty());
    let base = named
        .or(baked.layers.iter().position(|layer| !layer.floor.is_empty()))
        .ok_or("it has no visible tile layer with tiles")?;
    let floors = baked
        .layers
        .iter()
        .enumerate()
        .filter(|(index, _)| named.is_none_or(|named| named == *index))
        .flat_map(|(_, layer)| &layer.floor);
    let open = mask(floors.filter(|cell| !baked.walls.contains(cell)).map(|&cell| upright(cell)))?;
    let marked = |name: &str| {
        Some(baked.markers.get(name)?.iter().map(|&cell| upright(cell)).collect::<Vec<_>>())
            .filter(|cells| !cells.is_empty())
    };
    let mainland = mask(propose::mainland(&open, marked(DOCKS).map(|cells| cells[0])).into_iter())?;
    match (mainland.cells().count(), open.cells().count()) {
        (0, _) => return Err("all of it is wall".into()),
        (kept, all) if kept < all => {
            notes.push(format!("{} cells of ground are cut off from the rest, and stay as scenery.", all - kept))
        }
        _ => {}
    }
    notes.extend(baked.walls.is_empty().then(|| {
        "It has no walls, so all its ground is walkable. Name the tiles or the layer that should block.".into()
    }));

    let (docks, pier) = marked(DOCKS).map(|docks| (docks, Vec::new())).map_or_else(
        || {
            let drawn = mask(
                baked
                    .layers
                    .iter()
                    .flat_map(|layer| layer.pieces.keys())
                    .map(|&cell| upright(cell))
                    .chain(mainland.cells()),
            )?;
            let mut sides: Vec<_> = config.sockets.iter().map(|socket| socket.side.opposite()).collect();
            sides.sort_by_key(|&side| side as u8);
            sides.dedup();
            let (docks, pier) = propose::docks(&mainland, &drawn, &sides, earlier.map_or(&[], |cells| &cells.docks));
            let names: Vec<_> = docks.iter().map(|dock| dock.side.to_string()).collect();
            notes.push(format!(
                "Proposed `{DOCKS}`: {}{}.",
                names.join(", "),
                if pier.is_empty() { "" } else { ", at the end of a new pier" }
            ));
            Ok::<_, String>((docks.iter().flat_map(|dock| dock.cell.abreast(dock.side)).collect(), pier))
        },
        Ok,
    )?;
    let ground = mask(mainland.cells().chain(pier.iter().copied()))?;

    // Nodes look best where nothing stands already.
    let is_bare =
        |cell: &Cell| baked.layers[base + 1..].iter().all(|layer| !layer.pieces.contains_key(&upright(*cell)));
    let mut free: HashSet<_> = mainland.cells().filter(|cell| !docks.contains(cell) && !pier.contains(cell)).collect();
    if free.iter().filter(|cell| is_bare(cell)).count() > free.len() / 4 {
        free.retain(is_bare);
    }
    let (proposed, spawns) = propose::markers(&ground, &free, config.bands.len());
    let mut settle = |name: String, earlier: Option<&[Cell]>, proposed: Vec<Cell>, taken: &mut HashSet<Cell>| {
        let kept = earlier.filter(|cells| cells.iter().any(|&cell| ground.contains(cell))).map(<[Cell]>::to_vec);
        let (mut cells, note) = match (marked(&name), kept) {
            (Some(cells), _) => (cells, None),
            (None, Some(cells)) => (cells, Some(format!("Kept `{name}` as it was."))),
            (None, None) => (proposed, Some(format!("Proposed `{name}`, to repaint as you like."))),
        };
        let astray = cells.iter().filter(|&&cell| !ground.contains(cell)).count();
        cells.retain(|&cell| ground.contains(cell) && taken.insert(cell));
        notes.extend(
            note.into_iter()
                .chain((astray > 0).then(|| format!("Dropped {astray} markers of `{name}` that cannot be reached."))),
        );
        cells
    };
    let mut taken = HashSet::new();
    let bands = config.bands.iter().zip(proposed);
    let candidates = bands
        .map(|(band, cells)| {
            settle(
                format!("{CANDIDATES}{}", band.id),
                earlier.map(|old| old.candidates_of(&band.id)),
                cells,
                &mut taken,
            )
        })
        .collect();
    let spawns = settle(SPAWNS.into(), earlier.map(|old| &old.spawn_points[..]), spawns, &mut HashSet::new());
    let is_known =
        |name: &&String| name.strip_prefix(CANDIDATES).is_none_or(|id| config.bands.iter().any(|band| band.id == id));
    notes.extend(
        baked
            .markers
            .keys()
            .filter(|name| !is_known(name))
            .map(|name| format!("Dropped `{name}`: the config has no such band.")),
    );
    Ok(Plan { base, ground, pier, docks, candidates, spawns })
}
