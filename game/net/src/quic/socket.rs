//! Opens a direct endpoint and the UDP socket under it.

use noq::{Endpoint, EndpointConfig, ServerConfig, TokioRuntime};
use socket2::{Domain, Protocol, Socket, Type};
use std::{io, net::SocketAddr, sync::Arc};

/// Whether an IPv6 socket takes IPv4 too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stacks {
    Both,
    OnlyItsOwn,
}

/// Starts an endpoint at `address`, which accepts connections if it has a `server_config`. Call it
/// on the network thread.
pub fn endpoint(
    address: SocketAddr,
    stacks: Stacks,
    server_config: Option<ServerConfig>,
) -> io::Result<Endpoint> {
    let domain = Domain::for_address(address);
    let socket = Socket::new(domain, Type::DGRAM, Some(Protocol::UDP))?;
    if address.is_ipv6() {
        // `[::]` takes IPv4 too on Linux and macOS, but on Windows only if asked. A system that
        // refuses can still serve IPv6.
        _ = socket.set_only_v6(stacks == Stacks::OnlyItsOwn);
    }
    socket.bind(&address.into())?;
    let runtime = Arc::new(TokioRuntime);
    Endpoint::new(
        EndpointConfig::default(),
        server_config,
        socket.into(),
        runtime,
    )
}

/// Starts a client's endpoint at `address`.
pub fn client_endpoint(address: SocketAddr) -> io::Result<Endpoint> {
    endpoint(address, Stacks::Both, None)
}
