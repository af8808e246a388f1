//! The built-in transport, on loopback, with no session above it.

use driftlands::{
    Arrival, Transport,
    net::{Identity, JoinCode, Quic},
    rules::{
        Client,
        harness::sample_definitions,
        protocol::{Channel, Packet, PeerId},
    },
};
use std::time::{Duration, Instant};

fn packet(channel: Channel, bytes: Vec<u8>) -> Packet {
    let mut packet = Client::for_game::<driftlands::rules::NoGame>(sample_definitions(|_| {}))
        .poll_packet()
        .unwrap();
    packet.channel = channel;
    packet.bytes = bytes;
    packet
}

fn next(quic: &mut Quic, wanted: impl Fn(&Arrival) -> bool) -> Arrival {
    let started = Instant::now();
    loop {
        match quic.poll() {
            Some(arrival) if wanted(&arrival) => return arrival,
            Some(_) => {}
            None => std::thread::yield_now(),
        }
        assert!(started.elapsed() < Duration::from_secs(60), "nothing came");
    }
}

fn lost(quic: &mut Quic) -> (PeerId, String) {
    let Arrival::Lost(peer, reason) = next(quic, |arrival| matches!(arrival, Arrival::Lost(..)))
    else {
        unreachable!()
    };
    (peer, reason)
}

/// A host, and two clients with the host's names for them.
fn host_and_two_clients() -> (Quic, [(Quic, PeerId); 2]) {
    let code = JoinCode::random();
    let (mut host, address) = Quic::listen("127.0.0.1:0", &code).unwrap();
    let clients = [(); 2].map(|()| {
        let identity = Identity::random();
        let client = Quic::connect(&address.to_string(), &code, &identity);
        let Arrival::Connected(peer, player) = next(&mut host, |_| true) else {
            panic!("something came before the proof")
        };
        assert_eq!(player, identity.player());
        (client, peer)
    });
    (host, clients)
}

fn assert_still_connected(host: &mut Quic, (client, peer): &mut (Quic, PeerId)) {
    client.send(PeerId(0), packet(Channel::Reliable, b"still here".into()));
    next(
        host,
        |arrival| matches!(arrival, Arrival::Message(from, bytes, _) if from == peer && bytes == b"still here"),
    );
}

#[test]
fn a_flood_or_an_oversized_message_drops_its_sender_alone() {
    for (count, bytes, words) in [(20_000, 1, "flooded"), (1, (1 << 20) + 1, "1 MiB")] {
        let (mut host, [(mut rude, rude_peer), mut polite]) = host_and_two_clients();
        let packet = packet(Channel::Reliable, vec![0; bytes]);
        for _ in 0..count {
            rude.send(PeerId(0), packet.clone());
        }
        let (peer, reason) = lost(&mut host);
        assert!(
            peer == rude_peer && reason.contains(words) && lost(&mut rude).1.contains(words),
            "{reason}"
        );
        assert_still_connected(&mut host, &mut polite);
    }
}

#[test]
fn a_peer_that_does_not_read_is_dropped_alone() {
    let (mut host, [(_deaf, deaf_peer), mut polite]) = host_and_two_clients();
    let packet = packet(Channel::Reliable, vec![0; 1000]);
    for _ in 0..40_000 {
        host.send(deaf_peer, packet.clone());
    }
    let (peer, reason) = lost(&mut host);
    assert!(peer == deaf_peer && reason.contains("too slow"), "{reason}");
    assert_still_connected(&mut host, &mut polite);
}

#[test]
fn the_largest_message_and_the_last_arrive_whole_before_the_close() {
    let (mut host, [(mut client, peer), _]) = host_and_two_clients();
    host.send(peer, packet(Channel::Reliable, vec![7; 1 << 20]));
    host.send(peer, packet(Channel::Last, b"farewell".into()));
    host.close();
    let came = [(); 3].map(|()| match next(&mut client, |_| true) {
        Arrival::Message(_, bytes, _) => Some(bytes.len()),
        _ => None,
    });
    assert_eq!(came, [Some(1 << 20), Some(8), None]);
}

#[test]
fn strangers_learn_nothing_and_take_no_ones_place() {
    let code = JoinCode::random();
    let (mut host, address) = Quic::listen("127.0.0.1:0", &code).unwrap();
    let connect = |code| Quic::connect(&address.to_string(), &code, &Identity::random());
    for _ in 0..70 {
        let first = next(&mut connect(JoinCode::random()), |_| true);
        assert!(
            matches!(&first, Arrival::Lost(_, reason) if reason.contains("code is wrong")),
            "{first:?}"
        );
    }
    assert_eq!(host.poll(), None);
    let _friend = connect(code);
    assert!(matches!(next(&mut host, |_| true), Arrival::Connected(..)));
}
