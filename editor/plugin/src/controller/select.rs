//! The Select tool's mouse and keys: what is selected, what is copied, and the drag under way.

use crate::{
    model::{Model, Tab, Tone},
    overlay::Drawing,
    paint::{
        LandBefore, Tool,
        select::{Clipboard, Rework, SelectAction, SelectModel, Selected},
        with_markers,
    },
    pointer::PointerEvent,
    scene,
};
use driftlands::rules::{Cell, Point};
use driftlands_terrain::grid::Area;
use fyrox::gui::{
    key::HotKey,
    message::{KeyCode, UiMessage},
    widget::WidgetMessage,
};
use fyroxed_base::{Editor, command::Command};
use std::mem;

/// No island reaches this far from its origin, in cells.
const MAX_DISTANCE: f32 = 1024.0;
const NO_ROOM: &str = "It has no room there. A stamp needs free land, and no jetty, under it.";

/// Gives the current land, just before an edit.
pub type Before<'a> = &'a dyn Fn(&Model, &Editor) -> Option<LandBefore>;

#[derive(Default)]
pub struct Selector {
    selected: Selected,
    clipboard: Option<Clipboard>,
    gesture: Gesture,
    /// The cell under the mouse.
    hovered: Cell,
    /// A move that shows in the scene while the mouse is down.
    preview: Option<Rework>,
    /// The offset that was last tried, and whether it had room.
    tried: Option<(Cell, bool)>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Gesture {
    #[default]
    None,
    /// A rectangle is being drawn from this cell.
    Framing(Cell),
    /// The selection was taken hold of at this cell.
    Moving(Cell),
    Pasting,
}

impl Selector {
    pub fn model(&self) -> SelectModel {
        SelectModel {
            has_selection: !self.selected.is_empty(),
            has_copy: self.clipboard.is_some(),
            is_pasting: self.gesture == Gesture::Pasting,
        }
    }

    /// What the key in `message` asks of this tool. The editor then leaves that key alone: its own
    /// Delete would remove the layer that is selected.
    pub fn take_key(
        &self,
        message: &UiMessage,
        model: &Model,
        editor: &Editor,
    ) -> Option<SelectAction> {
        let &WidgetMessage::KeyDown(code) = message.data()? else {
            return None;
        };
        if message.handled() || model.tab != Tab::Paint || model.island.is_none() {
            return None;
        }
        let modifiers = editor.engine.user_interfaces.first().keyboard_modifiers();
        let keys = &editor.settings.key_bindings;
        let action = match (HotKey::Some { code, modifiers }) {
            key if key == keys.copy_selection => SelectAction::Copy,
            key if key == keys.paste => SelectAction::Paste,
            key if key == keys.remove_selection => SelectAction::Delete,
            key if key == HotKey::ctrl_key(KeyCode::KeyX) => SelectAction::Cut,
            _ if code == KeyCode::Escape => SelectAction::Deselect,
            _ => return None,
        };
        // Opening another land puts the tool down, and the copy must still paste there.
        let pastes = action == SelectAction::Paste
            && self.clipboard.is_some()
            && scene::current(editor)?.clipboard.is_empty();
        if model.paint.tool != Some(Tool::Select) && !pastes {
            return None;
        }
        message.set_handled(true);
        Some(action)
    }

    pub fn perform(
        &mut self,
        action: SelectAction,
        before: Before,
        model: &mut Model,
        editor: &Editor,
    ) {
        self.end_gesture();
        match action {
            SelectAction::Deselect => self.deselect(),
            SelectAction::Paste if self.clipboard.is_some() => {
                self.deselect();
                self.gesture = Gesture::Pasting;
            }
            SelectAction::Paste => {}
            _ if self.selected.is_empty() => {}
            SelectAction::Copy => self.copy(model, editor),
            SelectAction::Cut => {
                self.copy(model, editor);
                self.delete("Cut", before, model, editor);
            }
            SelectAction::Delete => self.delete("Delete", before, model, editor),
        }
    }

    pub fn deselect(&mut self) {
        self.end_gesture();
        self.selected = Selected::default();
    }

    pub fn on_pointer_event(
        &mut self,
        event: PointerEvent,
        before: Before,
        model: &mut Model,
        editor: &mut Editor,
    ) {
        if let PointerEvent::Pressed(point) | PointerEvent::Moved(point) = event {
            let near = |value: f32| value.clamp(-MAX_DISTANCE, MAX_DISTANCE);
            self.hovered = Point::new(near(point.x), near(point.y)).cell();
        }
        let cell = self.hovered;
        match (event, self.gesture) {
            (PointerEvent::Pressed(_), Gesture::Pasting) => self.paste(before, model, editor),
            (PointerEvent::Pressed(_), _) => {
                self.end_gesture();
                self.gesture = Gesture::Framing(cell);
                if self.selected.contains(cell) {
                    self.gesture = Gesture::Moving(cell);
                }
            }
            (PointerEvent::Moved(_), _) | (_, Gesture::None | Gesture::Pasting) => {}
            (_, Gesture::Moving(from)) if from != cell => {
                self.end_gesture();
                self.move_by(cell - from, before, model, editor);
            }
            (_, Gesture::Framing(from) | Gesture::Moving(from)) => {
                self.end_gesture();
                self.select(between(from, cell), model, editor);
            }
        }
    }

    /// Tries the move or the paste under way where the mouse is, and gives the frames to show.
    pub fn follow_mouse(&mut self, model: &mut Model, editor: &Editor) -> Drawing {
        let (selected, offset) = match (self.gesture, &self.clipboard) {
            (Gesture::Framing(from), _) => {
                return Drawing::of_frames(&[between(from, self.hovered)], true);
            }
            (Gesture::Moving(from), _) => (&self.selected, self.hovered - from),
            (Gesture::Pasting, Some(copy)) => (&copy.selected, self.offset_of(copy)),
            _ => return Drawing::of_frames(&self.selected.frames(), true),
        };
        let frames = Vec::from_iter(selected.frames().iter().map(|it| it.moved(offset)));
        let has_room = match self.tried {
            Some((tried, has_room)) if tried == offset => has_room,
            _ => self.try_offset(offset, model, editor),
        };
        self.tried = Some((offset, has_room));
        Drawing::of_frames(&frames, has_room)
    }

    /// Returns whether there is room. Only a move stays in view: while a paste follows the mouse,
    /// the scene may be saved.
    fn try_offset(&mut self, offset: Cell, model: &mut Model, editor: &Editor) -> bool {
        self.discard_preview();
        let Some(mut rework) = begin(model, editor) else {
            return false;
        };
        if let (Gesture::Pasting, Some(copy)) = (self.gesture, &self.clipboard) {
            let has_room = rework.paste_tiles(copy, offset).is_some();
            rework.discard();
            return has_room;
        }
        if offset != Cell::default() && rework.move_by(editor, &self.selected, offset).is_none() {
            rework.discard();
            return false;
        }
        self.preview = Some(rework);
        true
    }

    fn discard_preview(&mut self) {
        if let Some(preview) = self.preview.take() {
            preview.discard();
        }
    }

    fn end_gesture(&mut self) {
        self.discard_preview();
        self.gesture = Gesture::None;
        self.tried = None;
    }

    /// The offset that puts the middle of `copy` under the mouse.
    fn offset_of(&self, copy: &Clipboard) -> Cell {
        let frames = copy.selected.frames();
        let middle = |it: &Area| it.low + Cell::new(it.width() / 2, it.height() / 2);
        self.hovered - frames.first().map(middle).unwrap_or_default()
    }

    fn select(&mut self, area: Area, model: &mut Model, editor: &Editor) {
        let Some(mut rework) = begin(model, editor) else {
            return;
        };
        self.selected = if area.low == area.high {
            rework.select_at(editor, area.low)
        } else {
            rework.select_area(editor, area)
        };
    }

    fn copy(&mut self, model: &mut Model, editor: &Editor) {
        if let Some(mut rework) = begin(model, editor) {
            self.clipboard = Some(rework.copy(editor, &self.selected));
            model.say(Tone::Success, "Copied. Paste it here, or in another land.");
        }
    }

    fn delete(&mut self, verb: &str, before: Before, model: &mut Model, editor: &Editor) {
        if let Some(mut rework) = begin(model, editor) {
            let land = before(model, editor);
            rework.delete(editor, &mem::take(&mut self.selected), verb);
            send(rework, land, editor);
        }
    }

    fn move_by(&mut self, offset: Cell, before: Before, model: &mut Model, editor: &Editor) {
        if let Some(mut rework) = begin(model, editor) {
            let land = before(model, editor);
            let moved = rework.move_by(editor, &self.selected, offset);
            self.put_down(moved, "Moved.", (rework, land), model, editor);
        }
    }

    fn paste(&mut self, before: Before, model: &mut Model, editor: &mut Editor) {
        if let Some(copy) = &self.clipboard
            && let Some(mut rework) = begin(model, editor)
        {
            let land = before(model, editor);
            let pasted = rework.paste(editor, copy, self.offset_of(copy));
            self.put_down(pasted, "Pasted.", (rework, land), model, editor);
        }
    }

    /// Ends a move or a paste. `placed` is `None` if it had no room.
    fn put_down(
        &mut self,
        placed: Option<Selected>,
        done: &str,
        (rework, land): (Rework, Option<LandBefore>),
        model: &mut Model,
        editor: &Editor,
    ) {
        let Some(placed) = placed else {
            rework.discard();
            model.say(Tone::Warning, NO_ROOM);
            return;
        };
        self.end_gesture();
        self.selected = placed;
        if rework.remarks.is_empty() {
            model.say(Tone::Success, done);
        } else {
            model.say(
                Tone::Warning,
                format!("{done} {}", rework.remarks.join(" ")),
            );
        }
        send(rework, land, editor);
    }
}

fn between(from: Cell, to: Cell) -> Area {
    Area::around([from, to]).expect("it has two cells")
}

fn begin(model: &mut Model, editor: &Editor) -> Option<Rework> {
    // Its tiles would be taken for single tiles, and nothing would heal.
    let begun = match &model.paint.problem {
        Some(problem) => Err(problem.clone()),
        None => Rework::new(editor, model.island.clone()?, model.paint.terrains.clone()),
    };
    begun
        .map_err(|problem| model.say(Tone::Error, problem))
        .ok()
}

fn send(rework: Rework, land: Option<LandBefore>, editor: &Editor) {
    if let Some(step) = rework.finish() {
        let command = with_markers(Command::new(step), land);
        editor.message_sender.send_command(command);
    }
}
