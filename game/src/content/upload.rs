//! Sends a land's textures to the GPU a slice at a time.
//!
//! Fyrox uploads a texture whole, and has no call for a part of one. So this makes an empty texture,
//! fills it through OpenGL itself, and then hands it to Fyrox's cache.

use fyrox::{
    core::{log::Log, sparse::AtomicIndex},
    graphics::gpu_texture::{GpuTexture, GpuTextureDescriptor, GpuTextureKind, PixelKind},
    graphics_gl::{server::GlGraphicsServer, texture::GlTexture},
    renderer::Renderer,
    resource::texture::{Texture, TexturePixelKind, TextureResource},
};
use glow::{CompressedPixelUnpackData, HasContext, PixelUnpackData};

/// The most bytes that go to the GPU in one update.
pub const BYTES_PER_UPDATE: usize = 512 << 10;
/// BC3 stores this many rows together.
const BLOCK_ROWS: usize = 4;

/// A texture that can be filled by rows: RGBA8 or BC3, with one mip level.
#[derive(Clone, Copy)]
struct Shape {
    width: usize,
    height: usize,
    is_bc3: bool,
}

impl Shape {
    fn of(texture: &Texture) -> Option<Self> {
        let size = texture.kind().rectangle_size()?;
        let is_bc3 = match texture.pixel_kind() {
            TexturePixelKind::RGBA8 => false,
            TexturePixelKind::DXT5RGBA => true,
            _ => return None,
        };
        let shape = Self {
            width: size.x as usize,
            height: size.y as usize,
            is_bc3,
        };
        let is_whole_blocks =
            shape.width.is_multiple_of(BLOCK_ROWS) && shape.height.is_multiple_of(BLOCK_ROWS);
        let is_one_level = texture.data().len() == shape.row_bytes() * shape.height;
        (is_one_level && (is_whole_blocks || !is_bc3)).then_some(shape)
    }

    fn row_bytes(self) -> usize {
        if self.is_bc3 {
            self.width
        } else {
            4 * self.width
        }
    }
}

/// One texture on its way to the GPU.
pub struct Upload {
    texture: TextureResource,
    /// `None` until the first step.
    target: Option<GpuTexture>,
    next_row: usize,
}

impl Upload {
    pub fn new(texture: TextureResource) -> Self {
        Self {
            texture,
            target: None,
            next_row: 0,
        }
    }

    /// Uploads about `budget_bytes` more, takes them off the budget, and says whether the texture is
    /// done. One that cannot be sliced is done at once, and left for Fyrox to upload whole. So is
    /// one that is on the GPU already: Fyrox uploads whatever its own loader has read.
    pub fn step(&mut self, renderer: &mut Renderer, budget_bytes: &mut usize) -> bool {
        match self.upload_rows(renderer, budget_bytes) {
            Some(false) => return false,
            Some(true) => {
                if let Some(target) = self.target.take() {
                    let cache = &mut renderer.texture_cache;
                    Log::verify(cache.try_register(&*renderer.server, &self.texture, target));
                }
            }
            None => {}
        }
        true
    }

    /// Says whether the last row has gone. It is `None` if the texture is left to Fyrox.
    fn upload_rows(&mut self, renderer: &Renderer, budget_bytes: &mut usize) -> Option<bool> {
        let server = (*renderer.server)
            .as_any()
            .downcast_ref::<GlGraphicsServer>()?;
        let state = self.texture.state();
        let texture = state.data_ref()?;
        if texture.cache_index.get() != AtomicIndex::UNASSIGNED_INDEX {
            return None;
        }
        let shape = Shape::of(texture)?;
        let is_new = self.target.is_none();
        if is_new {
            self.target = Some(create_empty(renderer, shape)?);
        }
        let target = (*self.target.as_ref()?.0)
            .as_any()
            .downcast_ref::<GlTexture>()?;

        let blocks = (*budget_bytes / shape.row_bytes().max(1) / BLOCK_ROWS).max(1);
        let rows = blocks
            .saturating_mul(BLOCK_ROWS)
            .min(shape.height - self.next_row);
        let bytes =
            &texture.data()[self.next_row * shape.row_bytes()..][..rows * shape.row_bytes()];
        let gl = &server.gl;
        // SAFETY: the renderer's context is current on this thread, and `bytes` are exactly the rows
        // that are named. The binding is put back, so what Fyrox remembers of it stays true.
        let error = unsafe {
            // Fyrox never reads the error flag, so it can still hold another call's.
            gl.get_error();
            let bound_before = gl.get_parameter_texture(glow::TEXTURE_BINDING_2D);
            gl.bind_texture(glow::TEXTURE_2D, Some(target.id()));
            if is_new && shape.is_bc3 {
                make_bc3(gl, shape);
            }
            write_rows(gl, shape, self.next_row, rows, bytes);
            gl.bind_texture(glow::TEXTURE_2D, bound_before);
            gl.get_error()
        };
        if error != glow::NO_ERROR {
            Log::warn(format!(
                "A land's texture is uploaded whole, because a slice gave OpenGL error {error:#x}"
            ));
            return None;
        }
        self.next_row += rows;
        *budget_bytes = budget_bytes.saturating_sub(bytes.len());
        Some(self.next_row == shape.height)
    }
}

fn create_empty(renderer: &Renderer, shape: Shape) -> Option<GpuTexture> {
    let Shape { width, height, .. } = shape;
    // Fyrox makes no compressed texture without its data. R8 is as large, so its count stays right.
    let pixel_kind = if shape.is_bc3 {
        PixelKind::R8
    } else {
        PixelKind::RGBA8
    };
    let descriptor = GpuTextureDescriptor {
        name: "Land texture",
        kind: GpuTextureKind::Rectangle { width, height },
        pixel_kind,
        ..GpuTextureDescriptor::default()
    };
    renderer.server.create_texture(descriptor).ok()
}

/// Turns the bound texture into an empty BC3 one.
unsafe fn make_bc3(gl: &glow::Context, shape: Shape) {
    // SAFETY: it passes no pixels.
    unsafe {
        gl.tex_image_2d(
            glow::TEXTURE_2D,
            0,
            glow::COMPRESSED_RGBA_S3TC_DXT5_EXT as i32,
            shape.width as i32,
            shape.height as i32,
            0,
            glow::RGBA,
            glow::UNSIGNED_BYTE,
            PixelUnpackData::Slice(None),
        );
    }
}

/// Writes `rows` of the bound texture from `first_row` on. `bytes` must hold exactly those.
unsafe fn write_rows(
    gl: &glow::Context,
    shape: Shape,
    first_row: usize,
    rows: usize,
    bytes: &[u8],
) {
    let [y, width, height] = [first_row, shape.width, rows].map(|number| number as i32);
    let target = glow::TEXTURE_2D;
    // SAFETY: the caller's promise.
    unsafe {
        if shape.is_bc3 {
            let format = glow::COMPRESSED_RGBA_S3TC_DXT5_EXT;
            let pixels = CompressedPixelUnpackData::Slice(bytes);
            gl.compressed_tex_sub_image_2d(target, 0, 0, y, width, height, format, pixels);
        } else {
            let pixels = PixelUnpackData::Slice(Some(bytes));
            gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 4);
            gl.tex_sub_image_2d(
                target,
                0,
                0,
                y,
                width,
                height,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                pixels,
            );
        }
    }
}
