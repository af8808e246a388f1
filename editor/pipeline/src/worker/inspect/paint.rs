//! Drawing an island's layers with no GPU.

use super::encode;
use crate::scaffold;
use driftlands::{
    rules::Mask,
    tooling::{Layer, Loaded, TILE_PIXELS, is_marker},
};
use fyrox::{core::algebra::Vector2, scene::tilemap::TileDefinitionHandle};
use image::{Pixel, Rgba, RgbaImage, imageops};
use std::{collections::HashMap, fs, path::Path};

/// The rectangle of `drawn` as a PNG, with whole pixels a cell and, if it can, at most `side` pixels a side.
pub fn png(root: &Path, loaded: &Loaded, drawn: &Mask, side: u32) -> Vec<u8> {
    let (low, high) = (drawn.low(), drawn.high());
    let (columns, rows) = (high.x.abs_diff(low.x) + 1, high.y.abs_diff(low.y) + 1);
    let scale = (side / columns.max(rows)).clamp(1, TILE_PIXELS);
    let mut picture = RgbaImage::new(columns * scale, rows * scale);
    let mut layers = loaded.layers();
    layers.retain(|layer| !is_marker(&layer.name));
    layers.sort_by(|a, b| b.depth.total_cmp(&a.depth));
    let mut atlases = HashMap::new();
    for layer in &layers {
        let mut tiles = HashMap::new();
        for (cell, handle) in layer.tiles() {
            let tile = tiles.entry(handle).or_insert_with(|| {
                let tile = tile(layer, handle, &mut atlases, |id| {
                    let file = &loaded
                        .dependencies
                        .iter()
                        .find(|dependency| dependency.resource.resource_uuid() == id)?
                        .file;
                    encode::decode(&fs::read(root.join(file)).ok()?)
                });
                tile.map(|tile| shrink(&tile, scale))
            });
            if let Some(tile) = tile {
                imageops::overlay(
                    &mut picture,
                    tile,
                    i64::from(cell.x - low.x) * i64::from(scale),
                    i64::from(high.y - cell.y) * i64::from(scale),
                );
            }
        }
    }
    scaffold::png(&if picture.width().max(picture.height()) > side {
        shrink(&picture, side)
    } else {
        picture
    })
}

type Id = fyrox::core::uuid::Uuid;

fn tile(
    layer: &Layer,
    handle: TileDefinitionHandle,
    atlases: &mut HashMap<Id, Option<RgbaImage>>,
    read: impl Fn(Id) -> Option<RgbaImage>,
) -> Option<RgbaImage> {
    let data = layer
        .tile_set
        .as_ref()?
        .state()
        .data_ref()?
        .get_tile_render_data(handle.into())?;
    let source = data.material_bounds?;
    let texture = source
        .material
        .state()
        .data_ref()?
        .texture("diffuseTexture")?;
    let id = texture.resource_uuid();
    let atlas = atlases.entry(id).or_insert_with(|| read(id)).as_ref()?;
    // The corners are in any order for a tile that is flipped or turned.
    let corner = |corner: Vector2<u32>| corner.cast::<f32>();
    let origin = corner(source.bounds.left_top_corner);
    let (right, down) = (
        corner(source.bounds.right_top_corner) - origin,
        corner(source.bounds.left_bottom_corner) - origin,
    );
    let tint = Rgba([data.color.r, data.color.g, data.color.b, data.color.a]);
    Some(RgbaImage::from_fn(TILE_PIXELS, TILE_PIXELS, |x, y| {
        let at = origin + (right * (x as f32 + 0.5) + down * (y as f32 + 0.5)) / TILE_PIXELS as f32;
        let pixel = atlas
            .get_pixel_checked(at.x as u32, at.y as u32)
            .unwrap_or(&Rgba([0; 4]));
        pixel.map2(&tint, |a, b| (u16::from(a) * u16::from(b) / 255) as u8)
    }))
}

/// `image` with its longer side at `side`. Colours are weighed by alpha, so that no coast gets a dark rim.
fn shrink(image: &RgbaImage, side: u32) -> RgbaImage {
    let long = image.width().max(image.height());
    RgbaImage::from_fn(
        (image.width() * side / long).max(1),
        (image.height() * side / long).max(1),
        |x, y| {
            let span = |at: u32| at * long / side..(at + 1) * long / side;
            let pixels =
                span(y).flat_map(|y| span(x).filter_map(move |x| image.get_pixel_checked(x, y)));
            let (count, sums) = pixels.fold((0, [0_u32; 4]), |(count, sums), pixel| {
                (
                    count + 1,
                    std::array::from_fn(|i| {
                        sums[i] + u32::from(pixel[3]) * if i == 3 { 1 } else { u32::from(pixel[i]) }
                    }),
                )
            });
            Rgba(std::array::from_fn(|i| {
                sums[i]
                    .checked_div(if i == 3 { count } else { sums[3] })
                    .unwrap_or(0) as u8
            }))
        },
    )
}
