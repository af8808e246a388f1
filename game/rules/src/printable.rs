//! Showing text that a user wrote in a terminal or a log.

/// `line`, with each character that a terminal would obey written as an escape, such as `\u001b`.
///
/// The result is one line, so a name cannot forge another in a log. The escapes are JSON's, so a
/// line of JSON still means the same.
///
/// ```
/// assert_eq!(driftlands_rules::printable("a\nb"), r"a\u000ab");
/// ```
pub fn printable(line: &str) -> String {
    let mut escaped = String::with_capacity(line.len());
    for character in line.chars() {
        let reorders_text = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders_text {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}
