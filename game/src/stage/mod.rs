//! Puts home and the lands into the Fyrox scene, and takes lands out again. It decides nothing:
//! it carries out the effects of the rules' [`Machine`], and reports back how far each slot has got.

mod colliders;
mod drift;
mod home;
mod node_count;
mod object_colliders;
mod slot_scene;
mod visual;
mod walls;

pub use colliders::collider_bytes;
pub use visual::land_shader;

use crate::{Frame, LandEvent, LandNet, Project, content::Store, scene::remove_node};
use driftlands_rules::{
    Definitions, DockingId, Effect, Event, EventKind, Finding, LandInstance, Ledger, Machine, Point,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::pool::Handle,
    graph::SceneGraph,
    material::shader::ShaderResource,
    scene::{graph::Graph, node::Node},
};
use home::Home;
use node_count::NodeCount;
use slot_scene::SlotScene;
use std::sync::Arc;

/// How a land is drawn in this frame. A land drifts in, turns violet when it closes and then
/// dissolves: read [`Driftlands::views`](crate::Driftlands::views) to make what you draw on it match.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LandView {
    /// Which visit of which land this is.
    pub docking: DockingId,
    /// The root of its prefab in the scene.
    pub root: Handle<Node>,
    /// Where its own cell `[0, 0]` is drawn, in cells. This moves until the land docks.
    pub offset: Point,
    /// How strong the violet tint of a closed land is, from 0 to 1.
    pub closed: f32,
    /// How much of it is drawn, from 0 (invisible) to 1 (whole).
    pub presence: f32,
}

/// A land's `LandNet` node and its instance. It outlives the node until the end of the tick, so
/// that the land's last events still carry the instance.
struct SpawnedLand {
    id: DockingId,
    /// `Handle::NONE` once the land has despawned.
    land_net: Handle<Node>,
    instance: Option<Arc<LandInstance>>,
}

pub(crate) struct Stage {
    definitions: Arc<Definitions>,
    store: Store,
    shader: ShaderResource,
    /// `None` only while it is being advanced.
    home: Option<Home>,
    slots: Vec<SlotScene>,
    spawned: Vec<SpawnedLand>,
    node_count: NodeCount,
}

impl Stage {
    pub fn new(resources: &ResourceManager, project: &Project) -> Self {
        let definitions = project.definitions().clone();
        // The store comes first, because it points `resources` at the project.
        let store = Store::new(resources, project);
        let home = Home::new(resources, &definitions);
        Self {
            definitions,
            store,
            shader: land_shader(),
            home: Some(home),
            slots: Vec::new(),
            spawned: Vec::new(),
            node_count: NodeCount::default(),
        }
    }

    pub fn is_home_ready(&self) -> bool {
        matches!(self.home, Some(Home::Ready { .. }))
    }

    /// Why home will never be in the scene.
    pub fn home_failure(&self) -> Option<&Finding> {
        match &self.home {
            Some(Home::Failed(finding)) => Some(finding),
            _ => None,
        }
    }

    /// The work that needs no session: building home, and loading and unloading content.
    pub fn update_content(&mut self, frame: &mut Frame, real_ms: u64) {
        if let Some(home) = self.home.take() {
            self.home = Some(home.advance(&self.definitions, &self.shader, frame.scene, real_ms));
        }
        self.store.update(frame.renderer.as_deref_mut(), real_ms);
    }

    /// Does a tick's share of building and removing each land, and tells the machine how far it got.
    pub fn advance_slots(&mut self, machine: &mut Machine, frame: &mut Frame) {
        self.slots.retain_mut(|slot| {
            if slot.is_building() {
                self.node_count.land_changed();
            }
            let stays = slot.advance(machine, &self.store, &self.shader, frame.scene);
            if !stays {
                machine.handle_released(slot.id);
            }
            stays
        });
    }

    /// Carries out the machine's effects, and makes the scene show its state. Each lifecycle event
    /// goes to `raise`, after the change that it tells of.
    pub fn apply_effects(
        &mut self,
        machine: &mut Machine,
        graph: &mut Graph,
        real_ms: u64,
        mut raise: impl FnMut(LandEvent, &Graph),
    ) {
        while let Some(effect) = machine.poll_effect() {
            self.node_count.land_changed();
            match effect {
                Effect::TearDown(id) => {
                    if let Some(slot) = self.slot_mut(id) {
                        slot.start_teardown(graph);
                    }
                }
                Effect::Event(event) => {
                    self.apply_event(&event, machine, graph);
                    raise(self.with_nodes(event), graph);
                }
                _ => {}
            }
        }
        self.spawned.retain(|spawned| spawned.land_net.is_some());

        for spawned in &self.spawned {
            if let Some(land) = machine.world().land(spawned.id)
                && let Ok(land_net) = graph.try_get_mut_of_type::<LandNet>(spawned.land_net)
            {
                land_net.copy_state(land);
            }
        }
        for slot in &mut self.slots {
            slot.show(machine, graph, real_ms);
            slot.set_doors(machine, graph);
        }
        if let Some(home) = &mut self.home {
            home.set_gates_and_doors(graph, machine);
        }
    }

    fn apply_event(&mut self, event: &Event, machine: &Machine, graph: &mut Graph) {
        let id = event.docking;
        match event.kind {
            EventKind::PreloadStarted => {
                let hold = self.store.hold(&event.template);
                self.slots.push(SlotScene::new(id, &event.template, hold));
            }
            EventKind::LandNetSpawned => {
                let land_net = graph.add_node(Node::new(LandNet::new(id, &event.template)));
                let instance = machine.world().land(id).map(|land| land.instance().clone());
                self.spawned.push(SpawnedLand {
                    id,
                    land_net,
                    instance,
                });
            }
            EventKind::LandActivated { .. } => {
                if let Some(slot) = self.slot_mut(id) {
                    slot.activate(graph);
                }
            }
            EventKind::LandNetDespawned => {
                for spawned in &mut self.spawned {
                    if spawned.id == id {
                        remove_node(graph, spawned.land_net);
                        spawned.land_net = Handle::NONE;
                    }
                }
            }
            _ => {}
        }
    }

    /// `event`, with the nodes that its land has at this moment.
    fn with_nodes(&self, event: Event) -> LandEvent {
        let slot = self.slots.iter().find(|slot| slot.id == event.docking);
        let spawned = self.spawned.iter().find(|land| land.id == event.docking);
        LandEvent {
            event,
            root: slot.map_or(Handle::NONE, SlotScene::root),
            land_net: spawned.map_or(Handle::NONE, |land| land.land_net),
            instance: spawned.and_then(|land| land.instance.clone()),
        }
    }

    fn slot_mut(&mut self, id: DockingId) -> Option<&mut SlotScene> {
        self.slots.iter_mut().find(|slot| slot.id == id)
    }

    pub fn views(&self) -> impl Iterator<Item = LandView> {
        self.slots.iter().filter_map(SlotScene::view)
    }

    pub fn resident_bytes(&self) -> u64 {
        let colliders: u64 = self.slots.iter().map(SlotScene::collider_bytes).sum();
        self.store.resident_bytes() + colliders
    }

    /// Whether it has nothing left to remove or unload. What has leaked is beyond its reach.
    pub fn is_idle(&self) -> bool {
        self.store.is_idle() && self.spawned.is_empty()
    }

    pub fn leaks(&self) -> &[String] {
        self.store.leaks()
    }

    /// Fills in the ledger's counts of content and of lands' nodes.
    pub fn count(&mut self, graph: &Graph, ledger: &mut Ledger) {
        self.store.count(ledger);
        self.node_count.count(graph, ledger);
    }
}
