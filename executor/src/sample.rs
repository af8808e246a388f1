//! The sample world that is built into this program, for when there is no project at hand.

use std::{fs, io};
use tempfile::TempDir;

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/sample.rs"));

/// The world as a project, which lasts until the folder is dropped.
pub fn unpack() -> io::Result<TempDir> {
    let folder = tempfile::Builder::new()
        .prefix("driftlands-sample")
        .tempdir()?;
    for (file, bytes) in FILES {
        let path = folder.path().join(file);
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(path, bytes)?;
    }
    Ok(folder)
}
