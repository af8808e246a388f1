//! Walking an entity toward a target, and pushing a player.

use super::{OnCommit, Spawn, Turn};
use crate::{Entity, EntityId, EntityKind, Game, PlayerId, Point, Side, Walk};

/// How far an entity looks for the way out of a door that has shut on it, in cells.
const DEEPEST_DOOR: u8 = 8;
/// The longest push, in cells. No island is as wide.
const LONGEST_PUSH: f32 = 4096.0;

impl Spawn {
    /// Lets it go between home and the open lands, through their gates, as a pet or a raider does.
    /// [`Pose::on`](crate::Pose::on) says where it is. It belongs to home wherever it starts, and
    /// is set down there when the land that it is on closes, unless it is [kept](Self::kept).
    ///
    /// A [saved](Self::saved) one is back where it stood by [`Game::started`]. If an update has taken
    /// that land or that ground away, it is set down at home.
    pub fn roaming(mut self) -> Self {
        self.spawned.roaming = true;
        self
    }
}

impl<G: Game> Turn<'_, G> {
    /// Walks a spawned entity or a living enemy up to `distance` cells toward `target`, round
    /// obstacles, and keeping apart from others of its kind. Call it in each tick, with the
    /// entity's speed times the tick's length, however long that is.
    ///
    /// It keeps to its own island unless it is [roaming](Spawn::roaming). A flying one goes
    /// straight.
    ///
    /// Those of one kind keep about 0.7 cells apart, and squeeze past slowly where they cannot get round.
    /// Other kinds, players and nodes are not in its way, and it fits through a gap of one cell. The
    /// route depends only on the ground and its two ends, so it is the same after a restart.
    pub fn walk_toward(&mut self, id: EntityId, target: Point, distance: f32) -> Walk {
        self.state.machine.world.use_crowd();
        let world = self.world();
        let Some(&entity) = world.entity(id) else {
            return Walk::NoWay;
        };
        let spawned = world.spawned.get(&id);
        let is_player = matches!(entity.kind, EntityKind::Player(_));
        let is_fixed = spawned.is_some_and(|it| it.fixed.is_some());
        if is_player || is_fixed || entity.dying || !target.is_finite() || distance.is_nan() {
            return Walk::NoWay;
        }
        let flying = spawned.is_some_and(|it| it.flying);
        let roaming = spawned.is_some_and(|it| it.roaming);

        let (at, walk) = world.walk(&entity, target, distance);
        if walk == Walk::NoWay {
            return self.walk_out(&entity, distance);
        }
        let mut pose = entity.pose;
        if roaming && flying {
            pose.on = world.island_after_step(pose, at, flying);
        } else if roaming && at.cell() != pose.at.cell() {
            pose.on = world.island_under(at).unwrap_or(pose.on);
        }
        pose.at = at;
        if pose != entity.pose {
            self.set_pose(id, pose);
        }
        walk
    }

    /// Takes an entity that a door has shut on toward the nearest passable cell.
    fn walk_out(&mut self, entity: &Entity, distance: f32) -> Walk {
        let world = self.world();
        let at = entity.pose.at;
        let flying = world.spawned.get(&entity.id).is_some_and(|it| it.flying);
        let can_stand = |at| world.check_place(entity.pose.on, at, flying).is_ok();
        if can_stand(at) {
            return Walk::NoWay;
        }
        let mut exits = Vec::new();
        for side in Side::ALL {
            let step = Point::from(side.step());
            let line = (1..=DEEPEST_DOOR).map(|cells| at.cell().centre() + step * f32::from(cells));
            let mut ground = line.take_while(|&it| world.island_under(it) == Some(entity.pose.on));
            exits.extend(ground.find(|&it| can_stand(it)));
        }
        exits.sort_by(|one, other| one.distance(at).total_cmp(&other.distance(at)));
        for exit in exits {
            let step = (exit - at).unit() * distance.clamp(0.0, 0.5);
            if self.move_entity(entity.id, at + step) {
                return Walk::Walking;
            }
        }
        Walk::NoWay
    }

    /// Pushes a player `by` so many cells, as a blow does. Water, a shut gate and anything solid
    /// stop them. It gives where they end up, or `None` if they are not in the session.
    ///
    /// Their machine gets a [`Snap`](crate::Snap) that [`is_push`](crate::Snap::is_push).
    ///
    /// The push starts from where the host last heard that they were.
    pub fn push(&mut self, player: PlayerId, by: Point) -> Option<Point> {
        let index = self.state.player_index(player)?;
        let from = self.state.player_pose(index);
        let length = by.length();
        if !length.is_normal() {
            return Some(from.at);
        }
        let by = by * (LONGEST_PUSH / length).min(1.0);
        let to = self.world().end_of_push(from, by);
        if to != from.at {
            let pose = self.state.pose_after_snap(index, to);
            self.set_pose(self.state.players[index].entity, pose);
            self.state.on_commit(OnCommit::Push {
                player: index,
                pose,
            });
        }
        Some(to)
    }
}
