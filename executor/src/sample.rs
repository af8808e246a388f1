//! The sample world that is built into this program, for when there is no project at hand.

use std::{fs, io};
use tempfile::TempDir;

/// The path and the contents of each file under `data/`, as listed by `build.rs`.
const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/sample.rs"));

/// Writes the sample world to a temporary project folder, which is deleted when it is dropped.
pub fn unpack() -> io::Result<TempDir> {
    let folder = tempfile::Builder::new()
        .prefix("driftlands-sample")
        .tempdir()?;
    for (file, bytes) in FILES {
        let path = folder.path().join(file);
        if let Some(parent) = path.parent() {
            fs::create_dir_all(parent)?;
        }
        fs::write(path, bytes)?;
    }
    Ok(folder)
}
