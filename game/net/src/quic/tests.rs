//! Each kind of socket, on loopback. These need no engine, so they can be run under Wine too.

use super::{client::Dialer, handle::MAX_WAITING_EVENTS, socket::OpenSocket, *};
use driftlands_rules::{Client, harness::sample_definitions, protocol::Channel};
use std::{
    net::UdpSocket,
    thread,
    time::{Duration, Instant},
};

const SOCKETS: [OpenSocket; 2] = [socket::open, socket::open_plain];
const REFUSING: OpenSocket = |_, _| Err(io::Error::other("no such option"));

fn packet(channel: Channel, bytes: &[u8]) -> Packet {
    let mut client = Client::new(sample_definitions(|_| {}));
    let mut packet = client.poll_packet().unwrap();
    packet.channel = channel;
    packet.bytes = bytes.to_vec();
    packet
}

#[track_caller]
fn wait_for<T>(mut outcome: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(outcome) = outcome() {
            return outcome;
        }
        assert!(started.elapsed() < Duration::from_secs(60), "nothing came");
        thread::yield_now();
    }
}

#[track_caller]
fn next_message(quic: &mut Quic) -> Vec<u8> {
    match wait_for(|| quic.poll()) {
        Arrival::Message(_, bytes, _) => bytes,
        other => panic!("{other:?}"),
    }
}

struct Hosted {
    quic: Quic,
    address: SocketAddr,
    code: JoinCode,
}

impl Hosted {
    fn new(open: OpenSocket) -> Self {
        let code = JoinCode::random();
        let (quic, address) = Quic::listen_on(open, "127.0.0.1:0", &code).unwrap();
        Self {
            quic,
            address,
            code,
        }
    }

    /// A new client, and the host's name for it.
    fn join(&mut self, open: OpenSocket) -> (Quic, PeerId) {
        let address = self.address.to_string();
        let client = Quic::connect_on(open, &address, &self.code, &Identity::random());
        match wait_for(|| self.quic.poll()) {
            Arrival::Connected(peer, _) => (client, peer),
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn each_kind_of_socket_plays_with_each() {
    let long: Vec<u8> = (0..500_000_u32).map(|index| index as u8).collect();
    for host_socket in SOCKETS {
        let mut host = Hosted::new(host_socket);
        let mut clients = SOCKETS.map(|open| host.join(open));
        for (_, peer) in &clients {
            host.quic.send(*peer, packet(Channel::Reliable, &long));
        }
        for (client, _) in &mut clients {
            assert!(next_message(client) == long);
            client.send(client::HOST, packet(Channel::Unreliable, b"here"));
            assert_eq!(next_message(&mut host.quic), b"here");
        }
    }
}

#[test]
fn a_host_outlasts_empty_and_long_datagrams_and_a_port_that_has_closed() {
    for open in SOCKETS {
        let mut host = Hosted::new(open);
        let stray = UdpSocket::bind("127.0.0.1:0").unwrap();
        // A long header of an unknown version, which the host answers.
        let mut unknown_version = vec![0; 1200];
        unknown_version[..6].copy_from_slice(&[0xc0, 1, 2, 3, 4, 8]);
        for datagram in [vec![], vec![0; 9000], unknown_version] {
            stray.send_to(&datagram, host.address).unwrap();
        }
        drop(stray);
        host.join(open);
    }
}

#[test]
fn an_endpoint_that_cannot_start_is_an_error() {
    let code = JoinCode::random();
    let finding = Quic::listen_on(REFUSING, "127.0.0.1:0", &code).unwrap_err();
    assert_eq!(finding.rule, "net.listen");
    assert!(finding.message.contains("no such option"), "{finding}");

    let host = Hosted::new(socket::open);
    let address = host.address.to_string();
    let mut client = Quic::connect_on(REFUSING, &address, &code, &Identity::random());
    let arrival = wait_for(|| client.poll());
    assert!(matches!(arrival, Arrival::Lost(_, why) if why.contains("no such option")));
}

#[test]
fn a_dropped_host_has_said_goodbye_and_freed_its_port() {
    for open in SOCKETS {
        let mut host = Hosted::new(open);
        let (mut client, peer) = host.join(open);
        host.quic.send(peer, packet(Channel::Last, b"goodbye"));
        drop(host.quic);
        // There is no wait here: the process could have ended.
        assert!(
            matches!(client.poll(), Some(Arrival::Message(_, bytes, _)) if bytes == b"goodbye")
        );
        UdpSocket::bind(host.address).unwrap();
    }
}

#[test]
fn a_dropped_client_has_said_goodbye() {
    for open in SOCKETS {
        let mut host = Hosted::new(open);
        let (mut client, _) = host.join(open);
        client.send(client::HOST, packet(Channel::Last, b"goodbye"));
        drop(client);
        let arrival = host.quic.poll();
        assert!(matches!(arrival, Some(Arrival::Message(_, bytes, _)) if bytes == b"goodbye"));
    }
}

#[test]
fn a_client_that_no_longer_polls_still_closes() {
    let mut host = Hosted::new(socket::open);
    let (mut client, peer) = host.join(socket::open);
    let filler = packet(Channel::Reliable, b"unread");
    for _ in 0..=MAX_WAITING_EVENTS {
        host.quic.send(peer, filler.clone());
    }
    wait_for(|| (client.0.events.len() == MAX_WAITING_EVENTS).then_some(()));
    client.send(client::HOST, packet(Channel::Last, b"goodbye"));
    wait_for(|| client.close().then_some(()));
    assert_eq!(next_message(&mut host.quic), b"goodbye");
}

#[test]
fn a_clients_packets_reach_the_host_under_any_peer_id() {
    let mut host = Hosted::new(socket::open);
    let (mut client, _) = host.join(socket::open);
    client.send(PeerId(77), packet(Channel::Reliable, b"here"));
    assert_eq!(next_message(&mut host.quic), b"here");
    let stats = wait_for(|| client.link_stats(PeerId(77)));
    assert!(stats.is_direct && stats.bytes_sent > 0 && stats.bytes_received > 0);
}

#[test]
fn a_port_may_be_left_out_of_any_address() {
    for (typed, full) in [
        ("[::1]", "[::1]:47474"),
        ("::1", "[::1]:47474"),
        ("[::1]:5", "[::1]:5"),
        (" 10.0.0.1 ", "10.0.0.1:47474"),
        ("reef", "reef:47474"),
    ] {
        assert_eq!(direct::with_default_port(typed), full);
    }
}

#[tokio::test]
async fn a_name_whose_first_address_is_silent_is_reached_at_its_second() {
    let host = Hosted::new(socket::open);
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let mut dialer = DirectDialer::new(socket::open, "reef");
    let addresses = vec![silent.local_addr().unwrap(), host.address];
    let connection = dialer.dial_any(addresses).await.unwrap();
    assert_eq!(connection.remote_address(), host.address);
    dialer.close().await;
}

#[test]
fn a_client_reconnects_but_not_with_a_wrong_code() {
    let mut host = Hosted::new(socket::open);
    let (mut client, first) = host.join(socket::open);
    assert!(client.reconnect() && !host.quic.reconnect());
    client.send(client::HOST, packet(Channel::Reliable, b"again"));
    let second = wait_for(|| match host.quic.poll()? {
        Arrival::Message(peer, bytes, _) if bytes == b"again" => Some(peer),
        _ => None,
    });
    assert_ne!(first, second);

    let address = host.address.to_string();
    let mut stranger = Quic::connect(&address, &JoinCode::random(), &Identity::random());
    assert!(matches!(wait_for(|| stranger.poll()), Arrival::Lost(..)));
    assert!(!stranger.reconnect());
}

#[test]
fn a_code_file_is_made_once_and_read_as_people_save_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("île de mer/world.code");
    let code = JoinCode::open(&path).unwrap();
    std::fs::write(&path, format!("\u{feff}{code}\r\n").to_lowercase()).unwrap();
    assert_eq!(JoinCode::open(&path).unwrap(), code);

    for (bytes, words) in [(&b""[..], "this has 0"), (b"\xff\xfeA\0", "not UTF-8")] {
        std::fs::write(&path, bytes).unwrap();
        let finding = JoinCode::open(&path).unwrap_err();
        assert!(finding.message.contains(words), "{finding}");
        assert_eq!(std::fs::read(&path).unwrap(), bytes);
    }
}
