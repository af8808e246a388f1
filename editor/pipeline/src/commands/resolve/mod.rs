//! `lands resolve`: finishes a merge that git has left with conflicts, or has got wrong.
//!
//! [`plan`] merges the files in memory, [`copy`] exports the outcome, and all is then written at once.
//! [`driver`] does the same for one file while git merges, and [`setup`] tells git to call it.

mod commits;
mod copy;
pub mod driver;
mod file;
mod moves;
mod plan;
pub mod setup;
mod untangle;

pub use file::merge_island;

use crate::{Conflict, Error, Island, Side, Transaction, commands::runner::Runner, git::Git};
use copy::ProjectCopy;
use driftlands::rules::Finding;
use plan::Plan;
use std::{fs, path::Path};

/// What [`Pipeline::resolve`](crate::Pipeline::resolve) did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Resolution {
    /// The files that were merged or exported, and added to git's index.
    pub files: Vec<String>,
    /// What both sides changed, each after its file. If there are any and no side was preferred,
    /// nothing was written.
    pub conflicts: Vec<(String, Conflict)>,
    /// What was done so that both sides' changes fit, each as a sentence.
    pub notes: Vec<String>,
    /// The files outside `data/` that still have a conflict.
    pub others: Vec<String>,
    /// The errors that the merged project has, such as one side's marker in the other's water.
    pub findings: Vec<Finding>,
}

pub fn run(runner: &mut Runner, prefer: Option<Side>) -> Result<Resolution, Error> {
    let root = runner.root.clone();
    let git = Git::open(&root)?;
    let Some(mut plan) = Plan::make(&git, &root, prefer)? else {
        return Ok(Resolution::default());
    };
    let mut resolution = std::mem::take(&mut plan.resolution);
    if prefer.is_none() && !resolution.conflicts.is_empty() {
        resolution.notes.clear();
        return Ok(resolution);
    }

    let copy = ProjectCopy::new(&root, |_| true)?;
    for (file, bytes) in &plan.files {
        copy.set(file, bytes.as_deref())?;
    }
    let mut islands = Island::list(copy.root());
    islands.retain(|island| plan.is_merged(&island.prefab()));
    resolution.findings = copy.export(runner, &islands)?;
    for island in islands {
        let file = island.cells();
        let cells = copy.read(&file);
        if cells.is_some() && cells != crate::files::read(&root.join(&file)).ok() {
            plan.files.insert(file, cells);
        }
    }

    let mut transaction = Transaction::default();
    for (file, bytes) in plan.files {
        match bytes {
            Some(bytes) => transaction.add(&file, bytes),
            None => transaction.remove(&file),
        }
        resolution.files.push(file);
    }
    runner.apply(transaction, "")?;
    for files in resolution.files.chunks(100) {
        let mut arguments = vec!["update-index", "--add", "--remove", "--"];
        arguments.extend(files.iter().map(String::as_str));
        git.run(&arguments)?;
    }
    remove_empty_folders(&root, &resolution.files);
    Ok(resolution)
}

/// A land's folder with nothing in it would be taken for a broken land.
fn remove_empty_folders(root: &Path, files: &[String]) {
    for file in files {
        for folder in Path::new(file).ancestors().skip(1) {
            if fs::remove_dir(root.join(folder)).is_err() {
                break;
            }
        }
    }
}
