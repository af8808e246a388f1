//! The menu's own user interface: at most one page, and the overlay.

use super::{
    Style,
    page::{Action, Line, Page},
    page_view::{PANEL_EDGE, PageView},
    widgets::{self, Widget},
};
use crate::{Driftlands, overlay::Overlay};
use driftlands_rules::Game;
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    gui::{
        UiContainer, UserInterface,
        button::ButtonMessage,
        copypasta::ClipboardProvider,
        grid::{Column, GridBuilder, Row},
        message::UiMessage,
        widget::{WidgetBuilder, WidgetMessage},
    },
    keyboard::KeyCode,
    plugin::PluginContext,
};

/// Shows one page at a time, and turns its clicks and keys into [`Action`]s.
#[derive(Debug)]
pub struct Screens {
    pub style: Style,
    pub overlay: Overlay,
    ui: Handle<UserInterface>,
    root: Widget,
    /// The parent of the page.
    page_layer: Widget,
    view: Option<PageView>,
    /// What takes the place of `view` in the next update. `Some(None)` closes it.
    next: Option<Option<Page>>,
}

impl Screens {
    /// Adds a user interface to the engine.
    pub fn new(interfaces: &mut UiContainer, style: Style) -> Self {
        // Fyrox gives it the size of the window.
        let mut ui = UserInterface::new(Vector2::new(1280.0, 720.0));
        ui.default_font = style.load_font();
        let ctx = &mut ui.build_ctx();
        let overlay = Overlay::new(ctx, &style);
        let page_layer = GridBuilder::new(WidgetBuilder::new())
            .add_row(Row::stretch())
            .add_column(Column::stretch())
            .build(ctx)
            .to_base();
        let [status, debug, notices] = overlay.roots();
        let root = widgets::screen(ctx, [status, debug, page_layer, notices]);
        Self {
            style,
            overlay,
            ui: interfaces.add(ui),
            root,
            page_layer,
            view: None,
            next: None,
        }
    }

    /// Shows `page`, or none, from the next update on.
    pub fn show(&mut self, page: Option<Page>) {
        self.next = Some(page);
    }

    /// Changes the message under the page's title, and keeps what has been typed.
    pub fn say(&mut self, message: Line) {
        match (&mut self.next, &mut self.view) {
            (Some(Some(page)), _) | (None, Some(PageView { page, .. })) => page.message = message,
            _ => {}
        }
    }

    pub fn has_page(&self) -> bool {
        match &self.next {
            Some(page) => page.is_some(),
            None => self.view.is_some(),
        }
    }

    /// The page that takes input. One that is about to be replaced takes none.
    fn live_view(&self) -> Option<&PageView> {
        self.view.as_ref().filter(|_| self.next.is_none())
    }

    /// Follows the focus, and says what to do if `message` is a click on one of the page's buttons.
    pub fn handle_message(
        &mut self,
        message: &UiMessage,
        ui: Handle<UserInterface>,
    ) -> Option<Action> {
        if ui != self.ui {
            return None;
        }
        if let Some(WidgetMessage::Focus) = message.data_from(message.destination()) {
            self.view.as_mut()?.focused = message.destination();
        }
        let Some(ButtonMessage::Click) = message.data_from(message.destination()) else {
            return None;
        };
        self.live_view()?.action_of(message.destination())
    }

    /// What Enter or Escape asks of the page in this frame. Tab moves the focus.
    pub fn key_action(&self, context: &PluginContext) -> Option<Action> {
        let view = self.live_view()?;
        let ui = &context.user_interfaces[self.ui];
        let is_pressed = |key| context.input_state.is_key_pressed(key);
        if is_pressed(KeyCode::Tab) {
            view.focus_next(ui);
        }
        if is_pressed(KeyCode::Escape) {
            view.page.on_escape.clone()
        } else if is_pressed(KeyCode::Enter) || is_pressed(KeyCode::NumpadEnter) {
            view.enter_action(ui)
        } else {
            None
        }
    }

    /// What the page's fields hold.
    pub fn typed(&self, context: &PluginContext) -> Vec<String> {
        let ui = &context.user_interfaces[self.ui];
        self.view.as_ref().map_or(Vec::new(), |view| view.typed(ui))
    }

    pub fn fill_fields(&self, context: &PluginContext, texts: [String; 2]) {
        if let Some(view) = &self.view {
            view.fill_fields(&context.user_interfaces[self.ui], texts);
        }
    }

    pub fn paste(&self, context: &PluginContext) -> Option<String> {
        let mut clipboard = context.user_interfaces[self.ui].clipboard_mut()?;
        clipboard.get_contents().ok()
    }

    /// Puts `text` on the clipboard, and says whether there is one.
    pub fn copy(&self, context: &PluginContext, text: &str) -> bool {
        let clipboard = context.user_interfaces[self.ui].clipboard_mut();
        clipboard.is_some_and(|mut clipboard| clipboard.set_contents(text.to_owned()).is_ok())
    }

    /// Call it last in every frame. `playing` is the session, if one is running.
    pub fn update<G: Game>(
        &mut self,
        context: &mut PluginContext,
        playing: Option<&Driftlands<G>>,
    ) {
        let ui = &mut context.user_interfaces[self.ui];
        let size = ui.screen_size() / widgets::fit_to_window(ui, self.root);
        if let Some(page) = self.next.take() {
            self.turn_to(ui, page);
        }
        if let Some(view) = &mut self.view {
            view.update(ui, size.y, &self.style);
        }
        let covered = self.view.as_ref().map(|_| PANEL_EDGE);
        self.overlay.place(ui, size, covered);
        self.overlay.update(context, self.ui, playing, &self.style);
    }

    fn turn_to(&mut self, ui: &mut UserInterface, page: Option<Page>) {
        if let Some(mut old) = self.view.take() {
            // Keeping the widgets keeps the scroll, the focus and a click that is half done.
            if page
                .as_ref()
                .is_some_and(|page| page.has_shape_of(&old.page))
            {
                old.page = page.unwrap_or_default();
                self.view = Some(old);
                return;
            }
            ui.send(old.root, WidgetMessage::Remove);
        }
        let Some(page) = page else { return };
        let view = PageView::new(&mut ui.build_ctx(), page, &self.style);
        ui.link_nodes(view.root, self.page_layer, false);
        // The list is fitted to what has been measured, and must be right in its first frame.
        ui.update_layout(ui.screen_size());
        if !view.page.fields.is_empty() {
            view.focus_next(ui);
        }
        self.view = Some(view);
    }
}
