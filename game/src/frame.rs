//! The parts of the engine that one update needs.

use fyrox::{
    core::pool::Handle,
    engine::{Engine, GraphicsContext, ScriptProcessor},
    plugin::PluginContext,
    renderer::Renderer,
    scene::{Scene, SceneContainer},
    script::ScriptMessageSender,
    window::Window,
};

/// The parts of the engine that [`Driftlands::update`](crate::Driftlands::update) needs. Make a new
/// one for each update.
///
/// Name another scene, and home moves there. That ends a session that is running.
pub struct Frame<'a> {
    pub(crate) scenes: &'a mut SceneContainer,
    pub(crate) scene: Handle<Scene>,
    pub(crate) renderer: Option<&'a mut Renderer>,
    pub(crate) window: Option<&'a Window>,
    pub(crate) scripts: Option<&'a ScriptMessageSender>,
    pub(crate) real_ms: Option<u64>,
}

impl<'a> Frame<'a> {
    /// Makes a frame inside `Plugin::update`. Home and the lands go into `scene`.
    ///
    /// # Panics
    /// If `scene` is not one of the engine's.
    pub fn new(context: &'a mut PluginContext, scene: Handle<Scene>) -> Self {
        Self::from_parts(
            context.scenes,
            scene,
            context.graphics_context,
            context.script_processor,
        )
    }

    /// Makes a frame for an engine that you step by hand, as in a test or a dedicated server. Update
    /// Driftlands before each step of the engine.
    ///
    /// # Panics
    /// If `scene` is not one of the engine's.
    pub fn from_engine(engine: &'a mut Engine, scene: Handle<Scene>) -> Self {
        Self::from_parts(
            &mut engine.scenes,
            scene,
            &mut engine.graphics_context,
            &engine.script_processor,
        )
    }

    /// Gives the real time in milliseconds, in place of the system's monotonic clock, so that a test
    /// can run in virtual time. Use it in every frame or in none.
    #[must_use]
    pub fn at(self, real_ms: u64) -> Self {
        Self {
            real_ms: Some(real_ms),
            ..self
        }
    }

    fn from_parts(
        scenes: &'a mut SceneContainer,
        handle: Handle<Scene>,
        graphics: &'a mut GraphicsContext,
        scripts: &'a ScriptProcessor,
    ) -> Self {
        assert!(
            scenes.is_valid_handle(handle),
            "the scene is not one of the engine's"
        );
        let (renderer, window) = match graphics {
            GraphicsContext::Initialized(graphics) => {
                (Some(&mut graphics.renderer), Some(&graphics.window))
            }
            GraphicsContext::Uninitialized(_) => (None, None),
        };
        let scripts = scripts
            .scripted_scenes
            .iter()
            .find(|scripted| scripted.handle == handle);
        Self {
            scenes,
            scene: handle,
            renderer,
            window,
            scripts: scripts.map(|scripted| &scripted.message_sender),
            real_ms: None,
        }
    }
}
