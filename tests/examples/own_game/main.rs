//! Runs the game that `lands init` makes, with no window, and with the script that `docs/guides/prefabs.md` links to.

pub mod chime;

#[path = "../../../editor/pipeline/templates/game/lib.rs"]
pub mod starter;

// The new project's two programs know its game by this name. They are only compiled.
extern crate self as game;
#[expect(dead_code)]
#[path = "../../../editor/pipeline/templates/editor/main.rs"]
mod editor;
#[expect(dead_code)]
#[path = "../../../editor/pipeline/templates/executor/main.rs"]
mod executor;

use fyrox::engine::executor::Executor;
use starter::Game;

fn main() {
    let mut executor = Executor::new(None);
    driftlands::mount(&executor.resource_manager, driftlands::Project::folder());
    let scripts = &executor.serialization_context.script_constructors;
    scripts.add::<chime::Chime>("Chime");
    executor.add_plugin(Game::default());
    executor.run();
}
