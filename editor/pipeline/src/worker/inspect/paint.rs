//! Draws an island's layers with no GPU, for thumbnails and `lands layout`.

use super::{dependency, encode};
use crate::scaffold;
use driftlands::loader::Loaded;
use driftlands::prefab::Layer;
use driftlands::rules::Mask;
use driftlands_project::layers::{TILE_PIXELS, is_marker};
use fyrox::{core::uuid::Uuid, scene::tilemap::TileDefinitionHandle};
use image::{Pixel, Rgba, RgbaImage, imageops};
use std::{collections::HashMap, ops::Range, path::Path};

/// The rectangle around `drawn` as a PNG of at most `max_side` pixels a side. If that leaves room,
/// a cell is a whole number of pixels.
pub fn png(root: &Path, loaded: &Loaded, drawn: &Mask, max_side: u32) -> Vec<u8> {
    let low = drawn.low();
    let high = drawn.high();
    let columns = high.x.abs_diff(low.x) + 1;
    let rows = high.y.abs_diff(low.y) + 1;
    let cell_pixels = (max_side / columns.max(rows)).clamp(1, TILE_PIXELS);
    let mut picture = RgbaImage::new(columns * cell_pixels, rows * cell_pixels);

    let mut layers = loaded.layers();
    layers.retain(|layer| !is_marker(&layer.name));
    layers.sort_by(|a, b| b.depth.total_cmp(&a.depth));
    let mut atlases = AtlasCache {
        root,
        loaded,
        decoded: HashMap::new(),
    };
    for layer in &layers {
        let mut tiles = HashMap::new();
        for (cell, handle) in layer.tiles() {
            let tile = tiles.entry(handle).or_insert_with(|| {
                let full_size = draw_tile(layer, handle, &mut atlases)?;
                Some(shrink(&full_size, cell_pixels))
            });
            if let Some(tile) = tile {
                let left = i64::from(cell.x - low.x) * i64::from(cell_pixels);
                let top = i64::from(high.y - cell.y) * i64::from(cell_pixels);
                imageops::overlay(&mut picture, tile, left, top);
            }
        }
    }
    if picture.width().max(picture.height()) > max_side {
        picture = shrink(&picture, max_side);
    }
    scaffold::png(&picture)
}

/// The atlases, decoded from their files: Fyrox's copies may be compressed.
struct AtlasCache<'a> {
    root: &'a Path,
    loaded: &'a Loaded,
    /// `None` for one that cannot be decoded.
    decoded: HashMap<Uuid, Option<RgbaImage>>,
}

impl AtlasCache<'_> {
    fn get(&mut self, id: Uuid) -> Option<&RgbaImage> {
        let atlas = self.decoded.entry(id).or_insert_with(|| {
            let file = &dependency(self.loaded, id)?.file;
            encode::decode(&crate::files::read(&self.root.join(file)).ok()?)
        });
        atlas.as_ref()
    }
}

/// A tile of `layer` at its full size, flipped, turned and tinted as the game draws it.
fn draw_tile(
    layer: &Layer,
    handle: TileDefinitionHandle,
    atlases: &mut AtlasCache,
) -> Option<RgbaImage> {
    let tile_set = layer.tile_set.as_ref()?;
    let data = tile_set
        .state()
        .data_ref()?
        .get_tile_render_data(handle.into())?;
    let source = data.material_bounds?;
    let texture = source
        .material
        .state()
        .data_ref()?
        .texture("diffuseTexture")?;
    let atlas = atlases.get(texture.resource_uuid())?;
    // The corners are in any order for a tile that is flipped or turned.
    let origin = source.bounds.left_top_corner.cast::<f32>();
    let right = source.bounds.right_top_corner.cast::<f32>() - origin;
    let down = source.bounds.left_bottom_corner.cast::<f32>() - origin;
    let tint = [data.color.r, data.color.g, data.color.b, data.color.a];
    let is_tinted = tint != [u8::MAX; 4];
    // Plain numbers: this runs for each pixel, and vectors are very slow in an unoptimised build.
    let [origin, right, down] = [origin, right, down].map(|vector| [vector.x, vector.y]);
    let side = TILE_PIXELS as f32;
    Some(RgbaImage::from_fn(TILE_PIXELS, TILE_PIXELS, |x, y| {
        let along = |axis: usize| {
            let offset = right[axis] * (x as f32 + 0.5) + down[axis] * (y as f32 + 0.5);
            (origin[axis] + offset / side) as u32
        };
        match atlas.get_pixel_checked(along(0), along(1)) {
            Some(pixel) if is_tinted => pixel.map2(&Rgba(tint), |a, b| {
                (u16::from(a) * u16::from(b) / 255) as u8
            }),
            Some(pixel) => *pixel,
            None => Rgba([0; 4]),
        }
    }))
}

/// `image`, scaled down until its longer side is `side`.
fn shrink(image: &RgbaImage, side: u32) -> RgbaImage {
    let longer_side = image.width().max(image.height());
    let width = (image.width() * side / longer_side).max(1);
    let height = (image.height() * side / longer_side).max(1);
    let source_span = |at: u32| at * longer_side / side..(at + 1) * longer_side / side;
    RgbaImage::from_fn(width, height, |x, y| {
        average(image, source_span(x), source_span(y))
    })
}

/// The mean of a rectangle of pixels. Colours are weighted by alpha, so no coast gets a dark rim.
fn average(image: &RgbaImage, columns: Range<u32>, rows: Range<u32>) -> Rgba<u8> {
    let mut colour_sums = [0; 3];
    let mut alpha_sum = 0;
    let mut count = 0;
    for y in rows {
        for x in columns.clone() {
            let Some(pixel) = image.get_pixel_checked(x, y) else {
                continue;
            };
            let alpha = u32::from(pixel[3]);
            for channel in 0..3 {
                colour_sums[channel] += alpha * u32::from(pixel[channel]);
            }
            alpha_sum += alpha;
            count += 1;
        }
    }
    if alpha_sum == 0 {
        return Rgba([0; 4]);
    }
    let [red, green, blue] = colour_sums.map(|sum| (sum / alpha_sum) as u8);
    Rgba([red, green, blue, (alpha_sum / count) as u8])
}
