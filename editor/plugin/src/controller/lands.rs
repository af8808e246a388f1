//! Publishes, renames, removes and recovers lands, and keeps their open scenes in step.

use super::{PanelController, UI_DELAY_TICKS};
use crate::{
    job::{LandChanged, Outcome},
    panel::{Action, LandAction, Notice, Tab, Tone},
    scene,
};
use driftlands::rules::{Finding, TemplateId};
use driftlands_pipeline::{Error, Island, LandArt, Pipeline};
use fyrox::gui::widget::WidgetMessage;
use fyroxed_base::{Editor, Message};

const MAX_LISTED_ERRORS: usize = 2;

/// A change that starts once the land's files are as the user sees them.
pub struct WaitingChange {
    id: TemplateId,
    change: Change,
    /// Ticks until the editor has saved the scene, or failed to.
    save_ticks: u8,
}

enum Change {
    Publish,
    Remove,
    RenameTo(TemplateId),
}

impl Change {
    /// A renamed land's scene stays open, with its edits and its undo history.
    fn needs_saved_scene(&self) -> bool {
        !matches!(self, Self::RenameTo(_))
    }
}

impl PanelController {
    pub(super) fn perform_land(&mut self, action: LandAction, editor: &mut Editor) {
        match action {
            LandAction::NewFromStarter => self.new_land(LandArt::Starter, editor),
            LandAction::NewLike(island) => {
                self.new_land(LandArt::Biome(island.to_string()), editor);
            }
            LandAction::Browse => self.open_file_picker(editor),
            LandAction::PreviewImport => self.preview_import(editor),
            LandAction::Publish(id) => self.request_change(id, Change::Publish, editor),
            LandAction::Remove(id) => self.request_change(id, Change::Remove, editor),
            LandAction::Recover(id) => self.start_job("Recovering the land", move |pipeline| {
                let created = pipeline.recover(&id)?;
                Ok(Outcome::LandChanged(LandChanged::Recovered(id, created)))
            }),
        }
    }

    pub(super) fn rename_land(&mut self, old: TemplateId, new: TemplateId, editor: &Editor) {
        self.request_change(old, Change::RenameTo(new), editor);
    }

    fn request_change(&mut self, id: TemplateId, change: Change, editor: &Editor) {
        self.model.notice = None;
        if let Some(entry) = scene::entry_of(editor, &Island::Land(id.clone())) {
            if let Err(problem) = scene::save_tile_sets(editor, entry) {
                self.model.notice = Some(Notice::new(Tone::Error, problem));
                return;
            }
            if change.needs_saved_scene()
                && entry.has_unsaved_changes
                && let Some(path) = entry.path.clone()
            {
                editor
                    .message_sender
                    .send(Message::SaveScene { id: entry.id, path });
            }
        }
        self.waiting_change = Some(WaitingChange {
            id,
            change,
            save_ticks: UI_DELAY_TICKS,
        });
    }

    /// Starts the change that waits, once the scene is saved and its cells and settings are written.
    pub(super) fn update_waiting_change(&mut self, editor: &Editor) {
        if let Some(waiting) = &mut self.waiting_change {
            waiting.save_ticks = waiting.save_ticks.saturating_sub(1);
        }
        let is_written = self.pending_writes.is_empty();
        let Some(WaitingChange { id, change, .. }) = self
            .waiting_change
            .take_if(|waiting| waiting.save_ticks == 0 && is_written)
        else {
            return;
        };
        self.needs_redraw = true;
        let entry = scene::entry_of(editor, &Island::Land(id.clone()));
        if change.needs_saved_scene() && entry.is_some_and(|entry| entry.has_unsaved_changes) {
            let text = format!("Nothing was done, because {id} still has unsaved edits.");
            self.model.notice = Some(Notice::new(Tone::Error, text));
            return;
        }
        match change {
            Change::Publish => self.start_job("Publishing the land", move |pipeline| {
                publish(pipeline, id).map(Outcome::LandChanged)
            }),
            Change::Remove => {
                self.start_job_that_moves_a_land("Removing the land", move |pipeline| {
                    pipeline.remove(&id)?;
                    Ok(Outcome::LandChanged(LandChanged::Removed(id)))
                });
            }
            Change::RenameTo(new) => {
                self.start_job_that_moves_a_land("Renaming the land", move |pipeline| {
                    pipeline.rename(&id, &new)?;
                    Ok(Outcome::LandChanged(LandChanged::Renamed { old: id, new }))
                });
            }
        }
    }

    pub(super) fn on_land_changed(&mut self, changed: LandChanged, editor: &mut Editor) {
        let notice = match changed {
            LandChanged::Recovered(id, created) => {
                self.open_new_land("Recovered", &id, &created, editor);
                return;
            }
            LandChanged::Renamed { old, new } => {
                let text = format!("Renamed {old} to {new}.");
                scene::move_scene(editor, &Island::Land(old), &Island::Land(new));
                Notice::new(Tone::Success, text)
            }
            LandChanged::Removed(id) => {
                if let Some(entry) = scene::entry_of(editor, &Island::Land(id.clone())) {
                    editor.message_sender.send(Message::CloseScene(entry.id));
                }
                Notice::new(Tone::Success, format!("Removed {id}."))
                    .with_button("Bring it back", Action::Land(LandAction::Recover(id)))
            }
            LandChanged::Published(id) => {
                Notice::new(Tone::Success, format!("Published {id}. It is in the pool."))
            }
            LandChanged::NotPublished(id, errors) => {
                self.model.tab = Tab::Findings;
                refusal(&id, &errors)
            }
        };
        self.model.notice = Some(notice);
        self.on_lands_changed(editor);
    }

    /// Call it when a job has added, moved or removed a land's files.
    pub(super) fn on_lands_changed(&mut self, editor: &Editor) {
        if self.model.prompt.take().is_some() {
            // The editor's hot keys stop working if the widget that has the focus is removed.
            let ui = editor.engine.user_interfaces.first();
            ui.send(editor.scene_viewer.frame(), WidgetMessage::Focus);
        }
        self.outdate_checks();
        // The editor cannot load files that its resource registry does not list yet.
        editor.engine.resource_manager.update_or_load_registry();
    }
}

fn publish(pipeline: &mut Pipeline, id: TemplateId) -> Result<LandChanged, Error> {
    match pipeline.publish(&id) {
        Ok(_) => Ok(LandChanged::Published(id)),
        Err(Error::Findings(mut findings)) => {
            findings.retain(Finding::is_error);
            Ok(LandChanged::NotPublished(id, findings))
        }
        Err(error) => Err(error),
    }
}

fn refusal(id: &str, errors: &[Finding]) -> Notice {
    let mut text = format!("Not published: {id} stays a draft until this is mended.");
    for error in errors.iter().take(MAX_LISTED_ERRORS) {
        text += &format!("\n{}", error.message);
    }
    if errors.len() > MAX_LISTED_ERRORS {
        text += &format!(
            "\nAnd {} more, under Findings.",
            errors.len() - MAX_LISTED_ERRORS
        );
    }
    Notice::new(Tone::Error, text)
}
