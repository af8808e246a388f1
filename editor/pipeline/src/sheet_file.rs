//! Reads a designer's sheet, a PNG with a `terrain.json` beside it, as a land must have it.

use crate::{Error, files, terrains};
use driftlands::rules::defs::Config;
use driftlands_import::picture_file::{self, SizeLimit};
use driftlands_project as project;
use driftlands_terrain::{
    FILE_NAME, FOREIGN_TILE, Terrains, Tile,
    definition::Definition,
    sheet::{self, Picture, Setup},
};
use image::{GenericImageView, RgbaImage};
use serde_json::Value;
use std::path::Path;

/// The most pixels along a side of a land's atlas.
const MAX_ATLAS_SIDE: u32 = 2048;
/// The same for a sheet, of which a land may take only a part.
const MAX_SHEET_SIDE: u32 = 4096;

/// What the `terrain.json` beside a sheet holds.
pub enum Declared {
    Nothing,
    /// Version 1.
    TileNumbers(Definition),
    /// Version 2.
    Setup(Setup),
}

pub fn declared_beside(png: &Path) -> Result<Declared, Error> {
    let path = png.with_file_name(FILE_NAME);
    if !path.exists() {
        return Ok(Declared::Nothing);
    }
    let text = project::files::read_text(&path).unwrap_or_default();
    let json: Value = serde_json::from_str(&text).unwrap_or_default();
    if json["version"] != sheet::VERSION {
        // This takes only version 1, and says what is wrong with a file that is neither.
        let definition = project::read_definition(Path::new(""), &path.to_string_lossy())?;
        return Ok(Declared::TileNumbers(definition));
    }
    match serde_json::from_value(json) {
        Ok(setup) => Ok(Declared::Setup(setup)),
        Err(cause) => Err(refusal(&path, &format!("{cause}. Correct it."))),
    }
}

/// The atlas and the terrains of a land that is painted with the sheet `png`.
pub fn read_sheet(png: &Path, config: &Config) -> Result<(RgbaImage, Terrains), Error> {
    let image = read_png(png)?;
    let file = png.with_file_name(FILE_NAME);
    let terrains_of = |definition| Terrains::new(&file.to_string_lossy(), definition);
    match declared_beside(png)? {
        Declared::Nothing => Err(refusal(
            png,
            "Nothing says how large its tiles are. Set it up with New land in the editor, or give their side in pixels with `--tile-size`.",
        )),
        Declared::Setup(setup) if png.file_name() != Some(setup.picture.as_ref()) => {
            let problem = format!(
                "It is for {}. Put each sheet in a folder of its own, or correct `picture`.",
                setup.picture
            );
            Err(refusal(&file, &problem))
        }
        Declared::Setup(setup) => {
            let (atlas, definition) = sheet::compose(&setup, &picture(&image), config.tile_pixels)
                .map_err(|problem| refusal(&file, &problem))?;
            let pixel = |x, y| atlas.get(x, y).into();
            let atlas = RgbaImage::from_fn(atlas.width, atlas.height, pixel);
            Ok((atlas, terrains_of(definition)?))
        }
        Declared::TileNumbers(definition) => {
            let terrains = terrains_of(definition)?;
            // Its columns give the tile size. If they give none that suits, the check below says so.
            let columns = u32::from(terrains.columns);
            let size = Some(image.width() / columns).filter(|&size| {
                image.width().is_multiple_of(columns) && config.tile_pixels.is_multiple_of(size)
            });
            let atlas = scaled(png, &image, size.unwrap_or(config.tile_pixels), config)?;
            match terrains::sheet_problem(&terrains, atlas.dimensions(), config.tile_pixels) {
                None => Ok((atlas, terrains)),
                Some(problem) => Err(Error::Refused(format!(
                    "{} {problem} Correct it, or move it away.",
                    file.display()
                ))),
            }
        }
    }
}

/// As [`read_sheet`], with no `terrain.json`: the land is the opaque tile whose colour is the most even.
pub fn read_bare_sheet(
    png: &Path,
    tile_size: u32,
    config: &Config,
) -> Result<(RgbaImage, Terrains), Error> {
    let atlas = scaled(png, &read_png(png)?, tile_size, config)?;
    let side = config.tile_pixels;
    let columns = atlas.width() / side;
    let mut opaque_tiles = Vec::new();
    for index in 0..columns * (atlas.height() / side) {
        let tile = atlas.view(index % columns * side, index / columns * side, side, side);
        let first = tile.get_pixel(0, 0);
        if tile.pixels().all(|(_, _, pixel)| pixel[3] == u8::MAX) {
            let other_colours = tile.pixels().filter(|(_, _, pixel)| *pixel != first);
            opaque_tiles.push((other_colours.count(), index as Tile));
        }
    }
    let Some(&(_, ground)) = opaque_tiles.iter().min() else {
        let problem = format!(
            "It has no opaque tile to paint the ground with. Name one in a {FILE_NAME} beside it."
        );
        return Err(refusal(png, &problem));
    };
    let definition = Definition::plain(columns as u16, ground);
    Ok((atlas, Terrains::new(FILE_NAME, definition)?))
}

/// `image` with each tile of `tile_size` made one of the project's size, if it can then be an atlas.
fn scaled(
    png: &Path,
    image: &RgbaImage,
    tile_size: u32,
    config: &Config,
) -> Result<RgbaImage, Error> {
    let (width, height) = image.dimensions();
    let side = config.tile_pixels;
    let refused = |problem: String| Err(refusal(png, &problem));
    if tile_size == 0 || !side.is_multiple_of(tile_size) {
        return refused(format!(
            "Tiles of {tile_size} px cannot be scaled to the project's {side} px by a whole number. Scale the picture, or set `tilePixels` in the config."
        ));
    }
    let scale = side / tile_size;
    if width.max(height).saturating_mul(scale) > MAX_ATLAS_SIDE {
        return refused(format!(
            "It is {width}×{height}, and a land's atlas is at most {MAX_ATLAS_SIDE} a side, at {side} px a tile. Take unused tiles out."
        ));
    }
    if !width.is_multiple_of(tile_size) || !height.is_multiple_of(tile_size) {
        return refused(format!(
            "It is {width}×{height}, which is no whole number of {tile_size} px tiles. Crop it, or set `tilePixels` in the config."
        ));
    }
    if (width / tile_size) * (height / tile_size) >= u32::from(FOREIGN_TILE) {
        return refused(format!(
            "It has {FOREIGN_TILE} tiles or more. Take unused tiles out."
        ));
    }
    let pixel = |x, y| *image.get_pixel(x / scale, y / scale);
    Ok(RgbaImage::from_fn(width * scale, height * scale, pixel))
}

pub fn read_png(path: &Path) -> Result<RgbaImage, Error> {
    // A sheet's file may be copied as it is, and the engine must then read it.
    if ["aseprite", "ase"].contains(&files::extension(&path.to_string_lossy()).as_str()) {
        return Err(refusal(path, "A sheet is a PNG. Export it as one."));
    }
    picture_file::read(path, SizeLimit::Side(MAX_SHEET_SIDE))
        .map_err(|problem| refusal(path, &problem))
}

pub fn picture(image: &RgbaImage) -> Picture {
    Picture {
        width: image.width(),
        height: image.height(),
        pixels: image.as_raw().as_chunks().0.to_vec(),
    }
}

pub fn refusal(file: &Path, problem: &str) -> Error {
    Error::Refused(format!("{}: {problem}", file.display()))
}
