//! Real processes on loopback.

use crate::executor::{is_zero, story};
use driftlands::rules::{Cell, defs::Seconds};
use driftlands_tests::{Fixture, Running, run};
use serde_json::Value;
use std::{collections::BTreeMap, net::UdpSocket};

/// A dedicated host, and the command that joins it.
fn host(fixture: &Fixture, flags: &str) -> (Running, String) {
    let mut host = Running::start(
        fixture.root(),
        &format!("executor --headless --host 127.0.0.1:0 --report host.json {flags}"),
    );
    let address = host.line_with("listening on ");
    let code = host.line_with("join code ");
    (
        host,
        format!("executor --headless --join {address} --code {code}"),
    )
}

/// One land that docks at once and stays.
pub fn long_docking() -> Fixture {
    let fixture = Fixture::meadow().without_spare_lands();
    fixture.edit_config(|config| {
        config.tide.period_seconds = Seconds(9_000.0);
        config.tide.window_seconds = Seconds(8_000.0);
        config.sockets[0].offset_seconds = Seconds(0.0);
    });
    fixture
}

pub fn layouts(report: &Value) -> BTreeMap<String, &Value> {
    let activations = report["events"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|event| event["event"] == "LandActivated" && event["cycle"].as_u64() < Some(3));
    activations
        .map(|event| {
            (
                format!(
                    "{} {} {}",
                    event["socket"], event["cycle"], event["template"]
                ),
                &event["layoutHash"],
            )
        })
        .collect()
}

#[test]
fn a_host_and_two_bots_agree_over_three_cycles() {
    let fixture = Fixture::new(|config| {
        for socket in &mut config.sockets {
            socket.offset_seconds.0 += 10.0;
        }
    });
    let (mut host, join) = host(&fixture, "--throwaway --seed 3 --speed 3 --cycles 3");
    let bots = ["a", "b"].map(|name| {
        Running::start(
            fixture.root(),
            &format!("{join} --bot --report {name}.json"),
        )
    });
    host.wait().ends_with(0);
    for mut bot in bots {
        assert!(
            bot.wait()
                .ends_with(0)
                .stdout
                .contains("The host ended the session.")
        );
    }
    let [host, bots @ ..] = ["host.json", "a.json", "b.json"].map(|file| fixture.json(file));
    assert!(
        host["role"] == "host" && layouts(&host).len() == 12 && is_zero(&host["ledger"]),
        "{host}"
    );
    for bot in &bots {
        assert_eq!(
            (layouts(bot), &bot["seed"], &bot["knownTemplates"]),
            (layouts(&host), &host["seed"], &host["knownTemplates"])
        );
        assert!(
            bot["role"] == "client" && is_zero(&bot["ledger"]) && bot["fatal"].is_null(),
            "{bot}"
        );
        assert!(
            bot["placements"]["accepted"].as_u64() > Some(100) && bot["placements"]["parked"] == 0,
            "{bot}"
        );
    }
    assert!(bots.iter().any(|bot| bot["deposits"].as_u64() > Some(0)
        && !bot["inventory"].as_object().unwrap().is_empty()));
}

#[test]
fn a_client_with_a_corrupt_pack_leaves_alone_and_rejoins_once_repaired() {
    let fixture = long_docking();
    run(fixture.root(), "lands pack --out packs").ends_with(0);
    let (mut host, join) = host(&fixture, "--throwaway --seed 1");
    let good = fixture.read("packs/Land_meadow.pack");
    fixture.write(
        "packs/Land_meadow.pack",
        [&good[..good.len() - 1], &[!good[good.len() - 1]]].concat(),
    );
    let join = format!("{join} --packs packs --identity me.json --report client.json");
    assert!(
        run(fixture.root(), &join)
            .ends_with(1)
            .stderr
            .contains("your install is missing content for meadow")
    );
    assert!(is_zero(&fixture.json("client.json")["ledger"]));
    fixture.write("packs/Land_meadow.pack", good);
    let mut client = Running::start(fixture.root(), &join);
    client.line_with("LandActivated");
    host.signal("TERM");
    let said = host.wait().ends_with(0).stderr;
    client.wait().ends_with(0);
    assert!(
        said.contains("is gone: your install is missing content")
            && said.matches("joined").count() == 2,
        "{said}"
    );
    assert_eq!(
        story(&fixture.json("host.json"), 0, 0)
            .iter()
            .filter(|event| **event == "LandActivated")
            .count(),
        1
    );
}

#[test]
fn a_host_with_a_corrupt_pack_tells_every_client_why() {
    let fixture = long_docking();
    fixture.edit_config(|config| {
        config.sockets[0].offset_seconds = Seconds(9.0);
        config.tide.preload_lead_seconds = Seconds(1.0);
    });
    run(fixture.root(), "lands pack --out packs").ends_with(0);
    let mut pack = fixture.read("packs/Land_meadow.pack");
    *pack.last_mut().unwrap() ^= 1;
    fixture.write("packs/Land_meadow.pack", pack);
    let (mut host, join) = host(&fixture, "--packs packs --save world.save");
    for mut client in [(); 2].map(|()| Running::start(fixture.root(), &join)) {
        let said = client.wait().ends_with(1).stderr;
        assert!(
            said.contains("The host could not load the land meadow") && said.contains("damaged"),
            "{said}"
        );
    }
    host.wait().ends_with(1);
    assert!(
        driftlands::SaveFile::open(fixture.path("world.save"))
            .unwrap()
            .save()
            .unwrap()
            .time_ms()
            >= 8_000
    );
}

#[test]
fn each_refusal_has_its_own_message() {
    let fixture = long_docking();
    let edited = long_docking();
    edited.paint("meadow", |land| land.paint("Ground", 1, [Cell::new(0, 0)]));
    edited.export();
    let (mut host, join) = host(&fixture, "--throwaway --seed 77");
    let (flags, code) = join.rsplit_once(' ').unwrap();
    let address = flags.split(' ').nth(3).unwrap();
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let cases = [
        (
            &edited,
            join.clone(),
            "differs from the host's in template meadow",
        ),
        (
            &fixture,
            format!("{flags} 00000-00000-00000-00000"),
            "join code is wrong",
        ),
        (
            &fixture,
            format!("executor --headless --throwaway --host {address}"),
            "is in use",
        ),
        (
            &fixture,
            format!(
                "executor --headless --join {} --code {code}",
                silent.local_addr().unwrap()
            ),
            "no answer",
        ),
    ];
    for (project, line, words) in cases {
        let said = run(project.root(), &format!("{line} --report refused.json"))
            .ends_with(1)
            .stderr;
        assert!(
            said.contains(words) && project.json("refused.json")["seed"].is_null(),
            "{said}"
        );
    }
    let mut client = Running::start(
        fixture.root(),
        &format!("{flags} {}", code.to_lowercase().replace('-', "")),
    );
    client.line_with("LandActivated");
    host.signal("KILL");
    host.wait();
    assert!(
        client
            .wait()
            .ends_with(1)
            .stderr
            .contains("The host is gone")
    );
}
