//! The files that release 1 wrote.

use std::{
    fs,
    path::{Path, PathBuf},
};
use tempfile::TempDir;

/// A frozen file. Cargo runs a test in its package's folder.
pub fn frozen(file: &str) -> PathBuf {
    Path::new("released/v1").join(file)
}

pub fn frozen_json(file: &str) -> serde_json::Value {
    serde_json::from_slice(&fs::read(frozen(file)).unwrap()).unwrap()
}

/// A copy of the project, with its packs, saves and identity, that a test may change.
pub fn project() -> TempDir {
    let copy = tempfile::tempdir().unwrap();
    copy_folder(&frozen("project"), copy.path());
    copy
}

/// As [`project`], without the files that the pack holds, so that only the pack can supply them.
pub fn packed_project() -> TempDir {
    let copy = project();
    for entry in fs::read_dir(copy.path().join("data/lands/starter")).unwrap() {
        let file = entry.unwrap().path();
        if file.extension().unwrap() != "json" {
            fs::remove_file(file).unwrap();
        }
    }
    fs::remove_dir_all(copy.path().join("data/markers")).unwrap();
    copy
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let entry = entry.unwrap();
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}
