//! An output stream that never holds up the game.
//!
//! A write blocks while a pipe is full or a terminal is paused, and `println!` panics once the
//! reader has gone. So each stream is written by a thread of its own.

use std::{
    io::Write,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
        mpsc::{self, SyncSender},
    },
    thread,
};

/// The most lines that wait for a reader. Later ones are dropped, and counted.
const MAX_WAITING_LINES: usize = 16_384;

/// Stdout or stderr, behind a queue.
pub struct Output {
    queue: SyncSender<String>,
    /// Lines that are in the queue or being written.
    unwritten: Arc<AtomicUsize>,
    /// Lines that were dropped since the last one that was queued.
    dropped: AtomicUsize,
}

impl Output {
    /// Starts the thread that writes to `stream`.
    pub fn new(mut stream: impl Write + Send + 'static) -> Self {
        let (queue, lines) = mpsc::sync_channel::<String>(MAX_WAITING_LINES);
        let unwritten = Arc::new(AtomicUsize::new(0));
        let counter = unwritten.clone();
        thread::spawn(move || {
            for line in lines {
                // A stream that is closed has no reader to tell.
                _ = stream.write_all(line.as_bytes());
                counter.fetch_sub(1, Ordering::SeqCst);
            }
        });
        Self {
            queue,
            unwritten,
            dropped: AtomicUsize::new(0),
        }
    }

    /// Queues `line`, and returns at once.
    pub fn print(&self, line: &str) {
        let dropped = self.dropped.swap(0, Ordering::SeqCst);
        let text = if dropped == 0 {
            format!("{line}\n")
        } else {
            format!("({dropped} lines were dropped, because nothing was reading them.)\n{line}\n")
        };
        self.unwritten.fetch_add(1, Ordering::SeqCst);
        if self.queue.try_send(text).is_err() {
            self.unwritten.fetch_sub(1, Ordering::SeqCst);
            self.dropped.fetch_add(dropped + 1, Ordering::SeqCst);
        }
    }

    /// Whether every line that was queued has been written.
    pub fn is_idle(&self) -> bool {
        self.unwritten.load(Ordering::SeqCst) == 0
    }
}
