//! The real disk, with its reads counted and a way to hold them up.

use fyrox::{
    asset::io::{FsResourceIo, PathIter, ResourceIo, ResourceIoFuture},
    core::{futures::channel::oneshot, io::FileError},
};
use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
    sync::Mutex,
};

#[derive(Default)]
pub struct Disk {
    reads: Mutex<Vec<PathBuf>>,
    /// The reads that wait, while the disk is stalled.
    waiting: Mutex<Option<Vec<oneshot::Sender<()>>>>,
}

impl Disk {
    /// Every file that was asked for.
    pub fn reads(&self) -> Vec<PathBuf> {
        self.reads.lock().unwrap().clone()
    }

    pub fn forget(&self) {
        self.reads.lock().unwrap().clear();
    }

    pub fn stall(&self) {
        *self.waiting.lock().unwrap() = Some(Vec::new());
    }

    pub fn resume(&self) {
        *self.waiting.lock().unwrap() = None;
    }

    pub fn is_stalled(&self) -> bool {
        self.waiting.lock().unwrap().is_some()
    }
}

type Answer<'a, T> = ResourceIoFuture<'a, Result<T, FileError>>;

impl ResourceIo for Disk {
    fn load_file<'a>(&'a self, path: &'a Path) -> Answer<'a, Vec<u8>> {
        self.reads.lock().unwrap().push(path.to_owned());
        // The read goes ahead when its sender is dropped.
        let (sender, resumed) = oneshot::channel();
        if let Some(waiting) = self.waiting.lock().unwrap().as_mut() {
            waiting.push(sender);
        }
        Box::pin(async move {
            _ = resumed.await;
            FsResourceIo.load_file(path).await
        })
    }

    fn can_write(&self) -> bool {
        true
    }

    fn can_read_directories(&self) -> bool {
        true
    }

    fn write_file<'a>(&'a self, path: &'a Path, _: Vec<u8>) -> Answer<'a, ()> {
        panic!("playing wrote {path:?}")
    }

    fn write_file_sync(&self, path: &Path, _: &[u8]) -> Result<(), FileError> {
        panic!("playing wrote {path:?}")
    }

    fn create_dir_all_sync(&self, path: &Path) -> Result<(), FileError> {
        panic!("playing made {path:?}")
    }

    fn move_file<'a>(&'a self, source: &'a Path, _: &'a Path) -> Answer<'a, ()> {
        panic!("playing moved {source:?}")
    }

    fn delete_file<'a>(&'a self, path: &'a Path) -> Answer<'a, ()> {
        panic!("playing deleted {path:?}")
    }

    fn delete_file_sync(&self, path: &Path) -> Result<(), FileError> {
        panic!("playing deleted {path:?}")
    }

    fn copy_file<'a>(&'a self, _: &'a Path, dest: &'a Path) -> Answer<'a, ()> {
        panic!("playing wrote {dest:?}")
    }

    fn read_directory<'a>(&'a self, path: &'a Path) -> Answer<'a, PathIter> {
        FsResourceIo.read_directory(path)
    }

    fn walk_directory<'a>(&'a self, path: &'a Path, max_depth: usize) -> Answer<'a, PathIter> {
        FsResourceIo.walk_directory(path, max_depth)
    }

    fn is_valid_file_name(&self, name: &OsStr) -> bool {
        FsResourceIo.is_valid_file_name(name)
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        FsResourceIo.exists(path)
    }

    fn exists_sync(&self, path: &Path) -> bool {
        FsResourceIo.exists_sync(path)
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        FsResourceIo.is_file(path)
    }

    fn is_dir<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        FsResourceIo.is_dir(path)
    }
}
