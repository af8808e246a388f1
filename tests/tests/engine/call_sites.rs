//! Only the lifecycle loads land content at run time, and the sample game uses only the public API.

use driftlands_tests::Fixture;
use std::{collections::BTreeSet, path::Path};

struct Source {
    /// Its path from the folder that was read.
    file: String,
    text: String,
}

/// The files under `folder` of the repository, apart from those that hold only tests.
fn sources(folder: &str) -> Vec<Source> {
    let mut sources = Vec::new();
    for (file, bytes) in Fixture::files_in(&Path::new("..").join(folder)) {
        if file.ends_with("tests.rs") {
            continue;
        }
        sources.push(Source {
            file: file.display().to_string(),
            text: String::from_utf8_lossy(&bytes).into_owned(),
        });
    }
    assert!(!sources.is_empty());
    sources
}

/// The files under `folder` that contain any of `calls`.
fn callers(folder: &str, calls: &[&str]) -> Vec<String> {
    let mut files = Vec::new();
    for source in sources(folder) {
        if calls.iter().any(|call| source.text.contains(call)) {
            files.push(source.file);
        }
    }
    files
}

/// The words and punctuation marks of Rust code, without its line comments.
fn tokens(code: &str) -> Vec<&str> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut tokens = Vec::new();
    for line in code.lines() {
        let mut rest = line.trim_start();
        while !rest.is_empty() && !rest.starts_with("//") {
            let length = match rest.find(|letter| !is_in_word(letter)) {
                Some(0) => rest.chars().next().unwrap().len_utf8(),
                Some(length) => length,
                None => rest.len(),
            };
            tokens.push(&rest[..length]);
            rest = rest[length..].trim_start();
        }
    }
    tokens
}

/// An item that has `#[doc(hidden)]`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Hidden {
    name: String,
    /// Whether it is a method or a field, and so is reached after a dot.
    is_member: bool,
}

/// The items that `code` hides.
fn hidden_items(code: &str) -> Vec<Hidden> {
    const KEYWORDS: [&str; 8] = [
        "mod", "fn", "struct", "enum", "trait", "type", "const", "static",
    ];
    let mut items = Vec::new();
    for after in code.split("#[doc(hidden)]").skip(1) {
        let tokens = tokens(after);
        let mut item = &tokens[..];
        while item[0] == "#" {
            let end = item.iter().position(|token| *token == "]").unwrap();
            item = &item[end + 1..];
        }
        item = item.strip_prefix(&["pub"]).unwrap_or(item);

        if item[0] == "use" {
            let end = item.iter().position(|token| *token == ";").unwrap();
            for pair in item[..=end].windows(2) {
                let ends_a_path = [",", "}", ";"].contains(&pair[1]);
                if ends_a_path && ![",", "}"].contains(&pair[0]) {
                    assert_ne!(pair[0], "*", "a hidden glob has no names to look for");
                    items.push(Hidden {
                        name: pair[0].into(),
                        is_member: false,
                    });
                }
            }
            continue;
        }
        let name_at = item
            .iter()
            .position(|token| !KEYWORDS.contains(token))
            .unwrap();
        let is_field = name_at == 0;
        let is_method = item
            .iter()
            .take_while(|token| **token != ")")
            .any(|token| *token == "self");
        items.push(Hidden {
            name: item[name_at].into(),
            is_member: is_field || item[name_at - 1] == "fn" && is_method,
        });
    }
    items
}

/// Whether `code` uses `item`.
///
/// Other crates have the same names, as in `Args::parse`. So an item that is not a member counts only
/// in a `use` of Driftlands, or in a path that starts with a name which such a `use` brings in.
fn uses(code: &str, item: &Hidden) -> bool {
    let tokens = tokens(code);
    let name = item.name.as_str();
    if item.is_member {
        return tokens
            .windows(2)
            .any(|pair| [".", ":"].contains(&pair[0]) && pair[1] == name);
    }
    let mut ours = BTreeSet::from(["driftlands"]);
    for (at, token) in tokens.iter().enumerate() {
        if *token == "use" && tokens.get(at + 1).is_some_and(|first| ours.contains(first)) {
            ours.extend(tokens[at + 1..].iter().take_while(|token| **token != ";"));
        }
    }
    if ours.contains(name) {
        return true;
    }
    for (at, token) in tokens.iter().enumerate() {
        if *token != name {
            continue;
        }
        let mut path = &tokens[..at];
        while let [before @ .., segment, ":", ":"] = path {
            if ours.contains(segment) {
                return true;
            }
            path = before;
        }
    }
    false
}

#[test]
fn only_the_content_module_asks_the_resource_manager() {
    assert_eq!(
        callers("game/src", &[".request", ".try_request"]),
        ["content/load.rs", "content/pack_files.rs"]
    );
}

#[test]
fn the_game_loads_no_prefab() {
    assert_eq!(
        callers(
            "executor/src",
            &[
                "<Model>",
                "load_scene",
                "request_untyped",
                "tooling",
                "paths::prefab"
            ]
        ),
        [""; 0]
    );
}

#[test]
fn the_game_uses_nothing_hidden() {
    let mut hidden = BTreeSet::new();
    for folder in ["game/src", "game/rules/src"] {
        for source in sources(folder) {
            hidden.extend(hidden_items(&source.text));
        }
    }
    for known in ["tooling", "parse"] {
        assert!(hidden.iter().any(|item| item.name == known));
    }
    let mut offences = Vec::new();
    for source in sources("executor/src") {
        for item in &hidden {
            if uses(&source.text, item) {
                offences.push(format!("{} uses `{}`", source.file, item.name));
            }
        }
    }
    assert_eq!(offences, [""; 0]);
}

#[test]
fn a_hidden_item_is_found_however_it_is_reached() {
    let library = "
        #[doc(hidden)] pub use json::{parse, to_json};
        #[doc(hidden)] #[inline] pub fn peek(&self) {}
        pub fn shown() {}";
    let hidden = hidden_items(library);
    for (code, is_offence) in [
        ("use driftlands::rules::{Point, defs}; defs::parse(a)", true),
        (
            "use driftlands::rules::defs::{Cells, to_json as json};",
            true,
        ),
        ("use driftlands::rules::defs as d; d::parse(a)", true),
        ("driftlands::rules::defs::parse(a)", true),
        ("lands.peek()", true),
        ("use driftlands::shown; Args::parse(); port.parse()", false),
        ("// driftlands::rules::defs::parse", false),
    ] {
        let is_found = hidden.iter().any(|item| uses(code, item));
        assert_eq!(is_found, is_offence, "{code}");
    }
}
