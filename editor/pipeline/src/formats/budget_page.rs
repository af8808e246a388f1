//! The budget as one self-contained HTML page.

use crate::{Budget, Charge, Error, files, megabytes};
use std::{
    cmp::Reverse,
    fmt::{self, Write},
    fs,
    path::Path,
};

const STYLE: &str = include_str!("budget_page.css");
const LISTED_ASSETS: usize = 4;
const TITLE: &str = "<title>Land budget</title>";

impl Budget {
    /// Writes this budget to `path` as a web page that needs no other file, as `lands budget --html`
    /// does. Each land gets a bar against the budget line, its largest assets and a thumbnail.
    ///
    /// # Errors
    /// If the file cannot be written, or holds something other than an earlier budget page.
    pub fn write_html(&self, path: &Path) -> Result<(), Error> {
        if path.is_file() {
            let bytes = fs::read(path).map_err(Error::file(path))?;
            if !bytes.is_empty() && !String::from_utf8_lossy(&bytes).contains(TITLE) {
                return Err(Error::in_the_way(path));
            }
        }
        let mut page = String::new();
        write_page(&mut page, self).expect("a string takes any text");
        files::write_output(path, page.as_bytes())
    }
}

fn write_page(page: &mut String, budget: &Budget) -> fmt::Result {
    write_summary(page, budget)?;
    for finding in &budget.findings {
        let class = if finding.is_error() { "fail" } else { "warn" };
        let text = escape(&finding.to_string());
        writeln!(page, "<p class=\"finding {class}\">{text}")?;
    }

    let mut lands: Vec<&Charge> = budget.templates.iter().collect();
    lands.sort_by_key(|land| Reverse(land.bytes()));
    let largest = lands.first().map_or(0, |land| land.bytes());
    // All bars have one scale, with a little room past the largest land or the budget line.
    let full_bar_bytes = 1.05 * largest.max(budget.budget_bytes).max(1) as f64;
    for land in lands {
        write_land(page, land, budget.budget_bytes, full_bar_bytes)?;
    }

    for files in &budget.duplicates {
        let files = escape(&files.join(", "));
        writeln!(
            page,
            "<p class=\"finding warn\">Packed more than once: {files}"
        )?;
    }
    Ok(())
}

fn write_summary(page: &mut String, budget: &Budget) -> fmt::Result {
    let errors = budget.findings.iter().filter(|finding| finding.is_error());
    let verdict = match errors.count() {
        0 => "<b class=pass>Passed</b>".to_owned(),
        count => format!("<b class=fail>Failed: {count} to mend</b>"),
    };
    writeln!(
        page,
        "<!doctype html><html lang=en><meta charset=utf-8><meta name=viewport content=\"width=device-width\">"
    )?;
    writeln!(
        page,
        "{TITLE}<style>{STYLE}</style><h1>Land budget {verdict}</h1>"
    )?;
    writeln!(
        page,
        "<p>A land may cost <b>{}</b>. The peak over the whole schedule is <b>{}</b> of {}, with home at {} and the shared assets at {}.",
        megabytes(budget.budget_bytes),
        megabytes(budget.peak_bytes),
        megabytes(budget.peak_limit_bytes),
        megabytes(budget.home_bytes),
        megabytes(budget.shared_bytes),
    )?;
    writeln!(
        page,
        "<p class=key><i class=resident></i>resident <i class=pack></i>pack <i class=line></i>budget"
    )
}

fn write_land(
    page: &mut String,
    land: &Charge,
    budget_bytes: u64,
    full_bar_bytes: f64,
) -> fmt::Result {
    let name = escape(&land.template);
    let is_over = land.bytes() > budget_bytes;
    let class = if is_over { "over" } else { "" };
    writeln!(page, "<section class=\"{class}\"><figure>")?;
    if !land.thumbnail.is_empty() {
        let png = escape(&land.thumbnail);
        writeln!(
            page,
            "<img alt=\"{name}\" src=\"data:image/png;base64,{png}\">"
        )?;
    }

    let atlas = match &land.atlas {
        Some(atlas) => atlas.to_string(),
        None => String::new(),
    };
    let mut total = megabytes(land.bytes());
    if is_over {
        total += ", over budget";
    }
    writeln!(
        page,
        "</figure><div><h2>{name} <small>{atlas}</small><span>{total}</span></h2><div class=bar>"
    )?;
    let percent = |bytes: u64| 100.0 * bytes as f64 / full_bar_bytes;
    writeln!(
        page,
        "<i class=resident style=\"width:{:.2}%\"></i><i class=pack style=\"width:{:.2}%\"></i><i class=line style=\"left:{:.2}%\"></i>",
        percent(land.resident_bytes),
        percent(land.pack_bytes),
        percent(budget_bytes),
    )?;

    writeln!(page, "</div><table><tr><th>Asset<th>Pack<th>Resident")?;
    for asset in land.assets.iter().take(LISTED_ASSETS) {
        writeln!(
            page,
            "<tr><td>{}<td>{}<td>{}",
            escape(asset.name()),
            megabytes(asset.pack_bytes),
            megabytes(asset.resident_bytes)
        )?;
    }
    writeln!(page, "</table></div></section>")
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
