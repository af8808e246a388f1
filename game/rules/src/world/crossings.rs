//! Where a straight way goes into and out of the areas of objects.

use super::{ObjectId, World};
use crate::{Cell, DockingId, Point, work};

/// The edge of one object's area, where a way goes over it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    pub object: ObjectId,
    pub is_entry: bool,
    /// From 0 at the way's start to 1 at its end.
    along: f64,
}

impl World {
    /// What someone who is `inside` these objects enters and leaves between `from` and `to`, in
    /// that order. A solid object cannot be entered, and nor can one of a land that has closed.
    pub(crate) fn crossings(&self, inside: &[ObjectId], from: Point, to: Point) -> Vec<Crossing> {
        let (low, high) = Point::corners_around([from, to].into_iter());
        let mut crossings = Vec::new();
        let mut cross = |object, is_entry, along| {
            crossings.push(Crossing {
                object,
                is_entry,
                along,
            });
        };
        let mut not_met = inside.to_vec();
        for island in self.islands() {
            if self.has_closed(island.land) {
                continue;
            }
            let offset = island.offset;
            for entry in island
                .objects
                .between(low.cell() - offset, high.cell() - offset)
            {
                work::count(1);
                let (low, high) = (entry.object.cell + offset, entry.object.high() + offset);
                let ends_inside = entry.object.contains(to.cell() - offset);
                let (enters, leaves) = part_within(from, to, low, high);
                if enters >= leaves && !ends_inside {
                    continue;
                }
                let object = self.place_object(island, entry);
                if inside.contains(&object.id()) {
                    not_met.retain(|id| *id != object.id());
                } else if object.is_solid() {
                    continue;
                } else {
                    cross(object.id(), true, enters);
                }
                if !ends_inside {
                    cross(object.id(), false, leaves);
                }
            }
        }
        for object in not_met {
            cross(object, false, 0.0);
        }
        // Where two areas meet, one is left before the other is entered.
        crossings.sort_by(|a, b| {
            a.along
                .total_cmp(&b.along)
                .then(a.is_entry.cmp(&b.is_entry))
        });
        crossings
    }

    /// Whether `land` has closed or left. Home, which is `None`, never does.
    pub(crate) fn has_closed(&self, land: Option<DockingId>) -> bool {
        land.is_some_and(|id| self.land(id).is_none_or(|land| land.is_closed()))
    }
}

/// The part of the way from `from` to `to` that is within the cells from `low` to `high`, as two
/// fractions. If no part is, the first is not less than the second.
fn part_within(from: Point, to: Point, low: Cell, high: Cell) -> (f64, f64) {
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for (from, to, low, high) in [(from.x, to.x, low.x, high.x), (from.y, to.y, low.y, high.y)] {
        let (from, length) = (f64::from(from), f64::from(to) - f64::from(from));
        let (low, high) = (f64::from(low), f64::from(high) + 1.0);
        if length != 0.0 {
            let (one, other) = ((low - from) / length, (high - from) / length);
            // Adding zero turns -0 into 0, which `total_cmp` would tell apart.
            enters = enters.max(one.min(other) + 0.0);
            leaves = leaves.min(one.max(other) + 0.0);
        } else if !(low..high).contains(&from) {
            return (1.0, 0.0);
        }
    }
    (enters, leaves)
}
