//! Driftlands on a real engine, stepped by hand and in virtual time.

use crate::{Fixture, Stage};
use driftlands::{
    Driftlands, Frame, LandEvent, LandNet, Project, from_world,
    rules::{Game, HostOptions, Machine, NoGame, PlayerId, Point},
    to_world,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        dim2::{
            collider::{ColliderBuilder, ColliderShape},
            rigidbody::{RigidBody, RigidBodyBuilder},
        },
        graph::Graph,
        transform::TransformBuilder,
    },
};
use std::{
    thread,
    time::{Duration, Instant},
};

pub const FRAME_MS: u64 = 20;

/// How long a wait for another thread may take before the test fails.
const TIMEOUT: Duration = Duration::from_secs(120);

pub struct Rig<G: Game = NoGame> {
    pub lands: Driftlands<G>,
    pub stage: Stage,
    pub events: Vec<LandEvent>,
    /// Where the player stands. Nothing is in their way.
    pub player: Point,
    /// Whether the player goes where they are snapped. One who does not is a straggler.
    pub follows_snaps: bool,
    /// Virtual real time, which is also world time in the first session.
    pub now_ms: u64,
}

impl Rig {
    /// A solo world of seed 1, at its first tick.
    pub fn solo(fixture: &Fixture) -> Self {
        Self::solo_in(Project::open(fixture.root()).unwrap())
    }

    pub fn solo_in(project: Project) -> Self {
        let mut rig = Self::new(project);
        rig.host(NoGame);
        rig
    }
}

impl<G: Game> Rig<G> {
    pub fn new(project: Project) -> Self {
        Self::on(Stage::new(), project)
    }

    /// As [`new`](Self::new), on an engine that has been set up already.
    pub fn on(stage: Stage, project: Project) -> Self {
        let lands = Driftlands::new(project, &stage.engine.resource_manager);
        Self {
            lands,
            stage,
            events: Vec::new(),
            player: Point::default(),
            follows_snaps: true,
            now_ms: 0,
        }
    }

    pub fn host(&mut self, game: G) {
        self.lands
            .host(game, &HostOptions::new(1, Some(PlayerId(1))));
        self.wait_for(|rig| {
            rig.lands
                .machine()
                .is_some_and(|machine| machine.ending().is_none())
                || rig.lands.failure().is_some()
        });
    }

    pub fn machine(&self) -> &Machine {
        self.lands.machine().unwrap()
    }

    pub fn graph(&self) -> &Graph {
        &self.stage.engine.scenes[self.stage.scene].graph
    }

    pub fn graph_mut(&mut self) -> &mut Graph {
        &mut self.stage.engine.scenes[self.stage.scene].graph
    }

    /// One frame, `frame_ms` after the last. Physics always steps by [`FRAME_MS`].
    pub fn step(&mut self, frame_ms: u64) {
        self.update_only(frame_ms);
        self.stage.step();
    }

    /// Drops the records of events and reads, which would otherwise grow.
    pub fn forget(&mut self) {
        self.events.clear();
        self.stage.disk.forget();
    }

    /// Driftlands' part of a frame.
    pub fn update_only(&mut self, frame_ms: u64) {
        self.now_ms += frame_ms;
        self.lands.set_body(self.player, 0);
        self.lands
            .update(Frame::from_engine(&mut self.stage.engine, self.stage.scene).at(self.now_ms));
        if self.follows_snaps
            && let Some(snap) = self.lands.take_snap()
        {
            self.player = snap.to;
        }
        while let Some(event) = self.lands.poll_event() {
            self.events.push(event);
        }
    }

    /// Runs frames in which no time passes, until `done`.
    #[track_caller]
    pub fn wait_for(&mut self, mut done: impl FnMut(&Self) -> bool) {
        let started = Instant::now();
        while !done(self) {
            assert!(
                started.elapsed() < TIMEOUT,
                "waited in vain, with {:?}",
                self.lands.ledger()
            );
            thread::yield_now();
            self.step(0);
        }
    }

    /// Runs frames until `until_ms`. Loads take no time, unless the disk is stalled.
    pub fn run_until(&mut self, until_ms: u64) {
        while self.now_ms < until_ms {
            self.step(FRAME_MS.min(until_ms - self.now_ms));
            // What is resident with no land loaded is on its way out.
            let busy = |lands: &Driftlands<G>| {
                let ledger = lands.ledger();
                ledger.loads_in_flight > 0
                    || ledger.resident_resources > 0
                        && lands.resident_bytes() == 0
                        && lands.leaks().is_empty()
            };
            self.wait_for(|rig| rig.stage.disk.is_stalled() || !busy(&rig.lands));
        }
    }

    pub fn run_for(&mut self, for_ms: u64) {
        self.run_until(self.now_ms + for_ms);
    }

    /// Ends the session, and requires a ledger of zeros while the scene and the manager still live.
    #[track_caller]
    pub fn leave_clean(&mut self) {
        self.lands.leave();
        self.wait_for(|rig| rig.lands.is_drained());
        self.step(0);
        assert!(
            self.lands.ledger().is_zero(),
            "{:?} {:?}",
            self.lands.ledger(),
            self.lands.leaks()
        );
        assert_eq!((self.land_nets(), self.lands.leaks()), (0, &[][..]));
        let resources = self.stage.engine.resource_manager.state();
        let mut files = resources
            .iter()
            .filter_map(|resource| resources.uuid_to_resource_path(resource.resource_uuid()));
        assert_eq!(files.find(|file| file.starts_with("data/lands")), None);
    }

    /// The names of one docking's events so far.
    pub fn story(&self, socket: u8, cycle: u64) -> Vec<&'static str> {
        let events = self.events.iter().map(|event| &event.event);
        events
            .filter(|event| (event.docking.socket, event.docking.cycle) == (socket, cycle))
            .map(|event| event.kind.name())
            .collect()
    }

    /// The `LandNet` nodes in the scene.
    pub fn land_nets(&self) -> usize {
        self.graph()
            .pair_iter()
            .filter(|(_, node)| node.cast::<LandNet>().is_some())
            .count()
    }

    /// Where a ray from `from` to `to` first meets a collider.
    pub fn ray(&self, from: Point, to: Point) -> Option<Point> {
        self.stage.ray(from, to)
    }

    /// A dynamic body that does not turn, as a game would make for a walker.
    pub fn add_body(&mut self, shape: ColliderShape, at: Point) -> Handle<RigidBody> {
        // Fyrox never places a node that takes the index of one which moved and was removed in this tick.
        self.step(0);
        let collider = ColliderBuilder::new(BaseBuilder::new())
            .with_shape(shape)
            .with_friction(0.0)
            .build(self.graph_mut());
        let place = TransformBuilder::new()
            .with_local_position(to_world(at, 0.0))
            .build();
        let body = RigidBodyBuilder::new(
            BaseBuilder::new()
                .with_local_transform(place)
                .with_child(collider),
        );
        let body = body
            .with_gravity_scale(0.0)
            .with_rotation_locked(true)
            .with_can_sleep(false)
            .build(self.graph_mut());
        for _ in 0..2 {
            self.step(0);
        }
        body
    }

    /// Drives `body` at `velocity` for `frames` in which the tide stands still, and gives its path.
    pub fn push(&mut self, body: Handle<RigidBody>, velocity: Point, frames: usize) -> Vec<Point> {
        let mut path = Vec::new();
        for _ in 0..frames {
            self.graph_mut()[body].set_lin_vel(to_world(velocity, 0.0).xy());
            self.step(0);
            path.push(from_world(
                **self.graph()[body].local_transform().position(),
            ));
        }
        path
    }
}
