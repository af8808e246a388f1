//! Tells an island's own resources from the shared assets that it uses.
//!
//! A shared asset is a file outside the islands' folders, with all that is embedded in it. Two sorts
//! of such files go with the island all the same: those that its tiles are drawn with, and those
//! that use a file of an island, which they would otherwise keep in memory.

use driftlands_rules::defs::paths;
use std::path::Path;

/// One resource that a prefab needs. The prefab itself is the first of a list.
pub struct Link<'a> {
    /// `None` if it is embedded.
    pub file: Option<&'a Path>,
    pub is_tile_set: bool,
    /// The indices of the resources that it refers to.
    pub uses: Vec<usize>,
}

/// Whether `file` is in the folder of home or of a land.
pub fn is_in_island(file: &Path) -> bool {
    file.starts_with(paths::LANDS) || file.starts_with(paths::HOME)
}

/// For each of `links`, whether it is a shared asset or a part of one.
pub fn find(links: &[Link]) -> Vec<bool> {
    let Some(prefab) = links.first() else {
        return Vec::new();
    };
    let mut is_bound = vec![false; links.len()];
    if prefab.file.is_some_and(is_in_island) {
        let uses = prefab.uses.iter().copied();
        is_bound = reached_from(links, uses.filter(|&index| links[index].is_tile_set));
    }
    for (is_bound, link) in is_bound.iter_mut().zip(links) {
        *is_bound |= link.file.is_some_and(is_in_island);
    }
    let files = (0..links.len()).filter(|&index| links[index].file.is_some());
    let shared_files = files.filter(|&index| {
        let reached = reached_from(links, [index]);
        !(0..links.len()).any(|other| reached[other] && is_bound[other])
    });
    reached_from(links, shared_files)
}

fn reached_from(links: &[Link], starts: impl IntoIterator<Item = usize>) -> Vec<bool> {
    let mut reached = vec![false; links.len()];
    let mut to_visit: Vec<usize> = starts.into_iter().collect();
    while let Some(index) = to_visit.pop() {
        if !std::mem::replace(&mut reached[index], true) {
            to_visit.extend(&links[index].uses);
        }
    }
    reached
}
