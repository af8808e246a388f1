//! `lands export`.

use crate::{Error, Island, Pipeline, files, formats::catalog::Catalog, worker::inspect::Task};
use driftlands::{
    rules::{
        Finding, Sources,
        defs::{self, Config, paths},
    },
    tooling,
};

/// What export did, or would do, for one island.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exported {
    /// The island.
    pub island: Island,
    /// Whether its `cells.json` was not what the prefab exports.
    pub stale: bool,
    /// Why it cannot be exported. Its `cells.json` is then left as it is.
    pub findings: Vec<Finding>,
}

impl Exported {
    /// The `cells.stale` finding, if it was stale.
    pub fn staleness(&self) -> Option<Finding> {
        self.stale.then(|| {
            self.island
                .label(crate::worker::inspect::stale(&self.island))
        })
    }
}

impl Pipeline<'_> {
    /// Exports the islands called `names`, or all if there are none. Unless `write` is set, it only
    /// finds out which are stale.
    ///
    /// # Errors
    /// If it is cancelled, the config cannot be read, a name is unknown or a file cannot be written.
    pub fn export(&mut self, names: &[String], write: bool) -> Result<Vec<Exported>, Error> {
        let (config, sources) = self.read_sources()?;
        let islands = match names {
            [] => Island::all(&sources),
            names => names
                .iter()
                .map(|name| Island::named(name, &sources))
                .collect::<Result<_, _>>()?,
        };
        let (root, mut done) = (self.root.clone(), Vec::new());
        self.inspect(
            islands,
            Task::Export,
            (&config.bands, &Catalog::scan(&root).0),
            |island, inspection| {
                if let Some(cells) = inspection.cells.as_ref().filter(|_| write) {
                    files::write(&root.join(island.cells()), defs::to_json(cells).as_bytes())?;
                }
                done.push(Exported {
                    island,
                    stale: inspection.cells.is_some(),
                    findings: inspection.findings,
                });
                Ok(())
            },
        )?;
        done.sort_by(|a, b| a.island.cmp(&b.island));
        Ok(done)
    }

    /// The definitions as far as they can be read, if the config can be.
    pub(crate) fn read_sources(&self) -> Result<(Config, Sources), Error> {
        let (sources, mut unread) = tooling::read_sources(&self.root);
        unread.retain(|finding| finding.file.as_deref() == Some(paths::CONFIG));
        Ok((
            sources.config.clone().ok_or(Error::Findings(unread))?,
            sources,
        ))
    }
}
