//! [`ProjectCopy`]: a merge's outcome in a temporary folder, where it is exported before anything is written.

use crate::{
    Error, Island,
    commands::{export, runner::Runner},
    files,
};
use driftlands::rules::Finding;
use driftlands_project as project;
use std::{env, fs, path::Path};
use tempfile::TempDir;

pub struct ProjectCopy(TempDir);

impl ProjectCopy {
    /// Copies the files under `data/` of the project in `root` that are `wanted`.
    pub fn new(root: &Path, wanted: impl Fn(&str) -> bool) -> Result<Self, Error> {
        let copy = Self(tempfile::tempdir().map_err(Error::file(env::temp_dir()))?);
        for file in files::walk(root, "data") {
            // The export reports a file that it needs and does not find.
            if wanted(&file)
                && let Ok(bytes) = files::read(&root.join(&file))
            {
                files::write(&copy.root().join(&file), &bytes)?;
            }
        }
        Ok(copy)
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn read(&self, file: &str) -> Option<Vec<u8>> {
        files::read(&self.root().join(file)).ok()
    }

    /// `None` deletes the file, and its folder if that is then empty.
    pub fn set(&self, file: &str, bytes: Option<&[u8]>) -> Result<(), Error> {
        let path = self.root().join(file);
        if let Some(bytes) = bytes {
            return files::write(&path, bytes);
        }
        if path.exists() {
            files::remove(&path)?;
            let _ = path.parent().map(fs::remove_dir);
        }
        Ok(())
    }

    /// Exports `islands`, and gives the errors of that and of the definition files.
    pub fn export(&self, runner: &mut Runner, islands: &[Island]) -> Result<Vec<Finding>, Error> {
        let mut findings = Vec::new();
        if !islands.is_empty() {
            let names = Vec::from_iter(islands.iter().map(Island::to_string));
            let exports = runner
                .for_staging(self.root())
                .with_edit_lock(|runner| export::run(runner, &names, true))?;
            findings.extend(exports.into_iter().flat_map(|export| export.findings));
        }
        let (sources, unreadable) = project::read_sources(self.root());
        findings.extend(unreadable);
        findings.extend(sources.findings());
        findings.retain(Finding::is_error);
        Ok(findings)
    }
}
