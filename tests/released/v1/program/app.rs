//! The game on a real engine with no window, stepped by hand in virtual time.

use super::game::CoinGame;
use driftlands::{
    Driftlands, Frame, LandEvent, LandNet, Project,
    rules::{Point, World},
};
use fyrox::{
    asset::{io::FsResourceIo, manager::ResourceManager},
    core::{log::Log, pool::Handle, task::TaskPool},
    engine::{ApplicationLoopController, Engine, EngineInitParams},
    gui::constructor::new_widget_constructor_container,
    scene::Scene,
};
use std::{
    cell::Cell,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

const FRAME_MS: u64 = 20;

pub struct App {
    pub lands: Driftlands<CoinGame>,
    /// Where the player stands.
    pub body: Point,
    pub events: Vec<LandEvent>,
    engine: Engine,
    scene: Handle<Scene>,
    now_ms: u64,
}

impl App {
    pub fn new(project: Project) -> Self {
        Log::enable_writing_to_stdout(false);
        let task_pool = Arc::new(TaskPool::new());
        let mut engine = Engine::new(EngineInitParams {
            graphics_context_params: Default::default(),
            serialization_context: Default::default(),
            widget_constructors: Arc::new(new_widget_constructor_container()),
            dyn_type_constructors: Default::default(),
            resource_manager: ResourceManager::new(Arc::new(FsResourceIo), task_pool.clone()),
            task_pool,
        })
        .unwrap();
        let mut scene = Scene::new();
        scene.set_skybox(None);
        Self {
            lands: Driftlands::new(project, &engine.resource_manager),
            body: Point::default(),
            events: Vec::new(),
            scene: engine.scenes.add(scene),
            engine,
            now_ms: 0,
        }
    }

    pub fn world(&self) -> &World {
        self.lands.world().unwrap()
    }

    /// Whether a land is at the first socket, and the player can walk onto it.
    pub fn is_docked(&self) -> bool {
        let machine = self.lands.machine();
        machine.is_some_and(|machine| machine.is_gate_open(0))
    }

    pub fn has_ended(&self) -> bool {
        let machine = self.lands.machine();
        machine.is_some_and(|machine| machine.ending().is_some())
    }

    pub fn land_net_count(&self) -> usize {
        let nodes = self.engine.scenes[self.scene].graph.linear_iter();
        nodes.filter(|node| node.cast::<LandNet>().is_some()).count()
    }

    pub fn step(&mut self, frame_ms: u64) {
        self.now_ms += frame_ms;
        self.lands.set_body(self.body, 0);
        let frame = Frame::from_engine(&mut self.engine, self.scene);
        self.lands.update(frame.at(self.now_ms));
        assert_eq!(self.lands.failure(), None);
        if let Some(snap) = self.lands.take_snap() {
            self.body = snap.to;
        }
        while let Some(event) = self.lands.poll_event() {
            self.events.push(event);
        }
        let running = Cell::new(true);
        let controller = ApplicationLoopController::Headless { running: &running };
        let dt = FRAME_MS as f32 / 1000.0;
        self.engine
            .update(dt, controller, &mut 0.0, Default::default());
    }

    pub fn run_for(&mut self, for_ms: u64) {
        for _ in 0..for_ms / FRAME_MS {
            self.step(FRAME_MS);
        }
    }

    /// Runs frames in which no time passes, until `done`.
    #[track_caller]
    pub fn wait_for(&mut self, done: impl Fn(&Self) -> bool) {
        poll_until(|| {
            self.step(0);
            done(self)
        });
    }

    #[track_caller]
    pub fn leave(&mut self) {
        self.lands.leave();
        self.wait_for(|app| app.lands.is_drained() && app.lands.ledger().is_zero());
        assert!(self.lands.leaks().is_empty());
        assert_eq!(self.land_net_count(), 0);
    }
}

/// Calls `done` until it is true, which other threads bring about.
#[track_caller]
pub fn poll_until(mut done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !done() {
        assert!(started.elapsed() < Duration::from_secs(120), "timed out");
        thread::sleep(Duration::from_millis(1));
    }
}
