//! A test harness: a host and its clients, connected in memory and run in virtual time.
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
mod frame;
mod network;
mod outages;
mod sample;

pub use crate::work::items_read;
pub use engine::Engine;
pub use network::Noise;
pub use sample::{sample_definitions, sample_sources};

use crate::{
    Client, Definitions, DockingId, Ending, Game, Host, HostOptions, Ledger, Machine, PlayerId,
    Ticket,
    protocol::{Packet, PeerId},
};
use network::{Link, Network, Route};
use std::sync::Arc;

/// The length of each frame that [`Harness::run_for`] and [`Harness::run_until`] run.
pub const FRAME_MS: u64 = 20;
/// How far apart the machines' clocks read, so that comparing two machines' readings goes wrong.
const CLOCK_OFFSET_MS: u64 = 1_000_003;

/// The id of one machine in a test: [`HOST`](Self::HOST), or a client's from [`Harness::join`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MachineId(usize);

impl MachineId {
    /// The machine that hosts the session.
    pub const HOST: Self = Self(0);

    /// The id by which the host knows this client's connection. Use it when you call the [`Host`]
    /// by hand.
    pub fn peer(self) -> PeerId {
        PeerId(self.0 as u64)
    }

    /// What this machine's own clock reads at the harness's time `now_ms`, ignoring any skew.
    ///
    /// Each machine's clock starts at a different reading. Use this for the `real_ms` argument when
    /// you call a [`Host`] or a [`Client`] by hand.
    pub fn real_ms(self, now_ms: u64) -> u64 {
        now_ms + CLOCK_OFFSET_MS * (self.0 as u64 + 1)
    }

    /// This client's index in the harness's list of clients.
    fn client_index(self) -> usize {
        self.0.checked_sub(1).expect("the host is not a client")
    }
}

/// The simulated engine, connection and clock of one machine.
#[derive(Debug, Default)]
struct Environment {
    engine: Engine,
    /// A client's connection to the host.
    link: Link,
    /// How many thousandths the machine's clock gains.
    skew_permille: i16,
    stalled_until_ms: u64,
    /// A client's player.
    player: Option<PlayerId>,
    /// Whether a client can make no new connection.
    is_offline: bool,
    has_keep_alive: bool,
    reconnects: u64,
}

/// One multiplayer session for a test, with no engine or sockets. Its virtual time starts at 0.
///
/// Make one with [`new`](Self::new), add clients with [`join`](Self::join), and let time pass with
/// [`run_for`](Self::run_for). The [module's page](self) has an example.
///
/// In a frame the host, then each client, receives the messages that are due, ticks, has its
/// [`Engine`] carry out the effects, and sends.
#[derive(Debug)]
pub struct Harness<G> {
    host: Host<G>,
    /// In the order that they joined.
    clients: Vec<Client>,
    /// By [`MachineId`]: the host's, then each client's.
    environments: Vec<Environment>,
    network: Network,
    now_ms: u64,
    started: bool,
}

impl<G: Game> Harness<G> {
    /// Hosts a new world, with no clients. No frame runs yet, so you can still set the host's
    /// [`Engine`] up through [`engine_mut`](Self::engine_mut).
    pub fn new(definitions: Arc<Definitions>, game: G, options: &HostOptions) -> Self {
        let mut options = options.clone();
        // A random id would make each run's saves differ.
        options.world_id.get_or_insert(options.seed);
        Self::around(Host::new(definitions, game, &options))
    }

    /// Runs a host that you have made yourself. Use it to test a world resumed from a save.
    pub fn around(host: Host<G>) -> Self {
        Self {
            host,
            clients: Vec::new(),
            environments: vec![Environment::default()],
            network: Network::default(),
            now_ms: 0,
            started: false,
        }
    }

    /// Connects a new client for `player`. It starts to join in the next frame, so run some frames
    /// before you look at its world.
    pub fn join(&mut self, player: PlayerId) -> MachineId {
        self.join_with(player, self.definitions().clone())
    }

    /// Connects a new client that has its own `definitions`. Use it to test a player whose install
    /// differs from the host's.
    pub fn join_with(&mut self, player: PlayerId, definitions: Arc<Definitions>) -> MachineId {
        let id = MachineId(self.environments.len());
        self.clients.push(Client::for_game::<G>(definitions));
        self.environments.push(Environment {
            player: Some(player),
            ..Environment::default()
        });
        let host_real_ms = MachineId::HOST.real_ms(self.now_ms);
        self.host.handle_connect(id.peer(), player, host_real_ms);
        id
    }

    /// Makes one machine quit cleanly. If that is the host, the session ends for everyone.
    pub fn leave(&mut self, id: MachineId) {
        match id {
            MachineId::HOST => self.host.end(Ending::Left),
            _ => self.client_mut(id).end(Ending::Left),
        }
    }

    /// Sends one of the game's commands, as the player of machine `id`. If the command acts on a
    /// land, give that as `land`. The host runs it in its next tick after it arrives. The
    /// ticket is that of its entry in [`Engine::outcomes`].
    pub fn command(
        &mut self,
        id: MachineId,
        land: Option<DockingId>,
        command: &G::Command,
    ) -> Ticket {
        let ticket = match id {
            MachineId::HOST => self.host.command(land, command, id.real_ms(self.now_ms)),
            _ => self.client_mut(id).command(land, command),
        };
        self.send_packets(id);
        ticket
    }

    /// Sets how long a message takes, each way, between `client` and the host.
    pub fn set_latency(&mut self, client: MachineId, latency_ms: u64) {
        self.environments[client.0].link.latency_ms = latency_ms;
    }

    /// Sets the jitter, loss and repeats between `client` and the host.
    pub fn set_noise(&mut self, client: MachineId, noise: Noise) {
        self.environments[client.0].link.noise = noise;
    }

    /// Makes a client's clock run fast by `skew_permille` thousandths, or slow if that is negative.
    /// Call it before the client's first frame.
    ///
    /// # Panics
    /// If `client` is the host, or the skew would stop the clock.
    pub fn set_skew(&mut self, client: MachineId, skew_permille: i16) {
        assert!(
            client != MachineId::HOST && skew_permille > -1000,
            "only a client's clock is skewed, and it must run"
        );
        self.environments[client.0].skew_permille = skew_permille;
    }

    /// Cuts the connection of `client`: every message to or from it is lost, and it can make no
    /// other until [`restore`](Self::restore). Neither end is told, so use it to test timeouts.
    pub fn cut(&mut self, client: MachineId) {
        self.environments[client.0].is_offline = true;
        self.break_connection(client);
    }

    /// Sends `packet` to the host as if `client` had sent it. Use it to test a repeated or a
    /// malformed message.
    pub fn post(&mut self, client: MachineId, packet: &Packet) {
        self.send(Route::to_host(client), packet);
    }

    /// Whether the connection of `client` is not cut, and has no reliable message on its way in
    /// either direction. Check it before you compare the client's world with the host's.
    pub fn is_caught_up(&self, client: MachineId) -> bool {
        !self.environments[client.0].link.is_cut
            && !self.network.has_reliable_in_flight(client)
            && !self.host.has_updates_waiting_for(self.peer_of(client))
    }

    /// Whether machine `id` is still frozen by [`stall`](Self::stall).
    pub fn is_stalled(&self, id: MachineId) -> bool {
        self.now_ms < self.environments[id.0].stalled_until_ms
    }

    /// Freezes one machine for the next `for_ms`, as a long hitch would. It runs no frames and
    /// sends nothing, and the messages for it wait.
    pub fn stall(&mut self, id: MachineId, for_ms: u64) {
        self.environments[id.0].stalled_until_ms = self.now_ms + for_ms;
    }

    /// Moves time on by `frame_ms`, and runs one frame on every machine that is not stalled. Use it
    /// for a frame of unusual length, or to check something after each frame.
    pub fn step(&mut self, frame_ms: u64) {
        // World time starts at the host's first tick, so an extra frame puts that at time 0.
        if !self.started {
            self.started = true;
            self.run_frame();
        }
        self.now_ms += frame_ms;
        self.run_frame();
    }

    /// Runs frames of [`FRAME_MS`] until `for_ms` of virtual time has passed.
    pub fn run_for(&mut self, for_ms: u64) {
        self.run_until(self.now_ms + for_ms);
    }

    /// Runs frames of [`FRAME_MS`] until [`now_ms`](Self::now_ms) is `until_ms`. The last frame may
    /// be shorter.
    pub fn run_until(&mut self, until_ms: u64) {
        while self.now_ms < until_ms {
            self.step(FRAME_MS.min(until_ms - self.now_ms));
        }
    }

    /// The virtual time since the harness was made. In a new world at normal speed this is also
    /// world time, unless the host has gone over five seconds without a frame.
    pub fn now_ms(&self) -> u64 {
        self.now_ms
    }

    /// The definitions that the host plays on.
    pub fn definitions(&self) -> &Arc<Definitions> {
        self.host.machine().world().definitions()
    }

    /// The id of the host, then of each client that ever joined, including those that have left.
    pub fn machines(&self) -> impl Iterator<Item = MachineId> + use<G> {
        (0..self.environments.len()).map(MachineId)
    }

    /// What machine `id` knows: its copy of the world, its loaded lands and its player.
    pub fn machine(&self, id: MachineId) -> &Machine {
        match id {
            MachineId::HOST => self.host.machine(),
            _ => self.clients[id.client_index()].machine(),
        }
    }

    /// The simulated engine of machine `id`. Read it for the events that the machine has raised,
    /// and for where its player stands.
    pub fn engine(&self, id: MachineId) -> &Engine {
        &self.environments[id.0].engine
    }

    /// Mutable access to the simulated engine of machine `id`, to move its player or to make loads
    /// slow or fail.
    pub fn engine_mut(&mut self, id: MachineId) -> &mut Engine {
        &mut self.environments[id.0].engine
    }

    /// Counts all that machine `id` holds, in the rules and in its engine. To test for leaks, check
    /// that it is zero after the session has ended.
    pub fn ledger(&self, id: MachineId) -> Ledger {
        self.engine(id).ledger(self.machine(id))
    }

    /// The session's host, to read the game's state or to take a save.
    pub fn host(&self) -> &Host<G> {
        &self.host
    }

    /// Mutable access to the host, to call a method that the harness does not wrap.
    pub fn host_mut(&mut self) -> &mut Host<G> {
        &mut self.host
    }

    /// Mutable access to a client, to call a method that the harness does not wrap.
    ///
    /// # Panics
    /// If `id` is the host.
    pub fn client_mut(&mut self, id: MachineId) -> &mut Client {
        &mut self.clients[id.client_index()]
    }
}
