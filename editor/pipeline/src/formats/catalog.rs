//! Which file under `data/` has which id, by the `.meta` files.

use crate::{
    Island,
    files::{encoding_problem, extension, walk},
};
use driftlands::rules::Finding;
use fyrox::{
    asset::{io::FsResourceIo, metadata::ResourceMetadata},
    core::{futures::executor::block_on, uuid::Uuid},
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fs, path::Path};

/// The files of an island that are useless with no `.meta`.
const RESOURCES: [&str; 4] = ["rgs", "tileset", "png", "dds"];

/// An id has several files only by mistake.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Catalog(BTreeMap<Uuid, Vec<String>>);

impl Catalog {
    /// Also gives what is wrong with the `.meta` files of islands.
    pub fn scan(root: &Path) -> (Self, Vec<Finding>) {
        let (mut catalog, mut findings) = (Self::default(), Vec::new());
        let mut note = |file: &str, message: String| {
            findings.extend(
                Island::owning(file)
                    .map(|island| island.label(Finding::error("prefab.meta", message).file(file))),
            );
        };
        let files = walk(root, "data");
        for file in &files {
            if let Some(resource) = file.strip_suffix(".meta") {
                match block_on(ResourceMetadata::load_from_file_async(
                    &root.join(file),
                    &FsResourceIo,
                )) {
                    Ok(meta) => catalog
                        .0
                        .entry(meta.resource_id)
                        .or_default()
                        .push(resource.to_owned()),
                    Err(_) => {
                        let cause =
                            encoding_problem(&fs::read(root.join(file)).unwrap_or_default());
                        let cause =
                            cause.unwrap_or("it is damaged; restore it from version control");
                        note(
                            file,
                            format!(
                                "Fyrox cannot read this id, and would make up another: {cause}."
                            ),
                        );
                    }
                }
            } else if RESOURCES.contains(&&*extension(file))
                && !root.join(format!("{file}.meta")).exists()
            {
                note(
                    file,
                    format!(
                        "There is no {file}.meta, which holds its id. Restore that from version control; for a new file, the editor makes one."
                    ),
                );
            }
        }
        for files in catalog.0.values_mut().filter(|files| files.len() > 1) {
            // A `.meta` whose file has gone is no rival.
            files.sort_by_key(|file| !root.join(file).exists());
            files.truncate(
                files
                    .iter()
                    .filter(|file| root.join(file).exists())
                    .count()
                    .max(1),
            );
            for (index, file) in files.iter().enumerate().filter(|_| files.len() > 1) {
                let other = &files[usize::from(index == 0)];
                note(
                    file,
                    format!(
                        "It has the same id as {other}, so Fyrox loads either for both. {}",
                        crate::checks::cross_land::COPIED_FOLDER_FIX
                    ),
                );
            }
        }
        (catalog, findings)
    }

    /// The file of each id, as `island` means it: its own, if it has one.
    pub fn for_island(&self, island: &Island) -> BTreeMap<Uuid, String> {
        let folder = island.folder() + "/";
        let chosen = |files: &[String]| {
            files
                .iter()
                .find(|file| file.starts_with(&folder))
                .unwrap_or(&files[0])
                .clone()
        };
        self.0
            .iter()
            .map(|(id, files)| (*id, chosen(files)))
            .collect()
    }
}
