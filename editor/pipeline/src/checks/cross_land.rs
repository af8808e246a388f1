//! The rules that compare one island with another.

use crate::{Island, formats::report::Report};
use driftlands::rules::Finding;
use std::collections::{HashMap, hash_map::Entry};

pub const COPIED_FOLDER_FIX: &str = "If a land was copied by hand, make it again with `lands new NEW --from COPY`, and delete the copy.";

pub fn findings(report: &Report) -> Vec<Finding> {
    let mut findings = Vec::new();
    let (mut owners, mut atlas_files, mut atlas_bytes) =
        (HashMap::new(), HashMap::new(), HashMap::new());
    for (island, measure) in report.islands() {
        let mut shared = measure
            .embedded
            .iter()
            .filter_map(|(id, name)| Some((name, first(&mut owners, id, island.clone())?)));
        if let Some((name, other)) = shared.next() {
            let more = match shared.count() {
                0 => String::new(),
                count => format!(", and so do {count} more of its parts"),
            };
            for (island, other) in [(&island, &other), (&other, &island)] {
                let message = format!(
                    "`{island}` shares the id of {name} with `{other}`{more}, so whichever loads second shows the other's. {COPIED_FOLDER_FIX}"
                );
                findings.push(island.label(Finding::error("prefab.shared", message)));
            }
        }
        for atlas in &measure.atlases {
            let same_bytes = measure
                .sources
                .get(&atlas.file)
                .and_then(|hash| first(&mut atlas_bytes, hash, (island.clone(), &atlas.file)));
            let finding = match (
                first(&mut atlas_files, &atlas.file, island.clone()),
                same_bytes,
            ) {
                (Some(other), _) => by_reference(&island, &other, &atlas.file),
                (None, Some((other, file))) if island != Island::Home && other != island => {
                    let message = format!(
                        "The atlas of `{island}` has the same bytes as {file} of `{other}`, so both are paid for. Repaint one, if that was not meant."
                    );
                    Finding::warning("atlas.duplicate", message)
                }
                _ => continue,
            };
            findings.push(island.label(finding.file(&atlas.file)));
        }
    }
    findings
}

fn by_reference(island: &Island, other: &Island, file: &str) -> Finding {
    let message = format!(
        "`{island}` and `{other}` both use {file}, so neither can unload it. Give each an atlas and a tile set of its own."
    );
    Finding::error("atlas.duplicate", message)
}

/// Whoever had `key` first, unless `value` is the first.
fn first<K: std::hash::Hash + Eq, V: Clone>(
    seen: &mut HashMap<K, V>,
    key: K,
    value: V,
) -> Option<V> {
    match seen.entry(key) {
        Entry::Occupied(entry) => Some(entry.get().clone()),
        Entry::Vacant(entry) => {
            entry.insert(value);
            None
        }
    }
}
