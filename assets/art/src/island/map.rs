//! Paints an island's layers: it chooses a tile for each cell of the plan, and places the props.

use std::collections::BTreeMap;

use super::grid::{Cells, add, all_cells, corner_mask, corners_of_all, is_clear_of, is_connected};
use super::objects::objects;
use super::plan::{Jetty, Plan};
use crate::biomes::{Biome, EAST, NORTH, SOUTH};
use crate::noise::{hash, pick, smooth};
use crate::props::Prop;
use crate::tiles::decals::{FIRST_PEBBLES, FIRST_TUFT};
use crate::tiles::{FULL, SEA_ROCK_VARIANTS, TileSet, jetty};
use crate::{Cell, Layer};

/// How many beach cells in a hundred have pebbles.
const BEACH_PEBBLE_PERCENT: i32 = 12;

type Tiles = BTreeMap<Cell, u16>;

/// The tiles of an island's five layers, from back to front.
#[derive(Default)]
pub struct Map {
    shore: Tiles,
    ground: Tiles,
    /// Paths, decals, the vault's floor, rocks in the sea and the sides of jetties.
    detail: Tiles,
    /// Ponds, and the lower parts of props.
    props: Tiles,
    /// The upper parts of props.
    canopy: Tiles,
    /// The ground that no solid tile or object stands on.
    walkable: Cells,
}

impl Map {
    pub fn new(biome: &Biome, plan: &Plan, set: &TileSet) -> Self {
        let mut map = Self::default();
        map.paint_shore(biome, plan, set);
        map.paint_ground(biome, plan, set);
        for jetty in &plan.jetties {
            map.paint_jetty(jetty, set);
        }
        // So far the props layer has only ponds, which are solid.
        for &cell in map.ground.keys() {
            if !map.props.contains_key(&cell) {
                map.walkable.insert(cell);
            }
        }
        for object in objects(biome) {
            if object.solid {
                let was_free = map.walkable.remove(&object.cell);
                assert!(was_free, "{}: no room for {object:?}", biome.id);
            }
        }
        if let Some(vault) = &biome.vault {
            let placed = map.try_place_vault(set, vault.gate);
            assert!(placed, "{}: no room for the vault", biome.id);
        }
        for &(prop, foot) in biome.landmarks {
            let placed = map.try_place(set, prop, foot);
            assert!(placed, "{}: no room for {prop:?} at {foot:?}", biome.id);
        }
        map.place_random_props(biome, plan, set);
        map.paint_decals(biome, plan, set);
        map.paint_sea_rocks(biome, plan, set);
        map
    }

    /// The ground that no pond or prop is drawn on.
    pub fn bare_ground(&self) -> impl Iterator<Item = Cell> {
        self.ground
            .keys()
            .copied()
            .filter(|&cell| !self.has_prop_at(cell))
    }

    /// Whether a pond, or any part of a prop, is drawn on `cell`.
    fn has_prop_at(&self, cell: Cell) -> bool {
        self.props.contains_key(&cell) || self.canopy.contains_key(&cell)
    }

    pub fn into_layers(self) -> Vec<Layer> {
        let layer = |name, tiles: Tiles| Layer {
            name,
            tiles: tiles.into_iter().collect(),
        };
        vec![
            layer("Shore", self.shore),
            layer("Ground", self.ground),
            layer("Detail", self.detail),
            layer("Props", self.props),
            layer("Canopy", self.canopy),
        ]
    }

    /// Paints two rings of sea around the land: the shore, and then the shallows.
    fn paint_shore(&mut self, biome: &Biome, plan: &Plan, set: &TileSet) {
        let land_corners = corners_of_all(&plan.land);
        let land_and_shore = all_cells()
            .filter(|&cell| corner_mask(&land_corners, cell) != 0)
            .collect();
        let shore_corners = corners_of_all(&land_and_shore);
        for cell in all_cells() {
            if plan.land.contains(&cell) {
                continue;
            }
            let roll = hash(cell.0, cell.1, biome.seed);
            let land_mask = corner_mask(&land_corners, cell);
            let shore_mask = corner_mask(&shore_corners, cell);
            if land_mask != 0 {
                self.shore.insert(cell, set.shore.tile(land_mask, roll));
            } else if shore_mask != 0 {
                self.shore.insert(cell, set.shallows.tile(shore_mask, roll));
            }
        }
    }

    /// Paints the terrain, with its paths and ponds.
    fn paint_ground(&mut self, biome: &Biome, plan: &Plan, set: &TileSet) {
        for &cell in &plan.land {
            let roll = hash(cell.0, cell.1, biome.seed);
            let cover_mask = corner_mask(&plan.cover_corners, cell);
            let patch_mask = corner_mask(&plan.patch_corners, cell);
            let ground = match (cover_mask, patch_mask) {
                (0, _) => set.base_fill.tile(roll),
                (FULL, 0) => set.cover_fill.tile(roll),
                (FULL, FULL) => set.patch_fill.tile(roll),
                (FULL, _) => set.patch.tile(patch_mask, roll),
                _ => set.cover.tile(cover_mask, roll),
            };
            self.ground.insert(cell, ground);

            let path_mask = corner_mask(&plan.path_corners, cell);
            if path_mask != 0 {
                self.detail.insert(cell, set.path.tile(path_mask, roll));
            }
            let pond_mask = corner_mask(&plan.pond_corners, cell);
            if pond_mask != 0 {
                self.props.insert(cell, set.pond.tile(pond_mask, roll));
            }
        }
    }

    fn paint_jetty(&mut self, jetty: &Jetty, set: &TileSet) {
        let first = set.jetty.first_tile;
        let [deck, low_lane_side, high_lane_side] = match jetty.side {
            NORTH | SOUTH => [jetty::DECK_NORTH_SOUTH, jetty::WEST_SIDE, jetty::EAST_SIDE],
            _ => [jetty::DECK_EAST_WEST, jetty::NORTH_SIDE, jetty::SOUTH_SIDE],
        };
        for out in jetty.start..=jetty.end {
            let variant = pick(out, 0, 6, 2) as u16;
            for (lane, cell) in (0..).zip(jetty.row(out)) {
                self.ground.insert(cell, first + deck + lane * 2 + variant);
                self.detail.remove(&cell);
            }
            // Every other row has posts. The tile with a post follows the plain one.
            let post = u16::from((out - jetty.start) % 2 == 0);
            self.detail
                .insert(jetty.cell(out, -2), first + low_lane_side + post);
            self.detail
                .insert(jetty.cell(out, 2), first + high_lane_side + post);
        }

        let landing = match jetty.side {
            SOUTH => jetty::LANDINGS,
            NORTH => jetty::LANDINGS + 3,
            EAST => jetty::LANDINGS + 6,
            _ => jetty::LANDINGS + 9,
        };
        for (lane, cell) in (0..).zip(jetty.row(jetty.start)) {
            self.ground.insert(cell, first + landing + lane);
        }
    }

    /// Places a prop, unless it would overlap another or wall something off. Returns whether it did.
    fn try_place(&mut self, set: &TileSet, prop: Prop, foot: Cell) -> bool {
        let mut still_walkable = self.walkable.clone();
        for piece in set.pieces(prop) {
            let cell = add(foot, piece.offset);
            if self.prop_layer(piece.canopy).contains_key(&cell) {
                return false;
            }
            if piece.solid && !still_walkable.remove(&cell) {
                return false;
            }
        }
        if !is_connected(&still_walkable) {
            return false;
        }

        self.walkable = still_walkable;
        for piece in set.pieces(prop) {
            let cell = add(foot, piece.offset);
            self.prop_layer(piece.canopy).insert(cell, piece.tile);
        }
        true
    }

    fn try_place_vault(&mut self, set: &TileSet, gate: Cell) -> bool {
        if !self.try_place(set, Prop::VaultWalls, gate) {
            return false;
        }
        for piece in set.pieces(Prop::VaultFloor) {
            self.detail.insert(add(gate, piece.offset), piece.tile);
        }
        true
    }

    fn prop_layer(&mut self, is_canopy: bool) -> &mut Tiles {
        if is_canopy {
            &mut self.canopy
        } else {
            &mut self.props
        }
    }

    fn place_random_props(&mut self, biome: &Biome, plan: &Plan, set: &TileSet) {
        let mut feet: Vec<Cell> = biome.landmarks.iter().map(|&(_, foot)| foot).collect();
        for (seed, &(prop, count)) in (biome.seed * 100..).zip(biome.random_props) {
            let mut shuffled: Vec<Cell> = plan.land.iter().copied().collect();
            shuffled.sort_by_key(|&(x, y)| hash(x, y, seed));
            let goal = feet.len() + count;
            for foot in shuffled {
                if feet.len() == goal {
                    break;
                }
                if is_clear_of(foot, &feet, 2.0)
                    && self.suits_random_prop(plan, set, prop, foot)
                    && self.try_place(set, prop, foot)
                {
                    feet.push(foot);
                }
            }
        }
    }

    /// Whether the prop would stand inland, wholly on bare ground and clear of jetties and objects.
    /// Only rocks may stand on the beach.
    fn suits_random_prop(&self, plan: &Plan, set: &TileSet, prop: Prop, foot: Cell) -> bool {
        let is_on_beach = corner_mask(&plan.cover_corners, foot) == 0;
        if plan.distance_to_sea(foot) <= 1.5 || (is_on_beach && prop != Prop::Rock) {
            return false;
        }
        set.pieces(prop).iter().all(|piece| {
            let cell = add(foot, piece.offset);
            plan.land.contains(&cell)
                && !self.detail.contains_key(&cell)
                && !self.has_prop_at(cell)
                && is_clear_of(cell, &plan.decks, 1.5)
                && is_clear_of(cell, &plan.reserved, 1.5)
        })
    }

    /// Paints a few rocks in the shallows, clear of the jetties and of each other.
    fn paint_sea_rocks(&mut self, biome: &Biome, plan: &Plan, set: &TileSet) {
        let mut taken: Vec<Cell> = plan.decks.iter().copied().collect();
        for &cell in self.shore.keys() {
            let (x, y) = cell;
            let is_chosen = pick(x, y, biome.seed + 60, 7) == 0;
            if is_chosen && is_clear_of(cell, &plan.land, 1.5) && is_clear_of(cell, &taken, 3.0) {
                let variant = pick(x, y, 61, SEA_ROCK_VARIANTS) as u32;
                self.detail.insert(cell, set.sea_rocks.tile(variant));
                taken.push(cell);
            }
        }
    }

    /// Paints pebbles on the beach, and flowers, tufts and pebbles inland.
    fn paint_decals(&mut self, biome: &Biome, plan: &Plan, set: &TileSet) {
        for &cell in plan.land.difference(&plan.decks) {
            if self.props.contains_key(&cell) || self.detail.contains_key(&cell) {
                continue;
            }
            let (x, y) = cell;
            let cover_mask = corner_mask(&plan.cover_corners, cell);
            let percent_roll = pick(x, y, biome.seed + 50, 100);
            if cover_mask == 0 && percent_roll < BEACH_PEBBLE_PERCENT {
                let pebbles = FIRST_PEBBLES + pick(x, y, 54, 3) as u32;
                self.detail.insert(cell, set.decals.tile(pebbles));
            } else if cover_mask == FULL && percent_roll < biome.decal_percent {
                let decal = inland_decal(x, y, biome.seed);
                self.detail.insert(cell, set.decals.tile(decal));
            }
        }
    }
}

/// An index into the row of decals. Flowers grow in patches, with one colour to each square of four
/// by four cells.
fn inland_decal(x: i32, y: i32, seed: u32) -> u32 {
    let has_flowers = smooth(x as f32, y as f32, 3.0, 64, seed + 51) > -0.15;
    if has_flowers {
        let color = pick(x.div_euclid(4), y.div_euclid(4), seed, 4);
        (color * 2 + pick(x, y, 52, 2)) as u32
    } else {
        FIRST_TUFT + pick(x, y, 53, 8) as u32
    }
}
