//! The one way that the panel notices a change on the disk: under `data/`, or in an imported map.
//!
//! Fyrox's editor loads changed files only when it gains the focus or saves a scene. Even then it
//! misses the files of a new folder, and a picture's import options.

use fyrox::{
    asset::manager::ResourceManager,
    core::{
        log::Log,
        make_relative_path,
        notify::{self, Event, RecommendedWatcher, RecursiveMode, Watcher},
    },
};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant, SystemTime},
};
use walkdir::WalkDir;

/// How long a file must be left alone before it is read, so that none is read half written.
const QUIET_TIME: Duration = Duration::from_millis(300);
/// A gap between polls that means that the editor slept. It does not tick without the focus, so a
/// plugin may never see that it had lost it.
const SLEEP_TIME: Duration = Duration::from_secs(1);
/// Fyrox writes this file itself, on hearing of any other.
const REGISTRY_FILE: &str = "resources.registry";

/// A file's length and the time of its last change, or `None` if it is missing.
pub type Stamp = Option<(u64, Option<SystemTime>)>;

/// All its paths are canonical.
pub struct FileWatcher {
    /// It is `None` if the system refused to watch.
    system: Option<RecommendedWatcher>,
    events: Receiver<notify::Result<Event>>,
    data_folder: PathBuf,
    other_folders: BTreeSet<PathBuf>,
    /// What has changed and is not quiet yet, with the time of its last event.
    settling: BTreeMap<PathBuf, Instant>,
    /// Every watched file as it was last reported. Network disks and shared folders send no events.
    stamps: BTreeMap<PathBuf, Stamp>,
    last_poll: Instant,
    was_focused: bool,
}

/// The files and folders that have changed.
#[derive(Default)]
pub struct Changes {
    pub paths: BTreeSet<PathBuf>,
    /// Those of them that the system did not report, so Fyrox has not heard of them either.
    unreported: Vec<PathBuf>,
}

impl FileWatcher {
    /// Watches everything under `data_folder`.
    pub fn new(data_folder: &Path) -> Self {
        let data_folder = (data_folder.canonicalize()).unwrap_or_else(|_| data_folder.to_owned());
        let (sender, events) = mpsc::channel();
        let system = notify::recommended_watcher(sender).and_then(|mut system| {
            system.watch(&data_folder, RecursiveMode::Recursive)?;
            Ok(system)
        });
        let mut watcher = Self {
            system: (system.inspect_err(|cause| warn_unwatched(&data_folder, cause))).ok(),
            events,
            data_folder,
            other_folders: BTreeSet::new(),
            settling: BTreeMap::new(),
            stamps: BTreeMap::new(),
            last_poll: Instant::now(),
            was_focused: true,
        };
        watcher.compare_stamps();
        watcher
    }

    /// Also watches `file`, by its folder, since many programs save by replacing the file.
    pub fn watch_file(&mut self, file: &Path) {
        (self.stamps.entry(file.to_owned())).or_insert_with(|| stamp(file));
        if let Some(folder) = file.parent()
            && !self.is_data(folder)
            && self.other_folders.insert(folder.to_owned())
            && let Some(system) = &mut self.system
            && let Err(cause) = system.watch(folder, RecursiveMode::NonRecursive)
        {
            warn_unwatched(folder, &cause);
        }
    }

    pub fn is_data(&self, path: &Path) -> bool {
        path.starts_with(&self.data_folder)
    }

    /// Whether a change has been noticed that [`poll`](Self::poll) has yet to report.
    pub fn is_busy(&self) -> bool {
        !self.settling.is_empty()
    }

    /// What has changed since the last call. Call it on each tick.
    pub fn poll(&mut self, is_focused: bool) -> Changes {
        let now = Instant::now();
        for event in self.events.try_iter().flatten() {
            // Linux reports reads too, so each check of the files would start another.
            if !event.kind.is_access() {
                let paths = event.paths.into_iter();
                self.settling.extend(paths.map(|path| (path, now)));
            }
        }
        // Beside a map there may be a log, which is never quiet.
        self.settling.retain(|path, _| {
            let is_watched = path.starts_with(&self.data_folder)
                || self.stamps.contains_key(path)
                || self.other_folders.contains(path);
            is_watched && !path.ends_with(REGISTRY_FILE)
        });

        let mut changes = Changes::default();
        if is_focused && (!self.was_focused || now - self.last_poll > SLEEP_TIME) {
            changes.unreported = self.compare_stamps();
            changes.paths.extend(changes.unreported.iter().cloned());
        }
        self.was_focused = is_focused;
        self.last_poll = now;

        for (path, _) in (self.settling).extract_if(.., |_, last| now - *last >= QUIET_TIME) {
            if !path.is_dir() {
                self.stamps.insert(path.clone(), stamp(&path));
            }
            // A folder that was deleted has lost its watch, and needs another if it comes back.
            if self.other_folders.remove(&path)
                && let Some(system) = &mut self.system
            {
                _ = system.unwatch(&path);
            }
            changes.paths.insert(path);
        }
        changes
    }

    /// Looks at every watched file, and returns those that have changed with no event.
    fn compare_stamps(&mut self) -> Vec<PathBuf> {
        for entry in WalkDir::new(&self.data_folder).into_iter().flatten() {
            if !entry.file_type().is_dir() && entry.file_name() != REGISTRY_FILE {
                self.stamps.entry(entry.into_path()).or_default();
            }
        }
        let mut changed = Vec::new();
        for (path, known) in &mut self.stamps {
            let current = stamp(path);
            if *known != current && !self.settling.contains_key(path) {
                *known = current;
                changed.push(path.clone());
            }
        }
        changed
    }
}

pub fn stamp(path: &Path) -> Stamp {
    let file = fs::metadata(path).ok()?;
    Some((file.len(), file.modified().ok()))
}

fn warn_unwatched(folder: &Path, cause: &notify::Error) {
    let folder = folder.display();
    Log::warn(format!(
        "The Lands panel cannot watch {folder} for changes: {cause}."
    ));
}

/// Has the editor load the files that have changed.
pub fn load_resources(changes: &Changes, resources: &ResourceManager) {
    let mut state = resources.state();
    // This comes before the scan: it restores a deleted `.meta`, where a scan makes up a new id.
    state.process_filesystem_events();
    if !changes.unreported.is_empty() || changes.paths.iter().any(|path| path.is_dir()) {
        state.update_or_load_registry();
    }
    for path in &changes.paths {
        let file = if path.extension().is_some_and(|it| it == "options") {
            path.with_extension("")
        } else if changes.unreported.contains(path) && path.exists() {
            path.clone()
        } else {
            continue;
        };
        if let Ok(file) = make_relative_path(file) {
            state.try_reload_resource_from_path(&file);
        }
    }
}
