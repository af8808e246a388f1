//! What a game may do so that a land is changed for good.

use super::{Spawn, Turn};
use crate::{Game, ObjectId, Refusal, world::STAYS_OPEN};

impl Spawn {
    /// Makes it [saved](Self::saved), and brings it back at its land's next visit, at whichever pier,
    /// with its id, its place on the land and its values.
    ///
    /// It is never in two places: a visit that begins while it is at another pier comes without it.
    /// A [roaming](Self::roaming) one stays on the land that it is on at the close, and is kept by that.
    ///
    /// What is kept on either of two such visits comes to the next that docks after that one has left.
    /// So spawn a boss once, and mark that in a [lasting](crate::World::lasting) value at once: a mark
    /// that waits for its death would give each pier a boss.
    ///
    /// It is back before [`Game::docked`] runs, and a timer of its that fell due meanwhile fires then.
    /// Between visits it is only in the save, but still counts toward the [`limits`](crate::limits). On
    /// home this is the same as `saved`.
    ///
    /// Nodes and enemies are drawn anew at each visit, so a node can fall on its cell, and an enemy
    /// starts beside a solid one. If it cannot stand where it was, it is set down on the nearest ground.
    /// A [fixed](Self::fixed) one that has no room, such as a bridge at a cramped pier or the later of two
    /// on one cell, waits for a later visit with what is built on it, and the host has a notice. One that
    /// has neither ground nor a kept floor under it goes to [`Game::displaced`].
    pub fn kept(mut self) -> Self {
        self.spawned.kept = true;
        self.saved()
    }
}

impl<G: Game> Turn<'_, G> {
    /// As [`set_solid`](Self::set_solid), for this visit, for any other pier that has the same land
    /// now, and for every visit to come.
    ///
    /// # Errors
    /// As for [`set_solid`](Self::set_solid) and [`set`](Self::set): an open door takes one value.
    pub fn set_solid_for_good(&mut self, id: ObjectId, solid: bool) -> Result<(), Refusal> {
        let world = self.world();
        let owner = world.lasting(id);
        let is_door = world.object(id).is_some_and(|it| it.definition().solid);
        let Some(template) = owner.template().filter(|_| is_door) else {
            return self.set_solid(id, solid);
        };
        let lands = Vec::from_iter(world.dockings_of(template));
        if solid {
            self.remove(owner, STAYS_OPEN);
        } else {
            self.set(owner, STAYS_OPEN, &true)?;
        }
        for land in lands {
            let land = Some(land);
            self.set_solid(ObjectId { land, ..id }, solid)?;
        }
        Ok(())
    }
}
