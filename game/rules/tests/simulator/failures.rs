//! Commands that change all that they can, and then fail. No invariant may notice them.

use crate::{
    game::GatheringGame,
    session::{Member, Play},
    things::{GOLD, OPEN},
};
use driftlands_rules::{defs::PoolEntry, prelude::*};
use serde::{Deserialize, Serialize};
use std::panic;

/// Only a command that fails sets or sends it.
const TRACE: Key<u8> = Key::new("trace");
const TRACE_WEIGHT: u32 = 999;
const TRACE_LOOK: u8 = 99;
const TRACE_PLACE: Point = Point::new(-3.25, 3.25);
pub const ON_PURPOSE: &str = "on purpose";

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Failure {
    Refuse,
    Panic,
    Misread,
}

pub fn fail(
    turn: &mut Turn<GatheringGame>,
    order: &Order,
    failure: Failure,
) -> Result<(), Refusal> {
    for index in 0..3 {
        _ = turn.harvest(order, index, f32::INFINITY);
    }
    for entity in turn.world().entities().to_vec() {
        turn.set_look(entity.id, TRACE_LOOK);
        turn.move_entity(entity.id, TRACE_PLACE);
        _ = turn.kill_enemy(entity.id);
        turn.despawn(entity.id);
    }
    for object in turn.world().objects(order.land) {
        _ = turn.set_solid(object.id(), !object.is_solid());
        turn.remove(object.id(), OPEN);
    }
    let phantom = turn.spawn(Spawn::new("phantom", None, TRACE_PLACE).saved())?;
    turn.set(phantom, TRACE, &1)?;
    turn.set(order.player, GOLD, &u64::MAX)?;
    turn.snap(order.player, TRACE_PLACE);
    turn.send_to_all(TRACE, &1)?;
    turn.set_pool(vec![PoolEntry::new("crag".into(), TRACE_WEIGHT)])
        .unwrap();
    match failure {
        Failure::Refuse => Err(Refusal::Spent),
        // Unlike `panic!`, this prints nothing.
        Failure::Panic => panic::resume_unwind(Box::new(ON_PURPOSE)),
        Failure::Misread => {
            turn.world().value(phantom, Key::<String>::new("trace"));
            Ok(())
        }
    }
}

/// Looks for the traces that no other invariant would see. Those see loot, kills, doors and messages.
pub fn check_no_trace(world: &World) {
    for entity in world.entities() {
        let is_trace = world.kind_of(entity.id) == Some("phantom")
            || entity.pose.at == TRACE_PLACE
            || entity.pose.look == TRACE_LOOK;
        assert!(!is_trace, "no trace: {entity:?}");
    }
    let sockets = &world.schedule().plan().sockets;
    let mut pooled = sockets.iter().flat_map(|socket| &socket.pool);
    assert!(pooled.all(|it| it.weight != TRACE_WEIGHT), "no trace: pool");
}

/// Checks that each ticket of `member` has had one outcome, which is true if it was confirmed.
pub fn check_outcomes(play: &Play, member: &Member) {
    let mut outcomes = play.engine(member.id).outcomes().to_vec();
    outcomes.sort_by_key(|outcome| outcome.ticket);
    let tickets = outcomes.iter().map(|outcome| outcome.ticket);
    assert!(
        tickets.eq(member.tickets.iter().copied()),
        "outcomes: {:?} has {outcomes:?} for {:?}",
        member.id,
        member.tickets
    );
    for (number, outcome) in (1..).zip(outcomes) {
        let is_done = play
            .host()
            .game()
            .done
            .contains(&(member.id.peer().0, number));
        assert!(
            outcome.result.is_ok() == is_done || outcome.result == Err(Refusal::Unconfirmed),
            "outcomes: {:?} has {outcome:?}",
            member.id
        );
    }
}
