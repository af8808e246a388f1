//! The player on this machine: walking, swinging, building, and being moved by the host.

mod body;
mod bot;
mod builder;
mod input;
mod look;
mod target;

pub use body::build_collider;
pub use builder::Preview;
pub use target::Purpose;

use crate::{Lands, args::Args, rules::Command};
use body::PlayerBody;
use bot::Bot;
use builder::Builder;
use driftlands::{
    helpers::SnapFade,
    rules::{ConnectionState, PlayerId, Point},
};
use fyrox::{
    engine::input::InputState,
    scene::{Scene, graph::Graph},
};
use input::PlayerInput;
use look::Action;
use target::Target;

/// How long a swing lasts. The next cannot begin before it ends.
const SWING_SECONDS: f32 = 0.3;

/// Why the host has put the player back at home.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Homecoming {
    Tide,
    KnockedOut,
}

/// The player that this machine's keyboard, or its bot, controls.
#[derive(Debug)]
pub struct LocalPlayer {
    pub id: PlayerId,
    pub body: PlayerBody,
    /// What a swing would hit.
    pub target: Option<Target>,
    pub builder: Builder,
    pub fade: SnapFade,
    /// How many times the tide has carried the player home.
    pub deposits: u32,
    /// The last homecoming, and the seconds since.
    pub homecoming: Option<(Homecoming, f32)>,
    /// Counted from the start of the last swing, so it is 0 in the frame of a swing.
    pub seconds_since_swing: f32,
    /// Set it when the host says so. It lasts until the snap that follows.
    pub is_knocked_out: bool,
    /// Set it while a menu has the keyboard.
    pub is_in_menu: bool,
    bot: Option<Bot>,
    /// The name that is still to be sent to the host.
    name: Option<String>,
}

impl LocalPlayer {
    /// Adds the player's body to the scene. The screen stays dark until the host places it.
    pub fn new(id: PlayerId, graph: &mut Graph, args: &Args) -> Self {
        Self {
            id,
            body: PlayerBody::new(graph),
            target: None,
            builder: Builder::default(),
            fade: SnapFade::default(),
            deposits: 0,
            homecoming: None,
            seconds_since_swing: SWING_SECONDS,
            is_knocked_out: false,
            is_in_menu: false,
            bot: args.bot.then(Bot::default),
            name: args.name.clone(),
        }
    }

    /// Tells Driftlands where the body is. Call it before each update of `lands`.
    pub fn send_position(&self, lands: &mut Lands, graph: &Graph) {
        if self.fade.is_placed() {
            lands.set_body(self.body.position(graph), self.body.look.into());
        }
    }

    /// Walks, swings, and obeys a snap, which is the host's order to move the body somewhere.
    ///
    /// Call it after each update of `lands` and before the physics step, so that a hard snap moves
    /// the body in the same frame as its land disappears.
    pub fn update(&mut self, lands: &mut Lands, scene: &mut Scene, keys: &InputState, dt: f32) {
        let Some(machine) = lands.machine() else {
            return;
        };
        let world = machine.world();
        self.seconds_since_swing += dt;
        if let Some((_, seconds)) = &mut self.homecoming {
            *seconds += dt;
        }
        if let Some(entity) = machine.local_entity() {
            self.body.look.outfit = look::outfit(world, entity);
        }

        let position = self.body.position(&scene.graph);
        let is_cut_off = lands
            .connection_state()
            .is_some_and(ConnectionState::is_reconnecting);
        let is_held = world.is_paused() || self.is_in_menu || is_cut_off;
        let input = if machine.pending_snap().is_some() || is_held {
            self.target = None;
            PlayerInput::default()
        } else {
            self.target = Target::in_reach(lands, self.id, position);
            self.read_input(lands, position, keys, dt)
        };
        let speed_permille = match world.land_under(position) {
            Some(land) => land.instance().traversal.speed_permille,
            None => 1000,
        };
        self.body
            .walk(&mut scene.graph, input.direction, speed_permille);
        let ahead = self.body.look.facing.step();
        self.builder.update(lands, self.id, position, ahead, input);
        let has_free_hands = self.builder.preview.is_none();
        self.update_swing(lands, position, input.swing && has_free_hands);
        self.obey_snap(lands, &mut scene.graph, dt);

        if self.fade.is_placed() {
            self.body.show(lands, scene);
            if let Some(name) = self.name.take() {
                lands.command(None, &Command::SetName(name));
            }
        }
    }

    fn read_input(
        &mut self,
        lands: &Lands,
        position: Point,
        keys: &InputState,
        dt: f32,
    ) -> PlayerInput {
        let Some(bot) = &mut self.bot else {
            return PlayerInput::from_keys(keys);
        };
        let mut input = PlayerInput::default();
        if self.target.as_ref().is_some_and(Target::suits_a_bot) {
            input.swing = true;
        } else {
            input.direction = bot.steer(lands, self.id, position, dt);
        }
        input
    }

    fn update_swing(&mut self, lands: &mut Lands, position: Point, wants_to_swing: bool) {
        if wants_to_swing && self.seconds_since_swing >= SWING_SECONDS {
            self.seconds_since_swing = 0.0;
            if let Some(target) = &self.target {
                lands.command(target.land, &target.command);
            }
        }
        if self.seconds_since_swing < SWING_SECONDS {
            self.body.look.action = Action::Swing;
            if let Some(target) = &self.target {
                self.body.look.face(target.position - position);
            }
        }
    }

    fn obey_snap(&mut self, lands: &mut Lands, graph: &mut Graph, dt: f32) {
        // The first snap is the spawn, and is no homecoming.
        let was_placed = self.fade.is_placed();
        let Some(snap) = self.fade.update(lands, dt) else {
            return;
        };
        self.body.teleport(graph, snap.to);
        if self.is_knocked_out {
            self.is_knocked_out = false;
            self.homecoming = Some((Homecoming::KnockedOut, 0.0));
        } else if was_placed {
            self.homecoming = Some((Homecoming::Tide, 0.0));
            self.deposits += 1;
        }
    }
}
