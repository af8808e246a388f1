//! An output stream that never holds up the game.
//!
//! A write blocks while a pipe is full or a terminal is paused, and `println!` panics once the
//! reader has gone. So each stream is written by a thread of its own.

use driftlands_rules::printable;
use std::{
    io::Write,
    thread::{self, JoinHandle},
    time::Duration,
};
use tracing_appender::non_blocking::{NonBlocking, NonBlockingBuilder, WorkerGuard};

/// The most lines that wait for a reader. Later ones are dropped, and counted.
const MAX_WAITING_LINES: usize = 16_384;

/// Stdout or stderr, behind a queue.
pub struct Output {
    queue: NonBlocking,
    worker: WorkerGuard,
    /// Lines that were dropped since the last one that was queued.
    dropped: usize,
}

impl Output {
    pub fn new(stream: impl Write + Send + 'static) -> Self {
        let (queue, worker) = NonBlockingBuilder::default()
            .buffered_lines_limit(MAX_WAITING_LINES)
            .finish(stream);
        Self {
            queue,
            worker,
            dropped: 0,
        }
    }

    /// Queues `line` as one line, whatever names are in it, and returns at once.
    pub fn print(&mut self, line: &str) {
        if !self.try_queue(&format!("{}\n", printable(line))) {
            self.dropped += 1;
        }
    }

    /// Writes all that waits, on a thread that ends when that is done. With no reader it may never end.
    pub fn close(mut self) -> JoinHandle<()> {
        thread::spawn(move || {
            // Dropping the worker waits for the lines only if the queue has room.
            while !self.try_queue("") {
                thread::sleep(Duration::from_millis(1));
            }
            drop(self.worker);
        })
    }

    /// Queues `text`, after the count of any lines that were dropped. Says whether there was room.
    fn try_queue(&mut self, text: &str) -> bool {
        let text = match self.dropped {
            0 => text.to_owned(),
            count => {
                format!("({count} lines were dropped, because nothing was reading them.)\n{text}")
            }
        };
        let refusals = self.queue.error_counter();
        let refused_before = refusals.dropped_lines();
        _ = self.queue.write_all(text.as_bytes());
        let is_queued = refusals.dropped_lines() == refused_before;
        if is_queued {
            self.dropped = 0;
        }
        is_queued
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io;

    #[test]
    fn a_late_reader_gets_each_line_or_its_count() {
        let (reader, writer) = io::pipe().unwrap();
        let mut output = Output::new(writer);
        let printed = 2 * MAX_WAITING_LINES;
        for _ in 0..printed {
            output.print(&"x".repeat(100));
        }
        output.close();

        let text = io::read_to_string(reader).unwrap();
        let kept = text.lines().filter(|line| line.starts_with('x')).count();
        let counts = text
            .lines()
            .filter_map(|line| line.strip_prefix('(')?.split_once(' '));
        let dropped: usize = counts
            .map(|(count, _)| count.parse::<usize>().unwrap())
            .sum();
        assert!(kept >= MAX_WAITING_LINES && dropped > 0);
        assert_eq!(kept + dropped, printed);
    }
}
