//! Which positions a client is sent, how often, and in how many bytes.

use crate::crowd_world::{self, RADIUS, SPACING};
use driftlands_rules::{
    Client, Host,
    prelude::*,
    protocol::{Channel, Packet, PeerId},
};
use std::{collections::BTreeMap, iter::from_fn};

const FRAME_MS: u64 = 20;

/// Moves every entity in every tick.
#[derive(Default)]
struct Swarm {
    /// How many more entities to spawn at home.
    extra: usize,
}

impl Game for Swarm {
    type Command = ();
    type Replicated = ();
    type Saved = ();

    fn resolve(&mut self, _: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn started(&mut self, turn: &mut Turn<Self>, _: Start) {
        for _ in 0..self.extra {
            turn.spawn(Spawn::new("gull", None, Point::new(0.1, -0.5)))
                .unwrap();
        }
    }

    fn tick(&mut self, turn: &mut Turn<Self>, _: u64) {
        for entity in turn.world().entities().to_vec() {
            turn.move_entity(entity.id, entity.pose.at + Point::new(0.003, 0.0));
        }
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}

/// A host with `sockets` lands of 256 enemies in a row, and one client who stands on the first.
struct Crowd {
    host: Host<Swarm>,
    client: Client,
    now_ms: u64,
}

impl Crowd {
    fn new(sockets: i32, spacing: i32, game: Swarm) -> Self {
        let definitions = crowd_world::definitions(sockets, spacing);
        let mut host = Host::new(definitions.clone(), game, &HostOptions::default());
        host.handle_connect(PeerId(1), PlayerId(1), 0);
        let client = Client::for_game::<Swarm>(definitions);
        let mut crowd = Self {
            host,
            client,
            now_ms: 0,
        };
        crowd.run(100, |_| {});
        crowd.client.machine_mut().take_snap();
        crowd.stand_at(Cell::new(0, RADIUS));
        crowd
    }

    fn stand_at(&mut self, cell: Cell) {
        self.client.machine_mut().set_body(cell.centre(), 0);
        self.run(1_000, |_| {});
    }

    /// Gives the longest time that the client went without news of each entity. `link` sees each
    /// tick's datagrams, and may drop some.
    fn run(
        &mut self,
        for_ms: u64,
        mut link: impl FnMut(&mut Vec<Packet>),
    ) -> BTreeMap<EntityId, u64> {
        let start_ms = self.now_ms;
        let mut last_moves: BTreeMap<EntityId, (Point, u64)> = BTreeMap::new();
        let mut longest_gaps = BTreeMap::new();
        while self.now_ms < start_ms + for_ms {
            self.now_ms += FRAME_MS;
            self.client.tick(self.now_ms);
            while let Some(packet) = self.client.poll_packet() {
                self.host
                    .handle_message(PeerId(1), &packet.bytes, self.now_ms);
            }
            self.host.tick(self.now_ms);
            let (mut datagrams, reliable): (Vec<_>, Vec<_>) = from_fn(|| self.host.poll_packet())
                .map(|(_, packet)| packet)
                .partition(|packet| packet.channel == Channel::Unreliable);
            link(&mut datagrams);
            for packet in reliable.iter().chain(&datagrams) {
                self.client.handle_message(&packet.bytes, self.now_ms);
            }
            if datagrams.is_empty() {
                continue;
            }
            for entity in self.client.machine().world().entities() {
                if matches!(entity.kind, EntityKind::Player(_)) {
                    continue;
                }
                let last = last_moves
                    .entry(entity.id)
                    .or_insert((entity.pose.at, start_ms));
                let longest = longest_gaps.entry(entity.id).or_insert(0);
                *longest = (self.now_ms - last.1).max(*longest);
                if last.0 != entity.pose.at {
                    *last = (entity.pose.at, self.now_ms);
                }
            }
        }
        longest_gaps
    }

    fn on_host(&self, id: EntityId) -> Entity {
        *self.host.machine().world().entity(id).unwrap()
    }
}

#[test]
fn among_16_lands_of_256_the_near_come_at_10_hz_and_the_rest_within_5_s_in_24_kb() {
    let mut crowd = Crowd::new(16, SPACING, Swarm::default());
    let mut bytes = 0;
    let gaps = crowd.run(9_000, |packets| {
        for packet in packets {
            assert!(packet.bytes.len() <= 1_100);
            bytes += packet.bytes.len();
        }
    });
    assert!(bytes / 9 <= 24_000, "{bytes}");
    assert_eq!(gaps.len(), 16 * 256);
    for (id, gap_ms) in gaps {
        let entity = crowd.on_host(id);
        if entity.pose.on.unwrap().socket > 0 {
            assert!((4_000..=5_000).contains(&gap_ms), "{entity:?} {gap_ms}");
            continue;
        }
        assert!(gap_ms <= 200, "{entity:?} {gap_ms}");
        let heard = crowd.client.machine().world().entity(id).unwrap();
        assert!(heard.pose.at.distance(entity.pose.at) < 0.02);
    }
}

#[test]
fn what_is_within_sight_on_another_land_is_near() {
    let mut crowd = Crowd::new(2, 2 * RADIUS + 6, Swarm::default());
    let mut seen = [0, 0];
    for (id, gap_ms) in crowd.run(3_000, |_| {}) {
        let entity = crowd.on_host(id);
        let distance = entity.pose.at.distance(Cell::new(0, RADIUS).centre());
        if (distance - Swarm::SIGHT_CELLS).abs() > 1.0 {
            let is_near = distance < Swarm::SIGHT_CELLS;
            assert_eq!(gap_ms <= 200, is_near, "{entity:?} {gap_ms}");
            seen[usize::from(is_near)] += 1;
        }
    }
    assert!(seen[0] > 20 && seen[1] > 256 + 20, "{seen:?}");
}

#[test]
fn no_entity_starves_in_a_crowd_too_large_for_a_round_or_on_a_link_that_drops_half() {
    let mut crowd = Crowd::new(1, SPACING, Swarm { extra: 4_000 });
    let gaps = crowd.run(2_000, |packets| {
        assert!(
            packets
                .iter()
                .map(|packet| packet.bytes.len())
                .sum::<usize>()
                < 12_000
        );
    });
    assert!(gaps.len() > 4_000 && gaps.values().all(|gap_ms| *gap_ms <= 500));

    // As a full buffer does, it keeps only the newest of each burst.
    let gaps = crowd.run(9_000, |packets| _ = packets.drain(..packets.len() / 2));
    assert!(gaps.values().all(|gap_ms| *gap_ms < 6_000));
}
