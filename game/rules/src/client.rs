//! A machine that has joined a host.

use crate::{
    Definitions, DockingId, Ending, EntityId, Machine, Pose, Snap, World, limits,
    protocol::{self, Change, Packet, ToClient, ToHost},
    tide::{ClientClock, LiveTime, Schedule},
};
use serde::Serialize;
use std::{collections::VecDeque, sync::Arc};

/// A client, with no socket and no clock of its own.
///
/// Once the transport has connected: give it each message with [`handle_message`](Self::handle_message),
/// call [`tick`](Self::tick) each frame, serve its [`Machine`], and send what
/// [`poll_packet`](Self::poll_packet) gives. `real_ms` is any monotonic clock.
#[derive(Debug)]
pub struct Client {
    machine: Machine,
    /// `None` until the welcome.
    clock: Option<ClientClock>,
    outbox: VecDeque<Packet>,
    silence: LiveTime,
    sequence: u64,
    next_position_ms: u64,
}

impl Client {
    /// A client whose first packet is its hello.
    pub fn new(definitions: Arc<Definitions>) -> Self {
        let hello = ToHost::Hello {
            version: protocol::VERSION,
            content: protocol::encode(&definitions.hashes()),
        };
        let mut plan = definitions.plan();
        plan.sockets.clear();
        Self {
            machine: Machine::new(World::new(definitions, Schedule::new(0, plan), 0)),
            clock: None,
            outbox: [hello.packet()].into(),
            silence: LiveTime::default(),
            sequence: 0,
            next_position_ms: 0,
        }
    }

    /// This machine's world, slots and player.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// The same, to serve.
    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }

    /// Whether the host's snapshot has come. Until then the world is empty and has no sockets.
    pub fn is_welcomed(&self) -> bool {
        self.clock.is_some()
    }

    /// Sends the game's `command`, about `land` if it is about one.
    pub fn command(&mut self, land: Option<DockingId>, command: &impl Serialize) {
        if self.is_welcomed() && self.machine.ending().is_none() {
            self.sequence += 1;
            let command = protocol::encode(command);
            self.outbox.push_back(
                ToHost::Command {
                    sequence: self.sequence,
                    land,
                    pose: self.machine.body,
                    command,
                }
                .packet(),
            );
        }
    }

    /// The next message for the host.
    pub fn poll_packet(&mut self) -> Option<Packet> {
        self.outbox.pop_front()
    }

    /// Takes one message from the host, from either channel.
    pub fn handle_message(&mut self, bytes: &[u8], real_ms: u64) {
        if self.machine.ending().is_some() {
            return;
        }
        self.silence = LiveTime::default();
        self.machine.advance(real_ms);
        if let Err(cause) =
            protocol::decode(bytes).and_then(|message| self.handle(message, real_ms))
        {
            self.end(Ending::failed(
                "net.protocol",
                format!("The host sent something wrong: {cause}."),
            ));
        }
    }

    /// Follows the host's clock, preloads from the schedule, and reports the player's position.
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
            return self.end(Ending::Failed(Box::new(finding)));
        }
        if self.silence.advance(real_ms) >= limits::PEER_TIMEOUT_MS {
            let seconds = limits::PEER_TIMEOUT_MS / 1000;
            return self.end(Ending::failed(
                "net.gone",
                format!("The host is gone: nothing came from it for {seconds} s."),
            ));
        }
        let Some(clock) = &mut self.clock else { return };
        let machine = &mut self.machine;
        machine.world.now_ms = clock.advance(real_ms);
        machine.slots.tick(&machine.world, machine.live_ms);
        if let Some(pose) = machine.me.and_then(|me| machine.world.pose_mut(me)) {
            *pose = machine.body;
        }
        if machine.live_ms >= self.next_position_ms {
            self.next_position_ms = protocol::next_report_ms(machine.live_ms);
            self.outbox.push_back(
                ToHost::Position {
                    stamp_ms: machine.live_ms,
                    pose: machine.body,
                }
                .packet(),
            );
        }
    }

    /// Ends the session for this machine alone, and tells the host why.
    pub fn end(&mut self, ending: Ending) {
        if self.machine.ending().is_none() {
            let reason = if ending == Ending::Left {
                "they left".to_owned()
            } else {
                ending.to_string()
            };
            self.outbox.push_back(ToHost::Goodbye { reason }.packet());
            self.machine.end(ending);
        }
    }

    fn handle(&mut self, message: ToClient, real_ms: u64) -> Result<(), String> {
        match (message, &mut self.clock) {
            (ToClient::Goodbye { failure }, _) => {
                self.machine.end(failure.map_or(Ending::HostLeft, |reason| {
                    Ending::failed("net.host", reason)
                }));
            }
            (
                ToClient::Welcome {
                    schedule,
                    now_ms,
                    speed,
                    you,
                    start,
                    snapshot,
                },
                None,
            ) => {
                self.clock = Some(ClientClock::new(now_ms, speed, real_ms));
                (self.machine.world.now_ms, self.machine.me) = (now_ms, Some(you));
                self.machine.command_snap(Snap {
                    to: start,
                    soft: false,
                    sequence: 0,
                });
                self.machine.set_body(start, 0);
                self.apply(&Change::Schedule(schedule))?;
                snapshot.iter().try_for_each(|change| self.apply(change))?;
            }
            // Positions can overtake the welcome.
            (ToClient::Positions { .. }, None) => {}
            (ToClient::Welcome { .. }, Some(_)) | (_, None) => {
                return Err("a message out of turn".into());
            }
            (ToClient::Change(change), Some(clock)) => {
                // The host is at least as far on as the edge that it reports.
                let world = &mut self.machine.world;
                let edge_ms = match &change {
                    Change::LandSpawned { id, .. } => world
                        .schedule
                        .docking(id.socket, id.cycle)
                        .map(|docking| docking.dock_ms),
                    Change::LandClosed(id) => world.land(*id).map(|land| land.docking().close_ms),
                    Change::LandDespawned(id) => {
                        world.land(*id).map(|land| land.docking().evict_ms)
                    }
                    _ => None,
                };
                edge_ms
                    .into_iter()
                    .for_each(|edge_ms| clock.hear(edge_ms, real_ms));
                world.now_ms = clock.advance(real_ms);
                self.apply(&change)?;
            }
            (
                ToClient::Positions {
                    stamp_ms,
                    now_ms,
                    poses,
                },
                Some(clock),
            ) => {
                clock.hear(now_ms, real_ms);
                poses
                    .into_iter()
                    .for_each(|(id, pose)| self.hear(id, stamp_ms, pose));
            }
            (ToClient::Snap(snap), Some(_)) if snap.to.is_finite() => {
                self.machine.command_snap(snap)
            }
            (ToClient::Snap(_), Some(_)) => return Err("a snap to nowhere".into()),
            (ToClient::Refused(refusal), Some(_)) => self.machine.refuse(refusal),
        }
        Ok(())
    }

    fn apply(&mut self, change: &Change) -> Result<(), String> {
        if let Change::Schedule(schedule) = change
            && !self.machine.world.definitions().can_play(schedule)
        {
            return Err("a schedule that this content cannot play".into());
        }
        self.machine
            .apply(change)
            .ok_or_else(|| "a change that does not fit this world".into())
    }

    fn hear(&mut self, id: EntityId, stamp_ms: u64, pose: Pose) {
        if self.machine.world.definitions().is_in_world(pose.at)
            && self.machine.offer(id, stamp_ms, pose)
            && let Some(record) = self.machine.world.pose_mut(id)
        {
            *record = pose;
        }
    }
}
