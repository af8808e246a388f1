//! What a game or a server prints: the timeline of events and status lines to stdout, and problems to stderr.
//!
//! Print only through this module. `println!` would stop a host whose output is closed or unread.

mod stream;

use crate::Session;
use driftlands_rules::{DockingEvent, EventKind, Game, Ledger};
use std::{
    io,
    sync::{Mutex, MutexGuard, PoisonError},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};
use stream::Output;

/// How long [`flush`] waits for a reader.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(1);

// Each is opened by its first line, and closed by `flush`.
static STDOUT: Mutex<Option<Output>> = Mutex::new(None);
static STDERR: Mutex<Option<Output>> = Mutex::new(None);

/// Prints a line to stdout.
pub fn print_line(line: &str) {
    lock(&STDOUT)
        .get_or_insert_with(|| Output::new(io::stdout()))
        .print(line);
}

/// Prints a line to stderr.
pub fn print_problem(line: &str) {
    lock(&STDERR)
        .get_or_insert_with(|| Output::new(io::stderr()))
        .print(line);
}

/// Waits a moment for all that was printed to be written. Call it before the process ends.
pub fn flush() {
    let outputs = [lock(&STDOUT).take(), lock(&STDERR).take()];
    let closing: Vec<_> = outputs.into_iter().flatten().map(Output::close).collect();
    let started = Instant::now();
    while !closing.iter().all(JoinHandle::is_finished) && started.elapsed() < FLUSH_TIMEOUT {
        thread::sleep(Duration::from_millis(1));
    }
}

/// Prints one line of the timeline.
pub(crate) fn print_event(event: &DockingEvent) {
    let seconds = event.time_ms as f64 / 1000.0;
    let socket = event.docking.socket;
    let cycle = event.docking.cycle;
    let template = &event.template;
    let name = event.kind.name();
    let detail = match event.kind {
        EventKind::LandActivated {
            layout_hash,
            late_ms,
        } => format!(" (layout {layout_hash:016x}, {late_ms} ms late)"),
        _ => String::new(),
    };
    print_line(&format!(
        "{seconds:8.2} s  socket {socket} cycle {cycle:<3} {template:10} {name}{detail}"
    ));
}

/// Prints whether the world is saved, and all that `session` held has been released. Call it at exit.
pub fn print_end<G: Game>(session: &Session<G>, ledger: &Ledger) {
    if session.save_path().is_some() && session.is_over() && session.failure().is_none() {
        print_line("The world is saved.");
    }
    if ledger.is_zero() {
        print_line("The ledger is at zero.");
    } else {
        print_line(&format!("The ledger is not at zero: {ledger:?}"));
    }
}

/// A thread that panicked while it printed must not silence the rest.
fn lock(output: &Mutex<Option<Output>>) -> MutexGuard<'_, Option<Output>> {
    output.lock().unwrap_or_else(PoisonError::into_inner)
}
