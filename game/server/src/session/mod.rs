//! One session on this machine: a host or a client, with its transport and its save file.

mod autosave;
mod hosting;
mod players;
mod writer;

use crate::start::Seat;
use autosave::Autosave;
use driftlands_net::{Arrival, LinkStats, Transport};
use driftlands_project::Project;
use driftlands_rules::{
    Client, DockingId, Ending, Finding, Game, Host, Machine, Message, Outcome, PlayerId, Save,
    Ticket,
    protocol::{Packet, PeerId},
};
use std::{
    collections::VecDeque,
    io::{self, Write},
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

/// The most notices that wait for [`Session::poll`]. The oldest are dropped.
const MAX_NOTICES: usize = 4096;
/// Arrivals to take in one tick, so that no transport can hold up a frame for long.
const ARRIVALS_PER_TICK: usize = 4096;

/// The id that a client gives its transport for its one peer.
const HOST: PeerId = PeerId(0);
/// Real time between asking the transport which connections are alive.
const KEEP_ALIVE_INTERVAL_MS: u64 = 200;
/// After a longer time with no tick, all that has arrived counts as new. Replayed at its own pace,
/// it would make the tide leap over the time that the game was stopped.
const STOPPED_AFTER_MS: u64 = 5_000;

/// How long [`Session::finish`] waits for its goodbyes to be sent.
const GOODBYE_TIMEOUT: Duration = Duration::from_secs(2);
/// How long it waits for its last save. The write goes on after that, for as long as the process does.
const LAST_SAVE_TIMEOUT: Duration = Duration::from_secs(10);

enum Role<G> {
    Host(Box<Host<G>>),
    Client(Box<Client>),
}

/// Something that has happened in a session, from [`Session::poll`].
#[derive(Clone, Debug)]
pub enum SessionEvent {
    /// A one-off message from the host's game.
    Message(Message),
    /// What became of one of the local player's commands.
    Outcome(Outcome),
    /// A line for the player or the log.
    Notice(String),
}

/// A host or a client, with its transport and its save file. It needs no engine.
///
/// [`start`](Self::start) one. Then, many times a second, [`tick`](Self::tick) it, carry out the
/// effects of its [machine](Self::machine_mut), and [`poll`](Self::poll) it. `Driftlands` does
/// that for a game with a window, and [`run`](crate::run) for a dedicated server.
///
/// Dropping it [finishes](Self::finish) it.
pub struct Session<G: Game> {
    role: Role<G>,
    transport: Option<Box<dyn Transport>>,
    pub(crate) invitation: Option<String>,
    /// Who plays on this machine. A client's machine knows that only once it has joined.
    pub(crate) player: Option<PlayerId>,
    pub(crate) seat: Option<Seat>,
    /// How many tickets the sessions before it gave.
    tickets_before: u64,
    autosave: Option<Autosave>,
    save_path: Option<PathBuf>,
    /// Why the session's end could not be saved.
    unsaved: Option<Finding>,
    notices: VecDeque<String>,
    /// The real time of the last tick.
    ticked_ms: Option<u64>,
    next_keep_alive_ms: u64,
}

impl<G: Game> Session<G> {
    fn new(role: Role<G>) -> Self {
        Self {
            role,
            transport: None,
            invitation: None,
            player: None,
            seat: None,
            tickets_before: 0,
            autosave: None,
            save_path: None,
            unsaved: None,
            notices: VecDeque::new(),
            ticked_ms: None,
            next_keep_alive_ms: 0,
        }
    }

    /// Joins the host at the other end of `transport`.
    pub fn join(project: &Project, transport: Box<dyn Transport>) -> Self {
        let client = Client::for_game::<G>(project.definitions().clone());
        let mut session = Self::new(Role::Client(Box::new(client)));
        session.transport = Some(transport);
        session
    }

    /// Lets clients join the hosted world through `transport`, in place of any earlier one.
    pub fn serve(&mut self, transport: Box<dyn Transport>) {
        if self.as_host().is_some() {
            self.transport = Some(transport);
            self.invitation = None;
        }
    }

    /// The transport, until it has closed.
    pub fn transport_mut(&mut self) -> Option<&mut Box<dyn Transport>> {
        self.transport.as_mut()
    }

    /// The line to send to friends, while a world that [`start`](Self::start) opened to them runs.
    pub fn invitation(&self) -> Option<&str> {
        let is_running = self.machine().ending().is_none();
        self.invitation.as_deref().filter(|_| is_running)
    }

    /// Who plays on this machine. It is `None` on a dedicated host.
    pub fn local_player(&self) -> Option<PlayerId> {
        self.player.or(self.machine().local_player())
    }

    /// The file that the world is saved in, if there is one.
    pub fn save_path(&self) -> Option<&Path> {
        self.save_path.as_deref()
    }

    /// Has the tickets of its outcomes go on from `last`, so that none is that of an earlier session.
    pub fn count_tickets_after(&mut self, last: u64) {
        self.tickets_before = last;
    }

    /// This machine's side of the session.
    pub fn machine(&self) -> &Machine {
        match &self.role {
            Role::Host(host) => host.machine(),
            Role::Client(client) => client.machine(),
        }
    }

    /// The same, for whatever loads its slots and carries out its effects.
    pub fn machine_mut(&mut self) -> &mut Machine {
        match &mut self.role {
            Role::Host(host) => host.machine_mut(),
            Role::Client(client) => client.machine_mut(),
        }
    }

    /// The host, unless this is a client.
    pub fn as_host(&self) -> Option<&Host<G>> {
        match &self.role {
            Role::Host(host) => Some(host),
            Role::Client(_) => None,
        }
    }

    /// The same, to change.
    pub fn as_host_mut(&mut self) -> Option<&mut Host<G>> {
        match &mut self.role {
            Role::Host(host) => Some(host),
            Role::Client(_) => None,
        }
    }

    /// The client, unless this is a host.
    pub fn as_client(&self) -> Option<&Client> {
        match &self.role {
            Role::Host(_) => None,
            Role::Client(client) => Some(client),
        }
    }

    /// Sets for how long a client tries to reconnect after it has lost its host.
    pub fn set_reconnect_ms(&mut self, reconnect_ms: u64) {
        if let Role::Client(client) = &mut self.role {
            client.set_reconnect_ms(reconnect_ms);
        }
    }

    /// On a client, the figures of its connection, if that is open and its transport has any.
    pub fn link_to_host(&self) -> Option<LinkStats> {
        self.as_client()?;
        self.transport.as_ref()?.link_stats(HOST)
    }

    /// A copy of the hosted world, or why its game's state is unfit to save. A client gets `None`.
    pub fn try_save(&self) -> Option<Result<Save, Box<Finding>>> {
        self.as_host().map(Host::try_save)
    }

    /// Writes the world to its file, if it has one, and waits for that.
    pub fn save_now(&mut self) {
        if let Role::Host(host) = &mut self.role
            && let Some(autosave) = &mut self.autosave
        {
            autosave.save_now(host, self.ticked_ms.unwrap_or(0));
        }
    }

    /// Takes in what has arrived, ticks the host or client, and sends what it has to say.
    pub fn tick(&mut self, mut real_ms: u64) {
        // `finish` may have ticked it past the caller's clock.
        if self.machine().ending().is_some() {
            real_ms = real_ms.max(self.ticked_ms.unwrap_or(0));
        }
        self.receive(real_ms);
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
            self.notices.extend(autosave.notices.drain(..));
        }
        let surplus = self.notices.len().saturating_sub(MAX_NOTICES);
        self.notices.drain(..surplus);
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
            self.seat = None;
        }
    }

    /// The next thing that has happened. Call it after each tick until it gives `None`.
    pub fn poll(&mut self) -> Option<SessionEvent> {
        if let Some(message) = self.machine_mut().poll_message() {
            return Some(SessionEvent::Message(message));
        }
        if let Some(mut outcome) = self.machine_mut().poll_outcome() {
            if outcome.ticket != Ticket::NONE {
                outcome.ticket.0 += self.tickets_before;
            }
            return Some(SessionEvent::Outcome(outcome));
        }
        self.poll_notice().map(SessionEvent::Notice)
    }

    /// The next [`SessionEvent::Notice`].
    pub fn poll_notice(&mut self) -> Option<String> {
        let own = self.notices.pop_front();
        let notice = own.or_else(|| self.machine_mut().poll_notice())?;
        // A save or a player can put any character in one.
        Some(notice.replace(char::is_control, " "))
    }

    pub(crate) fn notify(&mut self, notice: impl Into<String>) {
        self.notices.push_back(notice.into());
    }

    fn receive(&mut self, real_ms: u64) {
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
                Some(Arrival::Notice(line)) => self.notices.push_back(line),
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

    /// Sends the host a command from the local player.
    pub fn command(&mut self, land: Option<DockingId>, command: &G::Command, real_ms: u64) {
        match &mut self.role {
            Role::Host(host) => host.command(land, command, real_ms),
            Role::Client(client) => client.command(land, command),
        };
        self.send();
    }

    /// Ends the session, unless it has ended. Go on ticking it until it [is over](Self::is_over).
    pub fn end(&mut self, ending: Ending) {
        match &mut self.role {
            Role::Host(host) => host.end(ending),
            Role::Client(client) => client.end(ending),
        }
    }

    /// Ends the session, and waits up to 10 s for its last save and 2 s for its goodbye to the other
    /// players. If the save fails, a notice says so.
    pub fn finish(&mut self) {
        // Before its first tick a session has met no one, so a frame that replaces it need not wait.
        if self.ticked_ms.is_none() {
            self.transport = None;
        }
        self.end(Ending::Left);
        let started = Instant::now();
        let start_ms = self.ticked_ms.unwrap_or(0);
        while self.autosave.is_some() || self.transport.is_some() {
            let waited = started.elapsed();
            if waited > GOODBYE_TIMEOUT {
                self.transport = None;
            }
            if waited > LAST_SAVE_TIMEOUT {
                self.notify("The world's last save has not reached the disk yet.");
                self.autosave = None;
            }
            self.tick(start_ms + waited.as_millis() as u64);
            thread::sleep(Duration::from_millis(1));
        }
        self.seat = None;
    }

    /// What ended the session against the player's will, or kept its end from being saved.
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
        if thread::panicking() || (self.autosave.is_none() && self.transport.is_none()) {
            return;
        }
        self.finish();
        // No one is left to poll for this.
        if let Some(finding) = &self.unsaved {
            _ = writeln!(io::stderr(), "{finding}");
        }
    }
}
