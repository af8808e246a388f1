//! `./dev bench`: Driftlands against the plain use of Fyrox, in one process and on the same lands.

mod crowd;
mod idle;
mod lands;
mod plot;
mod ways;
mod window;

use clap::Parser;
use driftlands_tests::{Fixture, Heap, Rig};
use lands::ALL_TILES;
use serde_json::{Value, json};
use std::{fs, io, path::PathBuf};
use ways::Run;

#[global_allocator]
static HEAP: Heap = Heap;

const WAYS: [&str; 3] = ["stock", "tunedStock", "driftlands"];
type Figure = fn(&Run) -> f64;
const FIGURES: [(&str, Figure); 6] = [
    ("dockFrameMs", |run| run.dock_frame),
    ("worstFrameMs", Run::worst_frame),
    ("readyMs", |run| run.ready),
    ("collidersBuiltMs", |run| run.collidable),
    ("unloadMs", |run| run.unload),
    ("heapLeftKb", |run| run.left_bytes as f64 / 1000.0),
];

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

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Each way's medians and worst cases on the land of `fixture`, and its run with the median worst frame.
fn compare(fixture: &Fixture, runs: u32) -> (Value, [Run; 3]) {
    let (project, mut all) = (lands::packed(fixture), [const { Vec::new() }; 3]);
    for _ in 0..runs {
        let turn = [
            ways::stock(fixture, false),
            ways::stock(fixture, true),
            ways::driftlands(&project),
        ];
        all.iter_mut()
            .zip(turn)
            .for_each(|(runs, run)| runs.push(run));
    }
    let mut figures =
        json!({ "floorMs": median((0..runs).map(|_| ways::floor(fixture, &project))) });
    for (way, runs) in WAYS.into_iter().zip(&all) {
        for (name, of) in FIGURES {
            figures[way][name] = json!({ "median": median(runs.iter().map(of)), "worst": runs.iter().map(of).fold(f64::NAN, f64::max) });
        }
    }
    let typical = |mut runs: Vec<Run>| {
        runs.sort_by(|a, b| a.worst_frame().total_cmp(&b.worst_frame()));
        runs.swap_remove(runs.len() / 2)
    };
    (figures, all.map(typical))
}

fn main() -> io::Result<()> {
    let args = Args::parse();
    let mut all = json!({});
    let whole = [
        ("64", 64, false),
        ("256", 256, false),
        ("256Bc3", 256, true),
        ("810", 810, false),
    ]
    .map(|land| (land, ALL_TILES));
    let few = [("256FewTiles", 256, false), ("256Bc3FewTiles", 256, true)].map(|land| (land, 256));
    for ((name, side, compressed), tiles) in whole.into_iter().chain(few) {
        eprintln!("Docking the land {name}");
        let (figures, [stock, tuned, ours]) =
            compare(&lands::project(side, compressed, tiles), args.runs);
        all["lands"][name] = figures;
        if let Some(file) = args.plot.as_ref().filter(|_| name == "256") {
            fs::write(
                file,
                plot::svg([
                    ("stock", "#cf3a30", &stock),
                    ("tuned stock", "#d98a00", &tuned),
                    ("Driftlands", "#1f6fd0", &ours),
                ]),
            )?;
        }
    }
    let of = |land: &str, way: &str, figure: &str| {
        all["lands"][land][way][figure]["median"]
            .as_f64()
            .unwrap_or(f64::NAN)
    };
    let ratio = |land, figure| of(land, "stock", figure) / of(land, "driftlands", figure);
    let stock_worst = of("256", "stock", "worstFrameMs");
    all["ratios"] = json!({
        "dockFrame": ratio("256", "dockFrameMs"),
        "worstFrame": stock_worst.min(of("256", "tunedStock", "worstFrameMs")) / of("256", "driftlands", "worstFrameMs"),
        "loadBc3": ratio("256Bc3", "readyMs"),
        "loadRgba8": ratio("256", "readyMs"),
        "loadBc3FewTiles": ratio("256Bc3FewTiles", "readyMs"),
        "loadRgba8FewTiles": ratio("256FewTiles", "readyMs"),
        "unload": ratio("256", "unloadMs"),
        "worstFrameOf810AgainstStock256": stock_worst / of("810", "driftlands", "worstFrameMs"),
    });

    eprintln!("The rules, idle lands, the soak and the window");
    let land = lands::project(256, false, ALL_TILES);
    all["layoutUs"] = crowd::layout_us(lands::packed(&land).definitions()).into();
    all["host"] = crowd::host();
    all["idle"] = idle::four_lands(&lands::project(256, false, ALL_TILES));
    let (_files, project) = idle::quick_tide();
    all["soak"] = idle::soak(&mut Rig::solo_in(project), 1000, |_| {});
    all["window"] = window::measure(&land).into();
    if args.json {
        println!("{all:#}")
    } else {
        print(&all)
    }
    Ok(())
}

fn print(all: &Value) {
    for (name, land) in all["lands"].as_object().into_iter().flatten() {
        println!(
            "{:24}{:>24}{:>24}{:>24}",
            format!("land {name}: median (worst)"),
            WAYS[0],
            WAYS[1],
            WAYS[2]
        );
        for (figure, _) in FIGURES {
            let cell = |way| {
                Some(format!(
                    "{:.2} ({:.2})",
                    land[way][figure]["median"].as_f64()?,
                    land[way][figure]["worst"].as_f64()?
                ))
            };
            println!(
                "  {figure:22}{}",
                WAYS.map(|way| format!("{:>24}", cell(way).unwrap_or("-".into())))
                    .concat()
            );
        }
        println!(
            "  {:22}{:>72.2}\n",
            "floorMs",
            land["floorMs"].as_f64().unwrap_or(f64::NAN)
        );
    }
    ["ratios", "layoutUs", "host", "idle", "soak", "window"]
        .into_iter()
        .for_each(|key| list(key, &all[key]));
}

fn list(path: &str, value: &Value) {
    match value {
        Value::Object(fields) => fields
            .iter()
            .for_each(|(key, value)| list(&format!("{path}.{key}"), value)),
        Value::Null => println!("{path:44}not measured: there is no display"),
        number if number.is_f64() => {
            println!("{path:44}{:.2}", number.as_f64().unwrap_or_default())
        }
        other => println!("{path:44}{other}"),
    }
}
