//! A machine that has joined a host.

use crate::{
    Cause, Definitions, DockingId, Ending, EntityId, Finding, Machine, Point, Pose, Refusal, Snap,
    Speed, World, limits,
    protocol::{self, Packet, ToClient, ToHost},
    tide::{ClientClock, LiveTime, Schedule},
    world::Change,
};
use serde::Serialize;
use std::{collections::VecDeque, sync::Arc};

const OUT_OF_TURN: &str = "a message out of turn";

/// The rules of a machine that joins a host. It has no socket and no clock of its own.
///
/// The `driftlands` plugin drives one for you. To drive it yourself, once your transport has
/// connected: give it each message with [`handle_message`](Self::handle_message), call
/// [`tick`](Self::tick) each frame, carry out the effects of its [`Machine`], and send what
/// [`poll_packet`](Self::poll_packet) gives. `real_ms` is a reading of any monotonic clock.
#[derive(Debug)]
pub struct Client {
    machine: Machine,
    /// `None` until the welcome.
    clock: Option<ClientClock>,
    outbox: VecDeque<Packet>,
    /// The time since the host was last heard.
    silence: LiveTime,
    last_command: u64,
    next_position_ms: u64,
}

impl Client {
    /// A client with this install's `definitions`. Its first packet is the hello, by which the
    /// host checks that both have the same content.
    pub fn new(definitions: Arc<Definitions>) -> Self {
        let hello = ToHost::Hello {
            version: protocol::VERSION,
            content: protocol::encode(&definitions.hashes()),
        };
        let mut empty_plan = definitions.plan();
        empty_plan.sockets.clear();
        let world = World::new(definitions, Schedule::new(0, empty_plan), 0);
        Self {
            machine: Machine::new(world),
            clock: None,
            outbox: [hello.packet()].into(),
            silence: LiveTime::default(),
            last_command: 0,
            next_position_ms: 0,
        }
    }

    /// This machine's copy of the world, its loaded lands and its player.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// Mutable access, for the engine side to poll effects and report loads.
    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }

    /// Whether the host has sent the world. Until then it is empty and has no sockets.
    pub fn is_welcomed(&self) -> bool {
        self.clock.is_some()
    }

    /// Sends one of the game's commands to the host. Name the `land` that it is about, if any, so
    /// that it is refused should that land have closed. It is dropped before the welcome.
    pub fn command(&mut self, land: Option<DockingId>, command: &impl Serialize) {
        if !self.is_welcomed() || self.machine.ending().is_some() {
            return;
        }
        let command = match protocol::try_encode(command) {
            Ok(bytes) => bytes,
            Err(problem) => {
                self.machine
                    .push_refusal(Refusal::unwritable_command(&problem));
                return;
            }
        };
        self.last_command += 1;
        self.send(&ToHost::Command {
            sequence: self.last_command,
            land: land.map(Into::into),
            pose: self.machine.body.into(),
            command,
        });
    }

    /// The next message to send to the host. Poll it each frame until it gives `None`.
    pub fn poll_packet(&mut self) -> Option<Packet> {
        self.outbox.pop_front()
    }

    /// Takes one message from the host, from either channel. A bad one ends the session.
    pub fn handle_message(&mut self, bytes: &[u8], real_ms: u64) {
        if self.machine.ending().is_some() {
            return;
        }
        self.silence = LiveTime::default();
        self.machine.advance(real_ms);
        if let Err(cause) = self.receive(bytes, real_ms) {
            let message = format!("The host sent something wrong: {cause}.");
            self.end(Ending::failed("net.protocol", message));
        }
    }

    /// Call this once a frame. It follows the host's clock, starts the preloads that are due, and
    /// reports the player's position.
    pub fn tick(&mut self, real_ms: u64) {
        if self.machine.ending().is_some() {
            return;
        }
        self.machine.advance(real_ms);
        if let Some(mut finding) = self.machine.load_failure.take() {
            let template = finding.template.as_deref().unwrap_or_default();
            finding.message = format!(
                "your install is missing content for {template}: {}",
                finding.message
            );
            self.end(Ending::Failed(Box::new(finding)));
            return;
        }
        if self.silence.advance(real_ms) >= limits::PEER_TIMEOUT_MS {
            let seconds = limits::PEER_TIMEOUT_MS / 1000;
            let message = format!("The host is gone: nothing came from it for {seconds} s.");
            self.end(Ending::failed("net.gone", message));
            return;
        }
        let Some(clock) = &mut self.clock else { return };
        let machine = &mut self.machine;
        machine.world.now_ms = clock.advance(real_ms);
        machine.slots.tick(&machine.world, machine.live_ms);
        self.report_body();
    }

    /// Ends the session for this machine alone, and tells the host why.
    pub fn end(&mut self, ending: Ending) {
        if self.machine.ending().is_some() {
            return;
        }
        let reason = match ending {
            Ending::Left => "they left".to_owned(),
            _ => ending.to_string(),
        };
        self.send(&ToHost::Goodbye { reason });
        self.machine.end(ending);
    }

    fn send(&mut self, message: &ToHost) {
        self.outbox.push_back(message.packet());
    }

    /// Copies the body's pose into this machine's world, and sends it when a report is due.
    fn report_body(&mut self) {
        let body = self.machine.body;
        if let Some(entity) = self.machine.local_entity
            && let Some(pose) = self.machine.world.pose_mut(entity)
        {
            *pose = body;
        }
        let stamp_ms = self.machine.live_ms;
        if stamp_ms >= self.next_position_ms {
            self.next_position_ms = protocol::next_report_ms(stamp_ms);
            self.send(&ToHost::Position {
                stamp_ms,
                pose: body.into(),
            });
        }
    }

    fn receive(&mut self, bytes: &[u8], real_ms: u64) -> Result<(), String> {
        match protocol::decode(bytes)? {
            ToClient::Goodbye { failure: None } => self.machine.end(Ending::HostLeft),
            ToClient::Goodbye {
                failure: Some(failure),
            } => self.machine.end(Ending::failed("net.host", failure)),
            ToClient::IdentityInUse { failure } => {
                let finding = Finding::error("net.host", failure).cause(Cause::IdentityInUse);
                self.machine.end(Ending::Failed(Box::new(finding)));
            }
            ToClient::Welcome { .. } if self.is_welcomed() => return Err(OUT_OF_TURN.into()),
            ToClient::Welcome {
                schedule,
                now_ms,
                speed_permille,
                your_entity,
                start,
                snapshot,
            } => {
                let speed = Speed {
                    permille: speed_permille,
                };
                self.clock = Some(ClientClock::new(now_ms, speed, real_ms));
                self.machine.world.now_ms = now_ms;
                self.enter_world(EntityId(your_entity), start.into());
                self.apply(&Change::Schedule(schedule.try_into()?))?;
                for change in snapshot {
                    self.apply(&change.try_into()?)?;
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
            _ if !self.is_welcomed() => return Err(OUT_OF_TURN.into()),
            ToClient::Change(change) => {
                let change = change.try_into()?;
                self.catch_up_with(&change, real_ms);
                self.apply(&change)?;
            }
            ToClient::Snap(snap) => {
                let snap = Snap::from(snap);
                if !snap.to.is_finite() {
                    return Err("a snap to nowhere".into());
                }
                self.machine.request_snap(snap);
            }
            ToClient::Refused(refusal) => self.machine.push_refusal(refusal.into()),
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
        let world = &mut self.machine.world;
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
        world.now_ms = clock.advance(real_ms);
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
        if is_newest && let Some(known_pose) = self.machine.world.pose_mut(id) {
            *known_pose = pose;
        }
    }
}
