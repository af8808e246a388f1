//! What one slot has in the scene: its land's prefab and colliders, from preload to release.

use super::{
    LandView, Supplies,
    built::{BuiltCells, BuiltWalls},
    colliders::Coast,
    depth::TallLayer,
    dormancy::Dormancy,
    drift::Drift,
    island_prefabs::IslandPrefabs,
    object_colliders::ObjectColliders,
    pacing::{self, BOXES_PER_PIECE, Pacing},
    visual::Visual,
    walls::Opening,
};
use crate::{
    content::{Hold, Store},
    scene::remove_node,
};
use driftlands_rules::{Cell, DockingId, LandInstance, Machine, Slot, TemplateId, defs::Socket};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{Scene, graph::Graph, node::Node},
};

/// A land that docks within this much world time has its textures uploaded whole.
const URGENT_MS: u64 = 1_000;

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

/// A land's prefab in the scene, and what stands on it.
struct LandNodes {
    visual: Visual,
    things: IslandPrefabs,
    dormancy: Dormancy,
    drift: Drift,
}

/// They come from `cells.json`, so they need not wait for the prefab.
struct LandColliders {
    coast: Coast,
    built: BuiltWalls,
    objects: ObjectColliders,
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
        match &self.colliders {
            Some(LandColliders { coast, objects, .. }) => {
                coast.collider_count() + objects.collider_count()
            }
            None => 0,
        }
    }

    /// Adds the body that its colliders go on. Fyrox needs a tick before that takes any.
    pub fn add_body(&mut self, machine: &Machine, graph: &mut Graph) {
        let Some((socket, offset)) = self.placement(machine) else {
            return;
        };
        let dock = Opening {
            middle: socket.anchor.toward(socket.side) - offset,
            side: socket.dock_side(),
        };
        self.colliders = Some(LandColliders {
            coast: Coast::of_land(graph, &self.name(), offset, dock),
            built: BuiltWalls::new(offset),
            objects: ObjectColliders::new(Some(self.id)),
        });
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
            Phase::Loading => {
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
        if self.dock_ms(machine) <= machine.world().now_ms() + URGENT_MS {
            store.hurry(&self.hold);
        }
        match store.prefab(&self.hold, self.is_overdue(machine)) {
            Some(Ok(prefab)) => {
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
        machine.driver().handle_loaded(self.id);
    }

    /// Adds this tick's pieces: the coast, then the objects' colliders, then the kinds' prefabs.
    fn build(&mut self, machine: &mut Machine, scene: &mut Scene) {
        let dock_ms = self.dock_ms(machine);
        let world = machine.world();
        let land = world.definitions().land(&self.template);
        let (Some(land), Some(LandColliders { coast, objects, .. })) = (land, &mut self.colliders)
        else {
            return;
        };
        let cells = &land.cells;
        let chunks = coast.chunks_left(&cells.walkable);
        let boxes = objects
            .objects_left(&cells.objects)
            .div_ceil(BOXES_PER_PIECE);
        let instances = self
            .nodes
            .as_ref()
            .map_or(0, |nodes| nodes.things.planned_count());
        let remaining = chunks + boxes + instances;
        let pieces = self.pacing.pieces(remaining, world.now_ms(), dock_ms);

        let graph = &mut scene.graph;
        coast.build(graph, &cells.walkable, pieces);
        let box_count = pieces.saturating_sub(chunks) * BOXES_PER_PIECE;
        objects.build(graph, coast, &cells.objects, box_count);
        let Some(nodes) = &mut self.nodes else { return };
        for &root in nodes
            .things
            .build(scene, pieces.saturating_sub(chunks + boxes))
        {
            nodes.dormancy.put_to_sleep(&mut scene.graph, root);
        }
        if pieces >= remaining {
            self.phase = Phase::Built;
            machine.driver().handle_built(self.id);
        }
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
        let Some(LandColliders { coast, objects, .. }) = &mut self.colliders else {
            return true;
        };
        objects.dismantle(graph, count) && coast.dismantle(graph, count)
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
        }
    }

    pub fn apply_collision_groups(&mut self, supplies: &Supplies, graph: &mut Graph) {
        if let Some(colliders) = &mut self.colliders
            && matches!(self.phase, Phase::Activated | Phase::Published)
        {
            let groups = supplies.collision_groups;
            colliders.coast.set_groups(graph, Some(groups));
            colliders.objects.set_groups(graph, Some(groups.objects));
        }
    }

    /// Takes collision and sound away at once. The nodes go from the next tick on, after the game has heard.
    pub fn start_teardown(&mut self, graph: &mut Graph) {
        self.phase = Phase::TearingDown;
        let mut node_count = self.collider_count();
        if let Some(LandColliders { coast, objects, .. }) = &mut self.colliders {
            coast.set_groups(graph, None);
            objects.set_groups(graph, None);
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
            colliders.objects.follow(graph, machine.world());
        }
        if let Some(nodes) = &mut self.nodes {
            nodes.things.follow(graph, machine.world());
        }
    }

    /// Makes the walls match what is `built` on the land, and says whether that changed any.
    pub fn follow_built(
        &mut self,
        supplies: &Supplies,
        graph: &mut Graph,
        built: &mut BuiltCells,
    ) -> bool {
        let land = supplies.definitions.land(&self.template);
        let (Some(land), Some(colliders)) = (land, &mut self.colliders) else {
            return false;
        };
        let (walkable, groups) = (&land.cells.walkable, supplies.collision_groups);
        matches!(self.phase, Phase::Activated | Phase::Published)
            && (colliders.built).follow(graph, &mut colliders.coast, walkable, built, groups)
    }

    pub fn things(&self) -> Option<&IslandPrefabs> {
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
        self.colliders
            .as_ref()
            .map_or(0, |colliders| colliders.coast.bytes)
    }
}

fn find_slot(machine: &Machine, id: DockingId) -> Option<&Slot> {
    machine.slots().iter().find(|slot| slot.docking().id == id)
}
