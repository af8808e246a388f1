//! A stand-in for the engine, which carries effects out in memory.

use crate::{
    DockingId, Effect, EntityId, Event, EventKind, Ledger, Machine, Point, Pose, Refusal, Snap,
    TemplateId,
};
use std::collections::{BTreeMap, BTreeSet};

/// How far the engine is with one docking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Loading,
    Failed,
    Built,
    /// Collidable, but the physics world has yet to take that in.
    Syncing,
    Published,
    Leaving {
        gone_ms: u64,
    },
}

#[derive(Debug)]
struct Hold {
    template: TemplateId,
    stage: Stage,
}

/// One template's content, which all its holds share. A load cannot be cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Content {
    InFlight { done_ms: u64 },
    Resident,
    Broken,
}

/// One machine's engine: what a test sets, and what it saw.
///
/// It panics at an effect that no engine could carry out, such as a second hold for one docking.
#[derive(Debug)]
pub struct Engine {
    /// Real time that a template takes to load. It starts at 100.
    pub load_ms: u64,
    /// Real time from a teardown to its release. It starts at 0.
    pub teardown_ms: u64,
    /// The templates whose loads end in failure.
    pub failing: BTreeSet<TemplateId>,
    /// Where the local player stands. Set it to walk there: nothing is in the way.
    pub body: Point,
    /// Whether the body goes where it is snapped. One that does not is a straggler.
    pub follows_snaps: bool,
    holds: BTreeMap<DockingId, Hold>,
    content: BTreeMap<TemplateId, Content>,
    land_nets: BTreeSet<DockingId>,
    placed: BTreeMap<EntityId, Pose>,
    loads: Vec<TemplateId>,
    events: Vec<Event>,
    snaps: Vec<Snap>,
    refusals: Vec<Refusal>,
    peak: Ledger,
}

impl Default for Engine {
    fn default() -> Self {
        Self {
            load_ms: 100,
            teardown_ms: 0,
            failing: BTreeSet::new(),
            body: Point::default(),
            follows_snaps: true,
            holds: BTreeMap::new(),
            content: BTreeMap::new(),
            land_nets: BTreeSet::new(),
            placed: BTreeMap::new(),
            loads: Vec::new(),
            events: Vec::new(),
            snaps: Vec::new(),
            refusals: Vec::new(),
            peak: Ledger::default(),
        }
    }
}

impl Engine {
    /// Every lifecycle event so far.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Every snap so far, followed or not. The first puts the player at home.
    pub fn snaps(&self) -> &[Snap] {
        &self.snaps
    }

    /// Every refusal of the local player's commands so far.
    pub fn refusals(&self) -> &[Refusal] {
        &self.refusals
    }

    /// The template of every load that was started.
    pub fn loads(&self) -> &[TemplateId] {
        &self.loads
    }

    /// Where a remote player or an enemy stands in the scene, once it has been placed.
    pub fn placed(&self, id: EntityId) -> Option<Pose> {
        self.placed.get(&id).copied()
    }

    /// The highest that each count of the ledger has been at the end of a frame.
    pub fn peak(&self) -> Ledger {
        self.peak
    }

    pub(super) fn ledger(&self, machine: &Machine) -> Ledger {
        let has_colliders =
            |hold: &&Hold| matches!(hold.stage, Stage::Built | Stage::Syncing | Stage::Published);
        Ledger {
            holds: self.holds.len(),
            loads_in_flight: self
                .content
                .values()
                .filter(|content| matches!(content, Content::InFlight { .. }))
                .count(),
            resident_resources: self
                .content
                .values()
                .filter(|&&content| content == Content::Resident)
                .count(),
            land_nets: self.land_nets.len(),
            land_colliders: self.holds.values().filter(has_colliders).count(),
            ..machine.ledger()
        }
    }

    /// The part of a frame before the tick.
    pub(super) fn report_body(&mut self, machine: &mut Machine) {
        self.follow_snap(machine);
        machine.set_body(self.body, 0);
    }

    /// The part of a frame after the tick.
    pub(super) fn serve(&mut self, machine: &mut Machine, real_ms: u64) {
        self.follow_snap(machine);
        self.refusals
            .extend(std::iter::from_fn(|| machine.poll_refusal()));
        for (&id, hold) in self
            .holds
            .iter_mut()
            .filter(|(_, hold)| hold.stage == Stage::Syncing)
        {
            hold.stage = Stage::Published;
            machine.handle_published(id);
        }
        self.carry_out(machine, real_ms);
        self.work(machine, real_ms);
        self.carry_out(machine, real_ms);

        self.placed
            .retain(|&id, _| machine.world().entity(id).is_some());
        machine.pump(|id, pose| {
            self.placed.insert(id, pose);
            true
        });
        self.peak = self.peak.max(self.ledger(machine));
    }

    fn follow_snap(&mut self, machine: &mut Machine) {
        self.snaps.extend(
            machine
                .pending_snap()
                .filter(|snap| self.snaps.last() != Some(snap)),
        );
        if self.follows_snaps
            && let Some(snap) = machine.take_snap()
        {
            self.body = snap.to;
        }
    }

    fn carry_out(&mut self, machine: &mut Machine, real_ms: u64) {
        while let Some(effect) = machine.poll_effect() {
            match effect {
                Effect::Event(event) => {
                    self.react(&event, real_ms);
                    self.events.push(event);
                }
                Effect::TearDown(id) => {
                    let hold = self.holds.get_mut(&id).expect("a teardown has a hold");
                    assert!(
                        !matches!(hold.stage, Stage::Leaving { .. }),
                        "{id:?} is torn down twice"
                    );
                    hold.stage = Stage::Leaving {
                        gone_ms: real_ms + self.teardown_ms,
                    };
                }
            }
        }
    }

    fn react(&mut self, event: &Event, real_ms: u64) {
        let (id, template) = (event.docking, &event.template);
        match event.kind {
            EventKind::PreloadStarted => {
                let earlier = self.holds.insert(
                    id,
                    Hold {
                        template: template.clone(),
                        stage: Stage::Loading,
                    },
                );
                assert!(earlier.is_none(), "{id:?} has two holds");
                self.content.entry(template.clone()).or_insert_with(|| {
                    self.loads.push(template.clone());
                    Content::InFlight {
                        done_ms: real_ms.saturating_add(self.load_ms),
                    }
                });
            }
            EventKind::LandNetSpawned => {
                assert!(self.land_nets.insert(id), "{id:?} has two LandNets")
            }
            EventKind::LandNetDespawned => assert!(
                self.land_nets.remove(&id),
                "{id:?} has no LandNet to despawn"
            ),
            EventKind::LandActivated { .. } => {
                let hold = self
                    .holds
                    .get_mut(&id)
                    .filter(|hold| hold.stage == Stage::Built);
                hold.expect("a land is built before it is activated").stage = Stage::Syncing;
            }
            _ => {}
        }
    }

    /// Ends the loads and teardowns that are due, and frees the content that nothing holds.
    fn work(&mut self, machine: &mut Machine, real_ms: u64) {
        for (template, content) in &mut self.content {
            if matches!(*content, Content::InFlight { done_ms } if done_ms <= real_ms) {
                *content = if self.failing.contains(template) {
                    Content::Broken
                } else {
                    Content::Resident
                };
            }
        }
        self.holds.retain(|&id, hold| {
            match (hold.stage, self.content[&hold.template]) {
                (Stage::Loading, Content::Resident) => {
                    hold.stage = Stage::Built;
                    machine.handle_loaded(id);
                    machine.handle_built(id);
                }
                (Stage::Loading, Content::Broken) => {
                    hold.stage = Stage::Failed;
                    machine.handle_load_failed(id, "its prefab cannot be read");
                }
                (Stage::Leaving { gone_ms }, _) if gone_ms <= real_ms => {
                    machine.handle_released(id);
                    return false;
                }
                _ => {}
            }
            true
        });
        self.content.retain(|template, content| {
            matches!(content, Content::InFlight { .. })
                || self.holds.values().any(|hold| hold.template == *template)
        });
    }
}
