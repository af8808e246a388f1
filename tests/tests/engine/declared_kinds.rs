//! The declarations in `data/kinds/`: their findings, their remedies, and `lands kinds declare`.

use driftlands::{
    Clip, Flipbook, Project,
    prelude::*,
    rules::{
        Cause, Finding, Remedy,
        defs::{BandNode, Object, Property},
    },
};
use driftlands_pipeline::{EditLock, prepare_remedy};
use driftlands_tests::{Fixture, Rig, add_sprite, all_named, named_at, run};
use fyrox::core::math::Rect;
use serde_json::json;

fn object(id: &str, kind: &str, x: i32, properties: serde_json::Value) -> Object {
    let mut object = Object::new(id, kind, Cell::new(x, 0));
    object.properties = serde_json::from_value(properties).unwrap();
    object
}

fn project(objects: Vec<Object>) -> Fixture {
    let fixture = Fixture::meadow().without_spare_lands();
    fixture.paint("meadow", |land| land.objects = objects);
    fixture.export();
    fixture
}

fn remedies(fixture: &Fixture) -> Vec<Remedy> {
    let remedy = |finding: Finding| match finding.cause {
        Some(Cause::Remedy(remedy)) if !finding.is_error() => *remedy,
        _ => panic!("{finding}"),
    };
    let findings = fixture.pipeline().check().unwrap();
    findings.into_iter().map(remedy).collect()
}

fn apply(fixture: &Fixture, remedy: &Remedy) {
    let lock = EditLock::try_take(fixture.root()).unwrap();
    let transaction = prepare_remedy(fixture.root(), remedy, None).unwrap();
    lock.apply(transaction).unwrap();
}

#[test]
fn declaring_follows_the_uses_and_leaves_out_a_misspelling() {
    let properties = json!({"gold": 3, "lair": {"object": "den"}});
    let mut chest = object("hoard", "chest", 0, properties);
    chest.solid = true;
    let den = object("den", "lair", 1, json!({}));
    let fixture = project(vec![chest, den, object("odd", "chset", 2, json!({}))]);
    fixture.write_sprite_kind("chest");
    let ran = run(fixture.root(), "lands kinds declare").ends_with(0);
    assert!(ran.stdout.contains("chset. Did you mean `chest`?"));
    assert_eq!(
        fixture.json("data/kinds/chest.json"),
        json!({"version": 1, "is": "object", "solid": true, "properties": {
            "gold": {"type": "number"}, "lair": {"type": "object", "kind": "lair"}}})
    );
    assert_eq!(fixture.json("data/kinds/crab.json")["is"], "enemy");
    assert_eq!(fixture.json("data/kinds/berry.json")["is"], "node");
    let (object, kind) = ("odd".into(), "chest".into());
    assert_eq!(remedies(&fixture), [Remedy::SetKind { object, kind }]);

    let ran = run(fixture.root(), "lands kinds declare chset --json").ends_with(0);
    assert_eq!(ran.json()["declared"].as_object().unwrap().len(), 1);
    assert_eq!(remedies(&fixture), []);
}

#[test]
fn each_wrong_property_has_its_remedy() {
    let properties = json!({"liar": {"object": "den"}, "gold": "12", "lock": "irno",
        "key": {"object": "den"}, "trapped": "perhaps"});
    let fixture = project(vec![
        object("hoard", "chest", 0, properties),
        object("den", "lair", 1, json!({})),
        object("brass", "key", 2, json!({})),
    ]);
    let chest = json!({"version": 1, "is": "object", "properties": {
        "lair": {"type": "object"}, "gold": {"type": "number"}, "trapped": {"type": "boolean"},
        "lock": {"type": "text", "choices": ["iron", "magic"]},
        "key": {"type": "object", "kind": "key"}}});
    fixture.write("data/kinds/chest.json", chest.to_string());
    apply(&fixture, &Remedy::DeclareKinds);
    let object = || "hoard".to_owned();
    let set = |name: &str, value| Remedy::SetProperty {
        object: object(),
        name: name.into(),
        value,
    };
    let brass = "brass".into();
    let expected = [
        set("gold", Property::Number(12.0)),
        set("key", Property::Object { object: brass }),
        set("lock", Property::Text("iron".into())),
        Remedy::RenameProperty {
            object: object(),
            from: "liar".into(),
            to: "lair".into(),
        },
        Remedy::RemoveProperty {
            object: object(),
            name: "trapped".into(),
        },
    ];
    let found = remedies(&fixture);
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    assert!(expected.iter().all(|it| found.contains(it)), "{found:#?}");
}

#[test]
fn remedies_mend_an_enemy_a_node_a_new_property_and_a_clip() {
    let fixture = project(vec![object("hoard", "chest", 0, json!({"music": "jig"}))]);
    fixture.write("data/kinds/chest.json", r#"{"version": 1, "is": "object"}"#);
    let texture = fixture.write_sprite("data/sprites/things.png");
    fixture.write_prefab("data/kinds/crab.rgs", |graph| {
        let clips = [4, 5].map(|frames| Clip::new(Rect::new(0, 0, 8, 8), frames, 1.0));
        let base = named_at("crab", Point::default()).with_script(Flipbook::new(clips.into()));
        add_sprite(graph, base, texture);
    });
    apply(&fixture, &Remedy::DeclareKinds);
    fixture.edit_template("meadow", |land| land.enemies.kinds[0].kind = "carb".into());
    fixture.edit_config(|config| config.bands[0].others = vec![BandNode::new("bery", 1, 1)]);

    let found = remedies(&fixture);
    assert_eq!(found.len(), 4, "{found:#?}");
    assert_eq!(remedies(&fixture), found, "a build that is reused");
    for remedy in &found {
        apply(&fixture, remedy);
    }
    assert_eq!(remedies(&fixture), []);
    let template = fixture.json("data/lands/meadow/template.json");
    assert_eq!(template["enemies"]["kinds"][0]["kind"], "crab");
}

#[test]
fn a_server_ships_and_reads_the_declarations() {
    let fixture = project(Vec::new());
    let crab = json!({"version": 1, "is": "enemy", "properties": {
        "health": {"type": "number", "default": 7}}});
    fixture.write("data/kinds/crab.json", crab.to_string());
    fixture.write("game", "a program");
    let ship = "lands ship --server --out out --executor game";
    run(fixture.root(), ship).ends_with(0);
    let shipped = Project::open_definitions(fixture.path("out")).unwrap();
    let crab = shipped.definitions().kind("crab").unwrap();
    assert_eq!(crab.number("health"), Some(7.0));
}

#[test]
fn a_games_own_json_among_the_kinds_is_left_alone_and_a_broken_declaration_is_named() {
    let fixture = project(Vec::new());
    fixture.write("data/kinds/crab.json", r#"{"version": 9, "health": 3}"#);
    assert_eq!(remedies(&fixture), []);
    let declared = fixture.pipeline().declare_kinds(&[]).unwrap();
    assert!(declared.skipped.contains_key("crab"));
    assert_eq!(fixture.json("data/kinds/crab.json")["health"], 3);

    fixture.write("data/kinds/crab.json", r#"{"version": 1, "is": "foe"}"#);
    let findings = Project::open(fixture.root()).unwrap_err();
    assert_eq!(findings[0].file.as_deref(), Some("data/kinds/crab.json"));
}

#[test]
fn each_node_has_the_prefab_of_its_own_kind() {
    let fixture = project(Vec::new());
    fixture.write_sprite_kind("driftwood");
    fixture.write_sprite_kind("gold");
    fixture.edit_config(|config| config.bands[0].others = vec![BandNode::new("gold", 8, u32::MAX)]);
    let mut rig = Rig::solo(&fixture);
    rig.run_until(6_300);
    let count = |kind| all_named(rig.graph(), kind).len();
    assert_eq!((count("gold"), count("driftwood")), (4, 0));
}
