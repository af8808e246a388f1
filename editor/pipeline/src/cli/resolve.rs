//! `lands resolve`, `lands git-setup` and the merge driver.

use super::{args::MergeDriver, printer::Printer};
use crate::{Pipeline, Side, Worker, commands::resolve::driver, formats::merge::Versions};
use anyhow::Result;
use driftlands::rules::printable;
use serde_json::json;
use std::{env, process::ExitCode};

pub fn run(
    printer: &mut Printer,
    pipeline: &mut Pipeline,
    prefer: Option<Side>,
) -> Result<ExitCode> {
    let resolution = pipeline.resolve(prefer)?;
    let needs_a_side = prefer.is_none() && !resolution.conflicts.is_empty();
    let is_done = !needs_a_side && resolution.others.is_empty() && resolution.findings.is_empty();
    let code = ExitCode::from(u8::from(!is_done));
    if printer.json {
        let conflicts = resolution.conflicts.iter();
        let conflicts = conflicts.map(|(file, it)| json!({ "file": file, "place": it.place }));
        printer.line(json!({
            "files": resolution.files,
            "conflicts": Vec::from_iter(conflicts),
            "notes": resolution.notes,
            "others": resolution.others,
            "findings": resolution.findings,
        }))?;
        return Ok(code);
    }

    let verb = match prefer {
        None => "both sides changed",
        Some(Side::Ours) => "took ours for",
        Some(Side::Theirs) => "took theirs for",
    };
    for (file, conflict) in &resolution.conflicts {
        printer.line(format!("{file}: {verb} {conflict}"))?;
    }
    if needs_a_side {
        printer.line("Nothing was changed. Run this again with --ours or --theirs, which decides only these.")?;
        return Ok(code);
    }
    for note in &resolution.notes {
        printer.line(note)?;
    }
    for file in &resolution.files {
        printer.line(format!("Resolved {file}"))?;
    }
    for file in &resolution.others {
        printer.line(format!(
            "{file} is not under data/. Resolve it by hand, and `git add` it."
        ))?;
    }
    for finding in &resolution.findings {
        printer.line(finding)?;
    }
    if !resolution.findings.is_empty() {
        printer.line("Both sides' edits are in, but the project has these errors. Fix them, and `git add` the files.")?;
    } else if is_done && resolution.files.is_empty() {
        printer.line("There is nothing to resolve.")?;
    } else if is_done {
        printer.line(
            "Run `lands check`, and then `git commit`, or `git rebase --continue` in a rebase.",
        )?;
    }
    Ok(code)
}

pub fn set_up(printer: &mut Printer, pipeline: &mut Pipeline) -> Result<()> {
    let is_changed = pipeline.set_up_git(&env::current_exe()?)?;
    if printer.json {
        return Ok(printer.line(json!({ "attributesChanged": is_changed }))?);
    }
    printer.line("Git now merges this clone's lands by cell, object and key.")?;
    if is_changed {
        printer.line("Commit .gitattributes.")?;
    }
    Ok(())
}

/// The project is made by now, and works without git, so a failure here is only reported.
pub fn set_up_new_project(pipeline: &mut Pipeline) -> Result<()> {
    if let Err(error) = pipeline.set_up_git(&env::current_exe()?) {
        let error = printable(&error.to_string());
        eprintln!("{error} Run `cargo lands git-setup` in the project once git works.");
    }
    Ok(())
}

pub fn drive(flags: &MergeDriver) -> Result<ExitCode> {
    let versions = Versions {
        base: flags.base.as_path(),
        ours: flags.ours.as_path(),
        theirs: flags.theirs.as_path(),
    };
    let causes = driver::run(versions, &flags.path, &flags.run, Worker::current_exe())?;
    if causes.is_empty() {
        return Ok(ExitCode::SUCCESS);
    }
    for cause in causes {
        let line = format!("{}: {cause}", flags.path.display());
        eprintln!("{}", printable(&line));
    }
    eprintln!("Run `cargo lands resolve`.");
    Ok(ExitCode::FAILURE)
}
