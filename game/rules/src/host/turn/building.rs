//! Fixing an entity to cells, and taking it away again.

use super::{Spawn, Turn};
use crate::{
    Built, Cell, EntityId, EntityKind, Footing, Game,
    world::{Change, Fixed},
};

impl Spawn {
    /// Fixes it to the cell that it is in, for good: it never moves, and is [saved](Self::saved).
    /// [`World::can_build`](crate::World::can_build) says whether it fits.
    pub fn fixed(mut self, footing: Footing) -> Self {
        let size = self.spawned.fixed.map_or([1, 1], |fixed| fixed.size);
        self.spawned.fixed = Some(Fixed { footing, size });
        self.saved()
    }

    /// Has a [fixed](Self::fixed) thing cover this many cells, centred as nearly as can be on its
    /// position. With no footing given, it is [`Footing::Open`].
    ///
    /// An even side has its odd cell to the east or the north.
    pub fn size(mut self, width: u8, height: u8) -> Self {
        let fixed = self.spawned.fixed;
        self.spawned.fixed = Some(Fixed {
            footing: fixed.map_or(Footing::Open, |fixed| fixed.footing),
            size: [width, height],
        });
        self.saved()
    }
}

impl<G: Game> Turn<'_, G> {
    /// Removes the fixed entity `id`, unless it is a floor that another needs. Whoever it leaves
    /// with no ground is set on the nearest.
    pub(super) fn despawn_built(&mut self, id: EntityId, built: Built) -> bool {
        let world = self.world();
        let land = world.entity(id).and_then(|entity| entity.kind.land());
        let mut lost: Vec<Cell> = Vec::new();
        if built.footing == Footing::Floor
            && let Some(island) = world.island(land)
        {
            lost.extend(built.cells());
            lost.retain(|&cell| !island.walkable.contains(cell - island.offset));
        }
        let carries_another = |&cell| world.built_on(cell).any(|other| other != id);
        if lost.iter().any(carries_another) {
            return false;
        }
        let walkers = lost.iter().flat_map(|&cell| world.walkers_on(cell));
        let stranded: Vec<_> = walkers.copied().collect();

        self.state.stage(Change::EntityRemoved(id));
        self.state.note_lost_ground(land, lost);
        for mut entity in stranded {
            let Some(island) = self.world().island(land) else {
                break;
            };
            let to = self.world().nearest_ground(island, entity.pose.at);
            if let EntityKind::Player(player) = entity.kind {
                self.snap(player, to);
            } else {
                entity.pose.at = to;
                entity.pose.snaps = entity.pose.snaps.wrapping_add(1);
                self.set_pose(entity.id, entity.pose);
            }
        }
        true
    }
}
