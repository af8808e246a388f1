//! Writes settings and cells to the project's files.
//!
//! A write is done at once if it can be. While a command is changing the project, it is kept and
//! tried again on each tick, so the editor never waits for a lock.

use super::{PanelController, describe_error};
use crate::{
    panel::{Input, Notice, SettingsField, Tone},
    project_root,
    world::WorldWrite,
};
use driftlands_pipeline::{Draft, Error, Settings, try_pin_project_id, try_set_nearest_filter};
use fyrox::core::log::Log;
use std::{
    fs, thread,
    time::{Duration, Instant, SystemTime},
};

/// How long an editor that is closing waits for the project.
const EXIT_WAIT: Duration = Duration::from_secs(3);
const EXIT_POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A change to the project's files.
pub enum Write {
    Setting {
        id: String,
        field: SettingsField,
        input: Input,
    },
    Cells {
        draft: Box<Draft>,
        /// When the prefab was saved. The cells of one that has been replaced since are not written.
        saved: Option<SystemTime>,
    },
    World(WorldWrite),
    NearestFilter {
        picture: String,
    },
    /// Puts the project's id in a config that has none, before the editor can change home's `.meta`.
    ProjectId,
}

impl PanelController {
    /// Writes the `cells.json` of a scene that has been saved.
    pub(super) fn export_cells(&mut self, draft: Draft) {
        self.write(Write::Cells {
            saved: prefab_saved(&draft),
            draft: Box::new(draft),
        });
    }

    pub(super) fn write(&mut self, write: Write) {
        self.pending_writes.push_back(write);
        self.flush_writes();
    }

    /// Does the pending writes in order, until one finds the project locked.
    pub(super) fn flush_writes(&mut self) {
        while let Some(write) = self.pending_writes.pop_front() {
            let is_done = match &write {
                Write::Setting { id, field, input } => self.try_write_setting(id, field, input),
                Write::Cells { draft, saved } => {
                    prefab_saved(draft) != *saved || self.try_write_cells(draft)
                }
                Write::World(write) => self.try_write_world(write),
                Write::NearestFilter { picture } => {
                    self.is_settled(try_set_nearest_filter(project_root(), picture))
                }
                Write::ProjectId => self.is_settled(try_pin_project_id(project_root())),
            };
            if !is_done {
                self.pending_writes.push_front(write);
                return;
            }
            self.needs_background_check = true;
            self.needs_redraw = true;
        }
    }

    /// Drops the pending writes, and shows the settings as the files have them.
    pub(super) fn cancel_writes(&mut self) {
        if self.pending_writes.is_empty() {
            return;
        }
        self.pending_writes.clear();
        self.model.notice = Some(Notice::new(Tone::Plain, "Cancelled."));
        self.model.settings_reloads += 1;
        self.needs_background_check = true;
    }

    pub(super) fn flush_writes_before_exit(&mut self) {
        let started = Instant::now();
        while !self.pending_writes.is_empty() && started.elapsed() < EXIT_WAIT {
            thread::sleep(EXIT_POLL_INTERVAL);
            self.flush_writes();
        }
        if !self.pending_writes.is_empty() {
            Log::err(
                "Another command is changing the project, so the Lands panel's last settings or cells were not written.",
            );
            self.pending_writes.clear();
        }
    }

    /// Returns false if the project is locked.
    fn try_write_setting(&mut self, id: &str, field: &SettingsField, input: &Input) -> bool {
        let edit = |settings: &mut Settings| field.clone().set(settings, input.clone());
        let edited = match Settings::try_edit(project_root(), id, edit) {
            Err(Error::Busy) => return false,
            result => result.map_err(|error| describe_error(&error)),
        };
        if self.model.land().is_some_and(|open| **open == *id) {
            self.model.settings = Some(edited);
        } else if let Err(problem) = edited {
            self.model.notice = Some(Notice::new(Tone::Error, problem));
        }
        self.needs_live_check = true;
        true
    }

    /// Shows the error of a write. Returns false if the project was locked.
    fn is_settled(&mut self, outcome: Result<(), Error>) -> bool {
        match outcome {
            Ok(()) => {}
            Err(Error::Busy) => return false,
            Err(error) => {
                self.model.notice = Some(Notice::new(Tone::Error, describe_error(&error)));
            }
        }
        true
    }

    /// Returns false if the project is locked.
    fn try_write_cells(&mut self, draft: &Draft) -> bool {
        let notice = match draft.try_export(project_root()) {
            Ok(()) => Notice::new(Tone::Success, "Saved, and its cells exported."),
            Err(Error::Busy) => return false,
            Err(error) => {
                let cause = describe_error(&error);
                let text = format!("Saved, but its cells were not exported. {cause}");
                Notice::new(Tone::Error, text)
            }
        };
        self.model.notice = Some(notice);
        if let Some(findings) = &mut self.model.saved_findings {
            findings.retain(|finding| finding.rule != "cells.stale");
        }
        true
    }
}

fn prefab_saved(draft: &Draft) -> Option<SystemTime> {
    let prefab = project_root().join(draft.island().prefab());
    fs::metadata(prefab).and_then(|file| file.modified()).ok()
}
