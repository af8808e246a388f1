//! `stable_scene` never drops an edit: Fyrox reads from its text the scene that was saved.

use driftlands::{
    LandObject, ObjectProperty, PropertyValue,
    prefab::Layer,
    rules::{Cell, defs::Object},
};
use driftlands_pipeline::{scaffold, stable_scene};
use driftlands_project::files::check_whole;
use driftlands_tests::Fixture;
use fyrox::{
    asset::{io::FsResourceIo, manager::ResourceManager},
    core::{
        algebra::{Vector2, Vector3},
        futures::executor::block_on,
        log::Log,
        pool::Handle,
        task::TaskPool,
        visitor::{Visit, Visitor},
    },
    engine::SerializationContext,
    graph::SceneGraph,
    material::{
        Material, MaterialResource,
        shader::{ShaderResource, ShaderResourceExtension},
    },
    scene::{
        Scene, SceneLoader,
        base::BaseBuilder,
        dim2::rectangle::{Rectangle, RectangleBuilder},
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
        tilemap::{TileDefinitionHandle, TileMap, TileMapBuilder, TileMapData},
    },
};
use proptest::{prelude::*, test_runner::RngSeed};
use std::{
    collections::HashMap,
    sync::{Arc, LazyLock},
};

const EDITORS_OWN: &str = "the editor's own";

/// Which edit it is, and two numbers that say where.
type Edit = (u8, usize, i32);

fn apply(graph: &mut Graph, (kind, pick, number): Edit, name: &str) {
    let nodes = Vec::from_iter(graph.traverse_handle_iter(graph.get_root()));
    let nodes = Vec::from_iter(
        nodes
            .into_iter()
            .filter(|&it| graph[it].name() != EDITORS_OWN),
    );
    let picked = nodes[pick % nodes.len()];
    let base = BaseBuilder::new().with_name(name);
    let added = match kind {
        0 => TileMapBuilder::new(base).build_node(),
        1 => scaffold::object_node(&Object::new(name, "chest", Cell::new(number, 0))),
        2 => {
            let shared = graph.linear_iter().find_map(|it| it.cast::<Rectangle>());
            let material = match shared.filter(|_| number > 0) {
                Some(other) => (**other.material()).clone(),
                None => MaterialResource::new_embedded(Material::standard_2d()),
            };
            RectangleBuilder::new(base)
                .with_material(material)
                .build_node()
        }
        3 if picked != graph.get_root() => return graph.remove_node(picked),
        4 => {
            let position = Vector3::new(number as f32, 1.0, 0.0);
            graph[picked].local_transform_mut().set_position(position);
            return;
        }
        5 => {
            let mut scripts = graph.linear_iter_mut();
            if let Some(script) = scripts.find_map(|it| it.try_get_script_mut::<LandObject>()) {
                script.properties.push(ObjectProperty {
                    name: name.to_owned(),
                    value: PropertyValue::Object(picked),
                });
            }
            return;
        }
        _ => {
            let tile = (kind > 7).then(|| TileDefinitionHandle::new(0, 0, pick as i16, 0));
            for layer in graph.linear_iter().filter_map(|it| it.cast::<TileMap>()) {
                let cell = Vector2::new(number * 9, 0);
                layer.tiles().unwrap().data_ref().replace(cell, tile);
            }
            return;
        }
    };
    let added = graph.add_node(added);
    graph.link_nodes(added, picked);
}

/// As the editor saves: each node keeps its handle, and the editor's own are left out.
fn save(scene: &Scene) -> Vec<u8> {
    let (mut copy, _) = scene.clone_ex(
        scene.graph.get_root(),
        true,
        &mut |_, node| node.name() != EDITORS_OWN,
        &mut |_, _| {},
        &mut |_, _, _| {},
    );
    let mut visitor = Visitor::new();
    copy.save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_string().into_bytes()
}

fn load(bytes: &[u8]) -> Scene {
    static THREADS: LazyLock<Arc<TaskPool>> = LazyLock::new(|| Arc::new(TaskPool::new()));
    Log::enable_writing_to_stdout(false);
    let context = Arc::new(SerializationContext::new());
    driftlands::register(&context);
    // A manager that had read the other text would give that one's tiles.
    let resources = ResourceManager::new(Arc::new(FsResourceIo), THREADS.clone());
    {
        let mut state = resources.state();
        state.constructors_container.add::<Material>();
        state.constructors_container.add::<TileMapData>();
        for shader in ShaderResource::standard_shaders() {
            state.built_in_resources.add(shader.clone());
        }
    }
    let mut visitor = Visitor::load_from_memory(bytes).unwrap();
    let loader = SceneLoader::load(
        "Scene",
        context,
        Arc::default(),
        resources,
        &mut visitor,
        None,
    );
    block_on(loader.unwrap().finish())
}

/// All that the edits can change, with no handle in it.
fn describe(scene: &Scene) -> Vec<String> {
    let graph = &scene.graph;
    let name = |handle: Handle<Node>| {
        let node = graph.try_get_node(handle).ok()?;
        Some(node.name_owned()).filter(|name| name != EDITORS_OWN)
    };
    let mut lines = Vec::new();
    for (_, node) in graph.traverse_iter(graph.get_root()) {
        if node.name() == EDITORS_OWN {
            continue;
        }
        let position = **node.local_transform().position();
        let parent = name(node.parent());
        lines.push(format!("{} {position:?} {parent:?}", node.name()));
        if let Some(rectangle) = node.cast::<Rectangle>() {
            let material = rectangle.material();
            lines.push(format!("{} {}", material.resource_uuid(), material.is_ok()));
        }
        for property in node
            .try_get_script::<LandObject>()
            .iter()
            .flat_map(|it| &*it.properties)
        {
            if let PropertyValue::Object(other) = property.value {
                lines.push(format!("{} {:?}", property.name, name(other)));
            }
        }
    }
    for layer in Layer::read_all(graph, graph.get_root()) {
        let mut tiles = Vec::from_iter(layer.tiles());
        tiles.sort_by_key(|(cell, _)| cell.x);
        lines.push(format!("{} {:?} {tiles:?}", layer.name, layer.data_id));
    }
    lines
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_edit_is_dropped(
        sittings in prop::collection::vec(
            (prop::collection::vec((0..11_u8, 0..50_usize, -4..4_i32), 0..12), any::<bool>()),
            1..5,
        )
    ) {
        let mut scene = Scene::new();
        scene.set_skybox(None);
        let mut file = save(&scene);
        for (sitting, (edits, is_reopened)) in sittings.into_iter().enumerate() {
            if is_reopened {
                scene = load(&file);
            }
            for _ in 0..3 {
                PivotBuilder::new(BaseBuilder::new().with_name(EDITORS_OWN)).build(&mut scene.graph);
            }
            for (index, edit) in edits.into_iter().enumerate() {
                apply(&mut scene.graph, edit, &format!("node_{sitting}_{index}"));
            }
            let saved = save(&scene);
            file = stable_scene(Some(&file), &saved).unwrap();
            prop_assert_eq!(check_whole(&file), Ok(()));
            prop_assert_eq!(describe(&load(&file)), describe(&scene));
            prop_assert!(stable_scene(Some(&file), &saved).unwrap() == file);
        }
    }
}

fn text_of(map: &mut HashMap<u32, String>) -> Vec<u8> {
    let mut visitor = Visitor::new();
    map.visit("Map", &mut visitor).unwrap();
    visitor.save_ascii_to_string().into_bytes()
}

#[test]
fn taking_an_entry_out_of_a_map_moves_only_the_last() {
    let entries = |count| HashMap::from_iter((0..count).map(|key| (key, key.to_string())));
    let previous = text_of(&mut entries(100));
    let mut fewer = entries(100);
    fewer.remove(&7);
    let stable = stable_scene(Some(&previous), &text_of(&mut fewer)).unwrap();
    let [previous, stable] = [previous, stable].map(|bytes| String::from_utf8(bytes).unwrap());
    let new_lines = stable.lines().filter(|line| !previous.contains(line));
    assert!(new_lines.count() <= 2);
    assert!(!stable.contains("Key<u32:7>") && stable.matches("Key<").count() == 99);
}

#[test]
fn a_checkout_with_crlf_keeps_it() {
    let saved = Fixture::meadow().read("data/lands/meadow/land.rgs");
    let previous = str::from_utf8(&saved).unwrap().replace('\n', "\r\n");
    assert!(stable_scene(Some(previous.as_bytes()), &saved).unwrap() == previous.as_bytes());
}
