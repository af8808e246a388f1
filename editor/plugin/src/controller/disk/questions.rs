//! The words of each question about a scene's file.

use crate::model::{Answer, Question};
use driftlands_pipeline::{Merged, Side};
use std::path::Path;

const MAX_LISTED_CONFLICTS: usize = 200;
const LATER: (&str, Answer) = ("Later", Answer::Later);
const USE_FILE: (&str, Answer) = ("Drop my edits", Answer::UseFile);
const OVERWRITE: (&str, Answer) = ("Overwrite the file", Answer::Overwrite);

/// A scene with edits has a newer file, and `merged` is what merging the two would give.
pub fn changed(path: &Path, merged: Result<Merged, String>) -> Question {
    let mut text = format!(
        "{} has changed on the disk, and you have unsaved edits to it. ",
        path.display()
    );
    let mut details = Vec::new();
    let answers = match merged.map(|merged| merged.conflicts) {
        Ok(conflicts) if conflicts.is_empty() => {
            text += "They touch different things, so a merge keeps both.";
            vec![("Merge", Answer::Merge(None)), USE_FILE, OVERWRITE, LATER]
        }
        Ok(conflicts) => {
            text += "Both changed what is listed here. A merge takes that from the side you choose, and keeps all other edits of both.";
            let listed = conflicts.iter().take(MAX_LISTED_CONFLICTS);
            details.extend(listed.map(ToString::to_string));
            if conflicts.len() > details.len() {
                details.push(format!("and {} more", conflicts.len() - details.len()));
            }
            vec![
                ("Merge, with mine", Answer::Merge(Some(Side::Ours))),
                ("Merge, with theirs", Answer::Merge(Some(Side::Theirs))),
                USE_FILE,
                LATER,
            ]
        }
        Err(problem) => {
            text += "The two cannot be merged. To keep both, choose Later, and then Save Scene As.";
            details.push(problem);
            vec![USE_FILE, OVERWRITE, LATER]
        }
    };
    Question {
        title: "The file has changed",
        text,
        details,
        answers,
    }
}

pub fn deleted(path: &Path, is_edited: bool) -> Question {
    let (edits, close) = if is_edited {
        (", and you have unsaved edits to it", USE_FILE)
    } else {
        ("", ("Close the scene", Answer::UseFile))
    };
    Question {
        title: "The file is gone",
        text: format!("{} is no longer on the disk{edits}.", path.display()),
        details: Vec::new(),
        answers: vec![("Save it again", Answer::Overwrite), close, LATER],
    }
}

pub fn unusable(problem: &str, is_edited: bool) -> Question {
    let then = if is_edited {
        "Your edits stay in the editor, and can be merged with it then."
    } else {
        "Until then, the editor shows the scene as it was."
    };
    Question {
        title: "The file cannot be used",
        text: format!("{problem}\nIt cannot be saved over until it is mended. {then}"),
        details: Vec::new(),
        answers: vec![("Got it", Answer::Later)],
    }
}

pub fn leftover(path: &Path) -> Question {
    Question {
        title: "Unsaved edits",
        text: format!(
            "The editor stopped with unsaved edits to {}. If the file has changed since, they are merged with it.",
            path.display()
        ),
        details: Vec::new(),
        answers: vec![
            ("Restore them", Answer::Restore),
            ("Discard them", Answer::Discard),
            ("Ask next time", Answer::Later),
        ],
    }
}
