//! Builds the game's program with cargo, in a way that can be cancelled.

use super::platform;
use crate::{Error, commands::runner::Runner};
use cargo_metadata::Message;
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
pub fn check_can_build(runner: &mut Runner, target: Option<&str>) -> Result<(), Error> {
    if !runner.root.join("Cargo.toml").exists() {
        return Err(Error::Refused(
            "This project has no Cargo.toml to build the game from. Name its program with --executor.".into(),
        ));
    }
    let Some(target) = target else {
        return Ok(());
    };
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--print", "target-libdir", "--target", target]);
    let Some(library_folder) = run(runner, rustc)? else {
        return Err(platform::unknown_target(target));
    };
    if !Path::new(library_folder.trim()).is_dir() {
        return Err(Error::Refused(format!(
            "The target {target} is not installed. Run `rustup target add {target}`, or name a program that is built already with --executor."
        )));
    }
    Ok(())
}

/// Builds the project's `executor` package in release, with no symbols, and returns its program.
pub fn build_executor(runner: &mut Runner, target: Option<&str>) -> Result<PathBuf, Error> {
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
    // For the one package: a change to the whole profile would build the engine again.
    cargo.args([
        "--config",
        "profile.release.package.executor.strip='symbols'",
    ]);
    cargo.arg("--message-format=json-render-diagnostics");
    if let Some(target) = target {
        cargo.args(["--target", target]);
    }
    let messages = run(runner, cargo)?.unwrap_or_default();
    last_executable(&messages)
        .ok_or_else(|| Error::Refused("The package `executor` did not build.".into()))
}

/// The last program that cargo's JSON `messages` say it built.
fn last_executable(messages: &str) -> Option<PathBuf> {
    let mut last = None;
    for message in Message::parse_stream(messages.as_bytes()) {
        if let Ok(Message::CompilerArtifact(artifact)) = message {
            last = artifact.executable.or(last);
        }
    }
    last.map(Into::into)
}

/// Runs `command` in the project's folder, and returns its stdout if it succeeds.
fn run(runner: &mut Runner, mut command: Command) -> Result<Option<String>, Error> {
    let program = PathBuf::from(command.get_program());
    // Unlike a pipe, a file needs no reader while this thread polls.
    let mut stdout = tempfile::tempfile().map_err(Error::file(env::temp_dir()))?;
    command.stdout(stdout.try_clone().map_err(Error::file(env::temp_dir()))?);
    command.current_dir(&runner.root);
    let mut process = Process(command.spawn().map_err(Error::file(&program))?);
    let status = loop {
        let status = process.0.try_wait().map_err(Error::file(&program))?;
        thread::sleep(POLL_INTERVAL);
        // Ctrl-C at a terminal ends the child too, and that is not a failed build.
        runner.progress.stop_if_cancelled()?;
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
    use sysinfo::{Pid, PidExt, ProcessExt, ProcessRefreshKind, Signal, System, SystemExt};

    let root = Pid::from_u32(root);
    let mut system = System::new();
    system.refresh_process_specifics(root, ProcessRefreshKind::new());
    // Once stopped, it starts no more.
    if let Some(process) = system.process(root) {
        process.kill_with(Signal::Stop);
    }
    system.refresh_processes_specifics(ProcessRefreshKind::new());
    let mut parents = vec![root];
    while let Some(parent) = parents.pop() {
        for process in system.processes().values() {
            if process.parent() == Some(parent) {
                process.kill();
                parents.push(process.pid());
            }
        }
    }
}
