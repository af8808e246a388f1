//! Who is refused at the hello, and in what words.

use crate::util::*;
use driftlands_rules::{Cell, Mask, PlayerId, harness::MachineId, limits::PLAYERS};
use std::sync::Arc;

#[track_caller]
fn assert_refused(play: &mut Play, guest: MachineId, words: &str) {
    let entities = world(play, HOST).entities().len();
    play.run_for(100);
    let message = &failure(play, guest).message;
    assert!(message.contains(words), "{message}");
    assert!(!play.client_mut(guest).is_welcomed() && play.ledger(guest).is_zero());
    assert_eq!(
        (
            world(play, HOST).entities().len(),
            play.machine(HOST).ending()
        ),
        (entities, None)
    );
}

#[test]
fn one_changed_wall_cell_is_refused_by_template() {
    let mut play = solo();
    let mut sources = play.definitions().to_sources();
    let cells = cells_of(&mut sources, "crag");
    cells.drawn = Some(cells.walkable.clone());
    cells.walkable = Mask::from_cells(
        cells
            .drawn()
            .cells()
            .filter(|&cell| cell != Cell::new(3, 3)),
    )
    .unwrap();
    let guest = play.join_with(GUEST_PLAYER, Arc::new(sources.validate().unwrap()));
    assert_refused(
        &mut play,
        guest,
        "differs from the host's in template crag.",
    );
}

#[test]
fn a_full_world_names_its_limit_and_takes_a_player_once_one_has_left() {
    let mut play = solo();
    let guests: Vec<_> = (2..=PLAYERS as u64)
        .map(|player| play.join(PlayerId(player)))
        .collect();
    play.run_for(40);
    let extra = play.join(PlayerId(1_000));
    assert_refused(
        &mut play,
        extra,
        "the world is full: the limit is 64 players",
    );

    play.leave(guests[0]);
    let extra = play.join(PlayerId(1_000));
    play.run_for(40);
    assert_eq!(world(&play, extra).entities().len(), PLAYERS);
}

#[test]
fn another_protocol_version_is_named() {
    let mut play = solo();
    let guest = play.join(GUEST_PLAYER);
    let mut hello = play.client_mut(guest).poll_packet().unwrap();
    // A hello of version 99, whose content this version could not read.
    hello.bytes = vec![0, 99, 1, 0xff];
    play.post(guest, &hello);
    assert_refused(
        &mut play,
        guest,
        "and this game speaks 99; both need the same release",
    );
}

#[test]
fn the_hosts_own_identity_is_refused_with_a_cause() {
    let mut play = solo();
    let twin = play.join(HOST_PLAYER);
    assert_refused(&mut play, twin, "this identity is the host's own player");
    assert_eq!(
        failure(&play, twin).cause,
        Some(driftlands_rules::Cause::IdentityInUse)
    );
}
