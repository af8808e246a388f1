//! Areas, dice and timers, with a record of each that is kept apart from the library's.

use crate::run::Tally;
use driftlands_rules::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

const ALARM: Timer = Timer::new("alarm");

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Holder {
    Player(PlayerId),
    Land(DockingId),
}

impl Holder {
    fn of(order: &Order) -> Self {
        order.land.map_or(Self::Player(order.player), Self::Land)
    }

    fn owner(self) -> Owner {
        match self {
            Self::Player(player) => player.into(),
            Self::Land(land) => land.into(),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ClockworkRecords {
    inside: BTreeSet<(PlayerId, ObjectId)>,
    /// When each alarm is due, in playing time.
    alarms: BTreeMap<Holder, u64>,
    last_alarm_ms: u64,
    /// What a command rolled before it failed.
    undone_roll: Option<u64>,
    entries: usize,
    fired: usize,
    repeated_rolls: usize,
}

impl ClockworkRecords {
    pub fn before_failing(&mut self, turn: &mut Turn<impl Game>, order: &Order) {
        self.undone_roll = Some(self.roll(turn));
        turn.cancel_timer(order.player, ALARM);
        turn.start_timer(Holder::of(order).owner(), ALARM, 1)
            .unwrap();
    }

    pub fn after_command(&mut self, turn: &mut Turn<impl Game>, order: &Order) {
        let holder = Holder::of(order);
        let ms = self.roll(turn);
        let due_ms = turn.world().playing_ms() + ms;
        if turn.cool_down(holder.owner(), ALARM, ms).is_ok() {
            let running = self.alarms.insert(holder, due_ms);
            assert_eq!(running, None, "timers: {holder:?} did not cool down");
        }
    }

    fn roll(&mut self, turn: &mut Turn<impl Game>) -> u64 {
        let roll = turn.roll(1..4_000);
        if let Some(undone) = self.undone_roll.take() {
            assert_eq!(roll, undone, "dice: a failed command used up a roll");
            self.repeated_rolls += 1;
        }
        roll
    }

    pub fn timer(&mut self, world: &World, owner: Owner) {
        let mut own = self.alarms.extract_if(.., |it, _| it.owner() == owner);
        let (_, due_ms) = own.next().expect("timers: one fired that was not running");
        assert!(
            (self.last_alarm_ms..=world.playing_ms()).contains(&due_ms),
            "timers: that of {owner:?} fired early, or out of order"
        );
        self.last_alarm_ms = due_ms;
        self.fired += 1;
    }

    pub fn entered(&mut self, player: PlayerId, object: ObjectId) {
        let is_new = self.inside.insert((player, object));
        assert!(is_new, "areas: {player:?} entered {object:?} twice");
        self.entries += 1;
    }

    pub fn exited(&mut self, player: PlayerId, object: ObjectId) {
        let was_inside = self.inside.remove(&(player, object));
        assert!(was_inside, "areas: {player:?} was not in {object:?}");
    }

    /// Call it in the game's tick. No timer fires in a session's first.
    pub fn check(&mut self, world: &World, is_first_tick: bool) {
        self.alarms.retain(|holder, _| match holder {
            Holder::Land(land) => world.land(*land).is_some(),
            Holder::Player(_) => true,
        });
        for (holder, due_ms) in &self.alarms {
            let left_ms = due_ms.saturating_sub(world.playing_ms());
            assert!(left_ms > 0 || is_first_tick, "timers: {holder:?} is late");
            let shown_ms = world.time_left_ms(holder.owner(), ALARM);
            assert_eq!(shown_ms, Some(left_ms), "timers: that of {holder:?}");
        }

        for &(player, object) in &self.inside {
            let land = object.land().map(|land| world.land(land));
            let is_open = land.is_none_or(|land| land.is_some_and(|land| !land.is_closed()));
            assert!(
                is_open && world.player(player).is_some(),
                "areas: {player:?} never exited {object:?}"
            );
        }
        for body in world.entities() {
            if let EntityKind::Player(player) = body.kind
                && let Some(lair) = world.object(ObjectId::new(body.pose.on, "lair"))
            {
                let is_inside = self.inside.contains(&(player, lair.id()));
                assert_eq!(is_inside, lair.contains(body.pose.at), "areas: {body:?}");
            }
        }
    }

    pub fn add_to(&self, tally: &mut Tally) {
        tally.add("entered areas", self.entries);
        tally.add("fired timers", self.fired);
        tally.add("rolls that were taken back", self.repeated_rolls);
    }
}
