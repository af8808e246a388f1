//! Fyrox's file access, rooted at the project instead of the process's current folder.

use driftlands_project::{
    files::{self, absolute},
    pack,
};
use driftlands_rules::{defs::paths, limits};
use fyrox::{
    asset::io::{PathIter, ResourceIo, ResourceIoFuture, normalize_path},
    core::{SafeLock, io::FileError, parking_lot::Mutex},
};
use std::{
    ffi::OsStr,
    fs,
    future::ready,
    io::ErrorKind,
    path::{Path, PathBuf},
    sync::Arc,
};

/// The files of the packs that are loading. Each can be read once, so that none is ever copied.
#[derive(Clone, Debug, Default)]
pub struct UnpackedFiles(Arc<Mutex<Vec<UnpackedFile>>>);

#[derive(Debug)]
struct UnpackedFile {
    /// The land whose pack it came from.
    template: String,
    file: pack::File,
}

impl UnpackedFiles {
    pub fn add(&self, template: &str, file: pack::File) {
        let template = template.to_owned();
        self.0.safe_lock().push(UnpackedFile { template, file });
    }

    /// Drops the files of `template` that were not read.
    pub fn discard(&self, template: &str) {
        self.0
            .safe_lock()
            .retain(|unpacked| unpacked.template != template);
    }

    fn take(&self, path: &Path) -> Option<Vec<u8>> {
        let mut files = self.0.safe_lock();
        let index = files
            .iter()
            .position(|unpacked| Path::new(&unpacked.file.path) == path)?;
        Some(files.swap_remove(index).file.bytes)
    }
}

/// Joins each path to the project's folder, and passes the call on to the engine's own io.
pub struct ProjectIo {
    root: PathBuf,
    disk: Arc<dyn ResourceIo>,
    /// If there are any, lands come from here and never from the disk.
    unpacked: Option<UnpackedFiles>,
}

impl ProjectIo {
    pub fn new(root: &Path, disk: Arc<dyn ResourceIo>, unpacked: Option<UnpackedFiles>) -> Self {
        Self {
            root: absolute(root),
            disk,
            unpacked,
        }
    }

    /// Makes the `paths` that were found in `folder` relative to the project, if `folder` is.
    fn relative(&self, folder: &Path, paths: PathIter) -> PathIter {
        // A later mount wraps this one, and asks it with absolute paths.
        if folder.is_absolute() {
            return paths;
        }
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

/// Fails if the `.meta` or the `.options` of `path` has a conflict. Fyrox would go on without it.
fn check_sidecars(path: &Path) -> Result<(), String> {
    for extension in ["meta", "options"] {
        if let Ok(bytes) = files::read(&path.with_added_extension(extension), limits::FILE_BYTES) {
            files::check_whole(&bytes).map_err(|damage| format!("its .{extension} {damage}"))?;
        }
    }
    Ok(())
}

type IoFuture<'a, T> = ResourceIoFuture<'a, Result<T, FileError>>;

impl ResourceIo for ProjectIo {
    fn can_write(&self) -> bool {
        true
    }

    fn can_read_directories(&self) -> bool {
        true
    }

    fn load_file<'a>(&'a self, path: &'a Path) -> IoFuture<'a, Vec<u8>> {
        if let Some(unpacked) = &self.unpacked {
            if let Some(bytes) = unpacked.take(path) {
                return Box::pin(ready(Ok(bytes)));
            }
            if path.starts_with(paths::LANDS) {
                return Box::pin(ready(Err(FileError::Io(ErrorKind::NotFound.into()))));
            }
        }
        Box::pin(async move {
            let path = self.root.join(path);
            let bytes = self.disk.load_file(&path).await?;
            files::check_whole(&bytes).map_err(|damage| format!("it {damage}"))?;
            check_sidecars(&path)?;
            Ok(bytes)
        })
    }

    fn write_file<'a>(&'a self, path: &'a Path, data: Vec<u8>) -> IoFuture<'a, ()> {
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

    fn move_file<'a>(&'a self, source: &'a Path, dest: &'a Path) -> IoFuture<'a, ()> {
        Box::pin(async move {
            self.disk
                .move_file(&self.root.join(source), &self.root.join(dest))
                .await
        })
    }

    fn delete_file<'a>(&'a self, path: &'a Path) -> IoFuture<'a, ()> {
        Box::pin(ready(self.delete_file_sync(path)))
    }

    fn delete_file_sync(&self, path: &Path) -> Result<(), FileError> {
        self.disk.delete_file_sync(&self.root.join(path))
    }

    fn copy_file<'a>(&'a self, source: &'a Path, dest: &'a Path) -> IoFuture<'a, ()> {
        Box::pin(async move {
            self.disk
                .copy_file(&self.root.join(source), &self.root.join(dest))
                .await
        })
    }

    fn canonicalize_path<'a>(&'a self, path: &'a Path) -> Result<PathBuf, FileError> {
        if let Ok(relative) = path.strip_prefix(&self.root) {
            return normalize_path(relative);
        }
        // The project's folder has other spellings: through a link, or on Windows in another case
        // or after `\\?\`.
        if path.is_absolute()
            && let Ok(relative) =
                fs::canonicalize(path)?.strip_prefix(fs::canonicalize(&self.root)?)
        {
            return normalize_path(relative);
        }
        normalize_path(path)
    }

    fn read_directory<'a>(&'a self, path: &'a Path) -> IoFuture<'a, PathIter> {
        Box::pin(async move {
            let found = self.disk.read_directory(&self.root.join(path)).await?;
            Ok(self.relative(path, found))
        })
    }

    fn walk_directory<'a>(&'a self, path: &'a Path, max_depth: usize) -> IoFuture<'a, PathIter> {
        Box::pin(async move {
            let found = self
                .disk
                .walk_directory(&self.root.join(path), max_depth)
                .await?;
            Ok(self.relative(path, found))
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
