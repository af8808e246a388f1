//! Keeps the scene in step with the fixed entities. It hears of each change, so a frame in which
//! nothing is built does not look at them.

mod pictures;
mod walls;

pub use walls::{BuiltCells, BuiltWalls};

use super::kinds::Kinds;
use crate::scene::{remotes::Remotes, watchers::View};
use driftlands_rules::{Built, DockingId, EntityId, Machine};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    scene::{Scene, graph::Graph, node::Node},
};
use pictures::Pictures;
use std::mem;

#[derive(Default)]
pub struct Buildings {
    /// Each thing as it was last heard of, with its island.
    known: FxHashMap<EntityId, (Option<DockingId>, Built)>,
    /// Those to look at again, whatever the machine says.
    doubted: Vec<EntityId>,
    cells: FxHashMap<Option<DockingId>, BuiltCells>,
    pictures: Pictures,
}

impl Buildings {
    /// Has the next update look at every thing again, because it may be of another session.
    pub fn doubt_all(&mut self) {
        self.doubted.extend(self.known.keys());
    }

    /// Takes in what has been built, changed and removed since the last frame.
    pub fn hear(&mut self, machine: &mut Machine, graph: &mut Graph) {
        let mut changed = mem::take(&mut self.doubted);
        while let Some(id) = machine.driver().poll_built() {
            changed.push(id);
        }
        let world = machine.world();
        let now = |id| Some((world.entity(id)?.kind.land(), world.built(id)?));
        // All that has gone comes first, because something new may be on its cells.
        for &id in &changed {
            if self.known.get(&id).copied() != now(id)
                && let Some((land, built)) = self.known.remove(&id)
            {
                self.cells.entry(land).or_default().remove(built);
                self.pictures.remove(id, built, graph);
            }
        }
        for id in changed {
            let Some((land, built)) = now(id) else {
                continue;
            };
            if self.known.insert(id, (land, built)).is_none() {
                self.cells.entry(land).or_default().insert(built);
            }
            self.pictures.refresh(id, built);
        }
        self.cells
            .retain(|land, _| land.is_none_or(|id| world.land(id).is_some()));
    }

    /// What is built on `land`, or on home for `None`.
    pub fn cells_of(&mut self, land: Option<DockingId>) -> &mut BuiltCells {
        self.cells.entry(land).or_default()
    }

    /// Gives a picture to what is near one of `views`, and takes it from the rest.
    pub fn draw(
        &mut self,
        machine: &Machine,
        views: &[View],
        kinds: &Kinds,
        remotes: &Remotes,
        scene: &mut Scene,
    ) {
        self.pictures.update(machine, views, kinds, remotes, scene);
    }

    pub fn node(&self, id: EntityId) -> Option<Handle<Node>> {
        self.pictures.node(id)
    }

    /// Has the next update look at `id` again.
    pub fn doubt(&mut self, id: EntityId) {
        self.doubted.push(id);
    }

    pub fn remove_all(self, graph: &mut Graph) {
        self.pictures.remove_all(graph);
    }
}
