//! The tiles that stand upright, which the sorter draws in place of their tile map.

use super::{Quad, Tier};
use driftlands_project::layers::STANDING_ROW;
use fyrox::{
    core::{
        algebra::{Point3, Vector2},
        math::frustum::Frustum,
        parking_lot::Mutex,
        pool::Handle,
        uuid::Uuid,
    },
    fxhash::FxHashMap,
    graph::SceneGraph,
    renderer::bundle::RenderContext,
    scene::{
        node::{Node, NodeTrait},
        tilemap::{
            OptionTileRect, TileDefinitionHandle, TileMap, TileMapDataResource, TileMapEffect,
            TileMapRenderContext,
            tileset::{TileSet, TileSetPropertyValue},
        },
    },
};
use std::sync::Arc;

/// How many cells above its foot each tall tile of a tile set is.
type Heights = FxHashMap<TileDefinitionHandle, i32>;

/// A tile map whose tile set has tall tiles.
#[derive(Clone, Debug)]
pub struct TallLayer {
    map: Handle<Node>,
    heights: Arc<Heights>,
}

impl TallLayer {
    /// Has `map` leave out its tall tiles from now on. `None` if its tile set has none.
    pub fn take_over(map: &mut TileMap) -> Option<Self> {
        let heights = Arc::new(heights(map.tile_set()?.state().data_ref()?)?);
        let effect = HideTallTiles {
            tiles: map.tiles()?.clone(),
            heights: heights.clone(),
        };
        map.before_effects.push(Arc::new(Mutex::new(effect)));
        Some(Self {
            map: map.handle(),
            heights,
        })
    }

    /// Adds a quad for each tall tile that is in view.
    pub(super) fn collect(&self, context: &RenderContext, quads: &mut Vec<Quad>) -> Option<()> {
        let map = context.graph.try_get_of_type::<TileMap>(self.map).ok()?;
        if !map.should_be_rendered(context.frustum, context.render_mask) {
            return None;
        }
        let in_view = cells_in_view(map, context.frustum?);
        let tile_set = map.tile_set()?.state();
        let tile_set = tile_set.data_ref()?;
        let tiles = map.tiles()?.state();
        for (cell, tile) in tiles.data_ref()?.bounded_iter(in_view) {
            if let Some(&height) = self.heights.get(&tile) {
                let frame = tile_set.get_animated_version(context.elapsed_time, tile);
                quads.extend(quad_of(map, tile_set, cell, frame.unwrap_or(tile), height));
            }
        }
        Some(())
    }
}

fn heights(set: &TileSet) -> Option<Heights> {
    let property = set.property_name_to_uuid(&STANDING_ROW.into())?;
    let mut heights = Heights::default();
    for tile in set.all_tiles() {
        if let Some(height) = height_of(tile, set, property) {
            heights.insert(tile, height);
        }
    }
    Some(heights)
}

fn height_of(tile: TileDefinitionHandle, set: &TileSet, standing_row: Uuid) -> Option<i32> {
    let data = set.get_tile_data(tile.into())?;
    match data.properties.get(&standing_row)? {
        &TileSetPropertyValue::I32(row @ 1..) => Some(row - 1),
        _ => None,
    }
}

/// The quad of the tile that `map` has at `cell`, if that is a tall one.
pub(super) fn standing_at(map: &TileMap, cell: Vector2<i32>) -> Option<Quad> {
    let tile = map.tiles()?.state().data_ref()?.get(cell)?;
    let set = map.tile_set()?.state();
    let set = set.data_ref()?;
    let height = height_of(tile, set, set.property_name_to_uuid(&STANDING_ROW.into())?)?;
    quad_of(map, set, cell, tile, height)
}

/// The cells of `map` between the four edges of `frustum`.
fn cells_in_view(map: &TileMap, frustum: &Frustum) -> OptionTileRect {
    let edges = [
        (
            frustum.left_top_front_corner(),
            frustum.left_top_back_corner(),
        ),
        (
            frustum.right_top_front_corner(),
            frustum.right_top_back_corner(),
        ),
        (
            frustum.left_bottom_front_corner(),
            frustum.left_bottom_back_corner(),
        ),
        (
            frustum.right_bottom_front_corner(),
            frustum.right_bottom_back_corner(),
        ),
    ];
    let mut cells = OptionTileRect::default();
    for (front, back) in edges {
        let along = (map.global_position().z - front.z) / (back.z - front.z);
        cells.push(map.world_to_grid(front.lerp(&back, along.clamp(0.0, 1.0))));
    }
    cells
}

fn quad_of(
    map: &TileMap,
    tile_set: &TileSet,
    cell: Vector2<i32>,
    tile: TileDefinitionHandle,
    height: i32,
) -> Option<Quad> {
    let data = tile_set.get_tile_render_data(tile.into())?;
    let source = data.material_bounds?;
    let transform = map.tile_map_transform();
    let in_scene = |right: f32, up: f32| {
        let point = Point3::new(cell.x as f32 + right, cell.y as f32 + up, 0.0);
        transform.transform_point(&point).coords
    };
    let foot = in_scene(0.5, 0.5 - height as f32);
    let bounds = source.bounds;
    Some(Quad {
        tier: Tier::Standing,
        foot_y: foot.y,
        // A sprite that stands on the same line is in front of it.
        z: foot.z + 2.0,
        material: source.material,
        corners: [(1.0, 1.0), (0.0, 1.0), (0.0, 0.0), (1.0, 0.0)]
            .map(|(right, up)| in_scene(right, up).xy()),
        tex_coords: [
            bounds.right_top_corner,
            bounds.left_top_corner,
            bounds.left_bottom_corner,
            bounds.right_bottom_corner,
        ]
        .map(|pixel| pixel.cast()),
        color: data.color,
    })
}

#[derive(Debug)]
struct HideTallTiles {
    tiles: TileMapDataResource,
    heights: Arc<Heights>,
}

impl TileMapEffect for HideTallTiles {
    fn render_special_tiles(&self, context: &mut TileMapRenderContext) {
        let tiles = self.tiles.state();
        let Some(tiles) = tiles.data_ref() else {
            return;
        };
        for (cell, tile) in tiles.bounded_iter(context.visible_bounds()) {
            if self.heights.contains_key(&tile) {
                context.set_tile_visible(cell, false);
            }
        }
    }
}
