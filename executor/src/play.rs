//! The local player's part in a session: walking, and being set down.

use crate::{bot::Bot, player::Player};
use driftlands::{Driftlands, rules::Point};
use fyrox::{engine::input::InputState, keyboard::KeyCode, scene::graph::Graph};

/// Seconds to fade out before a soft snap, and again to fade in after it.
const FADE_SECONDS: f32 = 0.35;

#[derive(Debug)]
pub struct Play {
    pub player: Player,
    bot: Option<Bot>,
    /// How dark the screen is, from 0 to 1.
    pub fade: f32,
    /// Seconds since the tide last set the player down at home.
    pub since_deposit: Option<f32>,
    started: bool,
}

impl Play {
    pub fn new(graph: &mut Graph, bot: bool) -> Self {
        Self { player: Player::new(graph), bot: bot.then(Bot::default), fade: 1.0, since_deposit: None, started: false }
    }

    /// Before the tick: reports where the body is.
    pub fn report(&self, lands: &mut Driftlands, graph: &Graph) {
        if self.started {
            lands.set_body(self.player.position(graph), self.player.look.into());
        }
    }

    /// After the tick and before the physics step, so that a hard snap moves the body in the frame that its land goes.
    pub fn act(&mut self, lands: &mut Driftlands, graph: &mut Graph, input: &InputState, dt: f32) {
        let Some(machine) = lands.machine() else { return };
        self.since_deposit = self.since_deposit.map(|seconds| seconds + dt);
        let at = self.player.position(graph);
        let direction = match (machine.pending_snap(), &mut self.bot) {
            (Some(_), _) => Point::default(),
            (None, Some(bot)) => bot.steer(machine, at),
            (None, None) => keys(input),
        };
        let speed_permille =
            machine.world().land_under(at).map_or(1000, |land| land.instance().traversal.speed_permille);
        self.player.walk(graph, direction, speed_permille);

        match machine.pending_snap() {
            None => self.fade = (self.fade - dt / FADE_SECONDS).max(0.0),
            Some(snap) if snap.soft && self.fade < 1.0 => self.fade = (self.fade + dt / FADE_SECONDS).min(1.0),
            Some(snap) => {
                lands.take_snap();
                self.player.teleport(graph, snap.to);
                self.since_deposit = self.started.then_some(0.0);
                (self.started, self.fade) = (true, 1.0);
            }
        }
    }
}

fn keys(input: &InputState) -> Point {
    let held = |keys: [KeyCode; 2]| f32::from(keys.into_iter().any(|key| input.is_key_down(key)));
    Point::new(
        held([KeyCode::KeyD, KeyCode::ArrowRight]) - held([KeyCode::KeyA, KeyCode::ArrowLeft]),
        held([KeyCode::KeyW, KeyCode::ArrowUp]) - held([KeyCode::KeyS, KeyCode::ArrowDown]),
    )
}
