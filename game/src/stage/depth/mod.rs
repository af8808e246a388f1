//! Depth by Y: draws tall tiles and the sprites of every [`SortingGroup`] from north to south.
//!
//! Fyrox sorts by Z alone, and spends a draw call on each Z of each material. So one node collects
//! all that is in view, sorts it, and gives it as few depths as keep the overlaps right.

mod levels;
mod preview;
mod sprites;
mod tall_tiles;

pub use preview::KindPreview;
pub use tall_tiles::TallLayer;

use super::LandView;
use crate::{LandEvent, SortingGroup, scene::stowage::Stowage};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
        math::{TriangleDefinition, aabb::AxisAlignedBoundingBox},
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        uuid::Uuid,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    material::MaterialResource,
    plugin::error::GameResult,
    renderer::{self, bundle::RenderContext},
    scene::{
        base::{Base, BaseBuilder},
        graph::Graph,
        mesh::{RenderPath, buffer::VertexTrait},
        node::{Node, NodeTrait, RdcControlFlow},
        tilemap::TileVertex,
    },
    script::{ScriptContext, ScriptTrait},
};
use levels::Levels;
use std::{
    cmp::Ordering,
    ops::{Deref, DerefMut},
};

/// The Z of what stands: in front of a land's flat layers, and behind its `Canopy`.
pub const STANDING_Z: f32 = -0.5;
/// The Z between two levels. Fyrox tells depths apart to a thousandth.
const LEVEL_Z: f32 = 0.002;
const QUAD_TRIANGLES: [TriangleDefinition; 2] =
    [TriangleDefinition([0, 1, 2]), TriangleDefinition([2, 3, 0])];

/// From back to front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Tier {
    Ground,
    Standing,
    Overhead,
}

impl Tier {
    fn z(self) -> f32 {
        match self {
            Self::Ground => -0.25,
            Self::Standing => STANDING_Z,
            Self::Overhead => -1.0,
        }
    }
}

/// One tile or rectangle that is in view.
#[derive(Clone, Debug)]
struct Quad {
    tier: Tier,
    foot_y: f32,
    /// Its own Z, which orders the parts of one thing.
    z: f32,
    material: MaterialResource,
    /// In scene space, going round it.
    corners: [Vector2<f32>; 4],
    tex_coords: [Vector2<f32>; 4],
    color: Color,
}

impl Quad {
    /// The lesser is drawn first.
    fn order(&self, other: &Self) -> Ordering {
        (self.tier.cmp(&other.tier))
            .then(other.foot_y.total_cmp(&self.foot_y))
            .then(other.z.total_cmp(&self.z))
    }
}

/// The node that does the drawing. A scene has one, from the moment that it has home.
#[derive(Clone, Debug, Default, Reflect, Visit, ComponentProvider, TypeUuidProvider)]
#[reflect(derived_type = "Node")]
#[type_uuid(id = "2a96d4f1-80c3-4b5e-97d2-6f1e3c8b70a5")]
pub struct DepthSorter {
    base: Base,
    /// `None` in one that was loaded from a saved scene, which draws nothing.
    #[reflect(hidden)]
    #[visit(skip)]
    state: Option<State>,
}

#[derive(Clone, Debug, Default)]
struct State {
    tall_layers: Vec<TallLayer>,
    lands: Vec<LandView>,
    stowage: Stowage,
}

impl DepthSorter {
    pub fn add_to(graph: &mut Graph, stowage: Stowage) -> Handle<Node> {
        let base = BaseBuilder::new()
            .with_name("Depth sorter")
            .with_script(EventSink {});
        graph.add_node(Node::new(Self {
            base: base.build_base(),
            state: Some(State {
                stowage,
                ..State::default()
            }),
        }))
    }

    pub fn is_in(graph: &Graph, sorter: Handle<Node>) -> bool {
        let found = graph.try_get_of_type::<Self>(sorter);
        found.is_ok_and(|sorter| sorter.state.is_some())
    }

    /// Tells `sorter` what is in the scene in this frame.
    pub fn show<'a>(
        graph: &mut Graph,
        sorter: Handle<Node>,
        tall_layers: impl Iterator<Item = &'a TallLayer>,
        lands: impl Iterator<Item = LandView>,
    ) {
        if let Ok(sorter) = graph.try_get_mut_of_type::<Self>(sorter)
            && let Some(state) = &mut sorter.state
        {
            state.tall_layers.clear();
            state.tall_layers.extend(tall_layers.cloned());
            state.lands.clear();
            state.lands.extend(lands);
        }
    }
}

impl State {
    /// All that is in view, from back to front.
    fn sorted_quads(&self, context: &RenderContext) -> Vec<Quad> {
        let mut quads = Vec::new();
        for layer in &self.tall_layers {
            layer.collect(context, &mut quads);
        }
        for node in context.graph.linear_iter() {
            if let Some(group) = node.cast::<SortingGroup>() {
                sprites::collect(group, &self.lands, context, &mut quads);
            }
        }
        for (&root, stowed) in self.stowage.lock().iter() {
            sprites::collect_stowed(root, stowed, &self.lands, context, &mut quads);
        }
        quads.sort_by(Quad::order);
        quads
    }
}

fn draw(quad: &Quad, z: f32, sorter: Handle<Node>, context: &mut RenderContext) {
    let vertices = [0, 1, 2, 3].map(|corner| TileVertex {
        position: quad.corners[corner].push(z),
        tex_coord: quad.tex_coords[corner],
        color: quad.color,
    });
    let sort_index = context.calculate_sorting_index(Vector3::new(0.0, 0.0, z));
    context.storage.push_triangles(
        context.dynamic_surface_cache,
        TileVertex::layout(),
        &quad.material,
        RenderPath::Forward,
        sort_index,
        sorter,
        &mut |mut vertex_buffer, mut triangles| {
            let first_vertex = vertex_buffer.vertex_count();
            triangles.push_triangles_iter_with_offset(first_vertex, QUAD_TRIANGLES.into_iter());
            vertex_buffer
                .push_vertices(&vertices)
                .expect("the buffer has the layout of these vertices");
        },
    );
}

impl Deref for DepthSorter {
    type Target = Base;

    fn deref(&self) -> &Base {
        &self.base
    }
}

impl DerefMut for DepthSorter {
    fn deref_mut(&mut self) -> &mut Base {
        &mut self.base
    }
}

impl NodeTrait for DepthSorter {
    fn local_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.base.local_bounding_box()
    }

    fn world_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.base.world_bounding_box()
    }

    fn id(&self) -> Uuid {
        Self::type_uuid()
    }

    fn collect_render_data(&self, context: &mut RenderContext) -> RdcControlFlow {
        let Some(state) = &self.state else {
            return RdcControlFlow::Continue;
        };
        if renderer::is_shadow_pass(context.render_pass_name) {
            return RdcControlFlow::Continue;
        }
        let quads = state.sorted_quads(context);
        for tier in quads.chunk_by(|first, second| first.tier == second.tier) {
            let mut levels = Levels::default();
            for quad in tier {
                let level = levels.place(&quad.corners, quad.material.key());
                let z = quad.tier.z() - LEVEL_Z * f32::from(level + 1);
                draw(quad, z, self.handle(), context);
            }
        }
        RdcControlFlow::Continue
    }
}

/// Hears every [`LandEvent`]. Fyrox logs the whole of a message that no script has subscribed to.
#[derive(Clone, Debug, Default, Reflect, Visit, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "8f4e62b9-d1a0-47c3-85b7-e92a6c0d1f53")]
pub struct EventSink {}

impl ScriptTrait for EventSink {
    fn on_init(&mut self, context: &mut ScriptContext) -> GameResult {
        let node = context.handle;
        context.message_dispatcher.subscribe_to::<LandEvent>(node);
        Ok(())
    }
}
