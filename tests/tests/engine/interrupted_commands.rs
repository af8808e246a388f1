//! Killing and cancelling the commands that make a land or a project.

use driftlands_pipeline::{
    EditLock, Error, ImportOptions, LandArt, LandStatus, Pipeline, scaffold,
};
use driftlands_tests::{Fixture, atlas, worker};
use std::{
    fs,
    ops::ControlFlow,
    path::{Path, PathBuf},
};

type Files = Vec<(PathBuf, Vec<u8>)>;
type Command<'a> = &'a dyn Fn(&mut Pipeline, &Path) -> Result<(), Error>;

/// Writes a map, `side` tiles each way, whose art follows from `side`.
fn write_map(fixture: &Fixture, side: usize) {
    fixture.write(
        "sheet.png",
        scaffold::png(&atlas(&side.to_string(), 32, 32)),
    );
    let tiles = vec!["1"; side * side].join(",");
    let size = format!(r#"width="{side}" height="{side}""#);
    let map = format!(
        r#"<map version="1.10" orientation="orthogonal" {size} tilewidth="32" tileheight="32">
        <tileset firstgid="1" name="own" tilewidth="32" tileheight="32" tilecount="1" columns="1">
        <image source="sheet.png" width="32" height="32"/></tileset>
        <layer name="Ground" {size}><data encoding="csv">{tiles}</data></layer></map>"#
    );
    fixture.write("map.tmx", map);
}

fn import(pipeline: &mut Pipeline, root: &Path) -> Result<(), Error> {
    pipeline.import(
        &root.join("map.tmx"),
        "isle",
        &ImportOptions::default(),
        LandStatus::Published,
    )?;
    Ok(())
}

/// A project with the imported land `isle`, whose map has changed since.
fn imported() -> Fixture {
    let fixture = Fixture::meadow().without_spare_lands();
    write_map(&fixture, 8);
    import(&mut fixture.pipeline(), fixture.root()).unwrap();
    write_map(&fixture, 9);
    fixture
}

/// The project's files outside `target/`.
fn sources(fixture: &Fixture) -> Files {
    let mut files = Vec::new();
    for entry in fs::read_dir(fixture.root()).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if fixture.path(&name).is_file() {
            files.push((name.clone().into(), fixture.read(&name)));
        } else if name != "target" {
            for (file, bytes) in fixture.files(&name) {
                files.push((Path::new(&name).join(file), bytes));
            }
        }
    }
    files.sort();
    files
}

fn project_of(files: &Files) -> Fixture {
    let fixture = Fixture::empty();
    for (file, bytes) in files {
        fixture.write(file.to_str().unwrap(), bytes);
    }
    fixture
}

/// What a kill would leave at each step of `command`. The first is the project as it was.
fn states_during(fixture: &Fixture, command: Command) -> Vec<Files> {
    let mut states = vec![sources(fixture)];
    let mut pipeline = fixture.pipeline().on_progress(|_| {
        let state = sources(fixture);
        if states.last() != Some(&state) {
            states.push(state);
        }
        ControlFlow::Continue(())
    });
    command(&mut pipeline, fixture.root()).unwrap();
    drop(pipeline);
    assert!(states.len() > 3, "it wrote its files between two reports");
    states
}

/// Checks that at each step of `command` a kill is undone, and a cancel changes nothing.
fn survives_any_interruption(fixture: &Fixture, command: Command) {
    let states = states_during(fixture, command);
    let before = &states[0];
    for state in &states {
        let killed = project_of(state);
        EditLock::take(killed.root()).unwrap();
        assert!(sources(&killed) == *before);
    }

    let killed = project_of(&states[states.len() - 2]);
    command(&mut killed.pipeline(), killed.root()).unwrap();
    assert!(!killed.path(".lands-undo").exists());
    let findings = killed.pipeline().check().unwrap();
    assert!(!findings.iter().any(|finding| finding.is_error()));

    let cancelled = project_of(before);
    let data = cancelled.files("data");
    let mut pipeline = cancelled.pipeline().on_progress(|_| {
        if cancelled.files("data") == data {
            return ControlFlow::Continue(());
        }
        ControlFlow::Break(())
    });
    let result = command(&mut pipeline, cancelled.root());
    assert!(matches!(result, Err(Error::Cancelled)));
    assert!(sources(&cancelled) == *before);
}

#[test]
fn a_new_land_survives_any_interruption() {
    let fixture = Fixture::meadow().without_spare_lands();
    survives_any_interruption(&fixture, &|pipeline, _| {
        pipeline
            .new_land("reef", &LandArt::Starter, LandStatus::Published)
            .map(drop)
    });
}

#[test]
fn a_copy_survives_any_interruption() {
    let fixture = Fixture::meadow().without_spare_lands();
    survives_any_interruption(&fixture, &|pipeline, _| {
        pipeline
            .duplicate("meadow", "reef", LandStatus::Published)
            .map(drop)
    });
}

#[test]
fn a_second_import_survives_any_interruption() {
    survives_any_interruption(&imported(), &import);
}

#[test]
fn a_rename_survives_any_interruption() {
    let fixture = Fixture::meadow().without_spare_lands();
    // The check of each state edits `meadow`, which must be back by then.
    survives_any_interruption(&fixture, &|pipeline, _| pipeline.rename("meadow", "lea"));
}

#[test]
fn a_removal_and_a_recovery_survive_any_interruption() {
    let fixture = Fixture::new(|config| config.pool.truncate(2)).without_spare_lands();
    survives_any_interruption(&fixture, &|pipeline, _| pipeline.remove("dunes").map(drop));
    survives_any_interruption(&fixture, &|pipeline, _| pipeline.recover("dunes").map(drop));
}

#[test]
fn a_killed_init_can_be_run_again() {
    let checkout = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
    let states = states_during(&Fixture::empty(), &|pipeline, _| pipeline.init(checkout));
    for state in [
        &states[1],
        &states[states.len() / 2],
        &states[states.len() - 1],
    ] {
        let killed = project_of(state);
        Pipeline::new(killed.root(), worker())
            .init(checkout)
            .unwrap();
        assert!(!killed.path(".lands-undo").exists());
        assert_eq!(killed.pipeline().check().unwrap(), []);
    }
}

#[test]
fn an_import_can_be_cancelled_before_its_map_is_read() {
    let fixture = Fixture::meadow();
    fixture.write("map.tmx", "This would be refused.");
    let mut pipeline = fixture.pipeline().on_progress(|_| ControlFlow::Break(()));
    let result = import(&mut pipeline, fixture.root());
    assert!(matches!(result, Err(Error::Cancelled)), "{result:?}");
}

#[test]
fn a_second_import_leaves_a_users_own_files() {
    let fixture = imported();
    let own = [".notes", ".sketches/first.txt", "notes.txt"];
    for file in own {
        fixture.write(&format!("data/lands/isle/{file}"), file);
    }
    fs::create_dir(fixture.path("data/lands/isle/empty")).unwrap();
    import(&mut fixture.pipeline(), fixture.root()).unwrap();
    for file in own {
        assert_eq!(
            fixture.read(&format!("data/lands/isle/{file}")),
            file.as_bytes()
        );
    }
    assert!(fixture.path("data/lands/isle/empty").is_dir());
}

#[test]
fn a_failed_undo_keeps_the_old_land_for_the_next_try() {
    let states = states_during(&imported(), &import);
    let killed = project_of(states.last().unwrap());
    let prefab = "data/lands/isle/land.rgs";
    killed.remove(prefab);
    fs::create_dir(killed.path(prefab)).unwrap();
    assert!(matches!(killed.pipeline().check(), Err(Error::File { .. })));

    fs::remove_dir(killed.path(prefab)).unwrap();
    // The old land is back, and so is older than its map.
    let findings = killed.pipeline().check().unwrap();
    assert!(matches!(&findings[..], [only] if only.rule == "import.stale"));
    assert!(sources(&killed) == states[0]);
}

#[test]
fn an_undo_spares_a_file_that_was_changed_after_the_kill() {
    let states = states_during(&imported(), &import);
    let killed = project_of(states.last().unwrap());
    let prefab = "data/lands/isle/land.rgs";
    killed.write(prefab, "painted since");
    assert!(matches!(killed.pipeline().check(), Err(Error::Refused(_))));

    assert_eq!(killed.read(prefab), b"painted since");
    let old_prefab = project_of(&states[0]).read(prefab);
    assert!(
        sources(&killed)
            .iter()
            .any(|(_, bytes)| *bytes == old_prefab)
    );
    killed.pipeline().check().unwrap();
}

/// Its hashes are that of an empty file.
const JOURNAL_V1: &str = r#"{"version": 1, "folders": ["data/made"], "files": [
    {"path": "data/made/new", "replaces": false,
     "hash": "af1349b9f5f9a1a6a0404dea36dcc9499bcb25c9adc112b7cc9a93cae41f3262"},
    {"path": "data/replaced", "replaces": true,
     "hash": "af1349b9f5f9a1a6a0404dea36dcc9499bcb25c9adc112b7cc9a93cae41f3262"}]}"#;

#[test]
fn a_journal_of_version_1_is_undone_and_a_bad_one_is_refused() {
    let fixture = Fixture::meadow();
    fixture.write("data/made/new", "");
    fixture.write("data/replaced", "");
    fixture.write(".lands-undo/1.old", "old");
    for bad in [
        "garbage".to_owned(),
        JOURNAL_V1.replace(r#""version": 1"#, r#""version": 2"#),
        JOURNAL_V1.replace("data/replaced", "data/../data/replaced"),
    ] {
        fixture.write(".lands-undo/journal.json", bad);
        let before = sources(&fixture);
        let result = fixture.pipeline().export(&[], true);
        assert!(matches!(result, Err(Error::Refused(_))) && sources(&fixture) == before);
    }

    fixture.write(".lands-undo/journal.json", JOURNAL_V1);
    fixture.pipeline().export(&[], true).unwrap();
    assert_eq!(fixture.read("data/replaced"), b"old");
    assert!(!fixture.path("data/made").exists() && !fixture.path(".lands-undo").exists());
}

fn git(fixture: &Fixture, line: &str) {
    let ran = std::process::Command::new("git")
        .args(["-c", "user.name=Ada", "-c", "user.email=ada@example.org"])
        .args(["-c", "commit.gpgsign=false"])
        .args(line.split(' '))
        .current_dir(fixture.root())
        .output()
        .unwrap();
    assert!(ran.status.success(), "{ran:?}");
}

/// A repository whose branch `other` has no `crag`, and in whose `main` a removal of it was killed
/// in its last step.
fn killed_in_a_repository() -> Fixture {
    let fixture = Fixture::meadow();
    fixture.write(".gitignore", "/target\n/.lands-*\n");
    for line in [
        "init -b main",
        "add .",
        "commit -m both",
        "checkout -b other",
    ] {
        git(&fixture, line);
    }
    for line in ["rm -r data/lands/crag", "commit -m one", "checkout main"] {
        git(&fixture, line);
    }
    // A panic ends the command as a kill does, with nothing undone.
    let killed = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        let mut pipeline = fixture.pipeline().on_progress(|_| {
            assert!(!fixture.files("data/lands/crag").is_empty(), "killed");
            ControlFlow::Continue(())
        });
        pipeline.remove("crag")
    }));
    assert!(killed.is_err() && fixture.path(".lands-undo/journal.json").exists());
    fixture
}

#[test]
fn an_undo_writes_nothing_into_another_branch() {
    let fixture = killed_in_a_repository();
    git(&fixture, "checkout --force other");
    let branch = fixture.files("data");
    let refusal = EditLock::take(fixture.root()).unwrap_err().to_string();
    assert!(refusal.contains(".lands-undo-"), "{refusal}");
    EditLock::take(fixture.root()).unwrap();
    assert!(fixture.files("data") == branch);
}

#[test]
fn a_commit_of_other_files_does_not_stop_an_undo() {
    let fixture = killed_in_a_repository();
    fixture.write("notes.txt", "");
    git(&fixture, "add notes.txt");
    git(&fixture, "commit -m notes");
    EditLock::take(fixture.root()).unwrap();
    git(&fixture, "diff --exit-code");
}
