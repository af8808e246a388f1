//! Players' commands: queued as they arrive, and drained in that order in the next tick. Players
//! change the world in no other way.

use super::{HostState, stays::StayId};
use crate::{
    DockingId, Game, Order, Pose, Refusal, Ticket,
    protocol::{self, KEPT_COMMANDS, Progress, Update},
};
use std::mem;

/// A command as its player sent it.
pub(super) struct SentCommand {
    /// Counts the player's commands, so that a repeat can be told.
    pub sequence: u64,
    pub land: Option<DockingId>,
    /// Reach is judged from here, and not from a position report that is up to 100 ms old.
    pub pose: Pose,
    /// The game's `Command`, encoded.
    pub bytes: Vec<u8>,
}

#[derive(Debug)]
pub(super) struct QueuedCommand {
    order: Order,
    /// Who gets the outcome. It is `None` for the host's own player.
    stay: Option<StayId>,
    sequence: u64,
    bytes: Vec<u8>,
}

impl HostState {
    pub(super) fn queue_local_command(
        &mut self,
        ticket: Ticket,
        land: Option<DockingId>,
        bytes: Vec<u8>,
        real_ms: u64,
    ) -> Result<(), Refusal> {
        if self.machine.ending().is_some() {
            return Err(Refusal::Disconnected);
        }
        let Some(index) = self.local_player_index() else {
            let reason = "a dedicated host has no player to give a command";
            return Err(Refusal::Invalid(reason.into()));
        };
        self.advance(real_ms);
        let command = SentCommand {
            sequence: ticket.0,
            land,
            pose: self.machine.body,
            bytes,
        };
        self.queue_command(index, command)
    }

    /// Queues a command of the player at `index` once, however often it comes.
    pub(super) fn queue_command(
        &mut self,
        index: usize,
        command: SentCommand,
    ) -> Result<(), Refusal> {
        let player = self.players[index].id;
        if command.sequence <= self.players[index].last_command {
            return Ok(());
        }
        let waiting = self
            .commands
            .iter()
            .filter(|queued| queued.order.player == player);
        if waiting.count() >= KEPT_COMMANDS {
            return Err(Refusal::too_many_commands());
        }
        self.players[index].last_command = command.sequence;
        let at = if self.is_believable(index, command.pose) {
            command.pose.at
        } else {
            self.player_pose(index).at
        };
        self.commands.push_back(QueuedCommand {
            order: Order {
                player,
                at,
                land: command.land,
                arrived_ms: self.clock.now_ms(),
            },
            stay: self.players[index].stay,
            sequence: command.sequence,
            bytes: command.bytes,
        });
        Ok(())
    }

    /// Resolves or refuses, in arrival order, the commands that arrived before `before_ms`.
    pub(super) fn drain_commands<G: Game>(&mut self, game: &mut G, before_ms: u64) {
        while self.hook_failure.is_none()
            && let Some(queued) = self
                .commands
                .pop_front_if(|queued| queued.order.arrived_ms < before_ms)
        {
            let result = self.resolve(game, &queued);
            self.answer(&queued, result);
        }
    }

    /// Refuses the commands that wait, because the session is over.
    pub(super) fn refuse_queued_commands(&mut self) {
        for queued in mem::take(&mut self.commands) {
            self.answer(&queued, Err(Refusal::Disconnected));
        }
    }

    fn resolve<G: Game>(&mut self, game: &mut G, queued: &QueuedCommand) -> Result<(), Refusal> {
        if let Some(land) = queued.order.land {
            self.check_land_was_open(land, queued.order.arrived_ms)?;
        }
        self.revision += 1;
        self.run_command(|turn| {
            let command = protocol::decode(&queued.bytes).map_err(|_| Refusal::Unreadable)?;
            if turn.world().is_paused() && !game.is_allowed_while_paused(&command) {
                return Err(Refusal::Paused);
            }
            game.resolve(turn, &queued.order, command)
        })
    }

    pub(super) fn check_land_was_open(
        &self,
        id: DockingId,
        arrived_ms: u64,
    ) -> Result<(), Refusal> {
        let world = &self.machine.world;
        if let Some(land) = world.land(id) {
            return if arrived_ms < land.docking().close_ms {
                Ok(())
            } else {
                Err(Refusal::Closed)
            };
        }
        let next = world.schedule.upcoming(id.socket, world.now_ms).next();
        let has_left = next.is_some_and(|next| next.id.cycle > id.cycle);
        Err(if has_left {
            Refusal::Closed
        } else {
            Refusal::Missing
        })
    }

    /// The number of the last command of `stay` that waits for the drain, or 0.
    pub(super) fn last_queued_command(&self, stay: StayId) -> u64 {
        let last = self
            .commands
            .iter()
            .rfind(|queued| queued.stay == Some(stay));
        last.map_or(0, |queued| queued.sequence)
    }

    /// Records what became of a command, and tells its sender. A guest of a saved world hears that
    /// one is done only when the save has it, because until then a kill could still undo it.
    fn answer(&mut self, queued: &QueuedCommand, result: Result<(), Refusal>) {
        let command = queued.sequence;
        let Some(id) = queued.stay else {
            self.machine.push_outcome(Ticket(command), result);
            return;
        };
        let Some(stay) = self.stays.get_mut(id) else {
            return;
        };
        stay.last_resolved = command;
        if let Err(refusal) = result {
            stay.remember_refusal(command, refusal.clone());
            if let Some(index) = self.player_index_of_stay(id) {
                let refusal = refusal.into();
                self.send_update(index, &Update::Refused { command, refusal });
            }
        } else if !self.waits_for_saves {
            let progress = Progress {
                done_through: command,
                saved_through: 0,
            };
            self.report_progress(id, progress);
        }
    }
}
