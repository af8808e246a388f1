//! The count of everything that a session holds.

use serde::Serialize;

/// A count of everything that a session holds, for finding leaks. Each count is read from its real
/// owner, and all are zero once a session has ended and its loads have finished.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Ledger {
    /// Lands that this machine is loading, showing or unloading.
    pub slots: usize,
    /// Claims that keep a land's content in memory. Each slot has one.
    pub holds: usize,
    /// Loads that have not ended, wanted or not.
    pub loads_in_flight: usize,
    /// Resources of lands that are still in memory.
    pub resident_resources: usize,
    /// `LandNet` nodes.
    pub land_nets: usize,
    /// Colliders of lands.
    pub land_colliders: usize,
    /// Enemies, dying ones too.
    pub enemies: usize,
    /// Entities that the game has spawned.
    pub game_entities: usize,
    /// Values that belong to a docking, or to one of its objects.
    pub docking_values: usize,
    /// Entities that have never been placed, or whose placement waits for the scene.
    pub pending_placements: usize,
    /// Live entities whose node was once placed, and is now missing, hidden or disabled.
    pub parked_entities: usize,
}

impl Ledger {
    /// Whether nothing is held. Assert it at the end of a test.
    pub fn is_zero(&self) -> bool {
        *self == Self::default()
    }

    /// The higher of the two for each count, to keep the peak of a run.
    #[must_use]
    pub fn max(self, other: Self) -> Self {
        Self {
            slots: self.slots.max(other.slots),
            holds: self.holds.max(other.holds),
            loads_in_flight: self.loads_in_flight.max(other.loads_in_flight),
            resident_resources: self.resident_resources.max(other.resident_resources),
            land_nets: self.land_nets.max(other.land_nets),
            land_colliders: self.land_colliders.max(other.land_colliders),
            enemies: self.enemies.max(other.enemies),
            game_entities: self.game_entities.max(other.game_entities),
            docking_values: self.docking_values.max(other.docking_values),
            pending_placements: self.pending_placements.max(other.pending_placements),
            parked_entities: self.parked_entities.max(other.parked_entities),
        }
    }
}
