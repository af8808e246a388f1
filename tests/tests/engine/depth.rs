//! Depth by Y, read from what the scene hands to Fyrox's renderer.

use driftlands::{
    SortingGroup,
    rules::{Cell, Game, Point},
    to_world,
};
use driftlands_pipeline::scaffold::LayerPlan;
use driftlands_tests::{Fixture, Rig, add_camera, named_at, rectangle};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    material::{Material, MaterialResource},
    renderer::{
        bundle::{RenderDataBundleStorage, RenderDataBundleStorageOptions},
        cache::DynamicSurfaceCache,
        observer::ObserverPosition,
    },
    scene::{
        camera::Camera,
        collider::BitMask,
        dim2::rectangle::RectangleBuilder,
        graph::Graph,
        mesh::buffer::{VertexAttributeUsage, VertexReadTrait},
        node::Node,
    },
};

/// Home has trees of a trunk, tile 1, and a crown, tile 2, on a `Canopy` layer.
fn rig_with_trees(trunks: &[Cell]) -> (Fixture, Rig) {
    let fixture = Fixture::meadow();
    fixture.paint_home(|home| {
        home.atlas = driftlands_tests::atlas("trees", 96, 32);
        home.standing = vec![(1, 1), (2, 2)];
        home.layer("Ground").columns = 3;
        for (name, z, tile, rise) in [("Props", -0.03, 1, 0), ("Canopy", -1.0, 2, 1)] {
            let tiles = trunks
                .iter()
                .map(|&trunk| (trunk + Cell::new(0, rise), tile))
                .collect();
            let tile_set = home.ids.of("tile set");
            home.layers.push(LayerPlan {
                name: name.into(),
                z,
                tiles,
                columns: 3,
                tile_set,
            });
        }
    });
    fixture.export();
    let rig = Rig::solo(&fixture);
    (fixture, rig)
}

/// A sprite two cells tall, in a group that stands at `foot`.
pub fn add_character(
    rig: &mut Rig<impl Game>,
    material: &MaterialResource,
    foot: Point,
) -> Handle<Node> {
    let graph = rig.graph_mut();
    let sprite = RectangleBuilder::new(named_at("Sprite", Point::new(0.0, 0.7)))
        .with_material(material.clone())
        .build(graph);
    graph[sprite]
        .local_transform_mut()
        .set_scale(Vector3::new(1.0, 2.0, 1.0));
    let group = graph.add_node(Node::new(SortingGroup::new(named_at("Character", foot))));
    graph.link_nodes(sprite, group);
    group
}

/// Each draw call in order: whether it is of `material`, and how many quads it has.
pub fn draw_calls(rig: &mut Rig<impl Game>, material: &MaterialResource) -> Vec<(bool, u32)> {
    let camera = add_camera(rig.graph_mut(), Point::default(), 6.0);
    rig.step(0);
    rig.step(0);
    let storage = render(rig.graph(), camera);
    let calls = storage.bundles.iter();
    calls
        .map(|call| {
            (
                call.material == *material,
                call.data.data_ref().vertex_buffer.vertex_count() / 4,
            )
        })
        .collect()
}

/// The first corner of each sorted quad, and its place in its texture, in order from west to east.
pub fn quads_seen_by(graph: &Graph, camera: Handle<Camera>) -> Vec<[f32; 4]> {
    let mut quads = Vec::new();
    for call in &render(graph, camera).bundles {
        let data = call.data.data_ref();
        for vertex in data.vertex_buffer.iter().step_by(4) {
            let at = vertex.read_3_f32(VertexAttributeUsage::Position).unwrap();
            let uv = vertex.read_2_f32(VertexAttributeUsage::TexCoord0).unwrap();
            if at.z < -0.2 {
                quads.push([at.x, at.y, uv.x, uv.y]);
            }
        }
    }
    quads.sort_by(|first, second| second[0].total_cmp(&first[0]));
    quads
}

fn render(graph: &Graph, camera: Handle<Camera>) -> RenderDataBundleStorage {
    let options = RenderDataBundleStorageOptions {
        collect_lights: false,
    };
    RenderDataBundleStorage::from_graph(
        graph,
        BitMask::all(),
        0.0,
        &ObserverPosition::from_camera(&graph[camera]),
        "Forward".into(),
        options,
        &mut DynamicSurfaceCache::new(),
    )
}

#[test]
fn a_tall_character_is_in_front_of_a_tree_to_its_north_and_behind_one_to_its_south() {
    let (_fixture, mut rig) = rig_with_trees(&[Cell::new(2, 2)]);
    let material = MaterialResource::new_embedded(Material::standard_2d());
    let character = add_character(&mut rig, &material, Point::new(2.5, 1.8));
    // The first call is the ground's.
    assert_eq!(
        draw_calls(&mut rig, &material)[1..],
        [(false, 2), (true, 1)]
    );
    rig.graph_mut()[character].set_position(to_world(Point::new(2.5, 3.2), 0.0));
    assert_eq!(
        draw_calls(&mut rig, &material)[1..],
        [(true, 1), (false, 2)]
    );
}

#[test]
fn a_crowd_among_trees_takes_a_few_draw_calls() {
    let trunks: Vec<Cell> = rectangle([-4, -4], [4, 4])
        .filter(|cell| cell.x % 2 == 0 && cell.y % 4 == 2 && cell.x != 0)
        .collect();
    let (_fixture, mut rig) = rig_with_trees(&trunks);
    let material = MaterialResource::new_embedded(Material::standard_2d());
    for cell in rectangle([-4, -4], [4, 3]) {
        add_character(
            &mut rig,
            &material,
            cell.centre() + Point::new(0.0, cell.x as f32 * 0.03),
        );
    }
    let calls = draw_calls(&mut rig, &material);
    let characters: u32 = calls
        .iter()
        .filter(|(is_character, _)| *is_character)
        .map(|(_, quads)| quads)
        .sum();
    assert_eq!(characters, 72);
    assert!(calls.len() <= 8, "{calls:?}");
}
