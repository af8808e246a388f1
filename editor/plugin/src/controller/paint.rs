//! Carries out the Paint tab's actions, and paints with the mouse while one of its tools is in hand.

use crate::{
    model::{Input, Model, Notice, Tab, Tone},
    overlay::{self, Drawing, OverlayMaterial},
    paint::{
        Atlas, Cursor, LandBefore, PaintAction, Stroke, Tool, markers,
        objects::{self, ObjectKind},
        with_markers,
    },
    pointer::{Pointer, PointerEvent},
    scene,
};
use driftlands::rules::{Point, Side, defs::new_id_problem};
use driftlands_pipeline::Markers;
use driftlands_terrain::Brush;
use fyrox::core::uuid::Uuid;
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
        let settings = model.settings.clone()?.ok()?;
        let terrains = model.paint.terrains.clone();
        LandBefore::new(editor, settings, terrains, self.lost_docks.sender.clone())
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
    }

    fn put_tool_down(&mut self, model: &mut Model, editor: &mut Editor) {
        if let Some(stroke) = self.stroke.take() {
            // Its undo step could go to the history of another scene.
            stroke.discard();
        }
        self.pointer.release(editor);
        self.hovered = None;
        self.show_cursor(model, editor);
        model.paint.tool = None;
    }

    fn add_kind(&mut self, name: &str, model: &mut Model, editor: &mut Editor) {
        if name.is_empty() {
            return;
        }
        if let Some(problem) = new_id_problem(name) {
            model.say(Tone::Error, problem);
            return;
        }
        let kind = ObjectKind::new(name.to_owned());
        model.paint.list_kind(kind.clone());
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

    fn on_pointer_event(&mut self, event: PointerEvent, model: &mut Model, editor: &Editor) {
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

    fn show_cursor(&self, model: &Model, editor: &mut Editor) {
        let mut drawing = Drawing::default();
        if let Some(point) = self.hovered {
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
