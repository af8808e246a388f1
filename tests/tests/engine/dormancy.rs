//! A land is only a picture until it is activated.

use driftlands::{
    LandEvent, Project, from_world,
    prelude::*,
    rules::{Save, defs::Object},
};
use driftlands_tests::{Fixture, Rig, Stage, all_named, named_at};
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::{
        dim2::{
            collider::{ColliderBuilder, ColliderShape},
            rigidbody::RigidBodyBuilder,
        },
        graph::Graph,
        rigidbody::RigidBodyType,
        sound::SoundBuilder,
    },
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};

/// Keeps a log of what the engine has told it.
#[derive(Clone, Debug, Default, Reflect, Visit, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "b3a1d7c5-6e20-4f84-9a57-0c2e8d41f6b9")]
struct Witness {
    #[visit(skip)]
    #[reflect(hidden)]
    log: Vec<String>,
}

impl ScriptTrait for Witness {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        let at = from_world(context.scene.graph[context.handle].global_position());
        self.log.push(format!("started at {}", at.cell()));
        context
            .message_dispatcher
            .subscribe_to::<LandEvent>(context.handle);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        if let Some(land) = message.downcast_ref::<LandEvent>() {
            self.log.push(land.event.kind.name().to_owned());
        }
        Ok(())
    }
}

const CHEST: Cell = Cell::new(1, 1);

/// A body with a box and a sound, with a script on it.
fn add_noisy_box(graph: &mut Graph, name: &str, at: Point) {
    let collider = ColliderBuilder::new(named_at("Box", Point::default()))
        .with_shape(ColliderShape::cuboid(0.4, 0.4))
        .build(graph);
    let sound = SoundBuilder::new(named_at("Hum", Point::default())).build(graph);
    let base = named_at(name, at)
        .with_child(collider)
        .with_child(sound)
        .with_script(Witness::default());
    RigidBodyBuilder::new(base)
        .with_body_type(RigidBodyType::Static)
        .build(graph);
}

/// The box is part of the land's prefab, or else the prefab of an object's kind.
fn project(is_kind: bool) -> Fixture {
    let fixture = Fixture::meadow();
    fixture.paint("meadow", |land| {
        if is_kind {
            land.objects.push(Object::new("box", "noisy", CHEST));
        } else {
            land.edit_graph = Box::new(|graph| add_noisy_box(graph, "Noisy", CHEST.centre()));
        }
    });
    if is_kind {
        fixture.write_prefab("data/kinds/noisy.rgs", |graph| {
            add_noisy_box(graph, "Noisy", Point::default());
        });
    }
    fixture.export();
    fixture
}

fn rig(fixture: &Fixture) -> Rig {
    let stage = Stage::new();
    stage
        .engine
        .serialization_context
        .script_constructors
        .add::<Witness>("Witness");
    Rig::on(stage, Project::open(fixture.root()).unwrap())
}

fn place(rig: &Rig) -> Cell {
    CHEST
        + rig
            .lands
            .project()
            .definitions()
            .offset("meadow", 0)
            .unwrap()
}

fn log(rig: &Rig) -> Vec<String> {
    let node = &rig.graph()[all_named(rig.graph(), "Noisy")[0]];
    node.try_get_script::<Witness>()
        .map(|witness| witness.log.clone())
        .unwrap_or_default()
}

/// Whether the box is solid, wherever it is drawn, and whether its sound is on.
fn is_live(rig: &Rig) -> [bool; 2] {
    let graph = rig.graph();
    let at = from_world(graph[all_named(graph, "Noisy")[0]].global_position());
    let hit = rig.ray(at - Point::new(0.6, 0.0), at);
    [
        hit.is_some(),
        graph[all_named(graph, "Hum")[0]].is_globally_enabled(),
    ]
}

#[test]
fn nothing_of_a_land_runs_before_its_activation_or_after_its_teardown() {
    for is_kind in [false, true] {
        let fixture = project(is_kind);
        let mut rig = rig(&fixture);
        rig.host(NoGame);
        rig.run_until(5_980);
        assert_eq!((log(&rig), is_live(&rig)), (vec![], [false; 2]));
        assert!(rig.graph()[all_named(rig.graph(), "Noisy")[0]].global_visibility());

        rig.run_until(6_040);
        assert_eq!(
            log(&rig),
            [
                &format!("started at {}", place(&rig)),
                "LandNetSpawned",
                "LandActivated"
            ]
        );
        assert_eq!(is_live(&rig), [true; 2]);
        let node = all_named(rig.graph(), "Hum")[0];
        assert_eq!(
            rig.lands.docking_of(rig.graph(), node),
            Some(DockingId::default())
        );
        let object = Thing::Object(ObjectId::new(Some(DockingId::default()), "box"));
        assert_eq!(
            rig.lands.thing_of(rig.graph(), node),
            is_kind.then_some(object)
        );

        rig.run_until(17_980);
        rig.step(20);
        assert_eq!(log(&rig).last().unwrap(), "LandTornDown");
        assert_eq!(is_live(&rig), [false; 2]);
        rig.leave_clean();
    }
}

#[test]
fn a_script_hears_of_its_activation_in_place_however_late_the_land_is() {
    let fixture = project(false);
    let mut first = rig(&fixture);
    first.host(NoGame);
    first.run_until(8_000);
    let save: Save = first.lands.save().unwrap();
    for _ in 0..6 {
        let mut rig = rig(&fixture);
        rig.lands
            .resume(NoGame, &HostOptions::new(1, None), &save)
            .unwrap();
        rig.wait_for(|rig| rig.story(0, 0).contains(&"LandActivated"));
        assert_eq!(
            log(&rig),
            [&format!("started at {}", place(&rig)), "LandActivated"]
        );
    }
}
