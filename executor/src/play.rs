//! The local player's part in a session: walking, swinging, and being set down.

use crate::{
    Lands,
    bot::Bot,
    game::{REACH, Swing},
    player::{Action, Player},
};
use driftlands::rules::{DockingId, Point};
use fyrox::{engine::input::InputState, keyboard::KeyCode, scene::graph::Graph};

/// Seconds to fade out before a soft snap, and again to fade in after it.
const FADE_SECONDS: f32 = 0.35;
pub const SWING_SECONDS: f32 = 0.3;
/// So that what a player aims at is within reach for the host too.
const AIM: f32 = REACH - 0.1;

/// What a swing would hit.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub at: Point,
    land: DockingId,
    swing: Swing,
}

#[derive(Debug)]
pub struct Play {
    pub player: Player,
    bot: Option<Bot>,
    /// How dark the screen is, from 0 to 1.
    pub fade: f32,
    /// Seconds since the tide last set the player down at home.
    pub since_deposit: Option<f32>,
    /// Seconds since the last swing began.
    pub since_swing: f32,
    pub target: Option<Target>,
    pub deposits: u32,
    started: bool,
}

impl Play {
    pub fn new(graph: &mut Graph, bot: bool) -> Self {
        let (player, bot) = (Player::new(graph), bot.then(Bot::default));
        Self {
            player,
            bot,
            fade: 1.0,
            since_deposit: None,
            since_swing: SWING_SECONDS,
            target: None,
            deposits: 0,
            started: false,
        }
    }

    /// Before the tick: reports where the body is.
    pub fn report(&self, lands: &mut Lands, graph: &Graph) {
        if self.started {
            lands.set_body(self.player.position(graph), self.player.look.into());
        }
    }

    /// After the tick and before the physics step, so that a hard snap moves the body in the frame that its land goes.
    pub fn act(&mut self, lands: &mut Lands, graph: &mut Graph, input: &InputState, dt: f32) {
        let Some(machine) = lands.machine() else {
            return;
        };
        (self.since_deposit, self.since_swing) = (
            self.since_deposit.map(|seconds| seconds + dt),
            self.since_swing + dt,
        );
        let (at, snap) = (self.player.position(graph), machine.pending_snap());
        self.target = target(lands, at).filter(|_| snap.is_none());
        let (direction, swings) = match (snap, &mut self.bot) {
            (Some(_), _) => (Point::default(), false),
            (None, Some(_)) if self.target.is_some() => (Point::default(), true),
            (None, Some(bot)) => (bot.steer(machine, at, dt), false),
            (None, None) => (
                keys(input),
                [KeyCode::Space, KeyCode::KeyE]
                    .into_iter()
                    .any(|key| input.is_key_down(key) || input.is_key_pressed(key)),
            ),
        };
        let speed_permille = machine
            .world()
            .land_under(at)
            .map_or(1000, |land| land.instance().traversal.speed_permille);
        self.player.walk(graph, direction, speed_permille);
        if swings && self.since_swing >= SWING_SECONDS {
            self.since_swing = 0.0;
            self.target
                .iter()
                .for_each(|target| lands.command(Some(target.land), &target.swing));
        }
        if self.since_swing < SWING_SECONDS {
            self.player.look.action = Action::Swing;
            self.target
                .iter()
                .for_each(|target| self.player.face(target.at - at));
        }

        match snap {
            None if self.started => self.fade = (self.fade - dt / FADE_SECONDS).max(0.0),
            None => {}
            Some(snap) if snap.soft && self.fade < 1.0 => {
                self.fade = (self.fade + dt / FADE_SECONDS).min(1.0)
            }
            Some(snap) => {
                lands.take_snap();
                self.player.teleport(graph, snap.to);
                self.since_deposit = self.started.then_some(0.0);
                self.deposits += u32::from(self.started);
                (self.started, self.fade) = (true, 1.0);
            }
        }
    }
}

/// The nearest enemy within reach, or else the nearest node with swings left.
fn target(lands: &Lands, at: Point) -> Option<Target> {
    let world = lands.world()?;
    let land = world.land_under(at).filter(|land| !land.is_closed())?;
    let nearest = |targets: &mut dyn Iterator<Item = (Point, Swing)>| {
        targets
            .filter(|(place, _)| place.distance(at) <= AIM)
            .min_by(|a, b| a.0.distance(at).total_cmp(&b.0.distance(at)))
    };
    let enemies = world.entities().iter().filter(|entity| {
        !entity.dying && world.enemy_spawn(entity).is_some() && entity.pose.on == Some(land.id())
    });
    let nodes = (0..).zip(land.swings()).filter(|(_, left)| **left > 0);
    let enemy = nearest(
        &mut enemies
            .filter_map(|enemy| Some((lands.pose_of(enemy.id)?.at, Swing::Enemy(enemy.id)))),
    );
    let node =
        || {
            nearest(&mut nodes.filter_map(|(index, _)| {
                Some((land.node_position(index.into())?, Swing::Node(index)))
            }))
        };
    enemy.or_else(node).map(|(at, swing)| Target {
        at,
        land: land.id(),
        swing,
    })
}

fn keys(input: &InputState) -> Point {
    let held = |keys: [KeyCode; 2]| f32::from(keys.into_iter().any(|key| input.is_key_down(key)));
    Point::new(
        held([KeyCode::KeyD, KeyCode::ArrowRight]) - held([KeyCode::KeyA, KeyCode::ArrowLeft]),
        held([KeyCode::KeyW, KeyCode::ArrowUp]) - held([KeyCode::KeyS, KeyCode::ArrowDown]),
    )
}
