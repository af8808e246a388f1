//! Adding a land to a project, whole or not at all. `lands new` and `lands import` both end here.

use crate::{Error, Pipeline, commands::pool, files, scaffold};
use driftlands::rules::defs::{self, Template, paths};
use std::{fs, path::Path};

/// What [`Pipeline::new_land`], [`Pipeline::duplicate`] or [`Pipeline::import`] made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Created {
    /// The indices, in the config, of the sockets (home's piers) that the land may dock at. If there
    /// are none, it was not added to the pool and will not appear in the game.
    pub sockets: Vec<u8>,
    /// Lines to show to the user: each thing that an import proposed, kept or dropped, and why the
    /// land fits no socket, if so.
    pub notes: Vec<String>,
}

/// Has `write_files` fill a temporary folder, which then becomes the land `id`. The land is exported
/// and added to the pool. If `replace` is set, it takes the place of the land of that id.
///
/// A failure leaves the lands and the config as they were.
pub fn create_land(
    pipeline: &mut Pipeline,
    id: &str,
    replace: bool,
    write_files: impl FnOnce(&Path) -> Result<Template, Error>,
) -> Result<Created, Error> {
    let lands = pipeline.root.join(paths::LANDS);
    let folder = pipeline.root.join(paths::folder(id));
    check_id(id, folder.exists() && !replace)?;
    let (config, sources) = pipeline.read_sources()?;
    let fitted_before = pool::fitting_sockets(&config, &sources, id);

    fs::create_dir_all(&lands).map_err(Error::file(&lands))?;
    let staging = tempfile::Builder::new()
        .prefix(".new")
        .tempdir_in(&lands)
        .map_err(Error::file(&lands))?;
    let staged = staging.path().join(id);
    let template = write_files(&staged)?;
    files::write_definition(&staged.join("template.json"), &template)?;
    let markers = pipeline.root.join(scaffold::MARKERS);
    if !markers.join("tiles.tileset").exists() {
        scaffold::write_markers(&pipeline.root)?;
    }

    let backup = staging.path().join(".old");
    if replace {
        fs::rename(&folder, &backup).map_err(Error::file(&folder))?;
    }
    let result = match fs::rename(&staged, &folder) {
        Ok(()) => export_and_join_pool(pipeline, id, &fitted_before),
        Err(cause) => Err(Error::file(&folder)(cause)),
    };
    if result.is_err() {
        // Either step may have nothing to undo, and the first error is the one to report.
        let _ = fs::remove_dir_all(&folder);
        let _ = fs::rename(&backup, &folder);
    }
    result
}

fn check_id(id: &str, is_taken: bool) -> Result<(), Error> {
    if let Some(problem) = defs::id_problem(id) {
        return Err(Error::Refused(problem));
    }
    if is_taken {
        return Err(Error::Refused(format!(
            "There is a land `{id}` already, in {}. Choose another id.",
            paths::folder(id)
        )));
    }
    if id == "home" {
        let message = "`home` names the home island. Choose another id.";
        return Err(Error::Refused(message.into()));
    }
    Ok(())
}

fn export_and_join_pool(
    pipeline: &mut Pipeline,
    id: &str,
    fitted_before: &[u8],
) -> Result<Created, Error> {
    for exported in pipeline.export(&[id.to_owned()], true)? {
        if !exported.findings.is_empty() {
            return Err(Error::Findings(exported.findings));
        }
    }
    pool::join(pipeline, id, fitted_before)
}
