//! What the id of a template or of a band may look like.

use crate::limits;

/// A message that says why `id` cannot be the id of a template or a band, or `None` if it can.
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

/// As [`id_problem`], for a new land or kind, whose id will name a file.
///
/// Call it on a name that a user typed, before making anything of it.
pub fn new_id_problem(id: &str) -> Option<String> {
    if let Some(problem) = reserved_name_problem(id) {
        return Some(format!("{problem} Choose another id."));
    }
    id_problem(id)
}

/// A message that says that Windows keeps the name `id` for a device, or `None` if it does not.
pub fn reserved_name_problem(id: &str) -> Option<String> {
    let is_reserved = matches!(
        id.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    );
    is_reserved.then(|| {
        format!("Windows reserves the name `{id}`, so no file or folder there can have it.")
    })
}
