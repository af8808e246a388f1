//! The machine that owns the world. Solo play is a host with no peers.
//!
//! This file has the public [`Host`] and the order of a tick. Each step's work is a method of
//! `HostState`, in the file of its topic.

mod areas;
mod capacity;
mod commands;
mod displaced;
mod entities;
mod interest;
mod joining;
mod kept;
mod lands;
mod lost_ground;
mod memory;
mod options;
mod peers;
mod players;
mod recent_players;
mod resting;
mod resuming;
mod roaming;
mod roster;
mod saved_things;
mod saving;
mod send_queue;
mod sending;
mod state;
mod stays;
mod streaming;
mod timers;
mod transaction;
mod turn;
mod unnamed_values;

pub use displaced::Displaced;
pub use options::HostOptions;
pub use roster::PlayerStatus;
pub use turn::{Spawn, Turn};

use crate::{
    Definitions, DockingId, Ending, Finding, Game, Machine, Migrations, PlayerId, Refusal, Save,
    Ticket, World,
    protocol::{self, Packet, PeerId},
    save::Origin,
    tide::{EdgeKind, Schedule},
    world::Change,
};
use players::Presence;
use state::HostState;
use std::{mem, sync::Arc};

/// The rules of the machine that owns the world and runs the [`Game`]. It has no socket and no
/// clock of its own.
///
/// The `driftlands` plugin drives one for you. To drive it yourself, each frame: give it what your
/// transport has received with `handle_*`, call [`tick`](Self::tick), carry out the effects of its
/// [`Machine`], and send what [`poll_packet`](Self::poll_packet) gives. `real_ms` is a reading of
/// any monotonic clock; world time starts at the first tick.
#[derive(Debug)]
pub struct Host<G> {
    state: HostState,
    game: G,
    /// The world as it was when the session ended, because ending empties it.
    final_save: Option<Result<Save, Box<Finding>>>,
}

impl<G: Game> Host<G> {
    /// Hosts a new world. For a saved one, see [`resume`](Self::resume).
    pub fn new(definitions: Arc<Definitions>, game: G, options: &HostOptions) -> Self {
        let schedule = Schedule::new(options.seed, definitions.plan());
        let mut origin = Origin {
            world_id: options.new_world_id(),
            game_version: None,
            host_player: None,
            keys: Vec::new(),
            retired_keys: Vec::new(),
        };
        Migrations::<G>::of_game().record_in(&mut origin);
        let mut state = HostState::new::<G>(World::new(definitions, schedule, 0), options, origin);
        state.start(options.player);
        Self {
            state,
            game,
            final_save: None,
        }
    }

    /// This machine's copy of the world, its loaded lands and its player.
    pub fn machine(&self) -> &Machine {
        &self.state.machine
    }

    /// Mutable access, for the engine side to poll effects and report loads.
    pub fn machine_mut(&mut self) -> &mut Machine {
        &mut self.state.machine
    }

    /// The game, to read. To change it, send it a [`command`](Self::command).
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Queues a command of the host's own player for the next tick, and gives the ticket of its
    /// [outcome](Machine::poll_outcome). Name the `land` that it is about, if any, so that it is
    /// refused should that land have closed.
    pub fn command(
        &mut self,
        land: Option<DockingId>,
        command: &G::Command,
        real_ms: u64,
    ) -> Ticket {
        let state = &mut self.state;
        let ticket = state.machine.new_ticket();
        let queued = match protocol::try_encode(command) {
            Ok(bytes) => state.queue_local_command(ticket, land, bytes, real_ms),
            Err(problem) => Err(Refusal::unwritable_command(&problem)),
        };
        if let Err(refusal) = queued {
            state.machine.push_outcome(ticket, Err(refusal));
        }
        ticket
    }

    /// Pauses the world for every machine, or lets it run again. While it is paused, the tide
    /// stands still, [`Game::tick`] does not run, and commands are refused.
    ///
    /// In co-op, go on calling [`tick`](Self::tick), or the clients will not hear of it.
    pub fn set_paused(&mut self, paused: bool) {
        let machine = &self.state.machine;
        if machine.ending().is_none() && machine.world.is_paused() != paused {
            self.state.is_frozen = true;
            self.state.commit_without_saving(Change::Paused(paused));
        }
    }

    /// Call this when the transport has accepted a connection, and has verified that it is
    /// `player`. The player enters the world once their hello has come and matches.
    pub fn handle_connect(&mut self, peer: PeerId, player: PlayerId, real_ms: u64) {
        self.state.add_peer(peer, player, real_ms);
    }

    /// Takes one message from `peer`, from either channel. `real_ms` is when it arrived. A peer
    /// that sends a bad message is disconnected.
    pub fn handle_message(&mut self, peer: PeerId, bytes: &[u8], real_ms: u64) {
        self.state.receive(peer, bytes, real_ms);
    }

    /// Call this a few times a second if the transport keeps connections alive by itself, with how
    /// long ago it last heard from `peer`. The host then waits for a client whose game has stopped.
    pub fn handle_keep_alive(&mut self, peer: PeerId, silent_ms: u64, real_ms: u64) {
        self.state.keep_alive(peer, silent_ms, real_ms);
    }

    /// Call this when the transport has lost `peer`. `reason` goes to the host's log.
    pub fn handle_disconnect(&mut self, peer: PeerId, reason: &str) {
        self.state.remove_peer(peer, reason);
    }

    /// The next message to send, and to whom. Poll it each frame until it gives `None`.
    pub fn poll_packet(&mut self) -> Option<(PeerId, Packet)> {
        self.state.outbox.pop_front()
    }

    /// The next line for the host's log: who joined, who went and why, and what went wrong in the game.
    pub fn poll_notice(&mut self) -> Option<String> {
        self.state.machine.poll_notice()
    }

    /// Call this once a frame. It docks and closes the lands that are due, resolves commands,
    /// spawns enemies, removes evicted lands, runs [`Game::tick`] and sends positions.
    pub fn tick(&mut self, real_ms: u64) {
        if self.state.machine.ending().is_some() {
            return;
        }
        self.state.advance(real_ms);
        if let Some(mut finding) = self.state.machine.load_failure.take() {
            let template = finding.template.as_deref().unwrap_or_default();
            finding.message = format!(
                "The host could not load the land {template}: {}",
                finding.message
            );
            self.end(Ending::Failed(Box::new(finding)));
            return;
        }
        self.state.show_time();
        self.state.report_local_body();
        let is_first_tick = self.state.untold_start.is_some();
        self.state.is_frozen = self.state.machine.world.is_paused();
        if let Some(start) = self.state.untold_start.take() {
            self.state
                .run_hook("started", |turn| self.game.started(turn, start));
            self.state.tell_of_displaced(&mut self.game);
        }
        let leavers = self.announce_joiners();

        // What happened during a long tick comes ahead of a close or an eviction within it. The
        // first tick waits for a resumed world's lands.
        if !is_first_tick && !self.state.is_frozen {
            self.state.cross_areas(&mut self.game);
            self.state.fire_timers(&mut self.game);
        }
        self.run_tide_edges();

        let state = &mut self.state;
        state.cross_areas(&mut self.game);
        state.drain_commands(&mut self.game, u64::MAX);
        for player in leavers {
            state.run_hook("left", |turn| self.game.left(turn, player));
        }
        state.spawn_enemies();
        state.despawn_evicted_lands(&mut self.game);

        if !state.is_frozen {
            let dt_ms = state.running_ms - state.last_tick_ms;
            state.last_tick_ms = state.running_ms;
            state.run_hook("tick", |turn| self.game.tick(turn, dt_ms));
        }
        for notice in state.machine.world.take_read_notices() {
            state.machine.push_notice(&notice);
        }
        if let Some(finding) = state.hook_failure.clone() {
            self.end(Ending::Failed(Box::new(finding)));
            return;
        }

        state.name_unnamed_values();
        state.warn_of_capacity();
        state.remove_dead_enemies();
        state
            .machine
            .slots
            .tick(&state.machine.world, state.machine.live_ms);
        state.handle_early_hellos();
        state.check_silent_peers();
        state.kick_clients_that_lag();
        state.flush_updates();
        state.stream_positions();
        state.machine.advance_motion();
    }

    /// Ends the session for everyone, and tells each client why. Go on polling packets and effects
    /// afterwards, so that the goodbyes are sent and the lands unloaded.
    pub fn end(&mut self, ending: Ending) {
        if self.state.machine.ending().is_some() {
            return;
        }
        let final_save = self.try_save();
        self.state.refuse_queued_commands();
        // No client is left by the time that the last save is written.
        if let Ok(save) = &final_save {
            self.state.report_progress_of(&save.things.guests, false);
        }
        self.final_save = Some(final_save);
        self.state.say_goodbye_to_all(&ending);
        self.state.players.clear();
        self.state.machine.end(ending);
    }

    /// Whether the client at `peer` has yet to be sent some of its updates.
    pub(crate) fn has_updates_waiting_for(&self, peer: PeerId) -> bool {
        let index = self.state.player_index_of_peer(peer);
        index.is_some_and(|index| !self.state.players[index].send_queue.is_empty())
    }

    /// Tells the game who has joined, and gives those who have left. The game hears of these after
    /// their last commands, unless they have joined again.
    fn announce_joiners(&mut self) -> Vec<PlayerId> {
        let mut leavers = Vec::new();
        for presence in mem::take(&mut self.state.untold_presence) {
            match presence {
                Presence::Left(player) => leavers.push(player),
                Presence::Joined(player) => {
                    let state = &mut self.state;
                    if leavers.contains(&player) {
                        leavers.retain(|leaver| *leaver != player);
                        state.leave_areas(&mut self.game, player);
                        state.run_hook("left", |turn| self.game.left(turn, player));
                    }
                    state.run_hook("joined", |turn| self.game.joined(turn, player));
                }
            }
        }
        leavers
    }

    /// Docks, closes and marks for eviction each land whose time has come, in the order of time.
    fn run_tide_edges(&mut self) {
        let state = &mut self.state;
        while let Some(edge) = state.clock.poll_edge(&state.machine.world.schedule) {
            let id = edge.docking.id;
            match edge.kind {
                EdgeKind::Dock => {
                    // A long tick can span one land's evict and the next one's dock. A socket holds
                    // one land, so the first is drained and despawned ahead of its turn. Commands
                    // from after its close wait, because they may be for the new land.
                    if state.machine.world.land_at_socket(id.socket).is_some() {
                        state.drain_commands(&mut self.game, state.last_evicted_close_ms());
                        state.despawn_evicted_lands(&mut self.game);
                    }
                    state.dock(&mut self.game, &edge.docking);
                    state.end_batches();
                }
                EdgeKind::Close => state.close(&mut self.game, &edge.docking),
                EdgeKind::Evict => state.mark_evicted(id),
            }
        }
        state.resumed_lands.clear();
        state.settle_resumed_roamers();
    }
}
