//! Opens the UDP socket under an endpoint: quinn's own where it works, and a plain one elsewhere.

use super::plain_socket::PlainSocket;
use quinn::{
    AsyncUdpSocket, Endpoint, EndpointConfig, Runtime, ServerConfig, TokioRuntime,
    udp::UdpSocketState,
};
use socket2::{Domain, Protocol, Socket, Type};
use std::{
    io,
    net::{SocketAddr, UdpSocket},
    sync::Arc,
};

/// Whether an IPv6 socket takes IPv4 too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stacks {
    Both,
    OnlyItsOwn,
}

/// Binds a socket at an address. It is [`open`], except in tests.
pub type OpenSocket = fn(SocketAddr, Stacks) -> io::Result<Arc<dyn AsyncUdpSocket>>;

/// Starts an endpoint on `socket`. It accepts connections if it has a `server_config`.
pub fn endpoint(
    socket: Arc<dyn AsyncUdpSocket>,
    server_config: Option<ServerConfig>,
) -> io::Result<Endpoint> {
    let runtime = Arc::new(TokioRuntime);
    Endpoint::new_with_abstract_socket(EndpointConfig::default(), server_config, socket, runtime)
}

/// Binds the best socket that this system has at `address`. Call it on the network thread.
pub fn open(address: SocketAddr, stacks: Stacks) -> io::Result<Arc<dyn AsyncUdpSocket>> {
    if has_quinns_options(address) {
        TokioRuntime.wrap_udp_socket(bind(address, stacks)?)
    } else {
        open_plain(address, stacks)
    }
}

/// Binds a socket that needs no options at `address`. Call it on the network thread.
pub fn open_plain(address: SocketAddr, stacks: Stacks) -> io::Result<Arc<dyn AsyncUdpSocket>> {
    Ok(Arc::new(PlainSocket::new(bind(address, stacks)?)?))
}

/// Whether the system has the socket options that quinn insists on. Wine lacks `IP_RECVECN`.
///
/// It tries them on a spare socket, because a try that fails leaves some of them set.
fn has_quinns_options(mut address: SocketAddr) -> bool {
    address.set_port(0);
    bind(address, Stacks::Both).is_ok_and(|spare| UdpSocketState::new((&spare).into()).is_ok())
}

fn bind(address: SocketAddr, stacks: Stacks) -> io::Result<UdpSocket> {
    let domain = Domain::for_address(address);
    let socket = Socket::new(domain, Type::DGRAM, Some(Protocol::UDP))?;
    if address.is_ipv6() {
        // `[::]` takes IPv4 too on Linux and macOS, but on Windows only if asked. A system that
        // refuses can still serve IPv6.
        _ = socket.set_only_v6(stacks == Stacks::OnlyItsOwn);
    }
    socket.bind(&address.into())?;
    Ok(socket.into())
}
