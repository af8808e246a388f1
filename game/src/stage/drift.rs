//! How a land comes and goes on screen. All of it is cosmetic: colliders never move.

use super::visual::Look;
use crate::prefab::TILE_PIXELS;
use driftlands_rules::{Cell, Point, Side, Slot, SlotState, World};

/// World time before its dock at which a land comes into view, if its socket is clear by then.
const APPROACH_MS: u64 = 14_000;
/// Cells that it covers in that time.
const APPROACH_CELLS: f32 = 9.0;
/// World time that it takes to appear, and to dissolve before its evict.
const DISSOLVE_MS: u64 = 1_200;
/// Real time that the violet tint takes to come on.
const TINT_MS: f32 = 700.0;

/// One land's path from the open sea to its pier.
pub struct Drift {
    docked: Point,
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

    pub fn look(&mut self, slot: &Slot, world: &World, real_ms: u64) -> Look {
        let (docking, now_ms) = (slot.docking(), world.now_ms());
        let docked = Look {
            at: self.docked,
            closed: 0.0,
            presence: 1.0,
        };
        let hidden = Look {
            presence: 0.0,
            ..docked
        };
        match slot.state() {
            SlotState::Preloading | SlotState::TearingDown => hidden,
            SlotState::Active => docked,
            SlotState::SoftClosed => {
                let closed_ms = real_ms.saturating_sub(*self.closed_real_ms.get_or_insert(real_ms));
                let dissolve_ms =
                    DISSOLVE_MS.min((docking.evict_ms - docking.close_ms).div_ceil(2));
                Look {
                    closed: (closed_ms as f32 / TINT_MS).min(1.0),
                    presence: part(docking.evict_ms.saturating_sub(now_ms), dissolve_ms),
                    ..docked
                }
            }
            SlotState::Arriving => {
                let socket = docking.id.socket;
                let is_next = world
                    .schedule()
                    .upcoming(socket, now_ms)
                    .next()
                    .is_some_and(|next| next.id == docking.id);
                let left_ms = docking.dock_ms.saturating_sub(now_ms);
                // It waits out of sight for an earlier land to go. A land that is late is water until it is ready.
                if !is_next || world.land_at_socket(socket).is_some() || left_ms > APPROACH_MS {
                    return hidden;
                }
                let shown_ms = now_ms.saturating_sub(*self.sighted_ms.get_or_insert(now_ms));
                let left = part(left_ms, APPROACH_MS);
                let cells = APPROACH_CELLS * left * left.sqrt();
                // Whole pixels keep the art crisp.
                let cells = (cells * TILE_PIXELS as f32).round() / TILE_PIXELS as f32;
                Look {
                    at: self.docked + self.seaward * cells,
                    closed: 0.0,
                    presence: part(shown_ms, DISSOLVE_MS),
                }
            }
        }
    }
}

fn part(ms: u64, whole_ms: u64) -> f32 {
    (ms as f32 / whole_ms as f32).min(1.0)
}
