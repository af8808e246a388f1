//! Collects what blocks a walker: the cells, and how much of each the real wall covers.

use super::{
    Baker,
    cutout::{Cutout, Placement},
};
use crate::{
    conventions,
    map::{Shape, TileLook},
    notes::{Notes, listed},
    passages,
    patch::Patch,
    roles::{Blocks, Role},
    shapes::{self, Figure},
    walls::{self, Wall},
};
use driftlands_rules::Cell;
use fxhash::{FxHashMap, FxHashSet};
use nalgebra::Matrix3;

/// An object that spans more cells than this is an area, and no door.
const MAX_DOOR_CELLS: i32 = 4;

/// A wall as it was drawn, and as it is rounded to cells.
pub struct Obstacle {
    wall: Wall,
    pub cells: Vec<Cell>,
    /// What it covers of the cells that its outline crosses. It covers its other cells whole.
    covers: FxHashMap<Cell, Patch>,
}

impl Baker<'_, '_> {
    /// Makes an object's shape a wall, unless it is a point.
    pub(super) fn add_shape_wall(
        &mut self,
        shape: &Shape,
        to_land: &Matrix3<f32>,
    ) -> Result<(), String> {
        if shapes::is_point(shape) {
            return Ok(());
        }
        let figure = Figure::new(shape, to_land)?;
        let obstacle = self.obstacle(&figure, figure.cells(), Wall::Layer)?;
        self.add_obstacle(&obstacle, Cell::default())
    }

    /// Makes all of a tile object a wall.
    pub(super) fn add_tile_wall(
        &mut self,
        placement: &Placement,
        to_land: &Matrix3<f32>,
    ) -> Result<(), String> {
        let figure = Figure::rectangle(placement.size, &(to_land * placement.transform))?;
        let obstacle = self.obstacle(&figure, figure.cells(), Wall::Layer)?;
        self.add_obstacle(&obstacle, Cell::default())
    }

    /// Gives `cutout` the walls that `look` has in a layer with `role`.
    pub(super) fn add_walls(
        &mut self,
        cutout: &mut Cutout,
        look: &TileLook,
        placement: &Placement,
        role: &Role,
    ) -> Result<(), String> {
        let set = &self.map.tile_sets[look.set];
        let options = self.settings.options;
        if role.blocks == Blocks::Nothing || walls::is_named(&options.open_tiles, set, look.id) {
            return Ok(());
        }
        if role.blocks == Blocks::All {
            return self.block_whole_tile(cutout, placement, Wall::Layer);
        }
        if walls::is_named(&options.wall_tiles, set, look.id) {
            self.block_whole_tile(cutout, placement, Wall::Named)?;
        }
        let Some(info) = self.info_of(look) else {
            return Ok(());
        };
        if let Some((wall, name)) = walls::inferred(info) {
            self.baked.wall_names.insert(name);
            self.block_whole_tile(cutout, placement, wall)?;
        }
        if conventions::say_open(&info.properties) {
            return Ok(());
        }
        for shape in info.shapes.iter().filter(|shape| !shapes::is_point(shape)) {
            let image = self.load_tile(look)?;
            let figure = Figure::new(shape, &self.tile_to_land(&image, placement))?;
            let obstacle = self.obstacle(&figure, figure.reached_cells(), Wall::Solid)?;
            self.count_covered(obstacle.cells.len())?;
            self.baked.has_collision_shapes |= !obstacle.cells.is_empty();
            cutout.obstacles.push(obstacle);
        }
        if !cutout.obstacles.is_empty() && !cutout.blocks() {
            self.tiles_with_small_shapes.insert((&set.name, look.id));
        }
        Ok(())
    }

    pub(super) fn block_whole_tile(
        &mut self,
        cutout: &mut Cutout,
        placement: &Placement,
        wall: Wall,
    ) -> Result<(), String> {
        let figure = Figure::rectangle(placement.size, &(self.map_to_land * placement.transform))?;
        let mut cells = cutout.cells.clone();
        // The cutout's cells are those of the rectangle around a tile that is turned.
        if placement.transform.m12 != 0.0 {
            let reached = FxHashSet::from_iter(figure.reached_cells());
            cells.retain(|cell| reached.contains(cell));
        }
        cutout.obstacles.push(self.obstacle(&figure, cells, wall)?);
        Ok(())
    }

    pub(super) fn add_obstacle(&mut self, obstacle: &Obstacle, at: Cell) -> Result<(), String> {
        self.count_covered(obstacle.cells.len().max(obstacle.covers.len()).max(1) - 1)?;
        for (&offset, &cover) in &obstacle.covers {
            let cell = at + offset;
            if self.covers.contains_key(&cell) || !self.baked.walls.contains_key(&cell) {
                *self.covers.entry(cell).or_default() |= cover;
            }
        }
        for &offset in &obstacle.cells {
            if obstacle.covers.contains_key(&offset) {
                self.harden_wall(at + offset, obstacle.wall);
            } else {
                self.add_wall(at + offset, obstacle.wall);
            }
        }
        Ok(())
    }

    /// Adds a wall that covers all of `cell`.
    pub(super) fn add_wall(&mut self, cell: Cell, wall: Wall) {
        self.covers.remove(&cell);
        self.harden_wall(cell, wall);
    }

    /// Takes away the wall of `cell`, unless it is harder than `hardest`.
    pub(super) fn cover_wall(&mut self, cell: Cell, hardest: Wall) {
        let wall = self.baked.walls.get(&cell);
        if wall.is_some_and(|&wall| wall <= hardest) {
            self.baked.walls.remove(&cell);
            self.covers.remove(&cell);
        }
    }

    /// Call it when all layers are baked.
    pub(super) fn finish_walls(&mut self, notes: &mut Notes) {
        if !self.tiles_with_small_shapes.is_empty() {
            let tiles = self.tiles_with_small_shapes.iter();
            notes.add(format!(
                "No walls, as their collision shapes reach no cell's middle half: the tiles {}. --wall-tiles TILES makes them block.",
                listed(tiles.map(|(set, id)| format!("`{set}:{id}`")))
            ));
        }
        if self.covers.is_empty() {
            return;
        }
        let mut floor = FxHashSet::default();
        for surface in &self.baked.surfaces {
            floor.extend(surface.filled.iter().chain(&surface.partial));
        }
        let object_cells = self.cells_of_doors();
        let found = passages::open(passages::Walls {
            cells: &mut self.baked.walls,
            covers: &self.covers,
            floor: &floor,
            object_cells: &object_cells,
        });
        let places =
            |cells: &[Cell]| listed(cells.iter().map(|at| format!("({}, {})", at.x, at.y)));
        if !found.opened.is_empty() {
            notes.add(format!(
                "Kept open the passages that lie off the grid, at the map's column and row {}.",
                places(&found.opened)
            ));
        }
        if !found.shut.is_empty() {
            notes.warn(&format!(
                "The passages at the map's column and row {} are shut, as to open their cells would lead through a wall. Move their walls onto the grid.",
                places(&found.shut)
            ));
        }
    }

    fn cells_of_doors(&self) -> FxHashSet<Cell> {
        let mut cells = FxHashSet::default();
        for placed in self.baked.objects.iter().filter(|placed| !placed.is_wall) {
            let [first, last] = placed.span;
            if (last.x - first.x).max(last.y - first.y) < MAX_DOOR_CELLS {
                for y in first.y..=last.y {
                    cells.extend((first.x..=last.x).map(|x| Cell::new(x, y)));
                }
            }
        }
        cells
    }

    fn obstacle(
        &mut self,
        figure: &Figure,
        cells: Vec<Cell>,
        wall: Wall,
    ) -> Result<Obstacle, String> {
        self.count_covered(figure.perimeter() as usize + 1)?;
        Ok(Obstacle {
            wall,
            cells,
            covers: figure.covers(),
        })
    }

    fn harden_wall(&mut self, cell: Cell, wall: Wall) {
        let hardest = self.baked.walls.entry(cell).or_insert(wall);
        *hardest = wall.max(*hardest);
    }
}
