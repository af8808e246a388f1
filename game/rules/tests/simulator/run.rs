//! One seed: a world that is hosted, restarted, left to settle and ended.

use crate::{
    dice::Dice,
    faults,
    game::GatheringGame,
    invariants, players,
    session::{HOST, Session},
    things,
};
use driftlands_rules::{
    Definitions, DockingId, Host, HostOptions, PlayerId, Save, Speed, TemplateId,
    defs::Seconds,
    harness::{Noise, sample_sources},
};
use std::{collections::BTreeMap, sync::Arc};

const FRAMES: u64 = 200;

/// What must hold across machines and restarts.
#[derive(Clone)]
pub struct Memory {
    pub layout_hashes: BTreeMap<DockingId, u64>,
    /// The starting templates, and then each at its first spawn on a host.
    pub known: Vec<TemplateId>,
}

/// How often each thing happened, so that a simulator that has gone quiet is noticed.
#[derive(Debug, Default, PartialEq)]
pub struct Tally(BTreeMap<&'static str, usize>);

impl Tally {
    pub fn add(&mut self, what: &'static str, times: usize) {
        *self.0.entry(what).or_default() += times;
    }

    pub fn assert_nothing_is_missing(&self) {
        let endings = [
            "failed loads",
            "timeouts",
            "reconnects",
            "replaced connections",
            "hosts seen to fail",
        ];
        for what in self.0.keys().chain(&endings) {
            assert!(self.0.get(what) > Some(&0), "no seed had any {what}");
        }
    }
}

pub fn run(seed: u64, tally: &mut Tally) {
    let dice = &mut Dice::new(seed);
    let sockets = dice.roll(1..5) as usize;
    let is_dedicated = dice.one_in(4);
    let player = if is_dedicated {
        None
    } else {
        Some(PlayerId(0))
    };
    let mut options = HostOptions::new(seed, player);
    options.speed = Speed::new(*dice.pick(&[0.5, 1.0, 1.0, 1.0, 2.0, 7.0]).unwrap()).unwrap();
    options.waits_for_saves = dice.one_in(2);
    options.world_id = Some(seed);
    // A world of few entities is sent whole, so distance counts only with more.
    let enemies = if dice.one_in(3) { 8 } else { 3 };
    // It is checked only on a land that stays for longer than a distant entity waits for its turn.
    let has_long_tide = enemies > 3 && seed.is_multiple_of(3);
    let least_window_ms = if has_long_tide { 20_000 } else { 0 };
    let definitions = any_definitions(dice, sockets, enemies, least_window_ms);
    let memory = &mut Memory {
        layout_hashes: BTreeMap::new(),
        known: definitions.config().starting_templates.clone(),
    };
    let open = |host, dice: &mut Dice| {
        let mut session = Session::new(host, options.player);
        faults::start(&mut session, dice);
        session
    };

    let mut session = open(
        Host::new(definitions, GatheringGame::default(), &options),
        dice,
    );
    // A crash loses what came after the last write, so the next host may start from this.
    let mut older = (take_save(&mut session), memory.clone());
    for _ in 0..FRAMES {
        faults::inject(&mut session, dice);
        players::act(&mut session, dice);
        let frame_ms = if dice.one_in(60) {
            dice.roll(500..6_000)
        } else {
            dice.roll(1..200)
        };
        session.step(frame_ms, memory, tally);
        if dice.one_in(30) {
            older = (take_save(&mut session), memory.clone());
        }
        if !session.is_live(HOST) || dice.one_in(FRAMES / 2) {
            let is_from_older = dice.one_in(2);
            if !is_from_older {
                older = (take_save(&mut session), memory.clone());
            }
            let definitions = if dice.one_in(3) {
                any_definitions(dice, sockets, enemies, least_window_ms)
            } else {
                session.play.definitions().clone()
            };
            let (host, _) =
                Host::resume(definitions, GatheringGame::default(), &options, &older.0).unwrap();
            stop(
                std::mem::replace(&mut session, open(host, dice)),
                dice,
                memory,
                tally,
            );
            *memory = older.1.clone();
            tally.add("restarts", 1);
            tally.add("restarts from an older save", usize::from(is_from_older));
        }
    }
    settle(&mut session, memory, tally);
    let host = session.play.host();
    tally.add(
        "harvests",
        host.game().records.loot.values().sum::<u64>() as usize,
    );
    tally.add("kills", host.game().records.kills.len());
    tally.add("epochs", host.machine().world().schedule().epoch() as usize);
    host.game().records.clockwork.add_to(tally);
    let things = &host.game().records.things;
    tally.add("opened chests", things.opened_chests.len());
    tally.add("open doors", things.open_doors.len());
    tally.add("fires", things.fires.len());
    tally.add("hits on a boss", things.hits);
    tally.add("evicted bosses", things.evicted_bosses);
    tally.add("evicted arrows", things.evicted_arrows);
    tally.add("charts", usize::from(things.chart.is_some()));
    stop(session, dice, memory, tally);
}

/// The world as it would be read back from its file.
fn take_save(session: &mut Session) -> Save {
    let host = session.play.host_mut();
    let save = host.try_save().unwrap();
    host.handle_saved(&save);
    Save::from_bytes(&save.to_bytes()).unwrap()
}

/// The sample with objects and a short tide, whose parts may be as tight as validation allows.
fn any_definitions(
    dice: &mut Dice,
    sockets: usize,
    enemies: u32,
    least_window_ms: u64,
) -> Arc<Definitions> {
    let seconds = |ms| Seconds(ms as f64 / 1000.0);
    let mut sources = sample_sources();
    things::place_objects(&mut sources);
    for land in sources.lands.values_mut() {
        land.template.as_mut().unwrap().enemies.count = enemies;
    }
    let config = sources.config.as_mut().unwrap();
    let window_ms = dice.roll(500..6_000).max(least_window_ms);
    let grace_ms = dice.roll(1..1_500);
    let period_ms = window_ms + grace_ms + 1 + dice.roll(0..3) * dice.roll(0..1_500);
    config.tide.period_seconds = seconds(period_ms);
    config.tide.window_seconds = seconds(window_ms);
    config.tide.eviction_grace_seconds = seconds(grace_ms);
    config.tide.preload_lead_seconds = seconds(dice.roll(1..period_ms * 5 / 4).min(period_ms));
    config.sockets.truncate(sockets);
    if window_ms.is_multiple_of(2) {
        config.repeats = driftlands_rules::tide::Repeats::Avoid;
        crate::pacing::add_rules(&mut config.pool);
    }
    for socket in &mut config.sockets {
        socket.offset_seconds = seconds(dice.roll(0..4) * 1_000);
    }
    Arc::new(sources.validate().unwrap())
}

/// Ends every fault and lets the players stand still, after which all must come to rest.
fn settle(session: &mut Session, memory: &mut Memory, tally: &mut Tally) {
    session.play.host_mut().set_paused(false);
    for id in session.play.machines() {
        session.play.restore(id);
        session.play.set_latency(id, 0);
        session.play.set_noise(id, Noise::default());
        let engine = session.play.engine_mut(id);
        engine.load_ms = 0;
        engine.teardown_ms = 0;
        engine.follows_snaps = true;
    }
    while session
        .play
        .machines()
        .any(|id| session.play.is_stalled(id))
    {
        session.step(1_000, memory, tally);
    }
    // First the slowest load and teardown end. Then each frame carries a position, for long enough
    // that the distant entities have had their turns.
    for _ in 0..3 {
        session.step(faults::SLOWEST_MS / 2, memory, tally);
    }
    // A connection that was cut stays dead, and its client comes back only once it has timed out.
    for _ in 0..=driftlands_rules::limits::PEER_TIMEOUT_MS / 1_000 {
        let is_behind = |id| session.is_live(id) && !session.play.is_caught_up(id);
        if !session.members.iter().any(|it| is_behind(it.id)) {
            break;
        }
        session.step(1_000, memory, tally);
    }
    let mut recent = Vec::new();
    for _ in 0..invariants::FAR_FRAMES {
        session.step(400, memory, tally);
        recent.extend_from_slice(session.play.machine(HOST).world().entities());
    }
    if session.is_live(HOST) {
        invariants::check_at_rest(session, &recent, tally);
        tally.add("worlds seen at rest", 1);
        // Guests of a saved world wait for a save to hear of their last commands.
        take_save(session);
        session.step(0, memory, tally);
        invariants::check_no_ticket_waits(session);
    }
}

/// Ends a session: cleanly, or as a crash does, with no word to anyone.
fn stop(mut session: Session, dice: &mut Dice, memory: &mut Memory, tally: &mut Tally) {
    if dice.one_in(3) {
        session.had_silence = true;
        for id in session.play.machines().skip(1) {
            session.play.cut(id);
        }
    }
    session.play.leave(HOST);
    session.drain(memory, tally);
}
