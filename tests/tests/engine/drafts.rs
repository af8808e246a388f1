//! Draft lands, and `lands publish`.

use crate::land_changes::assert_refused;
use driftlands::rules::{Cell, Finding};
use driftlands_pipeline::Settings;
use driftlands_project as project;
use driftlands_tests::{Fixture, Rig, atlas, rectangle, run};
use serde_json::json;

const CONFIG: &str = "data/land-dock.json";

/// `meadow` is the pool, `dunes` is a draft, and there is no other land.
fn with_draft() -> Fixture {
    let fixture = Fixture::meadow();
    std::fs::remove_dir_all(fixture.path("data/lands/crag")).unwrap();
    fixture.write("data/lands/dunes/draft.txt", "");
    fixture
}

/// Requires that the check has only warnings of the land `id`, and gives their rules.
#[track_caller]
fn warned_rules(fixture: &Fixture, id: &str) -> Vec<String> {
    let checked = run(fixture.root(), "lands check --json")
        .ends_with(0)
        .json();
    let findings: Vec<Finding> = serde_json::from_value(checked["findings"].clone()).unwrap();
    let mut rules = Vec::new();
    for finding in findings {
        assert_eq!(finding.template.as_deref(), Some(id), "{finding}");
        rules.push(finding.rule);
    }
    rules.dedup();
    rules
}

#[test]
fn a_draft_is_played_alone_and_joins_the_pool_only_when_published() {
    let fixture = Fixture::meadow().without_spare_lands();
    let config = fixture.read(CONFIG);
    let made = run(fixture.root(), "lands new reef --draft --json")
        .ends_with(0)
        .json();
    assert_eq!(
        (&made["draft"], &made["sockets"]),
        (&json!(true), &json!([]))
    );
    assert!(Settings::prepare(fixture.root(), "reef", |settings| settings.weight = 1).is_err());
    assert_eq!(fixture.read(CONFIG), config);

    let budget = run(fixture.root(), "lands budget --json")
        .ends_with(0)
        .json();
    assert_eq!(budget["findings"], json!([]));
    assert_eq!(budget["templates"][1]["draft"], true);
    assert!(!fixture.path("target/lands/Land_reef.pack").exists());
    run(
        fixture.root(),
        "lands layout reef --seed 1 --socket 0 --cycle 0",
    )
    .ends_with(0);
    let play =
        "executor --headless --speed 10 --cycles 1 --override-scene data/lands/reef/land.rgs";
    let played = run(fixture.root(), play).ends_with(0).stdout;
    assert!(
        played
            .lines()
            .any(|line| line.contains("reef") && line.contains("LandActivated")),
        "{played}"
    );

    let published = run(fixture.root(), "lands publish reef --json").ends_with(0);
    assert_eq!(published.json()["sockets"], json!([0]));
    assert_eq!(
        fixture.json(CONFIG)["pool"][1],
        json!({"template": "reef", "weight": 1})
    );
    assert_eq!(fixture.pipeline().check().unwrap(), []);
    assert!(fixture.path("target/lands/Land_reef.pack").exists());
    assert_refused(&fixture, "publish reef", "not a draft");
    assert_refused(&fixture, "publish ref", "Did you mean `reef`?");
}

#[test]
fn a_wrecked_draft_stops_nothing_and_is_not_shipped_even_if_the_pool_names_it() {
    let fixture = with_draft();
    for (file, _) in fixture.files("data/lands/dunes") {
        fixture.write(&format!("data/lands/dunes/{}", file.display()), "garbage");
    }
    fixture.edit_config(|config| {
        let mut entry = config.pool[0].clone();
        entry.template = "dunes".into();
        config.pool.push(entry);
        config.starting_templates.push("dunes".into());
    });
    let rules = warned_rules(&fixture, "dunes");
    for rule in [
        "config.json",
        "prefab.meta",
        "prefab.dependency",
        "config.draft",
    ] {
        assert!(rules.iter().any(|found| found == rule), "{rules:?}");
    }
    assert_refused(&fixture, "publish dunes", "error[config.json]");

    fixture.write("game", "the program");
    for line in [
        "lands export",
        "lands export --check",
        "lands pack --out packs",
        "lands budget --from packs",
        "lands ship --out out --executor game",
        "executor --headless --speed 20 --cycles 1",
        "executor --headless --speed 20 --cycles 1 --project out --packs out/packs",
    ] {
        run(fixture.root(), line).ends_with(0);
    }
    for (file, _) in [fixture.files("out"), fixture.files("packs")].concat() {
        assert!(!file.to_string_lossy().contains("dunes"), "{file:?}");
    }
}

#[test]
fn a_draft_that_was_copied_by_hand_takes_nothing_from_its_original() {
    let fixture = Fixture::meadow().without_spare_lands();
    // Whichever way a scan runs, it meets one copy after the original.
    for id in ["copy", "twin"] {
        fixture.copy("data/lands/meadow", &format!("data/lands/{id}"));
        fixture.write(&format!("data/lands/{id}/draft.txt"), "");
        fixture.write(&format!("data/lands/{id}/atlas.png"), "garbage");
    }
    let findings = fixture.pipeline().check().unwrap();
    assert!(findings.iter().any(|finding| finding.rule == "prefab.meta"));
    for finding in findings {
        assert!(
            !finding.is_error() && finding.template.as_deref() != Some("meadow"),
            "{finding}"
        );
    }
    let mut rig = Rig::solo(&fixture);
    rig.run_until(7_000);
    assert!(rig.machine().is_gate_open(0));
}

#[test]
fn what_would_be_an_error_is_a_warning_and_refuses_the_publishing() {
    let fixture = with_draft();
    // This measures the draft as it is, which no later check may rely on.
    assert_eq!(warned_rules(&fixture, "dunes"), [""; 0]);
    let assert_held_back = |rule: &str| {
        fixture.export();
        assert_eq!(warned_rules(&fixture, "dunes"), [rule]);
        assert_refused(&fixture, "publish dunes", &format!("error[{rule}]"));
    };
    fixture.paint("dunes", |land| land.paint("Spawns", 0, [Cell::new(9, 9)]));
    assert_held_back("cells.walkable");
    fixture.paint("dunes", |land| land.layer("Docks").tiles.clear());
    assert_held_back("config.template");
    fixture.paint("dunes", |land| {
        land.paint("Ground", 0, rectangle([-16, 2], [-5, 2]));
    });
    assert_held_back("world.overlap");
    fixture.edit_config(|config| config.budget_mb = 32);
    fixture.paint("dunes", |land| land.atlas = atlas("noise", 2048, 1536));
    assert_held_back("budget.land");
}

#[test]
fn a_copy_has_the_status_asked_for_and_a_moved_draft_stays_one() {
    let fixture = with_draft();
    for line in [
        "new plain --from dunes",
        "new sketch --from meadow --draft",
        "rename sketch study",
        "remove study",
        "recover study",
    ] {
        run(fixture.root(), &format!("lands {line}")).ends_with(0);
    }
    assert_eq!(project::draft_ids(fixture.root()), ["dunes", "study"]);
    assert_eq!(
        fixture.json(CONFIG)["pool"],
        json!([{"template": "meadow", "weight": 5}, {"template": "plain", "weight": 1}])
    );
}
