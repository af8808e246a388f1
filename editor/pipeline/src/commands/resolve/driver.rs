//! The merge driver, which git calls for each file that both sides changed.
//!
//! It takes no lock of the project and writes nothing in it, since git may have been started while
//! anything else runs. Whatever it is not sure of, it leaves as a conflict for `lands resolve`.

use super::{copy::ProjectCopy, file, plan::is_same_text};
use crate::{
    Error, Island, Side, Worker,
    commands::runner::Runner,
    files,
    formats::{
        merge::Versions,
        scene::{Node, Scene},
    },
    git::Git,
};
use driftlands::rules::{Finding, defs::paths};
use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

/// Merges the three temporary files `versions` into that of ours, and gives why that is a conflict,
/// if it is. `path` is the file's, from the current folder. `run` tells one run of git from another.
pub fn run(
    versions: Versions<&Path>,
    path: &Path,
    run: &str,
    worker: Worker,
) -> Result<Vec<String>, Error> {
    let read = |path: &Path| files::read(path).map_err(Error::file(path));
    let texts = Versions {
        base: read(versions.base)?,
        ours: read(versions.ours)?,
        theirs: read(versions.theirs)?,
    };
    let texts = texts.as_ref().map(Vec::as_slice);
    let here = Path::new(".").join(path);
    let is_project = |folder: &&Path| folder.join(paths::CONFIG).exists();
    let root = here.ancestors().find(is_project).unwrap_or(Path::new("."));
    let file = here.strip_prefix(root).unwrap_or(path).to_string_lossy();
    let file = file.replace('\\', "/");
    let git = Git::open(root)?;

    if let Some(island) = file::island_of_cells(&file) {
        let Some(prefabs) = HandOver::new(&git, root, &island, run)?.take() else {
            return Ok(vec![
                "it is exported from a prefab that is not merged".into(),
            ]);
        };
        return match export(root, &island, prefabs, texts.theirs, worker)? {
            Ok(cells) => files::write(versions.ours, &cells).map(|()| Vec::new()),
            Err(causes) => Ok(causes),
        };
    }

    let merged = check_is_one_scene(texts).and_then(|()| file::merge(root, &file, texts, None));
    let merged = match merged {
        Ok(merged) => merged,
        Err(cause) => {
            mark_differences(&git, texts.ours, texts.theirs, versions.ours)?;
            return Ok(vec![cause]);
        }
    };
    if merged.conflicts.is_empty() {
        if let Some(island) = Island::of_prefab(Path::new(&file)) {
            HandOver::new(&git, root, &island, run)?.leave(texts.theirs, &merged.bytes)?;
        }
        for note in &merged.notes {
            eprintln!(
                "{}",
                driftlands::rules::printable(&format!("{file}: {note}"))
            );
        }
        files::write(versions.ours, &merged.bytes)?;
        return Ok(Vec::new());
    }
    let theirs = file::merge(root, &file, texts, Some(Side::Theirs)).map_err(Error::Refused)?;
    mark_differences(&git, &merged.bytes, &theirs.bytes, versions.ours)?;
    let changed = |conflict| format!("both sides changed {conflict}");
    Ok(merged.conflicts.iter().map(changed).collect())
}

/// Git takes a new land's prefab for that of a removed one, and only the commits can tell.
fn check_is_one_scene(texts: Versions<&[u8]>) -> Result<(), String> {
    let scenes = texts.map(|text| Scene::read(text, None).ok());
    let Some(scenes) = scenes.transpose() else {
        return Ok(());
    };
    let ids = scenes.as_ref().map(|scene| {
        let nodes = scene.nodes.values();
        BTreeSet::from_iter(nodes.map(Node::instance_id))
    });
    let is_another = ids.base.is_disjoint(&ids.ours) || ids.base.is_disjoint(&ids.theirs);
    if is_another && !ids.base.is_empty() {
        return Err("one side has another scene in its place".to_owned());
    }
    Ok(())
}

/// Writes git's markers to `out` around what differs, so that nobody takes the file for merged.
fn mark_differences(git: &Git, ours: &[u8], theirs: &[u8], out: &Path) -> Result<(), Error> {
    match git.merge_lines([b"", ours, theirs], &[])? {
        // Git writes nothing for a binary file.
        (text, false) if !text.is_empty() => files::write(out, &text),
        _ => Ok(()),
    }
}

/// The `cells.json` of the merged prefab, or why there is none.
fn export(
    root: &Path,
    island: &Island,
    prefabs: Prefabs,
    their_cells: &[u8],
    worker: Worker,
) -> Result<Result<Vec<u8>, Vec<String>>, Error> {
    let is_needed = |file: &str| Island::owning(file).is_none_or(|it| it == *island);
    let copy = ProjectCopy::new(root, is_needed)?;
    let mut runner = Runner::new(copy.root(), worker);
    let mut export = |prefab: &[u8]| -> Result<(Vec<u8>, Vec<Finding>), Error> {
        copy.set(&island.prefab(), Some(prefab))?;
        let mut findings = copy.export(&mut runner, std::slice::from_ref(island))?;
        findings.retain(|finding| {
            island.owns(finding) && finding.file.as_deref() != Some(paths::CONFIG)
        });
        Ok((copy.read(&island.cells()).unwrap_or_default(), findings))
    };
    // Git has not updated the other files yet. They will do if they give the other side's export too.
    copy.set(&island.cells(), Some(their_cells))?;
    let (cells, findings) = export(&prefabs.theirs)?;
    if !findings.is_empty() || !is_same_text(&cells, their_cells) {
        return Ok(Err(vec!["its export needs the other merged files".into()]));
    }
    let (cells, findings) = export(&prefabs.merged)?;
    if findings.is_empty() {
        return Ok(Ok(cells));
    }
    Ok(Err(findings.into_iter().map(|it| it.message).collect()))
}

struct Prefabs {
    theirs: Vec<u8>,
    merged: Vec<u8>,
}

/// Git merges a folder's files in the reverse order of their names, and gives a driver only one file.
/// So the call for a prefab leaves its outcome in git's own folder, for the call for `cells.json`.
struct HandOver {
    folder: PathBuf,
    /// Tells this merge from an earlier one, whose `cells.json` needed no driver.
    merge: String,
}

impl HandOver {
    fn new(git: &Git, root: &Path, island: &Island, run: &str) -> Result<Self, Error> {
        let folder = git.text(&["rev-parse", "--git-path", "lands-merge"])?;
        let head = git.commit("HEAD").unwrap_or_default();
        Ok(Self {
            folder: root.join(folder).join(island.folder()),
            merge: format!("{run} {head} {}", root.display()),
        })
    }

    fn leave(&self, theirs: &[u8], merged: &[u8]) -> Result<(), Error> {
        files::write(&self.folder.join("theirs"), theirs)?;
        files::write(&self.folder.join("merged"), merged)?;
        files::write(&self.folder.join("merge"), self.merge.as_bytes())
    }

    fn take(&self) -> Option<Prefabs> {
        let [merge, theirs, merged] =
            ["merge", "theirs", "merged"].map(|name| files::read(&self.folder.join(name)).ok());
        let _ = fs::remove_dir_all(&self.folder);
        let prefabs = Prefabs {
            theirs: theirs?,
            merged: merged?,
        };
        (merge? == self.merge.as_bytes()).then_some(prefabs)
    }
}
