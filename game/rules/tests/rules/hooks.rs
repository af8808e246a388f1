//! What a game hears of and when, the pause, and the game's name in the hello.

use crate::{
    adventure::Adventure,
    things_util::*,
    util::{CLOSE_MS, DOCK_MS, EVICT_MS, FIRST, GUEST_PLAYER, HOST, HOST_PLAYER},
};
use driftlands_rules::{Client, Host, harness::Harness, prelude::*, protocol::PeerId};

#[test]
fn a_game_hears_of_each_thing_once_and_in_order() {
    let mut play = start(Scripted::default());
    let guest = play.join(GUEST_PLAYER);
    play.run_until(DOCK_MS - 20);
    // Both reach the host in the tick of the dock.
    play.command(guest, Some(FIRST), &false);
    play.leave(guest);
    let goodbye = play.client_mut(guest).poll_packet().unwrap();
    play.post(guest, &goodbye);
    play.run_until(EVICT_MS);
    let expected = [
        "started New",
        "joined 1",
        "joined 2",
        "docked New",
        "command 2",
        "left 2",
        "closed",
        "evicted Some(\"ahoy\")",
    ];
    assert_eq!(play.host().game().log, expected);
}

#[test]
fn a_player_who_joins_again_has_left_first() {
    let mut play = start(Scripted::default());
    for _ in 0..2 {
        play.join(GUEST_PLAYER);
        play.run_for(100);
    }
    assert_eq!(
        play.host().game().log[2..],
        ["joined 2", "left 2", "joined 2"]
    );
}

#[test]
fn a_resumed_game_is_told_so_and_hears_no_close_twice() {
    let mut play = start(Scripted::default());
    let (unstarted, _) = restart(&play, Scripted::default(), |_| {});
    assert_eq!(unstarted.host().game().log[0], "started New");
    for (saved_ms, closes) in [(CLOSE_MS - 20, 1), (CLOSE_MS, 0)] {
        play.run_until(saved_ms);
        let (mut resumed, _) = restart(&play, Scripted::default(), |_| {});
        resumed.run_for(3_000);
        let log = &resumed.host().game().log;
        assert_eq!(log[..3], ["started Resumed", "joined 1", "docked Resumed"]);
        assert_eq!(log.iter().filter(|line| *line == "closed").count(), closes);
        assert_eq!(log.last().unwrap(), "evicted Some(\"ahoy\")");
    }
}

#[test]
fn a_land_and_its_values_reach_a_client_in_one_message() {
    let definitions = definitions(|_| {});
    let mut host = Host::new(
        definitions.clone(),
        Scripted::default(),
        &HostOptions::default(),
    );
    let mut client = Client::for_game::<driftlands_rules::NoGame>(definitions);
    host.handle_connect(PeerId(1), GUEST_PLAYER, 0);
    host.handle_message(PeerId(1), &client.poll_packet().unwrap().bytes, 0);
    for real_ms in [0, DOCK_MS / 2, DOCK_MS] {
        host.tick(real_ms);
        while let Some((_, packet)) = host.poll_packet() {
            client.handle_message(&packet.bytes, real_ms);
            let world = client.machine().world();
            assert_eq!(
                world.land(FIRST).is_some(),
                world.value(FIRST, GREETING).is_some()
            );
        }
    }
    assert!(client.machine().world().land(FIRST).is_some());
}

fn times(play: &Harness<Scripted>) -> (u64, u64) {
    (
        play.machine(HOST).world().now_ms(),
        play.host().game().ticked_ms,
    )
}

#[test]
fn a_pause_of_any_length_moves_nothing_whether_or_not_the_host_ticks() {
    for (pause_ms, frame_ms) in [(4_000, 20), (7_000, 20), (4_000, 4_000), (7_000, 7_000)] {
        let mut play = start(Scripted::default());
        play.run_for(1_000);
        play.host_mut().set_paused(true);
        for _ in 1..pause_ms / frame_ms {
            play.step(frame_ms);
        }
        play.host_mut().set_paused(false);
        play.step(frame_ms);
        assert_eq!(times(&play), (1_000, 1_000));
        play.step(20);
        assert_eq!(times(&play), (1_020, 1_020));
    }
}

#[test]
fn clients_wait_out_a_long_pause_and_their_commands_are_refused() {
    let mut play = start(Scripted::default());
    let guest = play.join(GUEST_PLAYER);
    play.run_for(1_000);
    play.host_mut().set_paused(true);
    let late = play.join(PlayerId(3));
    play.run_for(60_000);
    for id in [guest, late] {
        let world = play.machine(id).world();
        assert!(world.is_paused() && (1_000..1_100).contains(&world.now_ms()));
    }
    play.command(guest, None, &false);
    play.command(late, None, &true);
    play.run_for(100);
    assert_eq!(play.engine(guest).refusals(), [Refusal::Paused]);
    assert_eq!(play.host().game().log.last().unwrap(), "command 3");

    play.host_mut().set_paused(false);
    play.run_for(DOCK_MS);
    assert!(play.machine(late).is_gate_open(0) && !play.machine(late).world().is_paused());
}

struct LaterAdventure;

impl Game for LaterAdventure {
    const NAME: &'static str = "adventure";
    const PROTOCOL_VERSION: u32 = 2;
    type Command = ();
    type Replicated = ();
    type Saved = ();

    fn resolve(&mut self, _: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}

#[test]
fn another_game_or_version_is_refused_by_name() {
    let others = [
        (
            Client::for_game::<LaterAdventure>(definitions(|_| {})),
            "`adventure` at protocol version 2",
        ),
        (
            Client::for_game::<driftlands_rules::NoGame>(definitions(|_| {})),
            "an unnamed game at protocol version 0",
        ),
    ];
    for (client, words) in others {
        let mut play = start(Adventure);
        let guest = play.join(GUEST_PLAYER);
        *play.client_mut(guest) = client;
        play.run_for(100);
        let message = play.machine(guest).ending().unwrap().to_string();
        let expected =
            format!("the host plays `adventure` at protocol version 0 and this is {words}");
        assert!(message.contains(&expected), "{message}");
    }
}

#[test]
fn a_resumed_land_is_heard_of_though_a_command_comes_long_before_the_first_tick() {
    let mut play = start(Scripted::default());
    play.run_until(EVICT_MS - 100);
    let options = HostOptions::new(1, Some(HOST_PLAYER));
    let save = play.host().try_save().unwrap();
    let definitions = play.definitions().clone();
    let (mut host, _) = Host::resume(definitions, Scripted::default(), &options, &save).unwrap();

    host.command(None, &true, 0);
    host.tick(1_000);
    host.tick(2_000);
    let log = &host.game().log;
    assert_eq!(log.last().unwrap(), "evicted Some(\"ahoy\")", "{log:?}");
}
