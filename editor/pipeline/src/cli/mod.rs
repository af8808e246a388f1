//! The `lands` command.

mod args;
mod content;
mod progress;
mod tide;

use crate::{Error, ImportOptions, Pipeline, Worker};
use anyhow::Result;
use args::{Args, Command};
use clap::Parser;
use driftlands::rules::Finding;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::{
    io::{self, Write},
    process::ExitCode,
    sync::Arc,
};

type Out = dyn Write;

/// The whole `lands` command, as the `main` of a program. Through it, a project's own workspace builds the
/// `lands` that matches its Driftlands.
pub fn lands_main() -> ExitCode {
    let worker = Worker::this_program();
    let args = Args::parse();
    // The engine logs to stdout, and all that matters of it comes back as findings.
    fyrox::core::log::Log::enable_writing_to_stdout(false);
    let out = &mut io::stdout();
    match run(out, &args, worker) {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => {}
        // Whoever read the output has seen enough, as `head` does.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) => {}
        Err(error) => {
            eprintln!("{error}");
            if args.json {
                let findings = match error.downcast_ref() {
                    Some(Error::Findings(findings)) => findings.clone(),
                    _ => vec![Finding::error("command.failed", error.to_string())],
                };
                _ = writeln!(out, "{}", serde_json::json!({ "findings": findings }));
            }
        }
    }
    ExitCode::FAILURE
}

/// Says whether the command passed.
fn run(
    out: &mut Out,
    Args {
        project,
        json,
        command,
    }: &Args,
    worker: Worker,
) -> Result<bool> {
    let interrupted = Arc::default();
    for signal in [SIGINT, SIGTERM] {
        // The first signal cancels between two files, and a second ends the process.
        signal_hook::flag::register_conditional_shutdown(signal, 1, Arc::clone(&interrupted))?;
        signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
    }
    let root = if let Command::Init { dir, .. } = command {
        dir
    } else {
        project
    };
    let pipeline = &mut Pipeline::new(root, worker).on_progress(progress::show(interrupted));
    match command {
        Command::Export { ids, check } => content::export(out, pipeline, ids, *check, *json),
        Command::Init { dir, driftlands } => {
            pipeline.init(driftlands.as_deref().unwrap_or(&project.to_string_lossy()))?;
            let next = "There, `cargo run -p executor` plays, `cargo run -p editor` edits and `cargo lands check` checks.";
            content::done(
                out,
                *json,
                ("project", dir),
                &format!("Made {}. {next}", dir.display()),
            )
        }
        Command::Import {
            map,
            id,
            wall_layer,
            wall_tiles,
        } => {
            let mut options = ImportOptions::default();
            (options.wall_layers, options.wall_tiles) = (wall_layer.clone(), wall_tiles.clone());
            // A panic of the map's reader is caught, and comes back as a message that names the file.
            std::panic::set_hook(Box::new(|_| {}));
            content::created(out, id, &pipeline.import(map, id, &options)?, *json)
        }
        Command::Ship {
            out: folder,
            executor,
        } => {
            let program = pipeline.ship(folder, executor.as_deref())?;
            content::done(
                out,
                *json,
                ("program", &program),
                &format!("Shipped. Run {}.", program.display()),
            )
        }
        Command::Check => content::check(out, pipeline, *json),
        Command::Pack { out: folder } => content::pack(out, pipeline, folder.as_deref(), *json),
        Command::Budget { from, html } => {
            content::budget(out, pipeline, from.as_deref(), html.as_deref(), *json)
        }
        Command::New { id, from: None } => {
            content::created(out, id, &pipeline.new_land(id)?, *json)
        }
        Command::New {
            id,
            from: Some(from),
        } => content::created(out, id, &pipeline.duplicate(from, id)?, *json),
        Command::Timetable { seed, cycles } => tide::timetable(out, project, *seed, *cycles, *json),
        Command::Layout(layout) => tide::layout(out, pipeline, project, layout, *json),
    }
}
