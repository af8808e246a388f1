//! Builds a program of the project with cargo, in a way that can be cancelled.

use super::{
    process::{POLL_INTERVAL, Process},
    runner::Runner,
};
use crate::Error;
use cargo_metadata::Message;
use serde_json::Value;
use std::{
    env,
    io::{self, Seek},
    path::PathBuf,
    process::{Command, Stdio},
    thread,
};

/// Fails if the project has nothing to build.
pub fn check_has_manifest(runner: &Runner) -> Result<(), Error> {
    if !runner.root.join("Cargo.toml").exists() {
        return Err(Error::Refused(
            "This project has no Cargo.toml to build the game from. Name its program with --executor.".into(),
        ));
    }
    Ok(())
}

/// The folder of the standard library for `target`, or `None` if rustc knows no such target.
pub fn library_folder(runner: &mut Runner, target: &str) -> Result<Option<PathBuf>, Error> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--print", "target-libdir", "--target", target]);
    let folder = run(runner, rustc, &mut |_| {})?;
    Ok(folder.map(|folder| folder.trim().into()))
}

/// Whether the project's workspace has the package `name`.
pub fn has_package(runner: &mut Runner, name: &str) -> Result<bool, Error> {
    let mut cargo = cargo();
    cargo.args(["metadata", "--no-deps", "--format-version=1"]);
    let json = run(runner, cargo, &mut |_| {})?.unwrap_or_default();
    let metadata: Value = serde_json::from_str(&json).unwrap_or_default();
    let Some(packages) = metadata["packages"].as_array() else {
        return Err(Error::Refused("Cargo cannot read Cargo.toml.".into()));
    };
    Ok(packages.iter().any(|package| package["name"] == name))
}

/// Builds `package` in release, with no symbols, and returns its program.
pub fn build_to_ship(
    runner: &mut Runner,
    package: &str,
    target: Option<&str>,
) -> Result<PathBuf, Error> {
    let mut cargo = cargo();
    cargo.args(["build", "--release"]);
    // For the one package: a change to the whole profile would build the engine again.
    cargo.arg("--config");
    cargo.arg(format!("profile.release.package.{package}.strip='symbols'"));
    if let Some(target) = target {
        cargo.args(["--target", target]);
    }
    build(runner, cargo, package, &mut |_| {})
}

/// Builds `package` as `cargo run` would, and returns its program. `on_line` gets what cargo says.
pub fn build_to_play(
    runner: &mut Runner,
    package: &str,
    on_line: &mut dyn FnMut(&str),
) -> Result<PathBuf, Error> {
    let mut cargo = cargo();
    cargo.args(["build", "--color=never"]);
    cargo.stderr(Stdio::piped());
    build(runner, cargo, package, on_line)
}

fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    // Under `cargo lands` these are set for this program, and build scripts that watch them would
    // run again.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(&name);
        }
    }
    cargo
}

fn build(
    runner: &mut Runner,
    mut cargo: Command,
    package: &str,
    on_line: &mut dyn FnMut(&str),
) -> Result<PathBuf, Error> {
    cargo.args(["--package", package]);
    cargo.arg("--message-format=json-render-diagnostics");
    let messages = run(runner, cargo, on_line)?.unwrap_or_default();
    last_executable(&messages)
        .ok_or_else(|| Error::Refused(format!("The package `{package}` did not build.")))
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

/// Runs `command` in the project's folder, and returns its stdout if it succeeds. If its stderr is a
/// pipe, `on_line` gets that.
fn run(
    runner: &mut Runner,
    mut command: Command,
    on_line: &mut dyn FnMut(&str),
) -> Result<Option<String>, Error> {
    let program = PathBuf::from(command.get_program());
    // Unlike a pipe, a file needs no reader while this thread polls.
    let mut stdout = tempfile::tempfile().map_err(Error::file(env::temp_dir()))?;
    command.stdout(stdout.try_clone().map_err(Error::file(env::temp_dir()))?);
    command.current_dir(&runner.root);
    let mut process = Process::start(&mut command)?;
    let status = loop {
        let status = process.status()?;
        for line in process.new_lines() {
            on_line(&line.text);
        }
        thread::sleep(POLL_INTERVAL);
        // Ctrl-C at a terminal ends the child too, and that is not a failed build.
        runner.progress.stop_if_cancelled()?;
        if let Some(status) = status {
            break status;
        }
    };
    for line in process.last_lines() {
        on_line(&line.text);
    }
    if !status.success() {
        return Ok(None);
    }
    let text = stdout.rewind().and_then(|()| io::read_to_string(stdout));
    text.map(Some).map_err(Error::file(&program))
}
