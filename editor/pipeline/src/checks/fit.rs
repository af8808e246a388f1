//! Which sockets a land fits.

use crate::Island;
use driftlands::rules::{
    Side, Sources,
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
    if let Some(cells) = cells_of(sources, id)
        && config.sockets.iter().any(|socket| socket.fits(cells))
    {
        return "At every socket it would cover home or another land. Draw nothing beyond its docks, or lengthen a pier.".into();
    }
    let mut useful_sides = Vec::new();
    for side in Side::ALL {
        if config
            .sockets
            .iter()
            .any(|socket| socket.dock_side() == side)
        {
            useful_sides.push(side.to_string());
        }
    }
    format!(
        "No dock of it faces a pier. Give it one on its {} side.",
        useful_sides.join(" or ")
    )
}
