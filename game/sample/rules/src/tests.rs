//! The sample's rules, played on the harness with the sample's own definitions.

use crate::{
    Beachcombing, Command, Saved,
    buildings::{self, HAVEN},
    chests,
    enemies::GUARDIAN,
    health::{self, KNOCKED_OUT},
    inventory::{self, FLAME, Inventory, KEY},
    pieces::{self, Piece},
    signs,
};
use driftlands_project as project;
use driftlands_rules::{
    CLIP, Definitions, Host, Save, Side,
    defs::{Kind, KindProperty, PoolEntry, Property, Role, Sources},
    harness::{Harness, MachineId},
    prelude::*,
};
use std::{collections::BTreeMap, fs, path::Path, sync::Arc};

const HOST: MachineId = MachineId::HOST;
const PLAYER: PlayerId = PlayerId(1);

/// A world in which `land` has just docked in the east, and the player has `carried` from an old save.
fn play(land: &str, carried: &[(&str, u32)]) -> Harness<Beachcombing> {
    play_edited(land, carried, |_| {})
}

fn play_edited(
    land: &str,
    carried: &[(&str, u32)],
    edit: impl FnOnce(&mut Sources),
) -> Harness<Beachcombing> {
    let (mut sources, _) = project::read_sources("../../..".as_ref());
    edit(&mut sources);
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
    let below = object.centre() - Point::new(0.0, 1.0);
    act(play, below, land, Command::Use(object.id()))
}

/// Stands at `at` and gives `command`. It gives the refusal, if any.
fn act(
    play: &mut Harness<Beachcombing>,
    at: Point,
    land: Option<DockingId>,
    command: Command,
) -> Option<Refusal> {
    let refused_before = play.engine(HOST).refusals().len();
    play.engine_mut(HOST).body = at;
    play.step(20);
    play.command(HOST, land, &command);
    play.step(20);
    play.engine(HOST).refusals().get(refused_before).cloned()
}

fn hit(play: &mut Harness<Beachcombing>, enemy: EntityId, times: u32) {
    for _ in 0..times {
        let pose = world(play).entity(enemy).unwrap().pose;
        play.engine_mut(HOST).body = pose.at;
        play.step(1);
        play.command(HOST, pose.on, &Command::Attack(enemy));
        play.step(1);
    }
}

fn resume(definitions: Arc<Definitions>, save: &Save) -> Harness<Beachcombing> {
    let options = HostOptions::new(1, Some(PLAYER));
    let (host, _) = Host::resume(definitions, Beachcombing::default(), &options, save).unwrap();
    let mut play = Harness::around(host);
    play.step(20);
    play
}

fn restart(play: &Harness<Beachcombing>) -> Harness<Beachcombing> {
    resume(play.definitions().clone(), &play.host().try_save().unwrap())
}

/// Meadow is in the east and the north, and the guardian has been released in the east.
fn release_guardian() -> (Harness<Beachcombing>, EntityId) {
    let mut play = play("meadow", &[(KEY, 1)]);
    play.run_until(25_100);
    for object in ["gate", "hoard"] {
        assert_eq!(
            use_object(&mut play, Some(DockingId::default()), object),
            None
        );
    }
    let guardian = world(&play).entities_of_kind(GUARDIAN)[0].id;
    (play, guardian)
}

/// Waits at home until the lands that are docked have left, and the next has come in the east.
fn wait_for_next_visit(play: &mut Harness<Beachcombing>) {
    play.engine_mut(HOST).body = Cell::new(0, 0).centre();
    while world(play).now_ms() < 101_000 {
        play.step(500);
    }
}

fn pools_haven(world: &World) -> bool {
    let pool = &world.schedule().plan().sockets[0].pool;
    pool.iter().any(|entry| *entry.template == *HAVEN)
}

fn declare(sources: &mut Sources, id: &str, is: Role, defaults: &[(&str, Property)]) {
    let mut kind = Kind::new(is);
    for (name, default) in defaults {
        let property = KindProperty::with_default(default.clone());
        kind.properties.insert((*name).to_owned(), property);
    }
    sources.kinds.insert(id.to_owned(), Some(kind));
}

/// Meadow's one enemy is of a kind that no Rust names, and has this number.
fn meet_a_bat(name: &str, number: f64) -> (Harness<Beachcombing>, Entity) {
    let play = play_edited("meadow", &[], |sources| {
        declare(
            sources,
            "bat",
            Role::Enemy,
            &[(name, Property::Number(number))],
        );
        let meadow = sources.lands.get_mut("meadow").unwrap();
        let enemies = &mut meadow.template.as_mut().unwrap().enemies;
        enemies.count = 1;
        enemies.kinds.truncate(1);
        enemies.kinds[0].kind = "bat".into();
    });
    let bat = world(&play).entities_of_kind("bat")[0];
    (play, bat)
}

#[test]
fn an_enemy_has_the_health_of_its_kind() {
    let (mut play, bat) = meet_a_bat("health", 7.0);
    hit(&mut play, bat.id, 6);
    assert_eq!(count(&play, inventory::TROPHY), 0);
    hit(&mut play, bat.id, 1);
    assert_eq!(count(&play, inventory::TROPHY), 1);
}

#[test]
fn an_enemy_has_the_damage_of_its_kind() {
    let (mut play, bat) = meet_a_bat("damage", 4.0);
    play.engine_mut(HOST).body = bat.pose.at;
    play.run_for(200);
    let player = world(&play).player(PLAYER).unwrap().id;
    assert_eq!(health::wounds(world(&play), player), 4);
}

#[test]
fn an_enemy_has_the_speed_of_its_kind() {
    let (mut play, bat) = meet_a_bat("speed", 0.5);
    let spots = Side::ALL.map(|side| bat.pose.at.cell().toward(side).toward(side).centre());
    let is_open = |spot: &Point| {
        world(&play).is_passable(spot.cell()) && world(&play).can_see(bat.pose.at, *spot)
    };
    play.engine_mut(HOST).body = spots.into_iter().find(is_open).unwrap();
    play.run_for(1_000);
    let at = world(&play).entity(bat.id).unwrap().pose.at;
    assert!((0.4..0.6).contains(&at.distance(bat.pose.at)), "{at:?}");
}

#[test]
fn a_node_gives_the_loot_of_its_kind() {
    let mut play = play_edited("meadow", &[], |sources| {
        let loot = [
            ("loot", Property::Text("nugget".into())),
            ("amount", Property::Number(4.0)),
        ];
        declare(sources, "gold", Role::Node, &loot);
        for band in &mut sources.config.as_mut().unwrap().bands {
            band.node = "gold".into();
        }
    });
    let land = DockingId::default();
    let at = world(&play).land(land).unwrap().node_position(0).unwrap();
    assert_eq!(act(&mut play, at, Some(land), Command::Harvest(0)), None);
    assert_eq!((count(&play, "nugget"), count(&play, "gold")), (4, 0));
}

#[test]
fn the_sign_is_read_from_beside_it() {
    let play = play("meadow", &[]);
    let read_from = |y| signs::text_near(world(&play), Cell::new(7, y).centre());
    assert!(read_from(1).unwrap().starts_with("Welcome home."));
    assert_eq!(read_from(-1), None);
}

#[test]
fn the_lever_opens_the_way_to_the_stores_for_good() {
    let mut play = play("meadow", &[]);
    let [outside, inside] = [0, -6].map(|y| Cell::new(7, y).centre());
    assert_eq!(world(&play).path(outside, inside), None);
    let pull = || Command::Use(ObjectId::new(None, "lever"));
    let by_lever = Cell::new(3, -5).centre();
    assert_eq!(act(&mut play, by_lever, None, pull()), None);

    let mut play = restart(&play);
    assert!(world(&play).path(outside, inside).is_some());
    assert_eq!(world(&play).clip_of(ObjectId::new(None, "door")), 1);
    assert_eq!(act(&mut play, by_lever, None, pull()), Some(Refusal::Spent));
    let open = Command::Use(ObjectId::new(None, "stores"));
    assert_eq!(act(&mut play, inside, None, open), None);
    assert_eq!(count(&play, "driftwood"), 3);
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
    hit(&mut play, guardian, 16);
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
    let play = restart(&play);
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
fn a_land_on_two_piers_has_one_guardian() {
    let (mut play, _) = release_guardian();
    let twin = Some(world(&play).land_at_socket(1).unwrap().id());
    assert_eq!(use_object(&mut play, twin, "hoard"), Some(Refusal::Spent));
    assert_eq!(world(&play).entities_of_kind(GUARDIAN).len(), 1);
}

#[test]
fn a_wounded_guardian_comes_back() {
    let (mut play, guardian) = release_guardian();
    hit(&mut play, guardian, 5);
    wait_for_next_visit(&mut play);
    assert_eq!(health::wounds(world(&play), guardian), 5);
}

#[test]
fn a_beaten_guardian_stays_beaten() {
    let (mut play, guardian) = release_guardian();
    hit(&mut play, guardian, 16);
    let mut play = restart(&play);
    wait_for_next_visit(&mut play);
    let land = Some(world(&play).land_at_socket(0).unwrap().id());
    assert_ne!(land, Some(DockingId::default()));
    assert_eq!(use_object(&mut play, land, "hoard"), Some(Refusal::Spent));
    assert!(world(&play).entities_of_kind(GUARDIAN).is_empty());
    assert!(!chests::is_open(world(&play), ObjectId::new(land, "cache")));
}

#[test]
fn the_guardian_of_a_released_save_stays_beaten() {
    let root = Path::new("../../../tests/released/v2/project");
    let definitions = project::read_sources(root).0.validate().unwrap();
    let save = Save::from_bytes(&fs::read(root.join("sample.save")).unwrap()).unwrap();
    let mut play = resume(Arc::new(definitions), &save);
    let grace = PlayerId(14_499_107_461_865_190_657);
    assert_eq!(inventory::of(world(&play), grace)["crystal"], 9);

    let guardian = world(&play).entities_of_kind(GUARDIAN)[0];
    hit(&mut play, guardian.id, 16);
    let hoard = world(&play).lasting(ObjectId::new(guardian.pose.on, "hoard"));
    assert_eq!(world(&play).value(hoard, CLIP), Some(1));
}

#[test]
fn a_wall_hides_a_player_from_the_guardian() {
    let (play, guardian) = release_guardian();
    let start = world(&play).entity(guardian).unwrap().pose.at;
    let gate = ObjectId::new(Some(DockingId::default()), "gate");
    let behind_vault = world(&play).object(gate).unwrap().centre() + Point::new(2.0, 2.0);
    assert!(!world(&play).can_see(start, behind_vault));
    // A restart makes it forget where it saw the player.
    let mut play = restart(&play);
    play.engine_mut(HOST).body = behind_vault;
    play.run_for(200);
    assert_eq!(world(&play).entity(guardian).unwrap().pose.look, 0);
}

#[test]
fn the_guardian_follows_a_player_round_the_vault() {
    let (mut play, guardian) = release_guardian();
    let gate = ObjectId::new(Some(DockingId::default()), "gate");
    let gate = world(&play).object(gate).unwrap().centre();
    let goal = gate + Point::new(2.0, 2.0);
    for at in [gate + Point::new(2.0, -1.0), goal] {
        play.engine_mut(HOST).body = at;
        play.run_for(200);
    }
    let is_there = |play: &Harness<Beachcombing>| {
        world(play).entity(guardian).unwrap().pose.at.distance(goal) < 1.2
    };
    assert!((0..60).any(|_| {
        play.run_for(100);
        is_there(&play)
    }));
}

#[test]
fn pieces_are_paid_for_and_paid_back() {
    let mut play = play("meadow", &[("driftwood", 3)]);
    let (pier, water) = (Cell::new(13, 1).centre(), Cell::new(13, 2));
    for piece in [Piece::Plank, Piece::Fence] {
        assert_eq!(
            act(&mut play, pier, None, Command::Place(piece, water)),
            None
        );
        assert_eq!(world(&play).is_passable(water), piece == Piece::Plank);
    }
    let another = Command::Place(Piece::Plank, Cell::new(12, 2));
    let lack = Refusal::Game("you lack 2 driftwood".into());
    assert_eq!(act(&mut play, pier, None, another), Some(lack));

    let mut play = restart(&play);
    for driftwood in [1, 3] {
        assert_eq!(act(&mut play, pier, None, Command::TakeUp(water)), None);
        assert_eq!(count(&play, "driftwood"), driftwood);
    }
    assert!(!world(&play).is_passable(water));
}

#[test]
fn a_refused_piece_costs_nothing() {
    let mut play = play("meadow", &[("driftwood", 3)]);
    let deposit = play.definitions().config().sockets[0].deposit;
    for (piece, cell) in [
        (Piece::Fence, deposit),
        (Piece::Plank, deposit + Cell::new(2, 0)),
        (Piece::Fence, Cell::new(-8, 0)),
    ] {
        let place = Command::Place(piece, cell);
        assert!(act(&mut play, Cell::new(8, 0).centre(), None, place).is_some());
    }
    assert_eq!(count(&play, "driftwood"), 3);
}

#[test]
fn fences_join_their_neighbours() {
    let mut play = play("meadow", &[("driftwood", 3)]);
    let cells = [Cell::new(12, 0), Cell::new(13, 0), Cell::new(13, 1)];
    let mut looks = Vec::new();
    for cell in cells {
        let place = Command::Place(Piece::Fence, cell);
        assert_eq!(
            act(&mut play, Cell::new(12, -1).centre(), None, place),
            None
        );
    }
    for cell in cells {
        let (fence, _) = pieces::top_at(world(&play), cell).unwrap();
        looks.push(world(&play).entity(fence).unwrap().pose.look);
    }
    assert_eq!(looks, [1 + 2, 1 + 1 + 4, 1]);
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
