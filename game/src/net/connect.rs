//! A client's thread.

use super::{
    Identity, JoinCode,
    handshake::{self, Refused},
    link::{self, Event, FAREWELL, Link, Queue},
    tls,
};
use driftlands_rules::protocol::PeerId;
use quinn::{ConnectionError, Endpoint};
use std::{
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    time::Duration,
};
use tokio::{
    sync::{mpsc, oneshot},
    time::timeout,
};

pub const HOST: PeerId = PeerId(0);
const ANSWER_DEADLINE: Duration = Duration::from_secs(8);

pub async fn run(
    address: String,
    code: JoinCode,
    identity: Identity,
    queue: Queue,
    events: mpsc::Sender<Event>,
    mut stop: oneshot::Receiver<()>,
) {
    let mut endpoint = None;
    let opened = tokio::select! {
        _ = &mut stop => return,
        opened = timeout(ANSWER_DEADLINE, open(&address, &code, &identity, &mut endpoint)) => opened,
    };
    let no_answer = || {
        format!(
            "There was no answer from {address}. Check the address, that the host is running, and that UDP gets through to it."
        )
    };
    let reason = match opened
        .unwrap_or_else(|_| Err(no_answer()))
        .map(|link| (link.connection.clone(), link))
    {
        Ok((connection, link)) => tokio::select! {
                    reason = link.run(HOST, queue, &events, false) => match connection.close_reason() {
        Some(ConnectionError::ApplicationClosed(close)) if close.error_code == link::DROPPED.into() => format!("The host dropped this connection: {reason}."),
        _ => format!("The host is gone, or has given up on this game: {reason}."),
        },
                    () = async { _ = stop.await; tokio::time::sleep(FAREWELL).await } => String::new(),
                },
        Err(reason) => reason,
    };
    _ = events.send(Event::Lost(HOST, reason)).await;
    if let Some(endpoint) = endpoint {
        link::linger(&endpoint).await;
    }
}

async fn open(
    address: &str,
    code: &JoinCode,
    identity: &Identity,
    endpoint: &mut Option<Endpoint>,
) -> Result<Link, String> {
    let unusable = |cause: &dyn std::fmt::Display| {
        format!("The address {address} cannot be reached: {cause}.")
    };
    // A host listens on IPv4 unless it is told otherwise.
    let found = tokio::net::lookup_host(address)
        .await
        .map_err(|cause| unusable(&cause))?
        .min_by_key(SocketAddr::is_ipv6);
    let mut host = found.ok_or_else(|| unusable(&"it names no machine"))?;
    // What a host prints when it listens everywhere is good for joining on the same machine.
    if host.ip().is_unspecified() {
        host.set_ip(if host.is_ipv6() {
            Ipv6Addr::LOCALHOST.into()
        } else {
            Ipv4Addr::LOCALHOST.into()
        });
    }
    let here = match host.ip() {
        ip if ip.is_loopback() => ip,
        ip if ip.is_ipv6() => Ipv6Addr::UNSPECIFIED.into(),
        _ => Ipv4Addr::UNSPECIFIED.into(),
    };
    let endpoint = endpoint
        .insert(Endpoint::client(SocketAddr::new(here, 0)).map_err(|cause| unusable(&cause))?);
    let connecting = endpoint
        .connect_with(tls::client(), host, tls::SERVER_NAME)
        .map_err(|cause| unusable(&cause))?;
    handshake::as_client(connecting.await.map_err(|cause| unusable(&cause))?, code, identity).await.map_err(|refused| {
        match refused {
            Refused::WrongCode => {
                "The join code is wrong. A host makes a new one each time it starts; ask for it again.".to_owned()
            }
            Refused::Broken => {
                format!("Whatever answers at {address} closed the connection before the join code was proved.")
            }
        }
    })
}
