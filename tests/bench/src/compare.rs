//! Docks a land several times in each of the five ways, and sums the runs up as figures and ratios.

use crate::{
    docking::{
        Run, ours,
        stock::{self, Tuning},
    },
    lands::{self, LandSpec},
    timing::{median, worst},
};
use serde_json::{Value, json};

/// The JSON keys of the ways to dock a land.
pub const WAYS: [&str; 5] = [
    "stock",
    "tunedStock",
    "expertStock",
    "slicedStock",
    "driftlands",
];

/// One number that is reported for every way.
pub struct Figure {
    pub key: &'static str,
    read: fn(&Run) -> f64,
}

pub const FIGURES: [Figure; 7] = [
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
        key: "playableMs",
        read: |run| run.playable_ms,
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
    pub expert_stock: Run,
    pub driftlands: Run,
}

/// Docks the land of `spec`, `runs` times each way.
pub fn on_land(spec: &LandSpec, runs: u32) -> Comparison {
    let fixture = lands::project(spec);
    let project = lands::packed(&fixture);
    let late_project = lands::docked_at_once(&fixture);
    let expert_fixture = lands::for_expert(spec, &fixture);
    let with_stock = |fixture, tuning| {
        let mut run = stock::dock(fixture, tuning);
        run.playable_ms = stock::playable_ms(fixture, tuning);
        run
    };
    let mut ways: [Vec<Run>; 5] = Default::default();
    let mut floors = Vec::new();
    // The ways take turns, so that a busy spell on the machine slows them all alike.
    for _ in 0..runs {
        ways[0].push(with_stock(&fixture, Tuning::Plain));
        ways[1].push(with_stock(&fixture, Tuning::Tuned));
        ways[2].push(with_stock(&expert_fixture, Tuning::Expert));
        ways[3].push(with_stock(
            &expert_fixture,
            Tuning::Sliced { side: spec.side },
        ));
        let mut run = ours::dock(&project);
        run.playable_ms = ours::playable_ms(&late_project);
        ways[4].push(run);
        floors.push(ours::floor_ms(&fixture));
    }

    let mut figures = json!({ "floorMs": median(&floors) });
    for (way, runs) in WAYS.into_iter().zip(&ways) {
        for figure in FIGURES {
            let samples: Vec<f64> = runs.iter().map(figure.read).collect();
            figures[way][figure.key] = json!({
                "median": median(&samples),
                "worst": worst(&samples),
            });
        }
    }
    let [stock, _, expert_stock, _, driftlands] = ways.map(typical_run);
    Comparison {
        figures,
        stock,
        expert_stock,
        driftlands,
    }
}

/// The run whose worst frame is the median one.
fn typical_run(mut runs: Vec<Run>) -> Run {
    runs.sort_by(|a, b| a.worst_frame_ms().total_cmp(&b.worst_frame_ms()));
    runs.swap_remove(runs.len() / 2)
}

/// How Driftlands compares with stock Fyrox and with the floor. Where one ratio stands for several
/// lands, it is the least flattering. `lands` has each land's figures, by name.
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
    let rows_256 = ["256", "256Bc3", "256FewTiles", "256Bc3FewTiles"];
    // These lands have one coast, so a stall that only some of them give is not counted against stock.
    let lead_at_256 = |way| {
        let frames = rows_256.map(|land| worst_frame(land, way));
        frames.into_iter().fold(f64::NAN, f64::min) / worst_frame("256", "driftlands")
    };
    let lead_at_810 = |way| worst_frame("810", way) / worst_frame("810", "driftlands");
    let over_floor = |land: &str| {
        let floor_ms = lands[land]["floorMs"].as_f64().unwrap_or(f64::NAN);
        median_of(land, "driftlands", "readyMs") / floor_ms
    };
    let sooner = |land| {
        median_of(land, "expertStock", "playableMs") / median_of(land, "driftlands", "playableMs")
    };
    let playable = lands::LANDS.map(|land| sooner(land.name));
    json!({
        "worstFrameVsExpert": lead_at_256("expertStock"),
        "worstFrame810VsExpert": lead_at_810("expertStock"),
        "worstFrameVsSliced": lead_at_256("slicedStock"),
        "worstFrame810VsSliced": lead_at_810("slicedStock"),
        "loadOverFloor": worst(&rows_256.map(over_floor)),
        "load810OverFloor": over_floor("810"),
        "playableVsExpert": playable.into_iter().fold(f64::NAN, f64::min),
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
