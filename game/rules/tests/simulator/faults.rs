//! What goes wrong: links, disks, clocks, stalls, pauses, and people who come and go.

use crate::{
    dice::Dice,
    session::{HOST, Member, Session},
};
use driftlands_rules::{
    PlayerId,
    harness::{MachineId, Noise},
};

/// The players who may join have the ids from 1 to this.
pub const GUESTS: u64 = 4;
/// The longest load or teardown.
pub const SLOWEST_MS: u64 = 6_000;

const RECONNECT_MS: u64 = 20_000;

pub fn start(session: &mut Session, dice: &mut Dice) {
    change_disk(session, HOST, dice);
    for player in 1..dice.roll(2..4) {
        join(session, PlayerId(player), dice);
    }
}

/// Does at most one thing to one machine, between two frames.
pub fn inject(session: &mut Session, dice: &mut Dice) {
    let index = dice.roll(0..session.members.len() as u64) as usize;
    let id = session.members[index].id;
    match dice.roll(0..300) {
        // The player may be here already, may have been, or may be new.
        0..5 => join(session, PlayerId(dice.roll(1..GUESTS + 1)), dice),
        5..12 => change_disk(session, id, dice),
        12..19 if id != HOST => change_link(session, id, dice),
        19..24 if !session.play.is_stalled(id) => {
            session.had_silence = true;
            session.play.stall(id, dice.roll_skewed(2_500, 18_000));
        }
        24 if id != HOST => session.play.leave(id),
        25..27 | 60..63 if id != HOST => {
            session.had_silence = true;
            session.play.cut(id);
            if dice.one_in(2) {
                let peer = session.play.peer_of(id);
                let host = session.play.host_mut();
                host.handle_disconnect(peer, "the connection was lost");
            }
            if dice.one_in(2) {
                let client = session.play.client_mut(id);
                client.handle_disconnect("The connection broke: nothing came.");
            }
        }
        63..110 if id != HOST => session.play.restore(id),
        27 => {
            session.members[index].is_sabotaged = true;
            session
                .play
                .engine_mut(id)
                .failing
                .insert((*dice.pick(&["meadow", "dunes", "crag"]).unwrap()).into());
        }
        28 => session.play.host_mut().set_paused(true),
        29..60 => session.play.host_mut().set_paused(false),
        _ => {}
    }
}

fn join(session: &mut Session, player: PlayerId, dice: &mut Dice) {
    let id = session.play.join(player);
    session.members.push(Member::new(id, Some(player)));
    session.play.set_skew(id, dice.roll(0..201) as i16 - 100);
    if !dice.one_in(4) {
        session.play.set_reconnect_ms(id, RECONNECT_MS);
    }
    if dice.one_in(2) {
        session.play.keep_alive(id);
    }
    change_link(session, id, dice);
    change_disk(session, id, dice);
}

fn change_link(session: &mut Session, id: MachineId, dice: &mut Dice) {
    let mut noise = Noise::default();
    noise.jitter_ms = dice.roll_skewed(200, 900);
    noise.loss_percent = dice.roll_skewed(15, 70);
    noise.repeat_percent = dice.roll_skewed(10, 50);
    noise.seed = dice.roll(0..u64::MAX);
    session.play.set_noise(id, noise);
    session.play.set_latency(id, dice.roll_skewed(150, 1_200));
}

fn change_disk(session: &mut Session, id: MachineId, dice: &mut Dice) {
    let engine = session.play.engine_mut(id);
    engine.load_ms = dice.roll_skewed(400, SLOWEST_MS);
    engine.teardown_ms = dice.roll_skewed(100, SLOWEST_MS);
}
