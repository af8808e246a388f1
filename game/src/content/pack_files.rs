//! Loading a land from its pack.
//!
//! The atlas and the layers' tiles are most of the work, and Fyrox needs neither to read the prefab.
//! So another thread starts on those, and they are put into the loaded prefab at the end.

use super::{
    atlas, duplicate_tiles,
    load::{self, Loaded},
    project_io::UnpackedFiles,
    size, tile_chunks,
};
use driftlands_project::pack::{self, Block};
use driftlands_rules::defs::paths;
use fyrox::{
    asset::{
        manager::ResourceManager,
        state::ResourceState,
        untyped::{ResourceKind, UntypedResource},
    },
    core::{SafeLock, parking_lot::Mutex, uuid::Uuid},
    resource::texture::Texture,
    scene::tilemap::{TileMapData, tileset::TileSet},
};
use std::{cmp::Reverse, panic, path::Path, slice, thread};

/// Serves the files of packs to Fyrox from memory. Give a clone to `mount_with`, and then call
/// [`load`](Self::load) for each pack.
#[derive(Clone, Debug, Default)]
pub struct PackFiles {
    pub(super) unpacked: UnpackedFiles,
}

/// What a large block holds.
enum Filling {
    Atlas(Uuid, Box<Texture>),
    Layers(Vec<tile_chunks::Layer>),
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
        let blocks = pack::blocks(pack, template)?;
        register_ids(resources, &blocks);
        forget_failures(resources, &blocks);
        let (mut large, small): (Vec<_>, Vec<_>) = blocks
            .into_iter()
            .partition(|block| is_atlas(block) || is_tile_list(block));
        large.sort_by_key(|block| Reverse(cost(block)));

        // These come first, because the atlas reads its `.options` from among them.
        let mut duplicate_lists = Vec::new();
        for block in &small {
            let file = block.unpack()?;
            if file.path.ends_with(duplicate_tiles::SUFFIX) {
                duplicate_lists.push(file);
            } else {
                self.unpacked.add(template, file);
            }
        }

        let queue = Mutex::new(large.iter());
        Ok(thread::scope(|scope| {
            // Without this thread, the work is done below.
            let helper = thread::Builder::new()
                .name("driftlands-unpack".into())
                .spawn_scoped(scope, || unpack_all(&queue, resources));

            // Each is held here until the prefab holds it.
            let atlases = large.iter().filter(|block| is_atlas(block));
            let ids = atlases.filter_map(|block| block.entry.id);
            let _blanks: Vec<_> = ids.map(|id| add_blank_texture(resources, id)).collect();
            let mut loaded = load::load(resources, Path::new(&paths::prefab(template)));
            for list in &duplicate_lists {
                restore_duplicate_tiles(&loaded, list);
            }
            let mut outcome = meanwhile(&loaded);

            let mut fillings = unpack_all(&queue, resources);
            if let Ok(helper) = helper {
                fillings.extend(
                    helper
                        .join()
                        .unwrap_or_else(|cause| panic::resume_unwind(cause)),
                );
            }
            for filling in fillings {
                outcome = outcome.and(filling.map(|filling| fill(resources, &mut loaded, filling)));
            }
            (loaded, outcome)
        }))
    }
}

fn is_atlas(block: &Block) -> bool {
    block.entry.id.is_some() && block.starts_with(atlas::DDS_MAGIC)
}

fn is_tile_list(block: &Block) -> bool {
    block.entry.id.is_none() && block.entry.path.ends_with(tile_chunks::SUFFIX)
}

/// About how long a large block takes. Tiles are set one by one, at four times the cost of pixels.
fn cost(block: &Block) -> u64 {
    let bytes = u64::from(block.entry.bytes);
    if is_tile_list(block) {
        4 * bytes
    } else {
        bytes
    }
}

/// Takes blocks from `queue` until it is empty.
fn unpack_all(
    queue: &Mutex<slice::Iter<Block>>,
    resources: &ResourceManager,
) -> Vec<Result<Filling, String>> {
    let next_block = || queue.safe_lock().next();
    let mut fillings = Vec::new();
    while let Some(block) = next_block() {
        fillings.push(unpack(block, resources));
    }
    fillings
}

fn unpack(block: &Block, resources: &ResourceManager) -> Result<Filling, String> {
    let pack::File { path, id, bytes } = block.unpack()?;
    let Some(id) = id else {
        return Ok(Filling::Layers(tile_chunks::read(&bytes)));
    };
    match atlas::read(bytes, Path::new(&path), &*resources.resource_io()) {
        Ok(texture) => Ok(Filling::Atlas(id, Box::new(texture))),
        Err(cause) => Err(format!("has {path}, which cannot be read: {cause}")),
    }
}

/// Puts `filling` in the resources of `loaded` that are waiting for it.
fn fill(resources: &ResourceManager, loaded: &mut Loaded, filling: Filling) {
    match filling {
        Filling::Atlas(id, texture) => {
            // Only a script may refer to it, and then it is no dependency.
            if let Some(resource) = resources.state().find_by_uuid(id)
                && !has_pixels(resource)
            {
                resource.commit_ok(*texture);
            }
        }
        Filling::Layers(layers) => {
            for layer in layers {
                if let Some(dependency) = loaded.dependency_mut(layer.id)
                    && dependency.resource.try_cast::<TileMapData>().is_some()
                {
                    dependency.resource.commit_ok(layer.tiles);
                    dependency.known_bytes = Some(size::tile_chunk_bytes(layer.chunks));
                }
            }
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
fn register_ids(resources: &ResourceManager, blocks: &[Block]) {
    let registry = resources.state().resource_registry.clone();
    for Block { entry: file, .. } in blocks {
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

/// Lets Fyrox load each of `blocks` that it has failed to before. A saved scene that names a land
/// asks for its files while the pack is not open, and then holds on to the failures.
fn forget_failures(resources: &ResourceManager, blocks: &[Block]) {
    let state = resources.state();
    for Block { entry: file, .. } in blocks {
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
