//! Runs one pipeline command on a thread, so that the editor stays responsive.

use crate::project_root;
use driftlands::rules::{Finding, TemplateId};
use driftlands_pipeline::{
    Budget, Created, Error, ImportPreview, Island, Pipeline, Progress, Worker,
};
use std::{
    ops::ControlFlow,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    thread::{self, JoinHandle},
};

/// The result of a job that succeeded.
pub enum Outcome {
    /// The background check, which keeps each land's status fresh.
    BackgroundCheck(Budget),
    /// The check that the user starts with "Check budget".
    BudgetCheck(Budget),
    /// A land was made, duplicated or imported.
    LandCreated {
        id: String,
        created: Created,
    },
    /// An island was imported again.
    IslandUpdated {
        island: Island,
        created: Created,
    },
    MapPreviewed(ImportPreview),
    LandChanged(LandChanged),
}

/// What a job did to a land that was there before.
pub enum LandChanged {
    Renamed {
        old: TemplateId,
        new: TemplateId,
    },
    Removed(TemplateId),
    Recovered(TemplateId, Created),
    Published(TemplateId),
    /// It stays a draft, because of these errors.
    NotPublished(TemplateId, Vec<Finding>),
}

/// A running pipeline command. Dropping it cancels the command.
pub struct Job {
    /// The text beside its progress bar. The background check has no title, and shows no bar.
    pub title: Option<&'static str>,
    /// Whether it renames, removes or replaces a land.
    pub moves_a_land: bool,
    shared: Arc<Shared>,
    thread: Option<JoinHandle<Result<Outcome, Error>>>,
}

/// What the job's thread and the editor's thread both use.
#[derive(Default)]
struct Shared {
    progress: Mutex<Progress>,
    cancelled: AtomicBool,
}

impl Shared {
    fn lock_progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Records `progress`, and tells the pipeline whether to go on.
    fn report(&self, progress: &Progress) -> ControlFlow<()> {
        self.lock_progress().clone_from(progress);
        if self.cancelled.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

impl Job {
    pub fn start(
        title: Option<&'static str>,
        worker: Worker,
        command: impl FnOnce(&mut Pipeline) -> Result<Outcome, Error> + Send + 'static,
    ) -> Self {
        let shared = Arc::new(Shared::default());
        let shared_for_thread = shared.clone();
        let thread = thread::spawn(move || {
            let mut pipeline = Pipeline::new(project_root(), worker)
                .on_progress(|progress| shared_for_thread.report(progress));
            command(&mut pipeline)
        });
        Self {
            title,
            moves_a_land: false,
            shared,
            thread: Some(thread),
        }
    }

    pub fn progress(&self) -> Progress {
        self.shared.lock_progress().clone()
    }

    /// Returns the job's result, once, when it has finished.
    pub fn poll(&mut self) -> Option<Result<Outcome, Error>> {
        let thread = self.thread.take_if(|thread| thread.is_finished())?;
        match thread.join() {
            Ok(result) => Some(result),
            Err(_panic) => {
                let message = "The command crashed. Try it with `lands` in a terminal.";
                Some(Err(Error::Refused(message.into())))
            }
        }
    }

    /// Asks the command to stop. It then ends with [`Error::Cancelled`].
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Ordering::Relaxed);
    }

    /// Cancels the command, and blocks until it and its child processes have ended.
    pub fn cancel_and_wait(mut self) {
        self.cancel();
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel();
    }
}
