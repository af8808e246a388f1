//! What the id of a template or of a band may look like.

use crate::limits;

/// A message that says why `id` cannot be the id of a template or a band, or `None` if it can.
///
/// Call it on a name that a user typed, before making a folder or a layer from it.
pub fn id_problem(id: &str) -> Option<String> {
    let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    let starts_with_letter = id.starts_with(|c: char| c.is_ascii_lowercase());
    if starts_with_letter && id.len() <= limits::ID_CHARS && id.chars().all(is_allowed) {
        return None;
    }
    Some(format!(
        "`{id}` cannot be an id. Use at most {} of the characters a-z, 0-9 and _, starting with a letter.",
        limits::ID_CHARS
    ))
}
