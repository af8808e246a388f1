//! Draws a theme's tiles, and lays them out as an atlas that a designer can paint with.
//!
//! From the top, the atlas has corner sets; then rows of plain fills, decals, rocks in the sea and
//! jetty pieces; then props, whole; then the vault. A corner set is the sixteen tiles of a terrain's
//! edge, one for each choice of which corners lie in the terrain.

mod atlas;
mod coast;
mod corners;
mod decals;
pub mod declare;
mod jetty;
mod terrain;

use crate::canvas::Canvas;
use crate::palette::PropPalette;
use crate::props::Prop;
use crate::themes::{Terrain, Theme};
use atlas::{AtlasBuilder, Piece, PropTiles};
use declare::Layout;
use driftlands_terrain::{Terrains, definition::Stamp};

const SEA_ROCK_VARIANTS: i32 = 4;

/// An atlas and where everything is in it.
pub struct TileSet {
    pub atlas: Canvas,
    pub terrains: Terrains,
    /// The tiles of upright props, each with its row from the prop's foot.
    pub standing: Vec<(u16, u8)>,
    /// In the order of the stamps of `terrains`. The vault's floor, which has none of its own, is last.
    props: Vec<PropTiles>,
}

impl TileSet {
    /// `decal_percent` is how many inland cells in a hundred get a decal.
    pub fn new(theme: &Theme, decal_percent: u8) -> Self {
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
            props.sort_by_key(|tiles| tiles.prop == Prop::VaultFloor);
        }

        let mut standing = Vec::new();
        for prop in &props {
            for piece in &prop.pieces {
                if let Some(row) = prop.prop.standing_row(piece.offset) {
                    standing.push((piece.tile, row));
                }
            }
        }
        let layout = Layout {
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
        };
        Self {
            atlas: atlas.finish(),
            terrains: declare::terrains(theme, layout, &props, decal_percent),
            standing,
            props,
        }
    }

    /// The tiles that make up `prop`.
    pub fn pieces(&self, prop: Prop) -> &[Piece] {
        &self.props[self.index_of(prop)].pieces
    }

    pub fn stamp(&self, prop: Prop) -> &Stamp {
        &self.terrains.stamps[self.index_of(prop)]
    }

    fn index_of(&self, prop: Prop) -> usize {
        let found = self.props.iter().position(|tiles| tiles.prop == prop);
        found.expect("a biome places only its theme's props")
    }
}

/// One row of variants of a terrain's plain tile.
fn fills(terrain: &Terrain) -> impl Iterator<Item = Canvas> {
    (0..16).map(|variant| terrain::fill(terrain, variant))
}
