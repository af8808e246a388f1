//! Fyrox's file access, rooted at the project instead of the process's current folder.

use crate::content::PackFiles;
use driftlands_rules::defs::paths;
use fyrox::{
    asset::{
        io::{PathIter, ResourceIo, ResourceIoFuture, normalize_path},
        manager::ResourceManager,
        registry::{RegistryContainer, ResourceRegistry},
    },
    core::{SafeLock, io::FileError},
};
use std::{
    ffi::OsStr,
    future::ready,
    path::{Path, PathBuf},
    sync::Arc,
};

/// Roots `resources` at the project folder `root`, and finds the resources under its `data/`.
///
/// [`Driftlands::new`](crate::Driftlands::new) does this itself. Call it before `Executor::run` as
/// well if the project is not the current folder, or Fyrox's own first scan writes a `data/` there.
pub fn mount(resources: &ResourceManager, root: impl AsRef<Path>) {
    mount_with(resources, root.as_ref(), None, None);
}

/// With a `pack_files`, lands come from it and never from the disk. With `files`, nothing is scanned.
pub fn mount_with(
    resources: &ResourceManager,
    root: &Path,
    pack_files: Option<PackFiles>,
    files: Option<RegistryContainer>,
) {
    let root = std::path::absolute(root).unwrap_or_else(|_| root.to_owned());
    let mut state = resources.state();
    let io = Arc::new(ProjectIo {
        root,
        disk: state.resource_io.clone(),
        pack_files,
    });
    // The registry keeps an io of its own, which `set_resource_io` does not reach.
    let mut registry = ResourceRegistry::new(io.clone());
    registry
        .excluded_folders
        .extend(io.pack_files.is_some().then(|| paths::LANDS.into()));
    let scan = files.is_none();
    if let Some(files) = files {
        registry.modify().set_container(files);
        registry.status_flag().mark_as_loaded();
    }
    *state.resource_registry.safe_lock() = registry;
    state.set_resource_io(io);
    if scan {
        state.update_or_load_registry();
    }
}

struct ProjectIo {
    root: PathBuf,
    disk: Arc<dyn ResourceIo>,
    pack_files: Option<PackFiles>,
}

impl ProjectIo {
    fn relative(&self, paths: PathIter) -> PathIter {
        let root = self.root.clone();
        Box::new(
            paths.map(move |path| path.strip_prefix(&root).map(Path::to_owned).unwrap_or(path)),
        )
    }
}

/// Whether Fyrox would write `path` for its own bookkeeping. Playing must change no project, but an
/// io that says it is read-only hangs the engine's start, so these writes succeed and do nothing.
fn is_bookkeeping(path: &Path) -> bool {
    path == Path::new("data")
        || path
            .extension()
            .is_some_and(|extension| extension == "meta" || extension == "registry")
}

type Answer<'a, T> = ResourceIoFuture<'a, Result<T, FileError>>;

impl ResourceIo for ProjectIo {
    fn can_write(&self) -> bool {
        true
    }

    fn can_read_directories(&self) -> bool {
        true
    }

    fn load_file<'a>(&'a self, path: &'a Path) -> Answer<'a, Vec<u8>> {
        match self
            .pack_files
            .as_ref()
            .map(|pack_files| pack_files.take(path))
        {
            Some(Some(bytes)) => Box::pin(ready(Ok(bytes))),
            Some(None) if path.starts_with(paths::LANDS) => Box::pin(ready(Err(FileError::Io(
                std::io::ErrorKind::NotFound.into(),
            )))),
            _ => Box::pin(async move { self.disk.load_file(&self.root.join(path)).await }),
        }
    }

    fn write_file<'a>(&'a self, path: &'a Path, data: Vec<u8>) -> Answer<'a, ()> {
        Box::pin(ready(self.write_file_sync(path, &data)))
    }

    fn write_file_sync(&self, path: &Path, data: &[u8]) -> Result<(), FileError> {
        if is_bookkeeping(path) {
            Ok(())
        } else {
            self.disk.write_file_sync(&self.root.join(path), data)
        }
    }

    fn create_dir_all_sync(&self, path: &Path) -> Result<(), FileError> {
        if is_bookkeeping(path) {
            Ok(())
        } else {
            self.disk.create_dir_all_sync(&self.root.join(path))
        }
    }

    fn move_file<'a>(&'a self, source: &'a Path, dest: &'a Path) -> Answer<'a, ()> {
        Box::pin(async move {
            self.disk
                .move_file(&self.root.join(source), &self.root.join(dest))
                .await
        })
    }

    fn delete_file<'a>(&'a self, path: &'a Path) -> Answer<'a, ()> {
        Box::pin(ready(self.delete_file_sync(path)))
    }

    fn delete_file_sync(&self, path: &Path) -> Result<(), FileError> {
        self.disk.delete_file_sync(&self.root.join(path))
    }

    fn copy_file<'a>(&'a self, source: &'a Path, dest: &'a Path) -> Answer<'a, ()> {
        Box::pin(async move {
            self.disk
                .copy_file(&self.root.join(source), &self.root.join(dest))
                .await
        })
    }

    fn canonicalize_path<'a>(&'a self, path: &'a Path) -> Result<PathBuf, FileError> {
        normalize_path(path.strip_prefix(&self.root).unwrap_or(path))
    }

    fn read_directory<'a>(&'a self, path: &'a Path) -> Answer<'a, PathIter> {
        Box::pin(async move {
            Ok(self.relative(self.disk.read_directory(&self.root.join(path)).await?))
        })
    }

    fn walk_directory<'a>(&'a self, path: &'a Path, max_depth: usize) -> Answer<'a, PathIter> {
        Box::pin(async move {
            Ok(self.relative(
                self.disk
                    .walk_directory(&self.root.join(path), max_depth)
                    .await?,
            ))
        })
    }

    fn is_valid_file_name(&self, name: &OsStr) -> bool {
        self.disk.is_valid_file_name(name)
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.exists_sync(path)))
    }

    fn exists_sync(&self, path: &Path) -> bool {
        self.disk.exists_sync(&self.root.join(path))
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(async move { self.disk.is_file(&self.root.join(path)).await })
    }

    fn is_dir<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(async move { self.disk.is_dir(&self.root.join(path)).await })
    }
}
