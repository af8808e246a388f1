//! The worked examples of the guides, played through.

use crate::{
    adventure::{Adventure, Command, GOLD, HEALTH, HIT, OPEN, VELOCITY},
    chests,
    things_util::*,
    traps::{SPRUNG, Traps, WOUNDS},
    util::{
        CLOSE_MS, DOCK_MS, EVICT_MS, FIRST, GUEST_PLAYER, HOST, HOST_PLAYER, PERIOD_MS, SECOND,
    },
};
use driftlands_rules::{
    defs::Object,
    harness::{Harness, MachineId},
    prelude::*,
};

fn chest(land: DockingId) -> ObjectId {
    ObjectId::new(Some(land), "hoard")
}

fn world(play: &Harness<Adventure>, id: MachineId) -> &World {
    play.machine(id).world()
}

/// The host's player and a guest stand east of the first land's chest.
fn at_the_chest() -> (Harness<Adventure>, MachineId) {
    let mut play = start(Adventure);
    let guest = play.join(GUEST_PLAYER);
    play.run_until(DOCK_MS + 100);
    for id in [HOST, guest] {
        play.engine_mut(id).body = on_land(&play, CHEST_CELL + Cell::new(1, 0));
    }
    play.run_for(200);
    (play, guest)
}

fn open_the_chest(play: &mut Harness<Adventure>) -> EntityId {
    play.command(HOST, Some(FIRST), &Command::Open(chest(FIRST)));
    play.run_for(200);
    world(play, HOST).entities_of_kind("boss")[0].id
}

#[test]
fn the_guides_chest_pays_once() {
    let mut play = start(chests::Chests);
    play.run_until(DOCK_MS + 100);
    play.engine_mut(HOST).body = on_land(&play, CHEST_CELL + Cell::new(1, 0));
    play.run_for(200);
    for _ in 0..2 {
        play.command(HOST, Some(FIRST), &chest(FIRST));
    }
    play.run_for(200);
    let world = play.machine(HOST).world();
    assert_eq!(world.value(HOST_PLAYER, chests::GOLD), Some(10));
    assert_eq!(play.engine(HOST).refusals(), [Refusal::Spent]);
}

#[test]
fn two_players_open_one_chest_in_one_tick_and_one_gets_it() {
    let (mut play, guest) = at_the_chest();
    for id in [HOST, guest] {
        play.command(id, Some(FIRST), &Command::Open(chest(FIRST)));
    }
    play.step(20);
    for id in [HOST, guest] {
        let gold = [HOST_PLAYER, GUEST_PLAYER].map(|player| world(&play, id).value(player, GOLD));
        assert_eq!(gold, [Some(10), None]);
        assert_eq!(world(&play, id).entities_of_kind("boss").len(), 1);
    }
    assert_eq!(play.engine(guest).refusals(), [Refusal::Spent]);
}

#[test]
fn a_late_joiner_and_a_slow_loader_never_see_the_chest_shut() {
    let (mut play, _) = at_the_chest();
    open_the_chest(&mut play);
    let late = play.join(PlayerId(3));
    let slow = play.join(PlayerId(4));
    play.engine_mut(slow).load_ms = 3_000;
    for _ in 0..200 {
        play.step(20);
        for id in [late, slow] {
            let world = world(&play, id);
            assert_eq!(
                world.land(FIRST).is_some(),
                world.value(chest(FIRST), OPEN) == Some(true)
            );
        }
    }
    assert!(play.machine(late).is_gate_open(0) && play.machine(slow).is_gate_open(0));
}

#[test]
fn a_resumed_world_has_the_chest_open_and_its_next_docking_has_it_shut() {
    let (mut play, _) = at_the_chest();
    let boss = open_the_chest(&mut play);
    let (mut play, warnings) = restart(&play, Adventure, |_| {});
    let guest = play.join(GUEST_PLAYER);
    play.run_for(100);
    assert_eq!(warnings, []);
    for id in [HOST, guest] {
        assert_eq!(world(&play, id).value(chest(FIRST), OPEN), Some(true));
        assert_eq!(world(&play, id).value(boss, HEALTH), Some(3));
        assert_eq!(world(&play, id).value(HOST_PLAYER, GOLD), Some(10));
    }
    play.run_for(PERIOD_MS);
    for id in [HOST, guest] {
        assert!(world(&play, id).object(chest(SECOND)).is_some());
        assert_eq!(world(&play, id).values(OPEN), []);
    }
}

#[test]
fn a_chest_needs_reach_and_an_open_land_whatever_land_the_command_names() {
    let (mut play, _) = at_the_chest();
    play.engine_mut(HOST).body = on_land(&play, Cell::new(5, 0));
    play.step(20);
    play.command(HOST, Some(FIRST), &Command::Open(chest(FIRST)));
    play.command(
        HOST,
        Some(FIRST),
        &Command::Open(ObjectId::new(Some(FIRST), "nothing")),
    );
    play.engine_mut(HOST).follows_snaps = false;
    play.run_until(CLOSE_MS + 100);
    play.command(HOST, None, &Command::Open(chest(FIRST)));
    play.step(20);
    assert_eq!(
        play.engine(HOST).refusals(),
        [Refusal::OutOfReach, Refusal::Missing, Refusal::Closed]
    );
}

#[test]
fn three_arrows_kill_the_boss_and_everyone_hears_each_hit() {
    let (mut play, guest) = at_the_chest();
    let boss = open_the_chest(&mut play);
    for health in [Some(2), Some(1), None] {
        play.command(guest, Some(FIRST), &Command::Shoot(Point::new(-1.0, 0.0)));
        play.run_for(1_000);
        assert_eq!(world(&play, guest).value(boss, HEALTH), health);
    }
    for id in [HOST, guest] {
        let hits = play
            .engine(id)
            .messages()
            .iter()
            .filter_map(|message| message.read(HIT));
        assert_eq!(hits.count(), 3);
        assert_eq!(play.ledger(id).game_entities, 0);
    }
}

#[test]
fn a_boss_and_an_arrow_in_flight_go_with_their_land_and_their_values() {
    let (mut play, guest) = at_the_chest();
    let boss = open_the_chest(&mut play);
    play.run_until(CLOSE_MS - 100);
    play.command(guest, Some(FIRST), &Command::Shoot(Point::new(-1.0, 0.2)));
    play.run_until(EVICT_MS - 20);
    for id in [HOST, guest] {
        assert_eq!(
            (
                play.ledger(id).game_entities,
                play.ledger(id).docking_values
            ),
            (2, 1)
        );
        assert!(play.engine(id).placed(boss).is_some());
    }
    play.step(20);
    for id in [HOST, guest] {
        let world = world(&play, id);
        assert!(world.lands().is_empty());
        assert_eq!(
            (
                play.ledger(id).game_entities,
                play.ledger(id).docking_values
            ),
            (0, 0)
        );
        assert!(world.values(HEALTH).is_empty() && world.values(VELOCITY).is_empty());
        assert_eq!(play.engine(id).placed(boss), None);
    }
}

#[test]
fn a_campfire_at_home_outlives_restarts() {
    let mut play = start(Adventure);
    play.run_for(100);
    let cell = play.engine(HOST).body.cell() + Cell::new(0, 1);
    for _ in 0..2 {
        play.command(HOST, None, &Command::LightFire(cell));
    }
    play.run_for(200);
    assert_eq!(play.engine(HOST).refusals(), [Refusal::Blocked]);
    let fires = world(&play, HOST).entities_of_kind("campfire");
    for _ in 0..3 {
        play = restart(&play, Adventure, |_| {}).0;
        let guest = play.join(GUEST_PLAYER);
        play.run_for(PERIOD_MS);
        assert_eq!(world(&play, guest).entities_of_kind("campfire"), fires);
        assert_eq!(
            play.engine(guest).placed(fires[0].id).unwrap().at,
            cell.centre()
        );
    }
}

#[test]
fn the_guides_trap_springs_again_only_once_it_is_armed() {
    let with_a_trap = definitions(|sources| {
        crag(sources).objects = vec![Object::new("spikes", "trap", CHEST_CELL)];
    });
    let mut play = Harness::new(with_a_trap, Traps, &HostOptions::new(1, None));
    let guest = play.join(GUEST_PLAYER);
    play.run_until(DOCK_MS + 100);
    let trap = ObjectId::new(Some(FIRST), "spikes");
    // Each stride but the first goes right over the trap.
    for (side, wait_ms, sprung, clip) in [
        (-1, 300, None, None),
        (1, 300, Some(1), Some(1)),
        (-1, 3_000, Some(1), None),
        (1, 300, Some(2), Some(1)),
    ] {
        play.engine_mut(guest).body = on_land(&play, CHEST_CELL + Cell::new(side, 0));
        play.run_for(wait_ms);
        let world = play.machine(guest).world();
        assert_eq!(world.value(trap, SPRUNG), sprung);
        assert_eq!(world.value(trap, driftlands_rules::CLIP), clip);
    }
    let wounds = play.machine(guest).world().value(GUEST_PLAYER, WOUNDS);
    assert!(matches!(wounds, Some(2..=12)));

    play.command(guest, None, &());
    play.command(guest, None, &());
    play.run_for(100);
    assert_eq!(play.engine(guest).refusals(), [Refusal::CoolingDown]);
}

#[test]
fn the_guides_second_version_keeps_an_absent_players_things() {
    use crate::inventory_v2::{Farming, INVENTORY, Item, Kind, MONEY, Purse};

    let mut first = start(Scripted::default());
    in_tick(&mut first, |turn| {
        let bag = serde_json::json!([{ "kind": "Seed", "count": 20 }]);
        turn.set(GUEST_PLAYER, Key::new("bag"), &bag).unwrap();
        turn.set(GUEST_PLAYER, Key::new("money"), &300_u32).unwrap();
    });
    let save = first.host().try_save().unwrap();
    let options = HostOptions::new(1, None);
    let resumed = driftlands_rules::Host::resume(definitions(|_| {}), Farming, &options, &save);
    let (second, warnings) = resumed.unwrap();

    assert_eq!(warnings, []);
    let world = second.machine().world();
    let seeds = Item {
        kind: Kind::Seed,
        count: 20,
        quality: 0,
    };
    assert_eq!(world.value(GUEST_PLAYER, INVENTORY), Some(vec![seeds]));
    assert_eq!(
        world.value(GUEST_PLAYER, MONEY),
        Some(Purse {
            coins: 300,
            gems: 0
        })
    );
}
