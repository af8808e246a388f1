//! Bakes a layer of objects. Each is a wall, a marker or an object of the land, and may draw a tile.

use super::{
    Baker, WALL_MARGIN_PIXELS,
    cutout::{Cutout, Placement},
    lies_flat,
};
use crate::{
    conventions,
    geometry::{Bounds, CELL_PIXELS, translation},
    map::{Layer, Object, Outline, TileLook},
    objects::{self, PlacedObject},
    roles::{Blocks, Role},
    shapes,
    walls::Wall,
};
use driftlands_rules::Cell;
use nalgebra::{Matrix3, Vector2};
use std::collections::{HashMap, hash_map::Entry};

/// The tile objects of one layer that have the same key share a cutout.
#[derive(PartialEq, Eq, Hash)]
struct CutoutKey {
    look: TileLook,
    /// The bits of its place in its cell, its size, its rotation and its opacity.
    numbers: [u32; 6],
    is_drawn: bool,
}

type Cutouts = HashMap<CutoutKey, Cutout>;

impl<'a> Baker<'a, '_> {
    pub(super) fn bake_object_layer(
        &mut self,
        objects: &'a [Object],
        layer: &'a Layer,
        role: &Role,
    ) -> Result<(), String> {
        if !role.has_objects {
            return Ok(());
        }
        let to_land = self.map_to_land * Matrix3::new_translation(&layer.offset);
        // Where some objects of a wall layer are called `wall`, one called `player` is none.
        let names_its_walls = objects
            .iter()
            .any(|object| conventions::class_blocks(&object.name));
        let mut cutouts = Cutouts::new();
        for object in objects {
            let has_kind = objects::kind_of(object).is_some();
            let is_plain_wall = is_plain_wall(object);
            let is_wall = match role.blocks {
                Blocks::Nothing => false,
                Blocks::Some => is_plain_wall,
                Blocks::All => is_plain_wall || !has_kind || !names_its_walls,
            };
            let in_map = match &object.tile {
                Some(look) => self.bake_tile_object(object, look, layer, role, &mut cutouts)?,
                None => shapes::bounds(&object.shape),
            };

            let is_mark = role.marker.is_some() || is_wall;
            if is_mark {
                let cells = match object.tile {
                    Some(_) => in_map.cells(&to_land, WALL_MARGIN_PIXELS)?,
                    None if is_wall && shapes::is_point(&object.shape) => Vec::new(),
                    None => shapes::cells(&object.shape, &to_land)?,
                };
                self.mark_cells(cells, role)?;
            }
            // A mark's name alone is only a label.
            let says_more = !object.class.is_empty() || !object.properties.is_empty();
            if has_kind && (!is_mark || (says_more && !is_plain_wall)) {
                let span = cell_span(in_map.transformed(&to_land))?;
                self.baked.objects.push(PlacedObject { object, span });
            } else if !is_mark && object.tile.is_none() {
                self.baked.layers_with_idle_shapes.insert(&layer.name);
            }
        }
        Ok(())
    }

    /// Makes `cells` markers, if that is the layer's role, and otherwise walls.
    fn mark_cells(&mut self, cells: Vec<Cell>, role: &Role) -> Result<(), String> {
        self.count_covered(cells.len())?;
        if let Some(name) = &role.marker {
            self.baked
                .markers
                .entry(name.clone())
                .or_default()
                .extend(cells);
            return Ok(());
        }
        for cell in cells {
            self.add_wall(cell, Wall::Layer);
        }
        Ok(())
    }

    /// Draws `object` and adds its tile's walls. It returns the rectangle around it, in its layer.
    fn bake_tile_object(
        &mut self,
        object: &Object,
        look: &TileLook,
        layer: &Layer,
        role: &Role,
        cutouts: &mut Cutouts,
    ) -> Result<Bounds, String> {
        let natural_size = self.load_tile(look)?.flipped_size();
        let in_layer = self.object_placement(object, look, natural_size, object.shape.position);
        let bounds = Bounds::of_size(in_layer.size).transformed(&in_layer.transform);
        let is_shown = role.is_drawn && object.visible;
        if !is_shown {
            return Ok(bounds);
        }

        let mut in_cells =
            (object.shape.position + layer.offset).component_div(&self.map.cell_size);
        if let Some(step) = self.settings.snap {
            in_cells = in_cells.map(|at| (at / step).round() * step);
        }
        // This refuses a position that is too far to be a cell.
        cell_span(
            bounds.transformed(&(self.map_to_land * Matrix3::new_translation(&layer.offset))),
        )?;
        let whole_cells = in_cells.map(f32::floor);
        let in_cell = (in_cells - whole_cells).component_mul(&self.map.cell_size);
        let placement = self.object_placement(object, look, natural_size, in_cell);

        let kind = objects::kind_of(object);
        let has_prefab = kind.is_some_and(|kind| self.settings.kinds_with_prefabs.contains(&kind));
        let size = placement.size;
        let key = CutoutKey {
            look: *look,
            numbers: [
                in_cell.x,
                in_cell.y,
                size.x,
                size.y,
                object.shape.rotation,
                object.opacity,
            ]
            .map(f32::to_bits),
            is_drawn: !has_prefab,
        };
        let cutout = match cutouts.entry(key) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let mut tint = layer.tint;
                tint[3] *= object.opacity;
                let mut cutout = self.cut_out(look, &placement, tint)?;
                self.add_walls(&mut cutout, look, &placement, role)?;
                if has_prefab {
                    cutout.pieces.clear();
                }
                if !lies_flat(layer, role) {
                    cutout.foot = Some(self.foot_of(&placement)?);
                }
                entry.insert(cutout)
            }
        };
        let cell = Cell::new(whole_cells.x as i32, whole_cells.y as i32);
        self.apply_cutout(cutout, cell, role)?;
        Ok(bounds)
    }

    fn object_placement(
        &self,
        object: &Object,
        look: &TileLook,
        natural_size: Vector2<f32>,
        position: Vector2<f32>,
    ) -> Placement {
        let set = &self.map.tile_sets[look.set];
        let has_size = object.shape.size.min() > 0.0;
        let size = if has_size {
            object.shape.size
        } else {
            natural_size
        };
        let stretch = size.component_div(&natural_size);
        let top_left = set.offset.component_mul(&stretch) - size.component_mul(&set.anchor);
        let transform = translation(position.x, position.y)
            * Matrix3::new_rotation(object.shape.rotation.to_radians())
            * Matrix3::new_translation(&top_left);
        Placement { size, transform }
    }
}

/// Whether it says that it is a wall, and is no thing that a game could open, as a solid gate is.
fn is_plain_wall(object: &Object) -> bool {
    let kind = if object.class.is_empty() {
        &object.name
    } else {
        &object.class
    };
    let is_rectangle = matches!(object.shape.outline, Outline::Rectangle);
    let is_solid = conventions::blocking_property(&object.properties).is_some();
    conventions::class_blocks(kind) || (is_solid && (kind.is_empty() || !is_rectangle))
}

/// The cells of a rectangle in land pixels. Along a side that is no longer than a cell, it has the
/// cell of its middle.
fn cell_span(bounds: Bounds) -> Result<[Cell; 2], String> {
    let [mut first, mut last] = bounds.cell_span(WALL_MARGIN_PIXELS)?;
    let middle = bounds.low.lerp(&bounds.high, 0.5) / CELL_PIXELS;
    let size = (bounds.high - bounds.low) / CELL_PIXELS;
    if size.x <= 1.0 {
        first.x = middle.x.floor() as i32;
        last.x = first.x;
    }
    if size.y <= 1.0 {
        first.y = middle.y.floor() as i32;
        last.y = first.y;
    }
    Ok([first, last])
}
