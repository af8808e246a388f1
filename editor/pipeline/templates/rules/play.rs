//! The rules, played on this project's own lands in virtual time. Run it with `cargo test -p rules`.

use driftlands_project::ForProject;
use driftlands_rules::{harness::Harness, prelude::*};
use rules::{Command, LOOT, Rules};

const SEED: u64 = 1;
const PLAYER: PlayerId = PlayerId(1);

#[test]
fn a_swing_at_a_node_gives_loot() {
    let mut play = Harness::for_project("..", Rules, &HostOptions::new(SEED, None));
    let guest = play.join(PLAYER);
    play.set_latency(guest, 75);
    play.run_for(1_000);

    // The guest waits for the first land, and stands at its first node.
    let schedule = play.machine(guest).world().schedule();
    let docking = schedule.docking(0, 0).unwrap();
    play.run_until(docking.dock_ms + 1_000);
    let land = play.machine(guest).world().land(docking.id).unwrap();
    play.engine_mut(guest).body = land.node_position(0).unwrap();
    play.run_for(500);

    let before = play.machine(guest).world().value(PLAYER, LOOT);
    play.command(guest, Some(docking.id), &Command::Swing);
    play.run_for(500);
    let after = play.machine(guest).world().value(PLAYER, LOOT);
    assert!(after.unwrap_or(0) > before.unwrap_or(0));

    // The loot is still theirs when the world is next hosted.
    let mut play = play.reopened(Rules, &HostOptions::new(SEED, None));
    let guest = play.join(PLAYER);
    play.run_for(500);
    assert_eq!(play.machine(guest).world().value(PLAYER, LOOT), after);
}
