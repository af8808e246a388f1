//! Builds the real programs, and reads what a process has used from `/proc`.

use std::{env, fs, path::PathBuf, process::Command};

/// Builds the package `name` in this program's own profile, and gives the path of its program.
pub fn build(name: &str) -> PathBuf {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--quiet", "--locked", "--package", name]);
    if !cfg!(debug_assertions) {
        cargo.arg("--release");
    }
    let this_program = env::current_exe().unwrap();
    cargo.arg("--target-dir");
    cargo.arg(this_program.ancestors().nth(2).unwrap());
    let built = driftlands_tests::without_package_variables(&mut cargo).status();
    assert!(built.unwrap().success(), "the {name} does not build");
    this_program.with_file_name(name)
}

/// The most memory that it has had resident. It is `None` once the process has ended.
pub fn peak_mb(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kilobytes: f64 = line.trim_end_matches("kB").trim().parse().ok()?;
    Some(kilobytes / 1024.0)
}

/// The time that its main thread has run, which Linux counts more finely.
pub fn main_thread_ms(process: u32) -> Option<f64> {
    let stat = fs::read_to_string(format!("/proc/{process}/schedstat")).ok()?;
    Some(stat.split(' ').next()?.parse::<f64>().ok()? / 1e6)
}

/// User and system time, over all of the process's threads.
pub fn cpu_ms(process: u32) -> f64 {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    let times = stat.split(' ').skip(13).take(2);
    // Linux counts them in hundredths of a second.
    times.map(|time| time.parse::<f64>().unwrap() * 10.0).sum()
}
