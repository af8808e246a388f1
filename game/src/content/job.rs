//! One load on its own thread. It cannot be cancelled, because Fyrox's loads cannot.

use super::{
    PackFiles,
    load::{self, Loaded},
    size,
};
use crate::pack;
use driftlands_rules::{Mask, TemplateId};
use fyrox::{
    asset::manager::ResourceManager,
    core::futures::executor::block_on,
    resource::texture::{Texture, TextureResource},
};
use std::{
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
};

/// What a job ends with.
pub struct Content {
    pub loaded: Loaded,
    pub textures: Vec<TextureResource>,
    pub resident_bytes: u64,
}

pub struct Job(Option<std::io::Result<JoinHandle<Content>>>);

impl Job {
    /// Loads the prefab at `path`, and checks it against the `walkable` cells that were exported from it.
    pub fn loose(resources: &ResourceManager, path: String, walkable: Mask) -> Self {
        Self::start(resources, move |resources| {
            let mut loaded = load::load(resources, Path::new(&path));
            loaded.require_ground(&walkable);
            loaded
        })
    }

    /// Loads `template` from its pack in `folder`, which must have been made with the `walkable` cells.
    pub fn packed(
        resources: &ResourceManager,
        (folder, pack_files): (PathBuf, PackFiles),
        template: TemplateId,
        walkable: Mask,
    ) -> Self {
        Self::start(resources, move |resources| {
            let file = folder.join(pack::file_name(&template));
            // Its length is checked before it is read whole.
            let files = pack::look_at(&file, &template, &walkable).and_then(|()| {
                let bytes = block_on(resources.resource_io().load_file(&file))
                    .map_err(|cause| format!("cannot be read: {cause}"))?;
                pack::read(&bytes, &template, &walkable)
            });
            match files {
                Ok(files) => pack_files.load(resources, &template, files),
                Err(problem) => Loaded {
                    prefab: Err(format!("{} {problem}", file.display())),
                    dependencies: Vec::new(),
                },
            }
        })
    }

    fn start(
        resources: &ResourceManager,
        load: impl FnOnce(&ResourceManager) -> Loaded + Send + 'static,
    ) -> Self {
        let resources = resources.clone();
        Self(Some(
            thread::Builder::new()
                .name("driftlands-load".into())
                .spawn(move || {
                    let loaded = load(&resources);
                    let all = || {
                        loaded
                            .dependencies
                            .iter()
                            .map(|dependency| &dependency.resource)
                    };
                    let textures = all()
                        .filter_map(|resource| resource.try_cast::<Texture>())
                        .collect();
                    Content {
                        textures,
                        resident_bytes: all().map(size::resident_bytes).sum(),
                        loaded,
                    }
                }),
        ))
    }

    /// The content, once, when the job has ended.
    pub fn poll(&mut self) -> Option<Content> {
        let failed = |cause| Content {
            loaded: Loaded {
                prefab: Err(cause),
                dependencies: Vec::new(),
            },
            textures: Vec::new(),
            resident_bytes: 0,
        };
        Some(
            match self
                .0
                .take_if(|thread| thread.as_ref().map_or(true, JoinHandle::is_finished))?
            {
                Ok(thread) => thread.join().unwrap_or_else(|_| {
                    failed("its files are damaged, and Fyrox gave up on them".into())
                }),
                Err(cause) => failed(format!("no thread could be started to load it ({cause})")),
            },
        )
    }
}
