//! Carries out what the user asks for in the World tab. `edits` writes the files, and `viewport`
//! has the handles and the docked view.

mod edits;
mod viewport;

use super::{PanelController, writes::Write};
use crate::{
    panel::{Input, Tab},
    project_root,
    world::{WorldAction, WorldWrite},
};
use driftlands_pipeline::{Island, world::read_sources};
use fyroxed_base::Editor;

impl PanelController {
    pub(super) fn perform_world(&mut self, action: WorldAction, input: Input, editor: &mut Editor) {
        let world = &mut self.model.world;
        match action {
            WorldAction::ShowPage(page) => world.page = page,
            WorldAction::Type(field) => {
                if let Input::Text(text) = input {
                    self.save_field(field, text.trim());
                }
            }
            WorldAction::Edit(edit) => {
                world.band_to_remove = None;
                self.write(Write::World(WorldWrite::Edit(edit, None)));
            }
            WorldAction::AskToRemoveBand(index) => world.band_to_remove = index,
            WorldAction::TakeBack => {
                if let Some(changes) = world.way_back.clone() {
                    self.write(Write::World(WorldWrite::Replay(changes)));
                }
            }
            WorldAction::ShowHandles => self.world.pointer.take_over(editor),
            WorldAction::ToggleDocked => {
                world.shows_docked = !world.shows_docked;
                world.chosen_socket = None;
                self.world.has_current_views = false;
                self.world.needs_framing = true;
            }
            WorldAction::DockAt(socket) => {
                world.chosen_socket = Some(socket);
                self.world.has_current_views = false;
                self.world.needs_framing = true;
            }
        }
    }

    /// Call it on each tick.
    pub(super) fn update_world(&mut self, editor: &mut Editor) {
        self.follow_handles(editor);
        self.load_neighbours(editor);
        for changes in self.world.undo.take() {
            self.write(Write::World(WorldWrite::Replay(changes)));
        }
        self.follow_written_edits(editor);
    }

    /// Brings the tab's model up to date, and draws its part of the viewport. Call it before the
    /// panel is shown.
    pub(super) fn redraw_world(&mut self, editor: &mut Editor) {
        if self.world.island != self.model.island {
            self.world.island = self.model.island.clone();
            self.world.has_current_views = false;
            self.world.art = Default::default();
            self.model.world.chosen_socket = None;
        }
        if self.model.tab == Tab::World || self.model.world.shows_docked {
            self.read_world_sources();
            self.use_current_cells();
            if !self.world.has_current_views {
                self.world.has_current_views = true;
                self.model.world.update_views(self.model.island.as_ref());
            }
        }
        self.draw_world(editor);
    }

    fn read_world_sources(&mut self) {
        if self.world.has_read_sources {
            return;
        }
        self.world.has_read_sources = true;
        self.world.has_current_views = false;
        let world = &mut self.model.world;
        let sources = read_sources(project_root());
        if sources.config != world.sources.config {
            world.reloads += 1;
            world.unsaved_texts.clear();
            world.band_to_remove = None;
        }
        world.sources = sources;
    }

    /// Puts the cells of the current scene, saved or not, in place of those that were read.
    fn use_current_cells(&mut self) {
        let verdict = self.model.verdict.as_ref();
        let Some(cells) = verdict.and_then(|verdict| verdict.cells.as_ref()) else {
            return;
        };
        let sources = &mut self.model.world.sources;
        let stored = match &self.model.island {
            Some(Island::Home) => &mut sources.home,
            Some(Island::Land(id)) => &mut sources.lands.entry(id.clone()).or_default().cells,
            None => return,
        };
        if stored.as_ref() != Some(cells) {
            *stored = Some(cells.clone());
            self.world.has_current_views = false;
        }
    }
}
