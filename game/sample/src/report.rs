//! The record of a run, which `--report` writes as JSON.

use crate::{
    Lands,
    args::Args,
    console,
    network_status::{self, NetworkReport},
    report_file::ReportFile,
    rules::inventory::Inventory,
    start_mode::StartMode,
};
use driftlands::rules::{DockingEvent, Ledger, Machine, TemplateId};
use serde::Serialize;
use std::io;

/// What has happened in this run. It prints each event, notice and failure as it records it.
///
/// The field names are the keys of `report.json`, which `docs/commands.md` describes.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// Where to write. With no file, events and notices are not kept: a host can run for weeks.
    #[serde(skip)]
    file: Option<ReportFile>,
    // An earlier report is known by these two coming first.
    role: &'static str,
    seed: Option<String>,
    frames: u64,
    events: Vec<DockingEvent>,
    ledger: Ledger,
    ledger_peak: Ledger,
    known_templates: Vec<TemplateId>,
    placements: Placements,
    inventory: Inventory,
    deposits: u32,
    network: NetworkReport,
    notices: Vec<String>,
    leaks: Vec<String>,
    fatal: Option<String>,
}

/// What became of the positions of remote players and enemies.
#[derive(Debug, Default, Serialize)]
struct Placements {
    accepted: u64,
    refused: u64,
    parked: usize,
}

impl Report {
    /// An empty report, which has no file yet.
    pub fn new(args: &Args) -> Self {
        let mode = args.start_mode().unwrap_or(StartMode::Continue);
        Self {
            role: mode.role(),
            seed: args.seed.map(|seed| seed.to_string()),
            ..Self::default()
        }
    }

    /// Takes the file that `--report` names, if any. From then on the report can be written, even if
    /// the game never boots.
    pub fn choose_file(&mut self, args: &Args) -> anyhow::Result<()> {
        if let Some(path) = &args.report {
            self.file = Some(ReportFile::new(path, args)?);
        }
        Ok(())
    }

    /// Records whether this machine plays alone, hosts or joins. Call it when a session starts.
    pub fn record_role(&mut self, mode: &StartMode) {
        self.role = mode.role();
    }

    /// Prints a notice to stderr, and records it.
    pub fn record_notice(&mut self, notice: &str) {
        console::print_problem(notice);
        if self.file.is_some() {
            self.notices.push(notice.to_owned());
        }
    }

    /// Records what the local player has, and how often the tide has carried them home.
    pub fn record_player(&mut self, inventory: Inventory, deposits: u32) {
        self.inventory = inventory;
        self.deposits = deposits;
    }

    /// Copies the counts of `lands`. Call it after each update.
    pub fn record_frame(&mut self, lands: &Lands) {
        self.frames += 1;
        self.ledger = lands.ledger();
        self.ledger_peak = lands.ledger_peak();

        let new_leaks = &lands.leaks()[self.leaks.len()..];
        for leak in new_leaks {
            console::print_problem(&format!("warning: {leak}"));
            self.leaks.push(leak.clone());
        }
        if let Some(machine) = lands.machine() {
            self.record_world(machine);
        }
        self.record_network(lands);
    }

    fn record_network(&mut self, lands: &Lands) {
        if let Some(line) = self.network.record_state(lands) {
            console::print_line(line);
        }
        if let Some(link) = lands.link_to_host()
            && self.network.record_link(None, &link)
        {
            let path = network_status::path_text(&link);
            console::print_line(&format!("The path to the host is {path}."));
        }
        if self.file.is_none() {
            return;
        }
        for status in lands.players() {
            if let Some(link) = lands.link_to(&status) {
                self.network.record_link(Some(status.player), &link);
            }
        }
    }

    /// Prints one step of a land's visit, and records it.
    pub fn record_event(&mut self, event: &DockingEvent) {
        console::print_event(event);
        if self.file.is_some() {
            self.events.push(event.clone());
        }
    }

    fn record_world(&mut self, machine: &Machine) {
        let world = machine.world();
        // A client that was never let in has an empty world.
        if world.schedule().sockets().is_empty() {
            return;
        }
        let counts = machine.placements();
        self.placements = Placements {
            accepted: counts.accepted,
            refused: counts.refused,
            parked: self.ledger_peak.parked_entities,
        };
        self.seed = Some(world.schedule().seed().to_string());
        self.known_templates = world.known_templates().to_vec();
    }

    /// Prints why the game cannot go on. The report keeps the first such message.
    pub fn fail(&mut self, lines: &[String]) {
        for line in lines {
            console::print_problem(line);
        }
        if self.fatal.is_none() {
            self.fatal = Some(lines.join("\n"));
        }
    }

    /// Forgets a failure. Call it when the player goes back to the menu to try again.
    pub fn clear_failure(&mut self) {
        self.fatal = None;
    }

    /// Whether the process should exit with a failure.
    fn has_failed(&self) -> bool {
        self.fatal.is_some()
    }

    /// Writes the file, if one was asked for. On an error, prints it and returns `false`.
    pub fn write(&self) -> bool {
        let Some(file) = &self.file else {
            return true;
        };
        if let Err(cause) = self.write_json(file) {
            let file = file.path().display();
            console::print_problem(&format!("The report {file} cannot be written: {cause}."));
            return false;
        }
        true
    }

    /// Writes the file and all that waits to be printed. Call it last, before the process ends.
    /// Returns whether the run has gone well.
    pub fn finish(&self) -> bool {
        // The file may be stdout, where it belongs after the last line.
        console::flush();
        let is_written = self.write();
        if !is_written {
            console::flush();
        }
        is_written && !self.has_failed()
    }

    fn write_json(&self, file: &ReportFile) -> io::Result<()> {
        let json = serde_json::to_string_pretty(self).map_err(io::Error::other)?;
        file.write(&(json + "\n"))
    }
}
