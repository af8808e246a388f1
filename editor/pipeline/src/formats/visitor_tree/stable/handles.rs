//! Keeps each scene node at its place in the pool, and puts new ones straight after the last.
//!
//! The editor has some dozens of nodes of its own in an open scene. A new node is numbered after
//! them, and the save has an empty record for each.

use super::VisitorTree;
use crate::formats::visitor_tree::{graft::NodeHandle, saved_text::RECORDS};
use std::collections::{BTreeMap, HashMap, HashSet};

const GRAPH: &[&str] = RECORDS.split_at(3).0;

/// Moves the nodes of `saved`, with every handle to them. It does nothing unless both are scenes.
pub fn keep_places(saved: &mut VisitorTree, old: &mut VisitorTree) -> Option<()> {
    let old_pool = old.find(GRAPH)?.find(&["Pool"])?;
    let old_records = &mut old_pool.find(&["Records"])?.children;
    let graph = saved.find(GRAPH)?;
    let old_nodes = scene_nodes(old_records)?;
    let nodes = scene_nodes(&mut graph.find(&["Pool", "Records"])?.children)?;

    let mut uses = Uses::default();
    graph.for_each_handle(false, &mut |handle, is_known| {
        if let Some(handle) = handle.handle() {
            uses.all.insert(handle);
            if !is_known {
                uses.unknown.insert(handle);
            }
        }
    });
    let moves = choose_places(&nodes, &old_nodes, old_records.len() as u32, &uses);
    graph.for_each_handle(false, &mut |handle, is_known| {
        if is_known && let Some(&new) = handle.handle().and_then(|was| moves.get(&was)) {
            handle.set_handle(new);
        }
    });

    let records = graph.find(&["Pool", "Records"])?;
    let mut placed = BTreeMap::new();
    for (index, record) in (0..).zip(std::mem::take(&mut records.children)) {
        let generation = generation(&record).unwrap_or_default();
        if let Some(new) = moves.get(&NodeHandle { index, generation }) {
            placed.insert(new.index, (new.generation, record.children));
        }
    }
    let length = placed.last_key_value().map_or(0, |(last, _)| last + 1);
    let mut free = Vec::new();
    for index in 0..length.max(old_records.len() as u32) {
        let (generation, children) = placed.remove(&index).unwrap_or_else(|| {
            free.push(index);
            let old_generation = old_records.get(index as usize).and_then(generation);
            let nothing = VisitorTree::leaf("Payload[IsSome<u8:0>]");
            (old_generation.unwrap_or(1), vec![nothing])
        });
        let line = format!("Item{index}[Generation<u32:{generation}>]");
        records.children.push(VisitorTree { line, children });
    }
    records.line = format!("Records[Length<u32:{}>]", records.children.len());

    let mut old_free = Vec::from_iter(0..old_records.len() as u32);
    old_free.retain(|index| !old_nodes.iter().any(|(node, _)| node.index == *index));
    *graph.find(&["Pool", "FreeStack"])? = match old_pool.find(&["FreeStack"]) {
        Some(old_stack) if free == old_free => old_stack.clone(),
        _ => free_stack(&free),
    };
    Some(())
}

/// The handles that a saved graph holds.
#[derive(Default)]
struct Uses {
    all: HashSet<NodeHandle>,
    /// Those that may be into another pool, as an animation's are, and so cannot be rewritten.
    unknown: HashSet<NodeHandle>,
}

/// The new handle of each of `nodes`, by the one that it has.
fn choose_places(
    nodes: &[(NodeHandle, String)],
    old_nodes: &[(NodeHandle, String)],
    old_length: u32,
    uses: &Uses,
) -> HashMap<NodeHandle, NodeHandle> {
    let old_ids: HashMap<_, _> = old_nodes.iter().map(|(handle, id)| (handle, id)).collect();
    let old_handles: HashMap<_, _> = old_nodes.iter().map(|(handle, id)| (id, *handle)).collect();
    let mut moves = HashMap::new();
    let mut taken = HashSet::new();
    for (handle, id) in nodes {
        if uses.unknown.contains(handle) || old_ids.get(handle) == Some(&id) {
            moves.insert(*handle, *handle);
            taken.insert(handle.index);
        }
    }

    // A handle to a deleted node must not come to mean another.
    let mut dangling = uses.all.clone();
    for (handle, _) in nodes {
        dangling.remove(handle);
    }
    let mut claim = |place: NodeHandle| {
        !dangling.contains(&place) && !uses.unknown.contains(&place) && taken.insert(place.index)
    };
    for (handle, id) in nodes {
        if !moves.contains_key(handle)
            && let Some(&place) = old_handles.get(id)
            && claim(place)
        {
            moves.insert(*handle, place);
        }
    }
    let mut next = NodeHandle {
        index: old_length,
        generation: 1,
    };
    for (handle, _) in nodes {
        moves.entry(*handle).or_insert_with(|| {
            while !claim(next) {
                next.index += 1;
            }
            next
        });
    }
    moves
}

/// The handle and the instance id of each node, unless one of `records` is not as Fyrox writes it.
fn scene_nodes(records: &mut [VisitorTree]) -> Option<Vec<(NodeHandle, String)>> {
    let mut nodes = Vec::new();
    for (index, record) in (0..).zip(records) {
        let generation = generation(record).filter(|_| record.name() == format!("Item{index}"))?;
        if record.find(&["Payload"])?.children.is_empty() {
            continue;
        }
        let (_, rest) = record.base()?.line.rsplit_once("InstanceId<uuid:")?;
        let (id, _) = rest.split_once('>')?;
        nodes.push((NodeHandle { index, generation }, id.to_owned()));
    }
    Some(nodes)
}

fn generation(record: &VisitorTree) -> Option<u32> {
    record.field_value("[Generation<u32:")?.parse().ok()
}

fn free_stack(indices: &[u32]) -> VisitorTree {
    let mut line = format!("FreeStack[Length<u32:{}>", indices.len());
    for (place, index) in indices.iter().enumerate() {
        line += &format!("Item{place}<u32:{index}>");
    }
    VisitorTree::leaf(&(line + "]"))
}

impl VisitorTree {
    /// Calls `visit` with each leaf under this that may be a handle to a scene node, and with
    /// whether it surely is one.
    fn for_each_handle(&mut self, is_known: bool, visit: &mut impl FnMut(&mut Self, bool)) {
        if self.children.is_empty() {
            visit(self, is_known);
        }
        let is_graph = self.name() == "Graph" && self.find(&["SoundContext"]).is_some();
        let is_base = self.line.contains("InstanceId<") && self.find(&["Transform"]).is_some();
        let is_known = is_known || self.is_object_script();
        for child in &mut self.children {
            match child.name() {
                // These are into the pools of sounds, and of the prefab that the node came from.
                "SoundContext" if is_graph => {}
                "Original" if is_base => {}
                "Root" if is_graph => child.for_each_handle(true, visit),
                "Parent" | "Children" if is_base => child.for_each_handle(true, visit),
                _ => child.for_each_handle(is_known, visit),
            }
        }
    }
}
