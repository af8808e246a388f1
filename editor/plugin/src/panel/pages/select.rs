//! The Select tool's row of the Paint page.

use crate::{
    model::Action,
    paint::{
        PaintAction, PaintModel, Tool,
        select::{SelectAction, SelectModel},
    },
    panel::form::{Form, Widget},
};

pub fn tools(form: &mut Form, paint: &PaintModel) -> Widget {
    let choose = Action::Paint(PaintAction::Choose(Tool::Select));
    let mut buttons = vec![form.choice("Select", paint.tool == Some(Tool::Select), choose)];
    for (label, action, is_enabled) in [
        ("Copy", SelectAction::Copy, paint.select.has_selection),
        ("Paste", SelectAction::Paste, paint.select.has_copy),
        ("Delete", SelectAction::Delete, paint.select.has_selection),
    ] {
        let action = Action::Paint(PaintAction::Select(action));
        buttons.push(form.button_if(is_enabled, label, action));
    }
    form.even_row(&buttons)
}

pub fn hint(select: SelectModel) -> &'static str {
    if select.is_pasting {
        "Click where it goes. Esc cancels."
    } else if select.has_selection {
        "Drag it to move it. Esc lets it go."
    } else {
        "Drag a rectangle, or click a stamp or an object."
    }
}
