//! Which positions a client is sent, how often, and in how many bytes.

use crate::crowd_world::{self, RADIUS, SPACING};
use driftlands_rules::{
    Client, Host,
    prelude::*,
    protocol::{Channel, Packet, PeerId},
    tide::SplitMix64,
};
use std::{cell, collections::BTreeMap, iter::from_fn};

const FRAME_MS: u64 = 20;
/// In cells a tick.
const CREEP: f32 = 0.003;
const WALK: f32 = 0.04;

/// Moves every entity east in every tick. Its look changes too, since rounding can hide a step.
struct Swarm {
    /// How many more entities to spawn on the first land.
    extra: u64,
    /// In cells a tick.
    step: cell::Cell<f32>,
}

impl Swarm {
    fn new(extra: u64, step: f32) -> Self {
        let step = step.into();
        Self { extra, step }
    }
}

impl Game for Swarm {
    type Command = ();
    type Replicated = ();
    type Saved = ();

    fn resolve(&mut self, _: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn tick(&mut self, turn: &mut Turn<Self>, _: u64) {
        if crowd_world::scatter_gulls(turn, self.extra) {
            self.extra = 0;
        }
        if self.step.get() == 0.0 {
            return;
        }
        for entity in turn.world().entities().to_vec() {
            turn.set_look(entity.id, entity.pose.look.wrapping_mul(5).wrapping_add(1));
            turn.move_entity(entity.id, entity.pose.at + Point::new(self.step.get(), 0.0));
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
    /// Until then the client has no ground on any land.
    is_loading_done: bool,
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
            is_loading_done: false,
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
        let mut last_looks: BTreeMap<EntityId, (u8, u64)> = BTreeMap::new();
        let mut longest_gaps = BTreeMap::new();
        while self.now_ms < start_ms + for_ms {
            self.now_ms += FRAME_MS;
            self.client.tick(self.now_ms);
            while self.is_loading_done
                && self
                    .client
                    .machine_mut()
                    .driver()
                    .poll_without_engine()
                    .is_some()
            {}
            while let Some(packet) = self.client.poll_packet() {
                self.host
                    .handle_message(PeerId(1), &packet.bytes, self.now_ms);
            }
            self.host.tick(self.now_ms);
            let (mut datagrams, reliable): (Vec<_>, Vec<_>) = from_fn(|| self.host.poll_packet())
                .map(|(_, packet)| packet)
                .partition(|packet| packet.channel == Channel::Unreliable);
            assert!(datagrams.iter().all(|packet| packet.bytes.len() <= 1_100));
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
                let last = last_looks
                    .entry(entity.id)
                    .or_insert((entity.pose.look, start_ms));
                let longest = longest_gaps.entry(entity.id).or_insert(0);
                *longest = (self.now_ms - last.1).max(*longest);
                if last.0 != entity.pose.look {
                    *last = (entity.pose.look, self.now_ms);
                }
            }
        }
        longest_gaps
    }

    /// A client who draws 1,000 entities at rest.
    fn at_rest() -> Self {
        let mut crowd = Self::new(1, SPACING, Swarm::new(1_000 - 256, 0.0));
        crowd.is_loading_done = true;
        crowd.run(1_600, |_| {});
        crowd
    }

    /// Every entity but the player, as the host has it.
    fn members(&self) -> impl Iterator<Item = &Entity> {
        let entities = self.host.machine().world().entities().iter();
        entities.filter(|entity| !matches!(entity.kind, EntityKind::Player(_)))
    }

    fn drawn_at(&self, id: EntityId) -> Point {
        self.client.machine().drawn_pose(id).unwrap().at
    }

    fn on_host(&self, id: EntityId) -> Entity {
        *self.host.machine().world().entity(id).unwrap()
    }
}

fn lossy(seed: u64) -> impl FnMut(&mut Vec<Packet>) {
    let mut random = SplitMix64::new(seed);
    move |packets| packets.retain(|_| !random.next_u64().is_multiple_of(10))
}

#[test]
fn among_16_lands_of_256_the_near_come_at_10_hz_and_the_rest_within_5_s_in_12_kb() {
    let mut crowd = Crowd::new(16, SPACING, Swarm::new(0, CREEP));
    let mut bytes = 0;
    let gaps = crowd.run(9_000, |packets| {
        for packet in packets {
            bytes += packet.bytes.len();
        }
    });
    assert!(bytes / 9 <= 12_000, "{bytes}");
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
    let mut crowd = Crowd::new(2, 2 * RADIUS + 6, Swarm::new(0, CREEP));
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
    let mut crowd = Crowd::new(1, SPACING, Swarm::new(4_000, CREEP));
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

#[test]
fn a_thousand_at_rest_take_3_kb_a_second() {
    let mut crowd = Crowd::at_rest();
    let mut bytes = 0;
    crowd.run(4_500, |packets| {
        bytes += packets.iter().map(|it| it.bytes.len()).sum::<usize>();
    });
    assert_eq!(crowd.members().count(), 1_000);
    assert!(bytes * 1_000 / 4_500 <= 3_000, "{bytes}");
}

#[test]
fn a_slow_client_soon_places_what_came_to_rest_while_it_loaded() {
    let mut crowd = Crowd::new(1, SPACING, Swarm::new(1_000 - 256, 0.0));
    assert_eq!(crowd.client.machine().ledger().pending_placements, 1_000);
    crowd.is_loading_done = true;
    crowd.run(1_600 + FRAME_MS, |_| {});
    assert_eq!(crowd.client.machine().ledger().pending_placements, 0);
}

#[test]
fn what_stops_is_soon_where_the_host_has_it_at_10_percent_loss() {
    let mut crowd = Crowd::at_rest();
    for seed in 0..12 {
        let mut link = lossy(seed);
        crowd.host.game().step.set([WALK, -WALK][seed as usize % 2]);
        crowd.run(300, &mut link);
        crowd.host.game().step.set(0.0);
        crowd.run(800, &mut link);
        for entity in crowd.members() {
            let heard = crowd.client.machine().world().entity(entity.id).unwrap();
            let at = entity.pose.at;
            assert!(heard.pose.at.distance(at) < 0.006, "{seed} {entity:?}");
            assert_eq!(heard.pose.at.cell(), at.cell());
            assert_eq!(heard.pose.look, entity.pose.look);
            assert!(
                crowd.drawn_at(entity.id).distance(at) < 0.023,
                "{seed} {entity:?}"
            );
        }
    }
}

#[test]
fn what_has_moved_far_away_is_never_drawn_past_its_place() {
    let mut crowd = Crowd::new(2, SPACING, Swarm::new(0, 0.0));
    crowd.is_loading_done = true;
    crowd.run(10_000, |_| {});
    crowd.host.game().step.set(WALK);
    crowd.run(500, |_| {});
    crowd.host.game().step.set(0.0);
    let is_far = |entity: &&Entity| entity.pose.on.unwrap().socket == 1;
    let far = Vec::from_iter(crowd.members().filter(is_far).copied());
    assert_eq!(far.len(), 256);
    for _ in 0..100 {
        crowd.run(100, |_| {});
        for entity in &far {
            assert!(
                crowd.drawn_at(entity.id).x < entity.pose.at.x + 0.02,
                "{entity:?}"
            );
        }
    }
    for entity in &far {
        assert!(crowd.drawn_at(entity.id).distance(entity.pose.at) < 0.023);
    }
}

#[test]
fn what_starts_again_is_drawn_with_no_jump_and_no_step_back() {
    let mut crowd = Crowd::at_rest();
    crowd.run(1_600, |_| {});
    let ids: Vec<_> = crowd.members().map(|entity| entity.id).collect();
    let drawn = |crowd: &Crowd| Vec::from_iter(ids.iter().map(|id| crowd.drawn_at(*id).x));
    let start = drawn(&crowd);
    let mut last = start.clone();
    for frame in 0..50 {
        crowd
            .host
            .game()
            .step
            .set(if frame < 20 { WALK } else { 0.0 });
        crowd.run(FRAME_MS, |_| {});
        let now = drawn(&crowd);
        for (now, last) in now.iter().zip(&last) {
            assert!(
                (0.0..WALK * 1.2).contains(&(now - last)),
                "{frame}: {last} to {now}"
            );
        }
        last = now;
    }
    assert!((last[999] - start[999] - 20.0 * WALK).abs() < 0.02);
}
