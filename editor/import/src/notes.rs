//! What an import tells the user: what it inferred, proposed and dropped.

use std::collections::HashSet;

/// A longer list ends with how many more there are.
const MAX_LISTED: usize = 40;

#[derive(Default)]
pub struct Notes {
    lines: Vec<String>,
    warnings: Vec<String>,
}

impl Notes {
    pub fn add(&mut self, line: String) {
        self.lines.push(line);
    }

    /// For something that is probably not what the user wants.
    pub fn warn(&mut self, line: &str) {
        self.warnings.push(format!("Warning: {line}"));
    }

    /// Says that `names`, if there are any, were taken for `what`, and how to `change` that.
    pub fn inferred<'a>(
        &mut self,
        what: &str,
        names: impl IntoIterator<Item = &'a str>,
        change: &str,
    ) {
        let names = quoted(names);
        if !names.is_empty() {
            self.add(format!("{what}: {names}. {change}."));
        }
    }

    pub fn append(&mut self, mut other: Self) {
        self.lines.append(&mut other.lines);
        self.warnings.append(&mut other.warnings);
    }

    /// The warnings come last, where a terminal leaves them in view.
    pub fn into_lines(mut self) -> Vec<String> {
        self.lines.append(&mut self.warnings);
        self.lines
    }
}

/// `names` as a list for a message, each once.
pub fn quoted<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut seen = HashSet::new();
    let mut listed = Vec::new();
    for name in names {
        if seen.insert(name) && listed.len() < MAX_LISTED {
            listed.push(format!("`{name}`"));
        }
    }
    let mut text = listed.join(", ");
    if seen.len() > listed.len() {
        text += &format!(" and {} more", seen.len() - listed.len());
    }
    text
}

/// `items` as a list for a message.
pub fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(MAX_LISTED);
    let mut text = Vec::from_iter(items.take(MAX_LISTED)).join(", ");
    if more > 0 {
        text += &format!(" and {more} more");
    }
    text
}
