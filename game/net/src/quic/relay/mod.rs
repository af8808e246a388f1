//! The transport that needs no open port: iroh punches holes, and a relay carries what it must.

mod dialer;
mod endpoint;

use super::{
    Identity, Invitation, JoinCode, direct,
    handle::{Event, Game, Handle},
    host::Server,
    listen_error,
};
use crate::{Arrival, LinkStats, Transport};
use dialer::RelayDialer;
use driftlands_rules::{
    Finding,
    protocol::{Packet, PeerId},
};
use endpoint::{Relay, is_refused};
use iroh::{Endpoint, SecretKey, Watcher, endpoint::RelayStatus};
use std::{
    net::SocketAddr,
    sync::Arc,
    task::Waker,
    time::{Duration, Instant},
};
use tokio::time::sleep;

/// How long a relay may be out of reach before the host is told.
const RELAY_PATIENCE: Duration = Duration::from_secs(5);
const RELAY_RETRY: Duration = Duration::from_secs(4);

/// The host's or a client's end of a connection through routers, with no port forwarding.
///
/// Both ends meet at a relay that the host names, and then talk directly if their routers allow it.
/// The relay cannot read what it carries. No other machine is contacted. Join codes, identities and
/// dropping work as with [`Quic`](super::Quic).
///
/// ```no_run
/// # use driftlands_net::quic::{Identity, Iroh, JoinCode};
/// // On the host. Pass `transport` to `Driftlands::serve`.
/// let identity = Identity::open("identity.json")?;
/// let code = JoinCode::open("world.code")?;
/// let relay = "https://relay.example.org";
/// let (transport, _, invitation) = Iroh::listen("0.0.0.0", relay, &code, Some(&identity))?;
/// println!("Join with {invitation}");
///
/// // On a client. Pass `transport` to `Driftlands::join`.
/// let transport = invitation.connect(&identity);
/// # Ok::<(), Box<driftlands_rules::Finding>>(())
/// ```
#[derive(Debug)]
pub struct Iroh(Handle);

impl Iroh {
    /// Starts to host through the relay at the URL `relay`. It also takes direct connections at
    /// `address`, as [`Quic::listen`](super::Quic::listen) does, and returns the address that was
    /// bound with the invitation.
    ///
    /// A relay that wants a token is named as `https://TOKEN@relay.example.org`, or else the token is
    /// taken from the variable `DRIFTLANDS_RELAY_TOKEN`. The invitation carries it to friends.
    ///
    /// The invitation is the same each time for the same `relay`, `code` and `owner`. With no owner,
    /// the host has a new key at the relay each time, so earlier invitations do not reach it.
    ///
    /// It does not wait for the relay. An [`Arrival::Notice`] says when that is reached or lost.
    ///
    /// # Errors
    /// If `relay` is not a URL, or as for [`Quic::listen`](super::Quic::listen).
    pub fn listen(
        address: &str,
        relay: &str,
        code: &JoinCode,
        owner: Option<&Identity>,
    ) -> Result<(Self, SocketAddr, Invitation), Box<Finding>> {
        code.check_strength()?;
        let relay = Relay::for_host(relay).map_err(|cause| Finding::error("net.relay", cause))?;
        let key = SecretKey::from_bytes(&code.host_key(owner));
        let invitation = Invitation::new(&dialer::address(key.public(), &relay), code.clone());

        let full_address = direct::with_default_port(address);
        let code = code.clone();
        let started = Handle::host(async move |game| {
            let mut server = Server::new(code, game.clone());
            let bound_address = server.listen(&full_address)?;
            let endpoint = relay.bind(key, Some(bound_address.ip())).await?;
            tokio::spawn(watch_relay(endpoint.clone(), relay, game));
            server.add(endpoint);
            Ok((bound_address, server.run()))
        });
        let (handle, bound_address) = started.map_err(|cause| listen_error(address, &cause))?;
        Ok((Self(handle), bound_address, invitation))
    }

    /// Starts to connect to the host at `address`, which is from the invitation of
    /// [`listen`](Self::listen). It returns at once, and reports a failure as [`Arrival::Lost`].
    pub fn connect(address: &str, code: &JoinCode, identity: &Identity) -> Self {
        let dialer = RelayDialer::new(address, code);
        Self(Handle::client(dialer, code, identity))
    }
}

impl Transport for Iroh {
    fn poll(&mut self) -> Option<Arrival> {
        self.0.poll()
    }

    fn send(&mut self, peer: PeerId, packet: Packet) {
        self.0.send(peer, packet);
    }

    fn close(&mut self) -> bool {
        self.0.close()
    }

    fn reconnect(&mut self) -> bool {
        self.0.reconnect()
    }

    fn link_stats(&self, peer: PeerId) -> Option<LinkStats> {
        self.0.link_stats(peer)
    }

    fn wake_on_arrival(&mut self, waker: &Waker) {
        self.0.wake_on_arrival(waker);
    }
}

/// Keeps trying the relay, and tells the game each time that it comes within reach, refuses this
/// host, or has been out of reach for a while.
async fn watch_relay(endpoint: Endpoint, relay: Relay, game: Game) {
    let url = &relay.url;
    let mut status = endpoint.home_relay_status();
    let mut last_answered = Instant::now();
    let mut last_tried = Instant::now();
    let mut told = String::new();
    loop {
        let relays = status.get();
        let line = if relays.iter().any(RelayStatus::is_connected) {
            last_answered = Instant::now();
            format!("Friends can join through the relay {url}")
        } else if relays.iter().any(is_refused) {
            last_answered = Instant::now();
            format!("{} No one can join through it.", relay.refusal())
        } else if last_answered.elapsed() > RELAY_PATIENCE {
            format!("The relay {url} cannot be reached. Until it can, no one can join through it.")
        } else {
            told.clone()
        };
        if line != told {
            told = line.clone();
            _ = game.events.send(Event::Notice(line)).await;
        }
        if last_answered.max(last_tried).elapsed() > RELAY_RETRY {
            // By itself iroh looks again only every 20 s or so. Naming the relay has it look now.
            last_tried = Instant::now();
            endpoint
                .insert_relay(url.clone(), Arc::new(relay.config()))
                .await;
        }
        sleep(Duration::from_millis(200)).await;
    }
}
