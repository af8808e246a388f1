//! Where remotes stand in the scene. Most tests speak for the host, to say what a real one rarely would.

use crate::util::*;
use driftlands_rules::{
    Client, DockingId, Ending, Entity, EntityId, PlayerId, Point, Pose, harness::MachineId,
};
use serde::Serialize;

const A: EntityId = EntityId(100);
const B: EntityId = EntityId(101);

/// A welcomed client that the harness no longer serves, so that only the test pumps.
struct Scene {
    play: Play,
    guest: MachineId,
}

impl Scene {
    fn with(ids: &[EntityId]) -> Self {
        let (mut play, guest) = pair();
        play.run_for(200);
        let mut scene = Self { play, guest };
        for &id in ids {
            scene.spawn(id);
        }
        scene
    }

    fn client(&mut self) -> &mut Client {
        self.play.client_mut(self.guest)
    }

    /// A message is its variant's index and then its fields.
    fn hear(&mut self, message: impl Serialize) {
        let real_ms = self.guest.real_ms(self.play.now_ms());
        self.client()
            .handle_message(&postcard::to_stdvec(&message).unwrap(), real_ms);
        assert_eq!(self.client().machine().ending(), None);
    }

    /// A change is an update, which here is the whole of a piece that ends its batch.
    fn hear_change(&mut self, change: impl Serialize) {
        let update = postcard::to_stdvec(&(1_u8, change)).unwrap();
        self.hear((2_u8, update, true));
    }

    fn spawn(&mut self, id: EntityId) {
        let mut entity: Entity = *world(&self.play, HOST).player(HOST_PLAYER).unwrap();
        entity.id = id;
        self.hear_change((6_u8, entity));
    }

    fn remove(&mut self, id: EntityId) {
        self.hear_change((8_u8, id));
    }

    fn position(&mut self, id: EntityId, stamp_ms: u64, x: f32, on: Option<DockingId>) {
        let mut pose = Pose::default();
        pose.at = Point::new(x, 0.0);
        pose.on = on;
        self.hear((3_u8, stamp_ms, 0_u64, 0_u64, vec![(0_u8, id, pose)]));
    }

    /// What one pump offers, in order, to a scene that declines `declined`.
    fn pump(&mut self, declined: &[EntityId]) -> Vec<(EntityId, f32)> {
        let mut offers = Vec::new();
        self.client().machine_mut().driver().pump(|id, pose| {
            offers.push((id, pose.at.x));
            !declined.contains(&id)
        });
        offers
    }

    fn pending(&self) -> usize {
        self.play.ledger(self.guest).pending_placements
    }
}

#[test]
fn a_declined_placement_is_retried_and_blocks_nothing() {
    let mut scene = Scene::with(&[A, B]);
    scene.position(A, 1, 1.0, None);
    assert_eq!(scene.pump(&[A]), [(A, 1.0)]);
    scene.position(B, 1, 2.0, None);
    assert_eq!(
        scene.pump(&[A]),
        [(B, 2.0), (A, 1.0)],
        "the new comes before the retry"
    );
    assert_eq!(scene.pending(), 1);
    assert_eq!([scene.pump(&[]), scene.pump(&[])], [vec![(A, 1.0)], vec![]]);
    assert_eq!(scene.pending(), 0);
}

#[test]
fn a_reused_id_inherits_nothing() {
    let mut scene = Scene::with(&[A]);
    scene.position(A, 900, 1.0, None);
    scene.pump(&[]);
    scene.position(A, 901, 2.0, None);
    scene.remove(A);
    scene.spawn(A);
    assert_eq!((scene.pump(&[]), scene.pending()), (vec![], 1));
    scene.position(A, 5, 3.0, None);
    assert_eq!((scene.pump(&[]), scene.pending()), (vec![(A, 3.0)], 0));
}

/// A pump borrows the machine, so between a decline and its retry is as far in as a removal can come.
#[test]
fn a_removal_in_the_middle_of_placing_spares_the_others() {
    let mut scene = Scene::with(&[A, B]);
    scene.position(A, 1, 1.0, None);
    scene.position(B, 1, 2.0, None);
    scene.pump(&[A, B]);
    scene.remove(A);
    scene.position(A, 2, 3.0, None);
    assert_eq!((scene.pump(&[]), scene.pending()), (vec![(B, 2.0)], 0));
}

#[test]
fn two_entities_interleaved_keep_their_own_order_and_refusals() {
    let mut scene = Scene::with(&[A, B]);
    scene.position(A, 20, 1.0, None);
    scene.position(B, 10, 2.0, None);
    scene.position(A, 10, 3.0, None);
    scene.position(B, 30, 4.0, Some(FIRST));
    assert_eq!(scene.pump(&[]), [(A, 1.0), (B, 2.0)]);
    scene.position(B, 40, 4.0, Some(FIRST));
    scene.position(A, 30, 0.0, None);
    assert_eq!(scene.pump(&[]), [(A, 0.0)]);
}

#[test]
fn a_position_that_is_not_finite_or_in_the_world_never_reaches_the_scene() {
    let mut scene = Scene::with(&[A]);
    for x in [f32::NAN, f32::INFINITY, -1e9] {
        scene.position(A, 50, x, None);
    }
    assert_eq!(scene.pump(&[]), []);
    scene.position(A, 1, 1.0, None);
    assert_eq!(scene.pump(&[]), [(A, 1.0)]);
}

#[test]
fn a_new_session_starts_afresh() {
    let mut old = Scene::with(&[A]);
    old.position(A, 900, 1.0, None);
    old.pump(&[A]);
    old.client().end(Ending::Left);
    assert_eq!((old.pump(&[]), old.pending()), (vec![], 0));

    let mut new = Scene::with(&[A]);
    new.position(A, 5, 2.0, None);
    assert_eq!(new.pump(&[]), [(A, 2.0)]);
}

#[test]
fn a_new_incarnation_is_placed_at_home_and_the_old_one_goes() {
    let (mut play, watcher) = pair();
    let player = PlayerId(3);
    let first = play.join(player);
    play.run_until(DOCK_MS + 200);
    let there = walk_to_node(&mut play, first, 0);
    play.run_for(300);
    let old = world(&play, watcher).player(player).unwrap().id;
    assert_eq!(play.engine(watcher).placed(old).unwrap().at, there);

    play.join(player);
    play.run_for(300);
    let new = world(&play, watcher).player(player).unwrap().id;
    let placed = [old, new].map(|id| play.engine(watcher).placed(id).map(|pose| pose.at));
    assert_eq!(placed, [None, Some(deposit(&play, 0))]);
}

#[test]
fn a_refused_position_and_then_an_accepted_one_leave_the_entity_placed_throughout() {
    let (mut play, guest) = pair();
    play.engine_mut(guest).load_ms = 7_000;
    play.run_until(DOCK_MS);
    let id = world(&play, HOST).player(HOST_PLAYER).unwrap().id;
    let there = walk_to_node(&mut play, HOST, 0);
    let mut seen = Vec::new();
    while play.now_ms() < DOCK_MS + 3_000 {
        play.run_for(20);
        seen.push(play.engine(guest).placed(id).map(|pose| pose.at));
    }
    seen.dedup();
    assert_eq!(seen, [Some(deposit(&play, 0)), Some(there)]);
    assert!(play.machine(guest).placements().refused > 0);
}
