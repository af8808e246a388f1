//! The command line. The doc comments on the fields of [`Flags`] are the text of `--help`.

use crate::{Mode, WorldName, split_invitation};
use clap::{ArgAction, ArgGroup, Args, Command, FromArgMatches, error::ErrorKind};
use directories::ProjectDirs;
use driftlands_project::{Project, draft_ids, land_ids};
use driftlands_rules::{Finding, Speed, defs::paths};
use std::{env, ffi::OsString, path::PathBuf, time::Duration};

const WINDOWED_RECONNECT_SECONDS: u64 = 120;
/// The address of a host that names none: every interface, at the default port.
pub(crate) const ANY_ADDRESS: &str = "0.0.0.0";
/// The name of the folder, among the user's data, that every Driftlands game keeps its files under.
pub(crate) const USER_FOLDER: &str = "driftlands";

/// The flags that every game has: which project and world to play, alone or with whom.
///
/// Call [`read`](Self::read), or flatten them into a command line of your own:
///
/// ```
/// use driftlands_server::{Flags, clap::{self, Parser}};
///
/// #[derive(Parser)]
/// struct Args {
///     #[command(flatten)]
///     flags: Flags,
///     /// Start with a full bag
///     #[arg(long)]
///     rich: bool,
/// }
///
/// let args = Args::parse_from(["game", "--rich", "--host"]);
/// args.flags.check().unwrap_or_else(|usage| usage.exit());
/// assert!(args.rich && args.flags.mode().is_some());
/// ```
#[derive(Args, Clone, Debug)]
#[command(
    about = None,
    long_about = None,
    group = ArgGroup::new("session").args(["solo", "host", "join"]),
    group = ArgGroup::new("online").args(["host", "join"]),
)]
#[non_exhaustive]
pub struct Flags {
    /// The project's folder, which holds data/ [default: a shipped game's own, else the current one]
    #[arg(long, value_name = "DIR")]
    pub project: Option<PathBuf>,
    /// Skip the menu and play alone
    #[arg(long)]
    pub solo: bool,
    /// Skip the menu and host, at an address such as 0.0.0.0:47474. Port 0 picks a free one
    #[arg(long, value_name = "ADDR", num_args = 0..=1, default_missing_value = ANY_ADDRESS, conflicts_with_all = ["solo", "join"])]
    pub host: Option<String>,
    /// Skip the menu and join with this invitation, or at this address with --code
    #[arg(long, value_name = "INVITATION", num_args = 1..=2, action = ArgAction::Set, conflicts_with = "solo")]
    pub join: Vec<String>,
    /// The join code to host or join with [default for a host: the one beside its save]
    #[arg(long, value_name = "CODE", requires = "session")]
    pub code: Option<String>,
    /// Host for only the players that the world already knows
    #[arg(long, conflicts_with = "join")]
    pub locked: bool,
    /// A file that holds the join code. A host makes it if need be
    #[arg(long, value_name = "FILE", conflicts_with_all = ["solo", "code"])]
    pub code_file: Option<PathBuf>,
    /// Host through this iroh relay too, so that friends need no open port; or `none` [default: the project's]
    #[arg(long, value_name = "URL", conflicts_with_all = ["solo", "join"])]
    pub relay: Option<String>,
    /// For how long to try to reconnect to a host that is lost [default: 120; with --headless, 0]
    #[arg(long, value_name = "SECONDS", conflicts_with_all = ["solo", "host"])]
    pub reconnect: Option<u64>,
    /// Run with no window, GPU or audio
    #[arg(long)]
    pub headless: bool,
    /// The seed of a new world [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Run the tide X times as fast. Walking and deadlines stay in real time
    #[arg(long, value_name = "X", default_value = "1")]
    pub speed: Speed,
    /// Leave after the last socket's evict of cycle K - 1
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
    pub cycles: Option<u64>,
    /// The world to play in; it is made if need be
    #[arg(long, value_name = "NAME", conflicts_with_all = ["join", "save", "throwaway"])]
    pub world: Option<WorldName>,
    /// The save to use [default: this project's own in your data folder; with --headless, none unless it hosts]
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Host a new world that is never saved
    #[arg(long, requires = "online", conflicts_with_all = ["solo", "save"])]
    pub throwaway: bool,
    /// Who this player is; it is made if need be [default: one in your data folder; with --headless, someone new, or a host's own beside its save]
    #[arg(long, value_name = "FILE")]
    pub identity: Option<PathBuf>,
    /// Load lands from the packs in this folder only
    #[arg(long, value_name = "DIR")]
    pub packs: Option<PathBuf>,
    /// Write the events and the ledger to this file, at any exit. It replaces only an earlier report
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    /// The editor's open scene. If it is a land, that land alone docks, at once, and nothing is saved
    #[arg(long, short = 'o', value_name = "PATH", conflicts_with = "packs")]
    pub override_scene: Option<PathBuf>,
    /// Try one land: it alone docks, at once, and nothing is saved
    #[arg(long, value_name = "ID", conflicts_with_all = ["packs", "override_scene"])]
    pub land: Option<String>,
    /// Add this much to each round trip, to try a slow network
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = clap::value_parser!(u64).range(..=10_000))]
    pub lag: u64,
    /// Lose this share of the packets, to try a bad network
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..100))]
    pub loss: u8,
    /// The folder that has a folder for each project's worlds and identity. A test can name its own.
    #[arg(skip = user_folder())]
    pub user_folder: Option<PathBuf>,
    /// Whether a headless host has a player of its own, such as a bot.
    #[arg(skip)]
    pub plays_headless: bool,
    /// The sample game plays any project, so it keeps its worlds apart from those of that project's own game.
    #[doc(hidden)]
    #[arg(skip)]
    pub is_sample: bool,
    /// Whether `project` is the sample world that is built in, unpacked.
    #[doc(hidden)]
    #[arg(skip)]
    pub is_built_in_sample: bool,
}

impl Default for Flags {
    /// A command line with no flags.
    fn default() -> Self {
        Self::parse_from(["game"]).expect("no flag is required")
    }
}

impl Flags {
    /// Reads the command line of a game that has no flags of its own. On wrong usage or `--help`,
    /// it says so and ends the process.
    pub fn read() -> Self {
        Self::parse_from(env::args_os()).unwrap_or_else(|usage| usage.exit())
    }

    /// Reads `words`, of which the first is the program's name.
    ///
    /// # Errors
    /// On wrong usage, and for `--help`.
    pub fn parse_from(
        words: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    ) -> Result<Self, clap::Error> {
        let command = Self::augment_args(Command::new("game"));
        let flags = Self::from_arg_matches(&command.try_get_matches_from(words)?)?;
        flags.check()?;
        Ok(flags)
    }

    /// Finds the wrong usage that `clap` cannot. Call it if you flatten these flags into your own.
    ///
    /// # Errors
    /// If `--join` has no join code, or has a file of one too.
    pub fn check(&self) -> Result<(), clap::Error> {
        let (_, code) = split_invitation(&self.join.join(" "));
        let has_code = code.is_some() || self.code.is_some();
        if self.join.is_empty() || has_code != self.code_file.is_some() {
            return Ok(());
        }
        let message =
            "--join needs one join code: in the invitation, or from --code or --code-file\n";
        Err(clap::Error::raw(
            ErrorKind::MissingRequiredArgument,
            message,
        ))
    }

    /// For how long a client tries to reconnect.
    pub fn reconnect_limit(&self) -> Duration {
        let default = if self.headless {
            0
        } else {
            WINDOWED_RECONNECT_SECONDS
        };
        Duration::from_secs(self.reconnect.unwrap_or(default))
    }

    /// The project's folder, which holds `data/`.
    pub fn root(&self) -> PathBuf {
        self.project.clone().unwrap_or_else(Project::folder)
    }

    /// Reads and validates the project that the flags select. Call it once, at boot.
    ///
    /// # Errors
    /// Every finding of the first check that fails.
    pub fn open_project(&self) -> Result<Project, Vec<Finding>> {
        if let Some(id) = &self.land {
            self.open_land(id)
        } else if let Some(scene) = &self.override_scene {
            Project::open_for_scene(self.root(), scene)
        } else if let Some(packs) = &self.packs {
            Project::open_packed(self.root(), packs)
        } else if let Some(root) = &self.project {
            Project::open(root)
        } else {
            Project::find(None)
        }
    }

    fn open_land(&self, id: &str) -> Result<Project, Vec<Finding>> {
        let root = self.root();
        let mut ids = land_ids(&root);
        ids.extend(draft_ids(&root));
        if ids.iter().any(|known| known == id) {
            return Project::open_for_scene(root, paths::prefab(id));
        }
        ids.sort();
        ids.dedup();
        let message = format!(
            "There is no land `{id}` for --land. This project has: {}.",
            ids.join(", ")
        );
        Err(vec![Finding::error("flags.land", message)])
    }

    /// The session that the flags start at once, or `None` if the game should show its menu.
    pub fn mode(&self) -> Option<Mode> {
        let world = self.world.clone().unwrap_or_default();
        if !self.join.is_empty() {
            Some(Mode::Join(self.join.join(" ")))
        } else if self.saves_nothing() {
            Some(Mode::Play)
        } else if self.host.is_some() {
            Some(Mode::Host(world))
        } else if self.solo || self.headless || self.world.is_some() {
            Some(Mode::Solo(world))
        } else {
            None
        }
    }

    /// Whether this is a headless host that keeps its world, its join code and its identity.
    pub fn is_lasting_server(&self) -> bool {
        self.headless && self.host.is_some() && !self.saves_nothing()
    }

    pub(crate) fn saves_nothing(&self) -> bool {
        self.throwaway || self.override_scene.is_some() || self.land.is_some()
    }

    /// A file that all of the user's Driftlands games share. A headless run shares none with a
    /// window. For one of this game alone, see [`Worlds::folder`](crate::Worlds::folder).
    pub fn user_file(&self, name: &str) -> Option<PathBuf> {
        if self.headless {
            return None;
        }
        Some(self.user_folder.as_ref()?.join(name))
    }
}

fn user_folder() -> Option<PathBuf> {
    let folders = ProjectDirs::from("", "", USER_FOLDER)?;
    Some(folders.data_dir().to_owned())
}
