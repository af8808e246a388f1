//! The budget as one self-contained page.

use crate::{Budget, Charge, Error, files, megabytes};
use std::{fmt::Write, path::Path};

const STYLE: &str = include_str!("budget_page.css");
const LISTED_ASSETS: usize = 4;

fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

impl Budget {
    /// Writes the page: a bar a land against the budget line, with its largest assets and a thumbnail.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn write_html(&self, path: &Path) -> Result<(), Error> {
        let mut page = String::new();
        self.page(&mut page).expect("a string takes any text");
        files::write(path, page.as_bytes())
    }

    fn page(&self, page: &mut String) -> std::fmt::Result {
        let errors = self
            .findings
            .iter()
            .filter(|finding| finding.is_error())
            .count();
        let verdict = if errors == 0 {
            "<b class=pass>Passed</b>".into()
        } else {
            format!("<b class=fail>Failed: {errors} to mend</b>")
        };
        writeln!(
            page,
            "<!doctype html><html lang=en><meta charset=utf-8><meta name=viewport content=\"width=device-width\">"
        )?;
        writeln!(
            page,
            "<title>Land budget</title><style>{STYLE}</style><h1>Land budget {verdict}</h1>"
        )?;
        let [budget, peak, limit, home] = [
            self.budget_bytes,
            self.peak_bytes,
            self.peak_limit_bytes,
            self.home_bytes,
        ]
        .map(megabytes);
        writeln!(
            page,
            "<p>A land may cost <b>{budget}</b>. The peak over the whole schedule is <b>{peak}</b> of {limit}, with home at {home}."
        )?;
        writeln!(
            page,
            "<p class=key><i class=resident></i>resident <i class=pack></i>pack <i class=line></i>budget"
        )?;
        for finding in &self.findings {
            writeln!(
                page,
                "<p class=\"finding {}\">{}",
                if finding.is_error() { "fail" } else { "warn" },
                escape(&finding.to_string())
            )?;
        }
        let mut lands: Vec<_> = self.templates.iter().collect();
        lands.sort_by_key(|land| std::cmp::Reverse(land.bytes()));
        let scale = 1.05
            * lands
                .first()
                .map_or(0, |land| land.bytes())
                .max(self.budget_bytes)
                .max(1) as f64;
        lands
            .into_iter()
            .try_for_each(|land| self.land(page, land, |bytes| 100.0 * bytes as f64 / scale))?;
        for files in &self.duplicates {
            writeln!(
                page,
                "<p class=\"finding warn\">Packed more than once: {}",
                escape(&files.join(", "))
            )?;
        }
        Ok(())
    }

    fn land(
        &self,
        page: &mut String,
        land: &Charge,
        percent: impl Fn(u64) -> f64,
    ) -> std::fmt::Result {
        let (name, over) = (escape(&land.template), land.bytes() > self.budget_bytes);
        writeln!(
            page,
            "<section class=\"{}\"><figure>",
            if over { "over" } else { "" }
        )?;
        if !land.thumbnail.is_empty() {
            writeln!(
                page,
                "<img alt=\"{name}\" src=\"data:image/png;base64,{}\">",
                escape(&land.thumbnail)
            )?;
        }
        let atlas = land
            .atlas
            .as_ref()
            .map(ToString::to_string)
            .unwrap_or_default();
        let total = megabytes(land.bytes()) + if over { ", over budget" } else { "" };
        writeln!(
            page,
            "</figure><div><h2>{name} <small>{atlas}</small><span>{total}</span></h2><div class=bar>"
        )?;
        let [resident, pack, line] =
            [land.resident_bytes, land.pack_bytes, self.budget_bytes].map(percent);
        writeln!(
            page,
            "<i class=resident style=\"width:{resident:.2}%\"></i><i class=pack style=\"width:{pack:.2}%\"></i><i class=line style=\"left:{line:.2}%\"></i>"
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
}
