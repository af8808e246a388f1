//! Draft lands: what `lands check` says of them, and `lands publish`.
//!
//! A build leaves drafts out. Each is then judged alone against that build, so that it changes no
//! finding of another island.

use crate::{
    Charge, Created, Error, Island, Transaction,
    checks::{budget, cross_land, drafts, fit, ui_art},
    commands::{pack, runner::Runner},
    edits::pool,
    files,
    formats::{
        catalog::Catalog,
        report::{self, Report},
    },
    worker::{
        inspect::{Inspection, Task},
        queue::{self, Job},
    },
};
use driftlands::rules::{
    Finding, Sources,
    defs::{Config, paths},
};
use driftlands_project as project;
use std::path::Path;

/// The folder, in that of the builds, of a report on the drafts that had no finding of their own.
const CACHE_FOLDER: &str = ".drafts";

/// What publishing one draft would add to a check.
pub struct Review {
    /// Errors are still errors here.
    pub findings: Vec<Finding>,
    /// The warning that the config names the draft already.
    pub listed_warning: Option<Finding>,
    pub charge: Option<Charge>,
}

pub fn publish(runner: &mut Runner, id: &str) -> Result<Created, Error> {
    let (mut config, sources) = runner.read_sources()?;
    Island::named(id, &sources)?;
    if !project::is_draft(&runner.root, id) {
        return Err(Error::Refused(format!("`{id}` is not a draft.")));
    }
    let mut build = pack::build(runner, &runner.default_out())?;
    for review in review_all(runner, &mut build, &[id.to_owned()])? {
        if review.findings.iter().any(Finding::is_error) {
            return Err(Error::Findings(review.findings));
        }
    }

    // The sockets are found with no other draft in the way, even one that the pool names.
    let (sources, _) = project::read_sources_with_drafts(&runner.root, &[id.to_owned()]);
    let mut trial_config = sources.config.clone().unwrap_or_else(|| config.clone());
    let mut fitted_before = Vec::new();
    if fit::is_pooled(&config, id) {
        fitted_before = fit::fitting_sockets(&trial_config, &sources, id);
    }
    let created = pool::join(&mut trial_config, &sources, id, &fitted_before)?;

    let mut transaction = Transaction::default();
    if !fit::is_pooled(&config, id) {
        pool::copy_entry(&trial_config, &mut config, id);
        transaction.add_config(&runner.root, &config);
    }
    transaction.remove(paths::draft(id));
    runner.apply(transaction, id)?;
    Ok(created)
}

/// Judges each of the drafts `ids` against `build`, which is left as it was.
pub fn review_all(
    runner: &mut Runner,
    build: &mut pack::Build,
    ids: &[String],
) -> Result<Vec<Review>, Error> {
    let mut reviews = Vec::new();
    let Some(config) = build.sources.config.as_ref().filter(|_| !ids.is_empty()) else {
        return Ok(reviews);
    };
    let root = runner.root.clone();
    let (catalog, catalog_findings) = Catalog::scan(&root);
    let findings_without_drafts = project_findings(&root, &build.sources, &build.report);
    let mut cache = Cache::read(runner, config);

    for id in ids {
        let island = Island::Land(id.as_str().into());
        let (mut sources, mut findings) =
            project::read_sources_with_drafts(&root, std::slice::from_ref(id));
        findings.extend_from_slice(&catalog_findings);
        findings.retain(|finding| island.owns(finding));

        let inspection = cache.inspect(runner, config, &catalog, &island)?;
        findings.extend(inspection.findings);
        if let Some(cells) = inspection.cells {
            island.set_cells(&mut sources, cells);
        }
        let published = drafts::as_published(&sources, id);
        findings.extend(drafts::definition_findings(&published, id));

        let mut charge = None;
        if let Some(measurement) = inspection.measure {
            charge = Some(Charge::of_draft(&id.as_str().into(), &measurement));
            build.report.insert(island, measurement);
            for finding in project_findings(&root, &published, &build.report) {
                if !findings_without_drafts.contains(&finding) {
                    findings.push(drafts::blame(id, finding));
                }
            }
            build.report.templates.remove(id.as_str());
        }
        pack::sort_and_dedup(&mut findings);
        reviews.push(Review {
            findings,
            listed_warning: drafts::listed_warning(&sources, id),
            charge,
        });
    }
    cache.write(runner);
    Ok(reviews)
}

/// The findings of the rules that look at all the measured islands together.
fn project_findings(root: &Path, sources: &Sources, report: &Report) -> Vec<Finding> {
    let mut findings = cross_land::findings(root, report);
    findings.extend(ui_art::findings(root, report));
    budget::add_up(sources, report, findings).findings
}

/// The measurements of drafts, so that a check reads only those that have changed.
struct Cache {
    report: Report,
    has_changed: bool,
}

impl Cache {
    fn read(runner: &Runner, config: &Config) -> Self {
        let mut report = match Report::read(&runner.default_out().join(CACHE_FOLDER)) {
            Ok(report) if report.is_reusable_for(config) => report,
            _ => Report::new(config),
        };
        let templates = &mut report.templates;
        templates.retain(|id, _| project::is_draft(&runner.root, id));
        Self {
            report,
            has_changed: false,
        }
    }

    fn inspect(
        &mut self,
        runner: &mut Runner,
        config: &Config,
        catalog: &Catalog,
        island: &Island,
    ) -> Result<Inspection, Error> {
        if let Some(measurement) = self.report.get(island)
            && measurement
                .stale_reason(island, &runner.root, &runner.default_out())
                .is_none()
        {
            return Ok(Inspection {
                measure: Some(measurement.clone()),
                ..Inspection::default()
            });
        }
        let job = Job {
            task: Task::Build,
            config,
            catalog,
        };
        let inspection = inspect(runner, &job, island)?;
        if let Some(measurement) = &inspection.measure
            && measurement.passed
            && inspection.findings.is_empty()
        {
            let mut measurement = measurement.clone();
            // A land that has passed is stale without its pack, and a draft has none.
            measurement.passed = false;
            self.report.insert(island.clone(), measurement);
            self.has_changed = true;
        }
        Ok(inspection)
    }

    fn write(&self, runner: &Runner) {
        if self.has_changed {
            let path = runner.default_out().join(CACHE_FOLDER).join(report::FILE);
            // Without it, the next check only takes longer.
            let _ = files::write(&path, self.report.to_json().as_bytes());
        }
    }
}

/// Does `job` for a draft. A worker that gives no answer is one more finding, and stops nothing.
pub fn inspect(runner: &mut Runner, job: &Job, island: &Island) -> Result<Inspection, Error> {
    match queue::inspect_one(runner.workers(), job, island) {
        Err(Error::Refused(problem)) => Ok(Inspection {
            findings: vec![island.label(Finding::error("prefab.dependency", problem))],
            ..Inspection::default()
        }),
        result => result,
    }
}
