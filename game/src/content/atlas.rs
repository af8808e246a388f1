//! Making a pack's atlas a texture where it lies. Fyrox's DDS reader would copy it, which takes as long as unpacking it.

use fyrox::{
    asset::{io::ResourceIo, options::try_get_import_settings},
    core::futures::executor::block_on,
    resource::texture::{Texture, TextureImportOptions, TextureKind},
};
use std::path::Path;

const HEADER_BYTES: usize = 128;

/// The texture of `dds`, the file at `path`, whose pixels it takes. With anything but one flat level it
/// leaves them, for Fyrox's reader.
pub fn take(dds: &mut Vec<u8>, path: &Path, io: &dyn ResourceIo) -> Option<Texture> {
    let header = dds
        .get(..HEADER_BYTES)
        .filter(|header| header.starts_with(b"DDS "))?;
    // The header alone gives a texture with no pixels, and all else as Fyrox would have it.
    let blank = Texture::load_from_memory(header, TextureImportOptions::default()).ok()?;
    let TextureKind::Rectangle { width, height } = blank.kind() else {
        return None;
    };
    let pixel_bytes = blank.pixel_kind().size_in_bytes().unwrap_or(1) as u64;
    if blank.mip_count() > 1
        || (dds.len() - HEADER_BYTES) as u64 != u64::from(width) * u64::from(height) * pixel_bytes
    {
        return None;
    }
    let blank = Texture::load_from_memory(
        header,
        block_on(try_get_import_settings(path, io)).unwrap_or_default(),
    )
    .ok()?;
    dds.drain(..HEADER_BYTES);
    let mut texture = Texture::from_bytes(blank.kind(), blank.pixel_kind(), std::mem::take(dds))?;
    texture.set_minification_filter(blank.minification_filter());
    texture.set_magnification_filter(blank.magnification_filter());
    texture.set_s_wrap_mode(blank.s_wrap_mode());
    texture.set_t_wrap_mode(blank.t_wrap_mode());
    texture.set_anisotropy_level(blank.anisotropy_level());
    Some(texture)
}
