//! The host's state, and the one way in which it changes the world.

use super::{
    commands::QueuedCommand, enemies::DyingEnemy, lands::LandRecord, peers::Peer, players::Player,
};
use crate::{
    EntityId, HostOptions, Machine, PlayerId, ProjectStamp, TemplateId, World,
    defs::ContentHashes,
    protocol::{Packet, PeerId, ToClient},
    save::SavedLand,
    tide::HostClock,
    world::Change,
};
use std::collections::VecDeque;

/// All of a host that does not depend on the game's types.
#[derive(Debug)]
pub(super) struct HostState {
    pub machine: Machine,
    pub clock: HostClock,
    pub project: Option<ProjectStamp>,
    /// Templates that must not enter the pool, because this machine could not load them.
    pub without_content: Vec<TemplateId>,
    /// What a joiner's hello must match.
    pub content_hashes: ContentHashes,
    /// What only the host knows about each docked land.
    pub lands: Vec<LandRecord>,
    /// What was saved of the lands that dock again in a resumed world's first tick.
    pub resumed_lands: Vec<SavedLand>,
    /// Goes up with each change that is worth saving.
    pub revision: u64,
    /// Everyone who is in the world, the host's own player included.
    pub players: Vec<Player>,
    /// Every connection, whether or not its hello has come.
    pub peers: Vec<Peer>,
    pub commands: VecDeque<QueuedCommand>,
    pub dying_enemies: Vec<DyingEnemy>,
    /// Players whom the game has not yet been told of.
    pub newly_joined: Vec<PlayerId>,
    pub outbox: VecDeque<(PeerId, Packet)>,
    pub notices: VecDeque<String>,
    pub last_tick_ms: u64,
    pub next_positions_ms: u64,
    last_entity_id: u32,
}

impl HostState {
    pub fn new(world: World, options: &HostOptions) -> Self {
        Self {
            clock: HostClock::new(world.now_ms, options.speed),
            project: options.project.clone(),
            without_content: options.without_content.clone(),
            content_hashes: world.definitions().hashes(),
            machine: Machine::new(world),
            lands: Vec::new(),
            resumed_lands: Vec::new(),
            revision: 0,
            players: Vec::new(),
            peers: Vec::new(),
            commands: VecDeque::new(),
            dying_enemies: Vec::new(),
            newly_joined: Vec::new(),
            outbox: VecDeque::new(),
            notices: VecDeque::new(),
            last_tick_ms: 0,
            next_positions_ms: 0,
            last_entity_id: 0,
        }
    }

    /// Makes the starting templates known, and puts the host's own player in the world.
    pub fn start(&mut self, local_player: Option<PlayerId>) {
        let definitions = self.machine.world.definitions().clone();
        for template in &definitions.config().starting_templates {
            self.commit(Change::Known(template.clone()));
        }
        if let Some(player) = local_player {
            self.add_player(player, None);
        }
    }

    pub fn advance(&mut self, real_ms: u64) {
        self.machine.advance(real_ms);
        self.clock.advance(real_ms);
    }

    /// Applies `change` here and sends it to every client. The host changes the replicated world
    /// in no other way.
    pub fn commit(&mut self, change: Change) {
        self.revision += 1;
        let outcome = self.machine.apply(&change);
        debug_assert!(
            outcome.is_ok(),
            "the host made a change that does not fit its own world: {change:?}"
        );
        if self.has_clients() {
            self.broadcast(&ToClient::Change(change.into()));
        }
    }

    pub fn has_clients(&self) -> bool {
        self.players.iter().any(|player| player.peer.is_some())
    }

    pub fn send(&mut self, peer: PeerId, message: &ToClient) {
        self.outbox.push_back((peer, message.packet()));
    }

    /// Sends `message` to every client that is in the world.
    pub fn broadcast(&mut self, message: &ToClient) {
        let packet = message.packet();
        for player in &self.players {
            if let Some(peer) = player.peer {
                self.outbox.push_back((peer, packet.clone()));
            }
        }
    }

    pub fn new_entity_id(&mut self) -> EntityId {
        self.last_entity_id += 1;
        EntityId(self.last_entity_id)
    }
}
