//! What becomes an object, of which kind, and with which properties.

use crate::harness::{Case, Imported, import};
use driftlands_rules::defs::{Property, PropertyType};

const MAGENTA_TILE: &str = r#"gid="5" x="128" y="160" width="32" height="32""#;

/// A map of grass, with `objects` in a layer called `layer`.
fn with_layer(layer: &str, objects: &str) -> Case {
    let case = Case::new("non-latin-kinds/map.tmx");
    let text = std::fs::read_to_string(&case.map).unwrap();
    let (ground, _) = text.split_once("<objectgroup").unwrap();
    let group = format!(r#"<objectgroup name="{layer}">{objects}</objectgroup>"#);
    case.write("map.tmx", format!("{ground}{group}</map>"))
}

/// One object for each of `attributes`, with ids from 1, all at (2, 2).
fn each_with(attributes: impl IntoIterator<Item = String>) -> String {
    let mut text = String::new();
    for (id, attributes) in (1..).zip(attributes) {
        text += &format!(r#"<object id="{id}" {attributes} x="64" y="64"/>"#);
    }
    text
}

fn of_classes(classes: &[&str]) -> Case {
    let attributes = classes.iter().map(|class| format!(r#"type="{class}""#));
    with_layer("Objects", &each_with(attributes))
}

fn tiles(count: usize) -> String {
    each_with(vec![r#"gid="6""#.to_owned(); count])
}

fn kinds(imported: &Imported) -> Vec<&str> {
    Vec::from_iter(imported.island.objects.iter().map(|it| it.kind.as_str()))
}

#[test]
fn a_layer_or_a_type_property_gives_the_kind() {
    let imported = import("kind-from-layer/map.tmx");
    assert_eq!(kinds(&imported), ["chest", "chest", "door", "cat"]);
}

#[test]
fn a_layers_name_is_put_in_the_singular() {
    for (layer, kind) in [
        ("Enemies", "enemy"),
        ("Torches 2", "torch"),
        ("NPCs", "npc"),
        ("Boss", "boss"),
        ("Tree Chest Layer", "tree_chest"),
        ("Сундуки", "sunduki"),
    ] {
        assert_eq!(kinds(&with_layer(layer, &tiles(1)).import()), [kind]);
    }
}

#[test]
fn decoration_gives_no_objects() {
    for layer in ["Objects", "Trees", "Object Layer 1", "Bushes", "Decor"] {
        let imported = with_layer(layer, &tiles(2)).import();
        assert!(imported.island.objects.is_empty(), "{layer}");
        imported.assert_note("--layer NAME=objects");
    }
    assert!(kinds(&with_layer("Reeds", &tiles(101)).import()).is_empty());
}

#[test]
fn a_bare_tile_object_has_what_its_tile_says() {
    let tile = r#"<tile id="5"><properties><property name="type" value="Cat"/>
        <property name="lives" type="int" value="9"/></properties></tile></tileset>"#;
    let case = with_layer("Objects", &tiles(1)).replace("</tileset>", tile);
    let imported = case.import();
    let lives = &imported.object("cat").properties["lives"];
    assert_eq!(lives.as_number(), Some(9.0));
}

#[test]
fn a_flag_says_whether_tiles_are_objects() {
    for (layer, role, count) in [("Trees", "objects", 2), ("Chests", "scenery", 0)] {
        let mut case = with_layer(layer, &tiles(2));
        case.options.layers = vec![format!("{layer}={role}")];
        assert_eq!(case.import().island.objects.len(), count);
    }
}

#[test]
fn a_named_shape_in_a_wall_layer_is_both() {
    let imported = import("named-walls-vanish/map.tmx");
    assert_eq!(kinds(&imported), ["bed", "desk", "gate"]);
    assert!(!imported.is_open(2, 2) && !imported.is_open(3, 2) && !imported.is_open(6, 2));
}

#[test]
fn names_in_other_scripts_stay_apart() {
    let imported = import("non-latin-kinds/map.tmx");
    assert_eq!(kinds(&imported), ["sunduk", "dver", "kan_ban", "epee"]);
}

#[test]
fn names_that_sound_alike_stay_apart() {
    let imported = of_classes(&["Épée", "Epee", "橋", "桥", "Key+", "Key"]).import();
    let kinds = kinds(&imported);
    assert_eq!(std::collections::BTreeSet::from_iter(&kinds).len(), 6);
    assert_eq!([kinds[1], kinds[5]], ["epee", "key"]);
}

#[test]
fn two_spellings_of_a_name_are_named() {
    let imported = of_classes(&["OldChest", "old chest"]).import();
    assert_eq!(kinds(&imported), ["old_chest", "old_chest"]);
    imported.assert_note("`OldChest` and `old chest`");
}

#[test]
fn a_name_keeps_its_kind_when_a_rival_comes() {
    let mut case = of_classes(&["Épée", "Epee"]);
    case.kind_names.own = of_classes(&["Épée"]).import().island.kinds.by_name;
    let imported = case.import();
    assert!(matches!(kinds(&imported)[..], ["epee", other] if other != "epee"));
}

#[test]
fn the_kinds_of_an_earlier_release_stay() {
    let mut case = of_classes(&["Épée", "Chest"]);
    case.kind_names.kept = ["p_e", "chest"].map(String::from).into();
    let imported = case.import();
    assert_eq!(kinds(&imported), ["p_e", "chest"]);
    assert_eq!(Vec::from_iter(&imported.island.kinds.kept), ["p_e"]);
    imported.assert_note("`p_e` for `epee`");
}

#[test]
fn only_a_marker_tile_is_left_out_of_the_art() {
    for (name, is_drawn) in [("blocker", false), ("InvisibleWall", false), ("wall", true)] {
        let object = format!(r#"<object id="1" name="{name}" {MAGENTA_TILE}/>"#);
        let imported = with_layer("Objects", &object).import();
        assert!(!imported.is_open(4, 4) && imported.island.objects.is_empty());
        assert_eq!(imported.colour(4, 4) != imported.colour(7, 7), is_drawn);
    }
}

#[test]
fn texts_are_kept() {
    let imported = import("text-and-path/map.tmx");
    let text_of = |id| imported.object(id).properties["text"].as_text();
    assert_eq!(text_of("sign"), Some("Mind the tide"));
    assert_eq!(text_of("text"), Some("Harbour"));
}

#[test]
fn a_patrols_points_are_cells_of_the_land() {
    let imported = import("text-and-path/map.tmx");
    let properties = &imported.object("patrol").properties;
    let part = |index, axis| properties[&format!("points.{index}.{axis}")].as_number();
    for (index, (column, row)) in [(4, 4), (9, 4), (9, 8)].into_iter().enumerate() {
        let cell = crate::harness::cell(column, row);
        assert_eq!(part(index, "x"), Some(cell.x.into()));
        assert_eq!(part(index, "y"), Some(cell.y.into()));
    }
}

#[test]
fn a_text_in_a_wall_layer_is_no_wall() {
    let note = r#"<object id="1" x="64" y="64" width="96" height="32"><text>To do</text></object>"#;
    let imported = with_layer("Collisions", note).import();
    assert_eq!(imported.blocked(10), []);
}

#[test]
fn dropped_properties_are_named() {
    let chest = r#"<object id="1" type="chest" x="64" y="64"><properties>
        <property name="key" type="object" value="9"/><property name=" " value="x"/>
        <property name="gold" value="1"/><property name="gold " value="2"/></properties></object>
        <object id="2" type="wall" x="0" y="0" width="32" height="32"><properties>
        <property name="sound" value="thud"/></properties></object>"#;
    let imported = with_layer("Objects", chest).import();
    for name in ["`chest.key`", "`chest. `", "`chest.gold `", "`sound`"] {
        imported.assert_note(name);
    }
}

#[test]
fn an_unknown_tile_costs_only_its_picture() {
    let imported = import("one-unknown-tile/map.tmx");
    assert_eq!(kinds(&imported), ["guide"]);
    imported.assert_note("`guide`");
    imported.assert_note("`Actors`");
}

#[test]
fn a_class_gives_a_declaration() {
    let imported = import("class-defaults/map.tmx");
    let chest = &imported.island.kinds.classes["chest"];
    assert!(chest.solid);
    assert_eq!(chest.default_of("gold"), Some(&Property::Number(10.0)));
    assert_eq!(chest.properties["gold"].value_type, PropertyType::Number);
}

#[test]
fn an_object_that_is_cut_to_the_limit_is_named() {
    let zone = r#"<object id="1" type="zone" x="0" y="64" width="9600" height="32"/>"#;
    let imported = with_layer("Objects", zone).import();
    imported.assert_note("`zone` are cut to the limit of 256 cells");
}
