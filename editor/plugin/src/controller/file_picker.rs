//! The window that asks for a new land's sheet, or for a map to import.

use super::PanelController;
use crate::{panel::Prompt, project_root};
use driftlands_pipeline::LandArt;
use fyrox::gui::{
    file_browser::{FileSelectorBuilder, FileSelectorMessage, FileType, PathFilter},
    message::UiMessage,
    widget::WidgetBuilder,
    window::{WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
};
use fyroxed_base::Editor;

const SHEET_TYPES: &[(&str, &str)] = &[("png", "PNG picture")];
const MAP_TYPES: &[(&str, &str)] = &[
    ("tmx", "Tiled map"),
    ("tmj", "Tiled map in JSON"),
    ("json", "Tiled map in JSON"),
    ("ldtk", "LDtk project"),
];

impl PanelController {
    /// Asks for the file that the open prompt needs.
    pub(super) fn open_file_picker(&mut self, editor: &mut Editor) {
        let (title, types) = match self.model.prompt {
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
        self.file_picker = Some(picker.to_base());
    }

    pub(super) fn on_file_picker_message(&mut self, message: &UiMessage, editor: &Editor) {
        if self.file_picker == Some(message.destination())
            && let Some(FileSelectorMessage::Commit(file)) = message.data()
        {
            self.file_picker = None;
            match self.model.prompt {
                Some(Prompt::Import) => self.on_map_picked(file.clone(), editor),
                _ => self.new_land(LandArt::Atlas(file.clone()), editor),
            }
            self.needs_redraw = true;
        }
    }
}
