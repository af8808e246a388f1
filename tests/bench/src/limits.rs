//! Runs the real executor at a tenth of each documented limit, and at the limit.
//!
//! It reads a process's CPU time and memory from `/proc`, so it needs Linux.

use crate::process::{build, cpu_ms, main_thread_ms, peak_mb};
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

/// The frames a second of an executor that keeps up.
const FRAME_RATE: f64 = 60.0;
/// How long after it has docked a land counts as being at rest.
const SETTLING: Duration = Duration::from_millis(500);

/// What one run of the executor took.
#[derive(Clone, Copy, Default)]
struct Cost {
    /// Per frame, because an executor that cannot keep up runs fewer.
    cpu_ms: f64,
    peak_mb: f64,
    /// Per frame too, while its lands are docked, and so with no loading or building in it.
    resting_ms: Option<f64>,
}

/// Each run starts the executor headless, docks its lands for four seconds, and ends.
pub fn measure() -> Option<Value> {
    fs::metadata("/proc/self/status").ok()?;
    let executor = build("executor");
    let smallest = run(&executor, &Limit::Players.project(0), 0);
    let mut figures = json!({
        "smallest": { "cpuMsPerFrame": smallest.cpu_ms, "peakMb": smallest.peak_mb, "restingMsPerFrame": smallest.resting_ms },
    });
    for limit in Limit::ALL {
        let [tenth, full] = [limit.tenth(), limit.most()].map(|count| {
            let players = if limit == Limit::Players { count } else { 0 };
            run(&executor, &limit.project(count), players)
        });
        let name = format!("{limit:?}").to_lowercase();
        figures[&name] = json!({
            "tenth": { "cpuMsPerFrame": tenth.cpu_ms, "peakMb": tenth.peak_mb },
            "limit": { "cpuMsPerFrame": full.cpu_ms, "peakMb": full.peak_mb },
            "timeOverSmallest": full.cpu_ms / smallest.cpu_ms,
            "timeRatio": full.cpu_ms / tenth.cpu_ms,
            "memoryRatio": full.peak_mb / tenth.peak_mb,
            "netTimeRatio": net_ratio(smallest.cpu_ms, tenth.cpu_ms, full.cpu_ms),
            "netMemoryRatio": net_ratio(smallest.peak_mb, tenth.peak_mb, full.peak_mb),
        });
        if matches!(limit, Limit::Nodes | Limit::Objects) {
            let both = full.resting_ms.zip(smallest.resting_ms);
            figures[&name]["limit"]["restingMsPerFrame"] = full.resting_ms.into();
            figures[&name]["restingOverSmallest"] = both.map(|(full, least)| full / least).into();
        }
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
    let process = child.id();
    let resting = thread::spawn(move || resting_ms(process, lines.map_while(Result::ok)));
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
    cost.resting_ms = resting.join().unwrap();
    child.wait().unwrap();

    let report = fixture.json("report.json");
    assert!(report["fatal"].is_null(), "{}", report["fatal"]);
    cost.cpu_ms = total_cpu_ms / report["frames"].as_f64().unwrap();
    let events = report["events"].as_array().unwrap();
    assert!(events.iter().any(|event| event["event"] == "LandActivated"));
    assert!(guests.iter().all(|guest| guest.client.is_welcomed()));
    cost
}

/// Reads all that `process` prints, and gives the CPU time of a frame between docking and closing.
fn resting_ms(process: u32, lines: impl Iterator<Item = String>) -> Option<f64> {
    let mut start = None;
    let mut resting_ms = None;
    for line in lines {
        if start.is_none() && line.contains("LandActivated") {
            thread::sleep(SETTLING);
            start = Some(Instant::now()).zip(main_thread_ms(process));
        } else if let Some((started, start_ms)) = start
            && line.contains("SoftClosed")
            && started.elapsed() > SETTLING
        {
            let frames = started.elapsed().as_secs_f64() * FRAME_RATE;
            resting_ms = main_thread_ms(process).map(|end_ms| (end_ms - start_ms) / frames);
        }
    }
    resting_ms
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
