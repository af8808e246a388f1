//! Starts a session in one call: opens the player's identity and the save, then hosts or joins.

#[cfg(feature = "quic")]
mod online;
#[cfg(feature = "quic")]
mod seat;

#[cfg(feature = "quic")]
pub(crate) use seat::Seat;

use crate::{
    Flags, Mode, Session, WorldName, Worlds,
    flags::ANY_ADDRESS,
    worlds::{IDENTITY, SERVER_IDENTITY},
};
use driftlands_project::{Identity, Project, SaveFile};
use driftlands_rules::{Finding, Game, HostOptions, PlayerId};
use std::{
    any,
    path::{Path, PathBuf},
};

const NEW_PLAYER_WARNING: &str =
    "You are new to this world. Earlier loot is kept for the identity file that gathered it.";

/// What one start goes by.
struct Start<'a> {
    project: &'a Project,
    flags: &'a Flags,
    worlds: Worlds,
    world: WorldName,
    /// The crate that has the game's rules.
    package: &'static str,
}

impl<G: Game> Session<G> {
    /// Starts the session that `mode` names. It finds the player's identity and their world, and a
    /// host's join code and relay; `flags` can name others. A host prints its invitation. Warnings
    /// come from [`poll`](Self::poll).
    ///
    /// # Errors
    /// If the identity, the save or the join code cannot be used, or the address cannot be listened at.
    pub fn start(
        project: &Project,
        game: G,
        mode: &Mode,
        flags: &Flags,
    ) -> Result<Self, Box<Finding>> {
        let mut flags = flags.clone();
        flags.throwaway |= *mode == Mode::Play;
        if flags.headless && matches!(mode, Mode::Host(_)) {
            flags.host.get_or_insert(ANY_ADDRESS.to_owned());
        }
        let start = Start {
            project,
            flags: &flags,
            worlds: Worlds::new(project, &flags),
            world: match mode {
                Mode::Solo(name) | Mode::Host(name) => name.clone(),
                Mode::Join(_) | Mode::Play => WorldName::default(),
            },
            package: any::type_name::<G>().split("::").next().unwrap_or_default(),
        };
        let identity_notice = start.copy_former_identity()?;
        let mut session = match mode {
            Mode::Solo(_) => start.host(game, false),
            Mode::Host(_) => start.host(game, true),
            Mode::Join(typed) => start.join(typed),
            Mode::Play if flags.join.is_empty() => start.host(game, flags.host.is_some()),
            Mode::Play => start.join(&flags.join.join(" ")),
        }?;
        if let Some(notice) = identity_notice {
            session.notify(notice);
        }
        Ok(session)
    }
}

impl Start<'_> {
    /// Runs the world on this machine. Solo play is a host that no one can connect to.
    fn host<G: Game>(&self, game: G, is_online: bool) -> Result<Session<G>, Box<Finding>> {
        let is_meant_to_last = !self.flags.headless || self.flags.is_lasting_server();
        if is_meant_to_last && !self.flags.saves_nothing() && self.save_path().is_none() {
            let message = "This user has no data folder to keep the world in. Give --save FILE.";
            return Err(Box::new(Finding::error("save.write", message)));
        }
        // These are checked first, because opening an identity or a save can create it.
        let identity_path = self.identity_path(1);
        let had_identity = identity_path.as_ref().is_some_and(|path| path.exists());
        let had_save = self.save_path().is_some_and(|path| SaveFile::exists(&path));

        let identity = open_identity(identity_path)?;
        let former_notice = self
            .worlds
            .copy_former_world(&self.world, Some(self.package))?;
        self.worlds.keep_name(&self.world)?;
        let mut session = if is_online {
            self.host_online(game, &identity)?
        } else {
            self.host_world(game, Some(identity.player()), self.open_save()?)?
        };
        if had_save && !had_identity && session.player.is_some() {
            session.notify(NEW_PLAYER_WARNING);
        }
        if let Some(notice) = former_notice {
            session.notify(notice);
        }
        Ok(session)
    }

    fn host_world<G: Game>(
        &self,
        game: G,
        player: Option<PlayerId>,
        save_file: Option<SaveFile>,
    ) -> Result<Session<G>, Box<Finding>> {
        let random = || getrandom::u64().expect("the system has a source of randomness");
        let mut options = HostOptions::new(self.flags.seed.unwrap_or_else(random), player);
        // A chosen seed replays the dice too. Otherwise no client may work them out from the seed.
        options.dice_seed = self.flags.seed.is_none().then(random);
        options.speed = self.flags.speed;

        let saved_seed = save_file
            .as_ref()
            .and_then(|file| Some(file.save()?.seed()));
        let mut session = match save_file {
            Some(file) => Session::host_saved(self.project, game, &options, file)?,
            None => Session::host(self.project, game, &options),
        };
        session.player = player;
        if let (Some(saved), Some(asked)) = (saved_seed, self.flags.seed)
            && saved != asked
        {
            session.notify(format!(
                "The saved world continues with its own seed, {saved}. --seed is for a new world."
            ));
        }
        Ok(session)
    }

    fn save_path(&self) -> Option<PathBuf> {
        self.worlds.save_path(&self.world)
    }

    fn open_save(&self) -> Result<Option<SaveFile>, Box<Finding>> {
        self.save_path().map(SaveFile::open).transpose()
    }

    /// The file that identifies this machine's first or a later `window`, or `None` if this run is someone new.
    fn identity_path(&self, window: u32) -> Option<PathBuf> {
        if self.flags.identity.is_some() {
            self.flags.identity.clone()
        } else if self.flags.is_lasting_server() {
            self.worlds.beside(&self.world, SERVER_IDENTITY)
        } else if window > 1 {
            Some(
                self.windows_folder()?
                    .join(format!("identity-{window}.json")),
            )
        } else {
            Some(self.windows_folder()?.join(IDENTITY))
        }
    }

    /// Makes a window's player who they were in an earlier release. Returns what they should be told.
    fn copy_former_identity(&self) -> Result<Option<String>, Box<Finding>> {
        match self.windows_folder() {
            Some(folder) if self.flags.identity.is_none() => self
                .worlds
                .copy_former_identity(&folder.join(IDENTITY), self.package),
            _ => Ok(None),
        }
    }

    /// The folder of the identities of this machine's windows. A headless run shares none with them.
    fn windows_folder(&self) -> Option<&Path> {
        self.worlds.folder().filter(|_| !self.flags.headless)
    }
}

fn open_identity(path: Option<PathBuf>) -> Result<Identity, Box<Finding>> {
    path.map_or_else(|| Ok(Identity::random()), Identity::open)
}

#[cfg(not(feature = "quic"))]
pub(crate) enum Seat {}

#[cfg(not(feature = "quic"))]
impl Start<'_> {
    fn host_online<G: Game>(&self, _: G, _: &Identity) -> Result<Session<G>, Box<Finding>> {
        self.join("")
    }

    fn join<G: Game>(&self, _: &str) -> Result<Session<G>, Box<Finding>> {
        let message = "This game is built without `quic`, so it hosts and joins only through a transport of its own.";
        Err(Box::new(Finding::error("net.transport", message)))
    }
}
