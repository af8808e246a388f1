//! Measures a host's ticks and traffic with 16 lands of 256 moving entities and 64 players, and the
//! traffic with 1,000 at rest, in the rules alone.

#[path = "../../../game/rules/tests/rules/crowd_world.rs"]
mod crowd_world;

use crate::timing::elapsed_us;
use driftlands_rules::{Client, Host, World, prelude::*, protocol::PeerId};
use driftlands_tests::bots::answer_effects;
use serde_json::{Value, json};
use std::time::Instant;

const SOCKETS: u64 = 16;
const PLAYERS: u64 = 64;
const RESTING: u64 = 1_000;
const FRAME_MS: u64 = 20;
/// Joining, and walking to the lands, is not measured.
const WARM_UP_MS: u64 = 2_000;
const RUN_MS: u64 = 45_000;

/// Every enemy walks to and fro, in every tick.
#[derive(Default)]
pub struct Pacing {
    pub elapsed_ms: u64,
}

impl Pacing {
    pub fn next_place(&self, entity: &Entity, dt_ms: u64) -> Point {
        let phase = self.elapsed_ms as f32 / 1000.0 + entity.id.0 as f32;
        entity.pose.at + Point::new(phase.cos() * dt_ms as f32 / 1000.0, 0.0)
    }
}

impl Game for Pacing {
    type Command = ();
    type Replicated = ();
    type Saved = ();

    fn resolve(&mut self, _: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn tick(&mut self, turn: &mut Turn<Self>, dt_ms: u64) {
        self.elapsed_ms += dt_ms;
        for index in 0..turn.world().entities().len() {
            let entity = turn.world().entities()[index];
            turn.move_entity(entity.id, self.next_place(&entity, dt_ms));
        }
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}

/// Brings the first land to 1,000 entities, and moves none.
#[derive(Default)]
struct Resting {
    has_spawned: bool,
}

impl Game for Resting {
    type Command = ();
    type Replicated = ();
    type Saved = ();

    fn resolve(&mut self, _: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn tick(&mut self, turn: &mut Turn<Self>, _: u64) {
        if !self.has_spawned {
            self.has_spawned = crowd_world::scatter_gulls(turn, RESTING - 256);
        }
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}

/// What a host sends to a client who walks among entities at rest.
fn resting_bytes_per_second() -> u64 {
    let definitions = crowd_world::definitions(1, crowd_world::SPACING);
    let mut client = Client::for_game::<Resting>(definitions.clone());
    let mut host = Host::new(definitions, Resting::default(), &HostOptions::default());
    host.handle_connect(PeerId(0), PlayerId(0), 0);
    let mut bytes = 0;
    for now_ms in (0..WARM_UP_MS + RUN_MS).step_by(FRAME_MS as usize) {
        walk(&mut client, 0, now_ms);
        client.tick(now_ms);
        while let Some(packet) = client.poll_packet() {
            host.handle_message(PeerId(0), &packet.bytes, now_ms);
        }
        host.tick(now_ms);
        while let Some((_, packet)) = host.poll_packet() {
            if now_ms >= WARM_UP_MS {
                bytes += packet.bytes.len() as u64;
            }
            client.handle_message(&packet.bytes, now_ms);
        }
        answer_effects(host.machine_mut());
    }
    assert_eq!(count_ashore(client.machine().world()), RESTING + 1);
    bytes * 1000 / RUN_MS
}

fn count_ashore(world: &World) -> u64 {
    let entities = world.entities().iter();
    entities.filter(|entity| entity.pose.on.is_some()).count() as u64
}

/// A tick is taking the clients' messages in, `Host::tick` with the game's moves, and taking the
/// packets out.
pub fn measure() -> Value {
    let definitions = crowd_world::definitions(SOCKETS as i32, crowd_world::SPACING);
    let mut host = Host::new(
        definitions.clone(),
        Pacing::default(),
        &HostOptions::default(),
    );
    let mut clients = Vec::new();
    for id in 0..PLAYERS {
        clients.push(Client::for_game::<Pacing>(definitions.clone()));
        host.handle_connect(PeerId(id), PlayerId(id), 0);
    }

    let mut ticks_us = Vec::new();
    let mut bytes = [0; PLAYERS as usize];
    let mut to_host = Vec::new();
    let mut to_clients = Vec::new();
    for now_ms in (0..WARM_UP_MS + RUN_MS).step_by(FRAME_MS as usize) {
        for (id, client) in (0..).zip(&mut clients) {
            walk(client, id, now_ms);
            client.tick(now_ms);
            while let Some(packet) = client.poll_packet() {
                to_host.push((PeerId(id), packet));
            }
        }

        let started = Instant::now();
        for (peer, packet) in to_host.drain(..) {
            host.handle_message(peer, &packet.bytes, now_ms);
        }
        host.tick(now_ms);
        while let Some(sent) = host.poll_packet() {
            to_clients.push(sent);
        }
        let tick_us = elapsed_us(started);

        if now_ms >= WARM_UP_MS {
            ticks_us.push(tick_us);
            for (PeerId(id), packet) in &to_clients {
                bytes[*id as usize] += packet.bytes.len() as u64;
            }
        }
        for (PeerId(id), packet) in to_clients.drain(..) {
            clients[id as usize].handle_message(&packet.bytes, now_ms);
        }
        // No engine loads the lands here, and they must not pass their deadline.
        answer_effects(host.machine_mut());
    }
    assert_eq!(
        count_ashore(host.machine().world()),
        SOCKETS * 256 + PLAYERS
    );

    ticks_us.sort_by(f64::total_cmp);
    let mean_us = ticks_us.iter().sum::<f64>() / ticks_us.len() as f64;
    let p99_us = ticks_us[ticks_us.len() * 99 / 100];
    json!({
        "clientBytesPerSecond": bytes.iter().max().map(|most| most * 1000 / RUN_MS),
        "restingBytesPerSecond": resting_bytes_per_second(),
        "meanTickUs": mean_us,
        "p99TickUs": p99_us,
        "p99OverMean": p99_us / mean_us,
    })
}

/// Four players walk circles on each land.
fn walk(client: &mut Client, id: u64, now_ms: u64) {
    let machine = client.machine_mut();
    machine.take_snap();
    answer_effects(machine);
    if let Some(land) = machine.world().land_at_socket((id % SOCKETS) as u8) {
        let angle = now_ms as f32 / 2_000.0 + id as f32;
        let radius = crowd_world::RADIUS as f32 - 2.0;
        let at = land.offset().centre() + Point::new(angle.cos(), angle.sin()) * radius;
        machine.set_body(at, 0);
    }
}
