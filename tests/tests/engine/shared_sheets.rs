//! `lands follow`, `lands share` and `lands biome`.

use driftlands::rules::defs::{Cells, paths};
use driftlands_pipeline::scaffold;
use driftlands_tests::{Fixture, run};
use serde_json::json;

const SHEET: &str = "art/volcano.png";

/// With the drafts `reef` and `shoal`, which are painted from one sheet.
fn with_two_lands() -> Fixture {
    let fixture = Fixture::meadow().without_spare_lands();
    fixture.write_own_sheet();
    run(
        fixture.root(),
        "lands new reef --draft --atlas art/volcano.png",
    )
    .ends_with(0);
    run(fixture.root(), "lands new shoal --draft --biome reef").ends_with(0);
    fixture
}

fn edit_json(fixture: &Fixture, file: &str, edit: impl FnOnce(&mut serde_json::Value)) {
    let mut value = fixture.json(file);
    edit(&mut value);
    fixture.write(file, value.to_string());
}

fn picture(fixture: &Fixture, file: &str) -> image::RgbaImage {
    image::load_from_memory(&fixture.read(file)).unwrap().into()
}

fn mend_pixel(fixture: &Fixture, file: &str, x: u32) {
    let mut mended = picture(fixture, file);
    mended.put_pixel(x, 0, [1, 2, 3, 255].into());
    fixture.write(file, scaffold::png(&mended));
}

/// The land and the rule of each finding about art.
fn art_findings(fixture: &Fixture) -> Vec<String> {
    let mut found = Vec::new();
    for finding in fixture.pipeline().check().unwrap() {
        if finding.rule.starts_with("sheet.") || finding.rule.starts_with("tileset.") {
            found.push(format!("{} {}", finding.template.unwrap(), finding.rule));
        }
    }
    found
}

fn cells(fixture: &Fixture, id: &str) -> Cells {
    serde_json::from_value(fixture.json(&paths::cells(id))).unwrap()
}

/// Whether the tile set of `reef` makes `tile` solid, and its standing row. It must have the tile.
fn marks(fixture: &Fixture, tile: u16) -> (bool, Option<u8>) {
    let set = String::from_utf8(fixture.read("data/lands/reef/tiles.tileset")).unwrap();
    let place = scaffold::tile_handle(tile, 16).tile;
    let key = format!("Key<vec2i32:{}; {}>", place.x, place.y);
    let (_, rest) = set.split_once(&key).unwrap();
    let data = rest.split("Key<vec2i32").next().unwrap();
    let row = data
        .split_once("0<i32:")
        .map(|(_, row)| row[..1].parse().unwrap());
    (data.contains("Value[Id<u32:1>]"), row)
}

#[test]
fn a_later_stamp_gets_its_tiles_and_hand_edits_stay() {
    let fixture = with_two_lands();
    // By hand, nothing is solid any more.
    let file = "data/lands/reef/tiles.tileset";
    fixture.write(
        file,
        String::from_utf8(fixture.read(file))
            .unwrap()
            .replace("Value[Id<u32:1>]{}", "Value[Id<u32:0>]{}"),
    );
    let edited = fixture.read(file);
    assert_eq!(art_findings(&fixture), [""; 0]);

    let mut taller = image::RgbaImage::from_pixel(512, 192, [9, 9, 9, 255].into());
    image::imageops::replace(&mut taller, &picture(&fixture, SHEET), 0, 0);
    fixture.write("data/lands/reef/atlas.png", scaffold::png(&taller));
    edit_json(&fixture, "data/lands/reef/terrain.json", |terrains| {
        let part = json!({"layer": "Things", "at": [0, 0], "rows": [[80], [79]], "solid": [79]});
        let stamps = terrains["stamps"].as_array_mut().unwrap();
        stamps.push(json!({"name": "Post", "parts": [part]}));
    });
    assert_eq!(art_findings(&fixture), ["reef tileset.stale"]);

    run(fixture.root(), "lands follow").ends_with(0);
    assert_eq!(marks(&fixture, 79), (true, Some(1)));
    assert_eq!(marks(&fixture, 80), (false, Some(2)));
    assert_eq!(marks(&fixture, 95), (false, None));
    let count = |bytes: &[u8], text| String::from_utf8_lossy(bytes).matches(text).count();
    assert_eq!(count(&edited, "Value[Id<u32:1>]{}"), 0);
    assert_eq!(count(&fixture.read(file), "Value[Id<u32:1>]{}"), 1);
    assert_eq!(art_findings(&fixture), [""; 0]);
}

#[test]
fn lands_follow_their_sheet_but_keep_a_changed_copy() {
    let fixture = with_two_lands();
    let [reef, shoal] = ["reef", "shoal"].map(|id| format!("data/lands/{id}/atlas.png"));
    mend_pixel(&fixture, &shoal, 1);
    let own_copy = fixture.read(&shoal);
    mend_pixel(&fixture, SHEET, 2);
    assert_eq!(
        art_findings(&fixture),
        ["reef sheet.behind", "shoal sheet.changed"]
    );

    run(fixture.root(), "lands follow").ends_with(1);
    assert!(picture(&fixture, &reef) == picture(&fixture, SHEET));
    assert_eq!(fixture.read(&shoal), own_copy);
    run(fixture.root(), "lands share shoal").ends_with(1);

    run(fixture.root(), "lands follow shoal --overwrite").ends_with(0);
    assert!(picture(&fixture, &shoal) == picture(&fixture, SHEET));
    run(fixture.root(), "lands biome shoal --back").ends_with(0);
    assert_eq!(fixture.read(&shoal), own_copy);
    run(fixture.root(), "lands follow shoal --stop").ends_with(0);
    assert_eq!(art_findings(&fixture), [""; 0]);
}

#[test]
fn a_sheet_that_is_gone_is_named() {
    let fixture = with_two_lands();
    std::fs::remove_file(fixture.path(SHEET)).unwrap();
    assert_eq!(
        art_findings(&fixture),
        ["reef sheet.changed", "shoal sheet.changed"]
    );
}

#[test]
fn a_land_that_is_made_a_sheet_is_mended_once_for_its_twin() {
    let fixture = Fixture::sample();
    run(fixture.root(), "lands new twin --from meadow --draft").ends_with(0);
    let shared = run(fixture.root(), "lands share meadow --json")
        .ends_with(0)
        .json();
    assert_eq!(shared["sheet"], "art/meadow/meadow.png");
    assert_eq!(shared["changed"], json!(["meadow", "twin"]));
    let before = cells(&fixture, "twin").walkable.cells().count();

    edit_json(&fixture, "data/lands/meadow/terrain.json", |terrains| {
        terrains["stamps"][0]["parts"][0]["solid"] = json!([]);
    });
    run(fixture.root(), "lands share meadow").ends_with(0);
    assert!(cells(&fixture, "twin").walkable.cells().count() > before);
    assert_eq!(cells(&fixture, "twin"), cells(&fixture, "meadow"));
}

#[test]
fn another_biome_keeps_the_shape_objects_and_markers_and_can_be_taken_back() {
    let fixture = Fixture::sample();
    fixture.write_own_sheet();
    run(
        fixture.root(),
        "lands new volcano --draft --atlas art/volcano.png",
    )
    .ends_with(0);
    let files = fixture.files("data/lands/meadow");
    let before = cells(&fixture, "meadow");
    let listed = run(fixture.root(), "lands biome meadow volcano --json")
        .ends_with(0)
        .json();
    assert!(
        listed["unmatched"].to_string().contains("Vault"),
        "{listed}"
    );
    assert!(fixture.files("data/lands/meadow") == files);

    for biome in ["dunes", "volcano"] {
        run(fixture.root(), &format!("lands biome meadow {biome} --yes")).ends_with(0);
        let after = cells(&fixture, "meadow");
        assert!(
            before
                .walkable
                .cells()
                .all(|cell| after.walkable.contains(cell))
        );
        assert_eq!(
            (
                &after.objects,
                &after.candidates,
                &after.spawn_points,
                &after.docks
            ),
            (
                &before.objects,
                &before.candidates,
                &before.spawn_points,
                &before.docks
            )
        );
        let mut findings = fixture.pipeline().check().unwrap();
        findings.retain(|finding| finding.template.as_deref() == Some("meadow"));
        assert_eq!(findings, []);
        run(fixture.root(), "lands biome meadow --back").ends_with(0);
        assert!(fixture.files("data/lands/meadow") == files);
    }

    // Two changes in a row have a way back too.
    for flags in ["dunes --yes", "volcano --yes", "--back", "--back"] {
        run(fixture.root(), &format!("lands biome meadow {flags}")).ends_with(0);
    }
    assert!(fixture.files("data/lands/meadow") == files);
}
