//! The files that release 0.1.0 wrote.

use driftlands::rules::PlayerId;
use driftlands_tests::Fixture;
use serde_json::Value;
use std::{
    fs,
    path::{Path, PathBuf},
};

/// Cargo runs a test in its package's folder.
pub fn frozen(file: &str) -> PathBuf {
    Path::new("released/v2").join(file)
}

pub fn expected(file: &str) -> Value {
    serde_json::from_slice(&fs::read(frozen("expected").join(file)).unwrap()).unwrap()
}

/// The player that the release made of the project's file `identity`.
pub fn player(identity: &str) -> PlayerId {
    let players = expected("players.json");
    PlayerId(players[identity].as_str().unwrap().parse().unwrap())
}

/// Copies the frozen folder `from` to the folder `to` of `project`.
pub fn copy(from: &str, project: &Fixture, to: &str) {
    for (file, bytes) in Fixture::files_in(&frozen(from)) {
        project.write(Path::new(to).join(file).to_str().unwrap(), bytes);
    }
}

/// A copy of the project, with its packs, saves and identities, that a test may change.
pub fn project() -> Fixture {
    let project = Fixture::empty();
    copy("project", &project, "");
    project
}

/// As [`project`], without the files that the packs hold, so that only the packs can supply them.
pub fn packed_project() -> Fixture {
    let project = project();
    for (file, _) in project.files("data/lands") {
        if file.extension().unwrap() != "json" {
            fs::remove_file(project.path("data/lands").join(file)).unwrap();
        }
    }
    fs::remove_dir_all(project.path("data/markers")).unwrap();
    project
}
