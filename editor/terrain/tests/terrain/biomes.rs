//! Painting an island again with other terrains, and where markers are proposed.

use crate::island::{Island, MEADOW, VOLCANO, read_terrains};
use driftlands_terrain::{Cell, GROUND, Meaning, Terrains, Tiles, biome, grid::Area, markers};

const DUNES: &str = include_str!("../../../../data/lands/dunes/terrain.json");

fn meadow_with(stamps: &[(&str, Cell)]) -> Island {
    let mut island = Island::square(MEADOW, 8);
    let terrains = island.terrains.clone();
    let mut painter = island.painter();
    let jetty = painter.plan_jetty(Cell::new(-10, 0)).unwrap();
    painter.place_jetty(jetty);
    for &(name, foot) in stamps {
        let stamp = terrains.stamps.iter().find(|it| it.name == name).unwrap();
        painter.place_stamp(stamp, foot);
    }
    island
}

fn ground(tiles: &driftlands_terrain::MemoryTiles) -> Vec<Cell> {
    tiles.layer(GROUND).into_iter().map(|it| it.0).collect()
}

#[test]
fn terrains_and_stamps_match_by_name_or_by_their_part() {
    let island = meadow_with(&[("Oak", Cell::new(0, 0)), ("Rock", Cell::new(4, -4))]);
    let dunes = read_terrains(DUNES);
    let repainted = biome::repaint(&island.tiles, &island.terrains, &dunes, 1);
    for (old, new) in [("Grass", "Drifts"), ("Oak", "Palm"), ("Rock", "Rock")] {
        let matches = &repainted.matches;
        assert!(matches.contains(&(old.into(), new.into())), "{matches:?}");
    }
    assert_eq!(repainted.losses, [""; 0]);
    assert_eq!(ground(&repainted.tiles), ground(&island.tiles));
    for (cell, tile) in island.tiles.layer(GROUND) {
        let new_tile = repainted.tiles.get(GROUND, cell).unwrap();
        assert_eq!(dunes.meaning(new_tile), island.terrains.meaning(tile));
    }
}

#[test]
fn what_has_no_match_is_listed_and_the_shape_stays() {
    let mut island = meadow_with(&[("Vault", Cell::new(0, 0))]);
    island.tiles.set("Props", Cell::new(5, 5), Some(60_000));
    let mut bare = (*read_terrains(VOLCANO)).clone();
    bare.jetties.clear();
    let bare = Terrains::new("terrain.json", bare).unwrap();
    let repainted = biome::repaint(&island.tiles, &island.terrains, &bare, 1);
    let losses = repainted.losses.join("\n");
    for words in ["Vault: 1 taken away.", "Jetties", "on Props: 1 taken away"] {
        assert!(losses.contains(words), "{losses}");
    }
    assert_eq!(ground(&repainted.tiles), ground(&island.tiles));
    assert_eq!(repainted.tiles.get("Surf", Cell::new(-11, 0)), None);
    let mut tiles = repainted.tiles.all();
    assert!(tiles.all(|(_, _, tile)| bare.meaning(tile) != Meaning::Foreign));
}

#[test]
fn a_mended_stamp_is_laid_again_and_nothing_else() {
    let mut island = Island::square(VOLCANO, 6);
    let old = island.terrains.clone();
    island
        .painter()
        .place_stamp(&old.stamps[0], Cell::new(1, 1));
    assert_eq!(biome::revise(&island.tiles, &old, &old, 1), []);

    let mut mended = (*old).clone();
    mended.stamps[0].parts[1].rows[0][0] = Some(79);
    let mended = Terrains::new("terrain.json", mended).unwrap();
    let mut expected = island.tiles.clone();
    expected.set("Tops", Cell::new(0, 3), Some(79));
    for (layer, cell, tile) in biome::revise(&island.tiles, &old, &mended, 1) {
        island.tiles.set(&layer, cell, tile);
    }
    assert_eq!(island.tiles, expected);
}

#[test]
fn enemies_start_away_from_docks_even_on_a_small_land() {
    for (radius, gap) in [(12, 8), (3, 5)] {
        let cells = Vec::from_iter(Area::of(Cell::default()).grown(radius).cells());
        let dock = Cell::new(radius, 0);
        let spawns = markers::spawns(&markers::away_from_docks(&cells, &[dock]));
        assert_eq!(spawns.len(), 8);
        for step in spawns.into_iter().map(|spawn| spawn - dock) {
            assert!(step.x * step.x + step.y * step.y >= gap * gap, "{step:?}");
        }
    }
}
