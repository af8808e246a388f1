//! `lands rename`, `remove` and `recover`.

use driftlands::rules::defs::Seconds;
use driftlands_tests::{Fixture, run};
use serde_json::json;

const CONFIG: &str = "data/land-dock.json";

/// Runs `lands line`, which must fail, say `words` and leave `data/` as it is.
#[track_caller]
pub fn assert_refused(fixture: &Fixture, line: &str, words: &str) {
    let before = fixture.files("data");
    let said = run(fixture.root(), &format!("lands {line}"))
        .ends_with(1)
        .stderr;
    assert!(said.contains(words), "{said}");
    assert!(fixture.files("data") == before);
}

#[test]
fn a_lands_pacing_outlasts_rename_and_removal_and_its_stand_in_must_stay() {
    let fixture = Fixture::new(|config| {
        config.pool.truncate(2);
        config.pool[0].from_cycle = 2;
        config.pool[0].unique = true;
        config.pool[0].rest_cycles = 3;
    });
    let fixture = fixture.without_spare_lands();
    let refused = run(fixture.root(), "lands remove dunes");
    assert!(refused.stderr.contains("left with no land"), "{refused:?}");
    for command in ["rename meadow lea", "remove lea", "recover lea"] {
        run(fixture.root(), &format!("lands {command}")).ends_with(0);
    }
    assert_eq!(
        fixture.json(CONFIG)["pool"][0],
        json!({"template": "lea", "weight": 5, "fromCycle": 2, "unique": true, "restCycles": 3})
    );
}

#[test]
fn a_renamed_land_keeps_its_files_and_its_place_and_gets_a_new_pack() {
    let fixture = Fixture::new(|config| config.pool.truncate(2)).without_spare_lands();
    fixture.write("data/lands/meadow/.notes/plan.txt", "mine");
    let prefab = fixture.read("data/lands/meadow/land.rgs");
    run(fixture.root(), "lands pack --out packs").ends_with(0);

    assert_eq!(
        run(fixture.root(), "lands rename meadow lea --json")
            .ends_with(0)
            .json(),
        json!({"template": "lea", "was": "meadow", "prefab": "data/lands/lea/land.rgs"})
    );
    assert!(!fixture.path("data/lands/meadow").exists());
    assert_eq!(fixture.read("data/lands/lea/land.rgs"), prefab);
    assert_eq!(fixture.read("data/lands/lea/.notes/plan.txt"), b"mine");
    let config = fixture.json(CONFIG);
    assert_eq!(config["pool"][0], json!({"template": "lea", "weight": 5}));
    assert_eq!(config["startingTemplates"], json!(["lea"]));

    let packed = run(fixture.root(), "lands pack --out packs --json").ends_with(0);
    assert_eq!(packed.json()["findings"], json!([]));
    assert!(fixture.path("packs/Land_lea.pack").exists());
    assert!(!fixture.path("packs/Land_meadow.pack").exists());
}

#[test]
fn a_save_follows_the_rename_of_its_docked_land() {
    let fixture = Fixture::meadow().without_spare_lands();
    fixture.edit_config(|config| config.sockets[0].offset_seconds = Seconds(0.0));
    let play = "executor --headless --save world.save";
    let mut game = driftlands_tests::Running::start(fixture.root(), play);
    game.line_with("LandActivated");
    game.stop().ends_with(0);

    run(fixture.root(), "lands rename meadow lea").ends_with(0);
    let ran = run(fixture.root(), &format!("{play} --speed 40 --cycles 2")).ends_with(0);
    assert!(!ran.stderr.contains("meadow"), "{ran:?}");
    assert!(ran.stdout.contains("lea"), "{ran:?}");
    let shown = run(fixture.root(), "lands save show world.save --json").ends_with(0);
    assert_eq!(shown.json()["knownTemplates"], json!(["lea"]));
}

#[test]
fn a_rename_records_the_old_id_and_a_copy_does_not_take_it() {
    let fixture = Fixture::meadow().without_spare_lands();
    for line in [
        "rename meadow lea",
        "rename lea meadow",
        "rename meadow lea",
    ] {
        run(fixture.root(), &format!("lands {line}")).ends_with(0);
    }
    run(fixture.root(), "lands new heath --from lea").ends_with(0);
    let former_ids =
        |id: &str| fixture.json(&format!("data/lands/{id}/template.json"))["formerIds"].clone();
    assert_eq!(former_ids("lea"), json!(["meadow", "lea", "meadow#2"]));
    assert_eq!(former_ids("heath"), json!(null));
}

#[test]
fn a_broken_land_can_be_renamed_and_gets_no_second_mistake() {
    let fixture = Fixture::meadow();
    fixture.replace("data/lands/crag/template.json", "nodeCounts", "nodCounts");
    run(fixture.root(), "lands rename crag peak").ends_with(0);
    fixture.replace("data/lands/peak/template.json", "nodCounts", "nodeCounts");
    assert_eq!(fixture.pipeline().check().unwrap(), []);
}

#[test]
fn what_cannot_be_done_is_refused_and_changes_nothing() {
    let fixture = Fixture::meadow();
    for (line, words) in [
        ("rename medow lea", "Did you mean `meadow`?"),
        ("rename meadow crag", "already"),
        ("rename meadow meadow", "already"),
        ("rename meadow ../up", "cannot be an id"),
        ("rename meadow home", "home island"),
        ("rename home lea", "cannot be renamed"),
        ("remove home", "cannot be removed"),
        ("remove ..", "There is no land"),
        ("remove meadow", "The pool is empty"),
        ("recover meadow", "There is no removed land"),
    ] {
        assert_refused(&fixture, line, words);
    }
    fixture.edit_config(|config| {
        config.sockets = driftlands::rules::harness::sample_sources()
            .config
            .unwrap()
            .sockets;
        let mut entry = driftlands::rules::defs::PoolEntry::new("crag".into(), 1);
        entry.sockets = Some(vec![0, 1, 2]);
        config.pool.push(entry);
    });
    assert_refused(&fixture, "remove meadow", "fits the south pier");
    assert!(!fixture.path(".lands-removed").exists());
}

#[cfg(unix)]
#[test]
fn a_land_with_a_link_in_it_is_not_moved() {
    let fixture = Fixture::meadow();
    fixture.write("art.psd", "layers");
    let link = fixture.path("data/lands/crag/art.psd");
    std::os::unix::fs::symlink(fixture.path("art.psd"), link).unwrap();
    assert_refused(&fixture, "rename crag peak", "art.psd is a link");
    assert_refused(&fixture, "remove crag", "art.psd is a link");
}

/// It has an id, so that writing its config adds nothing.
fn meadow_on_two_sockets() -> Fixture {
    Fixture::new(|config| {
        config.project_id = Some("reef".into());
        config.pool[0].sockets = Some(vec![0, 2]);
    })
}

#[test]
fn a_removed_land_is_recovered_byte_for_byte() {
    let fixture = meadow_on_two_sockets();
    let before = fixture.files("data");
    assert_eq!(
        run(fixture.root(), "lands remove meadow --json")
            .ends_with(0)
            .json(),
        json!({"template": "meadow", "keptIn": ".lands-removed/1-meadow/land"})
    );
    assert!(!fixture.path("data/lands/meadow").exists());
    assert_eq!(fixture.pipeline().check().unwrap(), []);
    assert_eq!(
        run(fixture.root(), "lands recover").ends_with(0).stdout,
        "meadow\n"
    );
    assert_refused(&fixture, "recover medow", "Did you mean `meadow`?");

    let recovered = run(fixture.root(), "lands recover meadow --json").ends_with(0);
    assert_eq!(recovered.json()["sockets"], json!([0, 2]));
    assert!(fixture.files("data") == before);
    assert!(!fixture.path(".lands-removed").exists());
}

#[test]
fn a_land_is_recovered_by_a_record_of_version_1() {
    let fixture = meadow_on_two_sockets();
    let before = fixture.read(CONFIG);
    run(fixture.root(), "lands remove meadow").ends_with(0);
    let record = include_str!("../../fixtures/v1/removed.json");
    fixture.write(".lands-removed/1-meadow/removed.json", record);
    run(fixture.root(), "lands recover meadow").ends_with(0);
    assert!(fixture.read(CONFIG) == before);
}

#[test]
fn removals_of_one_id_come_back_latest_first_and_replace_nothing() {
    let fixture = Fixture::meadow();
    let first = fixture.files("data/lands/crag");
    for line in ["remove crag", "rename dunes crag"] {
        run(fixture.root(), &format!("lands {line}")).ends_with(0);
    }
    assert_refused(&fixture, "recover crag", "Rename that one first");
    let second = fixture.files("data/lands/crag");
    for line in ["remove crag", "recover crag"] {
        run(fixture.root(), &format!("lands {line}")).ends_with(0);
    }
    assert!(fixture.files("data/lands/crag") == second);
    for line in ["rename crag dunes", "recover crag"] {
        run(fixture.root(), &format!("lands {line}")).ends_with(0);
    }
    assert!(fixture.files("data/lands/crag") == first);
}

#[test]
fn a_land_that_no_longer_suits_the_project_is_recovered_as_a_draft() {
    let fixture = Fixture::new(|config| config.pool[2].sockets = Some(vec![3]));
    run(fixture.root(), "lands remove crag").ends_with(0);
    fixture.edit_config(|config| config.sockets.truncate(3));
    let recovered = run(fixture.root(), "lands recover crag --json").ends_with(0);
    assert_eq!(recovered.json()["draft"], true);
    run(fixture.root(), "lands check").ends_with(0);
}

#[test]
fn a_recovered_land_finds_its_pier_though_the_sockets_were_renumbered() {
    let fixture = Fixture::new(|config| config.pool[1].sockets = Some(vec![1]));
    run(fixture.root(), "lands remove dunes").ends_with(0);
    fixture.edit_config(|config| {
        config.sockets.remove(0);
    });
    let said = run(fixture.root(), "lands recover dunes")
        .ends_with(0)
        .stdout;
    assert!(said.contains("for the north pier."), "{said}");
}
