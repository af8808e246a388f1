//! The rules `sheet.behind`, `sheet.changed` and `tileset.stale`: an island's art must have followed.

use crate::{
    ArtStatus, Island, SheetState,
    art::{
        ATLAS_FILE, TILE_SET_FILE, file_of,
        record::{self, Record},
    },
};
use driftlands::rules::Finding;
use std::path::Path;

/// A land plays with the art that it has, so these are warnings.
pub fn findings(root: &Path) -> Vec<Finding> {
    let mut findings = Vec::new();
    for island in Island::list(root) {
        if let Err(error) = Record::read(root, &island) {
            let message = format!("It cannot follow its art. {error}");
            let finding = Finding::warning("sheet.changed", message);
            findings.push(island.label(finding.file(file_of(&island, record::FILE))));
        }
        // Any other file that cannot be read has a finding of its own.
        if let Ok(Some(status)) = ArtStatus::of(root, &island) {
            let found = finding(&island, &status);
            findings.extend(found.map(|finding| island.label(finding)));
        }
    }
    findings
}

fn finding(island: &Island, status: &ArtStatus) -> Option<Finding> {
    let sheet = status.sheet.as_deref().unwrap_or_default();
    let (rule, file, message) = match &status.state {
        SheetState::Behind => (
            "sheet.behind",
            ATLAS_FILE,
            format!("It has not followed its sheet, {sheet}. Run `lands follow`."),
        ),
        _ if status.is_stale => (
            "tileset.stale",
            TILE_SET_FILE,
            format!(
                "It has not followed the picture and terrain.json beside it, so a new stamp would not paint. Run `lands follow {island}`."
            ),
        ),
        SheetState::BothChanged => (
            "sheet.changed",
            ATLAS_FILE,
            format!(
                "It has not followed its sheet, {sheet}, because this copy has changes of its own. Run `lands follow {island}` with `--overwrite` or with `--stop`."
            ),
        ),
        SheetState::Unreadable(problem) => (
            "sheet.changed",
            ATLAS_FILE,
            format!("It cannot follow its sheet. {problem}"),
        ),
        _ => return None,
    };
    Some(Finding::warning(rule, message).file(file_of(island, file)))
}
