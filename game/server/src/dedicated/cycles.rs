//! Decides when a run with `--cycles` is over.

use driftlands_rules::World;

/// Whether every socket has evicted its first `cycles` dockings.
pub fn cycles_are_complete(world: &World, cycles: u64) -> bool {
    let schedule = world.schedule();
    // A client has no sockets until the host has let it in.
    if schedule.sockets().is_empty() {
        return false;
    }
    for socket in schedule.sockets() {
        if let Some(next) = schedule.upcoming(socket, world.now_ms()).next()
            && next.id.cycle < cycles
        {
            return false;
        }
    }
    // A client's clock can pass an eviction before the host's message about it arrives.
    world.lands().iter().all(|land| land.id().cycle >= cycles)
}
