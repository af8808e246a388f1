//! Reads the project's files into the model, and again whenever any program changes them.

use crate::{
    change::Seen,
    model::{Model, describe_error},
    project::project_root,
    watcher::{self, FileWatcher},
};
use driftlands::rules::defs::{Config, paths};
use driftlands_pipeline::{ImportSource, Island, Settings, art_sources};
use driftlands_project::read_definition;
use fyroxed_base::Editor;
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

pub struct ProjectFiles {
    watcher: FileWatcher,
    /// Each file that an island was imported from.
    maps: Vec<(PathBuf, Island)>,
    /// Each file that an island's art follows.
    art: Vec<PathBuf>,
    maps_revision: Seen<u64>,
    /// Each file that a kind follows, and whether one may have changed.
    kind_art: Vec<PathBuf>,
    is_kind_art_new: bool,
}

impl ProjectFiles {
    /// Reads the project in the editor's working folder, and starts to watch it.
    pub fn open(model: &mut Model, editor: &Editor) -> Self {
        let folder = editor.engine.resource_manager.registry_folder();
        let watcher = FileWatcher::new(&folder);
        read_project(model);
        Self {
            watcher,
            maps: Vec::new(),
            art: Vec::new(),
            maps_revision: Seen::default(),
            kind_art: Vec::new(),
            is_kind_art_new: true,
        }
    }

    /// Whether a file has changed, and is not loaded yet.
    pub fn is_busy(&self) -> bool {
        self.watcher.is_busy()
    }

    /// The kinds whose art has changed, since the last call or before the project was opened.
    pub fn take_stale_kinds(&mut self) -> Vec<String> {
        if std::mem::take(&mut self.is_kind_art_new) {
            return driftlands_pipeline::stale_kinds(project_root());
        }
        Vec::new()
    }

    /// Loads what has changed under `data/`, and returns the islands whose maps were saved.
    pub fn update(&mut self, model: &mut Model, editor: &Editor) -> BTreeSet<Island> {
        let watcher = &mut self.watcher;
        let mut changes = watcher.poll(editor.focused);
        let saved_maps = (self.maps.iter()).filter(|(file, _)| changes.paths.contains(file));
        let islands = saved_maps.map(|(_, island)| island.clone()).collect();

        // A kind's JSON says how its art is read.
        let is_in_kinds = |path: &Path| path.parent().is_some_and(|it| it.ends_with("kinds"));
        self.is_kind_art_new |=
            (changes.paths.iter()).any(|path| self.kind_art.contains(path) || is_in_kinds(path));
        (changes.paths).retain(|path| watcher.is_data(path) || self.art.contains(path));
        if !changes.paths.is_empty() {
            watcher::load_resources(&changes, &editor.engine.resource_manager);
            read_project(model);
        }
        if self.maps_revision.is_new(model.revision) {
            let art = (model.islands.iter()).flat_map(|island| art_sources(project_root(), island));
            self.art = art.filter_map(|file| canonical_path(&file)).collect();
            for file in &self.art {
                watcher.watch_file(file);
            }
            let sources = driftlands_pipeline::kind_sources(project_root());
            self.kind_art = sources.iter().filter_map(|it| canonical_path(it)).collect();
            for file in &self.kind_art {
                watcher.watch_file(file);
            }
            self.maps = map_files(&model.islands);
            for (file, _) in &self.maps {
                watcher.watch_file(file);
            }
        }
        islands
    }
}

fn map_files(islands: &[Island]) -> Vec<(PathBuf, Island)> {
    let mut maps = Vec::new();
    for island in islands {
        if let Some(source) = ImportSource::of(project_root(), island) {
            let files = source.files().filter_map(canonical_path);
            maps.extend(files.map(|file| (file, island.clone())));
        }
    }
    maps
}

/// The file itself may be missing, as it is for a moment while some programs save.
fn canonical_path(file: &Path) -> Option<PathBuf> {
    let in_folder = || Some(file.parent()?.canonicalize().ok()?.join(file.file_name()?));
    file.canonicalize().ok().or_else(in_folder)
}

/// Makes a new revision of the model from the files. The panel calls it at once for its own changes.
pub fn read_project(model: &mut Model) {
    let config = read_definition::<Config>(project_root(), paths::CONFIG)
        .map_err(|finding| format!("{} cannot be used. {}", paths::CONFIG, finding.message));
    let islands = Island::list(project_root());
    if config.as_ref().ok() != model.config.as_ref() || islands != model.islands {
        model.outdate_checks();
    }
    model.revision += 1;
    model.config_problem = config.as_ref().err().cloned();
    model.config = config.ok();
    model.preview.socket_count = model.config.as_ref().map_or(0, |it| it.sockets.len());
    model.drafts.clone_from(&islands);
    model.drafts.retain(|land| land.is_draft(project_root()));
    model.islands = islands;
    model.removed = Island::removed(project_root());
    read_current_island(model);
}

/// Reads the terrains and the settings of the island in the current scene.
pub fn read_current_island(model: &mut Model) {
    model.paint.read_files(model.island.as_ref());
    let settings = model
        .land()
        .map(|id| Settings::read(project_root(), id).map_err(|error| describe_error(&error)));
    if settings != model.settings {
        model.settings = settings;
        model.settings_reloads += 1;
    }
}
