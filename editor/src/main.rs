//! The Fyrox editor, set up for Driftlands. Run it in the project's folder.

use fyroxed_base::{Editor, StartupData, fyrox::event_loop::EventLoop};
use std::process::ExitCode;

fn main() -> ExitCode {
    let Ok(event_loop) = EventLoop::new() else {
        eprintln!("The editor needs a display, and there is none.");
        return ExitCode::FAILURE;
    };
    let scenes = std::env::args_os().skip(1).map(Into::into).collect();
    let mut editor = Editor::new(Some(StartupData { working_directory: ".".into(), scenes, named_objects: false }));
    editor.add_editor_plugin(driftlands_editor::LandsPlugin::default());
    editor.run(event_loop);
    ExitCode::SUCCESS
}
