//! Editing the pool: each land's weight, and its list of sockets.

use super::docked;
use crate::{Error, commands::pool::fitting_sockets};
use driftlands::rules::{
    Sources, TemplateId,
    defs::{Config, PoolEntry},
};

/// Sets a land's weight. A land that joins the pool does so at the sockets where it has room.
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
    } else {
        let sockets = fitting_sockets(config, sources, id);
        if sockets.is_empty() {
            return Err(Error::Refused(format!(
                "`{id}` has no dock that faces a pier with room for it. Open it, and show it docked."
            )));
        }
        let mut entry = PoolEntry::new(id.clone(), weight);
        set_sockets(&mut entry, sockets, config.sockets.len());
        config.pool.push(entry);
    }
    Ok(())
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
        if docked::cells_of(sources, &entry.template).is_some_and(|cells| socket.fits(cells)) {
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
