//! `lands budget`: judging the report of a pack build.

use crate::{
    Island, Pipeline,
    formats::report::{self, Asset, Atlas, Measurement, Report},
};
use driftlands::{
    rules::{
        Finding, Sources, TemplateId,
        defs::{Config, paths},
    },
    tooling,
};
use serde::Serialize;
use std::{collections::BTreeMap, path::Path};

const PEAK_LIMIT_BYTES: u64 = 2 << 30;

/// What the lands cost. It serialises as the output of `lands budget --json`.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Budget {
    /// What one land may cost.
    pub budget_bytes: u64,
    /// Home, and each socket's largest land, twice where its slots overlap.
    pub peak_bytes: u64,
    /// What the peak may be.
    pub peak_limit_bytes: u64,
    /// Home's resident bytes.
    pub home_bytes: u64,
    /// Each land that could be measured, by id.
    pub templates: Vec<Charge>,
    /// The files whose bytes are in more than one pack, a list for each content.
    pub duplicates: Vec<Vec<String>>,
    /// All that is wrong.
    pub findings: Vec<Finding>,
}

/// What one land costs.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Charge {
    /// The land.
    pub template: TemplateId,
    /// The length of its pack.
    pub pack_bytes: u64,
    /// Its decoded data, GPU copy, tile data and colliders.
    pub resident_bytes: u64,
    /// Largest first.
    pub assets: Vec<Asset>,
    /// Its atlas.
    pub atlas: Option<Atlas>,
    #[serde(skip)]
    pub(crate) thumbnail: String,
}

impl Charge {
    /// What is judged against the budget.
    pub fn bytes(&self) -> u64 {
        self.pack_bytes.saturating_add(self.resident_bytes)
    }
}

/// `bytes` as `1.50 MB`, where a MB is 2^20 bytes.
pub fn megabytes(bytes: u64) -> String {
    format!("{:.2} MB", bytes as f64 / f64::from(1 << 20))
}

impl Pipeline<'_> {
    /// Judges the build in the folder `out` as it is, and builds nothing.
    pub fn budget_from(&self, out: &Path) -> Budget {
        let (sources, mut findings) = tooling::read_sources(&self.root);
        findings.extend(sources.findings());
        let wrong = |problem: String| {
            let file = out.join(report::FILE);
            Finding::error(
                "budget.report",
                format!(
                    "The build report {problem}. Run `lands pack --out {}`.",
                    out.display()
                ),
            )
            .file(file.display())
        };
        let report = match Report::read(out) {
            Ok(report) if report.templates.is_empty() => Err("is empty: it has no land".into()),
            read => read,
        };
        let report = report.map_err(|problem| findings.push(wrong(problem))).ok();
        if let (Some(report), Some(config)) = (&report, &sources.config) {
            if !report.is_for(config) {
                findings.push(wrong(
                    "is stale: it was built for other bands, or by another release".into(),
                ));
            } else if report.errors > 0 {
                findings.push(wrong("is of a build that ended with errors".into()));
            }
            for island in config
                .pool
                .iter()
                .map(|entry| Island::Land(entry.template.clone()))
                .chain([Island::Home])
            {
                let problem = match report.get(&island) {
                    Some(measure) => match measure.staleness(&island, &self.root, out) {
                        Some(why) => format!("is stale for `{island}`: {why}"),
                        None if measure.passed => continue,
                        None => format!("says that `{island}` failed its checks"),
                    },
                    None => format!("lacks `{island}`"),
                };
                findings.push(island.label(wrong(problem)));
            }
        }
        judge(&sources, &report.unwrap_or_default(), findings)
    }
}

pub(crate) fn judge(sources: &Sources, report: &Report, findings: Vec<Finding>) -> Budget {
    let mut budget = Budget {
        peak_limit_bytes: PEAK_LIMIT_BYTES,
        findings,
        ..Budget::default()
    };
    let Some(config) = &sources.config else {
        return budget;
    };
    budget.budget_bytes = u64::from(config.budget_mb) << 20;
    budget.home_bytes = report.home.as_ref().map_or(0, |home| home.resident_bytes);
    budget.templates = report.templates.iter().map(charge).collect();
    budget.duplicates = duplicates(&budget.templates);
    budget.peak_bytes =
        budget
            .home_bytes
            .saturating_add(peak_of_lands(config, sources, &budget.templates));

    for land in budget
        .templates
        .iter()
        .filter(|land| land.bytes() > budget.budget_bytes)
    {
        let largest = land.assets.first().map(|asset| {
            format!(
                " The largest part is {}, at {}.",
                asset.file,
                megabytes(asset.bytes())
            )
        });
        let message = format!(
            "`{}` costs {} ({} packed and {} resident), over the budget of {} MB.{} Shrink it, use BC3 for the atlas, or raise landTemplateBudgetMB.",
            land.template,
            megabytes(land.bytes()),
            megabytes(land.pack_bytes),
            megabytes(land.resident_bytes),
            config.budget_mb,
            largest.unwrap_or_default(),
        );
        budget.findings.push(
            Finding::error("budget.land", message)
                .template(&land.template)
                .file(paths::folder(&land.template)),
        );
    }
    if budget.peak_bytes > PEAK_LIMIT_BYTES {
        let message = format!(
            "Home and the largest land of each socket can cost {} at once, over the limit of 2 GB. Shrink those lands, use fewer sockets, or shorten the lead so that a preload starts after the last evict.",
            megabytes(budget.peak_bytes)
        );
        budget
            .findings
            .push(Finding::error("budget.peak", message).file(paths::CONFIG));
    }
    budget
}

fn charge((template, measure): (&TemplateId, &Measurement)) -> Charge {
    Charge {
        template: template.clone(),
        pack_bytes: measure.pack_bytes,
        resident_bytes: measure.resident_bytes,
        assets: measure.assets.clone(),
        atlas: measure.atlases.first().cloned(),
        thumbnail: measure.thumbnail.clone(),
    }
}

fn peak_of_lands(config: &Config, sources: &Sources, lands: &[Charge]) -> u64 {
    let tide = &config.tide;
    let overlaps =
        tide.window_seconds.0 + tide.eviction_grace_seconds.0 + tide.preload_lead_seconds.0
            > tide.period_seconds.0;
    let charges: BTreeMap<_, _> = lands
        .iter()
        .map(|land| (&land.template, land.bytes()))
        .collect();
    let largest = (0..=u8::MAX)
        .zip(&config.sockets)
        .filter_map(|(index, socket)| {
            let has_dock = |id: &TemplateId| {
                sources
                    .lands
                    .get(id)?
                    .cells
                    .as_ref()?
                    .dock(socket.side.opposite())
            };
            let allowed = config.pool.iter().filter(|entry| {
                entry
                    .sockets
                    .as_ref()
                    .is_none_or(|sockets| sockets.contains(&index))
            });
            allowed
                .filter(|entry| has_dock(&entry.template).is_some())
                .filter_map(|entry| charges.get(&entry.template))
                .max()
        });
    largest.fold(0, |sum: u64, bytes| {
        sum.saturating_add(bytes.saturating_mul(1 + u64::from(overlaps)))
    })
}

fn duplicates(lands: &[Charge]) -> Vec<Vec<String>> {
    let mut by_hash = BTreeMap::<_, Vec<_>>::new();
    for asset in lands
        .iter()
        .flat_map(|land| &land.assets)
        .filter(|asset| asset.pack_bytes > 0)
    {
        by_hash
            .entry(&asset.hash)
            .or_default()
            .push(asset.file.clone());
    }
    let mut groups: Vec<_> = by_hash
        .into_values()
        .filter(|files| files.len() > 1)
        .collect();
    groups.sort();
    groups
}
