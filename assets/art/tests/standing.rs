//! Which tiles stand upright, and on what row.

use std::collections::HashMap;

use driftlands_art::{Island, home, lands, starter};
use driftlands_rules::Cell;

/// The standing row of each cell of a layer that has one.
fn rows(island: &Island, layer: &str) -> HashMap<Cell, u8> {
    let standing: HashMap<u16, u8> = island.standing.iter().copied().collect();
    assert_eq!(standing.len(), island.standing.len(), "a tile is repeated");
    let layer = island.layers.iter().find(|found| found.name == layer);
    let tiles = layer.unwrap().tiles.iter();
    tiles
        .filter_map(|(cell, tile)| Some((*cell, *standing.get(tile)?)))
        .collect()
}

#[test]
fn canopies_stand_and_the_ground_does_not() {
    for island in lands().into_iter().chain([home(), starter()]) {
        for flat in ["Shore", "Ground", "Detail"] {
            assert!(rows(&island, flat).is_empty(), "{} {flat}", island.id);
        }
        let canopy = rows(&island, "Canopy");
        assert_eq!(canopy.len(), island.layers[4].tiles.len());
        assert!(canopy.values().all(|&row| row >= 2), "{}", island.id);
    }
}

#[test]
fn rows_count_up_from_the_foot() {
    let home = home();
    let mut rows_at = rows(&home, "Props");
    rows_at.extend(rows(&home, "Canopy"));
    let lighthouse = [4, 5, 6, 7, 8].map(|y| rows_at[&Cell::new(6, y)]);
    assert_eq!(lighthouse, [1, 2, 3, 4, 5]);
    let cabbages = Cell::new(-4, -4);
    assert!(!rows_at.contains_key(&cabbages));
}
