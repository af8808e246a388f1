//! One entity's walk toward a target. It keeps nothing between ticks but where the entity stands.

use super::{Range, crowd::Member, map::Map};
use crate::{Cell, Entity, Point, Side, World, grid::Bounds};

/// How far apart walkers of one kind keep, in cells.
const SPACING: f32 = 0.7;
/// The longest stride, in cells. A long tick is walked in several, so none jumps over anyone.
const STRIDE: f32 = 0.5;
/// The most strides in one call.
const MOST_STRIDES: usize = 4096;
/// A walker makes straight for a target that is this near, in cells, if nothing is between them.
const STRAIGHT_CELLS: f32 = 24.0;
/// The part of its speed at which a walker squeezes past one who is in its way.
const SQUEEZE: f32 = 0.3;
/// The most entities of one cell that a walker looks at, so that a heap of them is not quadratic.
const MOST_IN_CELL: usize = 12;
/// A queue that is longer than this, in cells, is taken to reach the target.
const LONGEST_QUEUE: usize = 12;

/// How [`Turn::walk_toward`](crate::Turn::walk_toward) has left an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walk {
    /// It is at the target. If it cannot stand there, because of something solid or another of its
    /// kind, it is next to it.
    Arrived,
    /// It is on its way, or waits behind others of its kind.
    Walking,
    /// It has not moved: no way leads to the target, or it is not an entity that can walk.
    NoWay,
}

impl World {
    /// Where `entity` is after walking up to `distance` cells toward `target`.
    pub(crate) fn walk(&self, entity: &Entity, target: Point, distance: f32) -> (Point, Walk) {
        let Some(own) = self.as_member(entity.id) else {
            return (entity.pose.at, Walk::NoWay);
        };
        let spawned = self.spawned.get(&entity.id);
        let walk = |map: Option<&mut Map>| {
            let mut walker = Walker {
                world: self,
                map,
                own,
                at: entity.pose.at,
                target,
            };
            let outcome = walker.walk(distance);
            (walker.at, outcome)
        };
        if spawned.is_some_and(|it| it.flying) {
            return walk(None);
        }
        let range = if spawned.is_some_and(|it| it.roaming) {
            self.range_from(entity.pose.on)
        } else {
            Range::Island(entity.pose.on)
        };
        self.with_map(range, |map| walk(Some(map)))
    }
}

struct Walker<'a, 'm> {
    world: &'a World,
    /// It is `None` for one that flies.
    map: Option<&'a mut Map<'m>>,
    own: Member,
    at: Point,
    target: Point,
}

impl Walker<'_, '_> {
    fn walk(&mut self, mut distance: f32) -> Walk {
        if !self.choose_reachable_target() {
            return Walk::NoWay;
        }
        for _ in 0..MOST_STRIDES {
            let Some(aim) = self.aim_from(self.at) else {
                return Walk::NoWay;
            };
            if distance <= 0.0 {
                break;
            }
            let mut length = distance.min(STRIDE);
            if self.at != aim {
                length = length.min(self.at.distance(aim));
            }
            distance -= length;
            let Some(to) = self.stride(aim, length) else {
                break;
            };
            self.at = to;
            if distance <= 0.0 {
                break;
            }
        }
        let is_beside_taken_target = self.at.distance(self.target) < 2.0 * SPACING + STRIDE
            && self.has_like_near(self.target)
            && self.is_clear(self.at, self.target);
        if self.at == self.target || is_beside_taken_target {
            Walk::Arrived
        } else {
            Walk::Walking
        }
    }

    /// Replaces a target that cannot be stood on by the middle of a cell beside it, if there is one.
    fn choose_reachable_target(&mut self) -> bool {
        let target = self.target;
        let Some(map) = &mut self.map else {
            return self.world.check_place(None, target, true).is_ok();
        };
        if map.can_stand(target) {
            return true;
        }
        let from = self.at.cell();
        let mut places = Side::ALL.map(|side| target.cell().toward(side));
        // The order does not depend on the walker, which could otherwise dither between two.
        places.sort_by_key(|&cell| (cell != from, cell.centre().distance(target).to_bits()));
        let mut places = places.into_iter();
        let place =
            places.find(|&it| map.can_stand(it.centre()) && map.next_cell(from, it).is_some());
        self.target = place.map_or(target, Cell::centre);
        place.is_some()
    }

    /// The point to walk straight toward from `from`.
    fn aim_from(&mut self, from: Point) -> Option<Point> {
        let Some(map) = &mut self.map else {
            return Some(self.target);
        };
        if from.distance(self.target) <= STRAIGHT_CELLS && map.is_clear(from, self.target) {
            return Some(self.target);
        }
        Some(map.next_cell(from.cell(), self.target.cell())?.centre())
    }

    /// Where a stride of `length` toward `aim` ends, or `None` if the walker stands still.
    fn stride(&mut self, aim: Point, length: f32) -> Option<Point> {
        let at = self.at;
        let heading = (aim - at).unit();
        let ahead = if length >= at.distance(aim) {
            aim
        } else {
            at + heading * length
        };
        let likes: Vec<Member> = self.likes_near(at, SPACING + length).collect();
        let bumps = |like: &Member, to: Point| {
            let apart = like.at.distance(to);
            apart < SPACING && apart < like.at.distance(at)
        };
        let distance = |like: &Member| like.at.distance(at);
        let blockers = likes.iter().filter(|like| bumps(like, ahead));
        let blocker = blockers.min_by(|one, other| distance(one).total_cmp(&distance(other)));
        if blocker.is_none() && ahead != at {
            return Some(self.on_ground(ahead, length));
        }

        if let Some(blocker) = blocker
            && blocker.at.distance(self.target) >= SPACING / 2.0
        {
            let away = (at - blocker.at).unit();
            let mut round = Point::new(-away.y, away.x);
            if round.x * heading.x + round.y * heading.y < 0.0 {
                round = round * -1.0;
            }
            let to = at + (round + away * 0.05).unit() * length;
            if !likes.iter().any(|like| bumps(like, to)) && self.is_clear(at, to) {
                return Some(to);
            }
            // Without this, one who stands in a doorway would shut it.
            if !self.is_in_queue(aim) {
                let length = length * SQUEEZE;
                return Some(self.on_ground(at + heading * length, length));
            }
        }
        self.make_room(&likes, length)
    }

    /// Gives `to`, which is on the way. If rounding has put it past the corner of an obstacle, it
    /// gives a point toward the middle of the walker's cell.
    fn on_ground(&mut self, to: Point, length: f32) -> Point {
        let at = self.at;
        let Some(map) = &mut self.map else {
            return to;
        };
        if map.first_obstacle(at, to, 0.0).is_none() {
            return to;
        }
        let inward = at.cell().centre() - at;
        at + inward.unit() * length.min(inward.length())
    }

    /// A step out of a heap, as of walkers that were put in one place. The lowest id stays.
    fn make_room(&mut self, likes: &[Member], length: f32) -> Option<Point> {
        let at = self.at;
        let id = self.own.id;
        let mut away: Option<Point> = None;
        for like in likes {
            let apart = at - like.at;
            if like.id < id && apart.length() < SPACING * 0.75 {
                away = Some(away.unwrap_or_default() + apart.unit());
            }
        }
        // Each has a direction of its own, for when they are at the very same point.
        let own = Point::new((id.0 % 7) as f32 - 3.25, (id.0 % 5) as f32 - 2.25).unit();
        let to = at + (away? + own * 0.5).unit() * length;
        self.is_clear(at, to).then_some(to)
    }

    /// Whether others of its kind stand all along its way, so that passing one would gain nothing.
    fn is_in_queue(&mut self, mut aim: Point) -> bool {
        let mut place = self.at;
        for _ in 0..LONGEST_QUEUE {
            let apart = aim - place;
            let is_reached = apart.length() <= 1.0;
            place = if is_reached {
                aim
            } else {
                place + apart.unit()
            };
            if !self.has_like_near(place) {
                return false;
            }
            if place == self.target {
                return true;
            }
            if is_reached {
                aim = self.aim_from(place).unwrap_or(self.target);
            }
        }
        true
    }

    fn is_clear(&mut self, from: Point, to: Point) -> bool {
        match &mut self.map {
            Some(map) => map.is_clear(from, to),
            None => self.world.check_place(None, to, true).is_ok(),
        }
    }

    fn has_like_near(&self, point: Point) -> bool {
        self.likes_near(point, SPACING).next().is_some()
    }

    /// The other entities of its kind within `radius` of `point`.
    fn likes_near(&self, point: Point, radius: f32) -> impl Iterator<Item = Member> {
        let corner = Point::new(radius, radius);
        let around = Bounds {
            low: (point - corner).cell(),
            high: (point + corner).cell(),
        };
        let in_cell = |cell| self.world.crowd.in_cell(cell, MOST_IN_CELL);
        let is_like = move |it: &Member| {
            it.kind == self.own.kind && it.id != self.own.id && it.at.distance(point) < radius
        };
        around.cells().flat_map(in_cell).copied().filter(is_like)
    }
}
