//! Lists the sample world's files, for `src/main.rs` to build into the program.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};
use walkdir::{DirEntry, WalkDir};

const DEFINITIONS: [&str; 4] = [
    "land-dock.json",
    "template.json",
    "cells.json",
    "sprites.json",
];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=data");
    let package = fs::canonicalize(".")?;

    let mut array_items = Vec::new();
    let entries = WalkDir::new(package.join("data"))
        .follow_links(true)
        .into_iter()
        .filter_entry(|entry| !is_hidden(entry) && !is_draft(entry));
    for entry in entries {
        let entry = entry?;
        let path = entry.path();
        let name = relative_name(path, &package);
        if entry.file_type().is_dir() || !is_part_of_world(path) {
            continue;
        }
        array_items.push(format!("({name:?}, include_bytes!({path:?})),"));
    }
    array_items.sort();

    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let array = format!("&[{}]", array_items.join("\n"));
    fs::write(out_dir.join("sample.rs"), array)
}

/// Whether `path` is a definition or one of Fyrox's resources. Whoever gets the program gets these
/// files, so a stray save or identity must not be among them.
fn is_part_of_world(path: &Path) -> bool {
    let is_sidecar = path
        .extension()
        .is_some_and(|extension| extension == "meta" || extension == "options");
    let is_kind = path.parent().is_some_and(|it| it.ends_with("data/kinds"))
        && path.extension().is_some_and(|it| it == "json");
    is_sidecar
        || is_kind
        || path.with_added_extension("meta").exists()
        || DEFINITIONS.iter().any(|name| path.ends_with(name))
}

fn is_hidden(entry: &DirEntry) -> bool {
    entry.file_name().to_string_lossy().starts_with('.')
}

/// Whether `entry` is the folder of a land that is not published, and so must not ship.
fn is_draft(entry: &DirEntry) -> bool {
    let parent = entry.path().parent();
    parent.is_some_and(|parent| parent.ends_with("data/lands"))
        && entry.path().join("draft.txt").exists()
}

/// The path from `root`, with forward slashes on every system.
fn relative_name(path: &Path, root: &Path) -> String {
    let relative = path.strip_prefix(root).expect("the walk starts in root");
    let parts: Vec<_> = relative.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}
