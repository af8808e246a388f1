//! Writes straight to the tile maps of a scene, and remembers what was there for an undo.

use crate::scene;
use driftlands::rules::Cell;
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{
        graph::Graph,
        node::Node,
        tilemap::{TileDefinitionHandle, TileMap, TileMapDataResource},
    },
};
use fyroxed_base::{
    Editor,
    command::{CommandContext, CommandTrait},
};

type Replaced = FxHashMap<Cell, Option<TileDefinitionHandle>>;

/// The tile maps of one scene, by name.
#[derive(Debug)]
pub struct SceneLayers {
    layers: Vec<Layer>,
}

#[derive(Debug)]
struct Layer {
    name: String,
    tiles: TileMapDataResource,
    /// For each cell that has changed, the tile that is not in `tiles` now: the old one, or the new
    /// one after an undo.
    replaced: Replaced,
}

impl SceneLayers {
    pub fn of_current_scene(editor: &Editor) -> Self {
        match scene::current(editor) {
            Some(scene) => Self::under(
                &editor.engine.scenes[scene.scene].graph,
                scene.scene_content_root,
            ),
            None => Self { layers: Vec::new() },
        }
    }

    pub fn under(graph: &Graph, root: Handle<Node>) -> Self {
        let mut layers = Vec::new();
        for (_, node) in graph.traverse_iter(root) {
            if let Some(tiles) = node.cast::<TileMap>().and_then(TileMap::tiles) {
                layers.push(Layer {
                    name: node.name_owned(),
                    tiles: tiles.clone(),
                    replaced: Replaced::default(),
                });
            }
        }
        Self { layers }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.layers.iter().map(|layer| layer.name.as_str())
    }

    pub fn has(&self, name: &str) -> bool {
        self.layer(name).is_some()
    }

    pub fn get(&self, layer: &str, cell: Cell) -> Option<TileDefinitionHandle> {
        let tiles = self.layer(layer)?.tiles.state();
        tiles.data_ref()?.get(position(cell))
    }

    pub fn cells(&self, layer: &str) -> Vec<Cell> {
        let mut cells = Vec::new();
        if let Some(layer) = self.layer(layer)
            && let Some(tiles) = layer.tiles.state().data()
        {
            // Fyrox's iterator stops at a chunk whose tiles were all erased.
            tiles.shrink_to_fit();
            cells.extend(tiles.iter().map(|(at, _)| Cell::new(at.x, at.y)));
        }
        cells
    }

    /// It does nothing if there is no such layer.
    pub fn set(&mut self, layer: &str, cell: Cell, tile: Option<TileDefinitionHandle>) {
        if let Some(layer) = self.layers.iter_mut().find(|other| other.name == layer)
            && let Some(tiles) = layer.tiles.state().data()
        {
            let old = tiles.replace(position(cell), tile);
            if *layer.replaced.entry(cell).or_insert(old) == tile {
                layer.replaced.remove(&cell);
            }
        }
    }

    /// The undo step of the changes, if there were any.
    pub fn into_command(mut self, name: &str) -> Option<PaintCommand> {
        self.layers.retain(|layer| !layer.replaced.is_empty());
        if self.layers.is_empty() {
            return None;
        }
        for layer in &mut self.layers {
            layer.tidy();
        }
        Some(PaintCommand {
            name: name.to_owned(),
            layers: self.layers,
            is_applied: true,
        })
    }

    /// Puts the old tiles back.
    pub fn discard(mut self) {
        for layer in &mut self.layers {
            layer.swap();
        }
    }

    fn layer(&self, name: &str) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.name == name)
    }
}

impl Layer {
    fn swap(&mut self) {
        if let Some(tiles) = self.tiles.state().data() {
            for (&cell, tile) in &mut self.replaced {
                *tile = tiles.replace(position(cell), *tile);
            }
        }
        self.tidy();
    }

    /// Fyrox would neither list nor save the tiles that follow an empty chunk.
    fn tidy(&mut self) {
        if let Some(tiles) = self.tiles.state().data() {
            tiles.shrink_to_fit();
        }
    }
}

fn position(cell: Cell) -> Vector2<i32> {
    Vector2::new(cell.x, cell.y)
}

/// The undo step of changes to any number of layers.
#[derive(Debug)]
pub struct PaintCommand {
    name: String,
    layers: Vec<Layer>,
    /// It starts out applied, since a stroke shows while it is drawn.
    is_applied: bool,
}

impl PaintCommand {
    fn set_applied(&mut self, is_applied: bool) {
        if self.is_applied != is_applied {
            self.is_applied = is_applied;
            for layer in &mut self.layers {
                layer.swap();
            }
        }
    }
}

impl CommandTrait for PaintCommand {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        self.name.clone()
    }

    fn execute(&mut self, _: &mut dyn CommandContext) {
        self.set_applied(true);
    }

    fn revert(&mut self, _: &mut dyn CommandContext) {
        self.set_applied(false);
    }
}
