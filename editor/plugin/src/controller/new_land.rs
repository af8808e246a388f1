//! Makes, duplicates and imports lands. Each is a draft, and is opened when it is done.

use super::PanelController;
use crate::{
    job::Outcome,
    paint::has_brushes,
    panel::{Notice, Prompt, Tab, Tone, split_commas},
    project_root, scene,
};
use driftlands::rules::defs::paths;
use driftlands_pipeline::{Created, ImportOptions, Island, LandArt, LandStatus};
use fyrox::gui::{
    file_browser::{FileSelectorBuilder, FileSelectorMessage, FileType, PathFilter},
    message::UiMessage,
    widget::WidgetBuilder,
    window::{WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
};
use fyroxed_base::{Editor, Message};
use std::path::Path;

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
            Some(Prompt::Import) => {
                let mut options = ImportOptions::default();
                options.wall_tiles = split_commas(&answers.wall_tiles);
                options.wall_layers = split_commas(&answers.wall_layers);
                self.import_land(id, answers.path, options, editor);
            }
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

    fn import_land(&mut self, id: String, map: String, options: ImportOptions, editor: &Editor) {
        if scene::is_open(editor, &Island::Land(id.as_str().into())) {
            let text = format!("Close the scene of {id} first: importing replaces it.");
            self.model.notice = Some(Notice::new(Tone::Error, text));
            return;
        }
        self.start_job(TITLE, move |pipeline| {
            let created =
                pipeline.import_with(Path::new(&map), &id, &options, LandStatus::Draft)?;
            Ok(Outcome::LandCreated { id, created })
        });
    }

    pub(super) fn open_sheet_picker(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        let window = WindowBuilder::new(WidgetBuilder::new().with_width(420.0).with_height(480.0))
            .with_title(WindowTitle::text("A sheet of tiles"))
            .with_remove_on_close(true)
            .open(false);
        let png = FileType::new_extension("png").with_description("PNG picture");
        let picker = FileSelectorBuilder::new(window)
            .with_filter(PathFilter::new().with_file_type(png))
            .with_path(std::path::absolute(project_root()).unwrap_or_default())
            .build(&mut ui.build_ctx());
        let open = WindowMessage::Open {
            alignment: WindowAlignment::Center,
            modal: true,
            focus_content: true,
        };
        ui.send(picker, open);
        self.sheet_picker = Some(picker.to_base());
    }

    pub(super) fn on_sheet_picker_message(&mut self, message: &UiMessage, editor: &Editor) {
        if self.sheet_picker == Some(message.destination())
            && let Some(FileSelectorMessage::Commit(png)) = message.data()
        {
            self.sheet_picker = None;
            self.new_land(LandArt::Atlas(png.clone()), editor);
            self.needs_redraw = true;
        }
    }

    /// Says what became of the land `id`, and opens it. `done` is a word such as `Made`.
    pub(super) fn open_new_land(
        &mut self,
        done: &str,
        id: &str,
        created: &Created,
        editor: &Editor,
    ) {
        let mut notice = if created.status == LandStatus::Draft {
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
        for note in &created.notes {
            notice.text.push('\n');
            notice.text.push_str(note);
        }
        self.model.notice = Some(notice);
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
