//! Pacing rules for some of the worlds and pools, and the invariant that they hold.

use driftlands_rules::{World, defs::PoolEntry};

/// Gives the first two lands a rule each. `crag` is in every pool, and has none.
pub fn add_rules(pool: &mut [PoolEntry]) {
    for entry in pool {
        entry.unique = *entry.template == *"meadow";
        entry.rest_cycles = u32::from(*entry.template == *"dunes");
    }
}

/// A land that came under the current rules is not at another pier too, if they forbid it.
pub fn check(world: &World) {
    let schedule = world.schedule();
    for land in world.lands() {
        let docking = land.docking();
        let pace = schedule.plan().pacing.of(&docking.template);
        if docking.id.epoch == schedule.epoch() && (pace.unique || pace.rest_cycles > 0) {
            let lands = world.lands().iter();
            let count = lands.filter(|it| it.docking().template == docking.template);
            assert_eq!(count.count(), 1, "pacing: {docking:?} is there twice");
        }
    }
}
