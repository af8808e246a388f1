//! Editing the world's config: its tide, sockets, pool and bands.
//!
//! [`WorldEdit::prepare`] works out which files an edit changes, and refuses one that would add an
//! error to the project. It is public only for the editor plugin.

mod bands;
mod docked;
mod piers;
mod sockets;
mod timetable;

pub use docked::{DockedView, Neighbour, Overlap, covered_from};
pub use driftlands_terrain::piers::{PierEnd, pier_ends};
pub use piers::{FreePier, free_piers};
pub use timetable::{dockings_before, plan_of, shares};

use crate::{Error, Transaction, edits::pool};
use driftlands::rules::{
    Cell, Finding, Sources, TemplateId,
    defs::{Band, Cells, Config, Seconds, Tide, paths},
    tide::Repeats,
};
use driftlands_project as project;
use std::path::Path;

/// One change to the world. A socket is named by its index, and a band by its id.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum WorldEdit {
    SetTide(Tide),
    SetBudgetMb(u32),
    SetOffset(u8, Seconds),
    AddSocket(PierEnd),
    MoveSocket(u8, PierEnd),
    MoveDeposit(u8, Cell),
    RemoveSocket(u8),
    /// A weight of 0 takes the land out of the pool.
    SetWeight(TemplateId, u32),
    /// Lets a pooled land dock at a socket, or keeps it off.
    ToggleSocket(TemplateId, u8),
    SetRepeats(Repeats),
    SetFromCycle(TemplateId, u32),
    SetRestCycles(TemplateId, u32),
    SetUnique(TemplateId, bool),
    AddBand(Band),
    /// A new id renames the band in every land.
    ChangeBand(String, Band),
    /// Its layer and its counts go from every land.
    RemoveBand(String),
    /// Gives the band at this index one more kind of node.
    AddBandNode(usize),
    /// Takes from the band at the first index its kind of node at the second.
    RemoveBandNode(usize, usize),
}

/// An edit that has been checked, and not yet written.
#[derive(Debug)]
pub struct PreparedEdit {
    /// The config as it will be.
    pub config: Config,
    /// The files to write.
    pub transaction: Transaction,
    /// What to tell the user once it is written. It is empty if the edit speaks for itself.
    pub summary: String,
}

/// The definition files of the project in `root` that can be read, those of drafts included.
pub fn read_sources(root: &Path) -> Sources {
    let (sources, _) = project::read_sources_with_drafts(root, &project::draft_ids(root));
    sources
}

impl WorldEdit {
    /// Works out what this edit does to the project in `root`. It writes nothing. Hold the
    /// [`EditLock`](crate::EditLock) from before this call until the edit is applied.
    ///
    /// Pass `open_home` to place sockets on a home that has unsaved edits.
    ///
    /// # Errors
    /// If a file cannot be read, or the edit would add an error to the project.
    pub fn prepare(&self, root: &Path, open_home: Option<&Cells>) -> Result<PreparedEdit, Error> {
        let mut config: Config = project::read_definition(root, paths::CONFIG)?;
        if let Self::SetWeight(id, 1..) = self
            && project::is_draft(root, id)
        {
            let message = format!("`{id}` is a draft. Publish it, and it joins the pool.");
            return Err(Error::Refused(message));
        }
        let mut before = read_sources(root);
        if let Some(home) = open_home {
            before.home = Some(home.clone());
        }
        let mut after = before.clone();
        let summary = self.apply(&mut config, &mut after)?;
        after.config = Some(config.clone());
        refuse_new_errors(
            &published_findings(root, &before),
            &published_findings(root, &after),
        )?;

        let mut transaction = Transaction::default();
        match self {
            Self::ChangeBand(id, band) if band.id != *id => {
                bands::rewrite_lands(root, &before, &after, id, Some(&band.id), &mut transaction)?;
            }
            Self::RemoveBand(id) => {
                bands::rewrite_lands(root, &before, &after, id, None, &mut transaction)?;
            }
            _ => {}
        }
        if after.config != before.config {
            transaction.add_config(root, &config);
        }
        Ok(PreparedEdit {
            config,
            transaction,
            summary,
        })
    }

    /// Edits `config` and the lands of `sources`, and gives the summary.
    fn apply(&self, config: &mut Config, sources: &mut Sources) -> Result<String, Error> {
        match self {
            Self::SetTide(tide) => config.tide = tide.clone(),
            Self::SetBudgetMb(megabytes) => config.budget_mb = *megabytes,
            Self::SetOffset(index, offset) => {
                sockets::get(config, *index)?.offset_seconds = *offset;
            }
            Self::AddSocket(end) => return sockets::add(config, sources, *end),
            Self::MoveSocket(index, end) => return sockets::move_to(config, sources, *index, *end),
            Self::MoveDeposit(index, cell) => sockets::get(config, *index)?.deposit = *cell,
            Self::RemoveSocket(index) => return sockets::remove(config, sources, *index),
            Self::SetWeight(id, weight) => pool::set_weight(config, sources, id, *weight)?,
            Self::ToggleSocket(id, index) => pool::toggle_socket(config, id, *index),
            Self::SetRepeats(repeats) => config.repeats = *repeats,
            Self::SetFromCycle(id, cycle) => pool::entry(config, id)?.from_cycle = *cycle,
            Self::SetRestCycles(id, cycles) => pool::entry(config, id)?.rest_cycles = *cycles,
            Self::SetUnique(id, unique) => pool::entry(config, id)?.unique = *unique,
            Self::AddBand(band) => return bands::add(config, band),
            Self::ChangeBand(id, band) => return bands::change(config, sources, id, band),
            Self::RemoveBand(id) => return Ok(bands::remove(config, sources, id)),
            Self::AddBandNode(band) => return bands::add_node(config, sources, *band),
            Self::RemoveBandNode(band, node) => bands::remove_node(config, *band, *node)?,
        }
        Ok(String::new())
    }
}

/// The findings of `sources` without its drafts, as the game would have them.
fn published_findings(root: &Path, sources: &Sources) -> Vec<Finding> {
    let mut published = sources.clone();
    for id in project::draft_ids(root) {
        published.lands.remove(id.as_str());
        if let Some(config) = &mut published.config {
            config.pool.retain(|entry| *entry.template != *id);
            config.starting_templates.retain(|other| **other != *id);
        }
    }
    published.findings()
}

/// Fails if some rule has more errors than before. A project that is broken already can thus be
/// mended one step at a time.
fn refuse_new_errors(before: &[Finding], after: &[Finding]) -> Result<(), Error> {
    let count = |findings: &[Finding], rule: &str| {
        let errors = findings.iter().filter(|finding| finding.is_error());
        errors.filter(|finding| finding.rule == rule).count()
    };
    for finding in after {
        if finding.is_error()
            && !before.contains(finding)
            && count(after, &finding.rule) > count(before, &finding.rule)
        {
            return Err(Error::Refused(finding.message.clone()));
        }
    }
    Ok(())
}
