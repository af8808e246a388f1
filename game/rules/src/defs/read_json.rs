//! Parses a definition file, and turns each way that this can fail into a finding.

use super::VERSION;
use crate::Finding;
use serde::{Deserialize, de::DeserializeOwned};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Parses `bytes`, the contents of a JSON definition file. `file` is its path, for the finding.
///
/// # Errors
/// A `config.*` finding that names the file, and the line and column where there are any.
pub fn parse<T: DeserializeOwned>(file: &str, bytes: &[u8]) -> Result<T, Box<Finding>> {
    let text = decode_text(file, bytes)?;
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

/// The UTF-8 text of `bytes`, without a byte order mark.
fn decode_text<'a>(file: &str, bytes: &'a [u8]) -> Result<&'a str, Box<Finding>> {
    // UTF-16 with no byte order mark is valid UTF-8, but no JSON has a zero byte.
    if bytes.iter().take(4).any(|&byte| byte == 0) {
        let message = "This looks like UTF-16 text. Save it as UTF-8.";
        return Err(error(file, "config.json", message));
    }
    match str::from_utf8(bytes) {
        Ok(text) => Ok(text.trim_start_matches(BYTE_ORDER_MARK)),
        Err(cause) => {
            let message = format!("This is not UTF-8 text ({cause}). Save it as UTF-8.");
            Err(error(file, "config.json", message))
        }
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
