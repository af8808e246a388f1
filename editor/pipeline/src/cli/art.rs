//! `lands follow`, `lands share` and `lands biome`: their flags and their output.

use super::printer::Printer;
use crate::{Follow, Followed, Island, Pipeline};
use anyhow::Result;
use serde_json::json;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct FollowFlags {
    /// The lands, or `home` [default: all]
    #[arg(value_name = "ID")]
    ids: Vec<String>,
    /// Take the sheet even where the land's own copy has been changed
    #[arg(long, requires = "ids", conflicts_with = "stop")]
    overwrite: bool,
    /// Keep the land's own copy, and follow the sheet no longer
    #[arg(long, requires = "ids")]
    stop: bool,
}

#[derive(clap::Args)]
pub struct BiomeFlags {
    /// The land
    id: String,
    /// The land, or `home`, whose art it gets
    #[arg(required_unless_present = "back")]
    biome: Option<String>,
    /// Do it. Without this, it only lists what would become of each terrain and stamp
    #[arg(long)]
    yes: bool,
    /// Bring the land back as it was before its last new biome, or `lands follow --overwrite`
    #[arg(long, conflicts_with_all = ["biome", "yes"])]
    back: bool,
}

pub fn follow(
    printer: &mut Printer,
    pipeline: &mut Pipeline,
    flags: &FollowFlags,
) -> Result<ExitCode> {
    let how = match (flags.overwrite, flags.stop) {
        (true, _) => Follow::Overwriting,
        (_, true) => Follow::Stopping,
        _ => Follow::KeepingOwnCopy,
    };
    report(printer, None, &pipeline.follow_art(&flags.ids, how)?)
}

pub fn share(printer: &mut Printer, pipeline: &mut Pipeline, id: &str) -> Result<ExitCode> {
    let (sheet, followed) = pipeline.share_art(id)?;
    report(printer, Some(&sheet), &followed)
}

fn report(printer: &mut Printer, sheet: Option<&str>, followed: &Followed) -> Result<ExitCode> {
    let changed = Vec::from_iter(followed.changed.iter().map(Island::to_string));
    if printer.json {
        printer
            .line(json!({ "sheet": sheet, "changed": changed, "problems": followed.problems }))?;
    } else {
        if let Some(sheet) = sheet {
            printer.line(format!("The sheet is {sheet}."))?;
        }
        for problem in &followed.problems {
            printer.line(problem)?;
        }
        if changed.is_empty() {
            printer.line("No land was changed.")?;
        } else {
            printer.line(format!("Updated {}.", changed.join(", ")))?;
        }
    }
    if followed.problems.is_empty() {
        return Ok(ExitCode::SUCCESS);
    }
    Ok(ExitCode::FAILURE)
}

pub fn biome(printer: &mut Printer, pipeline: &mut Pipeline, flags: &BiomeFlags) -> Result<()> {
    let id = &flags.id;
    let Some(biome) = &flags.biome else {
        pipeline.restore_art(id)?;
        if printer.json {
            return Ok(printer.line(json!({ "template": id, "done": true }))?);
        }
        return Ok(printer.line(format!(
            "{id} is as it was before its art was replaced. Run this again to return to how it was just now."
        ))?);
    };
    let change = pipeline.change_biome(id, biome, flags.yes)?;
    if printer.json {
        return Ok(printer.line(json!({
            "template": id,
            "done": flags.yes,
            "matches": change.matches,
            "unmatched": change.unmatched,
        }))?);
    }
    for (old, new) in &change.matches {
        printer.line(format!("{old} becomes {new}."))?;
    }
    for loss in &change.unmatched {
        printer.line(format!("No match for {loss}"))?;
    }
    if flags.yes {
        printer.line(format!(
            "{id} has the art of {biome}. `lands biome {id} --back` takes that back."
        ))?;
    } else {
        printer.line("Nothing was changed. Add `--yes` to do it.")?;
    }
    Ok(())
}
