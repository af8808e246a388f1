//! Letting the progress callback cancel work that has no points of its own to stop at.

use crate::{Error, Pipeline, Progress};
use std::{
    panic,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// That of a main thread on Linux. Parsers recurse.
const STACK_BYTES: usize = 8 << 20;

/// Tells work on another thread that nobody waits for its result any more.
#[derive(Clone, Default)]
pub struct CancelFlag(Arc<AtomicBool>);

impl CancelFlag {
    /// Call it between long steps, so that cancelled work does not go on using a core.
    pub fn check(&self) -> Result<(), Error> {
        if self.0.load(Ordering::Relaxed) {
            return Err(Error::Cancelled);
        }
        Ok(())
    }
}

impl Pipeline<'_> {
    /// Calls the progress callback, and fails if it cancels.
    pub(crate) fn report(&mut self, progress: &Progress) -> Result<(), Error> {
        if (self.progress)(progress).is_break() {
            return Err(Error::Cancelled);
        }
        Ok(())
    }

    /// Reports that the command is at work on `island` alone, and fails if the callback cancels.
    pub(crate) fn report_work_on(&mut self, island: &str) -> Result<(), Error> {
        self.report(&Progress {
            total: 1,
            reading: island.to_owned(),
            ..Progress::default()
        })
    }

    /// Runs `work` for `island` on another thread, and reports progress until it is done.
    ///
    /// A cancel returns at once and leaves the thread behind, with no lock. So `work` must write
    /// only in a temporary folder of its own.
    pub(crate) fn run_cancellable<T: Send + 'static>(
        &mut self,
        island: &str,
        work: impl FnOnce(&CancelFlag) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let flag = CancelFlag::default();
        let flag_for_thread = flag.clone();
        // Nothing is sent. The sender is dropped when the work returns or panics.
        let (running, ended) = mpsc::channel::<()>();
        let thread = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || {
                let _running = running;
                work(&flag_for_thread)
            })
            .map_err(|cause| Error::Refused(format!("A thread cannot be started: {cause}.")))?;
        loop {
            let is_done = ended.recv_timeout(POLL_INTERVAL) != Err(RecvTimeoutError::Timeout);
            if let Err(cancelled) = self.report_work_on(island) {
                flag.0.store(true, Ordering::Relaxed);
                return Err(cancelled);
            }
            if is_done {
                return thread
                    .join()
                    .unwrap_or_else(|payload| panic::resume_unwind(payload));
            }
        }
    }
}
