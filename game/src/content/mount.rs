//! Points Fyrox's resource manager at a project.

use super::PackFiles;
use crate::project::io::ProjectIo;
use driftlands_rules::defs::paths;
use fyrox::{
    asset::{
        manager::ResourceManager,
        registry::{RegistryContainer, ResourceRegistry},
    },
    core::SafeLock,
};
use std::{path::Path, sync::Arc};

/// Makes `resources` read its files from the project folder `root`, and finds the resources under
/// its `data/`.
///
/// [`Driftlands::new`](crate::Driftlands::new) does this itself. Call it before `Executor::run` as
/// well if the project is not the current folder, or Fyrox's own first scan writes a `data/` there.
pub fn mount(resources: &ResourceManager, root: impl AsRef<Path>) {
    mount_with(resources, root.as_ref(), None, None);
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
    let must_scan = files.is_none();
    let unpacked = pack_files.map(|pack_files| pack_files.unpacked);
    let mut state = resources.state();
    let io = Arc::new(ProjectIo::new(root, state.resource_io.clone(), unpacked));

    // The registry keeps an io of its own, which `set_resource_io` does not reach.
    let mut registry = ResourceRegistry::new(io.clone());
    if is_packed {
        registry.excluded_folders.insert(paths::LANDS.into());
    }
    if let Some(files) = files {
        registry.modify().set_container(files);
        registry.status_flag().mark_as_loaded();
    }
    *state.resource_registry.safe_lock() = registry;
    state.set_resource_io(io);
    if must_scan {
        state.update_or_load_registry();
    }
}
