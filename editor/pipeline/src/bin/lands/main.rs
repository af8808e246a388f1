//! The `lands` command.

mod args;
mod content;
mod tide;

use args::{Args, Command};
use clap::Parser;
use std::{io, process::ExitCode};

fn main() -> ExitCode {
    let Args { project, command } = Args::parse();
    // The engine logs to stdout, and all that matters of it comes back as findings.
    fyrox::core::log::Log::enable_writing_to_stdout(false);
    let out = &mut io::stdout().lock();
    let passed = match command {
        Command::Export { ids, check } => content::export(out, &project, &ids, check),
        Command::Timetable { seed, cycles, json } => tide::timetable(out, &project, seed, cycles, json),
        Command::Layout(layout) => tide::layout(out, &project, &layout),
    };
    match passed {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        // Whoever read the output has seen enough, as `head` does.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::FAILURE
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
