//! `atlas.*`: the rules of one island's atlas.

use crate::{Island, files::encoding_problem, scaffold};
use driftlands::{
    rules::Finding,
    tooling::{Layer, TILE_PIXELS, is_marker},
};
use fyrox::{
    asset::{io::FsResourceIo, options::try_get_import_settings},
    core::futures::executor::block_on,
    resource::texture::{
        Texture, TextureImportOptions, TextureMagnificationFilter, TextureMinificationFilter,
        TexturePixelKind,
    },
    scene::tilemap::{TileDefinitionHandle, tileset::TileSetPageSource},
};
use image::RgbaImage;
use std::{collections::HashMap, fs, path::Path};

const NO_BC7: &str = "Fyrox has no BC7. Use a PNG with `compression: Quality` for BC3, or `NoCompression` for RGBA8.";

/// The finding for a DDS file of BC7.
pub fn bc7(bytes: &[u8]) -> Option<Finding> {
    let is_bc7 = bytes.starts_with(b"DDS ")
        && bytes.get(84..88) == Some(b"DX10")
        && matches!(bytes.get(128), Some(97..=99));
    is_bc7.then(|| Finding::error("atlas.format", format!("This picture is BC7. {NO_BC7}")))
}

/// The findings of the filters that Fyrox will really use for the picture `file`.
pub fn sampling(root: &Path, file: &str) -> Vec<Finding> {
    let name = format!("{file}.options");
    let error = |rule, message: String| Finding::error(rule, message).file(&name);
    let options = block_on(try_get_import_settings::<TextureImportOptions>(
        &root.join(file),
        &FsResourceIo,
    ));
    let (why, mut findings) = match (fs::read(root.join(&name)), &options) {
        (Ok(_), Some(_)) => ("", Vec::new()),
        (Err(_), _) => ("There is no such file, which means trilinear. ", Vec::new()),
        (Ok(bytes), None)
            if String::from_utf8_lossy(&bytes)
                .to_lowercase()
                .contains("bc7") =>
        {
            return vec![error("atlas.format", NO_BC7.into())];
        }
        (Ok(bytes), None) => {
            let cause = encoding_problem(&bytes).unwrap_or(
                "it is not valid RON, or has a wrong value; set the options again in the editor",
            );
            return vec![error(
                "atlas.options",
                format!("Fyrox cannot read this, and would filter trilinearly: {cause}."),
            )];
        }
    };
    // The options have no getters, but a texture that is made with them has.
    let Ok(probe) = Texture::load_from_memory(
        &scaffold::png(&RgbaImage::new(4, 4)),
        options.unwrap_or_default(),
    ) else {
        return findings;
    };
    let (min, mag) = (probe.minification_filter(), probe.magnification_filter());
    if (min, mag)
        != (
            TextureMinificationFilter::Nearest,
            TextureMagnificationFilter::Nearest,
        )
    {
        let message = format!(
            "{why}{file} is filtered {min:?} and {mag:?}, which blurs pixel art. Set minification_filter and magnification_filter to Nearest."
        );
        findings.push(error("atlas.filter", message));
    }
    findings
}

pub fn texture(island: &Island, file: &str, texture: &Texture) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut note = |rule, message: String| findings.push(Finding::error(rule, message).file(file));
    let side = if *island == Island::Home { 4096 } else { 2048 };
    match texture.kind().rectangle_size() {
        Some(size) if size.max() > side => note(
            "atlas.size",
            format!(
                "The atlas is {}×{}, over {side}×{side}. Take unused tiles out of it.",
                size.x, size.y
            ),
        ),
        Some(size)
            if texture.pixel_kind() == TexturePixelKind::DXT5RGBA
                && (size.x % 4, size.y % 4) != (0, 0) =>
        {
            note(
                "atlas.size",
                format!(
                    "The atlas is {}×{}, and BC3 needs multiples of 4. Pad it.",
                    size.x, size.y
                ),
            );
        }
        Some(_) => {}
        None => note(
            "atlas.format",
            "The atlas is a cube map or a volume. Use a flat picture.".into(),
        ),
    }
    match texture.pixel_kind() {
        TexturePixelKind::RGBA8 | TexturePixelKind::DXT5RGBA => {}
        kind => note(
            "atlas.format",
            format!(
                "The atlas loads as {kind:?}, not BC3 or RGBA8. Save it as an 8-bit PNG with alpha, and set `compression` to Quality for BC3 or NoCompression for RGBA8."
            ),
        ),
    }
    if texture.mip_count() > 1 {
        note("atlas.mips", "The atlas has mips, which bleed between tiles. Set minification_filter to Nearest, or save a DDS with none.".into());
    }
    findings
}

pub fn count(textures: &[String]) -> Option<Finding> {
    let message = match textures {
        [_] => return None,
        [] => "There is no atlas. Give the tile set's material a picture.".to_owned(),
        _ if textures.iter().any(|file| file.starts_with(scaffold::MARKERS)) => {
 "A layer that the game draws has the markers' tile set. Give it a marker layer's name, or the land's tile set.".to_owned()
}
_ => format!("There are {} pictures, where one atlas is allowed: {}. Merge them.",
            textures.len(),
            textures.join(", ")
        ),
    };
    Some(Finding::error("atlas.count", message))
}

pub fn tile_sizes(layers: &[Layer]) -> Vec<Finding> {
    let mut seen = Vec::new();
    let drawn = layers
        .iter()
        .filter(|layer| !is_marker(&layer.name))
        .filter_map(|layer| Some((&layer.name, layer.tile_set.as_ref()?)));
    let findings = drawn.filter_map(|(name, set)| {
        (!seen.contains(&set)).then(|| seen.push(set))?;
        let state = set.state();
        let sizes = state.data_ref()?.pages.values().flat_map(|page| match &page.source {
            TileSetPageSource::Atlas(atlas) => vec![(atlas.tile_size.x, atlas.tile_size.y)],
            TileSetPageSource::Freeform(tiles) => {
                let corners = tiles
                    .values()
                    .map(|tile| &tile.material_bounds.bounds)
                    .map(|bounds| (bounds.left_top_corner, bounds.right_bottom_corner));
                corners.map(|(a, b)| (a.x.abs_diff(b.x), a.y.abs_diff(b.y))).collect()
            }
            _ => Vec::new(),
        });
        let (width, height) = sizes.filter(|&size| size != (TILE_PIXELS, TILE_PIXELS)).min()?;
        let message = format!(
            "The tile set of `{name}` has tiles of {width}×{height} px. Make them {TILE_PIXELS}×{TILE_PIXELS}."
        );
        Some(Finding::error("atlas.tile", message))
    });
    findings.collect()
}

/// The first cell of `layer` whose tile lies outside its picture.
pub fn cropped(layer: &Layer) -> Option<Finding> {
    let state = layer
        .tile_set
        .as_ref()
        .filter(|_| !is_marker(&layer.name))?
        .state();
    let (set, mut known) = (state.data_ref()?, HashMap::new());
    let outside = |tile: TileDefinitionHandle| {
        let source = set.get_tile_bounds(tile.into())?;
        let size = source
            .material
            .state()
            .data_ref()?
            .texture("diffuseTexture")?
            .state()
            .data_ref()?
            .kind()
            .rectangle_size()?;
        let far = source
            .bounds
            .left_top_corner
            .sup(&source.bounds.right_bottom_corner);
        (far.x > size.x || far.y > size.y).then_some(size)
    };
    let cells = layer.tiles().filter_map(|(cell, tile)| {
        Some((cell, (*known.entry(tile).or_insert_with(|| outside(tile)))?))
    });
    let (cell, size) = cells.min_by_key(|(cell, _)| (cell.y, cell.x))?;
    let message = format!(
        "The tile at {cell} of `{}` lies outside the {}×{} atlas. Restore the picture's size, or repaint.",
        layer.name, size.x, size.y
    );
    Some(Finding::error("atlas.tile", message).cell(cell))
}
