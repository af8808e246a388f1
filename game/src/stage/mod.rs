//! Carries the slot machine's effects out on a Fyrox scene. It decides nothing.

mod berth;
mod colliders;
mod drift;
mod home;
mod visual;
mod walls;

pub use colliders::collider_bytes;
pub(crate) use colliders::remove;
pub use visual::land_shader;

use crate::{Frame, LandEvent, LandNet, Project, content::Store};
use berth::Berth;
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
use std::sync::Arc;

/// How a land is drawn this frame, so that what the game draws on it can match.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LandView {
    /// The docking.
    pub docking: DockingId,
    /// The root of its prefab in the scene.
    pub root: Handle<Node>,
    /// Where its own cell `[0, 0]` is drawn. This drifts until it docks.
    pub offset: Point,
    /// How violet it is, from 0 to 1.
    pub closed: f32,
    /// How much of it is there, from 0 to 1.
    pub presence: f32,
}

/// A `LandNet` node, and its instance. They are kept until the slot's last event has been raised.
struct Net {
    id: DockingId,
    node: Handle<Node>,
    instance: Option<Arc<LandInstance>>,
}

pub(crate) struct Stage {
    definitions: Arc<Definitions>,
    pub store: Store,
    shader: ShaderResource,
    /// `None` only while it is being advanced.
    home: Option<Home>,
    berths: Vec<Berth>,
    nets: Vec<Net>,
}

impl Stage {
    pub fn new(resources: &ResourceManager, project: &Project) -> Self {
        let definitions = project.definitions().clone();
        Self {
            store: Store::new(resources, project),
            shader: visual::land_shader(),
            home: Some(Home::new(resources, &definitions)),
            definitions,
            berths: Vec::new(),
            nets: Vec::new(),
        }
    }

    /// Whether home is in the scene, or why it never will be.
    pub fn home(&self) -> Result<bool, &Finding> {
        match &self.home {
            Some(Home::Failed(finding)) => Err(finding),
            home => Ok(matches!(home, Some(Home::Ready { .. }))),
        }
    }

    /// The work that needs no session.
    pub fn prepare(&mut self, frame: &mut Frame, real_ms: u64) {
        self.home = self
            .home
            .take()
            .map(|home| home.advance(&self.definitions, &self.shader, frame.scene, real_ms));
        self.store.update(frame.renderer.as_deref_mut(), real_ms);
    }

    /// Builds and dismantles a slice, and tells the machine how far its slots have got.
    pub fn advance(&mut self, machine: &mut Machine, frame: &mut Frame) {
        self.berths.retain_mut(|berth| {
            let stays = berth.advance(machine, &self.store, &self.shader, frame.scene);
            if !stays {
                machine.handle_released(berth.id);
            }
            stays
        });
    }

    pub fn carry_out(
        &mut self,
        machine: &mut Machine,
        graph: &mut Graph,
        real_ms: u64,
        mut raise: impl FnMut(LandEvent, &Graph),
    ) {
        while let Some(effect) = machine.poll_effect() {
            match effect {
                Effect::TearDown(id) => self
                    .berths
                    .iter_mut()
                    .filter(|berth| berth.id == id)
                    .for_each(|berth| berth.leave(graph)),
                Effect::Event(event) => raise(self.apply(event, machine, graph), graph),
                _ => {}
            }
        }
        self.nets.retain(|net| net.node.is_some());
        for (net, land) in self
            .nets
            .iter()
            .filter_map(|net| Some((net, machine.world().land(net.id)?)))
        {
            if let Ok(node) = graph.try_get_mut_of_type::<LandNet>(net.node) {
                node.follow(land);
            }
        }
        self.berths
            .iter_mut()
            .for_each(|berth| berth.show(machine, graph, real_ms));
        self.home
            .iter()
            .for_each(|home| home.set_gates(graph, machine));
    }

    fn apply(&mut self, event: Event, machine: &Machine, graph: &mut Graph) -> LandEvent {
        let id = event.docking;
        match event.kind {
            EventKind::PreloadStarted => {
                self.berths
                    .push(Berth::new(id, &event.template, &mut self.store))
            }
            EventKind::LandNetSpawned => {
                let node = graph.add_node(Node::new(LandNet::new(id, &event.template)));
                self.nets.push(Net {
                    id,
                    node,
                    instance: machine.world().land(id).map(|land| land.instance().clone()),
                });
            }
            EventKind::LandActivated { .. } => self
                .berths
                .iter_mut()
                .filter(|berth| berth.id == id)
                .for_each(|berth| berth.activate(graph)),
            EventKind::LandNetDespawned => {
                self.nets
                    .iter_mut()
                    .filter(|net| net.id == id)
                    .for_each(|net| remove(graph, std::mem::take(&mut net.node)));
            }
            _ => {}
        }
        let net = self.nets.iter().find(|net| net.id == id);
        LandEvent {
            root: self
                .berths
                .iter()
                .find(|berth| berth.id == id)
                .map_or(Handle::NONE, Berth::root),
            land_net: net.map_or(Handle::NONE, |net| net.node),
            instance: net.and_then(|net| net.instance.clone()),
            event,
        }
    }

    pub fn views(&self) -> impl Iterator<Item = LandView> {
        self.berths.iter().filter_map(Berth::view)
    }

    pub fn resident_bytes(&self) -> u64 {
        self.store.resident_bytes() + self.berths.iter().map(Berth::collider_bytes).sum::<u64>()
    }

    pub fn count(&self, graph: &Graph, ledger: &mut Ledger) {
        self.store.count(ledger);
        ledger.land_nets = self
            .nets
            .iter()
            .filter(|net| graph.is_valid_handle(net.node))
            .count();
        ledger.land_colliders = self.berths.iter().map(|berth| berth.colliders(graph)).sum();
    }
}
