//! `lands pack` and `lands check`.

use crate::{
    Error, Island, Pipeline,
    checks::{cross_land, ui_art},
    commands::budget,
    files,
    formats::{
        catalog::Catalog,
        report::{self, Atlas, Report},
    },
    worker::inspect::Task,
};
use driftlands::{
    rules::{Finding, Sources, TemplateId, limits},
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
    /// The lands that have a pack now. One that breaks a rule has none.
    pub packs: Vec<Packed>,
    /// The findings of every rule but the budget's.
    pub findings: Vec<Finding>,
}

/// One land's pack.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Packed {
    /// The land.
    pub template: TemplateId,
    /// Its pack.
    pub file: PathBuf,
    /// The pack's length.
    pub bytes: u64,
    /// Whether it was built now, and not found up to date.
    pub rebuilt: bool,
    /// Its atlas.
    pub atlas: Option<Atlas>,
}

pub(crate) struct Build {
    pub sources: Sources,
    pub report: Report,
    pub findings: Vec<Finding>,
    rebuilt: Vec<Island>,
}

impl Pipeline<'_> {
    /// Where packs go unless another folder is named.
    pub fn default_out(&self) -> PathBuf {
        self.root.join("target/lands")
    }

    /// Every finding of every rule, the budget's included. It writes only in [`default_out`](Self::default_out).
    ///
    /// # Errors
    /// If it is cancelled, or cannot write there.
    pub fn check(&mut self) -> Result<Vec<Finding>, Error> {
        Ok(self.budget()?.findings)
    }

    /// Builds what has changed of the packs and of `build-layout.json`, in the folder `out`.
    ///
    /// # Errors
    /// If it is cancelled, or cannot write there.
    pub fn pack(&mut self, out: &Path) -> Result<Packing, Error> {
        let Build {
            report,
            findings,
            rebuilt,
            ..
        } = self.build(out)?;
        let packs = report
            .templates
            .into_iter()
            .filter(|(_, measure)| measure.passed)
            .map(|(template, measure)| Packed {
                file: out.join(pack::file_name(&template)),
                bytes: measure.pack_bytes,
                rebuilt: rebuilt.contains(&Island::Land(template.clone())),
                atlas: measure.atlases.into_iter().next(),
                template,
            });
        Ok(Packing {
            packs: packs.collect(),
            findings,
        })
    }

    pub(crate) fn build(&mut self, out: &Path) -> Result<Build, Error> {
        let (sources, mut findings) = tooling::read_sources(&self.root);
        findings.extend(sources.findings());
        let mut build = Build {
            sources,
            report: Report::default(),
            findings,
            rebuilt: Vec::new(),
        };
        // With no config the layers cannot be judged, and past the limit the refusal must be quick.
        let Some(config) = build
            .sources
            .config
            .clone()
            .filter(|_| build.sources.lands.len() <= limits::TEMPLATES)
        else {
            return Ok(build);
        };
        let (catalog, found) = Catalog::scan(&self.root);
        build.findings.extend(found);

        build.report = Report::new(&config);
        let old = Report::read(out).unwrap_or_default();
        for island in Island::all(&build.sources) {
            match old.get(&island).filter(|measure| {
                old.is_for(&config)
                    && measure.passed
                    && measure.staleness(&island, &self.root, out).is_none()
            }) {
                Some(measure) => build.report.insert(island, measure.clone()),
                None => build.rebuilt.push(island),
            }
        }

        let mut exported: Option<Sources> = None;
        self.inspect(
            build.rebuilt.clone(),
            Task::Build,
            (&config.bands, &catalog),
            |island, inspection| {
                build.findings.extend(inspection.findings);
                if let Some(cells) = inspection.cells {
                    island.set_cells(exported.get_or_insert_with(|| build.sources.clone()), cells);
                }
                let Some(measure) = inspection.measure else {
                    return Ok(());
                };
                if let (Island::Land(id), true) = (&island, measure.passed) {
                    files::write(&out.join(pack::file_name(id)), &inspection.output)?;
                }
                build.report.insert(island, measure);
                Ok(())
            },
        )?;
        // What the designer painted is judged too, so that an export brings no surprise.
        build
            .findings
            .extend(exported.iter().flat_map(Sources::findings));
        build.findings.extend(cross_land::findings(&build.report));
        build
            .findings
            .extend(ui_art::findings(&self.root, &build.report));
        tidy(&mut build.findings);

        let errors = || build.findings.iter().filter(|finding| finding.is_error());
        build.report.errors = errors().count();
        for (id, measure) in &mut build.report.templates {
            measure.passed &= !errors().any(|finding| finding.template.as_deref() == Some(id));
        }
        // The pack of a land that is broken or gone must not ship.
        for entry in fs::read_dir(out).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let id = name
                .to_str()
                .and_then(|name| name.strip_prefix("Land_")?.strip_suffix(".pack"));
            if id.is_some_and(|id| {
                !build
                    .report
                    .templates
                    .get(id)
                    .is_some_and(|measure| measure.passed)
            }) {
                fs::remove_file(entry.path()).map_err(Error::file(entry.path()))?;
            }
        }
        let json = serde_json::to_string_pretty(&build.report)
            .expect("a report has only string keys")
            + "\n";
        files::write(&out.join(report::FILE), json.as_bytes())?;
        Ok(build)
    }

    /// Packs into [`default_out`](Self::default_out), and judges the build. Its findings are those of [`check`](Self::check).
    ///
    /// # Errors
    /// If it is cancelled, or cannot write there.
    pub fn budget(&mut self) -> Result<budget::Budget, Error> {
        let Build {
            sources,
            report,
            findings,
            ..
        } = self.build(&self.default_out())?;
        Ok(budget::judge(&sources, &report, findings))
    }
}

/// Puts findings in an order that does not depend on which process ended first, each once.
fn tidy(findings: &mut Vec<Finding>) {
    let mut seen = HashSet::new();
    findings.sort_by(|a, b| (a.stage, &a.template).cmp(&(b.stage, &b.template)));
    findings.retain(|finding| seen.insert(finding.to_string()));
}
