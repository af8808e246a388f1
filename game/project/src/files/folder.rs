//! Makes the names in a folder outlast a power cut. Syncing a file keeps only its bytes: that it was
//! made or renamed is kept by its folder.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

/// `path` made absolute, or as it is if the current folder is unknown.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// The folder that holds `path`.
fn parent(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// Makes the folder that is to hold `path`, and those above it, if need be.
pub fn create_parent(path: &Path) -> io::Result<()> {
    let folder = parent(path);
    let missing: Vec<_> = folder
        .ancestors()
        .take_while(|above| !above.as_os_str().is_empty() && !above.exists())
        .collect();
    fs::create_dir_all(folder)?;
    for made in missing {
        sync_parent(made)?;
    }
    Ok(())
}

/// Waits until the disk knows that `path` was made, renamed or deleted.
pub fn sync_parent(path: &Path) -> io::Result<()> {
    // Windows has no such call, and its file system keeps a journal of names.
    if !cfg!(unix) {
        return Ok(());
    }
    let Err(cause) = File::open(parent(path)).and_then(|folder| folder.sync_all()) else {
        return Ok(());
    };
    match cause.kind() {
        // The folder may not be listed, or is on a drive that syncs none. No more can be done.
        ErrorKind::PermissionDenied | ErrorKind::InvalidInput | ErrorKind::Unsupported => Ok(()),
        _ => Err(cause),
    }
}
