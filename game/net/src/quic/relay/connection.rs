//! iroh's connection and endpoint, behind the traits that quinn's have too.

use crate::{
    LinkStats,
    quic::{
        connection::{Closed, Connection, SECRET_LABEL},
        host::Listener,
    },
};
use iroh::{
    Endpoint,
    endpoint::{self, ConnectionError, Incoming},
};
use std::time::Duration;
use tokio::time::timeout;

/// How long an endpoint stays open to tell its peers that it has closed.
const SHUTDOWN_GRACE: Duration = Duration::from_millis(500);

impl Connection for endpoint::Connection {
    type Writer = endpoint::SendStream;
    type Reader = endpoint::RecvStream;

    async fn open_stream(&self) -> Option<(Self::Writer, Self::Reader)> {
        self.open_bi().await.ok()
    }

    async fn accept_stream(&self) -> Option<(Self::Writer, Self::Reader)> {
        self.accept_bi().await.ok()
    }

    fn write_datagram(&self, bytes: Vec<u8>) {
        _ = self.send_datagram(bytes.into());
    }

    async fn next_datagram(&self) -> Option<Vec<u8>> {
        Some(self.read_datagram().await.ok()?.into())
    }

    fn close_with(&self, code: u32, reason: &[u8]) {
        self.close(code.into(), reason);
    }

    fn why_closed(&self) -> Option<Closed> {
        Some(match self.close_reason()? {
            ConnectionError::TimedOut => Closed::TimedOut,
            ConnectionError::ApplicationClosed(close) => {
                Closed::ByPeer(close.error_code.into(), close.reason.into())
            }
            other => Closed::Broken(other.to_string()),
        })
    }

    fn session_secret(&self) -> Option<[u8; 32]> {
        let mut secret = [0; 32];
        self.export_keying_material(&mut secret, SECRET_LABEL, b"")
            .ok()?;
        Some(secret)
    }

    fn link_stats(&self) -> LinkStats {
        let totals = self.stats();
        let mut stats = LinkStats {
            packets_sent: totals.sent_packets,
            packets_lost: totals.lost_packets,
            bytes_sent: totals.udp_tx.bytes,
            bytes_received: totals.udp_rx.bytes,
            ..LinkStats::default()
        };
        for path in self.paths().iter() {
            if path.is_selected() {
                stats.round_trip_ms = path.rtt().as_millis() as u64;
                stats.is_direct = path.is_ip();
            }
        }
        stats
    }
}

impl Listener for Endpoint {
    type Incoming = Incoming;
    type Connection = endpoint::Connection;

    async fn next_incoming(&self) -> Option<Incoming> {
        self.accept().await
    }

    fn validate(incoming: Incoming) -> Option<Incoming> {
        if incoming.remote_addr_validated() {
            return Some(incoming);
        }
        _ = incoming.retry();
        None
    }

    async fn connect(incoming: Incoming) -> Option<Self::Connection> {
        incoming.await.ok()
    }

    async fn shut_down(&self) {
        _ = timeout(SHUTDOWN_GRACE, self.close()).await;
    }
}
