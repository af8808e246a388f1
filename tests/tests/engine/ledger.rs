//! Each count that the plugin adds to the ledger goes wrong when its thing is leaked or parked, and
//! comes back to zero when that is put right.

use driftlands::{
    Arrival, LandNet, Transport,
    rules::{
        Client, PlayerId, Point,
        protocol::{Packet, PeerId},
    },
};
use driftlands_tests::{FRAME_MS, Fixture, Rig};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{base::BaseBuilder, node::Node, pivot::PivotBuilder},
};
use std::{cell::RefCell, collections::VecDeque, rc::Rc};

/// A time at which the first land of [`Fixture::meadow`] is docked, and one at which it has gone.
const DOCKED_MS: u64 = 7_000;
const GONE_MS: u64 = 19_000;

fn docked(fixture: &Fixture) -> Rig {
    let mut rig = Rig::solo(fixture);
    rig.run_until(DOCKED_MS);
    rig
}

fn land_net(rig: &Rig) -> Handle<Node> {
    let is_land_net = |(_, node): &(_, &Node)| node.cast::<LandNet>().is_some();
    rig.graph().pair_iter().find(is_land_net).unwrap().0
}

fn land_collider(rig: &Rig) -> Handle<Node> {
    let graph = rig.graph();
    let (coast, _) = graph.find_by_name_from_root("Land meadow coast").unwrap();
    graph.find_by_name(coast, "Wall").unwrap().0
}

fn add_pivot(rig: &mut Rig, base: BaseBuilder) -> Handle<Node> {
    PivotBuilder::new(base).build(rig.graph_mut()).to_base()
}

/// Replaces `node` with a copy under the root. The copy has a new handle, which teardown
/// does not know.
fn leak(rig: &mut Rig, node: Handle<Node>) -> Handle<Node> {
    let graph = rig.graph_mut();
    let (leaked, _) = graph.copy_node_inplace(node, &mut |_, _| true);
    let root = graph.get_root();
    graph.link_nodes(leaked, root);
    graph.remove_node(node);
    leaked
}

#[test]
fn a_land_net_that_outlives_its_land_is_counted() {
    let fixture = Fixture::meadow();
    let mut rig = docked(&fixture);
    let node = land_net(&rig);
    let leaked = leak(&mut rig, node);
    rig.run_until(GONE_MS);
    assert_eq!(rig.lands.ledger().slots, 0);
    assert_eq!(rig.lands.ledger().land_nets, 1);

    // A leak must not keep a game from exiting.
    rig.lands.leave();
    rig.wait_for(|rig| rig.lands.is_drained());
    assert_eq!(rig.lands.ledger().land_nets, 1);

    rig.graph_mut().remove_node(leaked);
    rig.leave_clean();
}

#[test]
fn a_collider_that_outlives_its_land_is_counted() {
    let fixture = Fixture::meadow();
    let mut rig = docked(&fixture);
    let node = land_collider(&rig);
    let leaked = leak(&mut rig, node);
    rig.run_until(GONE_MS);
    assert_eq!(rig.lands.ledger().slots, 0);
    assert_eq!(rig.lands.ledger().land_colliders, 1);

    rig.graph_mut().remove_node(leaked);
    rig.leave_clean();
}

#[test]
fn a_node_that_is_only_linked_elsewhere_still_goes_with_its_land() {
    let fixture = Fixture::meadow();
    let mut rig = docked(&fixture);
    let nodes = [land_net(&rig), land_collider(&rig)];
    let elsewhere = add_pivot(&mut rig, BaseBuilder::new());
    for node in nodes {
        rig.graph_mut().link_nodes(node, elsewhere);
    }
    rig.run_until(GONE_MS);
    assert!(rig.graph()[elsewhere].children().is_empty());
    assert!(rig.lands.ledger().is_zero());
}

#[test]
fn a_resource_that_the_game_still_holds_is_counted() {
    let fixture = Fixture::meadow();
    let mut rig = docked(&fixture);
    let resources = &rig.stage.engine.resource_manager;
    let held = resources.request_untyped("data/lands/meadow/atlas.png");
    rig.run_until(GONE_MS);
    assert_eq!(rig.lands.ledger().holds, 0);
    assert_eq!(rig.lands.ledger().resident_resources, 1);

    drop(held);
    rig.run_for(FRAME_MS);
    assert!(rig.lands.ledger().is_zero());
}

#[test]
fn a_load_that_hangs_is_counted_after_its_hold_has_gone() {
    let fixture = Fixture::meadow();
    let mut rig = Rig::solo(&fixture);
    rig.stage.disk.stall();
    rig.run_until(DOCKED_MS);
    assert_eq!(rig.lands.ledger().holds, 1);
    rig.run_until(GONE_MS);
    assert_eq!(rig.lands.ledger().holds, 0);
    assert_eq!(rig.lands.ledger().loads_in_flight, 1);

    rig.stage.disk.resume();
    rig.leave_clean();
}

/// What is on its way to the host, and from it.
#[derive(Default)]
struct Queues {
    to_host: VecDeque<Arrival>,
    from_host: Vec<Packet>,
}

#[derive(Clone, Default)]
struct Pipe(Rc<RefCell<Queues>>);

impl Transport for Pipe {
    fn poll(&mut self) -> Option<Arrival> {
        self.0.borrow_mut().to_host.pop_front()
    }

    fn send(&mut self, _: PeerId, packet: Packet) {
        self.0.borrow_mut().from_host.push(packet);
    }
}

/// A host on the engine, with one guest in memory who stands at home.
struct Party {
    rig: Rig,
    guest: Client,
    pipe: Pipe,
    /// The guest's node in the host's scene, and its parent.
    node: Handle<Node>,
    parent: Handle<Node>,
}

impl Party {
    const PEER: PeerId = PeerId(2);
    const PLAYER: PlayerId = PlayerId(2);

    fn new(fixture: &Fixture) -> Self {
        let mut rig = Rig::solo(fixture);
        let pipe = Pipe::default();
        let connected = Arrival::Connected(Self::PEER, Self::PLAYER);
        pipe.0.borrow_mut().to_host.push_back(connected);
        rig.lands.serve(pipe.clone());
        let guest = Client::for_game::<driftlands::rules::NoGame>(
            rig.lands.project().definitions().clone(),
        );
        let node = add_pivot(&mut rig, BaseBuilder::new().with_enabled(false));
        let parent = add_pivot(&mut rig, BaseBuilder::new().with_child(node));

        let mut party = Self {
            rig,
            guest,
            pipe,
            node,
            parent,
        };
        party.run_frames(10);
        let entity = party.rig.machine().world().player(Self::PLAYER).unwrap().id;
        party.rig.lands.bind(entity, node);
        party.run_frames(10);
        assert!(party.rig.graph()[node].is_globally_enabled());
        assert_eq!(party.rig.lands.ledger_peak().parked_entities, 0);
        party
    }

    fn run_frames(&mut self, frames: usize) {
        for _ in 0..frames {
            self.tick_guest();
            self.rig.step(FRAME_MS);
        }
    }

    fn tick_guest(&mut self) {
        let mut queues = self.pipe.0.borrow_mut();
        for packet in queues.from_host.drain(..) {
            self.guest.handle_message(&packet.bytes, self.rig.now_ms);
        }
        let machine = self.guest.machine_mut();
        machine.take_snap();
        machine.set_body(Point::new(-2.5, 2.5), 0);
        self.guest.tick(self.rig.now_ms);
        while let Some(packet) = self.guest.poll_packet() {
            queues
                .to_host
                .push_back(Arrival::Message(Self::PEER, packet.bytes, 0));
        }
    }

    /// The count, once the engine has had a frame to pass flags down the graph.
    fn parked(&mut self) -> usize {
        self.run_frames(2);
        self.rig.lands.ledger().parked_entities
    }
}

#[test]
fn a_remote_that_is_hidden_or_disabled_by_itself_or_a_parent_is_parked() {
    let fixture = Fixture::meadow();
    let mut party = Party::new(&fixture);
    let grandparent = add_pivot(&mut party.rig, BaseBuilder::new().with_child(party.parent));
    for node in [party.node, party.parent, grandparent] {
        party.rig.graph_mut()[node].set_visibility(false);
        assert_eq!(party.parked(), 1);
        party.rig.graph_mut()[node].set_visibility(true);
        assert_eq!(party.parked(), 0);

        party.rig.graph_mut()[node].set_enabled(false);
        assert_eq!(party.parked(), 1);
        party.rig.graph_mut()[node].set_enabled(true);
        assert_eq!(party.parked(), 0);
    }
    party.rig.leave_clean();
}

#[test]
fn a_remote_whose_node_is_removed_is_parked_until_it_leaves() {
    let fixture = Fixture::meadow();
    let mut party = Party::new(&fixture);
    party.rig.graph_mut().remove_node(party.node);
    assert_eq!(party.parked(), 1);

    let lost = Arrival::Lost(Party::PEER, "it left".into());
    party.pipe.0.borrow_mut().to_host.push_back(lost);
    assert_eq!(party.parked(), 0);
}
