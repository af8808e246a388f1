//! Players' commands.

use crate::util::*;
use driftlands_rules::{PlayerId, Refusal};

#[test]
fn commands_resolve_in_arrival_order() {
    let (mut play, far) = pair();
    let near = play.join(PlayerId(3));
    play.run_for(100);
    play.set_latency(far, 50);
    play.set_latency(near, 10);
    for (id, mark) in [(far, 1), (near, 2), (far, 3), (HOST, 4)] {
        play.command(id, None, &Command::Mark(mark));
    }
    assert_eq!(
        play.host().game().marks,
        [],
        "a command ran outside the tick"
    );
    play.step(100);
    assert_eq!(
        play.host().game().marks,
        [
            (HOST_PLAYER, 4),
            (PlayerId(3), 2),
            (GUEST_PLAYER, 1),
            (GUEST_PLAYER, 3)
        ]
    );
}

#[test]
fn a_command_that_comes_again_resolves_once() {
    let (mut play, guest) = pair();
    play.run_for(100);
    play.client_mut(guest).command(None, &Command::Mark(1));
    let packet = play.client_mut(guest).poll_packet().unwrap();
    for _ in 0..2 {
        let real_ms = HOST.real_ms(play.now_ms());
        for _ in 0..2 {
            play.host_mut()
                .handle_message(guest.peer(), &packet.bytes, real_ms);
        }
        play.run_for(100);
    }
    play.command(guest, None, &Command::Mark(2));
    play.run_for(100);
    assert_eq!(
        play.host().game().marks,
        [(GUEST_PLAYER, 1), (GUEST_PLAYER, 2)]
    );
}

#[test]
fn the_first_arrival_gets_the_last_swing() {
    let (mut play, guest) = pair();
    play.run_until(DOCK_MS);
    for id in [HOST, guest] {
        walk_to_node(&mut play, id, 4);
    }
    play.run_for(20);
    play.set_latency(guest, 5);
    for id in [guest, HOST] {
        play.command(id, Some(FIRST), &Command::Harvest(4));
    }
    play.run_for(100);
    assert_eq!(
        [HOST, guest].map(|id| play.engine(id).refusals()),
        [&[][..], &[Refusal::Spent]]
    );
    assert_eq!(world(&play, guest).lands()[0].swings(), [3, 3, 3, 3, 0, 1]);
}

#[test]
fn arrival_before_close_is_resolved_and_at_close_is_refused() {
    // The tick that drains them is past the close, or even past the evict.
    for frame_ms in [200, 3_000] {
        for (latency_ms, refusals) in [(99, &[][..]), (100, &[Refusal::Closed])] {
            let (mut play, guest) = pair();
            play.run_until(DOCK_MS);
            walk_to_node(&mut play, guest, 0);
            play.run_until(CLOSE_MS - 100);
            play.set_latency(guest, latency_ms);
            play.command(guest, Some(FIRST), &Command::Harvest(0));
            play.command(guest, None, &Command::Mark(1));
            play.step(frame_ms);
            if let Some(land) = world(&play, HOST).land(FIRST) {
                assert_eq!(land.swings()[0], if refusals.is_empty() { 2 } else { 3 });
            }
            play.run_for(200);
            assert_eq!(play.engine(guest).refusals(), refusals);
            assert_eq!(play.host().game().marks.len(), 1);
        }
    }
}

#[test]
fn a_command_in_the_tick_of_dock_sees_the_land_but_no_enemies() {
    let mut play = solo();
    play.run_until(DOCK_MS - 2);
    for mark in [1, 2] {
        play.command(HOST, Some(FIRST), &Command::Mark(mark));
        play.step(1);
    }
    assert_eq!(play.engine(HOST).refusals(), [Refusal::Missing]);
    assert_eq!(play.host().game().marks, [(HOST_PLAYER, 2)]);
    assert_eq!(
        (
            &*play.host().game().entities_seen,
            world(&play, HOST).entities().len()
        ),
        (&[1][..], 4)
    );
}

#[test]
fn every_refusal_has_its_reason() {
    let (mut play, guest) = pair();
    play.run_until(DOCK_MS + PERIOD_MS);
    play.command(guest, Some(FIRST), &Command::Harvest(0));
    play.command(guest, Some(SECOND), &Command::Harvest(0));
    play.command(guest, Some(SECOND), &Command::Harvest(6));
    play.client_mut(guest).command(None, &99_u8);
    play.run_for(100);
    let expected = [
        Refusal::Closed,
        Refusal::OutOfReach,
        Refusal::Missing,
        Refusal::Unreadable,
    ];
    assert_eq!(play.engine(guest).refusals(), expected);
    assert_eq!(world(&play, HOST).lands()[0].swings(), [3, 3, 3, 3, 1, 1]);
}

#[test]
fn commands_past_the_limit_are_refused_at_once() {
    let (mut play, guest) = pair();
    play.run_for(100);
    for mark in 0..300 {
        play.command(guest, None, &Command::Mark(mark));
    }
    play.run_for(100);
    assert_eq!(play.host().game().marks.len(), 256);
    assert_eq!(play.engine(guest).refusals().len(), 44);
}

#[test]
fn a_flood_drops_its_sender_alone() {
    let (mut play, guest) = pair();
    play.run_for(100);
    play.client_mut(guest).command(None, &Command::Mark(0));
    let mut packet = play.client_mut(guest).poll_packet().unwrap();
    // A game that ignores the limit: after the variant comes the command's number.
    let rest = packet.bytes.split_off(2);
    for number in 1..=300_u64 {
        packet.bytes.truncate(1);
        packet.bytes.extend(postcard::to_stdvec(&number).unwrap());
        packet.bytes.extend(&rest);
        play.post(guest, &packet);
    }
    play.run_for(100);
    assert!(failure(&play, guest).message.contains("256 commands"));
    assert_eq!(play.machine(HOST).ending(), None);
}
