//! One press of the mouse with a brush, a stamp or the jetty.

use super::{SceneLayers, Tool, layers::PaintCommand};
use driftlands::rules::{Cell, Point};
use driftlands_pipeline::{Island, scaffold, terrains};
use driftlands_project::layers::DOCKS;
use driftlands_terrain::{BrushSize, Painter, Terrains, Tile, Tiles, grid::line};
use fyroxed_base::Editor;
use std::sync::Arc;

/// A stamp is not dragged along a longer move than this, in cells.
const MAX_STAMP_MOVE: f32 = 1024.0;

/// What a click would change.
pub struct Cursor {
    /// The south-west corners of unit squares.
    pub squares: Vec<Point>,
    pub can_paint: bool,
}

pub struct Stroke {
    layers: SceneLayers,
    terrains: Arc<Terrains>,
    seed: u32,
    tool: Tool,
    size: BrushSize,
    last_point: Option<Point>,
}

impl Stroke {
    /// A stroke on the current scene, which is `island`.
    ///
    /// # Errors
    /// A text for the user, if the scene lacks a layer that `terrains` paints on.
    pub fn new(
        editor: &Editor,
        island: &Island,
        terrains: Arc<Terrains>,
        tool: Tool,
        size: BrushSize,
    ) -> Result<Self, String> {
        let layers = SceneLayers::of_current_scene(editor);
        SheetTiles::check_layers(&layers, &terrains)?;
        Ok(Self {
            layers,
            terrains,
            seed: terrains::seed_of(&island.to_string()),
            tool,
            size,
            last_point: None,
        })
    }

    /// Paints from the last point, if there is one, to `point`.
    pub fn move_to(&mut self, point: Point) {
        let last_point = self.last_point.replace(point);
        let from = last_point.unwrap_or(point);
        let (layers, terrains) = (&mut self.layers, &*self.terrains);
        let mut painter = Painter {
            terrains,
            tiles: &mut SheetTiles { layers, terrains },
            seed: self.seed,
        };
        match self.tool {
            Tool::Brush(_) if self.size == BrushSize::Fill && last_point.is_some() => {}
            Tool::Brush(brush) => painter.stroke(brush, self.size, from, point),
            Tool::Stamp(index) if from.distance(point) < MAX_STAMP_MOVE => {
                let stamp = &terrains.stamps[index];
                for foot in line(from.cell(), point.cell()) {
                    if painter.stamp_fits(stamp, foot) {
                        painter.place_stamp(stamp, foot);
                    }
                }
            }
            Tool::Jetty if last_point.is_none() => {
                if let Some(jetty) = painter.plan_jetty(point.cell()) {
                    painter.place_jetty(jetty);
                }
            }
            _ => {}
        }
    }

    /// What a click at `point` would change. It changes nothing itself.
    pub fn cursor_at(&mut self, point: Point) -> Cursor {
        let (layers, terrains) = (&mut self.layers, &*self.terrains);
        let painter = Painter {
            terrains,
            tiles: &mut SheetTiles { layers, terrains },
            seed: self.seed,
        };
        let foot = point.cell();
        let mut cursor = Cursor {
            squares: vec![foot.into()],
            can_paint: true,
        };
        match self.tool {
            Tool::Brush(brush) => cursor.squares = painter.brush_outline(brush, self.size, point),
            Tool::Stamp(index) => {
                let stamp = &terrains.stamps[index];
                cursor.can_paint = painter.stamp_fits(stamp, foot);
                for (offset, _) in stamp.parts.iter().flat_map(|part| part.tiles()) {
                    let square = Point::from(foot + offset);
                    if !cursor.squares.contains(&square) {
                        cursor.squares.push(square);
                    }
                }
            }
            Tool::Jetty => match painter.plan_jetty(foot) {
                Some(jetty) => cursor.squares = jetty.deck().into_iter().map(Point::from).collect(),
                None => cursor.can_paint = false,
            },
            Tool::Object(_) | Tool::Select => {}
        }
        cursor
    }

    /// The stroke as one undo step, if it changed anything.
    pub fn finish(self) -> Option<PaintCommand> {
        self.layers.into_command("Paint")
    }

    /// Takes back all that it has painted.
    pub fn discard(self) {
        self.layers.discard();
    }
}

/// A scene's layers, with their tiles numbered as `terrains` numbers them.
pub struct SheetTiles<'a> {
    pub layers: &'a mut SceneLayers,
    pub terrains: &'a Terrains,
}

impl SheetTiles<'_> {
    /// # Errors
    /// A text for the user, if a layer that `terrains` paints on is missing.
    pub fn check_layers(layers: &SceneLayers, terrains: &Terrains) -> Result<(), String> {
        if let Some(missing) = terrains.layers.iter().find(|name| !layers.has(name)) {
            return Err(format!(
                "There is no layer `{missing}`. Add a tile map of that name, or take it out of terrain.json."
            ));
        }
        Ok(())
    }
}

impl Tiles for SheetTiles<'_> {
    fn get(&self, layer: &str, cell: Cell) -> Option<Tile> {
        let handle = self.layers.get(layer, cell)?;
        Some(terrains::tile_number(self.terrains, handle))
    }

    fn set(&mut self, layer: &str, cell: Cell, tile: Option<Tile>) {
        let handle = tile.map(|tile| terrains::tile_handle(self.terrains, tile));
        self.layers.set(layer, cell, handle);
    }

    fn docks(&self) -> Vec<Cell> {
        self.layers.cells(DOCKS)
    }

    fn set_dock(&mut self, cell: Cell, is_dock: bool) {
        let marker = scaffold::tile_handle(scaffold::DOCK_TILE, scaffold::MARKER_COLUMNS);
        self.layers.set(DOCKS, cell, is_dock.then_some(marker));
    }
}
