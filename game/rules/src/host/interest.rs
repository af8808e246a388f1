//! Interest management: whose positions one client is sent in each round.
//!
//! What is on its player's island or within their sight is near, and goes in every round while it
//! changes. Near entities at rest take turns, and distant ones take slower turns.

use crate::{Entity, EntityId, EntityKind, Point, Pose, protocol::POSITION_INTERVAL_MS};
use std::{mem, ops::Range};

/// A world of so few entities fits one packet, and is sent whole.
const SMALL_WORLD: usize = 28;
/// The rounds in which every distant entity has a turn. It leaves slack within the promised 5 s.
const FAR_ROUNDS: u32 = 45;
/// So many consecutive ids share a turn, because they pack well together.
const IDS_PER_TURN: u32 = 32;
/// The most turns that one round makes up for after a long tick.
const MOST_TURNS_PER_ROUND: u64 = 5;
/// For how many rounds an entity is still sent after it was near, so that it is seen to go.
const LINGER_ROUNDS: u8 = 5;
/// In how many rounds a near entity's new pose is sent. No position is acknowledged, so it is these
/// repeats that carry the last one over a link that loses some.
const SENDS_PER_CHANGE: u8 = 6;
/// The most changed entities in one round. Any more take turns, so that a round fits the transport's
/// buffer.
const MOST_CHANGED: usize = 1_400;
/// The rounds in which every near entity at rest can have a turn. Those turns are the retry for a
/// client that had no ground for it yet. Each divides [`FAR_ROUNDS`], so they include its far turn.
const RESTING_ROUNDS: [u32; 5] = [1, 3, 5, 9, 15];
/// The quickest of those is used that sends at most so many in a round.
const RESTING_PER_ROUND: usize = 72;

/// Consecutive entities that share an island and a turn. A round passes over a far group whole.
#[derive(Debug)]
pub(super) struct Group {
    /// Their places in the world's list.
    members: Range<usize>,
    /// The corners of the rectangle around them.
    low: Point,
    high: Point,
}

impl Group {
    /// Splits the world's `entities`, once for all the rounds of a tick.
    pub fn split(entities: &[Entity]) -> Vec<Self> {
        let are_together = |one: &Entity, other: &Entity| {
            one.id.0 / IDS_PER_TURN == other.id.0 / IDS_PER_TURN && one.pose.on == other.pose.on
        };
        let mut groups = Vec::new();
        let mut start = 0;
        for members in entities.chunk_by(are_together) {
            let (low, high) = Point::corners_around(members.iter().map(|entity| entity.pose.at));
            groups.push(Self {
                members: start..start + members.len(),
                low,
                high,
            });
            start += members.len();
        }
        groups
    }

    fn is_in_sight(&self, viewer: Point, sight_cells: f32) -> bool {
        let nearest = Point::new(
            viewer.x.max(self.low.x).min(self.high.x),
            viewer.y.max(self.low.y).min(self.high.y),
        );
        is_in_sight(nearest, viewer, sight_cells)
    }
}

/// An entity that is near or was lately, as it was in the last round.
#[derive(Clone, Copy, Debug)]
struct Near {
    id: EntityId,
    at: Point,
    snaps: u32,
    look: u8,
    /// For how many more rounds it counts as near.
    rounds_left: u8,
    /// How many more times this pose is sent before the entity counts as at rest.
    sends_left: u8,
}

impl Near {
    fn new(entity: &Entity, last: Option<Self>, rounds_left: u8) -> Self {
        let Pose {
            at, snaps, look, ..
        } = entity.pose;
        let same = last.filter(|last| last.at == at && last.snaps == snaps && last.look == look);
        Self {
            id: entity.id,
            at,
            snaps,
            look,
            rounds_left,
            sends_left: same.map_or(SENDS_PER_CHANGE, |same| same.sends_left),
        }
    }
}

/// The entities to send in one round. Each list is in the order of ids.
#[derive(Debug, Default)]
pub(super) struct Chosen<'a> {
    /// Those that are near, and have moved since the last round.
    pub moving: Vec<&'a Entity>,
    pub others: Vec<&'a Entity>,
}

#[derive(Debug, Default)]
pub(super) struct Interest {
    /// The host's time at the last round.
    pub last_round_ms: Option<u64>,
    /// How far this client's rounds are ahead of the first client's.
    lead_ms: u64,
    next_turn: u32,
    /// In the order of ids.
    near: Vec<Near>,
    /// How many of them had a change to send in the last round.
    changed_count: usize,
    /// With which of those the next round starts, if they do not all fit.
    changed_start: usize,
}

impl Interest {
    /// For a host that has `others` other players. Clients have their rounds at different moments,
    /// so that no one tick has all the work.
    pub fn new(others: usize) -> Self {
        Self {
            // 37 shares no factor with the interval, so the moments spread evenly.
            lead_ms: others.saturating_sub(1) as u64 * 37 % POSITION_INTERVAL_MS,
            ..Self::default()
        }
    }

    pub fn is_round_due(&self, live_ms: u64) -> bool {
        self.last_round_ms
            .is_none_or(|last_ms| self.round_at(last_ms) < self.round_at(live_ms))
    }

    fn round_at(&self, live_ms: u64) -> u64 {
        (live_ms + self.lead_ms) / POSITION_INTERVAL_MS
    }

    /// Starts a round, and gives the entities to send in it. `entities` are in the order of ids.
    pub fn choose<'a>(
        &mut self,
        entities: &'a [Entity],
        groups: &[Group],
        viewer: &Entity,
        sight_cells: f32,
        live_ms: u64,
    ) -> Chosen<'a> {
        let last_ms = self.last_round_ms.replace(live_ms).unwrap_or(live_ms);
        let rounds = self.round_at(live_ms) - self.round_at(last_ms);
        let turns = rounds.clamp(1, MOST_TURNS_PER_ROUND) as u32;
        let first_turn = self.next_turn;
        self.next_turn = (first_turn + turns) % FAR_ROUNDS;
        let has_turn = |id: EntityId, every_rounds: u32| {
            (id.0 / IDS_PER_TURN + FAR_ROUNDS - first_turn) % every_rounds < turns
        };

        let resting_rounds = resting_rounds(self.near.len() - self.changed_count);
        let places = mem::take(&mut self.changed_count).max(MOST_CHANGED);
        let first_place = self.changed_start % places;
        self.changed_start = (first_place + MOST_CHANGED) % places;
        let fits =
            |place: usize| place < places && (place + places - first_place) % places < MOST_CHANGED;
        let was_near = mem::take(&mut self.near);
        self.near.reserve(was_near.len());
        let mut was_near = was_near.as_slice();

        let is_small_world = entities.len() <= SMALL_WORLD;
        let mut chosen = Chosen::default();
        for group in groups {
            let members = &entities[group.members.clone()];
            let has_far_turn = has_turn(members[0].id, FAR_ROUNDS);
            let all_are_near = is_small_world || members[0].pose.on == viewer.pose.on;
            let last_id = members[members.len() - 1].id;
            let some_were_near = was_near.first().is_some_and(|near| near.id <= last_id);
            let is_of_interest = has_far_turn
                || all_are_near
                || some_were_near
                || group.is_in_sight(viewer.pose.at, sight_cells);
            if !is_of_interest {
                continue;
            }
            let has_resting_turn = has_turn(members[0].id, resting_rounds);
            for entity in members.iter().filter(|entity| entity.id != viewer.id) {
                let last = take_up_to(entity.id, &mut was_near);
                let mut rounds_left = last.map_or(0, |last| last.rounds_left - 1);
                if all_are_near || is_in_sight(entity.pose.at, viewer.pose.at, sight_cells) {
                    rounds_left = LINGER_ROUNDS;
                }
                if rounds_left == 0 {
                    if has_far_turn {
                        chosen.others.push(entity);
                    }
                    continue;
                }

                let mut near = Near::new(entity, last, rounds_left);
                let mut is_due = has_resting_turn;
                if near.sends_left > 0 {
                    is_due = has_far_turn || fits(self.changed_count);
                    near.sends_left -= u8::from(is_due);
                    self.changed_count += 1;
                }
                // A player's poses also tell the time of their machine.
                is_due |= matches!(entity.kind, EntityKind::Player(_));
                self.near.push(near);
                if is_due && last.is_some_and(|last| last.at != near.at) {
                    chosen.moving.push(entity);
                } else if is_due {
                    chosen.others.push(entity);
                }
            }
        }
        chosen
    }
}

/// In how many rounds each of `count` near entities at rest has a turn.
fn resting_rounds(count: usize) -> u32 {
    let [quicker @ .., slowest] = RESTING_ROUNDS;
    let is_enough = |rounds: &u32| count <= *rounds as usize * RESTING_PER_ROUND;
    quicker.into_iter().find(is_enough).unwrap_or(slowest)
}

/// Takes all up to `id` off the list, and gives its entry if it has one.
fn take_up_to(id: EntityId, was_near: &mut &[Near]) -> Option<Near> {
    while let [near, rest @ ..] = *was_near
        && near.id <= id
    {
        *was_near = rest;
        if near.id == id {
            return Some(*near);
        }
    }
    None
}

fn is_in_sight(point: Point, viewer: Point, sight_cells: f32) -> bool {
    let apart = point - viewer;
    apart.x * apart.x + apart.y * apart.y <= sight_cells * sight_cells
}
