//! The Import form, and updating an imported island when its map is saved.

use super::jobs::{Jobs, LandChanged, Outcome};
use crate::{
    change::Shared,
    model::{MapAction, MapPicture, MapPreview, Model, Notice, PromptAnswers, Tone, split_commas},
    project::project_root,
    scene,
};
use driftlands_pipeline::{ImportOptions, ImportPreview, ImportSource, Island, LandStatus};
use fyrox::core::algebra::Vector2;
use fyroxed_base::{Editor, Message};
use std::{collections::BTreeSet, path::PathBuf};

#[derive(Default)]
pub struct Importer {
    /// The islands whose maps were saved while the editor ran. One that had changed before is left
    /// to its finding.
    saved_maps: BTreeSet<Island>,
    /// The island whose scene was closed for an import, and is to be opened after it.
    closed: Option<Island>,
}

struct Request {
    island: Island,
    map: PathBuf,
    options: ImportOptions,
}

impl Importer {
    pub fn is_busy(&self) -> bool {
        self.closed.is_some()
    }

    pub fn submit(
        &mut self,
        answers: PromptAnswers,
        model: &mut Model,
        jobs: &mut Jobs,
        editor: &Editor,
    ) {
        if let Some(request) = read_form(answers, model) {
            self.start(request, model, jobs, editor);
        }
    }

    pub fn on_map_saved(&mut self, island: Island, model: &mut Model) {
        if changed_source(&island).is_none() {
            return;
        }
        if model.unsaved.contains(&island) {
            let text =
                format!("The map of {island} has changed. Save {island}, and it is updated.");
            model.say(Tone::Warning, text);
        }
        self.saved_maps.insert(island);
    }

    /// Call it on each tick in which no command runs, and the files that have changed are loaded.
    pub fn reopen_scene(&mut self, editor: &Editor) {
        if let Some(island) = self.closed.take() {
            // Else it would open with the tile set and the atlas that the import replaced.
            let resources = &editor.engine.resource_manager;
            resources.state().process_filesystem_events();
            let prefab = island.prefab().into();
            editor.message_sender.send(Message::LoadScene(prefab));
        }
    }

    /// Imports a map that was saved. An island with unsaved edits waits until they are saved.
    pub fn follow_saved_maps(&mut self, model: &mut Model, jobs: &mut Jobs, editor: &Editor) {
        if model.prompt.is_some() {
            return;
        }
        for island in self.saved_maps.clone() {
            if model.unsaved.contains(&island) {
                continue;
            }
            self.saved_maps.remove(&island);
            if let Some(source) = changed_source(&island) {
                let request = Request {
                    island,
                    map: source.map().to_owned(),
                    options: ImportOptions::default(),
                };
                return self.start(request, model, jobs, editor);
            }
        }
    }

    fn start(&mut self, request: Request, model: &mut Model, jobs: &mut Jobs, editor: &Editor) {
        let Request {
            island,
            map,
            options,
        } = request;
        if let Some(entry) = scene::entry_of(editor, &island) {
            if entry.has_unsaved_changes {
                let text = format!("Save {island} first, so that the import keeps your edits.");
                return model.say(Tone::Warning, text);
            }
            // An open scene would go on showing the old layers, and save them over the new.
            editor.message_sender.send(Message::CloseScene(entry.id));
            self.closed = Some(island.clone());
        }
        let is_new = !model.islands.contains(&island);
        jobs.start_moving_a_land("Importing the map", model, move |pipeline| {
            let created = match &island {
                Island::Home => pipeline.import_home(&map, &options)?,
                Island::Land(id) => pipeline.import(&map, id, &options, LandStatus::Draft)?,
            };
            Ok(Outcome::LandChanged(match island {
                Island::Land(id) if is_new => LandChanged::Created(id, created),
                island => LandChanged::ImportedAgain(island, created),
            }))
        });
    }
}

/// The source of `island`, if it has changed since the import.
fn changed_source(island: &Island) -> Option<ImportSource> {
    ImportSource::of(project_root(), island).filter(|source| source.changed_file().is_some())
}

pub fn start_preview(answers: PromptAnswers, model: &mut Model, jobs: &mut Jobs) {
    model.map_preview = None;
    refresh_preview(answers, model, jobs);
}

/// A click fills in a field of the form, so that the import remembers it as it does a flag.
/// `pointer` is where the mouse is on the picture, in shares of its size.
pub fn on_preview_clicked(
    action: MapAction,
    pointer: Vector2<f32>,
    mut answers: PromptAnswers,
    model: &mut Model,
    jobs: &mut Jobs,
) {
    let Some(preview) = &mut model.map_preview else {
        return;
    };
    match action {
        MapAction::ToggleLayer(name) => {
            preview.open_layer =
                Some(name).filter(|name| preview.open_layer.as_ref() != Some(name));
            model.import_form = answers;
            return;
        }
        MapAction::SetRole(name, role) => {
            preview.open_layer = None;
            answers.set_role(&name, role);
        }
        MapAction::PickGround => {
            let Some(cell) = preview.found.ground_at(pointer.x, pointer.y) else {
                let text =
                    "That is a wall, or has no floor. Click ground that is dark to walk on it.";
                return model.say(Tone::Warning, text);
            };
            answers.ground_at = cell;
        }
    }
    refresh_preview(answers, model, jobs);
}

/// The old picture stays until there is a new one.
fn refresh_preview(answers: PromptAnswers, model: &mut Model, jobs: &mut Jobs) {
    let Some(request) = read_form(answers, model) else {
        return;
    };
    jobs.start("Drawing the map", model, move |pipeline| {
        pipeline
            .preview_import(&request.map, &request.island, &request.options)
            .map(Outcome::MapPreviewed)
    });
}

/// The form is built again with `answers`, since the user may have gone on typing.
pub fn show_preview(preview: ImportPreview, answers: PromptAnswers, model: &mut Model) {
    model.import_form = answers;
    let legend = "Walls are red, what is cut off is dark, docks are cyan, and objects have frames.";
    // The foot of the panel has room for a few lines, and the warnings come last.
    let notice = match preview.notes.split_last() {
        Some((last, others)) if last.starts_with("Warning:") => {
            let notes = [others, &[legend.to_owned()]].concat();
            Notice::new(Tone::Warning, last).with_notes(&notes)
        }
        _ => Notice::new(Tone::Plain, legend).with_notes(&preview.notes),
    };
    model.notice = Some(notice);
    model.map_preview = MapPicture::from_png(&preview.png).map(|picture| MapPreview {
        picture,
        found: Shared::new(preview),
        open_layer: None,
    });
}

/// Keeps `answers` in the form. It says so if they name no map.
fn read_form(answers: PromptAnswers, model: &mut Model) -> Option<Request> {
    model.import_form = answers.clone();
    let island = match answers.id.as_str() {
        "" => Island::Land(model.spare_id().into()),
        "home" => Island::Home,
        id => Island::Land(id.into()),
    };
    let mut options = ImportOptions::default();
    options.layers = answers.roles();
    let map = match ImportSource::of(project_root(), &island) {
        _ if !answers.path.is_empty() => PathBuf::from(answers.path),
        Some(source) => source.map().to_owned(),
        None => {
            model.say(Tone::Error, "Choose a map first.");
            return None;
        }
    };
    options.level = Some(answers.level).filter(|level| !level.is_empty());
    options.wall_tiles = split_commas(&answers.wall_tiles);
    options.wall_layers = split_commas(&answers.wall_layers);
    options.ground_at = Some(answers.ground_at).filter(|cell| !cell.is_empty());
    Some(Request {
        island,
        map,
        options,
    })
}
