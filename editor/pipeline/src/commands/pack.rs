//! `lands pack`: validates every island, and builds the packs and the build report.
//!
//! `lands check`, `lands budget` and `lands ship` start with the same [`build`].

use crate::{
    Error, Island, Pipeline,
    checks::{cross_land, ui_art},
    files,
    formats::{
        catalog::Catalog,
        report::{Atlas, Report},
    },
    worker::{
        inspect::Task,
        queue::{self, Job},
    },
};
use driftlands::{
    rules::{Finding, Sources, TemplateId, defs::Config, limits},
    tooling::{self, pack},
};
use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

/// What [`Pipeline::pack`] did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Packing {
    /// The packs that are in the folder, sorted by land. A land that breaks a rule has none.
    pub packs: Vec<Packed>,
    /// The findings of every rule but the memory budget. [`Pipeline::check`] includes that too.
    pub findings: Vec<Finding>,
}

/// One land's pack: the single file that a shipped game loads the land from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Packed {
    /// The land's id.
    pub template: TemplateId,
    /// The path of the pack.
    pub file: PathBuf,
    /// The size of the pack.
    pub bytes: u64,
    /// Whether this call built it. If not, it was up to date already.
    pub rebuilt: bool,
    /// The texture that holds the land's tiles.
    pub atlas: Option<Atlas>,
}

/// All that a build read, measured and found.
pub struct Build {
    pub sources: Sources,
    pub report: Report,
    pub findings: Vec<Finding>,
    /// The islands that the last build's report did not cover, and so were read again.
    rebuilt: Vec<Island>,
}

pub fn run(pipeline: &mut Pipeline, out: &Path) -> Result<Packing, Error> {
    let build = build(pipeline, out)?;
    let mut packs = Vec::new();
    for (template, measurement) in build.report.templates {
        if measurement.passed {
            packs.push(Packed {
                file: out.join(pack::file_name(&template)),
                bytes: measurement.pack_bytes,
                rebuilt: build.rebuilt.contains(&Island::Land(template.clone())),
                atlas: measurement.atlases.first().cloned(),
                template,
            });
        }
    }
    Ok(Packing {
        packs,
        findings: build.findings,
    })
}

/// Brings the packs and the report in the folder `out` up to date.
pub fn build(pipeline: &mut Pipeline, out: &Path) -> Result<Build, Error> {
    let (sources, mut findings) = tooling::read_sources(&pipeline.root);
    findings.extend(sources.findings());
    let mut build = Build {
        sources,
        report: Report::default(),
        findings,
        rebuilt: Vec::new(),
    };
    // The layers cannot be checked without the config's bands.
    let Some(config) = build.sources.config.clone() else {
        return Ok(build);
    };
    // There is a finding for too many lands, and it should come without a wait to read them all.
    if build.sources.lands.len() > limits::TEMPLATES {
        return Ok(build);
    }
    let (catalog, catalog_findings) = Catalog::scan(&pipeline.root);
    build.findings.extend(catalog_findings);

    build.report = Report::new(&config);
    build.reuse_unchanged_islands(&config, &pipeline.root, out);
    let job = Job {
        task: Task::Build,
        bands: &config.bands,
        catalog: &catalog,
    };
    build.pack_changed_islands(pipeline, &job, out)?;

    build.findings.extend(cross_land::findings(&build.report));
    build
        .findings
        .extend(ui_art::findings(&pipeline.root, &build.report));
    sort_and_dedup(&mut build.findings);
    build.record_errors();
    remove_unwanted_packs(&build.report, out)?;
    build.report.write(out)?;
    Ok(build)
}

impl Build {
    /// Copies from the last report each island that passed and has not changed since. The others
    /// go into `rebuilt`.
    fn reuse_unchanged_islands(&mut self, config: &Config, root: &Path, out: &Path) {
        let last_report = Report::read(out).unwrap_or_default();
        for island in Island::all(&self.sources) {
            if let Some(measurement) = last_report.get(&island)
                && last_report.is_for(config)
                && measurement.passed
                && measurement.stale_reason(&island, root, out).is_none()
            {
                self.report.insert(island, measurement.clone());
            } else {
                self.rebuilt.push(island);
            }
        }
    }

    fn pack_changed_islands(
        &mut self,
        pipeline: &mut Pipeline,
        job: &Job,
        out: &Path,
    ) -> Result<(), Error> {
        // The definitions as they will be after `lands export`, if that would change them.
        let mut after_export: Option<Sources> = None;
        queue::inspect_all(pipeline, job, self.rebuilt.clone(), |island, inspection| {
            self.findings.extend(inspection.findings);
            if let Some(cells) = inspection.cells {
                let sources = after_export.get_or_insert_with(|| self.sources.clone());
                island.set_cells(sources, cells);
            }
            let Some(measurement) = inspection.measure else {
                return Ok(());
            };
            if let Island::Land(id) = &island
                && measurement.passed
            {
                files::write(&out.join(pack::file_name(id)), &inspection.output)?;
            }
            self.report.insert(island, measurement);
            Ok(())
        })?;
        // What the designer painted is validated too, so that an export brings no surprise.
        if let Some(sources) = after_export {
            self.findings.extend(sources.findings());
        }
        Ok(())
    }

    /// Counts the errors in the report, and marks each land that has one as failed.
    fn record_errors(&mut self) {
        for finding in &self.findings {
            if !finding.is_error() {
                continue;
            }
            self.report.errors += 1;
            if let Some(id) = &finding.template
                && let Some(measurement) = self.report.templates.get_mut(id.as_str())
            {
                measurement.passed = false;
            }
        }
    }
}

/// Puts findings in an order that does not depend on which process ended first, each once.
fn sort_and_dedup(findings: &mut Vec<Finding>) {
    findings.sort_by(|a, b| (a.stage, &a.template).cmp(&(b.stage, &b.template)));
    let mut seen = HashSet::new();
    findings.retain(|finding| seen.insert(finding.to_string()));
}

/// Deletes the packs of lands that are broken or gone, so that they cannot ship.
fn remove_unwanted_packs(report: &Report, out: &Path) -> Result<(), Error> {
    let Ok(entries) = fs::read_dir(out) else {
        return Ok(());
    };
    for entry in entries.filter_map(Result::ok) {
        let path = entry.path();
        let Some(id) = land_of_pack(&path) else {
            continue;
        };
        let passed = report.templates.get(id).is_some_and(|land| land.passed);
        if !passed {
            fs::remove_file(&path).map_err(Error::file(&path))?;
        }
    }
    Ok(())
}

/// The inverse of [`pack::file_name`].
fn land_of_pack(path: &Path) -> Option<&str> {
    let name = path.file_name()?.to_str()?;
    name.strip_prefix("Land_")?.strip_suffix(".pack")
}
