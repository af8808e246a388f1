//! Bakes a layer of objects. Each is a wall, a marker or an object of the land, and may draw a tile.

use super::{
    Baker, WALL_MARGIN_PIXELS,
    cutout::{Cutout, Placement},
    lies_flat,
    tile_image::TileImage,
};
use crate::{
    conventions,
    geometry::{Bounds, CELL_PIXELS, translation},
    map::{Layer, Object, TileLook},
    objects::PlacedObject,
    purposes::Purpose,
    roles::{Blocks, Role},
    shapes, walls,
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
    has_walls: bool,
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
        let purposes = &self.settings.purposes[self.baked.drawings.len()];
        let mut cutouts = Cutouts::new();
        for (object, purpose) in objects.iter().zip(purposes) {
            let placement = match &object.tile {
                Some(look) => {
                    Some(self.bake_tile_object(object, look, purpose, layer, role, &mut cutouts)?)
                }
                None => None,
            };
            let in_map = match &placement {
                Some(placement) => bounds_of(placement),
                None => shapes::bounds(&object.shape),
            };
            if let Some(name) = role.marker.as_ref().filter(|_| object.text.is_none()) {
                let cells = match placement {
                    Some(_) => in_map.cells(&to_land, WALL_MARGIN_PIXELS)?,
                    None => shapes::cells(&object.shape, &to_land)?,
                };
                self.count_covered(cells.len())?;
                let markers = self.baked.markers.entry(name.clone());
                markers.or_default().extend(cells);
            } else if purpose.is_wall {
                match &placement {
                    Some(placement) => self.add_tile_wall(placement, &to_land)?,
                    None => self.add_shape_wall(&object.shape, &to_land)?,
                }
            }
            if let Some(kind) = &purpose.kind {
                let properties = match object.tile.and_then(|look| self.info_of(&look)) {
                    Some(info) if object.properties.is_empty() => &info.properties,
                    _ => &object.properties,
                };
                self.baked.objects.push(PlacedObject {
                    properties,
                    object,
                    kind,
                    is_wall: purpose.is_wall,
                    is_solid: purpose.is_solid,
                    span: cell_span(in_map.transformed(&to_land))?,
                    to_land,
                });
            }
        }
        Ok(())
    }

    /// Draws `object` and adds its tile's walls. It returns its place in its layer.
    fn bake_tile_object(
        &mut self,
        object: &Object,
        look: &TileLook,
        purpose: &Purpose,
        layer: &Layer,
        role: &Role,
        cutouts: &mut Cutouts,
    ) -> Result<Placement, String> {
        let image = self.load_tile_if_there(look)?;
        let natural_size = match &image {
            Some(image) => image.flipped_size(),
            None => self.map.cell_size,
        };
        let in_layer = self.object_placement(object, look, natural_size, object.shape.position);
        if image.is_none() {
            let name = if object.name.is_empty() {
                &object.key
            } else {
                &object.name
            };
            let place = format!("{name}` of the layer `{}", layer.name);
            self.baked.objects_without_picture.push(place);
        }
        let is_shown = role.is_drawn && object.visible && image.is_some() && !purpose.is_mark;
        // In a layer of marks, such as `Meta`, a tile that is not drawn still blocks.
        let is_in_marks = !role.is_drawn
            && role.blocks == Blocks::Some
            && layer.names().any(conventions::is_only_collision)
            && image.is_some();
        if !is_shown && !is_in_marks {
            return Ok(in_layer);
        }

        let mut in_cells =
            (object.shape.position + layer.offset).component_div(&self.map.cell_size);
        if let Some(step) = self.settings.snap {
            in_cells = in_cells.map(|at| (at / step).round() * step);
        }
        // This refuses a position that is too far to be a cell.
        let to_land = self.map_to_land * Matrix3::new_translation(&layer.offset);
        cell_span(bounds_of(&in_layer).transformed(&to_land))?;
        let whole_cells = in_cells.map(f32::floor);
        let in_cell = (in_cells - whole_cells).component_mul(&self.map.cell_size);
        let placement = self.object_placement(object, look, natural_size, in_cell);

        let prefabs = self.settings.kinds_with_prefabs;
        let has_prefab = (purpose.kind.as_ref()).is_some_and(|kind| prefabs.contains(kind));
        let is_drawn = is_shown && !has_prefab;
        let set = &self.map.tile_sets[look.set];
        let has_walls = purpose.has_tile_walls
            || walls::is_named(&self.settings.options.wall_tiles, set, look.id);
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
            is_drawn,
            has_walls,
        };
        let cutout = match cutouts.entry(key) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let mut tint = layer.tint;
                tint[3] *= object.opacity;
                let mut cutout = self.cut_out(look, &placement, tint)?;
                if has_walls {
                    self.add_walls(&mut cutout, look, &placement, role)?;
                }
                if !is_drawn {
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
        Ok(in_layer)
    }

    /// `None` for a tile that its tile set lacks, which Tiled shows as a placeholder. It fails if
    /// a picture cannot be read.
    fn load_tile_if_there(&mut self, look: &TileLook) -> Result<Option<TileImage>, String> {
        let own_picture = self.info_of(look).and_then(|info| info.picture.as_ref());
        if let Some(picture) = own_picture.or(self.map.tile_sets[look.set].sheet.as_ref()) {
            self.pictures.get(picture)?;
        }
        Ok(self.load_tile(look).ok())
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

fn bounds_of(placement: &Placement) -> Bounds {
    Bounds::of_size(placement.size).transformed(&placement.transform)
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
