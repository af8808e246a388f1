//! The files of the packs that are loading, where Fyrox's `ResourceIo` finds them.

use super::load::{self, Loaded};
use crate::pack;
use driftlands_rules::defs::paths;
use fyrox::{
    asset::manager::ResourceManager,
    core::{SafeLock, parking_lot::Mutex},
};
use std::{path::Path, sync::Arc};

/// Each file is there for one load, and is handed over without a copy.
#[derive(Clone, Debug, Default)]
pub struct Shelf(Arc<Mutex<Vec<(String, pack::File)>>>);

impl Shelf {
    /// Loads the prefab of `template` from `files`, as [`load::load`] does from the disk.
    pub fn load(&self, resources: &ResourceManager, template: &str, files: Vec<pack::File>) -> Loaded {
        let registry = resources.state().resource_registry.clone();
        for (id, path) in files.iter().filter_map(|file| Some((file.id?, Path::new(&file.path)))) {
            let mut registry = registry.safe_lock();
            if registry.uuid_to_path(id) != Some(path) {
                let mut registry = registry.modify();
                registry.unregister_path(path);
                registry.register(id, path.to_owned());
            }
        }
        self.0.safe_lock().extend(files.into_iter().map(|file| (template.to_owned(), file)));
        let loaded = load::load(resources, Path::new(&paths::prefab(template)));
        // What was resident already, for another land's sake, was not asked for.
        self.0.safe_lock().retain(|(owner, _)| owner != template);
        loaded
    }

    pub(crate) fn take(&self, path: &Path) -> Option<Vec<u8>> {
        let mut files = self.0.safe_lock();
        let index = files.iter().position(|(_, file)| Path::new(&file.path) == path)?;
        Some(files.swap_remove(index).1.bytes)
    }
}
