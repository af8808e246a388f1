//! Starts the thread on which an endpoint runs.

use std::{
    io,
    sync::mpsc,
    thread::{self, JoinHandle},
};

/// Starts a thread with a tokio runtime, calls `start` on it, and waits for that call alone.
///
/// `start` gives a value for the caller, and the task that the thread then runs to its end.
pub fn spawn<T: Send + 'static, F: Future<Output = ()>>(
    start: impl AsyncFnOnce() -> io::Result<(T, F)> + Send + 'static,
) -> io::Result<(T, JoinHandle<()>)> {
    let (report, started) = mpsc::channel();
    let thread = thread::Builder::new()
        .name("driftlands-net".into())
        .spawn(move || {
            if let Err(cause) = run(start, &report) {
                _ = report.send(Err(cause));
            }
        })?;
    match started.recv() {
        Ok(outcome) => Ok((outcome?, thread)),
        Err(_) => Err(io::Error::other("the network thread ended as it started")),
    }
}

fn run<T, F: Future<Output = ()>>(
    start: impl AsyncFnOnce() -> io::Result<(T, F)>,
    report: &mpsc::Sender<io::Result<T>>,
) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let outcome = runtime.block_on(async {
        let (value, task) = start().await?;
        _ = report.send(Ok(value));
        task.await;
        Ok(())
    });
    // Dropping the runtime would wait for any DNS lookup that is still running.
    runtime.shutdown_background();
    outcome
}
