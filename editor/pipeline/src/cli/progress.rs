//! Progress on stderr: a bar on a terminal, and a plain line for each island elsewhere.

use crate::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::{
    io::{self, IsTerminal, Write},
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

/// A callback that shows progress, and cancels once `interrupted` is set.
pub fn show(interrupted: Arc<AtomicBool>) -> impl FnMut(&Progress) -> ControlFlow<()> {
    let (mut bar, mut shown) = (None, String::new());
    move |progress| {
        if progress.done == progress.total {
            bar = None;
        } else if io::stderr().is_terminal() {
            let bar = bar.get_or_insert_with(|| {
                let style =
                    ProgressStyle::with_template("{spinner} [{bar:30}] {pos}/{len} reading {msg}")
                        .expect("the template is well-formed");
                ProgressBar::new(progress.total as u64)
                    .with_style(style.progress_chars("=> "))
                    .with_finish(ProgressFinish::AndClear)
            });
            bar.set_position(progress.done as u64);
            bar.set_message(progress.reading.clone());
        } else if shown != progress.reading {
            shown.clone_from(&progress.reading);
            _ = writeln!(
                io::stderr(),
                "[{}/{}] reading {shown}",
                progress.done + 1,
                progress.total
            );
        }
        if interrupted.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}
