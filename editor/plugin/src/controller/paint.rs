//! Carries out the Paint tab's actions, and paints with the mouse while one of its tools is in hand.

use super::select::Selector;
use crate::{
    model::{Input, Model, Notice, Tab, Tone},
    overlay::{self, Drawing, OverlayMaterial},
    paint::{
        Atlas, Cursor, LandBefore, PaintAction, Stroke, Tool, markers,
        objects::{self, ObjectKind},
        select::SelectAction,
        with_markers,
    },
    pointer::{Pointer, PointerEvent},
    scene,
};
use driftlands::rules::{Point, Side, defs::new_id_problem};
use driftlands_pipeline::Markers;
use driftlands_terrain::Brush;
use fyrox::{core::uuid::Uuid, gui::message::UiMessage};
use fyroxed_base::{Editor, command::Command};
use std::sync::mpsc::{self, Receiver, Sender};

#[derive(Default)]
pub struct Painter {
    pointer: Pointer,
    /// The mouse is down.
    stroke: Option<Stroke>,
    /// The land as it was when the stroke began.
    land_before_stroke: Option<LandBefore>,
    lost_docks: LostDocks,
    selector: Selector,
    /// Where the cursor is drawn.
    hovered: Option<Point>,
    cursor_material: OverlayMaterial,
    /// The scene that the tool was chosen in.
    scene: Uuid,
}

/// The sides that an edit has left without their dock, and the user has not been told of.
struct LostDocks {
    sender: Sender<Side>,
    receiver: Receiver<Side>,
}

impl Default for LostDocks {
    fn default() -> Self {
        let (sender, receiver) = mpsc::channel();
        Self { sender, receiver }
    }
}

impl LostDocks {
    fn land_before(&self, model: &Model, editor: &Editor) -> Option<LandBefore> {
        let settings = model.settings.clone()?.ok()?;
        let terrains = model.paint.terrains.clone();
        LandBefore::new(editor, settings, terrains, self.sender.clone())
    }

    fn tell(&self, model: &mut Model) {
        let gone = |side| format!("The {side} dock is gone. ");
        let text: String = self.receiver.try_iter().map(gone).collect();
        if !text.is_empty() {
            model.say(Tone::Warning, text + "Add a jetty, or undo.");
        }
    }
}

impl Painter {
    /// The current scene, if it is a land, for an edit that is about to be made to it.
    pub fn land_before(&self, model: &Model, editor: &Editor) -> Option<LandBefore> {
        self.lost_docks.land_before(model, editor)
    }

    /// Call it with every message of the editor's UI, before the editor acts on it.
    pub fn on_ui_message(&mut self, message: &UiMessage, model: &mut Model, editor: &mut Editor) {
        if let Some(action) = self.selector.take_key(message, model, editor) {
            self.perform_select(action, model, editor);
        }
    }

    /// Call it before an undo or a redo, which may take away what is selected.
    pub fn deselect(&mut self, model: &mut Model, editor: &mut Editor) {
        self.selector.deselect();
        self.show_cursor(model, editor);
    }

    fn perform_select(&mut self, action: SelectAction, model: &mut Model, editor: &mut Editor) {
        if model.paint.tool != Some(Tool::Select) {
            self.take_tool_up(Tool::Select, model, editor);
        }
        let before = |model: &Model, editor: &Editor| self.lost_docks.land_before(model, editor);
        self.selector.perform(action, &before, model, editor);
        self.show_cursor(model, editor);
    }

    pub fn perform(
        &mut self,
        action: PaintAction,
        input: Input,
        model: &mut Model,
        editor: &mut Editor,
    ) {
        match action {
            PaintAction::Choose(tool) if model.paint.tool.as_ref() == Some(&tool) => {
                self.put_tool_down(model, editor);
            }
            PaintAction::Choose(tool) => self.take_tool_up(tool, model, editor),
            PaintAction::SetSize(size) => model.paint.size = size,
            PaintAction::Select(action) => self.perform_select(action, model, editor),
            PaintAction::AddKind => {
                if let Input::Text(name) = input {
                    self.add_kind(name.trim(), model, editor);
                }
            }
            // The overlay shows markers only while no tool is in hand.
            PaintAction::ProposeMarkers => {
                self.put_tool_down(model, editor);
                propose_markers(model, editor);
            }
            PaintAction::EraseInvalidMarkers => {
                self.put_tool_down(model, editor);
                erase_invalid_markers(model, editor);
            }
        }
    }

    fn take_tool_up(&mut self, tool: Tool, model: &mut Model, editor: &mut Editor) {
        model.paint.tool = Some(tool);
        self.scene = model.scene;
        self.pointer.take_over(editor);
        self.deselect(model, editor);
    }

    fn put_tool_down(&mut self, model: &mut Model, editor: &mut Editor) {
        if let Some(stroke) = self.stroke.take() {
            // Its undo step could go to the history of another scene.
            stroke.discard();
        }
        self.pointer.release(editor);
        self.hovered = None;
        model.paint.tool = None;
        self.deselect(model, editor);
    }

    fn add_kind(&mut self, name: &str, model: &mut Model, editor: &mut Editor) {
        if name.is_empty() {
            return;
        }
        if let Some(problem) = new_id_problem(name) {
            model.say(Tone::Error, problem);
            return;
        }
        let kind = model.paint.list_kind(ObjectKind::new(name.to_owned()));
        self.take_tool_up(Tool::Object(kind), model, editor);
    }

    /// Call it on each tick.
    pub fn update(&mut self, model: &mut Model, editor: &mut Editor) {
        self.lost_docks.tell(model);
        let is_on_paint_tab = model.tab == Tab::Paint;
        if is_on_paint_tab {
            model.paint.atlas = Atlas::of_current_scene(editor);
        }
        let has_mouse = self.pointer.is_active(editor);
        let has_tool = model.paint.tool.is_some();
        let may_paint = is_on_paint_tab && self.scene == model.scene;
        if (has_mouse || has_tool) && !(has_mouse && has_tool && may_paint) {
            self.put_tool_down(model, editor);
        }

        let events = self.pointer.events();
        if events.is_empty() {
            return;
        }
        for event in events {
            self.on_pointer_event(event, model, editor);
        }
        self.show_cursor(model, editor);
    }

    fn on_pointer_event(&mut self, event: PointerEvent, model: &mut Model, editor: &mut Editor) {
        if model.paint.tool == Some(Tool::Select) {
            let before =
                |model: &Model, editor: &Editor| self.lost_docks.land_before(model, editor);
            (self.selector).on_pointer_event(event, &before, model, editor);
            return;
        }
        match event {
            PointerEvent::Pressed(point) => {
                self.finish_stroke(editor);
                self.press_at(point, model, editor);
            }
            PointerEvent::Moved(point) => {
                self.hovered = Some(point);
                if let Some(stroke) = &mut self.stroke {
                    stroke.move_to(point);
                }
            }
            PointerEvent::Released => self.finish_stroke(editor),
            PointerEvent::Left => {
                self.hovered = None;
                self.finish_stroke(editor);
            }
        }
    }

    fn press_at(&mut self, point: Point, model: &mut Model, editor: &Editor) {
        match &model.paint.tool {
            Some(Tool::Object(kind)) => {
                objects::place(editor, kind, point.cell(), self.land_before(model, editor));
            }
            Some(Tool::Brush(Brush::Eraser)) if objects::remove_at(editor, point.cell()) => {}
            _ => match new_stroke(model, editor) {
                Some(Ok(mut stroke)) => {
                    self.land_before_stroke = self.land_before(model, editor);
                    stroke.move_to(point);
                    self.stroke = Some(stroke);
                }
                Some(Err(problem)) => {
                    model.say(Tone::Error, problem);
                }
                None => {}
            },
        }
    }

    fn finish_stroke(&mut self, editor: &Editor) {
        let land = self.land_before_stroke.take();
        if let Some(command) = self.stroke.take().and_then(Stroke::finish) {
            let command = with_markers(Command::new(command), land);
            editor.message_sender.send_command(command);
        }
    }

    fn show_cursor(&mut self, model: &mut Model, editor: &mut Editor) {
        model.paint.select = self.selector.model();
        let mut drawing = Drawing::default();
        if model.paint.tool == Some(Tool::Select) {
            drawing = self.selector.follow_mouse(model, editor);
        } else if let Some(point) = self.hovered {
            let cursor = match new_stroke(model, editor) {
                Some(Ok(mut stroke)) => stroke.cursor_at(point),
                _ => Cursor {
                    squares: vec![point.cell().into()],
                    can_paint: true,
                },
            };
            drawing = Drawing::of_cursor(&cursor.squares, cursor.can_paint);
        }
        overlay::show_cursor(editor, drawing, &self.cursor_material);
    }
}

/// A stroke with the tool in hand, if there is one and the island has terrains.
fn new_stroke(model: &Model, editor: &Editor) -> Option<Result<Stroke, String>> {
    let paint = &model.paint;
    Some(Stroke::new(
        editor,
        model.island.as_ref()?,
        paint.terrains.clone()?,
        paint.tool.clone()?,
        paint.size,
    ))
}

fn propose_markers(model: &mut Model, editor: &Editor) {
    let bands = model.bands();
    let terrains = model.paint.terrains.as_deref();
    let snapshot = scene::current_snapshot(editor);
    let Some(markers) = snapshot.and_then(|snapshot| Markers::proposed(&snapshot, bands, terrains))
    else {
        say_there_is_no_ground(model);
        return;
    };
    markers::repaint(editor, &markers.layers(bands));
    let candidates: usize = markers.candidates.iter().map(Vec::len).sum();
    let spawns = markers.spawns.len();
    let text = format!("Proposed {candidates} candidates and {spawns} spawn points.");
    model.notice = Some(if markers.docks.is_empty() {
        Notice::new(
            Tone::Warning,
            text + " It has no dock: add a jetty, or paint one on `Docks`.",
        )
    } else {
        Notice::new(Tone::Success, text)
    });
}

fn erase_invalid_markers(model: &mut Model, editor: &Editor) {
    let bands = model.bands();
    let snapshot = scene::current_snapshot(editor);
    let Some(markers) = snapshot.and_then(|snapshot| Markers::valid(&snapshot, bands)) else {
        say_there_is_no_ground(model);
        return;
    };
    let text = match markers::repaint(editor, &markers.layers(bands)) {
        0 => "No marker is invalid.".to_owned(),
        1 => "Erased 1 marker.".to_owned(),
        count => format!("Erased {count} markers."),
    };
    model.say(Tone::Success, text);
}

fn say_there_is_no_ground(model: &mut Model) {
    let text = "Markers need ground, within the size that a land may have. See Findings.";
    model.say(Tone::Error, text);
}
