//! What a game may do to the world, from within the host's tick.

mod building;
mod dice;
mod entities;
mod lasting;
mod objects;
mod timers;
mod values;
mod walking;

pub use entities::Spawn;

use super::{HostState, transaction::OnCommit};
use crate::{
    EntityId, EntityKind, Finding, Game, Order, PlayerId, Point, Refusal, World, defs::PoolEntry,
    world::Change,
};
use std::marker::PhantomData;

/// The access to the world that the host lends to each of [`Game`]'s methods. What you change
/// through it is sent to every machine when the method returns, or undone if it fails.
#[derive(Debug)]
pub struct Turn<'a, G> {
    state: &'a mut HostState,
    game: PhantomData<fn(G)>,
}

impl<'a, G: Game> Turn<'a, G> {
    pub(super) fn new(state: &'a mut HostState) -> Self {
        Self {
            state,
            game: PhantomData,
        }
    }

    /// The world, with every change that has been made so far in this tick.
    pub fn world(&self) -> &World {
        &self.state.machine.world
    }

    /// Takes one swing from node `index` of the order's land, and gives the swings that are left.
    /// Call it from [`Game::resolve`], and give the player their loot if it succeeds.
    ///
    /// # Errors
    /// If there is no such node, it is further than `reach` cells from the player, or it is spent.
    pub fn harvest(&mut self, order: &Order, index: u16, reach: f32) -> Result<u16, Refusal> {
        let id = order.land.ok_or(Refusal::Missing)?;
        let land = self.world().land(id).ok_or(Refusal::Missing)?;
        let position = land.node_position(index.into()).ok_or(Refusal::Missing)?;
        if position.distance(order.at) > reach {
            return Err(Refusal::OutOfReach);
        }
        let swings = land.swings()[usize::from(index)]
            .checked_sub(1)
            .ok_or(Refusal::Spent)?;
        self.state.stage(Change::Node {
            land: id,
            index,
            swings,
        });
        self.state.on_commit(OnCommit::SaveSoon);
        Ok(swings)
    }

    /// Kills an enemy. It is [`dying`](crate::Entity::dying) for a moment, then removed, and stays
    /// dead for the rest of this docking, even across a restart.
    ///
    /// # Errors
    /// If there is no such enemy, or it is already dying.
    pub fn kill_enemy(&mut self, id: EntityId) -> Result<(), Refusal> {
        let entity = *self.world().entity(id).ok_or(Refusal::Missing)?;
        let EntityKind::Enemy { land, index } = entity.kind else {
            return Err(Refusal::Missing);
        };
        if entity.dying {
            return Err(Refusal::Spent);
        }
        self.state.stage(Change::EntityDying(id));
        self.state.on_commit(OnCommit::Kill { id, land, index });
        Ok(())
    }

    /// Teleports a player: for the host's rules at once, and on their screen when their machine
    /// hears of it. It gives `false`, and does nothing, if the player is not in the session or
    /// `to` has no ground under it, or a solid thing built on it.
    pub fn snap(&mut self, player: PlayerId, to: Point) -> bool {
        let Some(index) = self.state.player_index(player) else {
            return false;
        };
        if !to.is_finite() || !self.world().can_set_down_on(to.cell()) {
            return false;
        }
        let pose = self.state.pose_after_snap(index, to);
        self.set_pose(self.state.players[index].entity, pose);
        self.state.on_commit(OnCommit::Snap {
            player: index,
            pose,
        });
        true
    }

    /// Replaces the pool of lands that the tide draws from, to unlock a land, say. It applies to
    /// the lands that have not docked yet, keeps the tide's rhythm, and is saved with the world.
    /// The entries' pacing rules hold across the change: a land that is docked or resting stays
    /// away, and cycles count from the start of the world.
    ///
    /// # Errors
    /// The findings, if a config with this pool would not pass validation, or one of its lands has
    /// no prefab or pack on the host. Nothing changes then.
    pub fn set_pool(&mut self, pool: Vec<PoolEntry>) -> Result<(), Vec<Finding>> {
        let mut missing = Vec::new();
        for PoolEntry { template, .. } in &pool {
            if self.state.without_content.contains(template) {
                let message = format!(
                    "`{template}` cannot enter the pool: this install has no usable prefab or pack of it."
                );
                missing.push(Finding::error("ldu.catalog", message).template(template));
            }
        }
        if !missing.is_empty() {
            return Err(missing);
        }
        let plan = self.world().definitions().plan_with_pool(pool)?;
        let mut schedule = self.world().schedule.clone();
        schedule.begin_epoch(plan, self.world().now_ms);
        self.state.stage(Change::Schedule(schedule));
        self.state.on_commit(OnCommit::SaveSoon);
        Ok(())
    }
}
