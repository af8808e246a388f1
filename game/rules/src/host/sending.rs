//! Sending updates to clients: to whom each goes, and how much leaves in one tick.

use super::HostState;
use crate::{
    limits,
    protocol::{self, Update},
};
use std::sync::Arc;

/// What each client may always be sent in a tick, so that no joiner holds up another player.
const ASSURED_BYTES_PER_TICK: usize = 32 << 10;
/// The most that one client is sent in a tick.
const MOST_BYTES_PER_TICK: usize = 256 << 10;
/// Once a tick has sent this much in all, clients get only what is assured.
const SHARED_BYTES_PER_TICK: usize = 2 << 20;
/// A client for which this much waits will never catch up.
const MOST_WAITING_BYTES: usize = 2 * limits::STATE_BYTES;

impl HostState {
    pub(super) fn has_clients(&self) -> bool {
        self.players.iter().any(|player| player.peer.is_some())
    }

    /// Queues `update` for the player at `index`, who must be on a client.
    pub(super) fn send_update(&mut self, index: usize, update: &Update) {
        self.players[index]
            .send_queue
            .push(protocol::encode(update).into());
    }

    /// Queues `update` for every client that is in the world.
    pub(super) fn broadcast_update(&mut self, update: &Update) {
        let bytes: Arc<[u8]> = protocol::encode(update).into();
        for player in &mut self.players {
            if player.peer.is_some() {
                player.send_queue.push(bytes.clone());
            }
        }
    }

    /// Clients will apply all that has been queued since the last call at once.
    pub(super) fn end_batches(&mut self) {
        for player in &mut self.players {
            player.send_queue.end_batch();
        }
    }

    /// Moves one tick's share of each client's queue to the outbox.
    pub(super) fn flush_updates(&mut self) {
        self.end_batches();
        let mut total_bytes = 0;
        for player in &mut self.players {
            let Some(peer) = player.peer else { continue };
            let allowed_bytes = if total_bytes < SHARED_BYTES_PER_TICK {
                MOST_BYTES_PER_TICK
            } else {
                ASSURED_BYTES_PER_TICK
            };
            let mut sent_bytes = 0;
            while sent_bytes < allowed_bytes
                && let Some(piece) = player.send_queue.next_piece()
            {
                let packet = piece.packet();
                sent_bytes += packet.bytes.len();
                self.outbox.push_back((peer, packet));
            }
            total_bytes += sent_bytes;
        }
    }

    pub(super) fn kick_clients_that_lag(&mut self) {
        let lagging = self
            .players
            .iter()
            .filter(|player| player.send_queue.waiting_bytes() > MOST_WAITING_BYTES);
        let peers: Vec<_> = lagging.filter_map(|player| player.peer).collect();
        for peer in peers {
            let megabytes = MOST_WAITING_BYTES >> 20;
            self.kick(
                peer,
                &format!(
                    "the connection is too slow: more than {megabytes} MB were waiting for it"
                ),
            );
        }
    }
}
