//! A transport that makes another slow and lossy, to try a game on a bad connection.

mod delay_line;
#[cfg(test)]
mod tests;

use crate::{Arrival, LinkStats, Transport};
use delay_line::DelayLine;
use driftlands_rules::protocol::{Channel, Packet, PeerId};
use std::{
    task::Waker,
    time::{Duration, Instant},
};

/// The most arrivals that are held back. The rest wait in the inner transport.
const MAX_HELD_ARRIVALS: usize = 16_384;

/// Adds lag and loss to a transport, in both directions. So wrap only one end of a connection.
///
/// An unreliable packet that is lost never arrives. A reliable one comes a round trip late, and
/// those behind it wait for it. [`link_stats`](Transport::link_stats) include both lag and loss.
#[derive(Debug)]
pub struct Lagged<T: Transport> {
    inner: T,
    lag_ms: u64,
    loss_percent: u8,
    outgoing: DelayLine<(PeerId, Packet)>,
    incoming: DelayLine<Arrival>,
    /// Only a host's transport reports that someone has connected.
    is_host: bool,
}

impl<T: Transport> Lagged<T> {
    /// Adds `lag_ms` to each round trip, and loses `loss_percent` in a hundred packets each way.
    pub fn new(transport: T, lag_ms: u64, loss_percent: u8) -> Self {
        let loss_percent = loss_percent.min(100);
        Self {
            inner: transport,
            lag_ms,
            loss_percent,
            outgoing: DelayLine::new(lag_ms, loss_percent),
            incoming: DelayLine::new(lag_ms, loss_percent),
            is_host: false,
        }
    }

    fn poll_at(&mut self, now: Instant) -> Option<Arrival> {
        self.send_due(now);
        while self.incoming.len() < MAX_HELD_ARRIVALS
            && let Some(arrival) = self.inner.poll()
        {
            self.hold(arrival, now);
        }
        let (arrival, late_by) = self.incoming.pop_due(now)?;
        Some(match arrival {
            Arrival::Message(peer, bytes, _) => {
                Arrival::Message(peer, bytes, late_by.as_millis() as u64)
            }
            other => other,
        })
    }

    fn hold(&mut self, arrival: Arrival, now: Instant) {
        match arrival {
            Arrival::Message(peer, ref bytes, waited_ms) => {
                let channel = if self.is_host {
                    Channel::of_message_to_host(bytes)
                } else {
                    Channel::of_message_to_client(bytes)
                };
                let arrived_at = now.checked_sub(Duration::from_millis(waited_ms));
                self.incoming
                    .push(arrival, peer, channel, arrived_at.unwrap_or(now));
            }
            Arrival::Connected(peer, _) => {
                self.is_host = true;
                self.incoming.push(arrival, peer, Channel::Reliable, now);
            }
            Arrival::Lost(peer, _) => self.incoming.push(arrival, peer, Channel::Last, now),
            Arrival::Notice(_) => self.incoming.insert(arrival, now),
        }
    }

    fn send_at(&mut self, peer: PeerId, packet: Packet, now: Instant) {
        let channel = packet.channel;
        self.outgoing.push((peer, packet), peer, channel, now);
        self.send_due(now);
    }

    fn send_due(&mut self, now: Instant) {
        while let Some(((peer, packet), _)) = self.outgoing.pop_due(now) {
            self.inner.send(peer, packet);
        }
    }
}

impl<T: Transport> Transport for Lagged<T> {
    fn poll(&mut self) -> Option<Arrival> {
        self.poll_at(Instant::now())
    }

    fn send(&mut self, peer: PeerId, packet: Packet) {
        self.send_at(peer, packet, Instant::now());
    }

    fn close(&mut self) -> bool {
        self.send_due(Instant::now());
        self.outgoing.len() == 0 && self.inner.close()
    }

    fn reconnect(&mut self) -> bool {
        self.outgoing.take_all();
        self.incoming.take_all();
        self.inner.reconnect()
    }

    fn link_stats(&self, peer: PeerId) -> Option<LinkStats> {
        let mut stats = self.inner.link_stats(peer)?;
        stats.round_trip_ms = stats.round_trip_ms.saturating_add(self.lag_ms);
        let delivered = stats.packets_sent.saturating_sub(stats.packets_lost);
        stats.packets_lost += delivered * u64::from(self.loss_percent) / 100;
        Some(stats)
    }

    fn wake_on_arrival(&mut self, waker: &Waker) {
        self.inner.wake_on_arrival(waker);
    }
}

impl<T: Transport> Drop for Lagged<T> {
    /// A goodbye that is still held would be lost with the process.
    fn drop(&mut self) {
        for (peer, packet) in self.outgoing.take_all() {
            self.inner.send(peer, packet);
        }
    }
}
