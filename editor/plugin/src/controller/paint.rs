//! Carries out the Paint tab's actions, and paints with the mouse while one of its tools is in hand.

use super::PanelController;
use crate::{
    overlay::{self, Drawing},
    paint::{
        Atlas, Cursor, PaintAction, Stroke, Tool, markers,
        objects::{self, ObjectKind},
    },
    panel::{Input, Notice, Tab, Tone},
    pointer::PointerEvent,
    scene::{self, camera},
};
use driftlands::rules::{Cell, Point, defs::id_problem};
use driftlands_pipeline::Markers;
use driftlands_terrain::Brush;
use fyroxed_base::Editor;

/// How far from its origin one of the sample's lands reaches, in cells.
const ROOM_TO_PAINT: i32 = 15;

impl PanelController {
    pub(super) fn perform_paint(&mut self, action: PaintAction, input: Input, editor: &mut Editor) {
        match action {
            PaintAction::Choose(tool) if self.model.paint.tool.as_ref() == Some(&tool) => {
                self.put_tool_down(editor);
            }
            PaintAction::Choose(tool) => self.take_tool_up(tool, editor),
            PaintAction::SetSize(size) => self.model.paint.size = size,
            PaintAction::AddKind => {
                if let Input::Text(name) = input {
                    self.add_kind(name.trim(), editor);
                }
            }
            // The overlay shows markers only while no tool is in hand.
            PaintAction::ProposeMarkers => {
                self.put_tool_down(editor);
                self.propose_markers(editor);
            }
            PaintAction::EraseInvalidMarkers => {
                self.put_tool_down(editor);
                self.erase_invalid_markers(editor);
            }
        }
    }

    fn take_tool_up(&mut self, tool: Tool, editor: &mut Editor) {
        self.model.paint.tool = Some(tool);
        self.paint.scene = self.current_scene;
        self.paint.pointer.take_over(editor);
    }

    fn put_tool_down(&mut self, editor: &mut Editor) {
        if let Some(stroke) = self.paint.stroke.take() {
            // Its undo step could go to the history of another scene.
            stroke.discard();
        }
        self.paint.pointer.release(editor);
        self.paint.hovered = None;
        self.show_cursor(editor);
        self.model.paint.tool = None;
        self.needs_redraw = true;
    }

    fn add_kind(&mut self, name: &str, editor: &mut Editor) {
        if name.is_empty() {
            return;
        }
        if let Some(problem) = id_problem(name) {
            self.model.notice = Some(Notice::new(Tone::Error, problem));
            return;
        }
        let kind = ObjectKind::new(name.to_owned());
        self.model.paint.list_kind(kind.clone());
        self.take_tool_up(Tool::Object(kind), editor);
    }

    fn propose_markers(&mut self, editor: &Editor) {
        let bands = &self.model.bands;
        let terrains = self.model.paint.terrains.as_deref();
        let draft = scene::current_draft(editor);
        let Some(markers) = draft.and_then(|draft| Markers::proposed(&draft, bands, terrains))
        else {
            self.say_there_is_no_ground();
            return;
        };
        markers::repaint(editor, &markers.layers(bands));
        let candidates: usize = markers.candidates.iter().map(Vec::len).sum();
        let spawns = markers.spawns.len();
        let text = format!("Proposed {candidates} candidates and {spawns} spawn points.");
        self.model.notice = Some(if markers.docks.is_empty() {
            Notice::new(
                Tone::Warning,
                text + " It has no dock: add a jetty, or paint one on `Docks`.",
            )
        } else {
            Notice::new(Tone::Success, text)
        });
    }

    fn erase_invalid_markers(&mut self, editor: &Editor) {
        let bands = &self.model.bands;
        let draft = scene::current_draft(editor);
        let Some(markers) = draft.and_then(|draft| Markers::valid(&draft, bands)) else {
            self.say_there_is_no_ground();
            return;
        };
        let text = match markers::repaint(editor, &markers.layers(bands)) {
            0 => "No marker is invalid.".to_owned(),
            1 => "Erased 1 marker.".to_owned(),
            count => format!("Erased {count} markers."),
        };
        self.model.notice = Some(Notice::new(Tone::Success, text));
    }

    fn say_there_is_no_ground(&mut self) {
        let text = "Markers need ground, within the size that a land may have. See Findings.";
        self.model.notice = Some(Notice::new(Tone::Error, text));
    }

    /// Call it on each tick.
    pub(super) fn update_paint(&mut self, editor: &mut Editor) {
        let is_on_paint_tab = self.model.tab == Tab::Paint;
        if is_on_paint_tab {
            self.follow_atlas(editor);
            self.zoom_out_once(editor);
        }
        let has_mouse = self.paint.pointer.is_active(editor);
        let has_tool = self.model.paint.tool.is_some();
        let may_paint = is_on_paint_tab && self.paint.scene == self.current_scene;
        if (has_mouse || has_tool) && !(has_mouse && has_tool && may_paint) {
            self.put_tool_down(editor);
        }

        let events = self.paint.pointer.events();
        if events.is_empty() {
            return;
        }
        for event in events {
            self.on_pointer_event(event, editor);
        }
        self.show_cursor(editor);
    }

    fn follow_atlas(&mut self, editor: &Editor) {
        let atlas = Atlas::of_current_scene(editor);
        if atlas != self.model.paint.atlas {
            self.model.paint.atlas = atlas;
            self.needs_redraw = true;
        }
    }

    /// A new land is small, and fills the viewport when it opens.
    fn zoom_out_once(&mut self, editor: &mut Editor) {
        if let Some(cells) = self.model.cells()
            && self.camera_delay_ticks == 0
            && self.paint.zoomed_out.insert(self.current_scene)
        {
            let drawn = cells.drawn();
            let size = drawn.high() - drawn.low();
            let margin = (ROOM_TO_PAINT - size.x.max(size.y) / 2).max(0);
            let margin = Cell::new(margin, margin);
            camera::fit_cells(editor, drawn.low() - margin, drawn.high() + margin);
        }
    }

    fn on_pointer_event(&mut self, event: PointerEvent, editor: &Editor) {
        match event {
            PointerEvent::Pressed(point) => {
                self.finish_stroke(editor);
                self.press_at(point, editor);
            }
            PointerEvent::Moved(point) => {
                self.paint.hovered = Some(point);
                if let Some(stroke) = &mut self.paint.stroke {
                    stroke.move_to(point);
                }
            }
            PointerEvent::Released => self.finish_stroke(editor),
            PointerEvent::Left => {
                self.paint.hovered = None;
                self.finish_stroke(editor);
            }
        }
    }

    fn press_at(&mut self, point: Point, editor: &Editor) {
        match &self.model.paint.tool {
            Some(Tool::Object(kind)) => objects::place(editor, kind, point.cell()),
            Some(Tool::Brush(Brush::Eraser)) if objects::remove_at(editor, point.cell()) => {}
            _ => match self.new_stroke(editor) {
                Some(Ok(mut stroke)) => {
                    stroke.move_to(point);
                    self.paint.stroke = Some(stroke);
                }
                Some(Err(problem)) => {
                    self.model.notice = Some(Notice::new(Tone::Error, problem));
                    self.needs_redraw = true;
                }
                None => {}
            },
        }
    }

    /// A stroke with the tool in hand, if there is one and the island has terrains.
    fn new_stroke(&self, editor: &Editor) -> Option<Result<Stroke, String>> {
        let paint = &self.model.paint;
        Some(Stroke::new(
            editor,
            self.model.island.as_ref()?,
            paint.terrains.clone()?,
            paint.tool.clone()?,
            paint.size,
        ))
    }

    fn finish_stroke(&mut self, editor: &Editor) {
        if let Some(command) = self.paint.stroke.take().and_then(Stroke::finish) {
            editor.message_sender.do_command(command);
        }
    }

    fn show_cursor(&mut self, editor: &mut Editor) {
        let mut drawing = Drawing::default();
        if let Some(point) = self.paint.hovered {
            let cursor = match self.new_stroke(editor) {
                Some(Ok(mut stroke)) => stroke.cursor_at(point),
                _ => Cursor {
                    squares: vec![point.cell().into()],
                    can_paint: true,
                },
            };
            drawing = Drawing::of_cursor(&cursor.squares, cursor.can_paint);
        }
        overlay::show_cursor(editor, drawing, &self.paint.cursor_material);
    }
}
