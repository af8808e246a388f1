//! Whether a text file is whole: git has left no conflict in it, and Fyrox would read all of it.

use super::fyrox_text;
use driftlands_rules::Finding;
use std::fmt;

/// Git's markers are this long, unless it is told to make them longer.
const MARKER_LENGTH: usize = 7;
/// Git takes a file for binary, and writes no markers in it, if it has a zero this near its start.
const BINARY_PROBE_BYTES: usize = 8000;

/// Why a file must not be used. Its text follows the file's name in a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Damage {
    /// Git has left the markers of a conflict in it.
    Conflict {
        /// That of the first marker, counted from 1.
        line: usize,
    },
    /// It is in Fyrox's text format, and Fyrox cannot have written it.
    Malformed {
        /// Where that shows, counted from 1.
        line: usize,
        /// What is wrong there.
        problem: &'static str,
    },
}

impl fmt::Display for Damage {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Conflict { line } => {
                write!(
                    out,
                    "has a git conflict at line {line}: run `lands resolve`"
                )
            }
            Self::Malformed { line, problem } => {
                write!(out, "is damaged at line {line}: {problem}")
            }
        }
    }
}

impl std::error::Error for Damage {}

/// The line, counted from 1, of the first marker of a conflict in a text file of these `bytes`.
pub fn conflict_line(bytes: &[u8]) -> Option<usize> {
    if bytes.iter().take(BINARY_PROBE_BYTES).any(|&byte| byte == 0) {
        return None;
    }
    let mut lines = bytes.split(|&byte| byte == b'\n');
    Some(lines.position(is_marker)? + 1)
}

/// A line of `=` does not count: alone, it is as likely to underline a heading.
fn is_marker(line: &[u8]) -> bool {
    let Some(sign @ (b'<' | b'>' | b'|')) = line.first() else {
        return false;
    };
    let length = line.iter().take_while(|&byte| byte == sign).count();
    length >= MARKER_LENGTH && line.get(length).is_none_or(u8::is_ascii_whitespace)
}

/// The finding `file.conflict`, if the text `file`, which holds `bytes`, has a conflict.
pub fn conflict_finding(file: &str, bytes: &[u8]) -> Option<Finding> {
    let line = conflict_line(bytes)?;
    let message = format!("It {}.", Damage::Conflict { line });
    Some(Finding::error("file.conflict", message).file(file))
}

/// Checks the `bytes` of any file before Fyrox gets them.
///
/// # Errors
/// If they are text with a conflict, or are in Fyrox's text format and it would pass over a part.
pub fn check_whole(bytes: &[u8]) -> Result<(), Damage> {
    match conflict_line(bytes) {
        Some(line) => Err(Damage::Conflict { line }),
        None => fyrox_text::check(bytes),
    }
}
