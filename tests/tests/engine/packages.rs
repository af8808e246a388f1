//! What `cargo package` makes must build outside the checkout.

use driftlands_tests::{Fixture, Running};
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

const TEST_PACKAGES: [&str; 3] = [
    "driftlands-tests",
    "driftlands-bench",
    "driftlands-starter-rules",
];
const INCLUDES: [&str; 4] = ["include!(", "include_str!(", "include_bytes!(", "#[path ="];

fn cargo(arguments: &str) -> Command {
    let mut cargo = Command::new("cargo");
    cargo.args(arguments.split(' ')).current_dir("..");
    cargo
}

/// Packages the workspace, and gives the folders in `scratch` that the packages unpack to.
fn unpacked_packages(scratch: &Path) -> Vec<PathBuf> {
    let mut package = cargo("package --workspace --no-verify --allow-dirty --offline --quiet");
    package.args(TEST_PACKAGES.map(|name| format!("--exclude={name}")));
    Running::spawn(package.arg("--target-dir").arg(scratch))
        .wait()
        .ends_with(0);

    let mut folders = Vec::new();
    for entry in fs::read_dir(scratch.join("package")).unwrap() {
        let archive = entry.unwrap().path();
        if archive.extension().is_some_and(|it| it == "crate") {
            let mut tar = Command::new("tar");
            tar.current_dir(scratch).arg("-xzf");
            tar.arg(archive.strip_prefix(scratch).unwrap());
            Running::spawn(&mut tar).wait().ends_with(0);
            folders.push(scratch.join(archive.file_stem().unwrap()));
        }
    }
    folders
}

/// The paths that Rust `code` takes files from.
fn included_paths(code: &str) -> Vec<&str> {
    let mut paths = Vec::new();
    for after in INCLUDES.iter().flat_map(|start| code.split(start).skip(1)) {
        if let Some(literal) = after.trim_start().strip_prefix('"') {
            paths.push(literal.split_once('"').unwrap().0);
        }
    }
    paths
}

#[test]
fn each_holds_all_that_it_builds_in() {
    let scratch = Fixture::empty();
    let packages = unpacked_packages(scratch.root());
    let mut includes = 0;
    for package in &packages {
        for (file, bytes) in Fixture::files_in(package) {
            if file.extension().is_none_or(|it| it != "rs") {
                continue;
            }
            for path in included_paths(str::from_utf8(&bytes).unwrap()) {
                let included = package.join(file.parent().unwrap()).join(path);
                assert!(included.is_file(), "{package:?}: {file:?} lacks {path}");
                includes += 1;
            }
        }
    }
    assert!(includes > 0);

    // The one build script, the sample's, reads `data/`.
    let executor = format!("executor-{}", env!("CARGO_PKG_VERSION"));
    for (file, _) in Fixture::files_in("../data".as_ref()) {
        let packaged = scratch.path(&executor).join("data").join(&file);
        let is_the_editors = file.ends_with("resources.registry");
        assert!(packaged.is_file() || is_the_editors, "{file:?} is left out");
    }
}

#[test]
fn a_bare_cargo_command_covers_them_all() {
    let mut metadata = cargo("metadata --no-deps --offline --format-version=1");
    let metadata = Running::spawn(&mut metadata).wait().ends_with(0).json();
    let count = |key: &str| metadata[key].as_array().unwrap().len();
    assert_eq!(
        count("workspace_default_members"),
        count("workspace_members")
    );
}
