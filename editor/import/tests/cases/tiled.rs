//! Tiled's classes, lists, templates and shapes, and the names of all that is not used.

use crate::harness::{Case, Imported, cell, import};
use driftlands_rules::defs::Property;
use serde_json::{Value, json};

const CLASSES: &str = "class-defaults/map.tmx";
const PROJECT: &str = "isle.tiled-project";

fn properties(imported: &Imported, id: &str) -> Value {
    serde_json::to_value(&imported.object(id).properties).unwrap()
}

fn with_objects(objects: &str) -> Case {
    Case::new(CLASSES).replace("</objectgroup>", &format!("{objects}</objectgroup>"))
}

/// `case` with a project that has only `types`.
fn with_types(case: Case, types: Value) -> Case {
    let project = json!({"folders": ["."], "propertyTypes": types});
    case.write(PROJECT, project.to_string())
}

fn class(name: &str, members: Value) -> Value {
    json!({"name": name, "type": "class", "members": members})
}

#[test]
fn objects_and_tiles_have_the_defaults_of_their_classes() {
    let imported = import(CLASSES);
    for (id, gold) in [("chest", 10.0), ("chest_2", 99.0)] {
        assert!(imported.object(id).solid);
        assert_eq!(properties(&imported, id)["gold"], gold);
    }
    assert!(!imported.is_open(8, 6));
    assert!(imported.island.files.iter().any(|it| it.ends_with(PROJECT)));
    imported.assert_no_note("Dropped");
}

#[test]
fn layers_and_maps_have_the_defaults_of_their_classes() {
    let case = Case::new(CLASSES)
        .replace("<map ", r#"<map class="Cave" "#)
        .replace(r#"name="Things""#, r#"name="Things" class="Rocks""#);
    let types = json!([
        class("Cave", json!([{"name": "music", "value": "drip"}])),
        class("Rocks", json!([{"name": "solid", "value": true}])),
    ]);
    let imported = with_types(case, types).import();
    assert!(!imported.is_open(8, 6));
    let music = Property::Text("drip".into());
    assert_eq!(imported.island.properties["music"], music);
}

#[test]
fn a_class_for_another_use_gives_no_defaults() {
    let mut chest = class("Chest", json!([{"name": "solid", "value": true}]));
    chest["useAs"] = json!(["layer"]);
    let imported = with_types(Case::new(CLASSES), json!([chest])).import();
    assert!(!imported.object("chest").solid);
}

#[test]
fn the_project_is_the_one_above_that_has_the_map() {
    let mut case = Case::new(CLASSES);
    let folder = case.map.with_file_name("maps");
    std::fs::create_dir(&folder).unwrap();
    case = case
        .replace("sheet.png", "../sheet.png")
        .write("maps/art.tiled-project", r#"{"folders": ["art"]}"#);
    std::fs::rename(&case.map, folder.join("map.tmx")).unwrap();
    case.map = folder.join("map.tmx");
    assert!(case.import().object("chest").solid);
}

#[test]
fn the_project_may_be_in_a_folder_beside_the_map() {
    let case = Case::new(CLASSES);
    let old = case.map.with_file_name(PROJECT);
    let text = std::fs::read_to_string(&old).unwrap();
    std::fs::remove_file(old).unwrap();
    std::fs::create_dir(case.map.with_file_name("tiled")).unwrap();
    let case = case.write("tiled/isle.tiled-project", &text);
    assert!(!case.import().object("chest").solid, "it is not the map's");
    let case = case.write(
        "tiled/isle.tiled-project",
        text.replace(r#"".""#, r#""..""#),
    );
    assert!(case.import().object("chest").solid);
}

#[test]
fn what_a_project_has_and_nothing_uses_is_named() {
    let project = json!({
        "properties": [{"name": "gravity", "type": "int", "value": 9}],
        "seasons": 4, "commands": [], "extensionsPath": "extensions", "compatibilityVersion": 1100,
    });
    let imported = Case::new(CLASSES)
        .write(PROJECT, project.to_string())
        .import();
    imported.assert_note("`gravity` of the project");
    imported.assert_note("the fields `seasons` of Tiled's `project`");
}

#[test]
fn an_enum_that_is_saved_as_numbers_is_named() {
    let size = json!({"name": "size", "type": "int", "propertyType": "Size", "value": 1});
    let sizes = json!({"name": "Size", "type": "enum", "storageType": "int", "values": ["S", "L"]});
    let types = json!([class("Chest", json!([size])), sizes]);
    let imported = with_types(Case::new(CLASSES), types).import();
    assert_eq!(properties(&imported, "chest")["size"], 1.0);
    imported.assert_note("the labels in `Size`");
}

#[test]
fn the_object_types_of_an_old_project_are_classes() {
    let types = r#"<objecttypes><objecttype name="Chest">
        <property name="gold" type="int" default="7"/></objecttype></objecttypes>"#;
    let case = Case::new(CLASSES)
        .write(PROJECT, r#"{"objectTypesFile": "types.xml"}"#)
        .write("types.xml", types);
    assert_eq!(properties(&case.import(), "chest")["gold"], 7.0);
}

#[test]
fn a_damaged_project_is_refused_by_name() {
    let error = Case::new(CLASSES).write(PROJECT, "{").try_import().err();
    assert!(error.unwrap().to_string().contains(PROJECT));
}

#[test]
fn a_class_that_holds_itself_is_refused() {
    let member = json!({"name": "in", "type": "class", "propertyType": "Chest", "value": {}});
    let case = with_types(Case::new(CLASSES), json!([class("Chest", json!([member]))]));
    let error = case.try_import().err().unwrap();
    assert!(error.to_string().contains("classes nest"), "{error}");
}

#[test]
fn lists_have_their_values_and_references_in_both_formats() {
    for map in ["spec/list.tmx", "spec/list.tmj"] {
        let chest = properties(&import(map), "chest");
        assert_eq!(chest["loot.0"], 10.0);
        assert_eq!(chest["loot.1"], "sword");
        assert_eq!(chest["doors.0"], json!({"object": "door"}));
    }
}

#[test]
fn a_member_in_json_has_the_type_and_the_defaults_of_its_class() {
    let link = r#"{"name": "links", "type": "list", "value": [
        {"type": "class", "propertytype": "Link", "value": {"to": 2, "lock": {"key": "red"}}}]},"#;
    let case = Case::new("spec/list.tmj");
    let case = case.replace(r#""properties": ["#, &format!(r#""properties": [{link}"#));
    case.import().assert_note("`Link`");

    let lock = json!({"name": "lock", "type": "class", "propertyType": "Lock", "value": {}});
    let types = json!([
        class(
            "Link",
            json!([{"name": "to", "type": "object", "value": 0}, lock])
        ),
        class(
            "Lock",
            json!([{"name": "key", "value": ""}, {"name": "pins", "value": 3}])
        ),
    ]);
    let chest = properties(&with_types(case, types).import(), "chest");
    assert_eq!(chest["links.0.to"], json!({"object": "door"}));
    assert_eq!(chest["links.0.lock.key"], "red");
    assert_eq!(chest["links.0.lock.pins"], 3.0);
}

#[test]
fn a_property_replaces_the_whole_of_its_templates() {
    let template = r#"<template><object name="box"><properties>
        <property name="loot" type="list"><item value="a"/><item value="b"/></property>
        <property name="to" type="object" value="1"/>
        <property name="kept" value="yes"/></properties></object></template>"#;
    let object = r#"<object id="3" template="box.tx" x="40" y="40"><properties>
        <property name="loot" type="list"><item value="c"/></property>
        <property name="to" type="object" value="0"/></properties></object>"#;
    let imported = with_objects(object).write("box.tx", template).import();
    let expected = json!({"kept": "yes", "loot.0": "c"});
    assert_eq!(properties(&imported, "box"), expected);
}

#[test]
fn a_kinds_defaults_bring_back_nothing_that_an_object_replaced() {
    let members = json!([
        {"name": "loot", "type": "list", "value": [{"value": "a"}, {"value": "b"}]},
        {"name": "sound", "type": "file", "value": "creak.ogg"},
    ]);
    let object = r#"<object id="3" name="box" type="Chest" x="40" y="40"><properties>
        <property name="loot" type="list"><item value="c"/></property>
        <property name="sound" type="file" value=""/></properties></object>"#;
    let imported = with_types(with_objects(object), json!([class("Chest", members)])).import();
    assert_eq!(properties(&imported, "box"), json!({"loot.0": "c"}));
    assert_eq!(properties(&imported, "chest")["loot.1"], "b");
    let kind = &imported.island.kinds.classes["chest"];
    assert_eq!(kind.text("loot.1"), None);
    assert_eq!(kind.text("sound"), None);
}

#[test]
fn a_tiles_shape_may_come_from_a_template() {
    let tile = r#"<tile id="2"><objectgroup><object template="all.tx"/></objectgroup></tile>"#;
    let template = r#"<template><object width="32" height="32"/></template>"#;
    let case = Case::new(CLASSES).replace(r#"<tile id="2" type="Boulder"/>"#, tile);
    assert!(!case.write("all.tx", template).import().is_open(8, 6));
}

#[test]
fn a_tiles_properties_go_to_its_object_or_are_named() {
    let tile =
        r#"<tile id="3"><properties><property name="worth" value="much"/></properties></tile>"#;
    let on_layer = |name: &str| {
        let layer = format!(
            r#"<objectgroup name="{name}"><object id="3" gid="4" x="32" y="64"/></objectgroup></map>"#
        );
        let case = Case::new(CLASSES).replace("</map>", &layer);
        case.replace("</tileset>", &format!("{tile}</tileset>"))
            .import()
    };
    assert_eq!(properties(&on_layer("Coins"), "coin")["worth"], "much");
    on_layer("Objects").assert_note("`worth`");
}

#[test]
fn a_text_has_line_feeds_whatever_the_files_line_ends() {
    let sign = "<object id='3' name='sign' x='40' y='40'><text>a\r\nb\\n</text></object>";
    let imported = with_objects(sign).import();
    assert_eq!(properties(&imported, "sign")["text"], "a\nb\\n");
}

#[test]
fn a_capsule_leaves_its_corners_open() {
    let wall =
        r#"<object id="3" type="wall" x="32" y="128" width="288" height="192"><capsule/></object>"#;
    let imported = with_objects(wall).import();
    assert!(imported.is_open(1, 4) && !imported.is_open(3, 4) && !imported.is_open(1, 6));
}

#[test]
fn a_hidden_layer_of_objects_is_dropped_by_name() {
    let imported = import("spec/hidden.tmx");
    assert_eq!(imported.island.objects.len(), 1);
    assert_eq!(imported.blocked(12), []);
    imported.assert_note("Dropped the hidden layer `Old draft`");
    imported.assert_note("`chest` are hidden in the map");
}

#[test]
fn the_angle_of_an_object_is_named() {
    let imported = with_objects(r#"<object id="3" name="cart" x="40" y="40" rotation="30"/>"#);
    imported
        .import()
        .assert_note("angles of the objects `cart`");
}

#[test]
fn an_object_with_an_unknown_tile_is_kept_and_named() {
    let past_the_sheet = Case::new("one-unknown-tile/map.tmx");
    let in_no_set = Case::new("one-unknown-tile/map.tmx")
        .replace(r#"gid="12""#, r#"template="lost.tx""#)
        .write("lost.tx", r#"<template><object gid="12"/></template>"#);
    for case in [past_the_sheet, in_no_set] {
        let imported = case.import();
        assert_eq!(imported.object("guide").cell, cell(4, 4));
        imported.assert_note("`guide` of the layer `Actors`");
    }
}

#[test]
fn what_xml_has_and_nothing_uses_is_named() {
    let imported = Case::new(CLASSES)
        .replace("<map ", r#"<map gravity="2" "#)
        .replace(
            "<image ",
            r#"<properties><property name="biome"/></properties><image "#,
        )
        .replace(
            "<data ",
            r#"<properties><property name="depth"/></properties><glow/><data "#,
        )
        .replace(r#"<object id="1""#, r#"<object mass="3" id="1""#)
        .import();
    for name in ["gravity", "biome", "depth", "glow", "mass"] {
        let count = imported.notes.matches(&format!("`{name}`")).count();
        assert_eq!(count, 1, "{name}: {}", imported.notes);
    }
}

#[test]
fn what_json_has_and_nothing_uses_is_named() {
    let imported = Case::new("spec/list.tmj")
        .replace(r#""orientation""#, r#""gravity": 2, "orientation""#)
        .replace(r#""image""#, r#""tiles": {"1": {"glow": 1}}, "image""#)
        .replace(r#""name": "loot""#, r#""unit": "kg", "name": "loot""#)
        .import();
    imported.assert_note("`gravity` of Tiled's `map`");
    imported.assert_note("`glow` of Tiled's `tile`");
    imported.assert_note("`unit` of Tiled's `property`");
}

/// The boulder at (8, 6) has one shape that fills it, with `attributes` and `inside`.
fn with_shape(attributes: &str, inside: &str) -> Imported {
    let tile = format!(
        r#"<tile id="2"><objectgroup><object {attributes} width="32" height="32">{inside}</object></objectgroup></tile>"#
    );
    let case = Case::new(CLASSES).replace(r#"<tile id="2" type="Boulder"/>"#, &tile);
    case.import()
}

#[test]
fn a_tiles_shape_that_says_so_does_not_block() {
    let off = r#"<properties><property name="collides" type="bool" value="false"/></properties>"#;
    assert!(with_shape("", off).is_open(8, 6));
    assert!(!with_shape("", &off.replace("false", "true")).is_open(8, 6));
}

#[test]
fn the_name_of_a_tiles_shape_is_named() {
    with_shape(r#"name="muzzle""#, "").assert_note("`muzzle` of tiles' shapes");
}

#[test]
fn a_hidden_shape_of_a_tile_blocks_and_is_named() {
    let imported = with_shape(r#"visible="0""#, "");
    assert!(!imported.is_open(8, 6));
    imported.assert_note("block even if they are hidden");
}

#[test]
fn a_terrain_that_makes_no_wall_is_named() {
    let terrains = r#"<wangsets><wangset name="Soil" type="corner"><wangcolor name="Moss"/>
        <wangtile tileid="2" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets></tileset>"#;
    let imported = Case::new(CLASSES).replace("</tileset>", terrains).import();
    imported.assert_note("they make no wall: `Moss`");
}

#[test]
fn what_only_a_tile_can_say_is_named_on_a_layer() {
    let said = r#"<properties><property name="swimmable" value="true"/>
        <property name="collides" value="false"/></properties><data "#;
    let imported = Case::new(CLASSES).replace("<data ", said).import();
    imported.assert_note("`collides`, `swimmable` of layers");
}

#[test]
fn a_tile_sets_grid_is_named_if_it_is_isometric() {
    let with_grid = |orientation: &str| {
        let grid = format!(r#"<grid orientation="{orientation}" width="1" height="1"/><image "#);
        Case::new(CLASSES).replace("<image ", &grid).import()
    };
    with_grid("isometric").assert_note("isometric grid of `sheet`");
    with_grid("orthogonal").assert_no_note("Dropped");
}

#[test]
fn a_path_that_starts_in_another_folder_is_named() {
    let template = r#"<template><object name="bell"><properties>
        <property name="sound" type="file" value="ding.ogg"/></properties></object></template>"#;
    let with_template = |file: &str| {
        let case = with_objects(&format!(
            r#"<object id="3" template="{file}" x="40" y="40"/>"#
        ));
        std::fs::create_dir(case.map.with_file_name("parts")).unwrap();
        case.write(file, template).import()
    };
    with_template("parts/bell.tx").assert_note("paths `sound`");
    with_template("bell.tx").assert_no_note("Dropped");
}

#[test]
fn a_plain_text_drops_nothing() {
    let sign = r#"<object id="3" name="sign" x="40" y="40"><text wrap="1">Hi</text></object>"#;
    with_objects(sign).import().assert_no_note("Dropped");
}

#[test]
fn properties_past_the_limit_are_named() {
    let items = r#"<item value="a"/>"#.repeat(1100);
    let list = format!(r#"<properties><property name="all" type="list">{items}</property>"#);
    let imported = Case::new(CLASSES).replace("<properties>", &list).import();
    imported.assert_note("`object 2` may have past 1024 properties");
}

#[cfg(unix)]
#[test]
fn a_map_leaves_a_linked_folder_by_the_way_that_it_was_entered() {
    let mut case = Case::new(CLASSES).replace("sheet.png", "../sheet.png");
    let elsewhere = tempfile::tempdir().unwrap();
    std::fs::copy(&case.map, elsewhere.path().join("map.tmx")).unwrap();
    let link = case.map.with_file_name("linked");
    std::os::unix::fs::symlink(elsewhere.path(), &link).unwrap();
    case.map = link.join("map.tmx");
    assert!(case.import().object("chest").solid);
}

#[test]
fn frames_past_the_limit_are_named() {
    let frames = r#"<frame tileid="1" duration="10"/>"#.repeat(300);
    let tile = format!(r#"<tile id="5"><animation>{frames}</animation></tile></tileset>"#);
    let imported = Case::new(CLASSES).replace("</tileset>", &tile).import();
    imported.assert_note("frames past 256 of the animations in `sheet`");
}
