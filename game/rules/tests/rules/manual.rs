//! The manual lists every rule, and its links lead somewhere.

use driftlands_rules::Finding;
use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

const FINDINGS_PAGE: &str = "../../docs/reference/findings.md";
/// Some files' names look like rules, as `cells.json` does.
const FILE_ENDINGS: [&str; 7] = ["json", "png", "rgs", "meta", "pack", "save", "code"];

/// The files under `folder` that have this extension, apart from tests.
fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.file_stem().is_some_and(|stem| stem == "tests") {
            continue;
        }
        if path.is_dir() {
            files.extend(files_in(&path, extension));
        } else if path.extension().is_some_and(|own| own == extension) {
            files.push(path);
        }
    }
    files
}

/// The rules in the page's tables. Each must be under the heading of its stage.
fn listed_rules() -> BTreeSet<String> {
    let mut rules = BTreeSet::new();
    let mut stage: Option<i32> = None;
    for line in fs::read_to_string(FINDINGS_PAGE).unwrap().lines() {
        if let Some(heading) = line.strip_prefix("## Stage ") {
            stage = heading.split(':').next().unwrap().parse().ok();
        } else if let Some(row) = line.strip_prefix("| `") {
            let rule = row.split('`').next().unwrap();
            let own_stage = Finding::error(rule, "").stage;
            assert_eq!(stage, Some(own_stage), "the stage of `{rule}`");
            rules.insert(rule.to_owned());
        }
    }
    rules
}

/// The strings of the product's code that are rules: those that are `listed`, that are in the group
/// of a listed rule, or that are passed straight to a finding.
fn rules_in_code(listed: &BTreeSet<String>) -> BTreeSet<String> {
    let is_word =
        |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    let mut files = files_in(Path::new("../../game"), "rs");
    files.extend(files_in(Path::new("../../editor"), "rs"));
    let mut rules = BTreeSet::new();
    for file in files {
        let text = fs::read_to_string(file).unwrap();
        let is_code = |line: &&str| !line.trim_start().starts_with("//");
        let code: String = text.lines().filter(is_code).collect();
        let mut before = "";
        for piece in code.split('"') {
            if let Some((group, name)) = piece.split_once('.')
                && is_word(group)
                && is_word(name)
            {
                let calls = ["error(", "warning(", "failed("];
                let is_raised = calls.iter().any(|call| before.ends_with(call));
                let prefix = format!("{group}.");
                let is_of_a_group = listed.iter().any(|rule| rule.starts_with(&prefix))
                    && !FILE_ENDINGS.contains(&name);
                if is_raised || is_of_a_group || listed.contains(piece) {
                    rules.insert(piece.to_owned());
                }
            }
            before = piece.trim_end();
        }
    }
    rules
}

#[test]
fn the_findings_page_lists_exactly_the_rules_in_the_code() {
    let listed = listed_rules();
    let in_code = rules_in_code(&listed);
    let missing: Vec<_> = in_code.difference(&listed).collect();
    let gone: Vec<_> = listed.difference(&in_code).collect();
    assert!(
        missing.is_empty() && gone.is_empty(),
        "{FINDINGS_PAGE} lacks {missing:?}, and the code lacks {gone:?}"
    );
}

/// The text of a page, less its blocks of code.
fn prose(page: &Path) -> String {
    let text = fs::read_to_string(page).unwrap();
    text.split("```").step_by(2).collect()
}

/// Whether a heading of `page` has this anchor on GitHub.
fn has_anchor(page: &Path, anchor: &str) -> bool {
    let text = prose(page);
    let mut headings = text.lines().filter(|line| line.starts_with('#'));
    headings.any(|heading| {
        let title = heading.trim_start_matches('#').trim();
        let mut own = title.to_lowercase().replace(' ', "-");
        own.retain(|c| c.is_alphanumeric() || c == '-' || c == '_');
        own == anchor
    })
}

#[test]
fn no_link_in_the_manual_is_broken() {
    let mut pages = files_in(Path::new("../../docs"), "md");
    pages.push(PathBuf::from("../../README.md"));
    pages.push(PathBuf::from("../../CHANGELOG.md"));
    let mut broken = Vec::new();
    for page in &pages {
        for rest in prose(page).split("](").skip(1) {
            let link = rest.split(')').next().unwrap();
            if link.contains("://") {
                continue;
            }
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                page.clone()
            } else {
                page.parent().unwrap().join(file)
            };
            let is_whole = target.exists() && (anchor.is_empty() || has_anchor(&target, anchor));
            if !is_whole {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "broken links: {broken:#?}");
}
