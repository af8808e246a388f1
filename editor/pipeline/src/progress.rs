//! Telling the caller how far a command has got, and letting it cancel.

use crate::Error;
use std::{
    ops::ControlFlow,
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

/// How far a command has got. The callback given to [`Pipeline::on_progress`](crate::Pipeline::on_progress)
/// receives it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// How many islands the command has finished with.
    pub done: usize,
    /// How many islands the command has to read.
    pub total: usize,
    /// The name of the island that it has been reading for longest. Empty once all are done.
    pub reading: String,
    /// Whether it is waiting for another command on the same project to end.
    pub waiting: bool,
}

type Callback<'a> = dyn FnMut(&Progress) -> ControlFlow<()> + 'a;

/// The caller's progress callback.
pub struct Reporter<'a>(pub Box<Callback<'a>>);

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

impl Reporter<'_> {
    /// Calls the progress callback, and fails if it cancels.
    pub fn report(&mut self, progress: &Progress) -> Result<(), Error> {
        if (self.0)(progress).is_break() {
            return Err(Error::Cancelled);
        }
        Ok(())
    }

    /// Asks the callback whether to go on, at a stage that reads no island.
    pub fn stop_if_cancelled(&mut self) -> Result<(), Error> {
        self.report(&Progress::default())
    }

    /// Reports that the command is at work on `island` alone, and fails if the callback cancels.
    pub fn report_work_on(&mut self, island: &str) -> Result<(), Error> {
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
    pub fn run_cancellable<T: Send + 'static>(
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
