//! The window that asks for a new land's sheet, or for a map to import.

use crate::{model::Prompt, project::project_root};
use fyrox::{
    core::pool::Handle,
    gui::{
        UiNode,
        file_browser::{FileSelectorBuilder, FileSelectorMessage, FileType, PathFilter},
        message::UiMessage,
        widget::WidgetBuilder,
        window::{WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
    },
};
use fyroxed_base::Editor;
use std::path::PathBuf;

const SHEET_TYPES: &[(&str, &str)] = &[("png", "PNG picture"), ("tsx", "Tiled tile set")];
const ART_TYPES: &[(&str, &str)] = &[
    ("aseprite", "Aseprite file"),
    ("ase", "Aseprite file"),
    ("json", "Aseprite's export"),
    ("png", "PNG picture"),
];
const MAP_TYPES: &[(&str, &str)] = &[
    ("tmx", "Tiled map"),
    ("tmj", "Tiled map in JSON"),
    ("json", "Tiled map in JSON"),
    ("ldtk", "LDtk project"),
];

#[derive(Default)]
pub struct FilePicker {
    window: Option<Handle<UiNode>>,
}

impl FilePicker {
    /// Asks for the file that `prompt` needs.
    pub fn open(&mut self, prompt: Option<&Prompt>, editor: &mut Editor) {
        let (title, types) = match prompt {
            Some(Prompt::NewKind) => ("The art of a kind", ART_TYPES),
            Some(Prompt::Import) => ("A map to import", MAP_TYPES),
            _ => ("A sheet of tiles", SHEET_TYPES),
        };
        let mut filter = PathFilter::new();
        for (extension, description) in types {
            filter = filter
                .with_file_type(FileType::new_extension(extension).with_description(description));
        }
        let ui = editor.engine.user_interfaces.first_mut();
        let window = WindowBuilder::new(WidgetBuilder::new().with_width(420.0).with_height(480.0))
            .with_title(WindowTitle::text(title))
            .with_remove_on_close(true)
            .open(false);
        let picker = FileSelectorBuilder::new(window)
            .with_filter(filter)
            .with_path(std::path::absolute(project_root()).unwrap_or_default())
            .build(&mut ui.build_ctx());
        let open = WindowMessage::Open {
            alignment: WindowAlignment::Center,
            modal: true,
            focus_content: true,
        };
        ui.send(picker, open);
        self.window = Some(picker.to_base());
    }

    /// The file, if `message` says that the user has chosen one.
    pub fn picked(&mut self, message: &UiMessage) -> Option<PathBuf> {
        let FileSelectorMessage::Commit(file) = message.data()? else {
            return None;
        };
        let is_ours = |window: &mut _| *window == message.destination();
        self.window.take_if(is_ours).map(|_| file.clone())
    }
}
