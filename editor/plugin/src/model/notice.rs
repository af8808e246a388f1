//! What the panel tells the user.

use super::Action;
use driftlands_pipeline::Error;

/// The kind of a text, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Faint,
    Success,
    Warning,
    Error,
}

/// A message for the user.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub tone: Tone,
    pub text: String,
    pub notes: Vec<String>,
    /// The label and the action of a button under the text.
    pub button: Option<(String, Action)>,
}

impl Notice {
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self {
            tone,
            text: text.into(),
            notes: Vec::new(),
            button: None,
        }
    }

    pub fn of_error(error: &Error) -> Self {
        Self::new(Tone::Error, describe_error(error))
    }

    /// Adds what a command has said. Its warnings, which it puts last, come first here.
    pub fn with_notes(mut self, notes: &[String]) -> Self {
        self.notes = notes.iter().rev().cloned().collect();
        self
    }

    pub fn with_button(mut self, label: impl Into<String>, action: Action) -> Self {
        self.button = Some((label.into(), action));
        self
    }
}

/// A short text for `error`. Of a list of findings, it gives only the first.
pub fn describe_error(error: &Error) -> String {
    if let Error::Findings(findings) = error
        && let Some(first) = findings.first()
    {
        let file = first.file.as_deref().unwrap_or_default();
        return format!("{file}: {}", first.message);
    }
    error.to_string()
}
