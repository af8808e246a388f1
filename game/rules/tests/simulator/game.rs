//! A small game that keeps the records which the invariants check.

use driftlands_rules::{
    DockingId, EntityId, EntityKind, Game, Order, PlayerId, Point, Refusal, Side, Turn,
    defs::PoolEntry,
};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Serialize, Deserialize)]
pub enum Action {
    Harvest(u16),
    Kill(EntityId),
    Teleport(Point),
    SetPool(Vec<(String, u32)>),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Command {
    /// The connection that gave it, and how many that had given by then.
    pub ticket: (u64, usize),
    /// Whether the host had closed its land before it was even sent.
    pub is_late: bool,
    pub action: Action,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Records {
    pub loot: BTreeMap<PlayerId, u64>,
    /// The loot that came out of each node.
    pub yields: BTreeMap<(DockingId, u16), u16>,
    pub kills: BTreeSet<(DockingId, u16)>,
}

#[derive(Debug, Default)]
pub struct GatheringGame {
    pub records: Records,
    /// The tickets that were resolved in this session, by connection.
    pub resolved: BTreeMap<u64, Vec<usize>>,
    ticks: usize,
}

impl GatheringGame {
    fn act(&mut self, turn: &mut Turn<Self>, order: &Order, action: Action) -> Result<(), Refusal> {
        match action {
            Action::Harvest(index) => {
                turn.harvest(order, index, 1.5)?;
                *self
                    .records
                    .yields
                    .entry((order.land.unwrap(), index))
                    .or_default() += 1;
                *self.records.loot.entry(order.player).or_default() += 1;
                turn.replicate(order.player.0, self.records.loot.get(&order.player));
            }
            Action::Kill(id) => {
                turn.kill_enemy(id)?;
                let EntityKind::Enemy { land, index } = turn.world().entity(id).unwrap().kind
                else {
                    unreachable!()
                };
                assert!(
                    self.records.kills.insert((land, index)),
                    "enemies: {index} of {land:?} was beaten twice"
                );
            }
            Action::Teleport(to) => _ = turn.snap(order.player, to),
            Action::SetPool(pool) => {
                let pool = pool
                    .into_iter()
                    .map(|(id, weight)| PoolEntry::new(id.into(), weight));
                turn.set_pool(pool.collect()).unwrap();
            }
        }
        Ok(())
    }
}

impl Game for GatheringGame {
    type Command = Command;
    type Replicated = u64;
    type Saved = Records;

    fn resolve(
        &mut self,
        turn: &mut Turn<Self>,
        order: &Order,
        command: Command,
    ) -> Result<(), Refusal> {
        let (connection, number) = command.ticket;
        let resolved = self.resolved.entry(connection).or_default();
        assert!(
            resolved.last() < Some(&number),
            "commands: {command:?} came again, or out of order"
        );
        assert!(
            !command.is_late,
            "commands: {command:?} was resolved on a closed land"
        );
        resolved.push(number);
        // Wrapped, so that any other refusal is known to be the drain's.
        self.act(turn, order, command.action)
            .map_err(|refusal| Refusal::Game(refusal.to_string()))
    }

    /// One enemy a tick tries a step, be it into the sea.
    fn tick(&mut self, turn: &mut Turn<Self>, _: u64) {
        self.ticks += 1;
        let entities = turn.world().entities();
        if let Some(&entity) = entities.get(self.ticks % entities.len().max(1)) {
            turn.move_enemy(
                entity.id,
                entity.pose.at + Point::from(Side::ALL[self.ticks / 16 % 4].step()) * 2.0,
            );
        }
    }

    fn joined(&mut self, turn: &mut Turn<Self>, player: PlayerId) {
        turn.replicate(player.0, self.records.loot.get(&player));
    }

    fn save(&self) -> Records {
        self.records.clone()
    }

    fn restore(&mut self, records: Records) {
        self.records = records;
    }
}
