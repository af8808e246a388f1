//! One session on this machine.

use driftlands_rules::{DockingId, Ending, Game, Host, Machine};

pub(crate) struct Session<G> {
    host: Host<G>,
}

impl<G: Game> Session<G> {
    pub fn new(host: Host<G>) -> Self {
        Self { host }
    }

    pub fn machine(&self) -> &Machine {
        self.host.machine()
    }

    pub fn machine_mut(&mut self) -> &mut Machine {
        self.host.machine_mut()
    }

    pub fn tick(&mut self, real_ms: u64) {
        self.host.tick(real_ms);
    }

    pub fn command(&mut self, land: Option<DockingId>, command: &G::Command, real_ms: u64) {
        self.host.command(land, command, real_ms);
    }

    pub fn end(&mut self, ending: Ending) {
        self.host.end(ending);
    }
}
