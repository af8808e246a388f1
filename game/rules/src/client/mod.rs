//! A machine that has joined a host.

mod receiving;

use crate::{
    Definitions, DockingId, Ending, Game, Machine, NoGame, Refusal, World, limits,
    protocol::{self, Install, Packet, ToHost},
    tide::{ClientClock, LiveTime, Schedule},
};
use serde::Serialize;
use std::{collections::VecDeque, sync::Arc};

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
    /// The pieces of the batch that is arriving.
    batch: Vec<u8>,
    /// The size of all pieces so far, and how much of that the host has been told of.
    received_bytes: u64,
    acknowledged_bytes: u64,
}

impl Client {
    /// As [`for_game`](Self::for_game), for a game that sets no [`Game::NAME`] and no
    /// [`Game::PROTOCOL_VERSION`].
    pub fn new(definitions: Arc<Definitions>) -> Self {
        Self::for_game::<NoGame>(definitions)
    }

    /// A client of the game `G`, with this install's `definitions`. Its first packet is the hello,
    /// by which the host checks that both have the same game and the same content.
    pub fn for_game<G: Game>(definitions: Arc<Definitions>) -> Self {
        let hello = ToHost::Hello {
            version: protocol::VERSION,
            content: protocol::encode(&Install::of::<G>(&definitions)),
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
            batch: Vec::new(),
            received_bytes: 0,
            acknowledged_bytes: 0,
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
        if self.is_welcomed() {
            self.follow_clock(real_ms);
            let machine = &mut self.machine;
            machine.slots.tick(&machine.world, machine.live_ms);
            self.report_body();
        } else if !self.batch.is_empty() && self.is_report_due() {
            // A large world can take longer to come than a host waits for a silent client.
            self.acknowledge();
        }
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

    fn follow_clock(&mut self, real_ms: u64) {
        let Some(clock) = &mut self.clock else { return };
        if self.machine.world.is_paused() {
            clock.hold(real_ms);
        }
        self.machine.world.now_ms = clock.advance(real_ms);
    }

    /// Copies the body's pose into this machine's world, and sends it when a report is due.
    fn report_body(&mut self) {
        let body = self.machine.body;
        if let Some(entity) = self.machine.local_entity {
            self.machine.world.set_pose(entity, body);
        }
        if self.is_report_due() {
            self.send(&ToHost::Position {
                stamp_ms: self.machine.live_ms,
                pose: body.into(),
            });
        }
    }

    /// It is true once in each interval between position reports.
    fn is_report_due(&mut self) -> bool {
        let is_due = self.machine.live_ms >= self.next_position_ms;
        if is_due {
            self.next_position_ms = protocol::next_report_ms(self.machine.live_ms);
        }
        is_due
    }
}
