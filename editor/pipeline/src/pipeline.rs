//! [`Pipeline`]: the list of commands. Each one calls into a module that does its work.

use crate::{
    BiomeChange, Budget, Created, Error, Exported, Follow, Followed, ImportOptions, ImportPreview,
    Island, LandArt, LandStatus, NewKind, Packing, PlayEvent, PlayOptions, Progress, Resolution,
    ShipOptions, Shipment, Side, Worker,
    commands::{
        art, budget, create::StagedLand, diff, drafts, duplicate, export, import, init, kind,
        layout, new_land, pack, play, remove, rename, resolve, runner::Runner, ship,
    },
    progress::Reporter,
};
use driftlands::rules::{Finding, LandInstance};
use std::{
    ops::ControlFlow,
    path::{Path, PathBuf},
};

/// Runs the content commands on one project.
///
/// Each command blocks until it is done, so an editor should call it from another thread. Mistakes
/// in the project come back as [`Finding`]s. An [`Error`] means that the command could not finish.
///
/// A command that writes locks the project, and waits for any other that has it, in any process. It
/// first undoes what a killed command left half done.
///
/// ```no_run
/// use driftlands_pipeline::{Error, Pipeline, Worker, run_worker_if_asked};
/// use std::process::ExitCode;
///
/// fn main() -> Result<ExitCode, Error> {
///     if let Some(code) = run_worker_if_asked() {
///         return Ok(code);
///     }
///     for finding in Pipeline::new(".", Worker::current_exe()).check()? {
///         println!("{finding}");
///     }
///     Ok(ExitCode::SUCCESS)
/// }
/// ```
pub struct Pipeline<'a> {
    runner: Runner<'a>,
}

impl<'a> Pipeline<'a> {
    /// A pipeline for the project in `root`, the folder that holds `data/`. `worker` is the program
    /// that it starts to read prefabs. Nothing is read until you call a command.
    pub fn new(root: impl AsRef<Path>, worker: Worker) -> Self {
        Self {
            runner: Runner::new(root.as_ref(), worker),
        }
    }

    /// Sets a callback that is called many times a second while a command works or waits.
    ///
    /// Return [`ControlFlow::Break`] from it to cancel. The command then stops with
    /// [`Error::Cancelled`], and leaves no file half written.
    #[must_use]
    pub fn on_progress(mut self, progress: impl FnMut(&Progress) -> ControlFlow<()> + 'a) -> Self {
        self.runner.progress = Reporter(Box::new(progress));
        self
    }

    /// The project's folder.
    pub fn root(&self) -> &Path {
        &self.runner.root
    }

    /// The folder that packs go to unless you name another: `target/lands` in the project.
    pub fn default_out(&self) -> PathBuf {
        self.runner.default_out()
    }

    /// `lands init`: makes a new project in this pipeline's folder.
    ///
    /// The project is Fyrox's own template with a small game, its server, the Lands panel, `cargo lands`, a home
    /// and a starter land. `source` is the git URL or the folder of Driftlands, for it to depend on.
    ///
    /// # Errors
    /// If the folder holds anything but `.git`, `source` is neither a URL nor a checkout, or a file
    /// cannot be written.
    pub fn init(&mut self, source: &str) -> Result<(), Error> {
        init::run(&mut self.runner, source)
    }

    /// `lands new`: makes a small land called `id` from `art`, ready to paint.
    ///
    /// Unless it is a draft, the land joins the pool (the config's list of lands that may dock) for
    /// each socket (the end of one of home's piers) that it fits.
    ///
    /// # Errors
    /// If `id` is taken or is not a valid id, the config or `art` cannot be read, or a file cannot
    /// be written.
    pub fn new_land(
        &mut self,
        id: &str,
        art: &LandArt,
        status: LandStatus,
    ) -> Result<Created, Error> {
        self.runner.with_both_locks(|runner| {
            // A folder that is no project is refused before anything is written in it.
            runner.read_sources()?;
            let land = StagedLand::new(runner, id, false)?.with_status(status);
            let template = new_land::stage(runner, &land, id, art)?;
            land.install(runner, template)
        })
    }

    /// `lands kind`: makes a kind's prefab and JSON from a picture or an Aseprite file.
    ///
    /// # Errors
    /// As [`NewKind::prepare`], or if a file cannot be written.
    pub fn new_kind(&mut self, new: &NewKind) -> Result<(), Error> {
        kind::make(&mut self.runner, new)
    }

    /// `lands kind --follow`: updates the kind `id`, or every kind, from the file that it was made
    /// from, and gives those that changed. With `moved_to`, that is its file from now on.
    ///
    /// # Errors
    /// If `id` follows no file, or a file cannot be read or written. Kinds that can follow still do.
    pub fn follow_kinds(
        &mut self,
        id: Option<&str>,
        moved_to: Option<&Path>,
    ) -> Result<Vec<String>, Error> {
        kind::follow(&mut self.runner, id, moved_to)
    }

    /// `lands new --from`: copies the land `from` as `id`, and adds it to the pool where it fits. The
    /// copy has `status`, whatever the original's is.
    ///
    /// Use this in place of copying a folder: the copy gets fresh resource ids, so Fyrox does not
    /// mistake its files for the original's.
    ///
    /// # Errors
    /// As [`new_land`](Self::new_land), and if `from` cannot be read.
    pub fn duplicate(
        &mut self,
        from: &str,
        id: &str,
        status: LandStatus,
    ) -> Result<Created, Error> {
        self.runner
            .with_both_locks(|runner| duplicate::run(runner, from, id, status))
    }

    /// `lands import`: makes the land `id` from `map`, a map of Tiled or a project of LDtk.
    ///
    /// A land that was imported before is updated. It keeps its status, its settings, and what was
    /// added in the editor. [`ImportSource`](crate::ImportSource) has its map. [`Created::notes`] says what was
    /// inferred, proposed and dropped. If `map` is another map than the last, the land is first copied
    /// to `.lands-removed/`, and no object takes the id of an old one.
    ///
    /// # Errors
    /// If the map cannot be a land, or `id` is a land that was not imported. Nothing changes then.
    pub fn import(
        &mut self,
        map: &Path,
        id: &str,
        options: &ImportOptions,
        status: LandStatus,
    ) -> Result<Created, Error> {
        let land = Island::Land(id.into());
        self.runner
            .with_both_locks(|runner| import::import_map(runner, map, &land, options, status))
    }

    /// `lands import --home`: makes or updates home from `map`, and moves the sockets to its piers.
    /// A home that was not imported is first copied to `.lands-removed/`.
    ///
    /// # Errors
    /// If the map cannot be home. Nothing changes then.
    pub fn import_home(&mut self, map: &Path, options: &ImportOptions) -> Result<Created, Error> {
        self.runner.with_both_locks(|runner| {
            import::import_map(runner, map, &Island::Home, options, LandStatus::Published)
        })
    }

    /// `lands import --preview`: draws what an import of `map` as `island` would make, without what
    /// was added in the editor. It writes nothing.
    ///
    /// # Errors
    /// If the map cannot be imported.
    pub fn preview_import(
        &mut self,
        map: &Path,
        island: &Island,
        options: &ImportOptions,
    ) -> Result<ImportPreview, Error> {
        import::preview(&mut self.runner, map, island, options)
    }

    /// `lands publish`: makes the draft `id` part of the game, and adds it to the pool where it fits.
    ///
    /// # Errors
    /// [`Error::Findings`] with the land's findings, if one of them would be an error. Also if `id`
    /// is no draft, or a file cannot be written.
    pub fn publish(&mut self, id: &str) -> Result<Created, Error> {
        self.runner
            .with_both_locks(|runner| drafts::publish(runner, id))
    }

    /// `lands kinds declare`: writes a declaration for each of `kinds`, from how the project uses it.
    /// With none, it does so for every kind that is used or has a prefab, but for likely misspellings.
    ///
    /// # Errors
    /// If the config cannot be read, nothing has one of `kinds`, or a file cannot be written.
    pub fn declare_kinds(&mut self, kinds: &[String]) -> Result<crate::Declared, Error> {
        self.runner.with_edit_lock(|runner| {
            let (declared, transaction) =
                crate::edits::declare::prepare(&runner.root, kinds, None)?;
            runner.apply(transaction, "kinds")?;
            Ok(declared)
        })
    }

    /// `lands rename`: gives the land `old` the id `new`, in its folder's name, its key and the config.
    ///
    /// To a player's save, `old` was removed and `new` is a new land.
    ///
    /// # Errors
    /// If `old` is no land, `new` is taken or is not a valid id, or a file cannot be moved. Nothing
    /// changes then.
    pub fn rename(&mut self, old: &str, new: &str) -> Result<(), Error> {
        self.runner
            .with_both_locks(|runner| rename::run(runner, old, new))
    }

    /// `lands remove`: takes the land `id` out of the project and its config. It returns the folder,
    /// from the project's, that keeps the land's files for [`recover`](Self::recover).
    ///
    /// # Errors
    /// If `id` is no land, a socket would be left with none, or a file cannot be moved. Nothing
    /// changes then.
    pub fn remove(&mut self, id: &str) -> Result<PathBuf, Error> {
        self.runner
            .with_both_locks(|runner| remove::remove(runner, id))
    }

    /// `lands recover`: undoes the latest removal of the land `id`, one of
    /// [`Island::removed`](crate::Island::removed). If it would now stop the game, it returns as a draft.
    ///
    /// # Errors
    /// If no such land was removed, its id is taken, or a file cannot be moved. Nothing changes then.
    pub fn recover(&mut self, id: &str) -> Result<Created, Error> {
        self.runner
            .with_both_locks(|runner| remove::recover(runner, id))
    }

    /// `lands follow`: has each island take what has changed in its sheet, and its tile set and its
    /// painted stamps follow its picture and `terrain.json`. It then exports those that changed.
    ///
    /// `names` are land ids or `home`, and an empty list means every island.
    ///
    /// # Errors
    /// If it is cancelled, the config cannot be read or a name is unknown. An island that cannot follow
    /// is in [`Followed::problems`].
    pub fn follow_art(&mut self, names: &[String], how: Follow) -> Result<Followed, Error> {
        self.runner
            .with_edit_lock(|runner| art::follow(runner, names, how))
    }

    /// `lands share`: writes the art of the island `name` to its sheet, and gives that sheet's picture.
    /// If it has none, it gets one under `art/`, which each island with the same art follows too.
    ///
    /// # Errors
    /// If it has no `terrain.json`, or something of the sheet would be lost. Nothing changes then.
    pub fn share_art(&mut self, name: &str) -> Result<(String, Followed), Error> {
        self.runner
            .with_edit_lock(|runner| art::share(runner, name))
    }

    /// `lands biome`: paints the land `id` with the art of the island `biome`, and keeps its shape,
    /// objects and markers. If `write` is false, it only finds out what that would do.
    ///
    /// # Errors
    /// If either has no `terrain.json`, or the land is imported. Nothing changes then.
    pub fn change_biome(
        &mut self,
        id: &str,
        biome: &str,
        write: bool,
    ) -> Result<BiomeChange, Error> {
        self.runner
            .with_edit_lock(|runner| art::change_biome(runner, id, biome, write))
    }

    /// `lands biome --back`: brings back the art and the prefab that the island `name` had before
    /// [`change_biome`](Self::change_biome) or [`Follow::Overwriting`]. A second call undoes the first.
    ///
    /// # Errors
    /// If nothing was kept, or a file cannot be written.
    pub fn restore_art(&mut self, name: &str) -> Result<(), Error> {
        self.runner
            .with_edit_lock(|runner| art::restore(runner, name))
    }

    /// `lands export`: writes each island's `cells.json` from its prefab. Call it after a prefab is
    /// saved.
    ///
    /// `names` are land ids or `home`, and an empty list means every island. If `write` is false,
    /// it only finds out which files are out of date.
    ///
    /// # Errors
    /// If it is cancelled, the config cannot be read, a name is unknown or a file cannot be written.
    pub fn export(&mut self, names: &[String], write: bool) -> Result<Vec<Exported>, Error> {
        if write {
            return self
                .runner
                .with_edit_lock(|runner| export::run(runner, names, true));
        }
        export::run(&mut self.runner, names, false)
    }

    /// `lands resolve`: finishes git's merge, rebase, cherry-pick or stash pop of the files under
    /// `data/`, exports, and adds the outcome to git's index.
    ///
    /// Where both sides changed one thing, it takes the side `prefer`. With none, it lists those in
    /// [`Resolution::conflicts`] and changes nothing.
    ///
    /// # Errors
    /// If it is cancelled, git fails, the merged config cannot be read or a file cannot be written.
    pub fn resolve(&mut self, prefer: Option<Side>) -> Result<Resolution, Error> {
        self.runner
            .with_both_locks(|runner| resolve::run(runner, prefer))
    }

    /// `lands git-setup`: makes `program`, a build of `lands`, git's merge driver for this project. A
    /// project that is in no repository gets one. It returns whether `.gitattributes` was changed.
    ///
    /// # Errors
    /// If the config cannot be read, git fails, or the file cannot be written.
    pub fn set_up_git(&mut self, program: &Path) -> Result<bool, Error> {
        self.runner
            .with_edit_lock(|runner| resolve::setup::run(runner, program))
    }

    /// `lands check`: runs every validation rule, the memory budget included, and returns the findings.
    /// Those of drafts are warnings.
    ///
    /// Lands are measured by packing them, so it writes in [`default_out`](Self::default_out), and
    /// nowhere else unless a killed command must be undone.
    ///
    /// # Errors
    /// If it is cancelled, or cannot write there.
    pub fn check(&mut self) -> Result<Vec<Finding>, Error> {
        Ok(self.budget()?.findings)
    }

    /// `lands pack`: builds a pack for each land that breaks no rule and is no draft, and the build
    /// report `build-layout.json`, in the folder `out`. A land that has not changed is not built again.
    ///
    /// # Errors
    /// If it is cancelled, cannot write there, would replace a file that it did not write, or would
    /// change packs that a game is playing from.
    pub fn pack(&mut self, out: &Path) -> Result<Packing, Error> {
        self.runner.with_build_lock(|runner| pack::run(runner, out))
    }

    /// `lands budget`: packs into [`default_out`](Self::default_out), and returns what each land
    /// costs in memory, with the same findings as [`check`](Self::check).
    ///
    /// # Errors
    /// If it is cancelled, or cannot write there.
    pub fn budget(&mut self) -> Result<Budget, Error> {
        self.runner.with_build_lock(budget::run)
    }

    /// `lands budget --from`: returns the costs that an earlier [`pack`](Self::pack) recorded in the
    /// folder `out`, and builds nothing. A report that is missing or out of date is a finding.
    pub fn budget_from(&self, out: &Path) -> Budget {
        budget::from_earlier_build(&self.runner.root, out)
    }

    /// `lands layout --png`: writes a PNG to `path` of the land `id`, marked with what `instance`
    /// places on it in one visit.
    ///
    /// A harvestable node is a disc and scatter is a dot, both in a colour of
    /// [`BAND_COLOURS`](crate::BAND_COLOURS). An enemy is a red diamond, and an object a white frame.
    ///
    /// # Errors
    /// If it is cancelled, the land cannot be read or needs an export, or the file cannot be written
    /// or holds something other than an earlier layout.
    pub fn draw_layout(
        &mut self,
        id: &str,
        instance: &LandInstance,
        path: &Path,
    ) -> Result<(), Error> {
        layout::run(&mut self.runner, id, instance, path)
    }

    /// `lands diff`: what has changed since git's `revision`, and the islands that were drawn to `png`.
    pub(crate) fn diff(
        &mut self,
        revision: &str,
        png: Option<&Path>,
    ) -> Result<(diff::Diff, Vec<String>), Error> {
        let changes = diff::run(&self.runner.root, revision)?;
        let drawn = match png {
            Some(path) => diff::draw(&mut self.runner, &changes, path)?,
            None => Vec::new(),
        };
        Ok((changes, drawn))
    }

    /// `lands play`: builds the project's `executor`, and runs it once for each player, in one world
    /// that is not saved. It returns when the host's game ends or the progress callback cancels, and
    /// ends the other games first. It takes no lock, so the project can be edited meanwhile.
    ///
    /// # Errors
    /// If it is cancelled before any game has started, the definitions have a mistake, or the build
    /// or a game fails.
    pub fn play(
        &mut self,
        options: &PlayOptions,
        mut on_event: impl FnMut(PlayEvent),
    ) -> Result<(), Error> {
        play::run(&mut self.runner, options, &mut on_event)
    }

    /// `lands ship`: checks and packs, then fills `out` with a game that plays with no checkout.
    ///
    /// The folder gets the program, the packs, and `data/` without the lands' loose files. Unless
    /// `options` name a program, cargo builds the project's `executor` package in release. With
    /// [`ShipOptions::server`], it gets the `server` package's program and only the definitions.
    ///
    /// What ships is `data/` as it was at the start, less any secret, save, backup or source.
    /// It replaces and deletes only the files that an earlier shipment wrote.
    ///
    /// # Errors
    /// If it is cancelled, a rule or the build fails, `out` has files and is not an earlier shipment,
    /// someone's own file is in the way, a game is playing from `out`, or the target is not installed
    /// or not that of the program. The last shipment is then unchanged.
    pub fn ship(&mut self, out: &Path, options: &ShipOptions) -> Result<Shipment, Error> {
        self.runner
            .with_build_lock(|runner| ship::run(runner, out, options))
    }
}
