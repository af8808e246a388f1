//! The machine that owns the world. Solo play is a host with no peers.

mod drain;
mod enemies;
mod lands;
mod peers;
mod players;
mod saving;
mod turn;

pub use turn::Turn;

use crate::{
    Definitions, DockingId, Ending, EntityId, Game, Machine, PlayerId, Save, Speed, TemplateId,
    World,
    protocol::{self, Change, Packet, PeerId, ToClient},
    save::SavedLand,
    tide::{EdgeKind, HostClock, Schedule},
};
use std::{collections::VecDeque, sync::Arc};

/// How to start a host.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HostOptions {
    /// The seed of a new world.
    pub seed: u64,
    /// How fast the tide runs.
    pub speed: Speed,
    /// The host's own player. A dedicated host has none.
    pub player: Option<PlayerId>,
    /// Templates that have a definition but no content here. A resumed world drops them.
    pub without_content: Vec<TemplateId>,
}

impl HostOptions {
    /// A new world from `seed` at real speed, with `player` on this machine.
    pub fn new(seed: u64, player: Option<PlayerId>) -> Self {
        Self {
            seed,
            player,
            ..Self::default()
        }
    }
}

/// A host, with no socket and no clock of its own.
///
/// Each frame: give it what the transport has with `handle_*`, call [`tick`](Self::tick), serve its
/// [`Machine`], and send what [`poll_packet`](Self::poll_packet) gives. `real_ms` is any monotonic
/// clock; world time starts at the first reading.
#[derive(Debug)]
pub struct Host<G> {
    core: Core,
    game: G,
    /// The world as it was when the session ended, which empties it.
    at_end: Option<Save>,
}

/// All of a host that does not depend on the game's types.
#[derive(Debug)]
struct Core {
    machine: Machine,
    clock: HostClock,
    content: protocol::ContentHashes,
    /// What only the host knows about each land.
    docked: Vec<lands::Docked>,
    /// What was saved of the lands that dock again in the first tick.
    resumed: Vec<SavedLand>,
    revision: u64,
    seats: Vec<players::Seat>,
    peers: Vec<peers::Peer>,
    commands: VecDeque<drain::Queued>,
    /// Beaten enemies, with the real time at which each goes.
    dying: Vec<(EntityId, u64)>,
    /// Players whom the game has not yet been told of.
    joined: Vec<PlayerId>,
    outbox: VecDeque<(PeerId, Packet)>,
    notices: VecDeque<String>,
    next_entity: u32,
    last_tick_ms: u64,
    next_positions_ms: u64,
}

impl<G: Game> Host<G> {
    /// Hosts a new world.
    pub fn new(definitions: Arc<Definitions>, game: G, options: &HostOptions) -> Self {
        let schedule = Schedule::new(options.seed, definitions.plan());
        let mut core = Core::new(World::new(definitions, schedule, 0), options.speed);
        core.open(options.player);
        Self {
            core,
            game,
            at_end: None,
        }
    }

    /// This machine's world, slots and player.
    pub fn machine(&self) -> &Machine {
        &self.core.machine
    }

    /// The same, to serve.
    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.core.machine
    }

    /// The game. It can be changed only from within a tick.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Queues a command of the host's own player, about `land` if it is about one.
    pub fn command(&mut self, land: Option<DockingId>, command: &G::Command, real_ms: u64) {
        self.core
            .local_command(land, protocol::encode(command), real_ms);
    }

    /// A connection has proved that it is `player`. Its first message must be the hello.
    pub fn handle_connect(&mut self, peer: PeerId, player: PlayerId, real_ms: u64) {
        self.core.connect(peer, player, real_ms);
    }

    /// Takes one message from `peer`, from either channel. `real_ms` is when it arrived.
    pub fn handle_message(&mut self, peer: PeerId, bytes: &[u8], real_ms: u64) {
        self.core.receive(peer, bytes, real_ms);
    }

    /// The transport has lost or dropped `peer`.
    pub fn handle_disconnect(&mut self, peer: PeerId, reason: &str) {
        self.core.forget(peer, reason);
    }

    /// The next message to send.
    pub fn poll_packet(&mut self) -> Option<(PeerId, Packet)> {
        self.core.outbox.pop_front()
    }

    /// The next line for the host's log: who joined, who went, and why.
    pub fn poll_notice(&mut self) -> Option<String> {
        self.core.notices.pop_front()
    }

    /// One host tick: tide edges, the drain, then spawns, teardowns and replication.
    pub fn tick(&mut self, real_ms: u64) {
        if self.core.machine.ending().is_some() {
            return;
        }
        self.core.advance(real_ms);
        if let Some(mut finding) = self.core.machine.load_failure.take() {
            let template = finding.template.as_deref().unwrap_or_default();
            finding.message = format!(
                "The host could not load the land {template}: {}",
                finding.message
            );
            return self.end(Ending::Failed(Box::new(finding)));
        }
        let core = &mut self.core;
        core.machine.world.now_ms = core.clock.now_ms();
        core.report_local_body();
        for player in std::mem::take(&mut core.joined) {
            self.game.joined(&mut Turn::new(core), player);
        }

        while let Some(edge) = core.clock.poll_edge(&core.machine.world.schedule) {
            let id = edge.docking.id;
            match edge.kind {
                EdgeKind::Dock => {
                    // A long tick can span one land's evict and the next one's dock. A socket holds
                    // one land, so the first is drained and torn down ahead of its turn. Commands
                    // from after its close wait, because they may be for the new land.
                    if core.machine.world.land_at_socket(id.socket).is_some() {
                        core.drain(&mut self.game, core.last_evicted_close_ms());
                        core.tear_down_evicted();
                    }
                    core.dock(&edge.docking);
                }
                EdgeKind::Close => core.close(&edge.docking),
                EdgeKind::Evict => core.mark_evicted(id),
            }
        }
        core.resumed.clear();
        core.drain(&mut self.game, u64::MAX);

        core.spawn_enemies();
        core.tear_down_evicted();
        let dt_ms =
            core.machine.live_ms - std::mem::replace(&mut core.last_tick_ms, core.machine.live_ms);
        self.game.tick(&mut Turn::new(core), dt_ms);
        core.remove_beaten();
        core.machine
            .slots
            .tick(&core.machine.world, core.machine.live_ms);
        core.drop_silent_peers();
        core.stream_positions();
    }

    /// Ends the session for everyone, and tells each client why.
    pub fn end(&mut self, ending: Ending) {
        if self.core.machine.ending().is_some() {
            return;
        }
        self.at_end = Some(self.save());
        let core = &mut self.core;
        let failure = matches!(ending, Ending::Failed(_)).then(|| ending.to_string());
        let goodbye = ToClient::Goodbye { failure }.packet();
        core.outbox
            .extend(core.peers.drain(..).map(|peer| (peer.id, goodbye.clone())));
        core.seats.clear();
        core.commands.clear();
        core.machine.end(ending);
    }
}

impl Core {
    fn new(world: World, speed: Speed) -> Self {
        Self {
            clock: HostClock::new(world.now_ms, speed),
            content: world.definitions().hashes(),
            machine: Machine::new(world),
            docked: Vec::new(),
            resumed: Vec::new(),
            revision: 0,
            seats: Vec::new(),
            peers: Vec::new(),
            commands: VecDeque::new(),
            dying: Vec::new(),
            joined: Vec::new(),
            outbox: VecDeque::new(),
            notices: VecDeque::new(),
            next_entity: 0,
            last_tick_ms: 0,
            next_positions_ms: 0,
        }
    }

    fn open(&mut self, player: Option<PlayerId>) {
        let definitions = self.machine.world.definitions().clone();
        for template in &definitions.config().starting_templates {
            self.commit(Change::Known(template.clone()));
        }
        if let Some(player) = player {
            self.seat(player, None);
        }
    }

    fn advance(&mut self, real_ms: u64) {
        self.machine.advance(real_ms);
        self.clock.advance(real_ms);
    }

    /// The one way that the host changes the replicated world.
    fn commit(&mut self, change: Change) {
        self.revision += 1;
        let applied = self.machine.apply(&change);
        debug_assert!(
            applied.is_some(),
            "the host made a change that does not fit its own world: {change:?}"
        );
        if self.seats.iter().any(|seat| seat.peer.is_some()) {
            self.broadcast(&ToClient::Change(change));
        }
    }

    fn broadcast(&mut self, message: &ToClient) {
        let packet = message.packet();
        self.outbox.extend(
            self.seats
                .iter()
                .filter_map(|seat| Some((seat.peer?, packet.clone()))),
        );
    }

    fn new_entity_id(&mut self) -> EntityId {
        self.next_entity += 1;
        EntityId(self.next_entity)
    }
}
