//! Paints an island's layers from its plan, and places the props.

use super::grid::{Cells, REACH, is_clear_of, is_connected};
use super::objects::objects;
use super::plan::Plan;
use crate::Layer;
use crate::biomes::Biome;
use crate::noise::hash;
use crate::props::Prop;
use crate::tiles::TileSet;
use crate::tiles::declare::{CANOPY, DETAIL, LAYERS, PROPS};
use driftlands_rules::Cell;
use driftlands_terrain::{GROUND, MemoryTiles, Painter, Tiles};

/// The tiles of an island.
pub struct Map<'a> {
    set: &'a TileSet,
    seed: u32,
    tiles: MemoryTiles,
    /// The ground that no solid tile or object stands on.
    walkable: Cells,
}

impl<'a> Map<'a> {
    pub fn new(biome: &Biome, plan: &Plan, set: &'a TileSet) -> Self {
        let mut map = Self {
            set,
            seed: biome.seed,
            tiles: MemoryTiles::default(),
            walkable: Cells::new(),
        };
        let mut painter = map.painter();
        painter.draw(&plan.terrain, REACH);
        for &jetty in &plan.jetties {
            painter.place_jetty(jetty);
        }
        // So far the props layer has only ponds, which are solid.
        map.walkable = map.bare_ground().into_iter().collect();
        for object in objects(biome) {
            if object.solid {
                let was_free = map.walkable.remove(&object.cell);
                assert!(was_free, "{}: no room for {object:?}", biome.id);
            }
        }
        if let Some(vault) = &biome.vault {
            let placed = map.try_place(Prop::VaultWalls, vault.gate);
            assert!(placed, "{}: no room for the vault", biome.id);
        }
        for &(prop, foot) in biome.landmarks {
            let placed = map.try_place(prop, foot);
            assert!(placed, "{}: no room for {prop:?} at {foot:?}", biome.id);
        }
        map.place_random_props(biome, plan);
        map
    }

    fn painter(&mut self) -> Painter<'_> {
        Painter {
            terrains: &self.set.terrains,
            tiles: &mut self.tiles,
            seed: self.seed,
        }
    }

    /// The ground that no pond or prop is drawn on.
    pub fn bare_ground(&self) -> Vec<Cell> {
        let ground = self.tiles.layer(GROUND).into_iter();
        let cells = ground.map(|(cell, _)| cell);
        cells.filter(|&cell| !self.has_prop_at(cell)).collect()
    }

    fn has_tile(&self, layer: &str, cell: Cell) -> bool {
        self.tiles.get(layer, cell).is_some()
    }

    /// Whether a pond, or any part of a prop, is drawn on `cell`.
    fn has_prop_at(&self, cell: Cell) -> bool {
        self.has_tile(PROPS, cell) || self.has_tile(CANOPY, cell)
    }

    pub fn into_layers(self) -> Vec<Layer> {
        let mut layers = Vec::new();
        for name in LAYERS {
            let tiles = self.tiles.layer(name);
            layers.push(Layer { name, tiles });
        }
        layers
    }

    /// Places a prop, unless it would overlap another or wall something off. Returns whether it did.
    fn try_place(&mut self, prop: Prop, foot: Cell) -> bool {
        let set = self.set;
        let mut still_walkable = self.walkable.clone();
        for piece in set.pieces(prop) {
            let cell = foot + piece.offset;
            if self.has_tile(if piece.canopy { CANOPY } else { PROPS }, cell) {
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
        self.painter().place_stamp(set.stamp(prop), foot);
        true
    }

    fn place_random_props(&mut self, biome: &Biome, plan: &Plan) {
        let mut feet: Vec<Cell> = biome.landmarks.iter().map(|&(_, foot)| foot).collect();
        for (seed, &(prop, count)) in (biome.seed * 100..).zip(biome.random_props) {
            let mut shuffled: Vec<Cell> = plan.terrain.land.cells().collect();
            shuffled.sort_by_key(|cell| hash(cell.x, cell.y, seed));
            let goal = feet.len() + count;
            for foot in shuffled {
                if feet.len() == goal {
                    break;
                }
                if is_clear_of(foot, &feet, 2.0)
                    && self.suits_random_prop(plan, prop, foot)
                    && self.try_place(prop, foot)
                {
                    feet.push(foot);
                }
            }
        }
    }

    /// Whether the prop would stand inland, wholly on bare ground and clear of jetties and objects.
    /// Only rocks may stand on the beach.
    fn suits_random_prop(&mut self, plan: &Plan, prop: Prop, foot: Cell) -> bool {
        if plan.distance_to_sea(foot) <= 1.5 || (plan.is_beach(foot) && prop != Prop::Rock) {
            return false;
        }
        self.set.pieces(prop).iter().all(|piece| {
            let cell = foot + piece.offset;
            plan.is_land(cell)
                && self.painter().is_free(DETAIL, cell)
                && !self.has_prop_at(cell)
                && is_clear_of(cell, &plan.decks, 1.5)
                && is_clear_of(cell, &plan.reserved, 1.5)
        })
    }
}
