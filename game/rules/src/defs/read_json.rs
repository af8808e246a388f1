//! Parses a definition file, and turns each way that this can fail into a finding.

use super::VERSION;
use crate::{Finding, limits};
use serde::{Deserialize, de::DeserializeOwned};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Parses `bytes`, the contents of a JSON definition file. `file` is its path, for the finding.
///
/// # Errors
/// A `config.*` finding that names the file, and the line and column where there are any.
pub fn parse<T: DeserializeOwned>(file: &str, bytes: &[u8]) -> Result<T, Box<Finding>> {
    let text = decode_text(bytes).map_err(|problem| {
        error(
            file,
            "config.json",
            format!("This cannot be read: {problem}."),
        )
    })?;
    check_entries(file, text)?;
    // A newer file may have fields that this build would call unknown, so its version comes first.
    check_version(file, text)?;
    serde_json::from_str(text).map_err(|cause| {
        if cause.is_data() {
            let message = format!("A field is wrong: {cause}. Correct it there.");
            error(file, "config.field", message)
        } else {
            let message = format!("This is not valid JSON: {cause}. Correct it there.");
            error(file, "config.json", message)
        }
    })
}

/// The text of a file as people save it: UTF-8, with or without a byte order mark.
///
/// # Errors
/// What is wrong and how to fix it, in words that can follow a colon.
pub fn decode_text(bytes: &[u8]) -> Result<&str, String> {
    // UTF-16 with no byte order mark is valid UTF-8, but no text has a zero byte.
    if bytes.iter().take(4).any(|&byte| byte == 0) {
        return Err("it is not UTF-8 text, and looks like UTF-16. Save it as UTF-8".into());
    }
    match str::from_utf8(bytes) {
        Ok(text) => Ok(text.trim_start_matches(BYTE_ORDER_MARK)),
        Err(cause) => Err(format!("it is not UTF-8 text ({cause}). Save it as UTF-8")),
    }
}

/// Fails if `text` has so many fields and items that parsing it could use up the memory.
fn check_entries(file: &str, text: &str) -> Result<(), Box<Finding>> {
    let is_cells = file.ends_with("cells.json");
    let limit = if is_cells {
        limits::CELLS_FILE_ENTRIES
    } else {
        limits::FILE_ENTRIES
    };
    let mut entries = 0;
    let mut starts_entry = false;
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        if byte.is_ascii_whitespace() {
            continue;
        }
        let is_part_of_cell = is_cells && matches!(byte, b'[' | b'-' | b'0'..=b'9');
        if starts_entry && !is_part_of_cell && !matches!(byte, b']' | b'}') {
            entries += 1;
        }
        if entries > limit {
            let message = format!(
                "It is past the limit of {limit} fields and items of lists in one file. Make it smaller."
            );
            return Err(error(file, "config.range", message));
        }
        starts_entry = matches!(byte, b'[' | b'{' | b',');
        if byte == b'"' {
            skip_string(&mut bytes);
        }
    }
    Ok(())
}

/// Takes the rest of a JSON string from `bytes`, with its closing quote.
fn skip_string(bytes: &mut impl Iterator<Item = u8>) {
    while bytes.find(|byte| matches!(byte, b'"' | b'\\')) == Some(b'\\') {
        bytes.next();
    }
}

/// Fails if `text` states a version that this build cannot read.
fn check_version(file: &str, text: &str) -> Result<(), Box<Finding>> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }

    // If there is no version to read, the full parse says what is wrong.
    let Ok(Versioned { version }) = serde_json::from_str(text) else {
        return Ok(());
    };
    let fix = if version == 0 {
        "Versions start at 1."
    } else if version > u64::from(VERSION) {
        "Use a newer Driftlands."
    } else {
        return Ok(());
    };
    let message =
        format!("This is version {version}, and this build reads up to version {VERSION}. {fix}");
    Err(error(file, "config.version", message))
}

fn error(file: &str, rule: &str, message: impl Into<String>) -> Box<Finding> {
    Box::new(Finding::error(rule, message).file(file))
}
