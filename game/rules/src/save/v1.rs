//! Version 1 of the save's body, in types of its own. Each later version begins with one.
//!
//! Postcard stores fields by position, so these types are the format. Never edit them: a new
//! version gets a new file. `tests/rules/save_bytes.rs` pins the bytes.

use super::{Origin, Save, SavedIsland, SavedLand, SavedWorld};
use crate::{bytes::Bytes, stored::Stored, tide};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) struct Body {
    schedule: Schedule,
    config_plan: Plan,
    now_ms: u64,
    known: Vec<String>,
    lands: Vec<Land>,
    game: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct Schedule {
    seed: u64,
    earlier: Vec<Epoch>,
    current: Epoch,
}

#[derive(Serialize, Deserialize)]
struct Epoch {
    number: u32,
    plan: Plan,
    firsts: Vec<FirstDocking>,
}

#[derive(Serialize, Deserialize)]
struct FirstDocking {
    cycle: u64,
    dock_ms: u64,
}

#[derive(Serialize, Deserialize)]
struct Plan {
    timing: Timing,
    sockets: Vec<Socket>,
}

#[derive(Serialize, Deserialize)]
struct Timing {
    period_ms: u64,
    window_ms: u64,
    grace_ms: u64,
    lead_ms: u64,
}

#[derive(Serialize, Deserialize)]
struct Socket {
    offset_ms: u64,
    pool: Vec<PoolEntry>,
}

#[derive(Serialize, Deserialize)]
struct PoolEntry {
    template: String,
    weight: u32,
}

#[derive(Serialize, Deserialize)]
struct Land {
    id: DockingId,
    nodes_hash: u64,
    swings_taken: Vec<u16>,
    enemies_hash: u64,
    kills: Vec<u16>,
}

#[derive(Serialize, Deserialize)]
struct DockingId {
    socket: u8,
    cycle: u64,
    epoch: u32,
}

pub(super) fn convert_all<A, B: From<A>>(items: Vec<A>) -> Vec<B> {
    items.into_iter().map(B::from).collect()
}

impl Body {
    /// The tide and the lands of `save`, with the time and the game's bytes given apart.
    pub fn new(save: &Save, now_ms: u64, game: Vec<u8>) -> Self {
        let schedule = save.schedule.clone();
        Self {
            schedule: Schedule {
                seed: schedule.seed,
                earlier: convert_all(schedule.earlier),
                current: schedule.current.into(),
            },
            config_plan: save.config_plan.clone().into(),
            now_ms,
            known: convert_all(save.known.clone()),
            lands: save.lands.iter().map(Land::from).collect(),
            game,
        }
    }
}

impl From<Body> for Save {
    fn from(body: Body) -> Self {
        Self {
            origin: Origin::unrecorded(body.schedule.seed),
            schedule: tide::Schedule {
                seed: body.schedule.seed,
                earlier: convert_all(body.schedule.earlier),
                current: body.schedule.current.into(),
            },
            config_plan: body.config_plan.into(),
            now_ms: body.now_ms,
            known: convert_all(body.known),
            lands: convert_all(body.lands),
            game: Stored::unnamed(Bytes(body.game.into())),
            project: None,
            things: SavedWorld::default(),
        }
    }
}

impl From<tide::Epoch> for Epoch {
    fn from(epoch: tide::Epoch) -> Self {
        let firsts = epoch.firsts.iter().map(|first| FirstDocking {
            cycle: first.cycle,
            dock_ms: first.dock_ms,
        });
        Self {
            number: epoch.number,
            firsts: firsts.collect(),
            plan: epoch.plan.into(),
        }
    }
}

impl From<Epoch> for tide::Epoch {
    fn from(epoch: Epoch) -> Self {
        let firsts = epoch.firsts.iter().map(|first| tide::FirstDocking {
            cycle: first.cycle,
            dock_ms: first.dock_ms,
        });
        Self::new(epoch.number, epoch.plan.into(), firsts.collect())
    }
}

impl From<tide::Plan> for Plan {
    fn from(plan: tide::Plan) -> Self {
        let timing = Timing {
            period_ms: plan.timing.period_ms,
            window_ms: plan.timing.window_ms,
            grace_ms: plan.timing.grace_ms,
            lead_ms: plan.timing.lead_ms,
        };
        let mut sockets = Vec::new();
        for socket in plan.sockets {
            let pool = socket.pool.into_iter().map(|entry| PoolEntry {
                template: entry.template.into(),
                weight: entry.weight,
            });
            sockets.push(Socket {
                offset_ms: socket.offset_ms,
                pool: pool.collect(),
            });
        }
        Self { timing, sockets }
    }
}

impl From<Plan> for tide::Plan {
    fn from(plan: Plan) -> Self {
        let timing = tide::Timing {
            period_ms: plan.timing.period_ms,
            window_ms: plan.timing.window_ms,
            grace_ms: plan.timing.grace_ms,
            lead_ms: plan.timing.lead_ms,
        };
        let mut sockets = Vec::new();
        for socket in plan.sockets {
            let pool = socket.pool.into_iter().map(|entry| tide::Weighted {
                template: entry.template.into(),
                weight: entry.weight,
            });
            sockets.push(tide::SocketPlan {
                offset_ms: socket.offset_ms,
                pool: pool.collect(),
            });
        }
        Self {
            timing,
            sockets,
            pacing: tide::Pacing::default(),
        }
    }
}

impl From<&SavedLand> for Land {
    fn from(land: &SavedLand) -> Self {
        Self {
            id: DockingId {
                socket: land.id.socket,
                cycle: land.id.cycle,
                epoch: land.id.epoch,
            },
            nodes_hash: land.nodes_hash,
            swings_taken: land.swings_taken.clone(),
            enemies_hash: land.enemies_hash,
            kills: land.kills.clone(),
        }
    }
}

impl From<Land> for SavedLand {
    fn from(land: Land) -> Self {
        Self {
            id: crate::DockingId {
                socket: land.id.socket,
                cycle: land.id.cycle,
                epoch: land.id.epoch,
            },
            nodes_hash: land.nodes_hash,
            swings_taken: land.swings_taken,
            enemies_hash: land.enemies_hash,
            things: SavedIsland::default(),
            kills: land.kills,
        }
    }
}
