//! A small game that keeps the records which the invariants check.

use crate::{
    clockwork::ClockworkRecords,
    failures::{self, Failure},
    things::{NAME_PLATE, ThingAction, ThingRecords},
};
use driftlands_rules::{Side, defs::PoolEntry, prelude::*};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Serialize, Deserialize)]
pub enum Action {
    Harvest(u16),
    Kill(EntityId),
    Teleport(Point),
    SetPool(Vec<(String, u32)>),
    Regrow(u16),
    Thing(ThingAction),
    Fail(Failure),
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
    /// Whether the game has heard of the start of its world.
    is_started: bool,
    /// Every docking that the game has set up.
    dockings: BTreeSet<DockingId>,
    closed: BTreeSet<DockingId>,
    pub things: ThingRecords,
    pub clockwork: ClockworkRecords,
}

#[derive(Debug, Default)]
pub struct GatheringGame {
    pub records: Records,
    /// The tickets that were resolved in this session, by connection.
    pub resolved: BTreeMap<u64, Vec<usize>>,
    /// Those of them that were carried out.
    pub done: BTreeSet<(u64, usize)>,
    /// Who is here, by the hooks alone.
    players: BTreeSet<PlayerId>,
    /// What is docked and whether it has closed, by the hooks alone.
    pub lands: BTreeMap<DockingId, bool>,
    pub shots: u64,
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
                let mut pool = Vec::from_iter(pool);
                if pool[0].weight > 2 {
                    crate::pacing::add_rules(&mut pool);
                }
                turn.set_pool(pool).unwrap();
            }
            Action::Regrow(index) => {
                let land = order.land.unwrap();
                turn.regrow(land, index)?;
                self.records.yields.remove(&(land, index));
            }
            Action::Thing(action) => self.act_on_thing(turn, order, action)?,
            Action::Fail(failure) => failures::fail(turn, order, failure)?,
        }
        Ok(())
    }
}

impl Game for GatheringGame {
    /// The sample's islands are small, so this is too.
    const SIGHT_CELLS: f32 = 6.0;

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
        assert!(!turn.world().is_paused(), "pause: {command:?} was resolved");
        resolved.push(number);
        let must_fail = matches!(command.action, Action::Fail(_));
        if must_fail {
            self.records.clockwork.before_failing(turn, order);
        }
        // Wrapped, so that any other refusal is known to be the drain's.
        self.act(turn, order, command.action)
            .map_err(|refusal| Refusal::Game(refusal.to_string()))?;
        if !must_fail {
            self.done.insert(command.ticket);
            self.records.clockwork.after_command(turn, order);
        }
        Ok(())
    }

    /// Arrows fly, and one enemy or boss a tick tries a step, be it into the sea or a door.
    fn tick(&mut self, turn: &mut Turn<Self>, dt_ms: u64) {
        assert!(!turn.world().is_paused(), "pause: the game ticked");
        let mut present = BTreeSet::new();
        for entity in turn.world().entities() {
            if let EntityKind::Player(player) = entity.kind {
                present.insert(player);
            }
        }
        assert_eq!(self.players, present, "hooks: who has joined and left");
        self.records.clockwork.check(turn.world(), self.ticks == 0);
        self.fly_arrows(turn, dt_ms);
        self.ticks += 1;
        let entities = turn.world().entities();
        let Some(&entity) = entities.get(self.ticks % entities.len().max(1)) else {
            return;
        };
        if matches!(turn.world().kind_of(entity.id), Some("arrow" | "fire")) {
            return;
        }
        let cells = (1 + self.ticks / 7 % 2) as f32;
        let to = entity.pose.at + Point::from(Side::ALL[self.ticks / 16 % 4].step()) * cells;
        if turn.move_entity(entity.id, to) {
            self.check_step(turn.world(), &entity, to);
        }
    }

    fn started(&mut self, _: &mut Turn<Self>, start: Start) {
        assert_eq!(
            start == Start::Resumed,
            self.records.is_started,
            "hooks: the world started as {start:?}"
        );
        self.records.is_started = true;
    }

    fn docked(&mut self, turn: &mut Turn<Self>, land: DockingId, start: Start) {
        let is_new = self.records.dockings.insert(land);
        assert_eq!(
            start == Start::New,
            is_new,
            "hooks: {land:?} docked as {start:?}"
        );
        if is_new {
            turn.set(land, NAME_PLATE, &land).unwrap();
        }
        let is_closed = self.records.closed.contains(&land);
        assert!(
            self.lands.insert(land, is_closed).is_none(),
            "hooks: {land:?} docked twice"
        );
    }

    fn closed(&mut self, _: &mut Turn<Self>, land: DockingId) {
        assert!(
            self.records.closed.insert(land),
            "hooks: {land:?} closed twice"
        );
        assert_eq!(
            self.lands.insert(land, true),
            Some(false),
            "hooks: {land:?} closed before it docked"
        );
    }

    fn evicted(&mut self, turn: &mut Turn<Self>, land: DockingId) {
        assert_eq!(
            self.lands.remove(&land),
            Some(true),
            "hooks: {land:?} left before it closed"
        );
        assert_eq!(
            turn.world().value(land, NAME_PLATE),
            Some(land),
            "hooks: the values of {land:?} went first"
        );
        self.forget_things_on(turn.world(), land);
    }

    fn left(&mut self, _: &mut Turn<Self>, player: PlayerId) {
        assert!(
            self.players.remove(&player),
            "hooks: {player:?} left before they joined"
        );
    }

    fn joined(&mut self, turn: &mut Turn<Self>, player: PlayerId) {
        assert!(
            self.players.insert(player),
            "hooks: {player:?} joined twice"
        );
        turn.replicate(player.0, self.records.loot.get(&player));
    }

    fn entered(&mut self, _: &mut Turn<Self>, player: PlayerId, object: ObjectId) {
        self.records.clockwork.entered(player, object);
    }

    fn exited(&mut self, _: &mut Turn<Self>, player: PlayerId, object: ObjectId) {
        self.records.clockwork.exited(player, object);
    }

    fn timer(&mut self, turn: &mut Turn<Self>, owner: Owner, _: Timer) {
        self.records.clockwork.timer(turn.world(), owner);
    }

    fn save(&self) -> Records {
        self.records.clone()
    }

    fn restore(&mut self, records: Records) {
        self.records = records;
    }
}
