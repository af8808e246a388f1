//! The Driftlands sample game. It uses only the public API of `driftlands`, as another studio's game would.

mod app;
mod args;
mod bot;
mod game;
mod others;
mod play;
mod player;
mod report;
mod sample;
mod start;
mod ui;
mod view;

use anyhow::{Context, Result};
use app::App;
use args::Args;
use clap::Parser;
use fyrox::{
    core::log::Log,
    dpi::LogicalSize,
    engine::{GraphicsContextParams, executor::Executor},
    event_loop::EventLoop,
    window::WindowAttributes,
};
use report::Report;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::{
    cell::RefCell,
    process::ExitCode,
    rc::Rc,
    sync::{Arc, atomic::AtomicBool},
};

type Lands = driftlands::Driftlands<game::Beachcombing>;

fn main() -> ExitCode {
    let args = Args::parse();
    let report = Rc::new(RefCell::new(Report::new(&args)));
    if let Err(error) = run(args, &report) {
        report.borrow_mut().fail(format!("{error:#}"));
    }
    let report = report.borrow();
    if report.write() && report.fatal.is_none() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

fn run(mut args: Args, report: &Rc<RefCell<Report>>) -> Result<()> {
    // Stdout is the timeline's. What matters of the engine's log comes back as findings.
    Log::enable_writing_to_stdout(args.verbose);
    Log::set_log_info(false);

    let has_project = args.project.is_some()
        || args
            .root()
            .join(driftlands::rules::defs::paths::CONFIG)
            .exists();
    let sample = (!has_project)
        .then(sample::unpack)
        .transpose()
        .context("The sample world cannot be unpacked")?;
    if let Some(folder) = &sample {
        eprintln!("There is no data/land-dock.json here, so this is the sample world.");
        args.project = Some(folder.path().to_owned());
    }
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // The first signal ends the session cleanly, and a second ends the process.
        signal_hook::flag::register_conditional_shutdown(signal, 1, interrupted.clone())?;
        signal_hook::flag::register(signal, interrupted.clone())?;
    }

    let event_loop = (!args.headless)
        .then(EventLoop::new)
        .transpose()
        .map_err(|_| anyhow::anyhow!("there is no display"));
    let event_loop =
        event_loop.context("No window can be opened; use --headless to play without one")?;
    let window_attributes = WindowAttributes::default()
        .with_title("Driftlands")
        .with_inner_size(LogicalSize::new(1280, 720))
        .with_min_inner_size(LogicalSize::new(800, 500));
    let mut executor = Executor::from_params(
        event_loop,
        GraphicsContextParams {
            window_attributes,
            vsync: true,
            ..Default::default()
        },
    );
    // Its watcher covers the whole current folder, and only the editor ever reads what it collects.
    executor.set_resource_hot_reloading_enabled(false);
    // After a slow frame Fyrox would take one long step, and a walker could pass through a wall in it.
    executor.set_throttle_threshold(0.25);
    driftlands::mount(&executor.resource_manager, args.root());
    executor.add_plugin(App::new(args, report.clone(), interrupted));
    executor.run();
    Ok(())
}
