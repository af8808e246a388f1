//! Changing scenes, the groups of Driftlands' colliders, and what the inspector shows.

use driftlands::{CollisionGroups, from_world, prelude::*};
use driftlands_tests::{Fixture, Rig, all_named};
use fyrox::{
    core::reflect::Reflect,
    scene::{
        collider::{BitMask, InteractionGroups},
        dim2::physics::RayCastOptions,
    },
};

/// Home's coast stops a ray from its middle to the north-east.
fn has_coast(rig: &Rig) -> bool {
    rig.ray(Point::new(2.5, 2.5), Point::new(9.0, 2.5))
        .is_some()
}

#[test]
fn a_game_starts_again_in_a_new_scene_whatever_became_of_the_old_one() {
    for (removes_old_scene, waits_for_drain) in [(true, true), (true, false), (false, false)] {
        let fixture = Fixture::meadow();
        let mut rig = Rig::solo(&fixture);
        rig.run_until(7_000);
        rig.lands.leave();
        if waits_for_drain {
            rig.leave_clean();
        }
        let old = rig.stage.scene;
        if removes_old_scene {
            rig.stage.engine.scenes.remove(old);
        }
        rig.stage.open_new_scene();
        rig.host(NoGame);
        rig.run_for(7_000);

        assert_eq!(rig.lands.failure(), None);
        assert_eq!(
            all_named(rig.graph(), "Home"),
            [rig.lands.home_root().unwrap()]
        );
        assert!(has_coast(&rig) && rig.machine().is_gate_open(0));
        if !removes_old_scene {
            assert_eq!(rig.stage.engine.scenes[old].graph.node_count(), 1);
        }
        rig.leave_clean();
    }
}

#[test]
fn a_session_that_loses_its_scene_ends_and_says_why() {
    let fixture = Fixture::meadow();
    let mut rig = Rig::solo(&fixture);
    rig.run_until(7_000);
    rig.stage.open_new_scene();
    rig.step(20);
    assert_eq!(rig.lands.failure().unwrap().rule, "scene.changed");
    rig.leave_clean();
}

#[test]
fn a_ray_can_be_let_through_coasts_and_gates_while_bodies_are_not() {
    let fixture = Fixture::new(|config| config.pool.truncate(1));
    let mut rig = Rig::solo(&fixture);
    rig.run_until(6_100);
    let water = BitMask(0b10);
    let arrow = InteractionGroups::new(BitMask::all(), BitMask(!water.0));
    let hits = |rig: &Rig, groups| {
        let mut hits = Vec::new();
        // One line crosses home's coast and the land's, and the other the shut gate in the west.
        for (from, to) in [
            (Point::new(2.5, 2.5), Point::new(30.0, 2.5)),
            (Point::new(-9.0, 0.5), Point::new(-15.0, 0.5)),
        ] {
            let options = RayCastOptions {
                ray_origin: to_world(from, 0.0).xy().into(),
                ray_direction: to_world(to - from, 0.0).xy(),
                max_len: from.distance(to),
                groups,
                sort_results: true,
            };
            let mut found = Vec::new();
            rig.graph().physics2d.cast_ray(options, &mut found);
            hits.extend(
                found
                    .iter()
                    .map(|hit| from_world(hit.position.coords.push(0.0)).cell()),
            );
        }
        hits
    };
    let before = hits(&rig, arrow);
    assert!(before.len() >= 3, "{before:?}");

    let mut groups = CollisionGroups::default();
    groups.coast = InteractionGroups::new(water, BitMask::all());
    groups.gates = groups.coast;
    rig.lands.set_collision_groups(groups);
    rig.run_for(40);
    assert_eq!(hits(&rig, arrow), []);
    assert_eq!(hits(&rig, InteractionGroups::default()), before);
    // The next land gets them too.
    rig.run_until(26_100);
    assert_eq!(hits(&rig, arrow), []);
}

#[test]
fn a_land_net_shows_its_state_to_the_inspector() {
    let fixture = Fixture::meadow();
    let mut rig = Rig::solo(&fixture);
    rig.run_until(16_100);
    let node = &rig.graph()[all_named(rig.graph(), "LandNet")[0]];
    let mut shown = Vec::new();
    node.cast::<LandNet>().unwrap().fields_ref(&mut |fields| {
        for field in fields.iter().filter(|field| field.read_only) {
            shown.push(format!(
                "{} {:?}",
                field.name,
                field.value.field_value_as_reflect()
            ));
        }
    });
    assert_eq!(
        shown,
        [
            "docking \"socket 0, cycle 0, epoch 0\"",
            "template \"meadow\"",
            "closed true",
            "swings [3, 3, 3, 3, 1, 1]"
        ]
    );
}
