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
mod join_code;
mod link;
mod rate_limit;
mod send_queue;
mod tls;

pub use identity::Identity;
pub use join_code::JoinCode;

use crate::{Arrival, Transport};
use driftlands_rules::{
    Finding, PlayerId,
    protocol::{Packet, PeerId},
};
use send_queue::PacketSender;
use std::{
    collections::HashMap,
    fmt, io,
    net::{IpAddr, SocketAddr, UdpSocket},
    thread::{self, JoinHandle},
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
pub struct Quic {
    events: mpsc::Receiver<Event>,
    peers: HashMap<PeerId, PacketSender>,
    /// Dropping it tells the network thread to end, once its connections have.
    stop_on_drop: Option<oneshot::Sender<()>>,
    thread: JoinHandle<()>,
}

impl Quic {
    /// Starts to host at `address`, such as `0.0.0.0:47474`. Only clients that know `code` get in.
    ///
    /// Also returns the address that was bound. If you asked for port 0, it has the port that the
    /// system chose.
    ///
    /// # Errors
    /// If `address` is not an address of this machine, or its port is in use.
    pub fn listen(address: &str, code: &JoinCode) -> Result<(Self, SocketAddr), Box<Finding>> {
        let error = |cause| listen_error(address, &cause);
        let socket = UdpSocket::bind(with_default_port(address)).map_err(error)?;
        let bound_address = socket.local_addr().map_err(error)?;
        let code = code.clone();
        let quic = Self::spawn(|events, stop| host::run(socket, code, events, stop));
        Ok((quic, bound_address))
    }

    /// Starts to connect to the host at `address`: a host name or an IP address, with or without a
    /// port.
    ///
    /// It returns at once. If the connection cannot be made, the transport reports
    /// [`Arrival::Lost`] later, and the session ends with that reason.
    pub fn connect(address: &str, code: &JoinCode, identity: &Identity) -> Self {
        let request = client::JoinRequest {
            address: with_default_port(address),
            code: code.clone(),
            identity: identity.clone(),
        };
        let (sender, packets) = send_queue::new();
        let mut quic = Self::spawn(|events, stop| client::run(request, packets, events, stop));
        quic.peers.insert(client::HOST, sender);
        quic
    }

    /// Starts the network thread, and runs `task` on it.
    fn spawn<F: Future<Output = ()>>(
        task: impl FnOnce(mpsc::Sender<Event>, oneshot::Receiver<()>) -> F + Send + 'static,
    ) -> Self {
        let (event_sender, event_receiver) = mpsc::channel(MAX_WAITING_EVENTS);
        let (stop_sender, stop_receiver) = oneshot::channel();
        let thread = thread::spawn(|| {
            let runtime = tokio::runtime::Builder::new_current_thread()
                .enable_all()
                .build()
                .expect("the system has room for a runtime");
            runtime.block_on(async { task(event_sender, stop_receiver).await });
            // Dropping the runtime would wait for any DNS lookup that is still running.
            runtime.shutdown_background();
        });
        Self {
            events: event_receiver,
            peers: HashMap::new(),
            stop_on_drop: Some(stop_sender),
            thread,
        }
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
        self.thread.is_finished()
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
