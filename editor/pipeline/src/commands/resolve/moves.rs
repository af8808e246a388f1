//! [`Move`]: a land that a side has made, renamed or removed.
//!
//! Git pairs files by their paths and by how alike they are, and the files of any two lands are alike.
//! So it can put an edit of a removed land into a new one. Here a land is known by its prefab's id.

use super::commits::{Commits, folders_by_id};
use crate::{Side, formats::merge::Versions, git::Files};
use std::collections::{BTreeMap, BTreeSet};

/// A land that is not in the same folder in all three commits.
pub struct Move {
    pub folders: Versions<Option<String>>,
    /// Its files in each commit, by their paths from its folder.
    pub files: Versions<Files>,
}

impl Move {
    pub fn list(commits: &Commits) -> Vec<Self> {
        let folders = commits.0.as_ref().map(folders_by_id);
        let ids = folders.as_ref().all().into_iter().flat_map(BTreeMap::keys);
        let mut moves = Vec::new();
        for id in BTreeSet::from_iter(ids) {
            let folders = folders.as_ref().map(|folders| folders.get(id).cloned());
            if folders.ours == folders.base && folders.theirs == folders.base {
                continue;
            }
            let files = Versions {
                base: files_in(&commits.0.base, folders.base.as_ref()),
                ours: files_in(&commits.0.ours, folders.ours.as_ref()),
                theirs: files_in(&commits.0.theirs, folders.theirs.as_ref()),
            };
            moves.push(Self { folders, files });
        }
        moves
    }

    pub fn places(&self) -> impl Iterator<Item = &String> {
        self.folders.as_ref().all().into_iter().flatten()
    }

    /// The side that made this land, if just one did.
    pub fn maker(&self) -> Option<Side> {
        match self.folders.as_ref().all() {
            [None, Some(_), None] => Some(Side::Ours),
            [None, None, Some(_)] => Some(Side::Theirs),
            _ => None,
        }
    }

    /// What the two sides did that cannot both be kept.
    pub fn dispute(&self) -> Option<&'static str> {
        let is_changed = |side| {
            let folders = self.folders.as_ref();
            folders.of(side) != folders.base || self.files.as_ref().of(side) != &self.files.base
        };
        match self.folders.as_ref().all() {
            [Some(_), Some(_), None] if is_changed(Side::Ours) => Some("one side removed"),
            [Some(_), None, Some(_)] if is_changed(Side::Theirs) => Some("one side removed"),
            _ if self.folders.as_ref().agreed().is_none() => Some("each side renamed"),
            _ => None,
        }
    }

    /// The folder that the land is to have, unless another land takes that.
    pub fn outcome(&self, side: Side) -> Option<&String> {
        let folders = self.folders.as_ref();
        match self.dispute() {
            Some(_) => folders.of(side).as_ref(),
            None => folders.agreed()?.as_ref(),
        }
    }

    /// Whether the file `name` has an edit of the side that is not `mover`, which git may misplace.
    pub fn has_loose_edit(&self, name: &str, mover: Side) -> bool {
        let editor = match mover {
            Side::Ours => Side::Theirs,
            Side::Theirs => Side::Ours,
        };
        let ids = self.files.as_ref().map(|files| files.get(name));
        ids.base.is_some()
            && ids.of(editor).is_some_and(|id| Some(id) != ids.base)
            && self.folders.as_ref().of(mover) != &self.folders.base
    }
}

/// The `files` in `folder`, by their paths from it.
pub fn files_in(files: &Files, folder: Option<&String>) -> Files {
    let Some(folder) = folder else {
        return Files::new();
    };
    let start = format!("{folder}/");
    let inside = files.range(start.clone()..);
    inside
        .map_while(|(file, id)| Some((file.strip_prefix(&start)?.to_owned(), id.clone())))
        .collect()
}
