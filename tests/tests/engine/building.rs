//! Fences, floors and crops on the real engine.

use crate::depth::{add_character, draw_calls};
use driftlands::{
    Project,
    net::{Identity, JoinCode, Quic},
    rules::{harness::items_read, prelude::*},
    to_world,
};
use driftlands_tests::{FRAME_MS, Fixture, Rig, rectangle};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    material::{Material, MaterialResource},
    scene::{
        base::BaseBuilder,
        camera::{CameraBuilder, OrthographicProjection, Projection},
        dim2::{collider::ColliderShape, rectangle::Rectangle},
        node::Node,
    },
};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
enum Command {
    /// A kind, on each cell from the first to the second that has room.
    Build(String, [i32; 2], [i32; 2]),
    Demolish(Cell),
    Ripen(Cell),
}

struct Farm;

impl Game for Farm {
    type Command = Command;
    type Replicated = ();
    type Saved = ();

    fn resolve(&mut self, turn: &mut Turn<Self>, by: &Order, does: Command) -> Result<(), Refusal> {
        let top = |turn: &Turn<Self>, cell| turn.world().built_on(cell).next().unwrap();
        match does {
            Command::Build(kind, low, high) => {
                let footing = match &*kind {
                    "fence" => Footing::Solid,
                    "plank" => Footing::Floor,
                    _ => Footing::Open,
                };
                for cell in rectangle(low, high) {
                    _ = turn.spawn(Spawn::new(&kind, by.land, cell.centre()).fixed(footing));
                }
            }
            Command::Demolish(cell) => _ = turn.despawn(top(turn, cell)),
            Command::Ripen(cell) => turn.set_look(top(turn, cell), 2),
        }
        Ok(())
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}

fn rig(fixture: &Fixture) -> Rig<Farm> {
    Rig::new(Project::open(fixture.root()).unwrap())
}

fn farm() -> (Fixture, Rig<Farm>) {
    let fixture = Fixture::meadow();
    for kind in ["plank", "crop"] {
        fixture.write_sprite_kind(kind);
    }
    let mut host = rig(&fixture);
    host.host(Farm);
    (fixture, host)
}

fn order(rig: &mut Rig<Farm>, command: &Command) {
    rig.lands.command(None, command);
    rig.step(FRAME_MS);
}

fn build(rig: &mut Rig<Farm>, kind: &str, low: [i32; 2], high: [i32; 2]) {
    order(rig, &Command::Build(kind.into(), low, high));
}

/// Where a box that walks from `from` at `velocity` for a second ends up.
fn walk(rig: &mut Rig<Farm>, from: Point, velocity: Point) -> Point {
    let body = rig.add_body(ColliderShape::cuboid(0.3, 0.3), from);
    let path = rig.push(body, velocity, 50);
    rig.graph_mut().remove_node(body);
    *path.last().unwrap()
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 0.1, "{found} is not {expected}");
}

fn node_on(rig: &Rig<Farm>, cell: [i32; 2]) -> Option<Handle<Node>> {
    let id = rig.machine().world().built_on(cell.into()).next().unwrap();
    rig.lands.node_of(id)
}

#[test]
fn a_guests_body_walks_a_bridge_up_to_a_fence() {
    let (fixture, mut host) = farm();
    build(&mut host, "plank", [-12, 3], [-5, 3]);
    let code = JoinCode::random();
    let (server, address) = Quic::listen("127.0.0.1:0", &code).unwrap();
    host.lands.serve(server);
    let mut guest = rig(&fixture);
    let connection = Quic::connect(&address.to_string(), &code, &Identity::random());
    guest.lands.join(connection);
    let mut wait_for = |guest: &mut Rig<Farm>, count: usize| {
        guest.wait_for(|guest| {
            host.step(0);
            guest.lands.ledger().game_entities == count
        });
    };
    wait_for(&mut guest, 8);
    let (lawn, west) = (Point::new(-3.5, 3.5), Point::new(-12.0, 0.0));
    assert_near(walk(&mut guest, lawn, west).x, -11.7);
    // The coast is open only where the bridge is, and the bridge has edges.
    assert_near(walk(&mut guest, Point::new(-3.5, 4.5), west).x, -3.7);
    assert_near(
        walk(&mut guest, Point::new(-8.5, 3.5), Point::new(0.0, 5.0)).y,
        3.7,
    );

    guest
        .lands
        .command(None, &Command::Build("fence".into(), [-9, 3], [-9, 3]));
    wait_for(&mut guest, 9);
    assert_near(walk(&mut guest, lawn, west).x, -7.7);

    for _ in 0..2 {
        guest
            .lands
            .command(None, &Command::Demolish(Cell::new(-9, 3)));
    }
    wait_for(&mut guest, 7);
    assert_near(walk(&mut guest, lawn, west).x, -7.7);
    assert_near(walk(&mut host, lawn, west).x, -7.7);
    guest.leave_clean();
}

#[test]
fn a_fence_stands_from_its_own_tick() {
    let (_fixture, mut host) = farm();
    let body = host.add_body(ColliderShape::ball(0.3), Point::new(-1.35, 3.5));
    build(&mut host, "fence", [-3, 2], [-3, 4]);
    let path = host.push(body, Point::new(-20.0, 0.0), 4);
    assert!(path.iter().all(|at| at.x > -1.9), "{path:?}");
}

#[test]
fn a_fence_on_a_land_stops_a_body_until_the_land_goes() {
    let (_fixture, mut host) = farm();
    host.run_until(6_200);
    let land = host.machine().world().lands()[0].id();
    let jetty = Command::Build("plank".into(), [16, 4], [16, 7]);
    for command in [jetty, Command::Build("fence".into(), [16, 6], [16, 6])] {
        host.lands.command(Some(land), &command);
    }
    host.player = Point::new(16.5, 3.5);
    host.step(FRAME_MS);
    assert_near(
        walk(&mut host, Point::new(16.5, 3.5), Point::new(0.0, 6.0)).y,
        5.7,
    );
    let plank = node_on(&host, [16, 4]).unwrap();
    host.run_until(18_500);
    assert!(!host.graph().is_valid_handle(plank));
    assert_eq!(host.lands.ledger().land_colliders, 0);
}

#[test]
fn only_the_touched_chunk_is_built_again() {
    let (_fixture, mut host) = farm();
    build(&mut host, "plank", [-70, 40], [-68, 42]);
    let walls = |rig: &Rig<Farm>| driftlands_tests::all_named(rig.graph(), "Wall");
    let before = walls(&host);
    build(&mut host, "plank", [-67, 41], [-67, 41]);
    let after = walls(&host);
    let new = after.iter().filter(|wall| !before.contains(wall));
    assert_eq!((before.len(), after.len(), new.count()), (2, 2, 1));
}

#[test]
fn a_crop_shows_its_look() {
    let (_fixture, mut host) = farm();
    build(&mut host, "crop", [2, 3], [2, 3]);
    order(&mut host, &Command::Ripen(Cell::new(2, 3)));
    let mut nodes = host.graph().traverse_iter(node_on(&host, [2, 3]).unwrap());
    let sprite = nodes
        .find_map(|(_, node)| node.cast::<Rectangle>())
        .unwrap();
    assert_eq!(sprite.uv_rect().position.y, 0.5);
    assert_eq!(
        sprite.global_position().xy(),
        to_world(Point::new(2.5, 3.5), 0.0).xy()
    );
}

#[test]
fn a_floor_is_drawn_under_a_body_to_its_north() {
    let (_fixture, mut host) = farm();
    build(&mut host, "plank", [2, 2], [2, 2]);
    let material = MaterialResource::new_embedded(Material::standard_2d());
    add_character(&mut host, &material, Point::new(2.5, 2.9));
    // The first call is the ground's.
    assert_eq!(
        draw_calls(&mut host, &material)[1..],
        [(false, 1), (true, 1)]
    );
}

#[test]
fn of_twenty_thousand_a_frame_has_only_those_in_view() {
    let (_fixture, mut host) = farm();
    let idle_work = |host: &mut Rig<Farm>| {
        let before = items_read();
        host.step(0);
        items_read() - before
    };
    let work_of_none = idle_work(&mut host);
    build(&mut host, "plank", [-70, -70], [80, 70]);
    assert!(host.lands.ledger().game_entities > 20_000);
    host.step(0);
    assert_eq!(idle_work(&mut host), work_of_none);
    assert!(node_on(&host, [5, 5]).is_some() && node_on(&host, [-60, 60]).is_none());

    let camera = CameraBuilder::new(BaseBuilder::new())
        .with_projection(Projection::Orthographic(OrthographicProjection::default()))
        .build(host.graph_mut());
    let look_at = |host: &mut Rig<Farm>, at| {
        let transform = host.graph_mut()[camera].local_transform_mut();
        transform.set_position(to_world(at, -5.0));
        for _ in 0..3 {
            host.step(0);
        }
    };
    look_at(&mut host, Point::new(-60.0, 60.0));
    assert!(node_on(&host, [-60, 60]).is_some());
    assert!(host.graph().node_count() < 10_000);
    look_at(&mut host, Point::default());
    assert!(node_on(&host, [-60, 60]).is_none());
    host.leave_clean();
    assert!(host.graph().node_count() < 100);
}
