//! Dialling a host by its key and its relay. As an address, those are written `KEY@URL`.

use super::endpoint::{ALPN, Relay, is_refused, pass};
use crate::quic::{
    JoinCode,
    client::{Dialer, cannot_start},
    connection::Connection,
    host::Listener,
    invitation::split_token,
    redial,
};
use futures_lite::StreamExt;
use iroh::{
    Endpoint, EndpointAddr, PublicKey, SecretKey, TransportAddr, Watcher,
    endpoint::{ConnectOptions, RelayStatus},
};
use std::future::pending;
use tokio::sync::watch;

pub fn address(host: PublicKey, relay: &Relay) -> String {
    format!("{}@{}", host.to_z32(), relay.url_with_token())
}

#[derive(Clone)]
pub struct RelayDialer {
    key: String,
    /// It may have a token, so it is never shown as it is.
    url: String,
    code: JoinCode,
    endpoint: Option<Endpoint>,
    /// Where an earlier connection reached the host directly. Clones share it, so that a reconnect
    /// can work while the relay is down.
    direct_address: watch::Sender<Option<TransportAddr>>,
}

impl RelayDialer {
    pub fn new(address: &str, code: &JoinCode) -> Self {
        let (key, url) = address.trim().split_once('@').unwrap_or_default();
        Self {
            key: key.to_owned(),
            url: url.to_owned(),
            code: code.clone(),
            endpoint: None,
            direct_address: watch::Sender::new(None),
        }
    }
}

impl Dialer for RelayDialer {
    async fn dial(&mut self) -> Result<Connection, String> {
        let Ok(host) = PublicKey::from_z32(&self.key) else {
            return Err("The invitation is damaged before its @. Copy all of it again.".into());
        };
        let relay = Relay::new(&self.url)?;
        // A new key each time, so that the relay cannot recognise the player.
        let endpoint = relay.bind(SecretKey::generate(), relay.loopback_ip()).await;
        let endpoint = self
            .endpoint
            .insert(endpoint.map_err(|cause| cannot_start(&cause))?);
        let direct_address = self.direct_address.borrow().clone();
        let needs_relay = direct_address.is_none();
        let host = EndpointAddr::new(host).with_relay_url(relay.url.clone());
        let host = host.with_addrs(direct_address);
        let attempt = || connect(endpoint.clone(), host.clone(), self.code.clone());
        let connected = tokio::select! {
            connected = redial::until_answered(attempt) => connected,
            () = wait_for_refusal(endpoint), if needs_relay => {
                return Err(format!("{} Ask the host for a new invitation.", relay.refusal()));
            }
        };
        let connection = connected.map_err(|cause| {
            let url = &relay.url;
            format!("The host cannot be reached through the relay {url}: {cause}.")
        })?;
        tokio::spawn(remember_direct_address(
            connection.clone(),
            self.direct_address.clone(),
        ));
        Ok(Connection::Iroh(connection))
    }

    fn no_answer(&self) -> String {
        let (url, _) = split_token(&self.url);
        let is_relay_reached = self.endpoint.as_ref().is_some_and(|endpoint| {
            let relays = endpoint.home_relay_status().get();
            relays.iter().any(RelayStatus::is_connected)
        });
        if is_relay_reached {
            format!(
                "There was no answer from the host through the relay {url}. Check that it is \
                 running, and that the invitation is its latest."
            )
        } else {
            format!(
                "There was no answer from the relay {url}. Check that it is running, and that \
                 this machine trusts its certificate."
            )
        }
    }

    async fn close(self) {
        if let Some(endpoint) = self.endpoint {
            endpoint.shut_down().await;
        }
    }
}

async fn connect(
    endpoint: Endpoint,
    host: EndpointAddr,
    code: JoinCode,
) -> Result<iroh::endpoint::Connection, String> {
    let pass = pass(&code, endpoint.id()).as_bytes().to_vec();
    let options = ConnectOptions::new().with_additional_alpns(vec![pass]);
    let connecting = endpoint.connect_with_opts(host, ALPN, options).await;
    let connecting = connecting.map_err(|cause| cause.to_string())?;
    connecting.await.map_err(|cause| cause.to_string())
}

/// Runs until the relay has turned `endpoint` away.
async fn wait_for_refusal(endpoint: &Endpoint) {
    let mut status = endpoint.home_relay_status();
    while !status.get().iter().any(is_refused) {
        if status.updated().await.is_err() {
            return pending().await;
        }
    }
}

async fn remember_direct_address(
    connection: iroh::endpoint::Connection,
    address: watch::Sender<Option<TransportAddr>>,
) {
    let mut changes = connection.paths_stream();
    while let Some(paths) = changes.next().await {
        for path in &paths {
            if path.is_selected() && path.is_ip() {
                address.send_replace(Some(path.remote_addr().clone()));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::quic::relay::endpoint::has_pass;
    use iroh::endpoint::presets;

    async fn endpoint_with_no_relay() -> Endpoint {
        let builder = Endpoint::builder(presets::Minimal).alpns(vec![ALPN.to_vec()]);
        let builder = builder.clear_ip_transports().bind_addr("127.0.0.1:0");
        builder.unwrap().bind().await.unwrap()
    }

    #[tokio::test]
    async fn a_pass_in_the_first_packet_fits_one_code_and_one_key() {
        let host = endpoint_with_no_relay().await;
        let client = endpoint_with_no_relay().await;
        let code = JoinCode::random();
        let address = EndpointAddr::new(host.id()).with_ip_addr(host.bound_sockets()[0]);
        let incoming = tokio::select! {
            incoming = host.accept() => incoming.unwrap(),
            outcome = connect(client.clone(), address, code.clone()) => panic!("{outcome:?}"),
        };
        assert!(has_pass(&incoming, pass(&code, client.id())));
        assert!(!has_pass(&incoming, pass(&code, host.id())));
        assert!(!has_pass(&incoming, pass(&JoinCode::random(), client.id())));
    }
}
