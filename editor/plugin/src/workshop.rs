//! Keeps the panel, the open scene and the pipeline in step.

use crate::{
    dock::Dock,
    jobs::{Job, Outcome},
    overlay::{Drawing, Ink},
    panel::{Action, Input, Model, Panel, Prompt, Tab, Tone},
    scene,
    unshare::Unshare,
};
use driftlands::{
    rules::defs::{Config, paths},
    tooling,
};
use driftlands_pipeline::{
    Draft, Error, ImportOptions, Island, Pipeline, Settings, Verdict, Worker,
};
use fyrox::{
    core::uuid::Uuid,
    graph::SceneGraph,
    gui::{message::UiMessage, widget::WidgetMessage},
};
use fyroxed_base::{Editor, Message};
use std::{
    collections::HashMap,
    path::Path,
    thread::{self, JoinHandle},
};

/// Ticks that the editor takes to answer a message to a widget.
const SETTLING_TICKS: u8 = 3;

/// What is known of one open scene.
#[derive(Default)]
struct Opened {
    unsaved: bool,
    framed: bool,
    ink: Ink,
}

pub struct Workshop {
    worker: Worker,
    dock: Dock,
    panel: Panel,
    model: Model,
    /// Whether the panel and the overlay show the model.
    shown: bool,
    job: Option<Job>,
    /// Whether files have changed since the last check began.
    recheck: bool,
    /// Whether the current scene has changed since it was last copied for judging.
    rejudge: bool,
    judging: Option<(Uuid, JoinHandle<(Draft, Verdict)>)>,
    draft: Option<Draft>,
    current: Uuid,
    opened: HashMap<Uuid, Opened>,
    settling_ticks: u8,
    /// Ticks until what was last sent to the widgets is on the screen.
    drawing_ticks: u8,
    /// The user's own `keep_editor_active`, while a job has it on.
    kept_active: Option<bool>,
    was_focused: bool,
}

fn root() -> &'static Path {
    Path::new(".")
}

impl Workshop {
    pub fn new(editor: &mut Editor, worker: Worker) -> Self {
        let (content, panel) = Panel::new(editor.engine.user_interfaces.first_mut());
        Self {
            worker,
            dock: Dock::new(editor, content),
            panel,
            model: Model::default(),
            shown: false,
            job: None,
            recheck: true,
            rejudge: true,
            judging: None,
            draft: None,
            current: Uuid::nil(),
            opened: HashMap::new(),
            settling_ticks: 0,
            drawing_ticks: 0,
            kept_active: None,
            was_focused: true,
        }
    }

    /// Whether it needs ticks that no input will bring.
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
            || self.judging.is_some()
            || self.rejudge
            || self.settling_ticks > 0
            || !self.shown
            || self.drawing_ticks > 0
    }

    pub fn close(mut self, editor: &mut Editor) {
        self.job.take().into_iter().for_each(Job::stop);
        self.keep_awake(editor);
        editor.settings.try_save();
    }

    /// After each command, undo and save. Fyrox has no hook for a save, and Play starts the game right
    /// after this one, so a land that has just lost its unsaved mark is exported here and now.
    pub fn scene_changed(&mut self, editor: &Editor) {
        for entry in editor.scenes.iter() {
            let was_unsaved = std::mem::replace(
                &mut self.opened.entry(entry.id).or_default().unsaved,
                entry.has_unsaved_changes,
            );
            if let Some(draft) = (was_unsaved && !entry.has_unsaved_changes)
                .then(|| scene::draft(editor, entry))
                .flatten()
            {
                self.export(&draft);
            }
        }
        self.opened
            .retain(|id, _| editor.scenes.iter().any(|entry| entry.id == *id));
        self.model.unsaved = scene::unsaved(editor);
        (self.rejudge, self.shown) = (true, false);
    }

    /// A scene with no edits is about to be saved all the same.
    pub fn expect_save(&mut self, scene: Uuid) {
        self.opened.entry(scene).or_default().unsaved = true;
    }

    fn export(&mut self, draft: &Draft) {
        self.model.notice = Some(match draft.export(root()) {
            Ok(()) => (Tone::Good, "Saved, and its cells exported.".into()),
            Err(error) => (
                Tone::Bad,
                format!(
                    "Saved, but its cells were not exported. {}",
                    sentence(&error)
                ),
            ),
        });
        self.model
            .checked
            .iter_mut()
            .for_each(|checked| checked.retain(|finding| finding.rule != "cells.stale"));
        self.recheck = true;
    }

    pub fn handle(&mut self, message: &UiMessage, editor: &mut Editor) {
        self.dock
            .handle(message, editor.engine.user_interfaces.first());
        if let Some((action, input)) = self.panel.action(message) {
            if input == Input::Press && !matches!(action, Action::Answer | Action::Ask(Some(_))) {
                // The button may be gone in a moment, and the editor's hot keys with its focus.
                editor
                    .engine
                    .user_interfaces
                    .first()
                    .send(editor.scene_viewer.frame(), WidgetMessage::Focus);
            }
            self.act(action, input, editor);
            self.shown = false;
        }
    }

    fn act(&mut self, action: Action, input: Input, editor: &mut Editor) {
        let model = &mut self.model;
        let entry = editor.scenes.current_scene_entry_ref();
        match action {
            Action::Open(island) => {
                let damage =
                    model.checked.iter().flatten().find(|finding| {
                        island.owns(finding) && finding.rule == "prefab.dependency"
                    });
                model.notice = damage.map(|finding| (Tone::Bad, finding.message.clone()));
                // Fyrox's reader would take the editor down with it.
                if damage.is_none_or(|finding| !finding.message.contains("Fyrox's reader")) {
                    editor
                        .message_sender
                        .send(Message::LoadScene(island.prefab().into()));
                }
            }
            Action::Play
                if scene::draft(editor, entry)
                    .is_some_and(|draft| !draft.can_export(&model.bands)) =>
            {
                (model.tab, model.notice) = (
                    Tab::Findings,
                    Some((
                        Tone::Bad,
                        "It cannot be played until its layers are mended.".into(),
                    )),
                );
            }
            Action::Ask(prompt) => (model.prompt, model.notice) = (prompt, None),
            Action::Answer => {
                let (answers, prompt) = (
                    self.panel.answers(editor.engine.user_interfaces.first()),
                    model.prompt.clone(),
                );
                let [id, map, wall_tiles, wall_layer] =
                    std::array::from_fn(|index| answers.get(index).cloned().unwrap_or_default());
                if editor
                    .scenes
                    .iter()
                    .any(|entry| scene::island_of(entry) == Some(Island::Land(id.as_str().into())))
                    && prompt == Some(Prompt::Import)
                {
                    return model.notice = Some((
                        Tone::Bad,
                        format!("Close the scene of {id} first: importing replaces it."),
                    ));
                }
                let list = |text: &str| {
                    text.split(',')
                        .map(str::trim)
                        .filter(|name| !name.is_empty())
                        .map(str::to_owned)
                        .collect()
                };
                let mut options = ImportOptions::default();
                (options.wall_tiles, options.wall_layers) = (list(&wall_tiles), list(&wall_layer));
                self.start("Making the land", move |pipeline| {
                    let created = match prompt {
                        Some(Prompt::Duplicate(from)) => pipeline.duplicate(&from, &id),
                        Some(Prompt::Import) => pipeline.import(Path::new(&map), &id, &options),
                        _ => pipeline.new_land(&id),
                    };
                    Ok(Outcome::Created(id, created?))
                });
            }
            Action::Export | Action::Play => {
                // The cells must be those of the prefab on the disk.
                match (
                    entry.path.clone().filter(|_| entry.has_unsaved_changes),
                    scene::draft(editor, entry),
                ) {
                    (Some(path), _) => editor
                        .message_sender
                        .send(Message::SaveScene { id: entry.id, path }),
                    (None, draft) => draft.iter().for_each(|draft| self.export(draft)),
                }
                if action == Action::Play {
                    editor.message_sender.send(Message::SwitchToBuildMode {
                        play_after_build: true,
                    });
                }
            }
            Action::CheckBudget => {
                model.tab = Tab::Budget;
                self.start("Checking the budget", |pipeline| {
                    pipeline.budget().map(Outcome::Budget)
                });
            }
            Action::Cancel => self.job.iter().for_each(Job::cancel),
            Action::Show(tab) => model.tab = tab,
            Action::GoTo(finding) => {
                self.draft
                    .iter()
                    .filter_map(|draft| draft.layer_of(&finding))
                    .for_each(|layer| scene::select(editor, layer));
                finding
                    .cell
                    .into_iter()
                    .for_each(|cell| scene::centre(editor, cell));
            }
            Action::Unshare => {
                scene::draft(editor, entry).iter().for_each(|draft| {
                    editor
                        .message_sender
                        .do_command(Unshare::new(draft.shared_layers()))
                });
            }
            Action::Toggle(part) => {
                model.hidden.retain(|hidden| *hidden != part);
                model
                    .hidden
                    .extend((input == Input::Flag(false)).then_some(part));
            }
            Action::Preview(field) => model.preview.set(field, &input),
            Action::Set(field) => {
                let Some(Island::Land(id)) = &model.island else {
                    return;
                };
                model.settings = Some(
                    Settings::edit(root(), id, |settings| field.set(settings, input))
                        .map_err(|error| sentence(&error)),
                );
                (self.rejudge, self.recheck) = (true, true);
            }
        }
    }

    fn start(
        &mut self,
        title: &'static str,
        work: impl FnOnce(&mut Pipeline) -> Result<Outcome, Error> + Send + 'static,
    ) {
        self.model.notice = None;
        // A check that gives way to this runs again after it.
        self.recheck |= self.job.take().map(Job::stop).is_some();
        self.job = Some(Job::start(Some(title), self.worker.clone(), work));
    }

    pub fn update(&mut self, editor: &mut Editor) {
        // Files may have changed while another program had the focus.
        self.recheck |= editor.focused && !self.was_focused;
        self.was_focused = editor.focused;
        self.follow_current_scene(editor);
        self.run_jobs(editor);
        self.judge(editor);
        self.keep_awake(editor);
        self.drawing_ticks = self.drawing_ticks.saturating_sub(1);
        if std::mem::replace(&mut self.shown, true) {
            self.panel
                .follow_open_island(editor.engine.user_interfaces.first(), &self.model);
        } else {
            self.drawing_ticks = SETTLING_TICKS;
            self.model.update_preview();
            self.panel
                .show(editor.engine.user_interfaces.first_mut(), &self.model);
            let ink = &self.opened.entry(self.current).or_default().ink;
            match (&self.model.verdict, &self.model.preview.instance) {
                (Some(verdict), Some(instance)) if self.model.tab == Tab::Preview => {
                    Drawing::of_preview(verdict, instance).show(editor, ink)
                }
                (Some(verdict), _) => {
                    Drawing::of_parts(verdict, &self.model.bands, &self.model.hidden)
                        .show(editor, ink)
                }
                (None, _) => {}
            }
        }
        let progress = self
            .job
            .as_ref()
            .and_then(|job| Some((job.title?, job.progress())));
        self.panel
            .show_progress(editor.engine.user_interfaces.first(), progress);
    }

    fn follow_current_scene(&mut self, editor: &mut Editor) {
        let entry = editor.scenes.current_scene_entry_ref();
        let island = scene::island_of(entry);
        self.settling_ticks = self.settling_ticks.saturating_sub(1);
        if (entry.id, &island) != (self.current, &self.model.island) {
            (self.current, self.model.island, self.model.has_scene) =
                (entry.id, island, editor.scenes.has_active_scene());
            (self.model.verdict, self.draft, self.rejudge, self.shown) = (None, None, true, false);
            self.read_files();
            if self.model.island.is_some() && !self.opened.entry(self.current).or_default().framed {
                scene::switch_to_2d(editor);
                self.settling_ticks = SETTLING_TICKS;
            }
        }
        let drawn = self
            .model
            .verdict
            .as_ref()
            .and_then(|verdict| verdict.cells.as_ref())
            .map(|cells| cells.drawn());
        let opened = self.opened.entry(self.current).or_default();
        if let Some(drawn) = drawn.filter(|_| !opened.framed && self.settling_ticks == 0) {
            opened.framed = true;
            scene::frame(editor, drawn.low(), drawn.high());
            let ground = scene::current(editor).and_then(|scene| {
                editor.engine.scenes[scene.scene]
                    .graph
                    .find_by_name(scene.scene_content_root, tooling::GROUND)
            });
            ground
                .into_iter()
                .for_each(|(ground, _)| scene::select(editor, ground));
        }
    }

    fn read_files(&mut self) {
        let config = tooling::read_definition::<Config>(root(), paths::CONFIG);
        self.model.config_problem = config
            .as_ref()
            .err()
            .map(|finding| format!("{} cannot be used. {}", paths::CONFIG, finding.message));
        (self.model.bands, self.model.preview.sockets) = config
            .map(|config| (config.bands, config.sockets.len()))
            .unwrap_or_default();
        self.model.islands = Island::list(root());
        let settings = match &self.model.island {
            Some(Island::Land(id)) => {
                Some(Settings::read(root(), id).map_err(|error| sentence(&error)))
            }
            _ => None,
        };
        self.model.outside_edits += u32::from(settings != self.model.settings);
        self.model.settings = settings;
    }

    fn run_jobs(&mut self, editor: &mut Editor) {
        if let Some(outcome) = self.job.as_mut().and_then(Job::poll) {
            (self.job, self.rejudge, self.shown) = (None, true, false);
            let model = &mut self.model;
            match outcome {
                Ok(Outcome::Checked(budget)) => model.checked = Some(budget.findings),
                Ok(Outcome::Budget(budget)) => {
                    (model.checked, model.budget) = (
                        Some(budget.findings.clone()),
                        Some((budget, model.unsaved.clone())),
                    )
                }
                Ok(Outcome::Created(id, created)) => {
                    (model.prompt, model.tab, self.recheck) = (None, Tab::Findings, true);
                    model.notice = Some(match created.sockets.is_empty() {
                        true => (Tone::Wary, format!("Made {id}. It is not in the pool.")),
                        false => (Tone::Good, format!("Made {id}, and added it to the pool.")),
                    });
                    model.notice.iter_mut().for_each(|(_, text)| {
                        text.extend(created.notes.iter().map(|note| format!("\n{note}")))
                    });
                    editor.engine.resource_manager.update_or_load_registry();
                    editor
                        .message_sender
                        .send(Message::LoadScene(paths::prefab(&id).into()));
                }
                Err(Error::Cancelled) => model.notice = Some((Tone::Plain, "Cancelled.".into())),
                Err(error) => model.notice = Some((Tone::Bad, sentence(&error))),
            }
            self.read_files();
        }
        if self.job.is_none() && std::mem::take(&mut self.recheck) {
            self.job = Some(Job::start(None, self.worker.clone(), |pipeline| {
                pipeline.budget().map(Outcome::Checked)
            }));
        }
    }

    fn judge(&mut self, editor: &mut Editor) {
        if let Some((scene, thread)) = self.judging.take_if(|(_, thread)| thread.is_finished())
            && let (Ok((draft, verdict)), true) = (thread.join(), scene == self.current)
        {
            self.model.live.extend(
                self.model
                    .island
                    .clone()
                    .map(|island| (island, verdict.findings.clone())),
            );
            self.model.can_unshare = !draft.shared_layers().is_empty();
            (self.draft, self.model.verdict, self.shown) = (Some(draft), Some(verdict), false);
        }
        if self.judging.is_none()
            && std::mem::take(&mut self.rejudge)
            && let Some(draft) = scene::draft(editor, editor.scenes.current_scene_entry_ref())
        {
            let saved = self.model.checked.clone().unwrap_or_default();
            let judge = move || {
                let verdict = draft.judge(root(), &saved);
                (draft, verdict)
            };
            self.judging = Some((self.current, thread::spawn(judge)));
        }
    }

    /// The editor sleeps when it has no focus, and nothing can wake it from another thread.
    fn keep_awake(&mut self, editor: &mut Editor) {
        match (
            self.job.as_ref().is_some_and(|job| job.title.is_some()),
            self.kept_active,
        ) {
            (true, None) => {
                self.kept_active = Some(std::mem::replace(
                    &mut editor.settings.general.keep_editor_active,
                    true,
                ))
            }
            (false, Some(own)) => {
                (editor.settings.general.keep_editor_active, self.kept_active) = (own, None)
            }
            _ => {}
        }
    }
}

/// The first thing that is wrong, in words.
fn sentence(error: &Error) -> String {
    match error {
        Error::Findings(findings) if !findings.is_empty() => {
            format!(
                "{}: {}",
                findings[0].file.as_deref().unwrap_or_default(),
                findings[0].message
            )
        }
        other => other.to_string(),
    }
}
