//! The `budget.*` rules: the lands fit in memory, and the build report that says so is up to date.

use crate::{
    Budget, Charge, Island,
    formats::{
        budget::MEGABYTE,
        report::{self, Report},
    },
    megabytes,
};
use driftlands::rules::{
    Finding, Sources, TemplateId,
    defs::{Config, paths},
};
use std::{collections::BTreeMap, path::Path};

const PEAK_LIMIT_BYTES: u64 = 2048 * MEGABYTE;

/// The findings for each land that costs too much, and for a peak that does.
fn cost_findings(budget: &Budget, config: &Config) -> Vec<Finding> {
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

/// The costs in `report`. The budget rules' findings follow the given `findings`.
pub fn add_up(sources: &Sources, report: &Report, findings: Vec<Finding>) -> Budget {
    let mut budget = Budget {
        peak_limit_bytes: PEAK_LIMIT_BYTES,
        findings,
        ..Budget::default()
    };
    let Some(config) = &sources.config else {
        return budget;
    };
    budget.budget_bytes = u64::from(config.budget_mb) * MEGABYTE;
    if let Some(home) = &report.home {
        budget.home_bytes = home.resident_bytes;
    }
    for (template, measurement) in &report.templates {
        budget.templates.push(Charge::new(template, measurement));
    }
    for (_, measurement) in report.islands() {
        budget.shared.extend(measurement.shared.clone());
    }
    budget.shared_bytes = budget.shared.values().copied().fold(0, u64::saturating_add);
    budget.duplicates = duplicate_files(&budget.templates);
    let land_bytes = peak_of_lands(config, sources, &budget.templates);
    budget.peak_bytes = budget
        .home_bytes
        .saturating_add(budget.shared_bytes)
        .saturating_add(land_bytes);

    let too_costly = cost_findings(&budget, config);
    budget.findings.extend(too_costly);
    budget
}

/// The most bytes that lands can take at once, over the whole schedule.
fn peak_of_lands(config: &Config, sources: &Sources, lands: &[Charge]) -> u64 {
    let tide = &config.tide;
    let loaded_for =
        tide.window_seconds.0 + tide.eviction_grace_seconds.0 + tide.preload_lead_seconds.0;
    // A land that stays loaded for longer than a period is still there when the next one loads.
    let lands_per_socket = if loaded_for > tide.period_seconds.0 {
        2
    } else {
        1
    };
    let costs: BTreeMap<&TemplateId, u64> = lands
        .iter()
        .map(|land| (&land.template, land.bytes()))
        .collect();

    let mut peak: u64 = 0;
    for (index, socket) in (0..=u8::MAX).zip(&config.sockets) {
        let mut largest: u64 = 0;
        for entry in &config.pool {
            if let Some(land) = sources.lands.get(&entry.template)
                && let Some(cells) = &land.cells
                && entry.fits(index, socket, cells)
                && let Some(&cost) = costs.get(&entry.template)
            {
                largest = largest.max(cost);
            }
        }
        peak = peak.saturating_add(largest.saturating_mul(lands_per_socket));
    }
    peak
}

fn duplicate_files(lands: &[Charge]) -> Vec<Vec<String>> {
    let mut files_by_hash: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for land in lands {
        for asset in &land.assets {
            if asset.pack_bytes > 0 {
                let files = files_by_hash.entry(&asset.hash).or_default();
                files.push(asset.file.clone());
            }
        }
    }
    let mut groups: Vec<Vec<String>> = files_by_hash.into_values().collect();
    groups.retain(|files| files.len() > 1);
    groups.sort();
    groups
}
