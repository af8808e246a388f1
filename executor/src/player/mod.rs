//! The player on this machine: walking, swinging, and being moved by the host.

mod body;
mod bot;
mod input;
mod look;
mod pathfinding;
mod target;

pub use body::build_collider;
pub use look::{Action, Facing, PlayerLook};

use crate::Lands;
use body::PlayerBody;
use bot::Bot;
use driftlands::rules::{Machine, PlayerId, Point, Snap};
use fyrox::{engine::input::InputState, scene::graph::Graph};
use input::PlayerInput;
use target::Target;

/// How long a swing lasts. The next cannot begin before it ends.
pub const SWING_SECONDS: f32 = 0.3;
/// How long the screen takes to fade out before a soft snap, and again to fade in after it.
const FADE_SECONDS: f32 = 0.35;

/// The player that this machine's keyboard, or its bot, controls.
#[derive(Debug)]
pub struct LocalPlayer {
    pub id: PlayerId,
    pub body: PlayerBody,
    /// What a swing would hit.
    pub target: Option<Target>,
    /// How dark the screen is, from 0 to 1.
    pub fade: f32,
    /// How many times the tide has carried the player home.
    pub deposits: u32,
    /// It is `None` until the tide first carries the player home.
    pub seconds_since_deposit: Option<f32>,
    /// Counted from the start of the last swing.
    pub seconds_since_swing: f32,
    bot: Option<Bot>,
    /// Whether the host has given the player a first position.
    has_spawned: bool,
}

impl LocalPlayer {
    /// Adds the player's body to the scene. The screen stays dark until the host places it.
    pub fn new(id: PlayerId, graph: &mut Graph, is_bot: bool) -> Self {
        Self {
            id,
            body: PlayerBody::new(graph),
            target: None,
            fade: 1.0,
            deposits: 0,
            seconds_since_deposit: None,
            seconds_since_swing: SWING_SECONDS,
            bot: is_bot.then(Bot::default),
            has_spawned: false,
        }
    }

    /// Tells Driftlands where the body is. Call it before each update of `lands`.
    pub fn send_position(&self, lands: &mut Lands, graph: &Graph) {
        if self.has_spawned {
            lands.set_body(self.body.position(graph), self.body.look.into());
        }
    }

    /// Walks, swings, and obeys a snap, which is the host's order to move the body somewhere.
    ///
    /// Call it after each update of `lands` and before the physics step, so that a hard snap moves
    /// the body in the same frame as its land disappears.
    pub fn update(&mut self, lands: &mut Lands, graph: &mut Graph, keys: &InputState, dt: f32) {
        let Some(machine) = lands.machine() else {
            return;
        };
        self.seconds_since_swing += dt;
        if let Some(seconds) = &mut self.seconds_since_deposit {
            *seconds += dt;
        }

        let position = self.body.position(graph);
        let snap = machine.pending_snap();
        let input = if snap.is_some() || machine.world().is_paused() {
            self.target = None;
            PlayerInput::default()
        } else {
            self.target = Target::nearest(lands, position);
            self.read_input(machine, position, keys, dt)
        };

        let speed_permille = match machine.world().land_under(position) {
            Some(land) => land.instance().traversal.speed_permille,
            None => 1000,
        };
        self.body.walk(graph, input.direction, speed_permille);
        self.update_swing(lands, position, input.swing);

        if let Some(snap) = snap {
            self.obey_snap(snap, lands, graph, dt);
        } else if self.has_spawned {
            self.fade = (self.fade - dt / FADE_SECONDS).max(0.0);
        }
    }

    fn read_input(
        &mut self,
        machine: &Machine,
        position: Point,
        keys: &InputState,
        dt: f32,
    ) -> PlayerInput {
        let Some(bot) = &mut self.bot else {
            return PlayerInput::from_keys(keys);
        };
        let mut input = PlayerInput::default();
        if self.target.is_some() {
            input.swing = true;
        } else {
            input.direction = bot.steer(machine, position, dt);
        }
        input
    }

    fn update_swing(&mut self, lands: &mut Lands, position: Point, wants_to_swing: bool) {
        if wants_to_swing && self.seconds_since_swing >= SWING_SECONDS {
            self.seconds_since_swing = 0.0;
            if let Some(target) = &self.target {
                lands.command(Some(target.land), &target.swing);
            }
        }
        if self.seconds_since_swing < SWING_SECONDS {
            self.body.look.action = Action::Swing;
            if let Some(target) = &self.target {
                self.body.look.face(target.position - position);
            }
        }
    }

    /// A soft snap waits for the screen to fade out. A hard one moves the body at once.
    fn obey_snap(&mut self, snap: Snap, lands: &mut Lands, graph: &mut Graph, dt: f32) {
        if snap.soft && self.fade < 1.0 {
            self.fade = (self.fade + dt / FADE_SECONDS).min(1.0);
            return;
        }
        lands.take_snap();
        self.body.teleport(graph, snap.to);
        self.fade = 1.0;
        // The first snap is the spawn, and does not count as being carried home.
        if self.has_spawned {
            self.seconds_since_deposit = Some(0.0);
            self.deposits += 1;
        }
        self.has_spawned = true;
    }
}
