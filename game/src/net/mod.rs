//! The built-in transport: QUIC on a thread of its own, with a join code and players' identities.

mod code;
mod connect;
mod handshake;
mod identity;
mod link;
mod listen;
mod tls;

pub use code::JoinCode;
pub use identity::Identity;

use crate::{Arrival, Transport};
use driftlands_rules::{
    Finding,
    protocol::{Packet, PeerId},
};
use link::{Event, Outbox};
use std::{
    collections::HashMap,
    fmt,
    net::{SocketAddr, UdpSocket},
    thread::{self, JoinHandle},
};
use tokio::sync::{mpsc, oneshot};

/// The UDP port of an address that names none.
pub const DEFAULT_PORT: u16 = 47474;
/// Events that may wait for the game. When it is full, reliable messages wait and positions are dropped.
const INBOX: usize = 4096;

/// One end of the built-in transport, for [`Driftlands::serve`](crate::Driftlands::serve) or
/// [`Driftlands::join`](crate::Driftlands::join).
pub struct Quic {
    inbox: mpsc::Receiver<Event>,
    peers: HashMap<PeerId, Outbox>,
    /// Dropping it tells the thread to end, once its connections have.
    running: Option<oneshot::Sender<()>>,
    thread: JoinHandle<()>,
}

impl Quic {
    /// Listens at `address`, such as `0.0.0.0:47474`, for those who have `code`. Also gives the
    /// address that it got, which matters for port 0.
    ///
    /// # Errors
    /// If that is no address of this machine, or its port is in use.
    pub fn listen(address: &str, code: &JoinCode) -> Result<(Self, SocketAddr), Box<Finding>> {
        let error = |cause: std::io::Error| {
            let message = match cause.kind() {
                std::io::ErrorKind::AddrInUse => {
                    format!(
                        "The port of {address} is in use. Close the program that has it, or choose another."
                    )
                }
                _ => format!("This machine cannot listen at {address}: {cause}."),
            };
            Box::new(Finding::error("net.listen", message))
        };
        let socket = UdpSocket::bind(with_port(address)).map_err(error)?;
        let (local, code) = (socket.local_addr().map_err(error)?, code.clone());
        Ok((
            Self::start(|events, stop| listen::run(socket, code, events, stop)),
            local,
        ))
    }

    /// Starts to connect to the host at `address`, a name or an IP address. A failure comes as the session's.
    pub fn connect(address: &str, code: &JoinCode, identity: &Identity) -> Self {
        let ((outbox, queue), address, code, identity) = (
            Outbox::new(),
            with_port(address),
            code.clone(),
            identity.clone(),
        );
        let mut quic =
            Self::start(|events, stop| connect::run(address, code, identity, queue, events, stop));
        quic.peers.insert(connect::HOST, outbox);
        quic
    }

    fn start<F: Future<Output = ()>>(
        work: impl FnOnce(mpsc::Sender<Event>, oneshot::Receiver<()>) -> F + Send + 'static,
    ) -> Self {
        let ((events, inbox), (running, stop)) = (mpsc::channel(INBOX), oneshot::channel());
        let thread = thread::spawn(|| {
            let runtime = tokio::runtime::Builder::new_current_thread()
                .enable_all()
                .build()
                .expect("the system has room for a runtime");
            runtime.block_on(async { work(events, stop).await });
            // A name that is still being looked up is not waited for.
            runtime.shutdown_background();
        });
        Self {
            inbox,
            peers: HashMap::new(),
            running: Some(running),
            thread,
        }
    }
}

fn with_port(address: &str) -> String {
    let address = address.trim();
    match address.parse::<std::net::IpAddr>() {
        Ok(ip) => SocketAddr::new(ip, DEFAULT_PORT).to_string(),
        Err(_) if address.contains(':') => address.to_owned(),
        Err(_) => format!("{address}:{DEFAULT_PORT}"),
    }
}

fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}

impl Transport for Quic {
    fn poll(&mut self) -> Option<Arrival> {
        Some(match self.inbox.try_recv().ok()? {
            Event::Connected(peer, player, outbox) => {
                self.peers.insert(peer, outbox);
                Arrival::Connected(peer, player)
            }
            Event::Message(peer, bytes, arrived) => {
                Arrival::Message(peer, bytes, arrived.elapsed().as_millis() as u64)
            }
            Event::Lost(peer, reason) => {
                self.peers.remove(&peer);
                Arrival::Lost(peer, reason)
            }
        })
    }

    fn send(&mut self, peer: PeerId, packet: Packet) {
        if let Some(outbox) = self.peers.get(&peer) {
            outbox.send(packet);
        }
    }

    fn close(&mut self) -> bool {
        self.peers.clear();
        self.running = None;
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
