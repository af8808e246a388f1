//! The sample's rules, played on the harness with the sample's own definitions.

use crate::{
    Beachcombing, Command, Saved,
    buildings::{self, HAVEN},
    enemies::GUARDIAN,
    health::{self, KNOCKED_OUT},
    inventory::{self, FLAME, Inventory, KEY},
};
use driftlands_project as project;
use driftlands_rules::{
    Host,
    defs::PoolEntry,
    harness::{Harness, MachineId},
    prelude::*,
};
use std::{collections::BTreeMap, sync::Arc};

const HOST: MachineId = MachineId::HOST;
const PLAYER: PlayerId = PlayerId(1);

/// A world in which `land` has just docked in the east, and the player has `carried` from an old save.
fn play(land: &str, carried: &[(&str, u32)]) -> Harness<Beachcombing> {
    let (mut sources, _) = project::read_sources("../../..".as_ref());
    sources.config.as_mut().unwrap().pool = vec![PoolEntry::new(land.into(), 1)];
    let inventory: Inventory = carried
        .iter()
        .map(|&(item, count)| (item.to_owned(), count))
        .collect();
    let mut game = Beachcombing::default();
    game.restore(Saved::V1(BTreeMap::from([(PLAYER, inventory)])));
    let mut play = Harness::new(
        Arc::new(sources.validate().unwrap()),
        game,
        &HostOptions::new(1, Some(PLAYER)),
    );
    play.run_until(10_100);
    play
}

fn world(play: &Harness<Beachcombing>) -> &World {
    play.machine(HOST).world()
}

fn count(play: &Harness<Beachcombing>, item: &str) -> u32 {
    inventory::count(&inventory::of(world(play), PLAYER), item)
}

/// Goes to the object `id` and uses it. It gives the refusal, if any.
fn use_object(
    play: &mut Harness<Beachcombing>,
    land: Option<DockingId>,
    id: &str,
) -> Option<Refusal> {
    let object = world(play).object(ObjectId::new(land, id)).unwrap();
    let refused_before = play.engine(HOST).refusals().len();
    play.engine_mut(HOST).body = object.centre() - Point::new(0.0, 1.0);
    play.step(20);
    play.command(HOST, land, &Command::Use(object.id()));
    play.step(20);
    play.engine(HOST).refusals().get(refused_before).cloned()
}

fn pools_haven(world: &World) -> bool {
    let pool = &world.schedule().plan().sockets[0].pool;
    pool.iter().any(|entry| *entry.template == *HAVEN)
}

#[test]
fn a_key_opens_the_vault_whose_guardian_gives_the_flame_that_calls_the_haven() {
    let mut play = play("meadow", &[("crystal", 3)]);
    let land = Some(DockingId::default());
    assert_eq!(
        use_object(&mut play, land, "gate"),
        Some(Refusal::Game("you lack 1 key".into()))
    );
    assert_eq!(use_object(&mut play, land, "cache"), None);
    assert_eq!(use_object(&mut play, land, "cache"), Some(Refusal::Spent));
    assert_eq!(use_object(&mut play, land, "gate"), None);
    assert_eq!(count(&play, KEY), 0);
    assert_eq!(use_object(&mut play, land, "hoard"), None);
    assert_eq!(
        use_object(&mut play, None, "lighthouse"),
        Some(Refusal::Game("you lack 1 flame".into()))
    );

    let guardian = world(&play).entities_of_kind(GUARDIAN)[0].id;
    for _ in 0..16 {
        play.engine_mut(HOST).body = world(&play).entity(guardian).unwrap().pose.at;
        play.step(1);
        play.command(HOST, land, &Command::Attack(guardian));
        play.step(1);
    }
    assert_eq!(count(&play, FLAME), 1);
    assert!(!pools_haven(world(&play)));
    assert_eq!(use_object(&mut play, None, "lighthouse"), None);
    play.run_for(1_000);
    assert!(world(&play).entity(guardian).is_none() && pools_haven(world(&play)));
    assert_eq!(count(&play, "crystal") + count(&play, FLAME), 0);
}

#[test]
fn what_is_built_lasts_and_is_paid_for_once() {
    let mut play = play("meadow", &[("driftwood", 13), ("berries", 6)]);
    for building in ["workbench", "herb_bed"] {
        assert_eq!(use_object(&mut play, None, building), None);
        assert_eq!(use_object(&mut play, None, building), Some(Refusal::Spent));
    }
    let options = HostOptions::new(1, Some(PLAYER));
    let (host, _) = Host::resume(
        play.definitions().clone(),
        Beachcombing::default(),
        &options,
        &play.host().try_save().unwrap(),
    )
    .unwrap();
    let mut play = Harness::around(host);
    play.step(20);
    assert!(buildings::WORKBENCH.is_built(world(&play)));
    assert_eq!(
        (count(&play, "driftwood"), health::full_hearts(world(&play))),
        (1, 8)
    );
}

#[test]
fn biters_and_shooters_knock_a_player_out_who_wakes_at_home_with_their_loot() {
    for (land, kind, distance) in [("meadow", "slime", 0.5), ("marsh", "wisp", 2.0)] {
        let mut play = play(land, &[("berries", 2)]);
        let enemy = world(&play).entities_of_kind(kind)[0];
        let spots = [
            Point::new(distance, 0.0),
            Point::new(-distance, 0.0),
            Point::new(0.0, distance),
        ]
        .map(|offset| enemy.pose.at + offset);
        play.engine_mut(HOST).body = spots
            .into_iter()
            .find(|spot| world(&play).is_passable(spot.cell()))
            .unwrap();
        play.run_for(20_000);

        let engine = play.engine(HOST);
        assert!(
            engine
                .messages()
                .iter()
                .any(|message| message.read(KNOCKED_OUT).is_some()),
            "{kind}"
        );
        assert_eq!(
            engine.body,
            play.definitions().config().sockets[0].deposit.centre()
        );
        assert_eq!(count(&play, "berries"), 2);
        if kind == "wisp" {
            assert!(engine.peak().game_entities > 0);
        }
    }
}

#[test]
fn ten_times_the_enemies_take_at_most_twelve_times_the_reads() {
    let [few, many] = [25, 250].map(|enemies| {
        let (mut sources, _) = project::read_sources("../../..".as_ref());
        sources.config.as_mut().unwrap().pool = vec![PoolEntry::new("meadow".into(), 1)];
        let land = sources.lands.get_mut("meadow").unwrap();
        land.template.as_mut().unwrap().enemies.count = enemies;
        let cells = land.cells.as_mut().unwrap();
        let is_free = |cell: &Cell| {
            !cells.objects.iter().any(|object| object.contains(*cell))
                && !cells.candidates.values().any(|band| band.contains(cell))
        };
        cells.spawn_points = cells.walkable.cells().filter(is_free).collect();
        let definitions = Arc::new(sources.validate().unwrap());
        let options = HostOptions::new(1, Some(PLAYER));
        let mut play = Harness::new(definitions, Beachcombing::default(), &options);
        play.run_until(10_100);
        assert!(world(&play).entities().len() > enemies as usize);

        let before = driftlands_rules::harness::items_read();
        play.run_for(1_000);
        driftlands_rules::harness::items_read() - before
    });
    assert!(many <= 12 * few, "{few} became {many}");
}
