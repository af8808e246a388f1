//! Things that stand on an island. Each is drawn whole, on a whole number of cells.
//!
//! The numbers in these files are pixel positions, and indices into a ramp of shades from 0, the
//! darkest, to 4. They were chosen for how they look.

pub mod buildings;
pub mod furniture;
mod garden;
mod marsh;
mod plants;
mod polar;
mod reef;
pub mod stones;
mod trees;
mod vault;
mod volcanic;
mod woods;

use crate::canvas::Canvas;
use crate::palette::PropPalette;
use driftlands_rules::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prop {
    Oak,
    Blossom,
    Bush,
    Stump,
    Mushrooms,
    Reeds,
    Palm,
    LeaningPalm,
    Cactus,
    BarrelCactus,
    Pine,
    SmallPine,
    Rock,
    Boulder,
    Menhir,
    Geode,
    Shards,
    Arch,
    Column,
    BrokenColumn,
    Cottage,
    Lighthouse,
    Campfire,
    Bench,
    Cabbages,
    Pumpkins,
    Fence,
    Barrel,
    Lamp,
    Signpost,
    Rowboat,
    Willow,
    StiltHut,
    Igloo,
    Ribs,
    Birch,
    Log,
    Volcano,
    Snag,
    Coral,
    Clam,
    StarTree,
    Wisteria,
    Fountain,
    Glowcaps,
    StoneLantern,
    Moonflowers,
    VaultWalls,
    VaultFloor,
}

impl Prop {
    /// Whether the prop blocks walking at `offset` cells from its foot.
    pub fn is_solid_at(self, offset: Cell) -> bool {
        let cells_to_either_side = match self {
            Self::Volcano => 0..=2,
            Self::Cottage | Self::StiltHut => 0..=1,
            Self::Igloo | Self::Ribs | Self::Log | Self::Clam => 0..=1,
            Self::Lighthouse | Self::Geode | Self::Boulder | Self::Rowboat => 0..=1,
            Self::StarTree | Self::Fountain | Self::VaultWalls => 0..=1,
            Self::VaultFloor => return false,
            // The middle is open, to walk through.
            Self::Arch => 1..=1,
            _ => 0..=0,
        };
        cells_to_either_side.contains(&offset.x.abs()) && !self.is_canopy_at(offset)
    }

    /// Whether the part at `offset` cells from its foot is drawn above actors.
    pub fn is_canopy_at(self, offset: Cell) -> bool {
        let ground_rows = match self {
            Self::VaultWalls | Self::VaultFloor => 3,
            Self::Volcano | Self::Cottage | Self::StiltHut => 2,
            _ => 1,
        };
        offset.y >= ground_rows
    }

    /// The row of the part at `offset`, where the foot's is 1. A prop that lies flat has none.
    pub fn standing_row(self, offset: Cell) -> Option<u8> {
        match self {
            Self::Cabbages | Self::Pumpkins | Self::VaultFloor => None,
            // The walls are low, so each tile stands on its own cell.
            Self::VaultWalls => Some(1),
            _ => Some(offset.y as u8 + 1),
        }
    }

    pub fn draw(self, palette: &PropPalette) -> Canvas {
        match self {
            Self::Oak => trees::broadleaf(palette.leaves, 1),
            Self::Blossom => trees::broadleaf(trees::BLOSSOM, 2),
            Self::Palm => trees::palm(palette.leaves, -3),
            Self::LeaningPalm => trees::palm(palette.leaves, 9),
            Self::Pine => trees::pine(palette, (96, 96), 5),
            Self::SmallPine => trees::pine(palette, (32, 64), 3),
            Self::Bush => plants::bush(palette.leaves),
            Self::Reeds => plants::reeds(palette.leaves),
            Self::Stump => plants::stump(),
            Self::Mushrooms => plants::mushrooms(),
            Self::Cactus => plants::cactus(),
            Self::BarrelCactus => plants::barrel_cactus(),
            Self::Cabbages => plants::crop([0x24583f, 0x3f8f5a, 0x6fc07a, 0xa8e09a, 0xdcf5c0]),
            Self::Pumpkins => plants::crop([0x6b2c2a, 0xc2542c, 0xe8802f, 0xf8a840, 0xffd070]),
            Self::Rock => stones::rock(palette.rock),
            Self::Boulder => stones::boulder(palette.rock),
            Self::Menhir => stones::menhir(palette.rock),
            Self::Geode => stones::geode(palette.rock),
            Self::Shards => stones::shards(palette.rock),
            Self::Arch => buildings::arch(palette.rock),
            Self::Column => buildings::column(palette.rock, true),
            Self::BrokenColumn => buildings::column(palette.rock, false),
            Self::Cottage => buildings::cottage(palette),
            Self::Lighthouse => buildings::lighthouse(palette.rock, false),
            Self::Campfire => furniture::campfire(palette.rock),
            Self::Bench => furniture::bench(),
            Self::Rowboat => furniture::rowboat(),
            Self::Fence => furniture::fence(),
            Self::Barrel => furniture::barrel(),
            Self::Lamp => furniture::lamp(),
            Self::Signpost => furniture::signpost(),
            Self::Willow => marsh::willow(palette.leaves),
            Self::StiltHut => marsh::stilt_hut(),
            Self::Igloo => polar::igloo(),
            Self::Ribs => polar::ribs(),
            Self::Birch => woods::birch(),
            Self::Log => woods::log(),
            Self::Volcano => volcanic::volcano(palette.rock),
            Self::Snag => volcanic::snag(palette.rock),
            Self::Coral => reef::coral(),
            Self::Clam => reef::clam(),
            Self::StarTree => garden::star_tree(),
            Self::Wisteria => garden::wisteria(),
            Self::Fountain => garden::fountain(palette.rock),
            Self::Glowcaps => garden::glowcaps(),
            Self::StoneLantern => garden::stone_lantern(palette.rock),
            Self::Moonflowers => garden::moonflowers(palette.leaves),
            Self::VaultWalls => vault::walls(palette),
            Self::VaultFloor => vault::floor(palette.rock),
        }
    }
}
