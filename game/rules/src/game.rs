//! The seam where a game plugs in: its commands, its tick, its saved state and its replicated state.

use crate::{DockingId, PlayerId, Point, Turn};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// What nodes, enemies and inventories mean. It runs on the host only, inside the host tick.
pub trait Game: Sized {
    /// What a player can ask for.
    type Command: Serialize + DeserializeOwned;
    /// What the game publishes to every machine, under keys of its choice, with [`Turn::replicate`].
    type Replicated: Serialize + DeserializeOwned;
    /// What the game keeps with the world. It is stored without field names, so make it an enum with a
    /// variant for each version.
    type Saved: Serialize + DeserializeOwned;

    /// Resolves one command. Commands come in arrival order, once each, and never for a land that
    /// had closed when they arrived.
    ///
    /// # Errors
    /// The reason to give the player.
    fn resolve(
        &mut self,
        turn: &mut Turn<Self>,
        order: &Order,
        command: Self::Command,
    ) -> Result<(), Refusal>;

    /// Runs once a tick, after the drain and the spawns. `dt_ms` is real time.
    fn tick(&mut self, _turn: &mut Turn<Self>, _dt_ms: u64) {}

    /// Runs in the first tick after a player has joined, the host's own included.
    fn joined(&mut self, _turn: &mut Turn<Self>, _player: PlayerId) {}

    /// The state to keep. It is taken between ticks, so it agrees with the nodes and kills saved with it.
    fn save(&self) -> Self::Saved;

    /// Takes back what [`save`](Self::save) gave.
    fn restore(&mut self, saved: Self::Saved);
}

/// Who gave a command, and where they stood when it arrived.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Order {
    /// The player.
    pub player: PlayerId,
    /// Their position. A deposit since then does not change it.
    pub at: Point,
    /// The land that the command is about, if any.
    pub land: Option<DockingId>,
}

/// Why a command changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// It arrived at or after the land's close.
    #[error("the land has closed")]
    Closed,
    /// Its land has not docked, or its node or enemy is not on that land.
    #[error("there is nothing there")]
    Missing,
    /// The player was too far away.
    #[error("that is out of reach")]
    OutOfReach,
    /// The node has no swings left, or the enemy is already beaten.
    #[error("nothing is left of it")]
    Spent,
    /// The host could not read it.
    #[error("the host did not understand the command")]
    Unreadable,
    /// A reason of the game's own.
    #[error("{0}")]
    Game(String),
}

/// A game with no commands and no state: lands come and go, and that is all.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoGame;

impl Game for NoGame {
    type Command = ();
    type Replicated = ();
    type Saved = ();

    fn resolve(&mut self, _: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}
