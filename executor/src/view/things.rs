//! Turns the world into sprites.

use super::{batch::Quad, sheet::Sheet};
use crate::{
    play::Play,
    player::{Action, Facing, Look},
};
use driftlands::{
    Driftlands, LandView,
    rules::{DockingId, Land, Point, World, defs::Socket},
};
use fyrox::core::color::Color;

/// Seconds that a land's props take to appear once it has docked.
const SPROUT_SECONDS: f32 = 0.5;
/// How far below an actor's position the bottom of its sprite is.
const FOOT: Point = Point::new(0.0, -0.3);
const VIOLET: Color = Color::opaque(165, 120, 255);

#[derive(Debug, Default)]
pub struct Things {
    /// When each land was first drawn with its props.
    sprouted: Vec<(DockingId, f32)>,
}

/// Sprites, each with the y that it is sorted by.
struct Canvas<'a> {
    sheet: &'a Sheet,
    quads: Vec<(f32, Quad)>,
}

impl Canvas<'_> {
    fn stand(&mut self, kind: &str, name: &str, frame: u32, foot: Point, colour: Color) {
        self.quads.extend(self.sheet.quad(kind, name, frame, foot, colour).map(|quad| (foot.y, quad)));
    }

    fn lay(&mut self, kind: &str, name: &str, frame: u32, foot: Point, colour: Color) {
        self.quads.extend(self.sheet.quad(kind, name, frame, foot, colour).map(|quad| (f32::MAX, quad)));
    }
}

impl Things {
    /// The sprites, from back to front.
    pub fn quads(
        &mut self,
        sheet: &Sheet,
        lands: &Driftlands,
        player: Option<(&Play, Point)>,
        seconds: f32,
    ) -> Vec<Quad> {
        let mut canvas = Canvas { sheet, quads: Vec::new() };
        for (index, socket) in (0..).zip(&lands.project().definitions().config().sockets) {
            gate(&mut canvas, socket, lands.machine().is_some_and(|machine| machine.is_gate_open(index)));
        }
        if let Some(world) = lands.world() {
            self.sprouted.retain(|(id, _)| world.land(*id).is_some());
            for (view, land) in lands
                .views()
                .filter(|view| view.presence > 0.0)
                .filter_map(|view| Some((view, world.land(view.docking)?)))
            {
                let since = self.sprouted.iter().find(|(id, _)| *id == land.id()).map(|&(_, since)| since);
                self.sprouted.extend(since.is_none().then_some((land.id(), seconds)));
                let grown = ((seconds - since.unwrap_or(seconds)) / SPROUT_SECONDS).min(1.0);
                props(&mut canvas, world, land, tint(view, grown));
            }
        }
        if let Some((play, at)) = player {
            person(&mut canvas, 0, play.player.look, at, seconds);
        }
        canvas.quads.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        canvas.quads.into_iter().map(|(_, quad)| quad).collect()
    }
}

fn tint(view: LandView, opacity: f32) -> Color {
    Color::WHITE
        .lerp(VIOLET, view.closed)
        .with_new_alpha((255.0 * view.presence * opacity * (1.0 - 0.5 * view.closed)) as u8)
}

fn gate(canvas: &mut Canvas, socket: &Socket, open: bool) {
    let step = Point::from(socket.side.step());
    let joint = socket.anchor.centre() + step * 0.3;
    if step.y == 0.0 {
        canvas.lay("gate", "across_x", open.into(), joint - Point::new(0.0, 1.5), Color::WHITE);
    } else {
        canvas.stand("gate", "across_y", open.into(), joint + FOOT, Color::WHITE);
    }
}

fn props(canvas: &mut Canvas, world: &World, land: &Land, colour: Color) {
    let bands = &world.definitions().config().bands;
    for (variant, pick) in (0..).zip(&land.instance().scatter) {
        canvas.lay(
            "scatter",
            &bands[pick.band as usize].id,
            variant,
            (pick.cell + land.offset()).centre() + FOOT,
            colour,
        );
    }
    for pick in &land.instance().nodes {
        let foot = (pick.cell + land.offset()).centre() - Point::new(0.0, 0.5);
        canvas.stand("node", &bands[pick.band as usize].node, 0, foot, colour);
    }
}

fn person(canvas: &mut Canvas, outfit: u64, look: Look, at: Point, seconds: f32) {
    let (action, rate) = match look.action {
        Action::Idle => ("idle", 1.6),
        Action::Walk => ("walk", 9.0),
    };
    let facing = match look.facing {
        Facing::Down => "down",
        Facing::Up => "up",
        Facing::Left => "left",
        Facing::Right => "right",
    };
    canvas.stand(
        &format!("player{}", outfit % 4),
        &format!("{action}_{facing}"),
        (seconds * rate) as u32,
        at + FOOT,
        Color::WHITE,
    );
}
