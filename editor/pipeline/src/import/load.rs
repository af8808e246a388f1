//! Reading a Tiled map's files.

use driftlands::{rules::limits, tooling};
use image::RgbaImage;
use std::{
    collections::HashMap,
    io::{self, Cursor},
    path::{Path, PathBuf},
    rc::Rc,
};
use tiled::{Loader, Map};

/// The `tiled` crate makes room for as many tiles as a tile set claims, and a failed allocation cannot be caught.
const TILE_SET_TILES: u32 = 1 << 20;

pub fn map(path: &Path) -> Result<Map, String> {
    if ["tmj", "json"]
        .iter()
        .any(|json| path.extension().is_some_and(|extension| extension == *json))
    {
        return Err("it is in Tiled's JSON format. Save it as TMX".into());
    }
    let reader = |path: &Path| {
        let bytes = tooling::read_file(path, limits::FILE_BYTES)?;
        let text = String::from_utf8(bytes)
            .map_err(|_| io::Error::other("it is not UTF-8 text. Save it from Tiled again"))?;
        if let Some(count) = values(&text, "tilecount=")
            .flat_map(str::parse::<u32>)
            .find(|&n| n > TILE_SET_TILES)
        {
            return Err(io::Error::other(format!(
                "a tile set has {count} tiles, past the limit of {TILE_SET_TILES}"
            )));
        }
        Ok(Cursor::new(tiles_as_csv(
            text.trim_start_matches('\u{feff}'),
        )))
    };
    // Before the parser, which may first trip over something else in such a map.
    let text = reader(path)
        .map_err(|cause| cause.to_string())?
        .into_inner();
    if let Some(other) = values(&text, "orientation=")
        .next()
        .filter(|&orientation| orientation != "orthogonal")
    {
        return Err(format!(
            "its orientation is {other}, and lands are orthogonal"
        ));
    }
    let map = Loader::with_reader(reader)
        .load_tmx_map(path)
        .map_err(|cause| cause.to_string().trim_end_matches('.').to_owned())?;
    let side = limits::LAND_SIDE_CELLS;
    if map.tile_width == 0 || map.tile_height == 0 {
        return Err("its tiles have no size".into());
    }
    if !map.infinite() && map.width.max(map.height) > side {
        return Err(format!(
            "it is {}×{} tiles, past the limit of {side}×{side}",
            map.width, map.height
        ));
    }
    Ok(map)
}

/// What is in quotes after each `attribute` in `text`.
fn values<'a>(text: &'a str, attribute: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(attribute)
        .skip(1)
        .filter_map(|rest| rest.split(['"', '\'']).nth(1))
}

/// Tiled's oldest encoding, an element for each tile, is the one that the `tiled` crate lacks.
fn tiles_as_csv(text: &str) -> String {
    let mut parts = text.split("<data>");
    let head = parts.next().unwrap_or_default().to_owned();
    parts.fold(head, |mut text, part| {
        let (data, rest) = part.split_once("</data>").unwrap_or((part, ""));
        text += "<data encoding=\"csv\">";
        for tag in data.split('<').skip(1) {
            if tag.starts_with("tile") {
                text.extend([
                    if text.ends_with('>') { "" } else { "," },
                    tag.split(['"', '\'']).nth(1).unwrap_or("0"),
                ]);
            } else if !tag.starts_with("/tile") {
                text.extend(["<", tag.trim_end()]);
            }
        }
        text + "</data>" + rest
    })
}

/// The pictures of tile sets and image layers, each read once.
#[derive(Default)]
pub struct Pictures(HashMap<(PathBuf, Option<[u8; 3]>), Rc<RgbaImage>>);

impl Pictures {
    pub fn get(&mut self, image: &tiled::Image) -> Result<Rc<RgbaImage>, String> {
        let key = (
            image.source.clone(),
            image
                .transparent_colour
                .map(|colour| [colour.red, colour.green, colour.blue]),
        );
        if let Some(picture) = self.0.get(&key) {
            return Ok(picture.clone());
        }
        let read = image::ImageReader::open(&key.0)
            .and_then(image::ImageReader::with_guessed_format)
            .map_err(image::ImageError::from);
        let unreadable = |cause: image::ImageError| {
            format!(
                "its picture {} cannot be read: {}",
                key.0.display(),
                cause.to_string().trim_end_matches('.')
            )
        };
        let mut picture = read
            .and_then(image::ImageReader::decode)
            .map_err(unreadable)?
            .into_rgba8();
        picture
            .pixels_mut()
            .filter(|pixel| key.1.is_some_and(|colour| pixel.0[..3] == colour))
            .for_each(|pixel| pixel.0 = [0; 4]);
        Ok(self.0.entry(key).or_insert(Rc::new(picture)).clone())
    }
}
