//! `lands export`.

use crate::{Error, Island, files, survey::survey, workbench::Workbench};
use driftlands::{
    rules::{
        Finding,
        defs::{self, Cells, paths},
    },
    tooling,
};
use std::path::Path;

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

/// Exports the islands called `names`, or all if there are none. Unless `write` is set, it only
/// finds out which are stale.
///
/// # Errors
/// If the config cannot be read, a name is unknown or a file cannot be written.
pub fn export(root: &Path, names: &[String], write: bool) -> Result<Vec<Exported>, Error> {
    let (sources, mut unread) = tooling::read_sources(root);
    let Some(config) = &sources.config else {
        unread.retain(|finding| finding.file.as_deref() == Some(paths::CONFIG));
        return Err(Error::Findings(unread));
    };
    let islands = match names {
        [] => Island::all(&sources),
        names => names.iter().map(|name| Island::named(name, &sources)).collect::<Result<_, _>>()?,
    };
    let mut done = Vec::new();
    for island in islands {
        let bench = Workbench::new(root);
        let loaded = tooling::load(bench.resources(), Path::new(&island.prefab()));
        let (cells, findings) = match &loaded.prefab {
            Err(cause) => (None, vec![island.claim(Finding::error("prefab.dependency", format!("{cause}.")))]),
            Ok(_) => {
                let survey = survey(&island, &loaded.layers(), &config.bands);
                (survey.cells.filter(|_| survey.findings.is_empty()), survey.findings)
            }
        };
        let stored = tooling::read_definition::<Cells>(root, &island.cells()).ok();
        let fresh = cells.filter(|cells| stored.as_ref() != Some(cells));
        if let Some(cells) = fresh.as_ref().filter(|_| write) {
            files::write(&root.join(island.cells()), defs::to_json(cells).as_bytes())?;
        }
        done.push(Exported { island, stale: fresh.is_some(), findings });
    }
    Ok(done)
}
