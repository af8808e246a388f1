//! Runs the real executor at a tenth of each documented limit, and at the limit.
//!
//! It reads a process's CPU time and memory from `/proc`, so it needs Linux.

use crate::process::{build, cpu_ms, peak_mb};
use driftlands::{
    Arrival, Project, Transport,
    net::{Identity, Invitation},
    prelude::*,
    rules::{Client, protocol::PeerId},
};
use driftlands_sample_rules::Beachcombing;
use driftlands_tests::bots::answer_effects;
use driftlands_tests::{
    FRAME_MS, Fixture,
    limits::{Limit, SAVE},
};
use serde_json::{Value, json};
use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

/// What one run of the executor took.
#[derive(Clone, Copy, Default)]
struct Cost {
    /// Per frame, because an executor that cannot keep up runs fewer.
    cpu_ms: f64,
    peak_mb: f64,
}

/// Each run starts the executor headless, docks its lands for four seconds, and ends.
pub fn measure() -> Option<Value> {
    fs::metadata("/proc/self/status").ok()?;
    let executor = build("executor");
    let smallest = run(&executor, &Limit::Players.project(0), 0);
    let mut figures = json!({
        "smallest": { "cpuMsPerFrame": smallest.cpu_ms, "peakMb": smallest.peak_mb },
    });
    for limit in Limit::ALL {
        let [tenth, full] = [limit.tenth(), limit.most()].map(|count| {
            let players = if limit == Limit::Players { count } else { 0 };
            run(&executor, &limit.project(count), players)
        });
        figures[format!("{limit:?}").to_lowercase()] = json!({
            "tenth": { "cpuMsPerFrame": tenth.cpu_ms, "peakMb": tenth.peak_mb },
            "limit": { "cpuMsPerFrame": full.cpu_ms, "peakMb": full.peak_mb },
            "timeRatio": full.cpu_ms / tenth.cpu_ms,
            "memoryRatio": full.peak_mb / tenth.peak_mb,
            "netTimeRatio": net_ratio(smallest.cpu_ms, tenth.cpu_ms, full.cpu_ms),
            "netMemoryRatio": net_ratio(smallest.peak_mb, tenth.peak_mb, full.peak_mb),
        });
    }
    Some(figures)
}

/// The ratio of what is above the `smallest` project's cost, which would otherwise hide a part that
/// grows fast. It is null where the `tenth` is too near that cost to divide by.
fn net_ratio(smallest: f64, tenth: f64, full: f64) -> Option<f64> {
    (tenth > smallest * 1.1).then(|| (full - smallest) / (tenth - smallest))
}

fn run(executor: &Path, fixture: &Fixture, players: usize) -> Cost {
    let mut command = Command::new(executor);
    command.args([
        "--headless",
        "--cycles",
        "1",
        "--save",
        SAVE,
        "--report",
        "report.json",
    ]);
    if players > 0 {
        command.args(["--host", "127.0.0.1:0"]);
    }
    let command = command.current_dir(fixture.root()).stderr(Stdio::null());
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();

    let mut guests = Vec::new();
    if players > 0 {
        let invitation = lines
            .find_map(|line| Invitation::find(&line.ok()?))
            .unwrap();
        let project = Project::open(fixture.root()).unwrap();
        guests.resize_with(players, || Guest::new(&project, &invitation));
    }
    let started = Instant::now();
    let mut cost = Cost::default();
    // A process that has ended keeps its times until it is waited for, but not its memory.
    while let Some(peak_mb) = peak_mb(child.id()) {
        cost.peak_mb = peak_mb;
        for guest in &mut guests {
            guest.play(started.elapsed().as_millis() as u64);
        }
        thread::sleep(Duration::from_millis(FRAME_MS));
    }
    let total_cpu_ms = cpu_ms(child.id());
    child.wait().unwrap();

    let report = fixture.json("report.json");
    assert!(report["fatal"].is_null(), "{}", report["fatal"]);
    cost.cpu_ms = total_cpu_ms / report["frames"].as_f64().unwrap();
    let events = report["events"].as_array().unwrap();
    assert!(events.iter().any(|event| event["event"] == "LandActivated"));
    assert!(guests.iter().all(|guest| guest.client.is_welcomed()));
    cost
}

/// A player with no engine, who paces about at home.
struct Guest {
    client: Client,
    transport: Box<dyn Transport>,
}

impl Guest {
    fn new(project: &Project, invitation: &Invitation) -> Self {
        Self {
            client: Client::for_game::<Beachcombing>(project.definitions().clone()),
            transport: invitation.connect(&Identity::random()),
        }
    }

    fn play(&mut self, now_ms: u64) {
        while let Some(Arrival::Message(_, bytes, _)) = self.transport.poll() {
            self.client.handle_message(&bytes, now_ms);
        }
        let machine = self.client.machine_mut();
        machine.take_snap();
        machine.set_body(Point::new(now_ms as f32 / 500.0, -5.0), 0);
        answer_effects(machine);
        self.client.tick(now_ms);
        while let Some(packet) = self.client.poll_packet() {
            self.transport.send(PeerId(0), packet);
        }
        if self.client.machine().ending().is_some() {
            self.transport.close();
        }
    }
}
