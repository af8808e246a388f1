//! World time on the host and on a client.

use crate::util::*;
use driftlands_rules::{
    HostOptions, Speed,
    harness::{Harness, sample_definitions},
    tide::{ClientClock, EdgeKind, HostClock, Schedule},
};

fn speed(factor: f64) -> Speed {
    Speed::new(factor).unwrap()
}

#[test]
fn world_time_starts_at_the_first_reading_and_never_runs_back() {
    let mut clock = HostClock::new(700, Speed::default());
    assert_eq!(
        [9_000, 9_100, 8_000, 9_150].map(|real_ms| clock.advance(real_ms)),
        [700, 800, 800, 850]
    );
}

#[test]
fn a_gap_over_five_seconds_adds_nothing() {
    let mut clock = HostClock::new(0, Speed::default());
    assert_eq!(
        [0, 5_000, 10_001, 10_011].map(|real_ms| clock.advance(real_ms)),
        [0, 5_000, 5_000, 5_010]
    );
}

#[test]
fn speed_loses_no_fractions_and_leaves_the_gap_real() {
    let mut slow = HostClock::new(0, speed(0.25));
    assert_eq!(
        (0..=1_000).map(|real_ms| slow.advance(real_ms)).last(),
        Some(250)
    );
    let mut fast = HostClock::new(0, speed(100.0));
    assert_eq!(
        [0, 4_000, 10_000].map(|real_ms| fast.advance(real_ms)),
        [0, 400_000, 400_000]
    );
}

#[test]
fn a_speed_is_a_sane_number() {
    assert_eq!("2.5".parse(), Ok(speed(2.5)));
    for text in ["0", "-1", "NaN", "inf", "1e9", "fast", ""] {
        assert!(text.parse::<Speed>().is_err(), "{text}");
    }
}

#[test]
fn edges_come_once_each_in_time_order() {
    use EdgeKind::*;
    let schedule = Schedule::new(
        1,
        sample_definitions(|config| config.sockets.truncate(2)).plan(),
    );
    let mut clock = HostClock::new(0, speed(10.0));
    let mut edges_at = |real_ms| -> Vec<_> {
        clock.advance(real_ms);
        let edges = std::iter::from_fn(|| clock.poll_edge(&schedule));
        edges
            .map(|edge| (edge.docking.id.socket, edge.kind, edge.at_ms()))
            .collect()
    };
    assert_eq!([edges_at(0), edges_at(599)], [[], []]);
    assert_eq!(edges_at(600), [(0, Dock, 6_000)]);
    assert_eq!(edges_at(600), []);
    assert_eq!(
        edges_at(2_200),
        [
            (1, Dock, 11_000),
            (0, Close, 16_000),
            (0, Evict, 18_000),
            (1, Close, 21_000)
        ]
    );
}

#[test]
fn a_client_runs_on_for_a_second_and_then_waits() {
    let mut clock = ClientClock::new(500, speed(2.0), 100);
    assert_eq!(
        [200, 1_100, 9_000].map(|real_ms| clock.advance(real_ms)),
        [700, 2_500, 2_500]
    );
    clock.hear(600, 9_000);
    assert_eq!(clock.advance(9_010), 2_500, "it ran backwards");
    clock.hear(8_000, 9_020);
    clock.hear(7_000, 9_025);
    assert_eq!(clock.advance(9_030), 8_020, "an overtaken reading counted");
}

#[test]
fn a_client_with_a_skewed_clock_stays_close() {
    for permille in [900, 1_100] {
        let mut clock = ClientClock::new(0, Speed::default(), 0);
        for host_ms in (0..600_000).step_by(100) {
            clock.hear(host_ms, host_ms * permille / 1000);
            assert!(
                clock
                    .advance((host_ms + 50) * permille / 1000)
                    .abs_diff(host_ms + 50)
                    <= 5
            );
        }
    }
}

#[test]
fn both_ends_agree_again_after_a_stall() {
    for (host_stalls, stall_ms, lost_ms) in [
        (true, 3_000, 0),
        (true, 8_000, 8_000),
        (false, 3_000, 0),
        (false, 8_000, 0),
    ] {
        let (mut play, guest) = pair();
        play.set_latency(guest, 60);
        play.run_until(2_000);
        play.stall(if host_stalls { HOST } else { guest }, stall_ms);
        play.run_until(30_000);
        assert_eq!(world(&play, HOST).now_ms(), 30_000 - lost_ms);
        assert_eq!(world(&play, guest).now_ms(), 30_000 - lost_ms - 60);
        assert_eq!(life(&play, guest, FIRST), CLIENT_LIFE);
    }
}

#[test]
fn a_client_follows_the_hosts_speed() {
    let mut options = HostOptions::new(1, None);
    options.speed = speed(5.0);
    let mut play = Harness::new(sample_definitions(|_| {}), Probe::default(), &options);
    let guest = play.join(GUEST_PLAYER);
    play.run_until(4_060);
    assert_eq!(
        [HOST, guest].map(|id| world(&play, id).now_ms()),
        [20_300; 2]
    );
    assert_eq!(life(&play, guest, FIRST), CLIENT_LIFE);
}
