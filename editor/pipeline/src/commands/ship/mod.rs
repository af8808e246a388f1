//! `lands ship`: a folder with the game's program and its packs, which plays with no checkout.

mod cargo;
mod destination;
mod plan;
mod platform;
mod staging;

use super::{
    budget,
    packs_folder::{self, WriteLock},
};
use crate::{Budget, Error, Island, Pipeline, files, formats::report, scaffold};
use driftlands::{
    rules::{
        Finding,
        defs::{self, Config, paths},
    },
    tooling::{self, SHIPPED_PACKS, pack},
};
use plan::Plan;
use staging::Staging;
use std::path::{Path, PathBuf};

/// Which program [`Pipeline::ship_with`] ships. The default builds one for this machine.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ShipOptions {
    /// A program to ship, in place of building the project's `executor` package in release.
    pub executor: Option<PathBuf>,
    /// The Rust target to ship for, such as `x86_64-pc-windows-gnu`. It need not be installed if
    /// `executor` is set.
    pub target: Option<String>,
}

/// What [`Pipeline::ship_with`] did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shipment {
    /// The path of the game's program in the shipped folder.
    pub program: PathBuf,
    /// The folder that files of the last shipment were moved to, if they had to go and someone
    /// may have edited them.
    pub set_aside: Option<PathBuf>,
}

pub fn run(pipeline: &mut Pipeline, out: &Path, options: &ShipOptions) -> Result<Shipment, Error> {
    let target = options.target.as_deref();
    let packs = out.join(SHIPPED_PACKS);
    // All that can be refused without a build is refused before one.
    destination::check(&pipeline.root, out)?;
    packs_folder::refuse_if_played(pipeline, &packs)?;
    if let Some(target) = target {
        platform::check_supported(target)?;
    }
    if let Some(program) = &options.executor {
        platform::shipped_name(program, target)?;
    } else {
        cargo::check_can_build(pipeline, target)?;
    }

    let budget = budget::without_drafts(pipeline)?;
    if budget.findings.iter().any(Finding::is_error) {
        return Err(Error::Findings(budget.findings));
    }
    let program = match &options.executor {
        Some(path) => path.clone(),
        None => cargo::build_executor(pipeline, target)?,
    };
    let program_name = platform::shipped_name(&program, target)?;

    // A build takes minutes, in which the folder may have changed.
    destination::check(&pipeline.root, out)?;
    destination::refuse_running_program(out, &program_name)?;
    let _lock = WriteLock::acquire(pipeline, &packs)?;
    // Everything is copied beside the last shipment first, so that a failed copy leaves that whole.
    let mut staging = Staging::new(out)?;
    for (file, source) in content(pipeline, &budget)? {
        staging.add(pipeline, &file, &source)?;
    }
    if !destination::is_users_own(&program, out, &program_name)? {
        staging.add_program(pipeline, &program_name, &program)?;
    }
    let plan = Plan::new(pipeline, out, &staging)?;
    packs_folder::stop_if_cancelled(pipeline)?;
    Ok(Shipment {
        set_aside: plan.carry_out()?,
        program: out.join(program_name),
    })
}

/// The loose files that the game needs, the packs and the build report: each one's path in the
/// shipped folder, and the file to copy.
fn content(pipeline: &Pipeline, budget: &Budget) -> Result<Vec<(String, PathBuf)>, Error> {
    let mut content = Vec::new();
    for file in files::walk(&pipeline.root, "data") {
        if file == paths::CONFIG {
            content.push((file, config_to_ship(pipeline)?));
        } else if is_shipped(&pipeline.root, &file) {
            let source = pipeline.root.join(&file);
            content.push((file, source));
        }
    }
    let built = pipeline.default_out();
    for land in &budget.templates {
        let name = pack::file_name(&land.template);
        content.push((in_packs(&name), built.join(name)));
    }
    content.push((in_packs(report::FILE), built.join(report::FILE)));
    Ok(content)
}

/// The project's config or, if that names a draft, a copy that does not.
fn config_to_ship(pipeline: &Pipeline) -> Result<PathBuf, Error> {
    let written: Config = tooling::read_definition(&pipeline.root, paths::CONFIG)?;
    let (sources, _) = tooling::read_sources(&pipeline.root);
    match sources.config {
        Some(played) if played != written => {
            let copy = pipeline.default_out().join(".shipped-config.json");
            files::write(&copy, defs::to_json(&played).as_bytes())?;
            Ok(copy)
        }
        _ => Ok(pipeline.root.join(paths::CONFIG)),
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
