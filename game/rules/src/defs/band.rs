//! The bands of `land-dock.json`, and the kinds of node that fall on them.

use crate::Pick;
use serde::{Deserialize, Serialize};

/// A kind of ground, such as shore or forest, and the harvestable nodes that are placed on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Band {
    /// The band's name. A land marks the band's cells on the tile map layer `Candidates_<id>`.
    pub id: String,
    /// The band's first kind of node, such as `driftwood`. To learn the kind of one node, call
    /// [`Config::node_of`](super::Config::node_of).
    pub node: String,
    /// How many swings it takes to use one node of that kind up.
    pub swings: u16,
    /// The chance that a node is of that kind, relative to the weights of the `others`.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub weight: u32,
    /// The band's other kinds of node.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub others: Vec<BandNode>,
}

/// One kind of node of a [`Band`], and how likely it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct BandNode {
    /// The kind, such as `gold`.
    pub node: String,
    /// How many swings it takes to use one up.
    pub swings: u16,
    /// The chance that a node is of this kind, relative to the weights of the band's other kinds.
    #[serde(default = "one")]
    pub weight: u32,
}

/// What one node is. Get it from [`Config::node_of`](super::Config::node_of).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NodeKind<'a> {
    /// Its kind, such as `gold`.
    pub kind: &'a str,
    /// How many swings it has when it is whole.
    pub swings: u16,
}

fn one() -> u32 {
    1
}

fn is_one(weight: &u32) -> bool {
    *weight == 1
}

impl BandNode {
    /// Nodes of the kind `node`.
    pub fn new(node: impl Into<String>, swings: u16, weight: u32) -> Self {
        Self {
            node: node.into(),
            swings,
            weight,
        }
    }
}

impl Band {
    /// A band called `id`, on which nodes of the kind `node` fall.
    pub fn new(id: impl Into<String>, node: impl Into<String>, swings: u16) -> Self {
        Self {
            id: id.into(),
            node: node.into(),
            swings,
            weight: 1,
            others: Vec::new(),
        }
    }

    /// Every kind of node that the band has: the first, and then the others.
    pub fn nodes(&self) -> Vec<BandNode> {
        let mut nodes = vec![BandNode::new(&self.node, self.swings, self.weight)];
        nodes.extend_from_slice(&self.others);
        nodes
    }

    /// Gives the band these kinds of node. It needs one, so an empty list changes nothing.
    pub fn set_nodes(&mut self, nodes: &[BandNode]) {
        if let [first, others @ ..] = nodes {
            self.node.clone_from(&first.node);
            self.swings = first.swings;
            self.weight = first.weight;
            self.others = others.to_vec();
        }
    }

    /// What `node`, which fell on this band, is.
    pub fn node_of(&self, node: &Pick) -> NodeKind<'_> {
        let index = (node.variety as usize).checked_sub(1);
        let (kind, swings) = match index.and_then(|index| self.others.get(index)) {
            Some(other) => (&other.node, other.swings),
            None => (&self.node, self.swings),
        };
        NodeKind { kind, swings }
    }
}
