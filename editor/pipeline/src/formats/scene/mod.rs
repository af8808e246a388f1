//! [`Scene`]: a Fyrox file by identity, so that two versions of it can be compared and merged.
//!
//! A file names nodes and shared data by numbers, which mean nothing in another version of it. Here
//! they have ids. No engine type is made, so scripts that the pipeline has never heard of are kept.

mod node;
mod pointers;
mod write;

pub use node::{LayerTiles, Node, clips_of};

use super::visitor_tree::{ITEM, Part, VisitorTree};
use std::collections::{BTreeMap, HashMap, HashSet};

const POOL: [&str; 4] = ["__ROOT__", "Scene", "Graph", "Pool"];
const ROOT: [&str; 4] = ["__ROOT__", "Scene", "Graph", "Root"];
/// The one field of a handle here, which holds a [`NodeId`]. No field of a file can have this name.
const NODE_FIELD: &str = "<node>";
/// The handles under these are of another graph, or of no graph.
const FOREIGN_HANDLES: [&str; 3] = ["Original", "Embedded", "Machine"];

/// A node's `InstanceId`. A pasted copy has its original's, so that has a suffix here.
pub type NodeId = String;

/// A file that is no scene, such as a tile set, is all [`rest`](Self::rest).
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub nodes: BTreeMap<NodeId, Node>,
    /// All that is not in a node.
    pub rest: Part,
    /// The graph's pool as it was read. A node that is written again keeps its place.
    pub slots: Vec<Slot>,
}

#[derive(Clone, Debug)]
pub struct Slot {
    generation: String,
    pub node: Option<NodeId>,
}

impl Scene {
    /// Reads a file in the text format. A node that is also in `earlier` gets the id that it has there.
    pub fn read(bytes: &[u8], earlier: Option<&Self>) -> Result<Self, String> {
        let tree = VisitorTree::from_saved_text(bytes)
            .ok_or("it is not a whole file in Fyrox's text format")?;
        Self::of(&tree, earlier)
    }

    /// As [`read`](Self::read), for a file that is parsed already.
    pub fn of(tree: &VisitorTree, earlier: Option<&Self>) -> Result<Self, String> {
        let mut rest = Part::of_file(tree)?;
        pointers::name(&mut rest);
        let mut slots = Vec::new();
        let mut found = Vec::new();
        let pool = rest.at_mut(&POOL).map(|pool| &mut pool.children);
        let records = pool.map(std::mem::take).unwrap_or_default();
        let records = records.into_iter().find(|part| part.name == "Records");
        for mut record in records.unwrap_or_default().children {
            if let Some(body) = record.at_mut(&["Payload", "Data"]) {
                found.push((slots.len(), Node::new(std::mem::take(body))));
            }
            slots.push(Slot {
                generation: record.field("Generation").unwrap_or_default().to_owned(),
                node: None,
            });
        }
        identify(&found, &mut slots, earlier);

        let mut nodes = BTreeMap::new();
        for (index, mut node) in found {
            name_handles(&mut node.body, &slots);
            node.take_children();
            nodes.insert(slots[index].node.clone().unwrap_or_default(), node);
        }
        if let Some(root) = rest.at_mut(&ROOT) {
            name_handles(root, &slots);
        }
        Ok(Self { nodes, rest, slots })
    }

    /// Fails unless each node is a child of its parent, and of no other node.
    pub fn check_hierarchy(&self) -> Result<(), String> {
        let mut listed = HashSet::new();
        for (id, node) in &self.nodes {
            for child in &node.children {
                let parent = self.nodes.get(child).and_then(Node::parent);
                if parent != Some(id.as_str()) || !listed.insert(child) {
                    return Err(format!("the children of `{}` are mixed up", node.name()));
                }
            }
        }
        for (id, node) in &self.nodes {
            if node.parent().is_some() && !listed.contains(id) {
                return Err(format!("`{}` is missing from its parent", node.name()));
            }
        }
        Ok(())
    }

    /// Gives the node `old` the id `new`, which no node has.
    pub fn change_id(&mut self, old: &str, new: &str) {
        let Some(node) = self.nodes.remove(old) else {
            return;
        };
        self.nodes.insert(new.to_owned(), node);
        let mut ids = Vec::from_iter(self.slots.iter_mut().filter_map(|slot| slot.node.as_mut()));
        for node in self.nodes.values_mut() {
            ids.extend(&mut node.children);
            collect_handles(&mut node.body, &mut ids);
        }
        for id in ids.into_iter().filter(|id| *id == old) {
            new.clone_into(id);
        }
    }

    /// The nodes that have a handle to the node `id`, its children among them.
    pub fn users_of(&self, id: &str) -> Vec<&NodeId> {
        let users = self.nodes.iter().filter(|(_, node)| uses(&node.body, id));
        users.map(|(user, _)| user).collect()
    }
}

fn uses(part: &Part, id: &str) -> bool {
    part.field(NODE_FIELD) == Some(id) || part.children.iter().any(|child| uses(child, id))
}

fn collect_handles<'a>(part: &'a mut Part, ids: &mut Vec<&'a mut NodeId>) {
    if let [(name, id)] = &mut part.fields[..]
        && name == NODE_FIELD
    {
        ids.push(id);
    }
    for child in &mut part.children {
        collect_handles(child, ids);
    }
}

/// Gives the slot of each of `found` an id.
fn identify(found: &[(usize, Node)], slots: &mut [Slot], earlier: Option<&Scene>) {
    let mut unclaimed: HashMap<&str, Vec<(usize, &NodeId, &Node)>> = HashMap::new();
    let mut taken = HashSet::new();
    if let Some(earlier) = earlier {
        for (index, slot) in earlier.slots.iter().enumerate() {
            let old = slot.node.as_ref();
            if let Some((id, node)) = old.and_then(|id| earlier.nodes.get_key_value(id)) {
                let copies = unclaimed.entry(node.instance_id()).or_default();
                copies.push((index, id, node));
                taken.insert(id.clone());
            }
        }
    }
    // Among pasted copies, the best likeness is looked for first.
    for (by_place, by_name, by_slot) in [
        (true, true, false),
        (false, true, true),
        (false, true, false),
        (true, false, false),
        (false, false, false),
    ] {
        for (index, node) in found {
            let copies = unclaimed.get_mut(node.instance_id());
            let Some(copies) = copies.filter(|_| slots[*index].node.is_none()) else {
                continue;
            };
            let is_like = |(old_index, _, old): &(usize, &NodeId, &Node)| {
                (!by_place || old.position() == node.position())
                    && (!by_name || old.name() == node.name())
                    && (!by_slot || old_index == index)
            };
            if let Some(at) = copies.iter().position(is_like) {
                slots[*index].node = Some(copies.remove(at).1.clone());
            }
        }
    }
    for (index, node) in found {
        if slots[*index].node.is_none() {
            let mut id = node.instance_id().to_owned();
            while !taken.insert(id.clone()) {
                id.push('+');
            }
            slots[*index].node = Some(id);
        }
    }
}

/// Replaces the numbers of each handle that leads to a node with that node's id.
fn name_handles(part: &mut Part, slots: &[Slot]) {
    if FOREIGN_HANDLES.contains(&part.name.as_str()) {
        return;
    }
    if part.fields.len() == 2
        && let Some(index) = part.field("Index").and_then(|it| it.strip_prefix("u32:"))
        && let Some(slot) = index.parse().ok().and_then(|index: usize| slots.get(index))
        && part.field("Generation") == Some(&slot.generation)
        && let Some(id) = &slot.node
    {
        part.fields = vec![(NODE_FIELD.to_owned(), id.clone())];
    }
    for child in &mut part.children {
        name_handles(child, slots);
    }
}

fn handle_to(id: &str) -> Part {
    Part::new(ITEM, &[(NODE_FIELD, id)])
}
