//! Loading a land from the files of its pack.

use super::{
    atlas, duplicate_tiles,
    load::{self, Loaded},
    tile_chunks,
};
use crate::project::{io::UnpackedFiles, pack};
use driftlands_rules::defs::paths;
use fyrox::{
    asset::{
        manager::ResourceManager,
        state::ResourceState,
        untyped::{ResourceKind, UntypedResource},
    },
    core::{SafeLock, uuid::Uuid},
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
    /// Loads the prefab of `template` from `files`, and blocks until all that it needs has loaded.
    pub fn load(
        &self,
        resources: &ResourceManager,
        template: &str,
        files: Vec<pack::File>,
    ) -> Loaded {
        register_ids(resources, &files);
        forget_failures(resources, &files);

        let mut duplicate_lists = Vec::new();
        let mut layers = Vec::new();
        let mut atlases = Vec::new();
        for file in files {
            if file.path.ends_with(duplicate_tiles::SUFFIX) {
                duplicate_lists.push(file);
            } else if file.id.is_none() && file.path.ends_with(tile_chunks::SUFFIX) {
                layers.extend(tile_chunks::read(&file.bytes));
            } else if file.bytes.starts_with(atlas::DDS_MAGIC) {
                atlases.push(file);
            } else {
                self.unpacked.add(template, file);
            }
        }

        // The atlases come last because they read their `.options` files. Each texture is held
        // here until the prefab holds it.
        let mut textures = Vec::new();
        for mut file in atlases {
            match add_texture(resources, &mut file) {
                Some(texture) => textures.push(texture),
                None => self.unpacked.add(template, file),
            }
        }

        let loaded = load::load(resources, Path::new(&paths::prefab(template)));
        // Fyrox does not ask for a file whose resource another land has loaded already.
        self.unpacked.discard(template);
        for list in &duplicate_lists {
            restore_duplicate_tiles(&loaded, list);
        }
        for (id, tiles) in layers {
            fill_layer(&loaded, id, tiles);
        }
        loaded
    }
}

/// Gives the tile data `id` of the loaded prefab its `tiles`.
fn fill_layer(loaded: &Loaded, id: Uuid, tiles: TileMapData) {
    let mut resources = loaded
        .dependencies
        .iter()
        .map(|dependency| &dependency.resource);
    if let Some(resource) = resources.find(|resource| resource.resource_uuid() == id)
        && let Some(resource) = resource.try_cast::<TileMapData>()
        && let Some(data) = resource.state().data()
    {
        *data = tiles;
    }
}

/// Tells Fyrox which id each file has, as a `.meta` file does for one on the disk.
fn register_ids(resources: &ResourceManager, files: &[pack::File]) {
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
fn forget_failures(resources: &ResourceManager, files: &[pack::File]) {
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

/// Gives Fyrox the atlas `file` as a loaded texture. Gives `None` if Fyrox must read it itself.
fn add_texture(resources: &ResourceManager, file: &mut pack::File) -> Option<UntypedResource> {
    let id = file.id?;
    let io = resources.resource_io();
    let texture = atlas::take_texture(&mut file.bytes, Path::new(&file.path), &*io)?;
    let mut state = resources.state();
    // A request would have Fyrox look for the file, whose pixels have just been taken.
    if let Some(known) = state.find_by_uuid(id)
        && known.is_unloaded()
    {
        known.commit_ok(texture);
        return Some(known.clone());
    }
    let mut texture = UntypedResource::new_ok(id, ResourceKind::External, texture);
    state.request_resource(&mut texture);
    Some(texture)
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
