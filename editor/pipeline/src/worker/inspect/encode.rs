//! Encodes an atlas as a DDS file, in the form that the GPU takes: BC3 or RGBA8.

use crate::formats::report::{AtlasFormat, Bc3Error};
use ddsfile::{D3DFormat, Dds, Header};
use image::{ImageFormat, RgbaImage};
use std::collections::HashMap;
use texpresso::{Algorithm, Format, Params};

/// The pixels of a 4×4 block, row by row.
type BlockPixels = [[u8; 4]; 16];

/// An atlas that is compressed as BC3.
pub struct Bc3File {
    pub dds: Vec<u8>,
    /// How far it is from the original.
    pub error: Bc3Error,
}

/// A DDS file with no mips around `data`, which is in `format` already.
pub fn dds(width: u32, height: u32, format: AtlasFormat, data: Vec<u8>) -> Vec<u8> {
    let format = match format {
        AtlasFormat::Bc3 => D3DFormat::DXT5,
        // Fyrox takes the bytes of this format as red first, so they need no swap.
        AtlasFormat::Rgba8 => D3DFormat::A8R8G8B8,
    };
    let header = Header::new_d3d(height, width, None, format, None, None)
        .expect("ddsfile supports both formats");
    let dds = Dds {
        header,
        header10: None,
        data,
    };
    let mut file = Vec::new();
    dds.write(&mut file).expect("writing to memory cannot fail");
    file
}

/// Compresses `image`, with a slower and better fit than Fyrox's own.
pub fn bc3(image: &RgbaImage) -> Bc3File {
    // Tile art repeats its blocks, and the fit is slow.
    let mut cache = HashMap::new();
    let mut data = Vec::new();
    let mut errors = ErrorTotals::default();
    for top in (0..image.height()).step_by(4) {
        for left in (0..image.width()).step_by(4) {
            let pixels = block_pixels(image, left, top);
            let block = *cache
                .entry(pixels)
                .or_insert_with(|| compress_block(pixels));
            data.extend(block);
            errors.add(pixels, Format::Bc3.decompress_block(&block));
        }
    }
    Bc3File {
        dds: dds(image.width(), image.height(), AtlasFormat::Bc3, data),
        error: errors.summary(),
    }
}

/// The pixels of a picture file that Fyrox has loaded.
pub fn decode(bytes: &[u8]) -> Option<RgbaImage> {
    // A TGA file has no signature to guess its format from.
    let image = image::load_from_memory(bytes)
        .or_else(|_| image::load_from_memory_with_format(bytes, ImageFormat::Tga));
    Some(image.ok()?.into_rgba8())
}

/// Pixels past the edge of `image` are transparent.
fn block_pixels(image: &RgbaImage, left: u32, top: u32) -> BlockPixels {
    let mut pixels = [[0; 4]; 16];
    for (index, pixel) in (0_u32..).zip(&mut pixels) {
        if let Some(source) = image.get_pixel_checked(left + index % 4, top + index / 4) {
            *pixel = source.0;
        }
    }
    pixels
}

fn compress_block(pixels: BlockPixels) -> [u8; 16] {
    const ALL_PIXELS: u32 = 0xffff;
    let params = Params {
        algorithm: Algorithm::ClusterFit,
        weigh_colour_by_alpha: true,
        ..Params::default()
    };
    let mut block = [0; 16];
    Format::Bc3.compress_block_masked(pixels, ALL_PIXELS, params, &mut block);
    block
}

/// The differences that compression has made so far, over the channels of visible pixels.
#[derive(Default)]
struct ErrorTotals {
    sum_of_squares: u64,
    samples: u64,
    worst: u8,
}

impl ErrorTotals {
    fn add(&mut self, original: BlockPixels, decoded: BlockPixels) {
        for (original, decoded) in original.into_iter().zip(decoded) {
            if original[3] == 0 {
                continue;
            }
            for channel in 0..4 {
                let difference = original[channel].abs_diff(decoded[channel]);
                self.sum_of_squares += u64::from(difference).pow(2);
                self.samples += 1;
                self.worst = self.worst.max(difference);
            }
        }
    }

    fn summary(&self) -> Bc3Error {
        let rms = (self.sum_of_squares as f64 / self.samples.max(1) as f64).sqrt();
        Bc3Error {
            rms: (100.0 * rms).round() / 100.0,
            worst: self.worst,
        }
    }
}
