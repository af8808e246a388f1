//! The piers of home that have no socket.

use super::docked;
use driftlands::rules::{Sources, defs::Socket};
use driftlands_terrain::piers::PierEnd;
use std::collections::HashSet;

/// A pier, or a straight stretch of quay, that has no socket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FreePier {
    /// The middle of its end.
    pub end: PierEnd,
    /// Whether a land of the pool could dock there and overlap nothing.
    pub has_room: bool,
}

/// One place for a new socket in each unbroken row of `ends` that has none.
pub fn free_piers(sources: &Sources, ends: &[PierEnd]) -> Vec<FreePier> {
    let Some(config) = &sources.config else {
        return Vec::new();
    };
    let is_end: HashSet<PierEnd> = ends.iter().copied().collect();
    let taken: Vec<PierEnd> = config.sockets.iter().map(PierEnd::of).collect();
    let obstacles = docked::obstacles(config, sources, None);
    let mut piers = Vec::new();
    for &first in ends {
        let along = first.side.left();
        if is_end.contains(&first.toward(along.opposite())) {
            continue;
        }
        let mut row = Vec::new();
        let mut next = first;
        while is_end.contains(&next) {
            row.push(next);
            next = next.toward(along);
        }
        if row.iter().any(|end| taken.contains(end)) {
            continue;
        }
        let end = row[row.len() / 2];
        let socket = Socket::new(end.side, end.anchor, end.anchor);
        let has_room = !docked::lands_with_room(config, sources, &socket, &obstacles).is_empty();
        piers.push(FreePier { end, has_room });
    }
    piers
}
