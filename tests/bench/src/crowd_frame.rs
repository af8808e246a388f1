//! Measures the engine's whole frame with 4,096 moving enemies on 16 lands, of which a camera sees a
//! screenful. They are instances of the sample's crab: a sprite with a flipbook, and a kinematic body.

use crate::{
    crowd::Pacing,
    timing::{elapsed_us, median},
};
use driftlands::{Project, prelude::*, rules::defs::Seconds, to_world};
use driftlands_pipeline::scaffold::{Ids, kinds::KindWriter};
use driftlands_tests::{
    FRAME_MS, Fixture, Rig, Stage, add_camera,
    limits::{DOCK_MS, Limit},
};
use fyrox::{
    core::{pool::Handle, uuid::Uuid},
    resource::model::ModelResourceExtension,
    scene::node::Node,
};
use serde_json::{Value, json};
use std::time::Instant;

/// The two ways take turns this often, so that both meet the same noise.
const ROUNDS: usize = 5;
const FRAMES: usize = 60;
/// Half of the width of the starter's view, in cells. With no window a view is as high as it is wide.
const HALF_VIEW: f32 = 14.0;

pub fn measure() -> Value {
    let fixture = project();
    let mut rig = Rig::new(Project::open(fixture.root()).unwrap());
    rig.host(Pacing::default());
    rig.run_until(DOCK_MS + 1_000);
    let world = rig.machine().world();
    let enemies = world.entities().iter().filter(|it| it.pose.on.is_some());
    let enemies: Vec<Entity> = enemies.copied().collect();
    assert_eq!(enemies.len(), 4_096);

    // The player is in the midst of the enemies of a land in the middle.
    let seen = enemies[2_048 + 128].pose.at;
    rig.player = seen;
    add_camera(rig.graph_mut(), seen, HALF_VIEW);
    rig.run_for(2_000);
    let mut stock = Stock::new(&rig, &enemies, seen);

    let mut ours_us = Vec::new();
    let mut stock_us = Vec::new();
    for _ in 0..ROUNDS {
        ours_us.extend(frames_us(|| rig.step(FRAME_MS)));
        stock_us.extend(frames_us(|| stock.step()));
    }
    let nodes = rig.graph().node_count();
    let has_moved = |it: &&Entity| rig.lands.pose_of(it.id).unwrap().at != it.pose.at;
    assert_eq!(enemies.iter().filter(has_moved).count(), enemies.len());
    assert_eq!(rig.lands.ledger_peak().parked_entities, 0);

    // Asking for a node keeps it whole, as a script of the game's would.
    for enemy in &enemies {
        rig.lands.node_of(enemy.id).unwrap();
    }
    json!({
        "frameUs": median(&ours_us),
        "nodes": nodes,
        "stockFrameUs": median(&stock_us),
        "stockNodes": stock.stage.engine.scenes[stock.stage.scene].graph.node_count(),
        "allWholeFrameUs": median(&frames_us(|| rig.step(FRAME_MS))),
    })
}

/// Stock's frame over ours.
pub fn ratio(figures: &Value) -> Option<f64> {
    Some(figures["stockFrameUs"].as_f64()? / figures["frameUs"].as_f64()?)
}

fn project() -> Fixture {
    let fixture = Limit::Enemies.project(Limit::Enemies.most());
    let sheet = driftlands_art::actors();
    let kinds = KindWriter::new(fixture.root(), Ids(Uuid::nil()), sheet).unwrap();
    for kind in ["crab", "gull"] {
        let look = kinds.enemy("enemy_crab", "poof");
        kinds.write(kind, look).unwrap();
    }
    fixture.edit_config(|config| config.tide.window_seconds = Seconds(50.0));
    fixture
}

/// An instance for each enemy, which is moved in every frame. It has no lands and no rules to pay for.
struct Stock {
    stage: Stage,
    enemies: Vec<(Handle<Node>, Entity)>,
    pacing: Pacing,
}

impl Stock {
    fn new(rig: &Rig<Pacing>, entities: &[Entity], seen: Point) -> Self {
        let mut stage = Stage::new();
        let scene = &mut stage.engine.scenes[stage.scene];
        add_camera(&mut scene.graph, seen, HALF_VIEW);
        let mut enemies = Vec::new();
        for &entity in entities {
            let kind = rig.machine().world().kind_of(entity.id).unwrap();
            let prefab = rig.lands.prefab_of(kind).unwrap();
            enemies.push((prefab.instantiate(scene), entity));
        }
        let mut stock = Self {
            stage,
            enemies,
            pacing: Pacing::default(),
        };
        // The first frames make the bodies and start the scripts.
        frames_us(|| stock.step());
        stock
    }

    fn step(&mut self) {
        self.pacing.elapsed_ms += FRAME_MS;
        let graph = &mut self.stage.engine.scenes[self.stage.scene].graph;
        for (root, entity) in &mut self.enemies {
            entity.pose.at = self.pacing.next_place(entity, FRAME_MS);
            graph[*root].set_position(to_world(entity.pose.at, 0.0));
        }
        self.stage.step();
    }
}

fn frames_us(mut step: impl FnMut()) -> Vec<f64> {
    let mut samples = Vec::with_capacity(FRAMES);
    for _ in 0..FRAMES {
        let started = Instant::now();
        step();
        samples.push(elapsed_us(started));
    }
    samples
}
