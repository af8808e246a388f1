//! The small files that hold a secret: an identity, or a join code.

use crate::folder;
use std::{
    fs,
    io::{self, Read, Write},
    path::Path,
};
use tempfile::NamedTempFile;

const MAX_FILE_BYTES: u64 = 1 << 20;

/// Writes `text` to `path`, unless another process gets there first.
pub fn create(path: &Path, text: &str) -> io::Result<()> {
    folder::create_parent(path)?;
    // Only its owner can read a temporary file, and that stays so when it is renamed.
    let mut file = NamedTempFile::new_in(folder::parent(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    match file.persist_noclobber(path) {
        Ok(_) => {}
        // Another game started at the same moment. Both use the file that it wrote.
        Err(_) if path.exists() => {}
        Err(failure) => return Err(failure.error),
    }
    folder::sync_parent(path)
}

/// Reads the file at `path`, unless it is far too large to be one of these.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let file = fs::File::open(path)?;
    if file.metadata()?.len() > MAX_FILE_BYTES {
        let message = format!("it is past the limit of {} MB", MAX_FILE_BYTES >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
