//! Objects: their JSON, their rules, the layout around them, doors, and edits under a save.

use crate::{
    things_util::*,
    util::{DOCK_MS, FIRST, GUEST_PLAYER, HOST, HOST_PLAYER, PERIOD_MS, SECOND, template_of},
};
use driftlands_rules::{
    LandInstance, Mask, Sources,
    defs::{self, Cells, Object, Property},
    harness::{Harness, sample_definitions},
    prelude::*,
};

const MARK: Key<u8> = Key::new("mark");

#[test]
fn objects_are_written_as_the_manual_says_and_left_out_when_there_are_none() {
    let mut sources = sources();
    let cells = crag(&mut sources);
    cells.objects[1].size = [2, 3];
    let properties = [
        ("a", Property::Text("x".into())),
        ("b", Property::Number(1.5)),
        ("c", Property::Boolean(true)),
    ];
    cells.objects[1].properties = properties
        .map(|(name, value)| (name.to_owned(), value))
        .into();
    let text = defs::to_json(cells);
    assert!(text.contains(r#"{"id": "hoard", "kind": "chest", "cell": [2, 0], "solid": true, "properties": {"lair": {"object": "den"}}}"#), "{text}");
    assert!(text.contains(r#""size": [2, 3], "properties": {"a": "x", "b": 1.5, "c": true}}"#));
    assert_eq!(
        &defs::parse::<Cells>("cells.json", text.as_bytes()).unwrap(),
        cells
    );

    let list = text.replace("1.5", "[1]");
    let finding = defs::parse::<Cells>("cells.json", list.as_bytes()).unwrap_err();
    assert!(
        finding.message.contains("a property is text, a number"),
        "{finding}"
    );
    cells.objects.clear();
    assert!(!defs::to_json(cells).contains("objects"));
}

#[track_caller]
fn check(rule: &str, words: &str, edit: impl FnOnce(&mut Sources)) {
    let mut sources = sources();
    edit(&mut sources);
    let findings = sources.findings();
    assert_eq!(findings.len(), 1, "{findings:#?}");
    assert_eq!(findings[0].rule, rule);
    assert!(
        findings[0].message.contains(words) && findings[0].file.is_some(),
        "{}",
        findings[0]
    );
}

#[test]
fn each_mistake_in_an_object_is_named() {
    let door =
        |edit: fn(&mut Object)| move |sources: &mut Sources| edit(&mut crag(sources).objects[2]);
    check(
        "object.id",
        "Two objects have the id `den`",
        door(|door| door.id = "den".into()),
    );
    check(
        "object.id",
        "`Big Door` cannot be an id",
        door(|door| door.id = "Big Door".into()),
    );
    check("object.kind", "has no kind", door(|door| door.kind.clear()));
    check(
        "object.size",
        "0×4294967295",
        door(|door| door.size = [0, u32::MAX]),
    );
    check(
        "object.reachable",
        "No one can reach the object `door`",
        door(|door| door.cell = Cell::new(6, 6)),
    );
    check(
        "object.reachable",
        "`door`",
        door(|door| door.cell = Cell::new(i32::MAX, i32::MIN)),
    );
    check("object.reference", "Did you mean `dem`?", |sources| {
        crag(sources).objects[1].id = "dem".into();
    });
    check(
        "object.property",
        "not a finite number",
        door(|door| {
            door.properties
                .insert("weight".into(), Property::Number(f64::NAN));
        }),
    );
    check(
        "object.blocks",
        "deposit point of the east pier",
        |sources| {
            sources.home.as_mut().unwrap().objects[0].cell = Cell::new(3, 0);
        },
    );
    check(
        "template.count",
        "not counting 8 under solid objects",
        door(|door| {
            door.cell = Cell::new(-1, -1);
            door.size = [3, 3];
        }),
    );
    check("object.reference", "of the template", |sources| {
        let template = template_of(sources, "crag");
        template.properties.insert(
            "boss".into(),
            Property::Object {
                object: "none".into(),
            },
        );
    });
    check("config.range", "past the limit of 4096", |sources| {
        crag(sources).objects = vec![Object::new("a", "a", LAIR_CELL); 4097];
    });
}

#[test]
fn an_object_on_a_wall_beside_open_ground_can_be_reached() {
    definitions(|sources| crag(sources).objects[2].cell = Cell::new(6, 5));
}

#[test]
fn nothing_starts_on_a_solid_object_and_other_objects_move_nothing() {
    let with = definitions(|sources| crag(sources).objects[1].solid = true);
    let passable =
        definitions(|sources| crag(sources).objects = vec![Object::new("a", "area", CHEST_CELL)]);
    let without = sample_definitions(|_| {});
    let mut covered = 0;
    for seed in 0..200 {
        let [with, passable, without] = [&with, &passable, &without].map(|definitions| {
            let land = definitions.land("crag").unwrap();
            LandInstance::new(
                &definitions.config().bands,
                &land.template,
                &land.cells,
                seed,
            )
        });
        let on_objects = |instance: &LandInstance| {
            let picks = instance
                .nodes
                .iter()
                .chain(&instance.scatter)
                .map(|pick| pick.cell);
            let cells = picks.chain(instance.enemies.iter().map(|enemy| enemy.cell));
            cells
                .filter(|cell| [CHEST_CELL, DOOR_CELL, LAIR_CELL].contains(cell))
                .count()
        };
        assert_eq!(
            (on_objects(&with), with.nodes.len(), with.enemies.len()),
            (0, 6, 3)
        );
        assert_eq!(passable, without);
        covered += on_objects(&without);
    }
    assert!(covered > 50);
}

#[test]
fn a_patrols_points_lie_where_its_land_is_docked() {
    let edited = definitions(|sources| {
        let mut objects = crag(sources).objects.iter_mut();
        let door = objects.find(|object| object.id == "door").unwrap();
        let [x, y] = [door.middle().x, door.middle().y].map(|at| f64::from(at) - 0.5);
        for (name, at) in [("0.x", x), ("0.y", y), ("1.x", x + 2.5), ("1.y", y)] {
            let name = format!("points.{name}");
            door.properties.insert(name, Property::Number(at));
        }
    });
    let mut play = Harness::new(edited, NoGame, &HostOptions::new(1, Some(HOST_PLAYER)));
    play.run_until(DOCK_MS + 100);
    let world = play.machine(HOST).world();
    let door = world.object(ObjectId::new(Some(FIRST), "door")).unwrap();
    let expected = [door.centre(), door.centre() + Point::new(2.5, 0.0)];
    assert_eq!(door.points("points"), expected);
}

#[test]
fn a_lands_own_properties_are_read_as_an_objects_are() {
    let properties = r#"{"music": "calm", "level": 3, "dark": true, "exit": {"object": "door"}}"#;
    let edited = definitions(|sources| {
        template_of(sources, "crag").properties = serde_json::from_str(properties).unwrap();
    });
    let mut play = Harness::new(edited, NoGame, &HostOptions::new(1, Some(HOST_PLAYER)));
    play.run_until(DOCK_MS + 100);
    let land = play.machine(HOST).world().land_template(FIRST).unwrap();
    assert_eq!(land.text("music"), Some("calm"));
    assert_eq!(land.number("level"), Some(3.0));
    assert_eq!(land.boolean("dark"), Some(true));
    let door = ObjectId::new(Some(FIRST), "door");
    assert_eq!(land.linked(FIRST, "exit"), Some(door));
}

#[test]
fn a_client_whose_object_differs_is_refused() {
    let mut play = start(NoGame);
    let edited = definitions(|sources| crag(sources).objects[0].properties.clear());
    let guest = play.join_with(GUEST_PLAYER, edited);
    play.run_for(100);
    assert!(
        play.machine(guest)
            .ending()
            .unwrap()
            .to_string()
            .ends_with("in template crag.")
    );
}

#[test]
fn enemies_and_every_machine_obey_a_door() {
    let mut play = start(Scripted::default());
    let guest = play.join(GUEST_PLAYER);
    play.run_until(DOCK_MS + 100);
    let door = ObjectId::new(Some(FIRST), "door");
    let doorway = on_land(&play, DOOR_CELL);
    let enemy = play.machine(HOST).world().entities().last().unwrap().id;
    let is_passable =
        |play: &Harness<Scripted>, id| play.machine(id).world().is_passable(doorway.cell());

    assert!(!in_tick(&mut play, move |turn| turn.move_entity(enemy, doorway)));
    assert!(!is_passable(&play, guest));
    in_tick(&mut play, move |turn| turn.set_solid(door, false)).unwrap();
    assert!(in_tick(&mut play, move |turn| turn.move_entity(enemy, doorway)));
    let late = play.join(PlayerId(3));
    play.run_for(100);
    let (mut resumed, _) = restart(&play, Scripted::default(), |_| {});
    assert!(is_passable(&play, guest) && is_passable(&play, late) && is_passable(&resumed, HOST));

    in_tick(&mut play, move |turn| turn.set_solid(door, true)).unwrap();
    assert!(!is_passable(&play, late));
    for step in [0.3, 0.6] {
        assert!(in_tick(&mut play, move |turn| turn
            .move_entity(enemy, doorway + Point::new(step, 0.0))));
    }
    let lair = ObjectId::new(Some(FIRST), "den");
    assert!(matches!(
        in_tick(&mut play, move |turn| turn.set_solid(lair, true)),
        Err(Refusal::Invalid(_))
    ));

    resumed.run_for(PERIOD_MS);
    let world = resumed.machine(HOST).world();
    assert!(
        world
            .object(ObjectId::new(Some(SECOND), "door"))
            .unwrap()
            .is_solid()
    );
    assert_eq!(world.passable_objects().count(), 0);
}

/// Marks each object and the docking, and puts a saved entity on the land and one at home.
fn marked() -> Harness<Scripted> {
    let mut play = start(Scripted::default());
    play.run_until(DOCK_MS + 100);
    let corner = on_land(&play, Cell::new(4, 4));
    in_tick(&mut play, move |turn| {
        for object in [
            turn.world().objects(None),
            turn.world().objects(Some(FIRST)),
        ]
        .concat()
        {
            turn.set(object.id(), MARK, &1).unwrap();
        }
        turn.set(FIRST, MARK, &1).unwrap();
        for (land, at) in [(Some(FIRST), corner), (None, Cell::new(4, 4).centre())] {
            let totem = turn.spawn(Spawn::new("totem", land, at).saved()).unwrap();
            turn.set(totem, MARK, &1).unwrap();
        }
    });
    play
}

/// Checks how many of the seven marks an edit drops, and that one warning says so.
#[track_caller]
fn assert_drops(dropped: usize, words: &str, edit: impl FnOnce(&mut Sources)) {
    let (play, warnings) = restart(&marked(), Scripted::default(), edit);
    assert_eq!(
        play.machine(HOST).world().values(MARK).len(),
        7 - dropped,
        "{warnings:#?}"
    );
    let saying = warnings
        .iter()
        .filter(|warning| warning.message.contains(words));
    assert_eq!(saying.count(), dropped.min(1), "{warnings:#?}");
}

fn flood_corner(cells: &mut Cells) {
    let left: Vec<_> = cells
        .walkable
        .cells()
        .filter(|&cell| cell != Cell::new(4, 4))
        .collect();
    cells.walkable = Mask::from_cells(left.into_iter()).unwrap();
}

#[test]
fn an_edit_under_a_save_drops_only_its_own_state() {
    assert_drops(0, "object", |sources| {
        crag(sources).objects[1].cell = Cell::new(3, 3);
    });
    assert_drops(0, "object", |sources| crag(sources).objects.reverse());
    assert_drops(0, "object", |sources| {
        let door = &mut crag(sources).objects[2];
        door.kind = "gate".into();
        door.properties
            .insert("price".into(), Property::Number(3.0));
    });
    assert_drops(1, "`door` of `crag` has been removed", |sources| {
        crag(sources).objects.truncate(2);
    });
    assert_drops(1, "`gate` of home has been removed", |sources| {
        sources.home.as_mut().unwrap().objects.clear();
    });
    assert_drops(1, "ground of `crag`", |sources| flood_corner(crag(sources)));
    assert_drops(1, "ground of home", |sources| {
        flood_corner(sources.home.as_mut().unwrap());
    });
    assert_drops(
        5,
        "`crag` was docked at the east pier and can no longer be",
        |sources| {
            sources.lands.remove("crag");
            sources.config.as_mut().unwrap().pool[0].template = "dunes".into();
        },
    );
}

#[test]
fn a_solid_object_moves_only_what_would_stand_on_it() {
    let bare = definitions(|sources| crag(sources).objects.clear());
    let rock = definitions(|sources| {
        crag(sources).objects = vec![solid("rock", "rock", LAIR_CELL)];
    });
    let mut moved = 0;
    for seed in 0..200 {
        let [bare, rock] = [&bare, &rock].map(|definitions| {
            let land = definitions.land("crag").unwrap();
            let bands = &definitions.config().bands;
            LandInstance::new(bands, &land.template, &land.cells, seed)
        });
        for (before, after) in bare.nodes.iter().zip(&rock.nodes) {
            assert_eq!(before != after, before.cell == LAIR_CELL);
        }
        for (before, after) in bare.enemies.iter().zip(&rock.enemies) {
            assert_eq!(before.kind, after.kind);
            assert_eq!(before != after, before.cell == LAIR_CELL);
            moved += usize::from(before != after);
        }
    }
    assert!(moved > 10);
}

#[test]
fn an_entity_walks_out_of_a_wide_door_that_has_shut_on_it() {
    let wide = definitions(|sources| crag(sources).objects[2].size = [2, 1]);
    let options = HostOptions::new(1, Some(HOST_PLAYER));
    let mut play = Harness::new(wide, Scripted::default(), &options);
    play.run_until(DOCK_MS + 100);
    let door = ObjectId::new(Some(FIRST), "door");
    let left_half = on_land(&play, DOOR_CELL);
    in_tick(&mut play, move |turn| {
        turn.set_solid(door, false).unwrap();
        let dog = Spawn::new("dog", Some(FIRST), left_half);
        let dog = turn.spawn(dog).unwrap();
        turn.set_solid(door, true).unwrap();

        let right_half = left_half + Point::new(1.0, 0.0);
        assert!(turn.move_entity(dog, right_half));
        assert!(turn.move_entity(dog, right_half + Point::new(0.0, -1.0)));
        assert!(!turn.move_entity(dog, right_half));
    });
}
