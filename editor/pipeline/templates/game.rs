//! A small game with Driftlands in it: its own scene, player and camera, and the tide.

pub use fyrox;

use driftlands::{
    Driftlands, Frame, Project, from_world,
    rules::{HostOptions, NoGame, PlayerId},
    to_world,
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
        pool::Handle,
        reflect::prelude::*,
        visitor::prelude::*,
    },
    keyboard::KeyCode,
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
    scene::{
        Scene,
        base::BaseBuilder,
        camera::{CameraBuilder, OrthographicProjection, Projection},
        dim2::{
            collider::{ColliderBuilder, ColliderShape},
            rectangle::RectangleBuilder,
            rigidbody::{RigidBody, RigidBodyBuilder},
        },
        transform::TransformBuilder,
    },
};

/// In cells a second.
const WALK_SPEED: f32 = 5.0;

#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct Game {
    scene: Handle<Scene>,
    player: Handle<RigidBody>,
    #[visit(skip)]
    #[reflect(hidden)]
    lands: Option<Driftlands>,
}

impl Plugin for Game {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        driftlands::register(context.serialization_context);
        Ok(())
    }

    fn init(&mut self, scene_path: Option<&str>, mut context: PluginContext) -> GameResult {
        let mut scene = sea_scene();
        self.player = add_player(&mut scene);
        self.scene = context.scenes.add(scene);
        self.start_tide(scene_path, &mut context);
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let held = |key| f32::from(context.input_state.is_key_down(key));
        // East is −X in a Fyrox 2D scene.
        let direction = Vector2::new(
            held(KeyCode::KeyA) - held(KeyCode::KeyD),
            held(KeyCode::KeyW) - held(KeyCode::KeyS),
        );
        let player = &mut context.scenes[self.scene].graph[self.player];
        player.set_lin_vel(direction.cap_magnitude(1.0) * WALK_SPEED);
        self.follow_tide(context);
        Ok(())
    }
}

impl Game {
    fn start_tide(&mut self, scene_path: Option<&str>, context: &mut PluginContext) {
        match Project::find(scene_path) {
            Ok(project) => {
                let mut lands = Driftlands::new(project, context.resource_manager);
                let seed = fyrox::rand::random();
                lands.host(NoGame, &HostOptions::new(seed, Some(PlayerId(0))));
                self.lands = Some(lands);
            }
            Err(findings) => {
                for finding in findings {
                    eprintln!("{finding}");
                }
            }
        }
    }

    fn follow_tide(&mut self, context: &mut PluginContext) {
        let Some(lands) = &mut self.lands else {
            context.loop_controller.exit();
            return;
        };
        let position = context.scenes[self.scene].graph[self.player].global_position();
        lands.set_body(from_world(position), 0);
        lands.update(Frame::new(context, self.scene));
        // The tide puts the player at home: at the start, and when the land under them closes.
        if let Some(snap) = lands.take_snap() {
            let player = &mut context.scenes[self.scene].graph[self.player];
            let position = to_world(snap.to, 0.0);
            player.local_transform_mut().set_position(position);
        }
        while let Some(land) = lands.poll_event() {
            // At `LandActivated`, link your props under `land.root`, where `land.instance` says.
            println!("{} {}", land.event.template, land.event.kind.name());
        }
        if let Some(finding) = lands.failure() {
            eprintln!("{finding}");
            self.lands = None;
        }
    }
}

/// An empty scene, the colour of the sea.
fn sea_scene() -> Scene {
    let mut scene = Scene::new();
    scene.set_skybox(None);
    scene.rendering_options.ambient_lighting_color = Color::WHITE;
    scene.rendering_options.clear_color = Some(Color::opaque(6, 44, 110));
    scene
}

/// Adds the player: a red square with a collider, and a camera that follows it.
fn add_player(scene: &mut Scene) -> Handle<RigidBody> {
    let graph = &mut scene.graph;
    let projection = Projection::Orthographic(OrthographicProjection {
        z_near: 0.0,
        z_far: 32.0,
        vertical_size: 12.0,
    });
    let camera = CameraBuilder::new(node_at(-8.0, 1.0))
        .with_projection(projection)
        .build(graph);
    let sprite = RectangleBuilder::new(node_at(-0.5, 0.6))
        .with_color(Color::opaque(220, 40, 40))
        .build(graph);
    let collider = ColliderBuilder::new(BaseBuilder::new())
        .with_shape(ColliderShape::ball(0.3))
        .build(graph);
    let base = BaseBuilder::new()
        .with_child(camera)
        .with_child(sprite)
        .with_child(collider);
    RigidBodyBuilder::new(base)
        // After a slow frame Fyrox takes one long step, in which a body without continuous
        // collision detection would pass through a coast.
        .with_ccd_enabled(true)
        .with_gravity_scale(0.0)
        .with_rotation_locked(true)
        .with_can_sleep(false)
        .build(graph)
}

/// A node at the depth `z`, where smaller is nearer the viewer.
fn node_at(z: f32, scale: f32) -> BaseBuilder {
    let transform = TransformBuilder::new()
        .with_local_position(Vector3::new(0.0, 0.0, z))
        .with_local_scale(Vector3::repeat(scale))
        .build();
    BaseBuilder::new().with_local_transform(transform)
}
