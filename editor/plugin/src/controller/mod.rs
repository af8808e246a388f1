//! Keeps the panel, the open scenes and the project's files in step.
//!
//! Each module is one part, with its own state. [`PanelController`] only routes the editor's hooks
//! and the user's actions to them, and no part knows of it. Parts change the [`Model`], and never ask
//! for a redraw or a check: those happen when what they depend on differs from last time.

mod art;
mod awake;
mod coop;
mod disk;
mod edits;
mod file_picker;
mod files;
mod fixes;
mod import;
mod job;
mod jobs;
mod lands;
mod live_check;
mod new_kind;
mod objects;
mod paint;
mod scenes;
mod select;
mod sheet_setup;
mod stock_tools;
mod thumbnails;
mod undo;
mod viewport;
mod world;

use crate::{
    model::{Action, Input, LandAction, Model, NewKindAction, Prompt, PromptAnswers, SheetAction},
    overlay::Part,
    panel::{Panel, PanelWindow, UI_DELAY_TICKS},
    scene,
    tile_palette::TilePalette,
};
use art::ArtFollower;
use awake::KeepAwake;
use coop::CoopPlay;
use disk::Disk;
use driftlands_pipeline::{LandArt, Worker};
use edits::{Edit, Edits};
use file_picker::FilePicker;
use files::ProjectFiles;
use fyrox::gui::message::UiMessage;
use fyroxed_base::{Editor, Message};
use import::Importer;
use jobs::{Jobs, Outcome};
use lands::{Change, LandChanges};
use live_check::LiveCheck;
use objects::Objects;
use paint::Painter;
use scenes::OpenScenes;
use sheet_setup::SheetSetup;
use std::path::PathBuf;
use stock_tools::StockTools;
use thumbnails::IslandThumbnails;
use viewport::Viewport;
use world::WorldTab;

pub struct PanelController {
    window: PanelWindow,
    panel: Panel,
    model: Model,
    /// The model as the panel and the viewport last showed it.
    shown: Model,
    /// Ticks until that is on the screen.
    show_delay_ticks: u8,

    /// It is opened by the first tick in the project's folder.
    files: Option<ProjectFiles>,
    edits: Edits,
    jobs: Jobs,
    coop: CoopPlay,
    awake: KeepAwake,
    lands: LandChanges,
    art: ArtFollower,
    importer: Importer,
    file_picker: FilePicker,
    scenes: OpenScenes,
    disk: Disk,
    live_check: LiveCheck,
    viewport: Viewport,
    tile_palette: TilePalette,
    painter: Painter,
    objects: Objects,
    sheet_setup: SheetSetup,
    stock_tools: StockTools,
    thumbnails: IslandThumbnails,
    world: WorldTab,
}

impl PanelController {
    /// Adds the panel to the editor.
    pub fn new(editor: &mut Editor, worker: Worker) -> Self {
        let panel = Panel::new(editor.engine.user_interfaces.first_mut());
        Self {
            window: PanelWindow::new(editor, panel.root()),
            panel,
            model: Model {
                hidden_parts: Part::HIDDEN_AT_FIRST.to_vec(),
                ..Model::default()
            },
            shown: Model::default(),
            show_delay_ticks: UI_DELAY_TICKS,
            files: None,
            edits: Edits::default(),
            jobs: Jobs::new(worker.clone()),
            coop: CoopPlay::new(worker),
            awake: KeepAwake::default(),
            lands: LandChanges::default(),
            art: ArtFollower::default(),
            importer: Importer::default(),
            file_picker: FilePicker::default(),
            scenes: OpenScenes::default(),
            disk: Disk::default(),
            live_check: LiveCheck::default(),
            viewport: Viewport::default(),
            tile_palette: TilePalette::default(),
            painter: Painter::default(),
            objects: Objects::new(editor),
            sheet_setup: SheetSetup::default(),
            stock_tools: StockTools::default(),
            thumbnails: IslandThumbnails::default(),
            world: WorldTab::default(),
        }
    }

    /// Whether there is work that needs ticks even if the user does nothing.
    pub fn is_busy(&self) -> bool {
        self.jobs.is_busy()
            || self.coop.is_busy()
            || self.files.as_ref().is_some_and(ProjectFiles::is_busy)
            || self.disk.is_busy()
            || self.edits.is_busy()
            || self.lands.is_busy()
            || self.art.is_busy()
            || self.importer.is_busy()
            || self.live_check.is_busy()
            || self.viewport.is_busy()
            || self.objects.is_busy()
            || self.sheet_setup.is_busy()
            || self.thumbnails.is_busy()
            || self.world.is_busy()
            || (self.model.prompt.is_some() && self.model.new_kind.preview.is_some())
            || self.show_delay_ticks > 0
    }

    /// Call it on each tick of the editor.
    pub fn update(&mut self, editor: &mut Editor) {
        self.collect_command(editor);
        let (model, jobs) = (&mut self.model, &mut self.jobs);
        let files = (self.files).get_or_insert_with(|| {
            self.disk.open_project();
            ProjectFiles::open(model, editor)
        });
        // A command may be half way through moving files.
        if !jobs.has_command() {
            for island in files.update(model, editor) {
                self.importer.on_map_saved(island, model);
            }
        }
        for id in files.take_stale_kinds() {
            self.edits.push(Edit::FollowKind(id));
        }
        let is_settled = !jobs.has_command() && !files.is_busy();
        if is_settled {
            self.importer.reopen_scene(editor);
        }

        scenes::follow_current(model, editor);
        self.viewport.update(model, editor);
        self.tile_palette.update(editor, model.bands());
        self.painter.update(model, editor);
        self.objects.update(model, editor);
        self.world.follow_handles(model, &mut self.edits, editor);
        self.scenes.send_requests(editor);
        self.disk.update(is_settled, model, editor);

        self.edits.flush(model, editor);
        if !self.edits.is_busy() {
            self.lands.update(model, jobs, editor);
            if is_settled && !jobs.has_command() {
                self.art.update(model, jobs, editor);
            }
            if !jobs.has_command() {
                self.importer.follow_saved_maps(model, jobs, editor);
            }
        }

        self.coop.update(!self.edits.is_busy(), model, editor);

        jobs.update_check(model);
        self.live_check
            .update(self.scenes.revision(), model, editor);
        self.world.update(model, editor);
        self.thumbnails.update(model);
        self.sheet_setup.update(editor);
        self.show(editor);
    }

    /// Call it after each command, undo and save.
    pub fn on_scene_changed(&mut self, editor: &mut Editor) {
        if let Some(saved) = self.disk.on_changed(&mut self.model, editor) {
            self.edits.push(Edit::cells(saved));
        }
        self.scenes.on_changed(&mut self.model, editor);
        // Play starts the game right after this call, so the cells cannot wait for the next tick.
        self.edits.flush(&mut self.model, editor);
    }

    /// Call it when the editor leaves its preview mode, which it does before each save.
    pub fn on_leave_preview_mode(&mut self, editor: &mut Editor) {
        self.disk.on_leave_preview_mode(editor);
    }

    /// Call it with every message of the editor, before the editor acts on it.
    pub fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        self.disk.on_message(message, &mut self.model, editor);
        match message {
            Message::SetInteractionMode(mode) => {
                self.tile_palette.on_tool_picked(*mode, editor);
            }
            Message::UndoCurrentSceneCommand | Message::RedoCurrentSceneCommand => {
                self.painter.deselect(&mut self.model, editor);
            }
            // The editor is about to change its working folder.
            Message::Configure { .. } => {
                self.files = None;
                self.edits.push(Edit::ProjectId);
            }
            _ => {}
        }
    }

    /// Call it with every message of the editor's UI.
    pub fn on_ui_message(&mut self, message: &UiMessage, editor: &mut Editor) {
        (self.sheet_setup).on_ui_message(message, &mut self.model, &mut self.jobs, editor);
        let ui = editor.engine.user_interfaces.first_mut();
        self.panel.on_ui_message(message, ui);
        self.window.on_ui_message(message, ui);
        self.disk.on_ui_message(message, editor);
        self.painter.on_ui_message(message, &mut self.model, editor);
        self.stock_tools
            .on_ui_message(message, &self.painter, &self.model, editor);
        if let Some(file) = self.file_picker.picked(message) {
            self.on_file_picked(file, editor);
        }
        let Some((action, input)) = self.panel.action_for(message) else {
            return;
        };
        let is_for_prompt = matches!(action, Action::OpenPrompt(_) | Action::SubmitPrompt);
        if input == Input::Press && !is_for_prompt {
            // The button may be rebuilt in a moment.
            scene::focus_viewport(editor);
        }
        if input == Input::Press && !matches!(action, Action::ToggleDrawer(_)) {
            self.model.drawer = None;
        }
        self.perform(action, input, editor);
        self.edits.flush(&mut self.model, editor);
    }

    /// Stops any job, and restores the editor setting that it overrode. Call it as the editor exits.
    pub fn close(mut self, editor: &mut Editor) {
        self.coop.close();
        self.jobs.cancel_and_wait();
        self.edits.flush_before_exit(&mut self.model, editor);
        self.awake.set(false, editor);
        editor.settings.try_save();
    }

    fn perform(&mut self, action: Action, input: Input, editor: &mut Editor) {
        let (model, edits) = (&mut self.model, &mut self.edits);
        match action {
            Action::OpenIsland(island) => scenes::open(&island, model, editor),
            Action::OpenPrompt(prompt) => model.set_prompt(Some(prompt)),
            Action::ClosePrompt => model.set_prompt(None),
            Action::SubmitPrompt => self.submit_prompt(editor),
            Action::Answer(answer) => self.disk.answer(answer, model, editor),
            Action::Land(action) => self.perform_land(action, editor),
            Action::Map(action) => {
                let ui = editor.engine.user_interfaces.first();
                let pointer = self.panel.pointer_on_map(ui);
                let answers = self.panel.prompt_answers(ui);
                import::on_preview_clicked(action, pointer, answers, model, &mut self.jobs);
            }
            Action::Art(action) => self.art.request(action, model, editor),
            Action::NewKind(action) => {
                new_kind::perform(action, self.answers(editor), &mut self.model);
            }
            Action::Export => self.scenes.save_and_export(editor),
            Action::Play => self.scenes.play(model, editor),
            Action::Coop(action) => self.coop.perform(action, input, model),
            Action::CheckBudget => self.jobs.check_budget(model),
            Action::CancelJob if self.jobs.has_command() => self.jobs.cancel(),
            Action::CancelJob => {
                edits.cancel(model);
                self.lands.cancel();
            }
            Action::ShowTab(tab) => model.show_tab(tab),
            Action::ToggleDrawer(drawer) => model.toggle_drawer(drawer),
            Action::GoToFinding(finding) => self.live_check.go_to(&finding, editor),
            Action::Fix(fix) => fixes::apply(fix, edits, editor),
            Action::Object(action) => {
                (self.objects).perform((action, input), &self.painter, edits, model, editor);
            }
            Action::Paint(action) => self.painter.perform(action, input, model, editor),
            Action::Sheet(SheetAction::Open(png)) => {
                (self.sheet_setup).open(png, None, model, &mut self.jobs, editor);
            }
            // The rest come from the sheet's own window.
            Action::Sheet(_) => {}
            Action::World(action) => self.world.perform(action, input, model, edits, editor),
            Action::ToggleOverlay(part) => model.show_part(part, input != Input::Checked(false)),
            Action::EditPreview(field) => model.preview.set(field, &input),
            Action::EditSetting(field) => {
                if let Some(id) = model.land().map(ToString::to_string) {
                    edits.push(Edit::Setting { id, field, input });
                }
            }
        }
    }

    fn perform_land(&mut self, action: LandAction, editor: &mut Editor) {
        let answers = self.answers(editor);
        let (model, jobs) = (&mut self.model, &mut self.jobs);
        match action {
            LandAction::NewFromStarter => lands::make(answers.id, LandArt::Starter, model, jobs),
            LandAction::NewLike(island) => {
                lands::make(answers.id, LandArt::Biome(island.to_string()), model, jobs);
            }
            LandAction::Browse => self.file_picker.open(model.prompt.as_ref(), editor),
            LandAction::PreviewImport => import::start_preview(answers, model, jobs),
            LandAction::Publish(id) => self.lands.request(id, Change::Publish, model, editor),
            LandAction::Remove(id) => self.lands.request(id, Change::Remove, model, editor),
            LandAction::Recover(id) => lands::recover(id, model, jobs),
        }
    }

    /// Does what the open prompt asks about, with what was typed in it.
    fn submit_prompt(&mut self, editor: &mut Editor) {
        let answers = self.answers(editor);
        let (model, jobs) = (&mut self.model, &mut self.jobs);
        match model.prompt.clone() {
            Some(Prompt::New) if answers.path.is_empty() => {
                lands::make(answers.id, LandArt::Starter, model, jobs);
            }
            Some(Prompt::New) => {
                (self.sheet_setup).open(answers.path.into(), Some(answers.id), model, jobs, editor);
            }
            Some(Prompt::Duplicate(original)) => {
                lands::duplicate(original, answers.id, model, jobs);
            }
            Some(Prompt::NewKind) => new_kind::submit(answers, model, &mut self.edits),
            Some(Prompt::Import) => self.importer.submit(answers, model, jobs, editor),
            Some(Prompt::Rename(old)) => {
                let change = Change::RenameTo(answers.id.into());
                self.lands.request(old, change, model, editor);
            }
            Some(Prompt::Remove(_) | Prompt::Recover) | None => {}
        }
    }

    fn on_file_picked(&mut self, file: PathBuf, editor: &mut Editor) {
        let mut answers = self.answers(editor);
        let (model, jobs) = (&mut self.model, &mut self.jobs);
        if model.prompt == Some(Prompt::Import) {
            answers.path = file.to_string_lossy().into_owned();
            import::start_preview(answers, model, jobs);
        } else if model.prompt == Some(Prompt::NewKind) {
            answers.path = file.to_string_lossy().into_owned();
            new_kind::perform(NewKindAction::Preview, answers, model);
        } else {
            (self.sheet_setup).open(file, Some(answers.id), model, jobs, editor);
        }
    }

    fn answers(&self, editor: &Editor) -> PromptAnswers {
        let ui = editor.engine.user_interfaces.first();
        self.panel.prompt_answers(ui)
    }

    fn collect_command(&mut self, editor: &mut Editor) {
        match self.jobs.poll_command(&mut self.model) {
            Some(Outcome::BudgetChecked(budget, revision)) => {
                self.jobs.show_budget(budget, revision, &mut self.model);
            }
            Some(Outcome::MapPreviewed(preview)) => {
                import::show_preview(preview, self.answers(editor), &mut self.model);
            }
            Some(Outcome::ArtChanged(notice)) => art::on_changed(notice, &mut self.model),
            Some(Outcome::BiomeOffered(offer)) => self.model.art.offer = Some(offer),
            Some(Outcome::LandChanged(changed)) => {
                lands::on_changed(changed, &mut self.model, editor);
            }
            None => {}
        }
    }

    /// Shows the model in the panel and in the viewport, if it has changed.
    fn show(&mut self, editor: &mut Editor) {
        self.show_delay_ticks = self.show_delay_ticks.saturating_sub(1);
        let model = &mut self.model;
        let ui = editor.engine.user_interfaces.first();
        // A click would be lost with its widget, so the panel waits for the release.
        if !self.panel.is_pressed(ui) && *model != self.shown {
            model.update_preview();
            self.panel
                .show(editor.engine.user_interfaces.first_mut(), model);
            self.viewport.draw_overlay(model, editor);
            self.world.draw(model, editor);
            self.shown.clone_from(model);
            self.show_delay_ticks = UI_DELAY_TICKS;
        }
        let progress = self.jobs.progress().or_else(|| self.edits.progress());
        self.awake.set(progress.is_some(), editor);
        let ui = editor.engine.user_interfaces.first();
        self.panel.show_progress(ui, progress);
    }
}
