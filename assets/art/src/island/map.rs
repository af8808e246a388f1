//! Paints a plan with a tile set.

use std::collections::BTreeMap;

use super::plan::{Cells, Jetty, Plan, add, area, corners, distance, flood, mask};
use crate::biomes::{Biome, EAST, NORTH, SOUTH};
use crate::noise::{hash, pick, smooth};
use crate::props::Prop;
use crate::tiles::{FULL, SKERRIES, TileSet, jetty};
use crate::{Cell, Layer};

type Tiles = BTreeMap<Cell, u16>;

#[derive(Default)]
pub struct Map {
    shore: Tiles,
    ground: Tiles,
    detail: Tiles,
    pub props: Tiles,
    pub canopy: Tiles,
    pub walkable: Cells,
}

impl Map {
    pub fn new(biome: &Biome, plan: &Plan, set: &TileSet) -> Self {
        let mut map = Self::default();
        map.lay_terrain(biome, plan, set);
        for jetty in &plan.jetties {
            map.lay_jetty(jetty, set);
        }
        let open = |cell: &&Cell| !map.props.contains_key(cell);
        map.walkable = map.ground.keys().filter(open).copied().collect();
        for &(prop, foot) in biome.landmarks {
            assert!(
                map.place(set, prop, foot),
                "{}: no room for {prop:?} at {foot:?}",
                biome.id
            );
        }
        map.strew(biome, plan, set);
        map.lay_decals(biome, plan, set);
        map.lay_skerries(biome, plan, set);
        map
    }

    pub fn into_layers(self) -> Vec<Layer> {
        let layers = [
            ("Shore", self.shore),
            ("Ground", self.ground),
            ("Detail", self.detail),
            ("Props", self.props),
            ("Canopy", self.canopy),
        ];
        layers
            .map(|(name, tiles)| Layer {
                name,
                tiles: tiles.into_iter().collect(),
            })
            .into()
    }

    fn lay_terrain(&mut self, biome: &Biome, plan: &Plan, set: &TileSet) {
        let dry: Cells = plan.land.iter().flat_map(|&cell| corners(cell)).collect();
        let shallow: Cells = area()
            .filter(|&c| mask(&dry, c) != 0)
            .flat_map(corners)
            .collect();
        for cell in area() {
            let roll = hash(cell.0, cell.1, biome.seed);
            if !plan.land.contains(&cell) {
                self.shore
                    .extend(match (mask(&dry, cell), mask(&shallow, cell)) {
                        (0, 0) => None,
                        (0, mask) => Some((cell, set.shallows.corner(mask, roll))),
                        (mask, _) => Some((cell, set.shore.corner(mask, roll))),
                    });
                continue;
            }
            let ground = match (mask(&plan.cover, cell), mask(&plan.patch, cell)) {
                (0, _) => set.fills[0].any(roll),
                (FULL, 0) => set.fills[1].any(roll),
                (FULL, FULL) => set.fills[2].any(roll),
                (FULL, mask) => set.patch.corner(mask, roll),
                (mask, _) => set.cover.corner(mask, roll),
            };
            self.ground.insert(cell, ground);
            if let mask @ 1.. = mask(&plan.path, cell) {
                self.detail.insert(cell, set.path.corner(mask, roll));
            }
            if let mask @ 1.. = mask(&plan.pond, cell) {
                self.props.insert(cell, set.pond.corner(mask, roll));
            }
        }
    }

    fn lay_jetty(&mut self, jetty: &Jetty, set: &TileSet) {
        let [deck, before, after] = match jetty.side {
            (0, _) => [jetty::DECK_NORTH_SOUTH, jetty::WEST_SIDE, jetty::EAST_SIDE],
            _ => [jetty::DECK_EAST_WEST, jetty::NORTH_SIDE, jetty::SOUTH_SIDE],
        }
        .map(|piece| set.jetty.first + piece);
        for out in jetty.start..=jetty.end {
            for (lane, cell) in (0..).zip(jetty.row(out)) {
                self.ground
                    .insert(cell, deck + lane * 2 + pick(out, 0, 6, 2) as u16);
                self.detail.remove(&cell);
            }
            let post = u16::from((out - jetty.start) % 2 == 0);
            self.detail.insert(jetty.cell(out, -2), before + post);
            self.detail.insert(jetty.cell(out, 2), after + post);
        }
        let landing = match jetty.side {
            SOUTH => 0,
            NORTH => 3,
            EAST => 6,
            _ => 9,
        };
        let first = set.jetty.first + jetty::LANDINGS + landing;
        self.ground
            .extend(jetty.row(jetty.start).into_iter().zip(first..));
    }

    /// Stands a prop up, unless it would overlap another or wall something off.
    fn place(&mut self, set: &TileSet, prop: Prop, foot: Cell) -> bool {
        let mut open = self.walkable.clone();
        for piece in set.pieces(prop) {
            let cell = add(foot, piece.offset);
            let layer = if piece.canopy {
                &self.canopy
            } else {
                &self.props
            };
            if layer.contains_key(&cell) || (piece.solid && !open.remove(&cell)) {
                return false;
            }
        }
        if open
            .first()
            .is_none_or(|&start| flood(&open, start) != open)
        {
            return false;
        }
        self.walkable = open;
        for piece in set.pieces(prop) {
            let layer = if piece.canopy {
                &mut self.canopy
            } else {
                &mut self.props
            };
            layer.insert(add(foot, piece.offset), piece.tile);
        }
        true
    }

    fn strew(&mut self, biome: &Biome, plan: &Plan, set: &TileSet) {
        let mut feet: Vec<Cell> = biome.landmarks.iter().map(|&(_, foot)| foot).collect();
        for (salt, &(prop, count)) in (biome.seed * 100..).zip(biome.strewn) {
            let mut spots: Vec<Cell> = plan.land.iter().copied().collect();
            spots.sort_by_key(|&(x, y)| hash(x, y, salt));
            let goal = feet.len() + count;
            for foot in spots {
                let clear = |cell: Cell| {
                    plan.land.contains(&cell)
                        && !self.detail.contains_key(&cell)
                        && !self.props.contains_key(&cell)
                        && !self.canopy.contains_key(&cell)
                        && plan.decks.iter().all(|&deck| distance(deck, cell) > 1.5)
                };
                if feet.len() < goal
                    && plan.depth(foot) > 1.5
                    && (prop == Prop::Rock || mask(&plan.cover, foot) != 0)
                    && feet.iter().all(|&other| distance(other, foot) > 2.0)
                    && set
                        .pieces(prop)
                        .iter()
                        .all(|piece| clear(add(foot, piece.offset)))
                    && self.place(set, prop, foot)
                {
                    feet.push(foot);
                }
            }
        }
    }

    /// A few rocks break the surface of the shallows, clear of the jetties.
    fn lay_skerries(&mut self, biome: &Biome, plan: &Plan, set: &TileSet) {
        let mut taken: Vec<Cell> = plan.decks.iter().copied().collect();
        for &(x, y) in self.shore.keys() {
            let afloat = plan.land.iter().all(|&land| distance(land, (x, y)) > 1.5);
            let alone = taken.iter().all(|&other| distance(other, (x, y)) > 3.0);
            if afloat && alone && pick(x, y, biome.seed + 60, 7) == 0 {
                self.detail
                    .insert((x, y), set.skerries.first + pick(x, y, 61, SKERRIES) as u16);
                taken.push((x, y));
            }
        }
    }

    /// Flowers of one colour grow together, in drifts.
    fn lay_decals(&mut self, biome: &Biome, plan: &Plan, set: &TileSet) {
        for &(x, y) in plan.land.difference(&plan.decks) {
            if self.props.contains_key(&(x, y)) {
                continue;
            }
            let (cover, chance) = (mask(&plan.cover, (x, y)), pick(x, y, biome.seed + 50, 100));
            if cover == 0 && chance < 12 {
                let pebbles = set.decals.any(13 + pick(x, y, 54, 3) as u32);
                self.detail.entry((x, y)).or_insert(pebbles);
            } else if cover == FULL && chance < biome.decals {
                let index = if smooth(x as f32, y as f32, 3.0, 64, biome.seed + 51) > -0.15 {
                    pick(x.div_euclid(4), y.div_euclid(4), biome.seed, 4) * 2 + pick(x, y, 52, 2)
                } else {
                    8 + pick(x, y, 53, 8)
                };
                self.detail
                    .entry((x, y))
                    .or_insert(set.decals.any(index as u32));
            }
        }
    }
}
