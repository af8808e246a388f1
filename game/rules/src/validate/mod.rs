//! The rules that need only the definitions. Data in, all findings out.

mod config;
mod land;
mod world;

use crate::{Finding, Sources, limits, nearest_name};

pub(crate) fn all(sources: &Sources) -> Vec<Finding> {
    let mut findings = Vec::new();
    if let Some(config) = &sources.config {
        config::check(config, sources, &mut findings);
    }
    for (id, source) in &sources.lands {
        land::check(id, source, sources.config.as_ref(), &mut findings);
    }
    if let (Some(config), Some(home)) = (&sources.config, &sources.home) {
        world::check(config, home, sources, &mut findings);
    }
    findings
}

/// What is wrong with `id` as the id of a template or a band, if anything.
pub fn id_problem(id: &str) -> Option<String> {
    let sound = id.starts_with(|c: char| c.is_ascii_lowercase())
        && id.len() <= limits::ID_CHARS
        && id
            .chars()
            .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_');
    (!sound).then(|| {
        format!(
            "`{id}` cannot be an id. Use at most {} of the characters a-z, 0-9 and _, starting with a letter.",
            limits::ID_CHARS
        )
    })
}

/// " Did you mean `x`?", or nothing.
fn suggestion<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    nearest_name(typed, names)
        .map(|name| format!(" Did you mean `{name}`?"))
        .unwrap_or_default()
}
