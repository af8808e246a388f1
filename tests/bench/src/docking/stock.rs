//! A docking with stock Fyrox: it requests loose files, and removes the node at eviction.

use super::{FRAME, LOAD_POLL_INTERVAL, Run, has_coast, paced_ms, stock_colliders};
use crate::{
    lands::{COAST_LAYER, DOCK_MS, EVICT_MS, LAND_ID, NODE_KIND, NODES, PRELOAD_MS, SOLID_LAYER},
    timing::elapsed_ms,
};
use driftlands::rules::{Cell, Point, defs::paths};
use driftlands_tests::{FRAME_MS, Fixture, Heap, Stage};
use fyrox::{
    asset::{manager::ResourceManager, state::ResourceState},
    core::{futures::executor::block_on, pool::Handle},
    graph::SceneGraph,
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::{
        collider::{BitMask, InteractionGroups},
        dim2::collider::Collider,
        graph::Graph,
        node::Node,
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

/// The sliced way removes a land over so many frames, as Driftlands does.
const TEARDOWN_FRAMES: usize = 32;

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
    /// As expert, with Driftlands' own method written by hand for a land `side` cells wide: it builds
    /// the coast a chunk in each frame, and removes the land's nodes over many frames.
    Sliced { side: i32 },
}

impl Tuning {
    fn is_expert(self) -> bool {
        matches!(self, Self::Expert | Self::Sliced { .. })
    }
}

/// An engine that has the project's small files loaded, as Driftlands' has before a docking.
struct Game {
    stage: Stage,
    resources: ResourceManager,
    node_prefab: ModelResource,
    tuning: Tuning,
    to_free: mpsc::Sender<Vec<ResourceState>>,
    root: Handle<Node>,
    body: Handle<Node>,
    colliders: Vec<Handle<Collider>>,
    /// The chunks of coast that the sliced way has yet to build.
    chunks: Vec<Cell>,
    nodes_made: u32,
    /// The nodes that were added to the land, which the sliced way removes in turn.
    added: Vec<Handle<Node>>,
    removals_per_frame: usize,
}

impl Game {
    fn new(fixture: &Fixture, tuning: Tuning) -> Self {
        let mut stage = Stage::new();
        let resources = stage.engine.resource_manager.clone();
        driftlands::mount(&resources, fixture.root());
        let node_prefab = block_on(resources.request::<Model>(paths::kind(NODE_KIND))).unwrap();
        stage.step();
        let (to_free, received) = mpsc::channel();
        thread::spawn(move || {
            for data in received {
                // It waits for the frame to end, so that it cannot take that frame's core.
                thread::sleep(FRAME / 4);
                drop(data);
            }
        });
        Self {
            stage,
            resources,
            node_prefab,
            tuning,
            to_free,
            root: Handle::NONE,
            body: Handle::NONE,
            colliders: Vec::new(),
            chunks: Vec::new(),
            nodes_made: 0,
            added: Vec::new(),
            removals_per_frame: usize::MAX,
        }
    }

    fn graph(&mut self) -> &mut Graph {
        &mut self.stage.engine.scenes[self.stage.scene].graph
    }

    /// Also adds the land's body, because Fyrox needs a frame before that takes a collider.
    fn request_land(&mut self) -> ModelResource {
        self.body = stock_colliders::add_body(self.graph());
        self.resources.request(paths::prefab(LAND_ID))
    }

    fn is_loading(&self, prefab: &ModelResource) -> bool {
        prefab.is_loading() || self.resources.state().count_pending_resources() > 0
    }

    fn add_land(&mut self, prefab: &ModelResource) {
        let scene = &mut self.stage.engine.scenes[self.stage.scene];
        self.root = prefab.instantiate(scene);
    }

    fn solid_layer(&mut self) -> Handle<Node> {
        let root = self.root;
        let name = if self.tuning.is_expert() {
            COAST_LAYER
        } else {
            SOLID_LAYER
        };
        self.graph().find_by_name(root, name).unwrap().0
    }

    fn add_collider(&mut self, is_enabled: bool, groups: InteractionGroups) {
        let layer = self.solid_layer();
        let body = self.body;
        let collider = stock_colliders::add(self.graph(), body, layer, is_enabled, groups);
        self.colliders.push(collider);
    }

    fn add_chunk(&mut self, low: Cell) {
        let layer = self.solid_layer();
        let body = self.body;
        if let Some(chunk) = stock_colliders::copy_chunk(self.graph(), layer, low) {
            let collider = stock_colliders::add(self.graph(), body, chunk, true, OFFSHORE);
            self.colliders.push(collider);
            self.added.extend([chunk, collider.to_base()]);
        }
    }

    fn add_nodes(&mut self, count: u32) {
        let scene = &mut self.stage.engine.scenes[self.stage.scene];
        for _ in 0..count {
            let node = self.node_prefab.instantiate(scene);
            scene.graph.link_nodes(node, self.root);
            self.added.push(node);
        }
        self.nodes_made += count;
    }

    /// Does the work of the frame at `now_ms` of the preload, once `prefab` has loaded.
    fn prepare(&mut self, prefab: &ModelResource, now_ms: u64) {
        let frame = (now_ms - PRELOAD_MS) / FRAME_MS;
        if frame == 1 {
            self.add_land(prefab);
        }
        match (self.tuning, frame) {
            (Tuning::Plain, 1) => self.add_collider(false, InteractionGroups::default()),
            (Tuning::Tuned, 1) | (Tuning::Expert, 2) => self.add_collider(true, OFFSHORE),
            (Tuning::Sliced { side }, 1) => self.chunks = stock_colliders::chunks(side),
            (Tuning::Expert | Tuning::Sliced { .. }, 2..) => match self.chunks.pop() {
                Some(low) => self.add_chunk(low),
                None if self.nodes_made < NODES => self.add_nodes(1),
                None => {}
            },
            _ => {}
        }
    }

    /// Removes a frame's share of the land's nodes, and says whether all are gone.
    fn remove_land(&mut self) -> bool {
        let graph = &mut self.stage.engine.scenes[self.stage.scene].graph;
        if matches!(self.tuning, Tuning::Sliced { .. }) && !self.added.is_empty() {
            let kept = self.added.len().saturating_sub(self.removals_per_frame);
            for node in self.added.drain(kept..).rev() {
                graph.remove_node(node);
            }
            return false;
        }
        graph.remove_node(self.body);
        graph.remove_node(self.root);
        true
    }

    /// Hands the data of the land's files to a thread. Freeing the atlas takes longer than any frame.
    fn free_on_a_thread(&mut self) {
        let state = self.resources.state();
        let mut data = Vec::new();
        for resource in state.iter() {
            let path = state.uuid_to_resource_path(resource.resource_uuid());
            if path.is_some_and(|path| path.starts_with(paths::LANDS)) {
                data.push(mem::replace(
                    &mut resource.lock().state,
                    ResourceState::Unloaded,
                ));
            }
        }
        self.to_free.send(data).unwrap();
    }

    fn dock(&mut self) {
        let graph = &mut self.stage.engine.scenes[self.stage.scene].graph;
        for &collider in &self.colliders {
            if self.tuning == Tuning::Plain {
                graph[collider].set_enabled(true);
            } else {
                graph[collider].set_collision_groups(InteractionGroups::default());
            }
        }
        self.add_nodes(NODES - self.nodes_made);
        self.removals_per_frame = self.added.len().div_ceil(TEARDOWN_FRAMES);
    }
}

pub fn dock(fixture: &Fixture, tuning: Tuning) -> Run {
    let mut game = Game::new(fixture, tuning);
    let mut run = Run::with_capacity(1 << 15);

    let heap_before = Heap::live_bytes();
    let requested = Instant::now();
    let prefab = game.request_land();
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
        if held_prefab.is_none() && tuning != Tuning::Plain {
            thread::sleep(FRAME);
        }
        now_ms += FRAME_MS;
        run.time_frame(now_ms, || {
            match &held_prefab {
                Some(prefab) if now_ms < DOCK_MS => game.prepare(prefab, now_ms),
                Some(_) if now_ms == DOCK_MS => game.dock(),
                Some(_) if now_ms >= EVICT_MS && game.remove_land() => {
                    held_prefab = None;
                    if tuning.is_expert() {
                        game.free_on_a_thread();
                    }
                }
                None if tuning != Tuning::Plain => destroy_all_unused(&game.resources),
                _ => {}
            }
            game.stage.step();
        });
        let is_unknown = run.colliders_built_ms.is_nan();
        let is_built =
            |game: &Game| game.chunks.is_empty() && has_coast(&game.stage, Point::default());
        if is_unknown && now_ms < DOCK_MS && is_built(&game) {
            run.colliders_built_ms = run.ready_ms + (now_ms - PRELOAD_MS) as f64;
        }
        assert!(now_ms != EVICT_MS - FRAME_MS || is_built(&game));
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
        let prefab = prefab.get_or_insert_with(|| game.request_land());
        if game.root.is_none() && !game.is_loading(prefab) {
            game.add_land(prefab);
            game.add_collider(true, InteractionGroups::default());
            game.add_nodes(NODES);
        }
        game.stage.step();
        has_coast(&game.stage, Point::default())
    })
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
