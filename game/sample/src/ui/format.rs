//! Formats ids and times for the player to read.

/// An id as a name: `meadow` becomes `Meadow`, and `salt_flats` becomes `Salt flats`.
pub fn display_name(id: &str) -> String {
    let words = id.replace('_', " ");
    let mut letters = words.chars();
    match letters.next() {
        Some(first) => format!("{}{}", first.to_uppercase(), letters.as_str()),
        None => String::new(),
    }
}

/// Minutes and seconds, rounded up, so that it shows 0:00 only when the time has come.
pub fn countdown(ms: u64) -> String {
    let seconds = ms.div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
