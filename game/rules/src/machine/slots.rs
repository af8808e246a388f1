//! The slots: which lands this machine has loaded, and the state that each is in.

use crate::{Docking, DockingEvent, DockingId, Effect, EventKind, Land, World, limits};
use std::collections::VecDeque;

/// A teardown can overlap the next preload, and no more.
const SLOTS_PER_SOCKET: usize = 2;

/// The stage that a [`Slot`] has reached. A slot that is late may skip forward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SlotState {
    /// Its content is loading.
    Preloading,
    /// It is loaded, and drifts in offshore.
    Arriving,
    /// It is docked and collidable, with its gate open.
    Active,
    /// It is docked and collidable, with its gate shut.
    SoftClosed,
    /// It is being removed from the scene, and its content is still in memory.
    TearingDown,
}

/// One land that this machine is loading, showing or unloading. A socket has at most two, because
/// one land can be leaving while the next loads.
#[derive(Clone, Debug)]
pub struct Slot {
    docking: Docking,
    state: SlotState,
    load_deadline_ms: u64,
    built: bool,
    published: bool,
}

impl Slot {
    /// Which land the slot is for, and when it docks, closes and leaves.
    pub fn docking(&self) -> &Docking {
        &self.docking
    }

    /// The stage that the land has reached on this machine.
    pub fn state(&self) -> SlotState {
        self.state
    }

    /// Whether this machine's physics world has the land's colliders. Other entities are placed on
    /// the land only while it has.
    pub fn is_published(&self) -> bool {
        self.published
    }

    fn is_activated(&self) -> bool {
        matches!(self.state, SlotState::Active | SlotState::SoftClosed)
    }
}

/// The last docking to spawn at a socket.
#[derive(Clone, Copy, Debug)]
struct LastSpawn {
    cycle: u64,
    time_ms: u64,
}

/// The same on host and client: preloads follow the schedule, and all else follows `LandNet`.
#[derive(Debug, Default)]
pub(crate) struct Slots {
    slots: Vec<Slot>,
    /// By socket. A client whose clock is behind must not preload these again.
    last_spawns: [Option<LastSpawn>; limits::SOCKETS],
    pub effects: VecDeque<Effect>,
}

impl Slots {
    pub fn all(&self) -> &[Slot] {
        &self.slots
    }

    pub fn get(&self, id: DockingId) -> Option<&Slot> {
        self.slots.iter().find(|slot| slot.docking.id == id)
    }

    fn index(&self, id: DockingId) -> Option<usize> {
        self.slots.iter().position(|slot| slot.docking.id == id)
    }

    /// Whether something that stands on `land`, or on home for `None`, has ground under it here.
    pub fn has_collision(&self, land: Option<DockingId>) -> bool {
        land.is_none_or(|id| self.get(id).is_some_and(Slot::is_published))
    }

    fn in_state(&self, id: DockingId, state: SlotState) -> Option<usize> {
        self.index(id)
            .filter(|&index| self.slots[index].state == state)
    }

    pub fn raise(&mut self, kind: EventKind, docking: &Docking, time_ms: u64) {
        let template = docking.template.clone();
        self.effects.push_back(Effect::Event(DockingEvent {
            time_ms,
            kind,
            docking: docking.id,
            template,
        }));
    }

    /// Ends superseded preloads, and starts those that are due.
    pub fn tick(&mut self, world: &World, live_ms: u64) {
        for index in 0..self.slots.len() {
            if self.is_superseded(&self.slots[index].docking, world) {
                self.tear_down(index, world.now_ms);
            }
        }
        for land in world.lands() {
            self.preload(land.docking(), world.now_ms, live_ms);
        }
        for socket in world.schedule.sockets() {
            let upcoming = world
                .schedule
                .upcoming(socket, world.now_ms)
                .take(SLOTS_PER_SOCKET);
            for docking in upcoming.take_while(|docking| docking.preload_ms <= world.now_ms) {
                if !self.has_spawned(docking.id) {
                    self.preload(&docking, world.now_ms, live_ms);
                }
            }
        }
    }

    /// Whether `docking` is not docked and never will be: its time has passed, or the schedule
    /// has changed.
    fn is_superseded(&self, docking: &Docking, world: &World) -> bool {
        if world.land(docking.id).is_some() {
            return false;
        }
        if docking.evict_ms <= world.now_ms || self.has_spawned(docking.id) {
            return true;
        }
        let scheduled = world.schedule.docking(docking.id.socket, docking.id.cycle);
        scheduled.as_ref() != Some(docking)
    }

    fn has_spawned(&self, id: DockingId) -> bool {
        match self.last_spawns.get(usize::from(id.socket)) {
            Some(Some(last)) => last.cycle >= id.cycle,
            _ => false,
        }
    }

    /// Takes a slot for `docking`, unless it has one or must wait for a teardown to make room.
    fn preload(&mut self, docking: &Docking, now_ms: u64, live_ms: u64) {
        let neighbours = self
            .slots
            .iter()
            .filter(|slot| slot.docking.id.socket == docking.id.socket);
        if neighbours.count() < SLOTS_PER_SOCKET && self.get(docking.id).is_none() {
            self.slots.push(Slot {
                docking: docking.clone(),
                state: SlotState::Preloading,
                load_deadline_ms: live_ms + limits::LOAD_DEADLINE_MS,
                built: false,
                published: false,
            });
            self.raise(EventKind::PreloadStarted, docking, now_ms);
        }
    }

    /// The first slot whose load has outlasted its deadline.
    pub fn overdue(&self, live_ms: u64) -> Option<DockingId> {
        let overdue =
            |slot: &&Slot| slot.state == SlotState::Preloading && slot.load_deadline_ms <= live_ms;
        self.slots.iter().find(overdue).map(|slot| slot.docking.id)
    }

    pub fn land_spawned(&mut self, land: &Land, now_ms: u64, live_ms: u64) {
        let id = land.id();
        self.last_spawns[usize::from(id.socket)] = Some(LastSpawn {
            cycle: id.cycle,
            time_ms: now_ms,
        });
        if self.get(id).is_none() {
            self.make_room(id.socket, now_ms);
        }
        self.preload(land.docking(), now_ms, live_ms);
        self.raise(EventKind::LandNetSpawned, land.docking(), now_ms);
        self.activate(land, now_ms);
        if land.is_closed() {
            self.land_closed(land, now_ms);
        }
    }

    /// Lets the dockings that `world` does not have be preloaded again, in case time has gone back.
    pub fn forget_spawns_not_in(&mut self, world: &World) {
        for (socket, last_spawn) in (0..).zip(&mut self.last_spawns) {
            if world.land_at_socket(socket).is_none() {
                *last_spawn = None;
            }
        }
    }

    /// Gives up the latest preload of a socket that is full of them. A client's clock can run that
    /// far ahead, and a land that is here outranks any guess about later ones.
    fn make_room(&mut self, socket: u8, now_ms: u64) {
        let preloads: Vec<usize> = (0..self.slots.len())
            .filter(|&index| self.slots[index].docking.id.socket == socket)
            .filter(|&index| self.slots[index].state != SlotState::TearingDown)
            .collect();
        if preloads.len() < SLOTS_PER_SOCKET {
            return;
        }
        if let Some(latest) = preloads
            .into_iter()
            .max_by_key(|&index| self.slots[index].docking.id.cycle)
        {
            self.tear_down(latest, now_ms);
        }
    }

    pub fn land_closed(&mut self, land: &Land, now_ms: u64) {
        if let Some(index) = self.in_state(land.id(), SlotState::Active) {
            self.slots[index].state = SlotState::SoftClosed;
        }
        self.raise(EventKind::SoftClosed, land.docking(), now_ms);
    }

    pub fn land_despawned(&mut self, docking: &Docking, now_ms: u64) {
        self.raise(EventKind::LandNetDespawned, docking, now_ms);
        if let Some(index) = self.index(docking.id) {
            self.tear_down(index, now_ms);
        }
    }

    pub fn loaded(&mut self, id: DockingId) {
        if let Some(index) = self.in_state(id, SlotState::Preloading) {
            self.slots[index].state = SlotState::Arriving;
        }
    }

    pub fn built(&mut self, id: DockingId, world: &World) {
        if let Some(index) = self.index(id) {
            self.slots[index].built = true;
        }
        if let Some(land) = world.land(id) {
            self.activate(land, world.now_ms);
        }
    }

    pub fn published(&mut self, id: DockingId) {
        if let Some(index) = self.index(id) {
            self.slots[index].published = self.slots[index].is_activated();
        }
    }

    pub fn released(&mut self, id: DockingId, now_ms: u64) {
        if let Some(index) = self.in_state(id, SlotState::TearingDown) {
            let slot = self.slots.remove(index);
            self.raise(EventKind::Released, &slot.docking, now_ms);
        }
    }

    pub fn tear_down_all(&mut self, now_ms: u64) {
        for index in 0..self.slots.len() {
            self.tear_down(index, now_ms);
        }
    }

    fn activate(&mut self, land: &Land, now_ms: u64) {
        let Some(index) = self.index(land.id()) else {
            return;
        };
        let slot = &mut self.slots[index];
        if slot.state == SlotState::Arriving && slot.built {
            slot.state = if land.is_closed() {
                SlotState::SoftClosed
            } else {
                SlotState::Active
            };
            let last_spawn = self.last_spawns[usize::from(land.id().socket)];
            let spawned_ms = last_spawn.map_or(now_ms, |spawn| spawn.time_ms);
            let kind = EventKind::LandActivated {
                layout_hash: land.instance().hash(),
                late_ms: now_ms.saturating_sub(spawned_ms),
            };
            self.raise(kind, land.docking(), now_ms);
        }
    }

    fn tear_down(&mut self, index: usize, now_ms: u64) {
        let slot = &mut self.slots[index];
        if slot.state == SlotState::TearingDown {
            return;
        }
        let docking = slot.docking.clone();
        let was_activated = slot.is_activated();
        slot.state = SlotState::TearingDown;
        slot.published = false;
        if was_activated {
            self.raise(EventKind::LandTornDown, &docking, now_ms);
        }
        self.effects.push_back(Effect::TearDown(docking.id));
    }
}
