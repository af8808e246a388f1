//! The open island's atlas, for the pictures on the Paint tab's buttons.

use crate::scene;
use driftlands_project::layers::GROUND;
use driftlands_terrain::Tile;
use fyrox::{
    core::{algebra::Vector2, math::Rect},
    resource::texture::TextureResource,
    scene::tilemap::{TileMap, tileset::TileSetPageSource},
};
use fyroxed_base::Editor;
use std::fmt;

#[derive(Clone, PartialEq)]
pub struct Atlas {
    pub texture: TextureResource,
    /// Its width and height in tiles.
    size: Vector2<u32>,
}

// A section's key is its `Debug` text, and a texture's would list its pixels.
impl fmt::Debug for Atlas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?}", self.texture.key(), self.size)
    }
}

impl Atlas {
    /// That of the current scene's ground, once it has loaded.
    pub fn of_current_scene(editor: &Editor) -> Option<Self> {
        let graph = &editor.engine.scenes[scene::current(editor)?.scene].graph;
        let ground = graph[scene::find_node(editor, GROUND)?].cast::<TileMap>()?;
        let tile_set = ground.tile_set()?.state();
        let page = tile_set.data_ref()?.get_page(Vector2::zeros())?;
        let TileSetPageSource::Atlas(page) = &page.source else {
            return None;
        };
        let texture = page
            .material
            .state()
            .data_ref()?
            .texture("diffuseTexture")?;
        let pixels = texture.state().data_ref()?.kind().rectangle_size()?;
        let tiles_in = |pixels: u32, tile: u32| (pixels / tile.max(1)).max(1);
        let size = pixels.zip_map(&page.tile_size, tiles_in);
        Some(Self { texture, size })
    }

    /// Where `tile` is in the texture.
    pub fn uv_rect(&self, tile: Tile) -> Rect<f32> {
        let column = u32::from(tile) % self.size.x;
        let row = u32::from(tile) / self.size.x;
        let width = 1.0 / self.size.x as f32;
        let height = 1.0 / self.size.y as f32;
        Rect::new(column as f32 * width, row as f32 * height, width, height)
    }
}
