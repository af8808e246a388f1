//! Writes the World tab's edits, and their undos, to the project's files.

use crate::{
    controller::{PanelController, describe_error, writes::Write},
    panel::{Notice, Tone},
    project_root, scene,
    world::{WorldField, WorldWrite, Written},
};
use driftlands_pipeline::{
    Error, Island,
    world::{FileChanges, WorldEdit},
};
use fyrox::gui::widget::WidgetMessage;
use fyroxed_base::{Editor, Message};
use std::mem;

impl PanelController {
    /// Saves what was typed in `field`. A text that cannot be saved stays in the field.
    pub(super) fn save_field(&mut self, field: WorldField, text: &str) {
        let world = &mut self.model.world;
        let Some(config) = &world.sources.config else {
            return;
        };
        // A field also sends its text when it loses the focus, changed or not.
        let saved = field.text(config);
        if text == world.unsaved_texts.get(&field).unwrap_or(&saved) {
            return;
        }
        world.unsaved_texts.insert(field.clone(), text.to_owned());
        if text == saved {
            world.unsaved_texts.remove(&field);
            let mut unsaved = world.unsaved_texts.keys();
            if !unsaved.any(|other| other.is_saved_with(&field)) {
                self.model.notice = None;
                return;
            }
        }
        match field.edit(&world.unsaved_texts, config) {
            Ok(edit) => self.write(Write::World(WorldWrite::Edit(edit, Some(field)))),
            Err(problem) => self.refuse_world_edit(&problem),
        }
    }

    pub(super) fn refuse_world_edit(&mut self, problem: &str) {
        self.model.notice = Some(Notice::new(Tone::Error, format!("Not changed. {problem}")));
        self.needs_redraw = true;
    }

    /// Returns false if the project is locked.
    pub(in crate::controller) fn try_write_world(&mut self, write: &WorldWrite) -> bool {
        let result = match write {
            WorldWrite::Edit(edit, field) => self.try_edit_world(edit, field.as_ref()),
            WorldWrite::Replay(changes) => self.try_replay(changes),
        };
        match result {
            Err(Error::Busy) => return false,
            Err(error) => self.refuse_world_edit(&describe_error(&error)),
            Ok(()) => {
                self.read_project_files();
                self.needs_live_check = true;
            }
        }
        true
    }

    fn try_edit_world(
        &mut self,
        edit: &WorldEdit,
        field: Option<&WorldField>,
    ) -> Result<(), Error> {
        let is_on_home = self.model.island == Some(Island::Home);
        let open_home = self.model.cells().filter(|_| is_on_home);
        let prepared = edit.prepare(project_root(), open_home)?;
        self.try_apply(&prepared.changes)?;

        let world = &mut self.model.world;
        let has_same_rows = world.config().is_some_and(|old| {
            old.bands.len() == prepared.config.bands.len()
                && old.pool.len() == prepared.config.pool.len()
        });
        let field = field.filter(|_| has_same_rows);
        if let Some(field) = field {
            // Its fields show this config already, and building them again would take the focus.
            world.sources.config = Some(prepared.config);
            let texts = &mut world.unsaved_texts;
            texts.retain(|other, _| !other.is_saved_with(field));
        }
        self.model.notice = None;
        if !prepared.summary.is_empty() {
            self.model.notice = Some(Notice::new(Tone::Success, prepared.summary));
        }
        self.world.written.push(Written {
            is_new: !prepared.changes.is_empty(),
            changes: prepared.changes,
            needs_home_saved: matches!(
                edit,
                WorldEdit::AddSocket(_) | WorldEdit::MoveSocket(..) | WorldEdit::MoveDeposit(..)
            ),
            rebuilds_fields: field.is_none(),
        });
        Ok(())
    }

    fn try_replay(&mut self, changes: &FileChanges) -> Result<(), Error> {
        self.try_apply(changes)?;
        self.model.notice = None;
        self.world.written.push(Written {
            changes: changes.clone(),
            is_new: false,
            needs_home_saved: false,
            rebuilds_fields: true,
        });
        Ok(())
    }

    fn try_apply(&self, changes: &FileChanges) -> Result<(), Error> {
        let prefabs = changes.prefabs();
        if let Some(unsaved) = prefabs.iter().find(|it| self.model.unsaved.contains(it)) {
            let message = format!("Save or close {unsaved} first: this changes its layers.");
            return Err(Error::Refused(message));
        }
        changes.try_apply(project_root())
    }

    /// Brings the editor's scenes, and its undo stack, in step with what has been written.
    pub(super) fn follow_written_edits(&mut self, editor: &Editor) {
        for written in mem::take(&mut self.world.written) {
            let prefabs = written.changes.prefabs();
            for entry in editor.scenes.iter() {
                let Some(island) = scene::island_of(entry) else {
                    continue;
                };
                if prefabs.contains(&island) {
                    // Saving the scene as it is would undo the change to its layers.
                    editor.message_sender.send(Message::CloseScene(entry.id));
                } else if written.needs_home_saved
                    && island == Island::Home
                    && entry.has_unsaved_changes
                {
                    let path = island.prefab().into();
                    let save = Message::SaveScene { id: entry.id, path };
                    editor.message_sender.send(save);
                }
            }
            if written.rebuilds_fields {
                // The editor's hot keys stop working if the widget that has the focus is removed.
                let ui = editor.engine.user_interfaces.first();
                ui.send(editor.scene_viewer.frame(), WidgetMessage::Focus);
            }
            if !prefabs.is_empty() {
                self.model.world.way_back = written.is_new.then(|| written.changes.reversed());
                self.needs_redraw = true;
            } else if written.is_new {
                self.world.undo.record(editor, written.changes);
            }
        }
    }
}
