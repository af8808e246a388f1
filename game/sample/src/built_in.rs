//! The sample world that is built into the program, for when there is no project at hand.

use driftlands_project::files;
use std::io;
use tempfile::TempDir;

/// Writes the sample world to a temporary project folder, which is deleted when it is dropped.
pub fn unpack(world: &[(&str, &[u8])]) -> io::Result<TempDir> {
    let folder = tempfile::Builder::new()
        .prefix("driftlands-sample")
        .tempdir()?;
    for (file, bytes) in world {
        files::write(&folder.path().join(file), bytes)?;
    }
    Ok(folder)
}
