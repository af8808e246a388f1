//! What a game asks about the scene: which node stands for what, and the kinds' prefabs.

use super::Driftlands;
use crate::{
    CollisionGroups, LandView,
    scene::{instance::Instance, sorting_group::Wrapped},
    stage::{self, kinds},
};
use driftlands_rules::{DockingId, EntityId, Game, Point, Pose, Thing};
use fyrox::{
    core::pool::Handle,
    resource::model::ModelResource,
    scene::{Scene, graph::Graph, node::Node},
};

impl<G: Game> Driftlands<G> {
    /// Hands over the node of another player or an enemy. Build it disabled: Driftlands enables it at
    /// its first position, moves it from then on, and removes it when the entity goes.
    ///
    /// An entity whose kind has a prefab in `data/kinds/` needs no such call, and that is the usual way.
    pub fn bind(&mut self, entity: EntityId, node: Handle<Node>) {
        self.remotes.bind(entity, node);
        self.stage.buildings.doubt(entity);
    }

    /// The node of `entity`: its kind's prefab, or what you gave to [`bind`](Self::bind).
    /// A fixed one has its prefab only while it is in view.
    ///
    /// In a crowd, each entity that you ask for stays whole: see [`node_of_thing`](Self::node_of_thing).
    /// So to find those that you have yet to bind, ask only for the kinds that you draw yourself.
    pub fn node_of(&self, entity: EntityId) -> Option<Handle<Node>> {
        let bound = self.remotes.instance(entity).map(Instance::keep);
        bound.or_else(|| self.stage.buildings.node(entity))
    }

    /// Where the node that is bound to `entity` stands in this frame, and the entity's `look`. It is
    /// `None` until the entity's first position has arrived.
    pub fn pose_of(&self, entity: EntityId) -> Option<Pose> {
        self.remotes.pose(entity).or_else(|| {
            self.stage.buildings.node(entity)?;
            self.machine()?.drawn_pose(entity)
        })
    }

    /// How each land in the scene is drawn in this frame. Use it to move and fade what you draw on a land.
    pub fn views(&self) -> impl Iterator<Item = LandView> {
        self.stage.views()
    }

    /// The root of home's prefab, once it is in the scene.
    pub fn home_root(&self) -> Option<Handle<Node>> {
        self.stage.home_root()
    }

    /// The docking of the land that `node` is part of, or whose entity it is part of. It is `None`
    /// on home. A script asks with its own handle.
    pub fn docking_of(&self, graph: &Graph, node: Handle<Node>) -> Option<DockingId> {
        match self.stage.surroundings.stowage.wrapped(node) {
            Some(wrapped) => wrapped.land,
            None => stage::docking_of(graph, node, self.stage.views()),
        }
    }

    /// The object, harvestable node or entity that `node` is part of. A script asks with its own
    /// handle, and then reads that thing's values from the [`world`](Self::world).
    pub fn thing_of(&self, graph: &Graph, node: Handle<Node>) -> Option<Thing> {
        match self.stage.surroundings.stowage.wrapped(node) {
            Some(wrapped) => wrapped.thing,
            None => stage::thing_of(graph, node),
        }
    }

    /// The root of the prefab that stands for `thing`. For an object whose kind has none, it is the
    /// node that the designer marked.
    ///
    /// The root is always in the scene, in its place. In a crowd, which is over 256 entities or over 256
    /// things on one island, the nodes under it are *stowed* while no camera, local player or dynamic
    /// body is near: they are out of the scene, so a ray from afar misses them. Only a prefab of pivots,
    /// rectangles, flipbooks and small kinematic bodies is stowed, and never one with a script of yours.
    ///
    /// A thing that you ask for here is whole from the next update on, for good, and the physics has its
    /// body within two frames more. So to keep a crowd cheap, use [`pose_of`](Self::pose_of) where a
    /// position is all that you need.
    pub fn node_of_thing(&self, thing: Thing) -> Option<Handle<Node>> {
        match thing {
            Thing::Entity(id) => self.node_of(id),
            Thing::Object(id) => self.stage.things_on(id.land())?.object(id),
            Thing::Node { land, index } => self.stage.things_on(Some(land))?.node(index),
            _ => None,
        }
    }

    /// Adds an instance of the prefab of `kind` to `scene`, sorted by Y, and gives its root. It is
    /// yours to move and remove: use it for the local player, or an effect.
    ///
    /// It is `None` if the kind has no prefab, and until home is in the scene.
    pub fn instantiate(&self, kind: &str, at: Point, scene: &mut Scene) -> Option<Handle<Node>> {
        self.home_root()?;
        let prefab = self.stage.supplies.kinds.get(kind)?;
        let parent = scene.graph.get_root();
        Some(kinds::instantiate(
            prefab,
            scene,
            parent,
            at,
            Wrapped::default(),
        ))
    }

    /// The prefab of `kind`, once it has loaded, to read a picture from, say.
    pub fn prefab_of(&self, kind: &str) -> Option<&ModelResource> {
        self.stage.supplies.kinds.get(kind)
    }

    /// Gives `kind` a prefab that you have built or loaded yourself, in place of any in `data/kinds/`.
    /// Call it before the first update.
    ///
    /// # Panics
    /// If `prefab` has not loaded.
    pub fn add_kind(&mut self, kind: &str, prefab: ModelResource) {
        assert!(prefab.is_ok(), "the prefab of `{kind}` has not loaded");
        self.stage.supplies.kinds.insert(kind, prefab);
    }

    /// Puts the coasts, gates and solid objects in `groups`, from the next update on.
    pub fn set_collision_groups(&mut self, groups: CollisionGroups) {
        self.stage.set_collision_groups(groups);
    }
}
