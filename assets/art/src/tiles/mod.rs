//! Lays a theme's tiles out as an atlas that a designer can paint with.
//!
//! From the top: corner sets, each variant a block of four by four tiles that join up as they
//! lie; then rows of plain fills, decals, rocks in the sea and jetty pieces; then props, whole.

mod coast;
mod corners;
mod decals;
pub mod jetty;
mod terrain;

use crate::canvas::Canvas;
use crate::props::Prop;
use crate::themes::Theme;
pub use corners::FULL;
use corners::Shape;

pub const COLUMNS: u16 = 16;
pub const SKERRIES: i32 = 4;
const MAX_ROWS: i32 = 32;

/// The corner mask of each tile of a block, row by row.
const BLOCK: [u16; 16] = [4, 10, 13, 12, 9, 14, 15, 7, 2, 3, 11, 5, 0, 8, 6, 1];

/// The tiles of a corner set, by variant and then by mask.
pub struct CornerSet(Vec<[u16; 16]>);

impl CornerSet {
    /// The tile for `mask`, in the variant that `roll` falls on.
    pub fn corner(&self, mask: u16, roll: u32) -> u16 {
        self.0[roll as usize % self.0.len()][usize::from(mask)]
    }
}

/// Rows of the atlas that hold variants of one thing.
#[derive(Clone, Copy)]
pub struct Rows {
    pub first: u16,
    count: u16,
}

impl Rows {
    /// The tile that `roll` falls on.
    pub fn any(self, roll: u32) -> u16 {
        self.first + (roll % u32::from(self.count * COLUMNS)) as u16
    }
}

/// One tile of a prop, counted in cells from the prop's foot.
pub struct Piece {
    pub offset: crate::Cell,
    pub tile: u16,
    pub solid: bool,
    pub canopy: bool,
}

/// An atlas and where everything is in it.
pub struct TileSet {
    pub atlas: Canvas,
    pub solid: Vec<u16>,
    pub shore: CornerSet,
    pub shallows: CornerSet,
    pub cover: CornerSet,
    pub patch: CornerSet,
    pub path: CornerSet,
    pub pond: CornerSet,
    /// Base, cover and patch.
    pub fills: [Rows; 3],
    pub decals: Rows,
    pub skerries: Rows,
    pub jetty: Rows,
    pub props: Vec<(Prop, Vec<Piece>)>,
}

impl TileSet {
    pub fn new(theme: &Theme) -> Self {
        let mut shelves = Shelves {
            atlas: Canvas::new(i32::from(COLUMNS) * 32, MAX_ROWS * 32),
            rows: 0,
            blocks: 0,
        };
        let shore = shelves.corners(3, |shape| coast::shore(theme, shape));
        let shallows = shelves.corners(2, coast::shallows);
        let cover = shelves.corners(3, |shape| terrain::blend(&theme.base, &theme.cover, shape));
        let patch = shelves.corners(3, |shape| terrain::blend(&theme.cover, &theme.patch, shape));
        let path = shelves.corners(3, |shape| terrain::path(theme, shape));
        let pond = shelves.corners(2, |shape| terrain::pond(theme, shape));
        let fills = [&theme.base, &theme.cover, &theme.patch]
            .map(|t| shelves.add((0..16).map(|i| terrain::fill(t, i))));
        let decals = shelves.add((0..16).map(|i| decals::decal(theme, i)));
        let skerries = shelves.add((0..SKERRIES).map(|i| coast::skerry(theme, i)));
        let jetty = shelves.add(jetty::tiles());
        let props = shelves.props(theme);
        let water = pond.0.iter().flat_map(|tiles| &tiles[1..]).copied();
        let blocks = props
            .iter()
            .flat_map(|(_, pieces)| pieces)
            .filter(|piece| piece.solid);
        Self {
            atlas: shelves
                .atlas
                .crop((0, 0), shelves.atlas.width, i32::from(shelves.rows) * 32),
            solid: water.chain(blocks.map(|piece| piece.tile)).collect(),
            shore,
            shallows,
            cover,
            patch,
            path,
            pond,
            fills,
            decals,
            skerries,
            jetty,
            props,
        }
    }

    pub fn pieces(&self, prop: Prop) -> &[Piece] {
        let found = self.props.iter().find(|(kind, _)| *kind == prop);
        &found.expect("a biome places only its theme's props").1
    }
}

/// An atlas being filled from the top.
struct Shelves {
    atlas: Canvas,
    rows: u16,
    /// How many corner blocks there are. They must all be added before anything else.
    blocks: u16,
}

impl Shelves {
    fn put(&mut self, tile: u16, picture: &Canvas) {
        let (column, row) = (i32::from(tile % COLUMNS), i32::from(tile / COLUMNS));
        assert!(row < MAX_ROWS, "the theme does not fit in one atlas");
        self.atlas.blit(picture, (column * 32, row * 32));
        self.rows = self.rows.max(tile / COLUMNS + 1);
    }

    fn add(&mut self, pictures: impl IntoIterator<Item = Canvas>) -> Rows {
        let first = self.rows * COLUMNS;
        for (tile, picture) in (first..).zip(pictures) {
            self.put(tile, &picture);
        }
        Rows {
            first,
            count: self.rows - first / COLUMNS,
        }
    }

    fn corners(&mut self, variants: u32, draw: impl Fn(Shape) -> Canvas) -> CornerSet {
        let block = |variant| {
            let origin = self.blocks / 4 * 4 * COLUMNS + self.blocks % 4 * 4;
            self.blocks += 1;
            let mut tiles = [0; 16];
            for (i, mask) in (0..).zip(BLOCK) {
                let tile = origin + i / 4 * COLUMNS + i % 4;
                tiles[usize::from(mask)] = tile;
                if mask != 0 {
                    self.put(tile, &draw(Shape { mask, variant }));
                }
            }
            tiles
        };
        CornerSet((0..variants).map(block).collect())
    }

    /// Stands the props side by side, tallest first, and cuts them into tiles.
    fn props(&mut self, theme: &Theme) -> Vec<(Prop, Vec<Piece>)> {
        let mut drawn: Vec<_> = theme
            .props
            .iter()
            .map(|&p| (p, p.draw(&theme.prop_palette())))
            .collect();
        drawn.sort_by_key(|(_, picture)| -picture.height);
        let (mut left, mut top) = (0, self.rows);
        let mut props = Vec::new();
        for (prop, picture) in drawn {
            let (width, height) = (picture.width / 32, picture.height / 32);
            if left + width as u16 > COLUMNS {
                (left, top) = (0, self.rows);
            }
            let mut pieces = Vec::new();
            for (x, y) in (0..width * height).map(|i| (i % width, i / width)) {
                let part = picture.crop((x * 32, y * 32), 32, 32);
                if part.is_empty() {
                    continue;
                }
                let tile = (top + y as u16) * COLUMNS + left + x as u16;
                let offset = (x - (width - 1) / 2, height - 1 - y);
                let (reach, depth) = prop.footprint();
                self.put(tile, &part);
                pieces.push(Piece {
                    offset,
                    tile,
                    solid: reach.contains(&offset.0.abs()) && offset.1 < depth,
                    canopy: offset.1 >= depth,
                });
            }
            left += width as u16;
            props.push((prop, pieces));
        }
        props
    }
}
