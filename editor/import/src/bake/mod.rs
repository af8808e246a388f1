//! Turns a map's layers into layers of pieces, and collects its floors, walls, markers and objects.
//!
//! All cells here are in the map's grid, with y down.

mod blocking;
mod cutout;
mod drawing;
mod mask;
mod object_layer;
mod tile_data;
mod tile_image;
mod tile_layer;

pub use drawing::{Depth, Drawing, Drawn, Sheet};

use crate::{
    ImportOptions, conventions,
    map::{Content, Layer, Map, PlacedPicture},
    notes::Notes,
    objects::PlacedObject,
    patch::Patch,
    pictures::PictureCache,
    pieces::{PieceId, Pieces, PlacedPiece},
    purposes::Purpose,
    roles::{Blocks, Role},
    walls::Wall,
};
use driftlands_project::layers::TILE_PIXELS;
use driftlands_rules::Cell;
use fxhash::{FxHashMap, FxHashSet};
use nalgebra::{Matrix3, Vector2};
use std::collections::{BTreeMap, BTreeSet};

/// A shape blocks a cell if it reaches further in than this many land pixels.
const WALL_MARGIN_PIXELS: f32 = 8.0;
/// The most cells that all tiles and shapes may cover, counting each time. It bounds the time.
const MAX_COVERED_CELLS: usize = 16 << 20;

/// What a bake needs besides the map.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub options: &'a ImportOptions,
    /// One for each layer of the map.
    pub roles: &'a [Role],
    /// For each layer, one for each of its objects.
    pub purposes: &'a [Vec<Purpose>],
    /// The kinds that have a prefab, which draws them in the game.
    pub kinds_with_prefabs: &'a [String],
    /// Tile objects are moved to the nearest multiple of this part of a cell.
    pub snap: Option<f32>,
}

/// A map, cut into pieces.
#[derive(Default)]
pub struct BakedMap<'a> {
    /// One for each layer of the map.
    pub drawings: Vec<Drawing>,
    /// The drawn layers that might be walked on, from back to front.
    pub surfaces: Vec<Surface<'a>>,
    /// The cells that block a walker.
    pub walls: FxHashMap<Cell, Wall>,
    /// The pieces of the tiles that are walls.
    pub solid: FxHashSet<PieceId>,
    /// The classes, properties and values that made a tile a wall with no flag.
    pub wall_names: BTreeSet<&'a str>,
    pub has_collision_shapes: bool,
    /// The cells of each marker layer, by its name.
    pub markers: BTreeMap<String, Vec<Cell>>,
    pub objects: Vec<PlacedObject<'a>>,
    /// Each tile object whose tile does not exist, and its layer, as part of a message.
    pub objects_without_picture: Vec<String>,
}

/// The cells that one layer has tiles on.
pub struct Surface<'a> {
    pub layer: &'a Layer,
    /// The layer's index, in the map and in [`BakedMap::drawings`].
    pub index: usize,
    /// Whether the user has said that it can be walked on, or that it cannot.
    pub is_floor: Option<bool>,
    /// Those that a tile fills.
    pub filled: Vec<Cell>,
    /// Those where much shows through.
    pub partial: Vec<Cell>,
}

/// Bakes every layer of `map` into `pieces`.
pub fn bake<'a>(
    map: &'a Map,
    settings: Settings<'a>,
    pictures: &mut PictureCache,
    pieces: &mut Pieces,
    notes: &mut Notes,
) -> Result<BakedMap<'a>, String> {
    let scale = Vector2::repeat(TILE_PIXELS as f32).component_div(&map.cell_size);
    let mut baker = Baker {
        map,
        settings,
        map_to_land: Matrix3::new_nonuniform_scaling(&scale),
        pictures,
        pieces,
        fronts: FxHashMap::default(),
        covers: FxHashMap::default(),
        tiles_with_small_shapes: BTreeSet::new(),
        sheet_sizes: BTreeMap::new(),
        covered_cells: 0,
        drawing: Drawing::default(),
        baked: BakedMap::default(),
    };
    for (layer, role) in map.layers.iter().zip(settings.roles) {
        baker.bake_layer(layer, role)?;
    }
    baker.finish_walls(notes);
    for (&set, &size) in &baker.sheet_sizes {
        tile_image::note_resized_sheet(&map.tile_sets[set], size, notes);
    }
    tile_data::note_unused(map, settings, &baker.baked, notes);
    if let Some(size) = map.size.filter(|_| map.is_masked) {
        baker.baked.mask(size);
    }
    Ok(baker.baked)
}

/// A bake in progress.
struct Baker<'a, 'b> {
    map: &'a Map,
    settings: Settings<'a>,
    /// From map pixels to land pixels.
    map_to_land: Matrix3<f32>,
    pictures: &'b mut PictureCache,
    pieces: &'b mut Pieces,
    /// The depth of the last piece of each cell, where that is not flat.
    fronts: FxHashMap<Cell, Depth>,
    /// What the real walls cover of a cell. A blocked cell that is not here is covered whole.
    covers: FxHashMap<Cell, Patch>,
    /// The tile set and the id of each tile whose collision shapes block nothing.
    tiles_with_small_shapes: BTreeSet<(&'a str, u32)>,
    /// The size of each sheet that was read, by the index of its tile set.
    sheet_sizes: BTreeMap<usize, Vector2<u32>>,
    covered_cells: usize,
    /// That of the current layer.
    drawing: Drawing,
    baked: BakedMap<'a>,
}

impl<'a> Baker<'a, '_> {
    fn bake_layer(&mut self, layer: &'a Layer, role: &Role) -> Result<(), String> {
        self.drawing.name.clone_from(&layer.name);
        match &layer.content {
            Content::Tiles(tiles) | Content::AutoTiles(tiles) if role.is_drawn => {
                self.draw_tile_layer(tiles, layer, role)?;
            }
            Content::Tiles(tiles) | Content::AutoTiles(tiles) | Content::Values(tiles) => {
                self.mark_tile_layer(tiles, layer, role)?;
            }
            Content::Objects(objects) => self.bake_object_layer(objects, layer, role)?,
            Content::Picture(picture) if role.is_drawn => {
                self.draw_picture(picture, layer, role)?;
            }
            Content::Picture(_) => {}
        }
        self.baked.drawings.push(std::mem::take(&mut self.drawing));
        Ok(())
    }

    fn draw_picture(
        &mut self,
        placed: &PlacedPicture,
        layer: &'a Layer,
        role: &Role,
    ) -> Result<(), String> {
        let picture = self.pictures.get(&placed.picture)?;
        let part =
            tile_image::clipped(placed.crop.unwrap_or(tile_image::whole(&picture)), &picture);
        let to_land = self.map_to_land
            * Matrix3::new_translation(&layer.offset)
            * Matrix3::new_nonuniform_scaling(&placed.scale);
        let depth = if role.is_overhead {
            Depth::Overhead
        } else {
            Depth::Flat
        };
        let mut surface = self.new_surface(layer, role);
        for PlacedPiece { cell, piece } in self.pieces.cut(&picture, part, &to_land, layer.tint)? {
            self.draw(cell, Drawn { piece, depth })?;
            if self.pieces.is_mostly_opaque(piece) {
                surface.filled.push(cell);
            }
        }
        if role.blocks == Blocks::All {
            for &cell in &surface.filled {
                self.add_wall(cell, Wall::Layer);
            }
        }
        self.add_surface(surface, role);
        Ok(())
    }

    /// Draws on the current layer, and returns the piece that the cell then has on top.
    fn draw(&mut self, cell: Cell, mut drawn: Drawn) -> Result<PieceId, String> {
        // What the editor shows in front stays in front, as a window does on a tall wall.
        if let Some(&front) = self.fronts.get(&cell) {
            drawn.depth = drawn.depth.max(front);
        }
        if drawn.depth != Depth::Flat {
            self.fronts.insert(cell, drawn.depth);
        }
        self.drawing.draw(cell, drawn, self.pieces)
    }

    /// Call it before work on `count` cells.
    fn count_covered(&mut self, count: usize) -> Result<(), String> {
        self.covered_cells = self.covered_cells.saturating_add(count);
        if self.covered_cells > MAX_COVERED_CELLS {
            return Err(format!(
                "its tiles and shapes cover more cells in all than the limit of {MAX_COVERED_CELLS}"
            ));
        }
        Ok(())
    }

    fn new_surface(&self, layer: &'a Layer, role: &Role) -> Surface<'a> {
        Surface {
            layer,
            index: self.baked.drawings.len(),
            is_floor: role.is_floor,
            filled: Vec::new(),
            partial: Vec::new(),
        }
    }

    fn add_surface(&mut self, surface: Surface<'a>, role: &Role) {
        let is_empty = surface.filled.is_empty() && surface.partial.is_empty();
        if !role.is_overhead && !is_empty {
            self.baked.surfaces.push(surface);
        }
    }
}

/// Whether what is in `layer` lies flat however large it is.
fn lies_flat(layer: &Layer, role: &Role) -> bool {
    role.is_floor
        .unwrap_or_else(|| conventions::is_floor(&layer.name))
}
