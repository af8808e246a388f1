//! What the game prints: the timeline of events and status lines to stdout, and problems to stderr.
//!
//! Print only through this module. `println!` would stop a host whose output is closed or unread.

use crate::output::Output;
use driftlands::rules::{DockingEvent, EventKind, Ledger};
use fyrox::core::{
    log::{Log, LogMessage, MessageKind},
    parking_lot::Mutex,
};
use std::{
    io,
    sync::mpsc::{self, Receiver},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

/// How long [`flush`] waits for a reader.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(1);

// Each is opened by its first line, and closed by `flush`.
static STDOUT: Mutex<Option<Output>> = Mutex::new(None);
static STDERR: Mutex<Option<Output>> = Mutex::new(None);
/// What the engine has logged, with `--verbose`.
static ENGINE_LOG: Mutex<Option<Receiver<LogMessage>>> = Mutex::new(None);

/// Prints a line to stdout.
pub fn print_line(line: &str) {
    STDOUT
        .lock()
        .get_or_insert_with(|| Output::new(io::stdout()))
        .print(line);
}

/// Prints a line to stderr.
pub fn print_problem(line: &str) {
    STDERR
        .lock()
        .get_or_insert_with(|| Output::new(io::stderr()))
        .print(line);
}

/// Stops the engine from writing to stdout itself. If `is_verbose`, its warnings and errors are
/// kept for [`print_engine_log`].
pub fn capture_engine_log(is_verbose: bool) {
    Log::enable_writing_to_stdout(false);
    Log::set_log_info(false);
    if is_verbose {
        let (sender, receiver) = mpsc::channel();
        Log::add_listener(sender);
        *ENGINE_LOG.lock() = Some(receiver);
    }
}

/// Prints what the engine has logged since the last call. Call it in every frame.
pub fn print_engine_log() {
    if let Some(receiver) = &*ENGINE_LOG.lock() {
        for message in receiver.try_iter() {
            let kind = match message.kind {
                MessageKind::Information => "INFO",
                MessageKind::Warning => "WARNING",
                MessageKind::Error => "ERROR",
            };
            print_line(&format!("[{kind}]: {}", message.content.trim_end()));
        }
    }
}

/// Waits a moment for all that was printed to be written. Call it before the process ends.
pub fn flush() {
    print_engine_log();
    let outputs = [STDOUT.lock().take(), STDERR.lock().take()];
    let closing: Vec<_> = outputs.into_iter().flatten().map(Output::close).collect();
    let started = Instant::now();
    while !closing.iter().all(JoinHandle::is_finished) && started.elapsed() < FLUSH_TIMEOUT {
        thread::sleep(Duration::from_millis(1));
    }
}

/// Prints one line of the timeline.
pub fn print_event(event: &DockingEvent) {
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

/// Prints whether everything that the session held has been released. Call it at exit.
pub fn print_ledger(ledger: &Ledger) {
    if ledger.is_zero() {
        print_line("The ledger is at zero.");
    } else {
        print_line(&format!("The ledger is not at zero: {ledger:?}"));
    }
}
