//! A real engine with no window and one empty scene, stepped by hand.

use crate::{Disk, FRAME_MS};
use driftlands::{from_world, rules::Point, to_world};
use fyrox::{
    asset::manager::ResourceManager,
    core::{SafeLock, pool::Handle, task::TaskPool},
    engine::{ApplicationLoopController, Engine, EngineInitParams},
    gui::constructor::new_widget_constructor_container,
    scene::{Scene, dim2::physics::RayCastOptions},
};
use std::{cell::Cell, sync::Arc};

pub struct Stage {
    pub engine: Engine,
    pub disk: Arc<Disk>,
    pub scene: Handle<Scene>,
}

impl Stage {
    #[expect(clippy::new_without_default, reason = "it starts threads")]
    pub fn new() -> Self {
        let task_pool = Arc::new(TaskPool::new());
        let disk = Arc::new(Disk::default());
        let engine = Engine::new(EngineInitParams {
            graphics_context_params: Default::default(),
            serialization_context: Default::default(),
            widget_constructors: Arc::new(new_widget_constructor_container()),
            dyn_type_constructors: Default::default(),
            resource_manager: ResourceManager::new(disk.clone(), task_pool.clone()),
            task_pool,
        })
        .unwrap();
        let mut stage = Self {
            scene: Handle::NONE,
            engine,
            disk,
        };
        stage.open_new_scene();
        stage
    }

    /// Makes an empty scene the current one, and leaves the last in the engine.
    pub fn open_new_scene(&mut self) {
        let mut scene = Scene::new();
        scene.set_skybox(None);
        self.scene = self.engine.scenes.add(scene);
        self.engine.register_scripted_scene(self.scene);
    }

    /// Where a ray from `from` to `to` first meets a collider.
    pub fn ray(&self, from: Point, to: Point) -> Option<Point> {
        let mut hits = Vec::new();
        let options = RayCastOptions {
            ray_origin: to_world(from, 0.0).xy().into(),
            ray_direction: to_world(to - from, 0.0).xy(),
            max_len: from.distance(to),
            groups: Default::default(),
            sort_results: true,
        };
        self.engine.scenes[self.scene]
            .graph
            .physics2d
            .cast_ray(options, &mut hits);
        hits.first()
            .map(|hit| from_world(hit.position.coords.push(0.0)))
    }

    /// Steps by [`FRAME_MS`].
    pub fn step(&mut self) {
        self.step_by(FRAME_MS as f32 / 1000.0);
    }

    /// Takes one step of `seconds`, as Fyrox's executor does after a slow frame.
    pub fn step_by(&mut self, seconds: f32) {
        let controller = ApplicationLoopController::Headless {
            running: &Cell::new(true),
        };
        self.engine
            .update(seconds, controller, &mut 0.0, Default::default());
    }
}

impl Drop for Stage {
    /// Loaders hold their own manager, which would keep it and its threads until the process ends.
    fn drop(&mut self) {
        self.disk.resume();
        let loaders = self.engine.resource_manager.state().loaders.clone();
        *loaders.safe_lock() = Default::default();
    }
}
