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
use endpoint::Relay;
use iroh::{Endpoint, RelayUrl, SecretKey, Watcher, endpoint::RelayStatus};
use std::{
    net::SocketAddr,
    sync::Arc,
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
        let relay = Relay::new(relay).map_err(|cause| Finding::error("net.relay", cause))?;
        let key = SecretKey::from_bytes(&code.host_key(owner));
        let invitation = Invitation::new(&dialer::address(key.public(), &relay.url), code.clone());

        let full_address = direct::with_default_port(address);
        let code = code.clone();
        let started = Handle::host(async move |game| {
            let mut server = Server::new(code, game.clone());
            let bound_address = server.listen(&full_address)?;
            let endpoint = relay.bind(key, Some(bound_address.ip())).await?;
            tokio::spawn(watch_relay(endpoint.clone(), relay.url, game));
            server.add(endpoint);
            Ok((bound_address, server.run()))
        });
        let (handle, bound_address) = started.map_err(|cause| listen_error(address, &cause))?;
        Ok((Self(handle), bound_address, invitation))
    }

    /// Starts to connect to the host at `address`, which is from the invitation of
    /// [`listen`](Self::listen). It returns at once, and reports a failure as [`Arrival::Lost`].
    pub fn connect(address: &str, code: &JoinCode, identity: &Identity) -> Self {
        let dialer = RelayDialer::new(address);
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
}

/// Keeps trying the relay, and tells the game each time that it comes within reach, or has been
/// out of it for a while.
async fn watch_relay(endpoint: Endpoint, url: RelayUrl, game: Game) {
    let mut status = endpoint.home_relay_status();
    let mut last_reached = Instant::now();
    let mut last_tried = Instant::now();
    let mut told = None;
    loop {
        let is_reached = status.get().iter().any(RelayStatus::is_connected);
        if is_reached {
            last_reached = Instant::now();
        } else if last_reached.max(last_tried).elapsed() > RELAY_RETRY {
            // By itself iroh looks again only every 20 s or so. Naming the relay has it look now.
            last_tried = Instant::now();
            endpoint
                .insert_relay(url.clone(), Arc::new(url.clone().into()))
                .await;
        }
        if told != Some(is_reached) && (is_reached || last_reached.elapsed() > RELAY_PATIENCE) {
            told = Some(is_reached);
            let line = if is_reached {
                format!("Friends can join through the relay {url}")
            } else {
                format!(
                    "The relay {url} cannot be reached. Until it can, no one can join through it."
                )
            };
            _ = game.events.send(Event::Notice(line)).await;
        }
        sleep(Duration::from_millis(200)).await;
    }
}
