//! The copy of a project that is checked, and then shipped.
//!
//! The project itself may change at any moment of a build that takes minutes. Nothing changes the copy.

use crate::{
    Error, Island,
    checks::budget::add_up,
    commands::{pack, runner::Runner},
    files,
    formats::report::{self, Report},
};
use driftlands::rules::{
    Finding,
    defs::{Config, paths},
};
use driftlands_project as project;
use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

/// In the folder of the builds. The name is fixed, so that the next shipment clears what a killed one left.
const FOLDER: &str = ".shipping";
/// How many files are copied between two chances to cancel.
const BATCH_FILES: usize = 32;

/// Make one only while holding the build lock. Dropping it deletes the copy.
pub struct CheckedCopy {
    /// The folder that holds the copy's `data/` and its build report.
    pub root: PathBuf,
    /// Its packs are in the project's folder of builds.
    pub report: Report,
}

impl CheckedCopy {
    /// Copies the project, and checks and packs the copy. It fails if any rule does.
    pub fn new(runner: &mut Runner) -> Result<Self, Error> {
        // The finding must name the project's folder, and a folder that is no project gets no copy.
        if !runner.root.join(paths::CONFIG).exists() {
            return Err(Error::Findings(project::read_sources(&runner.root).1));
        }
        let builds = runner.default_out();
        let mut copy = Self {
            root: builds.join(FOLDER),
            report: Report::default(),
        };
        if copy.root.exists() {
            fs::remove_dir_all(&copy.root).map_err(Error::file(&copy.root))?;
        }
        copy_data(runner, &copy.root)?;

        let build = pack::build(&mut runner.for_staging(&copy.root), &builds)?;
        let mut budget = add_up(&build.sources, &build.report, build.findings);
        // The copy is of `data/` alone, so it has no sheet to compare with.
        budget.findings.retain(|it| it.rule != "sheet.changed");
        if budget.findings.iter().any(Finding::is_error) {
            return Err(Error::Findings(budget.findings));
        }
        // A kind's `art` has a path on the designer's machine, and no game reads it.
        for (id, kind) in build.sources.kinds {
            if let Some(mut kind) = kind
                && kind.art.take().is_some()
            {
                files::write_definition(&copy.root.join(paths::kind_definition(&id)), &kind)?;
            }
        }
        // The config that was checked names no draft, whatever the file says.
        let written: Config = project::read_definition(&copy.root, paths::CONFIG)?;
        if let Some(checked) = build.sources.config
            && checked != written
        {
            files::write_definition(&copy.root.join(paths::CONFIG), &checked)?;
        }
        files::write(
            &copy.root.join(report::FILE),
            build.report.to_json().as_bytes(),
        )?;
        copy.report = build.report;
        Ok(copy)
    }

    /// The JSON that a host and its clients must agree on.
    pub fn definition_files(&self) -> Vec<String> {
        let mut files = vec![paths::CONFIG.to_owned(), paths::HOME_CELLS.to_owned()];
        for id in self.report.templates.keys() {
            files.push(paths::template(id));
            files.push(paths::cells(id));
        }
        let (kinds, _) = project::read_kinds(&self.root);
        files.extend(kinds.keys().map(|id| paths::kind_definition(id)));
        files
    }
}

impl Drop for CheckedCopy {
    fn drop(&mut self) {
        // If this fails, the next shipment tries again.
        let _ = fs::remove_dir_all(&self.root);
    }
}

/// Copies the project's `data/` into the folder `to`. Of a draft, only the marker is copied.
fn copy_data(runner: &mut Runner, to: &Path) -> Result<(), Error> {
    for batch in files::walk(&runner.root, "data").chunks(BATCH_FILES) {
        runner.progress.stop_if_cancelled()?;
        for file in batch {
            let source = runner.root.join(file);
            if let Some(Island::Land(id)) = Island::owning(file) {
                let is_of_draft =
                    project::is_draft(&runner.root, &id) && *file != paths::draft(&id);
                // If the land needs what a broken link led to, the check says so.
                if is_of_draft || !source.is_file() {
                    continue;
                }
            }
            copy_file(&source, &to.join(file)).map_err(Error::file(&source))?;
        }
    }
    Ok(())
}

/// Unlike `fs::copy`, it makes no file read-only, which on Windows could not be deleted.
fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    // Opening a pipe would wait for ever.
    if !fs::metadata(from)?.is_file() {
        return Err(io::Error::other("it is no regular file"));
    }
    if let Some(folder) = to.parent() {
        fs::create_dir_all(folder)?;
    }
    io::copy(&mut File::open(from)?, &mut File::create(to)?)?;
    Ok(())
}
