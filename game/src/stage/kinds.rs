//! The prefab of each kind that has one.

use super::depth::STANDING_Z;
use crate::{SortingGroup, scene::sorting_group::Wrapped, to_world};
use driftlands_rules::Point;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{Scene, node::Node},
};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Kinds {
    prefabs: BTreeMap<String, ModelResource>,
}

impl Kinds {
    pub fn is_empty(&self) -> bool {
        self.prefabs.is_empty()
    }

    pub fn get(&self, kind: &str) -> Option<&ModelResource> {
        self.prefabs.get(kind)
    }

    pub fn insert(&mut self, kind: &str, prefab: ModelResource) {
        self.prefabs.insert(kind.to_owned(), prefab);
    }
}

/// Adds an instance of `prefab` under `parent`, sorted by Y, and gives its root.
pub fn instantiate(
    prefab: &ModelResource,
    scene: &mut Scene,
    parent: Handle<Node>,
    at: Point,
    wrapped: Wrapped,
) -> Handle<Node> {
    let ids = prefab.generate_ids();
    let root = prefab.begin_instantiation(scene).with_ids(&ids).finish();
    let graph = &mut scene.graph;
    graph[root]
        .local_transform_mut()
        .set_position(to_world(at, STANDING_Z));
    graph.link_nodes(root, parent);
    SortingGroup::wrap(graph, root, wrapped);
    root
}

/// Adds an instance of `prefab` for an entity. It is disabled until the entity is placed.
pub fn instantiate_unplaced(
    prefab: &ModelResource,
    scene: &mut Scene,
    wrapped: Wrapped,
) -> Handle<Node> {
    let parent = scene.graph.get_root();
    let root = instantiate(prefab, scene, parent, Point::default(), wrapped);
    scene.graph[root].set_enabled(false);
    scene.graph.update_hierarchical_data_for_descendants(root);
    root
}
