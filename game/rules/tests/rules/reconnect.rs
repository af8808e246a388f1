//! Outages: waiting, reconnecting, and a host that is killed and restarted on its save.

use crate::util::*;
use driftlands_rules::{
    ConnectionState, Ending, Host, HostOptions, Refusal, Save,
    defs::Seconds,
    harness::{MachineId, sample_definitions},
    limits::PEER_TIMEOUT_MS,
};
use proptest::prelude::*;
use std::sync::Arc;

const LONG_CLOSE_MS: u64 = DOCK_MS + 100_000;

/// A guest who reconnects, standing on a land that stays open for 100 s.
fn ashore() -> (Play, MachineId) {
    let (mut play, guest) = pair_with(|config| {
        config.sockets.truncate(1);
        config.tide.period_seconds = Seconds(200.0);
        config.tide.window_seconds = Seconds(100.0);
    });
    play.set_reconnect_ms(guest, 120_000);
    play.keep_alive(guest);
    play.set_latency(guest, 100);
    play.run_until(DOCK_MS + 500);
    walk_to_node(&mut play, guest, 0);
    play.run_for(500);
    (play, guest)
}

fn state(play: &mut Play, guest: MachineId) -> ConnectionState {
    play.client_mut(guest).connection_state()
}

fn marks(play: &Play) -> Vec<u32> {
    let marks = play.host().game().marks.iter();
    marks.map(|(_, mark)| *mark).collect()
}

fn black_out(play: &mut Play, guest: MachineId, for_ms: u64) {
    play.cut(guest);
    play.run_for(for_ms);
    play.restore(guest);
    play.run_for(2_000);
}

fn restart(play: &mut Play, save: &Save) {
    let save = Save::from_bytes(&save.to_bytes()).unwrap();
    let options = HostOptions::new(1, Some(HOST_PLAYER));
    let definitions = play.definitions().clone();
    let (host, _) = Host::resume(definitions, Probe::default(), &options, &save).unwrap();
    play.restart_host(host);
}

#[test]
fn a_blackout_keeps_the_land_loaded_and_the_player_where_they_stood() {
    for (blackout_ms, joins) in [(7_000, 1), (25_000, 2)] {
        let (mut play, guest) = ashore();
        let stood = play.engine(guest).body;
        play.cut(guest);
        play.client_mut(guest).handle_disconnect("It broke.");
        play.command(HOST, None, &Command::Publish(1, Some("news".into())));
        play.run_for(blackout_ms);
        assert!(matches!(
            state(&mut play, guest),
            ConnectionState::Reconnecting { .. }
        ));
        play.restore(guest);
        play.run_for(2_000);

        assert_eq!(state(&mut play, guest), ConnectionState::Connected);
        assert_eq!(life(&play, guest, FIRST), CLIENT_LIFE[..3]);
        assert_eq!(play.engine(guest).snaps().len(), 1);
        assert_eq!(
            world(&play, HOST).player(GUEST_PLAYER).unwrap().pose.at,
            stood
        );
        assert_eq!(
            world(&play, guest).entities(),
            world(&play, HOST).entities()
        );
        assert_eq!(world(&play, guest).replicated(1), Some("news".to_owned()));
        let joined = play.host().game().joined.iter();
        assert_eq!(
            joined.filter(|player| **player == GUEST_PLAYER).count(),
            joins
        );
    }
}

#[test]
fn a_player_whose_land_has_closed_or_gone_comes_back_at_home() {
    for (until_ms, events) in [(LONG_CLOSE_MS - 500, 4), (LONG_CLOSE_MS + 9_000, 7)] {
        let (mut play, guest) = ashore();
        play.cut(guest);
        play.run_until(until_ms + 500);
        play.restore(guest);
        play.run_for(1_500);
        assert_eq!(play.engine(guest).body, deposit(&play, 0));
        assert_eq!(life(&play, guest, FIRST), CLIENT_LIFE[..events]);
    }
}

#[test]
fn a_teleport_that_was_missed_is_made_up() {
    let (mut play, guest) = ashore();
    let to = deposit(&play, 0);
    play.command(guest, None, &Command::Snap(to));
    play.run_for(140);
    black_out(&mut play, guest, 25_000);
    assert_eq!(play.engine(guest).body, to);
}

#[test]
fn each_command_is_carried_out_once_or_refused_once() {
    let (mut play, guest) = ashore();
    // The first two arrive, and the refusal of one is lost. The third is lost on its way.
    play.command(guest, None, &Command::Mark(1));
    play.command(guest, Some(FIRST), &Command::Harvest(99));
    play.run_for(140);
    play.command(guest, None, &Command::Mark(2));
    play.cut(guest);
    play.run_for(20_000);
    play.command(guest, None, &Command::Mark(3));
    play.restore(guest);
    play.run_for(2_000);
    black_out(&mut play, guest, 20_000);

    assert_eq!(marks(&play), [1, 2]);
    assert_eq!(
        play.engine(guest).refusals(),
        [Refusal::Disconnected, Refusal::Missing]
    );
}

#[test]
fn a_client_gives_up_when_its_time_is_over() {
    let (mut play, guest) = ashore();
    play.set_reconnect_ms(guest, 30_000);
    play.cut(guest);
    play.run_for(PEER_TIMEOUT_MS + 29_000);
    assert_eq!(play.machine(guest).ending(), None);
    play.run_for(2_000);
    assert!(failure(&play, guest).message.contains("failed for 30 s"));
    assert!(play.ledger(guest).is_zero());
}

#[test]
fn each_end_waits_for_one_that_has_stopped_but_is_connected() {
    let (mut play, guest) = ashore();
    play.set_reconnect_ms(guest, 0);
    play.stall(HOST, 4 * PEER_TIMEOUT_MS);
    for mark in 0..300 {
        play.run_for(190);
        play.command(guest, None, &Command::Mark(mark));
    }
    assert_eq!(state(&mut play, guest), ConnectionState::WaitingForHost);
    play.run_for(4_000);
    assert_eq!(state(&mut play, guest), ConnectionState::Connected);
    assert_eq!(
        marks(&play).len() + play.engine(guest).refusals().len(),
        300
    );

    play.stall(guest, 4 * PEER_TIMEOUT_MS);
    play.run_for(3 * PEER_TIMEOUT_MS);
    assert!(play.host().players().any(|status| status.is_away));
    play.run_for(2 * PEER_TIMEOUT_MS);
    assert!(play.host().players().all(|status| !status.is_away));
    assert_eq!(play.host().players().count(), 2);
    let notices: Vec<_> = std::iter::from_fn(|| play.host_mut().poll_notice()).collect();
    assert!(
        notices
            .iter()
            .any(|notice| notice.contains("waiting for them"))
    );
}

#[test]
fn a_client_that_reconnects_to_a_stopped_host_waits_for_it() {
    let (mut play, guest) = ashore();
    play.stall(HOST, 200_000);
    play.client_mut(guest).handle_disconnect("It broke.");
    play.run_for(201_000);
    assert_eq!(state(&mut play, guest), ConnectionState::Connected);
}

#[test]
fn a_restarted_host_gets_again_what_its_save_lacks() {
    let (mut play, guest) = ashore();
    let stood = play.engine(guest).body;
    play.command(guest, Some(FIRST), &Command::Harvest(0));
    play.run_for(300);
    let save = play.host().try_save().unwrap();
    play.command(guest, Some(FIRST), &Command::Harvest(0));
    play.run_for(300);
    restart(&mut play, &save);
    // The client's hello waits for the host's first tick.
    play.stall(HOST, PEER_TIMEOUT_MS + 1_000);
    play.run_for(PEER_TIMEOUT_MS + 3_000);

    for id in [HOST, guest] {
        assert_eq!(world(&play, id).lands()[0].swings()[0], 1);
    }
    assert_eq!(play.engine(guest).body, stood);
    assert_eq!(life(&play, guest, FIRST), CLIENT_LIFE[..3]);
    assert_eq!(play.engine(guest).refusals(), []);
}

#[test]
fn a_command_about_an_entity_from_before_a_restart_hits_no_other() {
    let (mut play, guest) = ashore();
    let save = play.host().try_save().unwrap();
    let enemy = world(&play, guest).entities().last().unwrap().id;
    restart(&mut play, &save);
    play.command(guest, Some(FIRST), &Command::Kill(enemy));
    play.run_for(PEER_TIMEOUT_MS + 3_000);
    assert_eq!(play.engine(guest).refusals(), [Refusal::Missing]);
    assert_eq!(play.ledger(HOST).enemies, 3);
}

#[test]
fn commands_too_old_to_send_again_are_reported() {
    let (mut play, guest) = ashore();
    let save = play.host().try_save().unwrap();
    play.command(guest, None, &Command::Mark(1));
    play.run_for(70_000);
    restart(&mut play, &save);
    play.run_for(PEER_TIMEOUT_MS + 3_000);
    assert_eq!(marks(&play), [0; 0]);
    assert_eq!(play.engine(guest).refusals(), [Refusal::Disconnected]);
}

#[test]
fn a_host_with_another_world_is_not_resumed() {
    let (mut play, guest) = ashore();
    let options = HostOptions::new(2, None);
    play.restart_host(Host::new(
        play.definitions().clone(),
        Probe::default(),
        &options,
    ));
    play.run_for(PEER_TIMEOUT_MS + 3_000);
    assert!(failure(&play, guest).message.contains("another world"));
}

/// Stops the host as for an update, and gives its last save.
fn stop_for_update(play: &mut Play) -> Save {
    let save = play.host().try_save().unwrap();
    play.host_mut().end(Ending::Restarting);
    play.run_for(10_000);
    save
}

#[test]
fn players_wait_through_an_update() {
    let (mut play, guest) = ashore();
    let stood = play.engine(guest).body;
    play.command(guest, None, &Command::Mark(1));
    let save = stop_for_update(&mut play);
    let waiting = state(&mut play, guest);
    assert!(matches!(waiting, ConnectionState::HostRestarting { .. }));
    assert_eq!(waiting.to_string(), "The host is restarting… 111 s left");

    restart(&mut play, &save);
    play.run_for(2_000);
    assert_eq!(state(&mut play, guest), ConnectionState::Connected);
    assert_eq!(play.engine(guest).body, stood);
    assert_eq!(life(&play, guest, FIRST), CLIENT_LIFE[..3]);
    assert_eq!(marks(&play), [1]);
}

#[test]
fn a_client_that_does_not_reconnect_ends_cleanly_at_an_update() {
    let (mut play, guest) = ashore();
    play.set_reconnect_ms(guest, 0);
    stop_for_update(&mut play);
    assert_eq!(play.machine(guest).ending(), Some(&Ending::HostLeft));
    assert!(play.ledger(guest).is_zero());
}

#[test]
fn a_client_gives_up_on_an_update_that_never_ends() {
    let (mut play, guest) = ashore();
    play.set_reconnect_ms(guest, 5_000);
    stop_for_update(&mut play);
    let message = &failure(&play, guest).message;
    assert!(message.contains("stopped to restart"), "{message}");
}

#[test]
fn an_update_that_changes_the_content_says_so() {
    let (mut play, guest) = ashore();
    let save = stop_for_update(&mut play);
    let mut sources = play.definitions().to_sources();
    template_of(&mut sources, "dunes").enemies.count = 1;
    let updated = Arc::new(sources.validate().unwrap());
    let options = HostOptions::new(1, Some(HOST_PLAYER));
    let (host, _) = Host::resume(updated, Probe::default(), &options, &save).unwrap();
    play.restart_host(host);
    play.run_for(2_000);
    let message = &failure(&play, guest).message;
    assert!(
        message.ends_with("differs from the host's in template dunes."),
        "{message}"
    );
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Run(u64),
    Mark,
    Save,
    Restart,
    Cut,
    Restore,
}

fn any_step() -> impl Strategy<Value = Step> {
    prop_oneof![
        3 => (0..300_u64).prop_map(Step::Run),
        3 => (0..7_000_u64).prop_map(Step::Run),
        6 => Just(Step::Mark),
        2 => Just(Step::Save),
        1 => Just(Step::Restart),
        1 => Just(Step::Cut),
        2 => Just(Step::Restore),
    ]
}

proptest! {
    #![proptest_config(seeded(150))]

    /// Time goes back at each restart, so lands that the client saw close or leave come again.
    #[test]
    fn any_outages_and_restarts_end_in_agreement(steps in prop::collection::vec(any_step(), 30)) {
        let options = HostOptions::new(1, Some(HOST_PLAYER));
        let mut play = Play::new(sample_definitions(|_| {}), Probe::default(), &options);
        let mut save = play.host().try_save().unwrap();
        let guest = play.join(GUEST_PLAYER);
        play.set_reconnect_ms(guest, 600_000);
        play.keep_alive(guest);
        play.set_latency(guest, 80);
        play.run_for(500);
        let mut sent = Vec::new();
        for (mark, step) in (0..).zip(steps) {
            match step {
                Step::Run(for_ms) => play.run_for(for_ms),
                Step::Mark if matches!(state(&mut play, guest), ConnectionState::Reconnecting { .. }) => {}
                Step::Mark => {
                    play.command(guest, None, &Command::Mark(mark));
                    sent.push(mark);
                }
                Step::Save => save = play.host().try_save().unwrap(),
                Step::Restart => restart(&mut play, &save),
                Step::Cut => play.cut(guest),
                Step::Restore => play.restore(guest),
            }
        }
        play.restore(guest);
        play.run_for(PEER_TIMEOUT_MS + 3_000);
        play.set_latency(guest, 0);
        play.run_for(400);

        prop_assert_eq!(state(&mut play, guest), ConnectionState::Connected);
        prop_assert_eq!(marks(&play), sent);
        prop_assert_eq!(world(&play, guest).lands(), world(&play, HOST).lands());
        prop_assert_eq!(world(&play, guest).entities(), world(&play, HOST).entities());
        play.leave(HOST);
        play.run_for(1_000);
        assert_all_zero(&play);
    }
}
