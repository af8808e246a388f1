//! `lands ship`: a folder that plays from packs, anywhere.

use crate::{Error, Pipeline, files, formats::report, scaffold};
use driftlands::{
    rules::{Finding, defs::paths},
    tooling::{self, pack},
};
use std::{
    env, fs,
    path::{self, Path, PathBuf},
    process::{Command, Stdio},
};

impl Pipeline<'_> {
    /// Checks and packs, then fills the folder `out` with the game's program, its packs, and `data/` without
    /// the lands' loose files. Unless `executor` names a program, cargo builds the project's in release.
    /// It gives the program's path there.
    ///
    /// # Errors
    /// If a rule fails, the build does, or `out` has files that no earlier shipment put there. `out` is then unchanged.
    pub fn ship(&mut self, out: &Path, executor: Option<&Path>) -> Result<PathBuf, Error> {
        let is_ours = out.join(tooling::SHIPPED_PACKS).join(report::FILE).exists()
            && !out.join(scaffold::MARKERS).exists();
        if !is_ours && fs::read_dir(out).is_ok_and(|mut entries| entries.next().is_some()) {
            return Err(Error::Refused(format!(
                "{} is not empty, and no earlier shipment. Name another folder.",
                out.display()
            )));
        }
        let whole = |path: &Path| path::absolute(path).map_err(Error::file(path));
        if whole(out)?.starts_with(whole(&self.root)?.join("data")) {
            return Err(Error::Refused(format!(
                "{} is inside the project's data/. Name another folder.",
                out.display()
            )));
        }
        let budget = self.budget()?;
        if budget.findings.iter().any(Finding::is_error) {
            return Err(Error::Findings(budget.findings));
        }
        let executor = executor.map_or_else(|| build(&self.root), |path| Ok(path.to_owned()))?;
        let name = executor.file_name().filter(|_| executor.is_file());
        let name = name.ok_or_else(|| {
            Error::Refused(format!("There is no program {}.", executor.display()))
        })?;

        let loose = files::walk(&self.root, "data")
            .into_iter()
            .filter(|file| is_shipped(file))
            .map(|file| (self.root.join(&file), file));
        let built = budget
            .templates
            .iter()
            .map(|land| pack::file_name(&land.template))
            .chain([report::FILE.to_owned()]);
        let built = built.map(|file| {
            (
                self.default_out().join(&file),
                format!("{}/{file}", tooling::SHIPPED_PACKS),
            )
        });
        let copies: Vec<_> = loose.chain(built).collect();
        fs::create_dir_all(out).map_err(Error::file(out))?;
        let draft = tempfile::tempdir_in(out).map_err(Error::file(out))?;
        for (from, to) in copies {
            files::write(
                &draft.path().join(to),
                &fs::read(&from).map_err(Error::file(from))?,
            )?;
        }
        fs::copy(&executor, draft.path().join(name)).map_err(Error::file(&executor))?;
        let old = tempfile::tempdir_in(out).map_err(Error::file(out))?;
        for part in [
            Path::new("data"),
            Path::new(tooling::SHIPPED_PACKS),
            Path::new(name),
        ] {
            let aside = if out.join(part).exists() {
                fs::rename(out.join(part), old.path().join(part))
            } else {
                Ok(())
            };
            aside
                .and_then(|()| fs::rename(draft.path().join(part), out.join(part)))
                .map_err(Error::file(out.join(part)))?;
        }
        Ok(out.join(name))
    }
}

fn is_shipped(file: &str) -> bool {
    let path = Path::new(file);
    let is_definition = path.ends_with("template.json") || path.ends_with("cells.json");
    (is_definition || !path.starts_with(paths::LANDS))
        && !path.starts_with(scaffold::MARKERS)
        && !file.ends_with(".registry")
}

fn build(root: &Path) -> Result<PathBuf, Error> {
    if !root.join("Cargo.toml").exists() {
        return Err(Error::Refused(
            "This project has no Cargo.toml to build the game from. Name its program with --executor.".into(),
        ));
    }
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    // Under `cargo lands` these are set for this program, and build scripts that watch them would run again.
    for (name, _) in env::vars_os().filter(|(name, _)| {
        ["CARGO_PKG_", "CARGO_MANIFEST_"]
            .iter()
            .any(|prefix| name.to_string_lossy().starts_with(prefix))
    }) {
        cargo.env_remove(name);
    }
    cargo.args([
        "build",
        "--release",
        "--package",
        "executor",
        "--message-format=json-render-diagnostics",
    ]);
    let output = cargo
        .current_dir(root)
        .stderr(Stdio::inherit())
        .output()
        .map_err(Error::file("cargo"))?;
    let messages = output
        .stdout
        .split(|&byte| byte == b'\n')
        .filter_map(|line| serde_json::from_slice::<serde_json::Value>(line).ok());
    let program = messages
        .filter_map(|message| Some(PathBuf::from(message["executable"].as_str()?)))
        .next_back();
    program
        .filter(|_| output.status.success())
        .ok_or_else(|| Error::Refused("The package `executor` did not build.".into()))
}
