//! Joining a world with much state, without holding up the host or the other players.

use crate::{
    things_util::*,
    util::{GUEST_PLAYER, HOST},
};
use driftlands_rules::{
    Client,
    harness::Harness,
    limits,
    prelude::*,
    protocol::{Channel, PeerId},
};

const PAGE: Key<String> = Key::new("page");
const COUNT: Key<u32> = Key::new("count");

fn page(index: u64) -> String {
    format!("{index:08}").repeat(32 << 10)
}

/// 16 MB in values, and 1.1 MB in one replicated string.
fn large_world() -> Harness<Scripted> {
    let mut play = start(Scripted::default());
    in_tick(&mut play, |turn| {
        for index in 0..64 {
            turn.set(PlayerId(index), PAGE, &page(index)).unwrap();
        }
        turn.replicate(0, Some(&"x".repeat(1_100_000)));
    });
    play
}

#[test]
fn a_joiner_gets_16_mb_whole_while_another_player_stays_current() {
    let mut play = large_world();
    let guest = play.join(GUEST_PLAYER);
    play.run_for(3_000);
    let joiner = play.join(PlayerId(3));
    // So slow that joining outlasts the timeout for a silent peer.
    play.set_latency(joiner, 500);
    let mut count = 0;
    while !play.client_mut(joiner).is_welcomed() {
        assert_eq!(play.machine(joiner).world().value_ids().count(), 0);
        assert!(play.machine(joiner).ending().is_none() && count < 2_000);
        count += 1;
        in_tick(&mut play, move |turn| turn.set(Owner::World, COUNT, &count)).unwrap();
        assert_eq!(
            play.machine(guest).world().value(Owner::World, COUNT),
            Some(count)
        );
    }
    assert!(u64::from(count) * 20 > limits::PEER_TIMEOUT_MS);
    play.run_for(2_000);
    let world = play.machine(joiner).world();
    assert_eq!(world.value(Owner::World, COUNT), Some(count));
    assert_eq!(world.replicated::<String>(0).unwrap().len(), 1_100_000);
    assert!((0..64).all(|index| world.value(PlayerId(index), PAGE) == Some(page(index))));
    assert_eq!(
        play.machine(HOST).world().entities_of_kind("player").len(),
        3
    );
}

#[test]
fn a_tick_sends_a_bounded_amount_and_stops_for_clients_that_acknowledge_nothing() {
    let mut play = large_world();
    let hello = Client::for_game::<driftlands_rules::NoGame>(play.definitions().clone())
        .poll_packet()
        .unwrap();
    let start_ms = HOST.real_ms(play.now_ms());
    let host = play.host_mut();
    for index in 0..32 {
        host.handle_connect(PeerId(index), PlayerId(100 + index), start_ms);
        host.handle_message(PeerId(index), &hello.bytes, start_ms);
    }
    let mut total_bytes = 0;
    for tick in 0..100 {
        host.tick(start_ms + tick);
        let mut tick_bytes = 0;
        while let Some((_, packet)) = host.poll_packet() {
            assert!(packet.bytes.len() < 33 << 10);
            if packet.channel == Channel::Reliable {
                tick_bytes += packet.bytes.len();
            }
        }
        assert!(tick_bytes < 4 << 20);
        total_bytes += tick_bytes;
    }
    assert!((32 << 20..34 << 20).contains(&total_bytes));
}

#[test]
fn a_client_that_cannot_keep_up_is_dropped_alone() {
    let mut play = start(Scripted::default());
    let guest = play.join(GUEST_PLAYER);
    play.run_for(100);
    play.stall(guest, 1_000);
    for letter in 'a'..='p' {
        let value = letter.to_string().repeat(limits::VALUE_BYTES - 10);
        in_tick(&mut play, move |turn| turn.set(Owner::World, PAGE, &value)).unwrap();
    }
    play.run_for(1_000);
    assert!(
        play.machine(guest)
            .ending()
            .unwrap()
            .to_string()
            .contains("too slow")
    );
    assert_eq!(play.machine(HOST).ending(), None);
}
