//! `lands export`, `timetable` and `layout`.

use driftlands::rules::Cell;
use driftlands_tests::{Fixture, run};
use serde_json::json;

#[test]
fn export_writes_the_painted_cells_in_order() {
    let fixture = Fixture::meadow();
    run(fixture.root(), "lands export --check").ends_with(0);
    fixture.paint("meadow", |land| {
        land.layer("Candidates_inland").tiles.clear();
        land.paint(
            "Candidates_inland",
            0,
            [[2, 1], [-2, 1], [1, -2]].map(Cell::from),
        );
    });
    let before = fixture.files("");
    assert!(
        run(fixture.root(), "lands export --check")
            .ends_with(1)
            .stdout
            .contains("meadow/cells.json: stale")
    );
    assert!(fixture.files("") == before);
    run(fixture.root(), "lands export meadow").ends_with(0);
    assert_eq!(
        fixture.json("data/lands/meadow/cells.json")["candidates"]["inland"],
        json!([[1, -2], [-2, 1], [2, 1]])
    );
    assert!(
        run(fixture.root(), "lands export medow")
            .ends_with(1)
            .stderr
            .contains("Did you mean `meadow`?")
    );
}

#[test]
fn the_sample_world_is_exported() {
    run(Fixture::sample().root(), "lands export --check").ends_with(0);
}

#[test]
fn a_layout_is_the_same_in_every_process_and_moves_with_the_cycle() {
    let fixture = Fixture::sample();
    let layout = |cycle| {
        run(
            fixture.root(),
            &format!("lands layout meadow --seed 9 --socket 0 --cycle {cycle} --json"),
        )
        .ends_with(0)
    };
    assert_eq!(layout(0).stdout, layout(0).stdout);
    let [first, second] =
        [0, 1].map(|cycle| layout(cycle).json()["nodes"].as_array().unwrap().clone());
    assert_ne!(first, second);
    assert!(
        !first.is_empty()
            && first
                .iter()
                .map(|node| &node["band"])
                .eq(second.iter().map(|node| &node["band"]))
    );
}

#[test]
fn the_timetable_lists_each_sockets_dockings() {
    let fixture = Fixture::meadow();
    let timetable = run(
        fixture.root(),
        "lands timetable --seed 18446744073709551615 --cycles 2 --json",
    )
    .ends_with(0)
    .json();
    assert_eq!(
        timetable["pools"],
        json!([[{"template": "meadow", "weight": 5}]])
    );
    let second = json!({
        "socket": 0, "cycle": 1, "epoch": 0, "template": "meadow",
        "preloadMs": 21_000, "dockMs": 26_000, "closeMs": 36_000, "evictMs": 38_000,
    });
    assert_eq!(timetable["dockings"][1], second);
}
