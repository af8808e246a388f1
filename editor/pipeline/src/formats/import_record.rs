//! `import.json`: what the next import of an island needs to know of the last.

use crate::{Error, Island};
use driftlands::rules::defs::Kind;
use driftlands::rules::limits;
use driftlands_import::ImportOptions;
use driftlands_project as project;
use fyrox::core::uuid::Uuid;
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

/// The name of the [`Record`] in an island's folder.
pub const RECORD_FILE: &str = "import.json";

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    version: u32,
    /// The seed of the island's resource ids, which stay the same from one import to the next.
    pub ids: Uuid,
    pub options: ImportOptions,
    /// The map's path, from the project's folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    map: Option<String>,
    /// The hash of the map and of each file that it uses, by its path from the project's folder.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    sources: BTreeMap<String, String>,
    /// The id of each imported object, by what the map's editor knows it by.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub objects: BTreeMap<String, String>,
    /// The ids of the objects that the map has lost. A save may still know them.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub retired: BTreeSet<String>,
    /// The kind of each class or name of the map. Release 0.1.0 did not write it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub kinds: BTreeMap<String, String>,
    /// The kinds that such a release gave, and that objects keep though they would get others today.
    #[serde(
        default,
        rename = "keptKinds",
        skip_serializing_if = "BTreeSet::is_empty"
    )]
    pub kept_kinds: BTreeSet<String>,
    /// What the map last said of each kind that an import has declared.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub declared: BTreeMap<String, Kind>,
    /// The names of the properties in `template.json` that came from the map.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub properties: BTreeSet<String>,
}

/// How a map compares with that of the last import.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    /// It is the same file, or has the same text.
    Same,
    /// It may be that map, moved and changed.
    Unknown,
    Different,
}

impl Record {
    /// The record of an island that has not been imported yet.
    pub fn new() -> Self {
        Self {
            version: 1,
            ids: Uuid::new_v4(),
            options: ImportOptions::default(),
            map: None,
            sources: BTreeMap::new(),
            objects: BTreeMap::new(),
            retired: BTreeSet::new(),
            kinds: BTreeMap::new(),
            kept_kinds: BTreeSet::new(),
            declared: BTreeMap::new(),
            properties: BTreeSet::new(),
        }
    }

    /// `None` if the project in `root` has no such island, or it was not made by an import.
    pub fn read(root: &Path, island: &Island) -> Result<Option<Self>, Error> {
        let file = format!("{}/{RECORD_FILE}", island.folder());
        if !root.join(&file).exists() {
            return Ok(None);
        }
        Ok(Some(project::read_definition(root, &file)?))
    }

    pub fn set_objects(&mut self, ids: &BTreeMap<String, String>) {
        for (key, id) in std::mem::replace(&mut self.objects, ids.clone()) {
            if ids.get(&key) != Some(&id) {
                self.retired.insert(id);
            }
        }
    }

    /// Whether `map`, or its `level`, is what this is the record of.
    pub fn compare(&self, root: &Path, map: &Path, level: Option<&str>) -> Likeness {
        let Some(last) = &self.map else {
            return Likeness::Unknown;
        };
        let has_same_text = hash(map).is_some_and(|hash| self.sources.get(last) == Some(&hash));
        let last = root.join(last);
        if has_same_text || path_from(root, map) == path_from(root, &last) {
            let last_level = self.options.level.as_deref().unwrap_or_default();
            // The level may have been renamed.
            if level.is_some_and(|level| !level.eq_ignore_ascii_case(last_level)) {
                return Likeness::Unknown;
            }
            return Likeness::Same;
        }
        if last.exists() {
            return Likeness::Different;
        }
        Likeness::Unknown
    }

    /// Notes that the island is made from `map`, which uses `files`.
    pub fn set_sources(&mut self, root: &Path, map: &Path, files: &[PathBuf]) {
        self.map = Some(path_as_named(root, map));
        self.sources.clear();
        for file in files {
            self.sources
                .insert(path_as_named(root, file), hash(file).unwrap_or_default());
        }
    }
}

/// The map that an island was imported from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImportSource {
    map: PathBuf,
    hashes: BTreeMap<PathBuf, String>,
}

impl ImportSource {
    /// That of `island`, in the project in `root`. `None` if it was not imported, or was by a
    /// release that kept no source.
    pub fn of(root: &Path, island: &Island) -> Option<Self> {
        let record = Record::read(root, island).ok()??;
        let mut hashes = BTreeMap::new();
        for (file, hash) in record.sources {
            hashes.insert(root.join(file), hash);
        }
        Some(Self {
            map: root.join(record.map?),
            hashes,
        })
    }

    /// The map's file.
    pub fn map(&self) -> &Path {
        &self.map
    }

    /// The map, and its tile sets, templates, levels and pictures.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.hashes.keys().map(PathBuf::as_path)
    }

    /// One of the [`files`](Self::files) that has changed since the import. A file that is missing
    /// has not: a team's programmers may lack the designers' maps.
    pub fn changed_file(&self) -> Option<&Path> {
        let mut hashes = self.hashes.iter();
        let (file, _) = hashes.find(|(file, old)| hash(file).is_some_and(|new| new != **old))?;
        Some(file)
    }
}

/// Contents are compared and not times, which version control does not keep. Nor does it keep line ends.
fn hash(file: &Path) -> Option<String> {
    let bytes = driftlands_project::files::read(file, limits::FILE_BYTES).ok()?;
    let hash = match str::from_utf8(&bytes) {
        Ok(text) => blake3::hash(text.replace('\r', "").as_bytes()),
        Err(_) => blake3::hash(&bytes),
    };
    Some(hash.to_hex()[..16].to_owned())
}

/// As [`path_from`], but through the linked folders that `file` names. A map's `..` leads back
/// out of those, and a link may lead elsewhere in another checkout.
fn path_as_named(root: &Path, file: &Path) -> String {
    let real_root = root.canonicalize().unwrap_or_else(|_| root.to_owned());
    let file = driftlands_project::files::absolute(file);
    for folder in file.ancestors().skip(1) {
        if let Ok(real) = folder.canonicalize()
            && real.parent().is_some()
            && let Ok(down) = real_root.strip_prefix(real)
            && let Ok(rest) = file.strip_prefix(folder)
        {
            let up = "../".repeat(down.components().count());
            return up + &rest.to_string_lossy().replace('\\', "/");
        }
    }
    path_from(root, &file)
}

/// The way from the folder `root` to `file`, with `/`, so that it holds in another checkout.
pub fn path_from(root: &Path, file: &Path) -> String {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let root = real(root);
    let file = real(file);
    for (steps_up, ancestor) in root.ancestors().enumerate() {
        // What shares only the top of the disk with the project will not move with it.
        if ancestor.parent().is_some()
            && let Ok(rest) = file.strip_prefix(ancestor)
        {
            return "../".repeat(steps_up) + &rest.to_string_lossy().replace('\\', "/");
        }
    }
    file.to_string_lossy().into_owned()
}
