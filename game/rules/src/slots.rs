//! The slot machine: what this machine has loaded, and what it does at each edge.

use crate::{Docking, DockingId, Effect, Event, EventKind, Land, World, limits};
use std::collections::VecDeque;

/// A teardown can overlap the next preload, and no more.
const SLOTS_PER_SOCKET: usize = 2;

/// Where a slot is in its life. An empty slot is one that is not listed.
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
    /// It is being taken apart, and still has its hold.
    TearingDown,
}

/// This machine's part in one docking.
#[derive(Clone, Debug)]
pub struct Slot {
    docking: Docking,
    state: SlotState,
    load_deadline_ms: u64,
    built: bool,
    published: bool,
}

impl Slot {
    /// The docking that keys the slot.
    pub fn docking(&self) -> &Docking {
        &self.docking
    }

    /// Where it is in its life.
    pub fn state(&self) -> SlotState {
        self.state
    }

    /// Whether this machine has the land's collision published: its service window.
    pub fn is_published(&self) -> bool {
        self.published
    }

    fn is_activated(&self) -> bool {
        matches!(self.state, SlotState::Active | SlotState::SoftClosed)
    }
}

/// The same on host and client: preloads follow the schedule, and all else follows `LandNet`.
#[derive(Debug, Default)]
pub(crate) struct Slots {
    slots: Vec<Slot>,
    /// The last docking to spawn at each socket, and when it did. A client whose clock is behind
    /// must not preload it again.
    spawned: [Option<(DockingId, u64)>; limits::SOCKETS],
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

    pub fn raise(&mut self, kind: EventKind, docking: &Docking, time_ms: u64) {
        let template = docking.template.clone();
        self.effects.push_back(Effect::Event(Event {
            time_ms,
            kind,
            docking: docking.id,
            template,
        }));
    }

    /// Ends superseded preloads, and starts those that are due.
    pub fn tick(&mut self, world: &World, live_ms: u64) {
        for index in 0..self.slots.len() {
            let docking = &self.slots[index].docking;
            let superseded = world.land(docking.id).is_none()
                && (docking.evict_ms <= world.now_ms
                    || self.has_spawned(docking.id)
                    || world
                        .schedule
                        .docking(docking.id.socket, docking.id.cycle)
                        .as_ref()
                        != Some(docking));
            if superseded {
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

    fn has_spawned(&self, id: DockingId) -> bool {
        let last = self.spawned.get(usize::from(id.socket)).copied().flatten();
        last.is_some_and(|(last, _)| last.cycle >= id.cycle)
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
        self.spawned[usize::from(id.socket)] = Some((id, now_ms));
        // A land that is here outranks any guess about later ones, should a fast clock have filled the socket.
        let rivals = || {
            self.slots
                .iter()
                .enumerate()
                .filter(|(_, slot)| slot.docking.id.socket == id.socket)
        };
        if self.get(id).is_none()
            && rivals()
                .filter(|(_, slot)| slot.state != SlotState::TearingDown)
                .count()
                == SLOTS_PER_SOCKET
            && let Some((latest, _)) = rivals().max_by_key(|(_, slot)| slot.docking.id.cycle)
        {
            self.tear_down(latest, now_ms);
        }
        self.preload(land.docking(), now_ms, live_ms);
        self.raise(EventKind::LandNetSpawned, land.docking(), now_ms);
        self.activate(land, now_ms);
        if land.is_closed() {
            self.land_closed(land, now_ms);
        }
    }

    pub fn land_closed(&mut self, land: &Land, now_ms: u64) {
        if let Some(index) = self
            .index(land.id())
            .filter(|&index| self.slots[index].state == SlotState::Active)
        {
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
        if let Some(index) = self
            .index(id)
            .filter(|&index| self.slots[index].state == SlotState::Preloading)
        {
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
        if let Some(index) = self
            .index(id)
            .filter(|&index| self.slots[index].state == SlotState::TearingDown)
        {
            let slot = self.slots.remove(index);
            self.raise(EventKind::Released, &slot.docking, now_ms);
        }
    }

    pub fn tear_down_all(&mut self, now_ms: u64) {
        (0..self.slots.len()).for_each(|index| self.tear_down(index, now_ms));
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
            let spawned_ms =
                self.spawned[usize::from(land.id().socket)].map_or(now_ms, |(_, at_ms)| at_ms);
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
        let (docking, was_activated) = (slot.docking.clone(), slot.is_activated());
        (slot.state, slot.published) = (SlotState::TearingDown, false);
        if was_activated {
            self.raise(EventKind::LandTornDown, &docking, now_ms);
        }
        self.effects.push_back(Effect::TearDown(docking.id));
    }
}
