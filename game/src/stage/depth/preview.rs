//! Draws kinds for the editor, which may add no instance to the scene that it saves.

use super::{Quad, draw, levels::Levels, sprites, tall_tiles};
use crate::{Flipbook, SortingGroup, to_world};
use driftlands_rules::Point;
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    fxhash::FxHashMap,
    graph::SceneGraph,
    renderer::bundle::RenderContext,
    scene::{dim2::rectangle::Rectangle, graph::Graph, node::Node, tilemap::TileMap},
};

/// In front of a land's `Canopy`.
const PREVIEW_Z: f32 = -1.2;
/// A larger sprite than this, in cells, is drawn over the tall tiles.
const LARGEST_SIDE: f32 = 64.0;

/// The sprites of a kind's prefab, as the game first shows them.
#[derive(Clone, Debug)]
pub struct KindPreview {
    /// For an instance at the origin.
    quads: Vec<Quad>,
}

impl KindPreview {
    /// Takes the sprites of `prefab`, a kind's loaded scene.
    pub fn new(mut prefab: Graph) -> Self {
        let root = prefab.get_root();
        (prefab[root].local_transform_mut()).set_position(Vector3::zeros());
        prefab.update_hierarchical_data();
        Flipbook::play(&mut prefab, root, 0);
        let mut quads = Vec::new();
        let mut to_visit = vec![(root, Vector3::zeros())];
        while let Some((handle, mut foot)) = to_visit.pop() {
            let node = &prefab[handle];
            if !node.visibility() || !node.is_enabled() {
                continue;
            }
            if node.cast::<SortingGroup>().is_some() {
                foot = node.global_position();
            }
            if let Some(rectangle) = node.cast::<Rectangle>() {
                quads.push(sprites::quad_of(rectangle, foot));
            }
            to_visit.extend(node.children().iter().rev().map(|&child| (child, foot)));
        }
        Self { quads }
    }

    /// Draws each of `things` at its point, sorted by Y with the tall tiles under `island`.
    ///
    /// The layers are left to draw themselves, so a tile that hides a sprite is drawn again over it.
    pub fn draw_all(
        things: &[(Self, Point)],
        island: Handle<Node>,
        drawer: Handle<Node>,
        context: &mut RenderContext,
    ) {
        let mut quads = Vec::new();
        for (kind, at) in things {
            let offset = to_world(*at, 0.0).xy();
            quads.extend(kind.quads.iter().map(|quad| Quad {
                foot_y: quad.foot_y + offset.y,
                corners: quad.corners.map(|corner| corner + offset),
                ..quad.clone()
            }));
        }
        let mut tiles = Vec::new();
        for (_, node) in context.graph.traverse_iter(island) {
            if let Some(map) = node.cast::<TileMap>().filter(|map| map.global_visibility()) {
                tiles.extend(tiles_in_front(map, &quads));
            }
        }
        quads.append(&mut tiles);
        quads.sort_by(Quad::order);
        let mut levels = Levels::default();
        for quad in &quads {
            let level = levels.place(&quad.corners, quad.material.key());
            let z = PREVIEW_Z - super::LEVEL_Z * f32::from(level);
            draw(quad, z, drawer, context);
        }
    }
}

/// The tall tiles of `map` that hide some of one of `sprites`.
fn tiles_in_front(map: &TileMap, sprites: &[Quad]) -> impl Iterator<Item = Quad> + use<> {
    let mut tiles = FxHashMap::default();
    for sprite in sprites {
        for cell in cells_under(map, sprite) {
            if let Some(tile) = tall_tiles::standing_at(map, cell)
                && tile.order(sprite).is_gt()
            {
                tiles.insert(cell, tile);
            }
        }
    }
    tiles.into_values()
}

fn cells_under(map: &TileMap, sprite: &Quad) -> Vec<Vector2<i32>> {
    let first = sprite.corners[0];
    let (mut low, mut high) = (first, first);
    for corner in &sprite.corners {
        low = low.inf(corner);
        high = high.sup(corner);
    }
    if (high - low).max() > LARGEST_SIDE {
        return Vec::new();
    }
    // A shared edge is no overlap.
    let margin = Vector2::repeat(0.01);
    let [one, other] = [low + margin, high - margin].map(|at| map.world_to_grid(at.push(0.0)));
    let (low, high) = (one.inf(&other), one.sup(&other));
    // A layer that was scaled down has any number of cells there.
    let rows = (low.y..=high.y).take(LARGEST_SIDE as usize + 1);
    let columns = (low.x..=high.x).take(LARGEST_SIDE as usize + 1);
    rows.flat_map(|y| columns.clone().map(move |x| Vector2::new(x, y)))
        .collect()
}
