//! Puts home and the lands into the Fyrox scene, and takes lands out again. It decides nothing:
//! it carries out the effects of the rules' [`Machine`], and reports back how far each slot has got.

mod built;
mod colliders;
mod collision_groups;
mod depth;
mod dormancy;
mod drift;
mod entity_prefabs;
mod home;
mod island_prefabs;
pub mod kinds;
mod land_colliders;
mod node_count;
mod object_colliders;
mod pacing;
mod slot_scene;
mod view;
mod visual;
mod walls;

pub use colliders::collider_bytes;
pub use collision_groups::CollisionGroups;
pub use depth::{DepthSorter, EventSink, KindPreview};
pub use dormancy::DormantScript;
pub use view::{LandView, docking_of, thing_of};
pub use visual::land_shader;

use crate::{
    Frame, LandEvent, LandNet, Project,
    content::Store,
    scene::{instance::Surroundings, remove_node},
};
use built::Buildings;
use driftlands_rules::{
    Definitions, DockingEvent, DockingId, Effect, EventKind, Finding, LandInstance, Ledger,
    Machine, Point,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::pool::Handle,
    graph::SceneGraph,
    material::shader::ShaderResource,
    scene::{Scene, graph::Graph, node::Node},
};
use home::{HomeContent, HomeScene};
use island_prefabs::IslandPrefabs;
use kinds::Kinds;
use node_count::NodeCount;
use slot_scene::SlotScene;
use std::{mem, sync::Arc};

/// What home and every land are built with.
pub(crate) struct Supplies {
    definitions: Arc<Definitions>,
    shader: ShaderResource,
    pub kinds: Kinds,
    collision_groups: CollisionGroups,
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
    pub supplies: Supplies,
    /// Whether the game has set other collision groups since the last update.
    has_new_groups: bool,
    store: Store,
    home_content: HomeContent,
    /// The scene that all the nodes below are in.
    scene: Handle<Scene>,
    sorter: Handle<Node>,
    home: Option<HomeScene>,
    slots: Vec<SlotScene>,
    pub buildings: Buildings,
    pub surroundings: Surroundings,
    spawned: Vec<SpawnedLand>,
    node_count: NodeCount,
}

impl Stage {
    pub fn new(resources: &ResourceManager, project: &Project) -> Self {
        // The store comes first, because it points `resources` at the project.
        let store = Store::new(resources, project);
        Self {
            supplies: Supplies {
                definitions: project.definitions().clone(),
                shader: land_shader(),
                kinds: Kinds::default(),
                collision_groups: CollisionGroups::default(),
            },
            has_new_groups: false,
            store,
            home_content: HomeContent::new(resources, project),
            scene: Handle::NONE,
            sorter: Handle::NONE,
            home: None,
            slots: Vec::new(),
            buildings: Buildings::default(),
            surroundings: Surroundings::default(),
            spawned: Vec::new(),
            node_count: NodeCount::default(),
        }
    }

    pub fn is_home_ready(&self) -> bool {
        self.home.as_ref().is_some_and(HomeScene::is_ready)
    }

    /// Why home will never be in the scene.
    pub fn home_failure(&self) -> Option<&Finding> {
        match &self.home_content {
            HomeContent::Failed(finding) => Some(finding),
            _ => None,
        }
    }

    pub fn home_root(&self) -> Option<Handle<Node>> {
        Some(self.home.as_ref()?.root())
    }

    pub fn set_collision_groups(&mut self, groups: CollisionGroups) {
        self.supplies.collision_groups = groups;
        self.has_new_groups = true;
    }

    /// Whether home was built in another scene than that of `frame`, or in one that has been emptied.
    pub fn is_in_other_scene(&self, frame: &Frame) -> bool {
        self.home.is_some()
            && (self.scene != frame.scene
                || !DepthSorter::is_in(&frame.scenes[frame.scene].graph, self.sorter))
    }

    /// The scene that home was built in.
    pub fn scene(&self) -> Handle<Scene> {
        self.scene
    }

    /// Forgets all its nodes, having removed them from `graph` if that still exists.
    pub fn leave_scene(&mut self, mut graph: Option<&mut Graph>) {
        for slot in &mut self.slots {
            slot.leave_scene(graph.as_deref_mut());
        }
        let home = self.home.take();
        let buildings = mem::take(&mut self.buildings);
        if let Some(graph) = graph
            && let Some(home) = home
        {
            home.remove(graph);
            buildings.remove_all(graph);
            remove_node(graph, self.sorter);
            for spawned in &self.spawned {
                remove_node(graph, spawned.land_net);
            }
        }
        self.spawned.clear();
        self.node_count = NodeCount::default();
    }

    /// The work that needs no session: building home, and loading and unloading content.
    pub fn update_content(&mut self, frame: &mut Frame, real_ms: u64) {
        self.home_content.update(&mut self.supplies.kinds, real_ms);
        let scene = &mut frame.scenes[frame.scene];
        match &mut self.home {
            None => {
                if let Some(prefab) = self.home_content.prefab() {
                    self.scene = frame.scene;
                    let stowage = self.surroundings.stowage.clone();
                    self.sorter = DepthSorter::add_to(&mut scene.graph, stowage);
                    self.home = Some(HomeScene::new(prefab, &self.supplies, scene));
                }
            }
            Some(home) if !home.is_ready() => home.finish(&self.supplies, &mut scene.graph),
            Some(home) if self.has_new_groups => {
                self.has_new_groups = false;
                home.apply_collision_groups(&self.supplies, &mut scene.graph);
                for slot in &mut self.slots {
                    slot.apply_collision_groups(&self.supplies, &mut scene.graph);
                }
            }
            Some(_) => {}
        }
        self.store.update(frame.renderer.as_deref_mut(), real_ms);
    }

    /// Tells the sorter what is in the scene. Call it last in an update.
    pub fn update_sorter(&self, graph: &mut Graph) {
        if let Some(home) = &self.home {
            let of_lands = self.slots.iter().flat_map(SlotScene::tall_layers);
            let tall_layers = home.tall_layers().iter().chain(of_lands);
            DepthSorter::show(graph, self.sorter, tall_layers, self.views());
        }
    }

    /// Does a tick's share of building and removing each land, and tells the machine how far it got.
    pub fn advance_slots(&mut self, machine: &mut Machine, scene: &mut Scene) {
        self.slots.retain_mut(|slot| {
            let stays = slot.advance(machine, &mut self.store, &self.supplies, scene);
            if !stays {
                machine.driver().handle_released(slot.id);
            }
            stays
        });
    }

    /// Stows the things of each crowded island that no one is near, and restores the others.
    pub fn stow(&mut self, graph: &mut Graph) {
        self.surroundings.start_frame();
        let around = &self.surroundings;
        for slot in &mut self.slots {
            slot.stow(graph, around);
        }
        if let Some(home) = &mut self.home {
            home.things.stow(graph, Point::default(), around);
        }
    }

    /// Carries out the machine's effects, and makes the scene show its state. Each lifecycle event
    /// goes to `raise`, after the change that it tells of.
    pub fn apply_effects(
        &mut self,
        machine: &mut Machine,
        graph: &mut Graph,
        real_ms: u64,
        mut raise: impl FnMut(LandEvent),
    ) {
        while let Some(effect) = machine.driver().poll_effect() {
            match effect {
                Effect::TearDown(id) => {
                    if let Some(slot) = self.slot_mut(id) {
                        slot.start_teardown(graph);
                    }
                }
                Effect::Event(event) => {
                    self.apply_event(&event, machine, graph);
                    raise(self.with_nodes(event));
                }
                _ => {}
            }
        }
        self.spawned.retain(|spawned| spawned.land_net.is_some());
        self.store.start_loads(real_ms);

        for spawned in &self.spawned {
            if let Some(land) = machine.world().land(spawned.id)
                && let Ok(land_net) = graph.try_get_mut_of_type::<LandNet>(spawned.land_net)
            {
                land_net.copy_state(land);
            }
        }
        self.buildings.hear(machine, graph);
        for slot in &mut self.slots {
            slot.show(machine, graph, real_ms);
            slot.follow(machine, graph);
            let built = self.buildings.cells_of(Some(slot.id));
            slot.follow_built(&self.supplies, graph, built);
        }
        if let Some(home) = &mut self.home {
            home.follow(&self.supplies, graph, machine);
            home.follow_built(&self.supplies, graph, self.buildings.cells_of(None));
        }
    }

    fn apply_event(&mut self, event: &DockingEvent, machine: &Machine, graph: &mut Graph) {
        let id = event.docking;
        match event.kind {
            EventKind::PreloadStarted => {
                let hold = self.store.hold(&event.template);
                let mut slot = SlotScene::new(id, &event.template, hold);
                slot.start_colliders(machine, graph);
                self.slots.push(slot);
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
                if let Some(slot) = self.slots.iter_mut().find(|slot| slot.id == id) {
                    slot.activate(&self.supplies, graph);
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
    fn with_nodes(&self, event: DockingEvent) -> LandEvent {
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

    /// What stands on `land`, or on home for `None`.
    pub fn things_on(&self, land: Option<DockingId>) -> Option<&IslandPrefabs> {
        match land {
            Some(id) => self.slots.iter().find(|slot| slot.id == id)?.things(),
            None => Some(&self.home.as_ref()?.things),
        }
    }

    pub fn views(&self) -> impl Iterator<Item = LandView> + Clone {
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
    pub fn count(&mut self, graph: &mut Graph, ledger: &mut Ledger) {
        self.store.count(ledger);
        // Until then, it would not notice a change of scene.
        if self.home.is_some() {
            self.node_count.count(graph, ledger);
        }
    }
}
