//! Runs one pipeline command on a thread, so that the editor stays responsive.

use crate::project::project_root;
use driftlands_pipeline::{Error, Pipeline, Progress, Worker};
use std::{
    ops::ControlFlow,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    thread::{self, JoinHandle},
};

/// A running pipeline command. Dropping it cancels the command.
pub struct Job<T> {
    link: Arc<Link>,
    thread: Option<JoinHandle<Result<T, Error>>>,
}

/// What the job's thread and the editor's thread both use.
#[derive(Default)]
struct Link {
    progress: Mutex<Progress>,
    cancelled: AtomicBool,
}

impl Link {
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

impl<T: Send + 'static> Job<T> {
    pub fn start(
        worker: Worker,
        command: impl FnOnce(&mut Pipeline) -> Result<T, Error> + Send + 'static,
    ) -> Self {
        let link = Arc::new(Link::default());
        let link_for_thread = link.clone();
        let thread = thread::spawn(move || {
            let mut pipeline = Pipeline::new(project_root(), worker)
                .on_progress(|progress| link_for_thread.report(progress));
            command(&mut pipeline)
        });
        Self {
            link,
            thread: Some(thread),
        }
    }

    pub fn progress(&self) -> Progress {
        self.link.lock_progress().clone()
    }

    /// Returns the job's result, once, when it has finished.
    pub fn poll(&mut self) -> Option<Result<T, Error>> {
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
        self.link.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.link.cancelled.load(Ordering::Relaxed)
    }

    /// Cancels the command, and blocks until it and its child processes have ended.
    pub fn cancel_and_wait(mut self) {
        self.cancel();
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.link.cancelled.store(true, Ordering::Relaxed);
    }
}
