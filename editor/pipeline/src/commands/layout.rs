//! `lands layout --png`: a picture of a land, marked with its objects, nodes, scatter and enemies.

use crate::{
    Error, Island, Pipeline,
    canvas::{self, Canvas},
    files,
    formats::catalog::Catalog,
    scaffold,
    worker::{
        inspect::Task,
        queue::{self, Job},
    },
};
use driftlands::rules::LandInstance;
use std::path::Path;

const MAX_SIDE_PIXELS: u32 = 4096;

/// The colours that mark each band (kind of ground) in pictures and in the editor's overlay, as a
/// name and red, green and blue. Index it by the band's place in the config, wrapping round.
pub const BAND_COLOURS: [(&str, [u8; 3]); 6] = [
    ("yellow", [255, 210, 63]),
    ("green", [94, 224, 106]),
    ("violet", [182, 121, 255]),
    ("orange", [255, 145, 64]),
    ("pink", [255, 127, 200]),
    ("blue", [108, 140, 255]),
];

pub fn run(
    pipeline: &mut Pipeline,
    id: &str,
    instance: &LandInstance,
    path: &Path,
) -> Result<(), Error> {
    canvas::check_replaceable(path)?;
    let (config, sources) = pipeline.read_sources()?;
    let island = Island::named(id, &sources)?;
    let (catalog, _) = Catalog::scan(&pipeline.root);
    let job = Job {
        task: Task::Picture(MAX_SIDE_PIXELS),
        config: &config,
        catalog: &catalog,
    };
    let inspection = queue::inspect_one(pipeline, &job, &island)?;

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
        return files::write_output(path, &scaffold::png(&canvas.picture));
    }
    if !inspection.findings.is_empty() {
        return Err(Error::Findings(inspection.findings));
    }
    Err(Error::Refused(format!(
        "The cells.json of `{id}` is stale. Run `lands export {id}`."
    )))
}
