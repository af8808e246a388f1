//! The invariants of the host's world, and of the clients against it.

use crate::{
    faults::GUESTS,
    game::{GatheringGame, Records},
    run::{Memory, Tally},
    session::{HOST, Member, Session},
    thing_invariants,
};
use driftlands_rules::{Entity, EntityKind, Game, Land, Pose, Refusal, World};

/// The frames at rest, which together last the 5 s within which every position is heard.
pub const FAR_FRAMES: u64 = 13;

/// Call after a frame in which the host ticked.
pub fn check(session: &Session, memory: &Memory) {
    let world = session.play.machine(HOST).world();
    let records = &session.play.host().game().records;
    check_tide(world);
    crate::pacing::check(world);
    thing_invariants::check_host(world, session.play.host().game());
    for land in world.lands() {
        assert!(
            memory.known.contains(&land.docking().template),
            "known: {:?} is not",
            land.docking()
        );
        check_loot(world, land, records);
        check_enemies(world, land, records);
    }
    for entity in world
        .entities()
        .iter()
        .filter(|entity| matches!(entity.kind, EntityKind::Player(_)))
    {
        let is_open = |id| world.land(id).is_some_and(|land| !land.is_closed());
        assert!(
            entity.pose.on.is_none_or(is_open),
            "deposits: {entity:?} was left on a land that has closed"
        );
    }
    for member in session
        .members
        .iter()
        .filter(|member| session.is_live(member.id))
    {
        check_snaps(session, member);
        if member.id != HOST && is_in_step(session, member) {
            check_agreement(session, member);
            let client = session.play.machine(member.id).world();
            thing_invariants::check_agreement(world, client, member.player.unwrap());
        }
    }
}

/// Call once nothing has gone wrong, and no player has moved, for a while. `recent` has the host's
/// entities at each of the last [`FAR_FRAMES`].
pub fn check_at_rest(session: &Session, recent: &[Entity], tally: &mut Tally) {
    let play = &session.play;
    let world = session.play.machine(HOST).world();
    for Member {
        id, tickets, watch, ..
    } in session
        .members
        .iter()
        .filter(|member| is_in_step(session, member))
    {
        let machine = play.machine(*id);
        let engine = play.engine(*id);
        thing_invariants::check_chart(machine.world(), &play.host().game().records.things);
        let resolved = play
            .host()
            .game()
            .resolved
            .get(&id.peer().0)
            .map_or(0, Vec::len);
        let refused = engine
            .refusals()
            .iter()
            .filter(|refusal| {
                !matches!(
                    refusal,
                    Refusal::Game(_) | Refusal::Panicked | Refusal::UnreadableValue(_)
                )
            })
            .count();
        assert_eq!(
            resolved + refused,
            tickets.len(),
            "commands: not each of {id:?} was answered once"
        );

        for land in world.lands() {
            let is_new = watch.is_new(land.id());
            assert!(
                is_new || watch.history(land.id()).is_activated(),
                "at rest: {id:?} shows water for {land:?}"
            );
        }
        for entity in world.entities() {
            if machine.local_entity() == Some(entity.id) {
                assert_eq!(
                    engine.body, entity.pose.at,
                    "at rest: the body of {id:?} is not at its record"
                );
                continue;
            }
            let placed = engine.placed(entity.id);
            let viewer = machine.local_entity().and_then(|me| world.entity(me));
            if *id == HOST || viewer.is_some_and(|viewer| is_near(viewer, entity)) {
                assert!(
                    !watch.was_serving(entity.pose.on, 1) || is_placed_at(placed, entity),
                    "at rest: {id:?} has {placed:?} for {entity:?}"
                );
                continue;
            }
            let history: Vec<_> = recent.iter().filter(|old| old.id == entity.id).collect();
            if history.len() == FAR_FRAMES as usize && watch.was_serving(entity.pose.on, FAR_FRAMES)
            {
                assert!(
                    history.iter().any(|old| is_placed_at(placed, old)),
                    "distance: {id:?} has not heard of {entity:?} for 5 s"
                );
                tally.add(
                    "distant entities seen late",
                    usize::from(!is_placed_at(placed, entity)),
                );
            }
        }
    }
}

/// Call at rest, in the frame after a save.
pub fn check_no_ticket_waits(session: &Session) {
    for member in &session.members {
        let outcomes = session.play.engine(member.id).outcomes();
        assert!(
            outcomes.len() == member.tickets.len() || !is_in_step(session, member),
            "outcomes: {:?} still waits",
            member.id
        );
    }
}

fn is_near(viewer: &Entity, entity: &Entity) -> bool {
    viewer.pose.on == entity.pose.on
        || viewer.pose.at.distance(entity.pose.at) < GatheringGame::SIGHT_CELLS - 0.01
}

/// A crowd's positions are rounded.
fn is_placed_at(placed: Option<Pose>, entity: &Entity) -> bool {
    placed.is_some_and(|mut placed| {
        let is_close = placed.at.distance(entity.pose.at) < 0.01;
        placed.at = entity.pose.at;
        is_close && placed == entity.pose
    })
}

/// Whether a machine has had all that the host has sent it.
fn is_in_step(session: &Session, member: &Member) -> bool {
    session.is_live(member.id)
        && !session.play.is_stalled(member.id)
        && session.play.is_caught_up(member.id)
}

fn check_tide(world: &World) {
    let now_ms = world.now_ms();
    for socket in world.schedule().sockets() {
        let due = world
            .schedule()
            .upcoming(socket, now_ms)
            .next()
            .filter(|docking| docking.dock_ms <= now_ms);
        let due = due
            .as_ref()
            .map(|docking| (docking, docking.close_ms <= now_ms));
        let found = world
            .land_at_socket(socket)
            .map(|land| (land.docking(), land.is_closed()));
        assert_eq!(found, due, "LandNet: socket {socket} at {now_ms} ms");
    }
}

fn check_loot(world: &World, land: &Land, records: &Records) {
    for (index, (node, left)) in (0..).zip(land.instance().nodes.iter().zip(land.swings())) {
        let lost = world.definitions().config().bands[node.band as usize].swings - left;
        let looted = records
            .yields
            .get(&(land.id(), index))
            .copied()
            .unwrap_or(0);
        assert_eq!(looted, lost, "loot: node {index} of {:?}", land.id());
    }
}

fn check_enemies(world: &World, land: &Land, records: &Records) {
    let is_alive_here = |entity: &&Entity| {
        !entity.dying
            && matches!(entity.kind, EntityKind::Enemy { land: own, .. } if own == land.id())
    };
    let alive = world.entities().iter().filter(is_alive_here).count();
    let beaten = records
        .kills
        .range((land.id(), 0)..=(land.id(), u16::MAX))
        .count();
    assert_eq!(
        alive + beaten,
        land.instance().enemies.len(),
        "enemies: {beaten} were beaten on {:?}",
        land.id()
    );
}

/// Until a body has followed its last snap, nothing that it reports moves the host's record.
fn check_snaps(session: &Session, member: &Member) {
    let host = session.play.machine(HOST).world();
    let machine = session.play.machine(member.id);
    let Some(record) = machine.local_entity().and_then(|me| host.entity(me)) else {
        return;
    };
    assert_eq!(
        Some(record.kind),
        member.player.map(EntityKind::Player),
        "agreement: {:?} is another",
        member.id
    );
    let own = machine.world().entity(record.id).unwrap();
    if machine.pending_snap().is_some() || own.pose.snaps != record.pose.snaps {
        let mut deposits = host
            .definitions()
            .config()
            .sockets
            .iter()
            .map(|socket| socket.deposit.centre());
        assert!(
            deposits.any(|at| at == record.pose.at),
            "snaps: an older position moved {record:?}"
        );
    }
}

fn check_agreement(session: &Session, &Member { id, .. }: &Member) {
    let [ours, theirs] = [HOST, id].map(|id| session.play.machine(id).world());
    let lands = |world| {
        World::lands(world)
            .iter()
            .map(|land| (land.docking(), land.is_closed(), land.swings()))
    };
    let entities = |world| {
        World::entities(world)
            .iter()
            .map(|entity| (entity.id, entity.kind, entity.dying))
    };
    let loot = |world| (0..=GUESTS).map(move |key| World::replicated::<u64>(world, key));
    assert!(
        lands(theirs).eq(lands(ours)),
        "agreement: {id:?} has {:?}, not {:?}",
        theirs.lands(),
        ours.lands()
    );
    assert!(
        entities(theirs).eq(entities(ours)),
        "agreement: {id:?} has {:?}",
        theirs.entities()
    );
    assert!(loot(theirs).eq(loot(ours)), "agreement: the loot on {id:?}");
    assert_eq!(
        theirs.schedule(),
        ours.schedule(),
        "agreement: the schedule on {id:?}"
    );
    assert_eq!(
        theirs.known_templates(),
        ours.known_templates(),
        "agreement: known templates on {id:?}"
    );
}
