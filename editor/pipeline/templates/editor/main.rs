//! Fyrox's editor, with the game and the Lands panel.

use fyroxed_base::{Editor, StartupData, fyrox::event_loop::EventLoop};
use std::process::ExitCode;

fn main() -> ExitCode {
    // The Lands panel starts this program again to read prefabs. Such a run opens no editor.
    if let Some(code) = driftlands_editor::run_worker_if_asked() {
        return code;
    }
    let lands = driftlands_editor::LandsPlugin::new();
    let event_loop = EventLoop::new().expect("a display");
    let mut editor = Editor::new(Some(StartupData {
        working_directory: Default::default(),
        scenes: vec!["data/lands/starter/land.rgs".into()],
        named_objects: false,
    }));
    editor.add_game_plugin(game::Game::default());
    editor.add_editor_plugin(lands);
    editor.run(event_loop);
    ExitCode::SUCCESS
}
