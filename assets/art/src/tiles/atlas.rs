//! Packs tiles into an atlas from the top, and records the number that each one gets.

use super::corners::Shape;
use crate::canvas::Canvas;
use crate::palette::PropPalette;
use crate::props::Prop;
use driftlands_rules::Cell;
use driftlands_terrain::{Tile, definition::Edges};

pub const COLUMNS: u16 = 16;
const MAX_ROWS: i32 = 32;

/// Each variant of a corner set is a block of four by four tiles, which join up as they lie. This is
/// the corner mask of each tile, row by row.
const BLOCK_MASKS: [u16; 16] = [4, 10, 13, 12, 9, 14, 15, 7, 2, 3, 11, 5, 0, 8, 6, 1];
const BLOCK_SIDE: u16 = 4;
const BLOCKS_ACROSS: u16 = COLUMNS / BLOCK_SIDE;

/// A prop, cut into tiles.
pub struct PropTiles {
    pub prop: Prop,
    pub pieces: Vec<Piece>,
}

/// One tile of a prop.
pub struct Piece {
    /// In cells from the prop's foot, which is the middle of its bottom row.
    pub offset: Cell,
    pub tile: u16,
    pub solid: bool,
    /// Whether it is drawn above actors.
    pub canopy: bool,
}

/// An atlas that is being filled. Add all the corner sets before anything else.
pub struct AtlasBuilder {
    canvas: Canvas,
    used_rows: u16,
    used_blocks: u16,
}

impl AtlasBuilder {
    pub fn new() -> Self {
        Self {
            canvas: Canvas::new(i32::from(COLUMNS) * 32, MAX_ROWS * 32),
            used_rows: 0,
            used_blocks: 0,
        }
    }

    /// Adds the tiles of a terrain's edge.
    pub fn add_corner_set(
        &mut self,
        variant_count: u32,
        draw: impl Fn(Shape) -> Canvas,
    ) -> Vec<Edges> {
        let mut variants = Vec::new();
        for variant in 0..variant_count {
            let top = self.used_blocks / BLOCKS_ACROSS * BLOCK_SIDE;
            let left = self.used_blocks % BLOCKS_ACROSS * BLOCK_SIDE;
            self.used_blocks += 1;

            let mut by_mask = [None; 16];
            for (index, mask) in (0..).zip(BLOCK_MASKS) {
                let tile = tile_at(left + index % BLOCK_SIDE, top + index / BLOCK_SIDE);
                if mask != 0 {
                    by_mask[usize::from(mask)] = Some(tile);
                    self.put(tile, &draw(Shape { mask, variant }));
                }
            }
            variants.push(by_mask);
        }
        variants
    }

    /// Adds tiles in order, starting on a new row.
    pub fn add_rows(&mut self, pictures: impl IntoIterator<Item = Canvas>) -> Vec<Tile> {
        let mut tiles = Vec::new();
        for (tile, picture) in (tile_at(0, self.used_rows)..).zip(pictures) {
            self.put(tile, &picture);
            tiles.push(tile);
        }
        tiles
    }

    /// Draws the props side by side, tallest first.
    pub fn add_props(&mut self, props: &[Prop], palette: &PropPalette) -> Vec<PropTiles> {
        let mut drawn: Vec<_> = props
            .iter()
            .map(|&prop| (prop, prop.draw(palette)))
            .collect();
        drawn.sort_by_key(|(_, picture)| -picture.height);

        let mut added = Vec::new();
        let mut left = 0;
        let mut top = self.used_rows;
        for (prop, picture) in drawn {
            let columns = (picture.width / 32) as u16;
            if left + columns > COLUMNS {
                left = 0;
                top = self.used_rows;
            }
            let pieces = self.put_prop(prop, &picture, left, top);
            added.push(PropTiles { prop, pieces });
            left += columns;
        }
        added
    }

    /// The atlas, without its unused rows.
    pub fn finish(self) -> Canvas {
        let height = i32::from(self.used_rows) * 32;
        self.canvas.crop((0, 0), self.canvas.width, height)
    }

    /// Cuts a prop's picture into tiles, and puts those that are not blank in the atlas.
    fn put_prop(&mut self, prop: Prop, picture: &Canvas, left: u16, top: u16) -> Vec<Piece> {
        let columns = picture.width / 32;
        let rows = picture.height / 32;
        let mut pieces = Vec::new();
        for y in 0..rows {
            for x in 0..columns {
                let part = picture.crop((x * 32, y * 32), 32, 32);
                if part.is_empty() {
                    continue;
                }
                let tile = tile_at(left + x as u16, top + y as u16);
                self.put(tile, &part);
                let offset = Cell::new(x - (columns - 1) / 2, rows - 1 - y);
                pieces.push(Piece {
                    offset,
                    tile,
                    solid: prop.is_solid_at(offset),
                    canopy: prop.is_canopy_at(offset),
                });
            }
        }
        pieces
    }

    fn put(&mut self, tile: u16, picture: &Canvas) {
        let column = i32::from(tile % COLUMNS);
        let row = i32::from(tile / COLUMNS);
        assert!(row < MAX_ROWS, "the theme does not fit in one atlas");
        self.canvas.blit(picture, (column * 32, row * 32));
        self.used_rows = self.used_rows.max(tile / COLUMNS + 1);
    }
}

fn tile_at(column: u16, row: u16) -> u16 {
    row * COLUMNS + column
}
