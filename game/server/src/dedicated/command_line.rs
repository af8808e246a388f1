//! A server's command line: those of a game's [`Flags`] that are about hosting.

use crate::{Flags, flags::ANY_ADDRESS};
use clap::{Args, Command, builder::Resettable};
use std::{env, ffi::OsString};

/// Each flag that a server takes, with its help where a game's does not fit.
const TAKEN: [(&str, Option<&str>); 15] = [
    (
        "project",
        Some("The folder that holds data/ [default: a shipped server's own, else the current one]"),
    ),
    (
        "host",
        Some("The address to host at. Port 0 picks a free one [default: 0.0.0.0:47474]"),
    ),
    (
        "code",
        Some("The join code [default: the one beside the save]"),
    ),
    ("code_file", None),
    ("locked", None),
    ("relay", None),
    ("seed", None),
    ("speed", None),
    ("cycles", None),
    (
        "world",
        Some("Host the world that has this name in the menu; it is made if need be"),
    ),
    (
        "save",
        Some("The save to use [default: this project's server.save, in your data folder]"),
    ),
    ("throwaway", Some("Host a new world that is never saved")),
    (
        "identity",
        Some("The server's secret; it is made if need be [default: the one beside the save]"),
    ),
    ("report", None),
    (
        "headless",
        Some("Changes nothing: a server never has a window"),
    ),
];

/// Reads a server's command line, as the flags of a headless game that hosts. On wrong usage, it
/// says so and ends the process.
pub fn server_flags() -> Flags {
    parse(env::args_os().collect()).unwrap_or_else(|error| error.exit())
}

fn parse(mut words: Vec<OsString>) -> Result<Flags, clap::Error> {
    let given = command().try_get_matches_from(&words)?;
    let mut implied = Vec::new();
    if !given.contains_id("host") {
        implied.push(format!("--host={ANY_ADDRESS}").into());
    }
    if !given.get_flag("headless") {
        implied.push("--headless".into());
    }
    words.splice(1..1, implied);
    Flags::parse_from(words)
}

/// It gives the help, and refuses every other flag. Which of these go together is left to [`Flags`].
fn command() -> Command {
    let of_a_game = Flags::augment_args(Command::new("game"));
    let mut command = Command::new("server")
        .about("Hosts a Driftlands world, with no window and no player of its own")
        .version(env!("CARGO_PKG_VERSION"))
        .after_help("Exit codes: 0 fine, 1 a fatal condition, 2 wrong usage.");
    for flag in of_a_game.get_arguments() {
        let Some((_, help)) = TAKEN.iter().find(|(id, _)| flag.get_id() == id) else {
            continue;
        };
        let mut flag = flag
            .clone()
            .requires(Resettable::Reset)
            .conflicts_with(Resettable::Reset);
        if let Some(help) = help {
            flag = flag.help(help);
        }
        command = command.arg(flag);
    }
    command
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_line(line: &str) -> Result<Flags, clap::Error> {
        parse(line.split(' ').map(OsString::from).collect())
    }

    #[test]
    fn no_flags_host_a_lasting_world() {
        let flags = parse_line("server").unwrap();
        assert_eq!(flags.host.as_deref(), Some(ANY_ADDRESS));
        assert!(flags.is_lasting_server());
    }

    #[test]
    fn hosting_flags_need_no_host() {
        assert_eq!(command().get_arguments().count(), TAKEN.len());
        let flags = parse_line("server --throwaway --code A --headless").unwrap();
        assert!(flags.throwaway && flags.code.is_some());
    }

    #[test]
    fn a_players_flags_are_refused() {
        for flag in ["--solo", "--join", "--packs", "--lag", "--reconnect"] {
            let error = parse_line(&format!("server {flag} 1")).unwrap_err();
            assert!(error.to_string().contains(flag), "{error}");
        }
        assert!(parse_line("server --throwaway --save a").is_err());
    }
}
