//! The `lands` command line: parses the arguments, calls [`Pipeline`] and prints the result.

mod args;
mod art;
mod budget_table;
mod declare;
mod diff;
mod import;
mod kind;
mod layout;
mod play;
mod printer;
mod progress;
mod resolve;
mod save;
mod timetable;

use crate::{
    Created, Error, Island, LandArt, LandStatus, Pipeline, ShipOptions, Side, Worker,
    run_worker_if_asked,
};
use anyhow::Result;
use args::{Args, Command, New};
use clap::Parser;
use driftlands::rules::{Finding, printable};
use fyrox::core::log::Log;
use printer::Printer;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::{
    io,
    process::ExitCode,
    sync::{Arc, atomic::AtomicBool},
};

/// Runs the whole `lands` command on this process's arguments. Return its code from `main`.
///
/// With it, a project's own workspace can build a `lands` that matches its version of Driftlands.
/// It calls [`run_worker_if_asked`] for you.
pub fn lands_main() -> ExitCode {
    if let Some(code) = run_worker_if_asked() {
        return code;
    }
    let args = Args::parse();
    // The engine logs to stdout, and all that matters of it comes back as findings.
    Log::enable_writing_to_stdout(false);
    let mut printer = Printer::new(args.json, &args.project);
    match run(&args, &mut printer) {
        Ok(code) => code,
        Err(error) => {
            report_failure(&error, &mut printer);
            ExitCode::FAILURE
        }
    }
}

fn run(args: &Args, printer: &mut Printer) -> Result<ExitCode> {
    let root = match &args.command {
        Command::Init { dir, .. } => dir,
        _ => &args.project,
    };
    let show_progress = progress::callback(watch_for_interrupt()?);
    let mut pipeline = Pipeline::new(root, Worker::current_exe()).on_progress(show_progress);

    // A command that leaves this empty passes, unless it returns an error.
    let mut findings = Vec::new();
    match &args.command {
        Command::Init { dir, driftlands } => {
            let project = args.project.to_string_lossy();
            pipeline.init(driftlands.as_deref().unwrap_or(&project))?;
            resolve::set_up_new_project(&mut pipeline)?;
            printer.initialised(dir)?;
        }
        Command::New(new) => printer.created("Made", &new.id, &new_land(&mut pipeline, new)?)?,
        Command::Publish { id } => printer.created("Published", id, &pipeline.publish(id)?)?,
        Command::Rename { old, new } => {
            pipeline.rename(old, new)?;
            printer.renamed(old, new)?;
        }
        Command::Remove { id } => printer.removed(id, &pipeline.remove(id)?)?,
        Command::Recover { id: Some(id) } => {
            printer.created("Recovered", id, &pipeline.recover(id)?)?;
        }
        Command::Recover { id: None } => printer.recoverable(&Island::removed(root))?,
        Command::Import(flags) => import::run(printer, &mut pipeline, flags)?,
        Command::Export { ids, check } => {
            let islands = pipeline.export(ids, !check)?;
            for exported in &islands {
                findings.extend_from_slice(&exported.findings);
                if *check && let Some(finding) = exported.staleness() {
                    findings.push(finding);
                }
            }
            printer.exported(&islands, &findings, *check)?;
        }
        Command::Resolve { ours, theirs } => {
            let prefer = ours.then_some(Side::Ours);
            let prefer = prefer.or(theirs.then_some(Side::Theirs));
            return resolve::run(printer, &mut pipeline, prefer);
        }
        Command::Follow(flags) => return art::follow(printer, &mut pipeline, flags),
        Command::Share { id } => return art::share(printer, &mut pipeline, id),
        Command::Biome(flags) => art::biome(printer, &mut pipeline, flags)?,
        Command::GitSetup => resolve::set_up(printer, &mut pipeline)?,
        Command::MergeDriver(flags) => return resolve::drive(flags),
        Command::Check => {
            findings = pipeline.check()?;
            printer.checked(&findings)?;
        }
        Command::Pack { out } => {
            let out = out.clone().unwrap_or_else(|| pipeline.default_out());
            let packing = pipeline.pack(&out)?;
            printer.packed(&packing)?;
            findings = packing.findings;
        }
        Command::Budget { from, html } => {
            let budget = match from {
                Some(folder) => pipeline.budget_from(folder),
                None => pipeline.budget()?,
            };
            if let Some(file) = html {
                budget.write_html(file)?;
            }
            printer.budget(&budget)?;
            findings = budget.findings;
        }
        Command::Ship(flags) => {
            let options = ShipOptions {
                executor: flags.executor.clone(),
                target: flags.target.clone(),
                server: flags.server,
            };
            printer.shipped(&pipeline.ship(&flags.out, &options)?)?;
        }
        Command::Play(flags) => play::run(printer, &mut pipeline, flags)?,
        Command::Timetable { seed, cycles } => timetable::run(printer, root, *seed, *cycles)?,
        Command::Kind(flags) => kind::run(printer, &mut pipeline, flags)?,
        Command::Kinds(command) => declare::run(printer, &mut pipeline, command)?,
        Command::Diff(flags) => diff::run(printer, &mut pipeline, flags)?,
        Command::Layout(layout) => layout::run(printer, &mut pipeline, layout)?,
        Command::Save(command) => save::run(printer, command)?,
    }
    if findings.iter().any(Finding::is_error) {
        return Ok(ExitCode::FAILURE);
    }
    Ok(ExitCode::SUCCESS)
}

fn new_land(pipeline: &mut Pipeline, new: &New) -> Result<Created, Error> {
    if let Some(from) = &new.from {
        return pipeline.duplicate(from, &new.id, status(new.draft));
    }
    let art = match (&new.biome, &new.atlas) {
        (Some(land), _) => LandArt::Biome(land.clone()),
        (None, Some(png)) => match new.tile_size {
            Some(tile_size) => LandArt::BareSheet {
                png: png.clone(),
                tile_size,
            },
            None => LandArt::Atlas(png.clone()),
        },
        (None, None) => LandArt::Starter,
    };
    pipeline.new_land(&new.id, &art, status(new.draft))
}

fn status(is_draft: bool) -> LandStatus {
    if is_draft {
        LandStatus::Draft
    } else {
        LandStatus::Published
    }
}

/// A flag that the first Ctrl-C or SIGTERM sets, to cancel between two files. A second one ends the
/// process.
fn watch_for_interrupt() -> io::Result<Arc<AtomicBool>> {
    let interrupted = Arc::default();
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_shutdown(signal, 1, Arc::clone(&interrupted))?;
        signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
    }
    Ok(interrupted)
}

fn report_failure(error: &anyhow::Error, printer: &mut Printer) {
    // Whoever read the output has seen enough, as `head` does.
    if let Some(error) = error.downcast_ref::<io::Error>()
        && error.kind() == io::ErrorKind::BrokenPipe
    {
        return;
    }
    if let Some(Error::Findings(findings)) = error.downcast_ref() {
        for finding in findings {
            eprintln!("{finding}");
        }
    } else {
        eprintln!("{}", printable(&error.to_string()));
    }
    if printer.json {
        let findings = match error.downcast_ref() {
            Some(Error::Findings(findings)) => findings.clone(),
            _ => vec![Finding::error("command.failed", error.to_string())],
        };
        // The command has failed already, and has said why on stderr.
        let _ = printer.checked(&findings);
    }
}
