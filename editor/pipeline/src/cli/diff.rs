//! `lands diff`: each change in words.

use super::{args, printer::Printer};
use crate::{
    Pipeline,
    commands::diff::{Change, NodeChange, TileChange, ValueChange},
};
use anyhow::Result;

pub fn run(printer: &mut Printer, pipeline: &mut Pipeline, args: &args::Diff) -> Result<()> {
    let (diff, drawn) = pipeline.diff(&args.revision, args.png.as_deref())?;
    if printer.json {
        let mut value = serde_json::to_value(&diff)?;
        value["drawn"] = drawn.into();
        return Ok(printer.line(value)?);
    }

    let mut sections = Vec::new();
    for island in &diff.islands {
        let mut lines = Vec::from_iter(island.tiles.iter().map(tiles_in_words));
        lines.extend(island.nodes.iter().map(node_in_words));
        lines.extend(island.settings.iter().map(value_in_words));
        lines.extend(island.files.iter().map(|file| format!("{file} differs")));
        sections.push((format!("{}: {}", island.island, verb(island.change)), lines));
    }
    let mut lines = Vec::from_iter(diff.settings.iter().map(value_in_words));
    lines.extend(diff.files.iter().map(|file| format!("{file} differs")));
    if !lines.is_empty() {
        sections.push(("The project: changed".to_owned(), lines));
    }
    if sections.is_empty() {
        printer.line(format!("Nothing has changed since {}.", args.revision))?;
    }
    for (heading, lines) in sections {
        printer.line(heading)?;
        for line in lines {
            printer.line(format!("  {line}"))?;
        }
    }
    match &args.png {
        Some(_) if drawn.is_empty() => printer.line("There is nothing to draw.")?,
        Some(file) => printer.line(format!(
            "{} shows {}. Yellow is new, red is gone, magenta is changed, and a white frame is an object.",
            file.display(),
            drawn.join(", ")
        ))?,
        None => {}
    }
    Ok(())
}

fn verb(change: Change) -> &'static str {
    match change {
        Change::Added => "added",
        Change::Removed => "removed",
        Change::Changed => "changed",
    }
}

fn tiles_in_words(region: &TileChange) -> String {
    let mut counts = Vec::new();
    for (count, verb) in [
        (region.painted, "painted"),
        (region.erased, "erased"),
        (region.replaced, "replaced"),
    ] {
        match count {
            0 => {}
            1 => counts.push(format!("1 tile {verb}")),
            _ => counts.push(format!("{count} tiles {verb}")),
        }
    }
    let place = if region.low == region.high {
        format!("at {}", region.low)
    } else {
        format!("from {} to {}", region.low, region.high)
    };
    format!("{}: {} {place}", region.layer, counts.join(", "))
}

fn node_in_words(node: &NodeChange) -> String {
    let mut phrases = vec![match (node.from, node.to) {
        (Some(from), Some(to)) if from != to => format!("moved from {from} to {to}"),
        (_, Some(cell)) | (Some(cell), _) => format!("{} at {cell}", verb(node.change)),
        (None, None) => verb(node.change).to_owned(),
    }];
    phrases.extend(node.values.iter().map(value_in_words));
    format!("{} {}: {}", node.what, node.name, phrases.join("; "))
}

fn value_in_words(ValueChange { name, from, to }: &ValueChange) -> String {
    match (from, to) {
        (Some(from), Some(to)) => format!("{name} was {from}, is {to}"),
        (Some(from), None) => format!("{name} was {from}, is gone"),
        (None, Some(to)) => format!("{name} is {to}"),
        (None, None) => name.clone(),
    }
}
