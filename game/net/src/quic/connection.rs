//! One QUIC connection, however it was made.
//!
//! iroh is built on noq and shares its streams and errors, but hides noq's connection inside a type
//! of its own, which has the same methods.

use crate::LinkStats;
use noq::{ConnectionError, PathId, RecvStream, SendStream};

const SECRET_LABEL: &[u8] = b"driftlands join 1";

#[derive(Clone)]
pub enum Connection {
    Direct(noq::Connection),
    #[cfg(feature = "iroh")]
    Iroh(iroh::endpoint::Connection),
}

/// Makes the same call on whichever connection it is.
macro_rules! call {
    ($connection:ident . $($call:tt)+) => {
        match $connection {
            Connection::Direct(inner) => inner.$($call)+,
            #[cfg(feature = "iroh")]
            Connection::Iroh(inner) => inner.$($call)+,
        }
    };
}

impl Connection {
    pub async fn open_stream(&self) -> Option<(SendStream, RecvStream)> {
        call!(self.open_bi()).await.ok()
    }

    pub async fn accept_stream(&self) -> Option<(SendStream, RecvStream)> {
        call!(self.accept_bi()).await.ok()
    }

    /// Queues a datagram. If too many wait, the oldest is dropped.
    pub fn write_datagram(&self, bytes: Vec<u8>) {
        _ = call!(self.send_datagram(bytes.into()));
    }

    /// Gives `None` once the connection has closed.
    pub async fn next_datagram(&self) -> Option<Vec<u8>> {
        Some(call!(self.read_datagram()).await.ok()?.into())
    }

    pub fn close_with(&self, code: u32, reason: &[u8]) {
        call!(self.close(code.into(), reason));
    }

    pub fn why_closed(&self) -> Option<ConnectionError> {
        call!(self.close_reason())
    }

    /// Whether the other end closed it with `code`.
    pub fn was_closed_with(&self, code: u32) -> bool {
        matches!(
            self.why_closed(),
            Some(ConnectionError::ApplicationClosed(close)) if close.error_code == code.into()
        )
    }

    /// A secret that both ends derive from their TLS session, and that differs for each connection.
    pub fn session_secret(&self) -> Option<[u8; 32]> {
        let mut secret = [0; 32];
        call!(self.export_keying_material(&mut secret, SECRET_LABEL, b"")).ok()?;
        Some(secret)
    }

    /// All of its figures but `silent_ms`.
    pub fn link_stats(&self) -> LinkStats {
        let (round_trip, is_direct) = match self {
            Self::Direct(connection) => (connection.rtt(PathId::ZERO).unwrap_or_default(), true),
            #[cfg(feature = "iroh")]
            Self::Iroh(connection) => {
                let paths = connection.paths();
                let selected = paths.iter().find(|path| path.is_selected());
                selected
                    .map(|path| (path.rtt(), path.is_ip()))
                    .unwrap_or_default()
            }
        };
        let totals = call!(self.stats());
        LinkStats {
            round_trip_ms: round_trip.as_millis() as u64,
            packets_sent: totals.sent_packets,
            packets_lost: totals.lost_packets,
            bytes_sent: totals.udp_tx.bytes,
            bytes_received: totals.udp_rx.bytes,
            is_direct,
            silent_ms: 0,
        }
    }
}
