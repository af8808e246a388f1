//! Parses a Tiled map with the `tiled` crate, and guards against what that crate takes on trust.

use super::xml;
use driftlands::{
    rules::{Cell, limits},
    tooling,
};
use std::{
    io::{self, Cursor},
    panic::{self, AssertUnwindSafe},
    path::Path,
};
use tiled::{LayerTile, Loader, Map, TileLayer};

/// The `tiled` crate allocates as many tiles as a tile set claims to have, and a failed allocation
/// cannot be caught.
const MAX_TILE_SET_TILES: u32 = 1 << 20;
/// What a panic of the `tiled` crate is reported as.
const DAMAGED: &str = "it is damaged: a layer or a tile set is not of the size that it says";

/// Reads the TMX file at `path`, with its tile sets and templates.
pub fn map(path: &Path) -> Result<Map, String> {
    let extension = path.extension().unwrap_or_default();
    if extension == "tmj" || extension == "json" {
        return Err("it is in Tiled's JSON format. Save it as TMX".into());
    }
    // Before the parser, which may first trip over something else in such a map.
    let text = read_xml(path).map_err(|cause| cause.to_string())?;
    if let Some(orientation) = xml::attribute_values(&text, "orientation").first()
        && orientation != "orthogonal"
    {
        return Err(format!(
            "its orientation is {orientation}, and lands are orthogonal"
        ));
    }

    let map = parse(path)?;
    if map.tile_width == 0 || map.tile_height == 0 {
        return Err("its tiles have no size".into());
    }
    let side = limits::LAND_SIDE_CELLS;
    if !map.infinite() && map.width.max(map.height) > side {
        return Err(format!(
            "it is {}×{} tiles, past the limit of {side}×{side}",
            map.width, map.height
        ));
    }
    Ok(map)
}

/// The tile of `layer` at `cell`. Use this in place of [`TileLayer::get_tile`], which panics if the
/// layer has fewer tiles than it says.
pub fn tile_at<'map>(
    layer: &TileLayer<'map>,
    cell: Cell,
) -> Result<Option<LayerTile<'map>>, String> {
    panic::catch_unwind(AssertUnwindSafe(|| layer.get_tile(cell.x, cell.y)))
        .map_err(|_| DAMAGED.to_owned())
}

/// Runs the parser. A panic of its own means that the map is damaged.
fn parse(path: &Path) -> Result<Map, String> {
    // The parser calls back for each file. A panic in there is our bug, and not the map's.
    let in_callback = std::cell::Cell::new(false);
    let read_file = |path: &Path| {
        in_callback.set(true);
        let text = read_xml(path);
        in_callback.set(false);
        text.map(Cursor::new)
    };
    let mut loader = Loader::with_reader(read_file);
    match panic::catch_unwind(AssertUnwindSafe(|| loader.load_tmx_map(path))) {
        Ok(Ok(map)) => Ok(map),
        Ok(Err(cause)) => Err(cause.to_string().trim_end_matches('.').to_owned()),
        Err(payload) if in_callback.get() => panic::resume_unwind(payload),
        Err(_) => Err(DAMAGED.to_owned()),
    }
}

/// The text of a map, tile set or template, in a form that the parser can take.
fn read_xml(path: &Path) -> io::Result<String> {
    let bytes = tooling::read_file(path, limits::FILE_BYTES)?;
    let Ok(text) = String::from_utf8(bytes) else {
        return Err(io::Error::other(
            "it is not UTF-8 text. Save it from Tiled again",
        ));
    };
    let text = text.trim_start_matches('\u{feff}');
    for value in xml::attribute_values(text, "tilecount") {
        if let Ok(count) = value.parse::<u32>()
            && count > MAX_TILE_SET_TILES
        {
            return Err(io::Error::other(format!(
                "a tile set has {count} tiles, past the limit of {MAX_TILE_SET_TILES}"
            )));
        }
    }
    Ok(xml::tile_elements_to_csv(text))
}
