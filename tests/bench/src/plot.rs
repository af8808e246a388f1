//! Plots the frame times of one docking as an SVG, with a line for each way.

use crate::{
    compare::Comparison,
    docking::Run,
    lands::{DOCK_MS, EVICT_MS, PRELOAD_MS},
};
use std::{collections::BTreeMap, fs, io, path::Path};

/// The world time at the right edge.
const SHOWN_MS: u64 = EVICT_MS + 2_000;
/// Each point is the longest frame of this much time.
const BIN_MS: u64 = 100;

const OPENING: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 860 330" font-family="sans-serif" font-size="13">"#;
const BACKGROUND_AND_TITLE: &str = concat!(
    r##"<rect width="860" height="330" fill="#fff"/>"##,
    r#"<text x="60" y="22">Frame time over one docking of the 256×256 land</text>"#,
);

/// Refuses a `path` that holds anything but an earlier plot.
pub fn check_replaceable(path: &Path) -> io::Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    let bytes = fs::read(path)?;
    if bytes.is_empty() || bytes.starts_with(OPENING.as_bytes()) {
        return Ok(());
    }
    let message = format!("{} is not an earlier plot", path.display());
    Err(io::Error::other(message))
}

pub fn svg(comparison: &Comparison) -> String {
    let mut lines = vec![OPENING.to_owned(), BACKGROUND_AND_TITLE.to_owned()];
    for length_ms in [0.01, 0.1, 1.0, 10.0, 100.0] {
        lines.push(grid_line(length_ms));
    }
    lines.push(time_label(PRELOAD_MS, "preload"));
    lines.push(time_label(DOCK_MS, "dock"));
    lines.push(time_label(EVICT_MS, "evict"));

    let series = [
        ("stock", "#cf3a30", &comparison.stock),
        ("expert stock", "#d98a00", &comparison.expert_stock),
        ("Driftlands", "#1f6fd0", &comparison.driftlands),
    ];
    let mut legend_x = 540;
    for (name, colour, run) in series {
        lines.push(curve(run, colour));
        lines.push(format!(
            r#"<text x="{legend_x}" y="22" fill="{colour}" font-weight="bold">{name}</text>"#
        ));
        legend_x += 105;
    }
    lines.push("</svg>\n".to_owned());
    lines.join("\n")
}

fn x_of(at_ms: u64) -> f64 {
    60.0 + 780.0 * at_ms as f64 / SHOWN_MS as f64
}

/// The scale is logarithmic, with 0.01 ms at the bottom.
fn y_of(length_ms: f64) -> f64 {
    300.0 - 62.0 * (length_ms.max(0.01).log10() + 2.0)
}

fn grid_line(length_ms: f64) -> String {
    let y = y_of(length_ms);
    let label_y = y + 4.0;
    let line = format!(r##"<path d="M60 {y:.1}H840" stroke="#dde"/>"##);
    format!(r#"{line}<text x="55" y="{label_y:.1}" text-anchor="end">{length_ms} ms</text>"#)
}

fn time_label(at_ms: u64, name: &str) -> String {
    let x = x_of(at_ms);
    format!(r#"<text x="{x:.1}" y="320" text-anchor="middle">{name}</text>"#)
}

fn curve(run: &Run, colour: &str) -> String {
    let mut longest_by_bin = BTreeMap::new();
    for frame in &run.frames {
        if frame.at_ms < SHOWN_MS {
            let bin_start_ms = frame.at_ms / BIN_MS * BIN_MS;
            let longest_ms = longest_by_bin.entry(bin_start_ms).or_insert(0.0);
            *longest_ms = frame.length_ms.max(*longest_ms);
        }
    }
    let mut points = Vec::new();
    for (at_ms, length_ms) in longest_by_bin {
        points.push(format!("{:.1},{:.1}", x_of(at_ms), y_of(length_ms)));
    }
    let points = points.join(" ");
    format!(r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="1.5"/>"#)
}
