//! Progress on stderr: a bar on a terminal, and a plain line for each island elsewhere.

use crate::Progress;
use driftlands::rules::printable;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::{
    io::{self, IsTerminal, Write},
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

/// A callback that shows progress, and cancels the command once `interrupted` is set.
pub fn callback(interrupted: Arc<AtomicBool>) -> impl FnMut(&Progress) -> ControlFlow<()> {
    let mut display = ProgressDisplay::default();
    move |progress| {
        display.update(progress);
        if interrupted.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

#[derive(Default)]
struct ProgressDisplay {
    /// Dropping the bar clears it from the terminal.
    bar: Option<ProgressBar>,
    /// The island of the last plain line.
    last_island: String,
    was_waiting: bool,
}

impl ProgressDisplay {
    fn update(&mut self, progress: &Progress) {
        let Progress {
            done,
            total,
            reading,
            waiting,
        } = progress;
        let reading = printable(reading);
        if *waiting && !self.was_waiting {
            self.bar = None;
            let _ = writeln!(
                io::stderr(),
                "Waiting for another command on this project to end. Ctrl-C cancels."
            );
        }
        self.was_waiting = *waiting;
        if *waiting || done == total {
            self.bar = None;
        } else if io::stderr().is_terminal() {
            let bar = self.bar.get_or_insert_with(|| new_bar(*total));
            bar.set_position(*done as u64);
            bar.set_message(reading);
        } else if !reading.is_empty() && self.last_island != reading {
            self.last_island.clone_from(&reading);
            // A closed stderr is no reason to stop the command.
            let _ = writeln!(io::stderr(), "[{}/{total}] reading {reading}", done + 1);
        }
    }
}

fn new_bar(total: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} [{bar:30}] {pos}/{len} reading {msg}")
        .expect("the template is well-formed")
        .progress_chars("=> ");
    ProgressBar::new(total as u64)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}
