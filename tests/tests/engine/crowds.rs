//! In a crowd, a far thing is only its root, and nothing that a game can see or touch shows it.

use crate::depth::quads_seen_by;
use driftlands::{Clip, Flipbook, Project, from_world, prelude::*, to_world};
use driftlands_tests::{
    Fixture, Rig, add_camera, add_sprite, all_named,
    limits::{DOCK_MS, EVICT_MS, Limit},
    named_at,
};
use fyrox::{
    core::{
        math::Rect, pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{
        base::BaseBuilder,
        dim2::{
            collider::{ColliderBuilder, ColliderShape},
            rigidbody::RigidBodyBuilder,
        },
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
        rigidbody::RigidBodyType,
    },
    script::{ScriptContext, ScriptTrait},
};

const COUNT: usize = 300;
const FIRST: DockingId = DockingId {
    socket: 0,
    cycle: 0,
    epoch: 0,
};
/// Where the first of the herd stands, far from the player. The rest are east of it, a cell apart.
const HERD: Point = Point::new(100.5, -10.5);

/// Spawns a herd. The command 0 turns and moves it, 1 removes it, and 2 opens every chest.
struct Herd;

impl Game for Herd {
    type Command = u8;
    type Replicated = ();
    type Saved = ();

    fn started(&mut self, turn: &mut Turn<Self>, _: Start) {
        for east in 0..COUNT {
            let at = HERD + Point::new(east as f32, 0.0);
            turn.spawn(Spawn::new("cow", None, at)).unwrap();
        }
    }

    fn resolve(&mut self, turn: &mut Turn<Self>, _: &Order, step: u8) -> Result<(), Refusal> {
        for cow in turn.world().entities_of_kind("cow") {
            if step == 0 {
                turn.set_look(cow.id, 1);
                turn.move_entity(cow.id, cow.pose.at + Point::new(0.0, 1.0));
            } else if step == 1 {
                turn.despawn(cow.id);
            }
        }
        if step == 2 {
            for chest in turn.world().objects(Some(FIRST)) {
                turn.set(chest.id(), Flipbook::CLIP, &2)?;
            }
        }
        Ok(())
    }

    fn save(&self) {}
    fn restore(&mut self, (): ()) {}
}

#[derive(Clone, Debug, Default, Reflect, Visit, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "0b6f3d52-71c8-4e94-a2d7-5c18e9f40b63")]
struct Counter {
    updates: u32,
}

impl ScriptTrait for Counter {
    fn on_update(&mut self, _: &mut ScriptContext) -> GameResult {
        self.updates += 1;
        Ok(())
    }
}

/// A cow has a body of `body_type`, and a sprite whose second clip, in the second row, plays once.
fn herd_of(body_type: RigidBodyType, has_script: bool) -> (Fixture, Rig<Herd>) {
    let fixture = Limit::Players.project(0);
    let texture = fixture.write_sprite("data/sprites/things.png");
    fixture.write_prefab("data/kinds/cow.rgs", |graph| {
        let ball = ColliderBuilder::new(BaseBuilder::new()).with_shape(ColliderShape::ball(0.3));
        let mut base = named_at("Body", Point::default()).with_child(ball.build(graph));
        if has_script {
            base = base.with_script(Counter::default());
        }
        let body = RigidBodyBuilder::new(base).with_body_type(body_type);
        body.build(graph);
        let mut falling = Clip::new(Rect::new(0, 8, 8, 8), 4, 20.0);
        falling.looped = false;
        let clips = vec![Clip::new(Rect::new(0, 0, 8, 8), 1, 0.0), falling];
        let base = named_at("cow", Point::default()).with_script(Flipbook::new(clips));
        add_sprite(graph, base, texture);
    });
    let mut rig = Rig::new(Project::open(fixture.root()).unwrap());
    let scripts = &rig.stage.engine.serialization_context.script_constructors;
    scripts.add::<Counter>("Counter");
    rig.host(Herd);
    rig.run_for(200);
    (fixture, rig)
}

fn herd() -> (Fixture, Rig<Herd>) {
    herd_of(RigidBodyType::KinematicPositionBased, false)
}

fn sprites(rig: &Rig<Herd>, kind: &str) -> usize {
    all_named(rig.graph(), kind).len()
}

fn place_of(graph: &Graph, node: Handle<Node>) -> Point {
    from_world(graph[node].global_position())
}

#[test]
fn a_far_entity_is_one_node_in_its_place_and_is_whole_once_asked_for() {
    let (_fixture, mut rig) = herd();
    assert_eq!((sprites(&rig, "cow"), sprites(&rig, "Body")), (0, 0));
    assert!(rig.graph().node_count() < COUNT as u32 + 100);
    rig.lands.command(None, &0);
    rig.run_for(40);
    for (east, cow) in (0u16..).zip(rig.machine().world().entities_of_kind("cow")) {
        let root = rig.lands.node_of(cow.id).unwrap();
        assert!(rig.graph()[root].is_globally_enabled());
        let at = HERD + Point::new(east.into(), 1.0);
        assert_eq!(place_of(rig.graph(), root), at);
        let thing = rig.lands.thing_of(rig.graph(), root);
        assert_eq!(thing, Some(Thing::Entity(cow.id)));
    }
    for wait_ms in [20, 2_000] {
        rig.run_for(wait_ms);
        assert_eq!(sprites(&rig, "cow"), COUNT);
    }
    assert_eq!(rig.lands.ledger_peak().parked_entities, 0);
}

#[test]
fn a_camera_that_jumps_sees_at_once_what_it_sees_later() {
    let (_fixture, mut rig) = herd();
    let camera = add_camera(rig.graph_mut(), Point::default(), 5.2);
    rig.lands.command(None, &0);
    rig.run_for(400);
    assert_eq!(sprites(&rig, "cow"), 0);

    // A game moves its camera after Driftlands' update.
    rig.update_only(20);
    rig.graph_mut()[camera].set_position(to_world(HERD + Point::new(50.0, 0.0), -8.0));
    rig.stage.step();
    assert_eq!(sprites(&rig, "cow"), 0);
    let at_once = quads_seen_by(rig.graph(), camera);
    assert_eq!(at_once.len(), 11);

    rig.step(20);
    assert!((11..30).contains(&sprites(&rig, "cow")));
    rig.run_for(400);
    assert_eq!(quads_seen_by(rig.graph(), camera), at_once);

    rig.graph_mut().remove_node(camera);
    rig.run_for(1_400);
    assert_eq!(sprites(&rig, "cow"), 0);
}

#[test]
fn a_fast_body_far_from_any_camera_hits_a_far_entity() {
    let (_fixture, mut rig) = herd();
    let ball = rig.add_body(ColliderShape::ball(0.1), HERD - Point::new(40.0, 0.0));
    let path = rig.push(ball, Point::new(100.0, 0.0), 20);
    assert!((path[19].x - (HERD.x - 0.4)).abs() < 0.1, "{path:?}");
}

#[test]
fn a_dynamic_body_of_an_unusual_shape_is_near_everything() {
    let (_fixture, mut rig) = herd();
    let body = rig.add_body(
        ColliderShape::Triangle(Default::default()),
        Point::default(),
    );
    rig.run_for(40);
    assert_eq!(sprites(&rig, "Body"), COUNT);
    rig.graph_mut().remove_node(body);
    rig.run_for(1_400);
    assert_eq!(sprites(&rig, "Body"), 0);
}

#[test]
fn a_prefab_with_a_games_script_runs_in_every_frame() {
    let (_fixture, mut rig) = herd_of(RigidBodyType::KinematicPositionBased, true);
    let updates = |rig: &Rig<Herd>| -> u32 {
        let nodes = rig.graph().linear_iter();
        let counters = nodes.filter_map(|node| node.try_get_script::<Counter>());
        counters.map(|counter| counter.updates).sum()
    };
    let before = updates(&rig);
    rig.step(20);
    assert_eq!(updates(&rig) - before, COUNT as u32);
    assert_eq!(sprites(&rig, "cow"), COUNT);
}

#[test]
fn a_prefab_with_a_static_body_stays_whole() {
    let (_fixture, rig) = herd_of(RigidBodyType::Static, false);
    assert_eq!(sprites(&rig, "Body"), COUNT);
}

#[test]
fn entities_that_go_while_far_give_their_places_back() {
    let (_fixture, mut rig) = herd();
    rig.lands.command(None, &1);
    rig.run_for(100);
    let graph = rig.graph();
    let free = (graph.capacity() - graph.node_count()) as usize;
    let handles = graph.generate_free_handles(free);
    assert!(free > 4 * COUNT && handles.iter().all(|it| it.index() < graph.capacity()));
    rig.leave_clean();
}

/// Gives a land with `COUNT` of what `limit` limits, docked far from the player.
fn crowded_land(limit: Limit) -> (Fixture, Rig<Herd>) {
    dock_far_away(limit.project(COUNT))
}

fn dock_far_away(fixture: Fixture) -> (Fixture, Rig<Herd>) {
    let mut rig = Rig::new(Project::open(fixture.root()).unwrap());
    rig.host(Herd);
    rig.follows_snaps = false;
    rig.player = Point::new(400.0, -10.0);
    rig.run_until(DOCK_MS + 200);
    (fixture, rig)
}

#[test]
fn a_far_node_is_in_its_place_and_goes_with_its_land() {
    let (_fixture, mut rig) = crowded_land(Limit::Nodes);
    assert_eq!(sprites(&rig, "driftwood"), 0);
    let land = rig.machine().world().land(FIRST).unwrap();
    for index in 0..10 {
        let thing = Thing::Node { land: FIRST, index };
        let root = rig.lands.node_of_thing(thing).unwrap();
        let at = land.node_position(index.into());
        assert_eq!(Some(place_of(rig.graph(), root)), at);
        assert_eq!(rig.lands.thing_of(rig.graph(), root), Some(thing));
        assert_eq!(rig.lands.docking_of(rig.graph(), root), Some(FIRST));
    }
    rig.step(20);
    assert_eq!(sprites(&rig, "driftwood"), 10);
    rig.run_until(EVICT_MS + 1_000);
    assert_eq!(sprites(&rig, "driftwood"), 0);
    rig.leave_clean();
}

#[test]
fn a_far_node_with_a_body_is_one_node_once_its_land_is_awake() {
    let fixture = Limit::Nodes.project(COUNT);
    fixture.write_prefab("data/kinds/driftwood.rgs", |graph| {
        RigidBodyBuilder::new(named_at("Body", Point::default()))
            .with_body_type(RigidBodyType::KinematicPositionBased)
            .build(graph);
    });
    let (_fixture, mut rig) = dock_far_away(fixture);
    rig.run_for(1_400);
    assert_eq!(sprites(&rig, "Body"), 0);
    let thing = Thing::Node {
        land: FIRST,
        index: 0,
    };
    rig.lands.node_of_thing(thing).unwrap();
    rig.step(20);
    assert_eq!(sprites(&rig, "Body"), 1);
}

#[test]
fn a_far_part_with_a_lifetime_expires_once_its_land_is_awake() {
    let fixture = Limit::Nodes.project(COUNT);
    fixture.write_prefab("data/kinds/driftwood.rgs", |graph| {
        PivotBuilder::new(named_at("Sparkle", Point::default()).with_lifetime(0.5)).build(graph);
    });
    let (_fixture, mut rig) = dock_far_away(fixture);
    assert_eq!(sprites(&rig, "Sparkle"), COUNT);
    rig.run_for(1_000);
    assert_eq!(sprites(&rig, "Sparkle"), 0);
}

#[test]
fn a_far_entity_keeps_its_clip_when_fyrox_reloads_a_prefab() {
    let (_fixture, mut rig) = herd();
    rig.lands.command(None, &0);
    rig.run_for(400);
    rig.stage.engine.scenes[rig.stage.scene].resolve();
    for cow in rig.machine().world().entities_of_kind("cow") {
        rig.lands.node_of(cow.id).unwrap();
    }
    rig.run_for(40);
    let nodes = rig.graph().linear_iter();
    let books = nodes.filter_map(|node| node.try_get_script::<Flipbook>());
    let fallen = books.filter(|book| book.playing() == book.clips.get(1));
    assert_eq!((fallen.count(), sprites(&rig, "cow")), (COUNT, COUNT));
}

#[test]
fn a_ray_hits_a_far_entity_two_frames_after_it_is_whole() {
    let (_fixture, mut rig) = herd();
    let beside = HERD - Point::new(1.0, 0.0);
    assert_eq!(rig.ray(beside, HERD), None);
    let cow = rig.machine().world().entities_of_kind("cow")[0];
    rig.lands.node_of(cow.id).unwrap();
    rig.run_for(60);
    assert!(rig.ray(beside, HERD).is_some());
}

#[test]
fn a_far_object_stays_solid_and_follows_its_value() {
    let (_fixture, mut rig) = crowded_land(Limit::Objects);
    assert_eq!(sprites(&rig, "chest"), 0);
    let at = rig.machine().world().objects(Some(FIRST))[20].centre();
    assert!(rig.ray(at + Point::new(1.0, 0.0), at).is_some());
    rig.lands.command(None, &2);
    rig.run_for(400);

    let camera = add_camera(rig.graph_mut(), at, 0.4);
    rig.stage.step();
    let at_once = quads_seen_by(rig.graph(), camera);
    // The third of four clips.
    assert!(at_once.len() == 1 && at_once[0][3] == 0.5, "{at_once:?}");
    rig.run_for(40);
    assert!(sprites(&rig, "chest") > 0);
    assert_eq!(quads_seen_by(rig.graph(), camera), at_once);
}
