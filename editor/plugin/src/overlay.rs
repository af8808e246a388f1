//! What is drawn over an island in the viewport. Its node is among the editor's own, so it is never saved.

use crate::scene;
use driftlands::{
    rules::{Cell, LandInstance, Point, defs::Band},
    to_world, tooling,
};
use driftlands_pipeline::{BAND_COLOURS, Verdict};
use fyrox::{
    asset::Resource,
    core::{color::Color, math::TriangleDefinition, parking_lot::Mutex},
    graph::SceneGraph,
    material::{Material, MaterialResource},
    scene::{
        base::BaseBuilder,
        mesh::{RenderPath, buffer::VertexTrait},
        tilemap::{
            TileMap, TileMapBuilder, TileMapEffect, TileMapRenderContext, TileVertex,
            tileset::TileSet,
        },
    },
};
use fyroxed_base::Editor;
use std::sync::Arc;

const NODE_NAME: &str = "DriftlandsOverlay";
/// In front of the marker layers.
const DEPTH: f32 = -2.0;
const INK: Color = Color::opaque(10, 14, 28);
pub const ENEMY: Color = Color::opaque(255, 66, 82);

/// One thing that the overlay can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Walkable,
    Unreachable,
    Band(usize),
    Spawns,
    Docks,
    Offending,
}

impl Part {
    pub fn all(bands: usize) -> impl Iterator<Item = Self> {
        [Self::Walkable, Self::Unreachable]
            .into_iter()
            .chain((0..bands).map(Self::Band))
            .chain([Self::Spawns, Self::Docks, Self::Offending])
    }

    pub fn label(self, bands: &[Band]) -> String {
        match self {
            Self::Band(index) => format!("Candidates: {}", bands[index].id),
            Self::Offending => "Offending cells".into(),
            other => format!("{other:?}"),
        }
    }

    pub fn colour(self) -> Color {
        match self {
            Self::Walkable => Color::WHITE,
            Self::Unreachable => INK,
            Self::Band(index) => {
                let [red, green, blue] = BAND_COLOURS[index % BAND_COLOURS.len()].1;
                Color::opaque(red, green, blue)
            }
            Self::Spawns => ENEMY,
            Self::Docks => Color::opaque(63, 232, 232),
            Self::Offending => Color::opaque(255, 0, 170),
        }
    }
}

/// Coloured quads, back to front.
#[derive(Debug, Default)]
pub struct Drawing(Vec<([Point; 4], Color)>);

impl Drawing {
    pub fn of_parts(verdict: &Verdict, bands: &[Band], hidden: &[Part]) -> Self {
        let mut drawing = Self::default();
        let Some(cells) = &verdict.cells else {
            return drawing;
        };
        for part in Part::all(bands.len()).filter(|part| !hidden.contains(part)) {
            let colour = part.colour();
            match part {
                Part::Walkable => drawing.fill(cells.walkable.cells(), colour.with_new_alpha(40)),
                Part::Unreachable => drawing.fill(
                    verdict.unreachable.iter().copied(),
                    colour.with_new_alpha(200),
                ),
                Part::Band(index) => drawing.fill(
                    cells.candidates_of(&bands[index].id).iter().copied(),
                    colour.with_new_alpha(110),
                ),
                Part::Spawns => cells
                    .spawn_points
                    .iter()
                    .for_each(|&cell| drawing.ring(cell, 0.4, 0.55, colour)),
                Part::Docks => drawing.fill(
                    cells
                        .docks
                        .iter()
                        .flat_map(|dock| dock.cell.abreast(dock.side)),
                    colour.with_new_alpha(170),
                ),
                Part::Offending => verdict
                    .findings
                    .iter()
                    .filter_map(|finding| finding.cell)
                    .for_each(|cell| {
                        drawing.ring(cell, 0.5, 0.95, Color::WHITE);
                        drawing.ring(cell, 0.56, 0.86, colour);
                    }),
            }
        }
        drawing
    }

    /// Dims the land, so that what falls on it stands out from the markers.
    pub fn of_preview(verdict: &Verdict, instance: &LandInstance) -> Self {
        let mut drawing = Self::default();
        drawing.fill(
            verdict.cells.iter().flat_map(|cells| cells.drawn().cells()),
            INK.with_new_alpha(235),
        );
        for (picks, radius) in [(&instance.scatter, 0.2), (&instance.nodes, 0.5)] {
            picks.iter().for_each(|pick| {
                drawing.ring(
                    pick.cell,
                    0.0,
                    radius,
                    Part::Band(pick.band as usize).colour(),
                )
            });
        }
        for centre in instance.enemies.iter().map(|enemy| enemy.cell.centre()) {
            drawing.0.push((
                [(0.7, 0.0), (0.0, 0.7), (-0.7, 0.0), (0.0, -0.7)]
                    .map(|(x, y)| centre + Point::new(x, y)),
                ENEMY,
            ));
        }
        drawing
    }

    /// Neighbours in a row become one quad.
    fn fill(&mut self, cells: impl Iterator<Item = Cell>, colour: Color) {
        let mut cells = cells.peekable();
        while let Some(first) = cells.next() {
            let mut end = first.x + 1;
            while cells.next_if_eq(&Cell::new(end, first.y)).is_some() {
                end += 1;
            }
            let corners = [
                (first.x, first.y),
                (end, first.y),
                (end, first.y + 1),
                (first.x, first.y + 1),
            ];
            self.0
                .push((corners.map(|(x, y)| Cell::new(x, y).into()), colour));
        }
    }

    fn ring(&mut self, cell: Cell, inner: f32, outer: f32, colour: Color) {
        let corners = [
            (1.0, 1.0),
            (-1.0, 1.0),
            (-1.0, -1.0),
            (1.0, -1.0),
            (1.0, 1.0),
        ]
        .map(|(x, y)| Point::new(x, y));
        let side = |pair: &[Point]| {
            [
                pair[0] * inner,
                pair[0] * outer,
                pair[1] * outer,
                pair[1] * inner,
            ]
            .map(|corner| cell.centre() + corner)
        };
        self.0
            .extend(corners.windows(2).map(|pair| (side(pair), colour)));
    }

    /// Puts it over the current scene, in place of the last.
    pub fn show(self, editor: &mut Editor, ink: &Ink) {
        let Some((scene, root)) =
            scene::current(editor).map(|scene| (scene.scene, scene.editor_objects_root))
        else {
            return;
        };
        let graph = &mut editor.engine.scenes[scene].graph;
        let node = graph
            .find_by_name(root, NODE_NAME)
            .map(|(node, _)| node)
            .unwrap_or_else(|| {
                // An empty tile map has no bounds, so that no click can pick it.
                let map = TileMapBuilder::new(
                    BaseBuilder::new()
                        .with_name(NODE_NAME)
                        .with_frustum_culling(false),
                );
                let map = map
                    .with_tile_set(Resource::new_embedded(TileSet::default()))
                    .build(graph);
                graph.link_nodes(map, root);
                map.to_base()
            });
        if let Ok(map) = graph.try_get_mut_of_type::<TileMap>(node) {
            map.after_effects = vec![Arc::new(Mutex::new(Effect(self, ink.0.clone())))];
        }
    }
}

/// One scene's material. Scenes that shared one would each draw the other's overlay, and Fyrox's own 2D
/// material blends the viewport's alpha, which shows the dark window through each tint.
pub struct Ink(MaterialResource);

impl Default for Ink {
    fn default() -> Self {
        Self(Resource::new_embedded(Material::from_shader(
            tooling::land_shader(),
        )))
    }
}

#[derive(Debug)]
struct Effect(Drawing, MaterialResource);

impl TileMapEffect for Effect {
    fn render_special_tiles(&self, tiles: &mut TileMapRenderContext) {
        let (node, context) = (tiles.tile_map_handle(), &mut *tiles.context);
        let order = context.calculate_sorting_index(to_world(Point::default(), DEPTH));
        let (cache, layout) = (&mut *context.dynamic_surface_cache, TileVertex::layout());
        context.storage.push_triangles(
            cache,
            layout,
            &self.1,
            RenderPath::Forward,
            order,
            node,
            &mut |mut vertices, mut triangles| {
                for &(corners, color) in &self.0.0 {
                    triangles.push_triangles_iter_with_offset(
                        vertices.vertex_count(),
                        [[0, 1, 2], [2, 3, 0]].map(TriangleDefinition).into_iter(),
                    );
                    let corners = corners.map(|corner| TileVertex {
                        position: to_world(corner, DEPTH),
                        tex_coord: Default::default(),
                        color,
                    });
                    vertices
                        .push_vertices(&corners)
                        .expect("the buffer has the layout of these vertices");
                }
            },
        );
    }
}
