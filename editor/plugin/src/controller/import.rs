//! The Import form, and updating an imported island when its map is saved.

use super::PanelController;
use crate::{
    job::Outcome,
    panel::{MapPicture, Notice, PromptAnswers, Tone, split_commas},
    project_root, scene,
};
use driftlands_pipeline::{
    Created, ImportOptions, ImportPreview, ImportSource, Island, LandStatus,
};
use fyroxed_base::{Editor, Message};
use std::{
    collections::BTreeMap,
    fs,
    path::PathBuf,
    time::{Duration, Instant, SystemTime},
};

const POLL_INTERVAL: Duration = Duration::from_secs(1);

/// The time and the size of each file of an island's source.
type SourceStamp = Vec<Option<(SystemTime, u64)>>;

#[derive(Default)]
pub struct SourceWatch {
    last_poll: Option<Instant>,
    stamps: BTreeMap<Island, SourceStamp>,
    /// The island whose scene was closed for an import, and is to be opened after it.
    closed: Option<Island>,
}

fn stamp_of(source: &ImportSource) -> SourceStamp {
    let stamp = |file| {
        let metadata = fs::metadata(file).ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    };
    source.files().map(stamp).collect()
}

/// What the Import form asks for.
struct Request {
    island: Island,
    map: PathBuf,
    options: ImportOptions,
}

impl PanelController {
    pub(super) fn submit_import(&mut self, editor: &Editor) {
        if let Some(request) = self.read_import_form(editor) {
            self.start_import(request, editor);
        }
    }

    pub(super) fn preview_import(&mut self, editor: &Editor) {
        if let Some(request) = self.read_import_form(editor) {
            self.start_preview(request);
        }
    }

    /// Puts a map that was picked in the form, and shows it.
    pub(super) fn on_map_picked(&mut self, map: PathBuf, editor: &Editor) {
        let mut answers = self
            .panel
            .prompt_answers(editor.engine.user_interfaces.first());
        answers.path = map.to_string_lossy().into_owned();
        if let Some(request) = self.request_from(answers) {
            self.start_preview(request);
        }
    }

    fn start_preview(
        &mut self,
        Request {
            island,
            map,
            options,
        }: Request,
    ) {
        self.model.map_picture = None;
        self.start_job("Drawing the map", move |pipeline| {
            pipeline
                .preview_import(&map, &island, &options)
                .map(Outcome::MapPreviewed)
        });
    }

    pub(super) fn show_map_preview(&mut self, preview: &ImportPreview, editor: &Editor) {
        // The form is built again, and the user may have gone on typing.
        self.model.import_form = self
            .panel
            .prompt_answers(editor.engine.user_interfaces.first());
        self.model.map_picture = MapPicture::from_png(&preview.png);
        let legend =
            "Walls are red, what is cut off is dark, docks are cyan, and objects have frames.";
        self.model.notice = Some(Notice::new(Tone::Plain, legend).with_notes(&preview.notes));
    }

    fn read_import_form(&mut self, editor: &Editor) -> Option<Request> {
        self.request_from(
            self.panel
                .prompt_answers(editor.engine.user_interfaces.first()),
        )
    }

    /// Keeps `answers` in the form. It says so if they name no map.
    fn request_from(&mut self, answers: PromptAnswers) -> Option<Request> {
        self.model.import_form = answers.clone();
        let island = match answers.id.as_str() {
            "" => Island::Land(self.model.spare_id().into()),
            "home" => Island::Home,
            id => Island::Land(id.into()),
        };
        let map = match ImportSource::of(project_root(), &island) {
            _ if !answers.path.is_empty() => PathBuf::from(answers.path),
            Some(source) => source.map().to_owned(),
            None => {
                self.model.notice = Some(Notice::new(Tone::Error, "Choose a map first."));
                return None;
            }
        };
        let mut options = ImportOptions::default();
        options.level = Some(answers.level).filter(|level| !level.is_empty());
        options.wall_tiles = split_commas(&answers.wall_tiles);
        options.wall_layers = split_commas(&answers.wall_layers);
        options.layers = split_commas(&answers.layer_roles);
        Some(Request {
            island,
            map,
            options,
        })
    }

    fn start_import(
        &mut self,
        Request {
            island,
            map,
            options,
        }: Request,
        editor: &Editor,
    ) {
        if let Some(entry) = scene::entry_of(editor, &island) {
            if entry.has_unsaved_changes {
                let text = format!("Save {island} first, so that the import keeps your edits.");
                self.model.notice = Some(Notice::new(Tone::Warning, text));
                return;
            }
            // An open scene would go on showing the old layers, and save them over the new.
            editor.message_sender.send(Message::CloseScene(entry.id));
            self.source_watch.closed = Some(island.clone());
        }
        let is_new = !self.model.islands.contains(&island);
        self.start_job_that_moves_a_land("Importing the map", move |pipeline| {
            let created = match &island {
                Island::Home => pipeline.import_home(&map, &options)?,
                Island::Land(id) => pipeline.import_with(&map, id, &options, LandStatus::Draft)?,
            };
            if is_new {
                let id = island.to_string();
                return Ok(Outcome::LandCreated { id, created });
            }
            Ok(Outcome::IslandUpdated { island, created })
        });
    }

    pub(super) fn on_island_updated(
        &mut self,
        island: &Island,
        created: &Created,
        editor: &Editor,
    ) {
        let notice = Notice::new(Tone::Success, format!("Updated {island} from its map."));
        self.model.notice = Some(notice.with_notes(&created.notes));
        self.on_lands_changed(editor);
    }

    /// Call it on each tick, after the files that have changed are loaded.
    pub(super) fn watch_sources(&mut self, editor: &Editor) {
        let is_command_running = self.job.as_ref().is_some_and(|job| job.title.is_some());
        if is_command_running || self.data_watcher.has_changes() {
            return;
        }
        if let Some(island) = self.source_watch.closed.take() {
            editor
                .message_sender
                .send(Message::LoadScene(island.prefab().into()));
        }
        let is_due = self
            .source_watch
            .last_poll
            .is_none_or(|time| time.elapsed() >= POLL_INTERVAL);
        if !is_due || self.model.prompt.is_some() || !self.pending_writes.is_empty() {
            return;
        }
        self.source_watch.last_poll = Some(Instant::now());
        for island in self.model.islands.clone() {
            if let Some(source) = ImportSource::of(project_root(), &island)
                && self.should_update(&island, &source)
            {
                let map = source.map().to_owned();
                let options = ImportOptions::default();
                self.start_import(
                    Request {
                        island,
                        map,
                        options,
                    },
                    editor,
                );
                self.needs_redraw = true;
                return;
            }
        }
    }

    /// Whether `source` was saved while the editor ran. A map that had changed before is left to
    /// its finding, and an island with unsaved edits waits until they are saved.
    fn should_update(&mut self, island: &Island, source: &ImportSource) -> bool {
        let stamp = stamp_of(source);
        let seen = self
            .source_watch
            .stamps
            .entry(island.clone())
            .or_insert_with(|| stamp.clone());
        if *seen == stamp {
            return false;
        }
        let has_changed = source.changed_file().is_some();
        if has_changed && self.model.unsaved.contains(island) {
            let text =
                format!("The map of {island} has changed. Save {island}, and it is updated.");
            self.model.notice = Some(Notice::new(Tone::Warning, text));
            self.needs_redraw = true;
            return false;
        }
        *seen = stamp;
        has_changed
    }
}

impl SourceWatch {
    /// Whether it needs ticks even if the user does nothing.
    pub fn is_busy(&self) -> bool {
        self.closed.is_some()
    }
}
