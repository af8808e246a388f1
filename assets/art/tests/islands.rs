//! The rules that the game relies on every island to keep.

mod common;

use common::{Cells, SIDES, all, drifting, layer, tiles, walkable};
use driftlands_art::{Island, TILE, home};
use driftlands_rules::Cell;

const PIER_END: i32 = 16;

fn dot(a: Cell, b: Cell) -> i32 {
    a.x * b.x + a.y * b.y
}

#[test]
fn atlases_hold_every_tile_and_ground_is_opaque() {
    for island in all() {
        let atlas = &island.atlas;
        assert_eq!((atlas.width, atlas.height % TILE), (512, 0));
        assert!(atlas.height <= 1024 && island.layers.len() <= 5);
        assert!(tiles(&island).all(|(_, tile)| u32::from(tile) < atlas.height / TILE * 16));
        for &(_, tile) in layer(&island, "Ground") {
            let left = u32::from(tile) % 16 * TILE;
            let top = u32::from(tile) / 16 * TILE;
            let alpha = |i| atlas.rgba[((top + i / TILE) * 512 + left + i % TILE) as usize * 4 + 3];
            assert!(
                (0..TILE * TILE).all(|i| alpha(i) == 255),
                "{}: tile {tile}",
                island.id
            );
        }
    }
}

#[test]
fn all_walkable_cells_are_joined_around_solid_objects() {
    for island in all() {
        let mut left = walkable(&island);
        for object in island.objects.iter().filter(|object| object.solid) {
            left.remove(&object.cell);
        }
        let mut frontier = vec![*left.iter().next().unwrap()];
        while let Some(cell) = frontier.pop() {
            if left.remove(&cell) {
                frontier.extend(SIDES.map(|side| cell + side));
            }
        }
        assert!(left.is_empty(), "{}: {left:?}", island.id);
    }
}

#[test]
fn home_has_clear_lanes_out_to_four_pier_ends() {
    let home = home();
    let open = walkable(&home);
    for Cell { x, y } in SIDES {
        let cell = |out: i32, lane: i32| Cell::new(x * out + y * lane, y * out + x * lane);
        assert!((0..=16).all(|out| (-1..=1).all(|lane| open.contains(&cell(out, lane)))));
        assert!((11..=16).all(|out| [-2, 2].iter().all(|&lane| !open.contains(&cell(out, lane)))));
    }
    assert!(tiles(&home).all(|(Cell { x, y }, _)| x.abs() <= 16 && y.abs() <= 16));
    assert!(home.candidates.is_empty() && home.spawns.is_empty() && home.docks.is_empty());
}

#[test]
fn docks_are_outermost_and_leave_room_for_neighbours() {
    for land in drifting() {
        let open = walkable(&land);
        let mut sides = Cells::new();
        for dock in land.docks.chunks(3) {
            let middle = dock[1];
            let out = Cell::new(middle.x.signum(), middle.y.signum());
            assert!(SIDES.contains(&out) && sides.insert(out));
            let line = [-1, 0, 1].map(|lane| middle + Cell::new(out.y * lane, out.x * lane));
            assert!(
                line.iter()
                    .all(|cell| dock.contains(cell) && open.contains(cell))
            );
            for (cell, _) in tiles(&land) {
                let offset = cell - middle;
                assert!(
                    dot(offset, out) <= 0,
                    "{}: {cell:?} is past a dock",
                    land.id
                );
                assert!(
                    dot(offset, Cell::new(out.y, out.x)).abs() <= 15,
                    "{}: {cell:?}",
                    land.id
                );
            }
        }
        assert_eq!(sides.contains(&Cell::new(0, -1)), land.id != "crag");
        assert!(SIDES[..3].iter().all(|side| sides.contains(side)));
    }
}

/// What a land draws once its dock is one step past the end of home's pier on `side`, if it has that dock.
fn docked(land: &Island, side: Cell) -> Option<Cells> {
    let dock = land
        .docks
        .chunks(3)
        .map(|dock| dock[1])
        .find(|&middle| dot(middle, side) < 0)?;
    let shift = Cell::new(
        side.x * (PIER_END + 1) - dock.x,
        side.y * (PIER_END + 1) - dock.y,
    );
    Some(tiles(land).map(|(cell, _)| cell + shift).collect())
}

#[test]
fn docked_lands_overlap_neither_each_other_nor_home() {
    let home: Cells = tiles(&home()).map(|(cell, _)| cell).collect();
    let mut placed: Vec<(&str, Cell, Cells)> = Vec::new();
    for land in drifting() {
        for side in SIDES {
            let Some(cells) = docked(&land, side) else {
                continue;
            };
            assert!(
                cells.is_disjoint(&home),
                "{} at {side:?} overlaps home",
                land.id
            );
            for (other, at, theirs) in placed.iter().filter(|other| other.1 != side) {
                assert!(
                    cells.is_disjoint(theirs),
                    "{} at {side:?} overlaps {other} at {at:?}",
                    land.id
                );
            }
            placed.push((land.id, side, cells));
        }
    }
}

#[test]
fn candidates_are_in_the_open_and_in_one_band() {
    for land in drifting() {
        let mut free = walkable(&land);
        for (cell, _) in layer(&land, "Canopy") {
            free.remove(cell);
        }
        let ground = layer(&land, "Ground");
        // The row of the atlas that has a dock's tile has all the decks.
        let dock_tile = ground
            .iter()
            .find(|(cell, _)| *cell == land.docks[0])
            .unwrap()
            .1;
        for (cell, _) in ground
            .iter()
            .filter(|(_, tile)| tile / 16 == dock_tile / 16)
        {
            free.remove(cell);
        }
        let names: Vec<_> = land.candidates.iter().map(|band| band.0).collect();
        assert_eq!(names, ["shore", "inland", "deep"]);
        for (band, cells) in &land.candidates {
            assert!((25..=60).contains(&cells.len()), "{} {band}", land.id);
            assert!(
                cells.iter().all(|cell| free.remove(cell)),
                "{} {band}",
                land.id
            );
        }
    }
}

#[test]
fn spawns_are_walkable_and_away_from_docks() {
    for land in drifting() {
        let open = walkable(&land);
        assert_eq!(Cells::from_iter(land.spawns.clone()).len(), 8);
        for spawn in &land.spawns {
            let steps = |dock: &Cell| (dock.x - spawn.x).abs() + (dock.y - spawn.y).abs();
            assert!(open.contains(spawn));
            assert!(
                land.docks.iter().all(|dock| steps(dock) >= 5),
                "{}: {spawn:?}",
                land.id
            );
        }
    }
}

#[test]
fn islands_are_the_same_every_time() {
    assert!(all() == all());
}
