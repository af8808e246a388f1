//! Printing each command's result on stdout, as text or as one JSON value.

use super::budget_table;
use crate::{Budget, Created, Exported, LandStatus, LeftOut, Packing, Shipment, megabytes};
use driftlands::rules::{
    Finding, TemplateId,
    defs::{Config, paths},
    printable,
};
use driftlands_project as project;
use serde_json::json;
use std::{
    fmt::Display,
    io::{self, Write},
    path::{Path, PathBuf},
};

pub struct Printer {
    /// Whether `--json` was given.
    pub json: bool,
    project: PathBuf,
    out: io::Stdout,
}

impl Printer {
    pub fn new(json: bool, project: &Path) -> Self {
        Self {
            json,
            project: project.to_owned(),
            out: io::stdout(),
        }
    }

    /// Prints one line, whatever names are in `text`. Unlike `println!`, it does not panic if the
    /// reader has closed the pipe.
    pub fn line(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.out, "{}", printable(&text.to_string()))
    }

    pub fn initialised(&mut self, project: &Path) -> io::Result<()> {
        if self.json {
            return self.line(json!({ "project": project.to_string_lossy() }));
        }
        self.line(format!(
            "Made {}. There, `cargo run -p executor` plays, `cargo run -p editor` edits and `cargo lands check` checks.",
            project.display()
        ))
    }

    /// `done` is what happened to the land, such as `Made`.
    pub fn created(&mut self, done: &str, id: &str, created: &Created) -> io::Result<()> {
        let prefab = paths::prefab(id);
        let is_draft = created.status == LandStatus::Draft;
        if self.json {
            let mut value = json!({
                "template": id,
                "prefab": prefab,
                "sockets": created.sockets,
                "notes": created.notes,
            });
            if is_draft {
                value["draft"] = json!(true);
            }
            return self.line(value);
        }
        for note in &created.notes {
            self.line(note)?;
        }
        let place = if is_draft {
            format!("a draft, out of the game until `lands publish {id}`")
        } else if created.sockets.is_empty() {
            "not in the pool".to_owned()
        } else {
            format!(
                "in the pool, for the {}",
                self.socket_names(&created.sockets)
            )
        };
        self.line(format!("{done} {prefab}. It is {place}."))
    }

    fn socket_names(&self, sockets: &[u8]) -> String {
        let Ok(config) = project::read_definition::<Config>(&self.project, paths::CONFIG) else {
            return "piers where it fits".to_owned();
        };
        let names = sockets.iter().map(|&socket| config.socket_name(socket));
        Vec::from_iter(names).join(", the ")
    }

    pub fn renamed(&mut self, old: &str, new: &str) -> io::Result<()> {
        if self.json {
            return self.line(json!({ "template": new, "was": old, "prefab": paths::prefab(new) }));
        }
        self.line(format!(
            "Renamed {old} to {new}. Saves follow a published land, but code that names `{old}` must be changed."
        ))
    }

    pub fn removed(&mut self, id: &str, kept_in: &Path) -> io::Result<()> {
        if self.json {
            return self.line(json!({ "template": id, "keptIn": kept_in.to_string_lossy() }));
        }
        self.line(format!(
            "Removed {id}. It is kept in {}, and `lands recover {id}` brings it back.",
            kept_in.display()
        ))
    }

    pub fn recoverable(&mut self, ids: &[TemplateId]) -> io::Result<()> {
        if self.json {
            return self.line(json!({ "removed": ids }));
        }
        if ids.is_empty() {
            return self.line("There is no removed land.");
        }
        for id in ids {
            self.line(id)?;
        }
        Ok(())
    }

    /// `findings` are those of all the `islands`. `check_only` says that nothing was written.
    pub fn exported(
        &mut self,
        islands: &[Exported],
        findings: &[Finding],
        check_only: bool,
    ) -> io::Result<()> {
        if self.json {
            let mut stale = Vec::new();
            for exported in islands {
                if exported.stale {
                    stale.push(exported.island.to_string());
                }
            }
            return self.line(json!({ "stale": stale, "findings": findings }));
        }
        for exported in islands {
            let status = if !exported.findings.is_empty() {
                "not exported"
            } else if !exported.stale {
                "up to date"
            } else if check_only {
                "stale: run `lands export`"
            } else {
                "exported"
            };
            self.line(format!("{}: {status}", exported.island.cells()))?;
            for finding in &exported.findings {
                self.line(format!("  {finding}"))?;
            }
        }
        Ok(())
    }

    pub fn checked(&mut self, findings: &[Finding]) -> io::Result<()> {
        if self.json {
            return self.line(json!({ "findings": findings }));
        }
        self.findings_and_verdict(findings)
    }

    pub fn packed(&mut self, packing: &Packing) -> io::Result<()> {
        if self.json {
            let mut packs = Vec::new();
            for pack in &packing.packs {
                packs.push(json!({
                    "template": pack.template,
                    "file": pack.file.to_string_lossy(),
                    "bytes": pack.bytes,
                    "rebuilt": pack.rebuilt,
                    "atlas": pack.atlas,
                }));
            }
            return self.line(json!({ "packs": packs, "findings": packing.findings }));
        }
        for pack in &packing.packs {
            let file = pack.file.display();
            let status = if pack.rebuilt { "built" } else { "up to date" };
            let size = megabytes(pack.bytes);
            let atlas = match &pack.atlas {
                Some(atlas) => atlas.to_string(),
                None => String::new(),
            };
            self.line(format!("{file}: {status}, {size}, atlas {atlas}"))?;
        }
        self.findings_and_verdict(&packing.findings)
    }

    pub fn budget(&mut self, budget: &Budget) -> io::Result<()> {
        if self.json {
            return self.line(serde_json::to_string(budget)?);
        }
        if !budget.templates.is_empty() {
            for line in budget_table::lines(budget) {
                self.line(line)?;
            }
        }
        self.findings_and_verdict(&budget.findings)
    }

    pub fn shipped(&mut self, shipment: &Shipment) -> io::Result<()> {
        let program = &shipment.program;
        if self.json {
            let mut value = json!({ "program": program.to_string_lossy() });
            if let Some(folder) = &shipment.set_aside {
                value["setAside"] = json!(folder.to_string_lossy());
            }
            let left_out = Vec::from_iter(shipment.left_out.iter().map(|it| it.file.clone()));
            for (key, files) in [
                ("leftOut", left_out),
                ("unreferenced", shipment.unreferenced.clone()),
            ] {
                if !files.is_empty() {
                    value[key] = json!(files);
                }
            }
            return self.line(value);
        }
        for LeftOut { file, what } in &shipment.left_out {
            self.line(format!("Left out {file}, which is {what}."))?;
        }
        for file in &shipment.unreferenced {
            self.line(format!(
                "No prefab refers to {file}. It ships, since your code may."
            ))?;
        }
        if let Some(folder) = &shipment.set_aside {
            self.line(format!(
                "Files of the last shipment that may have been edited are now in {}. Delete that folder if you had edited none of them.",
                folder.display()
            ))?;
        }
        self.line(format!("Shipped. Run {}.", program.display()))
    }

    fn findings_and_verdict(&mut self, findings: &[Finding]) -> io::Result<()> {
        for finding in findings {
            self.line(finding)?;
        }
        let errors = findings.iter().filter(|finding| finding.is_error()).count();
        let warnings = findings.len() - errors;
        let verdict = if errors == 0 { "Passed" } else { "Failed" };
        self.line(format!(
            "{verdict}: {}, {}.",
            counted(errors, "error"),
            counted(warnings, "warning")
        ))
    }
}

/// Such as `1 error` or `2 errors`.
fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}
