//! Editing the pool: which lands are in it, with what weight, and at which sockets.

use crate::{
    Created, Error, LandStatus,
    checks::fit::{cells_of, fitting_sockets, is_pooled, why_no_socket_fits},
};
use driftlands::rules::{
    Sources, TemplateId,
    defs::{Config, PoolEntry},
};

/// Puts the land `id`, which is not in the pool, in it at the sockets where it has room, and returns
/// those. A land that has room at none stays out.
fn add(config: &mut Config, sources: &Sources, id: &str, weight: u32) -> Vec<u8> {
    let sockets = fitting_sockets(config, sources, id);
    if !sockets.is_empty() {
        let mut entry = PoolEntry::new(id.into(), weight);
        set_sockets(&mut entry, sockets.clone(), config.sockets.len());
        config.pool.push(entry);
    }
    sockets
}

/// Sets a land's weight, which puts it in the pool or takes it out if need be.
pub fn set_weight(
    config: &mut Config,
    sources: &Sources,
    id: &TemplateId,
    weight: u32,
) -> Result<(), Error> {
    if weight == 0 {
        config.pool.retain(|entry| entry.template != *id);
    } else if let Some(entry) = config.pool.iter_mut().find(|entry| entry.template == *id) {
        entry.weight = weight;
    } else if add(config, sources, id, weight).is_empty() {
        return Err(Error::Refused(format!(
            "`{id}` has no dock that faces a pier with room for it. Open it, and show it docked."
        )));
    }
    Ok(())
}

/// Pools a land that was just made, imported again or published.
///
/// `fitted_before` are the sockets that fitted the land which this one replaces.
pub fn join(
    config: &mut Config,
    sources: &Sources,
    id: &str,
    fitted_before: &[u8],
) -> Result<Created, Error> {
    let sockets = if is_pooled(config, id) {
        update_sockets(config, sources, id, fitted_before)?
    } else if fitted_before.is_empty() {
        add(config, sources, id, 1)
    } else {
        // The land that this one replaces could have been in the pool, so a designer left it out.
        Vec::new()
    };
    let mut notes = Vec::new();
    if sockets.is_empty() && fitting_sockets(config, sources, id).is_empty() {
        notes.push(why_no_socket_fits(config, sources, id));
    }
    Ok(Created {
        sockets,
        notes,
        status: LandStatus::Published,
    })
}

/// Lists the pooled land `id` for the sockets that it fits now, and returns those.
fn update_sockets(
    config: &mut Config,
    sources: &Sources,
    id: &str,
    fitted_before: &[u8],
) -> Result<Vec<u8>, Error> {
    let would_leave = |reason: &str| {
        Error::Refused(format!(
            "`{id}` is unchanged, because it would leave the pool. {reason}"
        ))
    };
    let mut sockets = fitting_sockets(config, sources, id);
    if sockets.is_empty() {
        return Err(would_leave(&why_no_socket_fits(config, sources, id)));
    }
    for entry in config
        .pool
        .iter_mut()
        .filter(|entry| *entry.template == *id)
    {
        // If the entry left out a socket that fitted, a designer chose its list, so the list stays.
        if fitted_before.iter().any(|&socket| !entry.allows(socket)) {
            sockets.retain(|&socket| entry.allows(socket));
        }
        if sockets.is_empty() {
            return Err(would_leave(
                "It fits only sockets that its pool entry leaves out.",
            ));
        }
        set_sockets(entry, sockets.clone(), config.sockets.len());
    }
    Ok(sockets)
}

pub fn toggle_socket(config: &mut Config, id: &TemplateId, index: u8) {
    for entry in &mut config.pool {
        if entry.template == *id {
            let is_allowed = entry.allows(index);
            set_allowed(entry, index, !is_allowed, config.sockets.len());
        }
    }
}

/// Of the lands that have a dock for the socket at `index`, lets just `lands` come to it.
pub fn bring_only(config: &mut Config, sources: &Sources, index: u8, lands: &[TemplateId]) {
    let socket = &config.sockets[usize::from(index)];
    for entry in &mut config.pool {
        if cells_of(sources, &entry.template).is_some_and(|cells| socket.fits(cells)) {
            let is_allowed = lands.contains(&entry.template);
            set_allowed(entry, index, is_allowed, config.sockets.len());
        }
    }
}

/// Renumbers every list, now that the socket at `removed` is gone.
pub fn forget_socket(config: &mut Config, removed: u8) {
    for entry in &mut config.pool {
        let Some(listed) = entry.sockets.take() else {
            continue;
        };
        let kept = listed.into_iter().filter(|&index| index != removed);
        let sockets = kept.map(|index| if index > removed { index - 1 } else { index });
        set_sockets(entry, sockets.collect(), config.sockets.len());
    }
}

fn set_allowed(entry: &mut PoolEntry, socket: u8, is_allowed: bool, socket_count: usize) {
    let mut sockets = Vec::new();
    for index in (0..=u8::MAX).take(socket_count) {
        let stays = index != socket && entry.allows(index);
        if stays || (index == socket && is_allowed) {
            sockets.push(index);
        }
    }
    set_sockets(entry, sockets, socket_count);
}

/// A list of every socket is stored as no list.
fn set_sockets(entry: &mut PoolEntry, sockets: Vec<u8>, socket_count: usize) {
    let mut all = (0..=u8::MAX).take(socket_count);
    if all.all(|index| sockets.contains(&index)) {
        entry.sockets = None;
    } else {
        entry.sockets = Some(sockets);
    }
}
