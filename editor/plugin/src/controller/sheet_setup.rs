//! Sets a sheet up in a window of its own, and makes a land with it.

use super::{jobs::Jobs, lands};
use crate::{
    model::{Input, Model, SheetAction, SheetView, Tone, describe_error},
    panel::{SheetWindow, UI_DELAY_TICKS},
    project::project_root,
    scene,
};
use driftlands_pipeline::{EditLock, Error, LandArt, SheetDraft};
use driftlands_terrain::sheet::{Grid, Item, Tool};
use fyrox::gui::message::UiMessage;
use fyroxed_base::Editor;
use std::path::PathBuf;

const MAX_ZOOM: i8 = 2;

#[derive(Default)]
pub struct SheetSetup {
    open: Option<OpenSheet>,
}

struct OpenSheet {
    draft: SheetDraft,
    window: SheetWindow,
    /// The id of the land to make with it. An empty one gets a spare id.
    new_land: Option<String>,
    tile_pixels: u32,
    zoom: i8,
    message: Option<(Tone, String)>,
    /// How often undo or redo has changed what the fields should show.
    reloads: u32,
    is_shown: bool,
    /// Ticks until what was last shown is on the screen.
    show_delay_ticks: u8,
}

impl SheetSetup {
    pub fn is_busy(&self) -> bool {
        self.open.as_ref().is_some_and(|it| it.show_delay_ticks > 0)
    }

    /// Opens the window on `file`. A sheet that needs no setting up makes its `new_land` at once.
    pub fn open(
        &mut self,
        file: PathBuf,
        new_land: Option<String>,
        model: &mut Model,
        jobs: &mut Jobs,
        editor: &mut Editor,
    ) {
        let Some(tile_pixels) = model.config.as_ref().map(|config| config.tile_pixels) else {
            return model.say(Tone::Error, "Mend the project's config first.");
        };
        if self.open.is_some() {
            return;
        }
        match (SheetDraft::open(project_root(), &file), new_land) {
            (Err(error), _) => model.say(Tone::Error, describe_error(&error)),
            (Ok(None), Some(id)) => lands::make(id, LandArt::Atlas(file), model, jobs),
            (Ok(None), None) => {
                let text = format!(
                    "The terrain.json beside {} lists its tiles by number. Change it in a text editor.",
                    file.display()
                );
                model.say(Tone::Warning, text);
            }
            (Ok(Some(mut draft)), new_land) => {
                let ui = editor.engine.user_interfaces.first_mut();
                self.open = Some(OpenSheet {
                    window: SheetWindow::open(ui, &draft.editor),
                    message: draft.note.take().map(|note| (Tone::Warning, note)),
                    draft,
                    new_land,
                    tile_pixels,
                    zoom: 0,
                    reloads: 0,
                    is_shown: false,
                    show_delay_ticks: UI_DELAY_TICKS,
                });
            }
        }
    }

    /// Call it on each tick of the editor.
    pub fn update(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        let Some(open) = &mut self.open else { return };
        open.show_delay_ticks = open.show_delay_ticks.saturating_sub(1);
        if open.is_shown || open.window.is_pressed(ui) {
            return;
        }
        let view = SheetView {
            editor: &open.draft.editor,
            tile_pixels: open.tile_pixels,
            makes_a_land: open.new_land.is_some(),
            zoom: open.zoom,
            message: open.message.as_ref(),
        };
        open.window.show(ui, &view, open.reloads);
        open.is_shown = true;
        open.show_delay_ticks = UI_DELAY_TICKS;
    }

    pub fn on_ui_message(
        &mut self,
        message: &UiMessage,
        model: &mut Model,
        jobs: &mut Jobs,
        editor: &mut Editor,
    ) {
        let ui = editor.engine.user_interfaces.first_mut();
        let Some(open) = &mut self.open else { return };
        let Some((action, input)) = open.window.action_for(message, ui, &open.draft.editor) else {
            return;
        };
        open.is_shown = false;
        open.message = None;
        match action {
            SheetAction::Close => {}
            SheetAction::Save => match (open.save(), &open.new_land) {
                (Ok(png), Some(id)) => lands::make(id.clone(), LandArt::Atlas(png), model, jobs),
                (Ok(_), None) => model.say(Tone::Success, "Saved the sheet."),
                (Err(error), _) => {
                    open.message = Some((Tone::Error, describe_error(&error)));
                    return;
                }
            },
            _ => return open.edit(action, input),
        }
        if let Some(open) = self.open.take() {
            open.window.close(ui);
        }
        scene::focus_viewport(editor);
    }
}

impl OpenSheet {
    /// Gives the path of the picture.
    fn save(&self) -> Result<PathBuf, Error> {
        let root = project_root();
        let lock = EditLock::try_take(root)?;
        lock.apply(self.draft.prepare_save(root, self.tile_pixels)?)?;
        Ok(root.join(self.draft.png()))
    }

    fn edit(&mut self, action: SheetAction, input: Input) {
        let sheet = &mut self.draft.editor;
        let grid = sheet.setup().grid;
        // The widgets of an item that has just gone may yet send a message.
        let is_there = |item| sheet.setup().items().contains(&item);
        match (action, input) {
            (SheetAction::SetTileSize(tile_size), _) => sheet.set_grid(Grid { tile_size, ..grid }),
            (SheetAction::SetMargin, Input::Number(pixels)) => {
                let margin = pixels as u8;
                sheet.set_grid(Grid { margin, ..grid });
            }
            (SheetAction::SetSpacing, Input::Number(pixels)) => {
                let spacing = pixels as u8;
                sheet.set_grid(Grid { spacing, ..grid });
            }
            (SheetAction::PickTool(tool), _) => sheet.tool = tool,
            (SheetAction::PickLayout(layout), _) => sheet.layout = layout,
            (SheetAction::Drag(from, to), _) => {
                self.message = sheet.drag(from, to).err().map(|why| (Tone::Error, why));
            }
            (SheetAction::Select(item), _) if is_there(item) => {
                sheet.selected = Some(item);
                if let Item::Stamp(_) = item {
                    sheet.tool = Tool::Stamp;
                }
            }
            (SheetAction::Rename(item), Input::Text(name)) if is_there(item) => {
                sheet.rename(item, &name);
            }
            (SheetAction::SetOption(item), Input::Checked(is_set)) if is_there(item) => {
                sheet.set_option(item, is_set);
            }
            (SheetAction::Remove(item), _) if is_there(item) => sheet.remove(item),
            (SheetAction::Zoom(step), _) => {
                self.zoom = (self.zoom + step).clamp(-MAX_ZOOM, MAX_ZOOM);
            }
            (SheetAction::Undo, _) => {
                sheet.undo();
                self.reloads += 1;
            }
            (SheetAction::Redo, _) => {
                sheet.redo();
                self.reloads += 1;
            }
            _ => {}
        }
    }
}
