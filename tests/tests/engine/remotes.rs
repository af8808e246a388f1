//! A client on the real engine, with its host and the other players in memory, through a transport of a game's own.

use driftlands::{
    Arrival, Project, Transport, from_world,
    rules::{
        Client, EntityId, EventKind, Host, HostOptions, NoGame, PlayerId, Point,
        protocol::{Packet, PeerId},
    },
};
use driftlands_tests::{FRAME_MS, Fixture, Rig};
use fyrox::scene::{
    base::BaseBuilder,
    dim2::{
        collider::{ColliderBuilder, ColliderShape},
        rigidbody::RigidBodyBuilder,
    },
    rigidbody::RigidBodyType,
};
use std::{cell::RefCell, collections::VecDeque, rc::Rc};

const US: PeerId = PeerId(1000);
const AT_HOME: Point = Point::new(-2.5, 2.5);
const ON_THE_LAND: Point = Point::new(17.5, 2.5);

/// The messages between the client on the engine and its host.
#[derive(Clone, Default)]
struct Pipe {
    to_client: Rc<RefCell<VecDeque<Arrival>>>,
    to_host: Rc<RefCell<Vec<Packet>>>,
}

impl Transport for Pipe {
    fn poll(&mut self) -> Option<Arrival> {
        self.to_client.borrow_mut().pop_front()
    }

    fn send(&mut self, _: PeerId, packet: Packet) {
        self.to_host.borrow_mut().push(packet);
    }
}

struct Party {
    rig: Rig,
    host: Host<NoGame>,
    others: Vec<Client>,
    /// Where all the others stand.
    place: Point,
    pipe: Pipe,
    binds: bool,
}

impl Party {
    fn new(fixture: &Fixture, others: u64) -> Self {
        let project = Project::open(fixture.root()).unwrap();
        let host = Host::new(
            project.definitions().clone(),
            NoGame,
            &HostOptions::default(),
        );
        let mut party = Self {
            rig: Rig::new(project),
            host,
            others: Vec::new(),
            place: AT_HOME,
            pipe: Pipe::default(),
            binds: true,
        };
        party.join(1, others);
        party
    }

    fn join(&mut self, seed: u64, others: u64) {
        let definitions = self.rig.lands.project().definitions().clone();
        self.host = Host::new(definitions.clone(), NoGame, &HostOptions::new(seed, None));
        self.pipe = Pipe::default();
        self.others = (0..others)
            .map(|_| Client::for_game::<NoGame>(definitions.clone()))
            .collect();
        for id in (0..others).chain([US.0]) {
            self.host
                .handle_connect(PeerId(id), PlayerId(id), self.rig.now_ms);
        }
        self.rig.lands.join(self.pipe.clone());
        self.rig.wait_for(|rig| rig.lands.machine().is_some());
    }

    fn frame(&mut self) {
        let now_ms = self.rig.now_ms + FRAME_MS;
        for packet in self.pipe.to_host.borrow_mut().drain(..) {
            self.host.handle_message(US, &packet.bytes, now_ms);
        }
        for (id, other) in (0..).zip(&mut self.others) {
            if let Some(snap) = other.machine_mut().take_snap()
                && snap.soft
            {
                self.place = snap.to;
            }
            other.machine_mut().set_body(self.place, 0);
            other.tick(now_ms);
            while let Some(packet) = other.poll_packet() {
                self.host.handle_message(PeerId(id), &packet.bytes, now_ms);
            }
        }
        self.host.tick(now_ms);
        while let Some((peer, packet)) = self.host.poll_packet() {
            match self.others.get_mut(peer.0 as usize) {
                Some(other) => other.handle_message(&packet.bytes, now_ms),
                None => self.pipe.to_client.borrow_mut().push_back(Arrival::Message(
                    peer,
                    packet.bytes,
                    0,
                )),
            }
        }
        self.rig.run_for(FRAME_MS);
        let unbound = self
            .players()
            .into_iter()
            .filter(|&id| self.binds && self.rig.lands.node_of(id).is_none());
        for id in unbound.collect::<Vec<_>>() {
            let collider = ColliderBuilder::new(BaseBuilder::new())
                .with_shape(ColliderShape::ball(0.3))
                .build(self.rig.graph_mut());
            let body =
                RigidBodyBuilder::new(BaseBuilder::new().with_enabled(false).with_child(collider));
            let body = body
                .with_body_type(RigidBodyType::KinematicPositionBased)
                .build(self.rig.graph_mut());
            self.rig.lands.bind(id, body.to_base());
        }
    }

    fn run_until(&mut self, until_ms: u64) {
        while self.rig.now_ms < until_ms {
            self.frame();
        }
    }

    fn players(&self) -> Vec<EntityId> {
        (0..self.others.len() as u64)
            .filter_map(|id| Some(self.rig.machine().world().player(PlayerId(id))?.id))
            .collect()
    }

    /// Whether the first other player's node is at `at`, and a ray meets it there.
    fn stands_at(&self, at: Point) -> bool {
        let node = &self.rig.graph()[self.rig.lands.node_of(self.players()[0]).unwrap()];
        let hit = self.rig.ray(at - Point::new(0.8, 0.0), at);
        node.is_globally_enabled()
            && from_world(node.global_position()).distance(at) < 0.01
            && hit.is_some_and(|hit| (hit.distance(at) - 0.3).abs() < 0.01)
    }
}

#[test]
fn a_spawn_before_the_load_ends_shows_water_and_refuses_positions_without_parking() {
    let fixture = Fixture::meadow();
    let mut party = Party::new(&fixture, 1);
    party.rig.stage.disk.stall();
    party.run_until(7_000);
    party.place = ON_THE_LAND;
    party.run_until(9_000);
    assert_eq!(
        (party.rig.land_nets(), party.rig.lands.views().count()),
        (1, 0)
    );
    assert!(party.stands_at(AT_HOME) && party.rig.machine().placements().refused > 0);
    party.rig.stage.disk.resume();
    let mut stops = 0;
    while party.rig.now_ms < 10_000 {
        party.frame();
        let x = party.rig.lands.pose_of(party.players()[0]).unwrap().at.x;
        stops += usize::from(x > AT_HOME.x && x < ON_THE_LAND.x);
    }
    assert!(party.stands_at(ON_THE_LAND) && stops > 2, "it glides there");
    assert!(party.rig.events.iter().any(|event| matches!(
        event.event.kind,
        EventKind::LandActivated {
            late_ms: 2_980..3_200,
            ..
        }
    )));
    assert_eq!(party.rig.lands.ledger_peak().parked_entities, 0);
}

#[test]
fn a_despawn_before_the_load_ends_shows_nothing_and_leaks_nothing() {
    let fixture = Fixture::meadow();
    let mut party = Party::new(&fixture, 1);
    party.rig.stage.disk.stall();
    party.run_until(7_000);
    // Its walls are built while it loads, and collide with nothing.
    let centre = party.rig.machine().world().lands()[0].offset().centre();
    assert!(party.rig.lands.ledger().land_colliders > 0);
    assert_eq!(party.rig.ray(centre, centre + Point::new(0.0, 50.0)), None);
    party.run_until(19_000);
    party.rig.stage.disk.resume();
    party.run_until(20_000);
    assert_eq!(
        party.rig.story(0, 0),
        [
            "PreloadStarted",
            "LandNetSpawned",
            "SoftClosed",
            "LandNetDespawned",
            "Released"
        ]
    );
    assert_eq!(party.rig.lands.ledger().land_colliders, 0);
    party.rig.leave_clean();
}

#[test]
fn the_service_window_is_never_open_where_a_ray_finds_no_coast_and_a_teardown_under_32_remotes_is_harmless()
 {
    let fixture = Fixture::meadow();
    let mut party = Party::new(&fixture, 32);
    let mut was_solid = false;
    while party.rig.now_ms < 19_000 {
        // They go back at every chance, so that some are on it, or bound for it, when it goes.
        party.place = if party.rig.now_ms > 6_500 {
            ON_THE_LAND
        } else {
            AT_HOME
        };
        party.frame();
        let solid = party
            .rig
            .ray(Point::new(14.5, 3.5), Point::new(14.5, 9.0))
            .is_some();
        let open = party
            .rig
            .machine()
            .slots()
            .iter()
            .any(|slot| slot.is_published());
        // It opens in the update after the physics step that takes the land in.
        assert_eq!(open, solid && was_solid, "at {}", party.rig.now_ms);
        was_solid = solid;
    }
    assert!(
        party.players().len() == 32
            && party.rig.lands.failure().is_none()
            && party.rig.lands.ledger_peak().parked_entities == 0
    );
    assert!(
        party
            .players()
            .iter()
            .all(|&id| party.rig.lands.pose_of(id).unwrap().on.is_none())
    );
    party.rig.leave_clean();
}

#[test]
fn a_remote_never_glides_across_a_snap_and_a_declined_placement_is_retried() {
    let fixture = Fixture::meadow();
    let mut party = Party::new(&fixture, 1);
    party.binds = false;
    party.run_until(1_000);
    assert_eq!(party.rig.lands.ledger().pending_placements, 1);
    party.binds = true;
    party.run_until(1_060);
    assert!(party.stands_at(AT_HOME), "it was placed with no new packet");
    party.run_until(7_000);
    party.place = ON_THE_LAND;
    party.run_until(15_900);
    while party.rig.now_ms < 16_600 {
        party.frame();
        let at = party.rig.lands.pose_of(party.players()[0]).unwrap().at;
        assert!(at == ON_THE_LAND || at == Point::new(3.5, 0.5), "{at:?}");
    }
    assert!(party.stands_at(Point::new(3.5, 0.5)));
}

#[test]
fn one_process_leaves_a_host_and_joins_another_with_another_seed() {
    let fixture = Fixture::meadow();
    let mut party = Party::new(&fixture, 2);
    let nodes = party.rig.graph().node_count();
    party.run_until(8_000);
    let first = party.rig.machine().world().lands()[0].instance().hash();
    party.join(2, 1);
    assert_eq!(party.rig.graph().node_count(), nodes);
    party.run_until(16_000);
    let [ours, theirs] = [party.rig.machine(), party.host.machine()]
        .map(|machine| machine.world().lands()[0].instance().hash());
    assert!(ours == theirs && ours != first && party.stands_at(AT_HOME));
    party.rig.leave_clean();
}
