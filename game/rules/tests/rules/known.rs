//! Known templates.

use crate::util::*;

#[test]
fn a_template_becomes_known_at_its_first_dock_and_once() {
    let (mut play, guest) = pair_with(only("crag", 4));
    play.run_until(DOCK_MS - 1);
    for id in [HOST, guest] {
        assert_eq!(world(&play, id).known_templates(), ["meadow".into()]);
    }
    for until_ms in [DOCK_MS, 3 * PERIOD_MS] {
        play.run_until(until_ms);
        for id in [HOST, guest] {
            assert_eq!(
                world(&play, id).known_templates(),
                ["meadow".into(), "crag".into()]
            );
        }
    }
}

#[test]
fn it_follows_land_net_and_not_the_load() {
    let mut play = solo_with(only("crag", 1));
    play.engine_mut(HOST).load_ms = 9_000;
    play.run_until(DOCK_MS);
    assert!(
        world(&play, HOST)
            .known_templates()
            .contains(&"crag".into())
    );
}

#[test]
fn leaving_the_pool_forgets_nothing_and_a_superseded_preload_adds_nothing() {
    let mut play = solo_with(only("crag", 1));
    play.run_until(DOCK_MS);
    play.command(HOST, None, &pool_of("dunes"));
    play.run_until(PRELOAD_MS + PERIOD_MS + 1_000);
    play.command(HOST, None, &pool_of("meadow"));
    play.run_until(2 * PERIOD_MS);
    assert!(play.engine(HOST).loads().contains(&"dunes".into()));
    assert_eq!(
        world(&play, HOST).known_templates(),
        ["meadow".into(), "crag".into()]
    );
}
