//! What one slot has in the scene: its land's prefab and colliders, from preload to release.

use super::{
    LandView, Supplies, colliders::Coast, depth::TallLayer, dormancy::Dormancy, drift::Drift,
    island_things::IslandThings, object_colliders::ObjectColliders, visual::Visual, walls::Opening,
};
use crate::{
    content::{Hold, Store},
    scene::remove_node,
};
use driftlands_rules::{DockingId, LandInstance, Machine, Slot, TemplateId};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{Scene, graph::Graph, node::Node},
};

/// Wall triangles to build in a tick: a fraction of a millisecond's work.
const TRIANGLES_PER_TICK: usize = 400;
/// The same for a land that docks within [`URGENT_MS`], or is late.
const URGENT_TRIANGLES_PER_TICK: usize = 24 * TRIANGLES_PER_TICK;
/// Building an object's box is about as much work as this many triangles.
const TRIANGLES_PER_BOX: usize = 25;
/// The same for an instance of a kind's prefab.
const TRIANGLES_PER_INSTANCE: usize = 100;
const URGENT_MS: u64 = 2_000;
/// Colliders to remove in a tick. The largest land is gone within a second.
const REMOVALS_PER_TICK: usize = 32;
const BOX_REMOVALS_PER_TICK: usize = 256;
const INSTANCE_REMOVALS_PER_TICK: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// It waits for its prefab.
    Loading,
    /// Its prefab is in the scene, and its colliders and its kinds' prefabs are being added.
    Building,
    /// It is whole, collides with nothing, and waits to dock.
    Built,
    /// Its colliders are solid, and the physics step that takes that in is still to come.
    Activated,
    /// The physics world has its colliders, and the machine has been told.
    Published,
    /// Its nodes are being removed.
    TearingDown,
}

/// A land that is in the scene.
struct LandNodes {
    visual: Visual,
    things: IslandThings,
    dormancy: Dormancy,
    coast: Coast,
    objects: ObjectColliders,
    drift: Drift,
}

pub struct SlotScene {
    pub id: DockingId,
    template: TemplateId,
    hold: Hold,
    phase: Phase,
    /// `None` until the prefab has loaded.
    nodes: Option<LandNodes>,
}

impl SlotScene {
    pub fn new(id: DockingId, template: &TemplateId, hold: Hold) -> Self {
        Self {
            id,
            template: template.clone(),
            hold,
            phase: Phase::Loading,
            nodes: None,
        }
    }

    pub fn is_building(&self) -> bool {
        self.phase == Phase::Building
    }

    /// Does this tick's share of the work. Gives `false` once the land has left the scene.
    pub fn advance(
        &mut self,
        machine: &mut Machine,
        store: &Store,
        supplies: &Supplies,
        scene: &mut Scene,
    ) -> bool {
        match self.phase {
            Phase::Loading => match store.prefab(&self.hold, self.is_overdue(machine)) {
                Some(Ok(prefab)) => self.instantiate(prefab, machine, supplies, scene),
                Some(Err(cause)) => machine.handle_load_failed(self.id, cause),
                None => {}
            },
            Phase::Building => self.build(machine, scene),
            Phase::Activated => {
                self.phase = Phase::Published;
                machine.handle_published(self.id);
            }
            Phase::Built | Phase::Published => {}
            Phase::TearingDown => return !self.tear_down(&mut scene.graph),
        }
        true
    }

    /// Whether the land's stay is half over. A failed load is not tried again then: on a fast tide
    /// the land could be gone before the retries end, and the failure would never be reported.
    fn is_overdue(&self, machine: &Machine) -> bool {
        let world = machine.world();
        let Some(land) = world.land(self.id) else {
            return false;
        };
        let docking = land.docking();
        world.now_ms() >= docking.dock_ms.midpoint(docking.close_ms)
    }

    fn instantiate(
        &mut self,
        prefab: &ModelResource,
        machine: &mut Machine,
        supplies: &Supplies,
        scene: &mut Scene,
    ) {
        let definitions = machine.world().definitions();
        let socket = definitions
            .config()
            .sockets
            .get(usize::from(self.id.socket));
        let offset = definitions.offset(&self.template, self.id.socket);
        let land = definitions.land(&self.template);
        let (Some(socket), Some(offset), Some(land)) = (socket, offset, land) else {
            machine.handle_load_failed(self.id, "it has no dock for its socket");
            return;
        };
        let dock = Opening {
            middle: socket.anchor.toward(socket.side) - offset,
            side: socket.dock_side(),
        };
        let name = format!("Land {}", self.template);
        let visual = Visual::new(prefab, &name, &supplies.shader, scene);
        let graph = &mut scene.graph;
        let kinds = &supplies.kinds;
        let mut things = IslandThings::new(
            graph,
            Some(self.id),
            visual.root,
            &land.cells.objects,
            kinds,
        );
        if !kinds.is_empty() {
            let bands = &definitions.config().bands;
            let seed = self.id.variation_seed(machine.world().schedule().seed());
            let layout = LandInstance::new(bands, &land.template, &land.cells, seed);
            things.plan_layout(&layout, bands, kinds);
        }
        let mut dormancy = Dormancy::default();
        dormancy.put_to_sleep(graph, visual.root);
        self.nodes = Some(LandNodes {
            visual,
            things,
            dormancy,
            coast: Coast::of_land(graph, &name, offset, dock),
            objects: ObjectColliders::new(Some(self.id)),
            drift: Drift::new(offset, socket.side),
        });
        self.phase = Phase::Building;
        machine.handle_loaded(self.id);
    }

    fn build(&mut self, machine: &mut Machine, scene: &mut Scene) {
        let Some(nodes) = &mut self.nodes else { return };
        nodes.visual.remove_markers(&mut scene.graph);
        let world = machine.world();
        let budget = match find_slot(machine, self.id) {
            Some(slot) if slot.docking().dock_ms <= world.now_ms() + URGENT_MS => {
                URGENT_TRIANGLES_PER_TICK
            }
            _ => TRIANGLES_PER_TICK,
        };
        let Some(land) = world.definitions().land(&self.template) else {
            return;
        };
        if !nodes.things.is_whole() {
            for &root in nodes.things.build(scene, budget / TRIANGLES_PER_INSTANCE) {
                nodes.dormancy.put_to_sleep(&mut scene.graph, root);
            }
            // A land with time to spare does one job a tick.
            if budget == TRIANGLES_PER_TICK {
                return;
            }
        }
        let graph = &mut scene.graph;
        let cells = &land.cells;
        let is_whole = nodes.coast.build(graph, &cells.walkable, budget)
            && nodes.objects.build(
                graph,
                &mut nodes.coast,
                &cells.objects,
                budget / TRIANGLES_PER_BOX,
            );
        if is_whole && nodes.things.is_whole() {
            self.phase = Phase::Built;
            machine.handle_built(self.id);
        }
    }

    /// Removes a tick's share of the nodes, and says whether all are gone.
    fn tear_down(&mut self, graph: &mut Graph) -> bool {
        let Some(nodes) = &mut self.nodes else {
            return true;
        };
        if !nodes.things.dismantle(graph, INSTANCE_REMOVALS_PER_TICK) {
            // The scripts of those that are left must not run on.
            if let Ok(root) = graph.try_get_node_mut(nodes.visual.root)
                && root.is_enabled()
            {
                root.set_enabled(false);
                graph.update_hierarchical_data_for_descendants(nodes.visual.root);
            }
            return false;
        }
        remove_node(graph, nodes.visual.root);
        nodes.objects.dismantle(graph, BOX_REMOVALS_PER_TICK)
            && nodes.coast.dismantle(graph, REMOVALS_PER_TICK)
    }

    /// Forgets its nodes, having removed them from `graph` if that still exists.
    pub fn leave_scene(&mut self, graph: Option<&mut Graph>) {
        if let Some(graph) = graph {
            while !self.tear_down(graph) {}
        }
        self.nodes = None;
    }

    /// Makes the land's colliders solid, and wakes its scripts and sounds where it docks.
    pub fn activate(&mut self, supplies: &Supplies, graph: &mut Graph) {
        self.phase = Phase::Activated;
        self.apply_collision_groups(supplies, graph);
        if let Some(nodes) = &mut self.nodes {
            // Scripts run before Fyrox's own update of the graph, and must find the land in place.
            nodes.visual.show(graph, nodes.drift.at_pier(1.0));
            graph.update_hierarchical_data_for_descendants(nodes.visual.root);
            nodes.dormancy.wake(graph);
        }
    }

    pub fn apply_collision_groups(&mut self, supplies: &Supplies, graph: &mut Graph) {
        if let Some(nodes) = &mut self.nodes
            && matches!(self.phase, Phase::Activated | Phase::Published)
        {
            let groups = supplies.collision_groups;
            nodes.coast.set_groups(graph, Some(groups.coast));
            nodes.objects.set_groups(graph, Some(groups.objects));
        }
    }

    /// Takes collision and sound away at once. The nodes go from the next tick on, after the game has heard.
    pub fn start_teardown(&mut self, graph: &mut Graph) {
        self.phase = Phase::TearingDown;
        if let Some(nodes) = &mut self.nodes {
            nodes.coast.set_groups(graph, None);
            nodes.objects.set_groups(graph, None);
            nodes.dormancy.silence(graph);
        }
    }

    /// Moves, tints and fades the prefab to match the slot's state.
    pub fn show(&mut self, machine: &Machine, graph: &mut Graph, real_ms: u64) {
        if let Some(nodes) = &mut self.nodes
            && let Some(slot) = find_slot(machine, self.id)
        {
            let look = nodes.drift.look(slot, machine.world(), real_ms);
            nodes.visual.show(graph, look);
        }
    }

    /// Makes the land's objects and nodes match the world.
    pub fn follow(&mut self, machine: &Machine, graph: &mut Graph) {
        if let Some(nodes) = &mut self.nodes {
            nodes.objects.follow(graph, machine.world());
            nodes.things.follow(graph, machine.world());
        }
    }

    pub fn things(&self) -> Option<&IslandThings> {
        Some(&self.nodes.as_ref()?.things)
    }

    /// The instance that was made in the preload for enemy `index`.
    pub fn take_enemy(&mut self, index: u16) -> Option<Handle<Node>> {
        self.nodes.as_mut()?.things.take_enemy(index)
    }

    pub fn tall_layers(&self) -> &[TallLayer] {
        self.nodes
            .as_ref()
            .map_or(&[], |nodes| &nodes.visual.tall_layers)
    }

    pub fn root(&self) -> Handle<Node> {
        self.nodes
            .as_ref()
            .map_or(Handle::NONE, |nodes| nodes.visual.root)
    }

    pub fn view(&self) -> Option<LandView> {
        let look = self.nodes.as_ref()?.visual.look()?;
        Some(LandView {
            docking: self.id,
            root: self.root(),
            offset: look.at,
            closed: look.closed,
            presence: look.presence,
        })
    }

    pub fn collider_bytes(&self) -> u64 {
        self.nodes.as_ref().map_or(0, |nodes| nodes.coast.bytes)
    }
}

fn find_slot(machine: &Machine, id: DockingId) -> Option<&Slot> {
    machine.slots().iter().find(|slot| slot.docking().id == id)
}
