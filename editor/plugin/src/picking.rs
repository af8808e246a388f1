//! Finds what a click or a box in the viewport selects on an island: objects and the designer's own
//! nodes. Never a layer, nor a node that holds one, since Delete would take the land with it.

use driftlands::{from_world, prefab::ObjectNode, rules::Point};
use fyrox::{
    core::{algebra::Vector2, math::Rect, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, pivot::Pivot, tilemap::TileMap},
};

/// A node that can be selected, and a part of the grid that stands for it.
struct Target {
    node: Handle<Node>,
    area: Rect<f32>,
}

/// The nodes at `point`. The smallest is first, so that a trigger area hides no chest.
pub fn nodes_at(graph: &Graph, root: Handle<Node>, point: Point) -> Vec<Handle<Node>> {
    let mut hit = targets(graph, root);
    hit.retain(|target| target.area.contains(Vector2::new(point.x, point.y)));
    hit.sort_by(|one, other| {
        one.area
            .size
            .product()
            .total_cmp(&other.area.size.product())
    });
    nodes_of(hit)
}

/// The nodes whose middle is in the box that has the corners `from` and `to`.
pub fn nodes_within(
    graph: &Graph,
    root: Handle<Node>,
    from: Point,
    to: Point,
) -> Vec<Handle<Node>> {
    let frame = area_between(from, to);
    let mut inside = targets(graph, root);
    inside.retain(|target| frame.contains(target.area.center()));
    nodes_of(inside)
}

fn nodes_of(targets: Vec<Target>) -> Vec<Handle<Node>> {
    let mut nodes = Vec::new();
    for target in targets {
        if !nodes.contains(&target.node) {
            nodes.push(target.node);
        }
    }
    nodes
}

fn targets(graph: &Graph, root: Handle<Node>) -> Vec<Target> {
    let objects = ObjectNode::read_all(graph, root);
    let mut targets = Vec::new();
    // Each node, with the object or prefab instance that it is a part of.
    let children = graph[root].children().iter();
    let mut to_visit: Vec<_> = children.map(|&child| (child, None)).collect();
    while let Some((handle, mut whole)) = to_visit.pop() {
        let node = &graph[handle];
        let object = objects.iter().find(|object| object.node == handle);
        if object.is_some() || (whole.is_none() && node.is_resource_instance_root()) {
            whole = Some(handle);
        }
        to_visit.extend(node.children().iter().map(|&child| (child, whole)));

        let area = if let Some(ObjectNode { object, .. }) = object {
            let size = Point::new(object.size[0] as f32, object.size[1] as f32);
            area_between(object.cell.into(), Point::from(object.cell) + size)
        } else if node.cast::<Pivot>().is_some() && !node.children().is_empty() {
            // It only groups nodes, which may be anywhere.
            continue;
        } else {
            let bounds = node.world_bounding_box();
            area_between(from_world(bounds.min), from_world(bounds.max))
        };
        let selected = whole.unwrap_or(handle);
        if node.global_visibility() && !holds_a_layer(graph, selected) {
            targets.push(Target {
                node: selected,
                area,
            });
        }
    }
    targets
}

/// Whether `node` is a layer, or has one under it.
pub fn holds_a_layer(graph: &Graph, node: Handle<Node>) -> bool {
    let mut nodes = graph.traverse_iter(node);
    nodes.any(|(_, node)| node.cast::<TileMap>().is_some())
}

fn area_between(one: Point, other: Point) -> Rect<f32> {
    let (width, height) = ((one.x - other.x).abs(), (one.y - other.y).abs());
    Rect::new(one.x.min(other.x), one.y.min(other.y), width, height)
}
