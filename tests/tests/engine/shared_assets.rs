//! Prefabs, pictures and files of a game's own types that several lands use.

use driftlands::loader;
use driftlands::{
    LandObject, Project,
    rules::{Point, defs::paths},
};
use driftlands_pipeline::scaffold::{self, Ids};
use driftlands_tests::{Fixture, Rig, Stage, add_sprite, all_named, named_at, run};
use fyrox::{
    asset::untyped::UntypedResource,
    core::{
        math::aabb::AxisAlignedBoundingBox, reflect::prelude::*, type_traits::prelude::*,
        uuid::Uuid, visitor::prelude::*,
    },
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{
        base::Base,
        graph::Graph,
        node::{Node, NodeTrait},
        pivot::PivotBuilder,
    },
    script::ScriptTrait,
};
use serde_json::Value;
use std::{
    ops::{Deref, DerefMut},
    path::Path,
};

const CHEST: &str = "data/props/chest.rgs";
const SPRITE: &str = "data/props/chest.png";

/// Does as a designer who drags the prefab `file` onto two lands, and marks it as an object.
fn project_with_instances_of(file: &str, as_kind: &'static str) -> Fixture {
    let fixture = Fixture::new(|config| {
        config.sockets.truncate(2);
        config.pool.truncate(2);
        config.pool[0].sockets = Some(vec![0]);
        config.pool[1].sockets = Some(vec![1]);
    })
    .without_spare_lands();
    let texture = fixture.write_sprite(SPRITE);
    fixture.write_prefab(file, |graph| {
        _ = add_sprite(graph, named_at("Chest sprite", Point::default()), texture);
    });
    let editor = Stage::new();
    driftlands::mount(&editor.engine.resource_manager, fixture.root());
    let prefab = loader::load(&editor.engine.resource_manager, Path::new(file))
        .prefab
        .unwrap();
    for land in ["meadow", "dunes"] {
        let prefab = prefab.clone();
        fixture.paint(land, |land| {
            land.edit_graph = Box::new(move |graph| {
                let model = prefab.data_ref();
                let (chest, _) = ModelResource::instantiate_from(
                    prefab.clone(),
                    &model,
                    model.get_scene().graph.get_root(),
                    graph,
                    &mut |_, _| {},
                );
                let mut object = LandObject::default();
                *object.kind = as_kind.into();
                graph[chest].set_name("Chest");
                graph[chest].add_script(object);
            });
        });
    }
    fixture.export();
    fixture
}

fn packed_files(fixture: &Fixture, land: &str) -> String {
    String::from_utf8_lossy(&fixture.read(&format!("target/lands/Land_{land}.pack"))).into_owned()
}

fn budget(fixture: &Fixture) -> Value {
    run(fixture.root(), "lands budget --json")
        .ends_with(0)
        .json()
}

#[test]
fn one_chest_on_two_lands_passes_stays_out_of_packs_and_is_charged_once() {
    let fixture = project_with_instances_of(CHEST, "chest");
    let budget = budget(&fixture);
    assert_eq!(budget["findings"], serde_json::json!([]));
    assert_eq!(budget["shared"][SPRITE], 2 * 32 * 32 * 4);
    let bytes = |value: &Value| value.as_u64().unwrap();
    let mut expected_peak = bytes(&budget["homeBytes"])
        + bytes(&budget["shared"][SPRITE])
        + bytes(&budget["shared"][CHEST]);
    for land in budget["templates"].as_array().unwrap() {
        expected_peak += bytes(&land["packBytes"]) + bytes(&land["residentBytes"]);
        assert!(!land["assets"].to_string().contains("data/props"));
        let pack = packed_files(&fixture, land["template"].as_str().unwrap());
        assert!(pack.contains("/atlas.png\"") && !pack.contains("\"data/props"));
    }
    assert_eq!(budget["peakBytes"], expected_peak);
}

#[test]
fn it_ships_is_loaded_once_and_is_no_leak() {
    for file in [CHEST, &paths::kind("chest")] {
        let fixture = project_with_instances_of(file, "chest");
        fixture.write("game", "a program");
        run(fixture.root(), "lands ship --out out --executor game").ends_with(0);
        let shipped = Project::open_packed(fixture.path("out"), fixture.path("out/packs")).unwrap();
        for project in [shipped, Project::open(fixture.root()).unwrap()] {
            let mut rig = Rig::solo_in(project);
            rig.run_until(12_000);
            // An object that is its kind's prefab already gets no second one.
            assert_eq!(all_named(rig.graph(), "Chest sprite").len(), 2);
            rig.run_until(47_000);
            let reads = rig.stage.disk.reads();
            for file in [file, SPRITE] {
                assert_eq!(
                    reads.iter().filter(|read| read.ends_with(file)).count(),
                    1,
                    "{file}"
                );
            }
            rig.leave_clean();
        }
    }
}

/// A node type of a game's own, whose `Base` is not at the top of its data.
#[derive(Clone, Debug, Default, Reflect, Visit, ComponentProvider, TypeUuidProvider)]
#[reflect(derived_type = "Node")]
#[type_uuid(id = "0d5e9a41-7c36-4b82-a1f9-5b7c3e60d2a8")]
struct Geyser {
    pressure: f32,
    parts: GeyserParts,
}

#[derive(Clone, Debug, Default, Reflect, Visit)]
struct GeyserParts {
    inner: Base,
}

impl Deref for Geyser {
    type Target = Base;

    fn deref(&self) -> &Base {
        &self.parts.inner
    }
}

impl DerefMut for Geyser {
    fn deref_mut(&mut self) -> &mut Base {
        &mut self.parts.inner
    }
}

impl NodeTrait for Geyser {
    fn local_bounding_box(&self) -> AxisAlignedBoundingBox {
        AxisAlignedBoundingBox::unit()
    }

    fn world_bounding_box(&self) -> AxisAlignedBoundingBox {
        AxisAlignedBoundingBox::unit()
    }

    fn id(&self) -> Uuid {
        Self::type_uuid()
    }
}

#[derive(Clone, Debug, Default, Reflect, Visit, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "77b0c2d9-18e5-4a63-bf24-9d6a0e35c871")]
struct Sign {
    files: Vec<UntypedResource>,
}

impl ScriptTrait for Sign {}

#[test]
fn a_games_own_node_and_resource_types_pass_and_what_its_scripts_use_is_counted() {
    let fixture = Fixture::meadow().without_spare_lands();
    let ids = Ids(Uuid::nil());
    let files = [
        "data/lands/meadow/words.dialogue",
        "data/shared/words.dialogue",
    ];
    for file in files {
        scaffold::write_resource(&fixture.path(file), ids.of(file), &[b'x'; 5_000]).unwrap();
    }
    let used = [
        ids.of(files[0]),
        ids.of(files[1]),
        fixture.write_sprite(SPRITE),
    ];
    fixture.paint("meadow", |land| {
        land.edit_graph = Box::new(move |graph: &mut Graph| {
            let mut object = LandObject::default();
            *object.kind = "sign".into();
            let base = named_at("Sign", Point::new(0.5, 0.5))
                .with_script(Sign {
                    files: used.map(UntypedResource::from).into(),
                })
                .with_script(object);
            let sign = PivotBuilder::new(base).build(graph);
            let inner = named_at("Geyser", Point::new(1.0, 2.0)).build_base();
            let geyser = graph.add_node(Node::new(Geyser {
                pressure: 9.0,
                parts: GeyserParts { inner },
            }));
            graph.link_nodes(sign, geyser);
        });
    });
    fixture.export();
    assert_eq!(
        fixture.json(&paths::cells("meadow"))["objects"][0]["cell"],
        serde_json::json!([1, 2])
    );

    let budget = budget(&fixture);
    assert_eq!(
        budget["shared"],
        serde_json::json!({files[1]: 5_000, SPRITE: 2 * 32 * 32 * 4})
    );
    let assets = budget["templates"][0]["assets"].as_array().unwrap();
    let words = assets
        .iter()
        .find(|asset| asset["file"] == files[0])
        .unwrap();
    assert!(words["residentBytes"] == 5_000 && words["packBytes"].as_u64() > Some(0));
}
