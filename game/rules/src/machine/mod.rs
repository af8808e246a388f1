//! What a host and a client have in common: a copy of the world, slots, and a local player.

mod driver;
mod effect;
mod ledger;
mod message;
mod motion;
mod outcome;
mod placement;
mod resync;
mod slots;

pub use driver::Driver;
pub use effect::{DockingEvent, Effect, Ending, EventKind};
pub use ledger::Ledger;
pub use message::Message;
pub(crate) use motion::Motion;
pub use outcome::{Outcome, Ticket};
pub use placement::PlacementCounts;
pub use slots::{Slot, SlotState};

use crate::{
    EntityId, EntityKind, Finding, PlayerId, Point, Pose, Refusal, ValueId, World, limits,
    tide::LiveTime,
    world::{Change, InvalidChange},
};
use placement::Placement;
use serde::{Deserialize, Serialize};
use slots::Slots;
use std::collections::VecDeque;

/// The most one-off messages that are kept for a game that never reads them.
const KEPT_MESSAGES: usize = 4096;
/// The same for outcomes.
const KEPT_OUTCOMES: usize = 4096;
/// The same for notices.
const KEPT_NOTICES: usize = 256;

/// The host's instruction to teleport the local player: to home when they join, and off a land
/// when it closes. The game moves the body, after [`Machine::take_snap`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Snap {
    /// Where to put the player, in world cells.
    pub to: Point,
    /// Whether there is time to fade the screen first. If not, move the body in this frame.
    pub soft: bool,
    /// Whether it is a [push](crate::Turn::push), which is short and needs no fade.
    #[serde(default)]
    pub is_push: bool,
    pub(crate) sequence: u32,
}

/// One computer's side of a session, whether it hosts or has joined: its copy of the [`World`],
/// the lands that it has loaded, and its own player.
///
/// A game reads it. An engine carries its effects out through a [`Driver`].
#[derive(Debug)]
pub struct Machine {
    pub(crate) world: World,
    pub(crate) slots: Slots,
    placement: Placement,
    motion: Motion,
    live_time: LiveTime,
    /// Real time since the session began, less any time that the computer slept.
    pub(crate) live_ms: u64,
    pub(crate) local_entity: Option<EntityId>,
    /// What the game last said of the local player's body.
    pub(crate) body: Pose,
    pending_snap: Option<Snap>,
    last_ticket: u64,
    outcomes: VecDeque<Outcome>,
    notices: VecDeque<String>,
    messages: VecDeque<Message>,
    ending: Option<Ending>,
    pub(crate) load_failure: Option<Finding>,
}

impl Machine {
    pub(crate) fn new(world: World, motion: Motion) -> Self {
        Self {
            world,
            slots: Slots::default(),
            placement: Placement::default(),
            motion,
            live_time: LiveTime::default(),
            live_ms: 0,
            local_entity: None,
            // One before the snap that puts a player at home, so that the host ignores their
            // positions until then.
            body: Pose {
                snaps: u32::MAX,
                ..Pose::default()
            },
            pending_snap: None,
            last_ticket: 0,
            outcomes: VecDeque::new(),
            notices: VecDeque::new(),
            messages: VecDeque::new(),
            ending: None,
            load_failure: None,
        }
    }

    /// This machine's copy of the replicated world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// A slot for each land that this machine is loading, showing or unloading.
    pub fn slots(&self) -> &[Slot] {
        self.slots.all()
    }

    /// Whether a player on this machine can walk from the pier of `socket` onto a land.
    pub fn is_gate_open(&self, socket: u8) -> bool {
        self.slots()
            .iter()
            .any(|slot| slot.docking().id.socket == socket && slot.state() == SlotState::Active)
    }

    /// The entity of this machine's own player. It is `None` on a dedicated host, and on a client
    /// until the host has welcomed it.
    pub fn local_entity(&self) -> Option<EntityId> {
        self.local_entity
    }

    /// This machine's own player, once they are in the world. Read their values with it.
    pub fn local_player(&self) -> Option<PlayerId> {
        match self.world.entity(self.local_entity?)?.kind {
            EntityKind::Player(player) => Some(player),
            _ => None,
        }
    }

    /// Why the session is over, or `None` while it runs.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// How many positions of other entities this machine has accepted and refused, for diagnostics.
    pub fn placements(&self) -> PlacementCounts {
        self.placement.counts
    }

    /// The counts of the [`Ledger`] that the rules own. The engine side fills in the rest.
    pub fn ledger(&self) -> Ledger {
        let entities = self.world.entities().iter();
        let enemies = entities.filter(|entity| matches!(entity.kind, EntityKind::Enemy { .. }));
        Ledger {
            slots: self.slots().len(),
            enemies: enemies.count(),
            game_entities: self.world.spawned.len(),
            docking_values: self.world.values.of_dockings(),
            pending_placements: self.placement.pending(),
            ..Ledger::default()
        }
    }

    /// Reports where the local player's body is. Call it every frame. `look` is a byte for the
    /// game's own use, which other machines read from [`Pose::look`].
    pub fn set_body(&mut self, at: Point, look: u8) {
        // A body that is pressed into a wall can stray off all walkable ground. It is then still
        // on whatever it was last on.
        if let Some(land) = self.world.land_under(at) {
            self.body.on = Some(land.id());
        } else if self.world.definitions().home().walkable.contains(at.cell())
            || self.world.has_floor_of(None, at.cell())
        {
            self.body.on = None;
        }
        self.body.at = at;
        self.body.look = look;
    }

    /// The teleport that the host has asked of the local player, if one waits. Until it is taken,
    /// the host ignores the player's positions.
    pub fn pending_snap(&self) -> Option<Snap> {
        self.pending_snap
    }

    /// Takes the teleport that waits. Move the body there before the next
    /// [`set_body`](Self::set_body).
    pub fn take_snap(&mut self) -> Option<Snap> {
        let snap = self.pending_snap.take()?;
        self.body.snaps = snap.sequence;
        self.body.on = None;
        self.set_body(snap.to, self.body.look);
        Some(snap)
    }

    /// What became of the next of the local player's commands. A refusal can overtake an earlier
    /// command that waits for the save.
    pub fn poll_outcome(&mut self) -> Option<Outcome> {
        self.outcomes.pop_front()
    }

    /// The next line for the log: who joined, who went and why, and what went wrong in the game.
    pub fn poll_notice(&mut self) -> Option<String> {
        self.notices.pop_front()
    }

    /// The next one-off message from the host's game. Poll it each frame until it gives `None`.
    pub fn poll_message(&mut self) -> Option<Message> {
        self.messages.pop_front()
    }

    /// The next value that has been set, changed or removed since it was last given here. Read it
    /// from the [`world`](Self::world) to see which. A joiner hears of every value once.
    ///
    /// It never gives another player's private value, not even on the host.
    pub fn poll_value_change(&mut self) -> Option<ValueId> {
        let local_player = self.local_player();
        loop {
            let id = self.world.values.poll_change()?;
            if id.viewer.is_none() || id.viewer == local_player {
                return Some(id);
            }
        }
    }

    /// Moves real time on, and fails a load that has outlasted its deadline.
    pub(crate) fn advance(&mut self, real_ms: u64) {
        self.live_ms = self.live_time.advance(real_ms);
        if let Some(id) = self.slots.overdue(self.live_ms) {
            let seconds = limits::LOAD_DEADLINE_MS / 1000;
            self.driver()
                .handle_load_failed(id, &format!("it was still loading after {seconds} s"));
        }
    }

    /// Applies `change` to the world, and lets the slots and placement follow.
    pub(crate) fn apply(&mut self, change: &Change) -> Result<(), InvalidChange> {
        let now_ms = self.world.now_ms;
        if let Change::LandDespawned(id) = change
            && let Some(land) = self.world.land(*id)
        {
            // This comes first, while the world still has the land.
            self.slots.land_despawned(land.docking(), now_ms);
        }
        self.world.apply(change)?;
        match change {
            Change::LandSpawned { id, .. } => {
                let land = self.world.land(*id).ok_or(InvalidChange)?;
                self.slots.land_spawned(land, now_ms, self.live_ms);
            }
            Change::LandClosed(id) => {
                let land = self.world.land(*id).ok_or(InvalidChange)?;
                self.slots.land_closed(land, now_ms);
            }
            _ => self.follow_entities(change),
        }
        Ok(())
    }

    /// Lets placement follow `change`, which the world has taken.
    pub(crate) fn follow_entities(&mut self, change: &Change) {
        match change {
            Change::EntitySpawned(entity) if self.local_entity != Some(entity.id) => {
                self.placement.add(entity.id);
            }
            Change::GameEntitySpawned { entity, spawned } if spawned.fixed.is_none() => {
                // An arrow must show at once, and not with the next round of positions.
                self.placement.add(entity.id);
                self.offer_position(entity.id, 0, entity.pose);
                self.follow_spawn(entity.id, entity.pose);
            }
            Change::EntityRemoved(id) => {
                self.placement.remove(*id);
                self.motion.remove(*id);
            }
            _ => {}
        }
    }

    /// Offers another entity's position to placement, and says whether it is the newest so far.
    pub(crate) fn offer_position(&mut self, id: EntityId, timestamp_ms: u64, pose: Pose) -> bool {
        let has_collision = self.slots.has_collision(pose.on);
        self.placement.offer(id, timestamp_ms, pose, has_collision)
    }

    /// Offers every entity's pose in this machine's own world to placement.
    pub(crate) fn offer_all_positions(&mut self) {
        let has_collision = |land| self.slots.has_collision(land);
        self.placement
            .offer_all(self.world.entities(), self.live_ms, has_collision);
    }

    pub(crate) fn request_snap(&mut self, mut snap: Snap) {
        // A push only moves the end of a teleport that is still to come.
        if let Some(pending) = self.pending_snap.filter(|_| snap.is_push) {
            snap.soft = pending.soft;
            snap.is_push = pending.is_push;
        }
        self.pending_snap = Some(snap);
    }

    pub(crate) fn new_ticket(&mut self) -> Ticket {
        self.last_ticket += 1;
        Ticket(self.last_ticket)
    }

    pub(crate) fn push_outcome(&mut self, ticket: Ticket, result: Result<(), Refusal>) {
        push_bounded(
            &mut self.outcomes,
            KEPT_OUTCOMES,
            Outcome { ticket, result },
        );
    }

    pub(crate) fn push_message(&mut self, message: Message) {
        push_bounded(&mut self.messages, KEPT_MESSAGES, message);
    }

    /// A notice can quote a player or a save, so it is kept to one line of plain text.
    pub(crate) fn push_notice(&mut self, notice: &str) {
        let line = notice.replace(char::is_control, " ");
        push_bounded(&mut self.notices, KEPT_NOTICES, line);
    }

    /// Empties this machine's world, entities first, and tears down every slot.
    pub(crate) fn end(&mut self, ending: Ending) {
        let mut removals = Vec::new();
        let moving = self.world.entities().iter().rev();
        for entity in moving.chain(self.world.built_things()) {
            removals.push(Change::EntityRemoved(entity.id));
        }
        for land in self.world.lands() {
            removals.push(Change::LandDespawned(land.id()));
        }
        for removal in &removals {
            let outcome = self.apply(removal);
            debug_assert!(
                outcome.is_ok(),
                "what the world lists can be removed from it"
            );
        }
        self.slots.tear_down_all(self.world.now_ms);
        self.ending = Some(ending);
    }
}

/// Adds `item`, and drops the oldest if `queue` has `most` already.
fn push_bounded<T>(queue: &mut VecDeque<T>, most: usize, item: T) {
    if queue.len() == most {
        queue.pop_front();
    }
    queue.push_back(item);
}
