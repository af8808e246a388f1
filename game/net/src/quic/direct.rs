//! Listening at an address, and dialling one.

use super::{
    DEFAULT_PORT, JoinCode,
    client::{Dialer, cannot_start},
    connection::Connection,
    host::{Listener, Source},
    invitation::split_token,
    link::CLOSE_SHUTDOWN,
    redial,
    socket::{self, Stacks},
    tls,
};
use noq::{Endpoint, Incoming};
use std::{
    fmt::Display,
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs},
    time::Duration,
};
use tokio::{
    task::JoinSet,
    time::{sleep, timeout},
};

/// How long an endpoint stays open to tell its peers that it has closed.
const SHUTDOWN_GRACE: Duration = Duration::from_millis(300);
/// The head start that each address of a name gets over the next.
const HEAD_START: Duration = Duration::from_millis(250);
/// How often to ask again for a port that is free at every address.
const PORT_DRAWS: usize = 4;
/// The most addresses of one name that are tried.
const MAX_ADDRESSES: usize = 16;

pub fn with_default_port(address: &str) -> String {
    let address = address.trim();
    // This comes first because an IPv6 address has colons even without a port.
    if let Ok(ip) = address.trim_matches(['[', ']']).parse::<IpAddr>() {
        SocketAddr::new(ip, DEFAULT_PORT).to_string()
    } else if address.contains(':') {
        address.to_owned()
    } else {
        format!("{address}:{DEFAULT_PORT}")
    }
}

/// Starts an endpoint at each address that `address` names and that can be bound, all on one port.
/// There is at least one. `0.0.0.0` names every address of both IPv4 and IPv6.
pub fn listen(address: &str) -> io::Result<Vec<Endpoint>> {
    let mut candidates = Vec::new();
    for candidate in address.to_socket_addrs()? {
        candidates.push((candidate, Stacks::Both));
        if candidate.ip() == Ipv4Addr::UNSPECIFIED {
            let other_stack = SocketAddr::new(Ipv6Addr::UNSPECIFIED.into(), candidate.port());
            candidates.push((other_stack, Stacks::OnlyItsOwn));
        }
    }
    candidates.dedup();
    // A port that the system picks for the first address can be in use at another.
    let is_any_port = candidates.iter().all(|(address, _)| address.port() == 0);
    let mut outcome = bind_all(&candidates);
    for _ in 0..PORT_DRAWS {
        if outcome.is_err() && is_any_port {
            outcome = bind_all(&candidates);
        }
    }
    outcome
}

fn bind_all(candidates: &[(SocketAddr, Stacks)]) -> io::Result<Vec<Endpoint>> {
    let mut failure = io::Error::new(io::ErrorKind::InvalidInput, "it names no machine");
    let mut endpoints: Vec<Endpoint> = Vec::new();
    for &(mut candidate, stacks) in candidates {
        if let Some(first) = endpoints.first() {
            candidate.set_port(first.local_addr()?.port());
        }
        match socket::endpoint(candidate, stacks, Some(tls::server_config()?)) {
            Ok(endpoint) => endpoints.push(endpoint),
            // Friends who came to that address would reach the other program.
            Err(cause) if cause.kind() == io::ErrorKind::AddrInUse => {
                return Err(cause);
            }
            Err(cause) => failure = cause,
        }
    }
    if endpoints.is_empty() {
        return Err(failure);
    }
    Ok(endpoints)
}

impl Listener for Endpoint {
    type Incoming = Incoming;

    async fn next_incoming(&self) -> Option<Incoming> {
        self.accept().await
    }

    fn source(incoming: &Incoming, _: &JoinCode) -> Source {
        Source::at(incoming.remote_address())
    }

    fn validate(incoming: Incoming) -> Option<Incoming> {
        if incoming.remote_address_validated() {
            return Some(incoming);
        }
        _ = incoming.retry();
        None
    }

    async fn connect(incoming: Incoming) -> Option<Connection> {
        incoming.await.ok().map(Connection::Direct)
    }

    async fn shut_down(&self) {
        self.close(CLOSE_SHUTDOWN.into(), b"the game was closed");
        _ = timeout(SHUTDOWN_GRACE, self.wait_idle()).await;
    }
}

#[derive(Clone)]
pub struct DirectDialer {
    /// A host name or an IP address, with a port.
    address: String,
    /// Tests replace it with one that refuses.
    pub open_endpoint: fn(SocketAddr) -> io::Result<Endpoint>,
    endpoints: Vec<Endpoint>,
}

impl DirectDialer {
    pub fn new(address: &str) -> Self {
        Self {
            address: with_default_port(address),
            open_endpoint: socket::client_endpoint,
            endpoints: Vec::new(),
        }
    }

    /// Tries all of `hosts`, each a little after the last, and gives the first that answers.
    pub async fn dial_any(&mut self, hosts: Vec<SocketAddr>) -> Result<noq::Connection, String> {
        let mut failure = self.cannot_reach("it names no machine");
        let mut attempts = JoinSet::new();
        for mut host in hosts.into_iter().take(MAX_ADDRESSES) {
            // A host that listens everywhere prints `0.0.0.0`. Let that be used to join on the same machine.
            if host.ip().is_unspecified() {
                host.set_ip(match host {
                    SocketAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
                    SocketAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
                });
            }
            match self.open_endpoint_for(host) {
                Ok(endpoint) => {
                    let delay = HEAD_START * attempts.len() as u32;
                    attempts.spawn(connect_after(delay, endpoint, host));
                }
                Err(cause) => failure = cannot_start(&cause),
            }
        }
        while let Some(Ok(outcome)) = attempts.join_next().await {
            match outcome {
                Ok(connection) => return Ok(connection),
                Err(cause) => failure = self.cannot_reach(cause),
            }
        }
        Err(failure)
    }

    fn open_endpoint_for(&mut self, host: SocketAddr) -> io::Result<Endpoint> {
        let ip = if host.ip().is_loopback() {
            host.ip()
        } else if host.is_ipv6() {
            Ipv6Addr::UNSPECIFIED.into()
        } else {
            Ipv4Addr::UNSPECIFIED.into()
        };
        let endpoint = (self.open_endpoint)(SocketAddr::new(ip, 0))?;
        self.endpoints.push(endpoint.clone());
        Ok(endpoint)
    }

    fn cannot_reach(&self, cause: impl Display) -> String {
        // It can be a mistyped invitation through a relay.
        let (address, _) = split_token(&self.address);
        format!("The address {address} cannot be reached: {cause}.")
    }
}

async fn connect_after(
    delay: Duration,
    endpoint: Endpoint,
    host: SocketAddr,
) -> Result<noq::Connection, String> {
    sleep(delay).await;
    redial::until_answered(|| connect(endpoint.clone(), host)).await
}

async fn connect(endpoint: Endpoint, host: SocketAddr) -> Result<noq::Connection, String> {
    let connecting = endpoint.connect_with(tls::client_config(), host, tls::SERVER_NAME);
    let connecting = connecting.map_err(|cause| cause.to_string())?;
    connecting.await.map_err(|cause| cause.to_string())
}

impl Dialer for DirectDialer {
    async fn dial(&mut self) -> Result<Connection, String> {
        let hosts = tokio::net::lookup_host(self.address.clone()).await;
        let hosts = hosts.map_err(|cause| self.cannot_reach(cause))?;
        self.dial_any(hosts.collect()).await.map(Connection::Direct)
    }

    fn no_answer(&self) -> String {
        format!(
            "There was no answer from {}. Check the address, that the host is running, \
             and that UDP gets through to it.",
            self.address
        )
    }

    async fn close(self) {
        let mut closing = JoinSet::new();
        for endpoint in self.endpoints {
            closing.spawn(async move { endpoint.shut_down().await });
        }
        while closing.join_next().await.is_some() {}
    }
}
