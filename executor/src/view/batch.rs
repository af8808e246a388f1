//! Any number of sprites from one texture, in one draw call and in the order given.

use super::sheet::PIXELS_PER_CELL;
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

/// One sprite, at one texel to 1/32 of a cell.
#[derive(Clone, Copy, Debug)]
pub struct Quad {
    /// Where its bottom left corner goes.
    pub corner: Point,
    /// Its left, top, width and height in the texture.
    pub source: [u32; 4],
    pub colour: Color,
}

#[derive(Debug)]
pub struct Batch(Handle<Node>);

impl Batch {
    pub fn new(graph: &mut Graph, name: &str, texture: &TextureResource, z: f32) -> Self {
        let mut material = Material::standard_tile();
        material.bind("diffuseTexture", texture.clone());
        let base = BaseBuilder::new().with_name(name).build_base();
        Self(graph.add_node(Node::new(BatchNode {
            base,
            material: MaterialResource::new_embedded(material),
            z,
            quads: Vec::new(),
        })))
    }

    pub fn set(&self, graph: &mut Graph, quads: Vec<Quad>) {
        if let Ok(node) = graph.try_get_mut_of_type::<BatchNode>(self.0) {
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
    fn vertices(&self, quad: &Quad) -> [TileVertex; 4] {
        let [left, top, width, height] = quad.source.map(|pixels| pixels as f32);
        [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)].map(|(x, y)| TileVertex {
            position: to_world(
                quad.corner + Point::new(x, y) * PIXELS_PER_CELL.recip(),
                self.z,
            ),
            tex_coord: Vector2::new(left + x, top + height - y),
            color: quad.colour,
        })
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
        if !self.quads.is_empty() && !renderer::is_shadow_pass(context.render_pass_name) {
            let order = context.calculate_sorting_index(to_world(Point::default(), self.z));
            let (cache, layout) = (&mut *context.dynamic_surface_cache, TileVertex::layout());
            context.storage.push_triangles(
                cache,
                layout,
                &self.material,
                RenderPath::Forward,
                order,
                self.handle(),
                &mut |mut vertices, mut triangles| {
                    for quad in &self.quads {
                        triangles.push_triangles_iter_with_offset(
                            vertices.vertex_count(),
                            [[0, 1, 2], [2, 3, 0]].map(TriangleDefinition).into_iter(),
                        );
                        vertices
                            .push_vertices(&self.vertices(quad))
                            .expect("the buffer has the layout of these vertices");
                    }
                },
            );
        }
        RdcControlFlow::Continue
    }
}
