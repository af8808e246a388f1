//! Turns a pack's atlas into a texture with no copy of its pixels. Fyrox's DDS reader would copy
//! them, which takes as long as unpacking them.

use driftlands_project::pack::DDS_HEADER_BYTES;
use fyrox::{
    asset::{io::ResourceIo, options::try_get_import_settings},
    core::futures::executor::block_on,
    resource::texture::{Texture, TextureImportOptions, TextureKind},
};
use std::{mem, path::Path};

/// The texture of the DDS file at `path`, which is `header` and then `pixels`.
pub fn read(
    mut header: Vec<u8>,
    mut pixels: Vec<u8>,
    path: &Path,
    io: &dyn ResourceIo,
) -> Result<Texture, String> {
    // Before version 3, a pack did not keep the two apart.
    if header.is_empty() {
        header.extend(pixels.drain(..DDS_HEADER_BYTES.min(pixels.len())));
    }
    let options: TextureImportOptions =
        block_on(try_get_import_settings(path, io)).unwrap_or_default();
    match take_pixels(&header, &mut pixels, options.clone()) {
        Some(texture) => Ok(texture),
        None => Texture::load_from_memory(&[header, pixels].concat(), options)
            .map_err(|cause| cause.to_string()),
    }
}

/// Moves `pixels` into a texture. If they are anything but a 2D image with one mip level, this
/// gives `None` and leaves them for Fyrox's reader.
fn take_pixels(
    header: &[u8],
    pixels: &mut Vec<u8>,
    options: TextureImportOptions,
) -> Option<Texture> {
    // The header alone gives a texture with no pixels, and all else as Fyrox would have it.
    let blank = Texture::load_from_memory(header, TextureImportOptions::default()).ok()?;
    let TextureKind::Rectangle { width, height } = blank.kind() else {
        return None;
    };
    let pixel_bytes = blank.pixel_kind().size_in_bytes().unwrap_or(1) as u64;
    let level_bytes = u64::from(width) * u64::from(height) * pixel_bytes;
    if blank.mip_count() > 1 || pixels.len() as u64 != level_bytes {
        return None;
    }

    // Read the header again with the file's import options, for its filters and wrap modes.
    let blank = Texture::load_from_memory(header, options).ok()?;
    let mut texture = Texture::from_bytes(blank.kind(), blank.pixel_kind(), mem::take(pixels))?;
    texture.set_minification_filter(blank.minification_filter());
    texture.set_magnification_filter(blank.magnification_filter());
    texture.set_s_wrap_mode(blank.s_wrap_mode());
    texture.set_t_wrap_mode(blank.t_wrap_mode());
    texture.set_anisotropy_level(blank.anisotropy_level());
    Some(texture)
}
