//! Real rigid bodies against the coasts and the gates.

use driftlands::{
    from_world,
    rules::{Cell, Point},
    to_world,
};
use driftlands_tests::{FRAME_MS, Fixture, Rig, rectangle};
use fyrox::{
    graph::SceneGraph,
    scene::{dim2::collider::ColliderShape, rigidbody::RigidBodyType},
};

const SPEED: f32 = 5.0;
const STRIDE: f32 = SPEED * FRAME_MS as f32 / 1000.0;

fn shapes() -> [ColliderShape; 2] {
    [ColliderShape::ball(0.3), ColliderShape::cuboid(0.3, 0.3)]
}

/// The shortest step along x, as a part of a free one.
fn slowest(path: &[Point]) -> f32 {
    path.windows(2)
        .map(|pair| (pair[1].x - pair[0].x).abs() / STRIDE)
        .fold(f32::MAX, f32::min)
}

#[test]
fn a_ball_and_a_box_slide_along_a_coast_that_spans_chunks() {
    let fixture = Fixture::meadow();
    fixture.paint("meadow", |land| {
        land.paint("Ground", 0, rectangle([4, -3], [110, 3]));
        land.layer("Docks").tiles.retain(|(cell, _)| cell.x == -3);
    });
    fixture.export();
    let mut rig = Rig::solo(&fixture);
    rig.run_until(7_000);
    for shape in shapes() {
        let body = rig.add_body(shape.clone(), Point::new(15.0, 3.5));
        let path = rig.push(body, Point::new(SPEED, SPEED), 1000);
        assert!(
            slowest(&path) > 0.97,
            "{shape:?} slowed to {}",
            slowest(&path)
        );
        assert!(
            path[20..].iter().all(|at| (at.y - 3.7).abs() < 0.03),
            "{shape:?} left the wall"
        );
        rig.graph_mut().remove_node(body);
    }
}

#[test]
fn a_walker_crosses_the_joint_smoothly_even_along_its_edge() {
    let fixture = Fixture::meadow();
    // A jetty as wide as the pier, so that their walls meet in line.
    fixture.paint("meadow", |land| {
        land.paint("Ground", 0, rectangle([-9, -1], [-4, 1]));
        land.layer("Docks").tiles.clear();
        land.paint("Docks", 7, rectangle([-9, -1], [-9, 1]));
    });
    fixture.export();
    let mut rig = Rig::solo(&fixture);
    rig.run_until(7_000);
    for (shape, lean) in shapes()
        .into_iter()
        .flat_map(|shape| [-1.0, 0.0, 1.0].map(|lean| (shape.clone(), lean)))
    {
        for (start, way) in [(9.0, 1.0), (17.0, -1.0)] {
            let body = rig.add_body(shape.clone(), Point::new(start, 0.5 + 1.1 * lean));
            let path = rig.push(body, Point::new(way * SPEED, lean * SPEED), 80);
            assert!(
                slowest(&path) > 0.9,
                "{shape:?} leaning {lean} slowed to {}",
                slowest(&path)
            );
            assert!((path[79].x - start).abs() > 7.5);
            rig.graph_mut().remove_node(body);
        }
    }
}

#[test]
fn a_shut_gate_stops_a_walker_before_dock_and_after_close() {
    let fixture = Fixture::meadow();
    let mut rig = Rig::solo(&fixture);
    for (at_ms, passes) in [
        (500, false),
        (5_980, false),
        (6_000, true),
        (15_980, true),
        (16_000, false),
        (19_000, false),
    ] {
        rig.run_until(at_ms);
        let body = rig.add_body(ColliderShape::ball(0.3), Point::new(11.0, 0.5));
        let end = rig.push(body, Point::new(SPEED, 0.0), 50)[49];
        assert_eq!(end.x > 13.0, passes, "at {at_ms} it got to {end:?}");
        rig.graph_mut().remove_node(body);
    }
}

#[test]
fn rocks_and_unused_docks_are_walled() {
    let fixture = Fixture::meadow();
    fixture.paint("meadow", |land| land.paint("Ground", 1, [Cell::new(0, 0)]));
    fixture.export();
    let mut rig = Rig::solo(&fixture);
    rig.run_until(7_000);
    let wall = |from, to| {
        rig.ray(Point::new(from, 0.5), Point::new(to, 0.5))
            .map(|hit| (hit.x * 10.0).round())
    };
    assert_eq!(
        [wall(10.0, 25.0), wall(17.5, 25.0)],
        [Some(160.0), Some(200.0)]
    );
}

/// Where a new body ends that goes from `start` at `velocity`, through three frames of `seconds`.
fn after_slow_frames(
    rig: &mut Rig,
    shape: ColliderShape,
    start: Point,
    velocity: Point,
    seconds: f32,
) -> Point {
    let body = rig.add_body(shape, start);
    for _ in 0..3 {
        rig.graph_mut()[body].set_lin_vel(to_world(velocity, 0.0).xy());
        rig.update_only(0);
        rig.stage.step_by(seconds);
    }
    let end = rig.push(body, velocity, 10)[9];
    rig.graph_mut().remove_node(body);
    end
}

#[test]
fn a_slow_frame_carries_no_body_over_a_coast() {
    let fixture = Fixture::meadow();
    let mut rig = Rig::solo(&fixture);
    rig.run_until(7_000);
    let mut escapes = Vec::new();
    for shape in shapes() {
        for seconds in [0.04, 0.07, 0.1, 0.25, 1.0, 5.0] {
            for y in [0.5, 3.0, 3.55, 3.7] {
                for lean in [0.0, 0.4, 1.0] {
                    let (start, velocity) = (Point::new(17.5, y), Point::new(lean * SPEED, SPEED));
                    let end = after_slow_frames(&mut rig, shape.clone(), start, velocity, seconds);
                    if end.y > 3.8 || end.x > 19.8 {
                        escapes.push(format!("{shape:?} {seconds} s, {y}, {lean}: {end:?}"));
                    }
                }
            }
        }
    }
    assert!(escapes.is_empty(), "{escapes:#?}");
}

#[test]
fn a_slow_frame_carries_no_body_through_a_shut_gate() {
    let fixture = Fixture::meadow();
    let mut rig = Rig::solo(&fixture);
    rig.run_until(500);
    for shape in shapes() {
        for seconds in [0.04, 0.07, 0.1, 0.25, 1.0, 5.0] {
            for x in [10.0, 11.0, 11.5] {
                let (start, velocity) = (Point::new(x, 0.5), Point::new(SPEED, 0.0));
                let end = after_slow_frames(&mut rig, shape.clone(), start, velocity, seconds);
                assert!(
                    end.x < 13.0,
                    "{shape:?} got from {x} to {end:?} in steps of {seconds} s"
                );
            }
        }
    }
}

#[test]
fn a_body_that_is_made_kinematic_passes_a_coast() {
    let fixture = Fixture::meadow();
    let mut rig = Rig::solo(&fixture);
    rig.run_until(7_000);
    let body = rig.add_body(ColliderShape::ball(0.3), Point::new(17.5, 0.5));
    rig.graph_mut()[body].set_body_type(RigidBodyType::KinematicVelocityBased);
    rig.graph_mut()[body].set_lin_vel(to_world(Point::new(0.0, SPEED), 0.0).xy());
    rig.update_only(0);
    rig.stage.step_by(1.0);
    let body = &rig.graph()[body];
    assert!(from_world(**body.local_transform().position()).y > 5.4);
    assert!(!body.is_ccd_enabled());
}
