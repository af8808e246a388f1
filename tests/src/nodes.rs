//! Small nodes for tests' prefabs, and ways to find their instances.

use driftlands::{rules::Point, to_world};
use fyrox::{
    core::{pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    material::{Material, MaterialResource},
    resource::texture::TextureResource,
    scene::{
        base::BaseBuilder,
        camera::{Camera, CameraBuilder, OrthographicProjection, Projection},
        dim2::rectangle::RectangleBuilder,
        graph::Graph,
        node::Node,
        transform::TransformBuilder,
    },
};

/// Starts a node called `name`, at `position` in cells.
pub fn named_at(name: &str, position: Point) -> BaseBuilder {
    let transform = TransformBuilder::new()
        .with_local_position(to_world(position, 0.0))
        .build();
    BaseBuilder::new()
        .with_name(name)
        .with_local_transform(transform)
}

/// Adds a rectangle that shows the picture with the id `texture`.
pub fn add_sprite(graph: &mut Graph, base: BaseBuilder, texture: Uuid) -> Handle<Node> {
    let mut material = Material::standard_2d();
    material.bind("diffuseTexture", TextureResource::from(texture));
    RectangleBuilder::new(base)
        .with_material(MaterialResource::new_embedded(material))
        .build(graph)
        .to_base()
}

/// Adds a 2D camera that sees `half_height` cells each way from `at`.
pub fn add_camera(graph: &mut Graph, at: Point, half_height: f32) -> Handle<Camera> {
    let projection = OrthographicProjection {
        z_near: 0.0,
        z_far: 32.0,
        vertical_size: half_height,
    };
    let camera = CameraBuilder::new(BaseBuilder::new())
        .with_projection(Projection::Orthographic(projection))
        .build(graph);
    graph[camera].set_position(to_world(at, -8.0));
    camera
}

/// Every node called `name`.
pub fn all_named(graph: &Graph, name: &str) -> Vec<Handle<Node>> {
    let found = graph.pair_iter().filter(|(_, node)| node.name() == name);
    found.map(|(handle, _)| handle).collect()
}
