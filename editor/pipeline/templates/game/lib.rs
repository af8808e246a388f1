//! A small co-op game. The crate `rules` says what happens, and the prefabs in `data/kinds/` how it looks.

mod hero;

pub use fyrox;

use driftlands::{Event, helpers, menu::Style, prelude::*};
use fyrox::{
    core::{color::Color, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    engine::GraphicsContext,
    event::Event as OsEvent,
    gui::{UserInterface, message::UiMessage},
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
    scene::Scene,
};
use hero::Hero;
use rules::{LOOT, PLAYER_HEALTH, Rules, WOUNDS};

#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable, hide_all)]
pub struct Game {
    scene: Handle<Scene>,
    /// It reads the flags, and runs the session. A script reaches it through `context.plugins.get::<Game>()`.
    #[visit(skip)]
    pub menu: Menu<Rules>,
    #[visit(skip)]
    hero: Hero,
}

impl Plugin for Game {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        // Register your own scripts here too.
        driftlands::register(context.serialization_context);
        Ok(())
    }

    fn init(&mut self, _: Option<&str>, mut context: PluginContext) -> GameResult {
        let mut scene = Scene::new();
        scene.set_skybox(None);
        scene.rendering_options.clear_color = Some(Color::opaque(6, 44, 110));
        self.scene = context.scenes.add(scene);
        let style = Style::titled(env!("CARGO_PKG_NAME"));
        self.menu = Menu::new(
            &mut context,
            self.scene,
            Flags::read(),
            style,
            Rules::default,
        );
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        self.menu.update(context);
        let input = (!self.menu.is_open()).then_some(context.input_state);
        let scene = &mut context.scenes[self.scene];
        let Some(lands) = self.menu.playing() else {
            self.hero.remove(scene);
            return Ok(());
        };
        while let Some(event) = lands.poll() {
            if let Event::Land(land) = event {
                println!("{} {}", land.event.template, land.event.kind.name());
            }
        }
        self.hero.update(lands, scene, input, context.dt);
        if let (Some(world), Some(player)) = (lands.world(), lands.local_player()) {
            let loot = world.value(player, LOOT).unwrap_or(0);
            let health = PLAYER_HEALTH.saturating_sub(world.value(player, WOUNDS).unwrap_or(0));
            let mut status = format!("Loot: {loot}    Health: {health}");
            if let Some(text) = rules::sign_near(world, self.hero.at) {
                status += &format!("\n{text}");
            }
            self.menu.set_status(&status);
        }
        Ok(())
    }

    fn on_ui_message(
        &mut self,
        context: &mut PluginContext,
        message: &UiMessage,
        ui: Handle<UserInterface>,
    ) -> GameResult {
        self.menu.handle_ui_message(context, message, ui);
        Ok(())
    }

    fn on_os_event(&mut self, event: &OsEvent<()>, mut context: PluginContext) -> GameResult {
        self.menu.handle_os_event(&mut context, event);
        Ok(())
    }

    fn on_graphics_context_initialized(&mut self, context: PluginContext) -> GameResult {
        if let GraphicsContext::Initialized(graphics) = context.graphics_context {
            helpers::disable_effects(&mut graphics.renderer);
        }
        Ok(())
    }
}
