//! A world that many have played in: what a joiner is sent, the limit of values, and the host's own things.

use crate::{
    things_util::{Scripted, definitions, in_tick, restart, start},
    util::{GUEST_PLAYER, HOST, HOST_PLAYER},
};
use driftlands_rules::{
    Host,
    harness::{Harness, MachineId},
    limits::{RECENT_PLAYERS, VALUE_BYTES, VALUES},
    prelude::*,
};
use std::{iter::from_fn, ops::Range};

const GOLD: Key<u64> = Key::new("gold");

fn give_gold(play: &mut Harness<Scripted>, players: Range<u64>) {
    in_tick(play, |turn| {
        for player in players {
            _ = turn.set(PlayerId(player), GOLD, &player);
        }
    });
}

fn gold(play: &Harness<Scripted>, id: MachineId, player: u64) -> Option<u64> {
    play.machine(id).world().value(PlayerId(player), GOLD)
}

#[test]
fn a_joiner_is_sent_only_recent_players() {
    let mut play = start(Scripted::default());
    give_gold(&mut play, 1_000..4_000);
    let (mut play, _) = restart(&play, Scripted::default(), |_| {});
    let guest = play.join(GUEST_PLAYER);
    play.run_for(100);
    let sent = play.machine(guest).world().values(GOLD).len();
    assert_eq!(sent, RECENT_PLAYERS - 2);
    assert_eq!(play.machine(HOST).world().values(GOLD).len(), 3_000);
}

#[test]
fn one_who_returns_takes_the_place_of_one_who_is_long_gone() {
    let mut play = start(Scripted::default());
    let guest = play.join(GUEST_PLAYER);
    play.run_for(100);
    give_gold(&mut play, 1_000..2_000);
    play.run_for(100);
    assert_eq!(
        [1_000, 1_999].map(|id| gold(&play, guest, id)),
        [Some(1_000), None]
    );

    let returner = play.join(PlayerId(1_999));
    play.run_for(100);
    for id in [guest, returner] {
        assert_eq!(
            [1_000, 1_999].map(|player| gold(&play, id, player)),
            [None, Some(1_999)]
        );
    }
}

#[test]
fn the_host_hears_of_the_limit_well_before_it() {
    let mut play = start(Scripted::default());
    let limit = VALUES as u64;
    for (players, words) in [
        (0..limit * 7 / 10, None),
        (limit * 7 / 10..limit * 3 / 4, Some("at 75% of their limit")),
        (limit * 3 / 4..limit * 4 / 5, None),
        (limit * 4 / 5..limit + 1, Some("new ones are refused")),
        (limit..limit + 2, None),
    ] {
        give_gold(&mut play, players);
        let notices: Vec<_> = from_fn(|| play.host_mut().poll_notice()).collect();
        assert_eq!(notices.len(), usize::from(words.is_some()), "{notices:?}");
        assert!(words.is_none_or(|words| notices[0].contains(words)));
    }
}

#[test]
fn field_names_take_nothing_from_the_limits() {
    #[derive(Clone, serde::Serialize, serde::Deserialize)]
    struct Page {
        text_of_the_page: String,
    }
    let page = Page {
        text_of_the_page: "x".repeat(1_022),
    };
    let book = vec![page; VALUE_BYTES / 1_024 - 1];
    let mut play = start(Scripted::default());
    in_tick(&mut play, move |turn| {
        turn.set(Owner::World, Key::new("book"), &book)
    })
    .unwrap();
}

#[test]
fn a_host_who_was_player_0_keeps_their_things() {
    let options = HostOptions::new(1, Some(PlayerId(0)));
    let mut play = Harness::new(definitions(|_| {}), Scripted::default(), &options);
    give_gold(&mut play, 0..3);

    // A spell on a dedicated host comes between.
    let save = play.host().try_save().unwrap();
    let dedicated = HostOptions::new(1, None);
    let resumed = Host::resume(definitions(|_| {}), Scripted::default(), &dedicated, &save);
    let mut play = Harness::around(resumed.unwrap().0);

    for warnings_count in [1, 0] {
        let (resumed, warnings) = restart(&play, Scripted::default(), |_| {});
        play = resumed;
        assert_eq!(warnings.len(), warnings_count);
        let players = [HOST_PLAYER.0, 0, GUEST_PLAYER.0];
        assert_eq!(players.map(|id| gold(&play, HOST, id)), [0, 1, 2].map(Some));
    }
}
