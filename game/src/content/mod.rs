//! The content of lands: loaded while some slot has a [`Hold`] on it, and unloaded when none has.

mod atlas;
pub mod duplicate_tiles;
mod guard;
mod job;
pub mod load;
mod pack_files;
pub mod size;
mod unload;

pub use guard::install as guard_readers;
pub use job::{Content, Job};
pub use pack_files::PackFiles;

use crate::{Project, io::mount_with};

use driftlands_rules::{Definitions, Ledger, TemplateId, defs::paths};
use fyrox::{
    asset::manager::ResourceManager, core::log::Log, renderer::Renderer,
    resource::model::ModelResource,
};
use std::{
    path::PathBuf,
    sync::{Arc, Weak},
};
use unload::Unloader;

/// Tries at loading a land, and the real time between them.
const ATTEMPTS: u32 = 3;
const RETRY_MS: u64 = 200;
/// Fyrox drops the GPU copy of a texture that is not drawn for 60 s, so offshore ones are touched this often.
const KEEP_WARM_MS: u64 = 1000;

/// One slot's claim on a template's content. Dropping it is the only way to let go.
pub struct Hold(Arc<TemplateId>);

enum Phase {
    Waiting { until_ms: u64 },
    Loading(Job),
    Ready(Content),
    Failed(String),
}

struct Entry {
    template: TemplateId,
    holds: Weak<TemplateId>,
    phase: Phase,
    attempts: u32,
    /// Why the last try failed.
    setback: Option<String>,
}

pub struct Store {
    resources: ResourceManager,
    definitions: Arc<Definitions>,
    /// The folder of packs, if lands come from there.
    packs: Option<(PathBuf, PackFiles)>,
    entries: Vec<Entry>,
    unloader: Unloader,
    warmed_ms: Option<u64>,
}

impl Store {
    /// Roots `resources` at the project.
    pub fn new(resources: &ResourceManager, project: &Project) -> Self {
        let (definitions, packs) = (
            project.definitions().clone(),
            project
                .packs
                .clone()
                .map(|folder| (folder, PackFiles::default())),
        );
        mount_with(
            resources,
            project.root(),
            packs.as_ref().map(|(_, pack_files)| pack_files.clone()),
            None,
        );
        guard::install(resources);
        Self {
            resources: resources.clone(),
            definitions,
            packs,
            entries: Vec::new(),
            unloader: Unloader::new(),
            warmed_ms: None,
        }
    }

    pub fn hold(&mut self, template: &TemplateId) -> Hold {
        let index = self
            .entries
            .iter()
            .position(|entry| entry.template == *template)
            .unwrap_or_else(|| {
                self.entries.push(Entry {
                    template: template.clone(),
                    holds: Weak::new(),
                    phase: Phase::Waiting { until_ms: 0 },
                    attempts: 0,
                    setback: None,
                });
                self.entries.len() - 1
            });
        let entry = &mut self.entries[index];
        let shared = entry
            .holds
            .upgrade()
            .unwrap_or_else(|| Arc::new(template.clone()));
        entry.holds = Arc::downgrade(&shared);
        Hold(shared)
    }

    /// The prefab, or why there will be none, once that is known. If it is `overdue`, one failed try is final.
    pub fn prefab(&self, hold: &Hold, overdue: bool) -> Option<Result<&ModelResource, &str>> {
        let entry = self
            .entries
            .iter()
            .find(|entry| entry.template == *hold.0)?;
        match &entry.phase {
            Phase::Ready(content) => content.loaded.prefab.as_ref().ok().map(Ok),
            Phase::Failed(cause) => Some(Err(cause)),
            Phase::Waiting { .. } | Phase::Loading(_) => {
                entry.setback.as_deref().filter(|_| overdue).map(Err)
            }
        }
    }

    pub fn update(&mut self, mut renderer: Option<&mut Renderer>, real_ms: u64) {
        let mut entries = std::mem::take(&mut self.entries);
        entries.retain_mut(|entry| self.advance(entry, real_ms));
        self.entries = entries;

        let reported = self.unloader.leaks.len();
        self.unloader
            .update(&self.resources, renderer.as_deref_mut());
        self.unloader.leaks[reported..].iter().for_each(Log::err);

        if let Some(renderer) = renderer.filter(|_| {
            self.warmed_ms
                .is_none_or(|warmed_ms| real_ms.saturating_sub(warmed_ms) >= KEEP_WARM_MS)
        }) {
            self.warmed_ms = Some(real_ms);
            for texture in self.ready().flat_map(|content| &content.textures) {
                Log::verify(renderer.texture_cache.upload(
                    &*renderer.server,
                    &self.resources,
                    texture,
                ));
            }
        }
    }

    /// Moves `entry` on, and says whether to keep it.
    fn advance(&mut self, entry: &mut Entry, real_ms: u64) -> bool {
        let held = entry.holds.strong_count() > 0;
        match &mut entry.phase {
            Phase::Waiting { until_ms }
                if held && *until_ms <= real_ms && !self.unloader.is_unloading(&entry.template) =>
            {
                self.unloader.adopt(&entry.template);
                entry.attempts += 1;
                let walkable = self
                    .definitions
                    .land(&entry.template)
                    .map(|land| land.cells.walkable.clone());
                entry.phase = match (walkable, self.packs.clone()) {
                    (Some(walkable), Some(packs)) => Phase::Loading(Job::packed(
                        &self.resources,
                        packs,
                        entry.template.clone(),
                        walkable,
                    )),
                    (Some(walkable), None) => Phase::Loading(Job::loose(
                        &self.resources,
                        paths::prefab(&entry.template),
                        walkable,
                    )),
                    (None, _) => Phase::Failed("it has no definition".into()),
                };
                true
            }
            Phase::Loading(job) => {
                match job.poll() {
                    None => {}
                    Some(Content {
                        loaded:
                            load::Loaded {
                                prefab: Err(cause),
                                dependencies,
                            },
                        ..
                    }) => {
                        // Fyrox caches a failure, so the next try starts only when this one has been unloaded.
                        self.unloader.release(&entry.template, dependencies);
                        let again = entry.attempts < ATTEMPTS;
                        entry.setback = Some(cause.clone());
                        entry.phase = if again {
                            Phase::Waiting {
                                until_ms: real_ms + RETRY_MS,
                            }
                        } else {
                            Phase::Failed(cause)
                        };
                    }
                    // Its textures go to the GPU in this update, and not at the next warming.
                    Some(content) => (entry.phase, self.warmed_ms) = (Phase::Ready(content), None),
                }
                true
            }
            Phase::Ready(content) if !held => {
                self.unloader.release(
                    &entry.template,
                    std::mem::take(&mut content.loaded.dependencies),
                );
                false
            }
            _ => held,
        }
    }

    fn ready(&self) -> impl Iterator<Item = &Content> {
        self.entries.iter().filter_map(|entry| match &entry.phase {
            Phase::Ready(content) => Some(content),
            _ => None,
        })
    }

    pub fn count(&self, ledger: &mut Ledger) {
        ledger.holds = self
            .entries
            .iter()
            .map(|entry| entry.holds.strong_count())
            .sum();
        let loading = self
            .entries
            .iter()
            .filter(|entry| matches!(entry.phase, Phase::Loading(_)));
        ledger.loads_in_flight = loading.count() + self.unloader.loads_in_flight();
        ledger.resident_resources = self
            .ready()
            .map(|content| content.loaded.dependencies.len())
            .sum::<usize>()
            + self.unloader.resident();
    }

    pub fn resident_bytes(&self) -> u64 {
        self.ready().map(|content| content.resident_bytes).sum()
    }

    /// Whether nothing is loading, loaded or on its way out.
    pub fn is_idle(&self) -> bool {
        self.entries.is_empty() && !self.unloader.is_busy()
    }

    pub fn leaks(&self) -> &[String] {
        &self.unloader.leaks
    }
}
