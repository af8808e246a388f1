//! `lands ship`: a folder with the game's program and its packs, which plays with no checkout; or
//! one with its server.

mod checked;
mod destination;
mod loose_files;
mod plan;
mod platform;
mod private;
mod server;
mod staging;

pub use loose_files::LeftOut;

use super::{cargo, packs_folder};
use crate::{Error, commands::runner::Runner, formats::report};
use checked::CheckedCopy;
use driftlands_project::{SHIPPED_PACKS, pack};
use loose_files::LooseFiles;
use plan::Plan;
use staging::Staging;
use std::path::{Path, PathBuf};

/// Which program [`Pipeline::ship`](crate::Pipeline::ship) ships. The default builds one for this machine.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ShipOptions {
    /// A program to ship, in place of building the project's `executor` package in release.
    pub executor: Option<PathBuf>,
    /// The Rust target to ship for, such as `x86_64-pc-windows-gnu`. It need not be installed if
    /// `executor` is set.
    pub target: Option<String>,
    /// Ships the dedicated server in place of the game: the `server` package, or else `executor`,
    /// with only the JSON that it reads.
    pub server: bool,
}

/// What [`Pipeline::ship`](crate::Pipeline::ship) did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shipment {
    /// The path of the game's program in the shipped folder.
    pub program: PathBuf,
    /// The folder that files of the last shipment were moved to, if they had to go and someone
    /// may have edited them.
    pub set_aside: Option<PathBuf>,
    /// The secrets, saves, backups and sources under `data/`, which never ship.
    pub left_out: Vec<LeftOut>,
    /// The files that shipped although no prefab refers to them. The game's code may.
    pub unreferenced: Vec<String>,
}

pub fn run(runner: &mut Runner, out: &Path, options: &ShipOptions) -> Result<Shipment, Error> {
    let target = options.target.as_deref();
    let packs = out.join(SHIPPED_PACKS);
    // All that can be refused without a build is refused before one.
    destination::check(&runner.root, out, options.server)?;
    packs_folder::refuse_if_played(&mut runner.progress, &packs)?;
    check_can_get_program(runner, options)?;

    let copy = CheckedCopy::new(runner)?;
    let loose = if options.server {
        server::files(&copy)?
    } else {
        LooseFiles::choose(&copy)?
    };
    let program = match &options.executor {
        Some(path) => path.clone(),
        None if options.server => cargo::build_to_ship(runner, server::PACKAGE, target)?,
        None => cargo::build_to_ship(runner, "executor", target)?,
    };
    let program_name = platform::shipped_name(&program, target)?;

    // A build takes minutes, in which the folder may have changed.
    destination::check(&runner.root, out, options.server)?;
    destination::refuse_running_program(out, &program_name)?;
    let _lock = if options.server {
        server::lock(&mut runner.progress, out)?
    } else {
        packs_folder::lock(&mut runner.progress, &packs)?
    };
    // Everything is copied beside the last shipment first, so that a failed copy leaves that whole.
    let mut staging = Staging::new(out)?;
    for file in &loose.shipped {
        staging.add(runner, file, &copy.root.join(file))?;
    }
    if !options.server {
        stage_packs(runner, &copy, &mut staging)?;
    }
    if !destination::is_users_own(&program, out, &program_name)? {
        staging.add_program(runner, &program_name, &program)?;
    }
    let plan = Plan::new(runner, out, &staging)?;
    runner.progress.stop_if_cancelled()?;
    Ok(Shipment {
        set_aside: plan.carry_out()?,
        program: out.join(program_name),
        left_out: loose.left_out,
        unreferenced: loose.unreferenced,
    })
}

/// Fails if the program that `options` name is unfit, or if they name none and none can be built.
fn check_can_get_program(runner: &mut Runner, options: &ShipOptions) -> Result<(), Error> {
    let target = options.target.as_deref();
    if let Some(target) = target {
        platform::check_supported(target)?;
    }
    if let Some(program) = &options.executor {
        return platform::shipped_name(program, target).map(drop);
    }
    cargo::check_has_manifest(runner)?;
    if let Some(target) = target {
        platform::check_installed(runner, target)?;
    }
    if options.server {
        server::check_has_package(runner)?;
    }
    Ok(())
}

/// Adds the packs that were measured for `copy`, and its build report.
fn stage_packs(
    runner: &mut Runner,
    copy: &CheckedCopy,
    staging: &mut Staging,
) -> Result<(), Error> {
    for (id, measurement) in &copy.report.templates {
        let name = pack::file_name(id);
        let built = runner.default_out().join(&name);
        let file = in_packs(&name);
        staging.add(runner, &file, &built)?;
        if staging.files[&file].hash != measurement.pack_hash {
            return Err(Error::Refused(format!(
                "{} has changed since it was checked, so nothing was shipped. Ship again.",
                built.display()
            )));
        }
    }
    staging.add(
        runner,
        &in_packs(report::FILE),
        &copy.root.join(report::FILE),
    )
}

/// The path in a shipped folder of the file `name` of its folder of packs.
fn in_packs(name: &str) -> String {
    format!("{SHIPPED_PACKS}/{name}")
}
