//! What git has checked out, so that an undo does not carry one branch's files into another.

use crate::git::Git;
use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

/// The commit that the project in `root` is at, if it is in a repository.
pub fn commit(root: &Path) -> Option<String> {
    resolve(root, "HEAD")
}

/// The commit that the project was at when `file` was written, as far as git's log of checkouts shows.
pub fn commit_when_written(root: &Path, file: &Path) -> Option<String> {
    let written = fs::metadata(file).ok()?.modified().ok()?;
    let seconds = written.duration_since(UNIX_EPOCH).ok()?.as_secs();
    resolve(root, &format!("HEAD@{{{seconds}}}"))
}

/// The files of the project that differ between the commit `then` and today's. `None` if git cannot tell.
pub fn changed_since(root: &Path, then: &str) -> Option<BTreeSet<PathBuf>> {
    let flags = [
        "--name-only",
        "--no-renames",
        "--relative",
        "-z",
        "--end-of-options",
    ];
    let names = git(
        root,
        &[&["diff"], &flags[..], &[then, "HEAD", "--"]].concat(),
    )?;
    Some(names.split_terminator('\0').map(PathBuf::from).collect())
}

fn resolve(root: &Path, revision: &str) -> Option<String> {
    Git::open(root).ok()?.commit(revision)
}

fn git(root: &Path, arguments: &[&str]) -> Option<String> {
    Git::open(root).ok()?.text(arguments).ok()
}
