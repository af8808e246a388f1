//! The host's state, and the one way in which it changes the world.

use super::{
    areas::Areas,
    capacity::Capacity,
    commands::QueuedCommand,
    displaced::Displaced,
    entities::DyingEnemy,
    kept::KeptThings,
    lands::LandRecord,
    lost_ground::LostGround,
    memory::Memory,
    peers::Peer,
    players::{Player, Presence},
    recent_players::RecentPlayers,
    stays::Stays,
    transaction::Transaction,
    unnamed_values::UnnamedValues,
};
use crate::{
    EntityId, Finding, Game, HostOptions, Machine, Owner, PlayerId, ProjectStamp, Start,
    TemplateId, World,
    machine::Motion,
    protocol::{Install, Packet, PeerId, ToClient, Update},
    save::{Origin, SavedLand},
    tide::HostClock,
    world::Change,
};
use std::collections::{BTreeSet, VecDeque};

/// All of a host that does not depend on the game's types.
#[derive(Debug)]
pub(super) struct HostState {
    pub machine: Machine,
    pub clock: HostClock,
    pub project: Option<ProjectStamp>,
    /// What each save says of this world and this game.
    pub origin: Origin,
    /// [`HostOptions::waits_for_saves`].
    pub waits_for_saves: bool,
    pub transaction: Transaction,
    /// Why no more of the game's code may run.
    pub hook_failure: Option<Finding>,
    /// [`Game::player_name`].
    pub player_name: fn(&World, PlayerId) -> String,
    pub capacity: Capacity,
    pub unnamed_values: UnnamedValues,
    pub recent_players: RecentPlayers,
    /// Templates that must not enter the pool, because this machine could not load them.
    pub without_content: Vec<TemplateId>,
    /// What a joiner's hello must match.
    pub install: Install,
    /// What only the host knows about each docked land.
    pub lands: Vec<LandRecord>,
    /// What was saved of the lands that dock again in a resumed world's first tick.
    pub resumed_lands: Vec<SavedLand>,
    pub memory: Memory,
    pub kept: KeptThings,
    /// The roaming entities of a resumed world, until its first tick has docked its lands.
    pub resumed_roamers: Vec<EntityId>,
    /// The world time at which this session began.
    pub resumed_at_ms: u64,
    /// Goes up with each change that is worth saving.
    pub revision: u64,
    /// Everyone who is in the world, the host's own player included.
    pub players: Vec<Player>,
    /// Every connection, whether or not its hello has come.
    pub peers: Vec<Peer>,
    /// The contents of the hellos that wait for the first tick to end.
    pub early_hellos: Vec<(PeerId, Vec<u8>)>,
    pub stays: Stays,
    pub banned: BTreeSet<PlayerId>,
    pub admits_new_players: bool,
    /// The game's [`Game::SIGHT_CELLS`].
    pub sight_cells: f32,
    pub commands: VecDeque<QueuedCommand>,
    pub areas: Areas,
    /// The state of the dice. It goes up by one with each roll.
    pub dice: u64,
    /// When the timer was due whose hook is running, if one is.
    pub firing_timer_ms: Option<u64>,
    pub dying_enemies: Vec<DyingEnemy>,
    pub lost_ground: LostGround,
    /// The saved things that no longer fit, until the game has been told.
    pub displaced: Vec<Displaced>,
    /// How the world started, until the game has been told.
    pub untold_start: Option<Start>,
    /// Who has joined and left since the game was last told.
    pub untold_presence: Vec<Presence>,
    /// Real time since the session began, less the pauses.
    pub running_ms: u64,
    /// The playing time at which this session began.
    pub played_before_ms: u64,
    /// Whether time stands still. It does until the first tick, so that each saved land docks again.
    /// After a pause it lasts until the next tick, in case the game has not been ticking meanwhile.
    pub is_frozen: bool,
    pub outbox: VecDeque<(PeerId, Packet)>,
    /// In running time.
    pub last_tick_ms: u64,
    pub next_positions_ms: u64,
    pub last_entity_id: u32,
    /// The highest id that a saved entity has ever had.
    pub last_saved_entity_id: u32,
}

impl HostState {
    pub fn new<G: Game>(world: World, options: &HostOptions, mut origin: Origin) -> Self {
        origin.game_version = Some(options.game_version::<G>());
        if let Some(player) = options.player {
            origin.host_player = Some(player.0);
        }
        Self {
            origin,
            waits_for_saves: options.waits_for_saves,
            transaction: Transaction::default(),
            hook_failure: None,
            player_name: G::player_name,
            capacity: Capacity::default(),
            unnamed_values: UnnamedValues::default(),
            recent_players: RecentPlayers::default(),
            clock: HostClock::new(world.now_ms, options.speed),
            project: options.project.clone(),
            without_content: options.without_content.clone(),
            install: Install::of::<G>(world.definitions()),
            resumed_at_ms: world.now_ms,
            memory: Memory::new(world.definitions()),
            kept: KeptThings::default(),
            dice: options.new_dice(world.schedule.seed()),
            machine: Machine::new(world, Motion::of_host()),
            lands: Vec::new(),
            resumed_lands: Vec::new(),
            resumed_roamers: Vec::new(),
            revision: 0,
            players: Vec::new(),
            peers: Vec::new(),
            early_hellos: Vec::new(),
            stays: Stays::default(),
            banned: BTreeSet::new(),
            admits_new_players: true,
            sight_cells: G::SIGHT_CELLS,
            commands: VecDeque::new(),
            areas: Areas::default(),
            firing_timer_ms: None,
            dying_enemies: Vec::new(),
            lost_ground: LostGround::default(),
            displaced: Vec::new(),
            untold_start: Some(Start::New),
            untold_presence: Vec::new(),
            running_ms: 0,
            played_before_ms: 0,
            is_frozen: true,
            outbox: VecDeque::new(),
            last_tick_ms: 0,
            next_positions_ms: 0,
            last_entity_id: 0,
            last_saved_entity_id: 0,
        }
    }

    /// Makes the starting templates known, and puts the host's own player in the world.
    pub fn start(&mut self, local_player: Option<PlayerId>) {
        let definitions = self.machine.world.definitions().clone();
        for template in &definitions.config().starting_templates {
            self.commit(Change::Known(template.clone()));
        }
        if let Some(player) = local_player {
            self.add_local_player(player);
        }
    }

    pub fn advance(&mut self, real_ms: u64) {
        let before_ms = self.machine.live_ms;
        self.machine.advance(real_ms);
        if !self.is_frozen {
            self.running_ms += self.machine.live_ms - before_ms;
        }
        self.clock.advance(self.running_ms);
    }

    /// Sets the world's clocks, which then stand still for the whole tick.
    pub fn show_time(&mut self) {
        let world = &mut self.machine.world;
        world.now_ms = self.clock.now_ms();
        world.playing_ms = self.played_before_ms.saturating_add(self.running_ms);
    }

    /// Makes a change that should be saved soon.
    pub fn commit(&mut self, change: Change) {
        self.revision += 1;
        self.commit_without_saving(change);
    }

    /// Applies `change` here and publishes it. A game's changes take the same two steps, with
    /// [`stage`](Self::stage). It goes in with the next save, whenever that is.
    pub fn commit_without_saving(&mut self, change: Change) {
        let outcome = self.machine.apply(&change);
        debug_assert!(
            outcome.is_ok(),
            "the host made a change that does not fit its own world: {change:?}"
        );
        self.publish(change);
    }

    /// Sends `change`, which the host's world has taken for good, to every client that may see it.
    pub fn publish(&mut self, change: Change) {
        let mut only_viewer = None;
        match &change {
            Change::GameEntitySpawned { entity, spawned } if spawned.saved => {
                self.last_saved_entity_id = self.last_saved_entity_id.max(entity.id.0);
            }
            Change::Value { id, .. } if self.machine.world.is_away(id.owner) => return,
            Change::Value { id, .. } if id.viewer.is_some() => only_viewer = id.viewer,
            Change::Value { id, .. } => {
                if let Owner::Player(player) = id.owner {
                    self.recent_players.add_if_room(player);
                }
                if !self.recent_players.is_sent_to_all(id) {
                    return;
                }
            }
            _ => {}
        }
        if !self.has_clients() {
            return;
        }
        let update = Update::Change(change.into());
        let Some(viewer) = only_viewer else {
            self.broadcast_update(&update);
            return;
        };
        if let Some(index) = self.player_index(viewer)
            && self.players[index].peer.is_some()
        {
            self.send_update(index, &update);
        }
    }

    /// Sends `message` at once, ahead of any updates that wait.
    pub fn send(&mut self, peer: PeerId, message: &ToClient) {
        self.outbox.push_back((peer, message.packet()));
    }

    pub fn new_entity_id(&mut self) -> EntityId {
        // Arrows can use up every number in a world that runs for months.
        loop {
            self.last_entity_id = self.last_entity_id.wrapping_add(1);
            let id = EntityId(self.last_entity_id);
            if self.machine.world.entity(id).is_none() && !self.kept.has_id(id) {
                return id;
            }
        }
    }
}
