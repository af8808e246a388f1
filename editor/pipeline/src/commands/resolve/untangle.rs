//! Planning the files of each moved land that git has left unmerged, or has mixed with another.

use super::{
    commits::Commits,
    file,
    moves::{Move, files_in},
    plan::{Plan, is_same_text},
};
use crate::{Error, Island, Side, commands::rename, formats::merge::Versions, git::Files};
use driftlands_project::files::conflict_line;
use std::collections::{BTreeMap, BTreeSet};

pub fn untangle(plan: &mut Plan, commits: &Commits, unmerged: &Files) -> Result<(), Error> {
    let moves = Move::list(commits);
    let lands = tangled(plan, commits, &moves, unmerged)?;
    let mut present = BTreeSet::new();
    for folder in lands.iter().flat_map(|land| land.places()) {
        let mut names = files_in(plan.index(), Some(folder));
        names.extend(files_in(unmerged, Some(folder)));
        present.extend(names.keys().map(|name| format!("{folder}/{name}")));
    }
    for file in &present {
        plan.files.insert(file.clone(), None);
    }
    for (land, folder) in lands.iter().zip(choose_folders(plan, &lands)) {
        if let Some(folder) = folder {
            place(plan, land, folder)?;
        }
    }
    for file in present {
        if let Some(now) = hand_edit(plan, commits, &moves, &file)? {
            check_can_keep(plan, commits, &file, unmerged)?;
            plan.files.insert(file, Some(now));
        }
    }
    Ok(())
}

fn tangled<'a>(
    plan: &Plan,
    commits: &Commits,
    moves: &'a [Move],
    unmerged: &Files,
) -> Result<Vec<&'a Move>, Error> {
    let mut folders = BTreeSet::new();
    for land in moves {
        let has_conflict = |folder| !files_in(unmerged, Some(folder)).is_empty();
        let is_unmerged = land.places().any(has_conflict);
        let Some(maker) = land.maker() else {
            if is_unmerged && land.dispute().is_some() {
                folders.extend(land.places());
            }
            continue;
        };
        if is_unmerged || is_mixed(plan, commits, land, maker, moves)? {
            folders.extend(land.places());
            // What git put into a new land is missing from one of the old ones.
            let old = moves.iter().filter(|land| land.folders.base.is_some());
            folders.extend(old.flat_map(Move::places));
        }
    }
    // Every folder of a tangled land is planned anew, which tangles any other land that has it.
    loop {
        let is_tangled = |land: &&Move| land.places().any(|folder| folders.contains(folder));
        let lands = Vec::from_iter(moves.iter().filter(is_tangled));
        let count = folders.len();
        folders.extend(lands.iter().copied().flat_map(Move::places));
        if folders.len() == count {
            return Ok(lands);
        }
    }
}

/// Whether git has given the new `land` the other side's edit of one of `moves`.
fn is_mixed(
    plan: &Plan,
    commits: &Commits,
    land: &Move,
    maker: Side,
    moves: &[Move],
) -> Result<bool, Error> {
    for folder in land.places() {
        for (name, id) in land.files.as_ref().of(maker) {
            let file = format!("{folder}/{name}");
            if plan.index().get(&file) == Some(id) {
                continue;
            }
            for old in moves.iter().filter(|old| old.has_loose_edit(name, maker)) {
                if plan.is_gits_work(&file, paired(commits, old, &file, name))? {
                    return Ok(true);
                }
            }
        }
    }
    Ok(false)
}

/// The versions that git merges into `file` if it takes that for the file `name` of `land`.
fn paired<'a>(
    commits: &'a Commits,
    land: &'a Move,
    file: &str,
    name: &str,
) -> Versions<Option<&'a String>> {
    Versions {
        base: land.files.base.get(name),
        ours: commits.0.ours.get(file).or(land.files.ours.get(name)),
        theirs: commits.0.theirs.get(file).or(land.files.theirs.get(name)),
    }
}

/// Where each of `lands` goes. One that loses a folder to another is as the preferred side has it.
fn choose_folders<'a>(plan: &mut Plan, lands: &[&'a Move]) -> Vec<Option<&'a String>> {
    let side = plan.side;
    let mut folders = Vec::new();
    for land in lands {
        let outcome = land.outcome(side);
        folders.push(outcome);
        let (Some(dispute), Some(folder)) = (land.dispute(), land.places().next()) else {
            continue;
        };
        plan.conflict(folder, format!("the whole land, which {dispute}"));
        if outcome.is_some() && land.folders.as_ref().all().contains(&&None) {
            plan.resolution.notes.push(format!(
                "{folder} is kept, but the side that removed it may have taken it out of the pool."
            ));
        }
    }
    let preferred = |index: usize| lands[index].folders.as_ref().of(side).as_ref();
    loop {
        let loser = folders.iter().enumerate().find_map(|(index, &folder)| {
            let is_shared = folders.iter().filter(|other| **other == folder).count() > 1;
            let is_lost = is_shared && folder != preferred(index);
            Some((index, folder.filter(|_| is_lost)?))
        });
        let Some((index, folder)) = loser else {
            return folders;
        };
        plan.conflict(folder, "the whole land, which each side made".to_owned());
        folders[index] = preferred(index);
    }
}

fn place(plan: &mut Plan, land: &Move, folder: &str) -> Result<(), Error> {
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
    // A rename that has given way to another land must not leave its key or its record behind.
    let template = format!("{folder}/{}", rename::TEMPLATE_FILE);
    if land
        .outcome(plan.side)
        .is_some_and(|wanted| wanted != folder)
        && let Some(Island::Land(id)) = Island::owning(&template)
        && let Some(Some(bytes)) = plan.files.get_mut(&template)
    {
        *bytes = rename::taken_back(bytes, &id);
    }
    Ok(())
}

/// What `file` holds, if someone has edited it since git merged.
fn hand_edit(
    plan: &Plan,
    commits: &Commits,
    moves: &[Move],
    file: &str,
) -> Result<Option<Vec<u8>>, Error> {
    let (Some(now), Some(island)) = (plan.on_disk(file), Island::owning(file)) else {
        return Ok(None);
    };
    if conflict_line(&now).is_some() || file::island_of_cells(file).is_some() {
        return Ok(None);
    }
    let name = &file[island.folder().len() + 1..];
    for land in moves {
        if plan.is_gits_work(file, paired(commits, land, file, name))? {
            return Ok(None);
        }
    }
    Ok(Some(now))
}

/// Refuses if a hand edit of `file` would be deleted, or would stand in the place of a side's edit.
fn check_can_keep(
    plan: &Plan,
    commits: &Commits,
    file: &str,
    unmerged: &Files,
) -> Result<(), Error> {
    if let Some(planned) = &plan.files[file] {
        if unmerged.contains_key(file) {
            return Ok(());
        }
        for id in [commits.0.ours.get(file), commits.0.theirs.get(file)] {
            if let Some(text) = plan.read(id, file)?
                && is_same_text(&text, planned)
            {
                return Ok(());
            }
        }
    }
    Err(Error::Refused(format!(
        "{file} was edited after git merged, but git had mixed up its land with another. Move it \
         out of data/, run this again, and then make that edit once more."
    )))
}
