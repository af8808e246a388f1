//! `lands export`: writes each island's `cells.json` from its prefab.

use crate::{
    Error, Island, Pipeline, files,
    formats::catalog::Catalog,
    worker::{
        inspect::{self, Task},
        queue::{self, Job},
    },
};
use driftlands::rules::Finding;

/// What [`Pipeline::export`] did, or would do, for one island.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exported {
    /// The island that this is about.
    pub island: Island,
    /// Whether its `cells.json` differed from its prefab before the call.
    pub stale: bool,
    /// Why the island cannot be exported. If there are any, its `cells.json` is left as it is.
    pub findings: Vec<Finding>,
}

impl Exported {
    /// The `cells.stale` finding, if the file was out of date. Show it after an export that was
    /// told not to write.
    pub fn staleness(&self) -> Option<Finding> {
        if !self.stale {
            return None;
        }
        Some(self.island.label(inspect::stale(&self.island)))
    }
}

pub fn run(pipeline: &mut Pipeline, names: &[String], write: bool) -> Result<Vec<Exported>, Error> {
    let (config, sources) = pipeline.read_sources()?;
    let mut islands = Vec::new();
    for name in names {
        islands.push(Island::named(name, &sources)?);
    }
    if names.is_empty() {
        islands = Island::all(&sources);
    }

    let root = pipeline.root.clone();
    let (catalog, _) = Catalog::scan(&root);
    let job = Job {
        task: Task::Export,
        config: &config,
        catalog: &catalog,
    };
    let mut results = Vec::new();
    queue::inspect_all(pipeline, &job, islands, |island, inspection| {
        if write && let Some(cells) = &inspection.cells {
            files::write_definition(&root.join(island.cells()), cells)?;
        }
        results.push(Exported {
            island,
            stale: inspection.cells.is_some(),
            findings: inspection.findings,
        });
        Ok(())
    })?;
    results.sort_by(|a, b| a.island.cmp(&b.island));
    Ok(results)
}
