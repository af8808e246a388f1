//! Carries out what the user asks for in the panel.

use super::{PanelController, writes::Write};
use crate::{
    job::Outcome,
    overlay::Part,
    panel::{Action, Input, Notice, Prompt, PromptAnswers, SettingsField, Tab, Tone},
    scene::{self, camera},
};
use driftlands::rules::{Cause, Finding};
use driftlands_pipeline::Island;
use fyrox::gui::{message::UiMessage, widget::WidgetMessage};
use fyroxed_base::{Editor, Message};

impl PanelController {
    /// Call it with every message of the editor's UI.
    pub fn on_ui_message(&mut self, message: &UiMessage, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first();
        self.window.on_ui_message(message, ui);
        self.on_file_picker_message(message, editor);
        let Some((action, input)) = self.panel.action_for(message) else {
            return;
        };
        let is_for_prompt = matches!(action, Action::OpenPrompt(_) | Action::SubmitPrompt);
        if input == Input::Press && !is_for_prompt {
            // The button may be rebuilt in a moment. The editor's hot keys stop working if the
            // widget that has the focus is removed, so give the focus to the viewport.
            ui.send(editor.scene_viewer.frame(), WidgetMessage::Focus);
        }
        self.perform(action, input, editor);
        self.needs_redraw = true;
    }

    fn perform(&mut self, action: Action, input: Input, editor: &mut Editor) {
        match action {
            Action::OpenIsland(island) => self.open_island(&island, editor),
            Action::OpenPrompt(prompt) => self.set_prompt(Some(prompt)),
            Action::ClosePrompt => self.set_prompt(None),
            Action::SubmitPrompt => self.submit_prompt(editor),
            Action::Land(action) => self.perform_land(action, editor),
            Action::Export => self.save_and_export(editor),
            Action::Play => self.play(editor),
            Action::CheckBudget => {
                self.model.tab = Tab::Budget;
                self.start_job("Checking the budget", |pipeline| {
                    pipeline.budget().map(Outcome::BudgetCheck)
                });
            }
            Action::CancelJob => match &self.job {
                Some(job) if job.title.is_some() => job.cancel(),
                _ => {
                    self.cancel_writes();
                    self.waiting_change = None;
                }
            },
            Action::ShowTab(tab) => self.model.tab = tab,
            Action::GoToFinding(finding) => self.go_to_finding(&finding, editor),
            Action::Fix(fix) => self.apply_fix(fix, editor),
            Action::Paint(action) => self.perform_paint(action, input, editor),
            Action::World(action) => self.perform_world(action, input, editor),
            Action::ToggleOverlay(part) => self.toggle_overlay(part, &input),
            Action::EditPreview(field) => self.model.preview.set(field, &input),
            Action::EditSetting(field) => self.edit_setting(field, input),
        }
    }

    /// Opens the island's prefab, and says so if the last check found one of its files unreadable.
    fn open_island(&mut self, island: &Island, editor: &Editor) {
        self.model.notice = None;
        let findings = self.model.saved_findings.as_deref().unwrap_or_default();
        let unreadable_file = findings
            .iter()
            .find(|finding| island.owns(finding) && finding.rule == "prefab.dependency");
        if let Some(finding) = unreadable_file {
            let mut notice = Notice::new(Tone::Error, &finding.message);
            // The Remove button is for the open land, and this one may never open.
            if let Island::Land(id) = island {
                let remove = Action::OpenPrompt(Prompt::Remove(id.clone()));
                notice = notice.with_button(format!("Remove {id}"), remove);
            }
            self.model.notice = Some(notice);
            // The editor uses the same reader, and would crash with it.
            if finding.cause == Some(Cause::ReaderCrashed) {
                return;
            }
        }
        let prefab = island.prefab().into();
        editor.message_sender.send(Message::LoadScene(prefab));
    }

    fn set_prompt(&mut self, prompt: Option<Prompt>) {
        self.model.prompt = prompt;
        self.model.import_form = PromptAnswers::default();
        self.model.map_picture = None;
        self.model.notice = None;
    }

    /// Exports the current scene's cells. They must match the prefab on the disk, so a scene with
    /// edits is saved first, and `on_scene_changed` then exports it.
    fn save_and_export(&mut self, editor: &Editor) {
        let entry = editor.scenes.current_scene_entry_ref();
        if entry.has_unsaved_changes
            && let Some(path) = entry.path.clone()
        {
            let save = Message::SaveScene { id: entry.id, path };
            editor.message_sender.send(save);
        } else if let Some(draft) = scene::current_draft(editor) {
            self.export_cells(draft);
        }
    }

    fn play(&mut self, editor: &Editor) {
        if let Some(draft) = scene::current_draft(editor)
            && !draft.can_export(&self.model.bands)
        {
            let text = "It cannot be played until its layers are mended.";
            self.model.notice = Some(Notice::new(Tone::Error, text));
            self.model.tab = Tab::Findings;
            return;
        }
        self.save_and_export(editor);
        editor.message_sender.send(Message::SwitchToBuildMode {
            play_after_build: true,
        });
    }

    /// Selects the object or layer that `finding` is about, and moves the camera to its cell.
    fn go_to_finding(&self, finding: &Finding, editor: &mut Editor) {
        if let Some(draft) = &self.checked_draft
            && let Some(node) = draft.object_of(finding).or_else(|| draft.layer_of(finding))
        {
            scene::select(editor, node);
        }
        if let Some(cell) = finding.cell {
            camera::zoom_to_cell(editor, cell);
        }
    }

    fn toggle_overlay(&mut self, part: Part, input: &Input) {
        self.model.hidden_parts.retain(|hidden| *hidden != part);
        if *input == Input::Checked(false) {
            self.model.hidden_parts.push(part);
        }
    }

    /// Writes one setting of the open land to its files.
    fn edit_setting(&mut self, field: SettingsField, input: Input) {
        let Some(id) = self.model.land() else {
            return;
        };
        let id = id.to_string();
        self.write(Write::Setting { id, field, input });
    }
}
