//! One load on its own thread. It cannot be cancelled, because Fyrox's loads cannot.

use super::{
    PackFiles,
    load::{self, Loaded},
    size,
};
use crate::project::pack;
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
        let mut textures = Vec::new();
        let mut spare_tile_sets = Vec::new();
        let mut resident_bytes = 0;
        for dependency in &loaded.dependencies {
            if let Some(texture) = dependency.resource.try_cast::<Texture>() {
                textures.push(texture);
            }
            if let Some(tile_set) = dependency.resource.try_cast::<TileSet>() {
                let copy = tile_set.state().data_ref().cloned();
                spare_tile_sets.extend(copy.map(|copy| (tile_set, copy)));
            }
            if !dependency.is_shared {
                resident_bytes += size::resident_bytes(&dependency.resource);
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
            Content::new(loaded)
        })
    }

    /// Loads home, which must have the `walkable` cells, and the prefab of each of `kinds`.
    pub fn home(resources: &ResourceManager, walkable: Mask, kinds: &[String]) -> Self {
        let files: Vec<String> = kinds.iter().map(|kind| paths::kind(kind)).collect();
        Self::start(resources, move |resources| {
            let mut loaded = load::load(resources, Path::new(paths::HOME_PREFAB));
            loaded.require_ground(&walkable);
            let mut content = Content::new(loaded);
            content.spare_tile_sets.clear();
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
            Content::new(match read_pack(resources, &path, &template, &walkable) {
                Ok(files) => source.files.load(resources, &template, files),
                Err(problem) => Loaded::failed(format!("{} {problem}", path.display())),
            })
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
    walkable: &Mask,
) -> Result<Vec<pack::File>, String> {
    // This checks the file's ground, and its length before it is read whole.
    pack::check_manifest(path, template, walkable)?;
    let bytes = block_on(resources.resource_io().load_file(path))
        .map_err(|cause| format!("cannot be read: {cause}"))?;
    pack::read_any_ground(&bytes, template)
}
