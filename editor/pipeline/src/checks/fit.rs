//! Which sockets a land fits.

use crate::Island;
use driftlands::rules::{
    Cell, Mask, Side, Sources,
    defs::{Cells, Config, PoolEntry},
};

/// The cells of the land `id`, if there is one and they could be read.
pub(crate) fn cells_of<'a>(sources: &'a Sources, id: &str) -> Option<&'a Cells> {
    sources.lands.get(id)?.cells.as_ref()
}

/// Whether the pool of `config` has an entry for the land `id`.
pub fn is_pooled(config: &Config, id: &str) -> bool {
    config.pool.iter().any(|entry| *entry.template == *id)
}

/// The sockets that a dock of the land `id` faces, and at which it overlaps nothing: not home, not
/// another land, and not itself at an earlier one of these sockets.
pub fn fitting_sockets(config: &Config, sources: &Sources, id: &str) -> Vec<u8> {
    let Some(cells) = cells_of(sources, id) else {
        return Vec::new();
    };
    let island = Island::Land(id.into());
    let mut trial = sources.clone();
    // Objects have no part in an overlap, and each trial would check them all.
    for land in trial.lands.values_mut() {
        if let Some(cells) = &mut land.cells {
            cells.objects.clear();
        }
    }
    let mut sockets = Vec::new();
    for (index, socket) in (0..=u8::MAX).zip(&config.sockets) {
        if !socket.fits(cells) {
            continue;
        }
        // Try the socket, and take it back if validation finds an overlap.
        sockets.push(index);
        trial.config = Some(config_with_land_at(config, id, &sockets));
        let findings = trial.findings();
        if findings.iter().any(|finding| island.is_in_overlap(finding)) {
            sockets.pop();
        }
    }
    sockets
}

/// A copy of `config` whose pool has the land `id` at just these `sockets`.
fn config_with_land_at(config: &Config, id: &str, sockets: &[u8]) -> Config {
    let mut entry = PoolEntry::new(id.into(), 1);
    entry.sockets = Some(sockets.to_vec());
    let mut config = config.clone();
    config.pool.retain(|entry| *entry.template != *id);
    // It goes first, because an overlap with a socket names only the first land that is in the way.
    config.pool.insert(0, entry);
    config
}

/// What to tell the designer of the land `id`, which has no [`fitting_sockets`].
pub fn why_no_socket_fits(config: &Config, sources: &Sources, id: &str) -> String {
    let cells = cells_of(sources, id);
    let mut sentences = Vec::new();
    let mut free_sides = Vec::new();
    for (index, socket) in (0..=u8::MAX).zip(&config.sockets) {
        let Some((cells, offset)) = cells.and_then(|it| Some((it, socket.offset_of(it)?))) else {
            free_sides.push(socket.dock_side());
            continue;
        };
        let pier = config.socket_name(index);
        let neighbours = neighbours(config, sources, id, index);
        let covered = neighbours
            .iter()
            .find_map(|other| other.covered_by(cells.drawn(), offset));
        sentences.push(match covered {
            Some(covered) => format!("At the {pier}, {covered}."),
            None => format!("At the {pier}, another land is in its way."),
        });
    }
    let mut sides = Vec::new();
    for side in Side::ALL {
        if free_sides.contains(&side) {
            sides.push(side.to_string());
        }
    }
    let sides = sides.join(" or ");
    if sentences.is_empty() {
        return format!("No dock of it faces a pier. Give it one on its {sides} side.");
    }
    let mut advice =
        "Erase what it draws there, move its dock further out, or lengthen that pier".to_owned();
    if !sides.is_empty() {
        advice += &format!(". A dock on its {sides} side would face another pier");
    }
    format!("{} {advice}.", sentences.join(" "))
}

/// An island that may be there when a land docks.
struct Neighbour<'a> {
    name: String,
    drawn: &'a Mask,
    /// From its own cells to the world's.
    offset: Cell,
}

/// Home, and then the pool's lands but `id`, at each socket but `socket` that they come to.
fn neighbours<'a>(
    config: &Config,
    sources: &'a Sources,
    id: &str,
    socket: u8,
) -> Vec<Neighbour<'a>> {
    let mut neighbours = Vec::new();
    if let Some(home) = &sources.home {
        neighbours.push(Neighbour {
            name: "home".to_owned(),
            drawn: home.drawn(),
            offset: Cell::default(),
        });
    }
    for (index, other) in (0..=u8::MAX).zip(&config.sockets) {
        for entry in &config.pool {
            if index != socket
                && *entry.template != *id
                && entry.allows(index)
                && let Some(cells) = cells_of(sources, &entry.template)
                && let Some(offset) = other.offset_of(cells)
            {
                neighbours.push(Neighbour {
                    name: format!("`{}` at the {}", entry.template, config.socket_name(index)),
                    drawn: cells.drawn(),
                    offset,
                });
            }
        }
    }
    neighbours
}

impl Neighbour<'_> {
    /// A clause that says which of a land's `drawn` cells would cover this, if any would.
    fn covered_by(&self, drawn: &Mask, offset: Cell) -> Option<String> {
        let in_land = self.drawn.cells().map(|cell| cell + self.offset - offset);
        let shared = Vec::from_iter(in_land.filter(|&cell| drawn.contains(cell)));
        let name = &self.name;
        match shared[..] {
            [] => None,
            [cell] => Some(format!("its cell {cell} would cover {name}")),
            _ => {
                let mask = Mask::from_cells(shared.iter().copied()).ok()?;
                Some(format!(
                    "{} of its cells, between {} and {}, would cover {name}",
                    shared.len(),
                    mask.low(),
                    mask.high()
                ))
            }
        }
    }
}
