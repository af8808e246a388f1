//! Decides when a hosted world is written to its file.

use super::{SaveFile, writer::Writer};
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

pub(crate) struct Autosave {
    writer: Writer,
    last: Option<LastSave>,
    /// Why the last write failed.
    pub failure: Option<Finding>,
}

impl Autosave {
    pub fn new(file: SaveFile) -> Self {
        Self {
            writer: Writer::new(file),
            last: None,
            failure: None,
        }
    }

    /// Starts a save if one is due. Gives a line for the player when saving starts to fail, or
    /// works again.
    ///
    /// A game whose state is unfit to save has its session ended: unlike a full disk, that does not
    /// pass, and all further play would be lost.
    pub fn update<G: Game>(&mut self, host: &mut Host<G>, real_ms: u64) -> Option<String> {
        let mut notice = self.poll_writer();
        if !self.is_due(host, real_ms) || self.writer.is_busy() {
            return notice;
        }
        match host.try_save() {
            Ok(save) => self.writer.start(save),
            Err(finding) => {
                notice = Some(finding.to_string());
                self.failure = Some((*finding).clone());
                host.end(Ending::Failed(finding));
            }
        }
        self.last = Some(LastSave {
            revision: host.revision(),
            real_ms,
            is_final: host.machine().ending().is_some(),
        });
        notice
    }

    fn poll_writer(&mut self) -> Option<String> {
        let outcome = self.writer.poll()?;
        let was_failing = self.failure.is_some();
        self.failure = outcome.err().map(|finding| *finding);
        match &self.failure {
            Some(failure) if !was_failing => Some(failure.to_string()),
            None if was_failing => Some("The world is being saved again.".into()),
            _ => None,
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
