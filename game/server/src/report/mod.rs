//! The record of a run, which `--report` writes as JSON.

mod file;
mod network;

pub use network::{link_text, path_text};

use crate::{Flags, Mode, Session, output};
use driftlands_rules::{DockingEvent, Game, Ledger, Machine, TemplateId};
use file::ReportFile;
use network::NetworkReport;
use serde::Serialize;
use serde_json::Value;
use std::{collections::BTreeMap, io};

/// What has happened in this run. It prints each event, notice and failure as it records it.
///
/// The field names are the keys of `report.json`, which `docs/reference/commands.md` describes.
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
    #[serde(flatten)]
    of_the_game: BTreeMap<&'static str, Value>,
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
    pub fn new(flags: &Flags) -> Self {
        let role = if !flags.join.is_empty() {
            "client"
        } else if flags.host.is_some() {
            "host"
        } else {
            "solo"
        };
        Self {
            role,
            seed: flags.seed.map(|seed| seed.to_string()),
            ..Self::default()
        }
    }

    /// Takes the file that `--report` names, if any. From then on the report can be written, even if
    /// the game never boots.
    ///
    /// # Errors
    /// If the file holds anything but an earlier report, or this run keeps something else in it.
    pub fn choose_file(&mut self, flags: &Flags) -> io::Result<()> {
        if let Some(path) = &flags.report {
            self.file = Some(ReportFile::new(path, flags)?);
        }
        Ok(())
    }

    /// Records whether this machine plays alone, hosts or joins. Call it when a menu starts a session.
    pub fn record_role(&mut self, mode: &Mode) {
        match mode {
            Mode::Solo(_) => self.role = "solo",
            Mode::Host(_) => self.role = "host",
            Mode::Join(_) => self.role = "client",
            // The flags say which it is.
            Mode::Play => {}
        }
    }

    /// Prints a notice to stderr, and records it.
    pub fn record_notice(&mut self, notice: &str) {
        output::print_problem(notice);
        if self.file.is_some() {
            self.notices.push(notice.to_owned());
        }
    }

    /// Gives the report a `key` of the game's own, such as what the player carries. It must not be
    /// one of the report's. A `value` that JSON cannot hold is written as the reason why.
    pub fn set(&mut self, key: &'static str, value: &impl Serialize) {
        let json = serde_json::to_value(value).unwrap_or_else(|cause| cause.to_string().into());
        self.of_the_game.insert(key, json);
    }

    /// Copies the counts of one frame, and prints how the connection has changed. `leaks` are all
    /// that there have been. Call it after each update.
    pub fn record_frame<G: Game>(
        &mut self,
        session: Option<&Session<G>>,
        ledger: Ledger,
        leaks: &[String],
    ) {
        self.frames += 1;
        self.ledger = ledger;
        self.ledger_peak = self.ledger_peak.max(ledger);

        for leak in leaks.iter().skip(self.leaks.len()) {
            output::print_problem(&format!("warning: {leak}"));
            self.leaks.push(leak.clone());
        }
        if let Some(session) = session {
            self.record_world(session.machine());
            self.record_network(session);
        }
    }

    fn record_network<G: Game>(&mut self, session: &Session<G>) {
        if let Some(line) = self.network.record_state(session) {
            output::print_line(line);
        }
        if let Some(link) = session.link_to_host()
            && self.network.record_link(None, &link)
        {
            let path = path_text(&link);
            output::print_line(&format!("The path to the host is {path}."));
        }
        if self.file.is_none() {
            return;
        }
        for status in session.players() {
            if let Some(link) = session.link_to(&status) {
                self.network.record_link(Some(status.player), &link);
            }
        }
    }

    /// Prints one step of a land's visit, and records it.
    pub fn record_event(&mut self, event: &DockingEvent) {
        output::print_event(event);
        if self.file.is_some() {
            self.events.push(event.clone());
        }
    }

    fn record_world(&mut self, machine: &Machine) {
        let world = machine.world();
        // A client that was never let in has an empty world.
        if self.file.is_none() || world.schedule().sockets().is_empty() {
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
            output::print_problem(line);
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
            output::print_problem(&format!("The report {file} cannot be written: {cause}."));
            return false;
        }
        true
    }

    /// Writes the file and all that waits to be printed. Call it last, before the process ends.
    /// Returns whether the run has gone well.
    pub fn finish(&self) -> bool {
        // The file may be stdout, where it belongs after the last line.
        output::flush();
        let is_written = self.write();
        if !is_written {
            output::flush();
        }
        is_written && !self.has_failed()
    }

    fn write_json(&self, file: &ReportFile) -> io::Result<()> {
        let json = serde_json::to_string_pretty(self).map_err(io::Error::other)?;
        file.write(&(json + "\n"))
    }
}
