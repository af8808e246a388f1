//! Chooses a baked map's floors, and the part of them that can be walked. The masks have y up.

use crate::{
    background,
    bake::{BakedMap, Surface},
    conventions,
    geometry::flip_y,
    mainland,
    map::Content,
    notes::Notes,
    request::Request,
};
use driftlands_project::layers::GROUND;
use driftlands_rules::Mask;
use fxhash::FxHashSet;

pub struct Ground {
    /// The index of the layer whose walkable part becomes `Ground`.
    pub base_layer: usize,
    /// The indices of the layers that are walked on.
    pub floor_layers: Vec<usize>,
    /// The cells that have a floor and no wall.
    pub open: Mask,
    /// The part of `open` that players can get to.
    pub mainland: Mask,
}

/// How much of a surface is floor.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Floor {
    None,
    /// Only its tiles that fill their cells. The others may be a coast's edge, over the sea.
    Filled,
    All,
}

pub fn choose(baked: &BakedMap, request: &Request, notes: &mut Notes) -> Result<Ground, String> {
    let surfaces = &baked.surfaces;
    if surfaces.is_empty() {
        return Err("it has no visible tile layer with tiles".into());
    }
    let ground_layer = surfaces.iter().position(is_called_ground);
    let mut floors = Vec::new();
    for (position, surface) in surfaces.iter().enumerate() {
        floors.push(floor_of(surface, position, ground_layer));
    }
    let mut open = open_cells(baked, &floors)?;

    // The names misled, if they leave next to nothing.
    let mut widest = floors.clone();
    for (floor, surface) in widest.iter_mut().zip(surfaces) {
        let has_no_floor = floors.iter().all(|&floor| floor == Floor::None);
        if surface.is_floor.is_none()
            && (has_no_floor || !is_backdrop(surface))
            && *floor == Floor::None
        {
            *floor = Floor::All;
        }
    }
    if widest != floors {
        let wider = open_cells(baked, &widest)?;
        if 4 * count(&open) < count(&wider) {
            floors = widest;
            open = wider;
        }
    }

    if count(&open) == 0 {
        return Err(format!(
            "all of it is wall. Open a layer with --layer NAME=floor, or tiles with --open-tiles. Only a layer called `{GROUND}` covers collision shapes under it"
        ));
    }
    note_floors(surfaces, &floors, notes);
    let mainland = mainland::choose(&open, baked, request, notes)?;
    let mut floor_layers = Vec::new();
    for (surface, &floor) in surfaces.iter().zip(&floors) {
        if floor != Floor::None {
            floor_layers.push(surface.index);
        }
    }
    let first_floor = floors.iter().position(|&floor| floor != Floor::None);
    let base = ground_layer.or(first_floor).unwrap_or(0);
    Ok(Ground {
        base_layer: surfaces[base].index,
        floor_layers,
        open,
        mainland,
    })
}

fn is_called_ground(surface: &Surface) -> bool {
    surface.layer.name.eq_ignore_ascii_case(GROUND)
}

/// Whether it is the sea or the sky, or a picture that does not say that it is a floor.
fn is_backdrop(surface: &Surface) -> bool {
    let layer = surface.layer;
    let is_picture = matches!(layer.content, Content::Picture(_));
    layer.names().any(conventions::is_surroundings)
        || (is_picture && !conventions::is_floor(&layer.name))
}

/// `position` is that of `surface` among all, and `ground_layer` that of the one called `Ground`.
fn floor_of(surface: &Surface, position: usize, ground_layer: Option<usize>) -> Floor {
    let is_named_floor = surface.layer.names().any(conventions::is_floor);
    match (surface.is_floor, ground_layer) {
        (Some(true), _) => Floor::All,
        (Some(false), _) => Floor::None,
        _ if is_called_ground(surface) => Floor::All,
        _ if is_backdrop(surface) => Floor::None,
        (None, Some(ground)) if !is_named_floor && position < ground => Floor::None,
        (None, Some(_)) if !is_named_floor => Floor::Filled,
        _ => Floor::All,
    }
}

fn open_cells(baked: &BakedMap, floors: &[Floor]) -> Result<Mask, String> {
    let mut cells = Vec::new();
    for (surface, &floor) in baked.surfaces.iter().zip(floors) {
        if floor != Floor::None {
            cells.extend_from_slice(&surface.filled);
        }
        if floor == Floor::All {
            cells.extend_from_slice(&surface.partial);
        }
    }
    if background::is_layer(baked.surfaces[0].layer) && floors[0] != Floor::None {
        // It lies under the map's water too.
        let mut water = FxHashSet::default();
        for (surface, &floor) in baked.surfaces.iter().zip(floors) {
            if floor == Floor::None && is_backdrop(surface) {
                water.extend(surface.filled.iter().copied());
            }
        }
        let background = &baked.surfaces[0];
        let own = background.filled.len() + background.partial.len();
        let others = cells.split_off(own);
        cells.retain(|cell| !water.contains(cell));
        cells.extend(others);
    }
    cells.retain(|cell| !baked.walls.contains_key(cell));
    Mask::from_cells(cells.iter().map(|&cell| flip_y(cell)))
}

fn count(mask: &Mask) -> usize {
    mask.cells().count()
}

fn note_floors(surfaces: &[Surface], floors: &[Floor], notes: &mut Notes) {
    let mut walked = Vec::new();
    let mut not_walked = Vec::new();
    for (surface, &floor) in surfaces.iter().zip(floors) {
        let list = if floor == Floor::None {
            &mut not_walked
        } else {
            &mut walked
        };
        if surface.is_floor.is_none() {
            list.push(surface.layer.name.as_str());
        }
    }
    notes.inferred(
        "Floor, where there is no wall",
        walked,
        "--layer NAME=scenery takes one out",
    );
    notes.inferred("No floor", not_walked, "--layer NAME=floor makes one so");
}
