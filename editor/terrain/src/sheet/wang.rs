//! Turns the Wang sets of a Tiled tile set into a [`Setup`].

use super::{
    picture::Picture,
    setup::{Block, CoastSetup, Place, Setup, TerrainSetup},
};
use std::collections::BTreeMap;

/// A patch has four sides and four outer corners. Fewer tiles than that make no brush.
const MIN_EDGE_TILES: usize = 8;
const MAX_COLOURS: usize = 64;
const WATER_WORDS: [&str; 5] = ["water", "sea", "ocean", "lake", "pond"];

pub struct WangTile {
    pub place: Place,
    /// The colours of its edges and corners by turns, clockwise from the top. No colour is empty.
    pub colours: [String; 8],
}

impl WangTile {
    /// In the order of a corner mask's bits.
    fn corners(&self) -> [&str; 4] {
        [7, 1, 5, 3].map(|index| self.colours[index].as_str())
    }

    fn has_edges(&self) -> bool {
        self.colours.iter().step_by(2).any(|it| !it.is_empty())
    }

    fn is_all(&self, colour: &str) -> bool {
        self.corners() == [colour; 4]
    }
}

impl Setup {
    /// Takes its land, coast and terrains from `tiles`, and gives the colours that make no brush.
    pub fn take_wang_tiles(&mut self, tiles: &[WangTile], picture: &Picture) -> Vec<String> {
        let mut left: Vec<&str> = Vec::new();
        for colour in tiles.iter().flat_map(|tile| &tile.colours) {
            if !colour.is_empty() && !left.contains(&colour.as_str()) && left.len() < MAX_COLOURS {
                left.push(colour);
            }
        }
        // The land is what the most other colours lie on.
        let partners = |colour: &str| {
            let others = left.iter().filter(|other| **other != colour);
            others.filter_map(|it| block_of(tiles, it, colour)).count()
        };
        let dry = left.iter().rev().copied().filter(|it| !is_water(it));
        let whole = dry.filter(|colour| tiles.iter().any(|tile| tile.is_all(colour)));
        let Some(land) = whole.max_by_key(|colour| partners(colour)) else {
            return left.into_iter().map(String::from).collect();
        };
        left.retain(|colour| *colour != land);
        // Tiled has a chance for each variant, and the rare ones are often bushes or stones.
        let fill = tiles.iter().find(|tile| tile.is_all(land));
        self.land = fill.map(|tile| tile.place).into_iter().collect();

        let mut waters = left.iter().filter(|colour| is_water(colour));
        let shore = waters.find_map(|water| block_of(tiles, water, land));
        self.coast = match shore {
            Some(block) => Some(CoastSetup { block, lake: true }),
            None => block_of(tiles, land, "").map(|block| CoastSetup { block, lake: false }),
        };

        let mut unders = vec![land, ""];
        let mut index = 0;
        while let Some(&under) = unders.get(index) {
            index += 1;
            left.retain(|&colour| {
                let Some(block) = block_of(tiles, colour, under) else {
                    return true;
                };
                let parent = self.terrains.iter().find(|it| it.name == under);
                let terrain = TerrainSetup {
                    name: colour.to_owned(),
                    overlay: parent.map_or(block.is_clear(picture, self.grid), |it| it.overlay),
                    on: parent.map(|it| it.name.clone()),
                    solid: is_water(colour),
                    first_tile: self.take_tiles(16),
                    block,
                };
                self.terrains.push(terrain);
                unders.push(colour);
                false
            });
        }
        left.into_iter().map(String::from).collect()
    }
}

fn is_water(colour: &str) -> bool {
    let name = colour.to_lowercase();
    let mut words = name.split(|letter: char| !letter.is_alphabetic());
    words.any(|word| WATER_WORDS.contains(&word))
}

/// The tiles that have only these two colours, if there are enough of them.
fn block_of(tiles: &[WangTile], inside: &str, outside: &str) -> Option<Block> {
    let mask_of = |colours: &[&str]| {
        let bits = (0..).zip(colours).filter(|(_, it)| **it == inside);
        let is_ours = colours.iter().all(|it| [inside, outside].contains(it));
        is_ours.then(|| bits.map(|(bit, _)| 1_u8 << bit).sum::<u8>())
    };
    let mut corners = BTreeMap::new();
    let mut blob = BTreeMap::new();
    for tile in tiles {
        if tile.has_edges() {
            if let Some(mask) = mask_of(&tile.colours.each_ref().map(String::as_str)) {
                blob.entry(mask).or_insert(tile.place);
            }
        } else if let Some(mask) = mask_of(&tile.corners()) {
            corners.entry(mask).or_insert(tile.place);
        }
    }
    // In a blob, no neighbours is a lone cell of the inside, and not a tile of the outside.
    blob.remove(&0);
    if corners.len() > MIN_EDGE_TILES {
        Some(Block::Corners(corners))
    } else {
        (blob.len() > MIN_EDGE_TILES && blob.contains_key(&u8::MAX)).then_some(Block::Blob(blob))
    }
}
