//! Removing and banning players.

use crate::util::*;
use driftlands_rules::{Host, HostOptions, PlayerId, Save, harness::Harness};

#[test]
fn a_removed_player_does_not_reconnect_even_if_they_missed_the_word() {
    let (mut play, guest) = pair();
    play.set_reconnect_ms(guest, 120_000);
    play.run_for(100);
    play.cut(guest);
    play.run_for(20_000);
    assert!(play.host_mut().remove_player(GUEST_PLAYER));
    assert!(!play.host_mut().remove_player(HOST_PLAYER));
    play.restore(guest);
    play.run_for(20_000);
    assert!(failure(&play, guest).message.contains("was removed"));

    play.join(GUEST_PLAYER);
    play.run_for(100);
    let players = play.host().players().map(|status| status.player);
    assert!(players.eq([HOST_PLAYER, GUEST_PLAYER]));
}

#[test]
fn a_ban_outlasts_a_restart_until_it_is_lifted() {
    let (mut play, guest) = pair();
    play.run_for(100);
    assert!(play.host_mut().ban(GUEST_PLAYER) && !play.host_mut().ban(HOST_PLAYER));
    play.run_for(100);
    assert!(failure(&play, guest).message.contains("is banned"));

    let save = Save::from_bytes(&play.host().try_save().unwrap().to_bytes()).unwrap();
    let definitions = play.definitions().clone();
    let resumed = Host::resume(
        definitions,
        Probe::default(),
        &HostOptions::default(),
        &save,
    );
    let mut play = Harness::around(resumed.unwrap().0);
    let guest = play.join(GUEST_PLAYER);
    play.run_for(100);
    assert!(failure(&play, guest).message.contains("is banned"));

    assert!(play.host_mut().unban(GUEST_PLAYER));
    let guest = play.join(GUEST_PLAYER);
    play.run_for(100);
    assert!(play.client_mut(guest).is_welcomed());
}

#[test]
fn a_locked_world_admits_only_those_that_its_save_knows() {
    let (mut play, _) = pair();
    play.run_for(100);
    let save = Save::from_bytes(&play.host().try_save().unwrap().to_bytes()).unwrap();
    let definitions = play.definitions().clone();
    let options = HostOptions::default();
    let resumed = Host::resume(definitions, Probe::default(), &options, &save);
    let mut play = Harness::around(resumed.unwrap().0);
    play.host_mut().set_admits_new_players(false);

    let friend = play.join(GUEST_PLAYER);
    play.run_for(100);
    assert!(play.client_mut(friend).is_welcomed());
    // Having been turned away does not make them known.
    for _ in 0..2 {
        let stranger = play.join(PlayerId(77));
        play.run_for(100);
        assert!(failure(&play, stranger).message.contains("no new players"));
    }

    play.host_mut().set_admits_new_players(true);
    let stranger = play.join(PlayerId(77));
    play.run_for(100);
    assert!(play.client_mut(stranger).is_welcomed());
}
