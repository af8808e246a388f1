//! Merging the nodes of a scene by identity, and their tiles by cell.

use super::{Merger, Side, Versions, by_key, parts::Place};
use crate::{
    formats::scene::{LayerTiles, Node, NodeId, Scene},
    scaffold::Ids,
};
use fyrox::core::uuid::Uuid;
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// The cells that the two sides gave different tiles, each after its layer's name.
pub type Clashes = BTreeSet<(String, [i32; 2])>;

/// Makes the ids of the nodes that both sides added say whether they are the same. Two layers of one
/// name are. Two other nodes are not, even with one id, unless they are alike in everything.
pub fn tell_new_nodes_apart(base: &Scene, ours: &Scene, theirs: &mut Scene) {
    let is_new = |id: &&NodeId| !base.nodes.contains_key(*id);
    for id in Vec::from_iter(theirs.nodes.keys().filter(is_new).cloned()) {
        let node = &theirs.nodes[&id];
        let is_same_layer = |(our_id, our_node): &(&NodeId, &Node)| {
            is_new(our_id)
                && (**our_id == id || !theirs.nodes.contains_key(*our_id))
                && our_node.tiles.is_some()
                && node.tiles.is_some()
                && our_node.name() == node.name()
        };
        if let Some((our_id, our_node)) = ours.nodes.iter().find(is_same_layer) {
            theirs.change_id(&id, our_id);
            if let Some(node) = theirs.nodes.get_mut(our_id) {
                node.take_ids_of(our_node);
            }
        } else if ours.nodes.get(&id).is_some_and(|our_node| our_node != node) {
            let new_id = format!("uuid:{}", Ids(Uuid::nil()).of(&format!("{id}{node:?}")));
            theirs.change_id(&id, &new_id);
            if let Some(base) = theirs.nodes.get_mut(&new_id).and_then(Node::base_mut) {
                base.set_field("InstanceId", new_id.clone());
            }
        }
    }
}

/// The tiles of each cell that either side of a layer has or had.
fn cells(layer: Versions<Option<&Node>>) -> BTreeMap<[i32; 2], Versions<Option<&[i16; 4]>>> {
    let tiles = layer.map(|node| node?.tiles.as_ref());
    let mut cells = BTreeMap::new();
    for cell in tiles.all().into_iter().flatten().flat_map(LayerTiles::keys) {
        cells.insert(*cell, tiles.map(|tiles| tiles?.get(cell)));
    }
    cells
}

pub fn clashing_tiles(scenes: Versions<&Scene>) -> Clashes {
    let mut clashes = Clashes::new();
    for (id, ours) in &scenes.ours.nodes {
        if scenes.theirs.nodes.contains_key(id) {
            let cells = cells(scenes.map(|scene| scene.nodes.get(id))).into_iter();
            let clashing = cells.filter(|(_, tile)| tile.agreed().is_none());
            clashes.extend(clashing.map(|(cell, _)| (ours.name().to_owned(), cell)));
        }
    }
    clashes
}

impl Merger {
    /// The conflicts of tiles are left to [`clashing_tiles`].
    pub(super) fn scene(&mut self, scenes: Versions<&Scene>) -> Scene {
        let place = Place {
            owner: "the file",
            path: Vec::new(),
        };
        let rest = self.part(scenes.map(|scene| Some(&scene.rest)), &place);
        let mut merged = Scene {
            nodes: BTreeMap::new(),
            rest: rest.unwrap_or_default(),
            slots: scenes.ours.slots.clone(),
        };
        for (id, node) in by_key(scenes.map(|scene| Vec::from_iter(&scene.nodes))) {
            let node = match (node.base, node.ours, node.theirs) {
                (_, Some(_), Some(_)) => self.node(node),
                (Some(_), Some(_), None) => self.removed_node(scenes, id, Side::Ours),
                (Some(_), None, _) => self.removed_node(scenes, id, Side::Theirs),
                (None, ours, theirs) => ours.or(theirs).cloned(),
            };
            if let Some(node) = node {
                merged.nodes.insert(id.clone(), node);
            }
        }
        self.link(scenes, &mut merged);
        self.make_object_ids_unique(scenes, &mut merged);
        merged
    }

    fn node(&mut self, nodes: Versions<Option<&Node>>) -> Option<Node> {
        let place = Place {
            owner: nodes.ours?.name(),
            path: Vec::new(),
        };
        let body = self.part(nodes.map(|node| Some(&node?.body)), &place)?;
        let mut tiles = LayerTiles::new();
        for (cell, tile) in cells(nodes) {
            if let Some(&tile) = tile.agreed().unwrap_or(tile.of(self.side)) {
                tiles.insert(cell, tile);
            }
        }
        let is_layer = nodes.ours?.tiles.is_some() || nodes.theirs?.tiles.is_some();
        Some(Node {
            body,
            tiles: is_layer.then_some(tiles),
            children: Vec::new(),
        })
    }

    /// A node that only the side `keeper` still has. It is a conflict if that side changed it, or
    /// gave another node a handle to it.
    fn removed_node(&mut self, scenes: Versions<&Scene>, id: &str, keeper: Side) -> Option<Node> {
        let (old, kept) = (&scenes.base.nodes[id], &scenes.of(keeper).nodes[id]);
        let old_users = scenes.base.users_of(id);
        let users = scenes.of(keeper).users_of(id);
        let has_new_user = users.iter().any(|user| !old_users.contains(user));
        if old.body == kept.body && old.tiles == kept.tiles && !has_new_user {
            return None;
        }
        let name = kept.name();
        self.conflict(format!("{name}, which one side removed"));
        (self.side == keeper).then(|| kept.clone())
    }

    /// Lists each node under its parent, and settles the nodes that the root does not reach.
    fn link(&mut self, scenes: Versions<&Scene>, merged: &mut Scene) {
        let preferred = scenes.of(self.side);
        for id in unreachable(merged) {
            // Its parent is gone, or each side put one of two nodes under the other.
            if let Some(node) = merged.nodes.get(&id) {
                self.conflict(format!("the parent of {}", node.name()));
            }
            if !preferred.nodes.contains_key(&id) {
                merged.nodes.remove(&id);
                continue;
            }
            let mut next = Some(id.as_str());
            for _ in 0..preferred.nodes.len() {
                let Some((id, wanted)) = next.and_then(|id| preferred.nodes.get_key_value(id))
                else {
                    break;
                };
                let node = merged.nodes.entry(id.clone()).or_insert(wanted.clone());
                let parent = node.base_mut().and_then(|base| base.at_mut(&["Parent"]));
                let wanted_parent = wanted.base().and_then(|base| base.at(&["Parent"]));
                if let (Some(parent), Some(wanted_parent)) = (parent, wanted_parent) {
                    parent.clone_from(wanted_parent);
                }
                next = wanted.parent();
            }
        }
        for id in Vec::from_iter(merged.nodes.keys().cloned()) {
            let lists = scenes.map(|scene| {
                let children = scene.nodes.get(&id).map_or(&[][..], |node| &node.children);
                Vec::from_iter(children.iter().map(|child| (child, ())))
            });
            let mut children = Vec::from_iter(by_key(lists).into_iter().map(|it| it.0.clone()));
            children.retain(|child| merged.nodes.get(child).and_then(Node::parent) == Some(&id));
            if let Some(node) = merged.nodes.get_mut(&id) {
                node.children = children;
            }
        }
    }

    /// Where each side gave one id to a different object, theirs gets the next number.
    fn make_object_ids_unique(&mut self, scenes: Versions<&Scene>, merged: &mut Scene) {
        let ids = |scene: &Scene| -> Vec<(NodeId, String)> {
            let with_id = |(key, node): (&NodeId, &Node)| Some((key.clone(), node.object_id()?));
            scene.nodes.iter().filter_map(with_id).collect()
        };
        let objects = ids(merged);
        let our_objects: HashSet<_> = ids(scenes.ours).into_iter().collect();
        let (ours, theirs): (Vec<_>, Vec<_>) =
            objects.iter().partition(|it| our_objects.contains(it));
        let our_ids: HashSet<_> = ours.into_iter().map(|(_, id)| id).collect();
        // A save may remember an object that was removed, so its id is not used again.
        let old = ids(scenes.base);
        let mut taken: HashSet<_> = objects.iter().chain(&old).map(|it| it.1.clone()).collect();
        for (key, id) in theirs.into_iter().filter(|(_, id)| our_ids.contains(id)) {
            let stem = match id.rsplit_once('_') {
                Some((stem, number)) if number.parse::<u32>().is_ok() => stem,
                _ => id,
            };
            let mut names = (2..).map(|number| format!("{stem}_{number}"));
            if let Some(new_id) = names.find(|name| taken.insert(name.clone()))
                && let Some(node) = merged.nodes.get_mut(key)
            {
                node.set_object_id(&new_id);
                self.notes.push(format!(
                    "Both sides made an object `{id}`. Theirs is now `{new_id}`."
                ));
            }
        }
    }
}

/// The nodes whose parents do not lead to a node that has none.
fn unreachable(scene: &Scene) -> Vec<NodeId> {
    let reaches_top = |id: &NodeId| {
        let mut id = id.as_str();
        for _ in 0..scene.nodes.len() {
            match scene.nodes.get(id).map(Node::parent) {
                Some(Some(parent)) => id = parent,
                Some(None) => return true,
                None => return false,
            }
        }
        false
    };
    let lost = scene.nodes.keys().filter(|id| !reaches_top(id));
    lost.cloned().collect()
}
