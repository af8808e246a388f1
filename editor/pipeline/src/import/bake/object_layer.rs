//! Bakes an object layer. Tile objects are drawn; shapes only mark walls and markers.

use super::{
    BakedLayer, Baker, LayerStyle, WALL_MARGIN_PIXELS,
    stamp::{PlacedWall, Placement},
    tile_image::{Flips, TileImage},
};
use crate::import::{
    geometry::{Bounds, translation},
    shapes,
    walls::Wall,
};
use driftlands::{rules::Cell, tooling::is_marker};
use fyrox::core::algebra::{Matrix3, Vector2};
use tiled::{DrawOrder, ObjectAlignment, ObjectData, ObjectLayer, ObjectShape, ObjectTile};

impl Baker<'_> {
    /// Draws the layer's tile objects on `output`, and returns the cells that its objects are on.
    pub(super) fn bake_object_layer(
        &mut self,
        layer: &ObjectLayer,
        style: LayerStyle,
        output: &mut BakedLayer,
    ) -> Result<Vec<Cell>, String> {
        let mut objects = Vec::from_iter(layer.objects());
        if layer.draw_order == DrawOrder::TopDown {
            objects.sort_by(|a, b| a.y.total_cmp(&b.y));
        }
        let to_land = self.map_to_land * Matrix3::new_translation(&style.offset);
        let mut occupied_cells = Vec::new();
        for object in objects {
            if let Some(tile) = object.get_tile()
                && matches!(object.shape, ObjectShape::Rect { .. })
            {
                occupied_cells.extend(self.bake_tile_object(&object, &tile, style, output)?);
                continue;
            }
            if style.is_wall || is_marker(&output.name) {
                occupied_cells.extend(shapes::cells(&object, &to_land)?);
            }
            if style.visible && !style.is_wall {
                self.note_dropped(format!("the shapes and texts of `{}`", output.name));
            }
        }
        Ok(occupied_cells)
    }

    /// Draws `object` if it is visible, and returns the cells that it is on.
    fn bake_tile_object(
        &mut self,
        object: &ObjectData,
        tile: &ObjectTile,
        style: LayerStyle,
        output: &mut BakedLayer,
    ) -> Result<Vec<Cell>, String> {
        let flips = Flips {
            diagonal: false,
            horizontal: tile.flip_h,
            vertical: tile.flip_v,
        };
        let image = TileImage::load(tile.get_tileset(), tile.id(), flips, &mut self.pictures)?;
        let placement = placement(object, &image, style.offset);
        let mut tint = style.tint;
        tint[3] *= object.opacity;
        let mut stamp = self.make_stamp(&image, &placement, tint)?;

        let to_land = self.map_to_land * placement.transform;
        let cells = Bounds::of_size(placement.size).cells(&to_land, WALL_MARGIN_PIXELS)?;
        if self.is_wall_tile(&image) {
            for &cell in &cells {
                stamp.walls.push(PlacedWall {
                    cell,
                    wall: Wall::Named,
                });
            }
        }
        if style.visible && object.visible {
            // The placement holds the object's position already.
            self.apply_stamp(&stamp, Cell::new(0, 0), style, output)?;
        }
        Ok(cells)
    }
}

fn placement(object: &ObjectData, image: &TileImage, layer_offset: Vector2<f32>) -> Placement {
    let natural_size = image.flipped_size();
    let size = match object.shape {
        ObjectShape::Rect { width, height } if width > 0.0 && height > 0.0 => {
            Vector2::new(width, height)
        }
        _ => natural_size,
    };
    let stretch = size.component_div(&natural_size);
    let anchor = size.component_mul(&anchor(image.set.object_alignment));
    let top_left = image.drawing_offset().component_mul(&stretch) - anchor;
    let transform = translation(object.x + layer_offset.x, object.y + layer_offset.y)
        * Matrix3::new_rotation(object.rotation.to_radians())
        * Matrix3::new_translation(&top_left);
    Placement { size, transform }
}

/// The point of a tile object that lies at its position: (0, 0) is top left, (1, 1) bottom right.
fn anchor(alignment: ObjectAlignment) -> Vector2<f32> {
    use ObjectAlignment::*;
    let x = match alignment {
        Top | Center | Bottom => 0.5,
        TopRight | Right | BottomRight => 1.0,
        _ => 0.0,
    };
    let y = match alignment {
        TopLeft | Top | TopRight => 0.0,
        Left | Center | Right => 0.5,
        _ => 1.0,
    };
    Vector2::new(x, y)
}
