//! The World tab: its fields, the handles on home, and a land's docked view.

use super::edits::{Edit, Edits};
use crate::{
    change::{Seen, Shared},
    model::{CheckState, Input, Model, Tab, Tone},
    pointer::Pointer,
    project::project_root,
    scene::camera,
    world::{ArtCache, Picture, WorldAction, WorldField, WorldPage, WorldRenderer},
};
use driftlands::rules::Sources;
use driftlands_pipeline::{Island, world::read_sources};
use fyroxed_base::Editor;

#[derive(Default)]
pub struct WorldTab {
    pointer: Pointer,
    art: ArtCache,
    renderer: WorldRenderer,
    wants_handles: Seen<bool>,
    /// The island that the art is around.
    island: Seen<Option<Island>>,
    /// The revision that the model's sources were read at, and the island whose cells replace some.
    sources: Seen<(u64, Option<Island>)>,
    /// The sources, the docked view's switch and its socket, as the model's views have them.
    views: Seen<(Shared<Sources>, bool, Option<u8>)>,
    /// The sources and the seed that the model's forecast is of.
    forecast: Seen<(Shared<Sources>, u64)>,
}

impl WorldTab {
    pub fn is_busy(&self) -> bool {
        self.art.is_loading()
    }

    pub fn perform(
        &mut self,
        action: WorldAction,
        input: Input,
        model: &mut Model,
        edits: &mut Edits,
        editor: &mut Editor,
    ) {
        let world = &mut model.world;
        match action {
            WorldAction::ShowPage(page) => world.page = page,
            WorldAction::Type(field) => {
                if let Input::Text(text) = input {
                    save_field(field, text.trim(), model, edits);
                }
            }
            WorldAction::Edit(edit) => {
                world.band_to_remove = None;
                edits.push(Edit::World(edit, None));
            }
            WorldAction::AskToRemoveBand(index) => world.band_to_remove = index,
            WorldAction::TakeBack => {
                if let Some(applied) = &world.way_back {
                    edits.push(Edit::Replay(applied.undo()));
                }
            }
            WorldAction::ShowHandles => self.pointer.take_over(editor),
            WorldAction::ToggleDocked => {
                world.shows_docked = !world.shows_docked;
                world.chosen_socket = None;
                self.frame(model, editor);
            }
            WorldAction::DockAt(socket) => {
                world.chosen_socket = Some(socket);
                self.frame(model, editor);
            }
        }
    }

    /// Gives the handles the mouse while their page is open, and carries out what it does.
    pub fn follow_handles(&mut self, model: &mut Model, edits: &mut Edits, editor: &mut Editor) {
        let is_wanted = model.tab == Tab::World
            && model.world.page == WorldPage::Piers
            && model.island == Some(Island::Home);
        // They take it only once, so that the user can pick another tool.
        if self.wants_handles.is_new(is_wanted) && is_wanted {
            self.pointer.take_over(editor);
        } else if !is_wanted {
            self.pointer.release(editor);
        }

        if model.world.shows_handles != self.pointer.is_active(editor) {
            model.world.shows_handles = !model.world.shows_handles;
            model.world.handles.let_go();
        }
        for event in self.pointer.events() {
            let Some(config) = &model.world.sources.config else {
                continue;
            };
            match model.world.handles.follow(event, config) {
                Some(Ok(edit)) => edits.push(Edit::World(edit, None)),
                Some(Err(problem)) => refuse(problem, model),
                None => {}
            }
        }
    }

    /// Brings the tab's model in step with the files and the current scene. Call it on each tick.
    pub fn update(&mut self, model: &mut Model, editor: &mut Editor) {
        if self.island.is_new(model.island.clone()) {
            self.art = ArtCache::default();
            model.world.chosen_socket = None;
        }
        if model.tab == Tab::World || model.world.shows_docked {
            self.update_views(model);
        }
        if self.art.poll() {
            self.draw(model, editor);
        }
        self.load_neighbours(model, editor);
    }

    pub fn draw(&self, model: &Model, editor: &mut Editor) {
        let world = &model.world;
        let picture = if world.shows_handles {
            Some(Picture::of_handles(world))
        } else {
            let docked = world.docked.as_ref();
            docked.map(|view| Picture::of_docked(view, &world.sources, &self.art))
        };
        self.renderer.show(editor, picture);
    }

    fn update_views(&mut self, model: &mut Model) {
        if self.sources.is_new((model.revision, model.island.clone())) {
            model.world.set_sources(read_sources(project_root()));
        }
        let world = &mut model.world;
        let cells = model.verdict.as_ref().and_then(|it| it.cells.as_ref());
        if let (Some(island), Some(cells)) = (&model.island, cells) {
            world.use_cells(island, cells);
        }
        let seed = model.preview.world_seed;
        if self.forecast.is_new((world.sources.clone(), seed)) {
            world.forecast.edit().update(&world.sources, seed);
        }
        let inputs = (
            world.sources.clone(),
            world.shows_docked,
            world.chosen_socket,
        );
        if self.views.is_new(inputs) {
            world.update_views(model.island.as_ref());
        }
    }

    /// Fits the camera to the docked view, or back to the land.
    fn frame(&mut self, model: &mut Model, editor: &mut Editor) {
        self.update_views(model);
        if let Some(cells) = model.cells() {
            let world = &model.world;
            let (low, high) = Picture::extent(cells, world.docked.as_ref(), &world.sources);
            camera::fit_cells(editor, low, high);
        }
    }

    /// Loads the art of the docked view's islands, one at a time.
    fn load_neighbours(&mut self, model: &Model, editor: &Editor) {
        let (Some(view), Some(findings)) = (&model.world.docked, &model.saved_findings) else {
            return;
        };
        if model.check_state != CheckState::Current {
            return;
        }
        for neighbour in &view.neighbours {
            let island = &neighbour.island;
            // A damaged file can crash the editor, so only what the check has read is loaded.
            let mut own = findings.iter().filter(|finding| island.owns(finding));
            if !own.any(|finding| finding.rule.starts_with("prefab.")) {
                self.art.request(island, &editor.engine.resource_manager);
            }
        }
    }
}

/// Saves what was typed in `field`. A text that cannot be saved stays in the field.
fn save_field(field: WorldField, text: &str, model: &mut Model, edits: &mut Edits) {
    let world = &mut model.world;
    let Some(config) = &world.sources.config else {
        return;
    };
    // A field also sends its text when it loses the focus, changed or not.
    let saved = field.text(config);
    if text == world.unsaved_texts.get(&field).unwrap_or(&saved) {
        return;
    }
    world.unsaved_texts.insert(field.clone(), text.to_owned());
    if text == saved {
        world.unsaved_texts.remove(&field);
        let mut unsaved = world.unsaved_texts.keys();
        if !unsaved.any(|other| other.is_saved_with(&field)) {
            model.notice = None;
            return;
        }
    }
    match field.edit(&world.unsaved_texts, config) {
        Ok(edit) => edits.push(Edit::World(edit, Some(field))),
        Err(problem) => refuse(&problem, model),
    }
}

fn refuse(problem: &str, model: &mut Model) {
    model.say(Tone::Error, format!("Not changed. {problem}"));
}
