//! Keeps a land's content loaded while some slot has a [`Hold`] on it, and unloads it when none has.

use super::{
    Content, Job, PackFiles, guard_readers,
    job::PackSource,
    mount::{mount_with, register_types},
    unload::Unloader,
    upload::{self, Upload},
};
use crate::Project;
use driftlands_rules::{Definitions, Ledger, TemplateId, defs::paths};
use fyrox::{
    asset::{manager::ResourceManager, untyped::UntypedResource},
    core::{log::Log, uuid::Uuid},
    renderer::Renderer,
    resource::model::ModelResource,
    scene::tilemap::tileset::{TileSet, TileSetResource},
};
use std::{
    collections::BTreeMap,
    mem,
    sync::{Arc, Weak},
};

/// Tries at loading a land.
const ATTEMPTS: u32 = 3;
/// Real time between those tries.
const RETRY_MS: u64 = 200;
/// Fyrox drops the GPU copy of a texture that is not drawn for 60 s, so those of lands that are out
/// of sight are touched this often.
const KEEP_WARM_MS: u64 = 1000;

/// One slot's claim on a template's content. Dropping it is the only way to let go.
pub struct Hold(Arc<TemplateId>);

enum Phase {
    Waiting {
        until_ms: u64,
    },
    Loading(Job),
    /// It is loaded, and these of its textures have yet to reach the GPU.
    Uploading(Content, Vec<Upload>),
    Ready(Content),
    Failed(String),
}

/// One template that is held, or whose load has not ended.
struct Entry {
    template: TemplateId,
    /// Its strong count is the number of holds.
    holds: Weak<TemplateId>,
    phase: Phase,
    attempts: u32,
    /// Whether a land is about to dock, and cannot wait for an upload in slices.
    is_urgent: bool,
    /// Why the last try failed.
    last_error: Option<String>,
}

impl Entry {
    fn finish_upload(&mut self) {
        let placeholder = Phase::Waiting { until_ms: 0 };
        self.phase = match mem::replace(&mut self.phase, placeholder) {
            Phase::Uploading(content, _) => Phase::Ready(content),
            other => other,
        };
    }
}

pub struct Store {
    resources: ResourceManager,
    definitions: Arc<Definitions>,
    /// `None` if lands come from loose files.
    packs: Option<PackSource>,
    entries: Vec<Entry>,
    unloader: Unloader,
    /// The shared assets that lands have used. They stay, so that each is loaded once.
    shared: BTreeMap<Uuid, UntypedResource>,
    /// When the textures were last touched. `None` has them touched in the next update.
    warmed_ms: Option<u64>,
}

impl Store {
    /// An empty store. It also points `resources` at the project.
    pub fn new(resources: &ResourceManager, project: &Project) -> Self {
        let packs = project
            .packs()
            .map(ToOwned::to_owned)
            .map(|folder| PackSource {
                folder,
                files: PackFiles::default(),
            });
        let pack_files = packs.as_ref().map(|packs| packs.files.clone());
        register_types(resources);
        mount_with(resources, project.root(), pack_files, None);
        guard_readers(resources);
        Self {
            resources: resources.clone(),
            definitions: project.definitions().clone(),
            packs,
            entries: Vec::new(),
            unloader: Unloader::new(),
            shared: BTreeMap::new(),
            warmed_ms: None,
        }
    }

    /// Claims the content of `template`. If it is not loaded, [`start_loads`](Self::start_loads) loads it.
    pub fn hold(&mut self, template: &TemplateId) -> Hold {
        let known = self
            .entries
            .iter_mut()
            .find(|entry| entry.template == *template);
        if let Some(entry) = &known
            && let Some(shared) = entry.holds.upgrade()
        {
            return Hold(shared);
        }
        let first = Arc::new(template.clone());
        let holds = Arc::downgrade(&first);
        match known {
            Some(entry) => entry.holds = holds,
            None => self.entries.push(Entry {
                template: template.clone(),
                holds,
                phase: Phase::Waiting { until_ms: 0 },
                attempts: 0,
                is_urgent: false,
                last_error: None,
            }),
        }
        Hold(first)
    }

    /// The prefab, or why there will be none, once that is known. If it is `overdue`, one failed try is final.
    pub fn prefab(&self, hold: &Hold, overdue: bool) -> Option<Result<&ModelResource, &str>> {
        let entry = self
            .entries
            .iter()
            .find(|entry| entry.template == *hold.0)?;
        match &entry.phase {
            Phase::Ready(content) => Some(content.loaded.prefab.as_ref().map_err(String::as_str)),
            Phase::Failed(cause) => Some(Err(cause)),
            Phase::Waiting { .. } | Phase::Loading(_) | Phase::Uploading(..) => {
                match &entry.last_error {
                    Some(cause) if overdue => Some(Err(cause)),
                    _ => None,
                }
            }
        }
    }

    /// The copies of its tile sets that the load made. Only the first caller gets any.
    pub fn take_spare_tile_sets(&mut self, hold: &Hold) -> Vec<(TileSetResource, TileSet)> {
        match self.entry_mut(hold).map(|entry| &mut entry.phase) {
            Some(Phase::Ready(content)) => mem::take(&mut content.spare_tile_sets),
            _ => Vec::new(),
        }
    }

    /// Has the content of `hold` made ready as soon as it can be, even in a long frame.
    pub fn hurry(&mut self, hold: &Hold) {
        if let Some(entry) = self.entry_mut(hold) {
            entry.is_urgent = true;
        }
    }

    fn entry_mut(&mut self, hold: &Hold) -> Option<&mut Entry> {
        self.entries
            .iter_mut()
            .find(|entry| entry.template == *hold.0)
    }

    /// Starts the loads that are due. Call it after taking holds.
    pub fn start_loads(&mut self, real_ms: u64) {
        let mut entries = mem::take(&mut self.entries);
        for entry in &mut entries {
            if let Phase::Waiting { until_ms } = entry.phase
                && until_ms <= real_ms
                && entry.holds.strong_count() > 0
                && !self.unloader.is_unloading(&entry.template)
            {
                self.start_load(entry);
            }
        }
        self.entries = entries;
    }

    /// Ends loads, and does a tick's uploading and unloading.
    pub fn update(&mut self, mut renderer: Option<&mut Renderer>, real_ms: u64) {
        let mut entries = mem::take(&mut self.entries);
        entries.retain_mut(|entry| self.advance(entry, real_ms));
        self.entries = entries;
        self.upload(renderer.as_deref_mut());

        let already_logged = self.unloader.leaks.len();
        self.unloader
            .update(&self.resources, renderer.as_deref_mut());
        for leak in &self.unloader.leaks[already_logged..] {
            Log::err(leak);
        }
        if let Some(renderer) = renderer {
            self.keep_textures_warm(renderer, real_ms);
        }
    }

    /// Sends a slice of the new textures to the GPU. A land is ready once all of its own are there.
    fn upload(&mut self, mut renderer: Option<&mut Renderer>) {
        let mut budget_bytes = upload::BYTES_PER_UPDATE;
        for entry in &mut self.entries {
            let Phase::Uploading(_, uploads) = &mut entry.phase else {
                continue;
            };
            let is_wanted = entry.holds.strong_count() > 0;
            let Some(renderer) = renderer.as_deref_mut().filter(|_| is_wanted) else {
                entry.finish_upload();
                continue;
            };
            let mut no_limit = usize::MAX;
            let budget_bytes = if entry.is_urgent {
                &mut no_limit
            } else {
                &mut budget_bytes
            };
            uploads.retain_mut(|upload| *budget_bytes == 0 || !upload.step(renderer, budget_bytes));
            if uploads.is_empty() {
                entry.finish_upload();
                // Any that could not be sliced go whole, in this update.
                self.warmed_ms = None;
            }
        }
    }

    fn keep_textures_warm(&mut self, renderer: &mut Renderer, real_ms: u64) {
        if let Some(warmed_ms) = self.warmed_ms
            && real_ms.saturating_sub(warmed_ms) < KEEP_WARM_MS
        {
            return;
        }
        self.warmed_ms = Some(real_ms);
        for texture in self.ready().flat_map(|content| &content.textures) {
            let cache = &mut renderer.texture_cache;
            Log::verify(cache.upload(&*renderer.server, &self.resources, texture));
        }
    }

    /// Moves `entry` to its next phase if it can, and says whether to keep it.
    fn advance(&mut self, entry: &mut Entry, real_ms: u64) -> bool {
        let held = entry.holds.strong_count() > 0;
        match &mut entry.phase {
            Phase::Uploading(..) => true,
            Phase::Loading(job) => {
                if let Some(content) = job.poll() {
                    self.finish_load(entry, content, real_ms);
                }
                true
            }
            Phase::Ready(content) => {
                if !held {
                    let dependencies = mem::take(&mut content.loaded.dependencies);
                    self.unloader.release(&entry.template, dependencies);
                }
                held
            }
            Phase::Waiting { .. } | Phase::Failed(_) => held,
        }
    }

    fn start_load(&mut self, entry: &mut Entry) {
        let template = &entry.template;
        self.unloader.stop_watching(template);
        entry.attempts += 1;
        let Some(land) = self.definitions.land(template) else {
            entry.phase = Phase::Failed("it has no definition".into());
            return;
        };
        let walkable = land.cells.walkable.clone();
        let job = match &self.packs {
            Some(packs) => Job::packed(&self.resources, packs.clone(), template.clone(), walkable),
            None => Job::loose(&self.resources, paths::prefab(template), walkable),
        };
        entry.phase = Phase::Loading(job);
    }

    fn finish_load(&mut self, entry: &mut Entry, mut content: Content, real_ms: u64) {
        let Err(cause) = &content.loaded.prefab else {
            let uploads = content.textures.iter().cloned().map(Upload::new).collect();
            let dependencies = &mut content.loaded.dependencies;
            for shared in dependencies.extract_if(.., |dependency| dependency.is_shared) {
                self.shared
                    .insert(shared.resource.resource_uuid(), shared.resource);
            }
            entry.phase = Phase::Uploading(content, uploads);
            return;
        };
        entry.last_error = Some(cause.clone());
        entry.phase = if entry.attempts < ATTEMPTS {
            Phase::Waiting {
                until_ms: real_ms + RETRY_MS,
            }
        } else {
            Phase::Failed(cause.clone())
        };
        // Fyrox caches a failure, so the next try starts only when this one has been unloaded.
        self.unloader
            .release(&entry.template, content.loaded.dependencies);
    }

    fn ready(&self) -> impl Iterator<Item = &Content> {
        self.entries.iter().filter_map(|entry| match &entry.phase {
            Phase::Ready(content) => Some(content),
            _ => None,
        })
    }

    /// Fills in the ledger's holds, loads in flight and resident resources.
    pub fn count(&self, ledger: &mut Ledger) {
        ledger.holds = 0;
        ledger.loads_in_flight = self.unloader.loads_in_flight();
        ledger.resident_resources = self.unloader.resident_resources();
        for entry in &self.entries {
            ledger.holds += entry.holds.strong_count();
            match &entry.phase {
                Phase::Loading(_) | Phase::Uploading(..) => ledger.loads_in_flight += 1,
                Phase::Ready(content) => {
                    ledger.resident_resources += content.loaded.dependencies.len();
                }
                Phase::Waiting { .. } | Phase::Failed(_) => {}
            }
        }
    }

    pub fn resident_bytes(&self) -> u64 {
        self.ready().map(|content| content.resident_bytes).sum()
    }

    /// Whether nothing is loading, loaded or being unloaded.
    pub fn is_idle(&self) -> bool {
        self.entries.is_empty() && !self.unloader.is_busy()
    }

    pub fn leaks(&self) -> &[String] {
        &self.unloader.leaks
    }
}
