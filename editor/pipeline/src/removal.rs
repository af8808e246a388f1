//! Where removed lands are kept until they are recovered.

use crate::files;
use std::{cmp::Reverse, fs, path::Path};

/// It has a folder `<number>-<id>` for each removal, numbered from 1.
pub const FOLDER: &str = ".lands-removed";
/// The folder, in that of a removal, that has the land's files.
pub const LAND_FOLDER: &str = "land";

/// One removal of a land.
pub struct Removal {
    number: u64,
    pub id: String,
}

impl Removal {
    /// Those of the project in `root`, the latest first.
    pub fn list(root: &Path) -> Vec<Self> {
        let mut removals = Vec::new();
        for entry in fs::read_dir(root.join(FOLDER))
            .into_iter()
            .flatten()
            .flatten()
        {
            if let Some(name) = entry.file_name().to_str()
                && let Some((number, id)) = name.split_once('-')
                && let Ok(number) = number.parse()
                && !id.is_empty()
                && !id.starts_with('.')
                && !files::walk(&entry.path(), LAND_FOLDER).is_empty()
            {
                let id = id.to_owned();
                removals.push(Self { number, id });
            }
        }
        removals.sort_by_key(|removal| Reverse(removal.number));
        removals
    }

    /// A new removal of the land `id` from the project in `root`.
    pub fn next(root: &Path, id: &str) -> Self {
        let latest = Self::list(root).first().map_or(0, |last| last.number);
        Self {
            number: latest.saturating_add(1),
            id: id.to_owned(),
        }
    }

    /// The path of `name` in its folder, from the project's.
    pub fn file(&self, name: &str) -> String {
        format!("{FOLDER}/{}-{}/{name}", self.number, self.id)
    }
}
