//! The value that comes with an action.

/// What the user did to a widget, with its new value if it has one.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A click on a button, or Enter in a field of the prompt.
    Press,
    Checked(bool),
    Number(u32),
    Text(String),
}

/// Splits a typed list such as `water, lava` into its trimmed items, and drops empty ones.
pub fn split_commas(text: &str) -> Vec<String> {
    let mut items = Vec::new();
    for item in text.split(',').map(str::trim) {
        if !item.is_empty() {
            items.push(item.to_owned());
        }
    }
    items
}
