//! Decides when a hosted world is written to its file.

use super::writer::Writer;
use driftlands_project::SaveFile;
use driftlands_rules::{Ending, Finding, Game, Host};

/// Real time between saves while the world changes.
const AFTER_CHANGE_MS: u64 = 500;
/// Real time between saves while only time passes.
const AT_REST_MS: u64 = 5_000;

/// The last save that was started.
struct LastSave {
    revision: u64,
    real_ms: u64,
    /// Whether the session had ended, so that no other save follows.
    is_final: bool,
}

pub struct Autosave {
    writer: Writer,
    last: Option<LastSave>,
    /// Why the last write failed.
    pub failure: Option<Finding>,
    /// A line for the player each time that saving starts to fail, or works again.
    pub notices: Vec<String>,
}

impl Autosave {
    pub fn new(file: SaveFile) -> Self {
        Self {
            writer: Writer::new(file),
            last: None,
            failure: None,
            notices: Vec::new(),
        }
    }

    /// Starts a save if one is due.
    pub fn update<G: Game>(&mut self, host: &mut Host<G>, real_ms: u64) {
        if self.writer.has_finished() {
            self.finish(host);
        }
        if self.is_due(host, real_ms) && !self.writer.is_busy() {
            self.start(host, real_ms);
        }
    }

    /// Saves the world as it is now, and waits for the disk.
    pub fn save_now<G: Game>(&mut self, host: &mut Host<G>, real_ms: u64) {
        self.finish(host);
        self.start(host, real_ms);
        self.finish(host);
    }

    /// A game whose state is unfit to save has its session ended: unlike a full disk, that does not
    /// pass, and all further play would be lost.
    fn start<G: Game>(&mut self, host: &mut Host<G>, real_ms: u64) {
        match host.try_save() {
            Ok(save) => self.writer.start(save),
            Err(finding) => {
                self.notices.push(finding.to_string());
                self.failure = Some((*finding).clone());
                host.end(Ending::Failed(finding));
            }
        }
        self.last = Some(LastSave {
            revision: host.revision(),
            real_ms,
            is_final: host.machine().ending().is_some(),
        });
    }

    /// Waits for the write that is under way, if one is, and tells `host` how it went.
    fn finish<G: Game>(&mut self, host: &mut Host<G>) {
        let Some((save, outcome)) = self.writer.wait() else {
            return;
        };
        let was_failing = self.failure.take().is_some();
        match outcome {
            Ok(()) => {
                host.handle_saved(&save);
                if was_failing {
                    self.notices.push("The world is being saved again.".into());
                }
            }
            Err(failure) => {
                host.handle_save_failed(&save);
                if !was_failing {
                    self.notices.push(failure.to_string());
                }
                self.failure = Some(*failure);
            }
        }
    }

    fn is_due<G: Game>(&self, host: &Host<G>, real_ms: u64) -> bool {
        let Some(last) = &self.last else {
            return true;
        };
        if last.is_final {
            return false;
        }
        let wait_ms = if last.revision == host.revision() {
            AT_REST_MS
        } else {
            AFTER_CHANGE_MS
        };
        host.machine().ending().is_some() || real_ms.saturating_sub(last.real_ms) >= wait_ms
    }

    /// Whether the session's last state is on the disk, or cannot be.
    pub fn is_done(&self) -> bool {
        self.last.as_ref().is_some_and(|last| last.is_final) && !self.writer.is_busy()
    }
}
