//! The drain: the only way that players change the world.

use super::{Core, Turn};
use crate::{
    DockingId, EntityId, Game, Order, Pose, Refusal,
    protocol::{self, ToClient},
};

/// Commands that one player may have waiting. An honest one sends a few a second.
const QUEUED_PER_PLAYER: usize = 256;

#[derive(Debug)]
pub(super) struct Queued {
    order: Order,
    /// Who gets the refusal. A player who has joined again since is another entity, and gets none.
    giver: EntityId,
    arrived_ms: u64,
    command: Vec<u8>,
}

impl Core {
    pub(super) fn local_command(
        &mut self,
        land: Option<DockingId>,
        command: Vec<u8>,
        real_ms: u64,
    ) {
        let Some(seat) = self.seats.iter().position(|seat| seat.peer.is_none()) else {
            return;
        };
        self.advance(real_ms);
        let sequence = self.seats[seat].last_command + 1;
        if let Err(reason) = self.queue(seat, sequence, land, self.machine.body, command) {
            self.machine.refuse(Refusal::Game(reason));
        }
    }

    /// Queues a command once, however often it comes. It carries a position, so that reach is
    /// judged from where the player stood and not from a report up to 100 ms old.
    pub(super) fn queue(
        &mut self,
        seat: usize,
        sequence: u64,
        land: Option<DockingId>,
        pose: Pose,
        command: Vec<u8>,
    ) -> Result<(), String> {
        let player = self.seats[seat].player;
        if sequence <= self.seats[seat].last_command {
            return Ok(());
        }
        if self
            .commands
            .iter()
            .filter(|queued| queued.order.player == player)
            .count()
            >= QUEUED_PER_PLAYER
        {
            return Err(format!(
                "more than {QUEUED_PER_PLAYER} commands came within one tick"
            ));
        }
        self.seats[seat].last_command = sequence;
        let record = self.record(seat);
        let believed =
            pose.snaps == record.snaps && self.machine.world.definitions().is_in_world(pose.at);
        let order = Order {
            player,
            at: if believed { pose.at } else { record.at },
            land,
        };
        self.commands.push_back(Queued {
            order,
            giver: self.seats[seat].entity,
            arrived_ms: self.clock.now_ms(),
            command,
        });
        Ok(())
    }

    /// Resolves or refuses, in arrival order, the commands that arrived before `before_ms`.
    pub(super) fn drain<G: Game>(&mut self, game: &mut G, before_ms: u64) {
        while let Some(Queued {
            order,
            giver,
            arrived_ms,
            command,
        }) = self
            .commands
            .pop_front_if(|queued| queued.arrived_ms < before_ms)
        {
            let outcome = self.admit(&order, arrived_ms).and_then(|()| {
                let command = protocol::decode(&command).map_err(|_| Refusal::Unreadable)?;
                self.revision += 1;
                game.resolve(&mut Turn::new(self), &order, command)
            });
            let seat = self.seats.iter().find(|seat| seat.entity == giver);
            match (outcome, seat.map(|seat| seat.peer)) {
                (Err(refusal), Some(Some(peer))) => self
                    .outbox
                    .push_back((peer, ToClient::Refused(refusal).packet())),
                (Err(refusal), Some(None)) => self.machine.refuse(refusal),
                _ => {}
            }
        }
    }

    fn admit(&self, order: &Order, arrived_ms: u64) -> Result<(), Refusal> {
        let Some(id) = order.land else { return Ok(()) };
        let world = &self.machine.world;
        let is_past = || {
            world
                .schedule
                .upcoming(id.socket, world.now_ms)
                .next()
                .is_some_and(|next| next.id.cycle > id.cycle)
        };
        match world.land(id) {
            Some(land) if arrived_ms < land.docking().close_ms => Ok(()),
            None if !is_past() => Err(Refusal::Missing),
            _ => Err(Refusal::Closed),
        }
    }
}
