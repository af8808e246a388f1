//! Works out an island's `cells.json` from its prefab's layers and objects, and finds what would spoil it.

use crate::{Island, checks::layer_names};
use driftlands::prefab::{self, Layer, ObjectNode};
use driftlands::rules::{
    Cell, Finding, Mask, Side, Sources,
    defs::{Band, Cells, Dock},
};
use driftlands_project::layers::{CANDIDATES, DOCKS, GROUND, SPAWNS, is_marker};
use std::collections::HashSet;

/// What the layers describe, as far as they can be read.
pub struct DerivedCells {
    /// `None` if there is no ground, or the island is too large.
    pub cells: Option<Cells>,
    /// The mistakes that would make `cells` differ from what the designer meant. Any of them stops
    /// an export.
    pub findings: Vec<Finding>,
}

pub fn derive_cells(
    island: &Island,
    layers: &[Layer],
    objects: &[ObjectNode],
    bands: &[Band],
) -> DerivedCells {
    let mut findings = layer_names::findings(island, layers, bands);
    let mut cells = read_cells(island, layers, bands, &mut findings);
    for node in objects {
        findings.extend_from_slice(&node.findings);
        if let Some(cells) = &mut cells {
            cells.objects.push(node.object.clone());
        }
    }

    // These cells will not be exported, so the project's validation will never see them. Their own
    // rules run here, to show the designer every mistake at once.
    if let Some(cells) = &cells
        && *island != Island::Home
        && !findings.is_empty()
    {
        let mut sources = Sources::default();
        island.set_cells(&mut sources, cells.clone());
        for finding in sources.findings() {
            if finding.rule.starts_with("cells.") || finding.rule.starts_with("object.") {
                findings.push(finding);
            }
        }
    }
    let labelled = findings.into_iter().map(|finding| island.label(finding));
    DerivedCells {
        cells,
        findings: labelled.collect(),
    }
}

fn read_cells(
    island: &Island,
    layers: &[Layer],
    bands: &[Band],
    findings: &mut Vec<Finding>,
) -> Option<Cells> {
    let masks = match Masks::read(layers) {
        Ok(masks) => masks,
        Err(limit) => {
            let message = format!("The prefab is too large: {limit}. Erase the outlying tiles.");
            findings.push(Finding::error("prefab.size", message));
            return None;
        }
    };
    if masks.ground.cells().next().is_none() {
        // A missing layer has a finding already.
        if layers.iter().any(|layer| layer.name == GROUND) {
            let message = "`Ground` has no tiles. Paint the walkable area on it.";
            findings.push(Finding::error("prefab.layer", message).layer(GROUND));
        }
        return None;
    }

    let mut cells = Cells::new(masks.walkable);
    cells.drawn = Some(masks.drawn);
    if *island != Island::Home {
        for band in bands {
            // A band with no layer is left out, so that a new band makes no `cells.json` stale.
            let name = format!("{CANDIDATES}{}", band.id);
            if layers.iter().any(|layer| layer.name == name) {
                let candidates = painted_cells(layers, &name);
                cells.candidates.insert(band.id.clone(), candidates);
            }
        }
        cells.spawn_points = painted_cells(layers, SPAWNS);
        for group in connected_groups(&painted_cells(layers, DOCKS)) {
            match read_dock(&group, &masks.ground) {
                Ok(dock) => cells.docks.push(dock),
                Err(problem) => findings.push(problem.finding(group[0])),
            }
        }
    }
    Some(cells)
}

struct Masks {
    walkable: Mask,
    /// The cells with a tile that a player sees.
    drawn: Mask,
    /// The cells with a tile on `Ground`.
    ground: Mask,
}

impl Masks {
    /// The error names the size limit that the layers pass.
    fn read(layers: &[Layer]) -> Result<Self, String> {
        Ok(Self {
            walkable: prefab::walkable(layers)?,
            drawn: mask_of_layers(layers, |name| !is_marker(name))?,
            ground: mask_of_layers(layers, |name| name == GROUND)?,
        })
    }
}

fn mask_of_layers(layers: &[Layer], is_wanted: fn(&str) -> bool) -> Result<Mask, String> {
    let mut cells = Vec::new();
    for layer in layers {
        if is_wanted(&layer.name) {
            cells.extend(layer.cells());
        }
    }
    Mask::from_cells(cells.iter().copied())
}

/// The cells of the layer `name`, in (y, x) order: Fyrox keeps no order of its own.
fn painted_cells(layers: &[Layer], name: &str) -> Vec<Cell> {
    let mut cells = Vec::new();
    for layer in layers {
        if layer.name == name {
            cells.extend(layer.cells());
        }
    }
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells.dedup();
    cells
}

/// Splits `cells` into groups that touch side to side. Each group is in (y, x) order, and not empty.
fn connected_groups(cells: &[Cell]) -> Vec<Vec<Cell>> {
    let mut unseen: HashSet<Cell> = cells.iter().copied().collect();
    let mut groups = Vec::new();
    for &first in cells {
        let mut group = Vec::new();
        let mut to_search = vec![first];
        while let Some(cell) = to_search.pop() {
            if unseen.remove(&cell) {
                group.push(cell);
                to_search.extend(Side::ALL.map(|side| cell.toward(side)));
            }
        }
        if !group.is_empty() {
            group.sort_unstable_by_key(|cell| (cell.y, cell.x));
            groups.push(group);
        }
    }
    groups
}

/// A dock is three cells in a line, with water along one side. It faces the water.
fn read_dock(group: &[Cell], ground: &Mask) -> Result<Dock, DockProblem> {
    let &[first, middle, last] = group else {
        return Err(DockProblem::NotALine);
    };
    let side = if first.y == last.y {
        Side::North
    } else if first.x == middle.x && first.x == last.x {
        Side::East
    } else {
        return Err(DockProblem::NotALine);
    };
    let is_water = |side| group.iter().all(|cell| !ground.contains(cell.toward(side)));
    let facing = match (is_water(side), is_water(side.opposite())) {
        (true, false) => side,
        (false, true) => side.opposite(),
        (false, false) => return Err(DockProblem::GroundOnBothSides),
        (true, true) => return Err(DockProblem::GroundOnNeitherSide),
    };
    Ok(Dock {
        side: facing,
        cell: middle,
    })
}

enum DockProblem {
    NotALine,
    GroundOnBothSides,
    GroundOnNeitherSide,
}

impl DockProblem {
    fn finding(self, cell: Cell) -> Finding {
        let problem = match self {
            Self::NotALine => "is not three cells in a line. Repaint it on `Docks`.",
            Self::GroundOnBothSides => {
                "has ground beyond it on both sides. Move it to the land's edge."
            }
            Self::GroundOnNeitherSide => {
                "has no ground on either side, so it faces no one way. Join it to the land."
            }
        };
        let layer = match self {
            Self::NotALine => DOCKS,
            Self::GroundOnBothSides | Self::GroundOnNeitherSide => GROUND,
        };
        Finding::error("prefab.dock", format!("The dock at {cell} {problem}"))
            .cell(cell)
            .layer(layer)
    }
}
