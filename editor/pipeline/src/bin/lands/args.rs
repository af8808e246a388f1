//! The command line.

use clap::{Parser, Subcommand};
use std::path::PathBuf;

/// Exports, checks and previews the lands of a Driftlands project.
#[derive(Parser)]
#[command(name = "lands", version, after_help = "Exit codes: 0 fine, 1 findings or a failure, 2 wrong usage.")]
pub struct Args {
    /// The project's folder, which holds data/
    #[arg(long, global = true, value_name = "DIR", default_value = ".")]
    pub project: PathBuf,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write cells.json from the prefab's layers
    Export {
        /// The lands to export, or `home` [default: all]
        #[arg(value_name = "ID")]
        ids: Vec<String>,
        /// Write nothing, and fail if any is stale
        #[arg(long)]
        check: bool,
    },
    /// List which land docks where, and when
    Timetable {
        /// The world seed
        #[arg(long, value_name = "N")]
        seed: u64,
        /// How many cycles of each socket to list
        #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(..=100_000))]
        cycles: u64,
        /// Print one JSON value
        #[arg(long)]
        json: bool,
    },
    /// Show where nodes, scatter and enemies fall in one docking
    Layout(Layout),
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
    /// Print one JSON value
    #[arg(long)]
    pub json: bool,
}
