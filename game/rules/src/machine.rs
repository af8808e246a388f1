//! What a host and a client have in common: a copy of the world, slots, and a local player.

use crate::{
    DockingId, Effect, Ending, EntityId, EntityKind, Finding, Ledger, PlacementCounts, Point, Pose,
    Refusal, Slot, SlotState, World, defs::paths, limits, placement::Placement, protocol::Change,
    slots::Slots, tide::LiveTime,
};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// Refusals that wait for a game that never reads them.
const KEPT_REFUSALS: usize = 64;

/// The host's command to move the local player's body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Snap {
    /// Where to.
    pub to: Point,
    /// Whether there is time for a fade. If not, move at once.
    pub soft: bool,
    pub(crate) sequence: u32,
}

/// One machine's side of a session, whether it hosts or not.
///
/// Each frame, the engine:
/// 1. ticks the [`Host`](crate::Host) or [`Client`](crate::Client) that owns this;
/// 2. follows a [`pending_snap`](Self::pending_snap) that is not soft, so that a straggler is off
///    a land before it goes;
/// 3. carries out [`poll_effect`](Self::poll_effect) until it gives `None`, answering with `handle_*`;
/// 4. calls [`pump`](Self::pump).
///
/// After an [`ending`](Self::ending) it goes on with step 3 until no slot is left.
#[derive(Debug)]
pub struct Machine {
    pub(crate) world: World,
    pub(crate) slots: Slots,
    placement: Placement,
    live: LiveTime,
    pub(crate) live_ms: u64,
    pub(crate) me: Option<EntityId>,
    /// What the game last said of the local player's body.
    pub(crate) body: Pose,
    snap: Option<Snap>,
    refusals: VecDeque<Refusal>,
    ending: Option<Ending>,
    pub(crate) load_failure: Option<Finding>,
}

impl Machine {
    pub(crate) fn new(world: World) -> Self {
        Self {
            world,
            slots: Slots::default(),
            placement: Placement::default(),
            live: LiveTime::default(),
            live_ms: 0,
            me: None,
            // One before the snap that puts a player at home, so that the host ignores them until then.
            body: Pose {
                snaps: u32::MAX,
                ..Pose::default()
            },
            snap: None,
            refusals: VecDeque::new(),
            ending: None,
            load_failure: None,
        }
    }

    /// The replicated world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The slots that are not empty.
    pub fn slots(&self) -> &[Slot] {
        self.slots.all()
    }

    /// Whether the shore gate of `socket` is open.
    pub fn is_gate_open(&self, socket: u8) -> bool {
        self.slots()
            .iter()
            .any(|slot| slot.docking().id.socket == socket && slot.state() == SlotState::Active)
    }

    /// The local player's entity. A dedicated host has none.
    pub fn local_entity(&self) -> Option<EntityId> {
        self.me
    }

    /// Why the session is over, if it is.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// How the positions of remotes have fared.
    pub fn placements(&self) -> PlacementCounts {
        self.placement.counts
    }

    /// The counts that the rules own. The engine fills in the rest.
    pub fn ledger(&self) -> Ledger {
        let enemies = self
            .world
            .entities()
            .iter()
            .filter(|entity| matches!(entity.kind, EntityKind::Enemy { .. }));
        Ledger {
            slots: self.slots().len(),
            enemies: enemies.count(),
            pending_placements: self.placement.pending(),
            ..Ledger::default()
        }
    }

    /// Says where the local player's body is. `look` is the game's own.
    pub fn set_body(&mut self, at: Point, look: u8) {
        // A body pressed into a wall can stray off the mask, and is then still where it last was.
        let at_home = self.world.definitions().home().walkable.contains(at.cell());
        let on = self
            .world
            .land_under(at)
            .map(|land| land.id())
            .or(self.body.on.filter(|_| !at_home));
        self.body = Pose {
            at,
            on,
            look,
            ..self.body
        };
    }

    /// The snap that waits for the local player. Until it is taken, the host ignores their positions.
    pub fn pending_snap(&self) -> Option<Snap> {
        self.snap
    }

    /// Takes the waiting snap. Move the body there before the next [`set_body`](Self::set_body).
    pub fn take_snap(&mut self) -> Option<Snap> {
        let snap = self.snap.take()?;
        self.body = Pose {
            snaps: snap.sequence,
            on: None,
            ..self.body
        };
        self.set_body(snap.to, self.body.look);
        Some(snap)
    }

    /// The next reason why one of the local player's commands changed nothing.
    pub fn poll_refusal(&mut self) -> Option<Refusal> {
        self.refusals.pop_front()
    }

    /// The next thing for the engine to do.
    pub fn poll_effect(&mut self) -> Option<Effect> {
        self.slots.effects.pop_front()
    }

    /// All of the docking's resources are loaded.
    pub fn handle_loaded(&mut self, id: DockingId) {
        self.slots.loaded(id);
    }

    /// The docking's land and colliders are in the scene, so that activating it builds nothing.
    pub fn handle_built(&mut self, id: DockingId) {
        self.slots.built(id, &self.world);
    }

    /// The physics world has taken in the docking's activation. This opens its service window.
    pub fn handle_published(&mut self, id: DockingId) {
        self.slots.published(id);
    }

    /// The docking's land has left the scene and its hold is dropped.
    pub fn handle_released(&mut self, id: DockingId) {
        self.slots.released(id, self.world.now_ms);
    }

    /// The docking's content cannot be loaded. The next tick ends the session.
    pub fn handle_load_failed(&mut self, id: DockingId, cause: &str) {
        if let Some(slot) = self
            .slots
            .get(id)
            .filter(|slot| slot.state() != SlotState::TearingDown)
        {
            let template = &slot.docking().template;
            let finding = Finding::error("ldu.load", cause)
                .template(template)
                .file(paths::folder(template));
            self.load_failure.get_or_insert(finding);
        }
    }

    /// Offers the scene each accepted position that it has not yet taken. `place` may decline one,
    /// by giving `false`, and then gets it again in the next pump. This does not allocate.
    pub fn pump(&mut self, place: impl FnMut(EntityId, Pose) -> bool) {
        self.placement.pump(|on| in_window(&self.slots, on), place);
    }

    pub(crate) fn advance(&mut self, real_ms: u64) {
        self.live_ms = self.live.advance(real_ms);
        if let Some(id) = self.slots.overdue(self.live_ms) {
            self.handle_load_failed(
                id,
                &format!(
                    "it was still loading after {} s",
                    limits::LOAD_DEADLINE_MS / 1000
                ),
            );
        }
    }

    /// Applies `change` to the world, and lets the slots and placement follow.
    pub(crate) fn apply(&mut self, change: &Change) -> Option<()> {
        let despawned = match change {
            Change::LandDespawned(id) => self.world.land(*id).map(|land| land.docking().clone()),
            _ => None,
        };
        self.world.apply(change)?;
        let now_ms = self.world.now_ms;
        match change {
            Change::LandSpawned { id, .. } => {
                self.slots
                    .land_spawned(self.world.land(*id)?, now_ms, self.live_ms)
            }
            Change::LandClosed(id) => self.slots.land_closed(self.world.land(*id)?, now_ms),
            Change::LandDespawned(_) => self.slots.land_despawned(&despawned?, now_ms),
            Change::EntitySpawned(entity) if self.me != Some(entity.id) => {
                self.placement.add(entity.id)
            }
            Change::EntityRemoved(id) => self.placement.remove(*id),
            _ => {}
        }
        Some(())
    }

    /// Offers a remote's position to placement, and says whether it is the newest.
    pub(crate) fn offer(&mut self, id: EntityId, stamp_ms: u64, pose: Pose) -> bool {
        self.placement
            .offer(id, stamp_ms, pose, in_window(&self.slots, pose.on))
    }

    pub(crate) fn command_snap(&mut self, snap: Snap) {
        self.snap = Some(snap);
    }

    pub(crate) fn refuse(&mut self, refusal: Refusal) {
        if self.refusals.len() == KEPT_REFUSALS {
            self.refusals.pop_front();
        }
        self.refusals.push_back(refusal);
    }

    /// Empties this machine's world, enemies first, and lets go of every slot.
    pub(crate) fn end(&mut self, ending: Ending) {
        while let Some(entity) = self.world.entities().last() {
            self.apply(&Change::EntityRemoved(entity.id));
        }
        while let Some(land) = self.world.lands().first() {
            self.apply(&Change::LandDespawned(land.id()));
        }
        self.slots.tear_down_all(self.world.now_ms);
        self.ending = Some(ending);
    }
}

fn in_window(slots: &Slots, on: Option<DockingId>) -> bool {
    on.is_none_or(|id| slots.get(id).is_some_and(Slot::is_published))
}
