//! Finding the sockets that a land fits, and listing it for them in the config's pool.

use crate::{Created, Error, Island, LandStatus, world::cells_of};
use driftlands::rules::{
    Side, Sources,
    defs::{Config, PoolEntry},
};

/// Adds the land `id` to the pool of `config` for the sockets that it fits, or updates its entry there.
///
/// `fitted_before` are the sockets that fitted the land which this one replaces.
pub fn join(
    config: &mut Config,
    sources: &Sources,
    id: &str,
    fitted_before: &[u8],
) -> Result<Created, Error> {
    let mut sockets = fitting_sockets(config, sources, id);
    let mut notes = Vec::new();
    if sockets.is_empty() {
        notes.push(why_no_socket_fits(config, sources, id));
    }

    if let Some(entry) = config.pool.iter().find(|entry| *entry.template == *id) {
        // If the entry left out a socket that fitted, a designer chose its list, so the list stays.
        if fitted_before.iter().any(|&socket| !entry.allows(socket)) {
            sockets.retain(|&socket| entry.allows(socket));
        }
        if sockets.is_empty() {
            let reason = match notes.first() {
                Some(reason) => reason,
                None => "It fits only sockets that its pool entry leaves out.",
            };
            return Err(Error::Refused(format!(
                "`{id}` is unchanged, because it would leave the pool. {reason}"
            )));
        }
    } else if !fitted_before.is_empty() {
        // The land that this one replaces could have been in the pool, so a designer left it out.
        sockets.clear();
    } else if !sockets.is_empty() {
        config.pool.push(PoolEntry::new(id.into(), 1));
    }

    let fits_everywhere = sockets.len() == config.sockets.len();
    for entry in &mut config.pool {
        if *entry.template == *id {
            entry.sockets = if fits_everywhere {
                None
            } else {
                Some(sockets.clone())
            };
        }
    }
    Ok(Created {
        sockets,
        notes,
        status: LandStatus::Published,
    })
}

/// Whether the pool of `config` has an entry for the land `id`.
pub fn lists(config: &Config, id: &str) -> bool {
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

fn why_no_socket_fits(config: &Config, sources: &Sources, id: &str) -> String {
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
