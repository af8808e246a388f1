//! What only an import of home does: it gives each socket a pier.

use crate::{geometry::mask_of, notes::Notes, request::Request};
use driftlands_rules::{
    Cause, Cell, Mask,
    defs::{Cells, Config, Socket, paths},
    limits,
};
use driftlands_terrain::{
    docks,
    piers::{PierEnd, pier_ends, propose_deposit},
};

/// How far a new pier may reach past all that the map draws. The first that gives lands room is taken.
const PIER_REACHES: [i32; 12] = [2, 4, 6, 8, 12, 16, 24, 32, 48, 64, 128, 256];

/// Where a socket's pier ends, before it is made longer.
struct Pier {
    end: PierEnd,
    /// Whether the map or the last import has chosen the end.
    is_fixed: bool,
}

/// The piers of the new home.
#[derive(Default)]
pub struct Piers {
    /// The cells that they add to the ground.
    pub planks: Vec<Cell>,
    /// Three cells for each.
    pub ends: Vec<Cell>,
    pub sockets: Vec<Socket>,
}

/// Moves each socket of the config to a pier of `home`, whose map has `marked` some ends.
pub fn place_sockets(
    home: &Cells,
    marked: &[Cell],
    request: &Request,
    notes: &mut Notes,
) -> Result<Piers, String> {
    let piers = choose_piers(home, marked, request)?;
    let mut built = Piers::default();
    let mut has_room = false;
    for reach in PIER_REACHES {
        let (config, cells) = build_piers(&mut built, &piers, reach, home, request)?;
        let mut sources = request.sources.clone();
        sources.config = Some(config);
        sources.home = Some(cells);
        let is_overlap =
            |cause: Cause| matches!(cause, Cause::OverlapsHome | Cause::OverlapsLand(_));
        has_room = !sources
            .findings()
            .into_iter()
            .any(|finding| finding.cause.is_some_and(is_overlap));
        if has_room || piers.iter().all(|pier| pier.is_fixed) {
            break;
        }
    }
    if !has_room {
        build_piers(&mut built, &piers, PIER_REACHES[0], home, request)?;
        notes.warn("Some lands would overlap at these piers. `lands check` names them.");
    }
    if built.sockets != request.config.sockets {
        notes.add(format!(
            "Moved the sockets in {} to the new piers. A `Docks` layer in the map chooses their ends.",
            paths::CONFIG
        ));
    }
    Ok(built)
}

/// One for each socket: an end that the map marks, the end of the last import, or a new one.
fn choose_piers(home: &Cells, marked: &[Cell], request: &Request) -> Result<Vec<Pier>, String> {
    let mut marked_ends = pier_ends(home);
    marked_ends.retain(|end| {
        end.anchor
            .abreast(end.side)
            .iter()
            .all(|cell| marked.contains(cell))
    });
    let sockets = &request.config.sockets;
    let mut piers = Vec::new();
    for (index, socket) in sockets.iter().enumerate() {
        let side = socket.side;
        let mut end = PierEnd::of(socket);
        let mut is_fixed = true;
        if let Some(position) = marked_ends.iter().position(|end| end.side == side) {
            end = marked_ends.remove(position);
        } else if !request.is_update() || !is_clear_of(end, home) {
            // The sockets of one side each get a stretch of it.
            let on_side =
                |sockets: &[Socket]| sockets.iter().filter(|other| other.side == side).count();
            let stretch = (on_side(&sockets[..index]), on_side(sockets));
            end.anchor = docks::pier_end(&home.walkable, home.drawn(), side, stretch)
                .ok_or_else(|| format!("it is too small for its {side} piers"))?;
            is_fixed = false;
        }
        piers.push(Pier { end, is_fixed });
    }
    Ok(piers)
}

/// Whether `end` lies outside all that `home` draws, with its ground behind it.
fn is_clear_of(end: PierEnd, home: &Cells) -> bool {
    let beyond = end.anchor.toward(end.side).abreast(end.side);
    !beyond.iter().any(|&cell| home.drawn().contains(cell)) && planks(end, &home.walkable).is_some()
}

/// The cells that join `end` to `ground`, if a straight pier does.
fn planks(end: PierEnd, ground: &Mask) -> Option<Vec<Cell>> {
    let mut cells = Vec::new();
    let mut middle = end.anchor;
    for _ in 0..2 * limits::LAND_SIDE_CELLS {
        let row = middle.abreast(end.side);
        let is_whole = row.iter().all(|&cell| ground.contains(cell));
        if ground.contains(middle) && (is_whole || !cells.is_empty()) {
            return Some(cells);
        }
        cells.extend(row);
        if ground.contains(middle) {
            return Some(cells);
        }
        middle = middle.toward(end.side.opposite());
    }
    None
}

/// Puts piers of this `reach` in `built`. It returns the config and the home that they make.
fn build_piers(
    built: &mut Piers,
    piers: &[Pier],
    reach: i32,
    home: &Cells,
    request: &Request,
) -> Result<(Config, Cells), String> {
    built.planks.clear();
    built.ends.clear();
    let mut config = request.config.clone();
    for (socket, pier) in config.sockets.iter_mut().zip(piers) {
        let mut end = pier.end;
        if !pier.is_fixed {
            let step = end.side.step();
            end.anchor = end.anchor + Cell::new(step.x * reach, step.y * reach);
        }
        socket.anchor = end.anchor;
        built
            .planks
            .extend(planks(end, &home.walkable).unwrap_or_default());
        built.ends.extend(end.anchor.abreast(end.side));
    }

    let with_piers =
        |mask: &Mask| mask_of(&[Vec::from_iter(mask.cells()), built.planks.clone()].concat());
    let mut cells = home.clone();
    cells.walkable = with_piers(&home.walkable)?;
    cells.drawn = Some(with_piers(home.drawn())?);
    for index in 0..config.sockets.len() {
        let Socket {
            anchor, deposit, ..
        } = config.sockets[index];
        let is_blocked = home
            .objects
            .iter()
            .any(|object| object.solid && object.contains(deposit));
        if !request.is_update() || !cells.walkable.contains(deposit) || is_blocked {
            config.sockets[index].deposit = propose_deposit(&config, &cells, anchor);
        }
    }
    built.sockets.clone_from(&config.sockets);
    Ok((config, cells))
}
