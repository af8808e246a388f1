//! `lands pack`: validates every island, and builds the packs and the build report.
//!
//! `lands check`, `lands budget` and `lands ship` start with the same [`build`].

use crate::{
    Error, Island,
    checks::{
        art, conflicts, cross_land, imports, kind_clips, kind_names, kind_uses, terrains, ui_art,
    },
    commands::{packs_folder, runner::Runner},
    files,
    formats::{
        catalog::Catalog,
        report::{self, Atlas, Report},
    },
    kind_art::record,
    worker::{
        inspect::Task,
        queue::{self, Job},
    },
};
use driftlands::rules::{Finding, Sources, TemplateId, defs::Config, limits};
use driftlands_project::{self as project, pack};
use std::{
    collections::{BTreeSet, HashSet},
    path::{Path, PathBuf},
};

/// What [`Pipeline::pack`](crate::Pipeline::pack) did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Packing {
    /// The packs that are in the folder, sorted by land. A land that breaks a rule has none.
    pub packs: Vec<Packed>,
    /// The findings of every rule but the memory budget. [`Pipeline::check`](crate::Pipeline::check) includes that too.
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

pub fn run(runner: &mut Runner, out: &Path) -> Result<Packing, Error> {
    let build = build(runner, out)?;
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

/// Brings the packs and the report in the folder `out` up to date. Drafts are left out.
pub fn build(runner: &mut Runner, out: &Path) -> Result<Build, Error> {
    let (sources, mut findings) = project::read_sources(&runner.root);
    findings.extend(sources.findings());
    let conflicts = conflicts::outside_drafts(&runner.root);
    let mut build = Build {
        sources,
        report: Report::default(),
        findings,
        rebuilt: Vec::new(),
    };
    // The layers cannot be checked without the config's bands.
    let Some(config) = build.sources.config.clone() else {
        conflicts::put_in_place(conflicts, &mut build.findings);
        return Ok(build);
    };
    // There is a finding for too many lands, and it should come without a wait to read them all.
    if build.sources.lands.len() > limits::TEMPLATES {
        return Ok(build);
    }
    let (catalog, mut catalog_findings) = Catalog::scan(&runner.root);
    catalog_findings.retain(|finding| {
        let land = finding.template.as_ref();
        !land.is_some_and(|id| project::is_draft(&runner.root, id))
    });
    build.findings.extend(catalog_findings);

    packs_folder::refuse_foreign_report(out)?;
    let last_report = Report::read(out).unwrap_or_default();
    build.report = Report::new(&config);
    build.reuse_unchanged_islands(runner, &config, &last_report, out)?;
    // A build that changes nothing takes no lock, so it can run beside a game.
    let mut lock = None;
    if !build.rebuilt.is_empty() {
        build.refuse_foreign_packs(&last_report, out)?;
        lock = Some(packs_folder::lock(&mut runner.progress, out)?);
    }
    let job = Job {
        task: Task::Build,
        config: &config,
        catalog: &catalog,
    };
    build.pack_changed_islands(runner, &job, out)?;

    build
        .findings
        .extend(cross_land::findings(&runner.root, &build.report));
    build.findings.extend(terrains::findings(&runner.root));
    build.findings.extend(art::findings(&runner.root));
    build.findings.extend(imports::stale_findings(&runner.root));
    build.findings.extend(kind_names::findings(&runner.root));
    build.findings.extend(record::stale_findings(&runner.root));
    build
        .findings
        .extend(kind_uses::findings(&runner.root, &build.sources));
    build
        .findings
        .extend(kind_clips::findings(&runner.root, &catalog));
    build
        .findings
        .extend(ui_art::findings(&runner.root, &build.report));
    conflicts::put_in_place(conflicts, &mut build.findings);
    sort_and_dedup(&mut build.findings);
    build.record_errors();

    let unwanted = build.unwanted_packs(&last_report, out);
    let report_path = out.join(report::FILE);
    let json = build.report.to_json();
    if unwanted.is_empty() && project::files::read_text(&report_path).is_ok_and(|last| last == json)
    {
        return Ok(build);
    }
    let _lock = match lock {
        Some(lock) => lock,
        None => packs_folder::lock(&mut runner.progress, out)?,
    };
    for path in unwanted {
        files::remove(&path)?;
    }
    files::write(&report_path, json.as_bytes())?;
    Ok(build)
}

impl Build {
    /// Copies from the last report each island that passed and has not changed since. The others
    /// go into `rebuilt`.
    fn reuse_unchanged_islands(
        &mut self,
        runner: &mut Runner,
        config: &Config,
        last_report: &Report,
        out: &Path,
    ) -> Result<(), Error> {
        for island in Island::all(&self.sources) {
            if let Some(measurement) = last_report.get(&island)
                && last_report.is_reusable_for(config)
                && measurement.passed
                && measurement
                    .stale_reason(&island, &runner.root, out)
                    .is_none()
            {
                self.report.insert(island, measurement.clone());
                // Hashing a thousand lands takes seconds.
                runner.progress.stop_if_cancelled()?;
            } else {
                self.rebuilt.push(island);
            }
        }
        Ok(())
    }

    /// Fails if someone's own file has the name of a pack that is to be built.
    fn refuse_foreign_packs(&self, last_report: &Report, out: &Path) -> Result<(), Error> {
        for island in &self.rebuilt {
            let Island::Land(id) = island else {
                continue;
            };
            let path = out.join(pack::file_name(id));
            if path.exists() && !packs_folder::has_own_pack(out, last_report, id) {
                return Err(Error::in_the_way(&path));
            }
        }
        Ok(())
    }

    /// The packs of this project's lands that are broken or gone, which must not be played.
    fn unwanted_packs(&self, last_report: &Report, out: &Path) -> Vec<PathBuf> {
        let mut ids: BTreeSet<&TemplateId> = self.sources.lands.keys().collect();
        ids.extend(last_report.templates.keys());
        let mut unwanted = Vec::new();
        for id in ids {
            let passed = self
                .report
                .templates
                .get(id)
                .is_some_and(|land| land.passed);
            if !passed && packs_folder::has_own_pack(out, last_report, id) {
                unwanted.push(out.join(pack::file_name(id)));
            }
        }
        unwanted
    }

    fn pack_changed_islands(
        &mut self,
        runner: &mut Runner,
        job: &Job,
        out: &Path,
    ) -> Result<(), Error> {
        // The definitions as they will be after `lands export`, if that would change them.
        let mut after_export: Option<Sources> = None;
        queue::inspect_all(
            runner.workers(),
            job,
            self.rebuilt.clone(),
            |island, inspection| {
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
            },
        )?;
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
pub fn sort_and_dedup(findings: &mut Vec<Finding>) {
    findings.sort_by(|a, b| (a.stage, &a.template).cmp(&(b.stage, &b.template)));
    let mut seen = HashSet::new();
    findings.retain(|finding| seen.insert(finding.to_string()));
}
