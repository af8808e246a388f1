//! What the Co-op page shows, and what a user can ask for there.

use driftlands_pipeline::PlayOptions;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Coop {
    /// The players, the lag and the loss.
    pub options: PlayOptions,
    /// Whether the open land docks alone, in place of the whole world.
    pub is_land_alone: bool,
    pub stage: CoopStage,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CoopStage {
    #[default]
    Idle,
    /// The scenes are being saved, or the game built.
    Building,
    Playing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CoopAction {
    SetPlayers,
    SetLag,
    SetLoss,
    SetLandAlone,
    Play,
    Stop,
}
