//! What one machine of a harness does in one frame: receive, tick and send.

use super::{
    Harness, MachineId,
    network::{Direction, Route},
};
use crate::{Game, protocol::Packet};

impl<G: Game> Harness<G> {
    /// Runs a frame at the current time on every machine that is not stalled, the host first.
    pub(super) fn run_frame(&mut self) {
        for id in self.machines() {
            if !self.is_stalled(id) {
                self.receive_packets(id);
                self.tick(id);
                self.send_packets(id);
            }
        }
    }

    fn receive_packets(&mut self, id: MachineId) {
        while let Some(arrived) = self.network.receive(id, self.now_ms) {
            // A packet that came during a stall is seen when the stall ends.
            let seen_ms = arrived.due_ms.max(self.environments[id.0].stalled_until_ms);
            let real_ms = self.read_clock(id, seen_ms);
            let bytes = &arrived.packet.bytes;
            match arrived.route.direction {
                Direction::ToHost => {
                    let peer = self.peer_of(arrived.route.client);
                    self.host.handle_message(peer, bytes, real_ms);
                }
                Direction::ToClient => self.client_mut(id).handle_message(bytes, real_ms),
            }
        }
    }

    fn tick(&mut self, id: MachineId) {
        let real_ms = self.read_clock(id, self.now_ms);
        self.report_keep_alives(id, real_ms);
        let engine = &mut self.environments[id.0].engine;
        if id == MachineId::HOST {
            engine.before_tick(self.host.machine_mut());
            self.host.tick(real_ms);
            engine.after_tick(self.host.machine_mut(), real_ms);
        } else {
            let client = &mut self.clients[id.client_index()];
            engine.before_tick(client.machine_mut());
            client.tick(real_ms);
            engine.after_tick(client.machine_mut(), real_ms);
            self.reconnect_if_asked(id);
        }
    }

    /// Puts all that machine `id` has to send on the network.
    pub(super) fn send_packets(&mut self, id: MachineId) {
        if id == MachineId::HOST {
            while let Some((peer, packet)) = self.host.poll_packet() {
                if let Some(client) = self.client_at(peer) {
                    self.send(Route::to_client(client), &packet);
                }
            }
        } else {
            while let Some(packet) = self.client_mut(id).poll_packet() {
                self.send(Route::to_host(id), &packet);
            }
        }
    }

    pub(super) fn send(&mut self, route: Route, packet: &Packet) {
        let link = self.environments[route.client.0].link;
        self.network.send(route, packet, link, self.now_ms);
    }

    /// What the clock of machine `id` reads at the harness's time `at_ms`, skew included.
    fn read_clock(&self, id: MachineId, at_ms: u64) -> u64 {
        let skew_permille = i64::from(self.environments[id.0].skew_permille);
        let drift_ms = at_ms as i64 * skew_permille / 1000;
        id.real_ms(at_ms.saturating_add_signed(drift_ms))
    }
}
