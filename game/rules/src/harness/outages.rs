//! Connections that come back: reconnects, keep-alives, and a host that restarts.

use super::{Environment, Harness, MachineId};
use crate::{Game, Host, HostOptions, protocol::PeerId};

/// The bits of a peer id that name its machine. Those above count that machine's connections.
const MACHINE_BITS: u32 = 32;

impl<G: Game> Harness<G> {
    /// Lets `client` try for `reconnect_ms` to reconnect after it has lost its connection.
    pub fn set_reconnect_ms(&mut self, client: MachineId, reconnect_ms: u64) {
        self.client_mut(client).set_reconnect_ms(reconnect_ms);
    }

    /// Ends a [`cut`](Self::cut). The old connection stays dead, but a new one can be made.
    pub fn restore(&mut self, client: MachineId) {
        self.environments[client.0].is_offline = false;
    }

    /// Makes the connection of `client` show life while a machine is [stalled](Self::stall), as the
    /// built-in transports do from a thread of their own. Each end then waits for the other.
    pub fn keep_alive(&mut self, client: MachineId) {
        self.environments[client.0].has_keep_alive = true;
    }

    /// The same world on another day: saved now, and hosted again with `game`. No client is in it,
    /// and [`now_ms`](Self::now_ms) starts again from 0.
    ///
    /// # Panics
    /// If the world cannot be saved, or `game` cannot open the save.
    #[track_caller]
    pub fn reopened(&self, game: G, options: &HostOptions) -> Self {
        let save = self.host().try_save().expect("the world can be saved");
        let resumed = Host::resume(self.definitions().clone(), game, options, &save);
        let (host, _warnings) = resumed.expect("the save opens");
        Self::around(host)
    }

    /// Kills the host, with no word to anyone, and starts `host` in its place with a new engine.
    /// Use it with [`Host::resume`] to test that clients come back.
    pub fn restart_host(&mut self, host: Host<G>) {
        self.host = host;
        self.environments[MachineId::HOST.0] = Environment::default();
        for client in self.machines().skip(1) {
            self.break_connection(client);
        }
    }

    /// The host's id for the newest connection of `client`. It is [`MachineId::peer`] until the
    /// client reconnects.
    pub fn peer_of(&self, client: MachineId) -> PeerId {
        let reconnects = self.environments[client.0].reconnects;
        PeerId(client.peer().0 | reconnects << MACHINE_BITS)
    }

    /// The client whose newest connection is `peer`. A test can connect a peer to the host by
    /// hand, and no machine is behind that.
    pub(super) fn client_at(&self, peer: PeerId) -> Option<MachineId> {
        let client = MachineId((peer.0 % (1 << MACHINE_BITS)) as usize);
        let exists = client.0 < self.environments.len();
        (exists && self.peer_of(client) == peer).then_some(client)
    }

    pub(super) fn break_connection(&mut self, client: MachineId) {
        self.environments[client.0].link.is_cut = true;
        self.network.drop_packets_of(client);
    }

    /// Tells machine `id` which of its connections are alive.
    pub(super) fn report_keep_alives(&mut self, id: MachineId, real_ms: u64) {
        for client in self.machines().skip(1) {
            let environment = &self.environments[client.0];
            let is_open = !environment.link.is_cut && self.machine(client).ending().is_none();
            if !environment.has_keep_alive || !is_open {
                continue;
            }
            if id == MachineId::HOST {
                let peer = self.peer_of(client);
                self.host.handle_keep_alive(peer, 0, real_ms);
            } else if id == client && self.host.machine().ending().is_none() {
                self.client_mut(client).handle_keep_alive(0, real_ms);
            }
        }
    }

    /// Makes a new connection if `client` asks for one. The host is not told that the old one is gone.
    pub(super) fn reconnect_if_asked(&mut self, client: MachineId) {
        if !self.client_mut(client).poll_reconnect() {
            return;
        }
        self.break_connection(client);
        let environment = &mut self.environments[client.0];
        let Some(player) = environment.player.filter(|_| !environment.is_offline) else {
            self.client_mut(client)
                .handle_disconnect("There was no answer: nothing came from the host.");
            return;
        };
        environment.reconnects += 1;
        environment.link.is_cut = false;
        let host_real_ms = MachineId::HOST.real_ms(self.now_ms);
        let peer = self.peer_of(client);
        self.host.handle_connect(peer, player, host_real_ms);
    }
}
