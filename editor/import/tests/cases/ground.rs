//! Which ground is walkable, and what hidden layers give.

use crate::harness::{Case, cell, import};

const ISLAND: &str = "walled-island-in-sea/map.tmx";
const FIELD: &str = "ground-is-the-background/map.tmx";
const HIDDEN: &str = "spec/hidden.tmx";
const GREEN: &str = "#46a046";

fn island_with_ground_at(cell: &str) -> Case {
    let mut case = Case::new(ISLAND);
    case.options.ground_at = Some(cell.to_owned());
    case
}

fn field_with_role(colour: &str, role: &str) -> Case {
    let mut case = Case::new(FIELD).replace(GREEN, colour);
    case.options.layers = vec![format!("Background colour={role}")];
    case
}

#[test]
fn the_piece_with_the_things_is_walkable() {
    let land = import(ISLAND);
    assert!(land.is_walkable(5, 4) && !land.is_walkable(1, 1));
    land.assert_no_note("Objects are cut off");
}

#[test]
fn a_start_outweighs_a_few_things() {
    let buoys = r#"<object id="7" type="Buoy" x="8" y="8"/><object id="8" type="Buoy" x="40" y="8"/>
        <object id="9" type="Buoy" x="72" y="8"/><object id="6""#;
    let land = Case::new(ISLAND).replace(r#"<object id="6""#, buoys);
    let land = land.import();
    assert!(land.is_walkable(5, 4));
    land.assert_note("Warning: Objects are cut off from the walkable ground: `buoy`, `buoy_2`");
}

#[test]
fn size_decides_where_things_are_spread_evenly() {
    let spawns = r#"<object id="7" type="Spawn" x="8" y="8"/><object id="8" type="Spawn" x="40" y="8"/>
        <object id="9" type="Spawn" x="140" y="140"/><object id="6""#;
    let case = Case::new(ISLAND).replace(r#"<object id="6""#, spawns);
    assert!(case.import().is_walkable(1, 1));
}

#[test]
fn a_flag_names_the_piece() {
    let land = island_with_ground_at("1, 8").import();
    assert!(land.is_walkable(1, 1) && !land.is_walkable(5, 4));
    land.assert_note("`player_start`, `chest`. A preview shows why. --ground-at 5,4");
}

#[test]
fn a_flag_that_names_no_ground_is_refused() {
    for (text, cause) in [("3,2", "3,2, which is a wall"), ("3", "`3` is no cell")] {
        let error = island_with_ground_at(text).try_import().err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn an_update_keeps_its_piece_until_a_flag_names_another() {
    let sea = island_with_ground_at("1,8").import();
    assert!(Case::new(ISLAND).update(&sea).is_walkable(1, 1));
    assert!(island_with_ground_at("5,4").update(&sea).is_walkable(5, 4));
}

#[test]
fn a_fenced_background_is_ground() {
    for (colour, [red, green, blue]) in [(GREEN, [70, 160, 70]), ("#eeeeee", [238; 3])] {
        let land = Case::new(FIELD).replace(GREEN, colour).import();
        assert!(land.is_walkable(1, 1) && land.is_walkable(10, 8));
        assert!(!land.is_open(0, 0));
        assert_eq!(land.colour(1, 1), [red, green, blue, 255]);
    }
}

#[test]
fn a_blue_background_is_sea() {
    let land = Case::new(FIELD).replace(GREEN, "#3060c0").import();
    assert!(!land.is_open(1, 1));
    land.assert_note("--layer \"Background colour=floor\"");
}

#[test]
fn a_role_says_what_the_background_is() {
    let blue_floor = field_with_role("#3060c0", "floor").import();
    assert!(blue_floor.is_walkable(1, 1));
    assert!(!field_with_role(GREEN, "skip").import().is_open(1, 1));
}

#[test]
fn water_on_the_background_is_no_floor() {
    let land = Case::new(FIELD).replace("\"Ground\"", "\"Water\"").import();
    assert!(land.is_open(1, 1) && !land.is_open(5, 5));
}

#[test]
fn an_update_keeps_what_the_background_was() {
    let case = Case::new(FIELD);
    let at_sea = field_with_role(GREEN, "skip").import();
    assert!(!case.update(&at_sea).is_open(1, 1));
    assert!(case.update(&case.import()).is_walkable(1, 1));
}

#[test]
fn a_hidden_layer_gives_nothing() {
    let land = import(HIDDEN);
    assert_eq!(land.blocked(12), []);
    assert_eq!(land.island.objects.len(), 1);
    land.assert_note("Dropped the hidden layer `Old draft`");
}

#[test]
fn a_hidden_collision_layer_blocks() {
    let land = Case::new(HIDDEN).replace("Old draft", "Collision").import();
    assert!(!land.is_open(6, 6));
}

#[test]
fn an_update_keeps_the_objects_of_a_hidden_layer() {
    let shown = Case::new(HIDDEN).replace(r#" visible="0">"#, ">").import();
    let land = Case::new(HIDDEN).update(&shown);
    assert_eq!(land.object("boss").cell, cell(3, 3));
}

#[test]
fn each_layer_is_listed_with_its_role() {
    let land = import(ISLAND);
    let roles = Vec::from_iter(land.island.roles.iter().map(|layer| layer.role));
    assert_eq!(roles, ["floor", "marks", "object layer"]);
}
