//! Draws a theme's tiles, and lays them out as an atlas that a designer can paint with.
//!
//! From the top, the atlas has corner sets; then rows of plain fills, decals, rocks in the sea and
//! jetty pieces; then props, whole; then the vault. A corner set is the sixteen tiles of a terrain's
//! edge, one for each choice of which corners lie in the terrain.

mod atlas;
mod coast;
mod corners;
pub mod decals;
pub mod jetty;
mod terrain;

use crate::canvas::Canvas;
use crate::palette::PropPalette;
use crate::props::Prop;
use crate::themes::{Terrain, Theme};
use atlas::{AtlasBuilder, CornerSet, Piece, PropTiles, Rows};
pub use corners::FULL;

pub const SEA_ROCK_VARIANTS: i32 = 4;

/// An atlas and where everything is in it.
pub struct TileSet {
    pub atlas: Canvas,
    /// The tiles that block walking.
    pub solid: Vec<u16>,
    /// The tiles of upright props, each with its row from the prop's foot.
    pub standing: Vec<(u16, u8)>,
    pub shore: CornerSet,
    pub shallows: CornerSet,
    pub cover: CornerSet,
    pub patch: CornerSet,
    pub path: CornerSet,
    pub pond: CornerSet,
    pub base_fill: Rows,
    pub cover_fill: Rows,
    pub patch_fill: Rows,
    pub decals: Rows,
    pub sea_rocks: Rows,
    pub jetty: Rows,
    props: Vec<PropTiles>,
}

impl TileSet {
    pub fn new(theme: &Theme) -> Self {
        let mut atlas = AtlasBuilder::new();
        let shore = atlas.add_corner_set(3, |shape| coast::shore(theme, shape));
        let shallows = atlas.add_corner_set(2, coast::shallows);
        let cover =
            atlas.add_corner_set(3, |shape| terrain::blend(&theme.base, &theme.cover, shape));
        let patch =
            atlas.add_corner_set(3, |shape| terrain::blend(&theme.cover, &theme.patch, shape));
        let path = atlas.add_corner_set(3, |shape| terrain::path(theme, shape));
        let pond = atlas.add_corner_set(2, |shape| terrain::pond(theme, shape));

        let base_fill = atlas.add_rows(fills(&theme.base));
        let cover_fill = atlas.add_rows(fills(&theme.cover));
        let patch_fill = atlas.add_rows(fills(&theme.patch));
        let decals = atlas.add_rows((0..16).map(|index| decals::decal(theme, index)));
        let sea_rocks =
            atlas.add_rows((0..SEA_ROCK_VARIANTS).map(|variant| coast::sea_rock(theme, variant)));
        let jetty = atlas.add_rows(jetty::tiles());
        let palette = theme.prop_palette();
        let mut props = atlas.add_props(theme.props, &palette);
        if let Some(rock) = theme.vault_stone {
            let vault = [Prop::VaultWalls, Prop::VaultFloor];
            props.extend(atlas.add_props(&vault, &PropPalette { rock, ..palette }));
        }

        let mut solid = pond.drawn_tiles();
        let mut standing = Vec::new();
        for prop in &props {
            for piece in &prop.pieces {
                if piece.solid {
                    solid.push(piece.tile);
                }
                if let Some(row) = prop.prop.standing_row(piece.offset) {
                    standing.push((piece.tile, row));
                }
            }
        }
        Self {
            atlas: atlas.finish(),
            solid,
            standing,
            shore,
            shallows,
            cover,
            patch,
            path,
            pond,
            base_fill,
            cover_fill,
            patch_fill,
            decals,
            sea_rocks,
            jetty,
            props,
        }
    }

    /// The tiles that make up `prop`.
    pub fn pieces(&self, prop: Prop) -> &[Piece] {
        let found = self.props.iter().find(|tiles| tiles.prop == prop);
        &found.expect("a biome places only its theme's props").pieces
    }
}

/// One row of variants of a terrain's plain tile.
fn fills(terrain: &Terrain) -> impl Iterator<Item = Canvas> {
    (0..16).map(|variant| terrain::fill(terrain, variant))
}
