//! Runs the game that `lands init` makes and `docs/integrating.md` shows, with no window.

#[path = "../../editor/pipeline/templates/game.rs"]
pub mod game;

use fyrox::engine::executor::Executor;

fn main() {
    let mut executor = Executor::new(None);
    driftlands::mount(&executor.resource_manager, driftlands::Project::folder());
    executor.add_plugin(game::Game::default());
    executor.run();
}
