//! The panel's window: its place in the editor's layout, and its menu item.

use fyrox::{
    core::{pool::Handle, uuid::uuid},
    gui::{
        Orientation, UiNode, UserInterface,
        dock::{
            DockingManagerMessage,
            config::{
                DockingManagerLayoutDescriptor, SplitTilesDescriptor, TileContentDescriptor,
                TileDescriptor,
            },
        },
        menu::{MenuItem, MenuItemMessage},
        message::UiMessage,
        widget::WidgetBuilder,
        window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
    },
};
use fyroxed_base::{Editor, menu::create_menu_item};

/// The name under which the editor saves the window's place in its layout.
const WINDOW_NAME: &str = "DriftlandsLands";
/// The share of the editor's width that is left of the panel.
const WIDTH_LEFT_OF_PANEL: f32 = 0.73;

pub struct PanelWindow {
    window: Handle<Window>,
    menu_item: Handle<MenuItem>,
}

impl PanelWindow {
    /// Docks a window with `content` in the editor, and adds it to the View menu.
    pub fn new(editor: &mut Editor, content: Handle<UiNode>) -> Self {
        let ui = editor.engine.user_interfaces.first_mut();
        let widget = WidgetBuilder::new()
            .with_name(WINDOW_NAME)
            .with_width(380.0)
            .with_height(640.0);
        let window = WindowBuilder::new(widget)
            .with_title(WindowTitle::text("Lands"))
            .with_content(content)
            .build(&mut ui.build_ctx());
        let menu_item = create_menu_item(
            "Lands",
            uuid!("b3f1c8a2-5d47-4e09-8c61-7a2e9d40f5b3"),
            Vec::new(),
            &mut ui.build_ctx(),
        );
        ui.send(
            editor.menu.view_menu.menu,
            MenuItemMessage::AddItem(menu_item),
        );
        place_in_layout(editor, window);
        Self { window, menu_item }
    }

    /// Opens the window when its menu item is clicked.
    pub fn on_ui_message(&self, message: &UiMessage, ui: &UserInterface) {
        if let Some(MenuItemMessage::Click) = message.data_from(self.menu_item) {
            let open = WindowMessage::Open {
                alignment: WindowAlignment::None,
                modal: false,
                focus_content: false,
            };
            ui.send(self.window, open);
        }
    }
}

/// Puts `window` where the user last left it, or else at the right of the editor.
fn place_in_layout(editor: &mut Editor, window: Handle<Window>) {
    narrow_side_panels(&mut editor.default_layout);
    add_at_right(&mut editor.default_layout);

    let ui = editor.engine.user_interfaces.first();
    let manager = editor.docking_manager;
    let Some(mut saved) = editor.settings.windows.layout.clone() else {
        let default = editor.default_layout.clone();
        ui.send(manager, DockingManagerMessage::Layout(default));
        return;
    };
    if is_docked_in(&saved) {
        return;
    }
    if is_floating_in(&saved) {
        ui.send(manager, DockingManagerMessage::AddFloatingWindow(window));
    } else {
        add_at_right(&mut saved);
        editor.settings.windows.layout = Some(saved.clone());
    }
    ui.send(manager, DockingManagerMessage::Layout(saved));
}

fn is_docked_in(layout: &DockingManagerLayoutDescriptor) -> bool {
    let root = layout.root_tile_descriptor.as_ref();
    root.is_some_and(|root| root.content.has_window(WINDOW_NAME))
}

fn is_floating_in(layout: &DockingManagerLayoutDescriptor) -> bool {
    let mut windows = layout.floating_windows.iter();
    windows.any(|window| window.name.as_str() == WINDOW_NAME)
}

fn add_at_right(layout: &mut DockingManagerLayoutDescriptor) {
    let rest = layout.root_tile_descriptor.take().unwrap_or_default();
    let panel = TileDescriptor {
        content: TileContentDescriptor::Window(WINDOW_NAME.into()),
    };
    let split = SplitTilesDescriptor {
        splitter: WIDTH_LEFT_OF_PANEL,
        orientation: Orientation::Horizontal,
        children: [Box::new(rest), Box::new(panel)],
    };
    layout.root_tile_descriptor = Some(TileDescriptor {
        content: TileContentDescriptor::SplitTiles(split),
    });
}

/// Narrows the stock layout's World Viewer and Inspector, so that the viewport keeps its width.
fn narrow_side_panels(layout: &mut DockingManagerLayoutDescriptor) {
    let mut tile = layout.root_tile_descriptor.as_mut();
    // Walk down three nested splits. Each step moves a splitter, and enters one of its two sides.
    for (splitter, side) in [(0.8, 0), (0.17, 1), (0.7, 0)] {
        let Some(current) = tile else {
            return;
        };
        let TileContentDescriptor::SplitTiles(split) = &mut current.content else {
            return;
        };
        split.splitter = splitter;
        tile = Some(&mut split.children[side]);
    }
}
