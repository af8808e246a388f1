//! The small files that hold a secret: an identity, or a join code.

use std::{
    fs,
    io::{self, Read, Write},
    path::Path,
};
use tempfile::NamedTempFile;

const MAX_FILE_BYTES: u64 = 1 << 20;

/// Writes `text` to `path`, unless another process gets there first.
pub fn create(path: &Path, text: &str) -> io::Result<()> {
    let folder = match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    };
    fs::create_dir_all(folder)?;
    // Only its owner can read a temporary file, and that stays so when it is renamed.
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    match file.persist_noclobber(path) {
        Ok(_) => Ok(()),
        // Another game started at the same moment. Both use the file that it wrote.
        Err(_) if path.exists() => Ok(()),
        Err(failure) => Err(failure.error),
    }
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
