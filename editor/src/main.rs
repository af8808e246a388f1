//! The Fyrox editor, set up for Driftlands. Run it in the project's folder, with any scenes to open.

use fyroxed_base::{Editor, StartupData, fyrox::event_loop::EventLoop};
use std::{env, process::ExitCode};

fn main() -> ExitCode {
    let lands = driftlands_editor::LandsPlugin::new();
    let Ok(event_loop) = EventLoop::new() else {
        eprintln!("The editor needs a display, and there is none.");
        return ExitCode::FAILURE;
    };
    let scenes = env::args_os().skip(1).map(Into::into).collect();
    let working_directory = env::current_dir().unwrap_or_else(|_| ".".into());
    let mut editor = Editor::new(Some(StartupData {
        working_directory,
        scenes,
        named_objects: false,
    }));
    editor.add_editor_plugin(lands);
    editor.run(event_loop);
    ExitCode::SUCCESS
}
