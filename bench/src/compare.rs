//! Docks a land several times in each of the three ways, and sums the runs up as figures and ratios.

use crate::{
    docking::{self, Run, Tuning},
    lands,
    timing::{median, worst},
};
use driftlands_tests::Fixture;
use serde_json::{Value, json};

/// The JSON keys of the three ways to dock a land.
pub const WAYS: [&str; 3] = ["stock", "tunedStock", "driftlands"];

/// One number that is reported for every way.
pub struct Figure {
    pub key: &'static str,
    read: fn(&Run) -> f64,
}

pub const FIGURES: [Figure; 6] = [
    Figure {
        key: "dockFrameMs",
        read: |run| run.dock_frame_ms,
    },
    Figure {
        key: "worstFrameMs",
        read: Run::worst_frame_ms,
    },
    Figure {
        key: "readyMs",
        read: |run| run.ready_ms,
    },
    Figure {
        key: "collidersBuiltMs",
        read: |run| run.colliders_built_ms,
    },
    Figure {
        key: "unloadMs",
        read: |run| run.unload_ms,
    },
    Figure {
        key: "heapLeftKb",
        read: |run| run.heap_left_bytes as f64 / 1000.0,
    },
];

/// The results for one land: its figures, and a typical run of each way to plot.
pub struct Comparison {
    /// The median and the worst value of each figure, by way.
    pub figures: Value,
    pub stock: Run,
    pub tuned_stock: Run,
    pub driftlands: Run,
}

/// Docks the one land of `fixture`, `runs` times each way.
pub fn on_land(fixture: &Fixture, runs: u32) -> Comparison {
    let project = lands::packed(fixture);
    let mut stock = Vec::new();
    let mut tuned_stock = Vec::new();
    let mut driftlands = Vec::new();
    // The ways take turns, so that a busy spell on the machine slows them all alike.
    for _ in 0..runs {
        stock.push(docking::stock(fixture, Tuning::Plain));
        tuned_stock.push(docking::stock(fixture, Tuning::Tuned));
        driftlands.push(docking::driftlands(&project));
    }
    let floors: Vec<f64> = (0..runs)
        .map(|_| docking::floor_ms(fixture, &project))
        .collect();

    let mut figures = json!({ "floorMs": median(&floors) });
    for (way, runs) in WAYS.into_iter().zip([&stock, &tuned_stock, &driftlands]) {
        for figure in FIGURES {
            let samples: Vec<f64> = runs.iter().map(figure.read).collect();
            figures[way][figure.key] = json!({
                "median": median(&samples),
                "worst": worst(&samples),
            });
        }
    }
    Comparison {
        figures,
        stock: typical_run(stock),
        tuned_stock: typical_run(tuned_stock),
        driftlands: typical_run(driftlands),
    }
}

/// The run whose worst frame is the median one.
fn typical_run(mut runs: Vec<Run>) -> Run {
    runs.sort_by(|a, b| a.worst_frame_ms().total_cmp(&b.worst_frame_ms()));
    runs.swap_remove(runs.len() / 2)
}

/// How many times faster Driftlands is than stock Fyrox. `lands` has each land's figures, by name.
pub fn ratios(lands: &Value) -> Value {
    let median_of = |land: &str, way: &str, figure: &str| {
        let median = &lands[land][way][figure]["median"];
        median.as_f64().unwrap_or(f64::NAN)
    };
    let speedup =
        |land, figure| median_of(land, "stock", figure) / median_of(land, "driftlands", figure);
    let worst_frame = |land, way| median_of(land, way, "worstFrameMs");

    let stock_worst = worst_frame("256", "stock");
    let better_stock_worst = stock_worst.min(worst_frame("256", "tunedStock"));
    json!({
        "dockFrame": speedup("256", "dockFrameMs"),
        "worstFrame": better_stock_worst / worst_frame("256", "driftlands"),
        "loadBc3": speedup("256Bc3", "readyMs"),
        "loadRgba8": speedup("256", "readyMs"),
        "loadBc3FewTiles": speedup("256Bc3FewTiles", "readyMs"),
        "loadRgba8FewTiles": speedup("256FewTiles", "readyMs"),
        "unload": speedup("256", "unloadMs"),
        "worstFrameOf810AgainstStock256": stock_worst / worst_frame("810", "driftlands"),
    })
}
