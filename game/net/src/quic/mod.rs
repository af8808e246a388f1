//! The built-in transport: encrypted QUIC over UDP, on a thread of its own.
//!
//! The host makes a [`JoinCode`], calls [`Quic::listen`], and tells the other players its address
//! and the code. Each of them calls [`Quic::connect`] with those and with their own [`Identity`].
//!
//! ```no_run
//! # use driftlands_net::quic::{Identity, JoinCode, Quic};
//! // On the host. Pass `transport` to `Driftlands::serve`.
//! let code = JoinCode::random();
//! let (transport, address) = Quic::listen("0.0.0.0", &code)?;
//! println!("Join on port {} with {code}", address.port());
//!
//! // On a client. Pass `transport` to `Driftlands::join`.
//! # let typed_code = "";
//! let identity = Identity::open("identity.json")?;
//! let transport = Quic::connect("192.168.1.20", &JoinCode::typed(typed_code), &identity);
//! # Ok::<(), Box<driftlands_rules::Finding>>(())
//! ```

mod client;
mod handshake;
mod host;
mod identity;
mod invitation;
mod join_code;
mod link;
mod network_thread;
mod plain_socket;
mod rate_limit;
mod send_queue;
mod socket;
#[cfg(test)]
mod tests;
mod tls;

pub use identity::Identity;
pub use invitation::Invitation;
pub use join_code::JoinCode;

use crate::{Arrival, Transport};
use driftlands_rules::{
    Finding, PlayerId,
    protocol::{Packet, PeerId},
};
use send_queue::PacketSender;
use socket::OpenSocket;
use std::{
    collections::HashMap,
    fmt, io,
    net::{IpAddr, SocketAddr},
    thread::JoinHandle,
    time::Instant,
};
use tokio::sync::{mpsc, oneshot};

/// The UDP port that [`Quic::listen`] and [`Quic::connect`] use when an address has no port.
pub const DEFAULT_PORT: u16 = 47474;

/// How many events may wait for the game to poll them. When that many wait, reliable messages are
/// held back and unreliable ones are dropped.
const MAX_WAITING_EVENTS: usize = 4096;

/// What the network thread tells the game's thread.
enum Event {
    Connected(PeerId, PlayerId, PacketSender),
    /// A message, and when it arrived.
    Message(PeerId, Vec<u8>, Instant),
    Lost(PeerId, String),
}

/// The host's or a client's end of the built-in transport.
///
/// Make one with [`listen`](Self::listen) and pass it to `Driftlands::serve`, or with
/// [`connect`](Self::connect) and pass it to `Driftlands::join`.
///
/// Dropping it waits until the last packets have arrived, so that the process can end next. That
/// takes under half a second, or under three if a peer does not answer. Once
/// [`close`](Transport::close) has returned `true`, dropping it does not wait.
pub struct Quic {
    events: mpsc::Receiver<Event>,
    peers: HashMap<PeerId, PacketSender>,
    /// Dropping it tells the network thread to end, once its connections have.
    stop_on_drop: Option<oneshot::Sender<()>>,
    /// `None` if it could not be started.
    thread: Option<JoinHandle<()>>,
}

impl Quic {
    /// Starts to host at `address`, such as `0.0.0.0:47474`. Only clients that know `code` get in.
    ///
    /// Also returns the address that was bound. If you asked for port 0, it has the port that the
    /// system chose.
    ///
    /// # Errors
    /// If `address` is not an address of this machine, its port is in use, or the system
    /// cannot start the network thread or its socket.
    pub fn listen(address: &str, code: &JoinCode) -> Result<(Self, SocketAddr), Box<Finding>> {
        Self::listen_on(socket::open, address, code)
    }

    /// Starts to connect to the host at `address`: a host name or an IP address, with or without a
    /// port.
    ///
    /// It returns at once. If the connection cannot be made, the transport reports
    /// [`Arrival::Lost`] later, and the session ends with that reason.
    pub fn connect(address: &str, code: &JoinCode, identity: &Identity) -> Self {
        Self::connect_on(socket::open, address, code, identity)
    }

    fn listen_on(
        open_socket: OpenSocket,
        address: &str,
        code: &JoinCode,
    ) -> Result<(Self, SocketAddr), Box<Finding>> {
        let (mut quic, events, stop) = Self::new();
        let full_address = with_default_port(address);
        let code = code.clone();
        let started = network_thread::spawn(move || {
            let endpoint = host::listen(open_socket, &full_address)?;
            let bound_address = endpoint.local_addr()?;
            Ok((bound_address, host::run(endpoint, code, events, stop)))
        });
        let (bound_address, thread) = started.map_err(|cause| listen_error(address, &cause))?;
        quic.thread = Some(thread);
        Ok((quic, bound_address))
    }

    fn connect_on(
        open_socket: OpenSocket,
        address: &str,
        code: &JoinCode,
        identity: &Identity,
    ) -> Self {
        let request = client::JoinRequest {
            address: with_default_port(address),
            code: code.clone(),
            identity: identity.clone(),
            open_socket,
        };
        let (mut quic, events, stop) = Self::new();
        let (sender, packets) = send_queue::new();
        quic.peers.insert(client::HOST, sender);
        let task = client::run(request, packets, events.clone(), stop);
        match network_thread::spawn(|| Ok(((), task))) {
            Ok(((), thread)) => quic.thread = Some(thread),
            Err(cause) => {
                let reason = client::cannot_start(&cause);
                _ = events.try_send(Event::Lost(client::HOST, reason));
            }
        }
        quic
    }

    /// A transport with no thread yet, and that thread's ends of its channels.
    fn new() -> (Self, mpsc::Sender<Event>, oneshot::Receiver<()>) {
        let (event_sender, event_receiver) = mpsc::channel(MAX_WAITING_EVENTS);
        let (stop_sender, stop_receiver) = oneshot::channel();
        let quic = Self {
            events: event_receiver,
            peers: HashMap::new(),
            stop_on_drop: Some(stop_sender),
            thread: None,
        };
        (quic, event_sender, stop_receiver)
    }
}

impl Transport for Quic {
    fn poll(&mut self) -> Option<Arrival> {
        match self.events.try_recv().ok()? {
            Event::Connected(peer, player, sender) => {
                self.peers.insert(peer, sender);
                Some(Arrival::Connected(peer, player))
            }
            Event::Message(peer, bytes, arrived_at) => {
                let waited_ms = arrived_at.elapsed().as_millis() as u64;
                Some(Arrival::Message(peer, bytes, waited_ms))
            }
            Event::Lost(peer, reason) => {
                self.peers.remove(&peer);
                Some(Arrival::Lost(peer, reason))
            }
        }
    }

    fn send(&mut self, peer: PeerId, packet: Packet) {
        if let Some(sender) = self.peers.get(&peer) {
            sender.send(packet);
        }
    }

    fn close(&mut self) -> bool {
        self.peers.clear();
        self.stop_on_drop = None;
        // The thread must not wait for room in a queue that the game may never poll again.
        self.events.close();
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }
}

impl Drop for Quic {
    fn drop(&mut self) {
        self.close();
        // After `close`, each of the thread's waits has a time limit.
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}

impl fmt::Debug for Quic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Quic")
            .field("peers", &self.peers.len())
            .finish_non_exhaustive()
    }
}

fn listen_error(address: &str, cause: &io::Error) -> Box<Finding> {
    let message = if cause.kind() == io::ErrorKind::AddrInUse {
        format!(
            "The port of {address} is in use. Close the program that has it, or choose another."
        )
    } else {
        format!("This machine cannot listen at {address}: {cause}.")
    };
    Box::new(Finding::error("net.listen", message))
}

fn with_default_port(address: &str) -> String {
    let address = address.trim();
    // This comes first because an IPv6 address has colons even without a port.
    if let Ok(ip) = address.parse::<IpAddr>() {
        SocketAddr::new(ip, DEFAULT_PORT).to_string()
    } else if address.contains(':') {
        address.to_owned()
    } else {
        format!("{address}:{DEFAULT_PORT}")
    }
}

/// Bytes from the operating system's secure random source.
fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}
