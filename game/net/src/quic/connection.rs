//! What the handshake and the link need of a QUIC connection, whether it is quinn's or iroh's.

use crate::LinkStats;
use quinn::ConnectionError;
use tokio::io::{AsyncRead, AsyncWrite};

pub const SECRET_LABEL: &[u8] = b"driftlands join 1";

/// Why a connection is closed.
pub enum Closed {
    TimedOut,
    /// The other end closed it, with this code and these words.
    ByPeer(u64, Vec<u8>),
    Broken(String),
}

pub trait Connection: Clone + Send + Sync + 'static {
    type Writer: AsyncWrite + Unpin + Send;
    type Reader: AsyncRead + Unpin + Send;

    fn open_stream(&self) -> impl Future<Output = Option<(Self::Writer, Self::Reader)>> + Send;
    fn accept_stream(&self) -> impl Future<Output = Option<(Self::Writer, Self::Reader)>> + Send;
    /// Queues a datagram. If too many wait, the oldest is dropped.
    fn write_datagram(&self, bytes: Vec<u8>);
    /// Gives `None` once the connection has closed.
    fn next_datagram(&self) -> impl Future<Output = Option<Vec<u8>>> + Send;
    fn close_with(&self, code: u32, reason: &[u8]);
    fn why_closed(&self) -> Option<Closed>;
    /// A secret that both ends derive from their TLS session, and that differs for each connection.
    fn session_secret(&self) -> Option<[u8; 32]>;
    /// All of its figures but `silent_ms`.
    fn link_stats(&self) -> LinkStats;

    /// Whether the other end closed it with `close_code`.
    fn was_closed_with(&self, close_code: u32) -> bool {
        matches!(self.why_closed(), Some(Closed::ByPeer(code, _)) if code == u64::from(close_code))
    }
}

impl Connection for quinn::Connection {
    type Writer = quinn::SendStream;
    type Reader = quinn::RecvStream;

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
        let stats = self.stats();
        LinkStats {
            round_trip_ms: stats.path.rtt.as_millis() as u64,
            packets_sent: stats.path.sent_packets,
            packets_lost: stats.path.lost_packets,
            bytes_sent: stats.udp_tx.bytes,
            bytes_received: stats.udp_rx.bytes,
            is_direct: true,
            silent_ms: 0,
        }
    }
}
