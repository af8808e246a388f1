//! Works the window of Fyrox's tile palette. The editor keeps that private, so this goes through
//! its widgets.

use fyrox::{
    core::{algebra::Vector2, pool::Handle, reflect::GetField},
    graph::SceneGraph,
    gui::{
        UiNode, UserInterface,
        dock::{Tile, TileMessage},
        grid::{GridMessage, Row},
        widget::{WidgetBuilder, WidgetMessage},
        window::Window,
    },
    scene::tilemap::{TileBook, TilePaletteStage},
};
use fyroxed_base::{
    Editor,
    asset::item::AssetItemBuilder,
    plugins::tilemap::palette::{PaletteMessage, PaletteWidget},
};

/// A layout that is saved with a nameless window in it docks some other window in its place.
const WINDOW_NAME: &str = "DriftlandsTilePalette";
const INSPECTOR_NAME: &str = "Inspector";
/// The side of a tile in the palette at a zoom of 1.
const TILE_SIDE_PIXELS: f32 = 32.0;
const MAX_ZOOM: f32 = 2.0;
const MARGIN_PIXELS: f32 = 4.0;
const PAGES_HEIGHT_PIXELS: f32 = 72.0;

pub struct PaletteWindow {
    window: Handle<Window>,
    pages: Handle<PaletteWidget>,
    tiles: Handle<PaletteWidget>,
    /// What was last fitted. Until that changes, the user's own zoom is left alone.
    fitted: Option<View>,
}

#[derive(PartialEq)]
struct View {
    book: TileBook,
    page: Vector2<i32>,
    size: Vector2<f32>,
}

impl PaletteWindow {
    /// Finds the palette, and makes it a tab beside the Inspector if that is docked.
    pub fn find_and_dock(ui: &mut UserInterface) -> Option<Self> {
        let pages = find_palette_widget(ui, TilePaletteStage::Pages)?;
        let tiles = find_palette_widget(ui, TilePaletteStage::Tiles)?;
        let (window, _) = ui.find_component_up::<Window>(tiles.to_base::<UiNode>())?;
        let window: Handle<Window> = window.to_variant();
        ui[window].set_name(WINDOW_NAME);
        set_field(&mut ui[window], "tab_label", String::from("Tiles"));

        if let Some(inspector) = find_inspector(ui)
            && let Some(dock) = dock_of(ui, inspector)
            && !dock.content.contains_window(window)
        {
            let content = dock.content.clone().plus_window(window).with_active(window);
            ui.send(dock.handle(), TileMessage::Content(content));
        }
        Some(Self {
            window,
            pages,
            tiles,
            fitted: None,
        })
    }

    pub fn is_open(&self, ui: &UserInterface) -> bool {
        ui.is_valid_handle(self.window)
    }

    pub fn bring_to_front(&self, ui: &UserInterface) {
        self.show_tab(self.window, ui);
    }

    pub fn bring_inspector_to_front(&self, ui: &UserInterface) {
        if let Some(inspector) = find_inspector(ui) {
            self.show_tab(inspector, ui);
        }
    }

    /// Shows `tab`, if it is among the tabs that the palette is one of.
    fn show_tab(&self, tab: Handle<Window>, ui: &UserInterface) {
        if let Some(dock) = dock_of(ui, self.window) {
            let content = dock.content.clone().with_active(tab);
            if content != dock.content {
                ui.send(dock.handle(), TileMessage::Content(content));
            }
        }
    }

    /// Empties the brush at once, and shows `book` from the next tick.
    pub fn show(&self, book: &TileBook, editor: &mut Editor) {
        let resources = &editor.engine.resource_manager;
        let ui = editor.engine.user_interfaces.first_mut();
        let mut brush = ui[self.tiles].state.lock_mut("another tile set");
        brush.clear_selection();
        brush.update_stamp(None, book.get_tile_set(), |_| None);
        drop(brush);

        // The window takes another file only as an asset that is dropped on it.
        if let Some(path) = book.path(resources).filter(|path| path.exists()) {
            let item = AssetItemBuilder::new(WidgetBuilder::new().with_visibility(false))
                .with_path(path)
                .build(
                    resources.clone(),
                    editor.message_sender.clone(),
                    &mut ui.build_ctx(),
                );
            ui.send(ui[self.window].content, WidgetMessage::Drop(item.to_base()));
            ui.send(item, WidgetMessage::Remove);
            return;
        }
        for widget in [self.pages, self.tiles] {
            let source = book.clone();
            let page = Some(Vector2::zeros());
            ui.send(widget, PaletteMessage::SetPage { source, page });
        }
    }

    /// Puts the tile at `position` of the sheet on the brush.
    pub fn choose(&self, position: Vector2<i32>, ui: &UserInterface) {
        ui.send(self.tiles, PaletteMessage::SelectOne(position));
    }

    /// Zooms to the whole sheet, if the sheet or the room for it has changed.
    pub fn fit_sheet(&mut self, ui: &mut UserInterface) {
        let widget = &ui[self.tiles];
        let Some(page) = widget.page else {
            return;
        };
        let view = View {
            book: widget.content.clone(),
            page,
            size: widget.actual_local_size(),
        };
        if self.fitted.as_ref() == Some(&view) || !is_loaded(&view.book) {
            return;
        }
        self.size_list_of_pages(&view.book, ui);
        let room = view.size.add_scalar(-2.0 * MARGIN_PIXELS);
        if let Some(bounds) = *view.book.tiles_bounds(TilePaletteStage::Tiles, page)
            && room.min() > 0.0
        {
            let sheet = bounds.size.cast::<f32>() * TILE_SIDE_PIXELS;
            let centre = bounds.position.cast::<f32>() * TILE_SIDE_PIXELS + sheet / 2.0;
            let zoom = room.component_div(&sheet).min().min(MAX_ZOOM);
            let widget = &mut ui[self.tiles];
            set_field(widget, "zoom", zoom);
            set_field(
                widget,
                "view_position",
                Vector2::new(-centre.x, centre.y) * zoom,
            );
            widget.invalidate_visual();
        }
        self.fitted = Some(view);
    }

    /// Gives the sheet the room of the list of pages, unless there is a page to change to.
    fn size_list_of_pages(&self, book: &TileBook, ui: &UserInterface) {
        let has_choice = book.get_all_page_positions() != [Vector2::<i32>::zeros()];
        let height = if has_choice { PAGES_HEIGHT_PIXELS } else { 0.0 };
        let rows = vec![
            Row::auto(),
            Row::auto(),
            Row::strict(height),
            Row::stretch(),
        ];
        ui.send(ui[self.window].content, GridMessage::Rows(rows));
        ui.send(
            ui[self.pages].parent(),
            WidgetMessage::Visibility(has_choice),
        );
    }
}

/// The tile set editor has such widgets too, but those are editable.
fn find_palette_widget(
    ui: &UserInterface,
    stage: TilePaletteStage,
) -> Option<Handle<PaletteWidget>> {
    let mut is_wanted = |node: &UiNode| {
        node.cast::<PaletteWidget>()
            .is_some_and(|widget| widget.kind == stage && !widget.editable)
    };
    let (handle, _) = ui.find(ui.root(), &mut is_wanted)?;
    Some(handle.to_variant())
}

fn find_inspector(ui: &UserInterface) -> Option<Handle<Window>> {
    let mut is_wanted =
        |node: &UiNode| node.cast::<Window>().is_some() && node.name() == INSPECTOR_NAME;
    let (handle, _) = ui.find(ui.root(), &mut is_wanted)?;
    Some(handle.to_variant())
}

/// The part of the editor's layout that `window` is docked in.
fn dock_of(ui: &UserInterface, window: Handle<Window>) -> Option<&Tile> {
    let dock = ui.try_get_of_type::<Tile>(ui[window].parent()).ok()?;
    dock.content.contains_window(window).then_some(dock)
}

fn is_loaded(book: &TileBook) -> bool {
    match book {
        TileBook::Empty => false,
        TileBook::TileSet(tile_set) => tile_set.is_ok(),
        TileBook::Brush(brush) => brush.is_ok(),
    }
}

/// Sets a private field of a widget, by reflection.
fn set_field<T: Clone + 'static>(widget: &mut impl GetField, name: &str, value: T) {
    widget.get_field_mut::<T>(name, &mut |field| {
        if let Some(field) = field {
            field.clone_from(&value);
        }
    });
}
