//! Runs the game.

use fyrox::{
    engine::{GraphicsContextParams, executor::Executor},
    event_loop::EventLoop,
    window::WindowAttributes,
};

fn main() {
    // The engine would name every file that it reads.
    fyrox::core::log::Log::set_log_info(false);
    let has_window = !std::env::args_os().any(|word| word == "--headless");
    let event_loop = has_window.then(|| EventLoop::new().expect("a display"));
    let graphics = GraphicsContextParams {
        window_attributes: WindowAttributes::default().with_title("GAME_PACKAGE"),
        ..Default::default()
    };
    let mut executor = Executor::from_params(event_loop, graphics);
    driftlands::mount(&executor.resource_manager, driftlands::Project::folder());
    // Its watcher covers the whole current folder, which for a shipped game may be any.
    executor.set_resource_hot_reloading_enabled(cfg!(debug_assertions));
    executor.add_plugin(game::Game::default());
    executor.run();
}
