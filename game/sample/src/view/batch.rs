//! A scene node that draws any number of sprites from one texture, in one draw call.

use super::PIXELS_PER_CELL;
use driftlands::{rules::Point, to_world};
use fyrox::{
    core::{
        algebra::Vector2,
        color::Color,
        math::{TriangleDefinition, aabb::AxisAlignedBoundingBox},
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        uuid::Uuid,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    material::{Material, MaterialResource},
    renderer::{self, bundle::RenderContext},
    resource::texture::TextureResource,
    scene::{
        base::{Base, BaseBuilder},
        graph::Graph,
        mesh::{RenderPath, buffer::VertexTrait},
        node::{Node, NodeTrait, RdcControlFlow},
        tilemap::TileVertex,
    },
};
use std::ops::{Deref, DerefMut};

const QUAD_TRIANGLES: [TriangleDefinition; 2] =
    [TriangleDefinition([0, 1, 2]), TriangleDefinition([2, 3, 0])];

/// A part of a texture, in pixels from its top left corner.
#[derive(Clone, Copy, Debug)]
pub struct TextureRect {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
}

/// One sprite of a batch. Its size in the world follows from its size in the texture.
#[derive(Clone, Copy, Debug)]
pub struct Quad {
    /// Where its bottom left corner goes.
    pub corner: Point,
    pub source: TextureRect,
    pub colour: Color,
}

/// A handle to a node that draws a list of sprites.
#[derive(Debug)]
pub struct SpriteBatch {
    node: Handle<Node>,
}

impl SpriteBatch {
    /// Adds an empty batch to the scene, at the depth `z`.
    pub fn new(graph: &mut Graph, name: &str, texture: &TextureResource, z: f32) -> Self {
        let mut material = Material::standard_tile();
        material.bind("diffuseTexture", texture.clone());
        let node = BatchNode {
            base: BaseBuilder::new().with_name(name).build_base(),
            material: MaterialResource::new_embedded(material),
            z,
            quads: Vec::new(),
        };
        Self {
            node: graph.add_node(Node::new(node)),
        }
    }

    /// Replaces the sprites. Each is drawn over those before it in the list.
    pub fn set_quads(&self, graph: &mut Graph, quads: Vec<Quad>) {
        if let Ok(node) = graph.try_get_mut_of_type::<BatchNode>(self.node) {
            node.quads = quads;
        }
    }
}

#[derive(Clone, Debug, Default, Reflect, Visit, ComponentProvider, TypeUuidProvider)]
#[reflect(derived_type = "Node")]
#[type_uuid(id = "8c0d1f7a-52b4-4e6e-9d39-2f6b7a4c1e05")]
struct BatchNode {
    base: Base,
    material: MaterialResource,
    z: f32,
    #[reflect(hidden)]
    #[visit(skip)]
    quads: Vec<Quad>,
}

impl BatchNode {
    /// The corners of a quad, anticlockwise from the bottom left.
    fn vertices(&self, quad: &Quad) -> [TileVertex; 4] {
        let left = quad.source.left as f32;
        let top = quad.source.top as f32;
        let width = quad.source.width as f32;
        let height = quad.source.height as f32;
        // The world's y runs up, and the texture's runs down.
        let vertex = |x: f32, y: f32| {
            let position = quad.corner + Point::new(x, y) * PIXELS_PER_CELL.recip();
            TileVertex {
                position: to_world(position, self.z),
                tex_coord: Vector2::new(left + x, top + height - y),
                color: quad.colour,
            }
        };
        [
            vertex(0.0, 0.0),
            vertex(width, 0.0),
            vertex(width, height),
            vertex(0.0, height),
        ]
    }
}

impl Deref for BatchNode {
    type Target = Base;
    fn deref(&self) -> &Base {
        &self.base
    }
}

impl DerefMut for BatchNode {
    fn deref_mut(&mut self) -> &mut Base {
        &mut self.base
    }
}

impl NodeTrait for BatchNode {
    fn local_bounding_box(&self) -> AxisAlignedBoundingBox {
        AxisAlignedBoundingBox::unit()
    }

    fn world_bounding_box(&self) -> AxisAlignedBoundingBox {
        AxisAlignedBoundingBox::unit()
    }

    fn id(&self) -> Uuid {
        Self::type_uuid()
    }

    fn collect_render_data(&self, context: &mut RenderContext) -> RdcControlFlow {
        if self.quads.is_empty() || renderer::is_shadow_pass(context.render_pass_name) {
            return RdcControlFlow::Continue;
        }
        let sort_index = context.calculate_sorting_index(to_world(Point::default(), self.z));
        context.storage.push_triangles(
            context.dynamic_surface_cache,
            TileVertex::layout(),
            &self.material,
            RenderPath::Forward,
            sort_index,
            self.handle(),
            &mut |mut vertices, mut triangles| {
                for quad in &self.quads {
                    let first_vertex = vertices.vertex_count();
                    triangles
                        .push_triangles_iter_with_offset(first_vertex, QUAD_TRIANGLES.into_iter());
                    vertices
                        .push_vertices(&self.vertices(quad))
                        .expect("the buffer has the layout of these vertices");
                }
            },
        );
        RdcControlFlow::Continue
    }
}
