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

const NAME: &str = "DriftlandsLands";
/// The part of the editor's width that the panel leaves to the rest.
const REST: f32 = 0.76;

pub struct Dock {
    window: Handle<Window>,
    menu_item: Handle<MenuItem>,
}

impl Dock {
    pub fn new(editor: &mut Editor, content: Handle<UiNode>) -> Self {
        let ui = editor.engine.user_interfaces.first_mut();
        let window = WindowBuilder::new(
            WidgetBuilder::new()
                .with_name(NAME)
                .with_width(380.0)
                .with_height(640.0),
        );
        let window = window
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

        make_room(&mut editor.default_layout);
        add_at_right(&mut editor.default_layout);
        match editor.settings.windows.layout.clone() {
            Some(saved)
                if saved
                    .root_tile_descriptor
                    .as_ref()
                    .is_some_and(|root| root.content.has_window(NAME)) => {}
            Some(saved)
                if saved
                    .floating_windows
                    .iter()
                    .any(|floating| floating.name.as_str() == NAME) =>
            {
                ui.send(
                    editor.docking_manager,
                    DockingManagerMessage::AddFloatingWindow(window),
                );
                ui.send(editor.docking_manager, DockingManagerMessage::Layout(saved));
            }
            Some(mut saved) => {
                add_at_right(&mut saved);
                ui.send(
                    editor.docking_manager,
                    DockingManagerMessage::Layout(saved.clone()),
                );
                editor.settings.windows.layout = Some(saved);
            }
            None => ui.send(
                editor.docking_manager,
                DockingManagerMessage::Layout(editor.default_layout.clone()),
            ),
        }
        Self { window, menu_item }
    }

    pub fn handle(&self, message: &UiMessage, ui: &UserInterface) {
        if let Some(MenuItemMessage::Click) = message.data_from(self.menu_item) {
            ui.send(
                self.window,
                WindowMessage::Open {
                    alignment: WindowAlignment::None,
                    modal: false,
                    focus_content: false,
                },
            );
        }
    }
}

fn add_at_right(layout: &mut DockingManagerLayoutDescriptor) {
    let panel = TileDescriptor {
        content: TileContentDescriptor::Window(NAME.into()),
    };
    let children = [
        layout.root_tile_descriptor.take().unwrap_or_default(),
        panel,
    ]
    .map(Box::new);
    let split = SplitTilesDescriptor {
        splitter: REST,
        orientation: Orientation::Horizontal,
        children,
    };
    layout.root_tile_descriptor = Some(TileDescriptor {
        content: TileContentDescriptor::SplitTiles(split),
    });
}

/// Narrows the stock layout's World Viewer and Inspector, so that the viewport does not pay for the panel.
fn make_room(layout: &mut DockingManagerLayoutDescriptor) {
    let mut tile = layout.root_tile_descriptor.as_mut();
    for (splitter, next) in [(0.8, 0), (0.17, 1), (0.7, 0)] {
        let Some(TileDescriptor {
            content: TileContentDescriptor::SplitTiles(split),
        }) = tile
        else {
            return;
        };
        split.splitter = splitter;
        tile = Some(&mut split.children[next]);
    }
}
