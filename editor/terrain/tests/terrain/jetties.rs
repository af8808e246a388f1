//! A jetty is a dock too, and follows the coast.

use crate::island::{Island, MEADOW, VOLCANO};
use driftlands_terrain::{Brush, Cell, GROUND, Meaning, Side, Tiles};

#[test]
fn a_jetty_runs_from_the_land_to_a_dock_with_nothing_drawn_beyond() {
    for side in Side::ALL {
        let mut island = Island::square(MEADOW, 6);
        let step = side.step();
        assert!(island.add_jetty(Cell::new(step.x * 7, step.y * 7)));
        let docks = island.tiles.docks();
        let jetty = island.painter().jetty_at(docks[1]).unwrap();
        assert_eq!(jetty.side, side);
        assert_eq!(jetty.start, Cell::new(step.x * 6, step.y * 6));
        assert_eq!(docks.len(), 3);
        for dock in docks {
            assert!(jetty.dock().contains(&dock));
            for layer in &island.terrains.layers {
                assert_eq!(island.tiles.get(layer, dock.toward(side)), None);
            }
        }
    }
}

#[test]
fn a_side_has_one_jetty_and_only_if_the_sheet_has_tiles_for_it() {
    let mut island = Island::square(VOLCANO, 7);
    assert!(island.add_jetty(Cell::new(-9, 4)));
    assert!(island.add_jetty(Cell::new(-9, -4)));
    assert_eq!(island.tiles.docks(), [-5, -4, -3].map(|y| Cell::new(-9, y)));
    assert_eq!(island.count(Meaning::Deck), 9);
    assert_eq!(island.tiles.get(GROUND, Cell::new(-9, -3)), Some(73));
    assert!(!island.add_jetty(Cell::new(9, 0)));
}

#[test]
fn a_jetty_moves_out_with_the_coast_and_the_eraser_takes_it() {
    let mut island = Island::square(MEADOW, 6);
    island.add_jetty(Cell::new(-7, 0));
    island.stroke(Brush::Land, [-6, 0], [-14, 0]);
    let dock = island.tiles.docks()[1];
    assert!(dock.x < -16 && dock.y == 0, "{dock:?}");

    island.stroke(Brush::Eraser, [dock.x, 0], [dock.x, 0]);
    assert_eq!(island.tiles.docks(), []);
    assert_eq!(island.count(Meaning::Deck) + island.count(Meaning::Rail), 0);
}
