//! Measures the tick time and the traffic of a dedicated host with 16 sockets and 64 bots.
//!
//! The host runs on the real engine. The bots are clients in memory, with no engine.

use crate::{lands, timing::elapsed_us};
use driftlands::{
    Arrival,
    rules::{
        Cell, Client, HostOptions, NoGame, PlayerId, Point, Side,
        defs::Seconds,
        protocol::{Channel, PeerId},
    },
};
use driftlands_tests::{
    FRAME_MS, Fixture, Rig,
    bots::{MemoryTransport, answer_effects},
    rectangle,
};
use serde_json::{Value, json};
use std::time::Instant;

const SOCKETS: u8 = 16;
/// Cells from one socket to the next.
const SOCKET_SPACING: i32 = 14;
const BOTS: u64 = 64;
/// About three commands a second from each bot.
const FRAMES_PER_COMMAND: u64 = 16;
const RUN_MS: u64 = 60_000;

/// Times `Driftlands::update` on the host for a minute of play, and counts the bytes that it sends.
pub fn measure() -> Value {
    let fixture = project();
    let transport = MemoryTransport::default();
    let mut rig = Rig::<NoGame>::new(lands::packed(&fixture));
    rig.lands.host(NoGame, &HostOptions::default());
    rig.lands.serve(transport.clone());
    rig.wait_for(|rig| rig.lands.machine().is_some());

    let mut bots = Vec::new();
    for id in 0..BOTS {
        bots.push(Client::for_game::<NoGame>(
            rig.lands.project().definitions().clone(),
        ));
        transport.deliver(Arrival::Connected(PeerId(id), PlayerId(id)));
    }

    let mut ticks_us = Vec::new();
    let mut first_bot_bytes = 0;
    let mut land_spawn_bytes = 0;
    for now_ms in (0..RUN_MS).step_by(FRAME_MS as usize) {
        for (id, bot) in (0..).zip(&mut bots) {
            play(bot, id, now_ms);
            bot.tick(now_ms);
            answer_effects(bot.machine_mut());
            while let Some(packet) = bot.poll_packet() {
                transport.deliver(Arrival::Message(PeerId(id), packet.bytes, 0));
            }
        }

        let lands_before = rig.machine().world().lands().len();
        let started = Instant::now();
        rig.update_only(FRAME_MS);
        ticks_us.push(elapsed_us(started));
        rig.stage.step();
        rig.wait_for(|rig| rig.lands.ledger().loads_in_flight == 0);

        let mut sent = transport.sent.borrow_mut();
        if rig.machine().world().lands().len() > lands_before {
            // A land docked, and the tick's first reliable packet announces it.
            let mut packets = sent.iter().map(|(_, packet)| packet);
            let spawn = packets.find(|packet| packet.channel == Channel::Reliable);
            land_spawn_bytes = spawn.unwrap().bytes.len();
        }
        for (PeerId(id), packet) in sent.drain(..) {
            if id == 0 {
                first_bot_bytes += packet.bytes.len() as u64;
            }
            bots[id as usize].handle_message(&packet.bytes, now_ms);
        }
    }
    for bot in &bots {
        assert!(bot.is_welcomed() && bot.machine().ending().is_none());
    }

    // The first tick welcomes all the bots at once, so it is reported apart.
    let welcome_us = ticks_us.remove(0);
    ticks_us.sort_by(f64::total_cmp);
    let count = ticks_us.len();
    json!({
        "meanTickUs": ticks_us.iter().sum::<f64>() / count as f64,
        "p99TickUs": ticks_us[count * 99 / 100],
        "worstTickUs": ticks_us[count - 1],
        "welcomeTickUs": welcome_us,
        "clientBytesPerSecond": first_bot_bytes * 1000 / RUN_MS,
        "landNetSpawnBytes": land_spawn_bytes,
    })
}

/// A long, thin home with all the sockets on its north side. Its small lands have 60 nodes and
/// 3 enemies each.
fn project() -> Fixture {
    let fixture = Fixture::new(|config| config.pool.retain(|entry| *entry.template == *"crag"));
    fixture.edit_config(|config| {
        config.tide.window_seconds = Seconds(16.0);
        config.sockets = vec![config.sockets[0].clone(); usize::from(SOCKETS)];
        for (index, socket) in (0..).zip(&mut config.sockets) {
            socket.side = Side::North;
            socket.anchor = Cell::new(SOCKET_SPACING * index, 0);
            socket.deposit = Cell::new(SOCKET_SPACING * index, -1);
            socket.offset_seconds = Seconds(1.0 + f64::from(index) / 10.0);
        }
    });
    fixture.paint_home(|home| {
        let ground = rectangle([-2, -2], [i32::from(SOCKETS) * SOCKET_SPACING, 0]);
        home.layers[0].tiles = ground.map(|cell| (cell, 0)).collect();
    });
    fixture.paint("crag", |land| {
        land.layer("Candidates_inland").tiles.clear();
        land.paint("Candidates_shore", 0, rectangle([-5, -5], [5, 5]));
    });
    fixture.edit_template("crag", |template| {
        template.node_counts = [("shore".into(), 60)].into();
    });
    fixture.export();
    fixture
}

/// One frame of a bot's play. While its socket's land is open, it walks a circle there and sends
/// commands.
fn play(bot: &mut Client, id: u64, now_ms: u64) {
    bot.machine_mut().take_snap();
    let socket = (id % u64::from(SOCKETS)) as u8;
    let Some(land) = bot.machine().world().land_at_socket(socket) else {
        return;
    };
    if land.is_closed() {
        return;
    }
    let docking = land.id();
    let angle = now_ms as f32 / 500.0 + id as f32;
    let position = land.offset().centre() + Point::new(angle.cos(), angle.sin()) * 3.0;
    bot.machine_mut().set_body(position, 0);
    if (now_ms / FRAME_MS + id).is_multiple_of(FRAMES_PER_COMMAND) {
        bot.command(Some(docking), &());
    }
}
