//! The dockings of a new world, for a project that may have errors and so no `Definitions`.

use crate::checks::fit;
use driftlands::rules::{
    Docking, Sources,
    tide::{Plan, Schedule, SocketPlan, Weighted},
};

use super::docked;

/// The most dockings that are listed for one socket.
const MAX_PER_SOCKET: usize = 16;

/// The dockings of a new world with this `seed` that dock before `end_ms`, socket by socket.
pub fn dockings_before(sources: &Sources, seed: u64, end_ms: u64) -> Vec<Docking> {
    let Some(config) = &sources.config else {
        return Vec::new();
    };
    let mut sockets = Vec::new();
    for (index, socket) in docked::indexed_sockets(config) {
        let mut pool = Vec::new();
        for entry in &config.pool {
            let cells = fit::cells_of(sources, &entry.template);
            if cells.is_some_and(|cells| entry.fits(index, socket, cells)) {
                pool.push(Weighted {
                    template: entry.template.clone(),
                    weight: entry.weight,
                });
            }
        }
        let offset_ms = socket.offset_seconds.ms();
        sockets.push(SocketPlan { offset_ms, pool });
    }
    let timing = config.tide.timing();
    let schedule = Schedule::new(seed, Plan { timing, sockets });

    let mut dockings = Vec::new();
    for socket in schedule.sockets() {
        let upcoming = schedule.upcoming(socket, 0).take(MAX_PER_SOCKET);
        dockings.extend(upcoming.take_while(|docking| docking.dock_ms < end_ms));
    }
    dockings
}
