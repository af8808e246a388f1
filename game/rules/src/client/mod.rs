//! A machine that has joined a host.

mod connection;
mod receiving;
mod recent_reports;
mod sent_commands;

pub use connection::ConnectionState;

use crate::{
    Definitions, DockingId, Ending, Game, Machine, Refusal, Ticket, World, limits,
    machine::Motion,
    protocol::{self, Install, Join, Packet, Resume, ToHost},
    tide::{ClientClock, Schedule},
};
use connection::Connection;
use receiving::Incoming;
use recent_reports::RecentReports;
use sent_commands::SentCommands;
use serde::Serialize;
use std::{collections::VecDeque, sync::Arc};

/// The most commands that are sent to a host that has gone quiet. All of them can be sent again,
/// and the host can take them in one tick when it wakes.
const COMMANDS_WHILE_WAITING: usize = 128;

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
    playing_clock: ClientClock,
    outbox: VecDeque<Packet>,
    install: Install,
    connection: Connection,
    /// The id of the world that it was welcomed to.
    world_id: u64,
    /// The host's number for this client's stay, which it reconnects with.
    stay: u64,
    commands: SentCommands,
    next_position_ms: u64,
    recent_reports: RecentReports,
    incoming: Incoming,
}

impl Client {
    /// A client of the game `G`, with this install's `definitions`. Its first packet is the hello,
    /// by which the host checks that both have the same game and the same content.
    pub fn for_game<G: Game>(definitions: Arc<Definitions>) -> Self {
        let install = Install::of::<G>(&definitions);
        let mut empty_plan = definitions.plan();
        empty_plan.sockets.clear();
        let world = World::new(definitions, Schedule::new(0, empty_plan), 0);
        let mut client = Self {
            machine: Machine::new(world, Motion::default()),
            clock: None,
            playing_clock: ClientClock::default(),
            outbox: VecDeque::new(),
            install,
            connection: Connection::default(),
            world_id: 0,
            stay: 0,
            commands: SentCommands::default(),
            next_position_ms: 0,
            recent_reports: RecentReports::default(),
            incoming: Incoming::default(),
        };
        client.say_hello(None);
        client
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

    /// Sends one of the game's commands to the host, and gives the ticket of its
    /// [outcome](Machine::poll_outcome). Name the `land` that it is about, if any, so that it is
    /// refused should that land have closed.
    ///
    /// Before the welcome it waits for that. While the client reconnects it is refused.
    pub fn command(&mut self, land: Option<DockingId>, command: &impl Serialize) -> Ticket {
        let ticket = self.machine.new_ticket();
        if let Err(refusal) = self.send_command(ticket, land, command) {
            self.machine.push_outcome(ticket, Err(refusal));
        }
        ticket
    }

    fn send_command(
        &mut self,
        ticket: Ticket,
        land: Option<DockingId>,
        command: &impl Serialize,
    ) -> Result<(), Refusal> {
        let command = protocol::try_encode(command)
            .map_err(|problem| Refusal::unwritable_command(&problem))?;
        let is_too_many = self.connection_state() == ConnectionState::WaitingForHost
            && self.commands.count_since(self.connection.last_heard_ms) >= COMMANDS_WHILE_WAITING;
        if self.machine.ending().is_some() || self.connection.outage.is_some() || is_too_many {
            return Err(Refusal::Disconnected);
        }
        if self.commands.is_full() {
            return Err(Refusal::too_many_commands());
        }
        let message = ToHost::Command {
            sequence: ticket.0,
            first_kept: self.commands.first_kept().unwrap_or(ticket).0,
            land: land.map(Into::into),
            pose: self.machine.body.into(),
            command,
        };
        let packet = message.packet();
        if packet.bytes.len() > limits::MESSAGE_BYTES {
            let limit = "a command takes at most 1 MB";
            return Err(Refusal::PastLimit(limit.into()));
        }
        if self.is_welcomed() {
            self.outbox.push_back(packet.clone());
        }
        self.commands.push(ticket, packet, self.machine.live_ms);
        Ok(())
    }

    /// The next message to send to the host. Poll it each frame until it gives `None`.
    pub fn poll_packet(&mut self) -> Option<Packet> {
        self.outbox.pop_front()
    }

    /// Takes one message from the host, from either channel. A bad one ends the session.
    pub fn handle_message(&mut self, bytes: &[u8], real_ms: u64) {
        if self.machine.ending().is_some() || self.connection.is_between_attempts() {
            return;
        }
        self.machine.advance(real_ms);
        self.connection.hear_message(self.machine.live_ms);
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
        self.check_connection();
        if self.machine.ending().is_some() {
            return;
        }
        if self.is_welcomed() {
            self.follow_clock(real_ms);
            let machine = &mut self.machine;
            machine.slots.tick(&machine.world, machine.live_ms);
            machine.advance_motion();
            if let Some(entity) = machine.local_entity {
                machine.world.set_pose(entity, machine.body);
            }
        }
        if self.is_in_world() {
            self.commands.forget_old(self.connection.last_heard_ms);
            self.report_body();
            self.report_unreadable_values();
        } else if self.incoming.is_in_batch() && self.is_report_due() {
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
            Ending::Left | Ending::Restarting => "they left".to_owned(),
            _ => ending.to_string(),
        };
        self.send(&ToHost::Goodbye { reason });
        self.end_silently(ending);
    }

    /// Ends the session with no word to the host.
    fn end_silently(&mut self, ending: Ending) {
        self.connection.outage = None;
        self.commands.give_up(&mut self.machine);
        self.machine.end(ending);
    }

    /// Whether the host has welcomed this client on its present connection.
    fn is_in_world(&self) -> bool {
        self.is_welcomed() && self.connection.outage.is_none()
    }

    fn say_hello(&mut self, resume: Option<Resume>) {
        let install = self.install.clone();
        self.send(&ToHost::Hello {
            version: protocol::VERSION,
            content: protocol::encode(&Join { install, resume }),
        });
    }

    fn send(&mut self, message: &ToHost) {
        self.outbox.push_back(message.packet());
    }

    fn follow_clock(&mut self, real_ms: u64) {
        let Some(clock) = &mut self.clock else { return };
        if self.machine.world.is_paused() {
            clock.hold(real_ms);
            self.playing_clock.hold(real_ms);
        }
        self.machine.world.now_ms = clock.advance(real_ms);
        self.machine.world.playing_ms = self.playing_clock.advance(real_ms);
    }

    /// Sends the body's pose, if a report is due.
    fn report_body(&mut self) {
        if self.is_report_due() {
            let (timestamp_ms, pose) = (self.machine.live_ms, self.machine.body);
            let earlier = self.recent_reports.add(timestamp_ms, pose);
            self.send(&ToHost::Position {
                timestamp_ms,
                pose: pose.into(),
                earlier,
            });
        }
    }

    /// Tells the player and the host of each value that this machine's game has failed to read.
    fn report_unreadable_values(&mut self) {
        for notice in self.machine.world.take_read_notices() {
            self.machine.push_notice(&notice);
            let words = protocol::fit_for_log(&notice);
            self.send(&ToHost::Notice { words });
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
