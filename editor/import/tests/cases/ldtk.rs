//! What LDtk's reader keeps, and what it names as dropped.

use crate::harness::{Case, Imported, import};
use driftlands_rules::defs::Property;
use serde_json::{Value, json};

const CUSTOM_DATA: &str = "ldtk-custom-data/map.ldtk";
const ASEPRITE: &[u8] = include_bytes!("../maps/cases/ldtk-aseprite/sheet.aseprite");
const STATUE: &str = "/levels/0/layerInstances/0/entityInstances/0";

/// The case with a statue, a rock at (5, 5) and a level field, with each field at a JSON pointer set.
fn with(changes: &[(&str, Value)]) -> Case {
    let case = Case::new(CUSTOM_DATA);
    let mut project: Value = serde_json::from_slice(&std::fs::read(&case.map).unwrap()).unwrap();
    for (pointer, value) in changes {
        let (holder, field) = pointer.rsplit_once('/').unwrap();
        project.pointer_mut(holder).unwrap()[field] = value.clone();
    }
    case.write("map.ldtk", project.to_string())
}

fn statue_with(name: &str, value: Value, changes: &[(&str, Value)]) -> Imported {
    let pointer = format!("{STATUE}/fieldInstances");
    let fields = json!([{"__identifier": name, "__value": value}]);
    with(&[changes, &[(&pointer, fields)]].concat()).import()
}

fn text(text: &str) -> Property {
    Property::Text(text.to_owned())
}

#[test]
fn custom_data_blocks_in_each_usual_form() {
    for (data, blocks) in [
        (r#"{"solid": true}"#, true),
        (r#"{"solid": false}"#, false),
        (r#"["heavy", "solid"]"#, true),
        ("solid", true),
        ("cost=2\r\nsolid = true", true),
        ("walkable: false", true),
        ("solid: no", false),
        ("not solid", false),
    ] {
        let custom = json!([{"tileId": 2, "data": data}]);
        let land = with(&[("/defs/tilesets/0/customData", custom)]).import();
        assert_eq!(land.is_open(5, 5), !blocks, "{data}");
    }
}

#[test]
fn tile_data_that_makes_no_wall_is_named() {
    let tags = json!([{"enumValueId": "Slippery", "tileIds": [0]}]);
    let land = with(&[("/defs/tilesets/0/enumTags", tags)]).import();
    land.assert_note("`Slippery`");
}

#[test]
fn an_entity_tagged_solid_is_solid() {
    assert!(import(CUSTOM_DATA).object("statue").solid);
}

#[test]
fn level_fields_are_the_lands_properties() {
    assert_eq!(import(CUSTOM_DATA).island.properties["music"], text("calm"));
}

#[test]
fn an_entity_has_its_definitions_defaults() {
    let definition = json!([{"identifier": "Statue", "tags": ["old"], "fieldDefs": [
        {"identifier": "life", "__type": "Int", "min": 3},
        {"identifier": "tint", "__type": "Color", "defaultOverride": {"params": [255]}},
        {"identifier": "motto", "__type": "String", "canBeNull": true},
        {"identifier": "weight", "__type": "Float", "defaultOverride": {"params": [1.5]}},
    ]}]);
    let land = statue_with("weight", json!(9), &[("/defs/entities", definition)]);
    let properties = &land.object("statue").properties;
    assert_eq!(properties["old"], Property::Boolean(true));
    assert_eq!(properties["life"], Property::Number(3.0));
    assert_eq!(properties["tint"], text("#0000FF"));
    assert_eq!(properties["weight"], Property::Number(9.0));
    assert!(!properties.contains_key("motto"));
}

#[test]
fn a_point_moves_with_its_layer() {
    let offset = ("/levels/0/layerInstances/0/__pxTotalOffsetX", json!(64));
    let land = statue_with("path", json!([{"cx": 1, "cy": 2}]), &[offset]);
    let properties = &land.object("statue").properties;
    assert_eq!(properties["path.0.x"], Property::Number(3.0));
    assert_eq!(properties["path.0.y"], Property::Number(-3.0));
}

#[test]
fn text_stays_as_typed() {
    let typed = "portraits\\npc.png\nand \\";
    let land = statue_with("face", json!(typed), &[]);
    assert_eq!(land.object("statue").properties["face"], text(typed));
}

#[test]
fn what_hangs_over_the_edge_is_masked() {
    let land = import("spec/overhang.ldtk");
    let (picture, _) = land.island.picture().unwrap();
    assert_eq!(picture.width(), 12 * land.island.atlas.side);
    assert_eq!(land.island.walkable.cells().count(), 12 * 12);
}

#[test]
fn a_hidden_layer_of_entities_is_named() {
    let land = with(&[("/levels/0/layerInstances/0/visible", json!(false))]).import();
    assert!(land.island.objects.is_empty());
    land.assert_note("hidden layer `Things`");
}

#[test]
fn a_sheet_of_another_size_keeps_its_tiles() {
    let land = with(&[("/defs/tilesets/0/pxWid", json!(96))]).import();
    assert_eq!(land.colour(5, 5), import(CUSTOM_DATA).colour(5, 5));
    land.assert_note("96×64");
}

#[test]
fn a_tile_that_its_sheet_has_lost_is_blank() {
    let land = with(&[
        ("/defs/tilesets/0/pxWid", json!(160)),
        (
            "/levels/0/layerInstances/1/gridTiles/0/src",
            json!([128, 0]),
        ),
    ])
    .import();
    assert_eq!(land.colour(5, 5), land.colour(0, 0));
    land.assert_note("lost are blank");
}

#[test]
fn a_level_has_a_floor_of_its_colour() {
    let land = with(&[("/levels/0/layerInstances/2/gridTiles", json!([]))]).import();
    assert_eq!(land.colour(0, 0), [0x20, 0x30, 0x40, 255]);
}

#[test]
fn a_repeated_background_fills_the_level() {
    let place = json!({"topLeftPx": [0, 0], "scale": [1, 1], "cropRect": [0, 0, 128, 64]});
    let land = with(&[
        ("/levels/0/bgRelPath", json!("sheet.png")),
        ("/levels/0/bgPos", json!("Repeat")),
        ("/levels/0/__bgPos", place),
        ("/levels/0/layerInstances/2/gridTiles", json!([])),
    ])
    .import();
    assert_eq!(land.colour(10, 8), land.colour(2, 0));
    assert_ne!(land.colour(10, 8), land.colour(8, 8));
}

#[test]
fn a_background_with_no_place_is_named() {
    let land = with(&[("/levels/0/bgRelPath", json!("sky.png"))]).import();
    land.assert_note("background picture `sky.png`");
}

#[test]
fn a_tile_set_may_be_an_aseprite_file() {
    let land = import("ldtk-aseprite/map.ldtk");
    assert_ne!(land.colour(0, 0), [0x20, 0x30, 0x40, 255]);
    let mut files = land.island.files.iter();
    assert!(files.any(|file| file.ends_with("sheet.aseprite")));
}

#[test]
fn a_tile_set_of_tiled_may_be_one_too() {
    let land = Case::new("sheet-widened/map.tmx")
        .write("sheet.aseprite", ASEPRITE)
        .replace("sheet.png", "sheet.aseprite")
        .import();
    let in_ldtk = import("ldtk-aseprite/map.ldtk");
    assert_eq!(land.colour(0, 0), in_ldtk.colour(0, 0));
}

#[test]
fn a_huge_aseprite_file_is_refused_by_its_size() {
    let mut sheet = ASEPRITE.to_vec();
    sheet[8..12].fill(u8::MAX);
    let case = Case::new("ldtk-aseprite/map.ldtk").write("sheet.aseprite", sheet);
    let said = case.try_import().err().unwrap().to_string();
    assert!(said.contains("65535×65535, past the limit"), "{said}");
}

#[test]
fn an_unknown_field_names_itself() {
    let land = with(&[
        (&format!("{STATUE}/rotation"), json!(90)),
        ("/defs/layers/1/parallaxFactorX", json!(0.5)),
    ])
    .import();
    land.assert_note("`rotation` of `entityInstances`");
    land.assert_note("parallax of `Rocks`");
}

#[test]
fn a_plain_level_drops_nothing() {
    import(CUSTOM_DATA).assert_no_note("Dropped");
}

#[test]
fn layers_and_their_values_are_bounded_in_number() {
    let layer = json!({
        "__identifier": "Twin", "layerDefUid": 7, "__gridSize": 16,
        "__cWid": 1, "__cHei": 1, "intGridCsv": [1],
    });
    for (count, cause) in [(70, "more values than the limit"), (1025, "limit of 1024")] {
        let case = with(&[
            (
                "/defs/layers",
                json!([{"uid": 7, "intGridValues": vec![json!({"color": ""}); 1_000]}]),
            ),
            ("/levels/0/layerInstances", json!(vec![&layer; count])),
        ]);
        let error = case.try_import().err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
