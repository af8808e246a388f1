use crate::Game;
use driftlands::prelude::{Key, Thing};
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::script::{ScriptContext, ScriptTrait};
use fyrox::{plugin::error::GameResult, scene::sound::Sound};

pub const RUNG: Key<u32> = Key::new("rung");

#[derive(Clone, Debug, Default, Reflect, Visit, ComponentProvider, TypeUuidProvider)]
// Give each script an id of its own.
#[type_uuid(id = "3f6c1b0e-8a47-4d25-9e83-7b5d2c90a146")]
pub struct Chime {
    #[reflect(hidden)]
    #[visit(skip)]
    heard: Option<u32>,
}

impl ScriptTrait for Chime {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        if let Some(lands) = context.plugins.get::<Game>().menu.lands()
            && let Some(Thing::Object(id)) = lands.thing_of(graph, context.handle)
            && let Some(world) = lands.world()
        {
            let rung = world.value(id, RUNG).unwrap_or(0);
            // A player who joins late does not hear what rang before.
            if self.heard.replace(rung).is_some_and(|heard| rung > heard)
                && let Some(sound) = graph[context.handle].cast_mut::<Sound>()
            {
                sound.play();
            }
        }
        Ok(())
    }
}
