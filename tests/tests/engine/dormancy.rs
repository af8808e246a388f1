//! A land is only a picture until it is activated.

use driftlands::{
    LandEvent, Project, from_world,
    prelude::*,
    rules::{Save, defs::Object},
};
use driftlands_tests::{Fixture, Rig, Stage, all_named, named_at};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::{
        animation::{
            Animation, AnimationContainer, AnimationPlayer, AnimationPlayerBuilder,
            absm::{AnimationBlendingStateMachineBuilder, Machine, PoseNode, State},
        },
        base::BaseBuilder,
        dim2::{
            collider::{ColliderBuilder, ColliderShape},
            rigidbody::RigidBodyBuilder,
        },
        graph::Graph,
        node::Node,
        particle_system::{
            ParticleSystem, ParticleSystemBuilder,
            emitter::{base::BaseEmitterBuilder, sphere::SphereEmitterBuilder},
        },
        pivot::PivotBuilder,
        ragdoll::{Limb, RagdollBuilder},
        rigidbody::{self, RigidBodyType},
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

fn named(name: &str) -> BaseBuilder {
    BaseBuilder::new().with_name(name)
}

/// A world in the last frame before the dock of a land to which `add` has added nodes.
fn before_dock(add: fn(&mut Graph)) -> (Fixture, Rig) {
    let fixture = Fixture::meadow();
    fixture.paint("meadow", |land| land.edit_graph = Box::new(add));
    fixture.export();
    let mut rig = Rig::solo(&fixture);
    rig.run_until(5_980);
    (fixture, rig)
}

fn node<'a>(rig: &'a Rig, name: &str) -> Option<&'a Node> {
    Some(&rig.graph()[*all_named(rig.graph(), name).first()?])
}

fn run_frames(rig: &mut Rig, count: usize) {
    for _ in 0..count {
        rig.step(20);
    }
}

#[test]
fn a_short_life_starts_at_the_activation() {
    let (_fixture, mut rig) = before_dock(|graph| {
        RigidBodyBuilder::new(named("Brief").with_lifetime(0.2)).build(graph);
        SoundBuilder::new(named("Chime"))
            .with_play_once(true)
            .build(graph);
    });
    assert!(node(&rig, "Brief").is_some());
    assert!(node(&rig, "Chime").is_some());
    run_frames(&mut rig, 8);
    assert!(node(&rig, "Brief").is_some());
    assert!(node(&rig, "Chime").is_none());
    run_frames(&mut rig, 4);
    assert!(node(&rig, "Brief").is_none());
    rig.leave_clean();
}

fn add_player(graph: &mut Graph, name: &str) -> (Handle<Node>, Handle<Animation>) {
    let mut animation = Animation::default();
    animation.set_time_slice(0.0..1_000.0);
    let mut animations = AnimationContainer::new();
    let animation = animations.add(animation);
    let player = AnimationPlayerBuilder::new(named(name)).with_animations(animations);
    (player.build(graph), animation)
}

#[test]
fn animations_and_particles_start_at_the_activation() {
    let (_fixture, mut rig) = before_dock(|graph| {
        add_player(graph, "Alone");
        let (player, animation) = add_player(graph, "Driven");
        let mut machine = Machine::new();
        let layer = &mut machine.layers_mut()[0];
        let pose = layer.add_node(PoseNode::make_play_animation(animation));
        let state = layer.add_state(State::new("Idle", pose));
        layer.set_entry_state(state);
        AnimationBlendingStateMachineBuilder::new(named("Machine"))
            .with_machine(machine)
            .with_animation_player(player.transmute())
            .build(graph);
        let emitter = SphereEmitterBuilder::new(BaseEmitterBuilder::new().with_spawn_rate(100));
        ParticleSystemBuilder::new(named("Sparks"))
            .with_emitters(vec![emitter.build()])
            .build(graph);
    });
    let have_run = |rig: &Rig| {
        let [alone, driven] = ["Alone", "Driven"].map(|name| {
            let player = node(rig, name).unwrap().cast::<AnimationPlayer>().unwrap();
            player
                .animations()
                .iter()
                .any(|animation| animation.time_position() > 0.05)
        });
        let sparks = node(rig, "Sparks").unwrap().cast::<ParticleSystem>();
        [alone, driven, !sparks.unwrap().particles().is_empty()]
    };
    assert_eq!(have_run(&rig), [false; 3]);
    run_frames(&mut rig, 10);
    assert_eq!(have_run(&rig), [true; 3]);
}

#[test]
fn bodies_fall_from_the_activation_on() {
    let (_fixture, mut rig) = before_dock(|graph| {
        RigidBodyBuilder::new(named("2D")).build(graph);
        rigidbody::RigidBodyBuilder::new(named("3D")).build(graph);
        let physical_bone = rigidbody::RigidBodyBuilder::new(named("Limb")).build(graph);
        let bone = PivotBuilder::new(named("Bone")).build(graph).to_base();
        RagdollBuilder::new(named("Ragdoll").with_child(physical_bone))
            .with_root_limb(Limb {
                bone,
                physical_bone,
                children: Vec::new(),
            })
            .build(graph);
    });
    let distances = |rig: &Rig| {
        ["2D", "3D", "Limb"]
            .map(|name| node(rig, name).unwrap().local_transform().position().norm())
    };
    let before = distances(&rig);
    assert!(before.iter().all(|&far| far < 0.001), "{before:?}");
    run_frames(&mut rig, 10);
    let fallen = distances(&rig);
    assert!(
        fallen.iter().all(|far| (0.05..0.5).contains(far)),
        "{fallen:?}"
    );
}
