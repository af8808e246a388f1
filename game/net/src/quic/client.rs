//! A client's network thread: it connects to the host, and runs that one connection.

use super::{
    Event, Identity, JoinCode,
    handshake::{self, HandshakeError},
    link::{self, CLOSE_GRACE, Link},
    send_queue::PacketReceiver,
    socket::{self, OpenSocket},
    tls,
};
use driftlands_rules::protocol::PeerId;
use quinn::Endpoint;
use std::{
    fmt::Display,
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    time::Duration,
};
use tokio::{
    sync::{mpsc, oneshot},
    time::{sleep, timeout},
};

/// The id of a client's only peer.
pub const HOST: PeerId = PeerId(0);
/// The time allowed for the DNS lookup, the connection and the handshake together.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(8);

/// Where to join, and as whom.
pub struct JoinRequest {
    /// A host name or an IP address, with a port.
    pub address: String,
    pub code: JoinCode,
    pub identity: Identity,
    pub open_socket: OpenSocket,
}

/// Runs until the connection fails or ends, or the sender of `stop` is dropped.
pub async fn run(
    request: JoinRequest,
    packets: PacketReceiver,
    events: mpsc::Sender<Event>,
    mut stop: oneshot::Receiver<()>,
) {
    let mut endpoint = None;
    let connected = tokio::select! {
        _ = &mut stop => return,
        connected = timeout(CONNECT_TIMEOUT, connect(&request, &mut endpoint)) => connected,
    };
    let reason = match connected {
        Ok(Ok(link)) => run_link(link, packets, &events, stop).await,
        Ok(Err(reason)) => reason,
        Err(_timed_out) => format!(
            "There was no answer from {}. Check the address, that the host is running, \
             and that UDP gets through to it.",
            request.address
        ),
    };
    _ = events.send(Event::Lost(HOST, reason)).await;
    if let Some(endpoint) = endpoint {
        link::close_endpoint(&endpoint).await;
    }
}

/// Carries messages until the connection ends. Returns the reason to show to the player, which is
/// empty if the game itself asked to stop.
async fn run_link(
    link: Link,
    packets: PacketReceiver,
    events: &mpsc::Sender<Event>,
    stop: oneshot::Receiver<()>,
) -> String {
    let connection = link.connection.clone();
    let stopped = async {
        _ = stop.await;
        sleep(CLOSE_GRACE).await;
    };
    let reason = tokio::select! {
        reason = link.run(HOST, packets, events, None) => reason,
        () = stopped => return String::new(),
    };
    if link::peer_closed_with(&connection, link::CLOSE_DROPPED) {
        format!("The host dropped this connection: {reason}.")
    } else {
        format!("The host is gone, or has given up on this game: {reason}.")
    }
}

/// Connects and does the handshake. An error is a message for the player.
///
/// The endpoint is left in `endpoint_slot`, so that the caller can close it cleanly even if this
/// fails or times out.
async fn connect(
    request: &JoinRequest,
    endpoint_slot: &mut Option<Endpoint>,
) -> Result<Link, String> {
    let address = &request.address;
    let host = resolve(address).await?;
    let endpoint = (request.open_socket)(local_address_for(host))
        .and_then(|socket| socket::endpoint(socket, None))
        .map_err(|cause| cannot_start(&cause))?;
    let endpoint = endpoint_slot.insert(endpoint);
    let connection = endpoint
        .connect_with(tls::client_config(), host, tls::SERVER_NAME)
        .map_err(|cause| cannot_reach(address, cause))?
        .await
        .map_err(|cause| cannot_reach(address, cause))?;

    match handshake::as_client(connection, &request.code, &request.identity).await {
        Ok(link) => Ok(link),
        Err(HandshakeError::WrongCode) => Err(String::from(
            "The join code is wrong. A host makes a new one each time it starts; ask for it again.",
        )),
        Err(HandshakeError::Interrupted) => Err(format!(
            "Whatever answers at {address} closed the connection before the join code was proved."
        )),
    }
}

/// Looks up the socket address of the host.
async fn resolve(address: &str) -> Result<SocketAddr, String> {
    let candidates = tokio::net::lookup_host(address)
        .await
        .map_err(|cause| cannot_reach(address, cause))?;
    // Prefer IPv4, on which a host listens unless it is told otherwise.
    let Some(mut host) = candidates.min_by_key(SocketAddr::is_ipv6) else {
        return Err(cannot_reach(address, "it names no machine"));
    };
    // A host that listens everywhere prints `0.0.0.0`. Let that be used to join on the same machine.
    if host.ip().is_unspecified() {
        let loopback = match host {
            SocketAddr::V4(_) => IpAddr::V4(Ipv4Addr::LOCALHOST),
            SocketAddr::V6(_) => IpAddr::V6(Ipv6Addr::LOCALHOST),
        };
        host.set_ip(loopback);
    }
    Ok(host)
}

/// The address to bind in order to reach `host`, with a port of the system's choice.
fn local_address_for(host: SocketAddr) -> SocketAddr {
    let ip = if host.ip().is_loopback() {
        host.ip()
    } else if host.is_ipv6() {
        IpAddr::V6(Ipv6Addr::UNSPECIFIED)
    } else {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED)
    };
    SocketAddr::new(ip, 0)
}

/// What to tell a player whose own machine has no thread or socket to give.
pub fn cannot_start(cause: &io::Error) -> String {
    format!("This machine cannot open a connection: {cause}.")
}

fn cannot_reach(address: &str, cause: impl Display) -> String {
    format!("The address {address} cannot be reached: {cause}.")
}
