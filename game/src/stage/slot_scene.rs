//! What one slot has in the scene: its land's prefab and colliders, from preload to release.

use super::{
    LandView, Supplies,
    built::BuiltCells,
    depth::TallLayer,
    dormancy::Dormancy,
    drift::Drift,
    island_prefabs::IslandPrefabs,
    land_colliders::LandColliders,
    pacing::{self, Pacing},
    visual::Visual,
};
use crate::{
    content::{Hold, Store},
    scene::{instance::Surroundings, remove_node},
};
use driftlands_rules::{Cell, DockingId, LandInstance, Machine, Slot, TemplateId, defs::Socket};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{Scene, graph::Graph, node::Node},
};

/// A land that docks within this much world time has its textures uploaded whole, and comes into the
/// scene in the tick that finds it loaded.
const URGENT_MS: u64 = 1_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// It waits for its prefab.
    Loading,
    /// Its prefab comes into the scene in the next tick, which has no load to end.
    Loaded,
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

/// A land's prefab in the scene, and what stands on it.
struct LandNodes {
    visual: Visual,
    things: IslandPrefabs,
    dormancy: Dormancy,
    drift: Drift,
}

pub struct SlotScene {
    pub id: DockingId,
    template: TemplateId,
    hold: Hold,
    phase: Phase,
    /// `None` until the prefab has loaded.
    nodes: Option<LandNodes>,
    /// `None` for a land that does not fit its socket.
    colliders: Option<LandColliders>,
    pacing: Pacing,
    /// How many nodes each tick of the teardown removes.
    removals_per_tick: usize,
}

impl SlotScene {
    pub fn new(id: DockingId, template: &TemplateId, hold: Hold) -> Self {
        Self {
            id,
            template: template.clone(),
            hold,
            phase: Phase::Loading,
            nodes: None,
            colliders: None,
            pacing: Pacing::default(),
            removals_per_tick: usize::MAX,
        }
    }

    pub fn collider_count(&self) -> usize {
        self.colliders.as_ref().map_or(0, LandColliders::count)
    }

    /// Adds the body that its colliders go on, and a tick's share of them if it has docked already.
    pub fn start_colliders(&mut self, machine: &Machine, graph: &mut Graph) {
        let Some((socket, offset)) = self.placement(machine) else {
            return;
        };
        let colliders = LandColliders::new(graph, self.id, &self.name(), socket, offset);
        self.colliders = Some(colliders);
        if machine.world().land(self.id).is_some() {
            self.build_colliders(machine, graph);
        }
    }

    fn name(&self) -> String {
        format!("Land {}", self.template)
    }

    /// Its socket, and where it lies when it is docked there.
    fn placement<'a>(&self, machine: &'a Machine) -> Option<(&'a Socket, Cell)> {
        let definitions = machine.world().definitions();
        let socket = definitions
            .config()
            .sockets
            .get(usize::from(self.id.socket))?;
        Some((socket, definitions.offset(&self.template, self.id.socket)?))
    }

    /// Does this tick's share of the work. Gives `false` once the land has left the scene.
    pub fn advance(
        &mut self,
        machine: &mut Machine,
        store: &mut Store,
        supplies: &Supplies,
        scene: &mut Scene,
    ) -> bool {
        if let Some(nodes) = &mut self.nodes {
            nodes.visual.remove_markers(&mut scene.graph);
        }
        match self.phase {
            Phase::Loading | Phase::Loaded => {
                self.wait_for_prefab(machine, store, supplies, scene);
                // A land that has docked already is built while it loads.
                if machine.world().land(self.id).is_some() {
                    self.build(machine, scene);
                }
            }
            Phase::Building => self.build(machine, scene),
            Phase::Activated => {
                self.phase = Phase::Published;
                machine.driver().handle_published(self.id);
            }
            Phase::Built | Phase::Published => {}
            Phase::TearingDown => return !self.tear_down(&mut scene.graph),
        }
        true
    }

    fn wait_for_prefab(
        &mut self,
        machine: &mut Machine,
        store: &mut Store,
        supplies: &Supplies,
        scene: &mut Scene,
    ) {
        let is_urgent = self.dock_ms(machine) <= machine.world().now_ms() + URGENT_MS;
        if is_urgent {
            store.hurry(&self.hold);
        }
        match store.prefab(&self.hold, self.is_overdue(machine)) {
            Some(Ok(prefab)) => {
                if self.phase == Phase::Loading {
                    self.phase = Phase::Loaded;
                    machine.driver().handle_loaded(self.id);
                    if !is_urgent {
                        return;
                    }
                }
                let prefab = prefab.clone();
                let spares = store.take_spare_tile_sets(&self.hold);
                let visual = Visual::new(&prefab, &self.name(), spares, &supplies.shader, scene);
                self.furnish(visual, machine, supplies, &mut scene.graph);
            }
            Some(Err(cause)) => machine.driver().handle_load_failed(self.id, cause),
            None => {}
        }
    }

    /// When it docks. That is now, if it has docked ahead of this machine's clock.
    fn dock_ms(&self, machine: &Machine) -> u64 {
        match find_slot(machine, self.id) {
            Some(slot) if machine.world().land(self.id).is_none() => slot.docking().dock_ms,
            _ => machine.world().now_ms(),
        }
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

    /// Plans what stands on the land, whose prefab has just come into the scene as `visual`.
    fn furnish(
        &mut self,
        visual: Visual,
        machine: &mut Machine,
        supplies: &Supplies,
        graph: &mut Graph,
    ) {
        let definitions = machine.world().definitions();
        let land = definitions.land(&self.template);
        let (Some((socket, offset)), Some(land)) = (self.placement(machine), land) else {
            remove_node(graph, visual.root);
            machine
                .driver()
                .handle_load_failed(self.id, "it has no dock for its socket");
            return;
        };
        let kinds = &supplies.kinds;
        let mut things = IslandPrefabs::new(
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
            drift: Drift::new(offset, socket.side),
        });
        self.phase = Phase::Building;
    }

    /// Adds this tick's pieces: the colliders, and then the kinds' prefabs.
    fn build(&mut self, machine: &mut Machine, scene: &mut Scene) {
        let pieces_over = self.build_colliders(machine, &mut scene.graph);
        let (Some(pieces), Some(nodes)) = (pieces_over, &mut self.nodes) else {
            return;
        };
        for root in nodes.things.build(scene, pieces) {
            nodes.dormancy.put_to_sleep(&mut scene.graph, root);
        }
        if nodes.things.planned_count() == 0 {
            self.phase = Phase::Built;
            machine.driver().handle_built(self.id);
        }
    }

    /// Spends this tick's pieces on the colliders. Once all are built, it gives the pieces left over.
    fn build_colliders(&mut self, machine: &Machine, graph: &mut Graph) -> Option<usize> {
        let dock_ms = self.dock_ms(machine);
        let world = machine.world();
        let cells = &world.definitions().land(&self.template)?.cells;
        let instances = self.things().map_or(0, IslandPrefabs::planned_count);
        let colliders = self.colliders.as_mut()?;
        let left = colliders.pieces_left(cells);
        let pieces = self
            .pacing
            .pieces(left + instances, world.now_ms(), dock_ms);
        colliders.build(graph, cells, pieces);
        pieces.checked_sub(left)
    }

    /// Removes a tick's share of the nodes, and says whether all are gone.
    fn tear_down(&mut self, graph: &mut Graph) -> bool {
        let count = self.removals_per_tick;
        if let Some(nodes) = &mut self.nodes {
            if !nodes.things.dismantle(graph, count) {
                // The scripts of those that are left must not run on.
                if let Ok(root) = graph.try_get_node_mut(nodes.visual.root)
                    && root.is_enabled()
                {
                    root.set_enabled(false);
                    graph.update_hierarchical_data_for_descendants(nodes.visual.root);
                }
                return false;
            }
            if graph.is_valid_handle(nodes.visual.root) {
                remove_node(graph, nodes.visual.root);
                return false;
            }
        }
        self.colliders
            .as_mut()
            .is_none_or(|colliders| colliders.dismantle(graph, count))
    }

    /// Forgets its nodes, having removed them from `graph` if that still exists.
    pub fn leave_scene(&mut self, graph: Option<&mut Graph>) {
        if let Some(graph) = graph {
            while !self.tear_down(graph) {}
        }
        self.nodes = None;
        self.colliders = None;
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
            nodes.things.wake();
        }
    }

    pub fn apply_collision_groups(&mut self, supplies: &Supplies, graph: &mut Graph) {
        if let Some(colliders) = &mut self.colliders
            && matches!(self.phase, Phase::Activated | Phase::Published)
        {
            colliders.set_groups(graph, Some(supplies.collision_groups));
        }
    }

    /// Takes collision and sound away at once. The nodes go from the next tick on, after the game has heard.
    pub fn start_teardown(&mut self, graph: &mut Graph) {
        self.phase = Phase::TearingDown;
        let mut node_count = self.collider_count();
        if let Some(colliders) = &mut self.colliders {
            colliders.set_groups(graph, None);
        }
        if let Some(nodes) = &mut self.nodes {
            nodes.dormancy.silence(graph);
            node_count += nodes.things.instance_count();
        }
        self.removals_per_tick = pacing::removals_per_tick(node_count);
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
        if let Some(colliders) = &mut self.colliders {
            colliders.follow(graph, machine.world());
        }
        if let Some(nodes) = &mut self.nodes {
            nodes.things.follow(graph, machine.world());
        }
    }

    /// Makes the walls match what is `built` on the land.
    pub fn follow_built(&mut self, supplies: &Supplies, graph: &mut Graph, built: &mut BuiltCells) {
        let land = supplies.definitions.land(&self.template);
        let (Some(land), Some(colliders)) = (land, &mut self.colliders) else {
            return;
        };
        let (walkable, groups) = (&land.cells.walkable, supplies.collision_groups);
        if matches!(self.phase, Phase::Activated | Phase::Published) {
            colliders.follow_built(graph, walkable, built, groups);
        }
    }

    pub fn things(&self) -> Option<&IslandPrefabs> {
        Some(&self.nodes.as_ref()?.things)
    }

    /// Stows or restores each thing on the land.
    pub fn stow(&mut self, graph: &mut Graph, around: &Surroundings) {
        if let Some(nodes) = &mut self.nodes
            && let Some(look) = nodes.visual.look()
        {
            nodes.things.stow(graph, look.at, around);
        }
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
        self.colliders.as_ref().map_or(0, LandColliders::bytes)
    }
}

fn find_slot(machine: &Machine, id: DockingId) -> Option<&Slot> {
    machine.slots().iter().find(|slot| slot.docking().id == id)
}
