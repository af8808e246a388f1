//! The commands that read prefabs.

use super::Out;
use crate::{Budget, Created, Pipeline, megabytes};
use anyhow::Result;
use driftlands::rules::{Finding, defs::paths};
use serde_json::json;
use std::path::Path;

const LISTED_ASSETS: usize = 4;

fn passes(findings: &[Finding]) -> bool {
    !findings.iter().any(Finding::is_error)
}

/// Prints `findings` and their count, and says whether they pass.
fn verdict(out: &mut Out, findings: &[Finding]) -> Result<bool> {
    findings
        .iter()
        .try_for_each(|finding| writeln!(out, "{finding}"))?;
    let errors = findings.iter().filter(|finding| finding.is_error()).count();
    let counted = |count, what| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
    writeln!(
        out,
        "{}: {}, {}.",
        if errors == 0 { "Passed" } else { "Failed" },
        counted(errors, "error"),
        counted(findings.len() - errors, "warning")
    )?;
    Ok(errors == 0)
}

pub fn export(
    out: &mut Out,
    pipeline: &mut Pipeline,
    ids: &[String],
    check: bool,
    json: bool,
) -> Result<bool> {
    let done = pipeline.export(ids, !check)?;
    let passed = done
        .iter()
        .all(|done| passes(&done.findings) && !(check && done.stale));
    if json {
        let findings = done.iter().flat_map(|done| {
            done.findings
                .iter()
                .cloned()
                .chain(done.staleness().filter(|_| check))
        });
        let findings: Vec<_> = findings.collect();
        let stale: Vec<_> = done
            .iter()
            .filter(|done| done.stale)
            .map(|done| done.island.to_string())
            .collect();
        writeln!(out, "{}", json!({ "stale": stale, "findings": findings }))?;
        return Ok(passed);
    }
    for done in done {
        let status = match (done.findings.is_empty(), done.stale, check) {
            (false, ..) => "not exported",
            (true, false, _) => "up to date",
            (true, true, true) => "stale: run `lands export`",
            (true, true, false) => "exported",
        };
        writeln!(out, "{}: {status}", done.island.cells())?;
        done.findings
            .iter()
            .try_for_each(|finding| writeln!(out, "  {finding}"))?;
    }
    Ok(passed)
}

pub fn check(out: &mut Out, pipeline: &mut Pipeline, json: bool) -> Result<bool> {
    let findings = pipeline.check()?;
    if json {
        writeln!(out, "{}", json!({ "findings": findings }))?;
        return Ok(passes(&findings));
    }
    verdict(out, &findings)
}

pub fn pack(
    out: &mut Out,
    pipeline: &mut Pipeline,
    folder: Option<&Path>,
    json: bool,
) -> Result<bool> {
    let done = pipeline.pack(&folder.map_or_else(|| pipeline.default_out(), Path::to_owned))?;
    if json {
        let packs = done.packs.iter().map(|pack| {
            json!({ "template": pack.template, "file": pack.file.to_string_lossy(), "bytes": pack.bytes, "rebuilt": pack.rebuilt, "atlas": pack.atlas })
        });
        writeln!(
            out,
            "{}",
            json!({ "packs": packs.collect::<Vec<_>>(), "findings": done.findings })
        )?;
        return Ok(passes(&done.findings));
    }
    for pack in &done.packs {
        let atlas = pack
            .atlas
            .as_ref()
            .map(ToString::to_string)
            .unwrap_or_default();
        writeln!(
            out,
            "{}: {}, {}, atlas {atlas}",
            pack.file.display(),
            if pack.rebuilt { "built" } else { "up to date" },
            megabytes(pack.bytes)
        )?;
    }
    verdict(out, &done.findings)
}

pub fn budget(
    out: &mut Out,
    pipeline: &mut Pipeline,
    from: Option<&Path>,
    html: Option<&Path>,
    json: bool,
) -> Result<bool> {
    let budget = match from {
        Some(folder) => pipeline.budget_from(folder),
        None => pipeline.budget()?,
    };
    html.map(|file| budget.write_html(file)).transpose()?;
    if json {
        writeln!(out, "{}", serde_json::to_string(&budget)?)?;
        return Ok(passes(&budget.findings));
    }
    if !budget.templates.is_empty() {
        table(out, &budget)?;
    }
    verdict(out, &budget.findings)
}

fn table(out: &mut Out, budget: &Budget) -> Result<()> {
    let mut rows = vec![[
        "land".to_owned(),
        "pack".into(),
        "resident".into(),
        "charge".into(),
        format!("of {}", megabytes(budget.budget_bytes)),
    ]];
    for land in &budget.templates {
        let share = format!(
            "{}%{}",
            land.bytes().saturating_mul(100) / budget.budget_bytes.max(1),
            if land.bytes() > budget.budget_bytes {
                " OVER"
            } else {
                ""
            }
        );
        rows.push([
            land.template.to_string(),
            megabytes(land.pack_bytes),
            megabytes(land.resident_bytes),
            megabytes(land.bytes()),
            share,
        ]);
        for asset in land.assets.iter().take(LISTED_ASSETS) {
            let name = asset.name();
            let atlas = land
                .atlas
                .as_ref()
                .filter(|atlas| atlas.file == asset.file)
                .map(ToString::to_string)
                .unwrap_or_default();
            rows.push([
                format!("  {name}"),
                megabytes(asset.pack_bytes),
                megabytes(asset.resident_bytes),
                megabytes(asset.bytes()),
                atlas,
            ]);
        }
    }
    let width = rows
        .iter()
        .map(|row| row[0].chars().count())
        .max()
        .unwrap_or(0);
    for [name, pack, resident, charge, note] in rows {
        writeln!(
            out,
            "{}",
            format!("{name:width$} {pack:>10} {resident:>10} {charge:>10}  {note}").trim_end()
        )?;
    }
    budget
        .duplicates
        .iter()
        .try_for_each(|files| writeln!(out, "Packed more than once: {}", files.join(", ")))?;
    let [peak, limit, home] = [
        budget.peak_bytes,
        budget.peak_limit_bytes,
        budget.home_bytes,
    ]
    .map(megabytes);
    Ok(writeln!(
        out,
        "The peak over the schedule is {peak} of {limit}, with home at {home}."
    )?)
}

pub fn created(out: &mut Out, id: &str, created: &Created, json: bool) -> Result<bool> {
    created
        .notes
        .iter()
        .filter(|_| !json)
        .try_for_each(|note| writeln!(out, "{note}"))?;
    let sockets: Vec<_> = created.sockets.iter().map(u8::to_string).collect();
    match &sockets[..] {
        _ if json => writeln!(
            out,
            "{}",
            json!({ "template": id, "prefab": paths::prefab(id), "sockets": created.sockets, "notes": created.notes })
        )?,
        [] => writeln!(out, "Made {}. It is not in the pool.", paths::prefab(id))?,
        [socket] => writeln!(
            out,
            "Made {}. It is in the pool, for socket {socket}.",
            paths::prefab(id)
        )?,
        _ => writeln!(
            out,
            "Made {}. It is in the pool, for sockets {}.",
            paths::prefab(id),
            sockets.join(", ")
        )?,
    }
    Ok(true)
}

pub fn done(out: &mut Out, json: bool, (key, path): (&str, &Path), words: &str) -> Result<bool> {
    writeln!(
        out,
        "{}",
        if json {
            json!({ key: path.to_string_lossy() }).to_string()
        } else {
            words.to_owned()
        }
    )?;
    Ok(true)
}
