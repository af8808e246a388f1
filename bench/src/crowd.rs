//! A layout, and a host with 16 sockets and 64 bots.

use crate::{median, ways::ms};
use driftlands::{
    Arrival, Transport,
    rules::{
        Cell, Client, Definitions, Effect, HostOptions, LandInstance, NoGame, PlayerId, Point,
        Side,
        defs::Seconds,
        protocol::{Channel, Packet, PeerId},
    },
};
use driftlands_tests::{FRAME_MS, Fixture, Rig, rectangle};
use serde_json::{Value, json};
use std::{cell::RefCell, collections::VecDeque, hint::black_box, rc::Rc, time::Instant};

const BOTS: u64 = 64;
const RUN_MS: u64 = 60_000;

/// Microseconds for 60 picks from the candidates of the one land of `definitions`.
pub fn layout_us(definitions: &Definitions) -> f64 {
    let land = definitions.land("meadow").unwrap();
    median((0..50).map(|batch| {
        let started = Instant::now();
        (0..1000).for_each(|seed| {
            drop(black_box(LandInstance::new(
                &definitions.config().bands,
                &land.template,
                &land.cells,
                batch * 1000 + seed,
            )))
        });
        ms(started)
    }))
}

/// A long quay with 16 sockets, whose small lands have 60 nodes and 3 enemies each.
fn quay() -> Fixture {
    let fixture = Fixture::new(|config| config.pool.retain(|entry| *entry.template == *"crag"));
    fixture.edit_config(|config| {
        (config.tide.window_seconds, config.sockets) =
            (Seconds(16.0), vec![config.sockets[0].clone(); 16]);
        for (index, socket) in (0..).zip(&mut config.sockets) {
            (socket.side, socket.anchor, socket.deposit) = (
                Side::North,
                Cell::new(14 * index, 0),
                Cell::new(14 * index, -1),
            );
            socket.offset_seconds = Seconds(1.0 + f64::from(index) / 10.0);
        }
    });
    fixture.paint_home(|home| {
        home.layers[0].tiles = rectangle([-2, -2], [16 * 14, 0])
            .map(|cell| (cell, 0))
            .collect()
    });
    fixture.paint("crag", |land| {
        land.layer("Candidates_inland").tiles.clear();
        land.paint("Candidates_shore", 0, rectangle([-5, -5], [5, 5]));
    });
    fixture.edit_template("crag", |template| {
        template.node_counts = [("shore".into(), 60)].into()
    });
    fixture.export();
    fixture
}

/// What has come for the host, and what it has sent.
#[derive(Clone, Default)]
struct Wire(
    Rc<RefCell<VecDeque<Arrival>>>,
    Rc<RefCell<Vec<(PeerId, Packet)>>>,
);

impl Transport for Wire {
    fn poll(&mut self) -> Option<Arrival> {
        self.0.borrow_mut().pop_front()
    }

    fn send(&mut self, peer: PeerId, packet: Packet) {
        self.1.borrow_mut().push((peer, packet));
    }
}

/// Times `Driftlands::update` of a dedicated host on the real engine. Its bots are clients in memory.
pub fn host() -> Value {
    let (fixture, wire) = (quay(), Wire::default());
    let mut rig = Rig::<NoGame>::new(crate::lands::packed(&fixture));
    rig.lands.host(NoGame, &HostOptions::default());
    rig.lands.serve(wire.clone());
    rig.wait_for(|rig| rig.lands.machine().is_some());
    let mut bots: Vec<_> = (0..BOTS)
        .map(|_| Client::new(rig.lands.project().definitions().clone()))
        .collect();
    wire.0
        .borrow_mut()
        .extend((0..BOTS).map(|id| Arrival::Connected(PeerId(id), PlayerId(id))));
    let (mut ticks, mut received, mut spawn_bytes) = (Vec::new(), 0, 0);
    for now_ms in (0..RUN_MS).step_by(FRAME_MS as usize) {
        for (id, bot) in (0..).zip(&mut bots) {
            // Each walks in a ring on its socket's land while that is open, and gives three commands a second.
            let land = bot
                .machine()
                .world()
                .land_at_socket((id % 16) as u8)
                .filter(|land| !land.is_closed());
            let (land, angle) = (
                land.map(|land| (land.id(), land.offset().centre())),
                now_ms as f32 / 500.0 + id as f32,
            );
            bot.machine_mut().take_snap();
            if let Some((land, centre)) = land {
                bot.machine_mut()
                    .set_body(centre + Point::new(angle.cos(), angle.sin()) * 3.0, 0);
                (now_ms / FRAME_MS + id)
                    .is_multiple_of(16)
                    .then(|| bot.command(Some(land), &()));
            }
            bot.tick(now_ms);
            serve(bot.machine_mut());
            wire.0.borrow_mut().extend(
                std::iter::from_fn(|| bot.poll_packet())
                    .map(|packet| Arrival::Message(PeerId(id), packet.bytes, 0)),
            );
        }
        let (lands, started) = (rig.machine().world().lands().len(), Instant::now());
        rig.update_only(FRAME_MS);
        ticks.push(1000.0 * ms(started));
        rig.stage.step();
        rig.wait_for(|rig| rig.lands.ledger().loads_in_flight == 0);
        let mut outbox = wire.1.borrow_mut();
        if rig.machine().world().lands().len() > lands {
            spawn_bytes = outbox
                .iter()
                .find(|(_, packet)| packet.channel == Channel::Reliable)
                .unwrap()
                .1
                .bytes
                .len();
        }
        for (peer, packet) in outbox.drain(..) {
            received += if peer.0 == 0 { packet.bytes.len() } else { 0 };
            bots[peer.0 as usize].handle_message(&packet.bytes, now_ms);
        }
    }
    assert!(
        bots.iter()
            .all(|bot| bot.is_welcomed() && bot.machine().ending().is_none())
    );
    // The first tick welcomes all 64 at once.
    let (welcome, mut ticks) = (ticks[0], ticks.split_off(1));
    ticks.sort_by(f64::total_cmp);
    json!({
        "meanTickUs": ticks.iter().sum::<f64>() / ticks.len() as f64, "p99TickUs": ticks[ticks.len() * 99 / 100], "worstTickUs": ticks[ticks.len() - 1],
        "welcomeTickUs": welcome, "clientBytesPerSecond": received as u64 * 1000 / RUN_MS, "landNetSpawnBytes": spawn_bytes,
    })
}

/// A bot's engine, which loads in no time.
fn serve(machine: &mut driftlands::rules::Machine) {
    while let Some(effect) = machine.poll_effect() {
        match effect {
            Effect::TearDown(id) => machine.handle_released(id),
            Effect::Event(event) if event.kind.name() == "PreloadStarted" => {
                machine.handle_loaded(event.docking);
                machine.handle_built(event.docking);
            }
            Effect::Event(event) => machine.handle_published(event.docking),
            _ => {}
        }
    }
    machine.pump(|_, _| true);
}
