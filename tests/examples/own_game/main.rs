//! Runs the game that `lands init` makes, with no window, and with the script that `docs/prefabs.md` shows.

pub mod chime;

#[path = "../../../editor/pipeline/templates/game/lib.rs"]
pub mod game;

use fyrox::engine::executor::Executor;
use game::Game;

fn main() {
    let mut executor = Executor::new(None);
    driftlands::mount(&executor.resource_manager, driftlands::Project::folder());
    let scripts = &executor.serialization_context.script_constructors;
    scripts.add::<chime::Chime>("Chime");
    executor.add_plugin(Game::default());
    executor.run();
}
