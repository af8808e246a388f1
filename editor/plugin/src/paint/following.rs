//! Makes an edit of a land take the markers that it spoils with it, in its own undo step.

use super::{SceneLayers, layers::PaintCommand};
use crate::scene;
use driftlands::rules::Side;
use driftlands_pipeline::{Island, MarkerChanges, SceneSnapshot, Settings, scaffold};
use driftlands_terrain::Terrains;
use fyroxed_base::{
    Editor,
    command::{Command, CommandContext, CommandTrait},
    scene::commands::GameSceneContext,
};
use std::sync::{Arc, mpsc::Sender};

/// A land as it is before an edit.
#[derive(Debug)]
pub struct LandBefore {
    snapshot: SceneSnapshot,
    settings: Settings,
    terrains: Option<Arc<Terrains>>,
    /// It is told each side that the edit leaves without its dock.
    lost_docks: Sender<Side>,
}

impl LandBefore {
    /// Copies the current scene, if it is a land.
    pub fn new(
        editor: &Editor,
        settings: Settings,
        terrains: Option<Arc<Terrains>>,
        lost_docks: Sender<Side>,
    ) -> Option<Self> {
        let snapshot = scene::current_snapshot(editor)?;
        (*snapshot.island() != Island::Home).then_some(Self {
            snapshot,
            settings,
            terrains,
            lost_docks,
        })
    }

    /// Changes the markers of the scene, which has just been edited.
    fn follow_edit(self, context: &GameSceneContext) -> Option<PaintCommand> {
        let (graph, root) = (&context.scene.graph, *context.scene_content_root);
        let after = SceneSnapshot::new(self.snapshot.island().clone(), graph, root);
        let terrains = self.terrains.as_deref();
        let changes = MarkerChanges::of_edit(&self.snapshot, &after, &self.settings, terrains)?;
        let mut layers = SceneLayers::under(graph, root);
        for plan in &changes.erased {
            for &(cell, _) in &plan.tiles {
                layers.set(&plan.name, cell, None);
            }
        }
        for plan in &changes.added {
            for &(cell, tile) in &plan.tiles {
                let marker = scaffold::tile_handle(tile, plan.columns);
                layers.set(&plan.name, cell, Some(marker));
            }
        }
        for side in changes.lost_docks {
            // The panel is gone only while the editor exits.
            _ = self.lost_docks.send(side);
        }
        layers.into_command("Paint Markers")
    }
}

/// `edit`, and with it the changes that keep the markers of `land` valid.
pub fn with_markers(edit: Command, land: Option<LandBefore>) -> Command {
    Command::new(WithMarkers {
        edit,
        land,
        markers: None,
    })
}

#[derive(Debug)]
struct WithMarkers {
    edit: Command,
    /// The first execution turns it into `markers`.
    land: Option<LandBefore>,
    markers: Option<PaintCommand>,
}

impl CommandTrait for WithMarkers {
    fn is_significant(&self) -> bool {
        self.edit.is_significant()
    }

    fn name(&mut self, context: &dyn CommandContext) -> String {
        self.edit.name(context)
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        self.edit.execute(context);
        if let Some(land) = self.land.take() {
            self.markers = land.follow_edit(context.get::<GameSceneContext>());
        }
        if let Some(markers) = &mut self.markers {
            markers.execute(context);
        }
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        if let Some(markers) = &mut self.markers {
            markers.revert(context);
        }
        self.edit.revert(context);
    }

    fn finalize(&mut self, context: &mut dyn CommandContext) {
        self.edit.finalize(context);
    }
}
