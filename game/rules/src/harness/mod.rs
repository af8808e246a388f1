//! A host and its clients, wired together in memory and in virtual time.
//!
//! Driftlands tests itself with this, and a game can test its [`Game`] the same way. Nothing
//! sleeps, and the same calls always give the same run.
//!
//! ```
//! use driftlands_rules::harness::{Harness, MachineId, sample_definitions};
//! use driftlands_rules::{HostOptions, NoGame, PlayerId};
//!
//! let definitions = sample_definitions(|config| config.sockets.truncate(1));
//! let mut play = Harness::new(definitions, NoGame, &HostOptions::new(7, Some(PlayerId(1))));
//! let guest = play.join(PlayerId(2));
//! play.set_latency(guest, 40);
//!
//! // The guest walks onto the first land, and stays too long.
//! let docking = play.machine(MachineId::HOST).world().schedule().docking(0, 0).unwrap();
//! play.run_until(docking.dock_ms + 100);
//! let land = play.machine(guest).world().land(docking.id).unwrap();
//! play.engine_mut(guest).body = land.node_position(0).unwrap();
//! play.run_until(docking.evict_ms + 100);
//! assert_eq!(play.engine(guest).body, play.definitions().config().sockets[0].deposit.centre());
//!
//! play.leave(MachineId::HOST);
//! play.run_for(1_000);
//! assert!(play.machines().all(|id| play.ledger(id).is_zero()));
//! ```

mod engine;
mod sample;
mod wire;

pub use engine::Engine;
pub use sample::{sample_definitions, sample_sources};

use crate::{
    Client, Definitions, DockingId, Ending, Game, Host, HostOptions, Ledger, Machine, PlayerId, protocol::PeerId,
};
use std::sync::Arc;
use wire::{Direction, Wire};

/// Virtual time from one frame to the next.
pub const FRAME_MS: u64 = 20;
/// How far apart the machines' clocks read, so that comparing two machines' readings goes wrong.
const CLOCK_OFFSET_MS: u64 = 1_000_003;

/// Names one machine of a [`Harness`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MachineId(usize);

impl MachineId {
    /// The host.
    pub const HOST: Self = Self(0);

    /// The host's name for this client's connection.
    pub fn peer(self) -> PeerId {
        PeerId(self.0 as u64)
    }

    /// What this machine's own clock reads at the harness's `now_ms`.
    pub fn real_ms(self, now_ms: u64) -> u64 {
        now_ms + CLOCK_OFFSET_MS * (self.0 as u64 + 1)
    }
}

/// What surrounds a host or a client.
#[derive(Debug, Default)]
struct Station {
    engine: Engine,
    latency_ms: u64,
    /// The end of its last stall.
    wake_ms: u64,
}

/// One session in virtual time, which starts at 0.
///
/// In a frame the host, then each client, takes the messages that are due, ticks, has its
/// [`Engine`] serve it, and sends.
#[derive(Debug)]
pub struct Harness<G> {
    host: Host<G>,
    /// The client of each station but the first.
    clients: Vec<Client>,
    stations: Vec<Station>,
    wire: Wire,
    now_ms: u64,
    started: bool,
}

impl<G: Game> Harness<G> {
    /// Hosts a new world. No frame runs yet, so the engine can still be set up.
    pub fn new(definitions: Arc<Definitions>, game: G, options: &HostOptions) -> Self {
        Self::around(Host::new(definitions, game, options))
    }

    /// As [`new`](Self::new), for a host that you have made, such as a resumed one.
    pub fn around(host: Host<G>) -> Self {
        Self {
            host,
            clients: Vec::new(),
            stations: vec![Station::default()],
            wire: Wire::default(),
            now_ms: 0,
            started: false,
        }
    }

    /// Connects a client for `player`. It says hello in the next frame.
    pub fn join(&mut self, player: PlayerId) -> MachineId {
        self.join_with(player, self.definitions().clone())
    }

    /// Connects a client whose install has other definitions.
    pub fn join_with(&mut self, player: PlayerId, definitions: Arc<Definitions>) -> MachineId {
        let id = MachineId(self.stations.len());
        self.clients.push(Client::new(definitions));
        self.stations.push(Station::default());
        self.host.handle_connect(id.peer(), player, MachineId::HOST.real_ms(self.now_ms));
        id
    }

    /// Ends the session cleanly on one machine, and so for everyone if that is the host.
    pub fn leave(&mut self, id: MachineId) {
        match id {
            MachineId::HOST => self.host.end(Ending::Left),
            _ => self.client_mut(id).end(Ending::Left),
        }
    }

    /// Gives a command as the player of machine `id`, about `land` if it is about one.
    pub fn command(&mut self, id: MachineId, land: Option<DockingId>, command: &G::Command) {
        match id {
            MachineId::HOST => self.host.command(land, command, id.real_ms(self.now_ms)),
            _ => self.client_mut(id).command(land, command),
        }
        self.send(id);
    }

    /// Sets how long a message takes, each way, between `client` and the host.
    pub fn set_latency(&mut self, client: MachineId, latency_ms: u64) {
        self.stations[client.0].latency_ms = latency_ms;
    }

    /// Freezes one machine, transport and all, for the next `for_ms`. Its messages wait for it.
    pub fn stall(&mut self, id: MachineId, for_ms: u64) {
        self.stations[id.0].wake_ms = self.now_ms + for_ms;
    }

    /// Runs one frame that is `frame_ms` long, on every machine that is not stalled.
    pub fn step(&mut self, frame_ms: u64) {
        // World time starts at the host's first reading, which this puts at 0.
        if !std::mem::replace(&mut self.started, true) {
            self.step(0);
        }
        self.now_ms += frame_ms;
        for id in self.machines() {
            if self.stations[id.0].wake_ms <= self.now_ms {
                self.receive(id);
                self.tick(id);
                self.send(id);
            }
        }
    }

    /// Runs frames for `for_ms`.
    pub fn run_for(&mut self, for_ms: u64) {
        self.run_until(self.now_ms + for_ms);
    }

    /// Runs frames until [`now_ms`](Self::now_ms) is `until_ms`. The last may be short.
    pub fn run_until(&mut self, until_ms: u64) {
        while self.now_ms < until_ms {
            self.step(FRAME_MS.min(until_ms - self.now_ms));
        }
    }

    /// Virtual real time. It is also world time, at real speed and with no offline gap.
    pub fn now_ms(&self) -> u64 {
        self.now_ms
    }

    /// The host's definitions.
    pub fn definitions(&self) -> &Arc<Definitions> {
        self.host.machine().world().definitions()
    }

    /// The host, then each client that ever joined.
    pub fn machines(&self) -> impl Iterator<Item = MachineId> + use<G> {
        (0..self.stations.len()).map(MachineId)
    }

    /// One machine's world, slots and player.
    pub fn machine(&self, id: MachineId) -> &Machine {
        match id {
            MachineId::HOST => self.host.machine(),
            _ => self.clients[id.0 - 1].machine(),
        }
    }

    /// What one machine's engine has seen.
    pub fn engine(&self, id: MachineId) -> &Engine {
        &self.stations[id.0].engine
    }

    /// The same, to set up or to move its player.
    pub fn engine_mut(&mut self, id: MachineId) -> &mut Engine {
        &mut self.stations[id.0].engine
    }

    /// All that one machine holds, in the rules and in its engine.
    pub fn ledger(&self, id: MachineId) -> Ledger {
        self.engine(id).ledger(self.machine(id))
    }

    /// The host.
    pub fn host(&self) -> &Host<G> {
        &self.host
    }

    /// The host, to drive by hand.
    pub fn host_mut(&mut self) -> &mut Host<G> {
        &mut self.host
    }

    /// A client, to drive by hand.
    ///
    /// # Panics
    /// If `id` is the host.
    pub fn client_mut(&mut self, id: MachineId) -> &mut Client {
        &mut self.clients[id.0.checked_sub(1).expect("the host is not a client")]
    }

    fn receive(&mut self, id: MachineId) {
        while let Some(letter) = self.wire.take_due(id, self.now_ms) {
            let real_ms = id.real_ms(letter.due_ms.max(self.stations[id.0].wake_ms));
            match letter.direction {
                Direction::ToHost => self.host.handle_message(letter.client.peer(), &letter.packet.bytes, real_ms),
                Direction::ToClient => self.client_mut(id).handle_message(&letter.packet.bytes, real_ms),
            }
        }
    }

    fn tick(&mut self, id: MachineId) {
        let (engine, real_ms) = (&mut self.stations[id.0].engine, id.real_ms(self.now_ms));
        if id == MachineId::HOST {
            engine.report_body(self.host.machine_mut());
            self.host.tick(real_ms);
            engine.serve(self.host.machine_mut(), real_ms);
        } else {
            let client = &mut self.clients[id.0 - 1];
            engine.report_body(client.machine_mut());
            client.tick(real_ms);
            engine.serve(client.machine_mut(), real_ms);
        }
    }

    fn send(&mut self, id: MachineId) {
        let mut next = || match id {
            MachineId::HOST => {
                self.host.poll_packet().map(|(peer, packet)| (MachineId(peer.0 as usize), Direction::ToClient, packet))
            }
            _ => self.clients[id.0 - 1].poll_packet().map(|packet| (id, Direction::ToHost, packet)),
        };
        while let Some((client, direction, packet)) = next() {
            // A connection that a test made by hand has no station.
            if let Some(station) = self.stations.get(client.0) {
                self.wire.post(client, direction, packet, self.now_ms + station.latency_ms);
            }
        }
    }
}
