//! `lands ship`: a folder with the game's program and its packs, which plays with no checkout.

use crate::{Budget, Error, Pipeline, files, formats::report, scaffold};
use driftlands::{
    rules::{Finding, defs::paths},
    tooling::{SHIPPED_PACKS, pack},
};
use std::{
    env, fs,
    path::{self, Path, PathBuf},
    process::{Command, Stdio},
};

pub fn run(pipeline: &mut Pipeline, out: &Path, executor: Option<&Path>) -> Result<PathBuf, Error> {
    check_destination(&pipeline.root, out)?;
    let budget = pipeline.budget()?;
    if budget.findings.iter().any(Finding::is_error) {
        return Err(Error::Findings(budget.findings));
    }
    let program = match executor {
        Some(path) => path.to_owned(),
        None => build_executor(&pipeline.root)?,
    };
    let program_name = match program.file_name() {
        Some(name) if program.is_file() => Path::new(name),
        _ => {
            let message = format!("There is no program {}.", program.display());
            return Err(Error::Refused(message));
        }
    };

    // Everything is copied beside the last shipment first, so that a failed copy leaves that whole.
    fs::create_dir_all(out).map_err(Error::file(out))?;
    let staging = tempfile::tempdir_in(out).map_err(Error::file(out))?;
    copy_content(pipeline, &budget, staging.path())?;
    fs::copy(&program, staging.path().join(program_name)).map_err(Error::file(&program))?;

    let replaced = tempfile::tempdir_in(out).map_err(Error::file(out))?;
    for part in [Path::new("data"), Path::new(SHIPPED_PACKS), program_name] {
        let target = out.join(part);
        if target.exists() {
            fs::rename(&target, replaced.path().join(part)).map_err(Error::file(&target))?;
        }
        fs::rename(staging.path().join(part), &target).map_err(Error::file(&target))?;
    }
    Ok(out.join(program_name))
}

/// Refuses a folder in which shipping would replace someone's own files.
fn check_destination(root: &Path, out: &Path) -> Result<(), Error> {
    // A project has the marker tile set, and a shipment never does.
    let is_earlier_shipment = out.join(SHIPPED_PACKS).join(report::FILE).exists()
        && !out.join(scaffold::MARKERS).exists();
    let has_files = fs::read_dir(out).is_ok_and(|mut entries| entries.next().is_some());
    if has_files && !is_earlier_shipment {
        return Err(Error::Refused(format!(
            "{} is not empty, and no earlier shipment. Name another folder.",
            out.display()
        )));
    }
    let absolute_out = path::absolute(out).map_err(Error::file(out))?;
    let absolute_root = path::absolute(root).map_err(Error::file(root))?;
    if absolute_out.starts_with(absolute_root.join("data")) {
        return Err(Error::Refused(format!(
            "{} is inside the project's data/. Name another folder.",
            out.display()
        )));
    }
    Ok(())
}

/// Copies the loose files that the game needs, the packs and the build report into `to`.
fn copy_content(pipeline: &Pipeline, budget: &Budget, to: &Path) -> Result<(), Error> {
    for file in files::walk(&pipeline.root, "data") {
        if is_shipped(&file) {
            copy_file(&pipeline.root.join(&file), &to.join(&file))?;
        }
    }
    let built = pipeline.default_out();
    let packs = to.join(SHIPPED_PACKS);
    for land in &budget.templates {
        let name = pack::file_name(&land.template);
        copy_file(&built.join(&name), &packs.join(&name))?;
    }
    copy_file(&built.join(report::FILE), &packs.join(report::FILE))
}

fn copy_file(from: &Path, to: &Path) -> Result<(), Error> {
    let bytes = fs::read(from).map_err(Error::file(from))?;
    files::write(to, &bytes)
}

/// Whether a file under `data/` ships as it is. A land's art is in its pack, and only the editor
/// uses the markers.
fn is_shipped(file: &str) -> bool {
    let path = Path::new(file);
    if path.starts_with(scaffold::MARKERS) || file.ends_with(".registry") {
        return false;
    }
    let is_definition = path.ends_with("template.json") || path.ends_with("cells.json");
    is_definition || !path.starts_with(paths::LANDS)
}

/// Builds the project's `executor` package in release, and returns the path of its program.
fn build_executor(root: &Path) -> Result<PathBuf, Error> {
    if !root.join("Cargo.toml").exists() {
        return Err(Error::Refused(
            "This project has no Cargo.toml to build the game from. Name its program with --executor.".into(),
        ));
    }
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    // Under `cargo lands` these are set for this program, and build scripts that watch them would
    // run again.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(&name);
        }
    }
    let output = cargo
        .args(["build", "--release", "--package", "executor"])
        .arg("--message-format=json-render-diagnostics")
        .current_dir(root)
        .stderr(Stdio::inherit())
        .output()
        .map_err(Error::file("cargo"))?;
    match last_executable(&output.stdout) {
        Some(program) if output.status.success() => Ok(program),
        _ => Err(Error::Refused(
            "The package `executor` did not build.".into(),
        )),
    }
}

/// The last program that cargo's JSON `messages` say it built.
fn last_executable(messages: &[u8]) -> Option<PathBuf> {
    for line in messages.rsplit(|&byte| byte == b'\n') {
        if let Ok(message) = serde_json::from_slice::<serde_json::Value>(line)
            && let Some(program) = message["executable"].as_str()
        {
            return Some(program.into());
        }
    }
    None
}
