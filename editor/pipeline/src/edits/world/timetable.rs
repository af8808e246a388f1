//! The dockings of a new world, for a project that may have errors and so no `Definitions`.

use crate::checks::fit;
use driftlands::rules::{
    Docking, Sources, TemplateId,
    tide::{Plan, Schedule},
};
use std::collections::BTreeMap;

/// The most dockings that are listed for one socket.
const MAX_PER_SOCKET: usize = 16;
/// About how many dockings are counted for the shares. That is good to a percentage point.
const COUNTED_DOCKINGS: u64 = 8192;

/// What the tide of `sources` is drawn from, if they have a config.
pub fn plan_of(sources: &Sources) -> Option<Plan> {
    Some(sources.config.as_ref()?.plan(|entry, index, socket| {
        let cells = fit::cells_of(sources, &entry.template);
        cells.is_some_and(|cells| entry.fits(index, socket, cells))
    }))
}

/// The dockings of `schedule` that dock before `end_ms`, socket by socket.
pub fn dockings_before(schedule: &Schedule, end_ms: u64) -> Vec<Docking> {
    let mut dockings = Vec::new();
    for socket in schedule.sockets() {
        let upcoming = schedule.upcoming(socket, 0).take(MAX_PER_SOCKET);
        dockings.extend(upcoming.take_while(|docking| docking.dock_ms < end_ms));
    }
    dockings
}

/// Each land's part of all dockings, from 0 to 1, once every land's first cycle has come.
///
/// With no pacing rule that follows from the weights. With any, dockings are drawn and counted.
pub fn shares(plan: &Plan) -> BTreeMap<TemplateId, f64> {
    let mut shares = BTreeMap::new();
    let sockets = plan.sockets.len().max(1) as u64;
    if plan.pacing.is_empty() {
        for socket in &plan.sockets {
            let total: u64 = socket.pool.iter().map(|it| u64::from(it.weight)).sum();
            for entry in &socket.pool {
                let share = f64::from(entry.weight) / (total.max(1) * sockets) as f64;
                *shares.entry(entry.template.clone()).or_default() += share;
            }
        }
        return shares;
    }
    let paces = plan.pacing.lands.values();
    let first = u64::from(paces.map(|pace| pace.from_cycle).max().unwrap_or(0));
    let cycles = COUNTED_DOCKINGS / sockets;
    // With whole periods taken off the offsets, all sockets are in the same round.
    let mut plan = plan.clone();
    for socket in &mut plan.sockets {
        socket.offset_ms %= plan.timing.period_ms.max(1);
    }
    let schedule = Schedule::new(0, plan);
    for cycle in first..first + cycles {
        for docking in schedule
            .sockets()
            .filter_map(|it| schedule.docking(it, cycle))
        {
            *shares.entry(docking.template).or_default() += 1.0 / (cycles * sockets) as f64;
        }
    }
    shares
}
