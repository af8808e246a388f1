//! One session on this machine: a host or a client, with its transport and its save file.

use crate::{Arrival, LinkStats, Transport, event::EventQueue, save::Autosave};
use driftlands_rules::{
    Client, DockingId, Ending, Finding, Game, Host, Machine, Save, Ticket,
    protocol::{Packet, PeerId},
};
use fyrox::core::log::Log;
use std::{
    thread,
    time::{Duration, Instant},
};

/// Arrivals to take in one tick, so that no transport can hold up a frame for long.
const ARRIVALS_PER_TICK: usize = 4096;

/// The id that a client gives its transport for its one peer.
const HOST: PeerId = PeerId(0);
/// Real time between asking the transport which connections are alive.
const KEEP_ALIVE_INTERVAL_MS: u64 = 200;
/// After a longer time with no tick, all that has arrived counts as new. Replayed at its own pace,
/// it would make the tide leap over the time that the game was stopped.
const STOPPED_AFTER_MS: u64 = 5_000;

/// How long a session that is dropped waits for its goodbyes to be sent.
const GOODBYE_TIMEOUT: Duration = Duration::from_secs(2);
/// How long it waits for its last save. The write goes on after that, for as long as the process does.
const LAST_SAVE_TIMEOUT: Duration = Duration::from_secs(10);

enum Role<G> {
    Host(Box<Host<G>>),
    Client(Box<Client>),
}

pub(crate) struct Session<G: Game> {
    role: Role<G>,
    pub transport: Option<Box<dyn Transport>>,
    /// How many tickets the sessions before it gave.
    pub tickets_before: u64,
    autosave: Option<Autosave>,
    /// Why the session's end could not be saved.
    unsaved: Option<Finding>,
    /// The real time of the last tick.
    ticked_ms: Option<u64>,
    next_keep_alive_ms: u64,
}

impl<G: Game> Session<G> {
    pub fn host(host: Host<G>, autosave: Option<Autosave>) -> Self {
        Self {
            role: Role::Host(Box::new(host)),
            transport: None,
            autosave,
            tickets_before: 0,
            unsaved: None,
            ticked_ms: None,
            next_keep_alive_ms: 0,
        }
    }

    pub fn client(client: Client, transport: Box<dyn Transport>) -> Self {
        Self {
            role: Role::Client(Box::new(client)),
            transport: Some(transport),
            autosave: None,
            tickets_before: 0,
            unsaved: None,
            ticked_ms: None,
            next_keep_alive_ms: 0,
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

    pub fn as_host(&self) -> Option<&Host<G>> {
        match &self.role {
            Role::Host(host) => Some(host),
            Role::Client(_) => None,
        }
    }

    pub fn as_host_mut(&mut self) -> Option<&mut Host<G>> {
        match &mut self.role {
            Role::Host(host) => Some(host),
            Role::Client(_) => None,
        }
    }

    pub fn as_client(&self) -> Option<&Client> {
        match &self.role {
            Role::Host(_) => None,
            Role::Client(client) => Some(client),
        }
    }

    pub fn set_reconnect_ms(&mut self, reconnect_ms: u64) {
        if let Role::Client(client) = &mut self.role {
            client.set_reconnect_ms(reconnect_ms);
        }
    }

    pub fn link_to_host(&self) -> Option<LinkStats> {
        self.as_client()?;
        self.transport.as_ref()?.link_stats(HOST)
    }

    pub fn try_save(&self) -> Option<Result<Save, Box<Finding>>> {
        self.as_host().map(Host::try_save)
    }

    /// Writes the world to its file, if it has one, and waits for that.
    pub fn save_now(&mut self, real_ms: u64) {
        if let Role::Host(host) = &mut self.role
            && let Some(autosave) = &mut self.autosave
        {
            autosave.save_now(host, real_ms);
        }
    }

    /// Takes in what has arrived, ticks the host or client, and sends what it has to say.
    pub fn tick(&mut self, real_ms: u64, events: &mut EventQueue) {
        self.receive(real_ms, events);
        self.ticked_ms = Some(real_ms);
        self.report_keep_alives(real_ms);
        match &mut self.role {
            Role::Host(host) => {
                host.tick(real_ms);
                if let Some(autosave) = &mut self.autosave {
                    autosave.update(host, real_ms);
                }
            }
            Role::Client(client) => {
                client.tick(real_ms);
                if client.poll_reconnect()
                    && let Some(transport) = &mut self.transport
                    && !transport.reconnect()
                {
                    client.stop_reconnecting();
                }
            }
        }
        if let Some(autosave) = &mut self.autosave {
            for line in autosave.notices.drain(..) {
                events.push_notice(&line);
            }
        }
        self.send();
        // Dropping these lets go of the file's lock and of the port.
        if let Some(autosave) = self.autosave.take_if(|autosave| autosave.is_done()) {
            self.unsaved = autosave.failure;
        }
        if self.machine().ending().is_some()
            && let Some(transport) = &mut self.transport
            && transport.close()
        {
            self.transport = None;
        }
    }

    /// Moves all that the machine has heard since the last call to `events`.
    pub fn collect_events(&mut self, events: &mut EventQueue) {
        let tickets_before = self.tickets_before;
        let machine = self.machine_mut();
        while let Some(message) = machine.poll_message() {
            events.push_message(message);
        }
        while let Some(mut outcome) = machine.poll_outcome() {
            if outcome.ticket != Ticket::NONE {
                outcome.ticket.0 += tickets_before;
            }
            events.push_outcome(outcome);
        }
        while let Some(notice) = machine.poll_notice() {
            events.push_notice(&notice);
        }
    }

    fn receive(&mut self, real_ms: u64, events: &mut EventQueue) {
        let Some(transport) = &mut self.transport else {
            return;
        };
        let was_stopped = self
            .ticked_ms
            .is_none_or(|ticked_ms| real_ms > ticked_ms + STOPPED_AFTER_MS);
        let longest_wait_ms = if was_stopped { 0 } else { u64::MAX };
        for _ in 0..ARRIVALS_PER_TICK {
            match transport.poll() {
                None => break,
                Some(Arrival::Notice(line)) => events.push_notice(&line),
                Some(arrival) => self.role.receive(arrival, real_ms, longest_wait_ms),
            }
        }
    }

    /// Tells the host or client how lately each connection has shown life.
    fn report_keep_alives(&mut self, real_ms: u64) {
        let Some(transport) = &self.transport else {
            return;
        };
        if real_ms < self.next_keep_alive_ms {
            return;
        }
        self.next_keep_alive_ms = real_ms + KEEP_ALIVE_INTERVAL_MS;
        match &mut self.role {
            Role::Host(host) => {
                let peers: Vec<PeerId> = host.players().filter_map(|status| status.peer).collect();
                for peer in peers {
                    if let Some(link) = transport.link_stats(peer) {
                        host.handle_keep_alive(peer, link.silent_ms, real_ms);
                    }
                }
            }
            Role::Client(client) => {
                if let Some(link) = transport.link_stats(HOST) {
                    client.handle_keep_alive(link.silent_ms, real_ms);
                }
            }
        }
    }

    /// Sends every packet that waits. With no transport, they are dropped.
    fn send(&mut self) {
        while let Some((peer, packet)) = self.role.poll_packet() {
            if let Some(transport) = &mut self.transport {
                transport.send(peer, packet);
            }
        }
    }

    pub fn command(&mut self, land: Option<DockingId>, command: &G::Command, real_ms: u64) {
        match &mut self.role {
            Role::Host(host) => host.command(land, command, real_ms),
            Role::Client(client) => client.command(land, command),
        };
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
    fn receive(&mut self, arrival: Arrival, real_ms: u64, longest_wait_ms: u64) {
        match arrival {
            Arrival::Connected(peer, player) => {
                if let Self::Host(host) = self {
                    host.handle_connect(peer, player, real_ms);
                }
            }
            Arrival::Message(peer, bytes, waited_ms) => {
                let arrived_ms = real_ms.saturating_sub(waited_ms.min(longest_wait_ms));
                match self {
                    Self::Host(host) => host.handle_message(peer, &bytes, arrived_ms),
                    Self::Client(client) => client.handle_message(&bytes, arrived_ms),
                }
            }
            Arrival::Lost(peer, reason) => match self {
                Self::Host(host) => host.handle_disconnect(peer, &reason),
                Self::Client(client) => client.handle_disconnect(&reason),
            },
            // `Arrival` is non-exhaustive, and belongs to another crate.
            _ => {}
        }
    }

    /// The next packet to send, and to whom.
    fn poll_packet(&mut self) -> Option<(PeerId, Packet)> {
        match self {
            Self::Host(host) => host.poll_packet(),
            Self::Client(client) => Some((HOST, client.poll_packet()?)),
        }
    }
}

impl<G: Game> Drop for Session<G> {
    /// A game that exits without leaving first still keeps its world, and tells the other players.
    fn drop(&mut self) {
        // A panic may have left the game's state half changed.
        if thread::panicking() {
            return;
        }
        // Before its first tick a session has met no one, so a frame that replaces it need not wait.
        if self.ticked_ms.is_none() {
            self.transport = None;
        }
        self.end(Ending::Left);
        let started = Instant::now();
        let start_ms = self.ticked_ms.unwrap_or(0);
        while self.autosave.is_some() || self.transport.is_some() {
            let waited = started.elapsed();
            if waited > LAST_SAVE_TIMEOUT {
                Log::err("The world's last save has not reached the disk yet.");
                return;
            }
            if waited > GOODBYE_TIMEOUT {
                self.transport = None;
            }
            // No one is left to poll these, but a notice that the save failed is logged.
            let events = &mut EventQueue::default();
            self.tick(start_ms + waited.as_millis() as u64, events);
            self.collect_events(events);
            thread::sleep(Duration::from_millis(1));
        }
    }
}
