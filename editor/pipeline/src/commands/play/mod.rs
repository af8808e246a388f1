//! `lands play`: several games on this machine, in one world that is not saved.

mod player;

use super::{cargo, process::POLL_INTERVAL, runner::Runner};
use crate::{Error, Island};
use driftlands::rules::defs::paths;
use driftlands_project::Project;
use player::Player;
use std::{
    env,
    ffi::OsString,
    path::{self, Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

/// For how long the host may run before it has printed its invitation.
const INVITATION_TIMEOUT: Duration = Duration::from_secs(60);
/// For how long the games may take to end before they are killed.
const STOP_TIMEOUT: Duration = Duration::from_secs(5);

/// What [`Pipeline::play`](crate::Pipeline::play) starts. The default is two players, with no lag.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayOptions {
    /// How many games to start. The first is the host.
    pub players: u32,
    /// The milliseconds that are added to each guest's round trip.
    pub lag_ms: u32,
    /// How many in a hundred of each guest's packets are lost.
    pub loss_percent: u32,
    /// A land that docks alone, and at once. It may be a draft.
    pub land: Option<String>,
    /// A program to run, in place of building the project's `executor` package.
    pub executor: Option<PathBuf>,
    /// More arguments for each game.
    pub arguments: Vec<OsString>,
}

impl PlayOptions {
    /// The most that `players` can be.
    pub const MAX_PLAYERS: u32 = 8;
    /// The most that `lag_ms` can be.
    pub const MAX_LAG_MS: u32 = 2000;
    /// The most that `loss_percent` can be.
    pub const MAX_LOSS_PERCENT: u32 = 50;
}

impl Default for PlayOptions {
    fn default() -> Self {
        Self {
            players: 2,
            lag_ms: 0,
            loss_percent: 0,
            land: None,
            executor: None,
            arguments: Vec::new(),
        }
    }
}

/// What happens during [`Pipeline::play`](crate::Pipeline::play). Players count from 1, who hosts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlayEvent<'a> {
    /// Cargo has printed this line.
    Building(&'a str),
    /// Every player's game has been started.
    Started,
    /// A player's game has printed a line.
    Line {
        /// Whose game it is.
        player: u32,
        /// The line.
        text: &'a str,
        /// Whether it was on stderr, or says that the game failed.
        is_problem: bool,
    },
}

type OnEvent<'a> = dyn FnMut(PlayEvent) + 'a;

pub fn run(
    runner: &mut Runner,
    options: &PlayOptions,
    on_event: &mut OnEvent,
) -> Result<(), Error> {
    check_ranges(options)?;
    // A mistake is named once, and before a build that may take minutes.
    check_project(runner, options.land.as_deref())?;
    let program = find_or_build(runner, options, on_event)?;
    let scratch = tempfile::tempdir().map_err(Error::file(env::temp_dir()))?;
    let launch = Launch {
        program,
        root: runner.root.clone(),
        scratch: scratch.path(),
        options,
    };

    let mut players = vec![Player::host(&launch)?];
    let outcome = play(runner, &launch, &mut players, on_event);
    stop(&mut players, on_event)?;
    match outcome {
        // That is how a user says that they have played enough.
        Err(Error::Cancelled) => Ok(()),
        outcome => outcome,
    }
}

/// What each game is started from.
struct Launch<'a> {
    program: PathBuf,
    root: PathBuf,
    /// It has the players' files, and is deleted at the end.
    scratch: &'a Path,
    options: &'a PlayOptions,
}

fn check_ranges(options: &PlayOptions) -> Result<(), Error> {
    for (name, value, range) in [
        ("players", options.players, 1..=PlayOptions::MAX_PLAYERS),
        ("lag", options.lag_ms, 0..=PlayOptions::MAX_LAG_MS),
        (
            "loss",
            options.loss_percent,
            0..=PlayOptions::MAX_LOSS_PERCENT,
        ),
    ] {
        if !range.contains(&value) {
            let (least, most) = range.into_inner();
            let message = format!("The {name} must be from {least} to {most}, and not {value}.");
            return Err(Error::Refused(message));
        }
    }
    if options.players == 1 && (options.lag_ms > 0 || options.loss_percent > 0) {
        let message =
            "Lag and loss are between a guest and the host, so they need two players or more.";
        return Err(Error::Refused(message.into()));
    }
    Ok(())
}

fn check_project(runner: &Runner, land: Option<&str>) -> Result<(), Error> {
    let Some(id) = land else {
        return Project::open(&runner.root)
            .map(drop)
            .map_err(Error::Findings);
    };
    let (_, sources) = runner.read_sources()?;
    if Island::named(id, &sources)? == Island::Home {
        let message = "Home is always there. Leave out --land to play the whole world.";
        return Err(Error::Refused(message.into()));
    }
    let project = Project::open_for_scene(&runner.root, paths::prefab(id));
    project.map(drop).map_err(Error::Findings)
}

fn find_or_build(
    runner: &mut Runner,
    options: &PlayOptions,
    on_event: &mut OnEvent,
) -> Result<PathBuf, Error> {
    if let Some(program) = &options.executor {
        // The games start in the project's folder.
        return path::absolute(program).map_err(Error::file(program));
    }
    cargo::check_has_manifest(runner)?;
    cargo::build_to_play(runner, "executor", &mut |line| {
        on_event(PlayEvent::Building(line));
    })
}

/// Adds the guests to `players`, which has the host, and returns when the host has ended.
fn play(
    runner: &mut Runner,
    launch: &Launch,
    players: &mut Vec<Player>,
    on_event: &mut OnEvent,
) -> Result<(), Error> {
    let invitation = wait_for_invitation(runner, &mut players[0], on_event)?;
    for number in 2..=launch.options.players {
        players.push(Player::guest(launch, number, &invitation)?);
    }
    on_event(PlayEvent::Started);
    // A guest may be closed, to see what the others make of that.
    while players[0].is_running() {
        update(runner, players, on_event)?;
    }
    match players.iter().find_map(Player::failure) {
        Some(failure) => Err(Error::Refused(failure)),
        None => Ok(()),
    }
}

fn wait_for_invitation(
    runner: &mut Runner,
    host: &mut Player,
    on_event: &mut OnEvent,
) -> Result<String, Error> {
    let started = Instant::now();
    while host.is_running() && started.elapsed() < INVITATION_TIMEOUT {
        update(runner, std::slice::from_mut(host), on_event)?;
        if let Some(invitation) = host.invitation() {
            return Ok(invitation.to_owned());
        }
    }
    let problem = host.failure();
    let problem = problem.unwrap_or("The host printed no invitation.".into());
    Err(Error::Refused(format!(
        "{problem} To be played together, a game must start from `driftlands::Flags`, as a new project's does."
    )))
}

fn update(
    runner: &mut Runner,
    players: &mut [Player],
    on_event: &mut OnEvent,
) -> Result<(), Error> {
    for player in players {
        player.update(on_event)?;
    }
    thread::sleep(POLL_INTERVAL);
    // Ctrl-C at a terminal ends the games too, and that is no failure of theirs.
    runner.progress.stop_if_cancelled()
}

/// Asks the games that still run to end, and waits a while for them.
fn stop(players: &mut [Player], on_event: &mut OnEvent) -> Result<(), Error> {
    for player in players.iter_mut().rev() {
        player.ask_to_stop();
    }
    let started = Instant::now();
    while players.iter().any(Player::is_running) && started.elapsed() < STOP_TIMEOUT {
        thread::sleep(POLL_INTERVAL);
        for player in &mut *players {
            player.update(on_event)?;
        }
    }
    Ok(())
}
