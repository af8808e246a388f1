//! The table that `lands budget` prints.

use crate::{Asset, Budget, Charge, megabytes};

const LISTED_ASSETS: usize = 4;

struct Row {
    name: String,
    pack: String,
    resident: String,
    charge: String,
    note: String,
}

/// A row for each land and its largest assets, and then the duplicates and the peak.
pub fn lines(budget: &Budget) -> Vec<String> {
    let mut rows = vec![Row {
        name: "land".into(),
        pack: "pack".into(),
        resident: "resident".into(),
        charge: "charge".into(),
        note: format!("of {}", megabytes(budget.budget_bytes)),
    }];
    for land in &budget.templates {
        rows.push(land_row(land, budget.budget_bytes));
        for asset in land.assets.iter().take(LISTED_ASSETS) {
            rows.push(asset_row(land, asset));
        }
    }

    let name_widths = rows.iter().map(|row| row.name.chars().count());
    let width = name_widths.max().unwrap_or(0);
    let mut lines = Vec::new();
    for row in rows {
        let line = format!(
            "{:width$} {:>10} {:>10} {:>10}  {}",
            row.name, row.pack, row.resident, row.charge, row.note
        );
        lines.push(line.trim_end().to_owned());
    }
    for files in &budget.duplicates {
        lines.push(format!("Packed more than once: {}", files.join(", ")));
    }
    lines.push(format!(
        "The peak over the schedule is {} of {}, with home at {} and the shared assets at {}.",
        megabytes(budget.peak_bytes),
        megabytes(budget.peak_limit_bytes),
        megabytes(budget.home_bytes),
        megabytes(budget.shared_bytes),
    ));
    lines
}

fn land_row(land: &Charge, budget_bytes: u64) -> Row {
    let percent = land.bytes().saturating_mul(100) / budget_bytes.max(1);
    let mut note = format!("{percent}%");
    if land.bytes() > budget_bytes {
        note += " OVER";
    }
    if land.draft {
        note += ", draft";
    }
    Row {
        name: land.template.to_string(),
        pack: megabytes(land.pack_bytes),
        resident: megabytes(land.resident_bytes),
        charge: megabytes(land.bytes()),
        note,
    }
}

fn asset_row(land: &Charge, asset: &Asset) -> Row {
    let note = match &land.atlas {
        Some(atlas) if atlas.file == asset.file => atlas.to_string(),
        _ => String::new(),
    };
    Row {
        name: format!("  {}", asset.name()),
        pack: megabytes(asset.pack_bytes),
        resident: megabytes(asset.resident_bytes),
        charge: megabytes(asset.bytes()),
        note,
    }
}
