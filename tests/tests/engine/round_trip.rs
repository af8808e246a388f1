//! One docking, from preload to release.

use crate::WHOLE;
use driftlands::{
    LandEvent, LandNet,
    rules::{EventKind, Point},
};
use driftlands_tests::{Fixture, Heap, Rig};
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{base::BaseBuilder, pivot::PivotBuilder},
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};

/// From the middle of the docked meadow to the sea north of it.
const OVER_THE_COAST: (Point, Point) = (Point::new(16.5, 0.5), Point::new(16.5, 9.0));

#[test]
fn land_net_and_collision_last_exactly_from_dock_to_evict() {
    let fixture = Fixture::meadow();
    let mut rig = Rig::solo(&fixture);
    while rig.now_ms < 19_000 {
        rig.run_for(20);
        let docked = (6_000..18_000).contains(&rig.now_ms);
        assert_eq!(rig.land_nets(), usize::from(docked), "at {}", rig.now_ms);
        let hit = rig.ray(OVER_THE_COAST.0, OVER_THE_COAST.1);
        assert_eq!(
            hit.map(|hit| (hit.y * 100.0).round()),
            docked.then_some(400.0),
            "at {}",
            rig.now_ms
        );
    }
    assert_eq!(rig.story(0, 0), WHOLE);
    rig.leave_clean();
}

#[test]
fn docking_reads_no_file_and_builds_no_collider() {
    let fixture = Fixture::meadow();
    let mut rig = Rig::solo(&fixture);
    rig.run_until(5_980);
    let reads = rig.stage.disk.reads();
    let colliders = rig.lands.ledger().land_colliders;
    let nodes = rig.graph().node_count();
    assert!(reads.iter().any(|file| file.ends_with("meadow/atlas.png")) && colliders > 0);
    rig.run_until(18_500);
    assert_eq!(rig.stage.disk.reads(), reads);
    assert_eq!(rig.lands.ledger_peak().land_colliders, colliders);
    assert!(rig.graph().node_count() < nodes);
    assert!(rig.events.iter().any(|event| matches!(
        event.event.kind,
        EventKind::LandActivated { late_ms: 0, .. }
    )));
}

#[test]
fn events_carry_the_nodes_and_the_instance() {
    let fixture = Fixture::meadow();
    let mut rig = Rig::solo(&fixture);
    rig.run_until(6_000);
    let activated = rig.events.last().unwrap().clone();
    assert_eq!(activated.event.kind.name(), "LandActivated");
    assert_eq!(activated.instance.unwrap().nodes.len(), 6);
    let layers: Vec<_> = rig.graph()[activated.root]
        .children()
        .iter()
        .map(|&child| rig.graph()[child].name())
        .collect();
    assert_eq!(layers, ["Ground"], "markers are never drawn");
    let net = |rig: &Rig| {
        rig.graph()
            .try_get_of_type::<LandNet>(activated.land_net)
            .unwrap()
            .clone()
    };
    assert_eq!(
        (
            net(&rig).template(),
            net(&rig).swings(),
            net(&rig).is_closed()
        ),
        ("meadow", &[3, 3, 3, 3, 1, 1][..], false)
    );
    rig.run_until(16_000);
    assert!(net(&rig).is_closed());
}

#[test]
fn a_land_drifts_toward_its_pier_while_its_colliders_stay() {
    let fixture = Fixture::meadow();
    let mut rig = Rig::solo(&fixture);
    let offsets = [2_000, 4_000, 6_000].map(|at_ms| {
        rig.run_until(at_ms);
        rig.lands.views().next().unwrap().offset.x
    });
    assert!(
        offsets[0] > offsets[1] && offsets[1] > offsets[2] && offsets[2] == 16.0,
        "{offsets:?}"
    );
}

#[derive(Clone, Debug, Default, Reflect, Visit, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "3c0f6d1e-8a52-4f7b-b1d4-52e9a7c60d18")]
struct Listener {
    heard: Vec<String>,
}

impl ScriptTrait for Listener {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        context
            .message_dispatcher
            .subscribe_to::<LandEvent>(context.handle);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        self.heard.extend(
            message
                .downcast_ref::<LandEvent>()
                .map(|event| event.event.kind.name().to_owned()),
        );
        Ok(())
    }
}

#[test]
fn scripts_hear_the_same_events() {
    let fixture = Fixture::meadow();
    let mut rig = Rig::solo(&fixture);
    let node = PivotBuilder::new(BaseBuilder::new().with_script(Listener::default()))
        .build(rig.graph_mut());
    rig.run_until(19_000);
    assert_eq!(
        rig.graph()[node]
            .try_get_script::<Listener>()
            .unwrap()
            .heard,
        WHOLE
    );
}

#[test]
fn a_tick_with_no_edge_allocates_nothing() {
    let fixture = Fixture::new(|config| {
        for socket in &mut config.sockets {
            socket.offset_seconds.0 = 6.0;
        }
    });
    let mut rig = Rig::solo(&fixture);
    rig.run_until(7_000);
    let enemies: Vec<_> = rig.machine().world().entities()[1..]
        .iter()
        .map(|enemy| enemy.id)
        .collect();
    for &enemy in &enemies[1..] {
        let node = PivotBuilder::new(BaseBuilder::new()).build(rig.graph_mut());
        rig.lands.bind(enemy, node.to_base());
    }
    rig.run_until(8_000);
    let accepted = rig.machine().placements().accepted;
    let (allocations, _) = Heap::watch(|| {
        for _ in 0..200 {
            rig.update_only(20);
        }
    });
    assert_eq!(
        (
            allocations,
            rig.land_nets(),
            rig.machine().placements().accepted - accepted
        ),
        (0, 4, 40 * 12)
    );
}
