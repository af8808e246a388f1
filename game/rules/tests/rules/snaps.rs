//! How the host moves players, whose bodies it does not own.

use crate::util::*;
use driftlands_rules::{DockingId, Effect, PlayerId, Point, Pose, harness::MachineId};

fn host_pose(play: &Play, player: PlayerId) -> Pose {
    world(play, HOST).player(player).unwrap().pose
}

/// Whether each snap was soft, but for the one that put the player at home.
fn soft_flags(play: &Play, id: MachineId) -> Vec<bool> {
    play.engine(id).snaps()[1..]
        .iter()
        .map(|snap| snap.soft)
        .collect()
}

/// Both players stand on the first land, just before it closes.
fn pair_on_land() -> (Play, MachineId, Point) {
    let (mut play, guest) = pair();
    play.run_until(DOCK_MS);
    let [_, node] = [HOST, guest].map(|id| walk_to_node(&mut play, id, 0));
    play.run_until(CLOSE_MS - 1);
    (play, guest, node)
}

#[test]
fn close_sets_everyone_down_softly_before_the_teardown() {
    let (mut play, guest, node) = pair_on_land();
    assert_eq!(
        (
            host_pose(&play, GUEST_PLAYER).at,
            host_pose(&play, GUEST_PLAYER).on
        ),
        (node, Some(FIRST))
    );
    play.run_until(CLOSE_MS);
    for id in [HOST, guest] {
        assert_eq!(
            (play.engine(id).body, play.ledger(id).land_colliders),
            (deposit(&play, 0), 1)
        );
    }
    play.run_until(PERIOD_MS);
    assert_eq!([HOST, guest].map(|id| soft_flags(&play, id)), [[true]; 2]);
}

#[test]
fn only_those_on_the_closing_land_are_moved_and_to_its_own_pier() {
    let (mut play, guest) = pair_with(|_| {});
    play.run_until(12_000);
    let north = world(&play, HOST)
        .land(DockingId { socket: 1, ..FIRST })
        .unwrap()
        .node_position(0)
        .unwrap();
    play.engine_mut(guest).body = north;
    play.run_until(EVICT_MS);
    assert_eq!(play.engine(guest).body, north);
    play.run_until(CLOSE_MS + 5_000);
    assert_eq!(play.engine(guest).body, deposit(&play, 1));
    assert_eq!(
        [HOST, guest].map(|id| soft_flags(&play, id)),
        [vec![], vec![true]]
    );
}

#[test]
fn the_record_moves_at_once_and_older_positions_are_dropped() {
    let (mut play, guest, node) = pair_on_land();
    play.set_latency(guest, 400);
    while play.now_ms() < CLOSE_MS + 1_500 {
        play.step(1);
        assert_eq!(host_pose(&play, GUEST_PLAYER).at, deposit(&play, 0));
        assert_eq!(
            play.engine(guest).body == node,
            play.now_ms() < CLOSE_MS + 400
        );
    }
    assert_eq!(soft_flags(&play, guest), [true]);

    play.engine_mut(guest).body = Point::new(1.0, 1.0);
    play.run_for(600);
    assert_eq!(host_pose(&play, GUEST_PLAYER).at, Point::new(1.0, 1.0));
}

#[test]
fn a_position_on_a_closed_land_earns_another_snap() {
    let (mut play, guest, node) = pair_on_land();
    play.run_until(CLOSE_MS + 200);
    for id in [HOST, guest] {
        play.engine_mut(id).body = node;
    }
    play.run_until(PERIOD_MS);
    for id in [HOST, guest] {
        assert_eq!(
            (soft_flags(&play, id), play.engine(id).body),
            (vec![true, true], deposit(&play, 0))
        );
    }
}

#[test]
fn a_crossing_that_is_heard_of_after_the_evict_is_snapped_hard() {
    let (mut play, guest) = pair();
    play.run_until(CLOSE_MS - 500);
    play.set_latency(guest, 3_000);
    walk_to_node(&mut play, guest, 0);
    play.run_until(PERIOD_MS + 3_000);
    assert_eq!(
        (soft_flags(&play, guest), play.engine(guest).body),
        (vec![false], deposit(&play, 0))
    );
}

#[test]
fn a_straggler_is_snapped_hard_at_evict() {
    let (mut play, guest, _) = pair_on_land();
    for id in [HOST, guest] {
        play.engine_mut(id).follows_snaps = false;
    }
    play.run_until(EVICT_MS - 1);
    assert_eq!([HOST, guest].map(|id| soft_flags(&play, id)), [[true]; 2]);
    play.run_until(EVICT_MS);
    assert_eq!(
        [HOST, guest].map(|id| soft_flags(&play, id)),
        [[true, false]; 2]
    );
    assert_eq!(
        life(&play, HOST, FIRST)[5..7],
        ["EvictionExpired", "LandNetDespawned"]
    );

    play.engine_mut(guest).follows_snaps = true;
    play.run_for(500);
    assert_eq!(
        (play.engine(guest).body, soft_flags(&play, guest).len()),
        (deposit(&play, 0), 2)
    );
}

#[test]
fn a_straggler_hears_of_the_hard_snap_before_the_despawn() {
    let (mut play, guest, _) = pair_on_land();
    play.engine_mut(guest).follows_snaps = false;
    play.run_until(EVICT_MS - 1);
    play.host_mut().tick(HOST.real_ms(EVICT_MS));
    while play.machine(guest).pending_snap().unwrap().soft {
        let (_, packet) = play.host_mut().poll_packet().expect("a hard snap");
        play.client_mut(guest)
            .handle_message(&packet.bytes, guest.real_ms(EVICT_MS));
    }
    assert!(world(&play, guest).land(FIRST).is_some());
    assert_eq!(
        play.client_mut(guest).machine_mut().driver().poll_effect(),
        None::<Effect>
    );
}

#[test]
fn a_game_snaps_players_within_the_world() {
    let (mut play, guest) = pair();
    play.run_for(100);
    for to in [
        Point::new(-2.0, 2.0),
        Point::new(1e9, 0.0),
        Point::new(f32::NAN, 0.0),
    ] {
        play.command(guest, None, &Command::Snap(to));
    }
    play.run_for(300);
    assert_eq!(
        (play.engine(guest).body, play.engine(guest).refusals().len()),
        (Point::new(-2.0, 2.0), 2)
    );
}

#[test]
fn a_position_outside_the_world_is_ignored() {
    let (mut play, guest) = pair();
    play.run_for(100);
    for at in [
        Point::new(f32::NAN, 0.0),
        Point::new(0.0, f32::INFINITY),
        Point::new(1e9, 0.0),
    ] {
        play.engine_mut(guest).body = at;
        play.run_for(300);
        assert_eq!(host_pose(&play, GUEST_PLAYER).at, deposit(&play, 0));
    }
}
