//! The commands that need only the definitions.

use super::{Out, args::Layout};
use crate::{BAND_COLOURS, Error, Pipeline};
use anyhow::{Result, anyhow, ensure};
use driftlands::{
    rules::{Definitions, DockingId, LandInstance, Pick, nearest_name, tide::Schedule},
    tooling,
};
use serde_json::{Value, json};
use std::path::Path;

fn definitions(root: &Path) -> Result<Definitions, Error> {
    tooling::read_definitions(root).map_err(Error::Findings)
}

pub fn timetable(out: &mut Out, root: &Path, seed: u64, cycles: u64, json: bool) -> Result<bool> {
    let definitions = definitions(root)?;
    let schedule = Schedule::new(seed, definitions.plan());
    let mut dockings: Vec<_> = schedule
        .sockets()
        .flat_map(|socket| schedule.upcoming(socket, 0).take(cycles as usize))
        .collect();
    dockings.sort_by_key(|docking| (docking.dock_ms, docking.id.socket));
    if json {
        let pools: Vec<_> = schedule
            .plan()
            .sockets
            .iter()
            .map(|socket| &socket.pool)
            .collect();
        let dockings = dockings.iter().map(|docking| {
            json!({
                "socket": docking.id.socket, "cycle": docking.id.cycle, "epoch": docking.id.epoch, "template": docking.template,
                "preloadMs": docking.preload_ms, "dockMs": docking.dock_ms, "closeMs": docking.close_ms, "evictMs": docking.evict_ms,
            })
        });
        writeln!(
            out,
            "{}",
            json!({ "pools": pools, "dockings": dockings.collect::<Value>() })
        )?;
        return Ok(true);
    }
    let width = dockings
        .iter()
        .map(|docking| docking.template.len())
        .fold(8, usize::max);
    writeln!(
        out,
        "socket     cycle  {:width$}  {:>9} {:>9} {:>9} {:>9}",
        "template", "preload", "dock", "close", "evict"
    )?;
    for docking in dockings {
        let [preload, dock, close, evict] = [
            docking.preload_ms,
            docking.dock_ms,
            docking.close_ms,
            docking.evict_ms,
        ]
        .map(clock);
        let DockingId { socket, cycle, .. } = docking.id;
        let side = definitions.config().sockets[usize::from(socket)].side;
        writeln!(
            out,
            "{socket:<2} {side:5} {cycle:>7}  {:width$}  {preload:>9} {dock:>9} {close:>9} {evict:>9}",
            docking.template
        )?;
    }
    Ok(true)
}

fn clock(ms: u64) -> String {
    format!(
        "{}:{:02}:{:02}",
        ms / 3_600_000,
        ms / 60_000 % 60,
        ms / 1000 % 60
    )
}

pub fn layout(
    out: &mut Out,
    pipeline: &mut Pipeline,
    root: &Path,
    args: &Layout,
    json: bool,
) -> Result<bool> {
    let definitions = definitions(root)?;
    let config = definitions.config();
    let land = definitions.land(&args.id).ok_or_else(|| {
        let hint = nearest_name(&args.id, definitions.lands().map(|(id, _)| &**id))
            .map(|id| format!(" Did you mean `{id}`?"));
        anyhow!(
            "There is no land `{}`.{}",
            args.id,
            hint.unwrap_or_default()
        )
    })?;
    let sockets = config.sockets.len();
    ensure!(
        usize::from(args.socket) < sockets,
        "There is no socket {}: the config has {sockets}, counted from 0.",
        args.socket
    );

    let seed = DockingId {
        socket: args.socket,
        cycle: args.cycle,
        epoch: 0,
    }
    .variation_seed(args.seed);
    let instance = LandInstance::new(&config.bands, &land.template, &land.cells, seed);
    let band = |pick: &Pick| &config.bands[pick.band as usize].id;
    args.png
        .as_ref()
        .map(|file| pipeline.draw_layout(&args.id, &instance, file))
        .transpose()?;
    if json {
        let picks = |picks: &[Pick]| {
            picks
                .iter()
                .map(|pick| json!({ "band": band(pick), "cell": pick.cell }))
                .collect::<Value>()
        };
        let layout = json!({
            "variationSeed": seed.to_string(), "layoutHash": format!("{:016x}", instance.hash()),
            "nodes": picks(&instance.nodes), "scatter": picks(&instance.scatter), "enemies": instance.enemies,
        });
        writeln!(out, "{layout}")?;
        return Ok(true);
    }
    writeln!(
        out,
        "variation seed {seed}, layout hash {:016x}",
        instance.hash()
    )?;
    for (what, picks) in [("node", &instance.nodes), ("scatter", &instance.scatter)] {
        picks
            .iter()
            .try_for_each(|pick| writeln!(out, "{what:8} {:12} {}", band(pick), pick.cell))?;
    }
    instance
        .enemies
        .iter()
        .try_for_each(|enemy| writeln!(out, "{:8} {:12} {}", "enemy", enemy.kind, enemy.cell))?;
    if let Some(file) = &args.png {
        let colours: Vec<_> = config
            .bands
            .iter()
            .zip(BAND_COLOURS.iter().cycle())
            .map(|(band, (colour, _))| format!("{} is {colour}", band.id))
            .collect();
        writeln!(
            out,
            "In {}, a disc is a node, a dot is scatter and a red diamond is an enemy; {}.",
            file.display(),
            colours.join(", ")
        )?;
    }
    Ok(true)
}
