//! The built-in transports: encrypted QUIC over UDP, on a thread of its own. [`Quic`] needs a host
//! whose port friends can reach. `Iroh`, with the feature `iroh`, needs only a relay.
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
mod connection;
mod direct;
mod handle;
mod handshake;
mod host;
mod invitation;
mod link;
mod listening;
mod network_thread;
mod rate_limit;
mod redial;
#[cfg(feature = "iroh")]
mod relay;
mod send_queue;
mod silence;
mod socket;
#[cfg(test)]
mod tests;
mod tls;

pub use driftlands_project::{Identity, JoinCode};
pub use invitation::Invitation;
pub use listening::{Listening, listen};
#[cfg(feature = "iroh")]
pub use relay::Iroh;

use crate::{Arrival, LinkStats, Transport};
use direct::DirectDialer;
use driftlands_rules::{
    Finding,
    protocol::{Packet, PeerId},
};
use handle::Handle;
use host::Server;
use std::{io, net::SocketAddr, task::Waker};

/// The UDP port that [`Quic::listen`] and [`Quic::connect`] use when an address has no port.
pub const DEFAULT_PORT: u16 = 47474;

/// The host's or a client's end of a direct connection.
///
/// Make one with [`listen`](Self::listen) and pass it to `Driftlands::serve`, or with
/// [`connect`](Self::connect) and pass it to `Driftlands::join`.
///
/// Dropping it waits until the last packets have arrived, so that the process can end next. That
/// takes under half a second, or under three if a peer does not answer. Once
/// [`close`](Transport::close) has returned `true`, dropping it does not wait.
#[derive(Debug)]
pub struct Quic(Handle);

impl Quic {
    /// Starts to host at `address`, such as `0.0.0.0:47474`. Only clients that know `code` get in.
    /// `0.0.0.0` and `[::]` each take both IPv4 and IPv6.
    ///
    /// Also returns the address that was bound. If you asked for port 0, it has the port that the
    /// system chose.
    ///
    /// # Errors
    /// If `code` is [weak](JoinCode::check_strength), `address` is not an address of this machine,
    /// its port is in use, or the system cannot start the network thread or its socket.
    pub fn listen(address: &str, code: &JoinCode) -> Result<(Self, SocketAddr), Box<Finding>> {
        code.check_strength()?;
        let full_address = direct::with_default_port(address);
        let code = code.clone();
        let started = Handle::host(async move |game| {
            let mut server = Server::new(code, game);
            let bound_address = server.listen(&full_address)?;
            Ok((bound_address, server.run()))
        });
        let (handle, bound_address) = started.map_err(|cause| listen_error(address, &cause))?;
        Ok((Self(handle), bound_address))
    }

    /// Starts to connect to the host at `address`: a host name or an IP address, with or without a
    /// port. Every address of a name is tried.
    ///
    /// It returns at once. If the connection cannot be made, the transport reports
    /// [`Arrival::Lost`] later, and the session ends with that reason.
    pub fn connect(address: &str, code: &JoinCode, identity: &Identity) -> Self {
        Self(Handle::client(DirectDialer::new(address), code, identity))
    }
}

impl Transport for Quic {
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
