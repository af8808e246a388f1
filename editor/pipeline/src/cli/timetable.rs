//! `lands timetable`: which land docks where, and when. It needs only the definition files.

use super::printer::Printer;
use crate::Error;
use anyhow::Result;
use driftlands::rules::{Docking, DockingId, defs::Config, tide::Schedule};
use driftlands_project as project;
use serde_json::{Value, json};
use std::{io, path::Path};

pub fn run(printer: &mut Printer, root: &Path, seed: u64, cycles: u64) -> Result<()> {
    let definitions = project::read_definitions(root).map_err(Error::Findings)?;
    let schedule = Schedule::new(seed, definitions.plan());
    let mut dockings = Vec::new();
    for socket in schedule.sockets() {
        dockings.extend(schedule.upcoming(socket, 0).take(cycles as usize));
    }
    dockings.sort_by_key(|docking| (docking.dock_ms, docking.id.socket));
    if printer.json {
        printer.line(to_json(&schedule, &dockings))?;
    } else {
        print_table(printer, definitions.config(), &dockings)?;
    }
    Ok(())
}

fn to_json(schedule: &Schedule, dockings: &[Docking]) -> Value {
    let mut pools = Vec::new();
    for socket in &schedule.plan().sockets {
        pools.push(&socket.pool);
    }
    let mut rows = Vec::new();
    for docking in dockings {
        rows.push(json!({
            "socket": docking.id.socket,
            "cycle": docking.id.cycle,
            "epoch": docking.id.epoch,
            "template": docking.template,
            "preloadMs": docking.preload_ms,
            "dockMs": docking.dock_ms,
            "closeMs": docking.close_ms,
            "evictMs": docking.evict_ms,
        }));
    }
    json!({ "pools": pools, "dockings": rows })
}

fn print_table(printer: &mut Printer, config: &Config, dockings: &[Docking]) -> io::Result<()> {
    let mut width = "template".len();
    for docking in dockings {
        width = width.max(docking.template.len());
    }
    printer.line(format!(
        "socket     cycle  {:width$}  {:>9} {:>9} {:>9} {:>9}",
        "template", "preload", "dock", "close", "evict"
    ))?;
    for docking in dockings {
        let DockingId { socket, cycle, .. } = docking.id;
        let side = config.sockets[usize::from(socket)].side;
        printer.line(format!(
            "{socket:<2} {side:5} {cycle:>7}  {:width$}  {:>9} {:>9} {:>9} {:>9}",
            docking.template,
            clock_time(docking.preload_ms),
            clock_time(docking.dock_ms),
            clock_time(docking.close_ms),
            clock_time(docking.evict_ms),
        ))?;
    }
    Ok(())
}

/// Such as `1:05:30`.
pub fn clock_time(ms: u64) -> String {
    let hours = ms / 3_600_000;
    let minutes = ms / 60_000 % 60;
    let seconds = ms / 1000 % 60;
    format!("{hours}:{minutes:02}:{seconds:02}")
}
