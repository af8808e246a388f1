//! Who lives on a land, and for how long.

use crate::util::*;
use driftlands_rules::{
    EntityId, EntityKind, LandInstance, PlayerId, Point, Refusal,
    harness::{MachineId, sample_definitions},
};
use std::collections::HashSet;

fn enemies(play: &Play, id: MachineId) -> Vec<EntityId> {
    let entities = world(play, id).entities().iter();
    entities
        .filter(|entity| matches!(entity.kind, EntityKind::Enemy { .. }))
        .map(|entity| entity.id)
        .collect()
}

#[test]
fn weighted_kinds_stand_on_distinct_spawn_points() {
    let definitions = sample_definitions(|_| {});
    let land = definitions.land("meadow").unwrap();
    let compose = |seed| {
        LandInstance::new(
            &definitions.config().bands,
            &land.template,
            &land.cells,
            seed,
        )
        .enemies
    };
    let mut crabs = 0_usize;
    let mut used = HashSet::new();
    for seed in 0..400 {
        let enemies = compose(seed);
        let points: HashSet<_> = enemies.iter().map(|enemy| enemy.cell).collect();
        assert_eq!((enemies.len(), points.len()), (3, 3));
        assert_eq!(enemies, compose(seed));
        crabs += enemies.iter().filter(|enemy| enemy.kind == "crab").count();
        used.extend(points);
    }
    assert_eq!(used, land.cells.spawn_points.iter().copied().collect());
    assert!(crabs.abs_diff(900) < 50, "{crabs} of 1200 are crabs");
}

#[test]
fn they_spawn_at_dock_however_many_play() {
    let mut alone = solo();
    let mut crowd = solo();
    let guests = [2, 3, 4].map(|player| crowd.join(PlayerId(player)));
    let spawns = |play: &Play, id| -> Vec<_> {
        let world = world(play, id);
        world
            .entities()
            .iter()
            .filter_map(|entity| Some((world.enemy_spawn(entity)?.clone(), entity.pose)))
            .collect()
    };
    for play in [&mut alone, &mut crowd] {
        play.run_until(DOCK_MS - 1);
        assert_eq!(enemies(play, HOST), []);
        play.run_until(DOCK_MS);
    }
    assert_eq!(spawns(&alone, HOST).len(), 3);
    assert_eq!(spawns(&crowd, guests[2]), spawns(&alone, HOST));
}

#[test]
fn they_stay_on_their_land() {
    let (mut play, guest) = pair();
    play.run_until(DOCK_MS);
    let enemy = enemies(&play, HOST)[0];
    let node = world(&play, HOST).lands()[0].node_position(0).unwrap();
    for to in [node, deposit(&play, 0), Point::new(f32::NAN, 0.0)] {
        play.command(HOST, Some(FIRST), &Command::MoveEnemy(enemy, to));
    }
    play.run_for(200);
    assert_eq!(play.engine(HOST).refusals().len(), 2);
    assert_eq!(
        [HOST, guest].map(|id| play.engine(id).placed(enemy).unwrap().at),
        [node; 2]
    );
}

#[test]
fn a_beaten_one_is_dying_and_then_gone() {
    let (mut play, guest) = pair();
    play.run_until(DOCK_MS);
    let all = enemies(&play, HOST);
    play.command(guest, Some(FIRST), &Command::Kill(all[0]));
    play.command(guest, Some(FIRST), &Command::Kill(all[0]));
    play.run_for(100);
    assert!(world(&play, guest).entity(all[0]).unwrap().dying);
    assert_eq!(play.engine(guest).refusals(), [Refusal::Spent]);
    play.run_for(1_000);
    assert_eq!(enemies(&play, guest), all[1..]);
}

#[test]
fn evict_sweeps_the_dying_too() {
    let (mut play, guest) = pair();
    play.run_until(DOCK_MS);
    let enemy = enemies(&play, HOST)[0];
    play.run_until(EVICT_MS - 100);
    play.command(HOST, None, &Command::Kill(enemy));
    play.run_until(EVICT_MS - 1);
    assert_eq!(play.ledger(guest).enemies, 3);
    play.run_until(EVICT_MS);
    assert_eq!([HOST, guest].map(|id| play.ledger(id).enemies), [0; 2]);
    play.run_for(1_000);
    assert_eq!(play.machine(guest).ending(), None);
}
