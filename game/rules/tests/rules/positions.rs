//! Which of a player's own positions the host believes.

use crate::util::*;
use driftlands_rules::Point;

#[test]
fn one_that_is_not_finite_is_dropped() {
    let (mut play, guest) = pair();
    play.run_until(DOCK_MS + 200);
    let home = deposit(&play, 0);
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX] {
        for (at, (id, player, other)) in [
            (Point::new(bad, 0.5), (guest, GUEST_PLAYER, HOST)),
            (Point::new(0.5, bad), (HOST, HOST_PLAYER, guest)),
        ] {
            play.engine_mut(id).body = at;
            play.run_for(300);
            let record = *world(&play, HOST).player(player).unwrap();
            assert_eq!(
                (
                    record.pose.at,
                    play.engine(other).placed(record.id).unwrap().at
                ),
                (home, home)
            );

            // No distance is greater than NaN, so a command from there must not be in reach of everything.
            play.command(id, Some(FIRST), &Command::Harvest(0));
            play.run_for(40);
            assert_eq!(world(&play, HOST).lands()[0].swings()[0], 3);
        }
    }
    assert_eq!(play.machine(guest).ending(), None);
}

#[test]
fn none_counts_until_the_body_has_been_put_at_home() {
    let (mut play, guest) = pair();
    for id in [HOST, guest] {
        play.engine_mut(id).follows_snaps = false;
        play.engine_mut(id).body = Point::new(1.0, 9.0);
    }
    play.run_for(500);
    let records: Vec<_> = world(&play, HOST)
        .entities()
        .iter()
        .map(|entity| entity.pose.at)
        .collect();
    assert_eq!(records, [deposit(&play, 0); 2]);
}
