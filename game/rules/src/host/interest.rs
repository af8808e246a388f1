//! Interest management: whose positions one client is sent in each round.
//!
//! What is on its player's island or within their sight goes in every round. The rest take turns.

use crate::{Entity, EntityId, EntityKind, Point, protocol::POSITION_INTERVAL_MS};
use std::{iter::Peekable, mem, ops::Range, vec};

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
/// The most near entities in one round. Any more take turns, so that a round fits the transport's
/// buffer.
const MOST_NEAR: usize = 1_400;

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

#[derive(Debug, Default)]
pub(super) struct Interest {
    /// The host's time at the last round.
    pub last_round_ms: Option<u64>,
    /// How far this client's rounds are ahead of the first client's.
    lead_ms: u64,
    next_turn: u32,
    /// The entities that are near or were lately, by id, each with the rounds that it has left.
    near: Vec<(EntityId, u8)>,
    /// Where in `near` the next round starts, if they do not all fit.
    near_start: usize,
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

    /// Starts a round, and gives the entities to send in it. Both lists are in the order of ids.
    pub fn choose<'a>(
        &mut self,
        entities: &'a [Entity],
        groups: &[Group],
        viewer: &Entity,
        sight_cells: f32,
        live_ms: u64,
    ) -> Vec<&'a Entity> {
        let last_ms = self.last_round_ms.replace(live_ms).unwrap_or(live_ms);
        let rounds = self.round_at(live_ms) - self.round_at(last_ms);
        let turns = rounds.clamp(1, MOST_TURNS_PER_ROUND) as u32;
        let first_turn = self.next_turn;
        self.next_turn = (first_turn + turns) % FAR_ROUNDS;
        let has_turn =
            |id: EntityId| (id.0 / IDS_PER_TURN + FAR_ROUNDS - first_turn) % FAR_ROUNDS < turns;

        let was_near = mem::take(&mut self.near);
        self.near.reserve(was_near.len());
        let near_count = was_near.len().max(MOST_NEAR);
        let near_start = self.near_start % near_count;
        self.near_start = (near_start + MOST_NEAR) % near_count;
        let mut was_near = was_near.into_iter().peekable();

        let is_small_world = entities.len() <= SMALL_WORLD;
        let mut chosen = Vec::new();
        for group in groups {
            let members = &entities[group.members.clone()];
            let group_has_turn = has_turn(members[0].id);
            let all_are_near = is_small_world || members[0].pose.on == viewer.pose.on;
            let last_id = members[members.len() - 1].id;
            let some_were_near = was_near.peek().is_some_and(|(id, _)| *id <= last_id);
            let is_of_interest = group_has_turn
                || all_are_near
                || some_were_near
                || group.is_in_sight(viewer.pose.at, sight_cells);
            if !is_of_interest {
                continue;
            }
            for entity in members {
                let mut rounds_left = rounds_left_of(entity.id, &mut was_near);
                if all_are_near || is_in_sight(entity.pose.at, viewer.pose.at, sight_cells) {
                    rounds_left = LINGER_ROUNDS;
                }
                let mut is_due = group_has_turn;
                if rounds_left > 0 {
                    let place = (self.near.len() + near_count - near_start) % near_count;
                    let fits = place < MOST_NEAR && self.near.len() < near_count;
                    is_due |= fits || matches!(entity.kind, EntityKind::Player(_));
                    self.near.push((entity.id, rounds_left));
                }
                if is_due && entity.id != viewer.id {
                    chosen.push(entity);
                }
            }
        }
        chosen
    }
}

/// For how many more rounds `id` is sent because it was near. It takes all up to `id` off the list.
fn rounds_left_of(id: EntityId, was_near: &mut Peekable<vec::IntoIter<(EntityId, u8)>>) -> u8 {
    while let Some((near_id, rounds)) = was_near.next_if(|(near_id, _)| *near_id <= id) {
        if near_id == id {
            return rounds - 1;
        }
    }
    0
}

fn is_in_sight(point: Point, viewer: Point, sight_cells: f32) -> bool {
    let apart = point - viewer;
    apart.x * apart.x + apart.y * apart.y <= sight_cells * sight_cells
}
