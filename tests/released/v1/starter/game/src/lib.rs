//! A small game with Driftlands in it: its own scene, player and camera, and the tide.

pub use fyrox;

use driftlands::{
    Driftlands, Frame, Project, from_world,
    rules::{HostOptions, NoGame, PlayerId},
    to_world,
};
use fyrox::{
    core::{algebra::Vector2, algebra::Vector3, color::Color, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    keyboard::KeyCode,
    plugin::{Plugin, PluginContext, error::GameResult},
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
    fn init(&mut self, scene_path: Option<&str>, mut context: PluginContext) -> GameResult {
        let (scene, player) = world();
        (self.scene, self.player) = (context.scenes.add(scene), player);
        self.start_tide(scene_path, &mut context);
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let held = |key| f32::from(context.input_state.is_key_down(key));
        // East is −X in a Fyrox 2D scene.
        let way = Vector2::new(held(KeyCode::KeyA) - held(KeyCode::KeyD), held(KeyCode::KeyW) - held(KeyCode::KeyS));
        context.scenes[self.scene].graph[self.player].set_lin_vel(way.cap_magnitude(1.0) * WALK_SPEED);
        self.follow_tide(context);
        Ok(())
    }
}

impl Game {
    fn start_tide(&mut self, scene_path: Option<&str>, context: &mut PluginContext) {
        match Project::find(scene_path) {
            Ok(project) => {
                let lands = self.lands.insert(Driftlands::new(project, context.resource_manager));
                lands.host(NoGame, &HostOptions::new(fyrox::rand::random(), Some(PlayerId(0))));
            }
            Err(findings) => findings.iter().for_each(|finding| eprintln!("{finding}")),
        }
    }

    fn follow_tide(&mut self, context: &mut PluginContext) {
        let Some(lands) = &mut self.lands else { return context.loop_controller.exit() };
        lands.set_body(from_world(context.scenes[self.scene].graph[self.player].global_position()), 0);
        lands.update(Frame::new(context, self.scene));
        // The tide puts the player at home: at the start, and when the land under them closes.
        if let Some(snap) = lands.take_snap() {
            let player = &mut context.scenes[self.scene].graph[self.player];
            player.local_transform_mut().set_position(to_world(snap.to, 0.0));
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

/// A sea, and a player whom the camera follows.
fn world() -> (Scene, Handle<RigidBody>) {
    let mut scene = Scene::new();
    scene.set_skybox(None);
    scene.rendering_options.ambient_lighting_color = Color::WHITE;
    scene.rendering_options.clear_color = Some(Color::opaque(6, 44, 110));
    let graph = &mut scene.graph;
    let at = |z, size| {
        let place = TransformBuilder::new().with_local_position(Vector3::z() * z);
        BaseBuilder::new().with_local_transform(place.with_local_scale(Vector3::repeat(size)).build())
    };
    let lens = Projection::Orthographic(OrthographicProjection { z_near: 0.0, z_far: 32.0, vertical_size: 12.0 });
    let camera = CameraBuilder::new(at(-8.0, 1.0)).with_projection(lens).build(graph);
    let sprite = RectangleBuilder::new(at(-0.5, 0.6)).with_color(Color::opaque(220, 40, 40)).build(graph);
    let collider = ColliderBuilder::new(BaseBuilder::new()).with_shape(ColliderShape::ball(0.3)).build(graph);
    let body = RigidBodyBuilder::new(BaseBuilder::new().with_child(camera).with_child(sprite).with_child(collider));
    // After a slow frame Fyrox takes one long step, in which a body without CCD would pass through a coast.
    let body = body.with_ccd_enabled(true);
    let player = body.with_gravity_scale(0.0).with_rotation_locked(true).with_can_sleep(false).build(graph);
    (scene, player)
}
