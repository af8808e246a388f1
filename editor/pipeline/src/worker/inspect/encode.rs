//! Atlases in the form that the GPU takes.

use crate::formats::report::Bc3Error;
use image::RgbaImage;
use std::collections::HashMap;
use texpresso::{Algorithm, Format, Params};

/// A DDS file of one level. Fyrox takes the bytes of `A8R8G8B8` as red first, so they are written so.
pub fn dds(width: u32, height: u32, compressed: bool, data: &[u8]) -> Vec<u8> {
    // The flags say that caps, size and pixel format are set, and then the linear size or the pitch.
    let (flags, pitch, format) = match compressed {
        true => (
            0x8_1007,
            data.len() as u32,
            [32, 0x4, u32::from_le_bytes(*b"DXT5"), 0, 0, 0, 0, 0],
        ),
        false => (
            0x100f,
            width * 4,
            [32, 0x41, 0, 32, 0xff_0000, 0xff00, 0xff, 0xff00_0000],
        ),
    };
    let words = [
        &[
            u32::from_le_bytes(*b"DDS "),
            124,
            flags,
            height,
            width,
            pitch,
        ][..],
        &[0; 13],
        &format,
        &[0x1000, 0, 0, 0, 0],
    ]
    .concat();
    let mut file: Vec<_> = words.into_iter().flat_map(u32::to_le_bytes).collect();
    file.extend_from_slice(data);
    file
}

pub fn bc3(image: &RgbaImage) -> (Vec<u8>, Bc3Error) {
    let params = Params {
        algorithm: Algorithm::ClusterFit,
        weigh_colour_by_alpha: true,
        ..Params::default()
    };
    let (width, height) = image.dimensions();
    // Tile art repeats its blocks, and the fit is slow.
    let mut known = HashMap::new();
    let (mut data, mut squares, mut samples, mut worst) = (Vec::new(), 0, 0_u64, 0);
    for (top, left) in (0..height)
        .step_by(4)
        .flat_map(|top| (0..width).step_by(4).map(move |left| (top, left)))
    {
        let pixels: [[u8; 4]; 16] = std::array::from_fn(|i| {
            image
                .get_pixel_checked(left + i as u32 % 4, top + i as u32 / 4)
                .map_or([0; 4], |pixel| pixel.0)
        });
        let block = *known.entry(pixels).or_insert_with(|| {
            let mut block = [0; 16];
            Format::Bc3.compress_block_masked(pixels, 0xffff, params, &mut block);
            block
        });
        data.extend(block);
        let visible = pixels
            .into_iter()
            .zip(Format::Bc3.decompress_block(&block))
            .filter(|(source, _)| source[3] > 0);
        for difference in visible
            .flat_map(|(source, decoded)| source.into_iter().zip(decoded))
            .map(|(a, b)| a.abs_diff(b))
        {
            (squares, samples, worst) = (
                squares + u64::from(difference).pow(2),
                samples + 1,
                worst.max(difference),
            );
        }
    }
    let rms = (100.0 * (squares as f64 / samples.max(1) as f64).sqrt()).round() / 100.0;
    (dds(width, height, true, &data), Bc3Error { rms, worst })
}

/// The pixels of a picture file that Fyrox has loaded.
pub fn decode(bytes: &[u8]) -> Option<RgbaImage> {
    let image = image::load_from_memory(bytes)
        .or_else(|_| image::load_from_memory_with_format(bytes, image::ImageFormat::Tga));
    image.ok().map(image::DynamicImage::into_rgba8)
}
