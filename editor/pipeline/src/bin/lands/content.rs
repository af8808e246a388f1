//! The commands that read prefabs.

use anyhow::Result;
use driftlands::rules::Finding;
use std::{io::Write, path::Path};

pub fn export(out: &mut impl Write, root: &Path, ids: &[String], check: bool) -> Result<bool> {
    let mut passed = true;
    for done in driftlands_pipeline::export(root, ids, !check)? {
        passed &= !(done.findings.iter().any(Finding::is_error) || check && done.stale);
        let status = match (done.findings.is_empty(), done.stale, check) {
            (false, ..) => "not exported",
            (true, false, _) => "up to date",
            (true, true, true) => "stale: run `lands export`",
            (true, true, false) => "exported",
        };
        writeln!(out, "{}: {status}", done.island.cells())?;
        done.findings.iter().try_for_each(|finding| writeln!(out, "  {finding}"))?;
    }
    Ok(passed)
}
