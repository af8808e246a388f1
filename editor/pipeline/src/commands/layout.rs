//! `lands layout --png`: a picture of a land, marked with its objects, nodes, scatter and enemies.

use crate::{
    Error, Island,
    canvas::{self, Canvas},
    commands::runner::Runner,
    files,
    formats::catalog::Catalog,
    worker::{
        inspect::Task,
        queue::{self, Job},
    },
};
use driftlands::rules::LandInstance;
use std::path::Path;

const MAX_SIDE_PIXELS: u32 = 4096;

pub fn run(
    runner: &mut Runner,
    id: &str,
    instance: &LandInstance,
    path: &Path,
) -> Result<(), Error> {
    canvas::check_replaceable(path)?;
    let (config, sources) = runner.read_sources()?;
    let island = Island::named(id, &sources)?;
    let (catalog, _) = Catalog::scan(&runner.root);
    let job = Job {
        task: Task::Picture(MAX_SIDE_PIXELS),
        config: &config,
        catalog: &catalog,
    };
    let inspection = queue::inspect_one(runner.workers(), &job, &island)?;

    let is_stale = inspection.cells.is_some();
    let stored_cells = sources.lands.get(id).and_then(|land| land.cells.as_ref());
    if !is_stale
        && let Some(cells) = stored_cells
        && let Ok(land) = image::load_from_memory(&inspection.output)
    {
        let mut canvas = Canvas::new(&land.into_rgba8(), cells.drawn());
        for object in &cells.objects {
            canvas.mark_object(object);
        }
        canvas.mark_instance(instance);
        return files::write_output(path, &canvas.png());
    }
    if !inspection.findings.is_empty() {
        return Err(Error::Findings(inspection.findings));
    }
    Err(Error::Refused(format!(
        "The cells.json of `{id}` is stale. Run `lands export {id}`."
    )))
}
