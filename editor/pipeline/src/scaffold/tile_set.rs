//! Writes an atlas and its tile set.

use super::{Ids, write_resource, write_texture};
use crate::Error;
use driftlands_import::TileAnimation;
use driftlands_project::layers::{SOLID, STANDING_ROW, TILE_PIXELS};
use fyrox::{
    asset::{Resource, untyped::ResourceKind},
    core::{
        algebra::Vector2,
        color::Color,
        uuid::Uuid,
        visitor::{Visit, Visitor},
    },
    material::Material,
    resource::texture::TextureResource,
    scene::tilemap::{
        TileCollider, TileDefinitionHandle,
        tileset::{
            AnimationTiles, TileData, TileMaterial, TileSet, TileSetColliderLayer, TileSetPage,
            TileSetPageSource, TileSetPropertyLayer, TileSetPropertyType, TileSetPropertyValue,
        },
    },
};
use image::{GenericImageView, RgbaImage};
use std::{
    collections::{HashMap, HashSet},
    path::Path,
};

/// The pages of animations are laid out under that of the atlas.
const PAGES_IN_A_ROW: i32 = 16;

/// An atlas, and what its tiles are. A tile is counted along the atlas's rows from the top.
pub struct TileSheet<'a> {
    /// The picture.
    pub atlas: &'a RgbaImage,
    /// The side of a tile.
    pub tile_pixels: u32,
    /// The tiles that get a collider.
    pub solid: &'a [u16],
    /// The tiles that stand upright, each with its row from the foot.
    pub standing: &'a [(u16, u8)],
    /// The tiles that move.
    pub animations: &'a [TileAnimation],
    /// The tiles that the set must have even if they are blank.
    pub in_use: &'a [u16],
    /// Whether the atlas is to be BC3.
    pub compressed: bool,
}

/// The handle of tile `index` of an atlas with `columns` tiles in a row.
pub fn tile_handle(index: u16, columns: u32) -> TileDefinitionHandle {
    let column = u32::from(index) % columns;
    let row = u32::from(index) / columns;
    // An atlas page counts its rows downward from −1.
    TileDefinitionHandle::new(0, 0, column as i16, -1 - row as i16)
}

/// Writes a sheet of 32 px tiles of which none stands. See [`TileSheet::write`].
pub fn write_tile_set(
    folder: &Path,
    ids: Ids,
    atlas: &RgbaImage,
    solid: &[u16],
    compressed: bool,
) -> Result<Uuid, Error> {
    let sheet = TileSheet {
        solid,
        compressed,
        ..TileSheet::new(atlas, TILE_PIXELS)
    };
    sheet.write(folder, ids)
}

impl<'a> TileSheet<'a> {
    /// A sheet in RGBA8 whose tiles are flat, still and open.
    pub fn new(atlas: &'a RgbaImage, tile_pixels: u32) -> Self {
        Self {
            atlas,
            tile_pixels,
            solid: &[],
            standing: &[],
            animations: &[],
            in_use: &[],
            compressed: false,
        }
    }

    /// Writes `atlas.png` and `tiles.tileset` into `folder`, and returns the tile set's id. The set
    /// has the atlas's first tile, and each one that is solid, in use or not blank.
    pub fn write(&self, folder: &Path, ids: Ids) -> Result<Uuid, Error> {
        write_texture(
            &folder.join("atlas.png"),
            ids.of("atlas"),
            self.atlas,
            self.compressed,
        )?;

        let mut tile_set = TileSet::default();
        tile_set.colliders.push(TileSetColliderLayer {
            uuid: ids.of(SOLID),
            name: SOLID.into(),
            color: Color::opaque(255, 80, 60),
        });
        if !self.standing.is_empty() {
            tile_set.properties.push(TileSetPropertyLayer {
                uuid: ids.of(STANDING_ROW),
                name: STANDING_ROW.into(),
                prop_type: TileSetPropertyType::I32,
                named_values: Vec::new(),
            });
        }
        let page = TileSetPage {
            icon: tile_handle(0, self.columns()),
            source: TileSetPageSource::Atlas(self.atlas_page(ids)),
        };
        tile_set.insert_page(Vector2::zeros(), page);
        // A page has one frame rate, and Fyrox reads a large one slowly.
        for (index, animation) in (0..).zip(self.animations) {
            let position = Vector2::new(index % PAGES_IN_A_ROW, -1 - index / PAGES_IN_A_ROW);
            tile_set.insert_page(position, self.animation_page(animation));
        }

        let mut visitor = Visitor::new();
        tile_set
            .visit("TileSet", &mut visitor)
            .expect("a tile set can be written to memory");
        let text = visitor.save_ascii_to_string();
        let id = ids.of("tile set");
        write_resource(&folder.join("tiles.tileset"), id, text.as_bytes())?;
        Ok(id)
    }

    /// The tiles in a row of the atlas.
    pub fn columns(&self) -> u32 {
        self.atlas.width() / self.tile_pixels
    }

    fn animation_page(&self, animation: &TileAnimation) -> TileSetPage {
        let mut steps = AnimationTiles {
            frame_rate: animation.frame_rate,
            ..AnimationTiles::default()
        };
        for (step, &tile) in (0..).zip(&animation.tiles) {
            steps.insert(Vector2::new(step, 0), tile_handle(tile, self.columns()));
        }
        TileSetPage {
            icon: steps.get(&Vector2::zeros()).copied().unwrap_or_default(),
            source: TileSetPageSource::Animation(steps),
        }
    }

    fn atlas_page(&self, ids: Ids) -> TileMaterial {
        let mut material = Material::standard_tile();
        material.bind("diffuseTexture", TextureResource::from(ids.of("atlas")));
        let mut page = TileMaterial {
            material: Resource::new_ok(ids.of("material"), ResourceKind::Embedded, material),
            tile_size: Vector2::repeat(self.tile_pixels),
            tiles: Default::default(),
        };
        let rows = self.atlas.height() / self.tile_pixels;
        let solid: HashSet<u16> = self.solid.iter().copied().collect();
        let in_use: HashSet<u16> = self.in_use.iter().copied().collect();
        let standing: HashMap<u16, u8> = self.standing.iter().copied().collect();
        for index in 0..(self.columns() * rows) as u16 {
            let is_solid = solid.contains(&index);
            if index != 0 && !is_solid && !in_use.contains(&index) && self.is_blank(index) {
                continue;
            }
            let mut tile = TileData::default();
            if is_solid {
                tile.colliders
                    .insert(ids.of(SOLID), TileCollider::Rectangle);
            }
            if let Some(&row) = standing.get(&index) {
                tile.properties
                    .insert(ids.of(STANDING_ROW), TileSetPropertyValue::I32(row.into()));
            }
            page.tiles
                .insert(tile_handle(index, self.columns()).tile(), tile);
        }
        page
    }

    /// Whether every pixel of tile `index` is transparent.
    fn is_blank(&self, index: u16) -> bool {
        let side = self.tile_pixels;
        let left = u32::from(index) % self.columns() * side;
        let top = u32::from(index) / self.columns() * side;
        let tile = self.atlas.view(left, top, side, side);
        tile.pixels().all(|(_, _, pixel)| pixel[3] == 0)
    }
}
