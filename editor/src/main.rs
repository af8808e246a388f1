//! The Fyrox editor, set up for Driftlands. Run it in the project's folder, with any scenes to open.

use driftlands_editor::{LandsPlugin, Worker, run_worker_if_asked};
use fyroxed_base::{Editor, StartupData, fyrox::event_loop::EventLoop};
use std::{env, path::PathBuf, process::ExitCode};

fn main() -> ExitCode {
    // The Lands panel starts this program again to read prefabs. Such a process opens no editor.
    if let Some(exit_code) = run_worker_if_asked() {
        return exit_code;
    }

    let Ok(event_loop) = EventLoop::new() else {
        eprintln!("The editor needs a display, and there is none.");
        return ExitCode::FAILURE;
    };
    let scenes = env::args_os().skip(1).map(PathBuf::from).collect();
    let working_directory = env::current_dir().unwrap_or_else(|_| ".".into());
    let mut editor = Editor::new(Some(StartupData {
        working_directory,
        scenes,
        named_objects: false,
    }));
    editor.add_game_plugin(driftlands_sample::App::default());
    editor.add_editor_plugin(LandsPlugin::with_worker(Worker::current_exe()));
    editor.run(event_loop);
    ExitCode::SUCCESS
}
