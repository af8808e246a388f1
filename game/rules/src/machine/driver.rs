//! The engine's side of a [`Machine`]: carrying its effects out, and reporting back.

use super::{DockingEvent, Effect, EventKind, Machine, SlotState};
use crate::{DockingId, EntityId, Finding, Pose, defs::paths};

/// What an engine does with a [`Machine`], from [`Machine::driver`]. A game never needs it: the
/// `driftlands` plugin drives the machine, and any other engine must do the same each frame:
///
/// 1. tick the [`Host`](crate::Host) or [`Client`](crate::Client) that owns it;
/// 2. follow a [`pending_snap`](Machine::pending_snap) that is not soft, so that the player is off a
///    land before it goes;
/// 3. carry out [`poll_effect`](Self::poll_effect) until it gives `None`, answering with `handle_*`;
/// 4. call [`pump`](Self::pump), and move each node that it has placed to its
///    [`drawn_pose`](Machine::drawn_pose).
///
/// After an [`ending`](Machine::ending), go on with step 3 until no slot is left.
#[derive(Debug)]
pub struct Driver<'a> {
    machine: &'a mut Machine,
}

impl Machine {
    /// The calls by which an engine loads and places what this machine asks for.
    pub fn driver(&mut self) -> Driver<'_> {
        Driver { machine: self }
    }
}

impl Driver<'_> {
    /// The next thing for the engine side to do. Poll it each frame until it gives `None`.
    pub fn poll_effect(&mut self) -> Option<Effect> {
        self.machine.slots.effects.pop_front()
    }

    /// For a machine with no scene, such as a dedicated server: reports all that is asked of an
    /// engine as done, and gives the next event. Poll it each frame until it gives `None`.
    pub fn poll_without_engine(&mut self) -> Option<DockingEvent> {
        while let Some(effect) = self.poll_effect() {
            let event = match effect {
                Effect::Event(event) => event,
                Effect::TearDown(id) => {
                    self.handle_released(id);
                    continue;
                }
            };
            match event.kind {
                EventKind::PreloadStarted => {
                    self.handle_loaded(event.docking);
                    self.handle_built(event.docking);
                }
                EventKind::LandActivated { .. } => self.handle_published(event.docking),
                _ => {}
            }
            return Some(event);
        }
        self.pump(|_, _| true);
        None
    }

    /// Call this when all the resources of docking `id` have loaded.
    pub fn handle_loaded(&mut self, id: DockingId) {
        self.machine.slots.loaded(id);
    }

    /// Call this when the land and colliders of docking `id` are in the scene, so that activating
    /// it will build nothing.
    pub fn handle_built(&mut self, id: DockingId) {
        self.machine.slots.built(id, &self.machine.world);
    }

    /// Call this once the physics world has taken in the activation of docking `id`. From then on,
    /// other entities can be placed on that land.
    pub fn handle_published(&mut self, id: DockingId) {
        self.machine.slots.published(id);
    }

    /// Call this when the land of docking `id` has left the scene and its content is let go.
    pub fn handle_released(&mut self, id: DockingId) {
        self.machine.slots.released(id, self.machine.world.now_ms);
    }

    /// Call this when the content of docking `id` cannot be loaded. The next tick ends the session,
    /// with `cause` in its message.
    pub fn handle_load_failed(&mut self, id: DockingId, cause: &str) {
        let Some(slot) = self.machine.slots.get(id) else {
            return;
        };
        if slot.state() == SlotState::TearingDown || self.machine.load_failure.is_some() {
            return;
        }
        let template = &slot.docking().template;
        let finding = Finding::error("ldu.load", cause)
            .template(template)
            .file(paths::folder(template));
        self.machine.load_failure = Some(finding);
    }

    /// The next fixed entity that has come, gone or changed its look. These are never
    /// [pumped](Self::pump). Poll it each frame until it gives `None`, and read each from the world.
    pub fn poll_built(&mut self) -> Option<EntityId> {
        self.machine.world.built.poll_change()
    }

    /// Calls `place` with each new position of another entity, for the scene to move its node.
    /// `place` may give `false`, if the node is not built yet, and then gets that position again in
    /// the next call. This does not allocate.
    pub fn pump(&mut self, place: impl FnMut(EntityId, Pose) -> bool) {
        let Machine {
            placement, slots, ..
        } = self.machine;
        placement.pump(|land| slots.has_collision(land), place);
    }
}
