//! `lands remove` and `lands recover`: a removed land waits in [`FOLDER`], which Fyrox does not see.

use crate::{
    Created, Error, LandStatus, Transaction,
    checks::{drafts::definition_findings, fit},
    commands::{
        land_folder::{self, FolderMove},
        runner::Runner,
    },
    files,
    formats::catalog::Catalog,
    removal::{FOLDER, LAND_FOLDER, Removal},
};
use driftlands::rules::{
    Finding, Sources,
    defs::{self, Config, LandSource, PoolEntry, Socket, paths},
    nearest_name,
};
use driftlands_project as project;
use serde::{Deserialize, Serialize};
use std::{
    fs,
    path::{Path, PathBuf},
};

const RECORD_FILE: &str = "removed.json";

/// What the config said of a removed land. Each entry has its index in its list, because the
/// order of the pool decides which land a seed draws.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Record {
    version: u32,
    pool_entry: Option<PoolEntry>,
    pool_index: Option<usize>,
    starting_index: Option<usize>,
    /// Those that the indices of `pool_entry` stood for.
    #[serde(default)]
    sockets: Vec<Socket>,
}

/// Returns the folder that the land's files are now in, from the project's.
pub fn remove(runner: &mut Runner, id: &str) -> Result<PathBuf, Error> {
    let root = runner.root.clone();
    let (config, sources) = runner.read_sources()?;
    land_folder::check_is_land(id, &sources, "removed")?;
    refuse_if_needed(&root, id)?;

    let removal = Removal::next(&root, id);
    let mut edited = config.clone();
    let record = take_out(&mut edited, id);
    let mut transaction = Transaction::default();
    transaction.add(
        removal.file(RECORD_FILE),
        defs::to_json(&record).into_bytes(),
    );
    if edited != config {
        transaction.add_config(&root, &edited);
    }
    let kept = removal.file(LAND_FOLDER);
    FolderMove::new(&root, paths::folder(id), &kept)?.commit(runner, id, transaction)?;
    Ok(kept.into())
}

/// Refuses to leave the pool empty, or a socket with no land, either of which stops the game.
fn refuse_if_needed(root: &Path, id: &str) -> Result<(), Error> {
    let (mut sources, _) = project::read_sources(root);
    let before = sources.findings();
    sources.lands.remove(id);
    if let Some(config) = &mut sources.config {
        take_out(config, id);
    }
    for finding in sources.findings() {
        if matches!(finding.rule.as_str(), "config.pool" | "config.socket")
            && !before.contains(&finding)
        {
            return Err(Error::Refused(format!(
                "`{id}` was not removed, because the game would not start without it: {}",
                finding.message
            )));
        }
    }
    Ok(())
}

fn take_out(config: &mut Config, id: &str) -> Record {
    let pool_index = config.pool.iter().position(|entry| *entry.template == *id);
    let starting = &mut config.starting_templates;
    let record = Record {
        version: defs::VERSION,
        pool_entry: pool_index.map(|index| config.pool[index].clone()),
        pool_index,
        sockets: config.sockets.clone(),
        starting_index: starting.iter().position(|other| **other == *id),
    };
    starting.retain(|other| **other != *id);
    config.pool.retain(|entry| *entry.template != *id);
    record
}

fn put_back(config: &mut Config, id: &str, record: &Record) {
    if let Some(entry) = &record.pool_entry
        && !fit::is_pooled(config, id)
    {
        let mut entry = entry.clone();
        entry.template = id.into();
        if let Some(indices) = &entry.sockets {
            entry.sockets = Some(same_sockets(indices, &record.sockets, &config.sockets));
        }
        let index = record.pool_index.unwrap_or(usize::MAX);
        config.pool.insert(index.min(config.pool.len()), entry);
    }
    let starting = &mut config.starting_templates;
    if let Some(index) = record.starting_index
        && !starting.contains(&id.into())
    {
        starting.insert(index.min(starting.len()), id.into());
    }
}

/// The indices in `new` of the sockets that had `indices` in `old`. One that has been moved is found
/// by its side.
fn same_sockets(indices: &[u8], old: &[Socket], new: &[Socket]) -> Vec<u8> {
    let mut found = Vec::new();
    for socket in indices
        .iter()
        .filter_map(|&index| old.get(usize::from(index)))
    {
        let on_side = (0..=u8::MAX)
            .zip(new)
            .filter(|(_, other)| other.side == socket.side);
        if let Some((index, _)) = on_side.min_by_key(|(_, other)| other.anchor != socket.anchor)
            && !found.contains(&index)
        {
            found.push(index);
        }
    }
    found
}

pub fn recover(runner: &mut Runner, id: &str) -> Result<Created, Error> {
    let root = runner.root.clone();
    let (config, _) = runner.read_sources()?;
    let removal = latest_removal(&root, id)?;
    if land_folder::is_taken(&root, id) {
        return Err(Error::Refused(format!(
            "There is a land `{id}` already, in {}. Rename that one first.",
            paths::folder(id)
        )));
    }
    let record_file = removal.file(RECORD_FILE);
    let mut record = Record::default();
    if root.join(&record_file).exists() {
        record = project::read_definition(&root, &record_file)?;
    }

    let kept = removal.file(LAND_FOLDER);
    let mut folder = FolderMove::new(&root, &kept, paths::folder(id))?;
    let mut created = Created::draft();
    if !folder.has_draft_marker() {
        created = judge_return(&root, &kept, id, &record);
        if created.status == LandStatus::Draft {
            folder.add_draft_marker();
        }
    }

    let mut transaction = Transaction::default();
    let mut edited = config.clone();
    put_back(&mut edited, id, &record);
    if edited != config {
        transaction.add_config(&root, &edited);
    }
    transaction.remove(record_file);
    folder.commit(runner, id, transaction)?;
    // These fail while they hold anything, which must stay.
    let _ = fs::remove_dir(root.join(removal.file("")));
    let _ = fs::remove_dir(root.join(FOLDER));
    Ok(created)
}

fn latest_removal(root: &Path, id: &str) -> Result<Removal, Error> {
    let mut removals = Removal::list(root);
    if let Some(index) = removals.iter().position(|removal| removal.id == id) {
        return Ok(removals.swap_remove(index));
    }
    let mut message = format!("There is no removed land `{id}` in {FOLDER}.");
    if let Some(near) = nearest_name(id, removals.iter().map(|removal| removal.id.as_str())) {
        message += &format!(" Did you mean `{near}`?");
    }
    Err(Error::Refused(message))
}

/// Where the published land in the folder `kept` will stand. If it would stop the game, as it may
/// after the project has changed, it is to come back as a draft.
fn judge_return(root: &Path, kept: &str, id: &str, record: &Record) -> Created {
    let (mut sources, _) = project::read_sources(root);
    if let Some(config) = &mut sources.config {
        put_back(config, id, record);
    }
    let problem = match read_land(root, kept) {
        Ok(land) => {
            sources.lands.insert(id.into(), land);
            first_problem(root, kept, id, &sources)
        }
        Err(finding) => Some(finding.message),
    };
    let mut created = Created::draft();
    if let Some(problem) = problem {
        let note = format!("It would stop the game as it is. {problem}");
        created.notes.push(note);
        return created;
    }

    created.status = LandStatus::Published;
    if let Some(config) = &sources.config
        && let Some(entry) = config.pool.iter().find(|entry| *entry.template == *id)
        && let Some(cells) = &sources.lands[id].cells
    {
        for (index, socket) in (0..=u8::MAX).zip(&config.sockets) {
            if entry.fits(index, socket, cells) {
                created.sockets.push(index);
            }
        }
    }
    created
}

fn read_land(root: &Path, folder: &str) -> Result<LandSource, Box<Finding>> {
    let template = project::read_definition(root, &format!("{folder}/template.json"))?;
    let cells = project::read_definition(root, &format!("{folder}/cells.json"))?;
    Ok(LandSource {
        template: Some(template),
        cells: Some(cells),
    })
}

fn first_problem(root: &Path, kept: &str, id: &str, sources: &Sources) -> Option<String> {
    let mut findings = definition_findings(sources, id).into_iter();
    if let Some(error) = findings.find(Finding::is_error) {
        return Some(error.message);
    }
    if !root.join(kept).join("land.rgs").is_file() {
        return Some("Its prefab is missing.".into());
    }
    // Version control may have brought the same land back, under another id by now.
    let (catalog, _) = Catalog::scan(root);
    let has_taken_id =
        |file: &String| file.ends_with(".meta") && catalog.has_id_in(&root.join(file));
    if files::walk(root, kept).iter().any(has_taken_id) {
        return Some("Its files have the same ids as others of the project.".into());
    }
    None
}
