//! Dialling a host by its key and its relay. As an address, those are written `KEY@URL`.

use super::endpoint::{ALPN, Relay};
use crate::quic::{
    client::{Dialer, cannot_start},
    connection::Connection,
    host::Listener,
};
use iroh::{
    Endpoint, EndpointAddr, PublicKey, RelayUrl, SecretKey, TransportAddr, Watcher,
    endpoint::RelayStatus,
};
use std::time::Duration;
use tokio::{sync::watch, time::sleep};

pub fn address(host: PublicKey, relay: &RelayUrl) -> String {
    format!("{}@{}", host.to_z32(), relay.as_str().trim_end_matches('/'))
}

#[derive(Clone)]
pub struct RelayDialer {
    key: String,
    url: String,
    endpoint: Option<Endpoint>,
    /// Where an earlier connection reached the host directly. Clones share it, so that a reconnect
    /// can work while the relay is down.
    direct_address: watch::Sender<Option<TransportAddr>>,
}

impl RelayDialer {
    pub fn new(address: &str) -> Self {
        let (key, url) = address.trim().split_once('@').unwrap_or_default();
        Self {
            key: key.to_owned(),
            url: url.to_owned(),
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
        let host = EndpointAddr::new(host).with_relay_url(relay.url);
        let host = host.with_addrs(self.direct_address.borrow().clone());
        let connection = endpoint.connect(host, ALPN).await.map_err(|cause| {
            format!(
                "The host cannot be reached through the relay {}: {cause}.",
                self.url
            )
        })?;
        tokio::spawn(remember_direct_address(
            connection.clone(),
            self.direct_address.clone(),
        ));
        Ok(Connection::Iroh(connection))
    }

    fn no_answer(&self) -> String {
        let url = &self.url;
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

async fn remember_direct_address(
    connection: iroh::endpoint::Connection,
    address: watch::Sender<Option<TransportAddr>>,
) {
    while connection.close_reason().is_none() {
        for path in &connection.paths() {
            if path.is_selected() && path.is_ip() {
                address.send_replace(Some(path.remote_addr().clone()));
            }
        }
        sleep(Duration::from_millis(200)).await;
    }
}
