//! Makes the panel's number fields take what is typed, however slow the frames are.
//!
//! Fyrox judges each key by the modifiers that are held at the end of its frame. A quick Ctrl+A then
//! types an `a`, and the field drops the number that follows. So a click selects the whole number,
//! and the field takes only digits.

use super::form::Widget;
use fyrox::{
    core::parking_lot::Mutex,
    graph::SceneGraph,
    gui::{
        UserInterface,
        message::{KeyCode, UiMessage},
        numeric::NumericUpDown,
        text_box::{SelectionRange, TextBox},
        widget::WidgetMessage,
    },
};
use std::sync::Arc;

/// It acts at once, since a message of its own would come after the keys that are waiting.
pub fn on_ui_message(message: &UiMessage, panel: Widget, ui: &mut UserInterface) {
    let widget = message.destination();
    let begins_again = matches!(
        message.data(),
        Some(
            WidgetMessage::Focus
                | WidgetMessage::MouseUp { .. }
                | WidgetMessage::KeyDown(KeyCode::KeyA)
        )
    );
    if !begins_again || !is_in_number_field(widget, panel, ui) {
        return;
    }
    if let Ok(field) = ui.try_get_mut_of_type::<TextBox>(widget) {
        field.filter = Some(Arc::new(Mutex::new(|typed: char| typed.is_ascii_digit())));
        let all = SelectionRange {
            begin: Default::default(),
            end: field.end_position(),
        };
        field.selection_range.set_value_and_mark_modified(Some(all));
        field.invalidate_visual();
    }
}

fn is_in_number_field(mut widget: Widget, panel: Widget, ui: &UserInterface) -> bool {
    while let Ok(node) = ui.try_get_node(widget) {
        if node.cast::<NumericUpDown<u32>>().is_some() {
            return ui[panel].has_descendant(widget, ui);
        }
        widget = node.parent();
    }
    false
}
