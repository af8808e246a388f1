//! A player's animation state, and how it is packed into a byte for the network.

use driftlands::rules::{EntityId, EntityKind, Point, World};

/// How many sets of player sprites there are.
const OUTFITS: usize = 4;

/// The way that a player faces. The numbers are sent over the network.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Facing {
    #[default]
    Down = 0,
    Up = 1,
    Left = 2,
    Right = 3,
}

impl Facing {
    /// One cell in this direction.
    pub fn step(self) -> Point {
        match self {
            Self::Down => Point::new(0.0, -1.0),
            Self::Up => Point::new(0.0, 1.0),
            Self::Left => Point::new(-1.0, 0.0),
            Self::Right => Point::new(1.0, 0.0),
        }
    }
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
/// It travels as the `look` byte of a position, which is the number of a clip of the `player` prefab.
/// That has each facing of each action of each outfit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlayerLook {
    pub outfit: u8,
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
        look.outfit * 12 + look.action as u8 * 4 + look.facing as u8
    }
}

/// Outfits go by order of joining, so that the first four players differ.
pub fn outfit(world: &World, player: EntityId) -> u8 {
    let earlier_players = world
        .entities()
        .iter()
        .filter(|entity| matches!(entity.kind, EntityKind::Player(_)) && entity.id < player);
    (earlier_players.count() % OUTFITS) as u8
}
