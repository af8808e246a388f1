//! Timers and cool-downs.

use crate::{
    clockwork_util::*,
    util::{DOCK_MS, EVICT_MS, FIRST, GUEST_PLAYER, HOST, HOST_PLAYER},
};
use driftlands_rules::{Speed, harness::items_read, prelude::*};

const BELL: Timer = Timer::new("bell");

fn start(play: &mut Play, owner: impl Into<Owner>, name: &'static str, ms: u64) {
    let owner = owner.into();
    run(play, move |turn| {
        turn.start_timer(owner, Timer::new(name), ms)
    })
    .unwrap();
}

fn after(play: &mut Play, ms: u64) -> String {
    play.run_for(ms);
    heard(play)
}

#[test]
fn a_timer_fires_once_at_any_speed_of_the_tide() {
    for speed in [0.1, 1.0, 60.0] {
        let mut options = options();
        options.speed = Speed::new(speed).unwrap();
        let mut play = host(&[], &options);
        start(&mut play, Owner::World, "bell", 1_000);
        assert_eq!(after(&mut play, 999), "");
        assert_eq!(after(&mut play, 1), "bell");
        assert_eq!(after(&mut play, 2_000), "");
    }
}

#[test]
fn a_long_tick_keeps_order_and_rhythm() {
    let mut play = host(&[], &options());
    for (name, ms) in [("z", 700), ("a", 700), ("pulse", 300), ("m", 100)] {
        start(&mut play, Owner::World, name, ms);
    }
    play.step(1_000);
    assert_eq!(heard(&play), "m pulse pulse z a pulse");
    let world = play.machine(HOST).world();
    assert_eq!(world.time_left_ms(Owner::World, PULSE), Some(200));
}

#[test]
fn a_restart_keeps_what_is_left() {
    let mut play = host(&[], &options());
    play.run_until(DOCK_MS);
    start(&mut play, HOST_PLAYER, "early", 100);
    start(&mut play, FIRST, "z", 1_000);
    start(&mut play, Owner::World, "a", 1_000);
    assert_eq!(after(&mut play, 400), "early");
    let mut play = resume(&play, &[]);
    assert_eq!(after(&mut play, 599), "");
    assert_eq!(after(&mut play, 1), "z a");
    assert_eq!(after(&mut resume(&play, &[]), 2_000), "");
}

#[test]
fn starting_again_replaces_a_timer() {
    let mut play = host(&[], &options());
    start(&mut play, Owner::World, "bell", 100);
    start(&mut play, Owner::World, "bell", 500);
    assert_eq!(after(&mut play, 480), "");
    assert_eq!(after(&mut play, 500), "bell");
}

#[test]
fn a_cancelled_timer_never_fires() {
    let mut play = host(&[], &options());
    start(&mut play, Owner::World, "bell", 100);
    run(&mut play, |turn| turn.cancel_timer(Owner::World, BELL));
    assert_eq!(after(&mut play, 500), "");
}

#[test]
fn a_failed_command_leaves_timers_as_they_were() {
    let mut play = host(&[], &options());
    start(&mut play, Owner::World, "bell", 100);
    run_ending_in(&mut play, Err(Refusal::Spent), |turn| {
        turn.cancel_timer(Owner::World, BELL);
        turn.start_timer(Owner::World, PULSE, 50).unwrap();
    });
    assert_eq!(after(&mut play, 500), "bell");
}

#[test]
fn a_timer_goes_with_its_owner() {
    let mut play = host(&[], &options());
    play.run_until(DOCK_MS);
    let spawn = Spawn::new("crop", None, Point::new(0.5, 0.5));
    let crop = run(&mut play, |turn| turn.spawn(spawn)).unwrap();
    start(&mut play, crop, "crop", 100);
    run(&mut play, move |turn| turn.despawn(crop));
    start(&mut play, FIRST, "in time", EVICT_MS - DOCK_MS - 1);
    start(&mut play, FIRST, "too late", EVICT_MS - DOCK_MS + 100);
    assert_eq!(after(&mut play, EVICT_MS), "in time");
}

#[test]
fn a_pause_holds_timers() {
    let mut play = host(&[], &options());
    start(&mut play, Owner::World, "bell", 500);
    play.host_mut().set_paused(true);
    assert_eq!(after(&mut play, 2_000), "");
    play.host_mut().set_paused(false);
    assert_eq!(after(&mut play, 480), "");
    assert_eq!(after(&mut play, 40), "bell");
}

#[test]
fn a_cool_down_refuses_until_it_ends() {
    let mut play = host(&[], &options());
    let swing = |play: &mut Play| run(play, |turn| turn.cool_down(HOST_PLAYER, BELL, 500));
    assert_eq!(swing(&mut play), Ok(()));
    play.run_for(499);
    assert_eq!(swing(&mut play), Err(Refusal::CoolingDown));
    play.run_for(1);
    assert_eq!(swing(&mut play), Ok(()));
}

#[test]
fn a_late_joiner_reads_the_time_left() {
    let mut options = options();
    options.speed = Speed::new(7.0).unwrap();
    let mut play = host(&[], &options);
    start(&mut play, Owner::World, "bell", 5_000);
    play.run_for(1_000);
    let guest = play.join(GUEST_PLAYER);
    play.run_for(200);
    let left = |play: &Play, id| play.machine(id).world().time_left_ms(Owner::World, BELL);
    for is_paused in [false, true, false] {
        play.host_mut().set_paused(is_paused);
        for _ in 0..50 {
            play.step(20);
            let (ours, hosts) = (left(&play, guest).unwrap(), left(&play, HOST).unwrap());
            assert!(ours.abs_diff(hosts) <= 40, "{ours} and {hosts}");
        }
    }
    play.run_for(2_000);
    assert_eq!(left(&play, guest), None);
}

#[test]
fn a_timer_whose_hook_is_undone_waits_for_a_restart() {
    let mut play = host(&[], &options());
    let as_text = Key::<String>::new("count");
    let word = String::from("many");
    run(&mut play, move |turn| {
        turn.set(Owner::World, as_text, &word)
    })
    .unwrap();
    start(&mut play, Owner::World, "reader", 100);
    start(&mut play, Owner::World, "bell", 200);
    assert_eq!(after(&mut play, 500), "reader bell");
    run(&mut play, |turn| turn.remove(Owner::World, COUNT));
    assert_eq!(after(&mut resume(&play, &[]), 100), "reader");
}

#[test]
fn waiting_timers_cost_a_tick_nothing() {
    let [few, many] = [1, 20_000].map(|count| {
        let mut play = host(&[], &options());
        run(&mut play, move |turn| {
            for crop in 0..count {
                let timer = Timer::named(crop.to_string());
                turn.start_timer(Owner::World, timer, 1_000).unwrap();
            }
        });
        let before = items_read();
        play.run_for(900);
        let read = items_read() - before;
        let in_order: Vec<_> = (0..count).map(|crop| crop.to_string()).collect();
        assert!(after(&mut play, 300) == in_order.join(" "));
        read
    });
    assert_eq!(few, many);
}
