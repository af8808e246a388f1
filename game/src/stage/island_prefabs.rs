//! The nodes that stand for one island's objects, harvestable nodes, scatter and enemies.

use super::kinds::{self, Kinds};
use crate::{
    Flipbook, LandObject, SortingGroup,
    scene::flipbook::ClipFollower,
    scene::{remove_node, sorting_group::Wrapped},
};
use driftlands_rules::{
    DockingId, LandInstance, ObjectId, Point, Thing, World,
    defs::{Band, Object},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{Scene, graph::Graph, node::Node},
};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

#[derive(Clone, Copy)]
enum Role {
    Object(ObjectId),
    Node(u16),
    Scatter(usize),
    Enemy(u16),
}

/// An instance that is still to be made.
struct Planned {
    prefab: ModelResource,
    role: Role,
    /// In the island's own grid.
    at: Point,
}

/// An instance, with the state that its flipbooks were last told of.
struct Shown<State> {
    root: Handle<Node>,
    state: Option<State>,
}

pub struct IslandPrefabs {
    /// `None` for home.
    land: Option<DockingId>,
    root: Handle<Node>,
    planned: VecDeque<Planned>,
    /// Every instance, but for the enemies.
    made: Vec<Handle<Node>>,
    /// The state of an object is its clip.
    objects: BTreeMap<ObjectId, Shown<ClipFollower>>,
    /// The state of a node is its swings.
    nodes: BTreeMap<u16, Shown<u16>>,
    /// Each waits, disabled, for its entity.
    enemies: BTreeMap<u16, Handle<Node>>,
}

impl IslandPrefabs {
    /// Gives each object's node under `root` a sorting group, and plans a prefab for each of `objects`.
    pub fn new(
        graph: &mut Graph,
        land: Option<DockingId>,
        root: Handle<Node>,
        objects: &[Object],
        kinds: &Kinds,
    ) -> Self {
        let mut things = Self {
            land,
            root,
            planned: VecDeque::new(),
            made: Vec::new(),
            objects: BTreeMap::new(),
            nodes: BTreeMap::new(),
            enemies: BTreeMap::new(),
        };
        let placed_by_hand = things.adopt_object_nodes(graph, kinds);
        for object in objects {
            let id = ObjectId::new(land, &object.id);
            if !placed_by_hand.contains(&id) {
                things.plan(kinds, &object.kind, Role::Object(id), object.middle());
            }
        }
        things
    }

    /// Gives the objects whose node is an instance of their kind's prefab already.
    fn adopt_object_nodes(&mut self, graph: &mut Graph, kinds: &Kinds) -> BTreeSet<ObjectId> {
        let mut placed_by_hand = BTreeSet::new();
        let handles: Vec<_> = graph.traverse_handle_iter(self.root).skip(1).collect();
        for handle in handles {
            let node = &graph[handle];
            let Some(script) = node.try_get_script::<LandObject>() else {
                continue;
            };
            let id = ObjectId::new(self.land, &script.id_on(node.name()));
            if let Some(prefab) = kinds.get(script.kind.trim())
                && node.root_resource().as_ref() == Some(prefab)
            {
                placed_by_hand.insert(id);
            }
            SortingGroup::wrap(graph, handle, self.wrapped(Role::Object(id)));
            self.objects.insert(id, Shown::new(handle));
        }
        placed_by_hand
    }

    /// Plans a prefab for all that the seed has put on the land.
    pub fn plan_layout(&mut self, layout: &LandInstance, bands: &[Band], kinds: &Kinds) {
        for (index, pick) in (0..).zip(&layout.nodes) {
            let kind = bands[pick.band as usize].node_of(pick).kind;
            self.plan(kinds, kind, Role::Node(index), pick.cell.centre());
        }
        for (index, pick) in layout.scatter.iter().enumerate() {
            let kind = &bands[pick.band as usize].id;
            self.plan(kinds, kind, Role::Scatter(index), pick.cell.centre());
        }
        for (index, enemy) in (0..).zip(&layout.enemies) {
            self.plan(kinds, &enemy.kind, Role::Enemy(index), enemy.cell.centre());
        }
    }

    fn plan(&mut self, kinds: &Kinds, kind: &str, role: Role, at: Point) {
        if let Some(prefab) = kinds.get(kind) {
            let prefab = prefab.clone();
            self.planned.push_back(Planned { prefab, role, at });
        }
    }

    /// The instances that have yet to be made.
    pub fn planned_count(&self) -> usize {
        self.planned.len()
    }

    pub fn instance_count(&self) -> usize {
        self.made.len() + self.enemies.len()
    }

    /// Makes up to `count` of the planned instances, and gives those that it put on the island.
    pub fn build(&mut self, scene: &mut Scene, count: usize) -> &[Handle<Node>] {
        let made_before = self.made.len();
        for _ in 0..count {
            let Some(Planned { prefab, role, at }) = self.planned.pop_front() else {
                break;
            };
            let wrapped = self.wrapped(role);
            if let Role::Enemy(index) = role {
                let root = kinds::instantiate_unplaced(&prefab, scene, wrapped);
                self.enemies.insert(index, root);
                continue;
            }
            let root = kinds::instantiate(&prefab, scene, self.root, at, wrapped);
            self.made.push(root);
            match role {
                Role::Object(id) => _ = self.objects.insert(id, Shown::new(root)),
                Role::Node(index) => _ = self.nodes.insert(index, Shown::new(root)),
                Role::Scatter(index) => Flipbook::play(&mut scene.graph, root, index),
                Role::Enemy(_) => {}
            }
        }
        &self.made[made_before..]
    }

    fn wrapped(&self, role: Role) -> Wrapped {
        let thing = match role {
            Role::Object(id) => Some(Thing::Object(id)),
            Role::Node(index) => self.land.map(|land| Thing::Node { land, index }),
            Role::Scatter(_) | Role::Enemy(_) => None,
        };
        Wrapped {
            land: self.land,
            thing,
        }
    }

    /// Hands over the instance that waits for enemy `index`. If it is not made yet, it never will be.
    pub fn take_enemy(&mut self, index: u16) -> Option<Handle<Node>> {
        let root = self.enemies.remove(&index);
        // The enemies are planned last, so this search is short.
        let is_this =
            |planned: &Planned| matches!(planned.role, Role::Enemy(other) if other == index);
        if root.is_none()
            && let Some(place) = self.planned.iter().rposition(is_this)
        {
            self.planned.remove(place);
        }
        root
    }

    pub fn object(&self, id: ObjectId) -> Option<Handle<Node>> {
        Some(self.objects.get(&id)?.root)
    }

    pub fn node(&self, index: u16) -> Option<Handle<Node>> {
        Some(self.nodes.get(&index)?.root)
    }

    /// Has each flipbook show its object's clip, or its node's wear.
    pub fn follow(&mut self, graph: &mut Graph, world: &World) {
        if let Some(id) = self.land {
            // A land that has left has no values, and must not be seen to shut its chests.
            let Some(land) = world.land(id) else {
                return;
            };
            let bands = &world.definitions().config().bands;
            for (&index, shown) in &mut self.nodes {
                let swings = land.swings()[usize::from(index)];
                if shown.state.replace(swings) != Some(swings) {
                    let node = &land.instance().nodes[usize::from(index)];
                    let whole = bands[node.band as usize].node_of(node).swings;
                    let choose = |clips| clip_of_wear(swings, whole, clips);
                    Flipbook::play_chosen(graph, shown.root, choose);
                }
            }
        }
        for (&id, shown) in &mut self.objects {
            let lasting = || world.value(world.lasting(id), Flipbook::CLIP_NAME);
            let name = || world.value(id, Flipbook::CLIP_NAME).or_else(lasting);
            let clips = shown.state.get_or_insert_default();
            clips.show(graph, shown.root, world.clip_of(id), name);
        }
    }

    /// Removes up to `count` instances, and says whether all are gone.
    pub fn dismantle(&mut self, graph: &mut Graph, count: usize) -> bool {
        for _ in 0..count {
            let enemy = || self.enemies.pop_last().map(|(_, root)| root);
            let Some(root) = self.made.pop().or_else(enemy) else {
                return true;
            };
            remove_node(graph, root);
        }
        self.made.is_empty() && self.enemies.is_empty()
    }
}

impl<State> Shown<State> {
    fn new(root: Handle<Node>) -> Self {
        Self { root, state: None }
    }
}

/// Which of `clips` shows a node that has `swings` left of `whole`.
fn clip_of_wear(swings: u16, whole: u16, clips: usize) -> usize {
    if swings == 0 {
        return clips - 1;
    }
    let taken = usize::from(whole.saturating_sub(swings));
    (taken * clips.saturating_sub(2)).div_ceil(whole.into())
}
