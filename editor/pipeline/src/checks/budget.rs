//! The `budget.*` rules: the lands fit in memory, and the build report that says so is up to date.

use crate::{
    Budget, Charge, Island,
    formats::report::{self, Report},
    megabytes,
};
use driftlands::rules::{
    Finding,
    defs::{Config, paths},
};
use std::path::Path;

/// The findings for each land that costs too much, and for a peak that does.
pub fn cost_findings(budget: &Budget, config: &Config) -> Vec<Finding> {
    let mut findings = Vec::new();
    for land in &budget.templates {
        if land.bytes() > budget.budget_bytes {
            findings.push(over_budget(land, config));
        }
    }
    if budget.peak_bytes > budget.peak_limit_bytes {
        let message = format!(
            "Home, the shared assets and the largest land of each socket can cost {} at once, over the limit of 2 GB. Shrink those lands, use fewer sockets, or shorten the lead so that a preload starts after the last evict.",
            megabytes(budget.peak_bytes)
        );
        findings.push(Finding::error("budget.peak", message).file(paths::CONFIG));
    }
    findings
}

fn over_budget(land: &Charge, config: &Config) -> Finding {
    let largest_part = match land.assets.first() {
        Some(asset) => {
            let size = megabytes(asset.bytes());
            format!(" The largest part is {}, at {size}.", asset.file)
        }
        None => String::new(),
    };
    let message = format!(
        "`{}` costs {} ({} packed and {} resident), over the budget of {} MB.{largest_part} Shrink it, use BC3 for the atlas, or raise landTemplateBudgetMB.",
        land.template,
        megabytes(land.bytes()),
        megabytes(land.pack_bytes),
        megabytes(land.resident_bytes),
        config.budget_mb,
    );
    Finding::error("budget.land", message)
        .template(&land.template)
        .file(paths::folder(&land.template))
}

/// The findings for a `report`, read from the folder `out`, that does not vouch for the project in
/// `root` as it is.
pub fn report_findings(report: &Report, config: &Config, root: &Path, out: &Path) -> Vec<Finding> {
    let mut findings = Vec::new();
    if !report.is_for(config) {
        let problem = "is stale: it was built for other bands or tiles, or by another release";
        findings.push(report_error(out, problem));
    } else if report.errors > 0 {
        findings.push(report_error(out, "is of a build that ended with errors"));
    }

    let mut islands = Vec::new();
    for entry in &config.pool {
        islands.push(Island::Land(entry.template.clone()));
    }
    islands.push(Island::Home);
    for island in islands {
        if let Some(problem) = island_problem(report, &island, root, out) {
            findings.push(island.label(report_error(out, &problem)));
        }
    }
    findings
}

fn island_problem(report: &Report, island: &Island, root: &Path, out: &Path) -> Option<String> {
    let Some(measurement) = report.get(island) else {
        return Some(format!("lacks `{island}`"));
    };
    if let Some(reason) = measurement.stale_reason(island, root, out) {
        return Some(format!("is stale for `{island}`: {reason}"));
    }
    if !measurement.passed {
        return Some(format!("says that `{island}` failed its checks"));
    }
    None
}

/// An error about the report in the folder `out`. `problem` completes "The build report …".
pub fn report_error(out: &Path, problem: &str) -> Finding {
    let message = format!(
        "The build report {problem}. Run `lands pack --out {}`.",
        out.display()
    );
    Finding::error("budget.report", message).file(out.join(report::FILE).display())
}
