//! `lands budget`: adds up what each land costs in memory, from the report of a pack build.

use crate::{
    Budget, Error,
    checks::{self, budget::add_up},
    commands::{drafts, pack, runner::Runner},
    formats::report::Report,
};
use driftlands_project as project;
use std::path::Path;

pub fn run(runner: &mut Runner) -> Result<Budget, Error> {
    let mut build = pack::build(runner, &runner.default_out())?;
    let draft_ids = project::draft_ids(&runner.root);
    let reviews = drafts::review_all(runner, &mut build, &draft_ids)?;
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

/// The budget of the project in `root`, by the report in the folder `out`.
pub fn from_earlier_build(root: &Path, out: &Path) -> Budget {
    let (sources, mut findings) = project::read_sources(root);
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
