//! `lands layout`: where objects stand, and where nodes, scatter and enemies fall in one docking.

use super::{args::Layout, printer::Printer};
use crate::{BAND_COLOURS, Error, Pipeline};
use anyhow::{Result, bail, ensure};
use driftlands::rules::{DockingId, LandInstance, Pick, defs::Band, nearest_name};
use driftlands_project as project;
use serde_json::{Value, json};
use std::{io, path::Path};

pub fn run(printer: &mut Printer, pipeline: &mut Pipeline, args: &Layout) -> Result<()> {
    let (sources, unread) =
        project::read_sources_with_drafts(pipeline.root(), std::slice::from_ref(&args.id));
    let definitions = sources
        .validate()
        .map_err(|found| Error::Findings([unread, found].concat()))?;
    let config = definitions.config();
    let Some(land) = definitions.land(&args.id) else {
        let mut message = format!("There is no land `{}`.", args.id);
        if let Some(id) = nearest_name(&args.id, definitions.lands().map(|(id, _)| &**id)) {
            message += &format!(" Did you mean `{id}`?");
        }
        bail!(message);
    };
    let sockets = config.sockets.len();
    ensure!(
        usize::from(args.socket) < sockets,
        "There is no socket {}: the config has {sockets}, counted from 0.",
        args.socket
    );

    let docking = DockingId {
        socket: args.socket,
        cycle: args.cycle,
        epoch: 0,
    };
    let seed = docking.variation_seed(args.seed);
    let bands = &config.bands;
    let instance = LandInstance::new(bands, &land.template, &land.cells, seed);
    if let Some(file) = &args.png {
        pipeline.draw_layout(&args.id, &instance, file)?;
    }

    let hash = format!("{:016x}", instance.hash());
    if printer.json {
        printer.line(json!({
            "variationSeed": seed.to_string(),
            "layoutHash": hash,
            "nodes": nodes_to_json(&instance.nodes, bands),
            "scatter": picks_to_json(&instance.scatter, bands),
            "enemies": instance.enemies,
            "objects": land.cells.objects,
        }))?;
        return Ok(());
    }
    printer.line(format!("variation seed {seed}, layout hash {hash}"))?;
    print_picks(printer, "node", &instance.nodes, bands)?;
    print_picks(printer, "scatter", &instance.scatter, bands)?;
    for enemy in &instance.enemies {
        printer.line(format!("{:8} {:12} {}", "enemy", enemy.kind, enemy.cell))?;
    }
    for object in &land.cells.objects {
        printer.line(format!(
            "{:8} {:12} {} {}",
            "object", object.kind, object.cell, object.id
        ))?;
    }
    if let Some(file) = &args.png {
        printer.line(picture_legend(file, bands))?;
    }
    Ok(())
}

fn picks_to_json(picks: &[Pick], bands: &[Band]) -> Value {
    let mut list = Vec::new();
    for pick in picks {
        list.push(json!({ "band": bands[pick.band as usize].id, "cell": pick.cell }));
    }
    Value::Array(list)
}

fn nodes_to_json(nodes: &[Pick], bands: &[Band]) -> Value {
    let mut list = picks_to_json(nodes, bands);
    for (index, node) in nodes.iter().enumerate() {
        if let Some(kind) = chosen_kind(node, bands) {
            list[index]["kind"] = json!(kind);
        }
    }
    list
}

/// The kind of `node`, if its band has several.
fn chosen_kind<'a>(node: &Pick, bands: &'a [Band]) -> Option<&'a str> {
    let band = &bands[node.band as usize];
    (!band.others.is_empty()).then(|| band.node_of(node).kind)
}

fn print_picks(
    printer: &mut Printer,
    kind: &str,
    picks: &[Pick],
    bands: &[Band],
) -> io::Result<()> {
    for pick in picks {
        let band = &bands[pick.band as usize].id;
        let mut line = format!("{kind:8} {band:12} {}", pick.cell);
        if let Some(chosen) = chosen_kind(pick, bands).filter(|_| kind == "node") {
            line += &format!(" {chosen}");
        }
        printer.line(line)?;
    }
    Ok(())
}

fn picture_legend(file: &Path, bands: &[Band]) -> String {
    let mut colours = Vec::new();
    for (index, band) in bands.iter().enumerate() {
        let (colour, _) = BAND_COLOURS[index % BAND_COLOURS.len()];
        colours.push(format!("{} is {colour}", band.id));
    }
    format!(
        "In {}, a disc is a node, a dot is scatter, a red diamond is an enemy and a white frame is an object; {}.",
        file.display(),
        colours.join(", ")
    )
}
