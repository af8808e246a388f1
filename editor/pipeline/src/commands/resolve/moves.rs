//! Merging the lands that a side has made, renamed or removed.
//!
//! Git pairs files by their paths and by how alike they are, and the files of any two lands are alike.
//! So it can put an edit of a removed land into a new one. Here a land is known by its prefab's id.

use super::{commits::Commits, plan::Plan};
use crate::{Error, Island, Side, formats::merge::Versions, git::Files};
use std::collections::{BTreeMap, BTreeSet};

/// A land that is not in the same folder in all three commits.
struct Move {
    folders: Versions<Option<String>>,
    /// Its files in each commit, by their paths from its folder.
    files: Versions<Files>,
}

impl Move {
    fn list(commits: &Commits) -> Vec<Self> {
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

    fn places(&self) -> impl Iterator<Item = &String> {
        self.folders.as_ref().all().into_iter().flatten()
    }

    /// The side that made this land, if just one did.
    fn maker(&self) -> Option<Side> {
        match self.folders.as_ref().all() {
            [None, Some(_), None] => Some(Side::Ours),
            [None, None, Some(_)] => Some(Side::Theirs),
            _ => None,
        }
    }

    /// What the two sides did that cannot both be kept.
    fn dispute(&self) -> Option<&'static str> {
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

    /// Whether the file `name` has an edit of the side that is not `mover`, which git may misplace.
    fn has_loose_edit(&self, name: &str, mover: Side) -> bool {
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

fn folders_by_id(files: &Files) -> BTreeMap<String, String> {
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

fn files_in(files: &Files, folder: Option<&String>) -> Files {
    let Some(folder) = folder else {
        return Files::new();
    };
    let start = format!("{folder}/");
    let inside = files.range(start.clone()..);
    inside
        .map_while(|(file, id)| Some((file.strip_prefix(&start)?.to_owned(), id.clone())))
        .collect()
}

/// Plans the files of each moved land that git has left unmerged or has mixed with another.
pub fn plan(plan: &mut Plan, commits: &Commits, unmerged: &Files) -> Result<(), Error> {
    let moves = Move::list(commits);
    let is_unmerged = |land: &Move| {
        let has_conflict = |folder| !files_in(unmerged, Some(folder)).is_empty();
        land.places().any(has_conflict)
    };
    let mut tangled = BTreeSet::new();
    let mut is_a_new_land_tangled = false;
    for land in &moves {
        let is_tangled = match land.maker() {
            Some(maker) => is_unmerged(land) || is_mixed(plan, land, maker, &moves),
            None => is_unmerged(land) && land.dispute().is_some(),
        };
        if is_tangled {
            tangled.extend(land.places());
            is_a_new_land_tangled |= land.maker().is_some();
        }
    }
    // What git put into a new land is missing from one of the old ones.
    if is_a_new_land_tangled {
        let old = moves.iter().filter(|land| land.folders.base.is_some());
        tangled.extend(old.flat_map(Move::places));
    }
    let is_tangled = |land: &&Move| land.places().any(|folder| tangled.contains(folder));
    let lands = Vec::from_iter(moves.iter().filter(is_tangled));

    for folder in lands.iter().flat_map(|land| land.places()) {
        let mut names = files_in(plan.index(), Some(folder));
        names.extend(files_in(unmerged, Some(folder)));
        for name in names.keys() {
            plan.files.insert(format!("{folder}/{name}"), None);
        }
    }
    for land in &lands {
        place(plan, land, &lands)?;
    }
    Ok(())
}

/// Whether the new `land` holds what seems to be the other side's edit of one of `moves`.
fn is_mixed(plan: &Plan, land: &Move, maker: Side, moves: &[Move]) -> bool {
    let merged = files_in(plan.index(), land.folders.as_ref().of(maker).as_ref());
    land.files.as_ref().of(maker).iter().any(|(name, id)| {
        let is_other = merged.get(name).is_some_and(|merged| merged != id);
        is_other && moves.iter().any(|old| old.has_loose_edit(name, maker))
    })
}

/// The folder that `land` is to have, unless another of the lands takes it.
fn outcome(land: &Move, side: Side) -> Option<&String> {
    let folders = land.folders.as_ref();
    match land.dispute() {
        Some(_) => folders.of(side).as_ref(),
        None => folders.agreed()?.as_ref(),
    }
}

fn place(plan: &mut Plan, land: &Move, lands: &[&Move]) -> Result<(), Error> {
    let side = plan.side;
    if let (Some(dispute), Some(folder)) = (land.dispute(), land.places().next()) {
        plan.conflict(folder, format!("the whole land, which {dispute}"));
        let is_removed = land.folders.as_ref().all().contains(&&None);
        if is_removed && outcome(land, side).is_some() {
            plan.resolution.notes.push(format!(
                "{folder} is kept, but the side that removed it may have taken it out of the pool."
            ));
        }
    }
    let Some(folder) = outcome(land, side) else {
        return Ok(());
    };
    let rivals = lands.iter().filter(|it| outcome(it, side) == Some(folder));
    if rivals.count() > 1 && land.folders.as_ref().of(side).as_ref() != Some(folder) {
        plan.conflict(folder, "the whole land, which each side made".to_owned());
        return Ok(());
    }
    let files = land.files.as_ref();
    let is_in_both = land.folders.ours.is_some() && land.folders.theirs.is_some();
    for name in BTreeSet::from_iter(files.all().into_iter().flat_map(BTreeMap::keys)) {
        let file = format!("{folder}/{name}");
        let ids = files.map(|files| files.get(name));
        if is_in_both {
            plan.merge(&file, ids)?;
        } else {
            plan.take(&file, ids.ours.or(ids.theirs))?;
        }
    }
    Ok(())
}
