//! Draws what Driftlands does not: the sea, the piers' gates, sparks, loot, and where a piece would go.
//! All else is a kind's prefab.

mod batch;
mod camera;
mod canvas;
pub mod default_kinds;
mod effects;
mod gates;
mod item_icons;
mod loot;
mod preview;
mod sea;
mod sheet;

pub use item_icons::ItemIcon;
pub use sheet::Icons;

use crate::{Lands, player::LocalPlayer, rules::cue::Cue};
use batch::SpriteBatch;
use camera::PixelCamera;
use canvas::Canvas;
use driftlands::{
    helpers,
    rules::{Finding, Point},
};
use effects::Effects;
use fyrox::{
    asset::{manager::ResourceManager, state::ResourceState},
    core::{algebra::Vector2, color::Color, pool::Handle},
    engine::GraphicsContext,
    plugin::PluginContext,
    resource::texture::{Texture, TextureResource},
    scene::Scene,
};
use loot::RisingLoot;
use sheet::SpriteSheet;
use std::path::Path;

/// How many pixels of art span one cell of the grid.
const PIXELS_PER_CELL: f32 = 32.0;

const SEA_TEXTURE: &str = "data/actors/water.png";
const SPRITE_TEXTURE: &str = "data/actors/actors.png";
/// Behind every layer of a land.
const SEA_DEPTH: f32 = 2.0;
/// In front of a land's flat layers, and behind all that Driftlands sorts.
const GATE_DEPTH: f32 = -0.2;
/// In front of everything.
const EFFECT_DEPTH: f32 = -1.5;

/// The camera and the game's own art. A headless run has none.
#[derive(Debug)]
pub struct View {
    camera: PixelCamera,
    icons: Icons,
    sea_texture: TextureResource,
    sea_batch: SpriteBatch,
    gate_batch: SpriteBatch,
    effect_batch: SpriteBatch,
    effects: Effects,
    loot: RisingLoot,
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
            icons: Icons::new(sprite_texture.clone(), SpriteSheet::read(root)?),
            camera: PixelCamera::new(graph),
            sea_batch: SpriteBatch::new(graph, "Sea", &sea_texture, SEA_DEPTH),
            gate_batch: SpriteBatch::new(graph, "Gates", &sprite_texture, GATE_DEPTH),
            effect_batch: SpriteBatch::new(graph, "Effects", &sprite_texture, EFFECT_DEPTH),
            sea_texture,
            effects: Effects::default(),
            loot: RisingLoot::default(),
            is_renderer_set_up: false,
            failure: None,
        })
    }

    /// The sprites, for the HUD to use as icons.
    pub fn icons(&self) -> Icons {
        self.icons.clone()
    }

    /// The picture of `item`, once it has loaded.
    pub fn item_icon(&self, item: &str, lands: &Lands) -> Option<ItemIcon> {
        ItemIcon::of(item, lands, &self.icons)
    }

    /// Where `point` is in the window, in pixels from the top left.
    pub fn to_screen(&self, point: Point) -> Vector2<f32> {
        self.camera.to_screen(point)
    }

    /// Shows the spark or the loot of `cue`.
    pub fn show_cue(&mut self, mut cue: Cue) {
        if let Some(item) = cue.loot.take() {
            self.loot.add(item, cue.at);
        }
        self.effects.add(cue);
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
        is_chart_open: bool,
    ) {
        let GraphicsContext::Initialized(graphics) = context.graphics_context else {
            return;
        };
        if !self.is_renderer_set_up {
            helpers::disable_effects(&mut graphics.renderer);
            self.is_renderer_set_up = true;
        }
        if self.failure.is_none() {
            self.failure = load_failure(SEA_TEXTURE, &self.sea_texture)
                .or_else(|| load_failure(SPRITE_TEXTURE, &self.icons.texture));
        }

        let graph = &mut context.scenes[scene].graph;
        let window_size = graphics.window.inner_size();
        let player_position = player.map(|player| player.body.position(graph));
        self.camera.zoom(window_size, context.input_state);
        let held = player.and_then(|player| player.builder.preview.as_ref());
        // The chart leaves only the middle of the window free, and a builder needs a steady view.
        let may_pan = !is_chart_open && held.is_none();
        self.camera
            .follow(graph, lands, player_position, may_pan, context.dt);

        let seconds = context.elapsed_time;
        self.sea_batch
            .set_quads(graph, sea::quads(&self.camera, seconds));
        let mut gates = Canvas::new(&self.icons.sheet);
        gates::draw(&mut gates, lands);
        self.gate_batch.set_quads(graph, gates.quads);
        let mut effects = Canvas::new(&self.icons.sheet);
        if let Some(held) = held {
            preview::draw(&mut effects, held);
        }
        self.effects.draw(&mut effects, context.dt);
        self.effect_batch.set_quads(graph, effects.quads);
        let icon_of = |item: &str| ItemIcon::of(item, lands, &self.icons);
        self.loot.draw(graph, context.dt, icon_of);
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
