//! Paths, sight, walking and pushing.

use crate::{
    maze_world::{self, Hunt, Quarry},
    things_util::{Scripted, in_tick, solid, start},
    util::{HOST, HOST_PLAYER},
};
use driftlands_rules::{Host, Mask, harness, harness::Harness, prelude::*};

type Play = Harness<Scripted>;

fn at(x: i32, y: i32) -> Point {
    Cell::new(x, y).centre()
}

fn world(play: &Play) -> &World {
    play.machine(HOST).world()
}

fn spawn(play: &mut Play, spawn: Spawn) -> EntityId {
    in_tick(play, |turn| turn.spawn(spawn).unwrap())
}

fn fence(play: &mut Play, x: i32, y: i32) -> EntityId {
    spawn(
        play,
        Spawn::new("fence", None, at(x, y)).fixed(Footing::Solid),
    )
}

fn position(play: &Play, id: EntityId) -> Point {
    world(play).entity(id).unwrap().pose.at
}

/// Has each of `walkers` take `strides` strides of a fifth of a cell, and gives their last outcomes.
fn walk(play: &mut Play, walkers: Vec<(EntityId, Point)>, strides: usize) -> Vec<Walk> {
    in_tick(play, move |turn| {
        let mut walks = Vec::new();
        for _ in 0..strides {
            walks.clear();
            for &(id, target) in &walkers {
                walks.push(turn.walk_toward(id, target, 0.2));
            }
        }
        walks
    })
}

/// Home's west pier, with two of its three rows fenced at x = -8.
fn narrowed() -> Play {
    let mut play = start(Scripted::default());
    fence(&mut play, -8, 0);
    fence(&mut play, -8, -1);
    play
}

#[test]
fn a_path_goes_round_a_fence() {
    let play = narrowed();
    let path = world(&play).path(at(-6, -1), at(-10, -1)).unwrap();
    assert_eq!(path, [at(-7, 1), at(-9, 1), at(-10, -1)]);
    assert_eq!(world(&play).path(at(0, 0), at(0, 1)), Some(vec![at(0, 1)]));
}

#[test]
fn a_path_follows_building() {
    let mut play = narrowed();
    let has_path = |play: &Play| world(play).path(at(0, 0), at(-10, 0)).is_some();
    assert!(has_path(&play));
    // It meets the others only at a corner.
    let last = fence(&mut play, -9, 1);
    assert!(!has_path(&play));
    in_tick(&mut play, move |turn| turn.despawn(last));
    assert!(has_path(&play));
}

#[test]
fn a_path_crosses_a_bridge() {
    let mut play = start(Scripted::default());
    assert_eq!(world(&play).path(at(0, 0), at(-8, 3)), None);
    for y in [2, 3] {
        spawn(
            &mut play,
            Spawn::new("plank", None, at(-8, y)).fixed(Footing::Floor),
        );
    }
    assert!(world(&play).path(at(0, 0), at(-8, 3)).is_some());
}

#[test]
fn no_way_leads_to_nowhere() {
    let mut play = start(Scripted::default());
    let dog = spawn(&mut play, Spawn::new("dog", None, at(0, 0)));
    for bad in [f32::NAN, f32::INFINITY, f32::MAX, -1e9, 9.0] {
        let target = Point::new(bad, bad);
        assert_eq!(world(&play).path(at(0, 0), target), None);
        assert_eq!(world(&play).path(target, at(0, 0)), None);
        assert_eq!(world(&play).can_see(at(0, 0), target), bad == 9.0);
        assert_eq!(walk(&mut play, vec![(dog, target)], 1), [Walk::NoWay]);
    }
    assert_eq!(position(&play, dog), at(0, 0));
}

#[test]
fn solid_things_block_sight() {
    let mut play = narrowed();
    assert!(!world(&play).can_see(at(-6, 0), at(-10, 0)));
    assert!(
        world(&play).can_see(at(-6, 0), at(-8, 0)),
        "the fence itself"
    );
    assert!(!world(&play).can_see(at(-3, -2), at(0, -2)));
    let door = ObjectId::new(None, "gate");
    in_tick(&mut play, move |turn| turn.set_solid(door, false).unwrap());
    assert!(world(&play).can_see(at(-3, -2), at(0, -2)));
}

#[test]
fn a_wall_blocks_sight_but_not_surf() {
    let definitions = crate::things_util::definitions(|sources| {
        let home = sources.home.as_mut().unwrap();
        let ground: Vec<Cell> = home.walkable.cells().collect();
        let surf = |cell: &Cell| [[0, 0], [0, 2], [-2, 0]].map(|by| *cell + by.into());
        let drawn = ground.iter().flat_map(surf).filter(|cell| cell.x <= 12);
        home.drawn = Mask::from_cells(drawn.chain([Cell::new(-5, 2)])).ok();
        let open = ground.iter().copied().filter(|&it| it != Cell::new(1, 1));
        home.walkable = Mask::from_cells(open).unwrap();
    });
    let host = Host::new(definitions, NoGame, &HostOptions::default());
    let world = host.machine().world();
    assert!(!world.can_see(at(0, 1), at(3, 1)));
    assert!(world.can_see(at(-11, 1), at(-1, 11)), "from pier to pier");
}

#[test]
fn a_long_tick_walks_round() {
    let mut play = narrowed();
    let dog = spawn(&mut play, Spawn::new("dog", None, at(-7, -1)));
    let mut leap = |cells| {
        in_tick(&mut play, move |turn| {
            turn.walk_toward(dog, at(-9, -1), cells)
        })
    };
    assert_eq!(leap(5.0), Walk::Walking, "the way round is longer");
    assert_eq!(leap(f32::INFINITY), Walk::Arrived);
    assert_eq!(position(&play, dog), at(-9, -1));
}

#[test]
fn a_walker_stops_beside_a_solid_target() {
    let mut play = narrowed();
    let dog = spawn(&mut play, Spawn::new("dog", None, at(0, 0)));
    assert_eq!(walk(&mut play, vec![(dog, at(-8, 0))], 60), [Walk::Arrived]);
    assert_eq!(position(&play, dog), at(-7, 0));
}

#[test]
fn a_walker_leaves_a_shut_door() {
    let mut play = start(Scripted::default());
    let door = ObjectId::new(None, "gate");
    in_tick(&mut play, move |turn| turn.set_solid(door, false).unwrap());
    let dog = spawn(&mut play, Spawn::new("dog", None, at(-2, -2)));
    in_tick(&mut play, move |turn| turn.set_solid(door, true).unwrap());
    assert_eq!(walk(&mut play, vec![(dog, at(2, 2))], 60), [Walk::Arrived]);
}

#[test]
fn a_heap_spreads_out() {
    let mut play = narrowed();
    let dogs = [(); 16].map(|()| spawn(&mut play, Spawn::new("dog", None, at(-11, 0))));
    walk(&mut play, dogs.map(|dog| (dog, at(2, 2))).into(), 160);
    for (index, &dog) in dogs.iter().enumerate() {
        let here = position(&play, dog);
        assert!(here.distance(at(2, 2)) < 6.0, "{here:?} was left behind");
        for &other in &dogs[..index] {
            assert!(here.distance(position(&play, other)) > 0.5, "{here:?}");
        }
    }
}

#[test]
fn walkers_pass_in_a_narrow_way() {
    let mut play = narrowed();
    let east = spawn(&mut play, Spawn::new("dog", None, at(-5, 1)));
    let west = spawn(&mut play, Spawn::new("dog", None, at(-11, 1)));
    spawn(&mut play, Spawn::new("dog", None, at(-8, 1)));
    let walks = walk(&mut play, vec![(east, at(-11, 1)), (west, at(-5, 1))], 120);
    assert_eq!(walks, [Walk::Arrived; 2]);
}

#[test]
fn a_flier_goes_straight() {
    let mut play = start(Scripted::default());
    let gull = spawn(&mut play, Spawn::new("gull", None, at(-10, 1)).flying());
    assert_eq!(
        walk(&mut play, vec![(gull, at(-10, 9))], 41),
        [Walk::Arrived]
    );
}

#[test]
fn the_ground_stops_a_push() {
    let mut play = narrowed();
    let guest = PlayerId(7);
    let client = play.join(guest);
    play.run_for(500);
    play.engine_mut(client).body = at(-5, 0);
    play.run_for(500);
    let end = in_tick(&mut play, move |turn| {
        turn.push(guest, Point::new(-6.0, 0.0))
    });
    play.run_for(500);
    assert_eq!(end, Some(Point::new(-6.6, 0.5)));
    assert_eq!(Some(play.engine(client).body), end);
    assert!(play.engine(client).snaps().last().unwrap().is_push);

    let end = in_tick(&mut play, move |turn| {
        turn.push(guest, Point::new(0.0, 1e9))
    });
    assert_eq!(end, Some(Point::new(-6.6, 1.6)), "at the water's edge");
}

#[test]
fn a_push_does_not_hurry_a_teleport() {
    let mut play = start(Scripted::default());
    play.step(20);
    in_tick(&mut play, |turn| {
        turn.snap(HOST_PLAYER, at(0, 8));
        turn.push(HOST_PLAYER, Point::new(0.0, 1.0));
    });
    let snap = play.engine(HOST).snaps().last().unwrap();
    assert_eq!((snap.to, snap.soft, snap.is_push), (at(0, 9), true, false));
}

#[test]
fn a_door_opens_a_way() {
    let definitions = crate::things_util::definitions(|sources| {
        let doors = (-1..=1).map(|y| solid(&format!("door{}", y + 1), "door", Cell::new(-8, y)));
        sources.home.as_mut().unwrap().objects = doors.collect();
    });
    let mut play = Harness::new(definitions, Scripted::default(), &HostOptions::default());
    assert_eq!(world(&play).path(at(0, 0), at(-10, 0)), None);
    let door = ObjectId::new(None, "door0");
    in_tick(&mut play, move |turn| turn.set_solid(door, false).unwrap());
    assert!(world(&play).path(at(0, 0), at(-10, 0)).is_some());
}

/// What each hunter reads in a tick, once the land has been read.
fn work_of_hunter(side: i32, quarry: Quarry) -> u64 {
    let hunt = Hunt::new(side, quarry, true);
    let mut host = Host::new(maze_world::definitions(side), hunt, &HostOptions::default());
    host.tick(0);
    let before = harness::items_read();
    for tick in 1..=50 {
        host.tick(tick * 20);
    }
    assert_eq!(host.game().hunters.len(), side as usize);
    (harness::items_read() - before) / 50 / side as u64
}

#[test]
fn hunters_share_their_work() {
    for quarry in [Quarry::Runners, Quarry::Standing, Quarry::OutOfReach] {
        let work = work_of_hunter(96, quarry);
        assert!(work < 25, "{work}");
    }
}

#[test]
fn every_hunter_gets_through_the_maze() {
    let hunt = Hunt::new(40, Quarry::Standing, false);
    let mut host = Host::new(maze_world::definitions(40), hunt, &HostOptions::default());
    for tick in 0..100 {
        host.tick(tick * 250);
    }
    let hunters = host.machine().world().entities_of_kind("hunter");
    assert_eq!(hunters.len(), 40);
    for (index, hunter) in hunters.iter().enumerate() {
        for other in &hunters[..index] {
            let apart = hunter.pose.at.distance(other.pose.at);
            assert!((0.5..12.0).contains(&apart), "{hunter:?} and {other:?}");
        }
    }
}
