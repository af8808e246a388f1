//! When a hosted world is written to its file.

use crate::{SaveFile, save_file::Writer};
use driftlands_rules::{Finding, Game, Host, Save};

/// Real time between saves: after a change, and when only time has passed.
const AFTER_CHANGE_MS: u64 = 500;
const AT_REST_MS: u64 = 5_000;

pub(crate) struct Autosave {
    writer: Writer,
    /// The revision and the real time of the last save that was started.
    started: Option<(u64, u64)>,
    wrote_the_end: bool,
    /// Why the last write failed.
    pub failure: Option<Finding>,
}

impl Autosave {
    pub fn new(file: SaveFile) -> Self {
        Self {
            writer: Writer::Idle(Box::new(file)),
            started: None,
            wrote_the_end: false,
            failure: None,
        }
    }

    /// Gives a line for the player when saving starts to fail, or works again.
    pub fn update<G: Game>(&mut self, host: &Host<G>, real_ms: u64) -> Option<String> {
        let news = self.writer.poll(false).and_then(|outcome| {
            let before =
                std::mem::replace(&mut self.failure, outcome.err().map(|finding| *finding));
            match (&before, &self.failure) {
                (None, Some(failure)) => Some(failure.to_string()),
                (Some(_), None) => Some("The world is being saved again.".into()),
                _ => None,
            }
        });
        let ended = host.machine().ending().is_some();
        let wait_ms = |revision| {
            if revision == host.revision() {
                AT_REST_MS
            } else {
                AFTER_CHANGE_MS
            }
        };
        let due = ended
            || self
                .started
                .is_none_or(|(revision, at_ms)| real_ms.saturating_sub(at_ms) >= wait_ms(revision));
        if due && !self.wrote_the_end && !self.writer.is_busy() {
            (self.started, self.wrote_the_end) = (Some((host.revision(), real_ms)), ended);
            self.writer.start(host.save());
        }
        news
    }

    /// Whether the session's last state is on the disk, or cannot be.
    pub fn is_done(&self) -> bool {
        self.wrote_the_end && !self.writer.is_busy()
    }

    /// Writes `save` now, and waits for the disk.
    pub fn flush(&mut self, save: Save) {
        self.writer.poll(true);
        self.writer.start(save);
        self.writer.poll(true);
    }
}
