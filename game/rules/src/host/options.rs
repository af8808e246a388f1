//! How a host is started.

use crate::{
    Game, PlayerId, ProjectStamp, Speed, TemplateId,
    tide::{DICE_SALT, mix},
};
use std::hash::{BuildHasher, RandomState};

/// How to start a host. Make one with [`new`](Self::new), then set what else you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HostOptions {
    /// The seed of a new world. A resumed world keeps its own.
    pub seed: u64,
    /// The seed of a new world's [dice](crate::Turn::roll), or `None` to use `seed`. Every client
    /// knows `seed`, and none is sent this. The `driftlands` plugin draws one unless `--seed` is given.
    pub dice_seed: Option<u64>,
    /// How many times as fast as real time the tide runs.
    pub speed: Speed,
    /// The player who sits at the hosting machine, or `None` for a dedicated host.
    pub player: Option<PlayerId>,
    /// Templates that have a definition but no prefab or pack here. A resumed world drops them,
    /// and [`Turn::set_pool`](crate::Turn::set_pool) refuses them.
    pub without_content: Vec<TemplateId>,
    /// The project that is being hosted. Saves are stamped with it, and a save with another
    /// project's stamp is refused. The `driftlands` plugin fills it in.
    pub project: Option<ProjectStamp>,
    /// The id of a new world, which tells it from another of the same seed. It is random if left out.
    pub world_id: Option<u64>,
    /// What tells this build of the game from any other. The `driftlands` plugin fills in a hash of
    /// the running program, and keeps a copy of a save that another build wrote.
    pub build: Option<String>,
    /// Whether you will call [`Host::handle_saved`](super::Host::handle_saved) after each save. A
    /// guest then hears that a command is done only once it is saved. The plugin sets it for a `SaveFile`.
    pub waits_for_saves: bool,
}

impl HostOptions {
    /// Options for a world from `seed` at real speed, with `player` on this machine.
    pub fn new(seed: u64, player: Option<PlayerId>) -> Self {
        Self {
            seed,
            player,
            ..Self::default()
        }
    }

    /// What a save that `G` writes with these options gives as its
    /// [`game_version`](crate::Save::game_version).
    pub fn game_version<G: Game>(&self) -> String {
        let build = self.build.as_deref().unwrap_or_default();
        format!("{} {} {build}", G::NAME, G::PROTOCOL_VERSION)
    }

    /// The state of the dice of a world with `world_seed` that has never had any.
    pub(super) fn new_dice(&self, world_seed: u64) -> u64 {
        mix(&[DICE_SALT, self.dice_seed.unwrap_or(world_seed)])
    }

    pub(super) fn new_world_id(&self) -> u64 {
        self.world_id
            .unwrap_or_else(|| RandomState::new().hash_one(self.seed))
    }
}
