//! What a game may do to the world, from within the host tick.

use super::Core;
use crate::{
    EntityId, EntityKind, Finding, Game, Order, PlayerId, Point, Refusal, World,
    defs::PoolEntry,
    protocol::{self, Change},
};
use std::marker::PhantomData;

/// The game's hands on the world. One exists only inside [`Game`]'s methods.
#[derive(Debug)]
pub struct Turn<'a, G> {
    core: &'a mut Core,
    game: PhantomData<fn(G)>,
}

impl<'a, G: Game> Turn<'a, G> {
    pub(super) fn new(core: &'a mut Core) -> Self {
        Self {
            core,
            game: PhantomData,
        }
    }

    /// The world as it is now.
    pub fn world(&self) -> &World {
        &self.core.machine.world
    }

    /// Takes one swing from node `index` of the order's land, and gives the swings that are left.
    ///
    /// # Errors
    /// If there is no such node, it is further than `reach` cells from the player, or it is spent.
    pub fn harvest(&mut self, order: &Order, index: u16, reach: f32) -> Result<u16, Refusal> {
        let land = order
            .land
            .and_then(|id| self.world().land(id))
            .ok_or(Refusal::Missing)?;
        let position = land.node_position(index.into()).ok_or(Refusal::Missing)?;
        if position.distance(order.at) > reach {
            return Err(Refusal::OutOfReach);
        }
        let swings = land.swings()[usize::from(index)]
            .checked_sub(1)
            .ok_or(Refusal::Spent)?;
        self.core.commit(Change::Node {
            land: land.id(),
            index,
            swings,
        });
        Ok(swings)
    }

    /// Moves a living enemy to `to`, if that is walkable ground of its own land, and says whether it did.
    pub fn move_enemy(&mut self, id: EntityId, to: Point) -> bool {
        let world = &mut self.core.machine.world;
        let land = world
            .entity(id)
            .filter(|entity| !entity.dying)
            .and_then(|entity| match entity.kind {
                EntityKind::Enemy { land, .. } => world.land(land),
                EntityKind::Player(_) => None,
            });
        let allowed =
            to.is_finite() && land.is_some_and(|land| world.is_walkable_on(land, to.cell()));
        world
            .pose_mut(id)
            .filter(|_| allowed)
            .map(|pose| pose.at = to)
            .is_some()
    }

    /// Sets what every machine reads from an enemy's [`Pose::look`](crate::Pose::look).
    pub fn set_enemy_look(&mut self, id: EntityId, look: u8) {
        let world = &mut self.core.machine.world;
        if world
            .entity(id)
            .is_some_and(|entity| matches!(entity.kind, EntityKind::Enemy { .. }))
            && let Some(pose) = world.pose_mut(id)
        {
            pose.look = look;
        }
    }

    /// Beats an enemy for the rest of its docking. It is dying for a moment, and then removed.
    ///
    /// # Errors
    /// If there is no such enemy, or it is beaten already.
    pub fn kill_enemy(&mut self, id: EntityId) -> Result<(), Refusal> {
        let entity = *self.world().entity(id).ok_or(Refusal::Missing)?;
        let EntityKind::Enemy { land, index } = entity.kind else {
            return Err(Refusal::Missing);
        };
        if entity.dying {
            return Err(Refusal::Spent);
        }
        self.core.kill(id, land, index);
        Ok(())
    }

    /// Moves a player: the host's record at once, and their body when their machine hears of it.
    /// Says whether the player is here and `to` is in the world.
    pub fn snap(&mut self, player: PlayerId, to: Point) -> bool {
        let seat = self
            .core
            .seats
            .iter()
            .position(|seat| seat.player == player);
        let seat = seat.filter(|_| self.world().definitions().is_in_world(to));
        seat.map(|seat| self.core.snap(seat, to, true)).is_some()
    }

    /// Publishes `value` under `key` to every machine, late joiners too, or withdraws the key.
    ///
    /// A joiner gets all values in one message with the world. Up to 32 KiB of them fit beside the
    /// largest world, and nearly 1 MiB beside a small one.
    pub fn replicate(&mut self, key: u64, value: Option<&G::Replicated>) {
        self.core.commit(Change::Replicated {
            key,
            value: value.map(protocol::encode),
        });
    }

    /// Begins an epoch with another pool, to unlock a land, say. It applies to the dockings that
    /// have not docked yet, and the tide keeps its rhythm.
    ///
    /// # Errors
    /// The findings, if a config with this pool would not pass validation. Nothing changes then.
    pub fn set_pool(&mut self, pool: Vec<PoolEntry>) -> Result<(), Vec<Finding>> {
        let mut sources = self.world().definitions().to_sources();
        if let Some(config) = &mut sources.config {
            config.pool = pool;
        }
        let mut schedule = self.world().schedule.clone();
        schedule.begin_epoch(sources.validate()?.plan(), self.world().now_ms);
        self.core.commit(Change::Schedule(schedule));
        Ok(())
    }
}
