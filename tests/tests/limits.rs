//! At each documented limit, a host does at most twelve times the work that it does at a tenth.
//!
//! It is a binary of its own, for the allocator that counts.

use driftlands::{
    Arrival, Project,
    rules::{Client, HostOptions, PlayerId, Point, harness::items_read, protocol::PeerId},
};
use driftlands_tests::{
    Heap, Rig,
    bots::{MemoryTransport, answer_effects},
    limits::{DOCK_MS, EVICT_MS, Limit, Stocked},
};

#[global_allocator]
static HEAP: Heap = Heap;

const FRAME_MS: u64 = 100;

/// What the frames' thread does for Driftlands.
#[derive(Debug, Default)]
struct Work {
    allocations: u64,
    items_read: u64,
    packets: u64,
    /// The most that the scene had.
    nodes: u64,
}

impl Work {
    fn counts(&self) -> [u64; 4] {
        [self.allocations, self.items_read, self.packets, self.nodes]
    }
}

/// The work of a host, from its first tick until its lands have docked and gone.
fn work_of_a_tide(limit: Limit, count: usize) -> Work {
    let fixture = limit.project(count);
    let transport = MemoryTransport::default();
    let mut rig = Rig::<Stocked>::new(Project::open(fixture.root()).unwrap());
    rig.lands.host(limit.game(count), &HostOptions::default());
    rig.lands.serve(transport.clone());
    rig.wait_for(|rig| rig.lands.machine().is_some());

    let players = if limit == Limit::Players { count } else { 1 };
    let mut bots = Vec::new();
    for id in 0..players as u64 {
        let definitions = rig.lands.project().definitions().clone();
        bots.push(Client::for_game::<Stocked>(definitions));
        transport.deliver(Arrival::Connected(PeerId(id), PlayerId(id)));
    }

    let mut work = Work::default();
    while rig.now_ms < DOCK_MS + EVICT_MS {
        for (id, bot) in (0..).zip(&mut bots) {
            pace(bot, rig.now_ms);
            while let Some(packet) = bot.poll_packet() {
                transport.deliver(Arrival::Message(PeerId(id), packet.bytes, 0));
            }
        }
        let read_before = items_read();
        work.allocations += Heap::watch(|| rig.update_only(FRAME_MS)).0;
        work.items_read += items_read() - read_before;
        rig.stage.step();
        rig.wait_for(|rig| rig.lands.ledger().loads_in_flight == 0);
        work.nodes = work.nodes.max(rig.graph().node_count().into());

        for (PeerId(id), packet) in transport.sent.borrow_mut().drain(..) {
            work.packets += 1;
            bots[id as usize].handle_message(&packet.bytes, rig.now_ms);
        }
    }
    assert!(bots.iter().all(Client::is_welcomed));
    assert!(rig.story(0, 0).contains(&"LandActivated"));
    rig.leave_clean();
    work
}

fn pace(bot: &mut Client, now_ms: u64) {
    let machine = bot.machine_mut();
    machine.take_snap();
    machine.set_body(Point::new(now_ms as f32 / 500.0, -5.0), 0);
    answer_effects(machine);
    bot.tick(now_ms);
}

#[track_caller]
fn assert_work_is_in_proportion(limit: Limit) {
    let tenth = work_of_a_tide(limit, limit.tenth());
    let full = work_of_a_tide(limit, limit.most());
    println!("{limit:?}: {tenth:?} at a tenth, and {full:?} at the limit");
    for (tenth, full) in tenth.counts().into_iter().zip(full.counts()) {
        assert!(tenth > 0 && full <= 12 * tenth, "{tenth} became {full}");
    }
}

#[test]
fn enemies() {
    assert_work_is_in_proportion(Limit::Enemies);
}

#[test]
fn entities() {
    assert_work_is_in_proportion(Limit::Entities);
}

#[test]
fn objects() {
    assert_work_is_in_proportion(Limit::Objects);
}

#[test]
fn nodes() {
    assert_work_is_in_proportion(Limit::Nodes);
}

#[test]
fn sockets() {
    assert_work_is_in_proportion(Limit::Sockets);
}

#[test]
fn templates() {
    assert_work_is_in_proportion(Limit::Templates);
}

#[test]
fn cells() {
    assert_work_is_in_proportion(Limit::Cells);
}

#[test]
fn values() {
    assert_work_is_in_proportion(Limit::Values);
}

/// Each player is sent the position of every other, so part of the work goes by pairs of players.
#[test]
fn players() {
    let [few, many] = [Limit::Players.tenth(), Limit::Players.most()];
    let [tenth, full] = [few, many].map(|count| work_of_a_tide(Limit::Players, count));
    assert!(full.packets <= 12 * tenth.packets && full.nodes <= 12 * tenth.nodes);
    let per_pair = |work: &Work, players: usize| {
        (work.allocations + work.items_read) as f64 / players.pow(2) as f64
    };
    assert!(per_pair(&full, many) <= per_pair(&tenth, few));
}
