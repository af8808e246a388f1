//! The command line. The doc comments on [`Args`] are the text of `--help`.

use crate::start_mode::{StartMode, split_invitation};
use clap::{ArgAction, ArgGroup, CommandFactory, Parser, error::ErrorKind};
use directories::ProjectDirs;
use driftlands::{
    Project,
    rules::{Finding, Speed},
};
use std::{path::PathBuf, time::Duration};

const WINDOWED_RECONNECT_SECONDS: u64 = 120;

/// Plays Driftlands. With no flags it shows the menu.
#[derive(Clone, Debug, Parser)]
#[command(
    name = "executor",
    version,
    group = ArgGroup::new("session").args(["solo", "host", "join"]),
    after_help = "Exit codes: 0 fine, 1 a fatal condition, 2 wrong usage."
)]
pub struct Args {
    /// The project's folder, which holds data/ [default: a shipped game's own, else the current one, else the built-in sample]
    #[arg(long, value_name = "DIR")]
    pub project: Option<PathBuf>,
    /// Skip the menu and play alone
    #[arg(long)]
    pub solo: bool,
    /// Skip the menu and host at this address, such as 0.0.0.0:47474. Port 0 picks a free one
    #[arg(long, value_name = "ADDR", conflicts_with_all = ["solo", "join"])]
    pub host: Option<String>,
    /// Skip the menu and join with this invitation, or at this address with --code
    #[arg(long, value_name = "INVITATION", num_args = 1..=2, action = ArgAction::Set, conflicts_with_all = ["solo", "override_scene"])]
    pub join: Vec<String>,
    /// The join code to host or join with [default for a host: a new one; with --headless, the one beside its save]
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
    /// The name that other players see over you [default: the last one given, else a made-up one]
    #[arg(long, value_name = "NAME")]
    pub name: Option<String>,
    /// Let a bot play: it crosses, harvests, fights, opens chests and overstays
    #[arg(long)]
    pub bot: bool,
    /// The seed of a new world [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Run the tide X times as fast. Walking and deadlines stay in real time
    #[arg(long, value_name = "X", default_value = "1")]
    pub speed: Speed,
    /// Leave after the last socket's evict of cycle K - 1
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
    pub cycles: Option<u64>,
    /// The save to use [default: this project's own in your data folder; with --headless, none unless it hosts]
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Host a new world that is never saved
    #[arg(long, requires = "host", conflicts_with_all = ["solo", "join", "save"])]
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
    /// Print the engine's warnings and errors too
    #[arg(long)]
    pub verbose: bool,
    /// The editor's open scene. If it is a land, that land alone docks, at once, and nothing is saved
    #[arg(long, value_name = "PATH", conflicts_with = "packs")]
    pub override_scene: Option<PathBuf>,
    /// Whether `project` is the sample world that is built in, unpacked.
    #[arg(skip)]
    pub is_built_in_sample: bool,
    /// The user's data folder, which has their identity and their default saves.
    #[arg(skip = user_folder())]
    pub user_folder: Option<PathBuf>,
}

impl Default for Args {
    /// A command line with no flags.
    fn default() -> Self {
        Self::parse_from(["executor"])
    }
}

impl Args {
    /// Reads the command line. On wrong usage, it says so and ends the process.
    pub fn read() -> Self {
        let args = Self::parse();
        let Some(StartMode::Join { code, .. }) = args.start_mode() else {
            return args;
        };
        if code.is_some() == args.code_file.is_some() {
            let message =
                "--join needs one join code: in the invitation, or from --code or --code-file";
            Self::command()
                .error(ErrorKind::MissingRequiredArgument, message)
                .exit();
        }
        args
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
    pub fn open_project(&self) -> Result<Project, Vec<Finding>> {
        if let Some(scene) = &self.override_scene {
            Project::open_for_scene(self.root(), scene)
        } else if let Some(packs) = &self.packs {
            Project::open_packed(self.root(), packs)
        } else if let Some(root) = &self.project {
            Project::open(root)
        } else {
            Project::find(None)
        }
    }

    /// The session that the flags start at once, or `None` if the game should show its menu.
    pub fn start_mode(&self) -> Option<StartMode> {
        if !self.join.is_empty() {
            let (address, code) = split_invitation(&self.join.join(" "));
            let code = self.code.clone().or(code);
            return Some(StartMode::Join { address, code });
        }
        if let Some(address) = &self.host {
            return Some(StartMode::Host {
                address: address.clone(),
            });
        }
        if self.solo || self.headless || self.bot || self.override_scene.is_some() {
            return Some(StartMode::Continue);
        }
        None
    }

    /// Whether this is a headless host that keeps its world, its join code and its identity.
    pub fn is_lasting_server(&self) -> bool {
        self.headless && self.host.is_some() && !self.throwaway && self.override_scene.is_none()
    }

    /// The identity file that the flags name, or else a windowed game's.
    pub fn identity_path(&self) -> Option<PathBuf> {
        self.identity
            .clone()
            .or_else(|| self.user_file("identity.json"))
    }

    /// A file in the user's data folder. A headless run shares none with a window.
    pub fn user_file(&self, name: &str) -> Option<PathBuf> {
        if self.headless {
            return None;
        }
        Some(self.user_folder.as_ref()?.join(name))
    }
}

fn user_folder() -> Option<PathBuf> {
    let folders = ProjectDirs::from("", "", "driftlands")?;
    Some(folders.data_dir().to_owned())
}
