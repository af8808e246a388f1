//! Adding a land to a project, whole or not at all. `lands new` and `lands import` both end here.

use crate::{
    Created, Error, Island, LandStatus, Transaction,
    checks::{drafts::definition_findings, fit},
    commands::{land_folder, runner::Runner},
    edits::pool,
    files,
    formats::catalog::Catalog,
    scaffold,
    worker::{
        inspect::Task,
        queue::{self, Job},
    },
};
use driftlands::rules::{
    Finding, Sources,
    defs::{self, Config, Template, paths},
};
use driftlands_project as project;
use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};
use tempfile::TempDir;

/// The folder, in that of the builds, where lands are made.
const STAGING_FOLDER: &str = ".staging";

/// A land that is being made, in a temporary project of its own.
///
/// Call [`new`](Self::new), fill [`folder`](Self::folder), then [`export`](Self::export) and
/// [`install`](Self::install), all with both locks held. Only `install` changes the real project.
#[derive(Clone)]
pub struct StagedLand {
    island: Island,
    id: String,
    status: LandStatus,
    /// What is written along with the land, before it.
    first: Transaction,
    /// Shared with work that a cancel may leave running, so that it is removed after that work.
    project: Arc<TempDir>,
}

impl StagedLand {
    /// If `replace` is set, `id` is that of a land of the project.
    pub fn new(runner: &Runner, id: &str, replace: bool) -> Result<Self, Error> {
        if !replace {
            check_id(id, land_folder::is_taken(&runner.root, id))?;
        }
        Self::of(runner, Island::Land(id.into()))
    }

    /// A new home. It is exported as a land is, and the import installs it.
    pub fn home(runner: &Runner) -> Result<Self, Error> {
        Self::of(runner, Island::Home)
    }

    fn of(runner: &Runner, island: Island) -> Result<Self, Error> {
        let staging = runner.default_out().join(STAGING_FOLDER);
        // What a killed command left there is in nobody's way, if it cannot be removed yet.
        let _ = fs::remove_dir_all(&staging);
        fs::create_dir_all(&staging).map_err(Error::file(&staging))?;
        let project = tempfile::tempdir_in(&staging).map_err(Error::file(&staging))?;
        scaffold::write_markers(project.path())?;
        Ok(Self {
            id: island.to_string(),
            island,
            status: LandStatus::Published,
            first: Transaction::default(),
            project: Arc::new(project),
        })
    }

    /// Sets what the land is installed as. A land that it replaces keeps its own status.
    pub fn with_status(mut self, status: LandStatus) -> Self {
        self.status = status;
        self
    }

    /// Has `transaction` written with the land, both or neither.
    pub fn after(mut self, transaction: Transaction) -> Self {
        self.first = transaction;
        self
    }

    /// The folder to write the land's files in.
    pub fn folder(&self) -> PathBuf {
        self.root().join(self.island.folder())
    }

    /// The folder of the temporary project.
    pub fn root(&self) -> &Path {
        self.project.path()
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    /// Writes the land's `cells.json`. Its prefab may use only files of the temporary project.
    pub fn export(&self, runner: &mut Runner, config: &Config) -> Result<(), Error> {
        self.export_from(&mut runner.for_staging(self.root()), &self.island, config)
    }

    /// Writes the land's `cells.json` from the prefab of `island`, unless the one of `island` is up
    /// to date. Call it for a land that is a copy of `island`.
    pub fn export_from(
        &self,
        runner: &mut Runner,
        island: &Island,
        config: &Config,
    ) -> Result<(), Error> {
        let (catalog, _) = Catalog::scan(&runner.root);
        let job = Job {
            task: Task::Export,
            config,
            catalog: &catalog,
        };
        let inspection = queue::inspect_one(runner.workers(), &job, island)?;
        if !inspection.findings.is_empty() {
            return Err(Error::Findings(inspection.findings));
        }
        if let Some(cells) = inspection.cells {
            files::write_definition(&self.folder().join("cells.json"), &cells)?;
        }
        Ok(())
    }

    /// Puts the land in the project and, unless it is a draft, in its pool, whole or not at all.
    /// Any other file in the land's folder there stays as it is.
    pub fn install(self, runner: &mut Runner, template: Template) -> Result<Created, Error> {
        let id = self.id.clone();
        let root = runner.root.clone();
        let (config, sources) = runner.read_sources()?;
        let (transaction, created) = runner
            .progress
            .run_cancellable(&id, move |_| self.plan(&root, config, sources, template))?;
        runner.apply(transaction, &id)?;
        Ok(created)
    }

    /// What to write in the project in `root`, whose definitions are `config` and `sources`.
    fn plan(
        &self,
        root: &Path,
        mut config: Config,
        mut sources: Sources,
        template: Template,
    ) -> Result<(Transaction, Created), Error> {
        let id = self.id.as_str();
        let staging = self.project.path();
        files::write_definition(&staging.join(paths::template(id)), &template)?;
        let mut transaction = self.first.clone();
        // A copy of a draft's folder has the draft's marker.
        files::remove(&staging.join(paths::draft(id)))?;
        let is_new = !sources.lands.contains_key(id);
        let fitted_before = fit::fitting_sockets(&config, &sources, id);
        let land = sources.lands.entry(id.into()).or_default();
        land.template = Some(template);
        land.cells = Some(project::read_definition(staging, &paths::cells(id))?);

        let mut draft = Created::draft();
        if is_new && self.status == LandStatus::Published {
            let mut findings = definition_findings(&sources, id).into_iter();
            if let Some(error) = findings.find(Finding::is_error) {
                draft.notes.push(format!(
                    "It would stop the game as it is. {}",
                    error.message
                ));
            }
        }
        let is_new_draft = is_new && (self.status == LandStatus::Draft || !draft.notes.is_empty());
        if is_new_draft {
            transaction.add_draft_marker(id);
        }
        let lacks_markers = !root.join(scaffold::MARKERS).join("tiles.tileset").exists();
        transaction.add_staged(staging, |file| {
            !file.starts_with(scaffold::MARKERS) || (lacks_markers && !root.join(file).exists())
        })?;
        if is_new_draft || project::is_draft(root, id) {
            return Ok((transaction, draft));
        }

        let old_pool = config.pool.clone();
        let created = pool::join(&mut config, &sources, id, &fitted_before)?;
        // The config goes last, so that a game never finds half a new land in the pool.
        if config.pool != old_pool {
            transaction.add_config(root, &config);
        }
        Ok((transaction, created))
    }
}

/// Refuses an `id` that no new land can have.
pub fn check_id(id: &str, is_taken: bool) -> Result<(), Error> {
    if let Some(problem) = defs::new_id_problem(id) {
        return Err(Error::Refused(problem));
    }
    if is_taken {
        return Err(Error::Refused(format!(
            "There is a land `{id}` already, in {}. Choose another id.",
            paths::folder(id)
        )));
    }
    if id == "home" {
        let message = "`home` names the home island. Choose another id.";
        return Err(Error::Refused(message.into()));
    }
    Ok(())
}
