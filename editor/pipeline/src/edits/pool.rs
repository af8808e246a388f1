//! Editing the pool: which lands are in it, with what weight, and at which sockets.

use crate::{
    Created, Error, LandStatus,
    checks::fit::{cells_of, fitting_sockets, is_pooled, why_no_socket_fits},
};
use driftlands::rules::{
    Finding, Sources, TemplateId,
    defs::{self, Config, PoolEntry, Socket},
};
use serde::{Deserialize, Serialize};

/// What the config said of a removed land. Each entry has its index in its list, because the
/// order of the pool decides which land a seed draws.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PoolRecord {
    version: u32,
    pool_entry: Option<PoolEntry>,
    pool_index: Option<usize>,
    starting_index: Option<usize>,
    /// Those that the indices of `pool_entry` stood for.
    #[serde(default)]
    sockets: Vec<Socket>,
}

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
            "`{id}` has room at no pier. {}",
            why_no_socket_fits(config, sources, id)
        )));
    }
    Ok(())
}

/// The entry of the land `id`, to be edited.
pub fn entry<'a>(config: &'a mut Config, id: &str) -> Result<&'a mut PoolEntry, Error> {
    let entry = config.pool.iter_mut().find(|entry| *entry.template == *id);
    entry.ok_or_else(|| Error::Refused(format!("`{id}` is not in the pool.")))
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
    if config
        .pool
        .iter()
        .any(|it| it.unique || it.from_cycle > 0 || it.rest_cycles > 0)
    {
        let mut edited = sources.clone();
        edited.config = Some(config.clone());
        if let Some(Finding { message, .. }) = pacing_error(&edited) {
            return Err(Error::Refused(format!("`{id}` is unchanged. {message}")));
        }
    }
    Ok(sockets)
}

/// The first finding that the pool's rules could leave a socket empty. No one land owns it.
pub fn pacing_error(sources: &Sources) -> Option<Finding> {
    let mut findings = sources.findings().into_iter();
    findings.find(|finding| finding.rule == "config.pacing")
}

/// Takes the land `id` out of the pool and the starting lands.
pub fn take_out(config: &mut Config, id: &str) -> PoolRecord {
    let pool_index = config.pool.iter().position(|entry| *entry.template == *id);
    let starting = &mut config.starting_templates;
    let record = PoolRecord {
        version: defs::VERSION,
        pool_entry: pool_index.map(|index| config.pool[index].clone()),
        pool_index,
        sockets: config.sockets.clone(),
        starting_index: starting.iter().position(|other| **other == *id),
    };
    starting.retain(|other| **other != *id);
    config.pool.retain(|entry| *entry.template != *id);
    record
}

/// Undoes [`take_out`], in a config that may have changed since.
pub fn put_back(config: &mut Config, id: &str, record: &PoolRecord) {
    if let Some(entry) = &record.pool_entry
        && !is_pooled(config, id)
    {
        let mut entry = entry.clone();
        entry.template = id.into();
        if let Some(indices) = &entry.sockets {
            entry.sockets = Some(same_sockets(indices, &record.sockets, &config.sockets));
        }
        let index = record.pool_index.unwrap_or(usize::MAX);
        config.pool.insert(index.min(config.pool.len()), entry);
    }
    let starting = &mut config.starting_templates;
    if let Some(index) = record.starting_index
        && !starting.contains(&id.into())
    {
        starting.insert(index.min(starting.len()), id.into());
    }
}

/// The indices in `new` of the sockets that had `indices` in `old`. One that has been moved is found
/// by its side.
fn same_sockets(indices: &[u8], old: &[Socket], new: &[Socket]) -> Vec<u8> {
    let mut found = Vec::new();
    for socket in indices
        .iter()
        .filter_map(|&index| old.get(usize::from(index)))
    {
        let on_side = (0..=u8::MAX)
            .zip(new)
            .filter(|(_, other)| other.side == socket.side);
        if let Some((index, _)) = on_side.min_by_key(|(_, other)| other.anchor != socket.anchor)
            && !found.contains(&index)
        {
            found.push(index);
        }
    }
    found
}

/// `config` with `new` wherever it has `old`. An entry that named `new` before there was such a
/// land gives way.
pub fn with_new_id(config: &Config, old: &str, new: &str) -> Config {
    let mut config = config.clone();
    if is_pooled(&config, old) {
        config.pool.retain(|entry| *entry.template != *new);
    }
    if config.starting_templates.contains(&old.into()) {
        config.starting_templates.retain(|id| **id != *new);
    }
    let pooled = config.pool.iter_mut().map(|entry| &mut entry.template);
    for id in pooled.chain(&mut config.starting_templates) {
        if **id == *old {
            *id = new.into();
        }
    }
    config
}

/// Gives `config` the entry that the land `id` has in `trial`, a copy of it with fewer lands.
pub fn copy_entry(trial: &Config, config: &mut Config, id: &str) {
    let entries = trial.pool.iter().filter(|entry| *entry.template == *id);
    config.pool.extend(entries.cloned());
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
