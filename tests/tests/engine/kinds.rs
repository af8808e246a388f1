//! The prefabs in `data/kinds/`.

use driftlands::{Clip, Flipbook, Project, from_world, prelude::*, rules::defs::Object};
use driftlands_pipeline::scaffold;
use driftlands_tests::{Fixture, Rig, add_sprite, all_named, named_at, run};
use fyrox::{
    core::{math::Rect, pool::Handle},
    scene::{dim2::rectangle::Rectangle, node::Node},
};

const FIRST: DockingId = DockingId {
    socket: 0,
    cycle: 0,
    epoch: 0,
};

/// Each command is one step: harvest node 0, open the chest, or spawn a boss.
struct Steps;

impl Game for Steps {
    type Command = u8;
    type Replicated = ();
    type Saved = ();

    fn resolve(&mut self, turn: &mut Turn<Self>, order: &Order, step: u8) -> Result<(), Refusal> {
        let chest = turn
            .world()
            .object(ObjectId::new(Some(FIRST), "hoard"))
            .unwrap();
        match step {
            0 => turn.harvest(order, 0, 99.0).map(drop),
            1 => turn.set(turn.world().lasting(chest.id()), Flipbook::CLIP, &2),
            _ => turn
                .spawn(Spawn::new("boss", Some(FIRST), chest.centre()).look(3))
                .map(drop),
        }
    }

    fn save(&self) {}
    fn restore(&mut self, (): ()) {}
}

/// Each of these kinds is a sprite of that name, with four clips. `berry` has no prefab.
fn project() -> Fixture {
    let fixture = Fixture::meadow().without_spare_lands();
    let texture = fixture.write_sprite("data/sprites/things.png");
    for kind in ["driftwood", "shore", "crab", "gull", "chest", "boss"] {
        fixture.write_prefab(&format!("data/kinds/{kind}.rgs"), |graph| {
            let clips = (0..4).map(|clip| Clip::new(Rect::new(0, clip * 8, 8, 8), 1, 0.0));
            add_sprite(
                graph,
                named_at(kind, Point::default()).with_script(Flipbook::new(clips.collect())),
                texture,
            );
        });
    }
    fixture.paint("meadow", |land| {
        land.objects
            .push(Object::new("hoard", "chest", Cell::new(0, 0)));
    });
    fixture.paint_home(|home| {
        home.objects
            .push(Object::new("larder", "chest", Cell::new(1, 1)));
    });
    fixture.export();
    fixture
}

fn cells(rig: &Rig<Steps>, name: &str) -> Vec<Cell> {
    let nodes = all_named(rig.graph(), name).into_iter();
    let mut cells: Vec<Cell> = nodes
        .map(|node| from_world(rig.graph()[node].global_position()).cell())
        .collect();
    cells.sort_by_key(|cell| (cell.x, cell.y));
    cells
}

fn clip_of(rig: &Rig<Steps>, root: Handle<Node>) -> u32 {
    let sprite = &rig.graph()[rig.graph()[root].children()[0]];
    (sprite.cast::<Rectangle>().unwrap().uv_rect().y() * 4.0) as u32
}

#[test]
fn all_that_a_layout_fixes_is_made_in_slices_before_the_dock_and_goes_with_the_land() {
    let fixture = project();
    let mut rig = Rig::new(fixture.ship());
    rig.host(Steps);
    rig.run_until(900);
    let at_home = rig.graph().node_count();
    let sprites = |rig: &Rig<Steps>| {
        let nodes = rig.graph().linear_iter();
        nodes
            .filter(|node| node.cast::<Rectangle>().is_some())
            .count()
    };
    assert_eq!(sprites(&rig), 1);

    let mut most_in_a_frame = 0;
    while rig.now_ms < 5_980 {
        let before = sprites(&rig);
        rig.step(20);
        most_in_a_frame = most_in_a_frame.max(sprites(&rig) - before);
        rig.wait_for(|rig| rig.lands.ledger().loads_in_flight == 0);
    }
    // Home's chest, and the land's chest, 4 nodes, 5 scatter and 3 enemies.
    assert_eq!((sprites(&rig), most_in_a_frame), (14, 1));
    let before_dock = rig.graph().node_count();
    rig.run_until(6_300);
    assert_eq!(
        rig.graph().node_count(),
        before_dock + 1,
        "only the LandNet is new"
    );

    let land = rig.machine().world().land(FIRST).unwrap();
    let in_world = |picks: &[driftlands::rules::Pick]| {
        let of_shore = picks.iter().filter(|pick| pick.band == 0);
        let mut cells: Vec<Cell> = of_shore.map(|pick| pick.cell + land.offset()).collect();
        cells.sort_by_key(|cell| (cell.x, cell.y));
        cells
    };
    assert_eq!(cells(&rig, "driftwood"), in_world(&land.instance().nodes));
    assert_eq!(cells(&rig, "shore"), in_world(&land.instance().scatter));
    assert_eq!(cells(&rig, "chest"), [Cell::new(1, 1), land.offset()]);
    for enemy in rig
        .machine()
        .world()
        .entities()
        .iter()
        .filter(|entity| entity.kind.land().is_some())
    {
        let root = rig.lands.node_of(enemy.id).unwrap();
        assert!(rig.graph()[root].is_globally_enabled());
        assert_eq!(
            from_world(rig.graph()[root].global_position()),
            enemy.pose.at
        );
        assert_eq!(
            rig.lands.thing_of(rig.graph(), root),
            Some(Thing::Entity(enemy.id))
        );
    }

    rig.run_until(19_000);
    assert_eq!(rig.graph().node_count(), at_home);
    rig.leave_clean();
}

#[test]
fn clips_follow_wear_values_and_looks() {
    let fixture = project();
    let mut rig = Rig::new(Project::open(fixture.root()).unwrap());
    rig.host(Steps);
    rig.run_until(6_100);
    let node = rig
        .lands
        .node_of_thing(Thing::Node {
            land: FIRST,
            index: 0,
        })
        .unwrap();
    let chest = rig
        .lands
        .node_of_thing(Thing::Object(ObjectId::new(Some(FIRST), "hoard")))
        .unwrap();
    let mut wear = vec![clip_of(&rig, node)];
    for _ in 0..3 {
        rig.lands.command(Some(FIRST), &0);
        rig.step(20);
        wear.push(clip_of(&rig, node));
    }
    assert_eq!(wear, [0, 1, 2, 3]);

    assert_eq!(clip_of(&rig, chest), 0);
    rig.lands.command(Some(FIRST), &1);
    rig.lands.command(Some(FIRST), &2);
    rig.run_for(200);
    let boss = rig.machine().world().entities_of_kind("boss")[0].id;
    assert_eq!(
        [
            clip_of(&rig, chest),
            clip_of(&rig, rig.lands.node_of(boss).unwrap())
        ],
        [2, 3]
    );
    assert_eq!(
        rig.lands
            .docking_of(rig.graph(), all_named(rig.graph(), "boss")[0]),
        Some(FIRST)
    );

    rig.run_until(18_100);
    assert_eq!(cells(&rig, "boss"), []);
    rig.leave_clean();
}

#[test]
fn a_kind_that_is_damaged_or_uses_a_lands_file_is_named() {
    let fixture = project();
    run(fixture.root(), "lands check").ends_with(0);
    let atlas = {
        let mut id = None;
        fixture.paint("meadow", |land| id = Some(land.ids.of("atlas")));
        id.unwrap()
    };
    fixture.export();
    fixture.write_prefab("data/kinds/thief.rgs", |graph| {
        _ = add_sprite(graph, named_at("Sprite", Point::default()), atlas);
    });
    let first_finding = || {
        let checked = run(fixture.root(), "lands check --json")
            .ends_with(1)
            .json();
        let finding = &checked["findings"][0];
        format!("{} {}", finding["rule"], finding["file"])
    };
    assert_eq!(
        first_finding(),
        r#""kind.dependency" "data/kinds/thief.rgs""#
    );

    fixture.write("data/kinds/thief.rgs", "not a scene");
    assert_eq!(
        first_finding(),
        r#""prefab.dependency" "data/kinds/thief.rgs""#
    );
    let mut rig = Rig::new(Project::open(fixture.root()).unwrap());
    rig.host(Steps);
    assert_eq!(
        rig.lands.failure().unwrap().file.as_deref(),
        Some("data/kinds/thief.rgs")
    );
}

/// The rule and the file of each finding of `lands check`, which must exit with `code`.
fn findings(fixture: &Fixture, code: i32) -> Vec<String> {
    let checked = run(fixture.root(), "lands check --json")
        .ends_with(code)
        .json();
    let mut findings = Vec::new();
    for finding in checked["findings"].as_array().unwrap() {
        let [rule, file] = ["rule", "file"].map(|key| finding[key].as_str().unwrap());
        findings.push(format!("{rule} {file}"));
    }
    findings
}

#[test]
fn a_kind_may_not_use_the_markers_which_do_not_ship() {
    let fixture = project();
    let picture = fixture.write_sprite(&format!("{}/arrow.png", scaffold::MARKERS));
    fixture.write_prefab("data/kinds/sign.rgs", |graph| {
        _ = add_sprite(graph, named_at("Sprite", Point::default()), picture);
    });
    assert_eq!(
        findings(&fixture, 1),
        ["kind.dependency data/kinds/sign.rgs"]
    );
}

#[test]
fn a_kinds_bad_name_is_a_warning_at_every_check() {
    let fixture = project();
    fixture.write_prefab("data/kinds/Old Chest.rgs", |_| {});
    for _ in 0..2 {
        assert_eq!(
            findings(&fixture, 0),
            ["kind.name data/kinds/Old Chest.rgs"]
        );
    }
}

#[test]
fn a_kind_or_a_shared_asset_that_was_copied_with_its_meta_is_named() {
    let fixture = project();
    for (from, to) in [
        ("data/kinds/chest.rgs", "data/kinds/trap.rgs"),
        ("data/sprites/things.png", "data/sprites/trap.png"),
    ] {
        for suffix in ["", ".meta"] {
            fixture.write(
                &format!("{to}{suffix}"),
                fixture.read(&format!("{from}{suffix}")),
            );
        }
        let expected = [from, to].map(|file| format!("prefab.meta {file}"));
        assert_eq!(findings(&fixture, 1), expected);
        // A `.meta` that is left behind does no harm.
        fixture.remove(to);
    }
    assert!(findings(&fixture, 0).is_empty());
}
