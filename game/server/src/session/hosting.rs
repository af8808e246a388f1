//! Starting to host a world: a new one, or one from a save.

use super::{Role, Session, autosave::Autosave};
use driftlands_project::{Project, SaveFile};
use driftlands_rules::{Cause, Finding, Game, Host, HostOptions, Save};
use std::{env, fs::File, io, sync::OnceLock};

impl<G: Game> Session<G> {
    /// Hosts a new world that is not saved. It is solo unless you call [`serve`](Self::serve).
    pub fn host(project: &Project, game: G, options: &HostOptions) -> Self {
        let options = project.complete_options(options);
        let host = Host::new(project.definitions().clone(), game, &options);
        Self::new(Role::Host(Box::new(host)))
    }

    /// Hosts the world in `file`, or a new one if it has none, and saves it there as it changes.
    /// A save that another build of the game wrote, or that loses anything by being opened, is
    /// copied first.
    ///
    /// # Errors
    /// If the save is of another project or a later version of the game, the game cannot read its own
    /// part of it, or no copy can be kept.
    pub fn host_saved(
        project: &Project,
        game: G,
        options: &HostOptions,
        mut file: SaveFile,
    ) -> Result<Self, Box<Finding>> {
        let mut options = options.clone();
        options.waits_for_saves = true;
        options.build = options.build.or_else(program_hash);
        let save = file.take_save();
        let mut session = match &save {
            Some(save) => Self::from_file(project, game, &options, save, &file)?,
            None => Self::host(project, game, &options),
        };
        if let Some(warning) = file.warning() {
            session.notices.push_front(warning.message.clone());
        }
        session.save_path = Some(file.path().to_owned());
        session.autosave = Some(Autosave::new(file));
        if save.is_some() {
            session.restore_lock();
        } else {
            // The lock of a world that was deleted would keep everyone out of this one.
            session.set_admits_new_players(true);
        }
        Ok(session)
    }

    /// Hosts a world that you kept yourself, and writes no file for it.
    ///
    /// # Errors
    /// If the save is of another project, or the game cannot read its own part of it.
    pub fn resume(
        project: &Project,
        game: G,
        options: &HostOptions,
        save: &Save,
    ) -> Result<Self, Box<Finding>> {
        let (session, _) = Self::from_save(project, game, options, save)?;
        Ok(session)
    }

    fn from_file(
        project: &Project,
        game: G,
        options: &HostOptions,
        save: &Save,
        file: &SaveFile,
    ) -> Result<Self, Box<Finding>> {
        let version = options.game_version::<G>();
        let resumed = Self::from_save(project, game, options, save);
        let (mut session, warnings) = resumed.map_err(|mut finding| {
            if let Some(copy) = file.last_copy_written_by(&version) {
                finding.message +=
                    &format!(" This build's last save is kept as {}.", copy.display());
            }
            if let Some(warning) = file.warning() {
                finding.message += &format!(" {}", warning.message);
            }
            Box::new(finding.file(file.path().display()))
        })?;
        let drops_state = |warning: &Finding| warning.cause == Some(Cause::DropsState);
        let reason = if warnings.iter().any(drops_state) {
            "Part of the save is dropped"
        } else if save.game_version() != Some(&version) {
            "The world goes on in this version of the game"
        } else {
            return Ok(session);
        };
        let copy = file.keep_copy()?;
        session.notify(format!(
            "{reason}. The save is kept as it was in {}.",
            copy.display()
        ));
        Ok(session)
    }

    /// The session, and the warnings that it has for the player.
    fn from_save(
        project: &Project,
        game: G,
        options: &HostOptions,
        save: &Save,
    ) -> Result<(Self, Vec<Finding>), Box<Finding>> {
        project.refuse_if_foreign(save)?;
        let options = project.complete_options(options);
        let (host, warnings) = Host::resume(project.definitions().clone(), game, &options, save)?;
        let mut session = Self::new(Role::Host(Box::new(host)));
        for warning in &warnings {
            session.notify(&warning.message);
        }
        Ok((session, warnings))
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
