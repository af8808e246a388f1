//! Makes, publishes, renames, removes and recovers lands, and keeps their open scenes in step.

use super::{
    files,
    jobs::{Jobs, LandChanged, Outcome},
};
use crate::{
    model::{Action, LandAction, Model, Notice, Tab, Tone},
    paint::has_brushes,
    panel::UI_DELAY_TICKS,
    scene,
};
use driftlands::rules::{Finding, TemplateId};
use driftlands_pipeline::{Created, Error, Island, LandArt, LandStatus, Pipeline};
use fyroxed_base::{Editor, Message};

const MAKING: &str = "Making the land";
const MAX_LISTED_ERRORS: usize = 2;

pub enum Change {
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

/// A change to a land, which starts once its files are as the user sees them.
#[derive(Default)]
pub struct LandChanges {
    waiting: Option<(TemplateId, Change)>,
    /// Ticks until the editor has saved the scene, or failed to.
    save_ticks: u8,
}

impl LandChanges {
    pub fn is_busy(&self) -> bool {
        self.waiting.is_some()
    }

    pub fn cancel(&mut self) {
        self.waiting = None;
    }

    pub fn request(&mut self, id: TemplateId, change: Change, model: &mut Model, editor: &Editor) {
        model.notice = None;
        if let Some(entry) = scene::entry_of(editor, &Island::Land(id.clone())) {
            if let Err(problem) = scene::save_tile_sets(editor, entry) {
                return model.say(Tone::Error, problem);
            }
            if change.needs_saved_scene() {
                scene::save_if_edited(editor, entry);
            }
        }
        self.waiting = Some((id, change));
        self.save_ticks = UI_DELAY_TICKS;
    }

    /// Starts the change once its scene is saved. Call it on each tick in which no edit waits.
    pub fn update(&mut self, model: &mut Model, jobs: &mut Jobs, editor: &Editor) {
        self.save_ticks = self.save_ticks.saturating_sub(1);
        let Some((id, change)) = self.waiting.take_if(|_| self.save_ticks == 0) else {
            return;
        };
        let entry = scene::entry_of(editor, &Island::Land(id.clone()));
        if change.needs_saved_scene() && entry.is_some_and(|entry| entry.has_unsaved_changes) {
            let text = format!("Nothing was done, because {id} still has unsaved edits.");
            return model.say(Tone::Error, text);
        }
        match change {
            Change::Publish => jobs.start("Publishing the land", model, move |pipeline| {
                publish(pipeline, id).map(Outcome::LandChanged)
            }),
            Change::Remove => {
                jobs.start_moving_a_land("Removing the land", model, move |pipeline| {
                    pipeline.remove(&id)?;
                    Ok(Outcome::LandChanged(LandChanged::Removed(id)))
                });
            }
            Change::RenameTo(new) => {
                jobs.start_moving_a_land("Renaming the land", model, move |pipeline| {
                    pipeline.rename(&id, &new)?;
                    Ok(Outcome::LandChanged(LandChanged::Renamed { old: id, new }))
                });
            }
        }
    }
}

/// Starts to make a draft from `art`. An empty `id` gets a spare one.
pub fn make(id: String, art: LandArt, model: &mut Model, jobs: &mut Jobs) {
    let id = if id.is_empty() { model.spare_id() } else { id };
    jobs.start(MAKING, model, move |pipeline| {
        let created = pipeline.new_land(&id, &art, LandStatus::Draft)?;
        Ok(Outcome::LandChanged(LandChanged::Created(
            id.into(),
            created,
        )))
    });
}

pub fn duplicate(original: TemplateId, id: String, model: &mut Model, jobs: &mut Jobs) {
    jobs.start(MAKING, model, move |pipeline| {
        let created = pipeline.duplicate(&original, &id, LandStatus::Draft)?;
        Ok(Outcome::LandChanged(LandChanged::Created(
            id.into(),
            created,
        )))
    });
}

pub fn recover(id: TemplateId, model: &mut Model, jobs: &mut Jobs) {
    jobs.start("Recovering the land", model, move |pipeline| {
        let created = pipeline.recover(&id)?;
        Ok(Outcome::LandChanged(LandChanged::Recovered(id, created)))
    });
}

/// Says what a command has done, and brings the model and the open scenes in step with it.
pub fn on_changed(changed: LandChanged, model: &mut Model, editor: &mut Editor) {
    if model.prompt.take().is_some() {
        scene::focus_viewport(editor);
    }
    model.outdate_checks();
    files::read_project(model);
    // The editor cannot load files that its resource registry does not list yet.
    editor.engine.resource_manager.update_or_load_registry();

    let notice = match changed {
        LandChanged::Created(id, created) => open_new("Made", &id, &created, model, editor),
        LandChanged::Recovered(id, created) => open_new("Recovered", &id, &created, model, editor),
        LandChanged::ImportedAgain(island, created) => {
            Notice::new(Tone::Success, format!("Updated {island} from its map."))
                .with_notes(&created.notes)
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
            model.tab = Tab::Findings;
            refusal(&id, &errors)
        }
    };
    model.notice = Some(notice);
}

/// Opens the land `id`, and returns what to say of it. `done` is a word such as `Made`.
fn open_new(done: &str, id: &str, created: &Created, model: &mut Model, editor: &Editor) -> Notice {
    let land = Island::Land(id.into());
    model.tab = if has_brushes(&land) {
        Tab::Paint
    } else {
        Tab::Findings
    };
    let prefab = land.prefab().into();
    editor.message_sender.send(Message::LoadScene(prefab));

    let (tone, state) = if created.status == LandStatus::Draft {
        (
            Tone::Success,
            " as a draft. Publish it when it is ready to play.",
        )
    } else if created.sockets.is_empty() {
        (Tone::Warning, ". It is not in the pool.")
    } else {
        (Tone::Success, ". It is in the pool.")
    };
    Notice::new(tone, format!("{done} {id}{state}")).with_notes(&created.notes)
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
