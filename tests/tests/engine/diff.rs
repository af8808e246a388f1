//! `lands diff`, against real git.

use driftlands::rules::Cell;
use driftlands_tests::{Fixture, rectangle, run};
use serde_json::json;
use std::process::Command;

const HAVEN: &str = "data/lands/haven/land.rgs";

fn committed(fixture: Fixture) -> Fixture {
    for line in [
        "init -q",
        "add data",
        "-c user.name=A -c user.email=a@example.invalid -c commit.gpgsign=false commit -qm first",
    ] {
        let mut git = Command::new("git");
        git.args(line.split(' ')).current_dir(fixture.root());
        assert!(git.status().unwrap().success());
    }
    fixture
}

fn with_two_strokes() -> Fixture {
    let fixture = committed(Fixture::meadow().without_spare_lands());
    fixture.paint("meadow", |land| {
        land.paint("Ground", 1, [Cell::new(0, 0)]);
        land.paint("Ground", 0, rectangle([20, 3], [22, 4]));
    });
    fixture
}

#[test]
fn tiles_are_told_by_layer_and_region() {
    let said = run(with_two_strokes().root(), "lands diff").ends_with(0);
    assert_eq!(
        said.stdout,
        "meadow: changed
  Ground: 1 tile replaced at [0, 0]
  Ground: 6 tiles painted from [20, 3] to [22, 4]
"
    );
}

#[test]
fn the_picture_marks_the_changed_cells() {
    let fixture = with_two_strokes();
    let said = run(fixture.root(), "lands diff --png diff.png --json").ends_with(0);
    assert_eq!(said.json()["drawn"], json!(["meadow"]));
    let picture = image::open(fixture.path("diff.png")).unwrap().into_rgba8();
    // The second stroke is the east end of the land, inside a border of one cell.
    let is_yellow = |y| {
        picture[(picture.width() - 48, y)].0[..2]
            .iter()
            .all(|&it| it >= 165)
    };
    assert!((0..picture.height()).filter(|&y| is_yellow(y)).count() >= 2 * 32);
}

#[test]
fn objects_are_told_with_their_properties() {
    let fixture = committed(Fixture::sample());
    fixture.replace(HAVEN, "-7.5; 3.5; 0>", "-8.5; 3.5; 0>");
    fixture.replace(
        HAVEN,
        "Item0[Name<str:\"lair\">]",
        "Item0[Name<str:\"den\">]",
    );
    let said = run(fixture.root(), "lands diff").ends_with(0).stdout;
    assert!(
        said.contains("object lair: moved from [7, 3] to [8, 3]\n"),
        "{said}"
    );
    assert!(said.contains("properties.den is \"lair\""), "{said}");
    assert!(
        said.contains("properties.lair was \"lair\", is gone"),
        "{said}"
    );
}

#[test]
fn a_new_land_is_told_with_its_place_in_the_pool() {
    let fixture = committed(Fixture::meadow().without_spare_lands());
    run(fixture.root(), "lands new reef --from meadow").ends_with(0);
    let said = run(fixture.root(), "lands diff HEAD --json")
        .ends_with(0)
        .json();
    assert_eq!(said["islands"][0]["island"], "reef");
    assert_eq!(said["islands"][0]["change"], "added");
    assert_eq!(said["settings"][0]["name"], "pool.reef.weight");
}

#[test]
fn settings_are_told_by_name() {
    let fixture = committed(Fixture::meadow().without_spare_lands());
    fixture.edit_template("meadow", |template| template.enemies.count = 1);
    let said = run(fixture.root(), "lands diff").ends_with(0).stdout;
    assert!(said.contains("  enemies.count was 3, is 1\n"), "{said}");
}

#[test]
fn an_unknown_revision_is_named() {
    let fixture = committed(Fixture::meadow().without_spare_lands());
    let said = run(fixture.root(), "lands diff nope").ends_with(1).stderr;
    assert!(said.contains("no commit `nope`"), "{said}");
}
