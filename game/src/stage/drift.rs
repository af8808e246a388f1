//! How a land comes and goes on screen. All of it is cosmetic: colliders never move.

use super::visual::Look;

use driftlands_rules::{Cell, Docking, Point, Side, Slot, SlotState, World};

/// World time before its dock at which a land comes into view, if its socket is clear by then.
const APPROACH_MS: u64 = 14_000;
/// Cells that it covers in that time.
const APPROACH_CELLS: f32 = 9.0;
/// World time that it takes to appear, and to dissolve before its evict.
const DISSOLVE_MS: u64 = 1_200;
/// Real time that the violet tint takes to come on.
const TINT_MS: u64 = 700;

/// One land's path from the open sea to its pier.
pub struct Drift {
    /// Where it is drawn once it has docked.
    docked: Point,
    /// The direction in which the pier points.
    seaward: Point,
    /// World time at which it came into view.
    sighted_ms: Option<u64>,
    /// Real time at which it was first seen closed.
    closed_real_ms: Option<u64>,
}

impl Drift {
    pub fn new(offset: Cell, pier: Side) -> Self {
        Self {
            docked: offset.into(),
            seaward: pier.step().into(),
            sighted_ms: None,
            closed_real_ms: None,
        }
    }

    /// How the land in `slot` looks in this frame.
    pub fn look(&mut self, slot: &Slot, world: &World, real_ms: u64) -> Look {
        match slot.state() {
            SlotState::Preloading | SlotState::TearingDown => self.at_pier(0.0),
            SlotState::Arriving => self.arriving(slot.docking(), world),
            SlotState::Active => self.at_pier(1.0),
            SlotState::SoftClosed => self.closing(slot.docking(), world.now_ms(), real_ms),
        }
    }

    pub fn at_pier(&self, presence: f32) -> Look {
        Look {
            at: self.docked,
            closed: 0.0,
            presence,
        }
    }

    fn arriving(&mut self, docking: &Docking, world: &World) -> Look {
        let now_ms = world.now_ms();
        let socket = docking.id.socket;
        let next = world.schedule().upcoming(socket, now_ms).next();
        let is_next = next.is_some_and(|next| next.id == docking.id);
        let left_ms = docking.dock_ms.saturating_sub(now_ms);
        // It waits out of sight for an earlier land to go. A land that is late is water until it is ready.
        if !is_next || world.land_at_socket(socket).is_some() || left_ms > APPROACH_MS {
            return self.at_pier(0.0);
        }
        let sighted_ms = *self.sighted_ms.get_or_insert(now_ms);
        // It slows down as it nears the pier.
        let left = fraction(left_ms, APPROACH_MS);
        let cells = APPROACH_CELLS * left * left.sqrt();
        // Whole pixels keep the art crisp.
        let tile_pixels = world.definitions().config().tile_pixels as f32;
        let cells = (cells * tile_pixels).round() / tile_pixels;
        Look {
            at: self.docked + self.seaward * cells,
            closed: 0.0,
            presence: fraction(now_ms.saturating_sub(sighted_ms), DISSOLVE_MS),
        }
    }

    fn closing(&mut self, docking: &Docking, now_ms: u64, real_ms: u64) -> Look {
        let closed_real_ms = *self.closed_real_ms.get_or_insert(real_ms);
        let grace_ms = docking.evict_ms - docking.close_ms;
        let dissolve_ms = DISSOLVE_MS.min(grace_ms.div_ceil(2));
        Look {
            at: self.docked,
            closed: fraction(real_ms.saturating_sub(closed_real_ms), TINT_MS),
            presence: fraction(docking.evict_ms.saturating_sub(now_ms), dissolve_ms),
        }
    }
}

/// `ms` as a part of `whole_ms`, and at most 1.
fn fraction(ms: u64, whole_ms: u64) -> f32 {
    (ms as f32 / whole_ms as f32).min(1.0)
}
