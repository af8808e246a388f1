//! Entering and leaving the areas of objects.

use crate::{
    clockwork_util::*,
    things_util::{LAIR_CELL, on_land},
    util::{CLOSE_MS, DOCK_MS, GUEST_PLAYER, HOST, HOST_PLAYER},
};
use driftlands_rules::{
    defs::Object,
    harness::{MachineId, Noise, items_read},
    prelude::*,
};

const WEST: Point = Point::new(-3.5, 1.5);
const ON_LINE: Point = Point::new(0.5, 1.5);
const EAST: Point = Point::new(3.5, 1.5);

fn line() -> Object {
    area("line", 0, 1, [1, 2])
}

fn walk(play: &mut Play, id: MachineId, to: Point) {
    play.engine_mut(id).body = to;
    play.run_for(100);
}

/// A guest stands at [`WEST`], to which they were snapped.
fn with_guest(objects: &[Object]) -> (Play, MachineId) {
    let mut play = host(objects, &options());
    let guest = play.join(GUEST_PLAYER);
    play.run_for(200);
    assert!(run(&mut play, |turn| turn.snap(GUEST_PLAYER, WEST)));
    play.run_for(200);
    (play, guest)
}

/// Walks, and waits until the host has heard of it.
fn go(play: &mut Play, id: MachineId, to: Point) -> String {
    walk(play, id, to);
    play.run_for(100);
    heard(play)
}

#[test]
fn a_thin_area_cannot_be_stepped_over() {
    let (mut play, guest) = with_guest(&[line()]);
    assert_eq!(go(&mut play, guest, EAST), "+line -line");
    run(&mut play, |turn| turn.snap(HOST_PLAYER, WEST));
    play.run_for(100);
    assert_eq!(go(&mut play, HOST, EAST), "+line -line");
}

#[test]
fn moving_within_an_area_says_nothing() {
    let (mut play, guest) = with_guest(&[line()]);
    assert_eq!(go(&mut play, guest, Point::new(0.0, 1.0)), "+line");
    assert_eq!(go(&mut play, guest, Point::new(0.9, 2.9)), "");
    assert_eq!(go(&mut play, guest, Point::new(1.0, 2.9)), "-line");
    assert_eq!(go(&mut play, guest, Point::new(1.0, 1.0)), "");
}

#[test]
fn areas_are_heard_in_the_order_of_the_way() {
    let room = area("room", -1, 1, [4, 3]);
    let (mut play, guest) = with_guest(&[area("next", 1, 1, [1, 1]), line(), room]);
    let eastward = "+room +line -line +next -next -room";
    assert_eq!(go(&mut play, guest, EAST), eastward);
    let westward = "+room +next -next +line -line -room";
    assert_eq!(go(&mut play, guest, WEST), westward);
}

#[test]
fn lost_packets_hide_no_turn_of_the_way() {
    let (mut play, guest) = with_guest(&[line(), area("beside", -2, 2, [1, 1])]);
    let mut noise = Noise::default();
    noise.loss_percent = 10;
    noise.jitter_ms = 150;
    play.set_noise(guest, noise);
    // A lap touches the line for one report, and goes round the other area, which a short cut crosses.
    let lap = [ON_LINE, Point::new(-0.5, 3.5), Point::new(-3.5, 3.5), WEST];
    for _ in 0..60 {
        for corner in lap {
            walk(&mut play, guest, corner);
        }
    }
    play.run_for(500);
    assert_eq!(heard(&play), ["+line -line"; 60].join(" "));
}

#[test]
fn a_snap_crosses_nothing() {
    let (mut play, guest) = with_guest(&[line()]);
    play.set_latency(guest, 150);
    for (to, expected) in [(EAST, ""), (ON_LINE, "+line"), (WEST, "-line")] {
        run(&mut play, move |turn| turn.snap(GUEST_PLAYER, to));
        play.run_for(600);
        assert_eq!(heard(&play), expected);
    }
}

#[test]
fn a_push_crosses_what_lies_in_its_way() {
    let (mut play, _) = with_guest(&[area("line", -2, 1, [1, 1])]);
    run(&mut play, |turn| {
        turn.push(GUEST_PLAYER, Point::new(3.0, 0.0))
    });
    play.run_for(300);
    assert_eq!(heard(&play), "+line -line");
}

#[test]
fn a_snap_by_the_hook_ends_the_way() {
    let (mut play, guest) = with_guest(&[area("pit", -2, 1, [1, 1]), line()]);
    assert_eq!(go(&mut play, guest, EAST), "+pit -pit");
    assert_eq!(play.engine(guest).body, PIT_EXIT);
}

#[test]
fn a_solid_object_is_entered_only_once_open() {
    let (mut play, guest) = with_guest(&[]);
    let [west, east] = [-3.5, 0.5].map(|x| Point::new(x, -1.5));
    go(&mut play, guest, west);
    assert_eq!(go(&mut play, guest, east), "");
    let gate = ObjectId::new(None, "gate");
    run(&mut play, move |turn| turn.set_solid(gate, false)).unwrap();
    assert_eq!(go(&mut play, guest, west), "+gate -gate");
}

#[test]
fn a_leaver_exits_before_they_have_left() {
    let (mut play, guest) = with_guest(&[line()]);
    go(&mut play, guest, ON_LINE);
    play.leave(guest);
    play.run_for(100);
    assert_eq!(heard(&play), "-line left");
}

#[test]
fn joining_again_within_a_tick_exits_first() {
    let (mut play, guest) = with_guest(&[line()]);
    go(&mut play, guest, ON_LINE);
    play.join(GUEST_PLAYER);
    play.run_for(200);
    assert_eq!(heard(&play), "-line left");
}

/// The host's player stands in the `den` of the first land.
fn in_the_den() -> Play {
    let mut play = host(&[], &options());
    play.run_until(DOCK_MS + 100);
    let den = on_land(&play, LAIR_CELL);
    assert_eq!(go(&mut play, HOST, den), "+den");
    play
}

#[test]
fn a_close_empties_the_lands_areas() {
    let mut play = in_the_den();
    play.run_until(CLOSE_MS);
    assert_eq!(heard(&play), "-den");
}

#[test]
fn a_long_tick_exits_while_the_land_is_there() {
    let mut play = in_the_den();
    play.run_until(CLOSE_MS - 100);
    play.step(4_000);
    assert!(play.machine(HOST).world().lands().is_empty());
    assert_eq!(heard(&play), "-den");
}

#[test]
fn a_restart_exits_once() {
    let second = resume(&in_the_den(), &[]);
    assert_eq!(heard(&second), "-den");
    assert_eq!(heard(&resume(&second, &[])), "");
}

#[test]
fn an_area_that_an_update_removed_is_exited() {
    let (mut play, guest) = with_guest(&[line()]);
    go(&mut play, guest, ON_LINE);
    assert_eq!(heard(&resume(&play, &[])), "-nothing");
}

#[test]
fn distant_objects_cost_nothing() {
    let [few, many] = [0, 2_000].map(|count| {
        let far = (0..count).map(|n| area(&format!("far_{n}"), -4, -4, [1, 1]));
        let mut play = host(&far.chain([line()]).collect::<Vec<_>>(), &options());
        go(&mut play, HOST, EAST);
        let before = items_read();
        assert_eq!(go(&mut play, HOST, ON_LINE), "+line");
        items_read() - before
    });
    assert_eq!(few, many);
}
