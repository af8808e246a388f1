//! Chooses the piers, the markers and the objects of a baked map.
//!
//! A [`Plan`] is in the land's grid, with y up.

use crate::{
    bake::{BakedMap, Drawing},
    geometry::{flip_y, mask_of},
    ground::{self, Ground},
    home, mainland,
    markers::{self, Markers},
    notes::Notes,
    objects::{self, Objects},
    request::Request,
};
use driftlands_project::layers::DOCKS;
use driftlands_rules::{
    Cell, Mask, Side,
    defs::{Cells, Socket},
};
use driftlands_terrain::docks;
use std::collections::{BTreeMap, HashSet};

/// Where the island can be walked, and what is on it.
pub struct Plan {
    pub ground: Ground,
    /// The cells of the piers that the import adds.
    pub pier: Vec<Cell>,
    /// The mainland and the piers.
    pub walkable: Mask,
    /// The cells of a land's `Docks` layer, or of the ends of home's piers.
    pub docks: Vec<Cell>,
    /// `None` for home.
    pub markers: Option<Markers>,
    /// The config's sockets, moved to the new home. Empty for a land.
    pub sockets: Vec<Socket>,
    pub objects: Objects,
}

pub fn plan(baked: &BakedMap, request: &Request, notes: &mut Notes) -> Result<Plan, String> {
    let ground = ground::choose(baked, request, notes)?;
    let mut marked_docks = markers::from_map(baked, DOCKS);
    let is_cut_off = |&dock: &Cell| ground.open.contains(dock) && !ground.mainland.contains(dock);
    if request.options.ground_at.is_some() && marked_docks.iter().any(is_cut_off) {
        marked_docks.retain(|dock| !is_cut_off(dock));
        notes.add(format!(
            "Dropped the markers of `{DOCKS}` that are cut off from --ground-at."
        ));
    }
    let mut cells = Cells::new(ground.mainland.clone());
    cells.drawn = Some(drawn_cells(baked, &ground.mainland)?);
    let objects = match &request.previous {
        Some(last) => objects::convert(&baked.objects, last.object_ids, &last.reserved_ids, notes)?,
        None => objects::convert(&baked.objects, &BTreeMap::new(), &[], notes)?,
    };
    cells.objects.clone_from(&objects.list);

    let mut plan = Plan {
        walkable: ground.mainland.clone(),
        ground,
        pier: Vec::new(),
        docks: marked_docks,
        markers: None,
        sockets: Vec::new(),
        objects,
    };
    if request.is_home {
        let piers = home::place_sockets(&cells, &plan.docks, request, notes)?;
        plan.pier = piers.planks;
        plan.docks = piers.ends;
        plan.sockets = piers.sockets;
    } else if plan.docks.is_empty() {
        propose_docks(&mut plan, &cells, request, notes);
    }
    let is_wall = |cell: &&Cell| baked.walls.contains_key(&flip_y(**cell));
    let crossed_walls = plan.pier.iter().filter(is_wall).count();
    if crossed_walls > 0 {
        notes.add(format!(
            "The way in leads over {crossed_walls} cells of wall. A layer called `{DOCKS}` puts it elsewhere."
        ));
    }
    let mut walkable = Vec::from_iter(plan.ground.mainland.cells());
    walkable.extend(&plan.pier);
    plan.walkable = mask_of(&walkable)?;
    objects::mark_out_of_reach(&mut plan.objects.list, &plan.walkable, notes);
    mainland::warn_of_cut_off(&plan.objects.list, &plan.ground.open, &plan.walkable, notes);

    if !request.is_home {
        let free = free_cells(&plan, &baked.drawings[plan.ground.base_layer + 1..]);
        let bands = &request.config.bands;
        let previous = request.previous_cells();
        plan.markers = Some(markers::choose(
            baked,
            bands,
            previous,
            &plan.walkable,
            &free,
            &plan.docks,
            notes,
        ));
        markers::note_unused_layers(baked, bands, notes);
    }
    Ok(plan)
}

fn drawn_cells(baked: &BakedMap, mainland: &Mask) -> Result<Mask, String> {
    let mut drawn = Vec::from_iter(mainland.cells());
    for sheet in baked.drawings.iter().flat_map(Drawing::sheets) {
        drawn.extend(sheet.keys().map(|&cell| flip_y(cell)));
    }
    mask_of(&drawn)
}

/// Docks for a map that marks none, on the sides that face home's piers.
fn propose_docks(plan: &mut Plan, cells: &Cells, request: &Request, notes: &mut Notes) {
    let mut sides: Vec<Side> = request
        .config
        .sockets
        .iter()
        .map(Socket::dock_side)
        .collect();
    sides.sort_by_key(|&side| side as u8);
    sides.dedup();
    let previous_docks = match request.previous_cells() {
        Some(cells) => cells.docks.as_slice(),
        None => &[],
    };
    let proposal = docks::propose(&cells.walkable, cells.drawn(), &sides, previous_docks);

    let mut side_names = Vec::new();
    for dock in &proposal.docks {
        side_names.push(dock.side.to_string());
        plan.docks.extend(dock.cell.abreast(dock.side));
    }
    let mut note = format!("Proposed `{DOCKS}`: {}", side_names.join(", "));
    if !proposal.pier.is_empty() {
        note += ", at the end of a new pier";
    }
    notes.add(note + ".");
    plan.pier = proposal.pier;
}

/// The cells that markers may be proposed on. Nodes look best where nothing stands already, so
/// these are the bare ones, unless three quarters have something of `upper_layers` on them.
fn free_cells(plan: &Plan, upper_layers: &[Drawing]) -> HashSet<Cell> {
    let mut free: HashSet<Cell> = plan.ground.mainland.cells().collect();
    for cell in plan.docks.iter().chain(&plan.pier) {
        free.remove(cell);
    }
    for object in plan.objects.list.iter().filter(|object| object.solid) {
        for y in object.cell.y..=object.high().y {
            for x in object.cell.x..=object.high().x {
                free.remove(&Cell::new(x, y));
            }
        }
    }
    let mut bare = free.clone();
    for sheet in upper_layers.iter().flat_map(Drawing::sheets) {
        for &cell in sheet.keys() {
            bare.remove(&flip_y(cell));
        }
    }
    if bare.len() > free.len() / 4 {
        bare
    } else {
        free
    }
}
