//! Makes the screen show the art's own colours.
//!
//! Fyrox always passes luminance through the ACES curve. The camera's colour grading comes after
//! that, so a grading table that is the curve's inverse undoes it.

use fyrox::{
    asset::untyped::ResourceKind,
    core::{futures::executor::block_on, log::Log, uuid::Uuid},
    renderer::{QualitySettings, Renderer},
    resource::texture::{
        Texture, TextureKind, TextureMinificationFilter, TexturePixelKind, TextureResource,
        TextureResourceExtension, TextureWrapMode,
    },
    scene::camera::{Camera, ColorGradingLut, Exposure},
};

/// Low enough that the curve brightens nothing, so no saturated colour clips before it is restored.
const EXPOSURE: f32 = 0.65;
/// The entries along each side of the grading table. Fyrox's own 16 are too coarse where the curve
/// crushes dark outlines.
const TABLE_SIDE: u32 = 48;

/// Turns off the effects that blur or darken flat pixel art. Call it once the renderer exists.
pub fn disable_effects(renderer: &mut Renderer) {
    let mut settings = QualitySettings::low();
    settings.fxaa = false;
    settings.use_ssao = false;
    settings.light_scatter_enabled = false;
    settings.hdr_settings.bloom_settings.use_bloom = false;
    Log::verify(renderer.set_quality_settings(&settings));
}

/// Has `camera` show the art's own colours, which Fyrox's tone mapping would darken. Call
/// [`disable_effects`] too, and give the scene a white ambient light.
pub fn use_true_colours(camera: &mut Camera) {
    // Fyrox builds a table only from a 16-entry strip, but samples whatever texture it then holds.
    let table = blank_table();
    *table.lut_ref().data_ref() = table_texture();
    camera.set_exposure(Exposure::Manual(EXPOSURE));
    camera.set_color_grading_lut(Some(table));
    camera.set_color_grading_enabled(true);
}

fn table_texture() -> Texture {
    let volume = TextureKind::Volume {
        width: TABLE_SIDE,
        height: TABLE_SIDE,
        depth: TABLE_SIDE,
    };
    let mut texture = Texture::from_bytes(volume, TexturePixelKind::RGBA8, table_pixels())
        .expect("the table has its size");
    // With a texture's default sampling, some drivers lose the blue of dark colours.
    texture.set_anisotropy_level(1.0);
    texture.set_minification_filter(TextureMinificationFilter::Linear);
    // Fyrox's tone mapper turns black into NaN, which a driver may clamp to either end of the table.
    // The border is black, and no other colour reaches it.
    texture.set_s_wrap_mode(TextureWrapMode::ClampToBorder);
    texture.set_t_wrap_mode(TextureWrapMode::ClampToBorder);
    texture.set_r_wrap_mode(TextureWrapMode::ClampToBorder);
    texture
}

fn blank_table() -> ColorGradingLut {
    let size = TextureKind::Rectangle {
        width: 256,
        height: 16,
    };
    let strip = TextureResource::from_bytes(
        Uuid::new_v4(),
        size,
        TexturePixelKind::RGB8,
        vec![0; 256 * 16 * 3],
        ResourceKind::Embedded,
    )
    .expect("the strip has its size");
    block_on(ColorGradingLut::new(strip)).expect("the strip has the format of a table")
}

/// The grading table as RGBA bytes: for each tone-mapped colour, the colour that it came from.
fn table_pixels() -> Vec<u8> {
    let levels: Vec<f32> = (0..TABLE_SIDE).map(level_of_entry).collect();
    let mut bytes = Vec::new();
    for &blue in &levels {
        for &green in &levels {
            for &red in &levels {
                for channel in restore([red, green, blue]) {
                    let srgb = to_srgb(channel.min(1.0));
                    bytes.push((srgb * 255.0).round() as u8);
                }
                bytes.push(255);
            }
        }
    }
    bytes
}

/// The linear value of a channel for which the shader samples this entry of the table.
fn level_of_entry(index: u32) -> f32 {
    let coordinate = (index as f32 + 0.5) / TABLE_SIDE as f32;
    // The shader maps colours onto the middles of 16 entries, whatever the table's size.
    let srgb = (coordinate - 1.0 / 32.0) * 16.0 / 15.0;
    to_linear(srgb.clamp(0.0, 1.0))
}

fn luminance([red, green, blue]: [f32; 3]) -> f32 {
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// The linear colour that the tone mapper turned into `mapped`.
fn restore(mapped: [f32; 3]) -> [f32; 3] {
    // The curve is y = x(2.51x + 0.03) / (x(2.43x + 0.59) + 0.14), which is a quadratic in x.
    let mapped_luminance = luminance(mapped).clamp(1e-7, 1.0);
    let a = 2.51 - 2.43 * mapped_luminance;
    let b = 0.03 - 0.59 * mapped_luminance;
    let c = -0.14 * mapped_luminance;
    let exposed_luminance = ((b * b - 4.0 * a * c).sqrt() - b) / (2.0 * a);
    mapped.map(|channel| channel * exposed_luminance / EXPOSURE / mapped_luminance)
}

fn to_linear(value: f32) -> f32 {
    if value <= 0.04045 {
        value / 12.92
    } else {
        ((value + 0.055) / 1.055).powf(2.4)
    }
}

fn to_srgb(value: f32) -> f32 {
    if value <= 0.003_130_8 {
        value * 12.92
    } else {
        1.055 * value.powf(1.0 / 2.4) - 0.055
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn restoring_undoes_the_curve_and_nothing_clips_on_the_way() {
        for colour in [
            [1.0, 1.0, 1.0],
            [0.0, 0.0, 1.0],
            [1.0, 0.1, 0.1],
            [0.2, 1.0, 0.0],
            [0.02, 0.01, 0.03],
        ] {
            let x = luminance(colour) * EXPOSURE;
            let gain = x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14) / luminance(colour);
            assert!(gain <= 1.0, "{colour:?} is brightened by {gain}");
            let restored = restore(colour.map(|channel| channel * gain));
            assert!(
                colour
                    .iter()
                    .zip(restored)
                    .all(|(a, b)| (a - b).abs() < 1e-3),
                "{colour:?} came back as {restored:?}"
            );
        }
    }
}
