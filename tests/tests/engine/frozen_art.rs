//! The files in `fixtures/v2/` are as release 0.2.0 stores them, and are never edited. Their digests
//! also pin where a sheet's tiles go in an atlas, and how a picture is cut into clips.

use driftlands::rules::defs::{Kind, Role, paths};
use driftlands_project::read_definition;
use driftlands_tests::{Fixture, run};

fn with_frozen_art() -> Fixture {
    let fixture = Fixture::meadow().without_spare_lands();
    for (file, bytes) in Fixture::files_in("fixtures/v2/art".as_ref()) {
        fixture.write(&format!("art/{}", file.display()), bytes);
    }
    fixture
}

/// The rules of the project's findings that are among `families`, such as `sheet`.
fn broken_rules(fixture: &Fixture, families: &[&str]) -> Vec<String> {
    let mut rules = Vec::new();
    for finding in fixture.pipeline().check().unwrap() {
        if families.iter().any(|it| finding.rule.starts_with(it)) {
            rules.push(finding.rule.to_string());
        }
    }
    rules
}

#[test]
fn a_land_still_follows_its_sheet() {
    let fixture = with_frozen_art();
    let line = "lands new reef --draft --atlas art/isle/sheet.png";
    run(fixture.root(), line).ends_with(0);
    let record = include_str!("../../fixtures/v2/art.json");
    fixture.write("data/lands/reef/art.json", record);

    // Were the land's copy not as the record has it, this would be `sheet.changed`.
    fixture.replace("art/isle/terrain.json", "[[0, 0], [1, 0]]", "[[0, 0]]");
    let families = ["sheet", "tileset", "terrain"];
    assert_eq!(broken_rules(&fixture, &families), ["sheet.behind"]);
}

#[test]
fn a_kind_keeps_its_properties_and_its_picture() {
    let fixture = with_frozen_art();
    let line = "lands kind bat art/bat/bat.png --frame 16x16 --clips idle,walk";
    run(fixture.root(), line).ends_with(0);
    let file = paths::kind_definition("bat");
    fixture.write(&file, include_str!("../../fixtures/v2/kind.json"));

    let bat: Kind = read_definition(fixture.root(), &file).unwrap();
    assert!(bat.is == Role::Object && bat.solid && bat.size == [2, 1]);
    assert_eq!(bat.boolean("asleep"), Some(true));
    assert_eq!(bat.number("speed"), Some(1.5));
    assert_eq!(bat.text("mood"), Some("calm"));
    assert_eq!(bat.properties["mood"].choices, ["calm", "cross"]);
    assert_eq!(bat.properties["mate"].kind.as_deref(), Some("bat"));

    let stale = || driftlands_pipeline::stale_kinds(fixture.root());
    assert_eq!(stale(), [""; 0]);
    let other = driftlands_tests::atlas("bat", 32, 32);
    other.save(fixture.path("art/bat/bat.png")).unwrap();
    assert_eq!(stale(), ["bat"]);
}
