//! Frame times over one docking, as an SVG.

use crate::{
    lands::{DOCK_MS, EVICT_MS, PRELOAD_MS},
    ways::Run,
};
use std::collections::BTreeMap;

const SHOWN_MS: u64 = EVICT_MS + 2_000;
/// Each point is the longest frame of this much time.
const BIN_MS: u64 = 100;

pub fn svg(runs: [(&str, &str, &Run); 3]) -> String {
    let x = |at_ms: u64| 60.0 + 780.0 * at_ms as f64 / SHOWN_MS as f64;
    let y = |length_ms: f64| 300.0 - 62.0 * (length_ms.max(0.01).log10() + 2.0);
    let mut parts = vec![r##"<rect width="860" height="330" fill="#fff"/><text x="60" y="22">Frame time over one docking of the 256×256 land</text>"##.to_owned()];
    for length_ms in [0.01, 0.1, 1.0, 10.0, 100.0] {
        parts.push(format!(r##"<path d="M60 {0:.1}H840" stroke="#dde"/><text x="55" y="{1:.1}" text-anchor="end">{length_ms} ms</text>"##, y(length_ms), y(length_ms) + 4.0));
    }
    for (at_ms, name) in [
        (PRELOAD_MS, "preload"),
        (DOCK_MS, "dock"),
        (EVICT_MS, "evict"),
    ] {
        parts.push(format!(
            r#"<text x="{:.1}" y="320" text-anchor="middle">{name}</text>"#,
            x(at_ms)
        ));
    }
    for (index, (name, colour, run)) in (0..).zip(runs) {
        let mut bins = BTreeMap::new();
        for &(at_ms, length) in run.frames.iter().filter(|(at_ms, _)| *at_ms < SHOWN_MS) {
            bins.entry(at_ms / BIN_MS * BIN_MS)
                .and_modify(|longest| *longest = length.max(*longest))
                .or_insert(length);
        }
        let points: Vec<_> = bins
            .into_iter()
            .map(|(at_ms, length)| format!("{:.1},{:.1}", x(at_ms), y(length)))
            .collect();
        parts.push(format!(
            r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="1.5"/>"#,
            points.join(" ")
        ));
        parts.push(format!(
            r#"<text x="{}" y="22" fill="{colour}" font-weight="bold">{name}</text>"#,
            540 + 105 * index
        ));
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 860 330\" font-family=\"sans-serif\" font-size=\"13\">\n{}\n</svg>\n",
        parts.join("\n")
    )
}
