//! The command line: the flags of every Driftlands game, and this one's own.

use clap::Parser;
use driftlands::Flags;

/// Plays Driftlands. With no flags it shows the menu.
#[derive(Clone, Debug, Parser)]
#[command(
    name = "executor",
    version,
    after_help = "Where there is no project, it plays the sample world, which is built in.\n\
        Exit codes: 0 fine, 1 a fatal condition, 2 wrong usage."
)]
pub struct Args {
    #[command(flatten)]
    pub flags: Flags,
    /// The name that other players see over you [default: the last one given, else a made-up one]
    #[arg(long, value_name = "NAME")]
    pub name: Option<String>,
    /// Let a bot play: it crosses, harvests, fights, opens chests and overstays
    #[arg(long)]
    pub bot: bool,
    /// Print the engine's warnings and errors too
    #[arg(long)]
    pub verbose: bool,
}

impl Default for Args {
    /// A command line with no flags.
    fn default() -> Self {
        Self::parse_from(["executor"]).completed()
    }
}

impl Args {
    /// Reads the command line. On wrong usage, it says so and ends the process.
    pub fn read() -> Self {
        let args = Self::parse();
        args.flags.check().unwrap_or_else(|usage| usage.exit());
        args.completed()
    }

    fn completed(mut self) -> Self {
        self.flags.is_sample = true;
        self.flags.plays_headless = self.bot;
        // A bot cannot use the menu.
        self.flags.solo |= self.bot && self.flags.mode().is_none();
        self
    }
}
