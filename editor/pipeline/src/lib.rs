//! The content pipeline of Driftlands. The `lands` command and the editor panel are both thin
//! layers over [`Pipeline`].

#![warn(missing_docs)]

mod checks;
mod cli;
mod commands;
mod draft;
mod error;
mod files;
mod formats;
mod import;
mod island;
#[doc(hidden)]
pub mod scaffold;
mod settings;
mod worker;

pub use cli::lands_main;
pub use commands::{
    budget::{Budget, Charge, megabytes},
    create::Created,
    export::Exported,
    layout::BAND_COLOURS,
    pack::{Packed, Packing},
};
pub use draft::{Draft, Verdict};
pub use error::Error;
pub use formats::report::{Asset, Atlas, AtlasFormat, Bc3Error};
pub use import::ImportOptions;
pub use island::Island;
pub use settings::Settings;
pub use worker::{Worker, run_worker_if_asked};

use std::{
    ops::ControlFlow,
    path::{Path, PathBuf},
};

/// How far a command has got.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Islands that it has finished with.
    pub done: usize,
    /// Islands that it has to read.
    pub total: usize,
    /// The island that it has been reading for longest.
    pub reading: String,
}

/// The commands, on one project.
///
/// ```no_run
/// use driftlands_pipeline::{Pipeline, Worker};
///
/// let worker = Worker::this_program();
/// for finding in Pipeline::new(".", worker).check()? {
///     println!("{finding}");
/// }
/// # Ok::<(), driftlands_pipeline::Error>(())
/// ```
pub struct Pipeline<'a> {
    root: PathBuf,
    worker: Worker,
    progress: Box<Watcher<'a>>,
}

type Watcher<'a> = dyn FnMut(&Progress) -> ControlFlow<()> + 'a;

impl<'a> Pipeline<'a> {
    /// For the project in the folder `root`, whose prefabs `worker` reads.
    pub fn new(root: impl AsRef<Path>, worker: Worker) -> Self {
        Self {
            root: root.as_ref().to_owned(),
            worker,
            progress: Box::new(|_| ControlFlow::Continue(())),
        }
    }

    /// Calls `progress` many times a second while a command runs. If it breaks, the command stops
    /// with [`Error::Cancelled`], and leaves every file whole.
    #[must_use]
    pub fn on_progress(self, progress: impl FnMut(&Progress) -> ControlFlow<()> + 'a) -> Self {
        Self {
            progress: Box::new(progress),
            ..self
        }
    }
}

impl Pipeline<'_> {
    /// Makes the land `id` from the TMX file `map`. If it was imported before, it is updated, and keeps its
    /// settings and the markers that the map lacks. [`Created::notes`] says what was proposed and dropped.
    ///
    /// # Errors
    /// If the map cannot be a land, or `id` is a land that was not imported. Nothing changes then.
    pub fn import(
        &mut self,
        map: &Path,
        id: &str,
        options: &ImportOptions,
    ) -> Result<Created, Error> {
        import::import_map(self, map, id, options)
    }
}
