//! Writes one save at a time on a thread, so that no frame waits for the disk.

use driftlands_project::SaveFile;
use driftlands_rules::{Finding, Save};
use std::thread::{self, JoinHandle};

/// How a write went.
type Outcome = Result<(), Box<Finding>>;

/// What the thread hands back.
struct Written {
    file: SaveFile,
    save: Save,
    outcome: Outcome,
}

/// The file is here between writes, and with the thread during one. If a thread panics, the file
/// is lost with it, and nothing more is written.
pub struct Writer {
    file: Option<SaveFile>,
    thread: Option<JoinHandle<Written>>,
}

impl Writer {
    pub fn new(file: SaveFile) -> Self {
        Self {
            file: Some(file),
            thread: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.thread.is_some()
    }

    /// Starts to write `save`, unless a write is under way.
    pub fn start(&mut self, save: Save) {
        if let Some(mut file) = self.file.take() {
            self.thread = Some(thread::spawn(move || {
                let outcome = file.write(&save);
                Written {
                    file,
                    save,
                    outcome,
                }
            }));
        }
    }

    /// Whether a write has ended, so that [`wait`](Self::wait) returns at once.
    pub fn has_finished(&self) -> bool {
        self.thread.as_ref().is_some_and(JoinHandle::is_finished)
    }

    /// Waits for the write that was started, if one was, and gives its save and how it went.
    pub fn wait(&mut self) -> Option<(Save, Outcome)> {
        let written = self.thread.take()?.join().ok()?;
        self.file = Some(written.file);
        Some((written.save, written.outcome))
    }
}
