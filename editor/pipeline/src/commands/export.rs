//! `lands export`: writes each island's `cells.json` from its prefab.

use crate::{
    Error, Island, Transaction,
    checks::drafts::as_warning,
    commands::{drafts, runner::Runner},
    formats::catalog::Catalog,
    worker::{
        inspect::{self, Inspection, Task},
        queue::{self, Job},
    },
};
use driftlands::rules::Finding;

/// What [`Pipeline::export`](crate::Pipeline::export) did, or would do, for one island.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exported {
    /// The island that this is about.
    pub island: Island,
    /// Whether its `cells.json` differed from its prefab before the call.
    pub stale: bool,
    /// Why the island cannot be exported. If there are any, its `cells.json` is left as it is.
    /// A draft's are warnings.
    pub findings: Vec<Finding>,
    is_draft: bool,
}

impl Exported {
    /// The `cells.stale` finding, if the file was out of date. Show it after an export that was
    /// told not to write.
    pub fn staleness(&self) -> Option<Finding> {
        if !self.stale {
            return None;
        }
        let finding = self.island.label(inspect::stale(&self.island));
        if self.is_draft {
            return Some(as_warning(finding));
        }
        Some(finding)
    }
}

pub fn run(runner: &mut Runner, names: &[String], write: bool) -> Result<Vec<Exported>, Error> {
    let (config, sources) = runner.read_sources()?;
    let mut islands = Vec::new();
    for name in names {
        islands.push(Island::named(name, &sources)?);
    }
    if names.is_empty() {
        islands = Island::all(&sources);
    }

    let root = runner.root.clone();
    let (catalog, _) = Catalog::scan(&root);
    let job = Job {
        task: Task::Export,
        config: &config,
        catalog: &catalog,
    };
    let mut results = Vec::new();
    let mut transaction = Transaction::default();
    let mut record = |island: Island, inspection: Inspection| {
        if write && let Some(cells) = &inspection.cells {
            transaction.add_definition(island.cells(), cells);
        }
        let is_draft = island.is_draft(&root);
        let mut findings = inspection.findings;
        if is_draft {
            findings = findings.into_iter().map(as_warning).collect();
        }
        results.push(Exported {
            island,
            stale: inspection.cells.is_some(),
            findings,
            is_draft,
        });
        Ok(())
    };
    let (unpublished, published): (Vec<_>, Vec<_>) = islands
        .into_iter()
        .partition(|island| island.is_draft(&root));
    queue::inspect_all(runner.workers(), &job, published, &mut record)?;
    for island in unpublished {
        let inspection = drafts::inspect(runner, &job, &island)?;
        record(island, inspection)?;
    }
    if write {
        runner.apply(transaction, "")?;
    }
    results.sort_by(|a, b| a.island.cmp(&b.island));
    Ok(results)
}
