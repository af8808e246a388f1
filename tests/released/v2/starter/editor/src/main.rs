//! Editor with your game connected to it as a plugin.
use fyroxed_base::{fyrox::event_loop::EventLoop, Editor, StartupData};

fn main() -> std::process::ExitCode {
    // The Lands panel starts this program again to read prefabs. Such a run opens no editor.
    if let Some(code) = driftlands_editor::run_worker_if_asked() {
        return code;
    }
    let lands = driftlands_editor::LandsPlugin::new();

    let event_loop = EventLoop::new().unwrap();
    let mut editor = Editor::new(
        Some(StartupData {
            working_directory: Default::default(),
            scenes: vec!["data/lands/starter/land.rgs".into()],
            named_objects: false
        }),
    );

     // Dynamic linking with hot reloading.
    #[cfg(feature = "dylib")]
    {
        #[cfg(target_os = "windows")]
        let file_name = "game_dylib.dll";
        #[cfg(target_os = "linux")]
        let file_name = "libgame_dylib.so";
        #[cfg(target_os = "macos")]
        let file_name = "libgame_dylib.dylib";
        editor.add_dynamic_plugin(file_name, true, true).unwrap();
    }

    // Static linking.
    #[cfg(not(feature = "dylib"))]
    {
        use my_game::Game;
        editor.add_game_plugin(Game::default());
    }

    editor.add_editor_plugin(lands);
    editor.run(event_loop);
    std::process::ExitCode::SUCCESS
}
