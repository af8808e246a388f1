//! Work off the UI thread.

use driftlands_pipeline::{Budget, Created, Error, Pipeline, Progress, Worker};
use std::{
    ops::ControlFlow,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    thread::{self, JoinHandle},
};

/// What a job ended with.
pub enum Outcome {
    /// A check that no one asked for, which keeps each land's status fresh.
    Checked(Budget),
    Budget(Budget),
    Created(String, Created),
}

/// One command of the pipeline, running. Dropping it cancels it.
pub struct Job {
    /// What the panel calls it. A check that no one asked for has no title.
    pub title: Option<&'static str>,
    progress: Arc<Mutex<Progress>>,
    cancelled: Arc<AtomicBool>,
    thread: Option<JoinHandle<Result<Outcome, Error>>>,
}

impl Job {
    pub fn start(
        title: Option<&'static str>,
        worker: Worker,
        work: impl FnOnce(&mut Pipeline) -> Result<Outcome, Error> + Send + 'static,
    ) -> Self {
        let (progress, cancelled) = (
            Arc::<Mutex<Progress>>::default(),
            Arc::<AtomicBool>::default(),
        );
        let shared = (progress.clone(), cancelled.clone());
        let thread = thread::spawn(move || {
            work(&mut Pipeline::new(".", worker).on_progress(|progress| {
                shared
                    .0
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .clone_from(progress);
                if shared.1.load(Ordering::Relaxed) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            }))
        });
        Self {
            title,
            progress,
            cancelled,
            thread: Some(thread),
        }
    }

    pub fn progress(&self) -> Progress {
        self.progress
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Its outcome, once.
    pub fn poll(&mut self) -> Option<Result<Outcome, Error>> {
        let ended = self.thread.take_if(|thread| thread.is_finished())?.join();
        Some(ended.unwrap_or_else(|_| {
            Err(Error::Refused(
                "The command crashed. Try it with `lands` in a terminal.".into(),
            ))
        }))
    }

    /// Cancels it, and waits until its processes have ended.
    pub fn stop(mut self) {
        self.cancel();
        _ = self.thread.take().map(JoinHandle::join);
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel();
    }
}
