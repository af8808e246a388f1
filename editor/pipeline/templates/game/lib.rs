//! A small co-op game. `rules.rs` says what happens, and the prefabs in `data/kinds/` how it looks.
//!
//! WASD walks and Space swings. Start it with `--host [ADDRESS]` to get an invitation, and with
//! `--join INVITATION` to play in a friend's world.

mod flags;
mod notices;
pub mod rules;

use driftlands::net::{self, Identity, Invitation, JoinCode};
use driftlands::rules::{Cause, ConnectionState};
use driftlands::{Event, Flipbook, helpers, prelude::*};
use flags::Flags;
pub use fyrox;
use fyrox::core::{color::Color, pool::Handle, reflect::prelude::*, visitor::prelude::*};
use fyrox::plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult};
use fyrox::scene::{Scene, camera::Camera, dim2::rigidbody::RigidBody, node::Node};
use fyrox::{
    engine::GraphicsContext, event::Event as OsEvent, graph::SceneGraph, keyboard::KeyCode,
};
use notices::Notices;
use rules::{Command, LOOT, Rules};
use std::{path::PathBuf, time::Duration};

/// In cells a second.
const WALK_SPEED: f32 = 5.0;

#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct Game {
    scene: Handle<Scene>,
    /// This machine's player: an instance of `data/kinds/hero.rgs`.
    hero: Handle<Node>,
    /// Down, up, left or right, in the order of the hero's clips.
    facing: u8,
    swing_seconds_left: f32,
    title: String,
    #[visit(skip)]
    #[reflect(hidden)]
    flags: Flags,
    #[visit(skip)]
    #[reflect(hidden)]
    fade: helpers::SnapFade,
    #[visit(skip)]
    #[reflect(hidden)]
    notices: Notices,
    /// Whether this machine's own identity is the host's, so that it has joined under another.
    is_hosts_guest: bool,
    /// A script reaches this through `context.plugins.get::<Game>()`.
    #[visit(skip)]
    #[reflect(hidden)]
    pub lands: Option<Driftlands<Rules>>,
}

impl Plugin for Game {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        // Register your own scripts here too.
        driftlands::register(context.serialization_context);
        Ok(())
    }

    fn init(&mut self, _scene_path: Option<&str>, context: PluginContext) -> GameResult {
        self.flags = Flags::read().unwrap_or_else(|finding| fail(&[*finding]));
        let mut scene = Scene::new();
        scene.set_skybox(None);
        scene.rendering_options.clear_color = Some(Color::opaque(6, 44, 110));
        self.scene = context.scenes.add(scene);
        self.notices = Notices::new(context.user_interfaces);
        let scene_path = self.flags.scene.as_deref();
        let project = Project::find(scene_path).unwrap_or_else(|findings| fail(&findings));
        let mut lands = Driftlands::new(project, context.resource_manager);
        start_session(&mut lands, &self.flags).unwrap_or_else(|finding| fail(&[*finding]));
        self.lands = Some(lands);
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let Some(lands) = &mut self.lands else {
            return Ok(());
        };
        lands.update(Frame::new(context, self.scene));
        show_events(&mut self.notices, lands, context);
        if let Some(finding) = lands.failure() {
            // A second window on the host's machine is turned away as the host, so it is someone else.
            let is_host = finding.cause == Some(Cause::IdentityInUse) && self.hero.is_none();
            if !is_host || self.is_hosts_guest {
                fail(std::slice::from_ref(finding));
            }
            self.is_hosts_guest = true;
            join(lands, &self.flags, "guest.json").unwrap_or_else(|finding| fail(&[*finding]));
        } else if lands.is_drained() {
            context.loop_controller.exit();
        }
        // The host moves the player with a snap: at the start, and off a land that closes.
        let scene = &mut context.scenes[self.scene];
        if let Some(snap) = self.fade.update(lands, context.dt) {
            if self.hero.is_none() {
                let hero = lands.instantiate("hero", snap.to, scene);
                self.hero = hero.expect("data/kinds/hero.rgs exists");
                let nodes = scene.graph.linear_iter_mut();
                for camera in nodes.filter_map(Node::cast_mut::<Camera>) {
                    helpers::use_true_colours(camera);
                }
            }
            scene.graph[self.hero].set_position(to_world(snap.to, 0.0));
        }
        scene.rendering_options.ambient_lighting_color =
            Color::WHITE.lerp(Color::BLACK, self.fade.darkness());
        self.control_hero(context);
        Ok(())
    }

    fn on_os_event(&mut self, event: &OsEvent<()>, mut context: PluginContext) -> GameResult {
        if helpers::is_last_event(event)
            && let Some(lands) = &mut self.lands
        {
            let frame = Frame::new(&mut context, self.scene);
            lands.leave_and_wait(frame, Duration::from_secs(10));
        }
        Ok(())
    }
}

impl Game {
    fn control_hero(&mut self, context: &mut PluginContext) -> Option<()> {
        let lands = self.lands.as_mut()?;
        let graph = &mut context.scenes[self.scene].graph;
        let body = graph.try_get_mut_of_type::<RigidBody>(self.hero).ok()?;
        let keys = [KeyCode::KeyS, KeyCode::KeyW, KeyCode::KeyA, KeyCode::KeyD];
        let held = keys.map(|key| context.input_state.is_key_down(key));
        let [down, up, left, right] = held.map(f32::from);
        let velocity = Point::new(right - left, up - down).unit() * WALK_SPEED;
        body.set_lin_vel(to_world(velocity, 0.0).xy());
        let at = from_world(**body.local_transform().position());

        self.swing_seconds_left -= context.dt;
        if context.input_state.is_key_down(KeyCode::Space) && self.swing_seconds_left <= 0.0 {
            self.swing_seconds_left = 0.3;
            let land = lands.world()?.land_under(at).map(Land::id);
            lands.command(land, &Command::Swing);
        }
        // There are four clips of standing, then four of walking, then four of swinging.
        let walking = held.iter().rposition(|&is_held| is_held);
        self.facing = walking.map_or(self.facing, |facing| facing as u8);
        let mut action = u8::from(walking.is_some());
        if self.swing_seconds_left > 0.0 {
            action = 2;
        }
        let look = action * 4 + self.facing;
        Flipbook::play(graph, self.hero, look.into());
        lands.set_body(at, look);

        let loot = lands.world()?.value(lands.machine()?.local_player()?, LOOT);
        let title = format!("Loot: {}", loot.unwrap_or(0));
        if let GraphicsContext::Initialized(graphics) = context.graphics_context
            && title != self.title
        {
            helpers::disable_effects(&mut graphics.renderer);
            graphics.window.set_title(&title);
            self.title = title;
        }
        Some(())
    }
}

/// Tells the player who came and went, what was refused, and of trouble with the save or the connection.
fn show_events(notices: &mut Notices, lands: &mut Driftlands<Rules>, context: &PluginContext) {
    while let Some(event) = lands.poll() {
        match event {
            Event::Land(land) => println!("{} {}", land.event.template, land.event.kind.name()),
            Event::Notice(notice) => notices.add(notice),
            Event::Outcome(Outcome {
                result: Err(refusal),
                ..
            }) => notices.add(format!("That did nothing: {refusal}.")),
            _ => {}
        }
    }
    let status = match lands.connection_state() {
        None | Some(ConnectionState::Connected) => None,
        Some(trouble) => Some(trouble.to_string()),
    };
    notices.update(context.user_interfaces, status, context.dt);
}

fn start_session(lands: &mut Driftlands<Rules>, flags: &Flags) -> Result<(), Box<Finding>> {
    if flags.join.is_some() {
        return join(lands, flags, "identity.json");
    }
    // The player is the same whether they host or join, so their things stay theirs if the save moves.
    let identity = Identity::open(user_file("identity.json"))?;
    let options = HostOptions::new(fyrox::rand::random(), Some(identity.player()));
    match flags.scene {
        // The editor's Play button tries one land, in a world that is not saved.
        Some(_) => lands.host(Rules, &options),
        None => lands.host_saved(Rules, &options, SaveFile::open(user_file("world.save"))?)?,
    }
    if let Some(address) = &flags.host {
        let code = JoinCode::open(user_file("world.code"))?;
        let relay = lands.project().definitions().config().relay.as_deref();
        let listening = net::listen(address, relay, &code, Some(&identity))?;
        println!("Friends join with: --join {}", listening.invitation);
        lands.serve(listening.transport);
    }
    Ok(())
}

/// Joins the host that the command line names, as the player in the user's file `identity`.
fn join(lands: &mut Driftlands<Rules>, flags: &Flags, identity: &str) -> Result<(), Box<Finding>> {
    let usage = Finding::error("join.invitation", "Give --join the host's invitation.");
    let host = flags
        .join
        .as_deref()
        .and_then(Invitation::find)
        .ok_or(usage)?;
    lands.set_reconnect(Duration::from_secs(120));
    lands.join(host.connect(&Identity::open(user_file(identity))?));
    Ok(())
}

/// A file of this game in the user's data folder.
fn user_file(name: &str) -> PathBuf {
    let data = directories::BaseDirs::new().map(|user| user.data_dir().to_owned());
    let folder = data.unwrap_or_default().join(env!("CARGO_PKG_NAME"));
    folder.join(name)
}

fn fail(findings: &[Finding]) -> ! {
    for finding in findings {
        eprintln!("{finding}");
    }
    std::process::exit(1)
}
