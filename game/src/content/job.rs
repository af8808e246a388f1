//! One load on its own thread. It cannot be cancelled, because Fyrox's loads cannot.

use super::{
    PackFiles,
    load::{self, Loaded},
    size,
};
use driftlands_project::pack;
use driftlands_rules::{Mask, TemplateId, defs::paths};
use fyrox::{
    asset::manager::ResourceManager,
    core::futures::executor::block_on,
    resource::texture::{Texture, TextureResource},
    scene::tilemap::tileset::{TileSet, TileSetResource},
};
use std::{
    io,
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
};

/// What a job ends with, whether or not the prefab loaded.
pub struct Content {
    pub loaded: Loaded,
    /// Only from [`Job::home`], in the order that it was given them.
    pub kinds: Vec<Loaded>,
    pub textures: Vec<TextureResource>,
    /// A copy of each tile set, made here so that its first instance need not.
    pub spare_tile_sets: Vec<(TileSetResource, TileSet)>,
    /// Shared assets are left out.
    pub resident_bytes: u64,
}

impl Content {
    fn new(loaded: Loaded) -> Self {
        Self::with_spares(loaded, Vec::new())
    }

    fn with_spares(loaded: Loaded, spare_tile_sets: Vec<(TileSetResource, TileSet)>) -> Self {
        let mut textures = Vec::new();
        let mut resident_bytes = 0;
        for dependency in &loaded.dependencies {
            if let Some(texture) = dependency.resource.try_cast::<Texture>() {
                textures.push(texture);
            }
            if !dependency.is_shared {
                let count_bytes = || size::resident_bytes(&dependency.resource);
                resident_bytes += dependency.known_bytes.unwrap_or_else(count_bytes);
            }
        }
        Self {
            loaded,
            kinds: Vec::new(),
            textures,
            spare_tile_sets,
            resident_bytes,
        }
    }
}

/// Where packed lands come from.
#[derive(Clone)]
pub struct PackSource {
    pub folder: PathBuf,
    pub files: PackFiles,
}

pub struct Job {
    /// `None` once the content has been taken.
    thread: Option<io::Result<JoinHandle<Content>>>,
}

impl Job {
    /// Loads the prefab at `path`, and checks it against the `walkable` cells that were exported from it.
    pub fn loose(resources: &ResourceManager, path: String, walkable: Mask) -> Self {
        Self::start(resources, move |resources| {
            let mut loaded = load::load(resources, Path::new(&path));
            loaded.require_ground(&walkable);
            let spares = copy_tile_sets(&loaded);
            Content::with_spares(loaded, spares)
        })
    }

    /// Loads home, which must have the `walkable` cells, and the prefab of each of `kinds`.
    pub fn home(resources: &ResourceManager, walkable: Mask, kinds: &[String]) -> Self {
        let files: Vec<String> = kinds.iter().map(|kind| paths::kind(kind)).collect();
        Self::start(resources, move |resources| {
            let mut loaded = load::load(resources, Path::new(paths::HOME_PREFAB));
            loaded.require_ground(&walkable);
            let mut content = Content::new(loaded);
            for file in &files {
                content.kinds.push(load::load(resources, Path::new(file)));
            }
            content
        })
    }

    /// Loads `template` from its pack, which must have been made with the `walkable` cells.
    pub fn packed(
        resources: &ResourceManager,
        source: PackSource,
        template: TemplateId,
        walkable: Mask,
    ) -> Self {
        Self::start(resources, move |resources| {
            let path = source.folder.join(pack::file_name(&template));
            let name = path.display().to_string();
            let (manifest, pack) = match read_pack(resources, &path, &template) {
                Ok(read) => read,
                Err(problem) => return Content::new(Loaded::failed(format!("{name} {problem}"))),
            };
            let mut spares = Vec::new();
            let loaded = source
                .files
                .load(resources, &template, &name, &pack, |loaded| {
                    spares = copy_tile_sets(loaded);
                    manifest.check_ground(&walkable)
                });
            Content::with_spares(loaded, spares)
        })
    }

    fn start(
        resources: &ResourceManager,
        load: impl FnOnce(&ResourceManager) -> Content + Send + 'static,
    ) -> Self {
        let resources = resources.clone();
        let thread = thread::Builder::new()
            .name("driftlands-load".into())
            .spawn(move || load(&resources));
        Self {
            thread: Some(thread),
        }
    }

    /// The content, once, when the job has ended.
    pub fn poll(&mut self) -> Option<Content> {
        if let Some(Ok(thread)) = &self.thread
            && !thread.is_finished()
        {
            return None;
        }
        let cause = match self.thread.take()? {
            Ok(thread) => match thread.join() {
                Ok(content) => return Some(content),
                Err(_) => "its files are damaged, and Fyrox gave up on them".into(),
            },
            Err(cause) => format!("no thread could be started to load it ({cause})"),
        };
        Some(Content::new(Loaded::failed(cause)))
    }
}

fn read_pack(
    resources: &ResourceManager,
    path: &Path,
    template: &str,
) -> Result<(pack::Manifest, Vec<u8>), String> {
    // This checks the file's length before it is read whole.
    let manifest = pack::open_manifest(path, template)?;
    let bytes = block_on(resources.resource_io().load_file(path))
        .map_err(|cause| format!("cannot be read: {cause}"))?;
    Ok((manifest, bytes))
}

fn copy_tile_sets(loaded: &Loaded) -> Vec<(TileSetResource, TileSet)> {
    let mut copies = Vec::new();
    for dependency in &loaded.dependencies {
        if let Some(tile_set) = dependency.resource.try_cast::<TileSet>()
            && let Some(set) = tile_set.state().data_ref()
        {
            copies.push((tile_set.clone(), set.clone()));
        }
    }
    copies
}
