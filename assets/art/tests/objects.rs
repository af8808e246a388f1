//! Where the objects of each island are, and what is kept clear of them.

mod common;

use common::{Cells, SIDES, all, layer, walkable};
use driftlands_art::{Island, home, lands};
use driftlands_rules::Cell;

/// Each object's id, kind, whether it is solid, and lair.
fn summary(island: &Island) -> Vec<(&str, &str, bool, Option<&str>)> {
    let objects = island.objects.iter();
    objects
        .map(|object| (object.id, object.kind, object.solid, object.lair))
        .collect()
}

fn cell_of(island: &Island, id: &str) -> Cell {
    island
        .objects
        .iter()
        .find(|object| object.id == id)
        .unwrap()
        .cell
}

fn lands_with_vaults() -> impl Iterator<Item = Island> {
    lands().into_iter().filter(|land| land.id != "grove")
}

/// Its candidates and spawns.
fn spots(island: &Island) -> Cells {
    let candidates = island.candidates.iter().flat_map(|(_, cells)| cells);
    candidates.chain(&island.spawns).copied().collect()
}

#[test]
fn each_island_has_its_objects() {
    for island in all() {
        let expected = match island.id {
            "grove" => vec![],
            "starter" => vec![("chest", "chest", true, None)],
            "home" => vec![
                ("workbench", "workbench", true, None),
                ("herb_bed", "herb_bed", true, None),
                ("lighthouse", "lighthouse", false, None),
            ],
            _ => vec![
                ("cache", "chest", true, None),
                ("gate", "vault_gate", true, None),
                ("hoard", "chest", true, Some("lair")),
                ("lair", "lair", false, None),
            ],
        };
        assert_eq!(summary(&island), expected, "{}", island.id);
    }
}

#[test]
fn objects_have_open_ground_to_themselves() {
    for island in all() {
        let mut free = &walkable(&island) - &spots(&island);
        for (cell, _) in layer(&island, "Canopy")
            .iter()
            .chain(layer(&island, "Props"))
        {
            free.remove(cell);
        }
        // The lighthouse's object is on the tower's own solid foot.
        for object in island
            .objects
            .iter()
            .filter(|object| object.id != "lighthouse")
        {
            assert!(free.remove(&object.cell), "{}: {object:?}", island.id);
        }
    }
}

#[test]
fn the_gate_is_the_only_way_to_the_hoard() {
    for land in lands_with_vaults() {
        let open = walkable(&land);
        let Cell { x, y } = cell_of(&land, "gate");
        assert_eq!(cell_of(&land, "hoard"), Cell::new(x, y + 1));
        for (dx, dy) in [(-1, 0), (-1, 1), (-1, 2), (0, 2), (1, 2), (1, 1), (1, 0)] {
            let wall = Cell::new(x + dx, y + dy);
            let found = layer(&land, "Props").iter().find(|(cell, _)| *cell == wall);
            let tile = found.unwrap().1;
            assert!(land.solid.contains(&tile) && land.standing.contains(&(tile, 1)));
        }
        let front = Cell::new(x, y - 1);
        assert!(
            open.contains(&front) && !spots(&land).contains(&front),
            "{}",
            land.id
        );
        assert!(land.objects.iter().all(|object| object.cell != front));
    }
}

#[test]
fn the_lair_is_near_the_gate_with_room_around_it() {
    for land in lands_with_vaults() {
        let open = walkable(&land);
        let gate = cell_of(&land, "gate");
        let lair = cell_of(&land, "lair");
        let dx = (lair.x - gate.x).abs();
        let dy = (lair.y - gate.y).abs();
        assert!(dx.max(dy) >= 2 && dx + dy <= 4, "{}", land.id);
        let has_room = SIDES.iter().all(|&side| open.contains(&(lair + side)));
        assert!(has_room, "{}", land.id);
    }
}

#[test]
fn objects_leave_enough_candidates() {
    for land in lands() {
        assert!(
            land.candidates.iter().all(|(_, cells)| cells.len() >= 30),
            "{}",
            land.id
        );
    }
}

#[test]
fn home_keeps_its_lanes_clear_of_objects() {
    let home = home();
    assert_eq!(cell_of(&home, "lighthouse"), Cell::new(6, 4));
    for object in &home.objects {
        assert!(
            object.cell.x.abs() > 1 && object.cell.y.abs() > 1,
            "{object:?}"
        );
    }
}
