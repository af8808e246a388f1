//! Fades the screen out before the host moves the player, and in again after.

use crate::Driftlands;
use driftlands_rules::{Game, Snap};

/// How long the screen takes to go dark, and again to clear.
const FADE_SECONDS: f32 = 0.35;

/// Hides the jump when the host moves the player. Use it in place of [`Driftlands::take_snap`], and
/// make a new one for each session: it starts dark, until the player has been placed.
#[derive(Clone, Debug)]
pub struct SnapFade {
    darkness: f32,
    is_placed: bool,
}

impl Default for SnapFade {
    fn default() -> Self {
        Self {
            darkness: 1.0,
            is_placed: false,
        }
    }
}

impl SnapFade {
    /// Call it after each update of `lands`, and move the body at once if it gives a snap. A soft
    /// snap waits for the dark. A hard one cannot, because the ground is gone. A push is not hidden.
    pub fn update<G: Game>(&mut self, lands: &mut Driftlands<G>, dt: f32) -> Option<Snap> {
        let Some(snap) = lands.machine()?.pending_snap() else {
            if self.is_placed {
                self.darkness = (self.darkness - dt / FADE_SECONDS).max(0.0);
            }
            return None;
        };
        if snap.is_push {
            return lands.take_snap();
        }
        if snap.soft && self.darkness < 1.0 {
            self.darkness = (self.darkness + dt / FADE_SECONDS).min(1.0);
            return None;
        }
        self.darkness = 1.0;
        self.is_placed = true;
        lands.take_snap()
    }

    /// How dark to draw the screen, from 0 to 1.
    pub fn darkness(&self) -> f32 {
        self.darkness
    }

    /// Whether the host has given the player a first position.
    pub fn is_placed(&self) -> bool {
        self.is_placed
    }
}
