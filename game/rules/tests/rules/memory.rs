//! What a land remembers from one visit to the next.

use crate::{
    shrine,
    things_util::{self, LAIR_CELL, Scripted, crag, in_tick, on_land},
    util::{DOCK_MS, EVICT_MS, FIRST, GUEST_PLAYER, HOST, HOST_PLAYER, PERIOD_MS, SECOND, only},
};
use driftlands_rules::{
    CLIP, Sources,
    defs::{Object, Property, Seconds},
    harness::{Harness, sample_sources},
    limits,
    prelude::*,
};
use std::iter;

type Play = Harness<Scripted>;

pub const BEATEN: Key<bool> = Key::new("beaten");
const LOOT: Key<u32> = Key::new("loot");
/// The first visit to the second pier.
pub const TWIN: DockingId = DockingId { socket: 1, ..FIRST };
/// No node ever falls here.
pub const PLOT_CELL: Cell = Cell::new(3, 3);

pub fn docked() -> Play {
    let mut play = things_util::start(Scripted::default());
    skip_to(&mut play, DOCK_MS);
    play
}

/// As [`docked`], with a second pier to which the same land comes at `twin_dock_ms`.
pub fn docked_with_twin(twin_dock_ms: u64) -> Play {
    let definitions = things_util::definitions(|sources| add_twin_pier(sources, twin_dock_ms));
    let options = HostOptions::new(1, Some(HOST_PLAYER));
    let mut play = Harness::new(definitions, Scripted::default(), &options);
    skip_to(&mut play, DOCK_MS);
    play
}

pub fn add_twin_pier(sources: &mut Sources, twin_dock_ms: u64) {
    let config = sources.config.insert(sample_sources().config.unwrap());
    only("crag", 2)(config);
    config.tide.period_seconds = Seconds(40.0);
    config.sockets[1].offset_seconds = Seconds(twin_dock_ms as f64 / 1000.0);
}

/// Runs in long frames until just after the world time `ms`.
pub fn skip_to(play: &mut Play, ms: u64) {
    while world(play).now_ms() < ms {
        play.step(500);
    }
    play.run_for(60);
}

pub fn world(play: &Play) -> &World {
    play.machine(HOST).world()
}

pub fn notices(play: &mut Play) -> String {
    iter::from_fn(|| play.host_mut().poll_notice()).collect()
}

/// Keeps a thing with 7 loot on `cell` of `land`.
pub fn keep(play: &mut Play, land: DockingId, cell: Cell, finish: fn(Spawn) -> Spawn) -> EntityId {
    let at = (cell + world(play).land(land).unwrap().offset()).centre();
    in_tick(play, move |turn| {
        let spawn = finish(Spawn::new("hoard", Some(land), at).kept());
        let id = turn.spawn(spawn).unwrap();
        turn.set(id, LOOT, &7).unwrap();
        id
    })
}

pub fn solid(spawn: Spawn) -> Spawn {
    spawn.fixed(Footing::Solid)
}

/// A world between two visits, whose land has a beaten boss, a lit chest and a kept thing.
pub fn remembering() -> (Play, EntityId) {
    let mut play = docked();
    let id = keep(&mut play, FIRST, PLOT_CELL, |spawn| spawn);
    in_tick(&mut play, |turn| {
        let land = turn.world().lasting(FIRST);
        let chest = turn.world().lasting(ObjectId::new(Some(FIRST), "hoard"));
        turn.set(land, BEATEN, &true).unwrap();
        turn.set(chest, CLIP, &2).unwrap();
        turn.set_private(land, LOOT, GUEST_PLAYER, &3).unwrap();
    });
    skip_to(&mut play, EVICT_MS);
    (play, id)
}

#[track_caller]
pub fn assert_remembers(world: &World, id: EntityId) {
    let land = world.land_at_socket(0).unwrap();
    assert_eq!(world.value(world.lasting(land.id()), BEATEN), Some(true));
    assert_eq!(world.clip_of(ObjectId::new(Some(land.id()), "hoard")), 2);
    assert_eq!(world.value(id, LOOT), Some(7));
}

#[test]
fn a_client_has_what_a_land_remembers_only_while_it_is_docked() {
    let (mut play, id) = remembering();
    let guest = play.join(GUEST_PLAYER);
    play.run_for(100);
    let land = world(&play).template("crag").unwrap();
    assert_eq!(world(&play).value(land, BEATEN), Some(true));
    assert_eq!(play.machine(guest).world().value_ids().count(), 0);

    skip_to(&mut play, DOCK_MS + PERIOD_MS);
    assert_remembers(play.machine(guest).world(), id);
    skip_to(&mut play, EVICT_MS + PERIOD_MS);
    assert_eq!(play.machine(guest).world().value_ids().count(), 0);
}

#[test]
fn a_private_lasting_value_reaches_its_viewer_alone() {
    let (mut play, _) = remembering();
    let guests = [GUEST_PLAYER, PlayerId(3)].map(|player| play.join(player));
    skip_to(&mut play, DOCK_MS + PERIOD_MS);
    let land = world(&play).lasting(SECOND);
    let seen = guests.map(|id| {
        play.machine(id)
            .world()
            .private_value(land, LOOT, GUEST_PLAYER)
    });
    assert_eq!(seen, [Some(3), None]);
}

#[test]
fn the_clip_of_a_visit_hides_the_lasting_one() {
    let (mut play, _) = remembering();
    skip_to(&mut play, DOCK_MS + PERIOD_MS);
    let chest = ObjectId::new(Some(SECOND), "hoard");
    in_tick(&mut play, move |turn| turn.set(chest, CLIP, &0).unwrap());
    assert_eq!(world(&play).clip_of(chest), 0);
}

#[test]
fn a_door_that_is_opened_for_good_is_open_at_every_pier_and_visit() {
    let mut play = docked_with_twin(DOCK_MS);
    let door = |land| ObjectId::new(Some(land), "door");
    in_tick(&mut play, move |turn| {
        turn.set_solid_for_good(door(FIRST), false).unwrap();
    });
    assert!(world(&play).passable_objects().eq([FIRST, TWIN].map(door)));
    skip_to(&mut play, DOCK_MS + 40_000);
    assert!(!world(&play).object(door(SECOND)).unwrap().is_solid());
}

#[test]
fn a_kept_thing_comes_back_at_another_pier() {
    for finish in [solid, |spawn| spawn, Spawn::roaming] {
        let mut play = docked_with_twin(20_000);
        let id = keep(&mut play, FIRST, PLOT_CELL, finish);
        skip_to(&mut play, EVICT_MS);
        assert_eq!(world(&play).entity(id), None);

        skip_to(&mut play, 20_000);
        let pose = world(&play).entity(id).unwrap().pose;
        let cell = PLOT_CELL + world(&play).land(TWIN).unwrap().offset();
        assert_eq!((pose.at, pose.on), (cell.centre(), Some(TWIN)));
        assert_eq!(world(&play).value(id, LOOT), Some(7));
    }
}

#[test]
fn a_kept_floor_comes_back_under_what_stood_on_it() {
    let mut play = docked_with_twin(20_000);
    let water = Cell::new(6, 3);
    keep(&mut play, FIRST, water, |it| it.fixed(Footing::Floor));
    keep(&mut play, FIRST, water, solid);
    skip_to(&mut play, 20_000);
    let offset = world(&play).land(TWIN).unwrap().offset();
    assert_eq!(world(&play).built_on(water + offset).count(), 2);
}

#[test]
fn a_twin_visit_comes_without_the_kept_things() {
    let mut play = docked_with_twin(11_000);
    keep(&mut play, FIRST, PLOT_CELL, solid);
    skip_to(&mut play, 11_000);
    assert_eq!(world(&play).lands().len(), 2);
    assert_eq!(world(&play).entities_of_kind("hoard").len(), 1);
}

#[test]
fn of_two_things_that_twins_built_on_one_cell_the_later_waits_for_room() {
    let mut play = docked_with_twin(DOCK_MS + 500);
    skip_to(&mut play, DOCK_MS + 500);
    let [first, later] = [FIRST, TWIN].map(|land| keep(&mut play, land, PLOT_CELL, solid));
    skip_to(&mut play, DOCK_MS + 40_000);
    assert!(notices(&mut play).contains("wait for a later one: 1 in all"));
    assert!(world(&play).entity(first).is_some());
    skip_to(&mut play, DOCK_MS + 40_500);
    assert_eq!(world(&play).value(later, LOOT), Some(7));
}

#[test]
fn things_at_rest_count_toward_the_limit() {
    let mut play = docked();
    let at = on_land(&play, LAIR_CELL);
    in_tick(&mut play, move |turn| {
        for _ in 0..limits::GAME_ENTITIES {
            turn.spawn(Spawn::new("bat", Some(FIRST), at).kept())
                .unwrap();
        }
    });
    play.step(4_000);
    play.step(4_000);
    play.step(4_000);
    assert!(world(&play).lands().is_empty());
    let one_more = Spawn::new("bat", None, Point::default());
    let outcome = in_tick(&mut play, |turn| turn.spawn(one_more));
    assert!(matches!(outcome, Err(Refusal::PastLimit(_))), "{outcome:?}");
}

#[test]
fn values_at_rest_count_toward_the_limit() {
    let (mut play, _) = remembering();
    let room = in_tick(&mut play, |turn| {
        let key = |number: &usize| Key::named(number.to_string());
        (0..)
            .take_while(|it| turn.set(Owner::Session, key(it), &()).is_ok())
            .count()
    });
    assert_eq!(room, limits::VALUES - 4);
}

/// Its one command lights the shrine, and beats the boss.
struct Pilgrimage;

impl Game for Pilgrimage {
    type Command = ObjectId;
    type Replicated = ();
    type Saved = ();

    fn docked(&mut self, turn: &mut Turn<Self>, land: DockingId, _: Start) {
        shrine::wake_boss(turn, land).unwrap();
    }

    fn resolve(&mut self, turn: &mut Turn<Self>, by: &Order, id: ObjectId) -> Result<(), Refusal> {
        turn.despawn(turn.world().entities_of_kind("boss")[0].id);
        shrine::light(turn, by, id)
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}

#[test]
fn the_guides_boss_stays_dead_and_its_shrine_lit() {
    let definitions = things_util::definitions(|sources| {
        let mut lair = Object::new("lair", "shrine", PLOT_CELL);
        let object = "door".into();
        lair.properties
            .insert("door".into(), Property::Object { object });
        crag(sources).objects.push(lair);
    });
    let mut play = Harness::new(
        definitions,
        Pilgrimage,
        &HostOptions::new(1, Some(HOST_PLAYER)),
    );
    play.run_until(DOCK_MS + 100);
    play.engine_mut(HOST).body = on_land(&play, PLOT_CELL);
    play.run_for(100);
    play.command(HOST, Some(FIRST), &ObjectId::new(Some(FIRST), "lair"));
    play.run_for(PERIOD_MS);

    let world = play.machine(HOST).world();
    assert_eq!(world.entities_of_kind("boss"), []);
    assert_eq!(world.clip_of(ObjectId::new(Some(SECOND), "lair")), 1);
    assert!(
        world
            .passable_objects()
            .eq([ObjectId::new(Some(SECOND), "door")])
    );
}
