//! Finding the file behind a symbolic link.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// The file that `path` names, behind any symbolic links. It need not exist.
pub fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            break;
        };
        let Some(folder) = path.parent() else { break };
        path = folder.join(target);
    }
    path
}
