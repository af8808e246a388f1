//! Bytes that no honest peer sends. They may end a connection, and never panic either end.

use crate::util::*;
use driftlands_rules::{
    Client, Definitions, Ending, Host, HostOptions, harness::sample_definitions, protocol::PeerId,
};
use proptest::{prelude::*, sample::Index};
use std::{
    iter::from_fn,
    sync::{Arc, LazyLock},
};

const PEER: PeerId = PeerId(77);
type Messages = Vec<Vec<u8>>;

static DEFINITIONS: LazyLock<Arc<Definitions>> =
    LazyLock::new(|| sample_definitions(|config| config.sockets.truncate(2)));

/// What a real client and a real host said over one docking, from the hello to the host's goodbye.
static RECORDING: LazyLock<[Messages; 2]> = LazyLock::new(|| {
    let mut host = docked_host();
    let mut client = Client::for_game::<driftlands_rules::NoGame>(DEFINITIONS.clone());
    let mut to_host = Vec::new();
    let mut to_client = Vec::new();
    let enemy = host.machine().world().entities()[1].id;
    let home = DEFINITIONS.config().sockets[0].deposit.centre();
    let publish = Command::Publish(1, Some("x".into()));
    let mut commands = vec![
        Command::Harvest(0),
        Command::Harvest(99),
        Command::Kill(enemy),
        Command::Snap(home),
        publish,
    ];
    commands.push(pool_of("crag"));
    for real_ms in (DOCK_MS..=EVICT_MS + 2_000).step_by(2_000) {
        for packet in from_fn(|| client.poll_packet()) {
            host.handle_message(PEER, &packet.bytes, real_ms);
            to_host.push(packet.bytes);
        }
        host.tick(real_ms);
        if real_ms > EVICT_MS {
            host.end(Ending::Left);
        }
        for (_, packet) in from_fn(|| host.poll_packet()) {
            client.handle_message(&packet.bytes, real_ms);
            to_client.push(packet.bytes);
        }
        let machine = client.machine_mut();
        machine.take_snap();
        if let Some(at) = machine
            .world()
            .land(FIRST)
            .and_then(|land| land.node_position(0))
        {
            machine.set_body(at, 0);
        }
        for command in commands.drain(..) {
            client.command(Some(FIRST), &command);
        }
        client.tick(real_ms);
    }
    [to_host, to_client]
});

fn docked_host() -> Host<Probe> {
    let mut host = Host::new(
        DEFINITIONS.clone(),
        Probe::default(),
        &HostOptions::new(1, Some(HOST_PLAYER)),
    );
    for real_ms in [0, DOCK_MS / 2, DOCK_MS] {
        host.tick(real_ms);
    }
    host.handle_connect(PEER, GUEST_PLAYER, DOCK_MS);
    host
}

/// A real exchange in which one message is replaced, or has a byte replaced by a few.
fn corrupted(messages: &'static Messages) -> impl Strategy<Value = Messages> {
    let largest = |bytes: usize, last: u8| [vec![0xff; bytes], vec![last]].concat();
    let patch = prop_oneof![
        3 => prop::collection::vec(any::<u8>(), 1),
        1 => prop::collection::vec(any::<u8>(), 0..40),
        2 => prop::sample::select(vec![vec![0], vec![1], largest(2, 3), largest(4, 15), largest(9, 1)]),
    ];
    // The first message has the most in it, and so gets a third of the cases.
    let which = prop_oneof![1 => Just(0), 2 => 0..messages.len()];
    (which, prop::option::weighted(0.9, any::<Index>()), patch).prop_map(|(which, at, patch)| {
        let mut messages = messages.clone();
        let length = messages[which].len();
        messages[which].splice(
            at.map_or(0..length, |at| at.index(length)..at.index(length) + 1),
            patch,
        );
        messages
    })
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn nothing_panics_or_ends_a_host(messages in corrupted(&RECORDING[0])) {
        let mut host = docked_host();
        for (real_ms, bytes) in (DOCK_MS..).step_by(1_000).zip(&messages) {
            host.handle_message(PEER, bytes, real_ms);
            host.tick(real_ms);
        }
        prop_assert_eq!(host.machine().ending(), None);
    }

    #[test]
    fn nothing_panics_a_client(messages in corrupted(&RECORDING[1])) {
        let mut client = Client::for_game::<driftlands_rules::NoGame>(DEFINITIONS.clone());
        for (real_ms, bytes) in (0..).step_by(100).zip(&messages) {
            client.handle_message(bytes, real_ms);
            client.tick(real_ms);
            client.machine_mut().driver().pump(|_, pose| pose.at.is_finite() || panic!("{pose:?} reached the scene"));
        }
    }
}
