//! The `SortingGroup` scene node.

use driftlands_rules::{DockingId, Thing};
use fyrox::{
    core::{
        math::aabb::AxisAlignedBoundingBox, pool::Handle, reflect::prelude::*,
        type_traits::prelude::*, uuid::Uuid, visitor::prelude::*,
    },
    graph::SceneGraph,
    renderer::bundle::RenderContext,
    scene::{
        base::{Base, BaseBuilder},
        dim2::rectangle::Rectangle,
        graph::Graph,
        node::{Node, NodeTrait, RdcControlFlow},
    },
};
use std::{
    cell::Cell,
    ops::{Deref, DerefMut},
};

/// Sorts the 2D rectangles under it by Y, as one thing that stands where this node is. They are
/// drawn in front of the tall tiles and other groups that stand further north.
///
/// Driftlands gives one to each object, and to each instance of a kind's prefab. Add your own
/// over any other sprite, from the editor's Create menu or with [`new`](Self::new).
///
/// | A rectangle's Z, relative to the group | It is drawn |
/// |---|---|
/// | 0.1 or more | Flat on the ground, behind all that stands |
/// | Between | Standing. Within the group, a smaller Z is in front |
/// | −0.1 or less | Overhead, in front of all that stands |
///
/// Sorted sprites turn violet and fade with their land, and those with one material file share draw
/// calls. Nodes of other types are drawn by their Z. The editor sorts only objects and tall tiles.
#[derive(Clone, Debug, Default, Reflect, Visit, ComponentProvider, TypeUuidProvider)]
#[reflect(derived_type = "Node")]
#[type_uuid(id = "d83b5a17-4c9e-4e20-b6f1-0a7c92e45d38")]
pub struct SortingGroup {
    base: Base,
    /// `None` for a group that the game has made.
    #[reflect(hidden)]
    #[visit(skip)]
    wraps: Option<Wrapped>,
    /// Whether the scene has a sorter to draw its rectangles. An editor's has none.
    #[reflect(hidden)]
    #[visit(skip)]
    is_sorted: Cell<bool>,
    /// Whether it is a floor, which all else is drawn over.
    #[reflect(hidden)]
    #[visit(skip)]
    is_flat: bool,
}

/// What the one child of a group of Driftlands' own stands for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wrapped {
    pub land: Option<DockingId>,
    pub thing: Option<Thing>,
}

impl SortingGroup {
    /// A group to give to `Graph::add_node`, in a `Node::new`.
    pub fn new(base: BaseBuilder) -> Self {
        Self {
            base: base.build_base(),
            ..Self::default()
        }
    }

    /// Puts a group between `node` and its parent. The group follows `node`, and goes when that does.
    pub(crate) fn wrap(graph: &mut Graph, node: Handle<Node>, wraps: Wrapped) {
        let parent = graph[node].parent();
        let group = graph.add_node(Node::new(Self {
            base: BaseBuilder::new().with_name("Sorting group").build_base(),
            wraps: Some(wraps),
            is_sorted: Cell::new(true),
            is_flat: false,
        }));
        graph.link_nodes(group, parent);
        graph.link_nodes(node, group);
        graph.update_hierarchical_data_for_descendants(group);
    }

    /// What `node` stands for, if it is a group of Driftlands' own.
    pub(crate) fn wrapped_by(node: &Node) -> Option<Wrapped> {
        node.cast::<Self>()?.wraps
    }

    /// Says what the group that [wraps](Self::wrap) `node` stands for.
    pub(crate) fn set_thing(graph: &mut Graph, node: Handle<Node>, thing: Thing) {
        if let Ok(parent) = graph.try_get_node(node).map(|node| node.parent())
            && let Ok(group) = graph.try_get_mut_of_type::<Self>(parent)
            && let Some(wraps) = &mut group.wraps
        {
            wraps.thing = Some(thing);
        }
    }

    /// Has the group that [wraps](Self::wrap) `node` drawn as a floor.
    pub(crate) fn lay_flat(graph: &mut Graph, node: Handle<Node>) {
        let parent = graph[node].parent();
        if let Ok(group) = graph.try_get_mut_of_type::<Self>(parent) {
            group.is_flat = true;
        }
    }

    pub(crate) fn is_flat(&self) -> bool {
        self.is_flat
    }

    /// The node that stands where the group's feet are.
    pub(crate) fn foot(&self) -> Handle<Node> {
        match self.children().first() {
            Some(&child) if self.wraps.is_some() => child,
            _ => self.handle(),
        }
    }

    /// Leaves the drawing of its rectangles to the caller, from now on.
    pub(crate) fn hand_over_to_sorter(&self) {
        self.is_sorted.set(true);
    }
}

/// Draws `node` and all under it as Fyrox would, but for the rectangles.
fn draw_all_but_rectangles(node: Handle<Node>, context: &mut RenderContext) {
    let node = &context.graph[node];
    if node.cast::<Rectangle>().is_none()
        && let RdcControlFlow::Break = node.collect_render_data(context)
    {
        return;
    }
    for &child in node.children() {
        draw_all_but_rectangles(child, context);
    }
}

impl Deref for SortingGroup {
    type Target = Base;

    fn deref(&self) -> &Base {
        &self.base
    }
}

impl DerefMut for SortingGroup {
    fn deref_mut(&mut self) -> &mut Base {
        &mut self.base
    }
}

impl NodeTrait for SortingGroup {
    fn local_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.base.local_bounding_box()
    }

    fn world_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.base.world_bounding_box()
    }

    fn id(&self) -> Uuid {
        Self::type_uuid()
    }

    fn is_alive(&self) -> bool {
        self.wraps.is_none() || !self.children().is_empty()
    }

    fn collect_render_data(&self, context: &mut RenderContext) -> RdcControlFlow {
        if !self.is_sorted.get() {
            return RdcControlFlow::Continue;
        }
        for &child in self.children() {
            draw_all_but_rectangles(child, context);
        }
        RdcControlFlow::Break
    }
}
