//! All that is drawn in the scene besides home and the lands: the sea, props, gates and actors.

mod batch;
mod camera;
mod colour;
mod sheet;
mod things;

pub use sheet::Icons;

use crate::Lands;
use crate::play::Play;
use batch::{Batch, Quad};
use camera::Lens;
use driftlands::rules::{Finding, Point};
use fyrox::{
    asset::{manager::ResourceManager, state::ResourceState},
    core::{color::Color, pool::Handle},
    engine::GraphicsContext,
    plugin::PluginContext,
    resource::texture::{Texture, TextureResource},
    scene::Scene,
};
use sheet::Sheet;
use std::path::Path;
use things::Things;

const ACTORS: &str = "data/actors/actors.png";
const WATER: &str = "data/actors/water.png";
/// The sea's picture: its side in pixels, its frames, and frames a second.
const SEA: (u32, u32, f32) = (128, 8, 5.0);
/// The depths of the sea, behind every layer, and of the actors, behind only the canopy.
const DEPTHS: (f32, f32) = (2.0, -0.5);

#[derive(Debug)]
pub struct View {
    lens: Lens,
    sheet: Sheet,
    textures: [(&'static str, TextureResource); 2],
    sea: Batch,
    actors: Batch,
    things: Things,
    renderer_ready: bool,
    failure: Option<Finding>,
}

impl View {
    pub fn new(
        scene: &mut Scene,
        resources: &ResourceManager,
        root: &Path,
    ) -> Result<Self, Box<Finding>> {
        let textures = [WATER, ACTORS].map(|file| (file, resources.request::<Texture>(file)));
        scene.rendering_options.ambient_lighting_color = Color::WHITE;
        Ok(Self {
            sheet: Sheet::read(root)?,
            lens: Lens::new(&mut scene.graph),
            sea: Batch::new(&mut scene.graph, "Sea", &textures[0].1, DEPTHS.0),
            actors: Batch::new(&mut scene.graph, "Actors", &textures[1].1, DEPTHS.1),
            textures,
            things: Things::default(),
            renderer_ready: false,
            failure: None,
        })
    }

    pub fn icons(&self) -> Icons {
        Icons {
            texture: self.textures[1].1.clone(),
            sheet: self.sheet.clone(),
        }
    }

    /// Why the game's own art cannot be shown.
    pub fn failure(&self) -> Option<&Finding> {
        self.failure.as_ref()
    }

    pub fn update(
        &mut self,
        context: &mut PluginContext,
        scene: Handle<Scene>,
        lands: &Lands,
        play: Option<&Play>,
    ) {
        let GraphicsContext::Initialized(graphics) = context.graphics_context else {
            return;
        };
        if !std::mem::replace(&mut self.renderer_ready, true) {
            colour::plain_rendering(&mut graphics.renderer);
        }
        for (file, texture) in &self.textures {
            if let ResourceState::LoadError { error, .. } = &texture.header().state {
                self.failure.get_or_insert_with(|| {
                    Finding::error(
                        "ldu.load",
                        format!("The picture cannot be read: {error}. Restore it."),
                    )
                    .file(file)
                });
            }
        }

        let graph = &mut context.scenes[scene].graph;
        let player = play.map(|play| play.player.position(graph));
        let size = graphics.window.inner_size();
        self.lens.update(
            graph,
            (size.width, size.height),
            context.input_state,
            lands,
            player,
            context.dt,
        );

        let seconds = context.elapsed_time;
        self.sea.set(graph, self.sea_quads(seconds));
        let mut quads = self
            .things
            .quads(&self.sheet, lands, play.zip(player), seconds);
        quads
            .iter_mut()
            .for_each(|quad| quad.corner = self.lens.snap(quad.corner));
        self.actors.set(graph, quads);
    }

    fn sea_quads(&self, seconds: f32) -> Vec<Quad> {
        let (pixels, frames, rate) = SEA;
        let source = [(seconds * rate) as u32 % frames * pixels, 0, pixels, pixels];
        let side = pixels as f32 / sheet::PIXELS_PER_CELL;
        let (low, high) = self.lens.bounds();
        let (low, high) = ((low * side.recip()).cell(), (high * side.recip()).cell());
        let corners = (low.y..=high.y)
            .flat_map(|y| (low.x..=high.x).map(move |x| Point::new(x as f32, y as f32) * side));
        corners
            .map(|corner| Quad {
                corner,
                source,
                colour: Color::WHITE,
            })
            .collect()
    }
}
