//! A part of the panel whose widgets are built again whenever what it shows changes.

use super::form::{Form, Widget};
use crate::model::{Action, Input, MapAction};
use fyrox::graph::SceneGraph;
use fyrox::gui::{
    Thickness, UserInterface,
    button::{Button, ButtonMessage},
    check_box::{CheckBox, CheckBoxMessage},
    message::{KeyCode, MouseButton, UiMessage},
    numeric::NumericUpDownMessage,
    stack_panel::StackPanelBuilder,
    text::TextMessage,
    widget::{WidgetBuilder, WidgetMessage},
};
use std::{collections::HashMap, fmt::Debug};

/// A column of widgets, and the action of each.
pub struct Section {
    pub widget: Widget,
    /// The `Debug` text of the key that the children were built for.
    shown_key: Option<String>,
    children: Vec<Widget>,
    actions: HashMap<Widget, Action>,
}

impl Section {
    pub fn new(ui: &mut UserInterface) -> Self {
        let widget = WidgetBuilder::new().with_margin(Thickness::bottom(4.0));
        let column = StackPanelBuilder::new(widget).build(&mut ui.build_ctx());
        Self {
            widget: column.to_base(),
            shown_key: None,
            children: Vec::new(),
            actions: HashMap::new(),
        }
    }

    /// Replaces the children with those that `build` returns, unless `key` is the same as last time.
    ///
    /// Put in `key` every value whose change should rebuild the widgets. While it stays the same,
    /// they keep their focus and state.
    pub fn show(
        &mut self,
        ui: &mut UserInterface,
        key: impl Debug,
        build: impl FnOnce(&mut Form) -> Vec<Widget>,
    ) {
        let key = Some(format!("{key:?}"));
        if self.shown_key == key {
            return;
        }
        self.shown_key = key;

        let mut form = Form::new(ui.build_ctx());
        let new_children = build(&mut form);
        let focus = form.focus;
        self.actions = form.actions;

        // Not by messages, which would leave the old widgets to take clicks for one more tick.
        for &child in &self.children {
            ui.remove_node(child);
        }
        for &child in &new_children {
            ui.link_nodes(child, self.widget, false);
        }
        self.children = new_children;
        if let Some(widget) = focus {
            ui.send(widget, WidgetMessage::Focus);
        }
    }

    /// Whether the mouse is held down on one of its buttons or check boxes.
    pub fn is_pressed(&self, ui: &UserInterface) -> bool {
        let mut widget = ui.captured_node();
        while let Ok(node) = ui.try_get_node(widget) {
            if self.actions.contains_key(&widget) {
                return node.cast::<Button>().is_some() || node.cast::<CheckBox>().is_some();
            }
            widget = node.parent();
        }
        false
    }

    /// What the user asked for, if `message` is their input to one of this section's widgets.
    pub fn action_for(&self, message: &UiMessage) -> Option<(Action, Input)> {
        let action = self.actions.get(&message.destination())?;
        let input = read_input(message, action)?;
        Some((action.clone(), input))
    }
}

/// The user's input in `message`, which is for a widget that has `action`.
fn read_input(message: &UiMessage, action: &Action) -> Option<Input> {
    let widget = message.destination();
    if let Some(ButtonMessage::Click) = message.data_from(widget) {
        return Some(Input::Press);
    }
    if *action == Action::Map(MapAction::PickGround)
        && let Some(WidgetMessage::MouseDown { button, .. }) = message.data()
    {
        return (*button == MouseButton::Left).then_some(Input::Press);
    }
    // A field of the prompt submits on Enter, and not when its text changes.
    if *action == Action::SubmitPrompt {
        return match message.data() {
            Some(WidgetMessage::KeyDown(KeyCode::Enter | KeyCode::NumpadEnter)) => {
                Some(Input::Press)
            }
            _ => None,
        };
    }
    if let Some(&CheckBoxMessage::Check(Some(checked))) = message.data_from(widget) {
        return Some(Input::Checked(checked));
    }
    if let Some(&NumericUpDownMessage::Value(value)) = message.data_from(widget) {
        return Some(Input::Number(value));
    }
    if let Some(TextMessage::Text(text)) = message.data_from(widget) {
        return Some(Input::Text(text.clone()));
    }
    None
}
