//! The nodes that stand for one island's objects, harvestable nodes, scatter and enemies.

use super::kinds::{self, Kinds};
use crate::{
    Flipbook, LandObject, SortingGroup,
    scene::{
        flipbook::ClipFollower,
        instance::{CROWD, Instance, Surroundings},
        prefab::transform_in_prefab,
        remove_node,
        sorting_group::Wrapped,
        space::from_world,
    },
};
use driftlands_rules::{
    DockingId, Land, LandInstance, ObjectId, Point, Thing, World,
    defs::{Band, Object},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{Scene, graph::Graph, node::Node},
};
use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    mem,
};

#[derive(Clone, Copy)]
enum Role {
    Object(ObjectId),
    /// With the swings that it has when it is whole.
    Node(u16, u16),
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

struct Placed {
    instance: Instance,
    /// In the island's own grid.
    at: Point,
}

/// One of the placed things, with the state that its flipbooks were last told of.
struct Shown<State> {
    index: usize,
    state: State,
}

pub struct IslandPrefabs {
    /// `None` for home.
    land: Option<DockingId>,
    root: Handle<Node>,
    planned: VecDeque<Planned>,
    /// The nodes that the designer marked as objects, and then every instance but for the enemies.
    placed: Vec<Placed>,
    marked_count: usize,
    is_crowd: bool,
    /// The state of an object is its clip.
    objects: BTreeMap<ObjectId, Shown<ClipFollower>>,
    /// The state of a node is its swings.
    nodes: BTreeMap<u16, Shown<u16>>,
    /// The swings of all nodes when they were last followed.
    swings: Vec<u16>,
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
            placed: Vec::new(),
            marked_count: 0,
            is_crowd: false,
            objects: BTreeMap::new(),
            nodes: BTreeMap::new(),
            swings: Vec::new(),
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
            let instance = Instance::new(handle);
            // A script anywhere on the island may refer to its parts.
            if !node.children().is_empty() {
                instance.keep();
            }
            let at = from_world(
                transform_in_prefab(graph, handle, self.root)
                    .column(3)
                    .xyz(),
            );
            SortingGroup::wrap(graph, handle, self.wrapped(Role::Object(id)));
            self.place(instance, at, Role::Object(id));
        }
        self.marked_count = self.placed.len();
        placed_by_hand
    }

    /// Plans a prefab for all that the seed has put on the land.
    pub fn plan_layout(&mut self, layout: &LandInstance, bands: &[Band], kinds: &Kinds) {
        for (index, pick) in (0..).zip(&layout.nodes) {
            let node = bands[pick.band as usize].node_of(pick);
            let role = Role::Node(index, node.swings);
            self.plan(kinds, node.kind, role, pick.cell.centre());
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
        self.placed.len() - self.marked_count + self.enemies.len()
    }

    /// Makes up to `count` of the planned instances, and gives those that it put on the island.
    pub fn build(&mut self, scene: &mut Scene, count: usize) -> Vec<Handle<Node>> {
        let mut made = Vec::new();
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
            match role {
                Role::Node(..) => Flipbook::play(&mut scene.graph, root, 0),
                Role::Scatter(index) => Flipbook::play(&mut scene.graph, root, index),
                Role::Object(_) | Role::Enemy(_) => {}
            }
            self.place(Instance::new(root), at, role);
            made.push(root);
        }
        made
    }

    fn place(&mut self, instance: Instance, at: Point, role: Role) {
        let index = self.placed.len();
        self.placed.push(Placed { instance, at });
        match role {
            Role::Object(id) => {
                let state = ClipFollower::default();
                self.objects.insert(id, Shown { index, state });
            }
            Role::Node(node, state) => {
                self.nodes.insert(node, Shown { index, state });
                self.swings.clear();
            }
            Role::Scatter(_) | Role::Enemy(_) => {}
        }
    }

    fn wrapped(&self, role: Role) -> Wrapped {
        let thing = match role {
            Role::Object(id) => Some(Thing::Object(id)),
            Role::Node(index, _) => self.land.map(|land| Thing::Node { land, index }),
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

    /// The root of an object, for the game to hold.
    pub fn object(&self, id: ObjectId) -> Option<Handle<Node>> {
        Some(
            self.placed
                .get(self.objects.get(&id)?.index)?
                .instance
                .keep(),
        )
    }

    /// The root of a node, for the game to hold.
    pub fn node(&self, index: u16) -> Option<Handle<Node>> {
        Some(
            self.placed
                .get(self.nodes.get(&index)?.index)?
                .instance
                .keep(),
        )
    }

    /// Call it when the island stops being dormant.
    pub fn wake(&mut self) {
        for placed in &mut self.placed {
            placed.instance.wake();
        }
    }

    /// Stows or restores each thing, if they are a crowd. The island is drawn at `offset`.
    pub fn stow(&mut self, graph: &mut Graph, offset: Point, around: &Surroundings) {
        // An object may be there twice, as its mark and as its instance.
        let made_count = self.placed.len() + self.planned.len() - self.marked_count;
        let count = made_count.max(self.marked_count);
        self.is_crowd |= count > CROWD;
        if self.is_crowd {
            for Placed { instance, at } in &mut self.placed {
                instance.update(graph, *at + offset, true, around);
            }
        }
    }

    /// Has each flipbook show its object's clip, or its node's wear.
    pub fn follow(&mut self, graph: &mut Graph, world: &World) {
        if let Some(id) = self.land {
            // A land that has left has no values, and must not be seen to shut its chests.
            let Some(land) = world.land(id) else {
                return;
            };
            if land.swings() != self.swings {
                land.swings().clone_into(&mut self.swings);
                self.follow_wear(graph, land, &world.definitions().config().bands);
            }
        }
        for (&id, shown) in &mut self.objects {
            if let Some(Placed { instance, .. }) = self.placed.get(shown.index)
                && instance.is_due()
            {
                let lasting = || world.value(world.lasting(id), Flipbook::CLIP_NAME);
                let name = || world.value(id, Flipbook::CLIP_NAME).or_else(lasting);
                shown.state.show(graph, instance, world.clip_of(id), name);
            }
        }
    }

    fn follow_wear(&mut self, graph: &mut Graph, land: &Land, bands: &[Band]) {
        for (&index, shown) in &mut self.nodes {
            let swings = land.swings()[usize::from(index)];
            if mem::replace(&mut shown.state, swings) != swings
                && let Some(Placed { instance, .. }) = self.placed.get(shown.index)
            {
                let node = &land.instance().nodes[usize::from(index)];
                let whole = bands[node.band as usize].node_of(node).swings;
                instance.change_flipbooks(graph, |book| {
                    book.choose_number(clip_of_wear(swings, whole, book.clips.len().max(1)));
                });
            }
        }
    }

    /// Removes up to `count` instances, and says whether all are gone.
    pub fn dismantle(&mut self, graph: &mut Graph, count: usize) -> bool {
        for _ in 0..count.min(self.instance_count()) {
            if self.placed.len() > self.marked_count
                && let Some(mut placed) = self.placed.pop()
            {
                placed.instance.remove(graph);
            } else if let Some((_, root)) = self.enemies.pop_last() {
                remove_node(graph, root);
            }
        }
        self.instance_count() == 0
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
