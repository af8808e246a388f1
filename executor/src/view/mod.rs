//! Draws what Driftlands does not: the sea, gates, props, players and enemies.

mod actors;
mod batch;
mod camera;
mod canvas;
mod colour;
mod gates;
mod props;
mod sea;
mod sheet;

pub use sheet::Icons;

use crate::{Lands, player::LocalPlayer};
use actors::Actors;
use batch::{Quad, SpriteBatch};
use camera::PixelCamera;
use canvas::Canvas;
use driftlands::rules::Finding;
use fyrox::{
    asset::{manager::ResourceManager, state::ResourceState},
    core::{color::Color, pool::Handle},
    engine::GraphicsContext,
    plugin::PluginContext,
    resource::texture::{Texture, TextureResource},
    scene::{Scene, graph::Graph},
};
use props::Props;
use sheet::SpriteSheet;
use std::path::Path;

/// How many pixels of art span one cell of the grid.
const PIXELS_PER_CELL: f32 = 32.0;

const SEA_TEXTURE: &str = "data/actors/water.png";
const SPRITE_TEXTURE: &str = "data/actors/actors.png";
/// Behind every layer of a land.
const SEA_DEPTH: f32 = 2.0;
/// In front of every layer of a land but the canopy.
const SPRITE_DEPTH: f32 = -0.5;

/// The camera and the game's own art. A headless run has none.
#[derive(Debug)]
pub struct View {
    camera: PixelCamera,
    sheet: SpriteSheet,
    sea_texture: TextureResource,
    sprite_texture: TextureResource,
    sea_batch: SpriteBatch,
    sprite_batch: SpriteBatch,
    props: Props,
    actors: Actors,
    is_renderer_set_up: bool,
    failure: Option<Finding>,
}

impl View {
    /// Adds the camera and the sprite batches to `scene`. `root` is the project's folder.
    pub fn new(
        scene: &mut Scene,
        resources: &ResourceManager,
        root: &Path,
    ) -> Result<Self, Box<Finding>> {
        let sea_texture = resources.request::<Texture>(SEA_TEXTURE);
        let sprite_texture = resources.request::<Texture>(SPRITE_TEXTURE);
        scene.rendering_options.ambient_lighting_color = Color::WHITE;
        let graph = &mut scene.graph;
        Ok(Self {
            sheet: SpriteSheet::read(root)?,
            camera: PixelCamera::new(graph),
            sea_batch: SpriteBatch::new(graph, "Sea", &sea_texture, SEA_DEPTH),
            sprite_batch: SpriteBatch::new(graph, "Actors", &sprite_texture, SPRITE_DEPTH),
            sea_texture,
            sprite_texture,
            props: Props::default(),
            actors: Actors::default(),
            is_renderer_set_up: false,
            failure: None,
        })
    }

    /// The sprites, for the HUD to use as icons.
    pub fn icons(&self) -> Icons {
        Icons::new(self.sprite_texture.clone(), self.sheet.clone())
    }

    /// Why the game's own art cannot be shown, once a texture has failed to load.
    pub fn failure(&self) -> Option<&Finding> {
        self.failure.as_ref()
    }

    /// Moves the camera and rebuilds the sprites. Call it on each frame, after the world's update.
    pub fn update(
        &mut self,
        context: &mut PluginContext,
        scene: Handle<Scene>,
        lands: &Lands,
        player: Option<&LocalPlayer>,
    ) {
        let GraphicsContext::Initialized(graphics) = context.graphics_context else {
            return;
        };
        if !self.is_renderer_set_up {
            colour::disable_effects(&mut graphics.renderer);
            self.is_renderer_set_up = true;
        }
        if self.failure.is_none() {
            self.failure = load_failure(SEA_TEXTURE, &self.sea_texture)
                .or_else(|| load_failure(SPRITE_TEXTURE, &self.sprite_texture));
        }

        let graph = &mut context.scenes[scene].graph;
        let window_size = graphics.window.inner_size();
        let player_position = player.map(|player| player.body.position(graph));
        self.camera.zoom(window_size, context.input_state);
        self.camera
            .follow(graph, lands, player_position, context.dt);

        let seconds = context.elapsed_time;
        self.sea_batch
            .set_quads(graph, sea::quads(&self.camera, seconds));
        let sprites = self.sprite_quads(graph, lands, player, seconds);
        self.sprite_batch.set_quads(graph, sprites);
    }

    /// Every sprite of this frame, from back to front.
    fn sprite_quads(
        &mut self,
        graph: &Graph,
        lands: &Lands,
        player: Option<&LocalPlayer>,
        seconds: f32,
    ) -> Vec<Quad> {
        let mut canvas = Canvas::new(&self.sheet, seconds);
        gates::draw(&mut canvas, lands);
        if let Some(world) = lands.world() {
            self.props.draw(&mut canvas, lands, world);
            self.actors.draw_remote(&mut canvas, lands, world);
        }
        if let Some(player) = player {
            actors::draw_local_player(&mut canvas, lands, player, graph);
        }

        let mut quads = canvas.into_quads();
        for quad in &mut quads {
            quad.corner = self.camera.snap_to_pixel(quad.corner);
        }
        quads
    }
}

fn load_failure(file: &str, texture: &TextureResource) -> Option<Finding> {
    let header = texture.header();
    let ResourceState::LoadError { error, .. } = &header.state else {
        return None;
    };
    let message = format!("The picture cannot be read: {error}. Restore it.");
    Some(Finding::error("ldu.load", message).file(file))
}
