//! Connections that are refused or lost.

use crate::util::*;
use driftlands_rules::{Ending, limits::PEER_TIMEOUT_MS};
use std::sync::Arc;

#[test]
fn a_refusal_names_the_content_that_differs() {
    let mut play = solo();
    let mut sources = play.definitions().to_sources();
    template_of(&mut sources, "dunes").enemies.count = 1;
    let guest = play.join_with(GUEST_PLAYER, Arc::new(sources.validate().unwrap()));
    play.run_for(100);
    assert!(
        failure(&play, guest)
            .message
            .ends_with("differs from the host's in template dunes.")
    );
    assert_eq!(world(&play, HOST).player(GUEST_PLAYER), None);
}

#[test]
fn a_player_who_joins_again_replaces_their_old_connection() {
    let (mut play, old) = pair();
    play.run_for(100);
    let new = play.join(GUEST_PLAYER);
    play.run_for(100);
    assert!(failure(&play, old).message.contains("joined again"));
    assert_eq!(world(&play, new).entities().len(), 2);
}

#[test]
fn silence_ends_a_connection_from_either_side() {
    let (mut play, guest) = pair();
    play.run_for(100);
    play.stall(guest, 2 * PEER_TIMEOUT_MS);
    play.run_for(PEER_TIMEOUT_MS - 200);
    assert!(world(&play, HOST).player(GUEST_PLAYER).is_some());
    play.run_for(400);
    assert_eq!(world(&play, HOST).player(GUEST_PLAYER), None);

    let (mut play, guest) = pair();
    play.run_for(100);
    play.stall(HOST, 2 * PEER_TIMEOUT_MS);
    play.run_for(PEER_TIMEOUT_MS + 200);
    assert_eq!(failure(&play, guest).rule, "net.gone");
    assert!(play.ledger(guest).is_zero());
}

#[test]
fn a_clean_end_is_no_failure() {
    let (mut play, guest) = pair();
    play.run_for(100);
    play.leave(HOST);
    play.run_for(100);
    assert_eq!(
        [HOST, guest].map(|id| play.machine(id).ending()),
        [Some(&Ending::Left), Some(&Ending::HostLeft)]
    );
}

#[test]
fn a_refusal_for_an_old_connection_does_not_reach_the_new_one() {
    let (mut play, old) = pair();
    play.run_for(100);
    let new = play.join(GUEST_PLAYER);
    play.command(old, Some(FIRST), &Command::Harvest(0));
    let hello = play.client_mut(new).poll_packet().unwrap();
    play.post(new, &hello);
    play.run_for(100);
    assert!(world(&play, new).player(GUEST_PLAYER).is_some());
    assert_eq!(play.engine(new).refusals(), []);
}
