//! Makes and duplicates lands. Each is a draft, and is opened when it is done.

use super::PanelController;
use crate::{
    job::Outcome,
    paint::has_brushes,
    panel::{Notice, Prompt, Tab, Tone},
};
use driftlands::rules::defs::paths;
use driftlands_pipeline::{Created, Island, LandArt, LandStatus};
use fyroxed_base::{Editor, Message};

const TITLE: &str = "Making the land";

impl PanelController {
    /// Does what the open prompt asks about, with what was typed in it.
    pub(super) fn submit_prompt(&mut self, editor: &Editor) {
        let answers = self
            .panel
            .prompt_answers(editor.engine.user_interfaces.first());
        let id = answers.id;
        match self.model.prompt.clone() {
            Some(Prompt::New) if answers.path.is_empty() => self.new_land(LandArt::Starter, editor),
            Some(Prompt::New) => self.new_land(LandArt::Atlas(answers.path.into()), editor),
            Some(Prompt::Duplicate(original)) => self.start_job(TITLE, move |pipeline| {
                let created = pipeline.duplicate_with(&original, &id, LandStatus::Draft)?;
                Ok(Outcome::LandCreated { id, created })
            }),
            Some(Prompt::Import) => self.submit_import(editor),
            Some(Prompt::Rename(old)) => self.rename_land(old, id.into(), editor),
            Some(Prompt::Remove(_) | Prompt::Recover) | None => {}
        }
    }

    /// Starts to make a land from `art`, with the id in the prompt or else a spare one.
    pub(super) fn new_land(&mut self, art: LandArt, editor: &Editor) {
        let mut id = self
            .panel
            .prompt_answers(editor.engine.user_interfaces.first())
            .id;
        if id.is_empty() {
            id = self.model.spare_id();
        }
        self.start_job(TITLE, move |pipeline| {
            let created = pipeline.new_land_with(&id, &art, LandStatus::Draft)?;
            Ok(Outcome::LandCreated { id, created })
        });
    }

    /// Says what became of the land `id`, and opens it. `done` is a word such as `Made`.
    pub(super) fn open_new_land(
        &mut self,
        done: &str,
        id: &str,
        created: &Created,
        editor: &Editor,
    ) {
        let notice = if created.status == LandStatus::Draft {
            let text = format!("{done} {id} as a draft. Publish it when it is ready to play.");
            Notice::new(Tone::Success, text)
        } else if created.sockets.is_empty() {
            Notice::new(
                Tone::Warning,
                format!("{done} {id}. It is not in the pool."),
            )
        } else {
            Notice::new(Tone::Success, format!("{done} {id}. It is in the pool."))
        };
        self.model.notice = Some(notice.with_notes(&created.notes));
        self.model.tab = if has_brushes(&Island::Land(id.into())) {
            Tab::Paint
        } else {
            Tab::Findings
        };
        self.on_lands_changed(editor);
        let prefab = paths::prefab(id).into();
        editor.message_sender.send(Message::LoadScene(prefab));
    }
}
