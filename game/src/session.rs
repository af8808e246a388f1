//! One session on this machine: a host or a client, with its transport and its save file.

use crate::{Arrival, Transport, autosave::Autosave};
use driftlands_rules::{
    Client, DockingId, Ending, Finding, Game, Host, Machine, Save, protocol::PeerId,
};

/// Arrivals to take in one tick, so that no transport can hold up a frame for long.
const ARRIVALS_PER_TICK: usize = 4096;

enum Role<G> {
    Host(Box<Host<G>>),
    Client(Box<Client>),
}

pub(crate) struct Session<G: Game> {
    role: Role<G>,
    pub transport: Option<Box<dyn Transport>>,
    autosave: Option<Autosave>,
    /// Why the session's end could not be saved.
    unsaved: Option<Finding>,
}

impl<G: Game> Session<G> {
    pub fn host(host: Host<G>, autosave: Option<Autosave>) -> Self {
        Self {
            role: Role::Host(Box::new(host)),
            transport: None,
            autosave,
            unsaved: None,
        }
    }

    pub fn client(client: Client, transport: Box<dyn Transport>) -> Self {
        Self {
            role: Role::Client(Box::new(client)),
            transport: Some(transport),
            autosave: None,
            unsaved: None,
        }
    }

    pub fn machine(&self) -> &Machine {
        match &self.role {
            Role::Host(host) => host.machine(),
            Role::Client(client) => client.machine(),
        }
    }

    pub fn machine_mut(&mut self) -> &mut Machine {
        match &mut self.role {
            Role::Host(host) => host.machine_mut(),
            Role::Client(client) => client.machine_mut(),
        }
    }

    pub fn save(&self) -> Option<Save> {
        match &self.role {
            Role::Host(host) => Some(host.save()),
            Role::Client(_) => None,
        }
    }

    pub fn tick(&mut self, real_ms: u64, mut notice: impl FnMut(String)) {
        for arrival in
            std::iter::from_fn(|| self.transport.as_mut()?.poll()).take(ARRIVALS_PER_TICK)
        {
            self.role.receive(arrival, real_ms);
        }
        match &mut self.role {
            Role::Host(host) => {
                host.tick(real_ms);
                std::iter::from_fn(|| host.poll_notice()).for_each(&mut notice);
                self.autosave
                    .iter_mut()
                    .filter_map(|autosave| autosave.update(host, real_ms))
                    .for_each(notice);
            }
            Role::Client(client) => client.tick(real_ms),
        }
        self.send();
        // Dropping these lets go of the file's lock and of the port.
        if let Some(autosave) = self.autosave.take_if(|autosave| autosave.is_done()) {
            self.unsaved = autosave.failure;
        }
        let ended = self.machine().ending().is_some();
        self.transport
            .take_if(|transport| ended && transport.close());
    }

    fn send(&mut self) {
        let next = || match &mut self.role {
            Role::Host(host) => host.poll_packet(),
            Role::Client(client) => client.poll_packet().map(|packet| (PeerId(0), packet)),
        };
        for (peer, packet) in std::iter::from_fn(next) {
            if let Some(transport) = &mut self.transport {
                transport.send(peer, packet);
            }
        }
    }

    pub fn command(&mut self, land: Option<DockingId>, command: &G::Command, real_ms: u64) {
        match &mut self.role {
            Role::Host(host) => host.command(land, command, real_ms),
            Role::Client(client) => client.command(land, command),
        }
        self.send();
    }

    pub fn end(&mut self, ending: Ending) {
        match &mut self.role {
            Role::Host(host) => host.end(ending),
            Role::Client(client) => client.end(ending),
        }
    }

    pub fn failure(&self) -> Option<&Finding> {
        match self.machine().ending()? {
            Ending::Failed(finding) => Some(finding),
            _ => self.unsaved.as_ref(),
        }
    }

    /// Whether it has ended, and has nothing left to let go of, to write or to send.
    pub fn is_over(&self) -> bool {
        self.machine().ending().is_some()
            && self.machine().slots().is_empty()
            && self.autosave.is_none()
            && self.transport.is_none()
    }
}

impl<G: Game> Role<G> {
    fn receive(&mut self, arrival: Arrival, real_ms: u64) {
        match (self, arrival) {
            (Self::Host(host), Arrival::Connected(peer, player)) => {
                host.handle_connect(peer, player, real_ms)
            }
            (Self::Host(host), Arrival::Message(peer, bytes, waited_ms)) => {
                host.handle_message(peer, &bytes, real_ms.saturating_sub(waited_ms))
            }
            (Self::Host(host), Arrival::Lost(peer, reason)) => {
                host.handle_disconnect(peer, &reason)
            }
            (Self::Client(_), Arrival::Connected(..)) => {}
            (Self::Client(client), Arrival::Message(_, bytes, waited_ms)) => {
                client.handle_message(&bytes, real_ms.saturating_sub(waited_ms))
            }
            (Self::Client(client), Arrival::Lost(_, reason)) => {
                client.end(Ending::failed("net.lost", reason))
            }
            // `Arrival` is non-exhaustive, and belongs to another crate.
            _ => {}
        }
    }
}

impl<G: Game> Drop for Session<G> {
    /// A game that exits without leaving first still keeps its world.
    fn drop(&mut self) {
        if let (Some(mut autosave), Some(save)) = (
            self.autosave.take().filter(|_| !std::thread::panicking()),
            self.save(),
        ) {
            autosave.flush(save);
        }
    }
}
