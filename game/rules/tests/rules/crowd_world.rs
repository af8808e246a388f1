//! A world of crowded lands. The benchmark uses this file too.

use driftlands_rules::{
    Cell, Definitions, Game, Mask, Point, Side, Spawn, Turn,
    defs::{Dock, Seconds},
    harness::sample_sources,
    tide::{mix, scale},
};
use std::sync::Arc;

/// Cells between sockets at which no land is within sight of the next.
pub const SPACING: i32 = 72;
/// Cells from a land's middle to its coast.
pub const RADIUS: i32 = 12;

/// Spawns `count` gulls all over the first land, with four looks, and says whether it is docked.
pub fn scatter_gulls<G: Game>(turn: &mut Turn<G>, count: u64) -> bool {
    let Some(land) = turn.world().land_at_socket(0) else {
        return false;
    };
    let (id, middle) = (land.id(), land.offset().centre());
    for index in 0..count {
        let along = |axis| (scale(mix(&[index, axis]), 20_000) as f32 - 10_000.0) / 1_000.0;
        let at = middle + Point::new(along(0), along(1));
        let gull = Spawn::new("gull", Some(id), at).flying();
        turn.spawn(gull.look(index as u8 % 4)).unwrap();
    }
    true
}

/// Up to 16 lands of 256 enemies, in a row on each side of home. They dock at once, and stay.
pub fn definitions(sockets: i32, spacing: i32) -> Arc<Definitions> {
    let rectangle = |low: Cell, high: Cell| {
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| Cell::new(x, y)))
    };
    let mut sources = sample_sources();
    let home = rectangle(Cell::new(-2, -40), Cell::new(8 * SPACING, 0));
    sources.home.as_mut().unwrap().walkable = Mask::from_cells(home).unwrap();
    sources.lands.retain(|id, _| **id == *"meadow");
    let land = sources.lands.get_mut("meadow").unwrap();
    land.template.as_mut().unwrap().enemies.count = 256;
    let cells = land.cells.as_mut().unwrap();
    let square = |radius: i32| rectangle(Cell::new(-radius, -radius), Cell::new(radius, radius));
    cells.walkable = Mask::from_cells(square(RADIUS)).unwrap();
    let is_free = |cell: &Cell| cells.candidates.values().all(|list| !list.contains(cell));
    cells.spawn_points = square(RADIUS - 2).filter(is_free).collect();
    for Dock { side, cell, .. } in &mut cells.docks {
        *cell = Cell::new(side.step().x * RADIUS, side.step().y * RADIUS);
    }

    let config = sources.config.as_mut().unwrap();
    config.pool.retain(|entry| *entry.template == *"meadow");
    config.tide.period_seconds = Seconds(900.0);
    config.tide.window_seconds = Seconds(800.0);
    config.sockets = vec![config.sockets[0].clone(); sockets as usize];
    for (index, socket) in (0..).zip(&mut config.sockets) {
        let (side, y) = if index < 8 {
            (Side::North, 0)
        } else {
            (Side::South, -40)
        };
        socket.side = side;
        socket.anchor = Cell::new(index % 8 * spacing, y);
        socket.deposit = Cell::new(index % 8 * spacing, -20);
        socket.offset_seconds = Seconds(0.0);
    }

    Arc::new(sources.validate().unwrap())
}
