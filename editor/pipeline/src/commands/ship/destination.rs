//! Which folders may be shipped to.

use crate::{
    Error,
    commands::packs_folder,
    formats::{
        manifest::{self, Manifest},
        report,
    },
    scaffold,
};
use driftlands::rules::defs::paths;
use driftlands_project::{PACKS_LOCK, SHIPPED_PACKS};
use std::{
    fs::{self, File},
    io::ErrorKind,
    path::{self, Component, Path, PathBuf},
};

/// Windows' `ERROR_SHARING_VIOLATION`.
const SHARING_VIOLATION: i32 = 32;

/// Refuses a folder `out` that is part of the project in `root`, or is in use for something else.
pub fn check(root: &Path, out: &Path, is_for_server: bool) -> Result<(), Error> {
    let real_out = resolve(out)?;
    if real_out.starts_with(resolve(&root.join("data"))?) {
        return Err(Error::Refused(format!(
            "{} is inside the project's data/. Name another folder.",
            out.display()
        )));
    }
    // A project has the marker tile set, and a shipment never does.
    let is_project = real_out == resolve(root)? || out.join(scaffold::MARKERS).exists();
    let packs = out.join(SHIPPED_PACKS);
    let was_written_by_lands = out.join(manifest::FILE).exists()
        || packs.join(report::FILE).exists()
        || packs.join(PACKS_LOCK).exists();
    if is_project || !(was_written_by_lands || looks_empty(out)) {
        return Err(Error::Refused(format!(
            "{} is not empty, and no earlier shipment. Name another folder.",
            out.display()
        )));
    }
    refuse_other_sort(out, is_for_server)?;
    packs_folder::refuse_foreign_report(&packs)
}

/// A server's shipment would delete a game's, and the other way round.
fn refuse_other_sort(out: &Path, is_for_server: bool) -> Result<(), Error> {
    let listed = Manifest::read(out)?.unwrap_or_default().files;
    let report = super::in_packs(report::FILE);
    let has_game = listed.contains_key(&report) || out.join(&report).exists();
    let has_server = !has_game && listed.contains_key(paths::CONFIG);
    let problem = if is_for_server && has_game {
        "has the game or its packs. Ship the server to a folder of its own"
    } else if !is_for_server && has_server {
        "has a shipped server. Add --server, or ship the game to a folder of its own"
    } else {
        return Ok(());
    };
    Err(Error::Refused(format!("{} {problem}.", out.display())))
}

/// Whether `out` holds only hidden files and empty folders, as a killed shipment may leave it.
fn looks_empty(out: &Path) -> bool {
    let Ok(entries) = fs::read_dir(out) else {
        return true;
    };
    entries.filter_map(Result::ok).all(|entry| {
        let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
        is_hidden || fs::read_dir(entry.path()).is_ok_and(|mut inside| inside.next().is_none())
    })
}

/// The absolute form of `path`, with no link and no `..`. It need not exist.
fn resolve(path: &Path) -> Result<PathBuf, Error> {
    let absolute = path::absolute(path).map_err(Error::file(path))?;
    let mut resolved = PathBuf::new();
    for part in absolute.components() {
        if part == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
        }
        // A drive's name alone means the current folder of that drive.
        if resolved.has_root()
            && let Ok(real) = resolved.canonicalize()
        {
            resolved = real;
        }
    }
    Ok(resolved)
}

/// Whether the user has put `program` in `out` as `name` themselves. It must stay out of the
/// manifest, or a later shipment would delete their only copy.
pub fn is_users_own(program: &Path, out: &Path, name: &str) -> Result<bool, Error> {
    let is_listed = Manifest::read(out)?.is_some_and(|manifest| manifest.files.contains_key(name));
    Ok(!is_listed && resolve(program)? == resolve(out)?.join(name))
}

/// Fails if the program `name` in `out` is running. A game of release 1 takes no lock, but Linux
/// and Windows let nobody open a running program for writing.
pub fn refuse_running_program(out: &Path, name: &str) -> Result<(), Error> {
    let program = out.join(name);
    if program.is_file()
        && let Err(cause) = File::options().write(true).open(program)
        && (cause.kind() == ErrorKind::ExecutableFileBusy
            || (cfg!(windows) && cause.raw_os_error() == Some(SHARING_VIOLATION)))
    {
        return Err(packs_folder::being_played(out));
    }
    Ok(())
}
