//! The direct transport, on loopback. These need no engine, so they can be run under Wine too.

use super::{client::Dialer, handle::MAX_WAITING_EVENTS, *};
use driftlands_rules::{Client, NoGame, harness::sample_definitions, protocol::Channel};
use std::{
    net::UdpSocket,
    sync::{Arc, OnceLock},
    task::Wake,
    thread,
    time::{Duration, Instant},
};

fn packet(channel: Channel, bytes: &[u8]) -> Packet {
    let mut client = Client::for_game::<NoGame>(sample_definitions(|_| {}));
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
    fn new() -> Self {
        let code = JoinCode::random();
        let (quic, address) = Quic::listen("127.0.0.1:0", &code).unwrap();
        Self {
            quic,
            address,
            code,
        }
    }

    /// A new client, and the host's name for it.
    fn join(&mut self) -> (Quic, PeerId) {
        let address = self.address.to_string();
        let client = Quic::connect(&address, &self.code, &Identity::random());
        match wait_for(|| self.quic.poll()) {
            Arrival::Connected(peer, _) => (client, peer),
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn an_arrival_wakes_a_host_that_sleeps() {
    #[derive(Default)]
    struct Woken(OnceLock<()>);
    impl Wake for Woken {
        fn wake(self: Arc<Self>) {
            _ = self.0.set(());
        }
    }

    let woken = Arc::new(Woken::default());
    let mut host = Hosted::new();
    host.quic.wake_on_arrival(&woken.clone().into());
    assert_eq!(host.quic.poll(), None);
    let _client = Quic::connect(&host.address.to_string(), &host.code, &Identity::random());
    wait_for(|| woken.0.get());
    assert!(matches!(host.quic.poll(), Some(Arrival::Connected(..))));
}

#[test]
fn both_channels_carry_messages() {
    let long: Vec<u8> = (0..500_000_u32).map(|index| index as u8).collect();
    let mut host = Hosted::new();
    let mut clients = [host.join(), host.join()];
    for (_, peer) in &clients {
        host.quic.send(*peer, packet(Channel::Reliable, &long));
    }
    for (client, _) in &mut clients {
        assert!(next_message(client) == long);
        client.send(client::HOST, packet(Channel::Unreliable, b"here"));
        assert_eq!(next_message(&mut host.quic), b"here");
    }
}

#[test]
fn a_host_outlasts_empty_and_long_datagrams_and_a_port_that_has_closed() {
    let mut host = Hosted::new();
    let stray = UdpSocket::bind("127.0.0.1:0").unwrap();
    // A long header of an unknown version, which the host answers.
    let mut unknown_version = vec![0; 1200];
    unknown_version[..6].copy_from_slice(&[0xc0, 1, 2, 3, 4, 8]);
    for datagram in [vec![], vec![0; 9000], unknown_version] {
        stray.send_to(&datagram, host.address).unwrap();
    }
    drop(stray);
    host.join();
}

#[test]
fn a_host_that_cannot_bind_is_an_error() {
    let taken = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let finding = Quic::listen(&address, &JoinCode::random()).unwrap_err();
    assert_eq!(finding.rule, "net.listen");
    assert!(finding.message.contains("is in use"), "{finding}");
}

#[test]
fn a_client_that_cannot_start_says_why() {
    let host = Hosted::new();
    let mut dialer = DirectDialer::new(&host.address.to_string());
    dialer.open_endpoint = |_| Err(io::Error::other("no such option"));
    let mut client = Handle::client(dialer, &host.code, &Identity::random());
    let arrival = wait_for(|| client.poll());
    assert!(matches!(arrival, Arrival::Lost(_, why) if why.contains("no such option")));
}

#[test]
fn a_dropped_host_has_said_goodbye_and_freed_its_port() {
    let mut host = Hosted::new();
    let (mut client, peer) = host.join();
    host.quic.send(peer, packet(Channel::Last, b"goodbye"));
    drop(host.quic);
    // There is no wait here: the process could have ended.
    assert!(matches!(client.poll(), Some(Arrival::Message(_, bytes, _)) if bytes == b"goodbye"));
    UdpSocket::bind(host.address).unwrap();
}

#[test]
fn a_dropped_client_has_said_goodbye() {
    let mut host = Hosted::new();
    let (mut client, _) = host.join();
    client.send(client::HOST, packet(Channel::Last, b"goodbye"));
    drop(client);
    let arrival = host.quic.poll();
    assert!(matches!(arrival, Some(Arrival::Message(_, bytes, _)) if bytes == b"goodbye"));
}

#[test]
fn a_client_that_no_longer_polls_still_closes() {
    let mut host = Hosted::new();
    let (mut client, peer) = host.join();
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
    let mut host = Hosted::new();
    let (mut client, _) = host.join();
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
    let host = Hosted::new();
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let mut dialer = DirectDialer::new("reef");
    let addresses = vec![silent.local_addr().unwrap(), host.address];
    let connection = dialer.dial_any(addresses).await.unwrap();
    let path = connection.path(noq::PathId::ZERO).unwrap();
    assert_eq!(path.remote_address().unwrap(), host.address);
    dialer.close().await;
}

#[test]
fn a_client_reconnects_but_not_with_a_wrong_code() {
    let mut host = Hosted::new();
    let (mut client, first) = host.join();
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

#[test]
fn a_host_refuses_a_weak_code() {
    for (typed, words) in [
        ("", "too short, at 0 of 20"),
        ("7", "too short, at 1 of 20"),
        ("7KQ2M-X0D4R-9TBNH-3WZ5", "too short, at 19 of 20"),
        ("12121-21212-12121-21212", "repeats"),
        ("длинный-секретный-пароль-7", "other than A to Z"),
        ("合言葉 12345678901234567890", "other than A to Z"),
    ] {
        // The code is judged before the relay is.
        for relay in [None, cfg!(feature = "iroh").then_some("no URL")] {
            let listening = listen("127.0.0.1:0", relay, &JoinCode::typed(typed), None);
            let finding = listening.err().unwrap();
            assert_eq!(finding.rule, "code.weak");
            assert!(finding.message.contains(words), "{finding}");
        }
    }
    for typed in ["7kq2m x0d4r 9tbnh 3wz5e", "7KQ2M-X0D4R-9TBNH-3WZ5E-MORE"] {
        Quic::listen("127.0.0.1:0", &JoinCode::typed(typed)).unwrap();
    }
}

#[test]
fn a_hosts_key_never_follows_from_the_code_alone() {
    let code = JoinCode::random();
    let [host, guest] = [Identity::random(), Identity::random()];
    assert_ne!(code.host_key(None), code.host_key(None));
    assert_ne!(code.host_key(Some(&host)), code.host_key(Some(&guest)));
    assert_eq!(code.host_key(Some(&host)), code.host_key(Some(&host)));
}
