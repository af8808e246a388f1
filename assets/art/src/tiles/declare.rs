//! Declares what an atlas's tiles are, as `terrain.json` holds it.

use super::atlas::{COLUMNS, Piece, PropTiles};
use super::decals::{FIRST_PEBBLES, FIRST_TUFT};
use super::jetty;
use crate::props::Prop;
use crate::themes::{Grain, Theme};
use driftlands_terrain::{
    Cell, FILE_NAME, GROUND, Side, Terrains, Tile,
    definition::{
        Coast, Decals, Definition, Edges, Growth, JettyTiles, Land, Rails, Ring, Stamp, StampPart,
        Terrain, VERSION, default_width,
    },
    grid::Area,
};

const SHORE: &str = "Shore";
/// Paths, decals, the vault's floor, rocks in the sea and the rails of jetties.
pub const DETAIL: &str = "Detail";
/// Ponds, and the lower parts of props.
pub const PROPS: &str = "Props";
/// The upper parts of props.
pub const CANOPY: &str = "Canopy";
pub const LAYERS: [&str; 5] = [SHORE, GROUND, DETAIL, PROPS, CANOPY];

// The index of each terrain.
pub const COVER: usize = 0;
pub const PATCH: usize = 1;
pub const PATH: usize = 2;
pub const POND: usize = 3;

const BEACH_PEBBLE_PERCENT: u8 = 12;
const SEA_ROCK_PERCENT: u8 = 6;

/// Where the tiles of an atlas are, but for its props.
pub struct Layout {
    pub shore: Vec<Edges>,
    pub shallows: Vec<Edges>,
    pub cover: Vec<Edges>,
    pub patch: Vec<Edges>,
    pub path: Vec<Edges>,
    pub pond: Vec<Edges>,
    pub base_fill: Vec<Tile>,
    pub cover_fill: Vec<Tile>,
    pub patch_fill: Vec<Tile>,
    pub decals: Vec<Tile>,
    pub sea_rocks: Vec<Tile>,
    pub jetty: Vec<Tile>,
}

pub fn terrains(theme: &Theme, layout: Layout, props: &[PropTiles], decal_percent: u8) -> Terrains {
    let inland_decals = inland_decals(&layout.decals, decal_percent);
    let pebbles = layout.decals[FIRST_PEBBLES as usize..].to_vec();
    let cover_name = cover_name(theme.cover.grain);
    let cover = Terrain {
        grows: Some(Growth {
            from_coast: 1,
            percent: 100,
        }),
        fill: layout.cover_fill,
        decals: inland_decals.clone(),
        ..terrain(cover_name, GROUND, layout.cover)
    };
    let patch = Terrain {
        on: Some(cover_name.into()),
        grows: Some(Growth {
            from_coast: 2,
            percent: 48,
        }),
        fill: layout.patch_fill,
        decals: inland_decals,
        ..terrain("Patch", GROUND, layout.patch)
    };
    let path = Terrain {
        width: 1,
        ..terrain("Path", DETAIL, layout.path)
    };
    let pond = Terrain {
        solid: true,
        ..terrain("Pond", PROPS, layout.pond)
    };
    let shore = Ring {
        edges: layout.shore,
        decals: None,
    };
    let shallows = Ring {
        edges: layout.shallows,
        decals: decals(SEA_ROCK_PERCENT, vec![layout.sea_rocks]),
    };
    let definition = Definition {
        version: VERSION,
        columns: COLUMNS,
        layers: LAYERS.map(String::from).into(),
        land: Land {
            name: "Beach".into(),
            fill: layout.base_fill,
            decals: decals(BEACH_PEBBLE_PERCENT, vec![pebbles]),
        },
        coast: Coast {
            layer: SHORE.into(),
            rings: vec![shore, shallows],
        },
        terrains: vec![cover, patch, path, pond],
        stamps: stamps(props),
        jetties: Side::ALL
            .map(|side| jetty_tiles(side, layout.jetty[0]))
            .into(),
    };
    Terrains::new(FILE_NAME, definition).expect("each tile is drawn for one use")
}

fn cover_name(grain: Grain) -> &'static str {
    match grain {
        Grain::Grass => "Grass",
        Grain::Sand => "Sand",
        Grain::Drift => "Drifts",
        Grain::Stone => "Stone",
    }
}

fn terrain(name: &str, layer: &str, edges: Vec<Edges>) -> Terrain {
    Terrain {
        name: name.into(),
        layer: layer.into(),
        on: None,
        width: default_width(),
        solid: false,
        grows: None,
        edges,
        fill: Vec::new(),
        decals: None,
    }
}

fn decals(percent: u8, groups: Vec<Vec<Tile>>) -> Option<Decals> {
    Some(Decals {
        layer: DETAIL.into(),
        percent,
        groups,
    })
}

/// A group for each colour of flower, and three of tufts and pebbles.
fn inland_decals(row: &[Tile], percent: u8) -> Option<Decals> {
    let (flowers, tufts) = row.split_at(FIRST_TUFT as usize);
    let mut groups: Vec<Vec<Tile>> = flowers.chunks(2).map(Vec::from).collect();
    groups.extend(vec![tufts.to_vec(); 3]);
    decals(percent, groups)
}

fn stamps(props: &[PropTiles]) -> Vec<Stamp> {
    let mut stamps: Vec<Stamp> = Vec::new();
    for PropTiles { prop, pieces } in props {
        if *prop == Prop::VaultFloor {
            let vault = stamps.last_mut().expect("the vault's walls come first");
            vault
                .parts
                .extend(part(*prop, DETAIL, pieces.iter().collect()));
            continue;
        }
        let (upper, lower) = pieces.iter().partition(|piece| piece.canopy);
        let parts = [part(*prop, PROPS, lower), part(*prop, CANOPY, upper)];
        stamps.push(Stamp {
            name: stamp_name(*prop),
            parts: parts.into_iter().flatten().collect(),
        });
    }
    stamps
}

/// The variant's name in words: `SmallPine` is "Small pine".
fn stamp_name(prop: Prop) -> String {
    if prop == Prop::VaultWalls {
        return "Vault".into();
    }
    let mut name = String::new();
    for letter in format!("{prop:?}").chars() {
        if letter.is_ascii_uppercase() && !name.is_empty() {
            name.push(' ');
            name.push(letter.to_ascii_lowercase());
        } else {
            name.push(letter);
        }
    }
    name
}

fn part(prop: Prop, layer: &str, pieces: Vec<&Piece>) -> Option<StampPart> {
    let area = Area::around(pieces.iter().map(|piece| piece.offset))?;
    let mut rows = vec![vec![None; area.width() as usize]; area.height() as usize];
    let mut solid = Vec::new();
    for piece in pieces {
        let Cell { x, y } = piece.offset;
        rows[(area.high.y - y) as usize][(x - area.low.x) as usize] = Some(piece.tile);
        if piece.solid {
            solid.push(piece.tile);
        }
    }
    Some(StampPart {
        layer: layer.into(),
        at: [area.low.x as i8, area.low.y as i8],
        rows,
        solid,
        flat: prop.standing_row(Cell::new(0, 0)).is_none(),
    })
}

/// `first` is the first of the atlas's jetty tiles.
fn jetty_tiles(side: Side, first: Tile) -> JettyTiles {
    let [deck, low_rail, high_rail] = match side {
        Side::North | Side::South => [jetty::DECK_NORTH_SOUTH, jetty::WEST_SIDE, jetty::EAST_SIDE],
        Side::East | Side::West => [jetty::DECK_EAST_WEST, jetty::NORTH_SIDE, jetty::SOUTH_SIDE],
    };
    let landing = match side {
        Side::South => jetty::LANDINGS,
        Side::North => jetty::LANDINGS + 3,
        Side::East => jetty::LANDINGS + 6,
        Side::West => jetty::LANDINGS + 9,
    };
    let deck_row = |variant: Tile| [0, 1, 2].map(|lane| first + deck + lane * 2 + variant);
    // Every other row has posts. The tile with a post follows the plain one.
    let rail_row = |post: Tile| [first + low_rail + post, first + high_rail + post];
    JettyTiles {
        side,
        landing: Some([0, 1, 2].map(|lane| first + landing + lane)),
        rows: [0, 1, 1].map(deck_row).into(),
        rails: Some(Rails {
            layer: DETAIL.into(),
            rows: [1, 0].map(rail_row).into(),
        }),
    }
}
