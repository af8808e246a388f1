//! One session on this machine.

use crate::autosave::Autosave;
use driftlands_rules::{DockingId, Ending, Finding, Game, Host, Machine, Save};

pub(crate) struct Session<G: Game> {
    host: Host<G>,
    autosave: Option<Autosave>,
    /// Why the session's end could not be saved.
    unsaved: Option<Finding>,
}

impl<G: Game> Session<G> {
    pub fn host(host: Host<G>, autosave: Option<Autosave>) -> Self {
        Self { host, autosave, unsaved: None }
    }

    pub fn machine(&self) -> &Machine {
        self.host.machine()
    }

    pub fn machine_mut(&mut self) -> &mut Machine {
        self.host.machine_mut()
    }

    pub fn save(&self) -> Option<Save> {
        Some(self.host.save())
    }

    pub fn tick(&mut self, real_ms: u64, mut notice: impl FnMut(String)) {
        self.host.tick(real_ms);
        self.autosave.iter_mut().filter_map(|autosave| autosave.update(&self.host, real_ms)).for_each(&mut notice);
        // Dropping it lets go of the file's lock.
        if let Some(autosave) = self.autosave.take_if(|autosave| autosave.is_done()) {
            self.unsaved = autosave.failure;
        }
    }

    pub fn command(&mut self, land: Option<DockingId>, command: &G::Command, real_ms: u64) {
        self.host.command(land, command, real_ms);
    }

    pub fn end(&mut self, ending: Ending) {
        self.host.end(ending);
    }

    pub fn failure(&self) -> Option<&Finding> {
        match self.machine().ending()? {
            Ending::Failed(finding) => Some(finding),
            _ => self.unsaved.as_ref(),
        }
    }

    /// Whether it has ended, and has nothing left to let go of or to write.
    pub fn is_over(&self) -> bool {
        self.machine().ending().is_some() && self.machine().slots().is_empty() && self.autosave.is_none()
    }
}

impl<G: Game> Drop for Session<G> {
    /// A game that exits without leaving first still keeps its world.
    fn drop(&mut self) {
        if let (Some(mut autosave), Some(save)) =
            (self.autosave.take().filter(|_| !std::thread::panicking()), self.save())
        {
            autosave.flush(save);
        }
    }
}
