//! The one place where the panel edits the project's files, and undoes an edit.
//!
//! While a command has the project, edits wait in order and are tried again on each tick, so the
//! editor never waits for a lock.

use super::{files, undo::UndoQueue};
use crate::{
    change::Shared,
    model::{Input, Model, Notice, SettingsField, Tone, describe_error},
    panel::JobProgress,
    project::project_root,
    scene,
    world::WorldField,
};
use driftlands_pipeline::{
    Applied, EditLock, Error, Island, KindEdit, Progress, SceneSnapshot, Settings, Transaction,
    prepare_nearest_filter, prepare_project_id, world::WorldEdit,
};
use fyrox::core::log::Log;
use fyroxed_base::{Editor, Message};
use std::{
    collections::VecDeque,
    fs, thread,
    time::{Duration, Instant, SystemTime},
};

/// What the panel says once a scene and its cells are both on the disk.
pub const SAVED: &str = "Saved, and its cells exported.";
/// How long an editor that is closing waits for the project.
const EXIT_WAIT: Duration = Duration::from_secs(3);
const EXIT_POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A change to the project's files.
pub enum Edit {
    Setting {
        id: String,
        field: SettingsField,
        input: Input,
    },
    Cells {
        snapshot: Box<SceneSnapshot>,
        /// When the prefab was saved. The cells of one that has been replaced since are not written.
        saved: Option<SystemTime>,
    },
    /// An edit of the World tab, and the field that it was typed in.
    World(WorldEdit, Option<WorldField>),
    /// A change to the kind with this id.
    Kind(String, KindEdit),
    NewKind(driftlands_pipeline::NewKind),
    /// Brings the kind with this id up to date with its art.
    FollowKind(String),
    /// An undo or a redo.
    Replay(Transaction),
    NearestFilter {
        picture: String,
    },
    Remedy(driftlands::rules::Remedy),
    /// Puts the project's id in a config that has none, before the editor can change home's `.meta`.
    ProjectId,
}

impl Edit {
    /// Writes the `cells.json` of a scene that has been saved.
    pub fn cells(snapshot: SceneSnapshot) -> Self {
        Self::Cells {
            saved: prefab_saved(&snapshot),
            snapshot: Box::new(snapshot),
        }
    }

    fn is_needed(&self) -> bool {
        match self {
            Self::Cells { snapshot, saved } => prefab_saved(snapshot) == *saved,
            Self::ProjectId => !prepare_project_id(project_root()).is_empty(),
            _ => true,
        }
    }
}

#[derive(Default)]
pub struct Edits {
    /// Oldest first.
    pending: VecDeque<Edit>,
    undo: UndoQueue,
}

impl Edits {
    /// The next [`flush`](Self::flush) applies `edit`.
    pub fn push(&mut self, edit: Edit) {
        self.pending.push_back(edit);
    }

    pub fn is_busy(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn progress(&self) -> Option<JobProgress> {
        let mut progress = Progress::default();
        progress.waiting = true;
        let title = "Saving";
        self.is_busy().then_some(JobProgress { title, progress })
    }

    /// Applies the pending edits and undos in order, until one finds the project locked.
    pub fn flush(&mut self, model: &mut Model, editor: &Editor) {
        let replays = self.undo.take().into_iter().map(Edit::Replay);
        self.pending.extend(replays);
        while let Some(edit) = self.pending.pop_front() {
            if !edit.is_needed() {
                continue;
            }
            match self.apply(&edit, model, editor) {
                Ok(()) => {}
                Err(Error::Busy) => return self.pending.push_front(edit),
                Err(error) => show_failure(&edit, &error, model),
            }
            files::read_project(model);
        }
    }

    /// Drops the pending edits, and shows the settings as the files have them.
    pub fn cancel(&mut self, model: &mut Model) {
        if self.is_busy() {
            self.pending.clear();
            model.say(Tone::Plain, "Cancelled.");
            model.settings_reloads += 1;
        }
    }

    pub fn flush_before_exit(mut self, model: &mut Model, editor: &Editor) {
        let started = Instant::now();
        self.flush(model, editor);
        while self.is_busy() && started.elapsed() < EXIT_WAIT {
            thread::sleep(EXIT_POLL_INTERVAL);
            self.flush(model, editor);
        }
        if self.is_busy() {
            Log::err(
                "Another command is changing the project, so the Lands panel's last settings or cells were not written.",
            );
        }
    }

    fn apply(&self, edit: &Edit, model: &mut Model, editor: &Editor) -> Result<(), Error> {
        let root = project_root();
        let lock = EditLock::try_take(root)?;
        let unsaved = model.unsaved.clone();
        let write = |transaction: Transaction| {
            let prefabs = transaction.prefabs();
            if let Some(island) = prefabs.iter().find(|island| unsaved.contains(island)) {
                let message = format!("Save or close {island} first: this changes its layers.");
                return Err(Error::Refused(message));
            }
            let applied = lock.apply(transaction)?;
            // Saving such a scene as it is would undo the change to its layers.
            for entry in prefabs.iter().filter_map(|it| scene::entry_of(editor, it)) {
                editor.message_sender.send(Message::CloseScene(entry.id));
            }
            Ok(applied)
        };
        match edit {
            Edit::Setting { id, field, input } => {
                let set = |settings: &mut Settings| field.clone().set(settings, input.clone());
                let (settings, transaction) = Settings::prepare(root, id, set)?;
                write(transaction)?;
                if model.land().is_some_and(|open| **open == **id) {
                    model.settings = Some(Ok(settings));
                }
            }
            Edit::Cells { snapshot, .. } => {
                write(snapshot.prepare_export(root)?)?;
                model.say(Tone::Success, SAVED);
                if let Some(findings) = &mut model.saved_findings {
                    let others = findings.iter().filter(|it| it.rule != "cells.stale");
                    *findings = Shared::new(Vec::from_iter(others.cloned()));
                }
            }
            Edit::World(edit, field) => {
                let is_on_home = model.island == Some(Island::Home);
                let prepared = edit.prepare(root, model.cells().filter(|_| is_on_home))?;
                self.offer_undo(write(prepared.transaction)?, model, editor);
                save_home_under(edit, editor);
                if !model.world.accept_typed(field.as_ref(), prepared.config) {
                    scene::focus_viewport(editor);
                }
                let summary = Some(prepared.summary).filter(|text| !text.is_empty());
                model.notice = summary.map(|text| Notice::new(Tone::Success, text));
            }
            Edit::Kind(id, edit) => {
                let applied = write(edit.prepare(root, id)?)?;
                if !applied.is_empty() {
                    self.undo
                        .record(editor, format!("Edit the kind {id}"), applied);
                }
            }
            Edit::NewKind(kind) => {
                let id = &kind.id;
                let applied = write(kind.prepare(root)?)?;
                (self.undo).record(editor, format!("Make the kind {id}"), applied);
                model.set_prompt(None);
                model.say(
                    Tone::Success,
                    format!("Made the kind {id}. It follows its file."),
                );
                scene::focus_viewport(editor);
            }
            Edit::FollowKind(id) => {
                write(driftlands_pipeline::prepare_kind_following(root, id, None)?)?;
                model.say(
                    Tone::Success,
                    format!("The kind {id} has followed its art."),
                );
            }
            Edit::Replay(transaction) => {
                if !write(transaction.clone())?.prefabs().is_empty() {
                    model.world.way_back = None;
                }
                model.notice = None;
                model.outdate_checks();
                scene::focus_viewport(editor);
            }
            Edit::NearestFilter { picture } => _ = write(prepare_nearest_filter(root, picture)?)?,
            Edit::Remedy(remedy) => {
                let open = model.island.as_ref().zip(model.cells());
                let transaction = driftlands_pipeline::prepare_remedy(root, remedy, open)?;
                self.offer_undo(write(transaction)?, model, editor);
                model.outdate_checks();
                scene::focus_viewport(editor);
            }
            Edit::ProjectId => _ = write(prepare_project_id(root))?,
        }
        Ok(())
    }

    /// An edit that changes layers closes their scenes, with their undo stacks, so it gets a button.
    fn offer_undo(&self, applied: Applied, model: &mut Model, editor: &Editor) {
        if !applied.prefabs().is_empty() {
            model.world.way_back = Some(Shared::new(applied));
        } else if !applied.is_empty() {
            self.undo.record(editor, "Edit World".into(), applied);
        }
    }
}

/// Saves home, if `edit` put a socket or a deposit point on it as it is in the editor.
fn save_home_under(edit: &WorldEdit, editor: &Editor) {
    if let WorldEdit::AddSocket(_) | WorldEdit::MoveSocket(..) | WorldEdit::MoveDeposit(..) = edit
        && let Some(home) = scene::entry_of(editor, &Island::Home)
    {
        scene::save_if_edited(editor, home);
    }
}

fn show_failure(edit: &Edit, error: &Error, model: &mut Model) {
    let what = match edit {
        Edit::Cells { .. } => "Saved, but its cells were not exported.",
        _ => "Not changed.",
    };
    model.say(Tone::Error, format!("{what} {}", describe_error(error)));
    if let Edit::Kind(..) = edit {
        model.objects.reloads += 1;
    }
    if let Edit::Setting { .. } = edit {
        // Its control shows the value that was refused.
        model.settings_reloads += 1;
    }
}

fn prefab_saved(snapshot: &SceneSnapshot) -> Option<SystemTime> {
    let prefab = project_root().join(snapshot.island().prefab());
    fs::metadata(prefab).and_then(|file| file.modified()).ok()
}
