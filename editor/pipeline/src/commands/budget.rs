//! `lands budget`: adds up what each land costs in memory, from the report of a pack build.

use crate::{
    Error, Pipeline, checks,
    commands::{drafts, pack},
    formats::report::{Asset, Atlas, Measurement, Report},
};
use driftlands::{
    rules::{Finding, Sources, TemplateId, defs::Config},
    tooling,
};
use serde::Serialize;
use std::{collections::BTreeMap, path::Path};

const MEGABYTE: u64 = 1 << 20;
const PEAK_LIMIT_BYTES: u64 = 2048 * MEGABYTE;

/// What a project's lands cost in memory, and the limits on that. [`Pipeline::budget`] returns it.
///
/// It serialises as the output of `lands budget --json`.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Budget {
    /// The most that one land may cost: the config's `landTemplateBudgetMB`.
    pub budget_bytes: u64,
    /// The most that can be loaded at once: home, the shared assets, and the largest land that can dock at each pier.
    /// Those lands count twice if the next one starts to load before the last one has left.
    pub peak_bytes: u64,
    /// The most that `peak_bytes` may be.
    pub peak_limit_bytes: u64,
    /// The memory that the home island takes once loaded.
    pub home_bytes: u64,
    /// The memory that the shared assets and the kinds' prefabs take, each counted once.
    pub shared_bytes: u64,
    /// The same, by file.
    pub shared: BTreeMap<String, u64>,
    /// The cost of each land that could be measured, sorted by id.
    pub templates: Vec<Charge>,
    /// Groups of files that have the same bytes, and so are packed more than once.
    pub duplicates: Vec<Vec<String>>,
    /// Every mistake that was found, about the budget or anything else.
    pub findings: Vec<Finding>,
}

/// What one land costs in memory.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Charge {
    /// The land's id.
    pub template: TemplateId,
    /// The size of its pack file.
    pub pack_bytes: u64,
    /// The memory that it takes once loaded: decoded data, the GPU's copy, tile data and colliders.
    pub resident_bytes: u64,
    /// The same costs file by file, largest first.
    pub assets: Vec<Asset>,
    /// The texture that holds its tiles.
    pub atlas: Option<Atlas>,
    /// Whether it is a draft, which has no pack yet and is no part of the peak.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub draft: bool,
    /// A PNG, in base 64.
    #[serde(skip)]
    pub(crate) thumbnail: String,
}

impl Charge {
    /// Pack and resident bytes together. This is what must stay within [`Budget::budget_bytes`].
    pub fn bytes(&self) -> u64 {
        self.pack_bytes.saturating_add(self.resident_bytes)
    }

    fn new(template: &TemplateId, measurement: &Measurement) -> Self {
        Self {
            template: template.clone(),
            pack_bytes: measurement.pack_bytes,
            resident_bytes: measurement.resident_bytes,
            assets: measurement.assets.clone(),
            atlas: measurement.atlases.first().cloned(),
            draft: false,
            thumbnail: measurement.thumbnail.clone(),
        }
    }

    pub(crate) fn of_draft(template: &TemplateId, measurement: &Measurement) -> Self {
        Self {
            draft: true,
            ..Self::new(template, measurement)
        }
    }
}

/// Formats a size as the pipeline's reports do, such as `1.50 MB`. A MB is 2^20 bytes.
pub fn megabytes(bytes: u64) -> String {
    format!("{:.2} MB", bytes as f64 / MEGABYTE as f64)
}

pub fn run(pipeline: &mut Pipeline) -> Result<Budget, Error> {
    let mut build = pack::build(pipeline, &pipeline.default_out())?;
    let draft_ids = tooling::draft_ids(&pipeline.root);
    let reviews = drafts::review_all(pipeline, &mut build, &draft_ids)?;
    let mut budget = add_up(&build.sources, &build.report, build.findings);
    for review in reviews {
        let warnings = review.findings.into_iter().map(checks::drafts::as_warning);
        budget.findings.extend(warnings);
        budget.findings.extend(review.listed_warning);
        budget.templates.extend(review.charge);
    }
    budget.templates.sort_by(|a, b| a.template.cmp(&b.template));
    Ok(budget)
}

/// As [`run`], for only the lands that ship.
pub fn without_drafts(pipeline: &mut Pipeline) -> Result<Budget, Error> {
    let out = pipeline.default_out();
    let build = pack::build(pipeline, &out)?;
    Ok(add_up(&build.sources, &build.report, build.findings))
}

/// The budget of the project in `root`, by the report in the folder `out`.
pub fn from_earlier_build(root: &Path, out: &Path) -> Budget {
    let (sources, mut findings) = tooling::read_sources(root);
    findings.extend(sources.findings());
    let report = match read_report_with_lands(out) {
        Ok(report) => report,
        Err(problem) => {
            findings.push(checks::budget::report_error(out, &problem));
            return add_up(&sources, &Report::default(), findings);
        }
    };
    if let Some(config) = &sources.config {
        findings.extend(checks::budget::report_findings(&report, config, root, out));
    }
    add_up(&sources, &report, findings)
}

fn read_report_with_lands(out: &Path) -> Result<Report, String> {
    let report = Report::read(out)?;
    if report.templates.is_empty() {
        return Err("is empty: it has no land".into());
    }
    Ok(report)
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

    let too_costly = checks::budget::cost_findings(&budget, config);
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
