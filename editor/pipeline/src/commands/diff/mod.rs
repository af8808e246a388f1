//! `lands diff`: what has changed in each island since a revision of git.

mod nodes;
mod picture;
mod tiles;
mod values;

pub use nodes::NodeChange;
pub use picture::draw;
pub use tiles::TileChange;
pub use values::ValueChange;

use crate::{Error, Island, files, formats::scene::Scene, git::Git};
use driftlands::rules::defs::{self, paths};
use driftlands_project::files::check_whole;
use serde::{Serialize, Serializer};
use std::{
    collections::{BTreeMap, BTreeSet},
    io::ErrorKind,
    path::Path,
};

/// What has changed in a project's `data/`.
#[derive(Debug, Default, Serialize)]
pub struct Diff {
    pub islands: Vec<IslandDiff>,
    /// Those of the config, the pool among them.
    pub settings: Vec<ValueChange>,
    /// The changed files that belong to no island.
    pub files: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct IslandDiff {
    #[serde(serialize_with = "as_name")]
    pub island: Island,
    /// The lists below are empty unless this is [`Change::Changed`].
    pub change: Change,
    pub tiles: Vec<TileChange>,
    pub nodes: Vec<NodeChange>,
    /// Those of its `template.json`, and of its scene as a whole.
    pub settings: Vec<ValueChange>,
    /// Its other changed files, such as its atlas.
    pub files: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Added,
    Removed,
    Changed,
}

fn as_name<S: Serializer>(island: &Island, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(island)
}

/// Compares the files of the project in `root` with those of `revision`.
pub fn run(root: &Path, revision: &str) -> Result<Diff, Error> {
    let versions = Versions::open(root, revision)?;
    let mut diff = Diff::default();
    let mut by_island: BTreeMap<Island, Vec<String>> = BTreeMap::new();
    for file in versions.changed_files()? {
        match Island::owning(&file) {
            Some(island) => by_island.entry(island).or_default().push(file),
            None if file == paths::CONFIG => diff.settings = versions.json_changes(&file)?,
            None => diff.files.push(file),
        }
    }
    for (island, files) in by_island {
        diff.islands.extend(compare(&versions, island, files)?);
    }
    Ok(diff)
}

/// `None` if the `files` of `island` differ only in how they are written.
fn compare(
    versions: &Versions,
    island: Island,
    files: Vec<String>,
) -> Result<Option<IslandDiff>, Error> {
    let prefab = island.prefab();
    let was_there = versions.old_files.contains_key(&prefab);
    let mut diff = IslandDiff {
        island,
        change: match (was_there, versions.root.join(&prefab).exists()) {
            (false, true) => Change::Added,
            (true, false) => Change::Removed,
            _ => Change::Changed,
        },
        tiles: Vec::new(),
        nodes: Vec::new(),
        settings: Vec::new(),
        files: Vec::new(),
    };
    if diff.change != Change::Changed {
        return Ok(Some(diff));
    }
    for file in files {
        if file == prefab
            && let Some((old, new)) = versions.scenes(&file)?
        {
            diff.tiles = tiles::compare(&old, &new);
            diff.nodes = nodes::compare(&old, &new);
            diff.settings.extend(nodes::compare_rest(&old, &new));
        } else if file.ends_with("/template.json") {
            diff.settings.extend(versions.json_changes(&file)?);
        } else if file != diff.island.cells() {
            // The cells only repeat what the prefab says.
            diff.files.push(file);
        }
    }
    let count = diff.tiles.len() + diff.nodes.len() + diff.settings.len() + diff.files.len();
    Ok((count > 0).then_some(diff))
}

/// A project's files as they are, and as they were.
struct Versions<'a> {
    root: &'a Path,
    git: Git,
    commit: String,
    /// Git's id of each file of `commit`.
    old_files: BTreeMap<String, String>,
}

impl<'a> Versions<'a> {
    fn open(root: &'a Path, revision: &str) -> Result<Self, Error> {
        let git = Git::open(root)?;
        let commit = git
            .commit(&format!("{revision}^{{commit}}"))
            .ok_or_else(|| Error::Refused(format!("Git knows no commit `{revision}` here.")))?;
        Ok(Self {
            root,
            old_files: git.files_of(&commit)?,
            git,
            commit,
        })
    }

    fn changed_files(&self) -> Result<BTreeSet<String>, Error> {
        let tracked = ["diff", "--name-only", "--no-renames", "--relative"];
        let untracked = ["ls-files", "--others", "--exclude-standard"];
        let mut names = self
            .git
            .run(&[&tracked[..], &["-z", &self.commit, "--", "data"]].concat())?;
        names.extend(self.git.run(&[&untracked[..], &["-z", "data"]].concat())?);
        let names = String::from_utf8_lossy(&names);
        Ok(names.split_terminator('\0').map(String::from).collect())
    }

    /// The old and the new bytes of `file`, where there are any.
    fn read(&self, file: &str) -> Result<[Option<Vec<u8>>; 2], Error> {
        let old = self.old_files.get(file);
        let old = old.map(|id| self.git.checked_out(id, file));
        let new = match files::read(&self.root.join(file)) {
            Ok(bytes) => Some(bytes),
            Err(cause) if cause.kind() == ErrorKind::NotFound => None,
            Err(cause) => return Err(Error::file(file)(cause)),
        };
        if let Some(Err(damage)) = new.as_deref().map(check_whole) {
            return Err(Error::Refused(format!("{file} {damage}.")));
        }
        Ok([old.transpose()?, new])
    }

    /// `None` unless both versions of `file` can be read as text.
    fn scenes(&self, file: &str) -> Result<Option<(Scene, Scene)>, Error> {
        let [old, new] = self.read(file)?.map(Option::unwrap_or_default);
        let Ok(old) = Scene::read(&old, None) else {
            return Ok(None);
        };
        Ok(Scene::read(&new, Some(&old)).ok().map(|new| (old, new)))
    }

    fn json_changes(&self, file: &str) -> Result<Vec<ValueChange>, Error> {
        let [old, new] = self.read(file)?;
        // What was committed broken has no values to compare with.
        let old = old.and_then(|bytes| defs::parse(file, &bytes).ok());
        let new = new.map(|bytes| defs::parse(file, &bytes)).transpose()?;
        let [old, new] = [old, new].map(|json| values::of_json(&json.unwrap_or_default()));
        Ok(values::compare(&old, &new))
    }
}
