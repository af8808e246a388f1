//! The page that asks for a host's address and join code.

use super::{
    menu,
    page::{MenuAction, MenuButton, Page},
    palette,
    widgets::{self, Widget},
};
use crate::start_mode::{StartMode, split_invitation};
use driftlands::net::Invitation;
use fyrox::{
    core::{color::Color, pool::Handle},
    gui::{
        BuildContext, Thickness, UserInterface, VerticalAlignment,
        copypasta::ClipboardProvider,
        text::TextMessage,
        text_box::{EmptyTextPlaceholder, TextBox, TextBoxBuilder},
        widget::{WidgetBuilder, WidgetMessage},
    },
};

/// Builds the page, and the form through which to read and fill its fields.
pub fn build(ctx: &mut BuildContext) -> (Page, JoinForm) {
    let form = JoinForm {
        subtitle: menu::subtitle(ctx, "Paste your host's invitation, or type it in."),
        address: field(ctx),
        code: field(ctx),
    };
    let rows = [
        form.subtitle,
        field_label(ctx, "Invitation, or address such as 192.168.1.20"),
        form.address.to_base(),
        field_label(ctx, "Join code"),
        form.code.to_base(),
    ];
    // The address and the code are filled in when the button is pressed.
    let join = StartMode::Join {
        address: String::new(),
        code: None,
    };
    let buttons = vec![
        MenuButton::new(ctx, "Join", MenuAction::Start(join)),
        MenuButton::new(ctx, "Paste an invitation", MenuAction::PasteInvitation),
        MenuButton::new(ctx, "Back", MenuAction::ShowMenu),
    ];
    (menu::layout(ctx, "Join", &rows, buttons), form)
}

fn field(ctx: &mut BuildContext) -> Handle<TextBox> {
    let widget = WidgetBuilder::new()
        .with_height(36.0)
        .with_margin(Thickness::bottom(8.0))
        .with_foreground(widgets::brush(palette::TEXT))
        .with_background(widgets::brush(Color::opaque(30, 44, 78)));
    TextBoxBuilder::new(widget)
        .with_font_size(17.0.into())
        .with_empty_text_placeholder(EmptyTextPlaceholder::None)
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .build(ctx)
}

fn field_label(ctx: &mut BuildContext, label: &str) -> Widget {
    let widget = WidgetBuilder::new().with_margin(Thickness::bottom(4.0));
    widgets::text(ctx, widget, label, 15.0, palette::TEXT)
}

/// The join page's two fields, and the line above them where errors appear.
#[derive(Debug)]
pub struct JoinForm {
    subtitle: Widget,
    address: Handle<TextBox>,
    code: Handle<TextBox>,
}

impl JoinForm {
    /// Puts the cursor in the first field. Call it when the page opens.
    pub fn focus_address(&self, ui: &UserInterface) {
        ui.send(self.address, WidgetMessage::Focus);
    }

    /// Moves the cursor from one field to the other. Call it when Tab is pressed.
    pub fn focus_other_field(&self, ui: &UserInterface) {
        if ui[self.address].has_focus {
            ui.send(self.code, WidgetMessage::Focus);
        } else {
            self.focus_address(ui);
        }
    }

    /// Fills both fields from the clipboard, or says on the page that it cannot.
    pub fn paste_invitation(&self, ui: &UserInterface) {
        let pasted = clipboard_text(ui).unwrap_or_default();
        if let Some(Invitation { address, code, .. }) = Invitation::find(&pasted) {
            ui.send(self.address, TextMessage::Text(address));
            ui.send(self.code, TextMessage::Text(code.to_string()));
        } else {
            self.show_error(ui, "The clipboard holds no address and code.");
        }
    }

    /// The session to join. If a field is empty, it says so on the page and returns `None`.
    pub fn submit(&self, ui: &UserInterface) -> Option<StartMode> {
        // A whole invitation may have been pasted into either field.
        let typed = format!("{} {}", ui[self.address].text(), ui[self.code].text());
        if let (address, code @ Some(_)) = split_invitation(&typed) {
            return Some(StartMode::Join { address, code });
        }
        self.show_error(ui, "Both the address and the code are needed.");
        None
    }

    fn show_error(&self, ui: &UserInterface, message: &str) {
        ui.send(self.subtitle, TextMessage::Text(message.to_owned()));
    }
}

fn clipboard_text(ui: &UserInterface) -> Option<String> {
    ui.clipboard_mut()?.get_contents().ok()
}
