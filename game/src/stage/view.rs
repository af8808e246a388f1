//! How a land is drawn, and which land a node belongs to.

use crate::SortingGroup;
use driftlands_rules::{DockingId, Point, Thing};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::iter;

const CLOSED_TINT: Color = Color::opaque(165, 120, 255);

/// How a land is drawn in this frame. A land drifts in, turns violet when it closes and then
/// dissolves: read [`Driftlands::views`](crate::Driftlands::views) to make what you draw on it match.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LandView {
    /// Which visit of which land this is.
    pub docking: DockingId,
    /// The root of its prefab in the scene.
    pub root: Handle<Node>,
    /// Where its own cell `[0, 0]` is drawn, in cells. This moves until the land docks.
    pub offset: Point,
    /// How strong the violet tint of a closed land is, from 0 to 1.
    pub closed: f32,
    /// How much of it is drawn, from 0 (invisible) to 1 (whole).
    pub presence: f32,
}

impl LandView {
    /// The colour that makes a sprite turn violet and fade with the land. Sprites in a
    /// [`SortingGroup`] on the land get it by themselves.
    pub fn tint(&self) -> Color {
        let alpha = 255.0 * self.presence * (1.0 - 0.5 * self.closed);
        Color::WHITE
            .lerp(CLOSED_TINT, self.closed)
            .with_new_alpha(alpha as u8)
    }
}

/// `node`, its parent, and so on.
fn ancestors(graph: &Graph, node: Handle<Node>) -> impl Iterator<Item = &Node> {
    let first = graph.try_get_node(node).ok();
    iter::successors(first, |node| graph.try_get_node(node.parent()).ok())
}

/// The one of `lands` that `node` is part of, or whose entity it is part of.
pub fn docking_of(
    graph: &Graph,
    node: Handle<Node>,
    lands: impl Iterator<Item = LandView> + Clone,
) -> Option<DockingId> {
    for ancestor in ancestors(graph, node) {
        if let Some(wrapped) = SortingGroup::wrapped_by(ancestor)
            && wrapped.land.is_some()
        {
            return wrapped.land;
        }
        if let Some(land) = lands.clone().find(|land| land.root == ancestor.handle()) {
            return Some(land.docking);
        }
    }
    None
}

/// The object, harvestable node or entity that `node` is part of.
pub fn thing_of(graph: &Graph, node: Handle<Node>) -> Option<Thing> {
    ancestors(graph, node).find_map(|ancestor| SortingGroup::wrapped_by(ancestor)?.thing)
}
