//! A picture of a land on the sea, with marks on its cells, for layouts and for previews of imports.

use crate::Error;
use driftlands::rules::{Cell, LandInstance, Mask, Pick, defs::Object};
use image::{Pixel, Rgba, RgbaImage, imageops};
use std::{fs, io::Cursor, path::Path};

/// The colours that mark each band (kind of ground) in pictures and in the editor's overlay, as a
/// name and red, green and blue. Index it by the band's place in the config, wrapping round.
pub const BAND_COLOURS: [(&str, [u8; 3]); 6] = [
    ("yellow", [255, 210, 63]),
    ("green", [94, 224, 106]),
    ("violet", [182, 121, 255]),
    ("orange", [255, 145, 64]),
    ("pink", [255, 127, 200]),
    ("blue", [108, 140, 255]),
];

/// That of the PNG text chunk which marks a file as a canvas, and holds the hash of its pixels.
const HASH_KEYWORD: &str = "Driftlands canvas";

const SEA_COLOUR: Rgba<u8> = Rgba([31, 95, 174, 255]);
const OUTLINE_COLOUR: Rgba<u8> = Rgba([14, 22, 44, 255]);
const ENEMY_COLOUR: Rgba<u8> = Rgba([255, 60, 60, 255]);

const OBJECT_COLOUR: Rgba<u8> = Rgba([255, 255, 255, 255]);
/// What the inside of a solid object is tinted with.
const SOLID_TINT: Rgba<u8> = Rgba([255, 255, 255, 130]);

// These are in cells.
const SCATTER_RADIUS: f32 = 0.22;
const NODE_RADIUS: f32 = 0.48;
const ENEMY_RADIUS: f32 = 0.52;
const OUTLINE_WIDTH: f32 = 0.08;

/// Refuses to write a canvas over a file that is anything else.
pub fn check_replaceable(path: &Path) -> Result<(), Error> {
    if path.is_file() && !is_replaceable(&fs::read(path).map_err(Error::file(path))?) {
        return Err(Error::in_the_way(path));
    }
    Ok(())
}

/// Whether a file of these `bytes` is empty, or a canvas that nobody has painted on since.
fn is_replaceable(bytes: &[u8]) -> bool {
    let Ok(reader) = png::Decoder::new(Cursor::new(bytes)).read_info() else {
        return bytes.is_empty();
    };
    let mut chunks = reader.info().uncompressed_latin1_text.iter();
    let Some(chunk) = chunks.find(|chunk| chunk.keyword == HASH_KEYWORD) else {
        return false;
    };
    image::load_from_memory(bytes).is_ok_and(|picture| hash(picture.as_bytes()) == chunk.text)
}

fn hash(pixels: &[u8]) -> String {
    blake3::hash(pixels).to_string()
}

#[derive(Clone, Copy)]
enum Shape {
    Disc,
    Diamond,
}

/// A land's picture, with a border of sea one cell wide.
pub struct Canvas {
    pub picture: RgbaImage,
    /// The cell at the top left of the land, inside the border.
    top_left: Cell,
    cell_pixels: u32,
}

impl Canvas {
    /// `land` is a picture of the cells in `drawn`.
    pub fn new(land: &RgbaImage, drawn: &Mask) -> Self {
        let low = drawn.low();
        let high = drawn.high();
        let columns = high.x.abs_diff(low.x) + 1;
        let cell_pixels = land.width() / columns;

        let width = land.width() + 2 * cell_pixels;
        let height = land.height() + 2 * cell_pixels;
        let mut picture = RgbaImage::from_pixel(width, height, SEA_COLOUR);
        imageops::overlay(&mut picture, land, cell_pixels.into(), cell_pixels.into());
        Self {
            picture,
            top_left: Cell::new(low.x, high.y),
            cell_pixels,
        }
    }

    /// `canvases` in rows of `columns`, on the sea. Mark their cells first.
    pub fn grid(canvases: &[Self], columns: usize) -> Self {
        let sizes = canvases.iter().map(|canvas| canvas.picture.dimensions());
        let (width, height) = sizes.fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)));
        let rows = canvases.len().div_ceil(columns);
        let mut picture =
            RgbaImage::from_pixel(width * columns as u32, height * rows as u32, SEA_COLOUR);
        for (index, canvas) in canvases.iter().enumerate() {
            let left = i64::from(width) * (index % columns) as i64;
            let top = i64::from(height) * (index / columns) as i64;
            imageops::replace(&mut picture, &canvas.picture, left, top);
        }
        Self {
            picture,
            top_left: Cell::new(0, 0),
            cell_pixels: 0,
        }
    }

    /// The picture as a PNG file, which [`check_replaceable`] knows again.
    pub fn png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder =
            png::Encoder::new(&mut bytes, self.picture.width(), self.picture.height());
        encoder.set_color(png::ColorType::Rgba);
        encoder
            .add_text_chunk(HASH_KEYWORD.into(), hash(&self.picture))
            .and_then(|()| encoder.write_header()?.write_image_data(&self.picture))
            .expect("an image in memory can be written to memory");
        bytes
    }

    pub fn mark_instance(&mut self, instance: &LandInstance) {
        for pick in &instance.scatter {
            self.mark(pick.cell, Shape::Disc, SCATTER_RADIUS, band_colour(pick));
        }
        for pick in &instance.nodes {
            self.mark(pick.cell, Shape::Disc, NODE_RADIUS, band_colour(pick));
        }
        for enemy in &instance.enemies {
            self.mark(enemy.cell, Shape::Diamond, ENEMY_RADIUS, ENEMY_COLOUR);
        }
    }

    /// Draws a frame around the cells of `object`, and tints them if it is solid.
    pub fn mark_object(&mut self, object: &Object) {
        let size = self.cell_pixels;
        let (left, top) = self.corner_of(Cell::new(object.cell.x, object.high().y));
        let [width, height] = object.size.map(|cells| cells * size);
        let line = ((OUTLINE_WIDTH * size as f32) as u32).max(1);
        for y in 0..height {
            for x in 0..width {
                let [column, row] = [left.wrapping_add(x), top.wrapping_add(y)];
                let Some(pixel) = self.picture.get_pixel_mut_checked(column, row) else {
                    continue;
                };
                let from_edge = x.min(y).min(width - 1 - x).min(height - 1 - y);
                match from_edge / line {
                    0 if size >= 8 => *pixel = OUTLINE_COLOUR,
                    0 | 1 => *pixel = OBJECT_COLOUR,
                    _ if object.solid => pixel.blend(&SOLID_TINT),
                    _ => {}
                }
            }
        }
    }

    /// Blends `colour` into all of `cell`.
    pub fn tint(&mut self, cell: Cell, colour: Rgba<u8>) {
        let (left, top) = self.corner_of(cell);
        let size = self.cell_pixels;
        let square = RgbaImage::from_pixel(size, size, colour);
        imageops::overlay(&mut self.picture, &square, left.into(), top.into());
    }

    /// The top left pixel of `cell`. It wraps around for a cell that is west or north of the picture.
    fn corner_of(&self, cell: Cell) -> (u32, u32) {
        let column = (cell.x - self.top_left.x + 1).cast_unsigned();
        let row = (self.top_left.y - cell.y + 1).cast_unsigned();
        (
            column.wrapping_mul(self.cell_pixels),
            row.wrapping_mul(self.cell_pixels),
        )
    }

    /// Draws an outlined shape in the middle of `cell`.
    fn mark(&mut self, cell: Cell, shape: Shape, radius: f32, colour: Rgba<u8>) {
        let size = self.cell_pixels;
        let (left, top) = self.corner_of(cell);
        let from_centre = |pixel: u32| (pixel as f32 + 0.5) / size as f32 - 0.5;
        for y in 0..size {
            for x in 0..size {
                let distance = match shape {
                    Shape::Disc => from_centre(x).hypot(from_centre(y)),
                    Shape::Diamond => from_centre(x).abs() + from_centre(y).abs(),
                };
                if distance <= radius
                    && let Some(pixel) = self.picture.get_pixel_mut_checked(left + x, top + y)
                {
                    let is_outline = distance > radius - OUTLINE_WIDTH;
                    *pixel = if is_outline { OUTLINE_COLOUR } else { colour };
                }
            }
        }
    }
}

fn band_colour(pick: &Pick) -> Rgba<u8> {
    let (_, [red, green, blue]) = BAND_COLOURS[pick.band as usize % BAND_COLOURS.len()];
    Rgba([red, green, blue, 255])
}
