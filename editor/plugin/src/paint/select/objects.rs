//! Moves, copies and deletes the nodes of selected objects.

use driftlands::{
    LandObject, PropertyValue,
    prefab::ObjectNode,
    rules::{Cell, Point, defs::Object},
    to_world,
};
use fyrox::{
    asset::untyped::UntypedResource,
    core::{algebra::Vector3, pool::Handle},
    graph::{NodeHandleMap, SceneGraph},
    scene::{graph::Graph, node::Node},
};
use fyroxed_base::{
    command::CommandGroup,
    scene::{
        Selection,
        commands::{
            ChangeSelectionCommand,
            graph::{AddModelCommand, DeleteSubGraphCommand, MoveNodeCommand},
        },
    },
};
use std::{any::TypeId, collections::HashMap};

/// The nodes of `objects`, less those that are under another of them.
fn top_nodes(graph: &Graph, root: Handle<Node>, objects: &[Object]) -> Vec<Handle<Node>> {
    let mut nodes = Vec::new();
    for found in ObjectNode::read_all(graph, root) {
        let is_it = |it: &Object| it.id == found.object.id && it.cell == found.object.cell;
        if objects.iter().any(is_it) && found.node != root {
            nodes.push(found.node);
        }
    }
    let is_top = |&node: &Handle<Node>| {
        let parent = |&node: &Handle<Node>| Some(graph[node].parent()).filter(|it| it.is_some());
        !std::iter::successors(parent(&node), parent).any(|above| nodes.contains(&above))
    };
    nodes.iter().copied().filter(is_top).collect()
}

fn in_world(offset: Cell) -> Vector3<f32> {
    to_world(offset.into(), 0.0) - to_world(Point::default(), 0.0)
}

pub fn push_moves(
    step: &mut CommandGroup,
    (graph, root): (&Graph, Handle<Node>),
    objects: &[Object],
    offset: Cell,
) {
    for node in top_nodes(graph, root, objects) {
        let parent = graph[graph[node].parent()].global_transform();
        let to_local = parent.try_inverse().unwrap_or_default();
        let old = **graph[node].local_transform().position();
        let new = old + to_local.transform_vector(&in_world(offset));
        step.push(MoveNodeCommand::new(node, old, new));
    }
}

pub fn push_deletions(
    step: &mut CommandGroup,
    (graph, root): (&Graph, Handle<Node>),
    objects: &[Object],
) {
    let nodes = top_nodes(graph, root, objects);
    if !nodes.is_empty() {
        // The editor would go on inspecting one.
        step.push(ChangeSelectionCommand::new(Selection::new_empty()));
    }
    for node in nodes {
        step.push(DeleteSubGraphCommand::new(node));
    }
}

/// Copies of objects' nodes, and of all that is under them.
pub struct CopiedObjects {
    /// A parent comes before its children.
    nodes: Vec<CopiedNode>,
    /// The id of each object of the scene that they were copied from.
    ids: HashMap<Handle<Node>, String>,
}

struct CopiedNode {
    node: Node,
    original: Handle<Node>,
    /// The original's parent, if that was copied too.
    parent: Option<Handle<Node>>,
}

/// What [`CopiedObjects::paste`] did.
#[derive(Default)]
pub struct PastedObjects {
    pub objects: Vec<Object>,
    /// The links that were left out, each as `lever.door`, since their object did not come along.
    pub lost_links: Vec<String>,
}

impl CopiedObjects {
    pub fn new(graph: &Graph, root: Handle<Node>, objects: &[Object]) -> Self {
        let mut nodes = Vec::new();
        for top in top_nodes(graph, root, objects) {
            for (original, source) in graph.traverse_iter(top) {
                let mut node = graph.copy_single_node(original);
                if original == top {
                    node.local_transform_mut()
                        .set_position(source.global_position());
                }
                nodes.push(CopiedNode {
                    node,
                    original,
                    parent: (original != top).then(|| source.parent()),
                });
            }
        }
        let all = ObjectNode::read_all(graph, root).into_iter();
        let ids = all.map(|found| (found.node, found.object.id)).collect();
        Self { nodes, ids }
    }

    /// Adds to `step` the commands that put them under `root`. On the island that they came from,
    /// a link to an object that was not copied still leads to that.
    pub fn paste(
        &self,
        step: &mut CommandGroup,
        (graph, root): (&mut Graph, Handle<Node>),
        offset: Cell,
        is_same_island: bool,
    ) -> PastedObjects {
        let existing = ObjectNode::read_all(graph, root);
        let mut taken: Vec<String> = existing.iter().map(|it| it.object.id.clone()).collect();
        let mut handles = NodeHandleMap::default();
        for (&original, id) in self.ids.iter().filter(|_| is_same_island) {
            if let Some(found) = existing.iter().find(|found| found.object.id == *id) {
                handles.insert(original, found.node);
            }
        }
        let (mut added, mut tops) = (Vec::new(), Vec::new());
        for copied in &self.nodes {
            let mut node = copied.node.clone();
            if let Some(id) = self.ids.get(&copied.original) {
                give_free_id(&mut node, id, &mut taken);
            }
            let handle = graph.add_node(node);
            handles.insert(copied.original, handle);
            added.push(handle);
            if copied.parent.is_none() {
                graph[handle].local_transform_mut().offset(in_world(offset));
                tops.push(handle);
            }
        }
        let mut pasted = PastedObjects::default();
        for &handle in &added {
            let lost = remove_lost_links(&mut graph[handle], &handles);
            pasted.lost_links.extend(lost);
            handles.remap_handles(&mut graph[handle], &[TypeId::of::<UntypedResource>()]);
        }
        for (copied, &handle) in self.nodes.iter().zip(&added) {
            let parent = copied.parent.map_or(root, |it| handles.inner()[&it]);
            graph.link_nodes(handle, parent);
        }
        let all = ObjectNode::read_all(graph, root).into_iter();
        let new = all.filter(|found| added.contains(&found.node));
        pasted.objects = new.map(|found| found.object).collect();
        // The commands put them back, so that an undo can take them out.
        for top in tops {
            step.push(AddModelCommand::new(graph.take_reserve_sub_graph(top)));
        }
        pasted
    }
}

/// Gives the object `node` its `id`, or the first of `id_2`, `id_3` and so on that is not `taken`.
fn give_free_id(node: &mut Node, id: &str, taken: &mut Vec<String>) {
    let stem = match id.rsplit_once('_') {
        Some((stem, number)) if number.parse::<u32>().is_ok() => stem,
        _ => id,
    };
    let mut free = id.to_owned();
    let mut number = 1;
    while taken.contains(&free) {
        number += 1;
        free = format!("{stem}_{number}");
    }
    if free != id {
        node.set_name(&free);
        let name = node.name_owned();
        if let Some(script) = node.try_get_script_mut::<LandObject>() {
            script.id.clear();
            // Not every id can be told from a name.
            if script.id_on(&name) != free {
                script.id.push_str(&free);
            }
        }
    }
    taken.push(free);
}

fn remove_lost_links(node: &mut Node, handles: &NodeHandleMap<Node>) -> Vec<String> {
    let name = node.name_owned();
    let Some(script) = node.try_get_script_mut::<LandObject>() else {
        return Vec::new();
    };
    let mut lost = Vec::new();
    for index in (0..script.properties.len()).rev() {
        if let PropertyValue::Object(target) = script.properties[index].value
            && target.is_some()
            && !handles.inner().contains_key(&target)
        {
            let property = script.properties.remove(index);
            lost.push(format!("{}.{}", script.id_on(&name), property.name));
        }
    }
    lost
}
