//! The keys that control the player.

use driftlands::rules::Point;
use fyrox::{engine::input::InputState, keyboard::KeyCode};

/// What the player, or the bot, wants to do in this frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlayerInput {
    /// The way to walk, of any length. Zero is to stand still.
    pub direction: Point,
    /// Swing, use, or put down the piece that is held.
    pub swing: bool,
    pub next_piece: bool,
    pub take_up: bool,
}

impl PlayerInput {
    /// Reads the keyboard: WASD or the arrows walk, Space or E swings, B changes the piece that is
    /// held, and X takes one up.
    pub fn from_keys(keys: &InputState) -> Self {
        let right = keys.is_key_down(KeyCode::KeyD) || keys.is_key_down(KeyCode::ArrowRight);
        let left = keys.is_key_down(KeyCode::KeyA) || keys.is_key_down(KeyCode::ArrowLeft);
        let up = keys.is_key_down(KeyCode::KeyW) || keys.is_key_down(KeyCode::ArrowUp);
        let down = keys.is_key_down(KeyCode::KeyS) || keys.is_key_down(KeyCode::ArrowDown);
        // A quick tap can be over before the frame in which it is read.
        let held_or_tapped = |key| keys.is_key_down(key) || keys.is_key_pressed(key);
        Self {
            direction: Point::new(axis(left, right), axis(down, up)),
            swing: held_or_tapped(KeyCode::Space) || held_or_tapped(KeyCode::KeyE),
            next_piece: keys.is_key_pressed(KeyCode::KeyB),
            take_up: keys.is_key_pressed(KeyCode::KeyX),
        }
    }
}

fn axis(negative: bool, positive: bool) -> f32 {
    f32::from(positive) - f32::from(negative)
}
