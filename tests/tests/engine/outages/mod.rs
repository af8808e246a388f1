//! Real processes through blackouts, restarts, bans and relays. In each, a bot harvests one land
//! bare, so its loot must be exactly what the land held.

mod network;

use crate::{
    coop::{layouts, long_docking},
    executor::is_zero,
};
use driftlands::{
    Arrival, LinkStats, Project,
    net::{self, Identity, JoinCode, Quic},
    rules::{ConnectionState, Host, HostOptions, NoGame, Save, protocol::PeerId},
};
use driftlands_tests::{Fixture, Rig, Running, run};
use network::{Service, TOKEN};
use serde_json::Value;
use std::{
    fs,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

const CODE: &str = "7KQ2M-X0D4R-9TBNH-3WZ5E";
/// Two nodes of 12 swings.
const LOOT: u64 = 24;

fn woodland() -> Fixture {
    let fixture = long_docking();
    fixture.edit_config(|config| config.bands[0].swings = 12);
    fixture.edit_template("meadow", |template| {
        template.enemies.count = 0;
        template.node_counts = [("shore".into(), 2)].into();
    });
    fixture
}

/// A dedicated host, and its invitation.
fn host(fixture: &Fixture, flags: &str) -> (Running, String) {
    let line = format!("executor --headless --seed 5 --save world.save --report host.json {flags}");
    let mut host = Running::start(fixture.root(), &line);
    let invitation = host.line_with("invitation ");
    (host, invitation)
}

fn bot_line(invitation: &str) -> String {
    format!(
        "executor --headless --bot --reconnect 120 --identity bot.json --report bot-report.json --join {invitation}"
    )
}

fn bot(fixture: &Fixture, invitation: &str) -> Running {
    Running::start(fixture.root(), &bot_line(invitation))
}

/// Waits until the host's save has at least `swings` of the land harvested.
fn wait_for_harvest(fixture: &Fixture, swings: u64) {
    let definitions = Project::open(fixture.root()).unwrap().definitions().clone();
    let harvested = || {
        let save = Save::from_bytes(&fs::read(fixture.path("world.save")).ok()?).ok()?;
        let resumed = Host::resume(definitions.clone(), NoGame, &HostOptions::default(), &save);
        let (mut host, _) = resumed.unwrap();
        host.tick(0);
        let left: u16 = host
            .machine()
            .world()
            .lands()
            .first()?
            .swings()
            .iter()
            .sum();
        Some(LOOT - u64::from(left))
    };
    let started = Instant::now();
    while harvested() < Some(swings) {
        assert!(started.elapsed().as_secs() < 120, "only {:?}", harvested());
        thread::sleep(Duration::from_millis(50));
    }
}

/// Lets the bot finish, stops the host, checks how both ended, and gives the bot's report.
fn finish(fixture: &Fixture, mut host: Running, mut bot: Running) -> Value {
    wait_for_harvest(fixture, LOOT);
    host.stop().ends_with(0);
    bot.line_with("The host is restarting");
    bot.stop().ends_with(0);
    let [host, bot] = ["host.json", "bot-report.json"].map(|file| fixture.json(file));
    assert!(
        is_zero(&host["ledger"]) && is_zero(&bot["ledger"]),
        "{host} {bot}"
    );
    assert!(layouts(&bot).len() == 1 && layouts(&bot) == layouts(&host));
    let loot = bot["inventory"].as_object().unwrap().values();
    assert_eq!(loot.filter_map(Value::as_u64).sum::<u64>(), LOOT);

    let events = bot["events"].as_array().unwrap().iter();
    let loads = events.filter(|event| event["event"] == "PreloadStarted");
    assert!(loads.count() == 1 && bot["deposits"] == 0, "{bot}");
    bot
}

#[test]
fn a_client_outlasts_a_blackout_of_25_s() {
    let fixture = woodland();
    let (host, invitation) = host(&fixture, "--host 127.0.0.1:0");
    let (address, code) = invitation.split_once(' ').unwrap();
    let is_down = Arc::new(AtomicBool::new(false));
    let link = Service::slow_link(address.parse().unwrap(), is_down.clone());
    let mut bot = bot(&fixture, &format!("{} {code}", link.address));
    wait_for_harvest(&fixture, 3);

    is_down.store(true, Ordering::Relaxed);
    thread::sleep(Duration::from_secs(25));
    is_down.store(false, Ordering::Relaxed);
    bot.line_with("Reconnected");
    let network = &finish(&fixture, host, bot)["network"];
    assert!(network["reconnects"].as_u64() >= Some(1), "{network}");
    assert!(
        network["links"][0]["roundTripMs"].as_u64() >= Some(200),
        "{network}"
    );
}

#[test]
fn a_client_outlasts_a_host_that_is_killed_and_restarted() {
    let relay = Service::relay();
    let fixture = woodland();
    let flags = format!(
        "--host 127.0.0.1:0 --identity me.json --code-file world.code --relay http://{TOKEN}@{}",
        relay.address
    );
    let (mut first, invitation) = host(&fixture, &flags);
    let mut bot = bot(&fixture, &invitation);
    wait_for_harvest(&fixture, 3);
    // With the save that it has now, the next host lacks the swings that follow.
    let older_save = fixture.read("world.save");
    wait_for_harvest(&fixture, 6);
    first.signal("KILL");
    first.wait();
    fixture.write("world.save", older_save);

    let (second, same_invitation) = host(&fixture, &flags);
    assert_eq!(same_invitation, invitation);
    let returned = Instant::now();
    bot.line_with("Reconnected");
    // It takes under 3 s on a quiet machine, and 15 s if the client waits out the silence.
    assert!(returned.elapsed().as_secs() < 10);
    finish(&fixture, second, bot);
}

#[test]
fn a_relay_refuses_a_wrong_token() {
    let relay = Service::relay();
    let url = format!("http://wrong-t0ken@{}", relay.address);
    let host = net::listen("127.0.0.1:0", Some(&url), &JoinCode::random(), None).unwrap();
    let client = host.invitation.connect(&Identity::random());
    for mut transport in [host.transport, client] {
        let started = Instant::now();
        let words = loop {
            match transport.poll() {
                Some(Arrival::Notice(words) | Arrival::Lost(_, words)) => break words,
                _ => assert!(started.elapsed().as_secs() < 60),
            }
            thread::sleep(Duration::from_millis(10));
        };
        assert!(words.contains("refuses the token"), "{words}");
        assert!(!words.contains("t0ken"), "{words}");
    }
}

#[test]
fn a_banned_player_stays_out_until_the_host_lets_them_in() {
    let fixture = woodland();
    let flags = format!("--host 127.0.0.1:0 --code {CODE}");
    let (mut first, invitation) = host(&fixture, &flags);
    assert!(invitation.ends_with(CODE));
    let mut banned = bot(&fixture, &invitation);
    wait_for_harvest(&fixture, 3);
    first.type_line("players");
    let id = first.line_with("  player ")[..16].to_owned();
    first.type_line(&format!("ban {id}"));
    assert!(banned.wait().ends_with(1).stderr.contains("is banned"));
    assert!(is_zero(&fixture.json("bot-report.json")["ledger"]));
    first.stop().ends_with(0);

    let (mut second, invitation) = host(&fixture, &flags);
    let refused = run(fixture.root(), &bot_line(&invitation)).ends_with(1);
    assert!(refused.stderr.contains("is banned"), "{refused:?}");
    second.type_line(&format!("unban {id}"));
    second.line_with("may join again");
    finish(&fixture, second, bot(&fixture, &invitation));
}

#[test]
fn a_locked_host_admits_a_new_player_only_once_it_is_unlocked() {
    let fixture = woodland();
    let (mut host, invitation) = host(&fixture, "--host 127.0.0.1:0 --locked");
    let refused = run(fixture.root(), &bot_line(&invitation)).ends_with(1);
    assert!(refused.stderr.contains("no new players"), "{refused:?}");
    host.type_line("unlock");
    host.line_with("New players may join");
    let mut bot = bot(&fixture, &invitation);
    bot.line_with("PreloadStarted");
    host.type_line("lock");
    host.type_line("players");
    host.line_with("Players here: 1");
    host.line_with("The world is locked");
    host.stop().ends_with(0);
    bot.stop().ends_with(0);
}

#[test]
fn the_projects_relay_refuses_a_wrong_code_and_may_die_under_a_direct_connection() {
    let relay = Service::relay();
    let fixture = woodland();
    fixture.edit_config(|config| config.relay = Some(format!("http://{TOKEN}@{}", relay.address)));
    let (host, invitation) = host(&fixture, "--host 127.0.0.1:0");
    let (address, _) = invitation.split_once(' ').unwrap();
    assert!(address.ends_with(&format!("@http://{TOKEN}@{}", relay.address)));

    let refused = run(fixture.root(), &bot_line(&format!("{address} {CODE}"))).ends_with(1);
    assert!(refused.stderr.contains("join code is wrong"), "{refused:?}");
    assert!(is_zero(&fixture.json("bot-report.json")["ledger"]));

    let mut bot = bot(&fixture, &invitation);
    bot.line_with("The path to the host is direct");
    drop(relay);
    let network = &finish(&fixture, host, bot)["network"];
    assert!(
        network["reconnects"] == 0 && network["links"][0]["direct"] == true,
        "{network}"
    );
}

#[test]
fn a_client_reconnects_directly_while_the_relay_is_down() {
    let relay = Service::relay();
    let url = format!("http://{TOKEN}@{}", relay.address);
    let mut host = net::listen("127.0.0.1:0", Some(&url), &JoinCode::random(), None).unwrap();
    let mut client = host.invitation.connect(&Identity::random());
    let wait_for = |is_done: &mut dyn FnMut() -> bool| {
        let started = Instant::now();
        while !is_done() {
            assert!(started.elapsed().as_secs() < 60);
            thread::sleep(Duration::from_millis(10));
        }
    };
    let mut has_arrived = || matches!(host.transport.poll(), Some(Arrival::Connected(..)));
    wait_for(&mut has_arrived);
    let direct_bytes = |link: LinkStats| link.is_direct.then_some(link.bytes_received);
    wait_for(&mut || {
        client
            .link_stats(PeerId(0))
            .and_then(direct_bytes)
            .is_some()
    });
    // By its next keep-alive, the client has noted the path.
    let bytes = client.link_stats(PeerId(0)).and_then(direct_bytes);
    wait_for(&mut || client.link_stats(PeerId(0)).and_then(direct_bytes) > bytes);

    drop(relay);
    assert!(client.reconnect());
    wait_for(&mut has_arrived);
}

#[test]
fn each_end_waits_for_a_game_that_gets_no_updates() {
    let fixture = woodland();
    let mut host = Rig::solo(&fixture);
    let code = JoinCode::random();
    let (server, address) = Quic::listen("127.0.0.1:0", &code).unwrap();
    host.lands.serve(server);
    let mut guest = Rig::<NoGame>::new(Project::open(fixture.root()).unwrap());
    guest.lands.join(Quic::connect(
        &address.to_string(),
        &code,
        &Identity::random(),
    ));
    let is_connected =
        |guest: &Rig| guest.lands.connection_state() == Some(ConnectionState::Connected);
    guest.wait_for(|guest| {
        host.step(0);
        is_connected(guest)
    });

    guest.run_for(40_000);
    assert_eq!(
        guest.lands.connection_state(),
        Some(ConnectionState::WaitingForHost)
    );
    host.run_for(40_000);
    assert!(host.lands.players().any(|status| status.is_away));
    guest.wait_for(is_connected);
    guest.leave_clean();
}
