//! What a client does with each message from its host.

use super::{Client, RecentReports};
use crate::{
    Cause, Ending, EntityId, Finding, Pose, Snap, Speed, World, limits,
    protocol::{self, ToClient, ToHost, Update, Welcome, positions::Section, wire},
    stored::MOST_GROWTH_BY_NAMES,
    tide::{ClientClock, Schedule},
    world::Change,
};
use std::mem;

const OUT_OF_TURN: &str = "a message out of turn";
const UNPLAYABLE: &str = "a schedule that this content cannot play";
const UNFITTING: &str = "a change that does not fit this world";
/// Pieces are acknowledged whenever this many more bytes have come.
const ACKNOWLEDGE_BYTES: u64 = 128 << 10;
/// The most bytes of one batch. The largest snapshot is well within it.
const BATCH_BYTES: usize = (MOST_GROWTH_BY_NAMES + 2) * limits::STATE_BYTES;

/// What has come over the present connection.
#[derive(Debug, Default)]
pub(super) struct Incoming {
    /// The pieces of the batch that is arriving.
    batch: Vec<u8>,
    /// The size of all pieces so far, and how much of that the host has been told of.
    received_bytes: u64,
    acknowledged_bytes: u64,
}

impl Incoming {
    pub fn is_in_batch(&self) -> bool {
        !self.batch.is_empty()
    }
}

impl Client {
    /// An error says what was wrong with the message.
    pub(super) fn receive(&mut self, bytes: &[u8], real_ms: u64) -> Result<(), String> {
        match protocol::decode(bytes)? {
            ToClient::Goodbye { failure: None } => self.end_silently(Ending::HostLeft),
            ToClient::Goodbye {
                failure: Some(failure),
            } => self.end_silently(Ending::failed("net.host", failure)),
            ToClient::IdentityInUse { failure } => {
                let finding = Finding::error("net.host", failure).cause(Cause::IdentityInUse);
                self.end_silently(Ending::Failed(Box::new(finding)));
            }
            ToClient::Piece { bytes, ends_batch } => {
                self.receive_piece(&bytes.0)?;
                if ends_batch {
                    self.apply_batch(real_ms)?;
                }
            }
            ToClient::Positions {
                timestamp_ms,
                now_ms,
                playing_ms,
                sections,
            } => {
                // Positions can overtake the welcome.
                if self.is_in_world()
                    && let Some(clock) = &mut self.clock
                {
                    clock.hear(now_ms, real_ms);
                    self.playing_clock.hear(playing_ms, real_ms);
                    self.machine.hear_host_stamp(timestamp_ms);
                    for section in &sections {
                        self.receive_section(section, timestamp_ms);
                    }
                }
            }
            ToClient::TimedOut { failure } => {
                self.lose_connection(Finding::error("net.host", failure));
            }
            ToClient::Restarting => self.wait_for_restart(),
        }
        Ok(())
    }

    pub(super) fn acknowledge(&mut self) {
        let total_bytes = self.incoming.received_bytes;
        self.incoming.acknowledged_bytes = total_bytes;
        self.send(&ToHost::Received { total_bytes });
    }

    fn receive_piece(&mut self, bytes: &[u8]) -> Result<(), String> {
        let incoming = &mut self.incoming;
        if incoming.batch.len() + bytes.len() > BATCH_BYTES {
            return Err(format!("more than {} MB at once", BATCH_BYTES >> 20));
        }
        incoming.batch.extend_from_slice(bytes);
        incoming.received_bytes += bytes.len() as u64;
        if incoming.received_bytes - incoming.acknowledged_bytes >= ACKNOWLEDGE_BYTES {
            self.acknowledge();
        }
        Ok(())
    }

    fn apply_batch(&mut self, real_ms: u64) -> Result<(), String> {
        let batch = mem::take(&mut self.incoming.batch);
        let mut rest = batch.as_slice();
        while !rest.is_empty() {
            match take_update(&mut rest)? {
                Update::Welcome(welcome) if !self.is_in_world() => {
                    self.enter_world(welcome, &mut rest, real_ms)?;
                }
                update if self.is_in_world() => self.apply_update(update, real_ms)?,
                _ => return Err(OUT_OF_TURN.into()),
            }
        }
        Ok(())
    }

    fn apply_update(&mut self, update: Update, real_ms: u64) -> Result<(), String> {
        match update {
            Update::Welcome(_) => return Err(OUT_OF_TURN.into()),
            Update::Change(change) => {
                let change = change.try_into()?;
                self.catch_up_with(&change, real_ms);
                self.apply(&change)?;
            }
            Update::Snap(snap) => self.machine.request_snap(checked_snap(snap)?),
            Update::Refused { command, refusal } => {
                self.commands
                    .hear_refusal(command, refusal.into(), &mut self.machine);
            }
            Update::Progress(progress) => self.commands.hear_progress(progress, &mut self.machine),
            Update::Message(message) => self.machine.push_message(message.into()),
        }
        Ok(())
    }

    /// Takes a welcome. After a reconnect, it also takes the snapshot from `rest` of the batch.
    fn enter_world(
        &mut self,
        welcome: Welcome,
        rest: &mut &[u8],
        real_ms: u64,
    ) -> Result<(), String> {
        let schedule: Schedule = welcome.schedule.try_into()?;
        let snap = welcome.snap.map(checked_snap).transpose()?;
        self.machine.local_entity = Some(EntityId(welcome.your_entity));
        if self.is_welcomed() {
            let world =
                self.read_snapshot(schedule, welcome.now_ms, welcome.snapshot_changes, rest)?;
            self.machine.resync(world);
        } else {
            self.machine.world.now_ms = welcome.now_ms;
            if let Some(snap) = snap {
                self.machine.set_body(snap.to, 0);
            }
            self.apply(&Change::Schedule(schedule))?;
        }
        if let Some(snap) = snap {
            self.machine.request_snap(snap);
        }
        let speed = Speed {
            permille: welcome.speed_permille,
        };
        self.clock = Some(ClientClock::new(welcome.now_ms, speed, real_ms));
        self.playing_clock = ClientClock::new(welcome.playing_ms, Speed::default(), real_ms);
        self.machine.world.playing_ms = welcome.playing_ms;
        self.recent_reports = RecentReports::default();
        self.world_id = welcome.world_id;
        self.stay = welcome.stay;
        self.connection.outage = None;

        let machine = &mut self.machine;
        for (command, refusal) in welcome.refusals {
            self.commands.hear_refusal(command, refusal.into(), machine);
        }
        let lacking = self
            .commands
            .resume(welcome.last_command, welcome.progress, machine);
        self.outbox.extend(lacking);
        Ok(())
    }

    /// Builds a world apart from this machine's, from the next `count` changes of a batch.
    fn read_snapshot(
        &self,
        schedule: Schedule,
        now_ms: u64,
        count: usize,
        rest: &mut &[u8],
    ) -> Result<World, String> {
        let definitions = self.machine.world.definitions();
        if !definitions.can_play(&schedule) {
            return Err(UNPLAYABLE.into());
        }
        let mut world = World::new(definitions.clone(), schedule, now_ms);
        for _ in 0..count {
            let Update::Change(change) = take_update(rest)? else {
                return Err(OUT_OF_TURN.into());
            };
            match change.try_into()? {
                Change::Schedule(_) => return Err(OUT_OF_TURN.into()),
                change => world.apply(&change).map_err(|_| UNFITTING)?,
            }
        }
        Ok(world)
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
            return Err(UNPLAYABLE.into());
        }
        self.machine.apply(change).map_err(|_| UNFITTING.into())
    }

    fn receive_section(&mut self, section: &Section, timestamp_ms: u64) {
        match section {
            Section::Entity { id, pose } => {
                self.receive_entity(EntityId(*id), timestamp_ms, (*pose).into());
            }
            Section::Crowd(crowd) => {
                for (id, pose) in crowd.poses() {
                    self.receive_entity(id, timestamp_ms, pose);
                }
            }
            Section::Player { id, trail } => {
                // Placement takes only the first pose of each stamp, which is the newest.
                for &(players_timestamp_ms, pose) in trail {
                    if self.receive_position(EntityId(*id), timestamp_ms, pose.into()) {
                        self.machine.follow_player(
                            EntityId(*id),
                            players_timestamp_ms,
                            pose.into(),
                        );
                    }
                }
            }
        }
    }

    fn receive_entity(&mut self, id: EntityId, timestamp_ms: u64, pose: Pose) {
        if self.receive_position(id, timestamp_ms, pose) {
            self.machine.follow_entity(id, timestamp_ms, pose);
        }
    }

    /// Offers a pose to placement, and says whether it is within the world.
    fn receive_position(&mut self, id: EntityId, timestamp_ms: u64, pose: Pose) -> bool {
        if !self.machine.world.definitions().is_near_world(pose.at) {
            return false;
        }
        let is_newest = self.machine.offer_position(id, timestamp_ms, pose);
        if is_newest {
            self.machine.world.set_pose(id, pose);
        }
        true
    }
}

/// Reads the update at the start of `bytes`, and moves them past it.
fn take_update(bytes: &mut &[u8]) -> Result<Update, String> {
    let (update, rest) = postcard::take_from_bytes(bytes).map_err(protocol::unreadable)?;
    *bytes = rest;
    Ok(update)
}

fn checked_snap(snap: wire::Snap) -> Result<Snap, String> {
    let snap = Snap::from(snap);
    if !snap.to.is_finite() {
        return Err("a snap to nowhere".into());
    }
    Ok(snap)
}
