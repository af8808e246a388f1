//! Reads a `.tsx` for its picture, its grid and its Wang sets, which become a sheet's brushes.

use super::{element::Element, xml};
use crate::read::{parse_colour, parse_file, path_beside, shortened};
use driftlands_terrain::sheet::{Grid, WangTile};
use std::path::{Path, PathBuf};

/// What a tile set of Tiled says about its picture.
pub struct WangSheet {
    pub picture: PathBuf,
    pub grid: Grid,
    /// Each tile's id, and its colours.
    tiles: Vec<(u32, [String; 8])>,
}

impl WangSheet {
    /// # Errors
    /// A clause about the file, such as "its tiles are not square".
    pub fn read(path: &Path) -> Result<Self, String> {
        let set = parse_file(path, |text| xml::tile_set(&Element::parse(text)?))?;
        if set.image.is_empty() {
            return Err("it is a collection of pictures, and not one sheet".into());
        }
        if set.tilewidth != set.tileheight {
            return Err("its tiles are not square".into());
        }
        let too_large = |_| "its tiles, margin or spacing are too large".to_owned();
        let transparent = parse_colour(&set.transparentcolor);
        let grid = Grid {
            tile_size: set.tilewidth.try_into().map_err(too_large)?,
            margin: set.margin.try_into().map_err(too_large)?,
            spacing: set.spacing.try_into().map_err(too_large)?,
            transparent: transparent.map(|[red, green, blue, _]| [red, green, blue]),
        };
        let mut tiles = Vec::new();
        for (index, wang_set) in (1..).zip(&set.wangsets) {
            // Before Tiled 1.5, corners had a list of their own.
            let colours = [&wang_set.colors, &wang_set.cornercolors];
            let name_of = |number: u32| {
                let at = number.checked_sub(1)? as usize;
                let name = shortened(&colours.iter().find_map(|list| list.get(at))?.name);
                let spare = format!("Terrain {index}.{number}");
                Some(if name.is_empty() { spare } else { name })
            };
            for tile in &wang_set.wangtiles {
                let colour = |side: usize| name_of(*tile.wangid.get(side)?);
                let colours = std::array::from_fn(|side| colour(side).unwrap_or_default());
                tiles.push((tile.tileid, colours));
            }
        }
        Ok(Self {
            picture: path_beside(path, &set.image),
            grid,
            tiles,
        })
    }

    /// The tiles of all its Wang sets that are in a picture of this many tiles.
    pub fn tiles(&self, size: [u16; 2]) -> Vec<WangTile> {
        let [columns, rows] = size.map(u32::from);
        let inside = self.tiles.iter().filter(|(id, _)| *id < columns * rows);
        let tiles = inside.map(|(id, colours)| WangTile {
            place: [(id % columns) as u16, (id / columns) as u16],
            colours: colours.clone(),
        });
        tiles.collect()
    }
}
