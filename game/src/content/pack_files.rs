//! The files of the packs that are loading, where Fyrox's `ResourceIo` finds them.

use super::{
    atlas, duplicate_tiles,
    load::{self, Loaded},
};
use crate::pack;
use driftlands_rules::defs::paths;
use fyrox::{
    asset::{
        manager::ResourceManager,
        untyped::{ResourceKind, UntypedResource},
    },
    core::{SafeLock, parking_lot::Mutex},
    scene::tilemap::tileset::TileSet,
};
use std::{path::Path, sync::Arc};

/// Each file is there for one load, and is handed over without a copy.
#[derive(Clone, Debug, Default)]
pub struct PackFiles(Arc<Mutex<Vec<(String, pack::File)>>>);

impl PackFiles {
    /// Loads the prefab of `template` from `files`, as [`load::load`] does from the disk.
    pub fn load(
        &self,
        resources: &ResourceManager,
        template: &str,
        files: Vec<pack::File>,
    ) -> Loaded {
        let registry = resources.state().resource_registry.clone();
        for (id, path) in files
            .iter()
            .filter_map(|file| Some((file.id?, Path::new(&file.path))))
        {
            let mut registry = registry.safe_lock();
            if registry.uuid_to_path(id) != Some(path) {
                let mut registry = registry.modify();
                registry.unregister_path(path);
                registry.register(id, path.to_owned());
            }
        }
        let (lists, files): (Vec<_>, Vec<_>) = files
            .into_iter()
            .partition(|file| file.path.ends_with(duplicate_tiles::SUFFIX));
        let (pictures, files): (Vec<_>, Vec<_>) = files
            .into_iter()
            .partition(|file| file.bytes.starts_with(b"DDS "));
        let shelve = |file| self.0.safe_lock().push((template.to_owned(), file));
        files.into_iter().for_each(shelve);
        // Held until the prefab holds them.
        let mut textures = Vec::new();
        for mut file in pictures {
            match file.id.and_then(|id| {
                Some((
                    id,
                    atlas::take(
                        &mut file.bytes,
                        Path::new(&file.path),
                        &*resources.resource_io(),
                    )?,
                ))
            }) {
                Some((id, texture)) => {
                    let mut texture = UntypedResource::new_ok(id, ResourceKind::External, texture);
                    resources.state().request_resource(&mut texture);
                    textures.push(texture);
                }
                None => shelve(file),
            }
        }
        let loaded = load::load(resources, Path::new(&paths::prefab(template)));
        // What was resident already, for another land's sake, was not asked for.
        self.0.safe_lock().retain(|(owner, _)| owner != template);
        for list in lists {
            let file = Path::new(list.path.trim_end_matches(duplicate_tiles::SUFFIX));
            // What is embedded in a file is listed after the file's own resource.
            let set = loaded
                .dependencies
                .iter()
                .find(|dependency| dependency.file == file)
                .and_then(|set| set.resource.try_cast::<TileSet>());
            set.iter().for_each(|set| {
                set.state()
                    .data()
                    .into_iter()
                    .for_each(|set| duplicate_tiles::restore(set, &list.bytes))
            });
        }
        loaded
    }

    pub(crate) fn take(&self, path: &Path) -> Option<Vec<u8>> {
        let mut files = self.0.safe_lock();
        let index = files
            .iter()
            .position(|(_, file)| Path::new(&file.path) == path)?;
        Some(files.swap_remove(index).1.bytes)
    }
}
