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

/// A resource has leaked if it is still held after both this time and [`LEAK_TICKS`]. It is the
/// system's time even where a frame names its own, because Fyrox's threads hold resources too.
const LEAK_TIME: Duration = Duration::from_secs(1);
const LEAK_TICKS: u32 = 30;
const FREE_DELAY: Duration = Duration::from_millis(2);

/// A resource that should go, seen through a reference that does not keep it.
struct Watched {
    header: Weak<Mutex<ResourceHeader>>,
    file: PathBuf,
    /// Whether it is in the land's folder. Any other may rightly be held by another land or the game.
    own: bool,
}

/// What is left of one released land.
struct ReleasedLand {
    template: TemplateId,
    folder: PathBuf,
    watched: Vec<Watched>,
    since: Instant,
    ticks: u32,
    /// Whether Fyrox is still loading one of its files.
    loading: bool,
    /// Whether its time is up, and any leak has been reported.
    reported: bool,
}

impl ReleasedLand {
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

    /// The resources from the land's own folder that are still in memory.
    fn own(&self) -> impl Iterator<Item = &Watched> {
        self.watched
            .iter()
            .filter(|watched| watched.own && watched.header.strong_count() > 0)
    }

    fn has_unused_resource(&self) -> bool {
        // The one reference is the resource manager's.
        self.watched
            .iter()
            .any(|watched| watched.header.strong_count() == 1)
    }

    /// Forgets the resources that have gone. Once, when time is up, it names those that have not.
    fn tick(&mut self) -> Option<String> {
        self.ticks = self.ticks.saturating_add(1);
        self.watched
            .retain(|watched| watched.header.strong_count() > 0);
        if self.reported || self.since.elapsed() < LEAK_TIME || self.ticks < LEAK_TICKS {
            return None;
        }
        self.reported = true;
        self.watched.retain(|watched| watched.own);
        let mut files: Vec<_> = self
            .own()
            .map(|watched| watched.file.display().to_string())
            .collect();
        if files.is_empty() {
            return None;
        }
        files.sort();
        files.dedup();
        Some(format!(
            "`{}` was released, but something still holds {}.",
            self.template,
            files.join(", ")
        ))
    }
}

pub struct Unloader {
    released: Vec<ReleasedLand>,
    /// Sends data to the thread that frees it.
    to_free: mpsc::Sender<ResourceState>,
    /// A line for each land that something still held after its release.
    pub leaks: Vec<String>,
}

impl Unloader {
    pub fn new() -> Self {
        let (to_free, received) = mpsc::channel();
        // Without the thread, sending fails and the data is dropped in place: slower, and still right.
        _ = thread::Builder::new()
            .name("driftlands-free".into())
            .spawn(move || {
                for data in &received {
                    // It may have woken on the core of the frame that sent this, so it lets that end.
                    thread::sleep(FREE_DELAY);
                    drop(data);
                    while received.try_recv().is_ok() {}
                }
            });
        Self {
            released: Vec::new(),
            to_free,
            leaks: Vec::new(),
        }
    }

    /// Starts to unload `template`, whose resources are `dependencies`.
    pub fn release(&mut self, template: &TemplateId, dependencies: Vec<Dependency>) {
        // A resource that leaked before is part of this release again, and is counted once.
        self.stop_watching(template);
        let folder = paths::folder(template).into();
        let mut land = ReleasedLand {
            template: template.clone(),
            folder,
            watched: Vec::new(),
            since: Instant::now(),
            ticks: 0,
            loading: false,
            reported: false,
        };
        for dependency in dependencies {
            land.watch(&dependency.resource, &dependency.file);
        }
        self.released.push(land);
    }

    /// Whether `template` must wait before it loads again, so that it picks up no half-unloaded resource.
    pub fn is_unloading(&self, template: &str) -> bool {
        self.released.iter().any(|land| {
            *land.template == *template
                && !land.reported
                && (land.ticks == 0 || land.own().next().is_some())
        })
    }

    /// Whether anything is on its way out, as opposed to gone or known to have leaked.
    pub fn is_busy(&self) -> bool {
        self.released
            .iter()
            .any(|land| self.is_unloading(&land.template))
    }

    /// Stops watching `template`. Call it before a new load takes its resources over.
    pub fn stop_watching(&mut self, template: &str) {
        self.released.retain(|land| *land.template != *template);
    }

    pub fn resident_resources(&self) -> usize {
        self.released.iter().flat_map(ReleasedLand::own).count()
    }

    pub fn loads_in_flight(&self) -> usize {
        self.released.iter().filter(|land| land.loading).count()
    }

    pub fn update(&mut self, resources: &ResourceManager, mut renderer: Option<&mut Renderer>) {
        if self.released.is_empty() {
            return;
        }
        self.find_strays(resources);
        if self.released.iter().any(ReleasedLand::has_unused_resource) {
            self.sweep(resources, renderer.as_deref_mut());
        }
        for land in &mut self.released {
            if let Some(leak) = land.tick() {
                self.leaks.push(leak);
            }
        }
        let before = self.released.len();
        self.released.retain(|land| !land.watched.is_empty());
        let a_land_has_gone = self.released.len() < before;
        if a_land_has_gone && let Some(renderer) = renderer {
            // It never evicts, and has an entry for each layer of each material ever drawn.
            renderer.dynamic_surface_cache = DynamicSurfaceCache::new();
        }
    }

    /// A prefab that failed half way through can leave requests behind that no walk has reached.
    fn find_strays(&mut self, resources: &ResourceManager) {
        for land in &mut self.released {
            let may_have_strays = land.ticks == 0 || land.loading;
            if land.reported || !may_have_strays {
                continue;
            }
            let state = resources.state();
            let registry = state.resource_registry.safe_lock();
            land.loading = false;
            for resource in state.iter() {
                if let Some(file) = registry.uuid_to_path(resource.resource_uuid())
                    && file.starts_with(&land.folder)
                {
                    land.watch(resource, file);
                    land.loading |= resource.is_loading();
                }
            }
            land.since = Instant::now();
        }
    }

    /// Destroys the unused resources of released lands, and spares all others.
    fn sweep(&self, resources: &ResourceManager, mut renderer: Option<&mut Renderer>) {
        // While the manager is locked, no loader can take a new reference to an unused resource.
        let mut state = resources.state();
        let mut pinned = Vec::new();
        for resource in state.iter().filter(|resource| resource.use_count() == 1) {
            // Nothing can ask for an embedded resource by name, so an unused one is no one's cache.
            if !resource.is_embedded() && !self.released.iter().any(|land| land.watches(resource)) {
                pinned.push(resource.clone());
                continue;
            }
            if let Some(renderer) = renderer.as_deref_mut()
                && let Some(texture) = resource.try_cast::<Texture>()
            {
                renderer.unload_texture(&texture);
            }
            let data = std::mem::replace(&mut resource.lock().state, ResourceState::Unloaded);
            _ = self.to_free.send(data);
        }
        state.destroy_unused_resources();
    }
}
