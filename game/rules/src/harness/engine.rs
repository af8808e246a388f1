//! A stand-in for Fyrox, which carries out the effects of a host or a client in memory.

use crate::{
    DockingEvent, DockingId, Effect, EntityId, EventKind, Ledger, Machine, Message, Outcome, Point,
    Pose, Refusal, Snap, TemplateId, Ticket, ValueId,
};
use std::collections::{BTreeMap, BTreeSet};

/// How far the engine is with one docking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum HoldState {
    Loading,
    Failed,
    /// The land has its colliders, but they are switched off.
    Built,
    /// Collidable, but the physics world has yet to take that in.
    Syncing,
    /// The physics world has the land, so things can stand on it.
    Published,
    TearingDown {
        done_ms: u64,
    },
}

/// One docking's claim on its template's content.
#[derive(Debug)]
struct Hold {
    template: TemplateId,
    state: HoldState,
}

impl Hold {
    fn has_colliders(&self) -> bool {
        matches!(
            self.state,
            HoldState::Built | HoldState::Syncing | HoldState::Published
        )
    }
}

/// One template's content, which all its holds share. A load cannot be cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Content {
    InFlight { done_ms: u64 },
    Resident,
    Broken,
}

/// The simulated engine of one machine in a [`Harness`](super::Harness).
///
/// Set its fields to move the player, or to make loads slow or fail. Call its methods to see what
/// happened on the machine. Get it from [`Harness::engine_mut`](super::Harness::engine_mut).
///
/// It panics at an effect that no engine could carry out, such as a second hold for one docking.
#[derive(Debug)]
pub struct Engine {
    /// How long a land takes to load, in real time. The default is 100.
    pub load_ms: u64,
    /// How long a land takes to be removed and release its content, in real time. The default is 0.
    pub teardown_ms: u64,
    /// The lands that fail to load. Add one to test a broken install.
    pub failing: BTreeSet<TemplateId>,
    /// Where this machine's player stands. Set it to move the player: there is no collision.
    pub body: Point,
    /// Whether the player moves when the host teleports it with a [`Snap`]. The default is `true`.
    /// Turn it off to test a player who stays on a closed land.
    pub follows_snaps: bool,
    holds: BTreeMap<DockingId, Hold>,
    content: BTreeMap<TemplateId, Content>,
    land_nets: BTreeSet<DockingId>,
    placed: BTreeMap<EntityId, Pose>,
    loads: Vec<TemplateId>,
    events: Vec<DockingEvent>,
    snaps: Vec<Snap>,
    outcomes: Vec<Outcome>,
    refusals: Vec<Refusal>,
    messages: Vec<Message>,
    value_changes: Vec<ValueId>,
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
            outcomes: Vec::new(),
            refusals: Vec::new(),
            messages: Vec::new(),
            value_changes: Vec::new(),
            peak: Ledger::default(),
        }
    }
}

impl Engine {
    /// Every event in a land's life that this machine has raised, oldest first.
    pub fn events(&self) -> &[DockingEvent] {
        &self.events
    }

    /// Every teleport that the host has ordered for this machine's player, followed or not, oldest
    /// first. The first one puts the player at home.
    pub fn snaps(&self) -> &[Snap] {
        &self.snaps
    }

    /// What became of each command of this machine's player, in the order that it heard.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// The host's reason for each command of this machine's player that it refused, oldest first.
    pub fn refusals(&self) -> &[Refusal] {
        &self.refusals
    }

    /// Every one-off message that this machine has had from the game, oldest first.
    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    /// Every change to a value that this machine has heard of, oldest first.
    pub fn value_changes(&self) -> &[ValueId] {
        &self.value_changes
    }

    /// The land of every load that was started, oldest first. Visits that overlap share one load.
    pub fn loads(&self) -> &[TemplateId] {
        &self.loads
    }

    /// Where another player or an enemy stands in this machine's scene. It is `None` until the
    /// entity is first placed, and after it is removed.
    pub fn placed(&self, id: EntityId) -> Option<Pose> {
        self.placed.get(&id).copied()
    }

    /// The highest that each count of the machine's [`Ledger`] has been at the end of a frame.
    pub fn peak(&self) -> Ledger {
        self.peak
    }

    /// The machine's own ledger, with the counts that only an engine knows filled in.
    pub(super) fn ledger(&self, machine: &Machine) -> Ledger {
        let mut loads_in_flight = 0;
        let mut resident_resources = 0;
        for content in self.content.values() {
            match content {
                Content::InFlight { .. } => loads_in_flight += 1,
                Content::Resident => resident_resources += 1,
                Content::Broken => {}
            }
        }
        let with_colliders = self.holds.values().filter(|hold| hold.has_colliders());
        Ledger {
            holds: self.holds.len(),
            loads_in_flight,
            resident_resources,
            land_nets: self.land_nets.len(),
            land_colliders: with_colliders.count(),
            ..machine.ledger()
        }
    }

    /// The engine's part of a frame before the machine ticks: it reports where the player stands.
    pub(super) fn before_tick(&mut self, machine: &mut Machine) {
        self.follow_snap(machine);
        machine.set_body(self.body, 0);
    }

    /// The engine's part of a frame after the machine has ticked.
    pub(super) fn after_tick(&mut self, machine: &mut Machine, real_ms: u64) {
        self.follow_snap(machine);
        while let Some(outcome) = machine.poll_outcome() {
            if let Err(refusal) = &outcome.result {
                self.refusals.push(refusal.clone());
            }
            if outcome.ticket != Ticket::NONE {
                self.outcomes.push(outcome);
            }
        }
        while let Some(message) = machine.poll_message() {
            self.messages.push(message);
        }
        while let Some(id) = machine.poll_value_change() {
            self.value_changes.push(id);
        }
        self.publish_synced_lands(machine);
        self.apply_effects(machine, real_ms);

        self.finish_loads(real_ms);
        self.update_holds(machine, real_ms);
        self.free_unheld_content();
        // What was just reported can cause more effects.
        self.apply_effects(machine, real_ms);

        self.place_remotes(machine);
        self.peak = self.peak.max(self.ledger(machine));
    }

    fn follow_snap(&mut self, machine: &mut Machine) {
        // A snap that is not followed stays pending, and must be recorded only once.
        if let Some(snap) = machine.pending_snap()
            && self.snaps.last() != Some(&snap)
        {
            self.snaps.push(snap);
        }
        if self.follows_snaps
            && let Some(snap) = machine.take_snap()
        {
            self.body = snap.to;
        }
    }

    /// The physics world takes in the lands that were activated in the previous frame.
    fn publish_synced_lands(&mut self, machine: &mut Machine) {
        for (&id, hold) in &mut self.holds {
            if hold.state == HoldState::Syncing {
                hold.state = HoldState::Published;
                machine.driver().handle_published(id);
            }
        }
    }

    fn apply_effects(&mut self, machine: &mut Machine, real_ms: u64) {
        while let Some(effect) = machine.driver().poll_effect() {
            match effect {
                Effect::Event(event) => {
                    self.apply_event(&event, real_ms);
                    self.events.push(event);
                }
                Effect::TearDown(id) => self.start_teardown(id, real_ms),
            }
        }
    }

    fn apply_event(&mut self, event: &DockingEvent, real_ms: u64) {
        let id = event.docking;
        match event.kind {
            EventKind::PreloadStarted => self.start_preload(id, &event.template, real_ms),
            EventKind::LandNetSpawned => {
                let is_new = self.land_nets.insert(id);
                assert!(is_new, "{id:?} has two LandNets");
            }
            EventKind::LandNetDespawned => {
                let existed = self.land_nets.remove(&id);
                assert!(existed, "{id:?} has no LandNet to despawn");
            }
            EventKind::LandActivated { .. } => match self.holds.get_mut(&id) {
                Some(hold) if hold.state == HoldState::Built => hold.state = HoldState::Syncing,
                _ => panic!("a land is built before it is activated"),
            },
            _ => {}
        }
    }

    fn start_preload(&mut self, id: DockingId, template: &TemplateId, real_ms: u64) {
        let hold = Hold {
            template: template.clone(),
            state: HoldState::Loading,
        };
        let earlier = self.holds.insert(id, hold);
        assert!(earlier.is_none(), "{id:?} has two holds");

        if !self.content.contains_key(template) {
            let done_ms = real_ms.saturating_add(self.load_ms);
            self.content
                .insert(template.clone(), Content::InFlight { done_ms });
            self.loads.push(template.clone());
        }
    }

    fn start_teardown(&mut self, id: DockingId, real_ms: u64) {
        let hold = self.holds.get_mut(&id).expect("a teardown has a hold");
        assert!(
            !matches!(hold.state, HoldState::TearingDown { .. }),
            "{id:?} is torn down twice"
        );
        hold.state = HoldState::TearingDown {
            done_ms: real_ms + self.teardown_ms,
        };
    }

    fn finish_loads(&mut self, real_ms: u64) {
        for (template, content) in &mut self.content {
            if let Content::InFlight { done_ms } = *content
                && done_ms <= real_ms
            {
                *content = if self.failing.contains(template) {
                    Content::Broken
                } else {
                    Content::Resident
                };
            }
        }
    }

    /// Tells the machine of each load and teardown that has ended, and drops the released holds.
    fn update_holds(&mut self, machine: &mut Machine, real_ms: u64) {
        let mut released = Vec::new();
        for (&id, hold) in &mut self.holds {
            let content = self.content[&hold.template];
            match hold.state {
                HoldState::Loading if content == Content::Resident => {
                    hold.state = HoldState::Built;
                    machine.driver().handle_loaded(id);
                    machine.driver().handle_built(id);
                }
                HoldState::Loading if content == Content::Broken => {
                    hold.state = HoldState::Failed;
                    machine
                        .driver()
                        .handle_load_failed(id, "its prefab cannot be read");
                }
                HoldState::TearingDown { done_ms } if done_ms <= real_ms => {
                    machine.driver().handle_released(id);
                    released.push(id);
                }
                _ => {}
            }
        }
        for id in released {
            self.holds.remove(&id);
        }
    }

    fn free_unheld_content(&mut self) {
        self.content.retain(|template, content| {
            let is_loading = matches!(content, Content::InFlight { .. });
            is_loading || self.holds.values().any(|hold| hold.template == *template)
        });
    }

    /// Moves other players and enemies to where the machine has them, and forgets those that left.
    fn place_remotes(&mut self, machine: &mut Machine) {
        self.placed
            .retain(|&id, _| machine.world().entity(id).is_some());
        machine.driver().pump(|id, pose| {
            self.placed.insert(id, pose);
            true
        });
    }
}
