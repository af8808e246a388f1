//! Times one docking, from the request for the land until its memory is returned.
//!
//! There are three ways to do it: with Driftlands, with stock Fyrox, and with stock Fyrox tuned.
//! A frame is the whole main-thread tick.

use crate::{
    lands::{DOCK_MS, EVICT_MS, LAND_ID, NODES, PRELOAD_MS, SOLID_LAYER},
    timing::elapsed_ms,
};
use driftlands::{
    Project,
    rules::{SlotState, defs::paths},
    tooling::{SOLID, pack},
};
use driftlands_tests::{FRAME_MS, Fixture, Heap, Rig, Stage};
use fyrox::{
    asset::manager::ResourceManager,
    core::pool::Handle,
    graph::SceneGraph,
    resource::model::{Model, ModelResourceExtension},
    scene::{
        base::BaseBuilder,
        collider::{BitMask, InteractionGroups},
        dim2::{
            collider::{Collider, ColliderBuilder, ColliderShape, GeometrySource, TileMapShape},
            rectangle::RectangleBuilder,
            rigidbody::RigidBodyBuilder,
        },
        graph::Graph,
        node::Node,
        rigidbody::RigidBodyType,
    },
};
use std::{
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

/// The pause between frames during a load, which leaves the loader its cores and still times it
/// closely.
const LOAD_POLL_INTERVAL: Duration = Duration::from_micros(250);

pub struct Frame {
    /// When it ran, in world time.
    pub at_ms: u64,
    /// How long it took, in real time.
    pub length_ms: f64,
}

/// The measurements of one docking.
#[derive(Default)]
pub struct Run {
    pub frames: Vec<Frame>,
    /// The longer of the frame that docks and the next, where Fyrox finishes the job.
    pub dock_frame_ms: f64,
    /// From the request until the land is loaded, in real time.
    pub ready_ms: f64,
    /// `ready_ms`, and then `FRAME_MS` for each frame until the colliders are built. For tuned
    /// stock that is taken to be two frames. Plain stock builds none ahead, and has NaN.
    pub colliders_built_ms: f64,
    /// From eviction until the memory is returned, in stepped engine time.
    pub unload_ms: f64,
    /// The heap above what it was before the request, once the land has gone.
    pub heap_left_bytes: i64,
}

impl Run {
    /// Makes room for the frames in advance, so that recording them does not count as heap left.
    fn with_capacity(frames: usize) -> Self {
        Self {
            frames: Vec::with_capacity(frames),
            ..Self::default()
        }
    }

    /// Runs `work`, and records it as the frame at `at_ms`.
    fn time_frame(&mut self, at_ms: u64, work: impl FnOnce()) {
        let started = Instant::now();
        work();
        let length_ms = elapsed_ms(started);
        self.frames.push(Frame { at_ms, length_ms });
        if is_dock_frame(at_ms) {
            self.dock_frame_ms = self.dock_frame_ms.max(length_ms);
        }
    }

    pub fn worst_frame_ms(&self) -> f64 {
        let lengths = self.frames.iter().map(|frame| frame.length_ms);
        lengths.fold(0.0, f64::max)
    }
}

fn is_dock_frame(at_ms: u64) -> bool {
    (DOCK_MS..=DOCK_MS + FRAME_MS).contains(&at_ms)
}

/// Adds the harvest nodes, as a game does when a land docks. Every way pays for this.
fn spawn_nodes(graph: &mut Graph, root: Handle<Node>) {
    for _ in 0..NODES {
        let node = RectangleBuilder::new(BaseBuilder::new()).build(graph);
        graph.link_nodes(node, root);
    }
}

/// Docks the land with Driftlands, from its pack.
pub fn driftlands(project: &Project) -> Run {
    let mut rig = Rig::solo_in(project.clone());
    let mut run = Run::with_capacity(1 << 14);
    rig.run_until(PRELOAD_MS - FRAME_MS);

    // World time stands still during the load.
    let heap_before = Heap::live_bytes();
    let requested = Instant::now();
    run.time_frame(PRELOAD_MS, || rig.step(FRAME_MS));
    while rig.machine().slots()[0].state() == SlotState::Preloading {
        assert_eq!(rig.lands.failure(), None);
        thread::sleep(LOAD_POLL_INTERVAL);
        run.time_frame(PRELOAD_MS, || rig.step(0));
    }
    run.ready_ms = elapsed_ms(requested);

    let mut most_colliders = 0;
    while rig.now_ms < EVICT_MS {
        run.time_frame(rig.now_ms + FRAME_MS, || {
            rig.step(FRAME_MS);
            if rig.now_ms == DOCK_MS {
                let root = rig.lands.views().next().unwrap().root;
                spawn_nodes(rig.graph_mut(), root);
            }
        });
        if is_dock_frame(rig.now_ms) {
            assert!(rig.machine().is_gate_open(0));
        }
        // Colliders are built a few each frame, and are done when their count stops rising.
        let colliders = rig.lands.ledger().land_colliders;
        if colliders > most_colliders {
            most_colliders = colliders;
            run.colliders_built_ms = run.ready_ms + (rig.now_ms - PRELOAD_MS) as f64;
        }
    }

    while !rig.lands.ledger().is_zero() {
        assert!(rig.now_ms < EVICT_MS + 5_000);
        thread::sleep(Duration::from_millis(FRAME_MS));
        run.time_frame(rig.now_ms + FRAME_MS, || rig.step(FRAME_MS));
    }
    run.unload_ms = (rig.now_ms - EVICT_MS) as f64;
    run.heap_left_bytes = Heap::settled_bytes() as i64 - heap_before as i64;
    run
}

/// How much care the stock way takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tuning {
    /// Enables the collider at docking, and leaves unused resources to expire.
    Plain,
    /// Builds the collider at preload, switches its groups at docking, and destroys unused
    /// resources after eviction.
    Tuned,
}

/// Docks the land with stock Fyrox: it requests the loose files, and removes the node at eviction.
pub fn stock(fixture: &Fixture, tuning: Tuning) -> Run {
    let mut stage = Stage::new();
    let mut run = Run::with_capacity(1 << 15);
    let resources = stage.engine.resource_manager.clone();
    driftlands::mount(&resources, fixture.root());

    let heap_before = Heap::live_bytes();
    let requested = Instant::now();
    let prefab = resources.request::<Model>(paths::prefab(LAND_ID));
    while prefab.is_loading() || resources.state().count_pending_resources() > 0 {
        thread::sleep(LOAD_POLL_INTERVAL);
        run.time_frame(PRELOAD_MS, || stage.step());
    }
    run.ready_ms = elapsed_ms(requested);

    // The memory counts as returned when the atlas is freed.
    let atlas = Arc::downgrade(
        &resources
            .request_untyped(format!("data/lands/{LAND_ID}/atlas.png"))
            .0,
    );
    let mut held_prefab = Some(prefab);
    let mut land = StockLand::default();
    let mut now_ms = PRELOAD_MS;
    while atlas.strong_count() > 0 {
        now_ms += FRAME_MS;
        run.time_frame(now_ms, || {
            if now_ms == PRELOAD_MS + FRAME_MS {
                land = instantiate_offshore(&mut stage, tuning);
            }
            let graph = &mut stage.engine.scenes[stage.scene].graph;
            if now_ms == DOCK_MS {
                start_colliding(&mut graph[land.collider], tuning);
                spawn_nodes(graph, land.root);
            } else if now_ms == EVICT_MS {
                graph.remove_node(land.root);
                held_prefab = None;
            } else if now_ms > EVICT_MS && tuning == Tuning::Tuned {
                destroy_all_unused(&resources);
            }
            stage.step();
        });
    }

    run.colliders_built_ms = match tuning {
        // It has no collider until it docks.
        Tuning::Plain => f64::NAN,
        Tuning::Tuned => run.ready_ms + 2.0 * FRAME_MS as f64,
    };
    run.unload_ms = (now_ms - EVICT_MS) as f64;
    run.heap_left_bytes = Heap::settled_bytes() as i64 - heap_before as i64;
    run
}

/// A land that was put in the scene without Driftlands.
#[derive(Default)]
pub struct StockLand {
    pub root: Handle<Node>,
    collider: Handle<Collider>,
}

/// Instantiates the loaded land, with a tile map collider over its water and rocks.
pub fn instantiate(
    stage: &mut Stage,
    collider_enabled: bool,
    groups: InteractionGroups,
) -> StockLand {
    let resources = &stage.engine.resource_manager;
    let prefab = resources.request::<Model>(paths::prefab(LAND_ID));
    let scene = &mut stage.engine.scenes[stage.scene];
    let root = prefab.instantiate(scene);

    let (solid_layer, _) = scene.graph.find_by_name(root, SOLID_LAYER).unwrap();
    let shape = ColliderShape::TileMap(TileMapShape {
        tile_map: GeometrySource(solid_layer),
        layer_name: SOLID.into(),
    });
    let collider = ColliderBuilder::new(BaseBuilder::new().with_enabled(collider_enabled))
        .with_collision_groups(groups)
        .with_shape(shape)
        .build(&mut scene.graph);
    let body = RigidBodyBuilder::new(BaseBuilder::new().with_child(collider))
        .with_body_type(RigidBodyType::Static)
        .build(&mut scene.graph);
    scene.graph.link_nodes(body, root);
    StockLand { root, collider }
}

/// Instantiates the land so that nothing collides with it until [`start_colliding`].
fn instantiate_offshore(stage: &mut Stage, tuning: Tuning) -> StockLand {
    match tuning {
        Tuning::Plain => instantiate(stage, false, InteractionGroups::default()),
        Tuning::Tuned => instantiate(stage, true, InteractionGroups::new(BitMask(0), BitMask(0))),
    }
}

fn start_colliding(collider: &mut Collider, tuning: Tuning) {
    match tuning {
        Tuning::Plain => {
            collider.set_enabled(true);
        }
        Tuning::Tuned => {
            collider.set_collision_groups(InteractionGroups::default());
        }
    }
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

/// The least that a load can take: reading, hashing and decompressing the pack, and nothing else.
pub fn floor_ms(fixture: &Fixture, project: &Project) -> f64 {
    let started = Instant::now();
    let bytes = fixture.read("packs/Land_meadow.pack");
    let land = project.definitions().land(LAND_ID).unwrap();
    // Held to the end, so that freeing them is not timed.
    let _files = pack::read(&bytes, LAND_ID, &land.cells.walkable).unwrap();
    elapsed_ms(started)
}
