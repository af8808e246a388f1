//! What `lands ship` and `lands pack` do to a folder that holds other files, or that a game plays from.

use driftlands::Project;
use driftlands_pipeline::{Error, Pipeline, ShipOptions};
use driftlands_tests::{Fixture, Running, atlas, run, worker};
use std::{fs, ops::ControlFlow, path::Path};

const SHIP: &str = "lands ship --out out --executor game --json";
const MANIFEST: &str = "out/lands-manifest.json";
const STAGING: &str = "out/.lands-staging";

/// A project with `meadow` in its pool, two spare lands, and a stand-in for its program.
fn project() -> Fixture {
    let fixture = Fixture::meadow();
    fixture.write("game", "the first program");
    fixture
}

/// Changes a pack, a loose file and the program, and removes a land.
fn revise(fixture: &Fixture) {
    fixture.paint("meadow", |land| land.atlas = atlas("repainted", 64, 32));
    fixture.edit_config(|config| config.budget_mb = 40);
    fixture.write("game", "the second program");
    fs::remove_dir_all(fixture.path("data/lands/crag")).unwrap();
}

fn ship(fixture: &Fixture, out: &str) {
    let program = fixture.path("game");
    let mut pipeline = fixture.pipeline();
    pipeline
        .ship(&fixture.path(out), &options_for(program))
        .unwrap();
}

#[track_caller]
fn assert_as_if_new(fixture: &Fixture) {
    ship(fixture, "new");
    assert!(fixture.files("out") == fixture.files("new"));
    assert!(!fixture.path(STAGING).exists());
}

/// Runs `line`, which must fail, name `file`, and change nothing in `out`.
#[track_caller]
fn assert_refused(fixture: &Fixture, line: &str, file: &str) {
    let before = fixture.files("out");
    let said = run(fixture.root(), line).ends_with(1).stderr;
    assert!(said.contains(file), "{said}");
    assert!(fixture.files("out") == before);
}

fn options_for(program: std::path::PathBuf) -> ShipOptions {
    let mut options = ShipOptions::default();
    options.executor = Some(program);
    options
}

#[test]
fn shipping_keeps_other_files_and_removes_its_own_old_ones() {
    let fixture = project();
    let mine = [
        "out/data/mine.txt",
        "out/data/lands/crag/notes.txt",
        "out/packs/Land_mine.pack",
        "out/world.save",
    ];
    for file in mine {
        fixture.write(file, file);
    }
    run(fixture.root(), "lands pack --out out/packs").ends_with(0);
    run(fixture.root(), SHIP).ends_with(0);
    revise(&fixture);
    run(fixture.root(), "lands pack --out out/packs").ends_with(0);
    run(fixture.root(), SHIP).ends_with(0);
    for file in mine {
        assert_eq!(fixture.read(file), file.as_bytes());
        fixture.remove(file);
    }
    assert_as_if_new(&fixture);
}

#[test]
fn a_file_in_the_way_or_edited_since_is_refused_and_one_that_no_longer_ships_stays() {
    let fixture = project();
    fixture.write("data/credits.txt", "shipped");
    ship(&fixture, "out");
    fixture.write("out/data/credits.txt", "edited");
    assert_refused(&fixture, SHIP, "credits.txt");
    fixture.remove("data/credits.txt");

    fixture.write("data/music/theme.txt", "the project's");
    for file in ["out/data/music", "out/data/music/theme.txt"] {
        fixture.write(file, "mine");
        assert_refused(&fixture, SHIP, "music");
        fixture.remove(file);
    }
    ship(&fixture, "out");
    assert_eq!(fixture.read("out/data/credits.txt"), b"edited");
}

#[cfg(unix)]
#[test]
fn nothing_is_shipped_through_a_link() {
    let fixture = project();
    ship(&fixture, "out");
    fs::remove_dir_all(fixture.path("out/data")).unwrap();
    std::os::unix::fs::symlink(fixture.path("data"), fixture.path("out/data")).unwrap();
    let before = fixture.files("data");
    run(fixture.root(), SHIP).ends_with(1);
    run(
        fixture.root(),
        "lands ship --out out/data/x --executor game",
    )
    .ends_with(1);
    run(
        fixture.root(),
        "lands ship --out x/../data/x --executor game",
    )
    .ends_with(1);
    assert!(fixture.files("data") == before);
}

#[test]
fn a_shipment_with_no_manifest_is_shipped_over_and_loses_nothing() {
    let fixture = project();
    ship(&fixture, "out");
    fixture.remove(MANIFEST);
    fixture.remove("out/packs/packs.lock");
    fixture.write("out/data/mine.txt", "mine");
    fixture.write("out/data/land-dock.json", "edited");
    revise(&fixture);

    let shipped = run(fixture.root(), SHIP).ends_with(0).json();
    let set_aside = shipped["setAside"].as_str().unwrap();
    assert_eq!(
        fixture.read(&format!("{set_aside}/data/land-dock.json")),
        b"edited"
    );
    assert_eq!(fixture.read("out/data/mine.txt"), b"mine");
    fixture.remove("out/data/mine.txt");
    fs::remove_dir_all(fixture.path(set_aside)).unwrap();
    assert_as_if_new(&fixture);
}

#[test]
fn a_manifest_of_version_1_is_read_and_a_bad_one_is_refused() {
    let fixture = project();
    let stored = include_str!("../../fixtures/v1/lands-manifest.json");
    fixture.write("out/data/old/empty.txt", "");
    for bad in [
        stored.replace("\"version\": 1", "\"version\": 2"),
        stored.replace("data/old", "../data"),
        stored[..20].to_owned(),
    ] {
        fixture.write(MANIFEST, bad);
        assert_refused(&fixture, SHIP, "lands-manifest.json");
    }
    fixture.write(MANIFEST, stored);
    ship(&fixture, "out");
    assert_as_if_new(&fixture);
}

#[test]
fn packing_keeps_a_copy_of_a_pack_and_refuses_another_programs_file() {
    let fixture = project();
    let pack = "lands pack --out out";
    for name in ["build-layout.json", "Land_meadow.pack"] {
        fixture.write(&format!("out/{name}"), "mine");
        assert_refused(&fixture, pack, name);
        fixture.remove(&format!("out/{name}"));
    }
    run(fixture.root(), pack).ends_with(0);
    fixture.write("out/Land_crag_old.pack", fixture.read("out/Land_crag.pack"));
    revise(&fixture);
    run(fixture.root(), pack).ends_with(0);
    assert!(fixture.path("out/Land_crag_old.pack").exists());
    assert!(!fixture.path("out/Land_crag.pack").exists());

    fixture.remove("out/build-layout.json");
    run(fixture.root(), pack).ends_with(0);
}

#[test]
fn a_page_or_a_picture_replaces_only_an_earlier_one() {
    let fixture = project();
    let before = fixture.files("data");
    for command in [
        "lands budget --html",
        "lands layout meadow --seed 1 --socket 0 --cycle 0 --png",
    ] {
        run(
            fixture.root(),
            &format!("{command} data/lands/meadow/atlas.png"),
        )
        .ends_with(1);
        fixture.write("made", "");
        run(fixture.root(), &format!("{command} made")).ends_with(0);
        run(fixture.root(), &format!("{command} made")).ends_with(0);
    }
    assert!(fixture.files("data") == before);
}

#[test]
fn a_layout_never_replaces_a_picture_of_the_sea() {
    let fixture = project();
    let sea = image::RgbaImage::from_pixel(8, 8, image::Rgba([31, 95, 174, 255]));
    fixture.write("sea.png", driftlands_pipeline::scaffold::png(&sea));
    let command = "lands layout meadow --seed 1 --socket 0 --cycle 0 --png sea.png";
    run(fixture.root(), command).ends_with(1);
}

#[test]
fn a_folder_is_not_changed_while_a_game_plays_from_it() {
    for has_lock_file in [true, false] {
        let fixture = project();
        ship(&fixture, "out");
        if !has_lock_file {
            fixture.remove("out/packs/packs.lock");
        }
        let line = "executor --headless --project out --packs out/packs --speed 10";
        let mut game = Running::start(fixture.root(), line);
        game.line_with("PreloadStarted");
        run(fixture.root(), "lands pack --out out/packs").ends_with(0);

        revise(&fixture);
        assert_refused(&fixture, SHIP, "packs");
        assert_refused(&fixture, "lands pack --out out/packs", "packs");
        game.line_with("LandActivated");
        game.stop().ends_with(0);
        run(fixture.root(), SHIP).ends_with(0);
    }
}

/// Ships to `out`, and calls `on_progress` wherever that could be cancelled.
fn ship_watched(
    fixture: &Fixture,
    mut on_progress: impl FnMut() -> ControlFlow<()>,
) -> Result<(), Error> {
    let mut pipeline = Pipeline::new(fixture.root(), worker()).on_progress(|_| on_progress());
    pipeline.ship(&fixture.path("out"), &options_for(fixture.path("game")))?;
    Ok(())
}

#[test]
fn a_game_does_not_start_from_a_folder_that_is_being_shipped_to() {
    let fixture = project();
    ship(&fixture, "out");
    let open = || Project::open_packed(fixture.path("out"), fixture.path("out/packs"));
    let cancelled = ship_watched(&fixture, || {
        if !fixture.path(STAGING).exists() {
            return ControlFlow::Continue(());
        }
        assert_eq!(open().unwrap_err()[0].rule, "ldu.catalog");
        ControlFlow::Break(())
    });
    assert!(matches!(cancelled, Err(Error::Cancelled)) && open().is_ok());
}

#[test]
fn a_cancel_at_any_late_step_leaves_the_last_shipment_as_it_was() {
    let fixture = project();
    ship(&fixture, "out");
    revise(&fixture);
    fixture.pipeline().check().unwrap();
    let before = fixture.files("out");
    let mut cancels = 0;
    loop {
        let mut steps = 0;
        let outcome = ship_watched(&fixture, || {
            steps += 1;
            if steps > cancels {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        if outcome.is_ok() {
            break;
        }
        assert!(matches!(outcome, Err(Error::Cancelled)) && fixture.files("out") == before);
        cancels += 1;
    }
    assert!(cancels > before.len());
}

#[test]
fn what_a_kill_leaves_before_the_first_rename_is_shipped_over() {
    let fixture = project();
    let snapshot = ship_watched(&fixture, || {
        if !fixture.path(STAGING).join("3").exists() {
            return ControlFlow::Continue(());
        }
        fixture.copy("out", "killed");
        ControlFlow::Break(())
    });
    assert!(snapshot.is_err());
    fs::remove_dir_all(fixture.path("out")).unwrap();
    fs::rename(fixture.path("killed"), fixture.path("out")).unwrap();
    ship(&fixture, "out");
    assert_as_if_new(&fixture);

    // Release 1 left a hidden folder of a random name.
    fixture.write("older/.tmpAbC123/data/land-dock.json", "");
    ship(&fixture, "older");
}

#[test]
fn a_shipment_that_stops_at_any_rename_is_shipped_over() {
    let fixture = project();
    ship(&fixture, "out");
    let count = fixture.json(MANIFEST)["files"].as_object().unwrap().len();
    for index in 0..count {
        // No version is shipped twice, so only the manifest can vouch for what was left.
        fixture.write("game", format!("program {index}"));
        fixture.edit_config(|config| config.budget_mb = 33 + index as u32);
        let copy = fixture.path(STAGING).join(index.to_string());
        let last_copy = fixture.path(STAGING).join((count - 1).to_string());
        let outcome = ship_watched(&fixture, || {
            if last_copy.exists() && copy.exists() && is_written(&last_copy) {
                fs::remove_file(&copy).unwrap();
            }
            ControlFlow::Continue(())
        });
        assert!(matches!(outcome, Err(Error::File { .. })), "{outcome:?}");
    }
    revise(&fixture);
    ship(&fixture, "out");
    assert_as_if_new(&fixture);
}

fn is_written(file: &Path) -> bool {
    fs::metadata(file).unwrap().len() > 0
}

#[test]
fn a_program_that_was_in_the_folder_already_outlives_later_shipments() {
    let fixture = project();
    run(fixture.root(), "lands pack --out out/packs").ends_with(0);
    fixture.write("out/mine", "the only copy");
    run(fixture.root(), "lands ship --out out --executor out/mine").ends_with(0);
    run(fixture.root(), SHIP).ends_with(0);
    assert_eq!(fixture.read("out/mine"), b"the only copy");
}

#[test]
fn an_edited_file_of_a_land_that_is_gone_is_set_aside() {
    let fixture = project();
    ship(&fixture, "out");
    let file = "data/lands/crag/template.json";
    fixture.write(&format!("out/{file}"), "edited");
    revise(&fixture);
    ship(&fixture, "out");
    assert_eq!(fixture.read(&format!("out/replaced1/{file}")), b"edited");
    Project::open_packed(fixture.path("out"), fixture.path("out/packs")).unwrap();
}
