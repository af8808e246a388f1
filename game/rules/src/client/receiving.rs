//! What a client does with each message from its host.

use super::Client;
use crate::{
    Cause, Ending, EntityId, Finding, Point, Pose, Snap, Speed, limits,
    protocol::{self, ToClient, ToHost, Update},
    tide::ClientClock,
    world::Change,
};
use std::mem;

const OUT_OF_TURN: &str = "a message out of turn";
/// Pieces are acknowledged whenever this many more bytes have come.
const ACKNOWLEDGE_BYTES: u64 = 128 << 10;
/// The most bytes of one batch. The largest snapshot is well within it.
const BATCH_BYTES: usize = 3 * limits::STATE_BYTES;

impl Client {
    /// An error says what was wrong with the message.
    pub(super) fn receive(&mut self, bytes: &[u8], real_ms: u64) -> Result<(), String> {
        match protocol::decode(bytes)? {
            ToClient::Goodbye { failure: None } => self.machine.end(Ending::HostLeft),
            ToClient::Goodbye {
                failure: Some(failure),
            } => self.machine.end(Ending::failed("net.host", failure)),
            ToClient::IdentityInUse { failure } => {
                let finding = Finding::error("net.host", failure).cause(Cause::IdentityInUse);
                self.machine.end(Ending::Failed(Box::new(finding)));
            }
            ToClient::Piece { bytes, ends_batch } => {
                self.receive_piece(&bytes.0)?;
                if ends_batch {
                    self.apply_batch(real_ms)?;
                }
            }
            ToClient::Positions {
                stamp_ms,
                now_ms,
                poses,
            } => {
                // Positions can overtake the welcome.
                let Some(clock) = &mut self.clock else {
                    return Ok(());
                };
                clock.hear(now_ms, real_ms);
                for (entity, pose) in poses {
                    self.receive_position(EntityId(entity), stamp_ms, pose.into());
                }
            }
        }
        Ok(())
    }

    pub(super) fn acknowledge(&mut self) {
        self.acknowledged_bytes = self.received_bytes;
        self.send(&ToHost::Received {
            total_bytes: self.received_bytes,
        });
    }

    fn receive_piece(&mut self, bytes: &[u8]) -> Result<(), String> {
        if self.batch.len() + bytes.len() > BATCH_BYTES {
            return Err(format!("more than {} MB at once", BATCH_BYTES >> 20));
        }
        self.batch.extend_from_slice(bytes);
        self.received_bytes += bytes.len() as u64;
        if self.received_bytes - self.acknowledged_bytes >= ACKNOWLEDGE_BYTES {
            self.acknowledge();
        }
        Ok(())
    }

    fn apply_batch(&mut self, real_ms: u64) -> Result<(), String> {
        let batch = mem::take(&mut self.batch);
        let mut rest = batch.as_slice();
        while !rest.is_empty() {
            let (update, after) = postcard::take_from_bytes(rest).map_err(protocol::unreadable)?;
            self.apply_update(update, real_ms)?;
            rest = after;
        }
        Ok(())
    }

    fn apply_update(&mut self, update: Update, real_ms: u64) -> Result<(), String> {
        match update {
            Update::Welcome { .. } if self.is_welcomed() => return Err(OUT_OF_TURN.into()),
            Update::Welcome {
                schedule,
                now_ms,
                speed_permille,
                your_entity,
                start,
            } => {
                let speed = Speed {
                    permille: speed_permille,
                };
                self.clock = Some(ClientClock::new(now_ms, speed, real_ms));
                self.machine.world.now_ms = now_ms;
                self.enter_world(EntityId(your_entity), start.into());
                self.apply(&Change::Schedule(schedule.try_into()?))?;
            }
            _ if !self.is_welcomed() => return Err(OUT_OF_TURN.into()),
            Update::Change(change) => {
                let change = change.try_into()?;
                self.catch_up_with(&change, real_ms);
                self.apply(&change)?;
            }
            Update::Snap(snap) => {
                let snap = Snap::from(snap);
                if !snap.to.is_finite() {
                    return Err("a snap to nowhere".into());
                }
                self.machine.request_snap(snap);
            }
            Update::Refused(refusal) => self.machine.push_refusal(refusal.into()),
            Update::Message(message) => self.machine.push_message(message.into()),
        }
        Ok(())
    }

    fn enter_world(&mut self, entity: EntityId, start: Point) {
        self.machine.local_entity = Some(entity);
        self.machine.request_snap(Snap {
            to: start,
            soft: false,
            sequence: 0,
        });
        self.machine.set_body(start, 0);
    }

    /// Moves the clock on: the host is at least as far on as any dock, close or evict it reports.
    fn catch_up_with(&mut self, change: &Change, real_ms: u64) {
        let Some(clock) = &mut self.clock else { return };
        let world = &self.machine.world;
        let edge_ms = match change {
            Change::LandSpawned { id, .. } => {
                let docking = world.schedule.docking(id.socket, id.cycle);
                docking.map(|docking| docking.dock_ms)
            }
            Change::LandClosed(id) => world.land(*id).map(|land| land.docking().close_ms),
            Change::LandDespawned(id) => world.land(*id).map(|land| land.docking().evict_ms),
            _ => None,
        };
        if let Some(edge_ms) = edge_ms {
            clock.hear(edge_ms, real_ms);
        }
        self.follow_clock(real_ms);
    }

    fn apply(&mut self, change: &Change) -> Result<(), String> {
        if let Change::Schedule(schedule) = change
            && !self.machine.world.definitions().can_play(schedule)
        {
            return Err("a schedule that this content cannot play".into());
        }
        self.machine
            .apply(change)
            .map_err(|_| "a change that does not fit this world".into())
    }

    fn receive_position(&mut self, id: EntityId, stamp_ms: u64, pose: Pose) {
        if !self.machine.world.definitions().is_in_world(pose.at) {
            return;
        }
        let is_newest = self.machine.offer_position(id, stamp_ms, pose);
        if is_newest {
            self.machine.world.set_pose(id, pose);
        }
    }
}
