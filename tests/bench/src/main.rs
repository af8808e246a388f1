//! `./dev bench`: Driftlands against stock Fyrox, in one process and on the same lands.
//!
//! Each measurement returns JSON. This file runs them in turn and gathers the results.

mod atlas_watch;
mod busy_host;
mod chase;
mod compare;
mod crowd;
mod crowd_frame;
mod docking;
mod idle;
mod idle_server;
mod lands;
mod layout;
mod limits;
mod long_soak;
mod plot;
mod process;
mod report;
mod soak;
mod timing;
mod window;

use clap::{Parser, ValueEnum};
use driftlands_tests::{Heap, Rig};
use lands::{LAND_256, LANDS};
use serde_json::{Value, json};
use std::{fs, io, path::PathBuf};

#[global_allocator]
static HEAP: Heap = Heap;

const SOAK_DOCKINGS: u64 = 1000;

/// Measures Driftlands against stock Fyrox. With a display, it also measures the renderer.
#[derive(Parser)]
struct Args {
    /// Print one JSON value, and nothing else, on stdout
    #[arg(long)]
    json: bool,
    /// How often to dock each land each way
    #[arg(long, default_value = "7", value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Write a plot of frame times to this SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Measure only these parts
    #[arg(long, value_name = "PART", value_delimiter = ',')]
    only: Vec<Part>,
    /// Do nothing but dock a small land this many times
    #[arg(long, value_name = "DOCKINGS", conflicts_with = "only", value_parser = clap::value_parser!(u64).range(1..))]
    long_soak: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Part {
    Lands,
    Host,
    Crowd,
    Chase,
    Idle,
    Server,
    Soak,
    Limits,
    Window,
}

fn main() -> io::Result<()> {
    let args = Args::parse();
    if let Some(file) = &args.plot {
        plot::check_replaceable(file)?;
    }
    let results = match args.long_soak {
        Some(dockings) => json!({ "longSoak": long_soak::measure(dockings) }),
        None => measure(&args)?,
    };
    if args.json {
        println!("{results:#}");
    } else {
        report::print(&results);
    }
    Ok(())
}

fn measure(args: &Args) -> io::Result<Value> {
    let wants = |part| args.only.is_empty() || args.only.contains(&part);
    let mut results = json!({});
    if wants(Part::Lands) {
        for land in LANDS {
            eprintln!("Docking the land {}", land.name);
            let comparison = compare::on_land(&land, args.runs);
            if let Some(file) = &args.plot
                && land.name == LAND_256.name
            {
                fs::write(file, plot::svg(&comparison))?;
            }
            results["lands"][land.name] = comparison.figures;
        }
        results["ratios"] = compare::ratios(&results["lands"]);
    }
    if wants(Part::Host) {
        eprintln!("Busy hosts");
        let project = lands::packed(&lands::project(&LAND_256));
        results["layoutUs"] = layout::median_us(project.definitions()).into();
        results["host"] = busy_host::measure();
        results["crowd"] = crowd::measure();
    }
    if wants(Part::Crowd) {
        eprintln!("A frame with a crowd");
        results["crowdFrame"] = crowd_frame::measure();
        results["ratios"]["crowdFrameVsStock"] = crowd_frame::ratio(&results["crowdFrame"]).into();
    }
    if wants(Part::Chase) {
        eprintln!("Hunters who find their way");
        results["chase"] = chase::measure();
    }
    if wants(Part::Idle) {
        results["idle"] = idle::measure(&lands::project(&LAND_256));
    }
    if wants(Part::Server) {
        eprintln!("An empty server, for a minute");
        results["idleServer"] = idle_server::measure().into();
        results["ratios"]["idleServerVsExecutor"] =
            idle_server::ratio(&results["idleServer"]).into();
    }
    if wants(Part::Soak) {
        eprintln!("The soak");
        let fixture = soak::project();
        let mut rig = Rig::solo_in(lands::packed(&fixture));
        results["soak"] = soak::measure(&mut rig, SOAK_DOCKINGS, |_| {});
    }
    if wants(Part::Limits) {
        eprintln!("The executor at each limit");
        results["limits"] = limits::measure().into();
    }
    if wants(Part::Window) {
        eprintln!("The window");
        results["window"] = window::measure(&lands::project(&LAND_256)).into();
    }
    Ok(results)
}
