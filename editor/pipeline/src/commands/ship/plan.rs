//! Puts a staged shipment in place of the last one, and deletes or replaces only what `lands` wrote.

use super::{
    in_packs,
    staging::{self, Staging},
};
use crate::{
    Error, Island,
    commands::{packs_folder::has_own_pack, runner::Runner},
    files,
    formats::{
        manifest::{self, Manifest},
        report::{self, Report},
    },
};
use driftlands::rules::defs::paths;
use driftlands_project::{SHIPPED_PACKS, pack};
use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};
use walkdir::WalkDir;

/// What to do to each file of the folder. Making one changes nothing.
pub struct Plan<'a> {
    out: &'a Path,
    staging: &'a Staging,
    /// The files there that `lands` wrote, as they are now.
    own: Manifest,
    /// The files that must go, and that someone has edited or may have.
    to_set_aside: Vec<String>,
}

impl<'a> Plan<'a> {
    /// Fails if a file that `lands` did not write is in the way.
    pub fn new(runner: &mut Runner, out: &'a Path, staging: &'a Staging) -> Result<Self, Error> {
        let manifest = Manifest::read(out)?;
        let packs = out.join(SHIPPED_PACKS);
        let report = Report::read(&packs).unwrap_or_default();
        let is_from_release_1 = manifest.is_none()
            && out.join(paths::CONFIG).exists()
            && packs.join(report::FILE).exists();
        let manifest = manifest.unwrap_or_default();

        // `lands pack` may have rewritten these since the manifest was written.
        let mut built = BTreeSet::from([in_packs(report::FILE)]);
        let staged_lands = staging.files.keys().filter_map(|file| land_of_pack(file));
        for id in staged_lands.chain(report.templates.keys().map(|id| &**id)) {
            if has_own_pack(&packs, &report, id) {
                built.insert(in_packs(&pack::file_name(id)));
            }
        }
        let mut candidates = built.clone();
        candidates.extend(manifest.files.keys().cloned());
        candidates.extend(staging.files.keys().cloned());
        if is_from_release_1 {
            candidates.extend(loose_files_of(&report));
        }

        // Under any name, because the file system may not tell `Sea.png` from `sea.png`.
        let shipped_hashes: BTreeSet<&String> = manifest.files.values().flatten().collect();
        let mut plan = Self {
            out,
            staging,
            own: Manifest::default(),
            to_set_aside: Vec::new(),
        };
        for file in candidates {
            if !manifest::is_inside(&file) || !is_plain_file(out, &file) {
                continue;
            }
            let hash = staging::read_and_hash(runner, &out.join(&file), |_| Ok(()))?;
            let staged = staging.files.get(&file);
            let is_unchanged = staged.is_some_and(|staged| staged.hash == hash);
            // Left where it is, it would make a land with no cells, and fail the game's boot.
            let is_of_removed_land = staged.is_none() && Path::new(&file).starts_with(paths::LANDS);
            if is_unchanged || built.contains(&file) || shipped_hashes.contains(&hash) {
                plan.own.add(&file, &hash);
            } else if is_from_release_1 || is_of_removed_land {
                plan.to_set_aside.push(file);
            }
        }
        // The config goes last, so that a folder is still known for a shipment after a kill.
        plan.to_set_aside.sort_by_key(|file| file == paths::CONFIG);
        plan.check_nothing_is_in_the_way()?;
        Ok(plan)
    }

    fn check_nothing_is_in_the_way(&self) -> Result<(), Error> {
        let mut leaving = BTreeSet::new();
        for file in self.own.files.keys().chain(&self.to_set_aside) {
            leaving.insert(self.out.join(file));
        }
        for file in self.staging.files.keys() {
            for folder in folders_above(self.out, file) {
                // A link counts as a file: what lies beyond it is not part of the shipment.
                let is_file = fs::symlink_metadata(&folder).is_ok_and(|found| !found.is_dir());
                if is_file && !leaving.contains(&folder) {
                    return Err(Error::in_the_way(&folder));
                }
            }
            // The last shipment may have had a folder where this one has a file.
            let entries = WalkDir::new(self.out.join(file)).follow_root_links(false);
            for entry in entries.into_iter().filter_map(Result::ok) {
                if !entry.file_type().is_dir() && !leaving.contains(entry.path()) {
                    return Err(Error::in_the_way(entry.path()));
                }
            }
        }
        Ok(())
    }

    /// Makes the change, and returns the folder of the files that it set aside, if any. It only
    /// renames and deletes, so it is quick, and is not cancelled half way.
    pub fn carry_out(self) -> Result<Option<PathBuf>, Error> {
        let set_aside = self.set_aside()?;

        // Wherever this is killed, the manifest covers both the old files and the new.
        let mut during = self.own.clone();
        let mut after = Manifest::default();
        for (file, staged) in &self.staging.files {
            during.add(file, &staged.hash);
            after.add(file, &staged.hash);
        }
        during.write(self.out)?;

        for file in self.own.files.keys() {
            if !after.files.contains_key(file) {
                let path = self.out.join(file);
                files::remove(&path)?;
                remove_empty_folders_above(self.out, file);
            }
        }
        for (file, staged) in &self.staging.files {
            move_file(&staged.copy, &self.out.join(file))?;
        }
        after.write(self.out)?;
        Ok(set_aside)
    }

    fn set_aside(&self) -> Result<Option<PathBuf>, Error> {
        if self.to_set_aside.is_empty() {
            return Ok(None);
        }
        let folder = (1..=u32::MAX)
            .map(|number| self.out.join(format!("replaced{number}")))
            .find(|folder| !folder.exists())
            .expect("no folder has that many entries");
        for file in &self.to_set_aside {
            move_file(&self.out.join(file), &folder.join(file))?;
            remove_empty_folders_above(self.out, file);
        }
        Ok(Some(folder))
    }
}

/// The files under `data/` that a shipment with this `report` had, as far as the report shows. Left
/// behind, those of a land that is gone could fail the game's boot.
fn loose_files_of(report: &Report) -> Vec<String> {
    let mut files = Vec::new();
    for (island, measurement) in report.islands() {
        if let Island::Land(id) = &island {
            files.push(paths::template(id));
            files.push(island.cells());
            continue;
        }
        for (file, hash) in &measurement.sources {
            if hash != report::ABSENT {
                files.push(file.clone());
            }
        }
    }
    files
}

/// The id of the land, if `file` is the path of a pack in a shipped folder.
fn land_of_pack(file: &str) -> Option<&str> {
    let name = file.strip_prefix(SHIPPED_PACKS)?;
    name.strip_prefix("/Land_")?.strip_suffix(".pack")
}

/// The folders between `out` and its `file`, deepest first.
fn folders_above(out: &Path, file: &str) -> impl Iterator<Item = PathBuf> {
    let folders = Path::new(file).ancestors().skip(1);
    folders
        .filter(|folder| !folder.as_os_str().is_empty())
        .map(move |folder| out.join(folder))
}

/// Whether `file` is a regular file of `out` that is reached through no link.
fn is_plain_file(out: &Path, file: &str) -> bool {
    let is_file = fs::symlink_metadata(out.join(file)).is_ok_and(|found| found.is_file());
    is_file && !folders_above(out, file).any(|folder| folder.is_symlink())
}

fn remove_empty_folders_above(out: &Path, file: &str) {
    for folder in folders_above(out, file) {
        if fs::remove_dir(folder).is_err() {
            break;
        }
    }
}

fn move_file(from: &Path, to: &Path) -> Result<(), Error> {
    if let Some(folder) = to.parent() {
        fs::create_dir_all(folder).map_err(Error::file(folder))?;
    }
    // A rename cannot replace a folder, and the plan has found no file in this one.
    if to.is_dir() {
        fs::remove_dir_all(to).map_err(Error::file(to))?;
    }
    files::rename(from, to).map_err(Error::file(to))
}
