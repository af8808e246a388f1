//! Numbers and colours the sockets.

use driftlands::rules::{
    defs::{Config, Socket},
    limits,
};
use fyrox::core::color::Color;

/// A socket has one colour in the viewport and in the list.
const SOCKET_COLOURS: [Color; 8] = [
    Color::opaque(255, 196, 64),
    Color::opaque(96, 220, 240),
    Color::opaque(245, 150, 225),
    Color::opaque(190, 165, 255),
    Color::opaque(255, 150, 95),
    Color::opaque(225, 235, 130),
    Color::opaque(140, 185, 255),
    Color::opaque(225, 225, 225),
];

pub fn socket_colour(socket: u8) -> Color {
    SOCKET_COLOURS[usize::from(socket) % SOCKET_COLOURS.len()]
}

/// Each socket of `config` with its index.
pub fn sockets(config: &Config) -> impl Iterator<Item = (u8, &Socket)> {
    (0..).zip(config.sockets.iter().take(limits::SOCKETS))
}
