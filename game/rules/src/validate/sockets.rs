//! The rules for how each socket lies on home, named `world.*`.

use super::{LandCells, overlap::OverlapCheck};
use crate::{
    Cell, Finding,
    defs::{Cells, Config, Socket, paths},
};

pub(super) fn check(config: &Config, home: &Cells, lands: &LandCells, findings: &mut Vec<Finding>) {
    let mut overlaps = OverlapCheck::new(config, home, lands);
    for (index, socket) in config.indexed_sockets() {
        let pier = config.socket_name(index);
        check_deposit(&pier, socket, home, findings);
        // With a wrong anchor every land lies in the wrong place, so overlaps would be noise.
        if anchor_is_pier_end(socket, home) {
            overlaps.check_socket(index, socket, findings);
        } else {
            findings.push(anchor_error(&pier, socket));
        }
    }
}

/// Players are moved to the deposit point when a land closes, so they must be able to walk from it.
fn check_deposit(pier: &str, socket: &Socket, home: &Cells, findings: &mut Vec<Finding>) {
    let walkable = &home.walkable;
    let deposit = socket.deposit;
    let problem = if !walkable.contains(deposit) {
        "is not walkable home"
    } else if walkable.contains(socket.anchor)
        && !walkable.reachable_from(socket.anchor).contains(deposit)
    {
        "is cut off from its pier"
    } else {
        return;
    };
    let message =
        format!("The deposit point {deposit} of the {pier} {problem}. Move it to open ground.");
    findings.push(error("world.deposit", message, deposit));
}

/// Whether the anchor and the cells on both sides of it are walkable, with nothing walkable beyond.
fn anchor_is_pier_end(socket: &Socket, home: &Cells) -> bool {
    for cell in socket.anchor.abreast(socket.side) {
        let beyond = cell.toward(socket.side);
        if !home.walkable.contains(cell) || home.walkable.contains(beyond) {
            return false;
        }
    }
    true
}

fn anchor_error(pier: &str, socket: &Socket) -> Finding {
    let message = format!(
        "The anchor {} of the {pier} is not the last walkable cell in the middle of a pier that points {}. Move it there; a pier's end is three cells wide.",
        socket.anchor, socket.side
    );
    error("world.anchor", message, socket.anchor)
}

fn error(rule: &str, message: String, cell: Cell) -> Finding {
    Finding::error(rule, message).file(paths::CONFIG).cell(cell)
}
