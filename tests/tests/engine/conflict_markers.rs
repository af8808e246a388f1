//! A file with a git conflict, or one that Fyrox would read only in part, is refused by name.

use driftlands::{Project, rules::Finding};
use driftlands_project::files::{Damage, check_whole};
use driftlands_tests::{Fixture, Rig, run};
use std::path::Path;

const PREFAB: &str = "data/lands/meadow/land.rgs";

fn meadow() -> Fixture {
    Fixture::meadow().without_spare_lands()
}

fn text_of(fixture: &Fixture, file: &str) -> String {
    String::from_utf8(fixture.read(file)).unwrap()
}

/// `text`, with the line at `index` replaced by what `edit` makes of it.
fn with_line(text: &str, index: usize, edit: impl FnOnce(&str) -> String) -> String {
    let mut lines = Vec::from_iter(text.lines());
    let edited = edit(lines[index]);
    lines[index] = &edited;
    lines.join("\n") + "\n"
}

fn conflict(line: &str) -> String {
    format!("<<<<<<< HEAD\n{line}\n=======\n{line}\n>>>>>>> other")
}

/// Puts a conflict in the middle of `file`, and gives the words that must name it.
fn add_conflict(fixture: &Fixture, file: &str) -> String {
    let text = text_of(fixture, file);
    let index = text.lines().count() / 2;
    fixture.write(file, with_line(&text, index, conflict));
    format!("git conflict at line {}: run `lands resolve`", index + 1)
}

#[test]
fn every_file_of_the_sample_and_of_each_release_is_whole() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for folder in ["data", "tests/released", "tests/fixtures"] {
        for (file, bytes) in Fixture::files_in(&repository.join(folder)) {
            assert_eq!(check_whole(&bytes), Ok(()), "{}", file.display());
        }
    }
}

#[test]
fn a_conflict_is_found_on_every_line() {
    let fixture = meadow();
    for file in [PREFAB, "data/lands/meadow/tiles.tileset"] {
        let text = text_of(&fixture, file);
        for index in 0..text.lines().count().min(700) {
            let conflicted = with_line(&text, index, conflict);
            let line = index + 1;
            assert_eq!(
                check_whole(conflicted.as_bytes()),
                Err(Damage::Conflict { line })
            );
        }
    }
}

#[test]
fn a_file_that_is_mangled_on_any_line_is_refused() {
    let text = text_of(&meadow(), PREFAB);
    let edits: [fn(&str) -> String; 4] = [
        |line| format!("{line}\n{line}"),
        |line| format!("{line}\n=======\n"),
        |line| format!("{line}\n}}"),
        |line| line[..line.len() - 1].to_owned(),
    ];
    for index in 0..text.lines().count().min(200) {
        for edit in edits {
            let mangled = with_line(&text, index, edit);
            assert!(check_whole(mangled.as_bytes()).is_err(), "line {index}");
        }
    }
}

#[test]
fn a_file_that_is_cut_short_anywhere_is_refused() {
    let text = text_of(&meadow(), PREFAB);
    for length in (4..text.len() - 1).step_by(97) {
        assert!(check_whole(&text.as_bytes()[..length]).is_err(), "{length}");
    }
}

#[test]
fn a_lost_or_shortened_chunk_is_refused() {
    let text = text_of(&meadow(), PREFAB);
    for (index, _) in (0..).zip(text.lines()).filter(|it| it.1.contains("<data:")) {
        let edits: [fn(&str) -> String; 2] =
            [|_| String::new(), |line| line.replacen("AIAA", "", 1)];
        for edit in edits {
            assert!(check_whole(with_line(&text, index, edit).as_bytes()).is_err());
        }
    }
}

#[test]
fn check_names_a_conflict_in_each_kind_of_file() {
    let fixture = Fixture::sample();
    let mut expected = Vec::new();
    for file in [
        "data/home/cells.json",
        "data/home/terrain.json",
        "data/kinds/chest.rgs",
        "data/lands/grove/import.json",
        "data/lands/grove/template.json",
        "data/lands/haven/atlas.png.options",
        "data/lands/marsh/tiles.tileset.meta",
        PREFAB,
        "data/lands/tundra/tiles.tileset",
    ] {
        expected.push((file, add_conflict(&fixture, file)));
    }
    let checked = run(fixture.root(), "lands check --json")
        .ends_with(1)
        .json();
    let findings: Vec<Finding> = serde_json::from_value(checked["findings"].clone()).unwrap();
    for (file, words) in &expected {
        let is_named = |it: &Finding| {
            it.rule == "file.conflict"
                && it.file.as_deref() == Some(file)
                && it.message.contains(words)
        };
        assert!(findings.iter().any(is_named), "{file}: {findings:#?}");
    }
    for finding in &findings {
        assert!(!finding.message.contains("lands export"), "{finding}");
        assert!(!finding.message.contains("Restore"), "{finding}");
    }
}

#[test]
fn a_conflicted_prefab_is_neither_exported_nor_packed() {
    let fixture = meadow();
    let text = text_of(&fixture, PREFAB);
    let chunk = text.lines().position(|line| line.contains("<data:"));
    fixture.write(PREFAB, with_line(&text, chunk.unwrap(), conflict));
    let before = fixture.files("data");
    for line in ["lands export", "lands pack"] {
        let said = run(fixture.root(), line).ends_with(1).stdout;
        assert!(
            said.contains(&format!("[file.conflict] {PREFAB}")),
            "{said}"
        );
    }
    assert!(fixture.files("data") == before);
    assert!(!fixture.path("target/lands/Land_meadow.pack").exists());
}

#[test]
fn import_names_a_conflict_in_its_map() {
    let fixture = meadow();
    fixture.write("map.tmx", format!("<map>\n{}\n</map>", conflict("<a/>")));
    let said = run(fixture.root(), "lands import map.tmx --id cove").ends_with(1);
    assert!(
        said.stderr.contains("conflict at line 2"),
        "{}",
        said.stderr
    );
}

#[test]
fn the_game_names_a_conflict_in_a_definition() {
    let fixture = meadow();
    let words = add_conflict(&fixture, "data/land-dock.json");
    let findings = Project::open(fixture.root()).unwrap_err();
    assert!(findings[0].message.contains(&words), "{findings:?}");
}

#[test]
fn the_game_names_a_conflict_in_a_loose_file() {
    for name in [
        "land.rgs",
        "tiles.tileset",
        "tiles.tileset.meta",
        "atlas.png.options",
    ] {
        let fixture = meadow();
        let words = add_conflict(&fixture, &format!("data/lands/meadow/{name}"));
        let mut rig = Rig::solo(&fixture);
        while rig.lands.failure().is_none() {
            assert!(rig.story(0, 0).len() < 3, "{name}: the session goes on");
            rig.run_for(20);
        }
        let message = &rig.lands.failure().unwrap().message;
        assert!(message.contains(&words), "{message}");
        assert!(
            message.contains(name.trim_end_matches(".options")),
            "{message}"
        );
    }
}
