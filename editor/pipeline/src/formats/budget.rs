//! What lands cost in memory, as `lands budget --json` prints it.

use super::report::{Asset, Atlas, Measurement};
use driftlands::rules::{Finding, TemplateId};
use serde::Serialize;
use std::collections::BTreeMap;

pub const MEGABYTE: u64 = 1 << 20;

/// What a project's lands cost in memory, and the limits on that. [`Pipeline::budget`](crate::Pipeline::budget) returns it.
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

    pub(crate) fn new(template: &TemplateId, measurement: &Measurement) -> Self {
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
