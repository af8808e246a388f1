//! How smoothly other entities are drawn.

use crate::util::*;
use driftlands_rules::{
    PlayerId, Point,
    harness::{MachineId, Noise},
};

const FRAME_MS: u64 = 16;
/// In cells a second.
const SPEED: f32 = 2.0;
const RADIUS: f32 = 3.0;

fn roughen(play: &mut Play, client: MachineId, seed: u64) {
    let mut noise = Noise::default();
    noise.loss_percent = 10;
    noise.jitter_ms = 160;
    noise.seed = seed;
    play.set_noise(client, noise);
    play.set_latency(client, 120);
}

/// The share of a minute's frames in which `watcher` draws `walker` within 20% of their speed.
fn smooth_share(play: &mut Play, walker: MachineId, watcher: MachineId) -> f32 {
    let mut last = None;
    let mut frames = Vec::new();
    while play.now_ms() < 62_000 {
        let angle = play.now_ms() as f32 / 1000.0 * SPEED / RADIUS;
        play.engine_mut(walker).body = Point::new(angle.cos(), angle.sin()) * RADIUS;
        play.step(FRAME_MS);
        if play.now_ms() < 2_000 {
            continue;
        }
        let entity = play.machine(walker).local_entity().unwrap();
        let at = play.machine(watcher).drawn_pose(entity).unwrap().at;
        if let Some(last) = last.replace(at) {
            let speed = at.distance(last) * 1000.0 / FRAME_MS as f32;
            frames.push((speed / SPEED - 1.0).abs() <= 0.2);
        }
    }
    frames.iter().filter(|is_smooth| **is_smooth).count() as f32 / frames.len() as f32
}

#[test]
fn a_steady_walker_keeps_their_speed_at_10_percent_loss_and_200_ms_give_or_take_80() {
    for seed in 0..8 {
        for (walker, watcher) in [(0, 1), (1, 0), (1, 2)] {
            let (mut play, first) = pair();
            let second = play.join(PlayerId(3));
            roughen(&mut play, first, seed);
            roughen(&mut play, second, seed + 100);
            let machines = [HOST, first, second];
            let share = smooth_share(&mut play, machines[walker], machines[watcher]);
            println!("seed {seed}, machine {walker} seen from {watcher}: {share}");
            assert!(share >= 0.99);
        }
    }
}

#[test]
fn the_delay_grows_with_the_jitter_and_shrinks_again() {
    let (mut play, guest) = pair();
    play.set_latency(guest, 120);
    let mut delay_ms_after = |noise_ms| {
        let mut noise = Noise::default();
        noise.jitter_ms = noise_ms;
        play.set_noise(guest, noise);
        let x_at = |now_ms: u64| now_ms as f32 / 20_000.0;
        for _ in 0..900 {
            play.engine_mut(HOST).body = Point::new(x_at(play.now_ms() + FRAME_MS), 0.0);
            play.step(FRAME_MS);
        }
        let entity = play.machine(HOST).local_entity().unwrap();
        let drawn = play.machine(guest).drawn_pose(entity).unwrap();
        (x_at(play.now_ms()) - drawn.at.x) * 20_000.0
    };
    let [calm, rough, calm_again] = [0, 300, 0].map(&mut delay_ms_after);
    assert!(
        calm < 120.0 + 150.0 && rough > calm + 150.0,
        "{calm} {rough}"
    );
    assert!((calm_again - calm).abs() < 20.0, "{calm} {calm_again}");
}

#[test]
fn a_host_draws_its_enemies_where_they_are_in_every_frame() {
    let mut play = solo();
    play.run_until(DOCK_MS + 200);
    let enemy = *world(&play, HOST).entities().last().unwrap();
    for step in 1..10 {
        let to = enemy.pose.at + Point::new(step as f32 / 50.0, 0.0);
        play.command(HOST, None, &Command::MoveEnemy(enemy.id, to));
        play.step(FRAME_MS);
        assert_eq!(play.machine(HOST).drawn_pose(enemy.id).unwrap().at, to);
    }
}

#[test]
fn a_teleport_is_not_drawn_as_a_walk() {
    let (mut play, guest) = pair();
    play.run_until(DOCK_MS + 200);
    let there = walk_to_node(&mut play, HOST, 0);
    play.run_for(1_000);
    let home = deposit(&play, 0);
    play.command(HOST, None, &Command::Snap(home));
    let entity = play.machine(HOST).local_entity().unwrap();
    let mut drawn = Vec::new();
    for _ in 0..60 {
        play.step(FRAME_MS);
        drawn.push(play.machine(guest).drawn_pose(entity).unwrap().at);
    }
    drawn.dedup();
    assert_eq!(drawn, [there, home]);
}
