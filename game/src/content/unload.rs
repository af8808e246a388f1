//! Truly unloading a land.
//!
//! Fyrox keeps an unused resource for 60 s, and a child's timer starts only when its parent has gone,
//! so a land would stay for four minutes. Its one remedy, `destroy_unused_resources`, would also
//! empty the game's own cache and free everything on the main thread. So each tick, the land's
//! resources that only the manager holds give up their data to a thread, and are destroyed while
//! all others are pinned. Their children follow a tick later.

use super::load::Dependency;
use driftlands_rules::{TemplateId, defs::paths};
use fyrox::{
    asset::{
        manager::ResourceManager,
        state::ResourceState,
        untyped::{ResourceHeader, UntypedResource},
    },
    core::{SafeLock, parking_lot::Mutex},
    renderer::{Renderer, cache::DynamicSurfaceCache},
    resource::texture::Texture,
};
use std::{
    path::{Path, PathBuf},
    sync::{Arc, Weak, mpsc},
    thread,
    time::{Duration, Instant},
};

/// Time and ticks, both, after which a resource that is still held has leaked. It is the system's time
/// even where a frame names its own, because Fyrox's threads hold resources too.
const PATIENCE: (Duration, u32) = (Duration::from_secs(1), 30);

struct Watched {
    header: Weak<Mutex<ResourceHeader>>,
    file: PathBuf,
    /// Whether it is in the land's folder. Any other may rightly be held by another land or the game.
    own: bool,
}

/// What is left of one released land.
struct Remains {
    template: TemplateId,
    folder: PathBuf,
    watched: Vec<Watched>,
    since: Instant,
    ticks: u32,
    loading: bool,
    reported: bool,
}

impl Remains {
    fn watch(&mut self, resource: &UntypedResource, file: &Path) {
        if !self.watches(resource) {
            let own = file.starts_with(&self.folder);
            self.watched.push(Watched {
                header: Arc::downgrade(&resource.0),
                file: file.to_owned(),
                own,
            });
        }
    }

    fn watches(&self, resource: &UntypedResource) -> bool {
        self.watched
            .iter()
            .any(|watched| watched.header.as_ptr() == Arc::as_ptr(&resource.0))
    }

    fn own(&self) -> impl Iterator<Item = &Watched> {
        self.watched
            .iter()
            .filter(|watched| watched.own && watched.header.strong_count() > 0)
    }
}

pub struct Unloader {
    remains: Vec<Remains>,
    bin: mpsc::Sender<ResourceState>,
    /// A line for each land that something still held after its release.
    pub leaks: Vec<String>,
}

impl Unloader {
    pub fn new() -> Self {
        let (bin, rubbish) = mpsc::channel();
        // Without the thread, sending fails and the data is dropped in place: slower, and still right.
        _ = thread::Builder::new()
            .name("driftlands-free".into())
            .spawn(move || rubbish.into_iter().for_each(drop));
        Self {
            remains: Vec::new(),
            bin,
            leaks: Vec::new(),
        }
    }

    pub fn release(&mut self, template: &TemplateId, dependencies: Vec<Dependency>) {
        // A resource that leaked before is part of this release again, and is counted once.
        self.remains.retain(|remains| remains.template != *template);
        let folder = paths::folder(template).into();
        let mut remains = Remains {
            template: template.clone(),
            folder,
            watched: Vec::new(),
            since: Instant::now(),
            ticks: 0,
            loading: false,
            reported: false,
        };
        dependencies
            .iter()
            .for_each(|dependency| remains.watch(&dependency.resource, &dependency.file));
        self.remains.push(remains);
    }

    /// Whether `template` must wait before it loads again, lest it pick up half of its old self.
    pub fn is_unloading(&self, template: &str) -> bool {
        self.remains.iter().any(|remains| {
            *remains.template == *template
                && !remains.reported
                && (remains.ticks == 0 || remains.own().next().is_some())
        })
    }

    /// Whether anything is on its way out, as opposed to gone or known to have leaked.
    pub fn is_busy(&self) -> bool {
        self.remains
            .iter()
            .any(|remains| self.is_unloading(&remains.template))
    }

    /// Stops watching `template`, whose resources a new load is about to take over.
    pub fn adopt(&mut self, template: &str) {
        self.remains
            .retain(|remains| *remains.template != *template);
    }

    pub fn resident(&self) -> usize {
        self.remains.iter().flat_map(Remains::own).count()
    }

    pub fn loads_in_flight(&self) -> usize {
        self.remains
            .iter()
            .filter(|remains| remains.loading)
            .count()
    }

    pub fn update(&mut self, resources: &ResourceManager, mut renderer: Option<&mut Renderer>) {
        if self.remains.is_empty() {
            return;
        }
        self.find_strays(resources);
        if self
            .remains
            .iter()
            .flat_map(|remains| &remains.watched)
            .any(|watched| watched.header.strong_count() == 1)
        {
            self.sweep(resources, renderer.as_deref_mut());
        }
        for remains in &mut self.remains {
            remains.ticks = remains.ticks.saturating_add(1);
            remains
                .watched
                .retain(|watched| watched.header.strong_count() > 0);
            if !remains.reported
                && remains.since.elapsed() >= PATIENCE.0
                && remains.ticks >= PATIENCE.1
            {
                remains.reported = true;
                remains.watched.retain(|watched| watched.own);
                let mut files: Vec<_> = remains
                    .own()
                    .map(|watched| watched.file.display().to_string())
                    .collect();
                files.sort();
                files.dedup();
                if !files.is_empty() {
                    self.leaks.push(format!(
                        "`{}` was released, but something still holds {}.",
                        remains.template,
                        files.join(", ")
                    ));
                }
            }
        }
        let before = self.remains.len();
        self.remains.retain(|remains| !remains.watched.is_empty());
        if let Some(renderer) = renderer.filter(|_| self.remains.len() < before) {
            // It never evicts, and has an entry for each layer of each material ever drawn.
            renderer.dynamic_surface_cache = DynamicSurfaceCache::new();
        }
    }

    /// A prefab that failed half way through can leave requests behind that no walk has reached.
    fn find_strays(&mut self, resources: &ResourceManager) {
        for remains in self
            .remains
            .iter_mut()
            .filter(|remains| !remains.reported && (remains.ticks == 0 || remains.loading))
        {
            let state = resources.state();
            let registry = state.resource_registry.safe_lock();
            remains.loading = false;
            for resource in state.iter() {
                if let Some(file) = registry
                    .uuid_to_path(resource.resource_uuid())
                    .filter(|file| file.starts_with(&remains.folder))
                {
                    remains.watch(resource, file);
                    remains.loading |= resource.is_loading();
                }
            }
            remains.since = Instant::now();
        }
    }

    fn sweep(&self, resources: &ResourceManager, mut renderer: Option<&mut Renderer>) {
        // While the manager is locked, no loader can take a new reference to an unused resource.
        let mut state = resources.state();
        let mut pinned = Vec::new();
        for resource in state.iter().filter(|resource| resource.use_count() == 1) {
            // Nothing can ask for an embedded resource by name, so an unused one is no one's cache.
            if !resource.is_embedded()
                && !self.remains.iter().any(|remains| remains.watches(resource))
            {
                pinned.push(resource.clone());
                continue;
            }
            if let (Some(renderer), Some(texture)) =
                (renderer.as_deref_mut(), resource.try_cast::<Texture>())
            {
                renderer.unload_texture(&texture);
            }
            _ = self.bin.send(std::mem::replace(
                &mut resource.lock().state,
                ResourceState::Unloaded,
            ));
        }
        state.destroy_unused_resources();
    }
}
