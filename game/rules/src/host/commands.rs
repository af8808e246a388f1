//! Players' commands: queued as they arrive, and drained in that order in the next tick. Players
//! change the world in no other way.

use super::{HostState, Turn, visits::VisitId};
use crate::{
    DockingId, Game, Order, Pose, Refusal,
    protocol::{self, Update},
};

/// Commands that one player may have waiting. An honest one sends a few a second.
const QUEUED_PER_PLAYER: usize = 256;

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
    /// Who gets the refusal. It is `None` for the host's own player.
    visit: Option<VisitId>,
    sequence: u64,
    bytes: Vec<u8>,
}

impl HostState {
    pub(super) fn queue_local_command(
        &mut self,
        land: Option<DockingId>,
        bytes: Vec<u8>,
        real_ms: u64,
    ) {
        let Some(index) = self.local_player_index() else {
            return;
        };
        self.advance(real_ms);
        let command = SentCommand {
            sequence: self.players[index].last_command + 1,
            land,
            pose: self.machine.body,
            bytes,
        };
        if let Err(reason) = self.queue_command(index, command) {
            self.machine.push_refusal(Refusal::Game(reason));
        }
    }

    /// Queues a command of the player at `index` once, however often it comes.
    pub(super) fn queue_command(
        &mut self,
        index: usize,
        command: SentCommand,
    ) -> Result<(), String> {
        let player = self.players[index].id;
        if command.sequence <= self.players[index].last_command {
            return Ok(());
        }
        let waiting = self
            .commands
            .iter()
            .filter(|queued| queued.order.player == player);
        if waiting.count() >= QUEUED_PER_PLAYER {
            return Err(format!(
                "more than {QUEUED_PER_PLAYER} commands came within one tick"
            ));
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
            visit: self.players[index].visit,
            sequence: command.sequence,
            bytes: command.bytes,
        });
        Ok(())
    }

    /// Resolves or refuses, in arrival order, the commands that arrived before `before_ms`.
    pub(super) fn drain_commands<G: Game>(&mut self, game: &mut G, before_ms: u64) {
        while let Some(queued) = self
            .commands
            .pop_front_if(|queued| queued.order.arrived_ms < before_ms)
        {
            let refusal = self.resolve(game, &queued).err();
            self.answer(&queued, refusal);
        }
    }

    fn resolve<G: Game>(&mut self, game: &mut G, queued: &QueuedCommand) -> Result<(), Refusal> {
        if let Some(land) = queued.order.land {
            self.check_land_was_open(land, queued.order.arrived_ms)?;
        }
        let command = protocol::decode(&queued.bytes).map_err(|_| Refusal::Unreadable)?;
        if self.machine.world.is_paused() && !game.is_allowed_while_paused(&command) {
            return Err(Refusal::Paused);
        }
        self.revision += 1;
        game.resolve(&mut Turn::new(self), &queued.order, command)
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

    /// The number of the last command of `visit` that waits for the drain, or 0.
    pub(super) fn last_queued_command(&self, visit: VisitId) -> u64 {
        let last = self
            .commands
            .iter()
            .rfind(|queued| queued.visit == Some(visit));
        last.map_or(0, |queued| queued.sequence)
    }

    /// Records what became of a command, and tells its sender if it was refused.
    fn answer(&mut self, queued: &QueuedCommand, refusal: Option<Refusal>) {
        let Some(id) = queued.visit else {
            if let Some(refusal) = refusal {
                self.machine.push_refusal(refusal);
            }
            return;
        };
        let Some(visit) = self.visits.get_mut(id) else {
            return;
        };
        visit.last_resolved = queued.sequence;
        let Some(refusal) = refusal else { return };
        visit.remember_refusal(queued.sequence, refusal.clone());
        if let Some(index) = self.player_index_of_visit(id) {
            let update = Update::Refused {
                command: queued.sequence,
                refusal: refusal.into(),
            };
            self.send_update(index, &update);
        }
    }
}
