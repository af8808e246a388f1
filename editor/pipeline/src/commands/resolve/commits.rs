//! [`Commits`]: the three commits that git is merging, or has just merged.

use crate::{
    Error, Island,
    formats::merge::Versions,
    git::{Files, Git},
};
use std::collections::BTreeMap;

pub struct Commits(pub Versions<Files>);

impl Commits {
    /// `their_files` has their version of each file that has a conflict. It gives `None` where git
    /// keeps no record of the commits, as for `git merge --squash`.
    pub fn find(
        git: &Git,
        their_files: &Files,
        has_conflicts: bool,
    ) -> Result<Option<Self>, Error> {
        let common = |ours: &str, theirs: &str| git.text(&["merge-base", ours, theirs]).ok();
        let mut candidates = vec![
            (common("HEAD", "MERGE_HEAD"), "HEAD", "MERGE_HEAD"),
            (git.commit("CHERRY_PICK_HEAD^"), "HEAD", "CHERRY_PICK_HEAD"),
            (git.commit("REVERT_HEAD"), "HEAD", "REVERT_HEAD^"),
        ];
        if has_conflicts {
            candidates.push((git.commit("REBASE_HEAD^"), "HEAD", "REBASE_HEAD"));
            candidates.push((git.commit("refs/stash^"), "HEAD", "refs/stash"));
        } else {
            candidates.push((common("HEAD^1", "HEAD^2"), "HEAD^1", "HEAD^2"));
        }
        for (base, ours, theirs) in candidates {
            let Some(base) = base else {
                continue;
            };
            let theirs = git.files_of(theirs)?;
            // A stash, or what a rebase left behind, may have nothing to do with these conflicts.
            let is_theirs = |id| theirs.values().any(|other| other == id);
            if their_files.values().all(is_theirs) {
                return Ok(Some(Self(Versions {
                    base: git.files_of(&base)?,
                    ours: git.files_of(ours)?,
                    theirs,
                })));
            }
        }
        Ok(None)
    }

    /// The folder that `land` has in each commit. A renamed land is known by its prefab's id.
    fn folders_of(&self, land: &Island) -> Versions<Option<String>> {
        let meta = format!("{}.meta", land.prefab());
        let ids = self.0.as_ref().map(|files| files.get(&meta)).all();
        self.0.as_ref().map(|files| {
            if files.contains_key(&meta) {
                return Some(land.folder());
            }
            let mut folders = folders_by_id(files);
            ids.iter().flatten().find_map(|&id| folders.remove(id))
        })
    }

    /// The id of the contents of `file` in each commit.
    pub fn versions_of(&self, file: &str) -> Versions<Option<&String>> {
        let commits = self.0.as_ref();
        let Some(island) = Island::owning(file) else {
            return commits.map(|files| files.get(file));
        };
        let name = &file[island.folder().len()..];
        let paths = self.folders_of(&island);
        let paths = paths.map(|folder| folder.unwrap_or(island.folder()) + name);
        Versions {
            base: commits.base.get(&paths.base),
            ours: commits.ours.get(&paths.ours),
            theirs: commits.theirs.get(&paths.theirs),
        }
    }
}

pub fn folders_by_id(files: &Files) -> BTreeMap<String, String> {
    let mut folders = BTreeMap::new();
    for (file, id) in files {
        if let Some(land) = Island::owning(file)
            && *file == format!("{}.meta", land.prefab())
        {
            folders.insert(id.clone(), land.folder());
        }
    }
    folders
}
