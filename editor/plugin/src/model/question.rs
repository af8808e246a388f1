//! What the editor asks before a choice that could lose work.

use driftlands_pipeline::Side;

/// It has a window of its own, since the panel may be closed.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub title: &'static str,
    pub text: String,
    /// Such as the places where two versions conflict.
    pub details: Vec<String>,
    /// The label of each button, and what it means.
    pub answers: Vec<(&'static str, Answer)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    /// Merges the scene with its newer file. Where they conflict, this side wins.
    Merge(Option<Side>),
    /// Drops the scene's edits for its file.
    UseFile,
    /// Saves the scene over its newer file.
    Overwrite,
    /// Opens the edits that a crash left.
    Restore,
    /// Deletes the edits that a crash left.
    Discard,
    Later,
}
