//! Values, one-off messages, spawned entities, and the searches.

use crate::{
    things_util::*,
    util::{DOCK_MS, EVICT_MS, FIRST, GUEST_PLAYER, HOST, HOST_PLAYER},
};
use driftlands_rules::{
    Client, Host,
    harness::{Harness, MachineId},
    limits,
    prelude::*,
    protocol::PeerId,
};

const COUNT: Key<u32> = Key::new("count");
const SECRET: Key<String> = Key::new("secret");
const HOME_SPOT: Point = Point::new(0.5, 0.5);

fn docked_pair() -> (Harness<Scripted>, MachineId) {
    let mut play = start(Scripted::default());
    let guest = play.join(GUEST_PLAYER);
    play.run_until(DOCK_MS + 100);
    (play, guest)
}

fn counts(play: &Harness<Scripted>, id: MachineId) -> Vec<u32> {
    let values = play.machine(id).world().values(COUNT);
    let mut counts: Vec<u32> = values.into_iter().map(|(_, count)| count).collect();
    counts.sort_unstable();
    counts
}

#[test]
fn each_owner_keeps_its_values_for_as_long_as_it_lasts() {
    let (mut play, guest) = docked_pair();
    in_tick(&mut play, |turn| {
        let enemy = turn.world().entities().last().unwrap().id;
        let guest = turn.world().player(GUEST_PLAYER).unwrap().id;
        let spark = turn.spawn(Spawn::new("spark", None, HOME_SPOT)).unwrap();
        let owners = [
            Owner::World,
            GUEST_PLAYER.into(),
            ObjectId::new(None, "gate").into(),
            FIRST.into(),
            ObjectId::new(Some(FIRST), "door").into(),
            enemy.into(),
            spark.into(),
            guest.into(),
        ];
        for (count, owner) in (0..).zip(owners) {
            turn.set(owner, COUNT, &count).unwrap();
        }
        assert_eq!(turn.set(EntityId(999), COUNT, &0), Err(Refusal::Missing));
    });
    assert_eq!(counts(&play, guest), [0, 1, 2, 3, 4, 5, 6, 7]);

    let (mut resumed, _) = restart(&play, Scripted::default(), |_| {});
    let late = resumed.join(PlayerId(3));
    resumed.run_for(100);
    assert_eq!(counts(&resumed, late), [0, 1, 2, 3, 4, 5]);

    play.leave(guest);
    play.run_until(EVICT_MS);
    assert_eq!(counts(&play, HOST), [0, 1, 2, 6]);
}

#[test]
fn a_client_hears_once_of_each_change_and_of_nothing_that_stayed() {
    let (mut play, guest) = docked_pair();
    let heard = |play: &Harness<Scripted>| {
        play.engine(guest)
            .value_changes()
            .iter()
            .filter(|id| id.is(COUNT))
            .count()
    };
    for (count, times) in [(1, 1), (1, 1), (2, 2)] {
        in_tick(&mut play, move |turn| turn.set(FIRST, COUNT, &count)).unwrap();
        assert_eq!(heard(&play), times);
    }
    in_tick(&mut play, |turn| turn.remove(FIRST, COUNT));
    assert_eq!((heard(&play), counts(&play, guest)), (3, vec![]));
    play.run_until(EVICT_MS);
    let last = play.engine(guest).value_changes().last().unwrap();
    assert!(last.is(GREETING) && last.owner() == Owner::Docking(FIRST));
}

#[test]
fn removing_a_private_value_leaves_the_other_players_and_the_public_one() {
    let (mut play, guest) = docked_pair();
    in_tick(&mut play, |turn| {
        turn.set(FIRST, COUNT, &1).unwrap();
        turn.set_private(FIRST, COUNT, HOST_PLAYER, &2).unwrap();
        turn.set_private(FIRST, COUNT, GUEST_PLAYER, &3).unwrap();
    });
    let seen_by = |play: &Harness<Scripted>, machine, player| {
        let world = play.machine(machine).world();
        (
            world.value(FIRST, COUNT),
            world.private_value(FIRST, COUNT, player),
        )
    };
    assert_eq!(seen_by(&play, guest, GUEST_PLAYER), (Some(1), Some(3)));

    in_tick(&mut play, |turn| {
        turn.remove_private(FIRST, COUNT, GUEST_PLAYER);
    });
    assert_eq!(seen_by(&play, guest, GUEST_PLAYER), (Some(1), None));
    assert_eq!(seen_by(&play, HOST, HOST_PLAYER), (Some(1), Some(2)));
}

#[test]
fn a_private_value_or_message_is_in_no_other_clients_bytes() {
    const WORDS: &str = "under the third palm";
    let mut play = start(Scripted::default());
    let mut clients = Vec::new();
    let mut heard = [false; 4];
    let mut join = |host: &mut Host<Scripted>, player: u64| {
        let mut client = Client::for_game::<driftlands_rules::NoGame>(
            host.machine().world().definitions().clone(),
        );
        let peer = PeerId(100 + clients.len() as u64);
        host.handle_connect(peer, PlayerId(player), 0);
        host.handle_message(peer, &client.poll_packet().unwrap().bytes, 0);
        clients.push(client);
    };
    // Players 2 and 3 are there when it is set. Then 4 joins, and 2 joins again.
    join(play.host_mut(), 2);
    join(play.host_mut(), 3);
    play.host().game().run_in_next_tick(|turn| {
        turn.set_private(Owner::World, SECRET, PlayerId(2), &WORDS.to_owned())
            .unwrap();
        turn.send(PlayerId(2), SECRET, &WORDS.to_owned()).unwrap();
    });
    play.host_mut().tick(0);
    join(play.host_mut(), 4);
    join(play.host_mut(), 2);
    play.host_mut().tick(1);
    while let Some((PeerId(peer), packet)) = play.host_mut().poll_packet() {
        let index = peer as usize - 100;
        heard[index] |= packet
            .bytes
            .windows(WORDS.len())
            .any(|bytes| bytes == WORDS.as_bytes());
        clients[index].handle_message(&packet.bytes, 1);
    }
    assert_eq!(heard, [true, false, false, true]);
    let rejoined = clients[3].machine().world();
    assert_eq!(
        rejoined
            .private_value(Owner::World, SECRET, PlayerId(2))
            .unwrap(),
        WORDS
    );
    assert_eq!(rejoined.value(Owner::World, SECRET), None);
    assert_eq!(
        clients[0]
            .machine_mut()
            .poll_message()
            .unwrap()
            .read(SECRET)
            .unwrap(),
        WORDS
    );
    let host = play.host_mut().machine_mut();
    assert_eq!(
        (host.poll_value_change(), host.poll_message()),
        (None, None)
    );

    let (resumed, _) = restart(&play, Scripted::default(), |_| {});
    let world = resumed.machine(HOST).world();
    assert!(world.value_ids().all(|id| id.viewer() == Some(PlayerId(2))));
    assert_eq!(
        world
            .private_value(Owner::World, SECRET, PlayerId(2))
            .unwrap(),
        WORDS
    );
}

#[test]
fn what_changes_every_tick_is_saved_but_is_no_cue_to_save() {
    let (mut play, _) = docked_pair();
    let revision = play.host().revision();
    for count in 0..50 {
        in_tick(&mut play, move |turn| {
            turn.set(HOST_PLAYER, COUNT, &count).unwrap();
            let spark = turn
                .spawn(Spawn::new("spark", None, HOME_SPOT).saved())
                .unwrap();
            turn.despawn(spark);
        });
    }
    assert_eq!(play.host().revision(), revision);
    assert_eq!(
        counts(&restart(&play, Scripted::default(), |_| {}).0, HOST),
        [49]
    );
}

#[test]
fn a_ground_entity_keeps_to_its_island_and_a_flying_one_to_the_world() {
    let (mut play, guest) = docked_pair();
    let ashore = on_land(&play, Cell::new(3, 3));
    let chest = on_land(&play, CHEST_CELL);
    let sea = Point::new(8.5, 5.5);
    let gull = in_tick(&mut play, move |turn| {
        let crab = |at| Spawn::new("crab", Some(FIRST), at);
        for blocked in [sea, chest, HOME_SPOT, Point::new(f32::NAN, 0.0)] {
            assert_eq!(turn.spawn(crab(blocked)), Err(Refusal::Blocked));
        }
        let walker = turn.spawn(crab(ashore)).unwrap();
        let gull = turn.spawn(crab(ashore).flying().look(7)).unwrap();
        for to in [sea, chest, HOME_SPOT] {
            assert!(!turn.move_entity(walker, to) && turn.move_entity(gull, to));
        }
        assert!(!turn.move_entity(gull, Point::new(1e6, 0.0)));
        let player = turn.world().player(HOST_PLAYER).unwrap().id;
        assert!(!turn.move_entity(player, HOME_SPOT) && !turn.despawn(player));
        gull
    });
    play.run_for(200);
    let pose = play.engine(guest).placed(gull).unwrap();
    assert_eq!((pose.at, pose.on, pose.look), (HOME_SPOT, Some(FIRST), 7));
}

#[test]
fn a_spawned_entity_is_not_placed_on_a_land_that_has_not_loaded() {
    let (mut play, _) = docked_pair();
    let slow = play.join(PlayerId(3));
    play.engine_mut(slow).load_ms = 2_000;
    play.run_for(100);
    let at = on_land(&play, Cell::new(3, 3));
    let boss = in_tick(&mut play, move |turn| {
        turn.spawn(Spawn::new("boss", Some(FIRST), at))
    })
    .unwrap();
    play.run_for(1_000);
    assert_eq!(
        (
            play.machine(slow).world().kind_of(boss),
            play.engine(slow).placed(boss)
        ),
        (Some("boss"), None)
    );
    play.run_for(1_500);
    assert_eq!(play.engine(slow).placed(boss).unwrap().at, at);
}

#[test]
fn a_node_regrows_on_every_machine() {
    let mut play = start(Regrowing);
    let guest = play.join(GUEST_PLAYER);
    play.run_until(DOCK_MS + 100);
    for (regrows, swings) in [(false, 2), (true, 3)] {
        play.command(guest, Some(FIRST), &regrows);
        play.run_for(100);
        assert_eq!(
            play.machine(guest).world().land(FIRST).unwrap().swings()[0],
            swings
        );
    }
}

struct Regrowing;

impl Game for Regrowing {
    type Command = bool;
    type Replicated = ();
    type Saved = ();

    fn resolve(
        &mut self,
        turn: &mut Turn<Self>,
        order: &Order,
        regrows: bool,
    ) -> Result<(), Refusal> {
        if regrows {
            return turn.regrow(FIRST, 0);
        }
        turn.harvest(order, 0, 100.0)?;
        Ok(())
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}

#[test]
fn near_finds_what_a_look_at_everything_would() {
    let (mut play, guest) = docked_pair();
    let spot = |index: u32| {
        Point::new(
            (index * 7 % 34) as f32 - 10.0,
            (index * 3 % 20) as f32 - 9.7,
        )
    };
    in_tick(&mut play, move |turn| {
        for index in 0..300 {
            let id = turn
                .spawn(Spawn::new("gull", None, HOME_SPOT).flying())
                .unwrap();
            assert!(turn.move_entity(id, spot(index)));
            if index % 3 == 0 {
                turn.despawn(id);
            }
        }
    });
    play.run_for(200);
    let world = play.machine(guest).world();
    let land = world.land(FIRST).unwrap();
    for (index, radius) in (0..60).zip([0.0, 1.0, 3.5, 9.0, f32::INFINITY].into_iter().cycle()) {
        let point = spot(index);
        let mut all = Vec::new();
        for entity in world.entities() {
            all.push((entity.pose.at.distance(point), Thing::Entity(entity.id)));
        }
        for object in [world.objects(None), world.objects(Some(FIRST))].concat() {
            all.push((object.distance_to(point), Thing::Object(object.id())));
        }
        for index in 0..6 {
            all.push((
                land.node_position(index.into()).unwrap().distance(point),
                Thing::Node { land: FIRST, index },
            ));
        }
        all.retain(|(distance, _)| *distance <= radius);
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        let expected: Vec<Thing> = all.into_iter().map(|(_, thing)| thing).collect();
        assert_eq!(world.near(point, radius), expected);
    }
    assert_eq!(world.near(HOME_SPOT, -20.0), []);
    assert_eq!(world.near(Point::new(f32::NAN, 0.0), 1.0), []);
    let taken = [
        land.node_position(0).unwrap(),
        on_land(&play, CHEST_CELL),
        play.engine(HOST).body,
        Point::new(8.5, 5.5),
    ];
    assert!(!taken.iter().any(|at| world.is_free(at.cell())));
    assert!(world.is_free(on_land(&play, Cell::new(3, 3)).cell()));
}

#[test]
fn each_limit_is_an_error_that_changes_nothing() {
    let mut play = start(Scripted::default());
    in_tick(&mut play, |turn| {
        let is_past_limit = |outcome| matches!(outcome, Err(Refusal::PastLimit(_)));
        assert!(is_past_limit(turn.set(
            Owner::World,
            SECRET,
            &"x".repeat(limits::VALUE_BYTES)
        )));
        assert!(is_past_limit(
            turn.send_to_all(SECRET, &"x".repeat(limits::VALUE_BYTES))
        ));
        let json = turn.send_to_all(Key::new("json"), &serde_json::json!(1));
        assert!(
            matches!(json, Err(Refusal::Invalid(words)) if words.contains("`json` could never be read back"))
        );

        let large = "x".repeat(limits::VALUE_BYTES - 10);
        for player in 0..6 {
            turn.set(PlayerId(player), SECRET, &large).unwrap();
        }
        assert!(is_past_limit(turn.set(PlayerId(6), SECRET, &large)));
        turn.replicate(0, Some(&large));
        assert_eq!(turn.world().replicated::<String>(0), None);
        for player in 0..6 {
            turn.remove(PlayerId(player), SECRET);
        }

        for player in 0..limits::VALUES as u64 {
            turn.set(PlayerId(player), COUNT, &0).unwrap();
        }
        assert!(is_past_limit(turn.set(Owner::World, COUNT, &0)));
        turn.set(PlayerId(0), COUNT, &1).unwrap();

        for _ in 0..limits::GAME_ENTITIES {
            turn.spawn(Spawn::new("spark", None, HOME_SPOT)).unwrap();
        }
        assert!(is_past_limit(
            turn.spawn(Spawn::new("spark", None, HOME_SPOT)).map(|_| ())
        ));
    });
    assert!(
        play.host_mut()
            .poll_notice()
            .unwrap()
            .contains("at most 24 MB")
    );
}
