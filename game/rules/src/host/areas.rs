//! Tells the game when a player enters or leaves an object's area.
//!
//! Positions come at any time and hooks run within a tick, so each player's steps wait here.

use super::HostState;
use crate::{
    DockingId, Game, ObjectId, PlayerId, Point, Pose, protocol::REPEATED_POSITIONS,
    save::SavedPresence,
};
use std::{collections::BTreeMap, mem};

#[derive(Debug, Default)]
pub(super) struct Areas {
    /// What the game has heard of each player.
    visitors: BTreeMap<PlayerId, Visitor>,
    /// What it has yet to hear, oldest first.
    steps: Vec<(PlayerId, Step)>,
    /// Who was inside what when the world was saved. None of them is there now.
    left_over: Vec<(PlayerId, ObjectId)>,
}

#[derive(Debug, Default)]
struct Visitor {
    last: Option<Place>,
    /// In the order that they were entered.
    inside: Vec<ObjectId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Place {
    at: Point,
    /// [`Pose::snaps`]. There is a way between two places only if this is the same.
    snaps: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    To(Place),
    OutOfSession,
}

impl Areas {
    pub fn from_saved(saved: &[SavedPresence]) -> Self {
        let mut areas = Self::default();
        for presence in saved {
            let land = presence.land.map(|(socket, cycle, epoch)| DockingId {
                socket,
                cycle,
                epoch,
            });
            let key = presence.object_key;
            let player = PlayerId(presence.player);
            areas.left_over.push((player, ObjectId { land, key }));
        }
        areas
    }

    pub fn to_saved(&self) -> Vec<SavedPresence> {
        let all = self.left_over.iter().copied().chain(self.all_inside());
        all.map(|(player, object)| SavedPresence {
            player: player.0,
            land: object.land.map(|id| (id.socket, id.cycle, id.epoch)),
            object_key: object.key,
        })
        .collect()
    }

    /// Notes that `player` has come to `pose`, on foot or by a snap.
    pub fn note_pose(&mut self, player: PlayerId, Pose { at, snaps, .. }: Pose) {
        self.steps.push((player, Step::To(Place { at, snaps })));
    }

    /// Notes the way of a push that ends at `pose`. It counts as a snap, but goes over the ground.
    pub fn note_push(&mut self, player: PlayerId, pose: Pose) {
        let snaps = pose.snaps.wrapping_sub(1);
        self.note_pose(player, Pose { snaps, ..pose });
    }

    pub fn note_leaving(&mut self, player: PlayerId) {
        self.steps.push((player, Step::OutOfSession));
    }

    fn all_inside(&self) -> impl Iterator<Item = (PlayerId, ObjectId)> {
        self.visitors.iter().flat_map(|(&player, visitor)| {
            visitor.inside.iter().map(move |&object| (player, object))
        })
    }

    fn visitor(&mut self, player: PlayerId) -> &mut Visitor {
        self.visitors.entry(player).or_default()
    }
}

impl HostState {
    /// Tells the game of every step so far, and takes everyone out of the areas of closed lands.
    pub(super) fn cross_areas<G: Game>(&mut self, game: &mut G) {
        let mut steps = mem::take(&mut self.areas.steps);
        self.take_steps(game, &steps);
        // The list keeps its room, so that a tick allocates nothing.
        steps.clear();
        steps.append(&mut self.areas.steps);
        self.areas.steps = steps;

        let world = &self.machine.world;
        let inside = self.areas.all_inside();
        let closed: Vec<_> = inside.filter(|(_, id)| world.has_closed(id.land)).collect();
        for (player, object) in closed {
            self.exit_area(game, player, object);
        }
    }

    /// Tells the game of the last steps of `player`, who has left, and of none since they came back.
    pub(super) fn leave_areas<G: Game>(&mut self, game: &mut G, player: PlayerId) {
        let mut others = mem::take(&mut self.areas.steps);
        let last = (player, Step::OutOfSession);
        let end = others.iter().position(|step| *step == last);
        let end = end.map_or(0, |index| index + 1);
        let own: Vec<_> = others
            .extract_if(..end, |(who, _)| *who == player)
            .collect();
        self.take_steps(game, &own);
        self.areas.steps.splice(..0, others);
    }

    /// Call it with no steps waiting, so that any which appear are snaps that these hooks have made.
    fn take_steps<G: Game>(&mut self, game: &mut G, steps: &[(PlayerId, Step)]) {
        for (player, object) in mem::take(&mut self.areas.left_over) {
            self.run_hook("exited", |turn| game.exited(turn, player, object));
        }
        for &(player, step) in steps {
            match step {
                Step::To(place) => self.step_to(game, player, place),
                Step::OutOfSession => {
                    for object in self.areas.visitor(player).inside.clone() {
                        self.exit_area(game, player, object);
                    }
                    self.areas.visitors.remove(&player);
                }
            }
        }
    }

    fn step_to<G: Game>(&mut self, game: &mut G, player: PlayerId, place: Place) {
        if self.was_just_snapped(player) {
            return;
        }
        let visitor = self.areas.visitor(player);
        let from = match visitor.last.replace(place) {
            Some(last) if last == place => return,
            Some(last) if last.snaps == place.snaps => last.at,
            _ => place.at,
        };
        let world = &self.machine.world;
        for crossing in world.crossings(&visitor.inside, from, place.at) {
            let object = crossing.object;
            if !crossing.is_entry {
                self.exit_area(game, player, object);
            } else if self.run_hook("entered", |turn| game.entered(turn, player, object)) {
                self.areas.visitor(player).inside.push(object);
            }
            // A pit that sends them back keeps them from what lies behind it.
            if self.was_just_snapped(player) {
                return;
            }
        }
    }

    fn was_just_snapped(&self, player: PlayerId) -> bool {
        self.areas.steps.iter().any(|(who, _)| *who == player)
    }

    fn exit_area<G: Game>(&mut self, game: &mut G, player: PlayerId, object: ObjectId) {
        let inside = &mut self.areas.visitor(player).inside;
        if let Some(index) = inside.iter().position(|id| *id == object) {
            inside.remove(index);
            self.run_hook("exited", |turn| game.exited(turn, player, object));
        }
    }

    /// Notes where the player at `index` says that they were before `pose`, in the reports that
    /// have not come. Each place is `age_ms` older than `timestamp_ms`.
    pub(super) fn note_missed_places(
        &mut self,
        index: usize,
        timestamp_ms: u64,
        pose: Pose,
        earlier: &[(u16, [f32; 2])],
    ) {
        let player = &self.players[index];
        let (id, last_ms) = (player.id, player.last_position_ms);
        for &(age_ms, [x, y]) in earlier.iter().take(REPEATED_POSITIONS) {
            let at = Point::new(x, y);
            let pose = Pose { at, ..pose };
            let is_news = last_ms < timestamp_ms.checked_sub(age_ms.into());
            if is_news && self.is_believable(index, pose) {
                self.areas.note_pose(id, pose);
            }
        }
    }
}
