//! What the game prints to stdout: the timeline of events, and status lines.

use driftlands::rules::{Event, EventKind, Ledger};
use std::io::{self, Write};

/// Prints a line. Use it in place of `println!`, which would stop a host whose stdout has closed.
pub fn print_line(line: &str) {
    _ = writeln!(io::stdout(), "{line}");
}

/// Prints one line of the timeline.
pub fn print_event(event: &Event) {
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
