//! The scene's side of one slot.

use super::{
    LandView,
    colliders::{self, Coast},
    drift::Drift,
    visual::Visual,
    walls::Opening,
};
use crate::content::{Hold, Store};
use driftlands_rules::{DockingId, Land, Machine, TemplateId};
use fyrox::{
    core::pool::Handle,
    material::shader::ShaderResource,
    scene::{Scene, graph::Graph, node::Node},
};

/// Wall triangles to build in a tick: a fraction of a millisecond's work.
const TRIANGLES_PER_TICK: usize = 400;
/// How many times as many a land may take that is needed now, or soon.
const HURRY: usize = 24;
const SOON_MS: u64 = 2_000;
/// Colliders to remove in a tick. The largest land is gone within a second.
const REMOVALS_PER_TICK: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Loading,
    Building,
    Waiting,
    /// Its groups are set, and the physics sync that takes them in is still to come.
    Activated,
    Published,
    Leaving,
}

struct Parts {
    visual: Visual,
    coast: Coast,
    drift: Drift,
}

pub struct Berth {
    pub id: DockingId,
    template: TemplateId,
    hold: Hold,
    step: Step,
    parts: Option<Parts>,
}

impl Berth {
    pub fn new(id: DockingId, template: &TemplateId, store: &mut Store) -> Self {
        Self {
            id,
            template: template.clone(),
            hold: store.hold(template),
            step: Step::Loading,
            parts: None,
        }
    }

    /// Does this tick's slice of work. Gives `false` once the land has left the scene.
    pub fn advance(
        &mut self,
        machine: &mut Machine,
        store: &Store,
        shader: &ShaderResource,
        scene: &mut Scene,
    ) -> bool {
        // On a fast tide the land could be gone before the retries end, and its failure with it.
        let half_over = |land: &Land| {
            machine.world().now_ms() >= land.docking().dock_ms.midpoint(land.docking().close_ms)
        };
        let overdue = machine.world().land(self.id).is_some_and(half_over);
        match (self.step, &mut self.parts) {
            (Step::Loading, _) => match store.prefab(&self.hold, overdue) {
                None => {}
                Some(Err(cause)) => machine.handle_load_failed(self.id, cause),
                Some(Ok(prefab)) => {
                    let definitions = machine.world().definitions();
                    let place = definitions
                        .config()
                        .sockets
                        .get(usize::from(self.id.socket))
                        .zip(definitions.offset(&self.template, self.id.socket));
                    let Some((socket, offset)) = place else {
                        machine.handle_load_failed(self.id, "it has no dock for its socket");
                        return true;
                    };
                    let dock = Opening {
                        middle: socket.anchor.toward(socket.side) - offset,
                        side: socket.side.opposite(),
                    };
                    let name = format!("Land {}", self.template);
                    self.parts = Some(Parts {
                        visual: Visual::new(prefab, &name, shader, scene),
                        coast: Coast::new(
                            &mut scene.graph,
                            &format!("{name} coast"),
                            offset,
                            vec![dock],
                        ),
                        drift: Drift::new(offset, socket.side),
                    });
                    self.step = Step::Building;
                    machine.handle_loaded(self.id);
                }
            },
            (Step::Building, Some(parts)) => {
                parts.visual.remove_markers(&mut scene.graph);
                let world = machine.world();
                let slot = machine
                    .slots()
                    .iter()
                    .find(|slot| slot.docking().id == self.id);
                let urgent =
                    slot.is_some_and(|slot| slot.docking().dock_ms <= world.now_ms() + SOON_MS);
                let budget = TRIANGLES_PER_TICK * if urgent { HURRY } else { 1 };
                let land = world.definitions().land(&self.template);
                if land.is_some_and(|land| {
                    parts
                        .coast
                        .build(&mut scene.graph, &land.cells.walkable, budget)
                }) {
                    self.step = Step::Waiting;
                    machine.handle_built(self.id);
                }
            }
            (Step::Activated, _) => {
                self.step = Step::Published;
                machine.handle_published(self.id);
            }
            (Step::Leaving, None) => return false,
            (Step::Leaving, Some(parts)) => {
                colliders::remove(&mut scene.graph, parts.visual.root);
                return !parts.coast.dismantle(&mut scene.graph, REMOVALS_PER_TICK);
            }
            _ => {}
        }
        true
    }

    pub fn activate(&mut self, graph: &mut Graph) {
        self.step = Step::Activated;
        self.parts
            .iter()
            .for_each(|parts| parts.coast.set_solid(graph, true));
    }

    /// Takes collision away at once. The nodes go from the next tick on, after the game has heard.
    pub fn leave(&mut self, graph: &mut Graph) {
        self.step = Step::Leaving;
        self.parts
            .iter()
            .for_each(|parts| parts.coast.set_solid(graph, false));
    }

    pub fn show(&mut self, machine: &Machine, graph: &mut Graph, real_ms: u64) {
        if let (Some(parts), Some(slot)) = (
            &mut self.parts,
            machine
                .slots()
                .iter()
                .find(|slot| slot.docking().id == self.id),
        ) {
            parts
                .visual
                .show(graph, parts.drift.look(slot, machine.world(), real_ms));
        }
    }

    pub fn root(&self) -> Handle<Node> {
        self.parts
            .as_ref()
            .map_or(Handle::NONE, |parts| parts.visual.root)
    }

    pub fn view(&self) -> Option<LandView> {
        let look = self.parts.as_ref()?.visual.look()?;
        Some(LandView {
            docking: self.id,
            root: self.root(),
            offset: look.at,
            closed: look.closed,
            presence: look.presence,
        })
    }

    pub fn collider_bytes(&self) -> u64 {
        self.parts.as_ref().map_or(0, |parts| parts.coast.bytes)
    }

    pub fn colliders(&self, graph: &Graph) -> usize {
        self.parts
            .as_ref()
            .map_or(0, |parts| parts.coast.count(graph))
    }
}
