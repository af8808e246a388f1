//! From a prefab's layers to its `cells.json`.

use crate::{Island, checks::layer_names};
use driftlands::{
    rules::{
        Cell, Finding, Mask, Side, Sources,
        defs::{Band, Cells, Dock},
    },
    tooling::{self, CANDIDATES, DOCKS, GROUND, Layer, SPAWNS, is_marker},
};
use std::collections::HashSet;

/// What the layers say, as far as they can be read.
pub struct DerivedCells {
    /// `None` if there is no ground, or too much.
    pub cells: Option<Cells>,
    /// The mistakes that would make `cells` something else than the designer meant.
    pub findings: Vec<Finding>,
}

pub fn derive_cells(island: &Island, layers: &[Layer], bands: &[Band]) -> DerivedCells {
    let mut findings = layer_names::findings(island, layers, bands);
    let cells = match masks(layers) {
        Ok((_, _, ground)) if ground.cells().next().is_none() => {
            let painted = layers.iter().any(|layer| layer.name == GROUND);
            findings.extend(painted.then(|| {
                Finding::error(
                    "prefab.layer",
                    "`Ground` has no tiles. Paint the walkable area on it.",
                )
            }));
            None
        }
        Ok((walkable, drawn, ground)) => {
            let mut cells = Cells::new(walkable);
            cells.drawn = Some(drawn);
            if *island != Island::Home {
                cells.candidates = bands
                    .iter()
                    .map(|band| {
                        (
                            band.id.clone(),
                            painted(layers, &format!("{CANDIDATES}{}", band.id)),
                        )
                    })
                    .collect();
                cells.spawn_points = painted(layers, SPAWNS);
                cells.docks = docks(&painted(layers, DOCKS), &ground, &mut findings);
            }
            Some(cells)
        }
        Err(limit) => {
            findings.push(Finding::error(
                "prefab.size",
                format!("The prefab is too large: {limit}. Erase the outlying tiles."),
            ));
            None
        }
    };
    // No export will bring these cells to validation, so their own rules run here.
    if let (Island::Land(_), Some(cells), false) = (island, &cells, findings.is_empty()) {
        let mut alone = Sources::default();
        island.set_cells(&mut alone, cells.clone());
        findings.extend(
            alone
                .findings()
                .into_iter()
                .filter(|finding| finding.rule.starts_with("cells.")),
        );
    }
    DerivedCells {
        cells,
        findings: findings
            .into_iter()
            .map(|finding| island.label(finding))
            .collect(),
    }
}

/// The walkable cells, the drawn ones, and those with ground.
fn masks(layers: &[Layer]) -> Result<(Mask, Mask, Mask), String> {
    let of = |wanted: fn(&str) -> bool| {
        let cells: Vec<_> = layers
            .iter()
            .filter(|layer| wanted(&layer.name))
            .flat_map(Layer::cells)
            .collect();
        Mask::from_cells(cells.iter().copied())
    };
    Ok((
        tooling::walkable(layers)?,
        of(|name| !is_marker(name))?,
        of(|name| name == GROUND)?,
    ))
}

/// The cells of the layer `name`, in (y, x) order: Fyrox keeps no order of its own.
fn painted(layers: &[Layer], name: &str) -> Vec<Cell> {
    let mut cells: Vec<_> = layers
        .iter()
        .filter(|layer| layer.name == name)
        .flat_map(Layer::cells)
        .collect();
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells.dedup();
    cells
}

fn docks(marked: &[Cell], ground: &Mask, findings: &mut Vec<Finding>) -> Vec<Dock> {
    let mut unclaimed: HashSet<_> = marked.iter().copied().collect();
    let mut docks = Vec::new();
    for &first in marked {
        let mut group = Vec::new();
        let mut open = vec![first];
        while let Some(cell) = open.pop() {
            if unclaimed.remove(&cell) {
                group.push(cell);
                open.extend(Side::ALL.map(|side| cell.toward(side)));
            }
        }
        if group.is_empty() {
            continue;
        }
        match dock(&mut group, ground) {
            Ok(dock) => docks.push(dock),
            Err(problem) => findings.push(
                Finding::error("prefab.dock", format!("The dock at {first} {problem}")).cell(first),
            ),
        }
    }
    docks
}

fn dock(group: &mut [Cell], ground: &Mask) -> Result<Dock, &'static str> {
    group.sort_unstable_by_key(|cell| (cell.y, cell.x));
    let (cell, sides) = match *group {
        [first, cell, last] if first.y == last.y => (cell, [Side::North, Side::South]),
        [first, cell, last] if first.x == last.x && first.x == cell.x => {
            (cell, [Side::East, Side::West])
        }
        _ => return Err("is not three cells in a line. Repaint it on `Docks`."),
    };
    match sides.map(|side| group.iter().all(|cell| !ground.contains(cell.toward(side)))) {
        [true, false] => Ok(Dock {
            side: sides[0],
            cell,
        }),
        [false, true] => Ok(Dock {
            side: sides[1],
            cell,
        }),
        [false, false] => Err("has ground beyond it on both sides. Move it to the land's edge."),
        [true, true] => {
            Err("has no ground on either side, so it faces no one way. Join it to the land.")
        }
    }
}
