//! What the tests share.

use driftlands_rules::{
    Docking, DockingEvent, DockingId, Ending, EntityId, EventKind, Finding, Game, HostOptions,
    Order, PlayerId, Point, Refusal, Sources, Turn, World,
    defs::{Cells, Config, PoolEntry, Template},
    harness::{Harness, MachineId, sample_definitions},
};
use proptest::test_runner::{Config as Cases, RngSeed};
use serde::{Deserialize, Serialize};

pub const HOST: MachineId = MachineId::HOST;
pub const HOST_PLAYER: PlayerId = PlayerId(1);
pub const GUEST_PLAYER: PlayerId = PlayerId(2);

/// The instants of the sample's first docking at socket 0.
pub const PRELOAD_MS: u64 = 1_000;
pub const DOCK_MS: u64 = 6_000;
pub const CLOSE_MS: u64 = 16_000;
pub const EVICT_MS: u64 = 18_000;
pub const PERIOD_MS: u64 = 20_000;
pub const FIRST: DockingId = DockingId {
    socket: 0,
    cycle: 0,
    epoch: 0,
};
pub const SECOND: DockingId = DockingId { cycle: 1, ..FIRST };

/// A whole docking on a client that was ready.
pub const CLIENT_LIFE: [&str; 7] = [
    "PreloadStarted",
    "LandNetSpawned",
    "LandActivated",
    "SoftClosed",
    "LandNetDespawned",
    "LandTornDown",
    "Released",
];

pub type Play = Harness<Probe>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Command {
    Mark(u32),
    Harvest(u16),
    Kill(EntityId),
    MoveEnemy(EntityId, Point),
    Snap(Point),
    Publish(u64, Option<String>),
    SetPool(Vec<(String, u32)>),
}

/// A game that does what it is told, and remembers its marks.
#[derive(Debug, Default)]
pub struct Probe {
    pub marks: Vec<(PlayerId, u32)>,
    pub joined: Vec<PlayerId>,
    /// How many entities there were at each mark.
    pub entities_seen: Vec<usize>,
}

/// Refuses a command that the world did not carry out.
fn require(done: bool) -> Result<(), Refusal> {
    if done {
        Ok(())
    } else {
        Err(Refusal::Game("no".into()))
    }
}

impl Game for Probe {
    type Command = Command;
    type Replicated = String;
    type Saved = Vec<(PlayerId, u32)>;

    fn resolve(
        &mut self,
        turn: &mut Turn<Self>,
        order: &Order,
        command: Command,
    ) -> Result<(), Refusal> {
        match command {
            Command::Mark(mark) => {
                self.marks.push((order.player, mark));
                self.entities_seen.push(turn.world().entities().len());
            }
            Command::Harvest(index) => _ = turn.harvest(order, index, 1.5)?,
            Command::Kill(id) => turn.kill_enemy(id)?,
            Command::MoveEnemy(id, to) => require(turn.move_entity(id, to))?,
            Command::Snap(to) => require(turn.snap(order.player, to))?,
            Command::Publish(key, value) => turn.replicate(key, value.as_ref()),
            Command::SetPool(pool) => {
                let pool = pool
                    .into_iter()
                    .map(|(id, weight)| PoolEntry::new(id.into(), weight))
                    .collect();
                turn.set_pool(pool)
                    .map_err(|findings| Refusal::Game(findings[0].rule.clone()))?;
            }
        }
        Ok(())
    }

    fn joined(&mut self, _: &mut Turn<Self>, player: PlayerId) {
        self.joined.push(player);
    }

    fn save(&self) -> Self::Saved {
        self.marks.clone()
    }

    fn restore(&mut self, marks: Self::Saved) {
        self.marks = marks;
    }
}

/// A host alone on the sample, edited.
pub fn solo_with(edit: impl FnOnce(&mut Config)) -> Play {
    Harness::new(
        sample_definitions(edit),
        Probe::default(),
        &HostOptions::new(1, Some(HOST_PLAYER)),
    )
}

/// A host alone, with one socket.
pub fn solo() -> Play {
    solo_with(|config| config.sockets.truncate(1))
}

/// A host and a guest with no latency, on the sample, edited.
pub fn pair_with(edit: impl FnOnce(&mut Config)) -> (Play, MachineId) {
    let mut play = solo_with(edit);
    let guest = play.join(GUEST_PLAYER);
    (play, guest)
}

/// A host and a guest with no latency, with one socket.
pub fn pair() -> (Play, MachineId) {
    pair_with(|config| config.sockets.truncate(1))
}

/// Leaves `sockets` sockets, and only `template` in the pool.
pub fn only(template: &str, sockets: usize) -> impl FnOnce(&mut Config) {
    move |config| {
        config.sockets.truncate(sockets);
        config.pool = vec![PoolEntry::new(template.into(), 1)];
    }
}

/// The cells of the land `id`, to edit.
pub fn cells_of<'a>(sources: &'a mut Sources, id: &str) -> &'a mut Cells {
    sources.lands.get_mut(id).unwrap().cells.as_mut().unwrap()
}

/// The template of the land `id`, to edit.
pub fn template_of<'a>(sources: &'a mut Sources, id: &str) -> &'a mut Template {
    let land = sources.lands.get_mut(id).unwrap();
    land.template.as_mut().unwrap()
}

pub fn pool_of(template: &str) -> Command {
    Command::SetPool(vec![(template.into(), 1)])
}

pub fn world(play: &Play, id: MachineId) -> &World {
    play.machine(id).world()
}

pub fn docking(play: &Play, socket: u8, cycle: u64) -> Docking {
    world(play, HOST).schedule().docking(socket, cycle).unwrap()
}

/// The names of one docking's events on one machine.
pub fn life(play: &Play, id: MachineId, docking: DockingId) -> Vec<&'static str> {
    play.engine(id)
        .events()
        .iter()
        .filter(|event| event.docking == docking)
        .map(|event| event.kind.name())
        .collect()
}

#[track_caller]
pub fn event<'a>(
    play: &'a Play,
    id: MachineId,
    docking: DockingId,
    name: &str,
) -> &'a DockingEvent {
    play.engine(id)
        .events()
        .iter()
        .find(|event| event.docking == docking && event.kind.name() == name)
        .expect(name)
}

/// The layout hash and the lateness of an activation.
#[track_caller]
pub fn activation(play: &Play, id: MachineId, docking: DockingId) -> (u64, u64) {
    let EventKind::LandActivated {
        layout_hash,
        late_ms,
    } = event(play, id, docking, "LandActivated").kind
    else {
        unreachable!()
    };
    (layout_hash, late_ms)
}

/// Walks a player to node `index` of the land at socket 0.
pub fn walk_to_node(play: &mut Play, id: MachineId, index: usize) -> Point {
    let at = world(play, HOST)
        .land_at_socket(0)
        .unwrap()
        .node_position(index)
        .unwrap();
    play.engine_mut(id).body = at;
    at
}

pub fn deposit(play: &Play, socket: usize) -> Point {
    play.definitions().config().sockets[socket].deposit.centre()
}

#[track_caller]
pub fn failure(play: &Harness<impl Game>, id: MachineId) -> &Finding {
    match play.machine(id).ending() {
        Some(Ending::Failed(finding)) => finding,
        other => panic!("{id:?} has not failed: {other:?}"),
    }
}

#[track_caller]
pub fn assert_all_zero(play: &Play) {
    for id in play.machines() {
        assert!(
            play.ledger(id).is_zero(),
            "{id:?} holds {:?}",
            play.ledger(id)
        );
    }
}

/// The same `cases` cases in every run, with no file written.
pub fn seeded(cases: u32) -> Cases {
    Cases {
        cases,
        rng_seed: RngSeed::Fixed(0xD21F7),
        failure_persistence: None,
        ..Cases::default()
    }
}
