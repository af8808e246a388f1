//! The files of a shipment, copied into a hidden folder from which renames put them in place.

use crate::{Error, commands::runner::Runner};
use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{Read, Write},
    path::{Path, PathBuf},
};

/// The name is fixed, so that the next shipment clears what a killed one left.
const FOLDER: &str = ".lands-staging";
/// How much is copied between two chances to cancel.
const CHUNK_BYTES: usize = 1 << 20;

/// Make one only while holding the destination's lock. Dropping it deletes the hidden folder.
pub struct Staging {
    folder: PathBuf,
    /// By path from the shipped folder.
    pub files: BTreeMap<String, StagedFile>,
}

pub struct StagedFile {
    pub copy: PathBuf,
    pub hash: String,
}

impl Staging {
    pub fn new(out: &Path) -> Result<Self, Error> {
        let folder = out.join(FOLDER);
        if folder.exists() {
            fs::remove_dir_all(&folder).map_err(Error::file(&folder))?;
        }
        fs::create_dir(&folder).map_err(Error::file(&folder))?;
        Ok(Self {
            folder,
            files: BTreeMap::new(),
        })
    }

    /// Copies `source`, which is to become `file` of the shipped folder.
    pub fn add(&mut self, runner: &mut Runner, file: &str, source: &Path) -> Result<(), Error> {
        let copy = self.folder.join(self.files.len().to_string());
        let mut writer = File::create_new(&copy).map_err(Error::file(&copy))?;
        let hash = read_and_hash(runner, source, |chunk| {
            writer.write_all(chunk).map_err(Error::file(&copy))
        })?;
        self.files
            .insert(file.to_owned(), StagedFile { copy, hash });
        Ok(())
    }

    /// As [`add`](Self::add), for a file that must stay executable.
    pub fn add_program(
        &mut self,
        runner: &mut Runner,
        file: &str,
        source: &Path,
    ) -> Result<(), Error> {
        self.add(runner, file, source)?;
        // Windows has only a read-only flag, which would stop the next shipment replacing the file.
        if cfg!(unix) {
            let copy = &self.files[file].copy;
            let metadata = fs::metadata(source).map_err(Error::file(source))?;
            fs::set_permissions(copy, metadata.permissions()).map_err(Error::file(copy))?;
        }
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        // If this fails, the next shipment tries again.
        let _ = fs::remove_dir_all(&self.folder);
    }
}

/// Gives `on_chunk` the file at `path` a piece at a time, and returns its hash. It can be cancelled.
pub fn read_and_hash(
    runner: &mut Runner,
    path: &Path,
    mut on_chunk: impl FnMut(&[u8]) -> Result<(), Error>,
) -> Result<String, Error> {
    let mut file = File::open(path).map_err(Error::file(path))?;
    let mut hasher = blake3::Hasher::new();
    let mut buffer = vec![0; CHUNK_BYTES];
    loop {
        runner.progress.stop_if_cancelled()?;
        let length = file.read(&mut buffer).map_err(Error::file(path))?;
        if length == 0 {
            return Ok(hasher.finalize().to_hex().to_string());
        }
        hasher.update(&buffer[..length]);
        on_chunk(&buffer[..length])?;
    }
}
