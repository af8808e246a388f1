//! What the Art tab shows, and what can be asked for there.

use driftlands_pipeline::{ArtStatus, BiomeChange, Follow, Island};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ArtModel {
    /// That of the open island, or why its art cannot be read. It is `None` if it has no terrains.
    pub status: Option<Result<ArtStatus, String>>,
    /// The other islands that have terrains.
    pub biomes: Vec<Island>,
    pub can_restore: bool,
    pub offer: Option<BiomeOffer>,
}

/// What a biome would do to a land, for the user to agree to.
#[derive(Clone, Debug, PartialEq)]
pub struct BiomeOffer {
    pub land: Island,
    pub biome: Island,
    pub change: BiomeChange,
}

/// Each is about the open island.
#[derive(Clone, Debug, PartialEq)]
pub enum ArtAction {
    Follow(Follow),
    Share,
    Offer(Island),
    Decline,
    Repaint(Island),
    Restore,
}
