//! A large land with walls and rocks, and a game whose hunters chase targets over it. The benchmark
//! times it, and a test counts its work.

use driftlands_rules::{
    Definitions, Mask, Side,
    defs::{Cells, Dock, Seconds},
    harness::sample_sources,
    prelude::*,
};
use std::sync::Arc;

/// A land of `side` by `side` cells that docks at once, and stays. One cell in 16 is a rock, and
/// every 32nd column is a wall with a gap in each 32 rows. Its north-east corner is walled off.
pub fn definitions(side: i32) -> Arc<Definitions> {
    let mut sources = sample_sources();
    let config = sources.config.as_mut().unwrap();
    config.sockets.truncate(1);
    config.sockets[0].offset_seconds = Seconds(0.0);
    config.tide.period_seconds = Seconds(2000.0);
    config.tide.window_seconds = Seconds(1000.0);
    config.pool.retain(|entry| *entry.template == *"meadow");

    let all = (0..side * side).map(|index| Cell::new(index % side, index / side));
    let mask = Mask::from_cells(all.filter(|&cell| is_open(cell, side))).unwrap();
    let mut cells = Cells::new(mask);
    cells.docks.push(Dock {
        side: Side::West,
        cell: Cell::new(0, side / 2),
    });
    let land = sources.lands.get_mut("meadow").unwrap();
    land.cells = Some(cells);
    land.template = Some(driftlands_rules::defs::Template::new("meadow"));
    Arc::new(sources.validate().unwrap())
}

fn is_open(Cell { x, y }: Cell, side: i32) -> bool {
    if x.min(y) >= side - 4 {
        return x.min(y) > side - 4;
    }
    if x % 32 == 20 {
        return (y + x / 32 * 11) % 32 < 3;
    }
    // Rocks on odd cells alone never shut anything in.
    x % 2 == 0 || y % 2 == 0 || !scramble((x * 4099 + y) as u32).is_multiple_of(4)
}

fn scramble(number: u32) -> u32 {
    let number = number.wrapping_mul(0x9e37_79b9);
    (number ^ (number >> 15)).wrapping_mul(0x85eb_ca6b) >> 8
}

/// What the hunters are after.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quarry {
    /// Four who run about the land.
    Runners,
    /// One point, round which they crowd.
    Standing,
    /// A point in the corner that is walled off.
    OutOfReach,
}

pub struct Hunt {
    side: i32,
    quarry: Quarry,
    /// Whether a fence is built or taken down in every fifth tick.
    builds: bool,
    ticks: u32,
    fences: Vec<EntityId>,
    pub hunters: Vec<EntityId>,
    runners: Vec<(EntityId, Point)>,
}

impl Hunt {
    pub fn new(side: i32, quarry: Quarry, builds: bool) -> Self {
        Self {
            side,
            quarry,
            builds,
            ticks: 0,
            fences: Vec::new(),
            hunters: Vec::new(),
            runners: Vec::new(),
        }
    }

    /// A point of the land's open ground.
    fn place(&self, land: &Land, number: u32) -> Point {
        let along = |salt| (scramble(number * 2 + salt) % (self.side as u32 - 6)) as i32 & !1;
        let x = along(0);
        let x = if x % 32 == 20 { x - 2 } else { x };
        (Cell::new(x, along(1)) + land.offset()).centre()
    }
}

impl Game for Hunt {
    type Command = ();
    type Replicated = ();
    type Saved = ();

    fn resolve(&mut self, _: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn docked(&mut self, turn: &mut Turn<Self>, id: DockingId, _: Start) {
        let land = turn.world().land(id).unwrap().clone();
        for number in 0..self.side as u32 {
            let hunter = Spawn::new("hunter", Some(id), self.place(&land, number));
            self.hunters.push(turn.spawn(hunter).unwrap());
        }
        for number in 1000..1004 {
            let at = self.place(&land, number);
            let runner = turn.spawn(Spawn::new("runner", Some(id), at)).unwrap();
            self.runners.push((runner, at));
        }
    }

    fn tick(&mut self, turn: &mut Turn<Self>, dt_ms: u64) {
        let Some(land) = turn.world().lands().first().cloned() else {
            return;
        };
        self.ticks += 1;
        let seconds = dt_ms as f32 / 1000.0;
        if self.builds && self.ticks.is_multiple_of(5) {
            let at = self.place(&land, 5000 + self.ticks);
            let fence = Spawn::new("fence", Some(land.id()), at).fixed(Footing::Solid);
            match self.fences.pop_if(|_| self.ticks.is_multiple_of(20)) {
                Some(fence) => _ = turn.despawn(fence),
                None => self.fences.extend(turn.spawn(fence).ok()),
            }
        }
        let mut targets = Vec::new();
        for index in 0..self.runners.len() {
            let (runner, goal) = self.runners[index];
            if turn.walk_toward(runner, goal, 5.0 * seconds) != Walk::Walking {
                self.runners[index].1 = self.place(&land, self.ticks * 4 + index as u32);
            }
            targets.push(match self.quarry {
                Quarry::Runners => turn.world().entity(runner).unwrap().pose.at,
                Quarry::Standing => self.place(&land, 1000),
                Quarry::OutOfReach => {
                    (land.offset() + Cell::new(self.side - 1, self.side - 1)).centre()
                }
            });
        }
        for (&hunter, &target) in self.hunters.iter().zip(targets.iter().cycle()) {
            turn.walk_toward(hunter, target, 4.0 * seconds);
        }
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}
