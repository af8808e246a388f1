//! Reading a file whose size is not to be trusted.

use super::in_use;
use driftlands_rules::{defs, limits};
use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

/// The bytes of the file at `path`.
///
/// # Errors
/// `FileTooLarge` if there are more than `limit_bytes`, or the system's.
pub fn read(path: &Path, limit_bytes: u64) -> io::Result<Vec<u8>> {
    let file = in_use::retry(|| File::open(path))?;
    let length = file.metadata()?.len();
    if length > limit_bytes {
        return Err(too_large(limit_bytes));
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The text of the file at `path`, without a byte order mark.
///
/// # Errors
/// `InvalidData` if it is not UTF-8, or as [`read`] with [`limits::FILE_BYTES`].
pub fn read_text(path: &Path) -> io::Result<String> {
    match defs::decode_text(&read(path, limits::FILE_BYTES)?) {
        Ok(text) => Ok(text.to_owned()),
        Err(cause) => Err(io::Error::new(io::ErrorKind::InvalidData, cause)),
    }
}

pub(crate) fn too_large(limit_bytes: u64) -> io::Error {
    let message = format!("it is past the limit of {} MB", limit_bytes >> 20);
    io::Error::new(io::ErrorKind::FileTooLarge, message)
}
