//! Adding, moving and removing a socket, with all that must follow for the project to pass.

use super::{
    PierEnd,
    docked::{self, Placed},
    pool,
};
use crate::checks::fit;
use crate::{Error, Island};
use driftlands::rules::{
    Sources, TemplateId,
    defs::{Cells, Config, Seconds, Socket, paths},
    limits,
};
use driftlands_terrain::piers::propose_deposit;

pub fn get(config: &mut Config, index: u8) -> Result<&mut Socket, Error> {
    let socket = config.sockets.get_mut(usize::from(index));
    socket.ok_or_else(|| Error::Refused(format!("{} has that socket no more.", paths::CONFIG)))
}

/// Adds a socket at `end`, for the lands that have room there.
pub fn add(config: &mut Config, sources: &Sources, end: PierEnd) -> Result<String, Error> {
    if config.sockets.len() >= limits::SOCKETS {
        let message = format!("A world has at most {} sockets.", limits::SOCKETS);
        return Err(Error::Refused(message));
    }
    let index = config.sockets.len() as u8;
    let deposit = propose_deposit(config, home(sources)?, end.anchor);
    let mut socket = Socket::new(end.side, end.anchor, deposit);
    socket.offset_seconds = quietest_offset(config);
    let lands = lands_with_room(config, sources, &socket, index)?;
    config.sockets.push(socket);
    pool::bring_only(config, sources, index, &lands);

    let name = config.socket_name(index);
    Ok(format!("Added the {name}, for {}.", list_of_lands(&lands)))
}

/// Moves the socket at `index` to `end`. Lands come to it, or stop coming, as they have room.
pub fn move_to(
    config: &mut Config,
    sources: &Sources,
    index: u8,
    end: PierEnd,
) -> Result<String, Error> {
    let home = home(sources)?;
    let old = get(config, index)?.clone();
    let mut socket = old.clone();
    socket.side = end.side;
    socket.anchor = end.anchor;
    let is_cut_off = !home
        .walkable
        .reachable_from(end.anchor)
        .contains(old.deposit);
    if old.side != end.side || is_cut_off {
        socket.deposit = propose_deposit(config, home, end.anchor);
    }

    // A land that had room at the old place and did not come was kept off by a designer.
    let had_room = lands_with_room(config, sources, &old, index).unwrap_or_default();
    let mut lands = lands_with_room(config, sources, &socket, index)?;
    for entry in &config.pool {
        if !entry.allows(index) && had_room.contains(&entry.template) {
            lands.retain(|id| *id != entry.template);
        }
    }
    *get(config, index)? = socket;
    pool::bring_only(config, sources, index, &lands);

    let name = config.socket_name(index);
    let summary = format!("Moved. It is the {name}, for {}.", list_of_lands(&lands));
    Ok(summary + &drop_stranded_lands(config, sources))
}

pub fn remove(config: &mut Config, sources: &Sources, index: u8) -> Result<String, Error> {
    get(config, index)?;
    if config.sockets.len() == 1 {
        let message = "A world needs one socket. Add another first, or drag this one.";
        return Err(Error::Refused(message.into()));
    }
    let name = config.socket_name(index);
    config.sockets.remove(usize::from(index));
    pool::forget_socket(config, index);
    Ok(format!("Removed the socket of the {name}.") + &drop_stranded_lands(config, sources))
}

fn home(sources: &Sources) -> Result<&Cells, Error> {
    let message = || format!("{} cannot be read. Open and save home.", paths::HOME_CELLS);
    let home = sources.home.as_ref();
    home.ok_or_else(|| Error::Refused(message()))
}

/// The pooled lands that would overlap nothing if `socket` were the one at `index`. If there are
/// none, the error says why.
fn lands_with_room(
    config: &Config,
    sources: &Sources,
    socket: &Socket,
    index: u8,
) -> Result<Vec<TemplateId>, Error> {
    let obstacles = docked::obstacles(config, sources, Some(index));
    let lands = docked::lands_with_room(config, sources, socket, &obstacles);
    if !lands.is_empty() {
        return Ok(lands);
    }
    for entry in &config.pool {
        if let Some(land) = Placed::at(socket, sources, &entry.template)
            && let Some(obstacle) = land.first_in_the_way(&obstacles)
        {
            let covered = match &obstacle.island {
                Island::Home => "home".to_owned(),
                Island::Land(id) => format!("`{id}` at another pier"),
            };
            return Err(Error::Refused(format!(
                "No land has room there: `{}` would overlap {covered}. Lengthen the pier.",
                entry.template
            )));
        }
    }
    Err(Error::Refused(format!(
        "No land of the pool has a dock on its {} side, to meet that pier.",
        socket.dock_side()
    )))
}

/// The middle of the longest part of the period in which no land docks.
fn quietest_offset(config: &Config) -> Seconds {
    let period = config.tide.period_seconds.0;
    let mut phases = Vec::new();
    for socket in &config.sockets {
        phases.push(socket.offset_seconds.0.rem_euclid(period));
    }
    phases.sort_by(f64::total_cmp);
    phases.extend(phases.first().map(|first| first + period));
    let gap = |pair: &[f64]| pair[1] - pair[0];
    let longest = phases.windows(2).max_by(|a, b| gap(a).total_cmp(&gap(b)));
    let middle = longest.map_or(0.0, |pair| pair[0].midpoint(pair[1]).round() % period);
    Seconds(if middle.is_finite() { middle } else { 0.0 })
}

/// Takes the lands that no socket is left for out of the pool, and says so if there are any.
fn drop_stranded_lands(config: &mut Config, sources: &Sources) -> String {
    let mut stranded = Vec::new();
    for entry in &config.pool {
        if let Some(cells) = fit::cells_of(sources, &entry.template)
            && !docked::indexed_sockets(config)
                .any(|(index, socket)| entry.fits(index, socket, cells))
        {
            stranded.push(entry.template.clone());
        }
    }
    if stranded.is_empty() {
        return String::new();
    }
    config
        .pool
        .retain(|entry| !stranded.contains(&entry.template));
    let lands = list_of_lands(&stranded);
    format!(" With no pier to dock at, {lands} left the pool.")
}

/// The names of a few lands, or the count of many.
fn list_of_lands(lands: &[TemplateId]) -> String {
    match lands {
        [only] => only.to_string(),
        [others @ .., last] if others.len() < 4 => format!("{} and {last}", others.join(", ")),
        _ => format!("{} lands", lands.len()),
    }
}
