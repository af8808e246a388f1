//! The Driftlands sample game.
//!
//! It uses only the public API of `driftlands`, as another studio's game would. To see how a game
//! plugs in, read these first:
//!
//! - [`rules`], a crate with no engine, has the gameplay that the host runs.
//! - [`App`] is the Fyrox plugin, and `app/session.rs` has the calls of one frame, in order.
//! - `player/` moves the local player and sends their commands.

mod app;
mod args;
mod audio;
mod built_in;
mod engine_log;
mod player;
mod ui;
mod view;

pub use app::App;
pub use args::Args;
pub use driftlands_sample_rules as rules;

use anyhow::{Context, Result, anyhow};
use driftlands::{Project, rules::defs::paths};
use driftlands_server::{Flags, Report, output, signals};
use fyrox::{
    dpi::LogicalSize,
    engine::{GraphicsContextParams, executor::Executor},
    event_loop::{EventLoop, EventLoopProxy},
    window::WindowAttributes,
};
use std::{cell::RefCell, process::ExitCode, rc::Rc, thread, time::Duration};
use tempfile::TempDir;

/// Driftlands, running this game's rules.
pub type Lands = driftlands::Driftlands<rules::Beachcombing>;

/// Plays as the command line says, until the game ends.
///
/// `built_in_world` is the path and the contents of each file of the project to play where there is no other.
pub fn run(built_in_world: &[(&str, &[u8])]) -> ExitCode {
    let args = Args::read();
    // The engine takes ownership of the plugin, so the report is shared in order to outlive it.
    let report = Rc::new(RefCell::new(new_report(&args.flags)));
    if let Err(error) = play(args, built_in_world, &report) {
        report.borrow_mut().fail(&[format!("{error:#}")]);
    }

    engine_log::print();
    if report.borrow().finish() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

/// A report that has the sample's own keys, even if no one ever plays.
fn new_report(flags: &Flags) -> Report {
    let mut report = Report::new(flags);
    report.set("inventory", &rules::inventory::Inventory::default());
    report.set("deposits", &0);
    report
}

fn play(
    mut args: Args,
    built_in_world: &[(&str, &[u8])],
    report: &Rc<RefCell<Report>>,
) -> Result<()> {
    report.borrow_mut().choose_file(&args.flags)?;
    // Stdout is for the timeline of events. Engine errors that matter come back as findings.
    engine_log::capture(args.verbose);
    signals::watch()?;
    let sample_folder = fall_back_to_sample(&mut args.flags, built_in_world)?;

    let mut executor = create_executor(args.flags.headless)?;
    driftlands::mount(&executor.resource_manager, args.flags.root());
    executor.add_plugin(App::new(args, report.clone(), sample_folder));
    executor.run();
    Ok(())
}

/// If there is no project, unpacks the built-in sample world and points `flags` at it.
fn fall_back_to_sample(flags: &mut Flags, files: &[(&str, &[u8])]) -> Result<Option<TempDir>> {
    if flags.project.is_some() || Project::is_shipped() || flags.root().join(paths::CONFIG).exists()
    {
        return Ok(None);
    }
    let folder = built_in::unpack(files).context("The sample world cannot be unpacked")?;
    output::print_problem("There is no data/land-dock.json here, so this is the sample world.");
    flags.project = Some(folder.path().to_owned());
    flags.is_built_in_sample = true;
    Ok(Some(folder))
}

fn create_executor(headless: bool) -> Result<Executor> {
    let event_loop = if headless {
        None
    } else {
        let event_loop = EventLoop::new()
            .map_err(|_| anyhow!("there is no display"))
            .context("No window can be opened; use --headless to play without one")?;
        wake_on_signal(event_loop.create_proxy());
        Some(event_loop)
    };
    let window_attributes = WindowAttributes::default()
        .with_title("Driftlands")
        .with_inner_size(LogicalSize::new(1280, 720))
        .with_min_inner_size(LogicalSize::new(800, 500));
    let graphics = GraphicsContextParams {
        window_attributes,
        vsync: true,
        ..Default::default()
    };

    let mut executor = Executor::from_params(event_loop, graphics);
    // Fyrox's file watcher covers the whole current folder, and only the editor reads its events.
    executor.set_resource_hot_reloading_enabled(false);
    // After a slow frame Fyrox would take one long step, in which a bot overshoots its next cell.
    executor.set_throttle_threshold(0.25);
    Ok(executor)
}

/// Keeps frames coming once a stop is requested. A window that is minimised may get none otherwise.
fn wake_on_signal(event_loop: EventLoopProxy<()>) {
    thread::spawn(move || {
        while !signals::is_requested() || event_loop.send_event(()).is_ok() {
            thread::sleep(Duration::from_millis(50));
        }
    });
}
