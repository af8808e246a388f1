//! No one is left on a land that goes.

use driftlands::rules::Point;
use driftlands_tests::{Fixture, Rig};

const ON_THE_LAND: Point = Point::new(16.5, 0.5);
const DEPOSIT: Point = Point::new(3.5, 0.5);

#[test]
fn a_player_is_set_down_while_the_land_is_still_there() {
    let fixture = Fixture::meadow();
    let mut rig = Rig::solo(&fixture);
    rig.run_until(7_000);
    rig.player = ON_THE_LAND;
    rig.run_until(15_980);
    assert_eq!(rig.player, ON_THE_LAND);
    rig.run_until(16_000);
    assert_eq!((rig.player, rig.land_nets()), (DEPOSIT, 1));
    assert_eq!(rig.story(0, 0).last(), Some(&"SoftCloseDeposit"));
}

#[test]
fn a_straggler_is_moved_at_once_before_the_despawn() {
    let fixture = Fixture::meadow();
    let mut rig = Rig::solo(&fixture);
    rig.run_until(7_000);
    rig.player = ON_THE_LAND;
    rig.follows_snaps = false;
    let snap = |rig: &Rig| {
        rig.machine()
            .pending_snap()
            .map(|snap| (snap.to, snap.soft))
    };
    rig.run_until(17_980);
    assert_eq!(snap(&rig), Some((DEPOSIT, true)));
    rig.run_until(18_000);
    assert_eq!(snap(&rig), Some((DEPOSIT, false)));
    assert_eq!(
        rig.story(0, 0)[5..],
        ["EvictionExpired", "LandNetDespawned", "LandTornDown"]
    );
    assert!(
        rig.events
            .iter()
            .any(|event| event.event.kind.name() == "EvictionExpired" && event.land_net.is_some())
    );
}
