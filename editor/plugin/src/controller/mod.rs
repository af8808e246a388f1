//! Keeps the panel, the open scenes and the project's files in step.
//!
//! The controller owns the [`Model`]. Its parts change the model and set `needs_redraw`, and the
//! next tick shows the model in the panel and in the viewport's overlay.
//!
//! | Part | Reacts to |
//! |---|---|
//! | `actions` | The user's input in the panel |
//! | `scenes` | Scenes being opened, switched, edited and saved |
//! | `live_check` | Edits of the current scene, which it checks before they are saved |
//! | `data_files` | Files that change on the disk |
//! | `jobs` | Pipeline commands on the saved files, which it starts and collects |
//! | `new_land`, `lands` | The commands that make a land, and that publish, rename, remove or recover one |
//! | `import`, `file_picker` | The Import form, a map that is saved, and the window that asks for a file |
//! | `fixes` | The buttons under findings |
//! | `project_watch` | Changes to the config or the set of lands, by any program |
//! | `paint` | The Paint tab, and its brushes in the viewport |
//! | `world` | The World tab, and its handles in the viewport |
//! | `writes` | Settings and cells that must be written, which wait while a command has the project |

mod actions;
mod data_files;
mod file_picker;
mod fixes;
mod import;
mod jobs;
mod lands;
mod live_check;
mod new_land;
mod paint;
mod project_watch;
mod scenes;
mod world;
mod writes;

use crate::{
    data_watcher::DataWatcher,
    job::Job,
    overlay::{self, Drawing, Part},
    paint::PaintTools,
    panel::{Model, Panel, PanelWindow, Tab},
    project_root,
    tile_palette::TilePalette,
    world::WorldTools,
};
use driftlands::{
    rules::defs::{Config, paths},
    tooling,
};
use driftlands_pipeline::{Draft, Error, Island, Settings, Worker};
use fyrox::{
    core::{pool::Handle, uuid::Uuid},
    gui::UiNode,
};
use fyroxed_base::Editor;
use import::SourceWatch;
use lands::WaitingChange;
use live_check::LiveCheck;
use project_watch::ProjectStamp;
use scenes::SceneState;
use std::collections::{HashMap, VecDeque};
use writes::Write;

/// The ticks that the editor takes to act on a message to a widget.
const UI_DELAY_TICKS: u8 = 3;

pub struct PanelController {
    window: PanelWindow,
    panel: Panel,
    model: Model,
    /// The model has changed since the panel and the overlay last showed it.
    needs_redraw: bool,
    /// Ticks until the last redraw is on the screen.
    redraw_delay_ticks: u8,

    paint: PaintTools,
    world: WorldTools,

    worker: Worker,
    /// The running pipeline command. There is at most one.
    job: Option<Job>,
    /// Files may have changed since the last background check began.
    needs_background_check: bool,
    /// The user's own value of `keep_editor_active`, while a job overrides that setting.
    saved_keep_active: Option<bool>,
    was_focused: bool,
    data_watcher: DataWatcher,
    /// What waits to be written until another command lets go of the project, oldest first.
    pending_writes: VecDeque<Write>,
    waiting_change: Option<WaitingChange>,
    project_stamp: ProjectStamp,
    source_watch: SourceWatch,
    /// The window that asks for a file, once it has been opened.
    file_picker: Option<Handle<UiNode>>,

    live_check: Option<LiveCheck>,
    /// The current scene has changed since the last live check began.
    needs_live_check: bool,
    /// The copy of the current scene's layers that `model.verdict` is about.
    checked_draft: Option<Draft>,

    current_scene: Uuid,
    open_scenes: HashMap<Uuid, SceneState>,
    /// Ticks until the editor has switched its camera to 2D, after which it may be moved.
    camera_delay_ticks: u8,
    tile_palette: TilePalette,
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
            needs_redraw: true,
            redraw_delay_ticks: 0,
            paint: PaintTools::default(),
            world: WorldTools::default(),
            worker,
            job: None,
            needs_background_check: true,
            saved_keep_active: None,
            was_focused: true,
            data_watcher: DataWatcher::default(),
            pending_writes: VecDeque::new(),
            waiting_change: None,
            project_stamp: ProjectStamp::default(),
            source_watch: SourceWatch::default(),
            file_picker: None,
            live_check: None,
            needs_live_check: true,
            checked_draft: None,
            current_scene: Uuid::nil(),
            open_scenes: HashMap::new(),
            camera_delay_ticks: 0,
            tile_palette: TilePalette::default(),
        }
    }

    /// Whether there is work that needs ticks even if the user does nothing.
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
            || !self.pending_writes.is_empty()
            || self.waiting_change.is_some()
            || self.data_watcher.has_changes()
            || self.source_watch.is_busy()
            || self.live_check.is_some()
            || self.world.is_busy()
            || self.needs_live_check
            || self.camera_delay_ticks > 0
            || self.needs_redraw
            || self.redraw_delay_ticks > 0
    }

    /// Call it on each tick of the editor.
    pub fn update(&mut self, editor: &mut Editor) {
        self.follow_data_files(editor);
        self.follow_current_scene(editor);
        self.update_paint(editor);
        self.update_world(editor);
        self.flush_writes();
        self.update_waiting_change(editor);
        self.watch_project();
        self.watch_sources(editor);
        self.update_job(editor);
        self.update_live_check(editor);
        self.keep_editor_awake_during_job(editor);

        self.redraw_delay_ticks = self.redraw_delay_ticks.saturating_sub(1);
        if self.needs_redraw {
            self.redraw(editor);
        } else {
            let ui = editor.engine.user_interfaces.first();
            self.panel.scroll_to_open_island(ui, &self.model);
        }
        let ui = editor.engine.user_interfaces.first();
        self.panel.show_progress(ui, self.job_progress());
    }

    /// Stops any job, and restores the editor setting that it overrode. Call it as the editor exits.
    pub fn close(mut self, editor: &mut Editor) {
        if let Some(job) = self.job.take() {
            job.cancel_and_wait();
        }
        self.flush_writes_before_exit();
        self.keep_editor_awake_during_job(editor);
        editor.settings.try_save();
    }

    /// Shows the model in the panel and in the viewport.
    fn redraw(&mut self, editor: &mut Editor) {
        self.needs_redraw = false;
        self.redraw_delay_ticks = UI_DELAY_TICKS;
        self.model.update_preview();
        self.redraw_world(editor);
        let model = &self.model;
        self.panel
            .show(editor.engine.user_interfaces.first_mut(), model);

        let scene_state = self.open_scenes.entry(self.current_scene).or_default();
        let Some(verdict) = &model.verdict else {
            return;
        };
        let drawing = match &model.preview.instance {
            Some(instance) if model.tab == Tab::Preview => Drawing::of_preview(verdict, instance),
            // Until the painting is done, most markers are wrong, and their findings would hide it.
            _ if model.paint.tool.is_some() => Drawing::of_objects(verdict),
            _ => Drawing::of_parts(verdict, &model.bands, &model.hidden_parts),
        };
        overlay::show(editor, drawing, &scene_state.overlay_material);
    }

    /// Reads the config, the list of islands and the open land's settings into the model.
    fn read_project_files(&mut self) {
        self.world.has_read_sources = false;
        let model = &mut self.model;
        match tooling::read_definition::<Config>(project_root(), paths::CONFIG) {
            Ok(config) => {
                model.config_problem = None;
                model.bands = config.bands;
                model.preview.socket_count = config.sockets.len();
            }
            Err(finding) => {
                let problem = format!("{} cannot be used. {}", paths::CONFIG, finding.message);
                model.config_problem = Some(problem);
                model.bands.clear();
                model.preview.socket_count = 0;
            }
        }
        model.islands = Island::list(project_root());
        model.paint.read_files(model.island.as_ref());
        model.drafts.clone_from(&model.islands);
        model.drafts.retain(|land| land.is_draft(project_root()));
        model.removed = Island::removed(project_root());

        let settings = model
            .land()
            .map(|id| Settings::read(project_root(), id).map_err(|error| describe_error(&error)));
        if settings != model.settings {
            model.settings = settings;
            model.settings_reloads += 1;
        }
    }
}

/// A short text for `error`. Of a list of findings, it gives only the first.
fn describe_error(error: &Error) -> String {
    if let Error::Findings(findings) = error
        && let Some(first) = findings.first()
    {
        let file = first.file.as_deref().unwrap_or_default();
        return format!("{file}: {}", first.message);
    }
    error.to_string()
}
