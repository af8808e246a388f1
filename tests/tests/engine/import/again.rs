//! Importing a land again, after the map has changed. The editor's own tests add to it by clicks.

use super::*;

fn chests(objects: &[(u32, &str, u32)]) -> String {
    let mut text = r#"<objectgroup name="Things">"#.to_owned();
    for (id, name, column) in objects {
        let x = 16 * column;
        text += &format!(
            r#"<object id="{id}" name="{name}" type="chest" x="{x}" y="16" width="16" height="16"/>"#
        );
    }
    text + "</objectgroup>"
}

fn ids_by_column(fixture: &Fixture) -> Vec<(i32, String)> {
    let objects = cells(fixture).objects.into_iter();
    let mut ids = Vec::from_iter(objects.map(|object| (object.cell.x, object.id)));
    ids.sort();
    ids
}

#[test]
fn an_object_keeps_its_id_when_it_is_moved_or_renamed_and_no_other_takes_it() {
    let first = chests(&[(1, "", 1), (2, "", 2), (3, "", 3)]);
    let fixture = plain(&(grass() + &first));
    import(&fixture, &[]).unwrap();
    fixture.replace(
        MAP,
        &first,
        &chests(&[(9, "", 1), (3, "Treasure", 5), (2, "", 6)]),
    );
    import_with(&fixture, &["--id", "isle"]).unwrap();
    let expected = [(1, "chest_4"), (5, "chest_3"), (6, "chest_2")];
    assert_eq!(
        ids_by_column(&fixture),
        expected.map(|(x, id)| (x, id.to_owned()))
    );

    fixture.replace(MAP, r#"id="9""#, r#"id="10""#);
    import_with(&fixture, &["--id", "isle"]).unwrap();
    assert_eq!(ids_by_column(&fixture)[0].1, "chest_5");
}

#[test]
fn hundreds_of_objects_of_one_kind_each_keep_an_id_of_their_own() {
    let objects = Vec::from_iter((1..=300).map(|id| (id, "", 1 + id % 6)));
    let fixture = plain(&(grass() + &chests(&objects)));
    for flags in [&[MAP, "--id", "isle"][..], &["--id", "isle"]] {
        import_with(&fixture, flags).unwrap();
        let objects = cells(&fixture).objects.into_iter();
        let ids = std::collections::HashSet::<String>::from_iter(objects.map(|object| object.id));
        assert_eq!(ids.len(), 300);
    }
}

#[test]
fn the_same_map_again_changes_no_file() {
    let fixture = plain(&(grass() + &chests(&[(1, "", 1)])));
    import(&fixture, &[]).unwrap();
    let before = fixture.files("data");
    import_with(&fixture, &["--id", "isle"]).unwrap();
    assert!(fixture.files("data") == before);
}

#[test]
fn check_warns_while_a_source_is_newer() {
    let fixture = plain(&grass());
    assert!(
        import_with(&fixture, &["--id", "isle"])
            .unwrap_err()
            .contains("No map is remembered")
    );
    import(&fixture, &[]).unwrap();
    fixture.replace(MAP, "\r\n", "\n");
    assert_eq!(fixture.pipeline().check().unwrap(), []);

    fixture.replace("cartes à moi/own.tsx", "water", "brine");
    let findings = fixture.pipeline().check().unwrap();
    assert!(findings.len() == 1 && findings[0].rule == "import.stale" && !findings[0].is_error());
    assert!(findings[0].message.contains("cartes à moi/own.tsx"));
    import_with(&fixture, &["--id", "isle"]).unwrap();
}

#[test]
fn a_renamed_layer_is_the_designers_and_keeps_its_tiles_when_the_atlas_changes() {
    let flowers = layer(r#"name="Flowers""#, &only('3', 2, 2));
    let fixture = plain(&(grass() + &flowers));
    import(&fixture, &[]).unwrap();
    fixture.replace("data/lands/isle/land.rgs", r#""Flowers""#, r#""Mine""#);
    fixture.replace(MAP, &flowers, &layer(r#"name="Flowers""#, &only('2', 5, 4)));
    import(&fixture, &[]).unwrap();

    let drawn = picture(&fixture);
    let middle_of = |column: u32, row: u32| drawn[(32 * column + 16, 32 * row + 16)];
    assert_eq!(middle_of(2, 2), tile(3)[(16, 16)]);
    assert_eq!(middle_of(5, 4), tile(2)[(16, 16)]);
}

#[test]
fn a_prefab_that_cannot_be_read_is_not_replaced() {
    let fixture = plain(&grass());
    import(&fixture, &[]).unwrap();
    fixture.write("data/lands/isle/land.rgs", "<<<<<<< HEAD");
    assert!(
        import(&fixture, &[])
            .unwrap_err()
            .contains("delete it to start anew")
    );
    fixture.remove("data/lands/isle/land.rgs");
    import(&fixture, &[]).unwrap();
}

const OTHER_MAP: &str = "cartes à moi/other.tmx";

/// The land `isle` with chests in columns 1 and 2, and beside its map another that has `objects`.
fn with_other_map(objects: &[(u32, &str, u32)]) -> Fixture {
    let first = chests(&[(1, "", 1), (2, "", 2)]);
    let fixture = plain(&(grass() + &first));
    import(&fixture, &[]).unwrap();
    fixture.write(OTHER_MAP, fixture.read(MAP));
    fixture.replace(OTHER_MAP, &first, &chests(objects));
    fixture
}

/// Imports the other map as `isle`, and returns its objects' ids.
fn import_other(fixture: &Fixture) -> Vec<String> {
    import_with(fixture, &[OTHER_MAP, "--id", "isle"]).unwrap();
    Vec::from_iter(ids_by_column(fixture).into_iter().map(|(_, id)| id))
}

#[test]
fn another_map_gets_new_ids_after_a_copy_is_kept() {
    for is_old_map_gone in [false, true] {
        let fixture = with_other_map(&[(1, "", 4), (2, "", 5)]);
        let old_land = fixture.files("data/lands/isle");
        if is_old_map_gone {
            fixture.remove(MAP);
        }
        assert_eq!(import_other(&fixture), ["chest_3", "chest_4"]);
        assert!(fixture.files(".lands-removed/isle-1/data/lands/isle") == old_land);
        let record = fixture.json("data/lands/isle/import.json");
        assert_eq!(record["retired"], serde_json::json!(["chest", "chest_2"]));
    }
}

#[test]
fn a_renamed_map_is_an_update() {
    let fixture = with_other_map(&[(1, "", 1), (2, "", 2)]);
    fixture.remove(MAP);
    assert_eq!(import_other(&fixture), ["chest", "chest_2"]);
    assert!(!fixture.path(".lands-removed").exists());
}

#[test]
fn a_map_that_was_edited_as_it_moved_keeps_its_ids() {
    let fixture = with_other_map(&[(1, "", 1), (2, "", 5)]);
    fixture.remove(MAP);
    assert_eq!(import_other(&fixture), ["chest", "chest_2"]);
}

#[test]
fn a_new_kind_cannot_have_a_name_that_windows_reserves() {
    let fixture = plain(&(grass() + &chests(&[(1, "", 1)]).replace("chest", "Aux")));
    assert!(import(&fixture, &[]).unwrap_err().contains("`aux`"));
}
