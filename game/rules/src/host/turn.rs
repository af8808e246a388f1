//! What a game may do to the world, from within the host's tick.

use super::HostState;
use crate::{
    EntityId, EntityKind, Finding, Game, Order, PlayerId, Point, Refusal, World, defs::PoolEntry,
    protocol, world::Change,
};
use std::marker::PhantomData;

/// The access to the world that the host lends to each of [`Game`]'s methods. What you change
/// through it is sent to every machine.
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
        self.state.commit(Change::Node {
            land: id,
            index,
            swings,
        });
        Ok(swings)
    }

    /// Moves a living enemy to `to`, if that is walkable ground of its own land, and says whether
    /// it did. Call it from [`Game::tick`] with a small step.
    pub fn move_enemy(&mut self, id: EntityId, to: Point) -> bool {
        let world = &mut self.state.machine.world;
        let Some(entity) = world.entity(id) else {
            return false;
        };
        let EntityKind::Enemy { land, .. } = entity.kind else {
            return false;
        };
        let is_walkable = world
            .land(land)
            .is_some_and(|land| world.is_walkable_on(land, to.cell()));
        if entity.dying || !to.is_finite() || !is_walkable {
            return false;
        }
        if let Some(pose) = world.pose_mut(id) {
            pose.at = to;
        }
        true
    }

    /// Sets the byte that every machine reads from an enemy's [`Pose::look`](crate::Pose::look),
    /// such as its animation.
    pub fn set_enemy_look(&mut self, id: EntityId, look: u8) {
        let world = &mut self.state.machine.world;
        let is_enemy = world
            .entity(id)
            .is_some_and(|entity| matches!(entity.kind, EntityKind::Enemy { .. }));
        if is_enemy && let Some(pose) = world.pose_mut(id) {
            pose.look = look;
        }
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
        self.state.kill_enemy(id, land, index);
        Ok(())
    }

    /// Teleports a player: for the host's rules at once, and on their screen when their machine
    /// hears of it. It gives `false`, and does nothing, if the player is not in the session or
    /// `to` is outside the world.
    pub fn snap(&mut self, player: PlayerId, to: Point) -> bool {
        let Some(index) = self.state.player_index(player) else {
            return false;
        };
        if !self.world().definitions().is_in_world(to) {
            return false;
        }
        self.state.snap(index, to, true);
        true
    }

    /// Publishes `value` under `key` to every machine, late joiners too. `None` withdraws the key.
    /// Machines read it with [`World::replicated`]. It is not saved.
    ///
    /// A joiner gets all values in one message with the world. Up to 32 KiB of them fit beside the
    /// largest world, and nearly 1 MiB beside a small one.
    pub fn replicate(&mut self, key: u64, value: Option<&G::Replicated>) {
        match value.map(protocol::try_encode).transpose() {
            Ok(value) => self.state.commit(Change::Replicated { key, value }),
            Err(problem) => self.state.push_notice(format!(
                "The value that the game replicates under key {key} {problem}."
            )),
        }
    }

    /// Replaces the pool of lands that the tide draws from, to unlock a land, say. It applies to
    /// the lands that have not docked yet, keeps the tide's rhythm, and is saved with the world.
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
        self.state.commit(Change::Schedule(schedule));
        Ok(())
    }
}
