//! One docking from request to memory returned, done three ways. A frame is the whole main-thread tick.

use crate::lands::{DOCK_MS, EVICT_MS, NODES, PRELOAD_MS, SOLID_LAYER};
use driftlands::{
    Project,
    rules::{SlotState, defs::paths},
    tooling::SOLID,
};
use driftlands_tests::{FRAME_MS, Fixture, Heap, Rig, Stage};
use fyrox::{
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

/// The pause between frames during a load, which leaves the loader its cores and still times it closely.
const BREATH: Duration = Duration::from_micros(250);

/// One run, in milliseconds.
#[derive(Debug, Default)]
pub struct Run {
    /// Each frame's time in the tide, and its length.
    pub frames: Vec<(u64, f64)>,
    /// The longer of the frame that docks and the next, where Fyrox finishes the job.
    pub dock_frame: f64,
    pub ready: f64,
    /// From request until its colliders are built, in frames of `FRAME_MS` once it is ready.
    pub collidable: f64,
    /// In stepped engine time.
    pub unload: f64,
    /// The heap above what it was before the request, once the land has gone.
    pub left_bytes: i64,
}

impl Run {
    fn frame(&mut self, at_ms: u64, work: impl FnOnce()) -> f64 {
        let started = Instant::now();
        work();
        self.frames.push((at_ms, ms(started)));
        self.frames[self.frames.len() - 1].1
    }

    pub fn worst_frame(&self) -> f64 {
        self.frames
            .iter()
            .map(|&(_, length)| length)
            .fold(0.0, f64::max)
    }
}

pub fn ms(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1000.0
}

/// What a game does at a docking, in every way.
fn spawn_nodes(graph: &mut Graph, root: Handle<Node>) {
    for _ in 0..NODES {
        let node = RectangleBuilder::new(BaseBuilder::new()).build(graph);
        graph.link_nodes(node, root);
    }
}

pub fn driftlands(project: &Project) -> Run {
    let (mut rig, mut run) = (
        Rig::solo_in(project.clone()),
        Run {
            frames: Vec::with_capacity(1 << 14),
            ..Run::default()
        },
    );
    rig.run_until(PRELOAD_MS - FRAME_MS);
    let (before, requested) = (Heap::live_bytes(), Instant::now());
    run.frame(PRELOAD_MS, || rig.step(FRAME_MS));
    while rig.machine().slots()[0].state() == SlotState::Preloading {
        assert_eq!(rig.lands.failure(), None);
        thread::sleep(BREATH);
        run.frame(PRELOAD_MS, || rig.step(0));
    }
    run.ready = ms(requested);
    let mut colliders = 0;
    while rig.now_ms < EVICT_MS {
        let length = run.frame(rig.now_ms + FRAME_MS, || {
            rig.step(FRAME_MS);
            if let Some(root) =
                (rig.now_ms == DOCK_MS).then(|| rig.lands.views().next().unwrap().root)
            {
                spawn_nodes(rig.graph_mut(), root);
            }
        });
        if (DOCK_MS..=DOCK_MS + FRAME_MS).contains(&rig.now_ms) {
            assert!(rig.machine().is_gate_open(0));
            run.dock_frame = run.dock_frame.max(length);
        }
        if rig.lands.ledger().land_colliders > colliders {
            (colliders, run.collidable) = (
                rig.lands.ledger().land_colliders,
                run.ready + (rig.now_ms - PRELOAD_MS) as f64,
            );
        }
    }

    while !rig.lands.ledger().is_zero() {
        assert!(rig.now_ms < EVICT_MS + 5_000);
        thread::sleep(Duration::from_millis(FRAME_MS));
        run.frame(rig.now_ms + FRAME_MS, || rig.step(FRAME_MS));
    }
    Run {
        unload: (rig.now_ms - EVICT_MS) as f64,
        left_bytes: Heap::settled_bytes() as i64 - before as i64,
        ..run
    }
}

/// Instantiates the land with a tile map collider over its water and rocks.
pub fn instantiate(
    stage: &mut Stage,
    enabled: bool,
    groups: InteractionGroups,
) -> (Handle<Node>, Handle<Collider>) {
    let prefab = stage
        .engine
        .resource_manager
        .request::<Model>(paths::prefab("meadow"));
    let scene = &mut stage.engine.scenes[stage.scene];
    let root = prefab.instantiate(scene);
    let tile_map = GeometrySource(scene.graph.find_by_name(root, SOLID_LAYER).unwrap().0);
    let collider = ColliderBuilder::new(BaseBuilder::new().with_enabled(enabled))
        .with_collision_groups(groups);
    let collider = collider
        .with_shape(ColliderShape::TileMap(TileMapShape {
            tile_map,
            layer_name: SOLID.into(),
        }))
        .build(&mut scene.graph);
    let body = RigidBodyBuilder::new(BaseBuilder::new().with_child(collider))
        .with_body_type(RigidBodyType::Static)
        .build(&mut scene.graph);
    scene.graph.link_nodes(body, root);
    (root, collider)
}

/// Loose files, an async request, a collider that is enabled at docking, and a node that is removed. If it is
/// `tuned`, the collider switches groups instead, and unused resources are destroyed.
pub fn stock(fixture: &Fixture, tuned: bool) -> Run {
    let (mut stage, mut run) = (
        Stage::new(),
        Run {
            frames: Vec::with_capacity(1 << 15),
            ..Run::default()
        },
    );
    let resources = stage.engine.resource_manager.clone();
    driftlands::mount(&resources, fixture.root());
    let (before, requested) = (Heap::live_bytes(), Instant::now());
    let prefab = resources.request::<Model>(paths::prefab("meadow"));
    while prefab.is_loading() || resources.state().count_pending_resources() > 0 {
        thread::sleep(BREATH);
        run.frame(PRELOAD_MS, || stage.step());
    }
    run.ready = ms(requested);
    let atlas = Arc::downgrade(&resources.request_untyped("data/lands/meadow/atlas.png").0);
    let (mut land, mut prefab, mut now_ms) = (Default::default(), Some(prefab), PRELOAD_MS);
    while atlas.strong_count() > 0 {
        now_ms += FRAME_MS;
        let length = run.frame(now_ms, || {
            if now_ms == PRELOAD_MS + FRAME_MS {
                let none = InteractionGroups::new(BitMask(0), BitMask(0));
                land = instantiate(
                    &mut stage,
                    tuned,
                    if tuned {
                        none
                    } else {
                        InteractionGroups::default()
                    },
                );
            }
            let ((root, collider), graph) = (land, &mut stage.engine.scenes[stage.scene].graph);
            if now_ms == DOCK_MS {
                match tuned {
                    true => _ = graph[collider].set_collision_groups(InteractionGroups::default()),
                    false => _ = graph[collider].set_enabled(true),
                }
                spawn_nodes(graph, root);
            } else if now_ms == EVICT_MS {
                graph.remove_node(root);
                prefab = None;
            } else if now_ms > EVICT_MS && tuned {
                let mut state = resources.state();
                while (state.len(), state.destroy_unused_resources()).0 != state.len() {}
            }
            stage.step();
        });
        if (DOCK_MS..=DOCK_MS + FRAME_MS).contains(&now_ms) {
            run.dock_frame = run.dock_frame.max(length);
        }
    }
    // The plain way has no collider until it docks.
    let collidable = if tuned {
        run.ready + 2.0 * FRAME_MS as f64
    } else {
        f64::NAN
    };
    Run {
        unload: (now_ms - EVICT_MS) as f64,
        collidable,
        left_bytes: Heap::settled_bytes() as i64 - before as i64,
        ..run
    }
}

/// Reading, hashing and decompressing the pack, and nothing else.
pub fn floor(fixture: &Fixture, project: &Project) -> f64 {
    let started = Instant::now();
    let bytes = fixture.read("packs/Land_meadow.pack");
    let files = driftlands::tooling::pack::read(
        &bytes,
        "meadow",
        &project.definitions().land("meadow").unwrap().cells.walkable,
    )
    .unwrap();
    let elapsed = ms(started);
    drop(files);
    elapsed
}
