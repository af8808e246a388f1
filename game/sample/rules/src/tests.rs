//! The sample's rules, played on the harness with the sample's own definitions.

use crate::{
    Beachcombing, Command, Saved,
    buildings::{self, HAVEN},
    chests,
    enemies::GUARDIAN,
    health::{self, KNOCKED_OUT},
    inventory::{self, FLAME, Inventory, KEY},
    pieces::{self, Piece},
};
use driftlands_project as project;
use driftlands_rules::{
    CLIP, Definitions, Host, Save,
    defs::PoolEntry,
    harness::{Harness, MachineId},
    prelude::*,
};
use std::{collections::BTreeMap, fs, path::Path, sync::Arc};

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
