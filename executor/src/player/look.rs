//! A player's animation state, and how it is packed into a byte for the network.

use driftlands::rules::Point;

/// The way that a player faces. The numbers are sent over the network.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Facing {
    #[default]
    Down = 0,
    Up = 1,
    Left = 2,
    Right = 3,
}

/// What a player is doing. The numbers are sent over the network.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Action {
    #[default]
    Idle = 0,
    Walk = 1,
    Swing = 2,
}

/// What other machines need to draw a player.
///
/// It travels as the `look` byte of a position: the facing in the low two bits, and the action
/// above them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlayerLook {
    pub facing: Facing,
    pub action: Action,
}

impl PlayerLook {
    /// Turns toward `direction`, unless it is zero. On a diagonal, the player faces sideways.
    pub fn face(&mut self, direction: Point) {
        if direction == Point::default() {
            return;
        }
        let is_sideways = direction.x.abs() >= 0.9 * direction.y.abs();
        self.facing = if is_sideways && direction.x < 0.0 {
            Facing::Left
        } else if is_sideways {
            Facing::Right
        } else if direction.y < 0.0 {
            Facing::Down
        } else {
            Facing::Up
        };
    }
}

impl From<PlayerLook> for u8 {
    fn from(look: PlayerLook) -> Self {
        (look.facing as u8) | ((look.action as u8) << 2)
    }
}

impl From<u8> for PlayerLook {
    fn from(byte: u8) -> Self {
        let facing = match byte & 0b11 {
            0 => Facing::Down,
            1 => Facing::Up,
            2 => Facing::Left,
            _ => Facing::Right,
        };
        let action = match byte >> 2 {
            1 => Action::Walk,
            2 => Action::Swing,
            _ => Action::Idle,
        };
        Self { facing, action }
    }
}
