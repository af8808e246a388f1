//! Measures what the sample world costs with no player in it: on `server`, and on the headless executor.

use crate::process::{build, cpu_ms, peak_mb};
use driftlands_tests::{Fixture, Running};
use serde_json::{Value, json};
use std::{fs, process::Command, thread, time::Duration};

/// Several lands come in this time, and the server uses enough of Linux's 10 ms ticks to count.
const WATCHED: Duration = Duration::from_secs(60);

/// It needs Linux. Both run at once, each keeping its world as it would by default.
pub fn measure() -> Option<Value> {
    fs::metadata("/proc/self/status").ok()?;
    let project = Fixture::sample();
    let programs = ["server", "executor"].map(|name| (name, build(name)));
    let hosts = programs.map(|(name, program)| {
        let flags = format!("--headless --host 127.0.0.1:0 --seed 1 --save {name}.save");
        let mut command = Command::new(program);
        command.args(flags.split(' ')).current_dir(project.root());
        let mut host = Running::spawn(&mut command);
        host.line_with("PreloadStarted");
        host
    });
    let hosts = hosts.map(|host| (cpu_ms(host.id()), host));
    thread::sleep(WATCHED);
    let [server, executor] = hosts.map(|(before_ms, host)| {
        let used_seconds = (cpu_ms(host.id()) - before_ms) / 1000.0;
        json!({
            "cpuPercent": 100.0 * used_seconds / WATCHED.as_secs_f64(),
            "peakMb": peak_mb(host.id()),
        })
    });
    Some(json!({ "server": server, "executor": executor }))
}

/// The server's CPU time over the executor's, from the `figures` of [`measure`].
pub fn ratio(figures: &Value) -> Option<f64> {
    let cpu_percent = |name: &str| figures[name]["cpuPercent"].as_f64();
    Some(cpu_percent("server")? / cpu_percent("executor")?)
}
