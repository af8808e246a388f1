//! Sees how much of a land's atlas is on the GPU, by reading textures back. It trusts no counter.

use driftlands_tests::Rig;
use fyrox::graphics_gl::server::GlGraphicsServer;
use glow::{HasContext, NativeTexture, PixelPackData};
use std::num::NonZeroU32;

const DDS_HEADER_BYTES: usize = 128;
const SIDE: usize = 2048;
/// More texture names than the renderer uses here.
const TEXTURE_NAMES: u32 = 512;

/// The pixels of each texture that has the atlas's size, as RGBA8.
pub fn atlases_on_gpu(rig: &Rig) -> Vec<Vec<u8>> {
    let graphics = rig.stage.engine.graphics_context.as_initialized_ref();
    let server = (*graphics.renderer.server).as_any();
    let gl = &server.downcast_ref::<GlGraphicsServer>().unwrap().gl;
    (1..TEXTURE_NAMES)
        .filter_map(NonZeroU32::new)
        .filter_map(|name| read_if_atlas_sized(gl, NativeTexture(name)))
        .collect()
}

/// The bytes of the RGBA8 atlas `dds` that some texture has, counted in whole rows.
pub fn bytes_on_gpu(rig: &Rig, dds: &[u8]) -> usize {
    let mut bytes = 0;
    for pixels in atlases_on_gpu(rig) {
        let rows = pixels
            .chunks(4 * SIDE)
            .zip(dds[DDS_HEADER_BYTES..].chunks(4 * SIDE));
        for (on_gpu, wanted) in rows {
            // A blank row cannot be told from one that has not come.
            if on_gpu == wanted && wanted.iter().any(|byte| *byte != 0) {
                bytes += wanted.len();
            }
        }
    }
    bytes
}

fn read_if_atlas_sized(gl: &glow::Context, texture: NativeTexture) -> Option<Vec<u8>> {
    let target = glow::TEXTURE_2D;
    // SAFETY: the context is current, the buffer fits a texture of this size, and the binding is put back.
    unsafe {
        if !gl.is_texture(texture) {
            return None;
        }
        let bound_before = gl.get_parameter_texture(glow::TEXTURE_BINDING_2D);
        gl.bind_texture(target, Some(texture));
        // A texture of another kind cannot be bound.
        let is_bound = gl.get_error() == glow::NO_ERROR;
        let size = [glow::TEXTURE_WIDTH, glow::TEXTURE_HEIGHT]
            .map(|side| gl.get_tex_level_parameter_i32(target, 0, side) as usize);
        let mut pixels = None;
        if is_bound && size == [SIDE, SIDE] {
            let buffer = PixelPackData::Slice(Some(pixels.insert(vec![0; 4 * SIDE * SIDE])));
            gl.get_tex_image(target, 0, glow::RGBA, glow::UNSIGNED_BYTE, buffer);
            // The renderer's shadow maps are as large, and have no colours to read.
            if gl.get_error() != glow::NO_ERROR {
                pixels = None;
            }
        }
        gl.bind_texture(target, bound_before);
        pixels
    }
}
