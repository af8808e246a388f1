//! The World tab's part of the viewport: the handles on home, and a land's docked view.

use crate::{
    controller::{PanelController, writes::Write},
    panel::{CheckState, Tab},
    scene::camera,
    world::{Picture, WorldPage, WorldWrite},
};
use driftlands_pipeline::Island;
use fyroxed_base::Editor;

impl PanelController {
    /// Gives the handles the mouse while their page is open, and carries out what it does.
    pub(super) fn follow_handles(&mut self, editor: &mut Editor) {
        let is_wanted = self.model.tab == Tab::World
            && self.model.world.page == WorldPage::Piers
            && self.model.island == Some(Island::Home);
        let pointer = &self.world.pointer;
        if !is_wanted {
            pointer.release(editor);
        } else if !self.world.has_offered_handles {
            // Only once, so that the user can pick another tool.
            pointer.take_over(editor);
        }
        self.world.has_offered_handles = is_wanted;

        let world = &mut self.model.world;
        if world.shows_handles != pointer.is_active(editor) {
            world.shows_handles = !world.shows_handles;
            world.handles.let_go();
            self.needs_redraw = true;
        }
        for event in pointer.events() {
            let world = &mut self.model.world;
            let Some(config) = &world.sources.config else {
                continue;
            };
            let handles = &mut world.handles;
            let before = (handles.hovered, handles.held, handles.dragged_to);
            let edit = handles.follow(event, config);
            self.needs_redraw |= before != (handles.hovered, handles.held, handles.dragged_to);
            match edit {
                Some(Ok(edit)) => self.write(Write::World(WorldWrite::Edit(edit, None))),
                Some(Err(problem)) => self.refuse_world_edit(problem),
                None => {}
            }
        }
    }

    /// Loads the art of the docked view's islands, one at a time.
    pub(super) fn load_neighbours(&mut self, editor: &Editor) {
        self.needs_redraw |= self.world.art.poll();
        let (Some(view), Some(findings)) = (&self.model.world.docked, &self.model.saved_findings)
        else {
            return;
        };
        if self.model.check_state != CheckState::Current {
            return;
        }
        for neighbour in &view.neighbours {
            let island = &neighbour.island;
            // A damaged file can crash the editor, so only what the check has read is loaded.
            let mut own = findings.iter().filter(|finding| island.owns(finding));
            if !own.any(|finding| finding.rule.starts_with("prefab.")) {
                let resources = &editor.engine.resource_manager;
                self.world.art.request(island, resources);
            }
        }
    }

    pub(super) fn draw_world(&mut self, editor: &mut Editor) {
        let world = &self.model.world;
        let docked = world.docked.as_ref().filter(|_| world.shows_docked);
        let picture = if world.shows_handles {
            Some(Picture::of_handles(world))
        } else {
            docked.map(|view| Picture::of_docked(view, &world.sources, &self.world.art))
        };
        self.world.renderer.show(editor, picture);

        if self.world.needs_framing
            && let Some(cells) = self.model.cells()
        {
            self.world.needs_framing = false;
            let (low, high) = Picture::extent(cells, docked, &world.sources);
            camera::fit_cells(editor, low, high);
        }
    }
}
