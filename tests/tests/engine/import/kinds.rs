//! A map's classes as declared kinds, and the kinds of an island that an earlier release imported.

use super::*;
use serde_json::{Value, json};

const CLASSES: &str = "cartes à moi/maps.tiled-project";
const COFFER: &str = "data/kinds/coffer.json";

fn one_of(class: &str) -> String {
    format!(
        r#"{}<objectgroup name="Things"><object id="1" type="{class}" x="32" y="32"/></objectgroup>"#,
        grass()
    )
}

fn write_class(fixture: &Fixture, gold: u32, lock: &str) {
    let members = json!([
        {"name": "gold", "type": "int", "value": gold},
        {"name": "lock", "type": "string", "propertyType": "Lock", "value": lock},
    ]);
    let types = json!({"propertyTypes": [
        {"id": 1, "name": "Coffer", "type": "class", "useAs": ["object"], "members": members},
        {"id": 2, "name": "Lock", "type": "enum", "storageType": "string", "values": ["none", "iron"]},
    ]});
    fixture.write(CLASSES, types.to_string());
}

fn with_class() -> Fixture {
    let fixture = plain(&one_of("Coffer"));
    write_class(&fixture, 10, "none");
    fixture
}

fn defaults(fixture: &Fixture) -> Value {
    let properties = &fixture.json(COFFER)["properties"];
    json!([properties["gold"]["default"], properties["lock"]["default"]])
}

#[test]
fn a_declared_class_follows_the_map_but_keeps_an_edit() {
    let fixture = with_class();
    import(&fixture, &[]).unwrap();
    let mut kind = fixture.json(COFFER);
    assert_eq!(
        kind["properties"]["lock"]["choices"],
        json!(["none", "iron"])
    );
    kind["properties"]["gold"]["default"] = json!(50.0);
    fixture.write(COFFER, kind.to_string());

    write_class(&fixture, 20, "iron");
    let said = import(&fixture, &[]).unwrap();
    assert_eq!(defaults(&fixture), json!([50.0, "iron"]));
    assert!(said.contains("Updated `lock`") && said.contains("Left `gold`"));
}

#[test]
fn one_point_is_declared_for_all_of_a_patrol() {
    let line = r#"y="32"><polyline points="0,0 16,0 16,16"/></object>"#;
    let fixture = plain(&one_of("Patrol").replace(r#"y="32"/>"#, line));
    fixture.pipeline().declare_kinds(&[]).unwrap();
    import(&fixture, &[]).unwrap();
    assert_eq!(
        fixture.json("data/kinds/patrol.json")["properties"],
        json!({"points.0.x": {"type": "number"}, "points.0.y": {"type": "number"}})
    );
}

#[test]
fn a_kind_that_was_written_by_hand_is_not_touched() {
    let fixture = with_class();
    fixture.pipeline().declare_kinds(&[]).unwrap();
    let properties = json!({"gold": {"type": "number"}, "lock": {"type": "text"}});
    let own = json!({"version": 1, "is": "object", "properties": properties});
    fixture.write(COFFER, own.to_string());
    assert!(import(&fixture, &[]).unwrap().contains("Left `gold`"));
    assert_eq!(fixture.json(COFFER), own);
}

#[test]
fn a_kind_that_was_written_by_hand_gains_what_it_lacks() {
    let fixture = with_class();
    fixture.pipeline().declare_kinds(&[]).unwrap();
    let properties = json!({"gold": {"type": "number", "default": 3.0}});
    let mut own = json!({"version": 1, "is": "object", "properties": properties});
    fixture.write(COFFER, own.to_string());
    assert!(import(&fixture, &[]).unwrap().contains("Updated `lock`"));
    own["properties"]["lock"] = json!({"type": "text"});
    assert_eq!(fixture.json(COFFER), own);
}

#[test]
fn two_maps_do_not_fight_over_a_class() {
    let fixture = with_class();
    import(&fixture, &[]).unwrap();
    for file in ["map.tmx", "own.tsx", "sheet.png"] {
        let bytes = fixture.read(&format!("cartes à moi/{file}"));
        fixture.write(&format!("far/{file}"), bytes);
    }
    let classes = fixture.json(CLASSES).to_string().replace("10", "77");
    fixture.write("far/maps.tiled-project", classes);
    // Two lands with one atlas would be a finding.
    fixture.replace("far/map.tmx", "1,1,1", "1,4,1");
    for arguments in [&["far/map.tmx", "--id", "far"][..], &["--id", "far"]] {
        let said = import_with(&fixture, arguments).unwrap();
        assert!(said.contains("Left `gold`"), "{said}");
        assert_eq!(defaults(&fixture), json!([10.0, "none"]));
    }
}

#[test]
fn an_island_of_an_earlier_release_keeps_its_kinds() {
    // That release made `p_e` of `Épée`, as this one does of `P E`.
    let fixture = plain(&one_of("P E"));
    import(&fixture, &[]).unwrap();
    let file = "data/lands/isle/import.json";
    let forget = |key: &str| {
        let mut record = fixture.json(file);
        record.as_object_mut().unwrap().remove(key).unwrap();
        fixture.write(file, record.to_string());
    };
    forget("kinds");
    fixture.replace(MAP, "P E", "Épée");
    assert!(import(&fixture, &[]).unwrap().contains("`p_e` for `epee`"));
    assert_eq!(cells(&fixture).objects[0].kind, "p_e");

    forget("keptKinds");
    import(&fixture, &[]).unwrap();
    let object = &cells(&fixture).objects[0];
    assert_eq!([&object.id, &object.kind], ["p_e", "epee"]);
}
