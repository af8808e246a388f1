//! `lands ship`: a folder with the game's program and its packs, which plays with no checkout.

mod cargo;
mod destination;
mod plan;
mod platform;
mod staging;

use super::{budget, packs_folder};
use crate::{Budget, Error, Island, commands::runner::Runner, files, formats::report, scaffold};
use driftlands::rules::{
    Finding,
    defs::{self, Config, paths},
};
use driftlands_project::{self as project, SHIPPED_PACKS, pack};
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
}

pub fn run(runner: &mut Runner, out: &Path, options: &ShipOptions) -> Result<Shipment, Error> {
    let target = options.target.as_deref();
    let packs = out.join(SHIPPED_PACKS);
    // All that can be refused without a build is refused before one.
    destination::check(&runner.root, out)?;
    packs_folder::refuse_if_played(&mut runner.progress, &packs)?;
    if let Some(target) = target {
        platform::check_supported(target)?;
    }
    if let Some(program) = &options.executor {
        platform::shipped_name(program, target)?;
    } else {
        cargo::check_can_build(runner, target)?;
    }

    let budget = budget::without_drafts(runner)?;
    if budget.findings.iter().any(Finding::is_error) {
        return Err(Error::Findings(budget.findings));
    }
    let program = match &options.executor {
        Some(path) => path.clone(),
        None => cargo::build_executor(runner, target)?,
    };
    let program_name = platform::shipped_name(&program, target)?;

    // A build takes minutes, in which the folder may have changed.
    destination::check(&runner.root, out)?;
    destination::refuse_running_program(out, &program_name)?;
    let _lock = packs_folder::lock(&mut runner.progress, &packs)?;
    // Everything is copied beside the last shipment first, so that a failed copy leaves that whole.
    let mut staging = Staging::new(out)?;
    for (file, source) in content(runner, &budget)? {
        staging.add(runner, &file, &source)?;
    }
    if !destination::is_users_own(&program, out, &program_name)? {
        staging.add_program(runner, &program_name, &program)?;
    }
    let plan = Plan::new(runner, out, &staging)?;
    runner.progress.stop_if_cancelled()?;
    Ok(Shipment {
        set_aside: plan.carry_out()?,
        program: out.join(program_name),
    })
}

/// The loose files that the game needs, the packs and the build report: each one's path in the
/// shipped folder, and the file to copy.
fn content(runner: &Runner, budget: &Budget) -> Result<Vec<(String, PathBuf)>, Error> {
    let mut content = Vec::new();
    for file in files::walk(&runner.root, "data") {
        if file == paths::CONFIG {
            content.push((file, config_to_ship(runner)?));
        } else if is_shipped(&runner.root, &file) {
            let source = runner.root.join(&file);
            content.push((file, source));
        }
    }
    let built = runner.default_out();
    for land in &budget.templates {
        let name = pack::file_name(&land.template);
        content.push((in_packs(&name), built.join(name)));
    }
    content.push((in_packs(report::FILE), built.join(report::FILE)));
    Ok(content)
}

/// The project's config or, if that names a draft, a copy that does not.
fn config_to_ship(runner: &Runner) -> Result<PathBuf, Error> {
    let written: Config = project::read_definition(&runner.root, paths::CONFIG)?;
    let (sources, _) = project::read_sources(&runner.root);
    match sources.config {
        Some(played) if played != written => {
            let copy = runner.default_out().join(".shipped-config.json");
            files::write(&copy, defs::to_json(&played).as_bytes())?;
            Ok(copy)
        }
        _ => Ok(runner.root.join(paths::CONFIG)),
    }
}

/// The path in a shipped folder of the file `name` of its folder of packs.
fn in_packs(name: &str) -> String {
    format!("{SHIPPED_PACKS}/{name}")
}

/// Whether a file under `data/` ships as it is. A land's art is in its pack, and only the editor
/// uses the markers, the terrains and the drafts.
fn is_shipped(root: &Path, file: &str) -> bool {
    if Island::owning(file).is_some_and(|island| island.is_draft(root)) {
        return false;
    }
    let path = Path::new(file);
    if path.starts_with(scaffold::MARKERS)
        || file.ends_with(".registry")
        || path.ends_with(driftlands_terrain::FILE_NAME)
    {
        return false;
    }
    let is_definition = path.ends_with("template.json") || path.ends_with("cells.json");
    is_definition || !path.starts_with(paths::LANDS)
}
