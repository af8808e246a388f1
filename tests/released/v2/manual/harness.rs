//! The example of `rules::harness`, which the guide and the manual send a reader to.

#[test]
fn the_example_runs() {
    use driftlands::rules::harness::{Harness, MachineId, sample_definitions};
    use driftlands::rules::{HostOptions, NoGame, PlayerId};

    let definitions = sample_definitions(|config| config.sockets.truncate(1));
    let mut play = Harness::new(definitions, NoGame, &HostOptions::new(7, Some(PlayerId(1))));
    let guest = play.join(PlayerId(2));
    play.set_latency(guest, 40);

    // The guest walks onto the first land, and stays too long.
    let docking = play.machine(MachineId::HOST).world().schedule().docking(0, 0).unwrap();
    play.run_until(docking.dock_ms + 100);
    let land = play.machine(guest).world().land(docking.id).unwrap();
    play.engine_mut(guest).body = land.node_position(0).unwrap();
    play.run_until(docking.evict_ms + 100);
    assert_eq!(play.engine(guest).body, play.definitions().config().sockets[0].deposit.centre());

    play.leave(MachineId::HOST);
    play.run_for(1_000);
    assert!(play.machines().all(|id| play.ledger(id).is_zero()));
}
