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
pub use wire::Noise;

use crate::{
    Client, Definitions, DockingId, Ending, Game, Host, HostOptions, Ledger, Machine, PlayerId,
    protocol::{Packet, PeerId},
};
use std::sync::Arc;
use wire::{Direction, Link, Wire};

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

    /// What this machine's own clock reads at the harness's `now_ms`, if it has no skew.
    pub fn real_ms(self, now_ms: u64) -> u64 {
        now_ms + CLOCK_OFFSET_MS * (self.0 as u64 + 1)
    }
}

/// What surrounds a host or a client.
#[derive(Debug, Default)]
struct Station {
    engine: Engine,
    link: Link,
    skew_permille: i16,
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
        self.host
            .handle_connect(id.peer(), player, MachineId::HOST.real_ms(self.now_ms));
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
        self.stations[client.0].link.latency_ms = latency_ms;
    }

    /// Sets the jitter, loss and repeats between `client` and the host.
    pub fn set_noise(&mut self, client: MachineId, noise: Noise) {
        self.stations[client.0].link.noise = noise;
    }

    /// Makes a client's clock gain `skew_permille`, or lose it if negative. Call it before its first frame.
    pub fn set_skew(&mut self, client: MachineId, skew_permille: i16) {
        assert!(
            client != MachineId::HOST && skew_permille > -1000,
            "only a client's clock is skewed, and it must run"
        );
        self.stations[client.0].skew_permille = skew_permille;
    }

    /// Loses every message to or from `client`, for good. Neither end is told.
    pub fn cut(&mut self, client: MachineId) {
        self.stations[client.0].link.is_cut = true;
        self.wire.lose(client);
    }

    /// Sends the host `packet` over the connection of `client`, to repeat one, say.
    pub fn post(&mut self, client: MachineId, packet: &Packet) {
        self.wire.post(
            client,
            Direction::ToHost,
            packet,
            self.stations[client.0].link,
            self.now_ms,
        );
    }

    /// Whether the connection of `client` is whole, with no reliable message on its way in either direction.
    pub fn is_caught_up(&self, client: MachineId) -> bool {
        !self.stations[client.0].link.is_cut && self.wire.is_quiet(client)
    }

    /// Whether a [`stall`](Self::stall) of this machine has yet to end.
    pub fn is_stalled(&self, id: MachineId) -> bool {
        self.now_ms < self.stations[id.0].wake_ms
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
            if !self.is_stalled(id) {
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

    fn read_clock(&self, id: MachineId, at_ms: u64) -> u64 {
        id.real_ms(at_ms.saturating_add_signed(
            at_ms as i64 * i64::from(self.stations[id.0].skew_permille) / 1000,
        ))
    }

    fn receive(&mut self, id: MachineId) {
        while let Some(letter) = self.wire.take_due(id, self.now_ms) {
            let real_ms = self.read_clock(id, letter.due_ms.max(self.stations[id.0].wake_ms));
            match letter.direction {
                Direction::ToHost => {
                    self.host
                        .handle_message(letter.client.peer(), &letter.packet.bytes, real_ms)
                }
                Direction::ToClient => self
                    .client_mut(id)
                    .handle_message(&letter.packet.bytes, real_ms),
            }
        }
    }

    fn tick(&mut self, id: MachineId) {
        let real_ms = self.read_clock(id, self.now_ms);
        let engine = &mut self.stations[id.0].engine;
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
            MachineId::HOST => self
                .host
                .poll_packet()
                .map(|(peer, packet)| (MachineId(peer.0 as usize), Direction::ToClient, packet)),
            _ => self.clients[id.0 - 1]
                .poll_packet()
                .map(|packet| (id, Direction::ToHost, packet)),
        };
        while let Some((client, direction, packet)) = next() {
            // A connection that a test made by hand has no station.
            if let Some(station) = self.stations.get(client.0) {
                self.wire
                    .post(client, direction, &packet, station.link, self.now_ms);
            }
        }
    }
}
