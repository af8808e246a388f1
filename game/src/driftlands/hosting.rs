//! Starting to host a world: a new one, or one from a save.

use super::Driftlands;
use crate::{SaveFile, save::Autosave, session::Session};
use driftlands_rules::{Cause, Finding, Game, Host, HostOptions, Save};
use std::{env, fs::File, io, sync::OnceLock};

impl<G: Game> Driftlands<G> {
    /// Ends the session, if there is one, and hosts a new world that is not saved. Its time starts
    /// once home is in the scene. It is solo unless you call [`serve`](Self::serve).
    pub fn host(&mut self, game: G, options: &HostOptions) {
        let host = self.new_host(game, options);
        self.begin(Session::host(host, None));
    }

    /// Ends the session, if there is one, and hosts the world in `file`, or a new one if it has none.
    /// The world is saved there as it changes, and when the session ends. Warnings about the save
    /// come from [`poll_notice`](Self::poll_notice). If the game's [`Saved`](Game::Saved) could
    /// not be read back, the session ends with a [`failure`](Self::failure), and the file is left as it is.
    ///
    /// A save that another build of the game wrote, or that loses anything by being opened, is
    /// copied first.
    ///
    /// # Errors
    /// If the save is of another project or a later version of the game, the game cannot read its own
    /// part of it, or no copy can be kept.
    pub fn host_saved(
        &mut self,
        game: G,
        options: &HostOptions,
        mut file: SaveFile,
    ) -> Result<(), Box<Finding>> {
        if let Some(warning) = file.warning() {
            self.events.push_notice(&warning.message);
        }
        let mut options = options.clone();
        options.waits_for_saves = true;
        options.build = options.build.or_else(program_hash);
        let host = match file.take_save() {
            Some(save) => self.host_from_file(game, &options, &save, &file)?,
            None => self.new_host(game, &options),
        };
        self.begin(Session::host(host, Some(Autosave::new(file))));
        Ok(())
    }

    /// Ends the session, if there is one, and hosts a world that you kept yourself with
    /// [`save`](Self::save). Driftlands writes no file for it.
    ///
    /// # Errors
    /// If the save is of another project, or the game cannot read its own part of it.
    pub fn resume(
        &mut self,
        game: G,
        options: &HostOptions,
        save: &Save,
    ) -> Result<(), Box<Finding>> {
        let (host, _) = self.host_from_save(game, options, save)?;
        self.begin(Session::host(host, None));
        Ok(())
    }

    fn new_host(&self, game: G, options: &HostOptions) -> Host<G> {
        let options = self.project.complete_options(options);
        Host::new(self.project.definitions().clone(), game, &options)
    }

    fn host_from_file(
        &mut self,
        game: G,
        options: &HostOptions,
        save: &Save,
        file: &SaveFile,
    ) -> Result<Host<G>, Box<Finding>> {
        let version = options.game_version::<G>();
        let resumed = self.host_from_save(game, options, save);
        let (host, warnings) = resumed.map_err(|mut finding| {
            if let Some(copy) = file.last_copy_written_by(&version) {
                finding.message +=
                    &format!(" This build's last save is kept as {}.", copy.display());
            }
            Box::new(finding.file(file.path().display()))
        })?;
        let drops_state = |warning: &Finding| warning.cause == Some(Cause::DropsState);
        let reason = if warnings.iter().any(drops_state) {
            "Part of the save is dropped"
        } else if save.game_version() != Some(&version) {
            "The world goes on in this version of the game"
        } else {
            return Ok(host);
        };
        let copy = file.keep_copy()?;
        self.events.push_notice(&format!(
            "{reason}. The save is kept as it was in {}.",
            copy.display()
        ));
        Ok(host)
    }

    /// The host, and the warnings that the player has been given.
    fn host_from_save(
        &mut self,
        game: G,
        options: &HostOptions,
        save: &Save,
    ) -> Result<(Host<G>, Vec<Finding>), Box<Finding>> {
        self.project.refuse_if_foreign(save)?;
        let definitions = self.project.definitions().clone();
        let options = self.project.complete_options(options);
        let (host, warnings) = Host::resume(definitions, game, &options, save)?;
        for warning in &warnings {
            self.events.push_notice(&warning.message);
        }
        Ok((host, warnings))
    }
}

/// Tells this build from any other, whether or not the game's makers raised a version.
fn program_hash() -> Option<String> {
    static HASH: OnceLock<io::Result<String>> = OnceLock::new();
    let hash = HASH.get_or_init(|| {
        let mut hasher = blake3::Hasher::new();
        hasher.update_reader(File::open(env::current_exe()?)?)?;
        Ok(hasher.finalize().to_string())
    });
    hash.as_ref().ok().cloned()
}
