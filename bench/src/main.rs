//! `./dev bench`: Driftlands against the plain use of Fyrox, in one process and on the same lands.
//!
//! Each measurement returns JSON. This file runs them in turn and gathers the results.

mod busy_host;
mod compare;
mod crowd;
mod docking;
mod idle;
mod lands;
mod layout;
mod plot;
mod report;
mod soak;
mod timing;
mod window;

use clap::Parser;
use driftlands_tests::{Heap, Rig};
use lands::{LAND_256, LANDS};
use serde_json::json;
use std::{fs, io, path::PathBuf};

#[global_allocator]
static HEAP: Heap = Heap;

const SOAK_DOCKINGS: u64 = 1000;

/// Measures Driftlands against the plain use of Fyrox. With a display, it also measures the renderer.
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
}

fn main() -> io::Result<()> {
    let args = Args::parse();
    let mut results = json!({});

    for land in LANDS {
        eprintln!("Docking the land {}", land.name);
        let comparison = compare::on_land(&lands::project(&land), args.runs);
        if let Some(file) = &args.plot
            && land.name == LAND_256.name
        {
            fs::write(file, plot::svg(&comparison))?;
        }
        results["lands"][land.name] = comparison.figures;
    }
    results["ratios"] = compare::ratios(&results["lands"]);

    eprintln!("The rules, idle lands, the soak and the window");
    let fixture = lands::project(&LAND_256);
    results["layoutUs"] = layout::median_us(lands::packed(&fixture).definitions()).into();
    results["host"] = busy_host::measure();
    results["crowd"] = crowd::measure();
    // This one edits its project, so it gets its own.
    results["idle"] = idle::measure(&lands::project(&LAND_256));

    let soak_fixture = soak::project();
    let mut rig = Rig::solo_in(lands::packed(&soak_fixture));
    results["soak"] = soak::measure(&mut rig, SOAK_DOCKINGS, |_| {});
    drop(rig);

    results["window"] = window::measure(&fixture).into();

    if args.json {
        println!("{results:#}");
    } else {
        report::print(&results);
    }
    Ok(())
}
