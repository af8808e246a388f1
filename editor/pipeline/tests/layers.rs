//! The top-level modules of the pipeline, and of the editor plugin, import each other one way only.

use regex::Regex;
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};
use walkdir::WalkDir;

/// The file's code, without its comments, which may link to anything.
fn code_of(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let comment = Regex::new(r"(?m)^\s*//.*").unwrap();
    comment.replace_all(&text, "").into_owned()
}

/// The first name of each path in `code` that starts with `prefix`, such as `a` and `d` for
/// `crate::{a::{b, c}, d}`.
fn names_after(prefix: &str, code: &str) -> Vec<String> {
    let path = Regex::new(&format!(r"\b{prefix}::(\w+|\{{[^;]*\}})")).unwrap();
    let tail = Regex::new(r"::(\{[^{}]*\}|\w+)").unwrap();
    let name = Regex::new(r"\w+").unwrap();
    let mut names = Vec::new();
    for found in path.captures_iter(code) {
        let mut heads = found[1].to_owned();
        while tail.is_match(&heads) {
            heads = tail.replace_all(&heads, "").into_owned();
        }
        names.extend(name.find_iter(&heads).map(|it| it.as_str().to_owned()));
    }
    names
}

/// The other modules that each top-level module under `src` names, directly or by a re-export.
fn imports(src: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let mut owners = BTreeMap::new();
    let root = code_of(&src.join("lib.rs"));
    let re_export = Regex::new(r"use (?:crate::)?(\w+)::([^;]*);").unwrap();
    let last_name = Regex::new(r"(\w+)\s*(?:[,}]|$)").unwrap();
    for line in re_export.captures_iter(&root) {
        for name in last_name.captures_iter(&line[2]) {
            owners.insert(name[1].to_owned(), line[1].to_owned());
        }
    }

    let mut imports: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for entry in WalkDir::new(src) {
        let file = entry.unwrap().into_path();
        if file.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        let inside = file.strip_prefix(src).unwrap().with_extension("");
        let module = inside.iter().next().unwrap().to_str().unwrap().to_owned();
        let names = names_after("crate", &code_of(&file)).into_iter();
        let used = names.map(|name| owners.get(&name).cloned().unwrap_or(name));
        let others = used.filter(|other| *other != module);
        imports.entry(module.clone()).or_default().extend(others);
    }
    imports
}

fn assert_no_cycle(src: &str) {
    let mut left = imports(&Path::new(env!("CARGO_MANIFEST_DIR")).join(src));
    // A module that uses no other that is left, or that none uses, is in no cycle.
    loop {
        let before = left.clone();
        left.retain(|module, used| {
            used.retain(|other| before.contains_key(other));
            !used.is_empty() && before.values().any(|used| used.contains(module))
        });
        if left == before {
            break;
        }
    }
    assert!(left.is_empty(), "these import each other: {left:#?}");
}

#[test]
fn the_pipeline_has_no_import_cycle() {
    assert_no_cycle("src");
}

#[test]
fn the_editor_plugin_has_no_import_cycle() {
    assert_no_cycle("../plugin/src");
}
