//! [`Plan`]: what each file of a merge is to hold.

use super::{Resolution, commits::Commits, file, untangle::untangle};
use crate::{
    Conflict, Error, Island, Merged, Side,
    edits::pool,
    files,
    formats::merge::Versions,
    git::{Files, Git},
};
use driftlands::rules::defs::{self, Config, paths};
use driftlands_project::files::conflict_line;
use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

pub struct Plan<'a> {
    git: &'a Git,
    root: &'a Path,
    pub side: Side,
    /// The files of the index that have no conflict.
    clean: Files,
    /// The files that have been edited since they were put in the index.
    edited: BTreeSet<String>,
    /// `None` deletes a file.
    pub files: BTreeMap<String, Option<Vec<u8>>>,
    pub resolution: Resolution,
}

impl<'a> Plan<'a> {
    /// It is `None` if there is no merge to finish.
    pub fn make(git: &'a Git, root: &'a Path, prefer: Option<Side>) -> Result<Option<Self>, Error> {
        let [clean, base, ours, mut theirs] = git.stages()?;
        let mut unmerged = base.clone();
        unmerged.extend(ours.clone());
        unmerged.extend(theirs.clone());
        theirs.retain(|file, _| is_data(file));
        // Of a file that each side renamed, both stages hold git's own merge, which no commit has.
        let mut committed = theirs.clone();
        committed.retain(|_, id| !ours.values().any(|our_id| our_id == id));
        let commits = Commits::find(git, &committed, !unmerged.is_empty())?;
        if commits.is_none() && unmerged.is_empty() {
            return Ok(None);
        }
        let edited = git.text(&["diff", "--name-only", "--relative", "-z"])?;
        let mut plan = Self {
            git,
            root,
            side: prefer.unwrap_or(Side::Ours),
            clean,
            edited: edited.split_terminator('\0').map(String::from).collect(),
            files: BTreeMap::new(),
            resolution: Resolution::default(),
        };
        if let Some(commits) = &commits {
            untangle(&mut plan, commits, &unmerged)?;
            for file in Vec::from_iter(plan.clean.keys().filter(|it| is_data(it)).cloned()) {
                plan.redo(&file, commits)?;
            }
        }
        let stages = Versions { base, ours, theirs };
        for file in unmerged.into_keys() {
            if !is_data(&file) {
                plan.resolution.others.push(file);
            } else if !plan.files.contains_key(&file) {
                plan.resolve(&file, stages.as_ref().map(|files| files.get(&file)))?;
            }
        }
        plan.unpool_deleted_lands();
        Ok(Some(plan))
    }

    /// Takes out of the pool each land that the plan deletes, such as one of a land's two new names.
    fn unpool_deleted_lands(&mut self) {
        let planned = self.files.get(paths::CONFIG).cloned();
        let bytes = planned.unwrap_or_else(|| self.on_disk(paths::CONFIG));
        let Ok(merged) = defs::parse::<Config>(paths::CONFIG, &bytes.unwrap_or_default()) else {
            return;
        };
        let mut config = merged.clone();
        for (file, bytes) in &self.files {
            if let (Some(Island::Land(id)), None) = (Island::of_prefab(Path::new(file)), bytes) {
                pool::take_out(&mut config, &id);
            }
        }
        if config != merged {
            let bytes = defs::to_json(&config).into_bytes();
            self.files.insert(paths::CONFIG.to_owned(), Some(bytes));
        }
    }

    /// Whether `file` will hold the merge's outcome, and no work that git has not been given.
    pub fn is_merged(&self, file: &str) -> bool {
        match self.files.get(file) {
            Some(bytes) => bytes.is_some(),
            None => self.clean.contains_key(file) && !self.edited.contains(file),
        }
    }

    /// The files of the index that have no conflict.
    pub fn index(&self) -> &Files {
        &self.clean
    }

    /// Merges again a file that git has merged by lines, which can give a wrong length or index.
    fn redo(&mut self, file: &str, commits: &Commits) -> Result<(), Error> {
        if !file::EXTENSIONS.contains(&files::extension(file).as_str())
            || file::island_of_cells(file).is_some()
            || self.files.contains_key(file)
        {
            return Ok(());
        }
        let ids = commits.versions_of(file);
        if ids.agreed().is_some() {
            return Ok(());
        }
        let (Some(texts), Some(now)) = (self.read_all(ids, file)?, self.on_disk(file)) else {
            return Ok(());
        };
        let texts = texts.as_ref().map(Vec::as_slice);
        // Anything else is the driver's work, or a person's.
        if self.is_by_lines(texts, &now)?
            && let Ok(merged) = file::merge(self.root, file, texts, Some(self.side))
            && (!is_same_text(&merged.bytes, &now) || !merged.conflicts.is_empty())
        {
            self.add(file, merged);
        }
        Ok(())
    }

    fn is_by_lines(&self, texts: Versions<&[u8]>, now: &[u8]) -> Result<bool, Error> {
        for flags in [&[][..], &["--diff-algorithm=histogram"]] {
            let (merged, is_clean) = self.git.merge_lines(texts.all(), flags)?;
            if is_clean && is_same_text(&merged, now) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether `file` holds one side of the contents `ids`, or what git or the driver makes of them.
    pub fn is_gits_work(&self, file: &str, ids: Versions<Option<&String>>) -> Result<bool, Error> {
        let Some(now) = self.on_disk(file) else {
            return Ok(false);
        };
        for id in [ids.ours, ids.theirs] {
            if let Some(text) = self.read(id, file)?
                && is_same_text(&text, &now)
            {
                return Ok(true);
            }
        }
        let Some(texts) = self.read_all(ids, file)? else {
            return Ok(false);
        };
        let texts = texts.as_ref().map(Vec::as_slice);
        let merged = file::merge(self.root, file, texts, None);
        let is_drivers = merged.is_ok_and(|merged| is_same_text(&merged.bytes, &now));
        Ok(is_drivers || self.is_by_lines(texts, &now)?)
    }

    /// Merges a file that git has marked as a conflict.
    fn resolve(&mut self, file: &str, ids: Versions<Option<&String>>) -> Result<(), Error> {
        let ours = self.read(ids.ours, file)?;
        // Git leaves markers, or else our version. So a file with neither was mended by hand.
        if let (Some(now), Some(ours)) = (self.on_disk(file), &ours)
            && ids.theirs.is_some()
            && conflict_line(&now).is_none()
            && !is_same_text(&now, ours)
        {
            self.files.insert(file.to_owned(), Some(now));
            return Ok(());
        }
        self.merge(file, ids)
    }

    /// Plans that `file` holds the merge of the contents that have these `ids`.
    pub fn merge(&mut self, file: &str, ids: Versions<Option<&String>>) -> Result<(), Error> {
        if let Some(id) = ids.agreed() {
            return self.take(file, id);
        }
        let is_in_both = ids.ours.is_some() && ids.theirs.is_some();
        // The export replaces it.
        if is_in_both && file::island_of_cells(file).is_some() {
            return self.take(file, ids.ours);
        }
        let mut cause = "both sides made it".to_owned();
        if let Some(texts) = self.read_all(ids, file)? {
            let texts = texts.as_ref().map(Vec::as_slice);
            match file::merge(self.root, file, texts, Some(self.side)) {
                Ok(merged) => {
                    self.add(file, merged);
                    return Ok(());
                }
                Err(problem) => cause = problem,
            }
        } else if !is_in_both {
            cause = "one side removed it".to_owned();
        }
        self.conflict(file, format!("the whole file ({cause})"));
        self.take(file, ids.of(self.side))
    }

    /// Plans that `file` holds the contents that have `id`, or is deleted.
    pub fn take(&mut self, file: &str, id: Option<&String>) -> Result<(), Error> {
        let bytes = self.read(id, file)?;
        self.files.insert(file.to_owned(), bytes);
        Ok(())
    }

    fn add(&mut self, file: &str, merged: Merged) {
        for conflict in merged.conflicts {
            self.conflict(file, conflict.place);
        }
        for note in merged.notes {
            self.resolution.notes.push(format!("{file}: {note}"));
        }
        self.files.insert(file.to_owned(), Some(merged.bytes));
    }

    pub fn conflict(&mut self, file: &str, place: String) {
        let conflict = (file.to_owned(), Conflict { place });
        self.resolution.conflicts.push(conflict);
    }

    pub fn on_disk(&self, file: &str) -> Option<Vec<u8>> {
        files::read(&self.root.join(file)).ok()
    }

    pub fn read(&self, id: Option<&String>, file: &str) -> Result<Option<Vec<u8>>, Error> {
        id.map(|id| self.git.checked_out(id, file)).transpose()
    }

    /// `None` unless `file` has all three versions.
    fn read_all(
        &self,
        ids: Versions<Option<&String>>,
        file: &str,
    ) -> Result<Option<Versions<Vec<u8>>>, Error> {
        let texts = Versions {
            base: self.read(ids.base, file)?,
            ours: self.read(ids.ours, file)?,
            theirs: self.read(ids.theirs, file)?,
        };
        Ok(texts.transpose())
    }
}

fn is_data(file: &str) -> bool {
    file.starts_with("data/")
}

/// Whether two texts differ only in the ends of their lines.
pub fn is_same_text(first: &[u8], second: &[u8]) -> bool {
    let is_kept = |byte: &&u8| **byte != b'\r';
    let first = first.iter().filter(is_kept);
    first.eq(second.iter().filter(is_kept))
}
