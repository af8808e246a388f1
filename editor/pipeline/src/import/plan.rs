//! From a baked map to a land's ground and markers.

use super::{bake::Baked, propose};
use driftlands::{
    rules::{
        Cell, Mask,
        defs::{Cells, Config},
    },
    tooling::{CANDIDATES, DOCKS, GROUND, SPAWNS, is_marker},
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
pub fn plan(
    baked: &Baked,
    config: &Config,
    earlier: Option<&Cells>,
    notes: &mut Vec<String>,
) -> Result<Plan, String> {
    let named = baked
        .layers
        .iter()
        .position(|layer| layer.is_ground() && !layer.floor.is_empty());
    let base = named
        .or(baked
            .layers
            .iter()
            .position(|layer| !layer.floor.is_empty()))
        .ok_or("it has no visible tile layer with tiles")?;
    let floors = baked
        .layers
        .iter()
        .filter(|layer| named.is_none() || layer.is_ground())
        .flat_map(|layer| &layer.floor);
    let open = mask(
        floors
            .filter(|cell| !baked.walls.contains_key(cell))
            .map(|&cell| upright(cell)),
    )?;
    let marked = |name: &str| {
        Some(
            baked
                .markers
                .get(name)?
                .iter()
                .map(|&cell| upright(cell))
                .collect::<Vec<_>>(),
        )
        .filter(|cells| !cells.is_empty())
    };
    let mainland = mask(propose::mainland(&open, marked(DOCKS).map(|cells| cells[0])).into_iter())?;
    match (mainland.cells().count(), open.cells().count()) {
        (0, _) => {
            return Err(format!(
                "all of it is wall. Only a layer called `{GROUND}` covers collision shapes under it"
            ));
        }
        (kept, all) if kept < all => notes.push(format!(
            "{} cells of ground are cut off from the rest, and stay as scenery.",
            all - kept
        )),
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
            let mut sides: Vec<_> = config
                .sockets
                .iter()
                .map(|socket| socket.side.opposite())
                .collect();
            sides.sort_by_key(|&side| side as u8);
            sides.dedup();
            let (docks, pier) = propose::docks(
                &mainland,
                &drawn,
                &sides,
                earlier.map_or(&[], |cells| &cells.docks),
            );
            let names: Vec<_> = docks.iter().map(|dock| dock.side.to_string()).collect();
            notes.push(format!(
                "Proposed `{DOCKS}`: {}{}.",
                names.join(", "),
                if pier.is_empty() {
                    ""
                } else {
                    ", at the end of a new pier"
                }
            ));
            Ok::<_, String>((
                docks
                    .iter()
                    .flat_map(|dock| dock.cell.abreast(dock.side))
                    .collect(),
                pier,
            ))
        },
        Ok,
    )?;
    let ground = mask(mainland.cells().chain(pier.iter().copied()))?;

    // Nodes look best where nothing stands already.
    let is_bare = |cell: &Cell| {
        baked.layers[base + 1..]
            .iter()
            .all(|layer| !layer.pieces.contains_key(&upright(*cell)))
    };
    let mut free: HashSet<_> = mainland
        .cells()
        .filter(|cell| !docks.contains(cell) && !pier.contains(cell))
        .collect();
    if free.iter().filter(|cell| is_bare(cell)).count() > free.len() / 4 {
        free.retain(is_bare);
    }
    // A cell is in one band only. The map's own markers come first, then those that are kept, then the proposed.
    let names: Vec<_> = config
        .bands
        .iter()
        .map(|band| format!("{CANDIDATES}{}", band.id))
        .collect();
    let own: HashSet<_> = names
        .iter()
        .flat_map(|name| marked(name))
        .flatten()
        .collect();
    let old = |id: &str| {
        earlier
            .iter()
            .flat_map(|old| old.candidates_of(id))
            .filter(|cell| !own.contains(cell))
            .copied()
            .collect()
    };
    let kept: Vec<Vec<Cell>> = config.bands.iter().map(|band| old(&band.id)).collect();
    let mut inward = propose::inward(&ground, &free);
    let spawns = propose::spawns(&inward);
    let staying = names
        .iter()
        .zip(&kept)
        .filter(|(name, _)| marked(name).is_none())
        .flat_map(|(_, cells)| cells);
    let reserved: HashSet<_> = own.iter().chain(staying).collect();
    inward.retain(|cell| !reserved.contains(cell));
    let proposed = propose::candidates(&inward, names.len());
    let mut settle =
        |name: &str, kept: Vec<Cell>, proposed: Vec<Cell>, taken: &mut HashSet<Cell>| {
            let (cells, note) = match marked(name) {
                Some(cells) => (cells, None),
                None if kept.iter().any(|&cell| ground.contains(cell)) => {
                    (kept, Some(format!("Kept `{name}` as it was.")))
                }
                None => (
                    proposed,
                    Some(format!("Proposed `{name}`, to repaint as you like.")),
                ),
            };
            let (mut cells, astray): (Vec<_>, Vec<_>) =
                cells.into_iter().partition(|&cell| ground.contains(cell));
            let shared = cells.iter().filter(|cell| taken.contains(cell)).count();
            cells.retain(|&cell| taken.insert(cell));
            notes.extend(note);
            for (count, why) in [
                (astray.len(), "cannot be reached"),
                (shared, "are in an earlier band too"),
            ] {
                notes.extend(
                    (count > 0).then(|| format!("Dropped {count} markers of `{name}` that {why}.")),
                );
            }
            cells
        };
    let mut taken = HashSet::new();
    let bands = names.iter().zip(kept).zip(proposed);
    let candidates = bands
        .map(|((name, kept), proposed)| settle(name, kept, proposed, &mut taken))
        .collect();
    let old_spawns = earlier
        .map(|old| old.spawn_points.clone())
        .unwrap_or_default();
    let spawns = settle(SPAWNS, old_spawns, spawns, &mut HashSet::new());
    for name in baked.layers.iter().map(|layer| &layer.name) {
        let proper = name
            .chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(name.to_lowercase().chars().skip(1))
            .collect::<String>();
        notes.extend(
            is_marker(&proper)
                .then(|| format!("`{name}` is drawn. If it holds markers, call it `{proper}`.")),
        );
    }
    let is_known = |name: &&String| {
        name.strip_prefix(CANDIDATES)
            .is_none_or(|id| config.bands.iter().any(|band| band.id == id))
    };
    notes.extend(
        baked
            .markers
            .keys()
            .filter(|name| !is_known(name))
            .map(|name| format!("Dropped `{name}`: the config has no such band.")),
    );
    Ok(Plan {
        base,
        ground,
        pier,
        docks,
        candidates,
        spawns,
    })
}
