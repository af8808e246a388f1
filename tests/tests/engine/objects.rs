//! Objects, from a prefab's nodes through export, the checks and a pack.

use driftlands::{
    LandObject, ObjectProperty, PropertyValue,
    rules::{
        Cell, DockingId, ObjectId, Point, Thing,
        defs::{Object, Property},
    },
    to_world,
};
use driftlands_tests::{Fixture, Rig, run};
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};
use serde_json::{Value, json};

const CELLS: &str = "data/lands/meadow/cells.json";

/// A script of a game's own, which the pipeline does not know.
#[derive(Clone, Debug, Default, Reflect, Visit, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "1f0c6f3e-52d4-4f6b-9c11-7a8e2d4b6c90")]
struct Sparkle {
    rate: f32,
}

impl ScriptTrait for Sparkle {}

/// Meadow with a solid chest, which refers to a lair of 2×1 cells. It is not exported.
fn paint(fixture: &Fixture, edit_graph: impl FnOnce(&mut Graph) + 'static) {
    let mut chest = Object::new("hoard", "chest", Cell::new(1, -1));
    chest.solid = true;
    let lair = Property::Object {
        object: "den".into(),
    };
    chest.properties.extend([
        ("gold".into(), Property::Number(12.5)),
        ("note".into(), Property::Text("Café <b>".into())),
        ("locked".into(), Property::Boolean(true)),
        ("lair".into(), lair),
    ]);
    let mut den = Object::new("den", "lair", Cell::new(-2, 1));
    den.size = [2, 1];
    fixture.paint("meadow", |land| {
        land.objects = vec![chest, den];
        land.edit_graph = Box::new(edit_graph);
    });
}

fn node<'a>(graph: &'a mut Graph, name: &str) -> &'a mut Node {
    let (handle, _) = graph.find_by_name_from_root(name).unwrap();
    &mut graph[handle]
}

fn script<'a>(graph: &'a mut Graph, name: &str) -> &'a mut LandObject {
    node(graph, name).try_get_script_mut().unwrap()
}

fn exported(fixture: &Fixture) -> Value {
    run(fixture.root(), "lands export").ends_with(0);
    fixture.json(CELLS)["objects"].clone()
}

fn expected() -> Value {
    json!([
        {"id": "den", "kind": "lair", "cell": [-2, 1], "size": [2, 1]},
        {"id": "hoard", "kind": "chest", "cell": [1, -1], "solid": true, "properties":
            {"gold": 12.5, "lair": {"object": "den"}, "locked": true, "note": "Café <b>"}},
    ])
}

#[test]
fn objects_are_exported_checked_and_played_from_a_pack() {
    let fixture = Fixture::meadow();
    assert_eq!(exported(&fixture), Value::Null);
    paint(&fixture, |_| {});
    let stale = run(fixture.root(), "lands check --json")
        .ends_with(1)
        .json();
    assert_eq!(stale["findings"][0]["rule"], "cells.stale");
    assert_eq!(exported(&fixture), expected());
    run(fixture.root(), "lands check").ends_with(0);

    let mut rig = Rig::solo_in(fixture.ship());
    rig.run_until(6_500);
    let id = ObjectId::new(Some(DockingId::default()), "hoard");
    let chest = rig.machine().world().object(id).unwrap();
    assert_eq!(chest.number("gold"), Some(12.5));
    let node = rig.lands.node_of_thing(Thing::Object(id)).unwrap();
    let node = &rig.graph()[node];
    assert_eq!(node.name(), "hoard");
    assert_eq!(node.global_position(), to_world(chest.centre(), 0.0));
    assert!(node.has_script::<LandObject>());
    rig.leave_clean();
}

#[test]
fn an_object_behind_a_script_of_the_games_own_is_exported() {
    let fixture = Fixture::meadow();
    paint(&fixture, |graph| {
        let object = script(graph, "hoard").clone();
        let chest = node(graph, "hoard");
        chest.replace_script(0, Some(fyrox::script::Script::new(Sparkle { rate: 2.0 })));
        chest.add_script(object);
    });
    assert_eq!(exported(&fixture), expected());
}

#[test]
fn an_id_follows_the_nodes_name_until_one_is_typed_and_survives_a_move() {
    let fixture = Fixture::meadow();
    paint(&fixture, |graph| {
        *script(graph, "hoard").id = "hoard".into();
        let chest = node(graph, "hoard");
        chest.set_name("Moved chest");
        let position = to_world(Point::new(0.9, 0.1), 0.0);
        chest.local_transform_mut().set_position(position);
        node(graph, "den").set_name("Wolf's Den (2)");
    });
    let mut expected = expected();
    expected[0]["id"] = "wolf_s_den_2".into();
    expected[1]["properties"]["lair"]["object"] = "wolf_s_den_2".into();
    expected[1]["cell"] = json!([0, 0]);
    assert_eq!(exported(&fixture), json!([expected[1], expected[0]]));
}

#[test]
fn each_mistake_in_an_objects_node_is_named() {
    type Mistake = fn(&mut Graph);
    let cases: [(&str, Mistake); 6] = [
        ("object.kind", |graph| script(graph, "den").kind.clear()),
        ("object.id", |graph| {
            *script(graph, "den").id = "hoard".into();
        }),
        ("object.size", |graph| script(graph, "den").size.x = 0),
        ("object.reference", |graph| {
            node(graph, "den").replace_script(0, None);
        }),
        ("object.property", |graph| {
            script(graph, "hoard").properties.push(ObjectProperty {
                name: "gold".into(),
                value: PropertyValue::Number(1.0),
            });
        }),
        ("object.reachable", |graph| {
            let at_sea = to_world(Point::new(9.5, 9.5), 0.0);
            let chest = node(graph, "hoard");
            chest.local_transform_mut().set_position(at_sea);
        }),
    ];
    for (rule, mistake) in cases {
        let fixture = Fixture::meadow();
        paint(&fixture, mistake);
        run(fixture.root(), "lands export");
        let checked = run(fixture.root(), "lands check --json")
            .ends_with(1)
            .json();
        let finding = &checked["findings"][0];
        assert_eq!(finding["rule"], rule, "{checked}");
        assert_eq!(finding["template"], "meadow");
        assert!(finding["cell"].is_array(), "{finding}");
    }
}

#[test]
fn a_layout_lists_the_objects_and_frames_them() {
    let fixture = Fixture::meadow();
    let white_pixels = || {
        let command = "lands layout meadow --seed 1 --socket 0 --cycle 0 --png layout.png --json";
        let listed = run(fixture.root(), command).ends_with(0).json()["objects"].clone();
        let picture = image::open(fixture.path("layout.png"))
            .unwrap()
            .into_rgba8();
        let is_white = |pixel: &&image::Rgba<u8>| pixel.0 == [255; 4];
        (listed, picture.pixels().filter(is_white).count())
    };
    assert_eq!(white_pixels(), (json!([]), 0));
    paint(&fixture, |_| {});
    fixture.export();
    let (listed, white) = white_pixels();
    assert_eq!(listed, expected());
    assert!(white > 300, "{white}");
}
