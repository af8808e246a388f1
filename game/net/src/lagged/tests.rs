//! `Lagged`, in virtual time.

use super::*;
use driftlands_rules::{Client, Host, HostOptions, NoGame, PlayerId, harness::sample_definitions};
use std::{cell::RefCell, collections::VecDeque, iter, rc::Rc};

const PEER: PeerId = PeerId(1);

#[derive(Debug, Default)]
struct Wire {
    arrivals: VecDeque<Arrival>,
    sent: Rc<RefCell<Vec<Packet>>>,
}

impl Transport for Wire {
    fn poll(&mut self) -> Option<Arrival> {
        self.arrivals.pop_front()
    }

    fn send(&mut self, _: PeerId, packet: Packet) {
        self.sent.borrow_mut().push(packet);
    }

    fn reconnect(&mut self) -> bool {
        true
    }

    fn link_stats(&self, _: PeerId) -> Option<LinkStats> {
        Some(LinkStats {
            round_trip_ms: 5,
            packets_sent: 200,
            ..LinkStats::default()
        })
    }
}

/// What a client and its host send in their first two seconds.
struct Traffic {
    to_host: Vec<Packet>,
    to_client: Vec<Packet>,
}

fn traffic() -> Traffic {
    let definitions = sample_definitions(|_| {});
    let mut host = Host::new(definitions.clone(), NoGame, &HostOptions::new(1, None));
    let mut client = Client::for_game::<NoGame>(definitions);
    let mut to_host = Vec::new();
    let mut to_client = Vec::new();
    host.handle_connect(PEER, PlayerId(7), 0);
    for real_ms in (0..2_000).step_by(50) {
        client.tick(real_ms);
        while let Some(packet) = client.poll_packet() {
            host.handle_message(PEER, &packet.bytes, real_ms);
            to_host.push(packet);
        }
        host.tick(real_ms);
        while let Some((_, packet)) = host.poll_packet() {
            client.handle_message(&packet.bytes, real_ms);
            to_client.push(packet);
        }
    }
    Traffic { to_host, to_client }
}

fn hello() -> Packet {
    let mut client = Client::for_game::<NoGame>(sample_definitions(|_| {}));
    client.poll_packet().unwrap()
}

fn message(packet: &Packet) -> Arrival {
    Arrival::Message(PEER, packet.bytes.clone(), 0)
}

fn after(start: Instant, ms: u64) -> Instant {
    start + Duration::from_millis(ms)
}

/// The bytes of all the messages that come in the end.
fn received(link: &mut Lagged<Wire>, start: Instant) -> Vec<Vec<u8>> {
    assert_eq!(link.poll_at(start), None);
    let arrivals = iter::from_fn(|| link.poll_at(after(start, 60_000)));
    let bytes = arrivals.filter_map(|arrival| match arrival {
        Arrival::Message(_, bytes, _) => Some(bytes),
        _ => None,
    });
    bytes.collect()
}

#[test]
fn each_direction_takes_half_of_the_lag() {
    let start = Instant::now();
    let mut link = Lagged::new(Wire::default(), 150, 0);
    link.send_at(PEER, hello(), start);
    link.inner.arrivals.push_back(message(&hello()));
    assert_eq!(link.poll_at(start), None);
    assert_eq!(link.poll_at(after(start, 74)), None);
    assert_eq!(*link.inner.sent.borrow(), []);

    let arrival = link.poll_at(after(start, 80));
    assert_eq!(arrival, Some(Arrival::Message(PEER, hello().bytes, 5)));
    assert_eq!(*link.inner.sent.borrow(), [hello()]);
}

#[test]
fn loss_takes_only_unreliable_packets_at_either_end() {
    let Traffic { to_host, to_client } = traffic();
    for (packets, is_host) in [(to_host, true), (to_client, false)] {
        let start = Instant::now();
        let mut link = Lagged::new(Wire::default(), 150, 100);
        if is_host {
            let connected = Arrival::Connected(PEER, PlayerId(7));
            link.inner.arrivals.push_back(connected);
        }
        for packet in &packets {
            link.inner.arrivals.push_back(message(packet));
            link.send_at(PEER, packet.clone(), start);
        }
        let mut reliable = packets.clone();
        reliable.retain(|packet| packet.channel != Channel::Unreliable);
        assert!(!reliable.is_empty() && reliable.len() < packets.len());

        let bytes: Vec<_> = reliable.iter().map(|it| it.bytes.clone()).collect();
        assert_eq!(received(&mut link, start), bytes);
        assert_eq!(*link.inner.sent.borrow(), reliable);
    }
}

#[test]
fn lost_reliable_packets_come_late_in_order() {
    let start = Instant::now();
    let mut line = DelayLine::new(100, 50);
    for number in 0..1_000 {
        line.push(number, PEER, Channel::Reliable, after(start, number));
    }
    let mut numbers: Vec<_> = iter::from_fn(|| line.pop_due(after(start, 1_050))).collect();
    assert!(numbers.len() < 1_000);
    numbers.extend(iter::from_fn(|| line.pop_due(after(start, 1_175))));
    assert!(numbers.iter().map(|(number, _)| *number).eq(0..1_000));
}

#[test]
fn the_share_that_is_lost_is_the_one_asked_for() {
    let mut line = DelayLine::new(0, 10);
    for _ in 0..20_000 {
        line.push((), PEER, Channel::Unreliable, Instant::now());
    }
    assert!((17_600..18_400).contains(&line.len()), "{}", line.len());
}

#[test]
fn the_figures_show_the_bad_link() {
    let link = Lagged::new(Wire::default(), 150, 10);
    let stats = link.link_stats(PEER).unwrap();
    assert_eq!((stats.round_trip_ms, stats.loss_percent()), (155, 10.0));
}

#[test]
fn nothing_of_an_old_connection_outlives_a_reconnect() {
    let start = Instant::now();
    let mut link = Lagged::new(Wire::default(), 150, 0);
    link.send_at(PEER, hello(), start);
    link.inner.arrivals.push_back(message(&hello()));
    link.poll_at(start);
    assert!(link.reconnect());
    assert!(received(&mut link, start).is_empty());
    assert_eq!(*link.inner.sent.borrow(), []);
}

#[test]
fn a_held_goodbye_is_not_lost_by_closing() {
    let mut link = Lagged::new(Wire::default(), 600_000, 0);
    let sent = link.inner.sent.clone();
    link.send(PEER, hello());
    assert!(!link.close());
    drop(link);
    assert_eq!(*sent.borrow(), [hello()]);
}
