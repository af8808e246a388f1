//! The timeline on stdout, and `report.json`.

use crate::{
    Lands,
    args::Args,
    game::{self, Inventory},
    play::Play,
    start::Start,
};
use driftlands::rules::{Event, EventKind, Ledger, PlayerId, TemplateId};
use serde::Serialize;
use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
};

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    #[serde(skip)]
    file: Option<PathBuf>,
    pub role: &'static str,
    seed: Option<String>,
    events: Vec<Event>,
    ledger: Ledger,
    ledger_peak: Ledger,
    known_templates: Vec<TemplateId>,
    placements: Placements,
    inventory: Inventory,
    deposits: u32,
    notices: Vec<String>,
    leaks: Vec<String>,
    pub fatal: Option<String>,
}

#[derive(Debug, Default, Serialize)]
struct Placements {
    accepted: u64,
    refused: u64,
    parked: usize,
}

impl Report {
    pub fn new(args: &Args) -> Self {
        Self {
            file: args.report.clone(),
            role: args.start().unwrap_or(Start::Continue).role(),
            seed: args.seed.map(|seed| seed.to_string()),
            ..Self::default()
        }
    }

    fn record(&mut self, event: &Event) {
        let Event {
            time_ms,
            docking,
            template,
            ..
        } = event;
        let detail = match event.kind {
            EventKind::LandActivated {
                layout_hash,
                late_ms,
            } => {
                format!(" (layout {layout_hash:016x}, {late_ms} ms late)")
            }
            _ => String::new(),
        };
        let (seconds, name) = (*time_ms as f64 / 1000.0, event.kind.name());
        say(&format!(
            "{seconds:8.2} s  socket {} cycle {:<3} {template:10} {name}{detail}",
            docking.socket, docking.cycle
        ));
        // A host can run for weeks, so events are kept only for a file that will hold them.
        self.events
            .extend(self.file.is_some().then(|| event.clone()));
    }

    pub fn notice(&mut self, notice: &str) {
        eprintln!("{notice}");
        self.notices
            .extend(self.file.is_some().then(|| notice.to_owned()));
    }

    pub fn observe(&mut self, lands: &mut Lands, player: Option<(PlayerId, &Play)>) {
        while let Some(event) = lands.poll_event() {
            self.record(&event.event);
        }
        if let (Some(world), Some((player, play))) = (lands.world(), player) {
            (self.inventory, self.deposits) = (game::inventory(world, player), play.deposits);
        }
        (self.ledger, self.ledger_peak) = (lands.ledger(), lands.ledger_peak());
        for leak in &lands.leaks()[self.leaks.len()..] {
            eprintln!("warning: {leak}");
            self.leaks.push(leak.clone());
        }
        // A client that was never let in has no world.
        if let Some(machine) = lands
            .machine()
            .filter(|machine| !machine.world().schedule().sockets().is_empty())
        {
            let counts = machine.placements();
            self.placements = Placements {
                accepted: counts.accepted,
                refused: counts.refused,
                parked: self.ledger_peak.parked_entities,
            };
            self.seed = Some(machine.world().schedule().seed().to_string());
            machine
                .world()
                .known_templates()
                .clone_into(&mut self.known_templates);
        }
    }

    pub fn fail(&mut self, message: String) {
        eprintln!("{message}");
        self.fatal.get_or_insert(message);
    }

    /// Writes the file, if one was asked for, and says whether all went well.
    pub fn write(&self) -> bool {
        let Some(file) = &self.file else { return true };
        let json = serde_json::to_string_pretty(self).map_err(io::Error::other);
        let written = json.and_then(|json| fs::write(file, json + "\n"));
        written
            .inspect_err(|cause| {
                eprintln!("The report {} cannot be written: {cause}.", file.display())
            })
            .is_ok()
    }
}

/// Prints a line. A reader that has gone away is no reason to stop the world.
pub fn say(line: &str) {
    _ = writeln!(io::stdout(), "{line}");
}
