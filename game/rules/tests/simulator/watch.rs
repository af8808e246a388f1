//! The invariants of each machine on its own, judged against the events that its engine saw.

use crate::{
    history::History,
    run::Memory,
    session::{HOST, Play},
};
use driftlands_rules::{DockingId, EntityId, EntityKind, EventKind, Pose, harness::MachineId};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Watch {
    /// The frames that this machine has run.
    frame: u64,
    events_read: usize,
    known: usize,
    histories: BTreeMap<DockingId, History>,
    /// In id order.
    placed: Vec<(EntityId, Pose)>,
}

impl Watch {
    pub fn check(&mut self, play: &Play, id: MachineId, memory: &mut Memory) {
        self.frame += 1;
        self.events(play, id, memory);
        self.slots(play, id);
        self.lands(play, id);
        self.entities(play, id);
        let known = play.machine(id).world().known_templates();
        let is_right = if id == HOST {
            memory.known == known
        } else {
            memory.known.starts_with(known)
        };
        assert!(
            is_right && known.len() >= self.known,
            "known: {id:?} knows {known:?} of {:?}",
            memory.known
        );
        self.known = known.len();
    }

    /// Whether a position on `on` that came before the physics syncs of the last `frames` could be placed.
    pub fn was_serving(&self, on: Option<DockingId>, frames: u64) -> bool {
        on.is_none_or(|land| {
            self.history(land)
                .has_collision(self.frame.saturating_sub(frames))
        })
    }

    /// Whether a land spawned in this frame, in which a slot may not yet have been free for it.
    pub fn is_new(&self, land: DockingId) -> bool {
        self.history(land).spawned == Some(self.frame)
    }

    pub fn history(&self, docking: DockingId) -> History {
        self.histories.get(&docking).copied().unwrap_or_default()
    }

    fn events(&mut self, play: &Play, id: MachineId, memory: &mut Memory) {
        let events = play.engine(id).events();
        let has_ended = play.machine(id).ending().is_some();
        for event in &events[std::mem::replace(&mut self.events_read, events.len())..] {
            let history = self.histories.entry(event.docking).or_default();
            let before = *history;
            let is_due = history.accept(event.kind, self.frame, id == HOST, has_ended);
            assert!(
                is_due,
                "event order: {id:?} raised {event:?} after {before:?}"
            );
            match event.kind {
                EventKind::LandActivated { layout_hash, .. } => {
                    let first = *memory
                        .layout_hashes
                        .entry(event.docking)
                        .or_insert(layout_hash);
                    assert_eq!(
                        layout_hash, first,
                        "layout: {id:?} differs on {:?}",
                        event.docking
                    );
                }
                EventKind::LandNetSpawned
                    if id == HOST && !memory.known.contains(&event.template) =>
                {
                    memory.known.push(event.template.clone());
                }
                _ => {}
            }
        }
    }

    fn slots(&self, play: &Play, id: MachineId) {
        let slots = play.machine(id).slots();
        let ledger = play.ledger(id);
        assert_eq!(ledger.holds, slots.len(), "holds: {id:?} has {slots:?}");
        assert_eq!(
            ledger.land_nets,
            play.machine(id).world().lands().len(),
            "LandNet: nodes on {id:?}"
        );
        let mut counts = [0; 4];
        for slot in slots {
            let docking = slot.docking().id;
            let history = self.history(docking);
            counts[usize::from(docking.socket)] += 1;
            assert!(history.held, "holds: {id:?} has none for {slot:?}");
            // The harness's first step is two frames, so a land can be activated and synced within it.
            let is_right =
                self.frame == 1 || slot.is_published() == history.has_collision(self.frame);
            assert!(is_right, "window: {id:?} has {slot:?}");
        }
        assert!(
            counts.iter().all(|&count| count <= 2),
            "slots: {id:?} has {slots:?}"
        );
    }

    fn lands(&self, play: &Play, id: MachineId) {
        let machine = play.machine(id);
        for socket in machine.world().schedule().sockets() {
            let land = machine
                .world()
                .land_at_socket(socket)
                .map(|land| (land, self.history(land.id())));
            assert!(
                land.is_none_or(|(_, history)| history.has_land_net()),
                "LandNet: {id:?} has none for {land:?}"
            );
            let is_open =
                land.is_some_and(|(land, history)| history.is_activated() && !land.is_closed());
            assert_eq!(
                machine.is_gate_open(socket),
                is_open,
                "gates: socket {socket} of {id:?}"
            );
        }
    }

    fn entities(&mut self, play: &Play, id: MachineId) {
        let world = play.machine(id).world();
        let before = std::mem::take(&mut self.placed);
        for entity in world.entities() {
            if let EntityKind::Enemy { land, .. } = entity.kind {
                let land = world
                    .land(land)
                    .unwrap_or_else(|| panic!("enemies: {entity:?} outlived its land on {id:?}"));
                let is_ashore = id != HOST || world.is_walkable_on(land, entity.pose.at.cell());
                assert!(is_ashore, "enemies: {entity:?} has left its land");
            }
            let was = before
                .binary_search_by_key(&entity.id, |&(id, _)| id)
                .ok()
                .map(|index| before[index].1);
            let Some(pose) = play.engine(id).placed(entity.id) else {
                assert!(
                    was.is_none(),
                    "never parked: {id:?} took {entity:?} out of the scene"
                );
                continue;
            };
            if was != Some(pose) {
                let is_served = pose
                    .on
                    .is_none_or(|land| self.history(land).has_collision(self.frame));
                assert!(
                    is_served,
                    "window: {id:?} placed {:?} at {pose:?}, with no ground",
                    entity.id
                );
                assert!(
                    was.is_none_or(|was| was.snaps <= pose.snaps),
                    "snaps: {id:?} went from {was:?} to {pose:?}"
                );
            }
            self.placed.push((entity.id, pose));
        }
    }
}
