//! `lands kinds`.

use super::printer::Printer;
use crate::Pipeline;
use anyhow::Result;
use driftlands::rules::defs::paths;
use serde_json::json;

#[derive(clap::Subcommand)]
pub enum KindsCommand {
    /// Write data/kinds/KIND.json for each kind that is used or has a prefab, and has none yet
    Declare {
        /// The kinds to declare [default: all, but for those that look misspelt]
        #[arg(value_name = "KIND")]
        ids: Vec<String>,
    },
}

pub fn run(printer: &mut Printer, pipeline: &mut Pipeline, command: &KindsCommand) -> Result<()> {
    let KindsCommand::Declare { ids } = command;
    let declared = pipeline.declare_kinds(ids)?;
    if printer.json {
        printer.line(json!({ "declared": declared.kinds, "skipped": declared.skipped }))?;
        return Ok(());
    }
    for (id, kind) in &declared.kinds {
        let file = paths::kind_definition(id);
        printer.line(format!("Declared {id} ({}) in {file}.", kind.is))?;
    }
    for (id, reason) in &declared.skipped {
        printer.line(format!("Did not declare {id}. {reason}"))?;
    }
    if declared.kinds.is_empty() && declared.skipped.is_empty() {
        printer.line("There is nothing left to declare.")?;
    }
    Ok(())
}
