//! The arguments of `lands`. The doc comments here are its `--help` text.

use crate::PlayOptions;
use clap::{Parser, Subcommand, builder::RangedI64ValueParser};
use std::{ffi::OsString, path::PathBuf};

/// Makes, checks, packs and ships the lands of a Driftlands project.
#[derive(Parser)]
#[command(
    name = "lands",
    version,
    after_help = "Exit codes: 0 fine, 1 findings or a failure, 2 wrong usage."
)]
pub struct Args {
    /// The project's folder, which holds data/
    #[arg(long, global = true, value_name = "DIR", default_value = ".")]
    pub project: PathBuf,
    /// Print one JSON value, and nothing else, on stdout
    #[arg(long, global = true)]
    pub json: bool,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Make a new Fyrox project with Driftlands wired in
    Init {
        /// The folder to make
        dir: PathBuf,
        /// The git URL or the folder of Driftlands, for the project to depend on [default: the current folder]
        #[arg(long, value_name = "URL|DIR")]
        driftlands: Option<String>,
    },
    /// Make a land or home from a map of Tiled or LDtk, or update one that was
    Import(Import),
    /// Check, pack, and write a folder that plays with no checkout
    Ship(Ship),
    /// Open a window for each of several players, on one world that is not saved
    Play(Play),
    /// Make a land that is ready to paint, and add it to the pool
    New(New),
    /// Check a draft, and make it part of the game and of the pool
    Publish {
        /// The draft
        id: String,
    },
    /// Give a land another id
    Rename {
        /// The land
        old: String,
        /// Its new id
        new: String,
    },
    /// Take a land out of the project, and keep it for `lands recover`
    Remove {
        /// The land
        id: String,
    },
    /// Bring a removed land back
    Recover {
        /// The land [default: list those that can be]
        id: Option<String>,
    },
    /// Make a kind from a picture or an Aseprite file, or have kinds follow their files
    Kind(super::kind::Flags),
    /// Declare the kinds that the project uses
    #[command(subcommand)]
    Kinds(super::declare::KindsCommand),
    /// Have lands follow their sheets, and tile sets their pictures and terrain.json
    Follow(super::art::FollowFlags),
    /// Make a land's art a sheet, which every land that has it follows
    Share {
        /// The land, or `home`
        id: String,
    },
    /// Paint a land with another land's art, terrain for terrain and stamp for stamp
    Biome(super::art::BiomeFlags),
    /// Write cells.json from the prefab's layers
    Export {
        /// The lands to export, or `home` [default: all]
        #[arg(value_name = "ID")]
        ids: Vec<String>,
        /// Write nothing, and fail if any is stale
        #[arg(long)]
        check: bool,
    },
    /// Finish a git merge: tiles by cell, objects by identity, JSON by key, and then an export
    Resolve {
        /// Where both sides changed one cell or field, take ours (in a rebase, the upstream branch)
        #[arg(long, conflicts_with = "theirs")]
        ours: bool,
        /// There, take theirs (in a rebase, your own commit)
        #[arg(long)]
        theirs: bool,
    },
    /// Make `lands` git's merge driver in this clone
    GitSetup,
    /// What git calls for a file that both sides changed
    #[command(hide = true)]
    MergeDriver(MergeDriver),
    /// Run every rule, the budget included
    Check,
    /// Build what has changed of the packs and their report
    Pack {
        /// Where to put them [default: target/lands in the project]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    /// Pack, then show what each land costs against the budget
    Budget {
        /// Judge the build in this folder as it is, and pack nothing
        #[arg(long, value_name = "DIR")]
        from: Option<PathBuf>,
        /// Also write the budget as one page
        #[arg(long, value_name = "FILE")]
        html: Option<PathBuf>,
    },
    /// Say what has changed in each land since a revision of git
    Diff(Diff),
    /// List which land docks where, and when
    Timetable {
        /// The world seed
        #[arg(long, value_name = "N")]
        seed: u64,
        /// How many cycles of each socket to list
        #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(..=100_000))]
        cycles: u64,
    },
    /// Show where nodes, scatter and enemies fall in one docking
    Layout(Layout),
    /// Show or edit a saved world. It needs no project
    #[command(subcommand)]
    Save(SaveCommand),
}

#[derive(clap::Args)]
pub struct Ship {
    /// The folder to write
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Ship the dedicated server, with only the JSON that it reads, in place of the game
    #[arg(long)]
    pub server: bool,
    /// Ship this program, in place of building the project's `executor` or `server` in release
    #[arg(long, value_name = "FILE")]
    pub executor: Option<PathBuf>,
    /// Ship for this Rust target, such as x86_64-pc-windows-gnu [default: this machine]
    #[arg(long, value_name = "TRIPLE")]
    pub target: Option<String>,
}

#[derive(clap::Args)]
pub struct Play {
    /// How many players there are. The first is the host
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = between(1, PlayOptions::MAX_PLAYERS))]
    pub players: u32,
    /// Add this many milliseconds to each guest's round trip
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = between(0, PlayOptions::MAX_LAG_MS))]
    pub lag: u32,
    /// Lose this share of each guest's packets
    #[arg(long, value_name = "PERCENT", default_value_t = 0, value_parser = between(0, PlayOptions::MAX_LOSS_PERCENT))]
    pub loss: u32,
    /// Dock this land alone, at once. It may be a draft
    #[arg(long, value_name = "ID")]
    pub land: Option<String>,
    /// Run this program, in place of building the project's `executor`
    #[arg(long, value_name = "FILE")]
    pub executor: Option<PathBuf>,
    /// More arguments for each game
    #[arg(last = true, value_name = "ARGUMENTS")]
    pub arguments: Vec<OsString>,
}

fn between(least: u32, most: u32) -> RangedI64ValueParser<u32> {
    RangedI64ValueParser::new().range(i64::from(least)..=i64::from(most))
}

#[derive(Subcommand)]
pub enum SaveCommand {
    /// Print a saved world, even while it is hosted
    Show {
        /// The save
        file: PathBuf,
    },
    /// Change a saved world that is not hosted, all or none, and keep a copy of it
    #[command(
        override_usage = "lands save edit [OPTIONS] <FILE> <EDITS>...",
        after_help = "Owners, keys, players and JSON are written as `lands save show` prints them. \
            For JSON, @FILE reads it from a file.\n\n\
            Example: lands save edit world.save --set player:3fa85f6457174562 gold 50"
    )]
    Edit {
        /// The save
        file: PathBuf,
        /// Accept an object that has no values yet, and a new key or player that looks like a typo
        #[arg(long)]
        new: bool,
        #[command(
            flatten,
            next_help_heading = "Edits, in the order in which they are made"
        )]
        edits: Box<SaveEdits>,
    },
}

/// Each list holds the words of every use of its flag, one use after the other.
#[derive(clap::Args)]
pub struct Diff {
    /// The commit, branch or tag to compare the files with
    #[arg(value_name = "REV", default_value = "HEAD")]
    pub revision: String,
    /// Also draw the changed lands, with the changes marked
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
}

#[derive(clap::Args)]
#[group(required = true, multiple = true)]
pub struct SaveEdits {
    /// Give one player's things to another, whose own are then kept under FROM
    #[arg(long, num_args = 2, value_names = ["FROM", "TO"])]
    pub move_player: Vec<String>,
    /// Drop a player's values, and the private values for them. A ban stays
    #[arg(long, value_name = "PLAYER")]
    pub forget: Vec<String>,
    /// Forget all but the players who were here last
    #[arg(long)]
    pub forget_past: bool,
    /// Drop a land's lasting values and kept things
    #[arg(long, value_name = "ID")]
    pub forget_land: Vec<String>,
    /// Remove a value
    #[arg(long, num_args = 2, value_names = ["OWNER", "KEY"])]
    pub remove: Vec<String>,
    /// Remove a value that only the player VIEWER sees
    #[arg(long, num_args = 3, value_names = ["OWNER", "KEY", "VIEWER"])]
    pub remove_private: Vec<String>,
    /// Set a value
    #[arg(long, num_args = 3, value_names = ["OWNER", "KEY", "JSON"], allow_hyphen_values = true)]
    pub set: Vec<String>,
    /// Set a value that only the player VIEWER sees
    #[arg(long, num_args = 4, value_names = ["OWNER", "KEY", "VIEWER", "JSON"], allow_hyphen_values = true)]
    pub set_private: Vec<String>,
    /// Set the game's own state, its `Game::Saved`
    #[arg(long, value_name = "JSON", allow_hyphen_values = true)]
    pub set_game: Option<String>,
}

#[derive(clap::Args)]
pub struct MergeDriver {
    /// The id of git's process
    #[arg(long)]
    pub run: String,
    pub base: PathBuf,
    /// It receives the outcome
    pub ours: PathBuf,
    pub theirs: PathBuf,
    /// The file's path in the repository
    pub path: PathBuf,
}

#[derive(clap::Args)]
pub struct Import {
    /// The .tmx, .tmj, .json or .ldtk file [default: that of the last import]
    pub map: Option<PathBuf>,
    /// The land's id
    #[arg(long, required_unless_present_any = ["home", "preview"])]
    pub id: Option<String>,
    /// Make home, and move the sockets to its piers
    #[arg(long, conflicts_with_all = ["id", "draft"])]
    pub home: bool,
    /// The level of an LDtk project that has several
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// A layer whose tiles and shapes are walls, besides those whose names say so
    #[arg(long, value_name = "NAME")]
    pub wall_layer: Vec<String>,
    /// Tiles that are walls: a class, terrain, boolean property, IntGrid value, id or range, after TILESET: for one tile set only
    #[arg(long, value_name = "TILES", value_delimiter = ',')]
    pub wall_tiles: Vec<String>,
    /// Tiles that are no walls, whatever they say of themselves
    #[arg(long, value_name = "TILES", value_delimiter = ',')]
    pub open_tiles: Vec<String>,
    /// What a layer or a group is for: floor, scenery, overhead, walls, marks, objects or skip
    #[arg(long, value_name = "NAME=ROLE")]
    pub layer: Vec<String>,
    /// A cell of the map, on the piece of ground that is to be walkable
    #[arg(long, value_name = "COLUMN,ROW", allow_hyphen_values = true)]
    pub ground_at: Option<String>,
    /// Draw the map with its walls, docks and objects in this PNG, and change nothing
    #[arg(long, value_name = "FILE")]
    pub preview: Option<PathBuf>,
    /// Make a new land a draft, which stays out of the game until `lands publish`
    #[arg(long)]
    pub draft: bool,
}

#[derive(clap::Args)]
pub struct New {
    /// The new land's id
    pub id: String,
    /// Copy this land, with fresh ids, in place of the starter
    #[arg(long, value_name = "ID", group = "start")]
    pub from: Option<String>,
    /// Paint it with a copy of the art of this land, or of `home`
    #[arg(long, value_name = "LAND", group = "start")]
    pub biome: Option<String>,
    /// Paint it with this sheet of tiles
    #[arg(long, value_name = "PNG", group = "start")]
    pub atlas: Option<PathBuf>,
    /// The side of a tile in a sheet that has no terrain.json beside it
    #[arg(long, value_name = "PIXELS", requires = "atlas", conflicts_with_all = ["from", "biome"])]
    pub tile_size: Option<u32>,
    /// Make a draft, which stays out of the game until `lands publish`
    #[arg(long)]
    pub draft: bool,
}

#[derive(clap::Args)]
pub struct Layout {
    /// The land
    pub id: String,
    /// The world seed
    #[arg(long, value_name = "N")]
    pub seed: u64,
    /// The socket's index
    #[arg(long, value_name = "S")]
    pub socket: u8,
    /// The cycle
    #[arg(long, value_name = "K")]
    pub cycle: u64,
    /// Also draw it
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
}
