//! The `atlas.*` rules: the size and format of an island's atlas, and how its tiles use it.

use super::import_options::{self, NO_BC7};
use crate::{Island, scaffold};
use ddsfile::{DxgiFormat, Header10};
use driftlands::prefab::Layer;
use driftlands::rules::Finding;
use driftlands_project::layers::is_marker;
use fyrox::{
    core::algebra::Vector2,
    resource::texture::{Texture, TexturePixelKind},
    scene::tilemap::{
        TileDefinitionHandle,
        tileset::{TileSet, TileSetPageSource},
    },
};
use std::{collections::HashMap, path::Path};

/// The longest side of a land's atlas, in pixels.
pub const MAX_LAND_SIDE: u32 = 2048;
/// The longest side of home's atlas, in pixels.
pub const MAX_HOME_SIDE: u32 = 4096;

/// Whether `bytes` start as a DDS file does.
pub fn is_dds(bytes: &[u8]) -> bool {
    bytes.starts_with(b"DDS ")
}

/// The finding for a picture that did not load, if the reason is that it is a DDS file of BC7.
pub fn check_bc7(bytes: &[u8]) -> Option<Finding> {
    // `Dds::read` refuses a flawed main header, and BC7 is worth naming even then. So this goes
    // straight to the DX10 header, which follows the main one.
    const FOUR_CC: std::ops::Range<usize> = 84..88;
    const DX10_HEADER_START: usize = 128;
    if !is_dds(bytes) || bytes.get(FOUR_CC)? != b"DX10" {
        return None;
    }
    let header = Header10::read(bytes.get(DX10_HEADER_START..)?).ok()?;
    match header.dxgi_format {
        DxgiFormat::BC7_Typeless | DxgiFormat::BC7_UNorm | DxgiFormat::BC7_UNorm_sRGB => {
            let message = format!("This picture is BC7. {NO_BC7}");
            Some(Finding::error("atlas.format", message))
        }
        _ => None,
    }
}

/// Checks the picture `file`, which has loaded as `texture`, and its import options.
pub fn check_texture(root: &Path, island: &Island, file: &str, texture: &Texture) -> Vec<Finding> {
    let mut findings = Vec::new();
    if let Some(finding) = check_size(island, texture) {
        findings.push(finding.file(file));
    }
    let kind = texture.pixel_kind();
    if !matches!(kind, TexturePixelKind::RGBA8 | TexturePixelKind::DXT5RGBA) {
        let message = format!(
            "The atlas loads as {kind:?}, not BC3 or RGBA8. Save it as an 8-bit PNG with alpha, and set `compression` to Quality for BC3 or NoCompression for RGBA8."
        );
        findings.push(Finding::error("atlas.format", message).file(file));
    }
    let option_findings = import_options::sampling(root, file);
    // Options that cannot be read give mips whatever they say, and have their own finding.
    let options_were_read = option_findings
        .iter()
        .all(|finding| finding.rule == "atlas.filter");
    if texture.mip_count() > 1 && options_were_read {
        let message = "The atlas has mips, which bleed between tiles. Set minification_filter to Nearest, or save a DDS with none.";
        findings.push(Finding::error("atlas.mips", message).file(file));
    }
    findings.extend(option_findings);
    findings
}

fn check_size(island: &Island, texture: &Texture) -> Option<Finding> {
    let Some(size) = texture.kind().rectangle_size() else {
        let message = "The atlas is a cube map or a volume. Use a flat picture.";
        return Some(Finding::error("atlas.format", message));
    };
    let max_side = match island {
        Island::Home => MAX_HOME_SIDE,
        Island::Land(_) => MAX_LAND_SIDE,
    };
    let is_bc3 = texture.pixel_kind() == TexturePixelKind::DXT5RGBA;
    let message = if size.max() > max_side {
        format!(
            "The atlas is {}×{}, over {max_side}×{max_side}. Take unused tiles out of it.",
            size.x, size.y
        )
    } else if is_bc3 && (size.x % 4 != 0 || size.y % 4 != 0) {
        format!(
            "The atlas is {}×{}, and BC3 needs multiples of 4. Pad it.",
            size.x, size.y
        )
    } else {
        return None;
    };
    Some(Finding::error("atlas.size", message))
}

/// A misspelt marker layer brings the markers' picture in. It has its own finding, so that picture
/// is then not counted.
pub fn has_misspelt_layer(findings: &[Finding]) -> bool {
    findings
        .iter()
        .any(|finding| matches!(finding.rule.as_str(), "prefab.misspelt" | "prefab.unknown"))
}

/// Checks that the island has exactly one picture. `pictures` names each that it has.
pub fn check_count(pictures: &[String]) -> Option<Finding> {
    if pictures.len() == 1 {
        return None;
    }
    let message = if pictures.is_empty() {
        "There is no atlas. Give the tile set's material a picture.".to_owned()
    } else if pictures
        .iter()
        .any(|file| file.starts_with(scaffold::MARKERS))
    {
        "A layer that the game draws has the markers' tile set. Give it a marker layer's name, or the land's tile set.".to_owned()
    } else {
        format!(
            "There are {} pictures, where one atlas is allowed: {}. Merge them, or move a sprite to a shared folder such as data/sprites.",
            pictures.len(),
            pictures.join(", ")
        )
    };
    Some(Finding::error("atlas.count", message))
}

/// Checks that the tiles of the drawn layers are `tile_pixels` square, and lie inside the atlas.
pub fn check_tiles(layers: &[Layer], tile_pixels: u32) -> Vec<Finding> {
    let mut wrong_sizes = Vec::new();
    let mut outside_atlas = Vec::new();
    let mut checked_sets = Vec::new();
    for layer in layers {
        let Some(resource) = &layer.tile_set else {
            continue;
        };
        if is_marker(&layer.name) {
            continue;
        }
        let is_new_set = !checked_sets.contains(&resource);
        checked_sets.push(resource);
        let state = resource.state();
        let Some(set) = state.data_ref() else {
            continue;
        };
        if is_new_set && let Some(finding) = check_tile_size(layer, set, tile_pixels) {
            wrong_sizes.push(finding);
        }
        if let Some(finding) = check_inside_atlas(layer, set) {
            outside_atlas.push(finding);
        }
    }
    wrong_sizes.append(&mut outside_atlas);
    wrong_sizes
}

fn check_tile_size(layer: &Layer, set: &TileSet, tile_pixels: u32) -> Option<Finding> {
    let mut sizes = Vec::new();
    for page in set.pages.values() {
        match &page.source {
            TileSetPageSource::Atlas(atlas) => sizes.push([atlas.tile_size.x, atlas.tile_size.y]),
            TileSetPageSource::Freeform(tiles) => {
                for tile in tiles.values() {
                    let from = tile.material_bounds.bounds.left_top_corner;
                    let to = tile.material_bounds.bounds.right_bottom_corner;
                    sizes.push([from.x.abs_diff(to.x), from.y.abs_diff(to.y)]);
                }
            }
            _ => {}
        }
    }
    sizes.retain(|&size| size != [tile_pixels, tile_pixels]);
    // The smallest, because the pages come in no fixed order.
    let [width, height] = sizes.into_iter().min()?;
    let message = format!(
        "The tile set of `{}` has tiles of {width}×{height} px. Make them {tile_pixels}×{tile_pixels}, or set tilePixels in land-dock.json.",
        layer.name
    );
    Some(Finding::error("atlas.tile", message).layer(&layer.name))
}

/// The finding for the first cell of `layer` whose tile lies outside the atlas.
fn check_inside_atlas(layer: &Layer, set: &TileSet) -> Option<Finding> {
    let mut cache = HashMap::new();
    let mut outside = Vec::new();
    for (cell, tile) in layer.tiles() {
        if let Some(size) = *cache
            .entry(tile)
            .or_insert_with(|| atlas_size_if_outside(set, tile))
        {
            outside.push((cell, size));
        }
    }
    let (cell, size) = outside
        .into_iter()
        .min_by_key(|(cell, _)| (cell.y, cell.x))?;
    let message = format!(
        "The tile at {cell} of `{}` lies outside the {}×{} atlas. Restore the picture's size, or repaint.",
        layer.name, size.x, size.y
    );
    Some(
        Finding::error("atlas.tile", message)
            .cell(cell)
            .layer(&layer.name),
    )
}

/// The size of the atlas that `tile` is cut from, if the tile reaches past its edge.
fn atlas_size_if_outside(set: &TileSet, tile: TileDefinitionHandle) -> Option<Vector2<u32>> {
    let source = set.get_tile_bounds(tile.into())?;
    let texture = source
        .material
        .state()
        .data_ref()?
        .texture("diffuseTexture")?;
    let size = texture.state().data_ref()?.kind().rectangle_size()?;
    let bounds = &source.bounds;
    let far_corner = bounds.left_top_corner.sup(&bounds.right_bottom_corner);
    if far_corner.x > size.x || far_corner.y > size.y {
        Some(size)
    } else {
        None
    }
}
