//! Getting the art's own colours onto the screen.
//!
//! Fyrox always passes luminance through the ACES curve. The camera's colour grading comes after
//! that, so a grading table that is the curve's inverse undoes it.

use fyrox::{
    asset::untyped::ResourceKind,
    core::{futures::executor::block_on, log::Log, uuid::Uuid},
    renderer::{QualitySettings, Renderer},
    resource::texture::{
        Texture, TextureKind, TexturePixelKind, TextureResource, TextureResourceExtension,
    },
    scene::camera::{CameraBuilder, ColorGradingLut, Exposure},
};

/// Low enough that the curve brightens nothing, so that no saturated colour clips before it is restored.
const EXPOSURE: f32 = 0.65;
/// Entries along a side of the table. Fyrox's own 16 are too coarse where the curve crushes dark outlines.
const SIDE: u32 = 48;

/// Turns off the effects that blur or darken flat pixel art.
pub fn plain_rendering(renderer: &mut Renderer) {
    let mut settings = QualitySettings::low();
    (
        settings.fxaa,
        settings.use_ssao,
        settings.light_scatter_enabled,
    ) = (false, false, false);
    settings.hdr_settings.bloom_settings.use_bloom = false;
    Log::verify(renderer.set_quality_settings(&settings));
}

pub fn true_colours(camera: CameraBuilder) -> CameraBuilder {
    // Fyrox builds a table only from a 16-entry strip, but samples whatever texture it then holds.
    let strip = TextureKind::Rectangle {
        width: 256,
        height: 16,
    };
    let strip = TextureResource::from_bytes(
        Uuid::new_v4(),
        strip,
        TexturePixelKind::RGB8,
        vec![0; 256 * 16 * 3],
        ResourceKind::Embedded,
    );
    let table = block_on(ColorGradingLut::new(strip.expect("the strip has its size")))
        .expect("the strip has the format of a table");
    let volume = TextureKind::Volume {
        width: SIDE,
        height: SIDE,
        depth: SIDE,
    };
    *table.lut_ref().data_ref() = Texture::from_bytes(volume, TexturePixelKind::RGBA8, entries())
        .expect("the table has its size");
    camera
        .with_exposure(Exposure::Manual(EXPOSURE))
        .with_color_grading_lut(table)
        .with_color_grading_enabled(true)
}

fn entries() -> Vec<u8> {
    // The shader maps colours onto the middles of 16 entries, whatever the table's size.
    let axis: Vec<_> = (0..SIDE)
        .map(|i| {
            to_linear((((i as f32 + 0.5) / SIDE as f32 - 1.0 / 32.0) * 16.0 / 15.0).clamp(0.0, 1.0))
        })
        .collect();
    let mut bytes = Vec::new();
    for &blue in &axis {
        for &green in &axis {
            for &red in &axis {
                bytes.extend(
                    restore([red, green, blue])
                        .map(|channel| (to_srgb(channel.min(1.0)) * 255.0).round() as u8),
                );
                bytes.push(255);
            }
        }
    }
    bytes
}

fn luminance([red, green, blue]: [f32; 3]) -> f32 {
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// The linear colour that the tone mapper turned into `mapped`.
fn restore(mapped: [f32; 3]) -> [f32; 3] {
    // The positive root of y = x(2.51x + 0.03) / (x(2.43x + 0.59) + 0.14).
    let y = luminance(mapped).clamp(1e-7, 1.0);
    let (a, b, c) = (2.51 - 2.43 * y, 0.03 - 0.59 * y, -0.14 * y);
    let x = ((b * b - 4.0 * a * c).sqrt() - b) / (2.0 * a);
    mapped.map(|channel| channel * x / EXPOSURE / y)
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
