//! Builds the game's program with cargo, in a way that can be cancelled.

use super::platform;
use crate::{Error, Pipeline, commands::packs_folder::stop_if_cancelled};
use std::{
    env,
    io::{self, Seek},
    path::{Path, PathBuf},
    process::{Child, Command},
    thread,
    time::Duration,
};

const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Fails if the project has nothing to build, or its toolchain lacks `target`.
pub fn check_can_build(pipeline: &mut Pipeline, target: Option<&str>) -> Result<(), Error> {
    if !pipeline.root.join("Cargo.toml").exists() {
        return Err(Error::Refused(
            "This project has no Cargo.toml to build the game from. Name its program with --executor.".into(),
        ));
    }
    let Some(target) = target else {
        return Ok(());
    };
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--print", "target-libdir", "--target", target]);
    let Some(library_folder) = run(pipeline, rustc)? else {
        return Err(platform::unknown_target(target));
    };
    if !Path::new(library_folder.trim()).is_dir() {
        return Err(Error::Refused(format!(
            "The target {target} is not installed. Run `rustup target add {target}`, or name a program that is built already with --executor."
        )));
    }
    Ok(())
}

/// Builds the project's `executor` package in release, and returns the path of its program.
pub fn build_executor(pipeline: &mut Pipeline, target: Option<&str>) -> Result<PathBuf, Error> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    // Under `cargo lands` these are set for this program, and build scripts that watch them would
    // run again.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(&name);
        }
    }
    cargo.args(["build", "--release", "--package", "executor"]);
    cargo.arg("--message-format=json-render-diagnostics");
    if let Some(target) = target {
        cargo.args(["--target", target]);
    }
    let messages = run(pipeline, cargo)?.unwrap_or_default();
    last_executable(&messages)
        .ok_or_else(|| Error::Refused("The package `executor` did not build.".into()))
}

/// The last program that cargo's JSON `messages` say it built.
fn last_executable(messages: &str) -> Option<PathBuf> {
    for line in messages.lines().rev() {
        if let Ok(message) = serde_json::from_str::<serde_json::Value>(line)
            && let Some(program) = message["executable"].as_str()
        {
            return Some(program.into());
        }
    }
    None
}

/// Runs `command` in the project's folder, and returns its stdout if it succeeds.
fn run(pipeline: &mut Pipeline, mut command: Command) -> Result<Option<String>, Error> {
    let program = PathBuf::from(command.get_program());
    // Unlike a pipe, a file needs no reader while this thread polls.
    let mut stdout = tempfile::tempfile().map_err(Error::file(env::temp_dir()))?;
    command.stdout(stdout.try_clone().map_err(Error::file(env::temp_dir()))?);
    command.current_dir(&pipeline.root);
    let mut process = Process(command.spawn().map_err(Error::file(&program))?);
    let status = loop {
        let status = process.0.try_wait().map_err(Error::file(&program))?;
        thread::sleep(POLL_INTERVAL);
        // Ctrl-C at a terminal ends the child too, and that is not a failed build.
        stop_if_cancelled(pipeline)?;
        if let Some(status) = status {
            break status;
        }
    };
    if !status.success() {
        return Ok(None);
    }
    let text = stdout.rewind().and_then(|()| io::read_to_string(stdout));
    text.map(Some).map_err(Error::file(&program))
}

/// Dropping it ends the process, and the compilers that it has started.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            // On Windows cargo puts its children in a job, which ends with it.
            #[cfg(unix)]
            kill_descendants(self.0.id());
            // A drop cannot report a failure.
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }
}

/// Ends all that the process `root` has started. A process group would be simpler, but would put
/// cargo out of the terminal's reach: it could ask for no password, and would outlive a hang-up.
#[cfg(unix)]
fn kill_descendants(root: u32) {
    use signal_hook::consts::{SIGKILL, SIGSTOP};
    unsafe extern "C" {
        safe fn kill(process: i32, signal: i32) -> i32;
    }

    // Once stopped, it starts no more.
    kill(root.cast_signed(), SIGSTOP);
    let listing = Command::new("ps")
        .args(["-A", "-o", "pid=", "-o", "ppid="])
        .output();
    // With no `ps`, each compiler finishes its crate and ends.
    let Ok(listing) = listing else {
        return;
    };
    let ids: Vec<u32> = String::from_utf8_lossy(&listing.stdout)
        .split_whitespace()
        .map_while(|word| word.parse().ok())
        .collect();
    let mut parents = vec![root];
    while let Some(parent) = parents.pop() {
        for &[process, its_parent] in ids.as_chunks().0 {
            if its_parent == parent {
                kill(process.cast_signed(), SIGKILL);
                parents.push(process);
            }
        }
    }
}
