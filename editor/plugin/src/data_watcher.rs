//! Notices the files that change under `data/`, and has the editor load them.
//!
//! Fyrox's editor does so only when it gains the focus or saves a scene. Even then it misses the
//! files of a new folder, and a picture's import options.

use fyrox::{
    asset::manager::ResourceManager,
    core::{
        log::Log, make_relative_path, notify::EventKind, parking_lot::Mutex,
        watcher::FileSystemWatcher,
    },
};
use std::{
    collections::BTreeSet,
    mem,
    path::PathBuf,
    time::{Duration, Instant},
};

/// How long the files must be left alone before they are read, so that none is read half written.
const QUIET_TIME: Duration = Duration::from_millis(300);
/// Used only on systems that cannot report changes.
const POLL_INTERVAL: Duration = Duration::from_secs(1);
/// Fyrox writes this file itself, on hearing of any other.
const REGISTRY_FILE: &str = "resources.registry";

#[derive(Default)]
pub struct DataWatcher {
    /// The first update has tried to start `watcher`.
    started: bool,
    /// The lock is only there to keep `LandsPlugin` `Sync`.
    watcher: Option<Mutex<FileSystemWatcher>>,
    changed: BTreeSet<PathBuf>,
    /// When the last of the changes came, while they have not been loaded.
    last_change: Option<Instant>,
}

impl DataWatcher {
    /// Whether there are changes that a later [`update`](Self::update) will load.
    pub fn has_changes(&self) -> bool {
        self.last_change.is_some()
    }

    /// Call it on each tick. It returns true when it has loaded changes.
    pub fn update(&mut self, resources: &ResourceManager) -> bool {
        if !self.started {
            self.start(resources);
        }
        self.collect_events();
        let is_due = self
            .last_change
            .take_if(|time| time.elapsed() >= QUIET_TIME);
        if is_due.is_some() {
            load(&mem::take(&mut self.changed), resources);
        }
        is_due.is_some()
    }

    fn start(&mut self, resources: &ResourceManager) {
        self.started = true;
        let folder = resources.registry_folder();
        match FileSystemWatcher::new(&folder, POLL_INTERVAL) {
            Ok(watcher) => self.watcher = Some(Mutex::new(watcher)),
            Err(cause) => Log::warn(format!(
                "The Lands panel cannot watch {} for changes: {cause}.",
                folder.display()
            )),
        }
    }

    fn collect_events(&mut self) {
        let Some(watcher) = &self.watcher else {
            return;
        };
        while let Some(event) = watcher.lock().try_get_event() {
            if matches!(event.kind, EventKind::Access(_)) {
                continue;
            }
            for path in event.paths {
                if !path.ends_with(REGISTRY_FILE) {
                    self.changed.insert(path);
                    self.last_change = Some(Instant::now());
                }
            }
        }
    }
}

fn load(changed: &BTreeSet<PathBuf>, resources: &ResourceManager) {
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
