//! The state of this machine's connections, for the report and in words.

use crate::Session;
use driftlands_net::LinkStats;
use driftlands_rules::{ConnectionState, Game, PlayerId};
use serde::Serialize;
use std::mem;

/// The `network` of `report.json`.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct NetworkReport {
    /// How often this client has lost its host and come back.
    reconnects: u32,
    /// The last figures of the connection to the host, or to each player who has joined.
    links: Vec<LinkReport>,
    #[serde(skip)]
    state: Option<ConnectionState>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct LinkReport {
    /// It is `None` for the host.
    #[serde(serialize_with = "as_text")]
    player: Option<PlayerId>,
    round_trip_ms: u64,
    loss_percent: f64,
    bytes_sent: u64,
    bytes_received: u64,
    direct: bool,
}

fn as_text<S: serde::Serializer>(
    player: &Option<PlayerId>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let text = player.map(|player| format!("{:016x}", player.0));
    text.serialize(serializer)
}

impl NetworkReport {
    /// Notes how a client stands with its host, and gives a line to print if that has changed.
    pub fn record_state<G: Game>(&mut self, session: &Session<G>) -> Option<&'static str> {
        use ConnectionState::{Connected, HostRestarting, Reconnecting, WaitingForHost};
        let is_running = session.machine().ending().is_none();
        let client = session.as_client().filter(|_| is_running);
        let state = client.map(|client| client.connection_state());
        match (mem::replace(&mut self.state, state)?, state?) {
            (Connected, WaitingForHost) => Some("Waiting for the host."),
            (WaitingForHost, Connected) => Some("The host is back."),
            (Connected | WaitingForHost, Reconnecting { .. }) => Some("Reconnecting."),
            (Connected | WaitingForHost, HostRestarting { .. }) => Some("The host is restarting."),
            (Reconnecting { .. } | HostRestarting { .. }, Connected) => {
                self.reconnects += 1;
                Some("Reconnected.")
            }
            _ => None,
        }
    }

    /// Notes the figures of the link to `player`, or to the host for `None`. Says whether the link
    /// is new, or has changed between direct and relayed.
    pub fn record_link(&mut self, player: Option<PlayerId>, stats: &LinkStats) -> bool {
        let report = LinkReport {
            player,
            round_trip_ms: stats.round_trip_ms,
            loss_percent: stats.loss_percent(),
            bytes_sent: stats.bytes_sent,
            bytes_received: stats.bytes_received,
            direct: stats.is_direct,
        };
        if let Some(known) = self.links.iter_mut().find(|link| link.player == player) {
            return mem::replace(known, report).direct != stats.is_direct;
        }
        self.links.push(report);
        true
    }
}

/// `direct` or `relayed`.
pub fn path_text(link: &LinkStats) -> &'static str {
    if link.is_direct { "direct" } else { "relayed" }
}

/// The path, round trip, loss and traffic of `link`, as one line.
pub fn link_text(link: &LinkStats) -> String {
    format!(
        "{}, {} ms, {:.1}% lost, {} kB in, {} kB out",
        path_text(link),
        link.round_trip_ms,
        link.loss_percent(),
        link.bytes_received / 1000,
        link.bytes_sent / 1000
    )
}
