//! Loading a land from its pack.
//!
//! The atlas and the layers' tiles are most of the work, and Fyrox needs neither to read the prefab.
//! So another thread starts on those, and they are put into the loaded prefab at the end.

use super::{
    duplicate_tiles,
    load::{self, Loaded},
    project_io::UnpackedFiles,
    size,
    unpack::{self, Contents},
};
use driftlands_project::pack::{self, PackedFile};
use driftlands_rules::defs::paths;
use fyrox::{
    asset::{
        manager::ResourceManager,
        state::ResourceState,
        untyped::{ResourceKind, UntypedResource},
    },
    core::{SafeLock, uuid::Uuid},
    resource::texture::Texture,
    scene::tilemap::{TileMapData, tileset::TileSet},
};
use std::path::Path;

/// Serves the files of packs to Fyrox from memory. Give a clone to `mount_with`, and then call
/// [`load`](Self::load) for each pack.
#[derive(Clone, Debug, Default)]
pub struct PackFiles {
    pub(super) unpacked: UnpackedFiles,
}

impl PackFiles {
    /// Loads the prefab of `template` from `pack`, and blocks until all that it needs has loaded.
    ///
    /// `meanwhile` can look at all but the atlas and the tiles, while those are being unpacked. An
    /// error of its own, or of the pack, follows `name` in that of the prefab.
    pub fn load(
        &self,
        resources: &ResourceManager,
        template: &str,
        name: &str,
        pack: &[u8],
        meanwhile: impl FnOnce(&Loaded) -> Result<(), String>,
    ) -> Loaded {
        let loaded = self.try_load(resources, template, pack, meanwhile);
        // Fyrox does not ask for a file whose resource another land has loaded already.
        self.unpacked.discard(template);
        match loaded {
            Ok((loaded, Ok(()))) => loaded,
            Ok((mut loaded, Err(problem))) => {
                loaded.prefab = Err(format!("{name} {problem}"));
                loaded
            }
            Err(problem) => Loaded::failed(format!("{name} {problem}")),
        }
    }

    /// The outer error is from before anything was loaded, and the inner from after.
    fn try_load(
        &self,
        resources: &ResourceManager,
        template: &str,
        pack: &[u8],
        meanwhile: impl FnOnce(&Loaded) -> Result<(), String>,
    ) -> Result<(Loaded, Result<(), String>), String> {
        let files = pack::files(pack, template)?;
        register_ids(resources, &files);
        forget_failures(resources, &files);
        let (large, small): (Vec<_>, Vec<_>) = files.into_iter().partition(unpack::is_large);

        let mut duplicate_lists = Vec::new();
        for packed in &small {
            let file = packed.unpack()?;
            if file.path.ends_with(duplicate_tiles::SUFFIX) {
                duplicate_lists.push(file);
            } else {
                self.unpacked.add(template, file);
            }
        }

        // Each is held here until the prefab holds it.
        let atlas_ids = large.iter().filter_map(|file| file.id);
        let _blanks: Vec<_> = atlas_ids
            .map(|id| add_blank_texture(resources, id))
            .collect();
        let load_prefab = || {
            let loaded = load::load(resources, Path::new(&paths::prefab(template)));
            for list in &duplicate_lists {
                restore_duplicate_tiles(&loaded, list);
            }
            let outcome = meanwhile(&loaded);
            (loaded, outcome)
        };
        let ((mut loaded, outcome), contents) =
            unpack::alongside(&large, &*resources.resource_io(), load_prefab);
        let filled = contents.map(|contents| fill(resources, &mut loaded, contents));
        Ok((loaded, outcome.and(filled)))
    }
}

/// Puts `contents` in the resources of `loaded` that are waiting for them.
fn fill(resources: &ResourceManager, loaded: &mut Loaded, contents: Contents) {
    for (id, texture) in contents.atlases {
        // Only a script may refer to it, and then it is no dependency.
        if let Some(resource) = resources.state().find_by_uuid(id)
            && !has_pixels(resource)
        {
            resource.commit_ok(texture);
        }
    }
    for layer in contents.layers {
        if let Some(dependency) = loaded.dependency_mut(layer.id)
            && dependency.resource.try_cast::<TileMapData>().is_some()
        {
            dependency.resource.commit_ok(layer.tiles);
            dependency.known_bytes = Some(size::tile_chunk_bytes(layer.chunks));
        }
    }
}

/// A sheet that the game or another land has loaded is in use, and must not be replaced.
fn has_pixels(resource: &UntypedResource) -> bool {
    let Some(texture) = resource.try_cast::<Texture>() else {
        return false;
    };
    let state = texture.state();
    state
        .data_ref()
        .is_some_and(|texture| !texture.data().is_empty())
}

/// Tells Fyrox which id each file has, as a `.meta` file does for one on the disk.
fn register_ids(resources: &ResourceManager, files: &[PackedFile]) {
    let registry = resources.state().resource_registry.clone();
    for file in files {
        let Some(id) = file.id else { continue };
        let path = Path::new(&file.path);
        let mut registry = registry.safe_lock();
        if registry.uuid_to_path(id) != Some(path) {
            let mut registry = registry.modify();
            registry.unregister_path(path);
            registry.register(id, path.to_owned());
        }
    }
}

/// Lets Fyrox load each of `files` that it has failed to before. A saved scene that names a land
/// asks for its files while the pack is not open, and then holds on to the failures.
fn forget_failures(resources: &ResourceManager, files: &[PackedFile]) {
    let state = resources.state();
    for file in files {
        if let Some(id) = file.id
            && let Some(resource) = state.find_by_uuid(id)
            && resource.is_failed_to_load()
        {
            resource.commit(ResourceState::Unloaded);
        }
    }
}

/// Gives Fyrox a loaded texture under `id`, so that it does not look for the file.
fn add_blank_texture(resources: &ResourceManager, id: Uuid) -> UntypedResource {
    let mut state = resources.state();
    if let Some(known) = state.find_by_uuid(id)
        && known.is_unloaded()
    {
        known.commit_ok(Texture::default());
        return known.clone();
    }
    let mut texture = UntypedResource::new_ok(id, ResourceKind::External, Texture::default());
    state.request_resource(&mut texture);
    texture
}

/// Puts the tiles that `list` names back into the tile set that it is named after.
fn restore_duplicate_tiles(loaded: &Loaded, list: &pack::File) {
    let file = Path::new(list.path.trim_end_matches(duplicate_tiles::SUFFIX));
    // The first match is the file's own resource. What is embedded in the file comes after it.
    let dependency = loaded
        .dependencies
        .iter()
        .find(|dependency| dependency.file == file);
    if let Some(dependency) = dependency
        && let Some(resource) = dependency.resource.try_cast::<TileSet>()
        && let Some(set) = resource.state().data()
    {
        duplicate_tiles::restore(set, &list.bytes);
    }
}
