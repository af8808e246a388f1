//! A client that comes late, or hears late.

use crate::util::*;
use driftlands_rules::{
    EntityKind, Host, HostOptions, SlotState, Speed, defs::Seconds, harness::Harness,
};

#[test]
fn a_joiner_gets_the_world_as_it_is_and_starts_at_home() {
    let mut play = solo_with(only("crag", 1));
    play.run_until(DOCK_MS);
    walk_to_node(&mut play, HOST, 0);
    play.run_for(20);
    let enemy = world(&play, HOST).entities().last().unwrap().id;
    let publish = |key, value: Option<&str>| Command::Publish(key, value.map(String::from));
    let published = [
        publish(1, Some("kept")),
        publish(2, Some("withdrawn")),
        publish(2, None),
    ];
    for command in [Command::Harvest(0), Command::Kill(enemy), pool_of("dunes")]
        .iter()
        .chain(&published)
    {
        play.command(HOST, Some(FIRST), command);
    }
    play.run_for(1_000);
    let guest = play.join(GUEST_PLAYER);
    play.run_for(500);

    let ours = world(&play, HOST);
    let theirs = world(&play, guest);
    assert_eq!(theirs.lands()[0].swings(), [2, 3, 3, 3, 1, 1]);
    assert_eq!(
        (theirs.lands(), theirs.entities()),
        (ours.lands(), ours.entities())
    );
    assert_eq!(
        (theirs.schedule(), theirs.known_templates()),
        (ours.schedule(), ours.known_templates())
    );
    assert_eq!(
        [1, 2].map(|key| theirs.replicated::<String>(key)),
        [Some("kept".into()), None]
    );
    assert_eq!(
        theirs
            .entities()
            .iter()
            .filter(|entity| matches!(entity.kind, EntityKind::Enemy { .. }))
            .count(),
        2
    );
    assert_eq!(play.engine(guest).body, deposit(&play, 0));
    let (layout_hash, late_ms) = activation(&play, guest, FIRST);
    assert_eq!(layout_hash, activation(&play, HOST, FIRST).0);
    assert!(
        (100..=120).contains(&late_ms),
        "{late_ms} ms is not the load and at most a frame"
    );
    assert_eq!(play.host().game().joined, [HOST_PLAYER, GUEST_PLAYER]);
}

#[test]
fn a_joiner_after_close_finds_the_gate_shut() {
    let mut play = solo();
    play.run_until(CLOSE_MS + 100);
    let guest = play.join(GUEST_PLAYER);
    play.run_for(500);
    assert_eq!(
        play.machine(guest).slots()[0].state(),
        SlotState::SoftClosed
    );
    assert!(world(&play, guest).lands()[0].is_closed() && !play.machine(guest).is_gate_open(0));
}

#[test]
fn a_joiner_between_lands_loads_nothing_of_the_last() {
    let mut play = solo();
    play.run_until(EVICT_MS);
    let guest = play.join(GUEST_PLAYER);
    play.run_until(EVICT_MS + PERIOD_MS);
    assert!(life(&play, guest, FIRST).is_empty());
    assert_eq!(life(&play, guest, SECOND), CLIENT_LIFE);
}

#[test]
fn a_distant_client_is_late_by_its_latency_and_no_more() {
    let (mut play, guest) = pair();
    play.set_latency(guest, 800);
    play.run_until(DOCK_MS + 799);
    assert_eq!(life(&play, guest, FIRST), CLIENT_LIFE[..1]);
    play.run_until(DOCK_MS + 800);
    assert_eq!(activation(&play, guest, FIRST).1, 0);
    play.run_until(EVICT_MS + 800);
    assert_eq!(life(&play, guest, FIRST), CLIENT_LIFE);
}

#[test]
fn a_client_that_slept_through_a_docking_catches_up() {
    let (mut play, guest) = pair();
    play.run_until(DOCK_MS - 500);
    play.stall(guest, 13_000);
    play.run_until(PERIOD_MS);
    assert_eq!(life(&play, guest, FIRST), CLIENT_LIFE);
    assert!(play.ledger(guest).is_zero());
    assert_eq!(play.machine(guest).ending(), None);
}

#[test]
fn a_joiner_sees_the_hosts_swings_with_every_socket_full_and_during_soft_close() {
    for join_ms in [CLOSE_MS - 2_000, CLOSE_MS + 100] {
        let mut play = solo_with(|config| {
            for socket in &mut config.sockets {
                socket.offset_seconds = Seconds(6.0);
            }
        });
        play.run_until(DOCK_MS);
        for (node, land) in world(&play, HOST).lands().to_vec().iter().enumerate() {
            play.engine_mut(HOST).body = land.node_position(node).unwrap();
            play.run_for(20);
            play.command(HOST, Some(land.id()), &Command::Harvest(node as u16));
        }
        play.run_until(join_ms);
        let guest = play.join(GUEST_PLAYER);
        play.run_for(500);

        let lands = world(&play, guest).lands();
        let swings: Vec<_> = lands.iter().map(|land| &land.swings()[..4]).collect();
        assert_eq!(
            swings,
            [[2, 3, 3, 3], [3, 2, 3, 3], [3, 3, 2, 3], [3, 3, 3, 2]]
        );
        assert_eq!(lands, world(&play, HOST).lands());
        assert!(
            (0..4).all(|socket| play.machine(guest).is_gate_open(socket) == (join_ms < CLOSE_MS))
        );
    }
}

#[test]
fn a_client_stalled_for_ten_seconds_over_an_edge_recovers() {
    for edge_ms in [DOCK_MS, CLOSE_MS, EVICT_MS] {
        let (mut play, guest) = pair();
        play.set_latency(guest, 40);
        play.run_until(edge_ms - 500);
        if edge_ms == CLOSE_MS {
            walk_to_node(&mut play, guest, 0);
            play.run_for(200);
        }
        play.stall(guest, 10_000);
        play.run_until(DOCK_MS + PERIOD_MS + 3_000);
        assert_eq!(life(&play, guest, FIRST), CLIENT_LIFE);
        assert_eq!(world(&play, guest).lands(), world(&play, HOST).lands());
        assert!(play.machine(guest).is_gate_open(0));
        assert_eq!(play.engine(guest).body, deposit(&play, 0));
    }
}

#[test]
fn a_joiner_of_a_week_old_world_replays_nothing() {
    const WEEK_MS: u64 = 7 * 24 * 3_600_000;
    let definitions = solo().definitions().clone();
    let mut options = HostOptions::new(1, None);
    options.speed = Speed::new(1_000.0).unwrap();
    let mut old = Harness::new(definitions.clone(), Probe::default(), &options);
    for _ in 0..WEEK_MS / 4_800_000 {
        old.step(4_800);
    }
    old.step(DOCK_MS / 1_000 + 1);
    let (host, _) = Host::resume(
        definitions,
        Probe::default(),
        &HostOptions::default(),
        &old.host().try_save().unwrap(),
    )
    .unwrap();

    let mut play = Harness::around(host);
    play.run_for(100);
    let guest = play.join(GUEST_PLAYER);
    play.run_for(500);
    let now = docking(&play, 0, WEEK_MS / PERIOD_MS);
    assert_eq!(life(&play, guest, now.id), CLIENT_LIFE[..3]);
    assert_eq!(
        (
            play.engine(guest).events().len(),
            play.engine(guest).loads()
        ),
        (3, &[now.template][..])
    );
}
