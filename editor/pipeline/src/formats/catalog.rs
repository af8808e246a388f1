//! Which file under `data/` has which resource id, according to Fyrox's `.meta` files.

use crate::{Island, files};
use driftlands::rules::{Cause, Finding};
use driftlands_project::files::conflict_finding;
use fyrox::{
    asset::{io::FsResourceIo, metadata::ResourceMetadata},
    core::{futures::executor::block_on, uuid::Uuid},
};
use std::{collections::BTreeMap, path::Path};

/// The extensions of the files of an island that are useless with no `.meta`.
const RESOURCE_EXTENSIONS: [&str; 4] = ["rgs", "tileset", "png", "dds"];

#[derive(Debug, Default)]
pub struct Catalog {
    /// Each list has at least one file, and has more only by mistake.
    files_by_id: BTreeMap<Uuid, Vec<String>>,
}

impl Catalog {
    /// Reads the project in `root`. It also returns what is wrong with the `.meta` files of islands,
    /// and with any two files that have one id.
    pub fn scan(root: &Path) -> (Self, Vec<Finding>) {
        let mut catalog = Self::default();
        let mut findings = Vec::new();
        for file in files::walk(root, "data") {
            if let Some(resource) = file.strip_suffix(".meta") {
                if let Some(id) = read_id(&root.join(&file)) {
                    let files = catalog.files_by_id.entry(id).or_default();
                    files.push(resource.to_owned());
                } else {
                    add_finding(&mut findings, &file, unreadable_meta(root, &file));
                }
            } else if lacks_meta(root, &file) {
                let message = format!(
                    "There is no {file}.meta, which holds its id. Restore that from version control; for a new file, the editor makes one."
                );
                add_finding(&mut findings, &file, Finding::error("prefab.meta", message));
            }
        }
        for files in catalog.files_by_id.values_mut() {
            if files.len() > 1 {
                forget_deleted_files(root, files);
                // A draft never takes an id from a published file, nor gives that a finding.
                files.sort_by_key(|file| is_in_draft(root, file));
                report_shared_id(root, files, &mut findings);
            }
        }
        (catalog, findings)
    }

    /// The file of each id. Where several files have an id, the one in the folder of `island` wins.
    pub fn for_island(&self, island: &Island) -> BTreeMap<Uuid, String> {
        let folder = island.folder() + "/";
        let mut chosen = BTreeMap::new();
        for (id, files) in &self.files_by_id {
            let own = files.iter().find(|file| file.starts_with(&folder));
            chosen.insert(*id, own.unwrap_or(&files[0]).clone());
        }
        chosen
    }

    /// Whether a file of the project has the id that is in `meta`, a `.meta` file from elsewhere.
    pub fn has_id_in(&self, meta: &Path) -> bool {
        read_id(meta).is_some_and(|id| self.files_by_id.contains_key(&id))
    }
}

/// An error for an id that two lands share, which happens when a land's folder is copied by hand.
/// `problem` is the message's first sentence, and the fix is added to it.
pub fn copied_folder_error(rule: &str, problem: &str) -> Finding {
    let message = format!(
        "{problem} If a land was copied by hand, make it again with `lands new NEW --from COPY`, and delete the copy."
    );
    Finding::error(rule, message).cause(Cause::CopiedFolder)
}

fn is_in_draft(root: &Path, file: &str) -> bool {
    Island::owning(file).is_some_and(|island| island.is_draft(root))
}

fn read_id(meta: &Path) -> Option<Uuid> {
    let metadata = block_on(ResourceMetadata::load_from_file_async(meta, &FsResourceIo)).ok()?;
    Some(metadata.resource_id)
}

fn lacks_meta(root: &Path, file: &str) -> bool {
    let is_resource = RESOURCE_EXTENSIONS.contains(&files::extension(file).as_str());
    is_resource && !root.join(format!("{file}.meta")).exists()
}

fn unreadable_meta(root: &Path, meta: &str) -> Finding {
    let bytes = crate::files::read(&root.join(meta)).unwrap_or_default();
    if let Some(conflict) = conflict_finding(meta, &bytes) {
        return conflict;
    }
    let cause =
        files::encoding_problem(&bytes).unwrap_or("it is damaged; restore it from version control");
    let message = format!("Fyrox cannot read this id, and would make up another: {cause}.");
    Finding::error("prefab.meta", message)
}

/// Drops the files of which only the `.meta` is left. If all are gone, the first stays.
fn forget_deleted_files(root: &Path, files: &mut Vec<String>) {
    let first = files[0].clone();
    files.retain(|file| root.join(file).exists());
    if files.is_empty() {
        files.push(first);
    }
}

/// Reports each of `files`, which all have one id, if there is more than one.
fn report_shared_id(root: &Path, files: &[String], findings: &mut Vec<Finding>) {
    for file in files {
        if let Some(other) = files.iter().find(|other| *other != file)
            && (is_in_draft(root, file) || !is_in_draft(root, other))
        {
            let problem = format!("It has the same id as {other}, so Fyrox loads either for both.");
            let island = Island::owning(file);
            let finding = if island.is_some() && Island::owning(other).is_some() {
                copied_folder_error("prefab.meta", &problem)
            } else {
                let fix = "Delete the copy's .meta, and the editor makes a new one.";
                Finding::error("prefab.meta", format!("{problem} {fix}"))
            };
            findings.push(match island {
                Some(island) => island.label(finding.file(file)),
                None => finding.file(file),
            });
        }
    }
}

/// Adds `finding` about `file`, if that belongs to an island. Another file needs no `.meta`
/// until a prefab refers to it, and that prefab then has a finding.
fn add_finding(findings: &mut Vec<Finding>, file: &str, finding: Finding) {
    if let Some(island) = Island::owning(file) {
        findings.push(island.label(finding.file(file)));
    }
}
