//! The one way that the panel notices a change on the disk: under `data/`, or in an imported map.
//!
//! Fyrox's editor loads changed files only when it gains the focus or saves a scene. Even then it
//! misses the files of a new folder, and a picture's import options.

use fyrox::{
    asset::manager::ResourceManager,
    core::{log::Log, make_relative_path},
};
use notify_debouncer_mini::{
    Config, DebounceEventResult, DebouncedEventKind, Debouncer, new_debouncer_opt,
    notify::{self, Event, EventHandler, RecommendedWatcher, RecursiveMode, Watcher, WatcherKind},
};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver},
    time::Duration,
};

/// How long a file must be left alone before it is read, so that none is read half written.
const QUIET_TIME: Duration = Duration::from_millis(300);
/// Fyrox writes this file itself, on hearing of any other.
const REGISTRY_FILE: &str = "resources.registry";

/// All its paths are canonical.
pub struct FileWatcher {
    debouncer: Debouncer<WriteWatcher>,
    events: Receiver<DebounceEventResult>,
    data_folder: PathBuf,
    other_folders: BTreeSet<PathBuf>,
}

impl FileWatcher {
    /// Watches everything under `data_folder`.
    pub fn new(data_folder: &Path) -> notify::Result<Self> {
        let data_folder = data_folder.canonicalize()?;
        let (sender, events) = mpsc::channel();
        let config = Config::default().with_timeout(QUIET_TIME);
        let mut debouncer = new_debouncer_opt(config, sender)?;
        let watcher = debouncer.watcher();
        watcher.watch(&data_folder, RecursiveMode::Recursive)?;
        Ok(Self {
            debouncer,
            events,
            data_folder,
            other_folders: BTreeSet::new(),
        })
    }

    /// Also watches the folder of `file`, since many programs save by replacing the file.
    pub fn watch_beside(&mut self, file: &Path) {
        if let Some(folder) = file.parent()
            && !self.is_data(folder)
            && self.other_folders.insert(folder.to_owned())
            && let Err(cause) =
                (self.debouncer.watcher()).watch(folder, RecursiveMode::NonRecursive)
        {
            warn_unwatched(folder, &cause);
        }
    }

    pub fn is_data(&self, path: &Path) -> bool {
        path.starts_with(&self.data_folder)
    }

    /// The files and folders that have changed since the last call.
    pub fn poll(&mut self) -> BTreeSet<PathBuf> {
        let mut changed = BTreeSet::new();
        for event in self.events.try_iter().flatten().flatten() {
            // Any other kind is of a file that is still being written, and is reported again.
            if event.kind == DebouncedEventKind::Any && !event.path.ends_with(REGISTRY_FILE) {
                changed.insert(event.path);
            }
        }
        // A folder that was deleted has lost its watch, and needs another if it comes back.
        for folder in &changed {
            if self.other_folders.remove(folder) {
                _ = self.debouncer.watcher().unwatch(folder);
            }
        }
        changed
    }
}

pub fn warn_unwatched(folder: &Path, cause: &notify::Error) {
    let folder = folder.display();
    Log::warn(format!(
        "The Lands panel cannot watch {folder} for changes: {cause}."
    ));
}

/// Has the editor load the files that have `changed`.
pub fn load_resources(changed: &BTreeSet<PathBuf>, resources: &ResourceManager) {
    let mut state = resources.state();
    // This comes before the scan: it restores a deleted `.meta`, where a scan makes up a new id.
    state.process_filesystem_events();
    if changed.iter().any(|path| path.is_dir()) {
        state.update_or_load_registry();
    }
    for path in changed {
        if path
            .extension()
            .is_some_and(|extension| extension == "options")
            && let Ok(picture) = make_relative_path(path.with_extension(""))
        {
            state.try_reload_resource_from_path(&picture);
        }
    }
}

/// The system's watcher, less the reads that Linux reports. The debouncer would take those for
/// changes, so each check of the files would start another.
struct WriteWatcher(RecommendedWatcher);

impl Watcher for WriteWatcher {
    fn new<F: EventHandler>(mut handler: F, config: notify::Config) -> notify::Result<Self> {
        let pass_on_writes = move |event: notify::Result<Event>| {
            if !event.as_ref().is_ok_and(|event| event.kind.is_access()) {
                handler.handle_event(event);
            }
        };
        RecommendedWatcher::new(pass_on_writes, config).map(Self)
    }

    fn watch(&mut self, path: &Path, mode: RecursiveMode) -> notify::Result<()> {
        self.0.watch(path, mode)
    }

    fn unwatch(&mut self, path: &Path) -> notify::Result<()> {
        self.0.unwatch(path)
    }

    fn kind() -> WatcherKind {
        RecommendedWatcher::kind()
    }
}
