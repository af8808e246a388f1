//! [`Runner`]: what every command is given to work with.

use crate::{
    EditLock, Error, Progress, Transaction, Worker,
    edits::{
        journal,
        lock::{self, BuildLock},
    },
    progress::Reporter,
    worker::queue::Workers,
};
use driftlands::rules::{
    Sources,
    defs::{Config, paths},
};
use driftlands_project as project;
use std::{
    ops::ControlFlow,
    path::{Path, PathBuf},
};

/// A project, the program that reads its prefabs, the caller's callback, and the locks that are held.
pub struct Runner<'a> {
    pub root: PathBuf,
    pub progress: Reporter<'a>,
    worker: Worker,
    /// These are held while a command runs, so that the commands that it calls do not wait for it.
    build_lock: Option<BuildLock>,
    edit_lock: Option<EditLock>,
}

impl<'a> Runner<'a> {
    pub fn new(root: &Path, worker: Worker) -> Self {
        Self {
            root: root.to_owned(),
            progress: Reporter(Box::new(|_| ControlFlow::Continue(()))),
            worker,
            build_lock: None,
            edit_lock: None,
        }
    }

    /// A runner for the temporary project in `root`, which reports to the same caller.
    pub fn for_staging(&mut self, root: &Path) -> Runner<'_> {
        let mut runner = Runner::new(root, self.worker.clone());
        runner.progress = Reporter(Box::new(&mut self.progress.0));
        runner
    }

    pub fn workers(&mut self) -> Workers<'_, 'a> {
        Workers {
            root: &self.root,
            worker: &self.worker,
            progress: &mut self.progress,
        }
    }

    pub fn default_out(&self) -> PathBuf {
        self.root.join(lock::FOLDER)
    }

    /// The config, and every other definition file that can be read, those of drafts included. Only
    /// a bad config is an error.
    pub fn read_sources(&self) -> Result<(Config, Sources), Error> {
        let (sources, mut findings) =
            project::read_sources_with_drafts(&self.root, &project::draft_ids(&self.root));
        let Some(config) = sources.config.clone() else {
            findings.retain(|finding| finding.file.as_deref() == Some(paths::CONFIG));
            return Err(Error::Findings(findings));
        };
        Ok((config, sources))
    }

    /// Applies `transaction`, which is about `island`, under the edit lock. A cancel undoes it.
    pub fn apply(&mut self, transaction: Transaction, island: &str) -> Result<(), Error> {
        let lock = self
            .edit_lock
            .as_ref()
            .expect("a command that edits holds the lock");
        lock.apply_in_steps(transaction, || self.progress.report_work_on(island))?;
        Ok(())
    }

    /// Runs `command` with the build lock held. A command that is inside another shares its lock.
    pub fn with_build_lock<T>(
        &mut self,
        command: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if self.build_lock.is_some() {
            return command(self);
        }
        let lock = self.wait_for(BuildLock::try_take)?;
        if journal::is_unfinished(&self.root) {
            drop(self.wait_for(EditLock::try_take)?);
        }
        self.build_lock = Some(lock);
        let result = command(self);
        self.build_lock = None;
        result
    }

    /// Runs `command` with the edit lock held.
    pub fn with_edit_lock<T>(
        &mut self,
        command: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.edit_lock = Some(self.wait_for(EditLock::try_take)?);
        let result = command(self);
        self.edit_lock = None;
        result
    }

    pub fn with_both_locks<T>(
        &mut self,
        command: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.with_build_lock(|runner| runner.with_edit_lock(command))
    }

    /// Waits for a lock. The progress callback is told so, and can cancel.
    fn wait_for<T>(&mut self, try_take: fn(&Path) -> Result<T, Error>) -> Result<T, Error> {
        let waiting = Progress {
            total: 1,
            waiting: true,
            ..Progress::default()
        };
        lock::wait_for(|| try_take(&self.root), || self.progress.report(&waiting))
    }
}
