//! Draws the gate at the end of each pier.

use super::canvas::{Canvas, FOOT_OFFSET, Sprite};
use crate::Lands;
use driftlands::rules::{Point, defs::Socket};
use fyrox::core::color::Color;

/// Draws every socket's gate. With no session, they are all shut.
pub fn draw(canvas: &mut Canvas, lands: &Lands) {
    let sockets = &lands.project().definitions().config().sockets;
    for (index, socket) in (0..).zip(sockets) {
        let is_open = lands
            .machine()
            .is_some_and(|machine| machine.is_gate_open(index));
        draw_gate(canvas, socket, is_open);
    }
}

fn draw_gate(canvas: &mut Canvas, socket: &Socket, is_open: bool) {
    let seaward = Point::from(socket.side.step());
    let centre = socket.anchor.centre() + seaward * 0.3;
    let sprite = |name, foot| Sprite {
        kind: "gate",
        name,
        frame: u32::from(is_open),
        foot,
        colour: Color::WHITE,
    };
    let pier_runs_east_west = seaward.y == 0.0;
    if pier_runs_east_west {
        let south_end = centre - Point::new(0.0, 1.5);
        canvas.draw(sprite("across_x", south_end));
    } else {
        canvas.draw(sprite("across_y", centre + FOOT_OFFSET));
    }
}
