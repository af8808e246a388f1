//! Points Fyrox's resource manager at a project.

use super::project_io::ProjectIo;
use super::{PackFiles, guard};
use driftlands_project::draft_ids;
use driftlands_rules::defs::paths;
use fyrox::{
    asset::{
        io::ResourceIo,
        manager::{ResourceManager, ResourceManagerState},
        metadata::ResourceMetadata,
        registry::{RegistryContainer, ResourceRegistry},
        untyped::UntypedResource,
    },
    core::{SafeLock, append_extension, futures::executor::block_on},
    fxhash::FxHashMap,
};
use std::{path::Path, sync::Arc};

/// Makes `resources` read its files from the project folder `root`, and finds the resources under
/// its `data/`. Loads that are under way go on. It also calls [`register`](crate::register).
///
/// [`Driftlands::new`](crate::Driftlands::new) does this itself. Call it before `Executor::run` as
/// well if the project is not the current folder, or Fyrox's own first scan writes a `data/` there.
pub fn mount(resources: &ResourceManager, root: impl AsRef<Path>) {
    register_types(resources);
    mount_with(resources, root.as_ref(), None, None);
}

/// Calls [`register`](crate::register) for the engine that `resources` belongs to.
pub fn register_types(resources: &ResourceManager) {
    if let Some(context) = guard::serialization_context(resources) {
        crate::register(&context);
    }
}

/// Makes `resources` read its files from the project folder `root`.
///
/// If `pack_files` is given, lands come from there and never from the disk. If `files` is given,
/// it is the list of resources, and the folder is not scanned.
pub fn mount_with(
    resources: &ResourceManager,
    root: &Path,
    pack_files: Option<PackFiles>,
    files: Option<RegistryContainer>,
) {
    let is_packed = pack_files.is_some();
    let unpacked = pack_files.map(|pack_files| pack_files.unpacked);
    let io = Arc::new(ProjectIo::new(root, resources.resource_io(), unpacked));

    // The registry keeps an io of its own, which `set_resource_io` does not reach.
    let mut registry = ResourceRegistry::new(io.clone());
    if is_packed {
        registry.excluded_folders.insert(paths::LANDS.into());
    }
    // A load that is queued looks its file up when it starts, on another thread. So the registry in
    // use stays there until the new one is whole.
    let files = files.unwrap_or_else(|| {
        let drafts = if is_packed {
            Vec::new()
        } else {
            draft_ids(root)
        };
        scan(resources, &io, &registry, &drafts)
    });
    registry.modify().set_container(files);
    registry.status_flag().mark_as_loaded();

    let mut state = resources.state();
    keep_known_ids(&state, &*io, &mut registry);
    *state.resource_registry.safe_lock() = registry;
    state.set_resource_io(io);
}

/// The resources in the folder of `registry`. The `drafts` get only the ids that are left, since
/// one that was copied by hand has those of its original.
fn scan(
    resources: &ResourceManager,
    io: &Arc<ProjectIo>,
    registry: &ResourceRegistry,
    drafts: &[String],
) -> RegistryContainer {
    let loaders = resources.state().loaders.clone();
    let mut excluded = registry.excluded_folders.clone();
    excluded.extend(drafts.iter().map(|id| paths::folder(id).into()));
    let scan_beside = |file: &Path| {
        block_on(ResourceRegistry::scan(
            io.clone(),
            loaders.clone(),
            file,
            excluded.clone(),
        ))
    };
    let mut files = scan_beside(registry.path());
    for draft in drafts {
        for (id, path) in scan_beside(Path::new(&paths::draft(draft))) {
            files.entry(id).or_insert(path);
        }
    }
    files
}

/// Adds to `registry` the ids that `state` knows and that a scan does not find again: those of
/// files with no `.meta`, of files outside `data/`, and of loads that are under way.
fn keep_known_ids(
    state: &ResourceManagerState,
    io: &dyn ResourceIo,
    registry: &mut ResourceRegistry,
) {
    let known = state.resource_registry.safe_lock().inner().clone();
    let scanned = registry.inner();
    let scanned_ids: FxHashMap<_, _> = scanned.iter().map(|(id, path)| (path, id)).collect();
    let mut files = scanned.clone();
    for (id, path) in known {
        if scanned.contains_key(&id) {
            continue;
        }
        let mut excluded = registry.excluded_folders.iter();
        let is_in_project =
            !excluded.any(|folder| path.starts_with(folder)) && io.exists_sync(&path);
        let is_still_its_id = match scanned_ids.get(&path) {
            None => is_in_project,
            Some(_) if io.exists_sync(&append_extension(&path, ResourceMetadata::EXTENSION)) => {
                false
            }
            // Each scan makes up a new id for such a file.
            Some(made_up) => {
                files.remove(made_up);
                true
            }
        };
        let resource = state.find_by_uuid(id);
        if is_still_its_id || resource.is_some_and(UntypedResource::is_loading) {
            files.insert(id, path);
        }
    }
    registry.modify().set_container(files);
}
