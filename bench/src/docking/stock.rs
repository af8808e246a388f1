//! A docking with stock Fyrox: it requests loose files, and removes the node at eviction.

use super::{LOAD_POLL_INTERVAL, Run, has_coast, paced_ms};
use crate::{
    lands::{COAST_LAYER, DOCK_MS, EVICT_MS, LAND_ID, NODE_KIND, NODES, PRELOAD_MS, SOLID_LAYER},
    timing::elapsed_ms,
};
use driftlands::{
    rules::{Point, defs::paths},
    tooling::SOLID,
};
use driftlands_tests::{FRAME_MS, Fixture, Heap, Stage};
use fyrox::{
    asset::{manager::ResourceManager, state::ResourceState},
    core::{futures::executor::block_on, pool::Handle},
    graph::SceneGraph,
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::{
        base::BaseBuilder,
        collider::{BitMask, InteractionGroups},
        dim2::{
            collider::{Collider, ColliderBuilder, ColliderShape, GeometrySource, TileMapShape},
            rigidbody::RigidBodyBuilder,
        },
        node::Node,
        rigidbody::RigidBodyType,
    },
};
use std::{
    mem,
    sync::{Arc, mpsc},
    thread,
    time::Instant,
};

/// A group that no body is in. A ray still finds it, which shows when the collider is built.
const OFFSHORE: InteractionGroups = InteractionGroups {
    memberships: BitMask(1 << 31),
    filter: BitMask(1 << 31),
};

/// How much care the stock way takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tuning {
    /// Enables the collider and makes the nodes at docking, and leaves unused resources to expire.
    Plain,
    /// Builds the collider at preload, switches its groups at docking, and destroys unused
    /// resources after eviction.
    Tuned,
    /// As tuned, on the files of `lands::for_expert`. It gives the land, its collider and each node
    /// a frame of their own in the preload, and frees the land's data on a thread.
    Expert,
}

/// An engine that has the project's small files loaded, as Driftlands' has before a docking.
struct Game {
    stage: Stage,
    resources: ResourceManager,
    node_prefab: ModelResource,
    tuning: Tuning,
    to_free: mpsc::Sender<ResourceState>,
    root: Handle<Node>,
    collider: Handle<Collider>,
}

impl Game {
    fn new(fixture: &Fixture, tuning: Tuning) -> Self {
        let mut stage = Stage::new();
        let resources = stage.engine.resource_manager.clone();
        driftlands::mount(&resources, fixture.root());
        let node_prefab = block_on(resources.request::<Model>(paths::kind(NODE_KIND))).unwrap();
        stage.step();
        let (to_free, received) = mpsc::channel();
        thread::spawn(move || received.into_iter().count());
        Self {
            stage,
            resources,
            node_prefab,
            tuning,
            to_free,
            root: Handle::NONE,
            collider: Handle::NONE,
        }
    }

    fn is_loading(&self, prefab: &ModelResource) -> bool {
        prefab.is_loading() || self.resources.state().count_pending_resources() > 0
    }

    fn add_land(&mut self, prefab: &ModelResource) {
        self.root = prefab.instantiate(&mut self.stage.engine.scenes[self.stage.scene]);
    }

    fn add_collider(&mut self, is_enabled: bool, groups: InteractionGroups) {
        let layer = if self.tuning == Tuning::Expert {
            COAST_LAYER
        } else {
            SOLID_LAYER
        };
        self.collider = add_collider(&mut self.stage, self.root, layer, is_enabled, groups);
    }

    fn add_nodes(&mut self, count: u32) {
        let scene = &mut self.stage.engine.scenes[self.stage.scene];
        for _ in 0..count {
            let node = self.node_prefab.instantiate(scene);
            scene.graph.link_nodes(node, self.root);
        }
    }

    /// Does the work of the frame at `now_ms` of the preload, once `prefab` has loaded.
    fn prepare(&mut self, prefab: &ModelResource, now_ms: u64) {
        let frame = (now_ms - PRELOAD_MS) / FRAME_MS;
        match (self.tuning, frame) {
            (Tuning::Plain, 1) => {
                self.add_land(prefab);
                self.add_collider(false, InteractionGroups::default());
            }
            (Tuning::Tuned, 1) => {
                self.add_land(prefab);
                self.add_collider(true, OFFSHORE);
            }
            (Tuning::Expert, 1) => self.add_land(prefab),
            (Tuning::Expert, 2) => self.add_collider(true, OFFSHORE),
            (Tuning::Expert, 10..) if frame < 10 + u64::from(NODES) => self.add_nodes(1),
            _ => {}
        }
    }

    /// Hands the data of the land's files to a thread. Freeing the atlas takes longer than any frame.
    fn free_on_a_thread(&mut self) {
        let state = self.resources.state();
        for resource in state.iter() {
            let path = state.uuid_to_resource_path(resource.resource_uuid());
            if path.is_some_and(|path| path.starts_with(paths::LANDS)) {
                let data = mem::replace(&mut resource.lock().state, ResourceState::Unloaded);
                self.to_free.send(data).unwrap();
            }
        }
    }

    fn dock(&mut self) {
        let collider = &mut self.stage.engine.scenes[self.stage.scene].graph[self.collider];
        if self.tuning == Tuning::Plain {
            collider.set_enabled(true);
        } else {
            collider.set_collision_groups(InteractionGroups::default());
        }
        if self.tuning != Tuning::Expert {
            self.add_nodes(NODES);
        }
    }
}

pub fn dock(fixture: &Fixture, tuning: Tuning) -> Run {
    let mut game = Game::new(fixture, tuning);
    let mut run = Run::with_capacity(1 << 15);

    let heap_before = Heap::live_bytes();
    let requested = Instant::now();
    let prefab = game.resources.request::<Model>(paths::prefab(LAND_ID));
    while game.is_loading(&prefab) {
        thread::sleep(LOAD_POLL_INTERVAL);
        run.time_frame(PRELOAD_MS, || game.stage.step());
    }
    run.ready_ms = elapsed_ms(requested);
    run.colliders_built_ms = f64::NAN;

    // The memory counts as returned when the atlas is freed.
    let atlas_path = format!("data/lands/{LAND_ID}/atlas.png");
    let atlas = Arc::downgrade(&game.resources.request_untyped(atlas_path).0);
    let mut held_prefab = Some(prefab);
    let mut now_ms = PRELOAD_MS;
    while atlas.strong_count() > 0 {
        now_ms += FRAME_MS;
        run.time_frame(now_ms, || {
            match &held_prefab {
                Some(prefab) if now_ms < DOCK_MS => game.prepare(prefab, now_ms),
                Some(_) if now_ms == DOCK_MS => game.dock(),
                Some(_) if now_ms == EVICT_MS => {
                    let scene = &mut game.stage.engine.scenes[game.stage.scene];
                    scene.graph.remove_node(game.root);
                    held_prefab = None;
                    if tuning == Tuning::Expert {
                        game.free_on_a_thread();
                    }
                }
                None if tuning != Tuning::Plain => destroy_all_unused(&game.resources),
                _ => {}
            }
            game.stage.step();
        });
        let is_unknown = run.colliders_built_ms.is_nan();
        if is_unknown && now_ms < DOCK_MS && has_coast(&game.stage, Point::default()) {
            run.colliders_built_ms = run.ready_ms + (now_ms - PRELOAD_MS) as f64;
        }
    }
    run.unload_ms = (now_ms - EVICT_MS) as f64;
    run.heap_left_bytes = Heap::settled_bytes() as i64 - heap_before as i64;
    run
}

/// The time to a land that is needed at once. All is made in the frame that finds it loaded.
pub fn playable_ms(fixture: &Fixture, tuning: Tuning) -> f64 {
    let mut game = Game::new(fixture, tuning);
    let mut prefab = None;
    paced_ms(|| {
        let prefab = prefab.get_or_insert_with(|| game.resources.request(paths::prefab(LAND_ID)));
        if game.root.is_none() && !game.is_loading(prefab) {
            game.add_land(prefab);
            game.add_collider(true, InteractionGroups::default());
            game.add_nodes(NODES);
        }
        game.stage.step();
        has_coast(&game.stage, Point::default())
    })
}

/// Gives the land at `root` a tile map collider over the tiles of `layer`.
pub fn add_collider(
    stage: &mut Stage,
    root: Handle<Node>,
    layer: &str,
    is_enabled: bool,
    groups: InteractionGroups,
) -> Handle<Collider> {
    let graph = &mut stage.engine.scenes[stage.scene].graph;
    let (layer, _) = graph.find_by_name(root, layer).unwrap();
    let shape = ColliderShape::TileMap(TileMapShape {
        tile_map: GeometrySource(layer),
        layer_name: SOLID.into(),
    });
    let collider = ColliderBuilder::new(BaseBuilder::new().with_enabled(is_enabled))
        .with_collision_groups(groups)
        .with_shape(shape)
        .with_density(Some(0.0))
        .build(graph);
    let body = RigidBodyBuilder::new(BaseBuilder::new().with_child(collider))
        .with_body_type(RigidBodyType::Static)
        .build(graph);
    graph.link_nodes(body, root);
    collider
}

/// Destroying a resource can leave its dependencies unused, so this repeats until none goes.
fn destroy_all_unused(resources: &ResourceManager) {
    let mut state = resources.state();
    loop {
        let count_before = state.len();
        state.destroy_unused_resources();
        if state.len() == count_before {
            return;
        }
    }
}
