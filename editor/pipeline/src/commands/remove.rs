//! `lands remove` and `lands recover`: a removed land waits in [`FOLDER`], which Fyrox does not see.

use crate::{
    Created, Error, LandStatus, Transaction,
    checks::drafts::definition_findings,
    commands::{
        land_folder::{self, FolderMove},
        runner::Runner,
    },
    edits::pool::{self, PoolRecord},
    files,
    formats::catalog::Catalog,
    removal::{FOLDER, LAND_FOLDER, Removal},
};
use driftlands::rules::{
    Finding, Sources,
    defs::{self, LandSource, paths},
    nearest_name,
};
use driftlands_project as project;
use std::{
    fs,
    path::{Path, PathBuf},
};

const RECORD_FILE: &str = "removed.json";

/// Returns the folder that the land's files are now in, from the project's.
pub fn remove(runner: &mut Runner, id: &str) -> Result<PathBuf, Error> {
    let root = runner.root.clone();
    let (config, sources) = runner.read_sources()?;
    land_folder::check_is_land(id, &sources, "removed")?;
    refuse_if_needed(&root, id)?;

    let removal = Removal::next(&root, id);
    let mut edited = config.clone();
    let record = pool::take_out(&mut edited, id);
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
        pool::take_out(config, id);
    }
    for finding in sources.findings() {
        if matches!(
            finding.rule.as_str(),
            "config.pool" | "config.socket" | "config.pacing"
        ) && !before.contains(&finding)
        {
            return Err(Error::Refused(format!(
                "`{id}` was not removed, because the game would not start without it: {}",
                finding.message
            )));
        }
    }
    Ok(())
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
    let mut record = PoolRecord::default();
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
    pool::put_back(&mut edited, id, &record);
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
fn judge_return(root: &Path, kept: &str, id: &str, record: &PoolRecord) -> Created {
    let (mut sources, _) = project::read_sources(root);
    if let Some(config) = &mut sources.config {
        pool::put_back(config, id, record);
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
    if let Some(finding) = pool::pacing_error(sources) {
        return Some(finding.message);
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
